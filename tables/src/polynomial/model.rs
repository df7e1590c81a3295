//! Chooses widths from a floating-point model of the error, without fitting anything.

use crate::exact::{exact_step, pow2, step};
use crate::kernel::Binade;
use crate::layout::{ColumnLayout, PolynomialLayout, Scheme, SchemeStep, Segmentation};
use crate::spec::{Family, FitWindow, Measure, TableRequest};

/// The layouts offered beyond the one with the fewest segments.
const EXTRA_INDEX_BITS: u32 = 4;

/// The most fraction bits of any value, so that sums fit 64 bits.
const MAX_BITS: u32 = 60;

/// How much wider a segment's proved bound is than its minimax error.
const LINEAR_BOUND_EXCESS: f64 = 1.02;
const QUADRATIC_BOUND_EXCESS: f64 = 1.06;

/// Rounded coefficients scale the truncations' errors by up to this.
const NOISE_MARGIN: f64 = 1.03;

/// In a monotonic table, the share of one step of the function that inner truncations may undo.
const MAX_SLOPE_DROP: f64 = 0.95;

/// A value whose error is below `2^-NEGLIGIBLE_BITS` of the room is not worth another bit.
const NEGLIGIBLE_BITS: u32 = 12;

/// The fewest significant bits of `c1` and `c2`.
const MIN_FACTOR_BITS: i32 = 3;

/// With a squarer, two products are truncated, so their sum keeps this many bits below `c0`.
const GUARD_BITS: u32 = 2;

/// The fraction bits of each *item*: the coefficients, the offset in the outer product (`X0`) and
/// in the inner or the squarer (`X1`), and the square.
type DatapathWidths = [u32; ITEMS];
const ITEMS: usize = 6;
const C0: usize = 0;
const C1: usize = 1;
const X0: usize = 2;
const C2: usize = 3;
const X1: usize = 4;
const SQUARE: usize = 5;

/// Roughly what one more bit of each costs. A bit of `c1` is stored, added and multiplied.
const PRICES: [f64; ITEMS] = [1.0, 1.5, 1.0, 1.0, 0.7, 0.7];

/// By Horner's rule, or if `squares` with a squarer.
pub(crate) fn layouts(request: &TableRequest, squares: bool) -> Vec<PolynomialLayout> {
    let window = FitWindow::new(request);
    let extra = if request.family >= Family::Linear { EXTRA_INDEX_BITS } else { 0 };
    let layout = |index_bits| {
        let model = PolynomialModel::new(request, &window, index_bits, squares)?;
        model.widths().map(|widths| model.layout(&widths))
    };
    let layouts = (0..=request.max_index_bits()).map(layout).skip_while(Option::is_none);
    layouts.take(1 + extra as usize).flatten().collect()
}

/// The fewest address bits that would do if memory were free, and about how wide an entry is.
pub(crate) fn unlimited_size(request: &TableRequest) -> Option<(u32, u32)> {
    let window = FitWindow::new(request);
    (0..=request.input_bits).find_map(|index_bits| {
        let model = PolynomialModel::new(request, &window, index_bits, false)?;
        let widths = model.widths()?;
        let width = [C0, C1, C2][..=model.degree].iter().map(|&item| widths[item]).sum();
        Some((index_bits + u32::from(request.kernel.has_parity()), width))
    })
}

/// The error budget of one segment. The first and last of each binade are the extreme ones.
struct SegmentProbe {
    /// The width of the window, less the approximation's and the result truncation's share.
    room: f64,
    /// The width that each truncation or rounding takes, over the weight of its last bit.
    gains: [f64; ITEMS],
    /// The least magnitude of the slope.
    slope: f64,
    /// The coefficients' magnitudes.
    coefficients: [f64; 3],
}

struct PolynomialModel<'a> {
    request: &'a TableRequest,
    index_bits: u32,
    degree: usize,
    squares: bool,
    span: f64,
    probes: Vec<SegmentProbe>,
}

impl<'a> PolynomialModel<'a> {
    fn new(
        request: &'a TableRequest,
        window: &FitWindow,
        index_bits: u32,
        squares: bool,
    ) -> Option<Self> {
        let degree = match request.family {
            // A segment of one operand needs only a constant.
            _ if index_bits == request.input_bits => 0,
            Family::Table | Family::Multipartite => 0,
            Family::Linear => 1,
            Family::Quadratic => 2,
        };
        if squares && degree < 2 {
            return None;
        }
        let span = step(index_bits) - step(request.input_bits);
        let mut model =
            Self { request, index_bits, degree, squares, span, probes: Vec::with_capacity(4) };
        for binade in Binade::all(request.kernel) {
            for start in [0.0, 1.0 - step(index_bits)] {
                model.probes.push(model.probe(window, binade, start)?);
            }
        }
        Some(model)
    }

    /// `None` if the approximation alone fills the window.
    fn probe(&self, window: &FitWindow, binade: Binade, start: f64) -> Option<SegmentProbe> {
        let span = self.span;
        let at = |order, share: f64| binade.estimate(order, start + share * span).abs();
        let (first, last) = (at(0, 0.0), at(0, 1.0));
        let (lo, hi) = window.limits(first, last);
        let ulp = step(self.request.output_bits);
        // A minimax error spans 4^-degree of the next Taylor term.
        let approximation = match self.degree {
            0 => (last - first).abs(),
            1 => LINEAR_BOUND_EXCESS * at(2, 0.25) * span.powi(2) / 4.0,
            _ => QUADRATIC_BOUND_EXCESS * at(3, 0.25) * span.powi(3) / 16.0,
        };
        let allowed = match self.degree {
            // With one operand, a window of exactly one ulp holds a result unless there is a tie.
            0 if span == 0.0 && self.is_one_ulp_wide() => ulp,
            0 => {
                let (small, large) = (first.min(last), first.max(last));
                window.limits(small, small).1 - window.limits(large, large).0
            }
            _ => window.room(binade, (start, start + span), ulp),
        };
        let room = allowed - approximation;
        if room <= 0.0 {
            return None;
        }
        let (c0, curvature) = (first + (lo + hi) / 2.0, at(2, 0.5));
        let (c1, c2) = (at(1, 0.0), at(2, 0.0));
        let (gains, coefficients) = match self.degree {
            0 => ([1.0, 0.0, 0.0, 0.0, 0.0, 0.0], [c0 + (last - first) / 2.0, 0.0, 0.0]),
            1 => ([1.0, span / 2.0, c1, 0.0, 0.0, 0.0], [c0 + ulp / 2.0, at(1, 0.5), 0.0]),
            _ => {
                let sag = span * span / 8.0;
                let gains = match self.squares {
                    true => [1.0 + step(GUARD_BITS), span / 2.0, c1, sag, 2.0 * span * c2, c2],
                    false => [1.0, span, c1, sag, span * c2, 0.0],
                };
                (gains, [c0 + ulp / 2.0, c1, curvature])
            }
        };
        Some(SegmentProbe { room, gains, slope: at(1, 1.0), coefficients })
    }

    fn is_one_ulp_wide(&self) -> bool {
        self.request.measure == Measure::Absolute
            && self.request.window.width() == exact_step(self.request.output_bits)
    }

    /// The width of window that one item takes in one segment.
    fn loss(&self, probe: &SegmentProbe, widths: &DatapathWidths, item: usize) -> f64 {
        let exact_part = if matches!(item, X0 | X1) { step(self.request.input_bits) } else { 0.0 };
        probe.gains[item] * (step(widths[item]) - exact_part)
    }

    /// If these widths are too narrow for a segment, a mask of the items whose widening would help.
    fn shortfall(&self, probe: &SegmentProbe, widths: &DatapathWidths) -> Option<u8> {
        let noise: f64 = (0..ITEMS).map(|item| self.loss(probe, widths, item)).sum();
        if self.degree == 0 || !self.request.monotonic {
            let margin = if self.degree == 0 { 1.0 } else { NOISE_MARGIN };
            return (noise * margin > probe.room).then_some(!0);
        }
        // Where truncation errors exceed one step of the function, c0 needs room to move so that
        // the step between two segments goes the right way.
        let joint = (noise - probe.slope * step(self.request.input_bits)).max(0.0);
        if noise * NOISE_MARGIN + joint > probe.room {
            return Some(!0);
        }
        let cut = |item: usize| probe.gains[item] * step(widths[item]);
        let (drop, helpful) = match self.squares {
            true => {
                let products = 2.0 * step(widths[C0] + GUARD_BITS);
                (cut(X1) + cut(SQUARE) + products, 1 << X1 | 1 << SQUARE | 1 << C0)
            }
            false => (cut(X1) + cut(C1), 1 << X1 | 1 << C1),
        };
        let falls = self.degree == 2 && drop > MAX_SLOPE_DROP * probe.slope * step(widths[X0]);
        falls.then_some(helpful)
    }

    fn largest(&self, j: usize) -> f64 {
        self.probes.iter().map(|probe| probe.coefficients[j]).fold(0.0, f64::max)
    }

    /// The weight of the bit above coefficient `j`.
    fn top(&self, j: usize) -> i32 {
        // A sine's coefficient may vanish at every probe.
        let largest = || self.largest(j).max(step(MAX_BITS));
        if j > self.degree { 0 } else { largest().log2().ceil() as i32 }
    }

    /// The cheapest widths, with products that fit the multiplier as far as they can.
    fn widths(&self) -> Option<DatapathWidths> {
        let Some((a, b)) = self.request.multiplier.filter(|_| self.degree > 0) else {
            return self.widths_within([MAX_BITS; 4]);
        };
        let any = MAX_BITS;
        let free = self.widths_within([any; 4])?;
        let shapes = [[a, b, a, b], [b, a, b, a], [a, any, a, b], [any, b, a, b], [any, any, a, b]];
        let within = |shape| {
            let fits = free.iter().zip(self.caps(shape)).all(|(&bits, cap)| bits <= cap);
            if fits { Some(free) } else { self.widths_within(shape) }
        };
        shapes.into_iter().find_map(within).or(Some(free))
    }

    /// `shape` limits the offset and the other factor of the outer product, then of the inner.
    fn caps(&self, shape: [u32; 4]) -> DatapathWidths {
        let offset =
            |width: u32| (self.index_bits + width).min(self.request.input_bits).min(MAX_BITS);
        let factor = |width: u32, j| width.saturating_add_signed(-self.top(j)).min(MAX_BITS);
        let guard = if self.squares { GUARD_BITS } else { 0 };
        let c0 = if self.degree == 0 { self.request.output_bits } else { MAX_BITS - guard };
        let square = (2 * self.index_bits + shape[2]).min(MAX_BITS);
        [c0, factor(shape[1], 1), offset(shape[0]), factor(shape[3], 2), offset(shape[2]), square]
    }

    /// Adds bits where they buy the most until every segment fits, then takes back spare ones.
    fn widths_within(&self, shape: [u32; 4]) -> Option<DatapathWidths> {
        let caps = self.caps(shape);
        let factor = |j| (MIN_FACTOR_BITS - self.top(j)).max(0) as u32;
        let offset = self.index_bits + 1;
        let floors = [0, factor(1), offset, factor(2), offset, 2 * offset];
        let floors: DatapathWidths = std::array::from_fn(|item| floors[item].min(caps[item]));
        let mut widths = floors;
        for item in 0..ITEMS {
            let need = self.probes.iter().map(|p| p.gains[item] / p.room).fold(1.0, f64::max);
            widths[item] = (need.log2() as u32).clamp(floors[item], caps[item]);
        }
        let ordered = |widths: &DatapathWidths| !self.request.monotonic || widths[X1] <= widths[X0];
        let short = |widths: &DatapathWidths| {
            self.probes.iter().find_map(|probe| Some((probe, self.shortfall(probe, widths)?)))
        };
        widths[X1] = widths[X1].min(widths[X0]);
        while let Some((probe, helpful)) = short(&widths) {
            let worth = |item: usize| probe.gains[item] * step(widths[item]) / PRICES[item];
            let can_grow = |&item: &usize| {
                let mut wider = widths;
                wider[item] += 1;
                helpful >> item & 1 == 1 && wider[item] <= caps[item] && ordered(&wider)
            };
            let useful = (0..ITEMS)
                .filter(can_grow)
                .filter(|&item| worth(item) > probe.room * step(NEGLIGIBLE_BITS));
            widths[useful.max_by(|&a, &b| worth(a).total_cmp(&worth(b)))?] += 1;
        }
        for item in [C1, C2, C0, X0, X1, SQUARE] {
            while widths[item] > floors[item] {
                widths[item] -= 1;
                if short(&widths).is_some() || !ordered(&widths) {
                    widths[item] += 1;
                    break;
                }
            }
        }
        Some(widths)
    }

    fn layout(&self, widths: &DatapathWidths) -> PolynomialLayout {
        let TableRequest { kernel, input_bits, output_bits, .. } = *self.request;
        let segmentation = Segmentation::equal(kernel, self.index_bits);
        let steps: Vec<SchemeStep> = (0..=self.degree)
            .map(|j| {
                let coefficient_bits = widths[[C0, C1, C2][j]];
                let guarded = coefficient_bits + if self.squares { GUARD_BITS } else { 0 };
                SchemeStep {
                    coefficient_bits,
                    sum_bits: if j == 0 { guarded.max(output_bits) } else { coefficient_bits },
                    offset_bits: if j < self.degree { widths[[X0, X1][j]] } else { 0 },
                    subtracts: SchemeStep::subtracts(kernel, j),
                }
            })
            .collect();
        let column = |(j, step): (usize, &SchemeStep)| {
            // The inner truncations raise the inner sum, so its coefficient is rounded down.
            let half = if j == 1 && self.degree == 2 { -0.5 } else { 0.5 };
            let units = |value: f64| (value * pow2(step.coefficient_bits as i32) + half) as u64;
            let least = self.probes.iter().map(|probe| probe.coefficients[j]).fold(4.0, f64::min);
            ColumnLayout::spanning(segmentation.len(), units(least), units(self.largest(j)))
        };
        let columns = steps.iter().enumerate().map(column).collect();
        let square_bits = self.squares.then(|| widths[SQUARE].min(2 * widths[X1]));
        let scheme = Scheme { input_bits, output_bits, steps, square_bits };
        PolynomialLayout { segmentation, scheme, columns }
    }
}
