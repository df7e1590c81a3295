//! Works out what `--range` guarantees about an operand's sign, exponent and fraction, once the
//! operand is normalized to `1.fraction · 2^exponent`. Those facts are called a *promise*. They
//! follow from the least and the greatest magnitude in range, and the datapath leaves out the logic
//! for whatever cannot occur.

use super::{Exponents, Format, Span, Subnormals};
use num_traits::ToPrimitive;
use quorad_tables::Dyadic;

/// Fractions are compared with this many bits, which is as many as any format has.
const FRACTION_BITS: u32 = 127;

/// What is known of an operand that lies in a range. Such an operand is never a NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promise {
    /// The sign bit, if it is always the same.
    pub sign: Option<bool>,
    /// Whether it may read as zero, and whether it may be an infinity. The fields below describe it
    /// when it is neither.
    pub zero: bool,
    pub infinite: bool,
    pub exponents: Exponents,
    /// How many leading bits of the fraction may be set.
    pub fraction_bits: u32,
    /// The least and the greatest fraction, each with `FRACTION_BITS` bits.
    fractions: (u128, u128),
}

impl Promise {
    /// Returns `None` if every number of the span reads as zero.
    pub fn new(span: &Span, subnormals: Subnormals) -> Option<Self> {
        let format = span.format;
        let smallest = format.least_nonzero_rank(subnormals);
        // A rank numbers the magnitudes upward from zero.
        let first = span.sides().map(|(_, ranks)| *ranks.start()).min()?;
        let last = span.sides().map(|(_, ranks)| *ranks.end()).max().filter(|&r| r >= smallest)?;
        let [(low, least), (high, greatest)] =
            [first.max(smallest), last].map(|rank| normalized(&format.magnitude(rank)));
        // A fixed-point number has only as many fraction bits as lie below its leading one.
        // A scale has none, but is unpacked with one that is always clear.
        let most = format.normalized_fraction_bits().max(1);
        let mut signs = span.sides().map(|(negative, _)| negative);
        Some(Self {
            sign: signs.next().filter(|_| signs.next().is_none()),
            zero: first < smallest,
            infinite: span.has_infinity(),
            exponents: Exponents { low, high },
            fraction_bits: if format.is_float() { most } else { last.ilog2().clamp(1, most) },
            // A range that crosses a power of two has both the smallest and the largest fractions.
            fractions: if low == high { (least, greatest) } else { (0, u128::MAX >> 1) },
        })
    }

    /// Returns what is known of an operand that may lie in either range.
    pub fn hull(self, other: Self) -> Self {
        Self {
            sign: self.sign.filter(|_| self.sign == other.sign),
            zero: self.zero || other.zero,
            infinite: self.infinite || other.infinite,
            exponents: self.exponents.hull(other.exponents),
            fraction_bits: self.fraction_bits.max(other.fraction_bits),
            ..self.with_fractions_of(other)
        }
    }

    /// Widens the range of fractions to include those of `other`. A leading bit then counts as
    /// constant only if it has the same constant value in both.
    pub fn with_fractions_of(self, other: Self) -> Self {
        let ((a, b), (c, d)) = (self.fractions, other.fractions);
        Self { fractions: (a.min(c), b.max(d)), ..self }
    }

    /// Returns the fraction's leading bits that never change, up to `most` of them, and their
    /// count.
    pub fn leading_bits(&self, most: u32) -> (u128, u32) {
        let (least, greatest) = self.fractions;
        // The `- 1` skips the top bit of the `u128`, which is not part of the fraction.
        let count = ((least ^ greatest).leading_zeros() - 1).min(most);
        (least >> (FRACTION_BITS - count), count)
    }

    /// Returns whether the exponent is odd, or `None` if the exponent can vary.
    pub fn odd(&self) -> Option<bool> {
        let Exponents { low, high } = self.exponents;
        (low == high).then_some(low & 1 == 1)
    }

    /// Whether the promise makes any bit of a table's address constant. The address is the
    /// fraction's leading bits and, for a square root, the exponent's lowest bit.
    pub fn narrows_table(&self, is_root: bool) -> bool {
        self.leading_bits(self.fraction_bits - 1).1 > 0 || is_root && self.odd().is_some()
    }

    /// Returns how to treat subnormal operands of `format`. That is `asked`, unless the range holds
    /// no subnormal, in which case flushing gives the same results with less logic.
    pub fn subnormals(&self, format: Format, asked: Subnormals) -> Subnormals {
        let is_normal = self.exponents.low >= format.exponents(Subnormals::Flush).low;
        if is_normal { Subnormals::Flush } else { asked }
    }
}

/// Splits a positive number of some format into its exponent and its fraction.
fn normalized(magnitude: &Dyadic) -> (i32, u128) {
    let exponent = magnitude.floor_log2().expect("it is not zero");
    let significand = magnitude.units(exponent - FRACTION_BITS as i32).to_u128();
    (exponent, significand.expect("it is below 2") - (1 << FRACTION_BITS))
}
