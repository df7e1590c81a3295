//! A rigorous bound on one segment's error, in exact interval arithmetic.
//!
//! The error is enclosed at evenly spaced samples. Between two that are `d` apart, a function
//! leaves its chord by `-f''/2` times a number from 0 to `d^2/4`.

use crate::exact::{Dyadic, Interval, exact_step};
use crate::kernel::Kernel;
use crate::layout::{Coefficients, Scheme, TableSegment};

/// The segment is sampled `2^SAMPLE_BITS + 1` times, which overstates a parabola's error by 5%.
const SAMPLE_BITS: i32 = 4;

/// The significant bits kept of the second derivative's enclosure.
const CURVATURE_BITS: u32 = 32;

/// The signed coefficients of `x` and `x^2`.
pub(crate) type HigherTerms = [Dyadic; 2];

/// The terms that the stored `c1` and `c2` stand for.
pub(crate) fn higher_terms(scheme: &Scheme, coefficients: &Coefficients) -> HigherTerms {
    [1, 2].map(|j| {
        let Some(step) = scheme.steps.get(j) else { return Dyadic::zero() };
        let signed = if scheme.is_negative(j) { -coefficients[j] } else { coefficients[j] };
        Dyadic::new(signed, -(step.coefficient_bits as i32))
    })
}

/// A function on one segment.
pub(crate) struct SampledSegment {
    spacing: Dyadic,
    /// Offsets, and the function's values there.
    points: Vec<(Interval, Interval)>,
    /// Half the second derivative, over the whole segment.
    curvature: Interval,
}

impl SampledSegment {
    pub fn new(kernel: Kernel, segment: TableSegment, input_bits: u32) -> Self {
        let (binade, span) = (segment.binade(kernel), segment.span(input_bits));
        let (start, spacing) = (Dyadic::from_f64(segment.start()), span.scaled(-SAMPLE_BITS));
        let point = |i: i64| {
            let offset = &spacing * Dyadic::from(i);
            let value = binade.value(&(&start + &offset));
            (offset.into(), value)
        };
        let points = (0..=1 << SAMPLE_BITS).map(point).collect();
        let curvature = binade.taylor(2, &Interval::new(start.clone(), start + span));
        Self { spacing, points, curvature: curvature.rounded_out(CURVATURE_BITS) }
    }

    /// Encloses the function, which is monotonic, on the segment.
    pub fn range(&self) -> Interval {
        self.points[0].1.hull(&self.points[self.points.len() - 1].1)
    }

    /// Encloses `(slope * x + curvature * x^2 + drift * x) - f(x)` on the segment, for any member of `drift`.
    pub fn deviation(&self, [slope, curvature]: HigherTerms, drift: &Interval) -> Interval {
        let slope = Interval::point(slope) + drift;
        let at_samples = self
            .points
            .iter()
            .map(|(x, value)| (&slope + Interval::point(&curvature * &x.lo)) * x - value);
        let chords = at_samples.reduce(|a, b| a.hull(&b)).expect("there are samples");
        let sag = Interval::new(Dyadic::zero(), (&self.spacing * &self.spacing).scaled(-2));
        chords + (&self.curvature - Interval::point(curvature)) * sag
    }

    /// Encloses `result - c0 - exact` on the segment, for a degree above 0.
    pub fn error(
        &self,
        scheme: &Scheme,
        coefficients: &Coefficients,
        last_offset: u128,
    ) -> Interval {
        let [offset, product] = truncation(scheme, 0, coefficients, last_offset);
        let inner = InnerTruncation::new(scheme, coefficients, last_offset);
        self.deviation(higher_terms(scheme, coefficients), &inner.drift())
            + offset
            + product
            + inner.square
            + result_truncation(scheme)
    }
}

/// What is lost by cutting a number from `bits` fraction bits to `kept`.
fn lost(bits: u32, kept: u32) -> Interval {
    Interval::new(Dyadic::zero(), exact_step(kept.min(bits)) - exact_step(bits))
}

/// The errors that step `j` makes by truncating its offset and its product. They reach the
/// result multiplied by `x^j`.
///
/// With `x' = x - dx` and an inner sum `s`, the step takes `x' s - dp = x s - dx s - dp`.
pub(crate) fn truncation(
    scheme: &Scheme,
    j: usize,
    coefficients: &Coefficients,
    last_offset: u128,
) -> [Interval; 2] {
    let (step, next) = (&scheme.steps[j], &scheme.steps[j + 1]);
    // An inner sum moves one way across the segment.
    let inner =
        |offset| Dyadic::new(scheme.sum(j + 1, coefficients, offset), -(next.sum_bits as i32));
    let inner = Interval::between(inner(0), inner(last_offset));
    let losses = [
        lost(scheme.input_bits, step.offset_bits) * inner,
        lost(step.offset_bits + next.sum_bits, step.sum_bits),
    ];
    losses.map(|loss| if scheme.is_negative(j + 1) { loss } else { -loss })
}

/// The errors that truncation makes in the term of `c2`.
pub(crate) struct InnerTruncation {
    /// These two reach the result multiplied by `x`.
    pub offset: Interval,
    pub product: Interval,
    /// Of a squarer's result and of its product, which reaches the result as it is.
    pub square: Interval,
}

impl InnerTruncation {
    pub fn new(scheme: &Scheme, coefficients: &Coefficients, last_offset: u128) -> Self {
        let zero = Interval::zero;
        let [first, second, last] = &scheme.steps[..] else {
            return Self { offset: zero(), product: zero(), square: zero() };
        };
        let Some(bits) = scheme.square_bits else {
            let [offset, product] = truncation(scheme, 1, coefficients, last_offset);
            return Self { offset, product, square: zero() };
        };
        // With x' = x - dx, the square loses x^2 - x'^2 = (x + x') dx, which is at most 2 x dx.
        let c2 = Interval::point(Dyadic::new(coefficients[2], -(last.sum_bits as i32)));
        let losses = [
            lost(scheme.input_bits, second.offset_bits).scaled(1) * &c2,
            lost(2 * second.offset_bits, bits) * c2 + lost(bits + last.sum_bits, first.sum_bits),
        ];
        let [offset, square] = losses.map(|loss| if scheme.is_negative(2) { loss } else { -loss });
        Self { offset, product: zero(), square }
    }

    /// What they add to the polynomial's slope.
    pub fn drift(&self) -> Interval {
        &self.offset + &self.product
    }
}

/// The error of cutting the first sum to the result.
pub(crate) fn result_truncation(scheme: &Scheme) -> Interval {
    -lost(scheme.steps[0].sum_bits, scheme.output_bits)
}
