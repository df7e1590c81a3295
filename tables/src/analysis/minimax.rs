//! Finds near-minimax coefficients of any degree, and rounds them to the datapath's widths.
//!
//! For degree d, the function is interpolated at the d + 2 extrema of a Chebyshev polynomial.
//! Taking away the multiple of that polynomial that cancels the top term leaves a polynomial of
//! degree d whose error alternates with equal size on those nodes. Rounding a coefficient works the
//! same way: what is rounded off goes as a Chebyshev polynomial, which refits the lower
//! coefficients.

use std::f64::consts::PI;

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::truncation::truncation;
use crate::exact::{Dyadic, pow2};
use crate::kernel::Kernel;
use crate::layout::{Scheme, TableSegment};

/// The significant bits of a quotient.
const IDEAL_BITS: u32 = 128;

/// The extrema of a Chebyshev polynomial of some degree on [0, 1]. They are rounded to 48 bits, so
/// that 1/4, 1/2 and 3/4 are exact.
pub fn chebyshev_nodes(degree: usize) -> impl Iterator<Item = f64> {
    let node = move |i| (1.0 - (PI * i as f64 / degree as f64).cos()) / 2.0;
    (0..=degree).map(move |i| (node(i) * pow2(48)).round() * pow2(-48))
}

/// The best polynomial for one segment, before any rounding.
#[derive(Clone)]
pub struct Minimax {
    /// The largest offset in the segment.
    span: Dyadic,
    /// The coefficient of each power of the offset, the constant first.
    pub terms: Vec<Dyadic>,
}

impl Minimax {
    /// Fits the function on one segment. The scheme's degree must be above 0.
    pub fn new(kernel: Kernel, scheme: &Scheme, segment: TableSegment) -> Self {
        let (binade, fractions) = (segment.binade(kernel), segment.fractions(scheme.input_bits));
        let (span, top) = (fractions.width(), scheme.degree() + 1);
        let nodes = chebyshev_nodes(top).map(|node| Dyadic::from_f64(node) * &span).collect_vec();
        let mut terms = nodes
            .iter()
            .map(|node| binade.value(&(&fractions.lo + node), scheme.kernel_bits()).lo)
            .collect_vec();
        // Turn the values into Newton's divided differences, in place.
        for order in 1..=top {
            for i in (order..=top).rev() {
                let distance = &nodes[i] - &nodes[i - order];
                terms[i] = (&terms[i] - &terms[i - 1]).div_floor(&distance, IDEAL_BITS);
            }
        }
        // Multiply Newton's form out, into the coefficients of the powers.
        for node in (0..top).rev() {
            for i in node..top {
                terms[i] = &terms[i] - &nodes[node] * &terms[i + 1];
            }
        }
        let mut minimax = Self { span, terms };
        minimax.fix_top_term(&Dyadic::zero());
        minimax
    }

    /// Removes the highest term, whose coefficient will be `replacement` in the hardware. It refits
    /// the lower terms so that the difference leaves only a multiple of a Chebyshev polynomial as
    /// error.
    fn fix_top_term(&mut self, replacement: &Dyadic) {
        let mut excess = self.terms.pop().expect("a polynomial has a term") - replacement;
        let j = self.terms.len() as i64;
        for (term, k) in self.terms.iter_mut().rev().zip((1..=j).rev()) {
            // This is the ratio of a Chebyshev polynomial's coefficients of x^(k-1) and x^k.
            let (numerator, denominator) = (-k * (2 * k - 1), 2 * (j + k - 1) * (j - k + 1));
            excess = (excess * &self.span * Dyadic::from(numerator))
                .div_floor(&denominator.into(), IDEAL_BITS);
            *term = &*term - &excess;
        }
    }

    /// Returns integer coefficients, rounded from the highest down, each after allowing for the
    /// mean truncation of its step. From degree 2 up, `nudge` is added to the highest. `c0` is left
    /// at zero.
    pub fn rounded(mut self, scheme: &Scheme, nudge: i128) -> Vec<i128> {
        let mut coefficients = vec![0; scheme.steps.len()];
        for j in (1..=scheme.degree()).rev() {
            let [offset, product] = truncation(scheme, j, &coefficients, 0);
            let mean_truncation = (offset + product).midpoint();
            let ideal = &self.terms[j] - &mean_truncation;
            let magnitude = if scheme.is_negative(j) { -ideal } else { ideal };
            // Round to nearest, by counting half units first.
            let halves = magnitude.units(-1 - scheme.steps[j].coefficient_bits as i32);
            let halves = halves.to_i128().expect("coefficients have fewer than 127 bits");
            let halves = if scheme.steps[j].is_signed { halves } else { halves.max(0) };
            coefficients[j] =
                ((halves + 1) >> 1) + if j > 1 && j == scheme.degree() { nudge } else { 0 };
            self.fix_top_term(&(scheme.term(j, coefficients[j]) + mean_truncation));
        }
        coefficients
    }
}
