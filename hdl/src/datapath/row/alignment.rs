//! Brings floats into fixed point, so that they can be added up.
//!
//! Floats of any size are shifted twice. The terms of a transfer are shifted from the largest exponent
//! among them. Their sum is then shifted from the *scale*, which follows the largest exponent so far in
//! coarse steps. When the scale rises, the sum so far is shifted down by whole steps. So the loop that
//! adds has only a short selector before its adder, and nothing is normalized until the row ends.

use super::accumulator::RowShape;
use crate::bound::Unproved;
use crate::build::{Fixed, Wire, any_of, shifted_right};
use crate::datapath::analysis::Extended;
use crate::datapath::real::Real;
use itertools::Itertools;
use quorad_tables::Dyadic;

/// The scale moves in steps of 2^this bits.
const COARSE_BITS: u32 = 3;

/// The magnitude of `x` rounded down to a multiple of 2^lsb, if its exponent is below `end`.
pub fn in_fixed_point<'g>(x: &Real<'g>, lsb: i32, end: i32, name: &str) -> Fixed<'g> {
    let top = (end - 1).min(x.exponents().high).max(lsb);
    let distance = (-x.true_exponent()).plus(top).exact().named(&format!("{name}_distance"));
    let distance = distance.part(0..distance.end().max(1));
    shifted_right(&x.significand.value.scaled(top), (&distance, x.class.zero), lsb, name)
}

/// The last place at which this many losses of one place stay within `tolerance`.
pub fn last_place(tolerance: Extended, losses: u32) -> Result<i32, Unproved> {
    (tolerance / f64::from(losses)).floor_log2().ok_or(Unproved::NoSlack)
}

/// The exponents of one transfer's terms.
pub struct TransferExponents<'g> {
    shape: RowShape,
    /// The *rank* of a term is its exponent, with one more bit on top that is clear for a zero. So a zero
    /// ranks below every other term.
    ranks: Vec<Wire<'g>>,
    largest: Wire<'g>,
    bias: i32,
}

/// A sum over the row that is `value * 2^(exponent - bias)`.
pub struct FloatingTotal<'g> {
    pub value: Fixed<'g>,
    pub exponent: Fixed<'g>,
    pub bias: i32,
    /// The largest term adds at least this to `value`, unless it is zero.
    pub largest_term: Dyadic,
    /// What adding up the transfers has lost, as a part of the largest term.
    pub error: Extended,
}

impl<'g> TransferExponents<'g> {
    /// The terms are `x` in each lane, and then any `extra` one.
    pub fn new(shape: RowShape, x: &Real<'g>, extra: Option<&Real<'g>>) -> Self {
        let reals = [x].into_iter().chain(extra).cloned().collect_vec();
        let (exponents, bias) = Real::common_exponents(&reals);
        let width = exponents[0].width().max(COARSE_BITS + 1);
        let rank = |at: usize| (!reals[at].class.zero).concat(exponents[at].resized(width));
        let of_lanes = (0..shape.lanes).map(|lane| rank(0).in_lane(lane));
        let ranks = of_lanes.chain((1..reals.len()).map(rank)).collect_vec();
        let largest = ranks.iter().zip(0..).map(|(&rank, at)| (rank, at..=at)).tree_reduce(
            |(a, low), (b, high)| {
                let name = format!("largest_of{}to{}", low.start(), high.end());
                (a.larger(b).named(&name), *low.start()..=*high.end())
            },
        );
        Self { shape, ranks, largest: largest.expect("there is a lane").0, bias }
    }

    /// Shifts the significand of one term right, by `power` times the distance of its exponent below the
    /// largest. `power` is 1 or 2.
    pub fn aligned(&self, term: usize, significand: &Fixed<'g>, power: u32, lsb: i32) -> Fixed<'g> {
        let (rank, name) = (self.ranks[term], format!("term{term}"));
        let [largest, own] = [self.largest, rank].map(|rank| rank.resized(rank.width() - 1));
        let distance = if self.ranks.len() > 1 { largest - own } else { rank.circuit.zeros(1) };
        let distance =
            Fixed::unsigned(distance.named(&format!("{name}_distance")), power.ilog2() as i32);
        shifted_right(significand, (&distance, !rank.msb()), lsb, &name)
    }

    /// Adds up the transfers, each of which is `of_lanes` times its largest power of two to this `power`.
    /// That may lose `tolerance` times the row's largest term.
    pub fn total(
        &self,
        of_lanes: &Fixed<'g>,
        power: u32,
        tolerance: Extended,
    ) -> Result<FloatingTotal<'g>, Unproved> {
        // Each transfer loses up to one last place. The shifts of the sum lose less than two in all,
        // since each place is far larger than the one before.
        let (losses, spread) = (self.shape.transfers + 2, (1 << COARSE_BITS) - 1);
        let place = last_place(tolerance, losses)?;
        let (circuit, lsb) = (of_lanes.circuit(), place - spread);

        // The state holds this transfer's scale in its low half, and the previous transfer's in its high half.
        let rank = self.largest.concat(circuit.zeros(power.ilog2()));
        let (coarse, fine) = (rank.top(rank.width() - COARSE_BITS), rank.resized(COARSE_BITS));
        let scales = circuit.scan("scales", 2 * coarse.width(), |scales| {
            let before = scales.resized(coarse.width());
            before.concat(before.larger(coarse))
        });
        let (scale, before) = (scales.resized(coarse.width()), scales.top(coarse.width()));
        let distance = Fixed::unsigned((scale - coarse).named("below_scale").concat(!fine), 0);
        let addend = shifted_right(of_lanes, (&distance, circuit.flag(false)), lsb, "addend");
        let rise = (scale - before).named("rise");
        let exponent =
            Fixed::unsigned(scale.resized(scale.width() - 1).at_row_end(), COARSE_BITS as i32);
        Ok(FloatingTotal {
            value: self.shape.accumulated(&addend, lsb, |sum| lowered(sum, rise)),
            exponent: exponent.floor(0),
            bias: self.bias * power as i32 - spread,
            largest_term: Dyadic::pow2(-spread),
            error: Extended::pow2(place) * f64::from(losses),
        })
    }
}

/// Shifts a sum right by `rise` coarse steps. Each digit of that size picks one of those above it, which
/// takes fewer levels of logic than a shifter does.
fn lowered<'g>(sum: &Fixed<'g>, rise: Wire<'g>) -> Fixed<'g> {
    let (circuit, size, width) = (sum.circuit(), 1 << COARSE_BITS, sum.bits.width());
    let digit =
        |at: u32| sum.field(sum.lsb + (at * size) as i32..sum.lsb + ((at + 1) * size) as i32);
    let count = width.div_ceil(size);
    let rises = (0..count)
        .map(|steps| rise.is(steps.into()).named(&format!("rises_by{steps}")))
        .collect_vec();
    let kept = (0..count).rev().map(|at| {
        // Above the top digit lies the sign.
        let is_beyond = !any_of(circuit, rises[..(count - at) as usize].to_vec());
        let sign = digit(count).gated_by(is_beyond.named(&format!("empties_digit{at}")));
        let picks = rises.iter().zip(at..count).map(|(&rises, from)| digit(from).gated_by(rises));
        let picked = picks.chain([sign]).tree_reduce(|a, b| a | b).expect("there is the sign");
        picked.named(&format!("kept_digit{at}"))
    });
    Fixed { bits: circuit.concat(&kept.collect_vec()).resized(width), ..sum.clone() }
}
