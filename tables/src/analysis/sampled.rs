//! A rigorous bound on one segment's error, in exact interval arithmetic.
//!
//! The error is enclosed at evenly spaced samples. Between two that are `d` apart, a function
//! leaves its chord by `-f''/2` times a number from 0 to `d^2/4`.

use crate::exact::{Dyadic, Interval, exact_step};
use crate::kernel::Kernel;
use crate::layout::{Coefficients, Horner, TableSegment};

/// The segment is sampled `2^SAMPLE_BITS + 1` times, which overstates a parabola's error by 5%.
const SAMPLE_BITS: i32 = 4;

/// The significant bits kept of the second derivative's enclosure.
const CURVATURE_BITS: u32 = 32;

/// The signed coefficients of `x` and `x^2`.
pub(crate) type HigherTerms = [Dyadic; 2];

/// The terms that the stored `c1` and `c2` stand for.
pub(crate) fn higher_terms(horner: &Horner, coefficients: &Coefficients) -> HigherTerms {
    [1, 2].map(|j| {
        let Some(step) = horner.steps.get(j) else { return Dyadic::zero() };
        let signed = if horner.is_negative(j) { -coefficients[j] } else { coefficients[j] };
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
        horner: &Horner,
        coefficients: &Coefficients,
        last_offset: u128,
    ) -> Interval {
        let step = |j| {
            let [offset, product] = truncation(horner, j, coefficients, last_offset);
            offset + product
        };
        let drift = if horner.degree() == 2 { step(1) } else { Interval::zero() };
        self.deviation(higher_terms(horner, coefficients), &drift)
            + step(0)
            + result_truncation(horner)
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
    horner: &Horner,
    j: usize,
    coefficients: &Coefficients,
    last_offset: u128,
) -> [Interval; 2] {
    let (step, next) = (&horner.steps[j], &horner.steps[j + 1]);
    // An inner sum moves one way across the segment.
    let inner =
        |offset| Dyadic::new(horner.sum(j + 1, coefficients, offset), -(next.sum_bits as i32));
    let inner = Interval::between(inner(0), inner(last_offset));
    let losses = [
        lost(horner.input_bits, step.offset_bits) * inner,
        lost(step.offset_bits + next.sum_bits, step.sum_bits),
    ];
    losses.map(|loss| if horner.is_negative(j + 1) { loss } else { -loss })
}

/// The error of cutting the first sum to the result.
pub(crate) fn result_truncation(horner: &Horner) -> Interval {
    -lost(horner.steps[0].sum_bits, horner.output_bits)
}
