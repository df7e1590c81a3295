//! Builds the last step of a result that must be accurate even near a zero of its function.
//!
//! Such a result is a normalized distance from the zero, times a table of the function divided by
//! that distance. The table's allowed error and the product's bias are chosen so that the product
//! is never too small, and is too large by less than the result's last place. Truncating it is then
//! faithful, so nothing needs rounding.

use super::argument::AccuracyTarget;
use super::reduced::TableSpec;
use crate::bound::{Bound, Derivation, Law, Quantity, Term, Unproved, part};
use crate::build::{Fixed, Wire};
use crate::datapath::real::Faithful;
use quorad_tables::{Dyadic, Interval, Kernel, Measure};

/// A result with fewer fraction bits is computed as if it had this many.
const LEAST_BITS: i32 = 6;
/// The bias is chosen as if the least exact result were multiplied by this. Otherwise a result that
/// may fall just below 1 would halve the bias.
const LEAST_RESULT_FACTOR: f64 = 1.125;

/// The error budget of the product of a distance and a table.
pub struct Ratio {
    /// The relative error must stay below 2^-bits.
    bits: i32,
    /// The exact result, which the product approximates.
    exact: Quantity,
    /// What the product adds to make up for the bits that it leaves out. It is at most about a
    /// quarter of the allowed error.
    pub bias: Dyadic,
}

impl Ratio {
    /// A significand may be nearly 2. So the last of n fraction bits may be as little as 2^-(n + this) of
    /// the result.
    pub const SPARE_BITS: i32 = 1;

    /// Returns `bits` such that a relative error below 2^-bits is less than the result's last
    /// place.
    pub fn bits_for(target: AccuracyTarget) -> i32 {
        target.bits.max(LEAST_BITS) + Self::SPARE_BITS
    }

    pub fn new(target: AccuracyTarget, exact: Quantity) -> Self {
        let bits = Self::bits_for(target);
        let leading = part(&exact.bound.range.lo, LEAST_RESULT_FACTOR)
            .floor_log2()
            .expect("it is normalized");
        Self { bits, exact, bias: Dyadic::pow2(leading - bits - 2) }
    }

    /// The table that this product needs, when the reduction has already multiplied the result by a
    /// factor in `inherited`. With e the table's relative error, inherited * (1 + e) must be at
    /// least 1, and must leave room for the bias.
    pub fn table(&self, kernel: Kernel, fraction: Wire<'_>, inherited: &Interval) -> TableSpec {
        let relative_bias = Interval::point(self.bias.clone()) * self.exact.bound.range.recip();
        let room = Dyadic::pow2(-self.bits) - relative_bias.rounded_out(16).hi;
        let (inverse, one) = (inherited.recip(), Dyadic::one());
        TableSpec {
            kernel,
            input_bits: fraction.width(),
            // The planner may give the table from two to four guard bits.
            output_bits: (2..=4).map(|guard| (self.bits + guard) as u32).collect(),
            measure: Measure::Relative,
            window: Interval::new(inverse.hi - &one, (&one + room) * inverse.lo - one),
        }
    }

    /// Builds the magnitude `term`. Its factors give it the relative error `factors`, and a
    /// constant that was rounded down adds `lost` to it, which is never positive.
    pub fn product<'g>(
        &self,
        term: Term<'g>,
        factors: Bound,
        lost: Bound,
        derivation: &mut Derivation,
    ) -> Result<(Fixed<'g>, Faithful), Unproved> {
        let law = Law::relative(&self.exact, [("the factors", factors.clone())])
            .plus("the constant", lost.clone());
        let tolerance = &self.bias + &lost.range.lo;
        let mut magnitude = derivation.biased("magnitude", term, law, &tolerance, &self.bias);
        // Regroup the error to tighten its bound. The bias makes up for the constant's error and
        // the omitted bits, but intervals show that only if the three are added before the
        // division.
        let regrouped = factors + (lost + &magnitude.cut) / &self.exact.bound;
        magnitude.errors.relative = derivation.equate(magnitude.relative(), regrouped).range;
        Ok((
            magnitude.stored.clone(),
            Faithful::above(magnitude.relative(), self.bits, derivation)?,
        ))
    }
}
