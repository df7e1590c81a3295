//! Near-minimax coefficients: the error is levelled on the extrema of a Chebyshev polynomial.
//!
//! Those are at 0, 1/2 and 1 of the segment for a line, and at 0, 1/4, 3/4 and 1 for a parabola.

use num_traits::ToPrimitive;

use super::sampled::{HigherTerms, InnerTruncation, higher_terms};
use crate::exact::Dyadic;
use crate::kernel::{Binade, Kernel};
use crate::layout::{Coefficients, Scheme, TableSegment};

/// The significant bits of a coefficient before it is rounded to its column.
const IDEAL_BITS: u32 = 64;

/// A function's values on the nodes of one segment.
pub(crate) struct ChebyshevNodes {
    span: Dyadic,
    /// The rise over the whole segment, and over its middle half.
    rises: [Dyadic; 2],
    /// The two outer values less the two inner ones.
    bend: Dyadic,
}

impl ChebyshevNodes {
    pub fn new(kernel: Kernel, segment: TableSegment, input_bits: u32) -> Self {
        let (binade, span): (Binade, _) = (segment.binade(kernel), segment.span(input_bits));
        let start = Dyadic::from_f64(segment.start());
        let [a, b, c, d] =
            [0, 1, 3, 4].map(|i| binade.value(&(&start + &span * Dyadic::new(i, -2))).lo);
        Self { span, rises: [&d - &a, &c - &b], bend: a + d - b - c }
    }

    /// The best coefficient of `x^2`.
    fn curvature(&self) -> Dyadic {
        self.bend.div_floor(&(Dyadic::new(3, -3) * &self.span * &self.span), IDEAL_BITS)
    }

    /// The best coefficient of `x` beside a given one of `x^2`.
    fn slope(&self, degree: usize, curvature: &Dyadic) -> Dyadic {
        let [whole, middle] = &self.rises;
        match degree {
            1 => whole.div_floor(&self.span, IDEAL_BITS),
            _ => {
                let chord =
                    (whole + middle).div_floor(&(Dyadic::new(3, -1) * &self.span), IDEAL_BITS);
                chord - curvature * &self.span
            }
        }
    }

    /// The best polynomial of a degree above 0, before any rounding.
    pub fn ideal(&self, degree: usize) -> HigherTerms {
        let curvature = if degree == 2 { self.curvature() } else { Dyadic::zero() };
        [self.slope(degree, &curvature), curvature]
    }

    /// Rounds `c2`, refits `c1` to it and to the mean of the inner truncations, and rounds that.
    /// `c2` is moved by `nudge` units first, and `c0` is left at zero.
    pub fn rounded(&self, scheme: &Scheme, nudge: i64) -> Coefficients {
        let round = |j: usize, value: Dyadic| {
            let magnitude = if scheme.is_negative(j) { -value } else { value };
            let halves = magnitude.units(-1 - scheme.steps[j].coefficient_bits as i32);
            (halves.to_i64().expect("coefficients have fewer than 63 bits").max(0) + 1) >> 1
        };
        let mut coefficients = [0; 3];
        if scheme.degree() == 2 {
            coefficients[2] = round(2, self.curvature()) + nudge;
        }
        let drift = InnerTruncation::new(scheme, &coefficients, 0).drift().midpoint();
        let [_, curvature] = higher_terms(scheme, &coefficients);
        coefficients[1] = round(1, self.slope(scheme.degree(), &curvature) - drift);
        coefficients
    }
}
