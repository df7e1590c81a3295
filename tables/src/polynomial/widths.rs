//! Chooses the widths of a polynomial table, and so lists its layouts. Bits are added to whichever
//! item of the error model buys the most, until every probe fits. The widths are then bent to suit
//! the target's multipliers.

use itertools::Itertools;

use super::model::Item::{self, Coefficient, Offset, Square};
use super::model::{GUARD_BITS, PerItem, PolynomialModel};
use crate::analysis::deviation::SAMPLED_DEGREE;
use crate::analysis::exhaustive::MAX_TAIL_BITS;
use crate::exact::lsb_weight;
use crate::layout::TableLayout;
use crate::spec::{FitWindow, TableRequest};

/// After the layout with the fewest segments, this many more are offered, each with twice as many.
const EXTRA_INDEX_BITS: u32 = 4;

/// The most fraction bits of any value, so that sums fit 128 bits.
const MAX_BITS: u32 = 118;

/// The values of a line or a parabola fit 64 bits, unless that leaves fewer guard bits than this.
const LOW_DEGREE_GUARD_BITS: u32 = 4;

/// A factor that passes a whole number of multipliers by up to this many bits is tried without them.
const SPILLED_BITS: u32 = 3;

/// A value whose error is below `2^-NEGLIGIBLE_BITS` of the room is not worth another bit.
const NEGLIGIBLE_BITS: u32 = 12;

/// The fewest significant bits of a coefficient other than `c0`.
const MIN_FACTOR_BITS: i32 = 3;

/// The layouts that could meet a request, by Horner's rule or, if `squares`, with a squarer.
pub fn layouts(request: &TableRequest, squares: bool) -> Vec<TableLayout> {
    let window = FitWindow::new(request);
    let extra = if request.family.degree() > 0 { EXTRA_INDEX_BITS } else { 0 };
    let layout = |index_bits| {
        let model = PolynomialModel::new(&window, index_bits, squares)?;
        model.widths().map(|widths| model.layout(&widths))
    };
    let layouts = (0..=request.max_index_bits()).map(layout).skip_while(Option::is_none);
    layouts.take(1 + extra as usize).flatten().collect()
}

/// The fewest address bits that would do if memory were free, and about how wide an entry is.
pub fn unlimited_size(request: &TableRequest) -> Option<(u32, u32)> {
    let window = FitWindow::new(request);
    (0..=request.input_bits).find_map(|index_bits| {
        let model = PolynomialModel::new(&window, index_bits, false)?;
        let widths = model.widths()?;
        let width = (0..=model.degree).map(|j| widths[Coefficient(j).index()]).sum();
        Some((index_bits + request.kernel.binade_bits(), width))
    })
}

impl PolynomialModel<'_> {
    /// The cheapest widths, with products that fit the multiplier as far as they can.
    fn widths(&self) -> Option<PerItem<u32>> {
        let any = MAX_BITS;
        let unconstrained = self.widths_within(&self.caps([any; 4]))?;
        let Some((a, b)) = self.request.multiplier.filter(|_| self.degree > 0) else {
            return Some(unconstrained);
        };
        if self.degree > SAMPLED_DEGREE {
            return Some(self.tiled(unconstrained, (a, b)));
        }
        // The limits on the factors, as `caps` reads them, from the strictest to the
        // loosest. The outer product is freed first.
        let shapes = [[a, b, a, b], [b, a, b, a], [a, any, a, b], [any, b, a, b], [any, any, a, b]];
        let within = |shape| {
            let caps = self.caps(shape);
            let fits = unconstrained.iter().zip(caps).all(|(&bits, cap)| bits <= cap);
            if fits { Some(unconstrained) } else { self.widths_within(&caps) }
        };
        shapes.into_iter().find_map(within).or(Some(unconstrained))
    }

    /// Narrows each factor that only just passes a whole number of multipliers, where the other
    /// items can make up for it with about a bit for each step, and without passing one themselves.
    /// The widest products go first.
    fn tiled(&self, mut widths: PerItem<u32>, (wider, narrower): (u32, u32)) -> PerItem<u32> {
        // Each factor, with its leading zeros after the point and its side of a multiplier.
        let factors = (0..self.degree).flat_map(|j| {
            let inner = (Coefficient(j + 1).index(), -self.top_exponent(j + 1), wider as i32);
            [(Offset(j).index(), self.index_bits as i32, narrower as i32), inner]
        });
        let factors = factors.collect_vec();
        let most_bits = widths.iter().sum::<u32>() + self.degree as u32;
        let is_cheap = |widths: &PerItem<u32>| widths.iter().sum::<u32>() <= most_bits;
        let mut caps = self.caps([MAX_BITS; 4]);
        for &(at, zeros, side) in &factors {
            let room = (zeros - widths[at] as i32).rem_euclid(side);
            caps[at] = caps[at].min(widths[at] + room as u32);
        }
        for (at, zeros, side) in factors {
            let bits = widths[at] as i32 - zeros;
            let spilled = (bits % side) as u32;
            if bits > side && (1..=SPILLED_BITS.min(widths[at])).contains(&spilled) {
                let mut tighter = caps;
                tighter[at] = widths[at] - spilled;
                if let Some(narrowed) = self.widths_within(&tighter).filter(is_cheap) {
                    (widths, caps) = (narrowed, tighter);
                }
            }
        }
        widths
    }

    /// The most bits of each item. `shape` limits the offset and the other factor of the outer
    /// product, and then those of every inner product.
    fn caps(&self, shape: [u32; 4]) -> PerItem<u32> {
        let offset = |width: u32| (self.index_bits + width).min(self.request.input_bits);
        let most = match self.degree {
            ..=SAMPLED_DEGREE => {
                MAX_TAIL_BITS.max(self.request.output_bits + LOW_DEGREE_GUARD_BITS)
            }
            _ => MAX_BITS,
        };
        let cap = |item| match item {
            Coefficient(0) if self.degree == 0 => self.request.output_bits,
            Coefficient(0) => most - if self.squares { GUARD_BITS } else { 0 },
            Coefficient(j) => {
                shape[if j == 1 { 1 } else { 3 }].saturating_add_signed(-self.top_exponent(j))
            }
            Offset(j) => offset(shape[if j == 0 { 0 } else { 2 }]),
            Square => 2 * self.index_bits + shape[2],
        };
        self.per_item(|item| cap(item).min(most))
    }

    /// Returns cheap widths with which every probe fits, and which are no more than `caps`.
    fn widths_within(&self, caps: &PerItem<u32>) -> Option<PerItem<u32>> {
        let floor = |item| match item {
            Coefficient(0) => 0,
            Coefficient(j) => (MIN_FACTOR_BITS - self.top_exponent(j)).max(0) as u32,
            Offset(_) => self.index_bits + 1,
            Square => 2 * (self.index_bits + 1),
        };
        let floors = self.per_item(|item| floor(item).min(caps[item.index()]));
        // Start each item at about the width that it would need if it had all the room to itself.
        let mut widths = self.per_item(|item| {
            let at = item.index();
            let need = self.probes.iter().map(|p| p.gains[at] / p.room).fold(1.0, f64::max);
            (need.log2() as u32).clamp(floors[at], caps[at])
        });
        // In a monotonic table, no inner step may read more of the offset than the outer does.
        let (outer, inner) = (Offset(0).index(), (1..self.degree).map(|j| Offset(j).index()));
        inner.clone().for_each(|at| widths[at] = widths[at].min(widths[outer]));
        let offsets_are_ordered = |widths: &PerItem<u32>| {
            !self.request.monotonic || inner.clone().all(|at| widths[at] <= widths[outer])
        };
        let first_shortfall = |widths: &PerItem<u32>| {
            self.probes.iter().find_map(|probe| Some((probe, self.shortfall(probe, widths)?)))
        };
        // Add one bit at a time, where it removes the most error for its price.
        while let Some((probe, helpful)) = first_shortfall(&widths) {
            let worth = |&item: &Item| {
                let (at, mut wider) = (item.index(), widths);
                wider[at] += 1;
                let worth = probe.gains[at] * lsb_weight(widths[at]) / item.price();
                let can_grow = wider[at] <= caps[at] && offsets_are_ordered(&wider);
                (can_grow && worth > probe.room * lsb_weight(NEGLIGIBLE_BITS))
                    .then_some((worth, at))
            };
            widths[helpful.iter().filter_map(worth).max_by(|a, b| a.0.total_cmp(&b.0))?.1] += 1;
        }
        // Take back each bit that turns out to be spare.
        let coefficients = (1..=self.degree).chain([0]).map(Coefficient);
        for at in coefficients.chain((0..self.degree).map(Offset)).chain([Square]).map(Item::index)
        {
            while widths[at] > floors[at] {
                widths[at] -= 1;
                if first_shortfall(&widths).is_some() || !offsets_are_ordered(&widths) {
                    widths[at] += 1;
                    break;
                }
            }
        }
        Some(widths)
    }
}
