//! Models the error of a polynomial table in floating point, without fitting anything.
//!
//! The approximation and the result's truncation take their share of the error window. What is left
//! is divided among the *items*, which are the values that are rounded or truncated: each
//! coefficient, the offset in each product, and a squarer's result.
//!
//! The *window* is the interval of allowed errors, and *room* is the width of it that is still
//! free. The polynomial is `c0 + c1*x + ...`, where x is the operand's *offset* in its segment. The
//! segments that are modelled are called *probes*. They are the first and the last of each binade,
//! and those where a coefficient peaks.

use std::iter::once;

use itertools::Itertools;

use crate::analysis::deviation::SAMPLED_DEGREE;
use crate::exact::{exact_lsb_weight, lsb_weight, pow2};
use crate::kernel::{Binade, MAX_DEGREE};
use crate::layout::{
    ColumnLayout, PolynomialLayout, Scheme, SchemeStep, Segmentation, TableDesign, TableLayout,
};
use crate::spec::{FitWindow, Measure, TableRequest};
use Item::{Coefficient, Offset, Square};

/// A coefficient below `2^-ZERO_BITS` may be a zero that doubles have rounded.
const ZERO_BITS: u32 = 48;

/// Trying every operand is quicker than the analysis up to this many input bits.
pub const QUICK_EXHAUSTIVE_BITS: u32 = 16;

/// Above degree 2, these fractions of each binade are probes too.
const INNER_PROBES: [f64; 3] = [0.25, 0.5, 0.75];

/// A factor has about this many bits more than its term has above the window.
const FACTOR_GUARD_BITS: f64 = 3.0;

/// How much wider a segment's proved bound is than its minimax error, for a line, for a parabola
/// and for any higher degree.
const BOUND_EXCESS: [f64; 3] = [1.02, 1.06, 1.15];

/// The truncation errors are multiplied by this, as rounded coefficients may exceed the ideal ones.
const NOISE_MARGIN: f64 = 1.03;

/// The same above degree 2, where the coefficients also vary more between the probes.
const HIGH_DEGREE_NOISE_MARGIN: f64 = 1.1;

/// In a monotonic table, the share of one step of the function that inner truncations may undo.
const MAX_SLOPE_DROP: f64 = 0.95;

/// With a squarer, two products are truncated, so their sum keeps this many bits below `c0`.
pub const GUARD_BITS: u32 = 2;

/// A value whose width the model chooses.
#[derive(Clone, Copy)]
pub enum Item {
    /// The coefficient of this power. Its step's product is truncated to the same width.
    Coefficient(usize),
    /// The offset, as this step reads it. A squarer reads that of step 1.
    Offset(usize),
    Square,
}

impl Item {
    /// Its index in a [`PerItem`].
    pub fn index(self) -> usize {
        match self {
            Square => 0,
            Coefficient(j) => 2 * j + 1,
            Offset(j) => 2 * j + 2,
        }
    }

    /// Roughly what one more bit costs. A bit of `c1` is stored, added and multiplied.
    pub fn price(self) -> f64 {
        match self {
            Coefficient(1) => 1.5,
            Coefficient(_) | Offset(0) => 1.0,
            Offset(_) | Square => 0.7,
        }
    }
}

/// A number for each item, at its [`Item::index`].
pub type PerItem<T> = [T; 2 * MAX_DEGREE + 2];

/// The error budget of one segment.
pub struct SegmentProbe {
    /// The width of the window, less the approximation's and the result truncation's share.
    pub room: f64,
    /// For each item, the width of error that it causes, divided by the weight of its last bit.
    pub gains: PerItem<f64>,
    /// The least magnitude of the slope.
    slope: f64,
    /// The coefficients, negated where their terms count negatively.
    coefficients: Vec<f64>,
}

/// The error model for one number of equal segments.
pub struct PolynomialModel<'a> {
    pub request: &'a TableRequest,
    pub index_bits: u32,
    pub degree: usize,
    /// Whether a quadratic uses a squarer instead of Horner's rule.
    pub squares: bool,
    items: Vec<Item>,
    /// The largest offset in a segment.
    span: f64,
    /// For each step, whether it leaves out partial products.
    is_lean: Vec<bool>,
    pub probes: Vec<SegmentProbe>,
}

impl<'a> PolynomialModel<'a> {
    /// Returns `None` if segments this long cannot meet the window at any widths.
    pub fn new(window: &FitWindow<'a>, index_bits: u32, squares: bool) -> Option<Self> {
        let request = window.request;
        // A segment of one operand needs only a constant.
        let degree = if index_bits == request.input_bits { 0 } else { request.family.degree() };
        if squares && degree != 2 {
            return None;
        }
        let steps = (0..degree).flat_map(|j| [Coefficient(j + 1), Offset(j)]);
        let items = once(Coefficient(0)).chain(steps).chain(squares.then_some(Square)).collect();
        let span = lsb_weight(index_bits) - lsb_weight(request.input_bits);
        let (is_lean, probes) = (Vec::new(), Vec::new());
        let mut model = Self { request, index_bits, degree, squares, items, span, is_lean, probes };
        model.is_lean = (0..=degree).map(|j| model.has_wide_product(j)).collect();
        let last = 1.0 - lsb_weight(index_bits);
        let inner: &[f64] = if degree > SAMPLED_DEGREE { &INNER_PROBES } else { &[] };
        for binade in request.kernel.binades() {
            let peaks = (1..=degree + 1).flat_map(|order| binade.peaks(order));
            for &start in [0.0, last].iter().chain(inner).chain(peaks) {
                model.probes.push(model.probe(window, binade, start.min(last))?);
            }
        }
        // The hardware of a squarer is unsigned.
        (!squares || model.least(2) >= -lsb_weight(ZERO_BITS)).then_some(model)
    }

    /// Whether step `j` is worth making lean, because its product needs several multipliers. The
    /// proofs that try every operand or that show the order need every bit of each product.
    fn has_wide_product(&self, j: usize) -> bool {
        let TableRequest { kernel, input_bits, monotonic, multiplier, .. } = *self.request;
        let may_be_lean =
            self.degree > SAMPLED_DEGREE && !monotonic && input_bits > QUICK_EXHAUSTIVE_BITS;
        may_be_lean && j < self.degree && {
            let term = kernel.binade(0).largest(j + 1) * self.span.powi(j as i32 + 1);
            let bits = (term / self.request.window.width().to_f64()).log2() + FACTOR_GUARD_BITS;
            multiplier.is_none_or(|(_, narrower)| bits > f64::from(narrower))
        }
    }

    /// Returns the error budget of the segment that begins at the fraction `start`, or `None` if
    /// the approximation error alone fills the window.
    fn probe(&self, window: &FitWindow, binade: &Binade, start: f64) -> Option<SegmentProbe> {
        let (span, degree) = (self.span, self.degree);
        let power = |j: usize| span.powi(j as i32);
        // Gives the magnitude of a Taylor coefficient at a point `share` of the way along the
        // segment.
        let taylor = |order, share: f64| binade.estimate(order, start + share * span).abs();
        let (first, last) = (taylor(0, 0.0), taylor(0, 1.0));
        let (lo, hi) = window.limits(first, last);
        let ulp = lsb_weight(self.request.output_bits);
        // A minimax error spans 4^-degree of the next Taylor term.
        let approximation = match degree {
            0 => (last - first).abs(),
            _ => {
                let next_term = BOUND_EXCESS[degree.min(3) - 1] * taylor(degree + 1, 0.25);
                next_term * power(degree + 1) * lsb_weight(2 * degree as u32)
            }
        };
        let is_one_ulp_wide = || {
            self.request.measure == Measure::Absolute
                && self.request.window.width() == exact_lsb_weight(self.request.output_bits)
        };
        let allowed = match degree {
            // With one operand, a window of exactly one ulp holds a result unless there is a tie.
            0 if span == 0.0 && is_one_ulp_wide() => ulp,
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
        // Refitting the lower coefficients leaves this share of a rounding error of x^j.
        let refitted = |j: usize| lsb_weight(2 * j as u32 - 1);
        // A lean step loses one more unit of its sum.
        let omitted = |j: usize| if self.is_lean[j] { power(j) } else { 0.0 };
        let gains = self.per_item(|item| match item {
            Coefficient(0) if self.squares => 1.0 + lsb_weight(GUARD_BITS),
            Coefficient(0) => 1.0 + omitted(0),
            Coefficient(j) if j == degree || self.squares => power(j) * refitted(j),
            // The product's truncation is centred on c1, and so hides its rounding.
            Coefficient(1) => span + omitted(1),
            Coefficient(j) => power(j) * (1.0 + refitted(j)) + omitted(j),
            Offset(1) if self.squares => 2.0 * span * taylor(2, 0.0),
            Offset(j) => power(j) * taylor(j + 1, 0.0),
            Square => taylor(2, 0.0),
        });
        // `c0` is biased to the middle of the window. It also gets half an ulp, which offsets the
        // result's truncation, or for a constant half of the function's change over the segment.
        let c0 = first + (lo + hi) / 2.0 + if degree == 0 { last - first } else { ulp } / 2.0;
        let later = (1..=degree).map(|j| {
            let value = binade.estimate(j, start + if j == degree { span / 2.0 } else { 0.0 });
            if self.request.kernel.falls(j) { -value } else { value }
        });
        let coefficients = once(c0).chain(later).collect();
        Some(SegmentProbe { room, gains, slope: taylor(1, 1.0), coefficients })
    }

    /// Returns `value` of each item of this model. The other items get zero.
    pub fn per_item<T: Copy + Default>(&self, value: impl Fn(Item) -> T) -> PerItem<T> {
        let mut values = PerItem::default();
        self.items.iter().for_each(|&item| values[item.index()] = value(item));
        values
    }

    /// If these widths are too narrow for a segment, returns the items that it would help to widen.
    pub fn shortfall(&self, probe: &SegmentProbe, widths: &PerItem<u32>) -> Option<Vec<Item>> {
        let input_step = lsb_weight(self.request.input_bits);
        let loss = |&item: &Item| {
            let exact_part = if matches!(item, Offset(_)) { input_step } else { 0.0 };
            probe.gains[item.index()] * (lsb_weight(widths[item.index()]) - exact_part)
        };
        let noise: f64 = self.items.iter().map(loss).sum();
        let margin = match self.degree {
            0 => 1.0,
            1..=SAMPLED_DEGREE => NOISE_MARGIN,
            _ => HIGH_DEGREE_NOISE_MARGIN,
        };
        // Where truncation errors exceed one step of the function, c0 needs room to move so that
        // the step between two segments goes the right way.
        let is_ordered = self.request.monotonic && self.degree > 0;
        let boundary_margin =
            if is_ordered { (noise - probe.slope * input_step).max(0.0) } else { 0.0 };
        if noise * margin + boundary_margin > probe.room {
            return Some(self.items.clone());
        }
        if !is_ordered || self.degree < 2 {
            return None;
        }
        // In a monotonic table, the inner truncations must not undo the function's change over one
        // step of the offset.
        let truncation = |item: Item| probe.gains[item.index()] * lsb_weight(widths[item.index()]);
        let (drop, helpful) = if self.squares {
            let products = 2.0 * lsb_weight(widths[Coefficient(0).index()] + GUARD_BITS);
            (
                truncation(Offset(1)) + truncation(Square) + products,
                vec![Coefficient(0), Offset(1), Square],
            )
        } else {
            let inner = (1..self.degree).flat_map(|j| [Coefficient(j), Offset(j)]).collect_vec();
            (inner.iter().copied().map(truncation).sum(), inner)
        };
        (drop > MAX_SLOPE_DROP * probe.slope * lsb_weight(widths[Offset(0).index()]))
            .then_some(helpful)
    }

    /// Returns the least value of coefficient `j` at any probe.
    fn least(&self, j: usize) -> f64 {
        self.probes.iter().map(|probe| probe.coefficients[j]).fold(f64::INFINITY, f64::min)
    }

    /// Returns the greatest value of coefficient `j` at any probe.
    fn greatest(&self, j: usize) -> f64 {
        self.probes.iter().map(|probe| probe.coefficients[j]).fold(0.0, f64::max)
    }

    /// Returns the exponent of the least power of two that is at least coefficient `j`'s magnitude.
    pub fn top_exponent(&self, j: usize) -> i32 {
        // A sine's coefficient may vanish at every probe.
        self.greatest(j).max(-self.least(j)).max(lsb_weight(ZERO_BITS)).log2().ceil() as i32
    }

    /// Whether step `j` needs a sign. A coefficient that only touches zero does not in a line or a
    /// parabola, which lose little where it is clamped, nor in a monotonic table, whose proof needs
    /// that. Otherwise it does, if the product or the rounding of the next coefficient could carry
    /// the sum below zero.
    fn is_signed(&self, j: usize, widths: &PerItem<u32>) -> bool {
        if self.degree <= SAMPLED_DEGREE || self.request.monotonic || j == self.degree || j == 0 {
            return j > 0 && self.least(j) < -lsb_weight(ZERO_BITS);
        }
        let unit = |j| lsb_weight(widths[Coefficient(j).index()]);
        self.probes.iter().any(|SegmentProbe { coefficients, .. }| {
            let next = coefficients[j + 1].abs() + j as f64 * unit(j + 1);
            coefficients[j] < self.span * next + 2.0 * unit(j)
        })
    }

    /// Builds the layout for these widths, with each column's range estimated from the probes.
    pub fn layout(&self, widths: &PerItem<u32>) -> TableLayout {
        let TableRequest { kernel, input_bits, output_bits, .. } = *self.request;
        let segmentation = Segmentation::equal(kernel, self.index_bits);
        let width = |item: Item| widths[item.index()];
        let scheme_step = |j| {
            let coefficient_bits = width(Coefficient(j));
            let guarded = coefficient_bits + if self.squares { GUARD_BITS } else { 0 };
            SchemeStep {
                coefficient_bits,
                sum_bits: if j == 0 { guarded.max(output_bits) } else { coefficient_bits },
                offset_bits: if j < self.degree { width(Offset(j)) } else { 0 },
                // A step subtracts where the Taylor coefficients change sign.
                subtracts: kernel.falls(j) != kernel.falls(j + 1),
                is_signed: self.is_signed(j, widths),
                is_lean: self.is_lean[j],
            }
        };
        let column = |j| {
            // The inner truncations raise an inner sum, so its coefficient is rounded down.
            let half = if 0 < j && j < self.degree { -0.5 } else { 0.5 };
            let units =
                |value: f64| (value * pow2(width(Coefficient(j)) as i32) + half).floor() as i128;
            let lowest = if self.is_signed(j, widths) { i128::MIN } else { 0 };
            let [least, greatest] =
                [self.least(j), self.greatest(j)].map(|end| units(end).max(lowest));
            ColumnLayout::spanning(segmentation.len(), least, greatest)
        };
        let (steps, columns) = (0..=self.degree).map(|j| (scheme_step(j), column(j))).unzip();
        let square_bits = self.squares.then(|| width(Square).min(2 * width(Offset(1))));
        let scheme = Scheme { square_bits, ..Scheme::horner(input_bits, output_bits, steps) };
        let design = PolynomialLayout { segmentation, scheme, columns };
        TableLayout::new(self.request, TableDesign::Polynomial(design))
    }
}
