//! Finds operands whose exact result is a given number, or nearly, by inverting the operation.
//!
//! Where a claim replaces the arithmetic core by a bound on its error, the solver chooses the exact
//! result freely, and its operands need not give that result. So the operands found here are tried
//! too, to turn the solver's counterexample into one that really fails.

use super::exact::ExactResult;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Format, Function, Subnormals};
use quorad_tables::Dyadic;

/// How many divisors are tried. Each gives the quotient different low bits.
const DIVISORS: u64 = 48;
/// The bits to which an inverse is computed, which is more than any format has.
const DIGITS: u32 = 160;

impl ExactResult {
    /// Returns pairs `[a, b]` whose exact result is near `result` in magnitude. Each operand takes
    /// its sign from the encoding at the same place in `sign_sources`.
    pub fn operands_giving(&self, result: &Dyadic, sign_sources: [u128; 2]) -> Vec<[u128; 2]> {
        if result.is_zero() {
            return Vec::new();
        }
        let (format, divisor) = (self.format, self.x_format);
        let a_near = |x: Dyadic| nearest_encodings(format, format.decode(sign_sources[0]).0, &x);
        let inverse = |x: &Dyadic| Dyadic::one().div_floor(x, DIGITS);
        let x = match self.function {
            Function::Sqrt => result * result,
            Function::Recip => inverse(result),
            Function::Rsqrt => inverse(&(result * result)),
            Function::Div | Function::Rem => {
                let [of_a, of_b] =
                    [format, divisor].map(|format| format.exponents(Subnormals::Flush));
                let scale = result.floor_log2().unwrap_or(0);
                // This picks the highest exponent of the divisor at which the dividend still fits,
                // because the largest divisors have the most bits.
                let least = divisor.exponents(self.options.subnormals).low;
                let highest = (of_a.high - scale).min(of_b.high).max(least);
                // The constant is 2^64 over the golden ratio. Its multiples spread evenly modulo
                // 2^64.
                let fractions = (0..DIVISORS).map(|k| k.wrapping_mul(0x9e37_79b9_7f4a_7c15));
                let ranks =
                    iproduct!(fractions, [highest, highest - 1]).filter_map(|(bits, exponent)| {
                        divisor.rank_of(&(Dyadic::one() + Dyadic::new(bits, -64)).scaled(exponent))
                    });
                let pairs = ranks.unique().filter_map(|rank| {
                    let b = divisor.encode(divisor.decode(sign_sources[1]).0, rank)?;
                    Some(a_near(result * divisor.magnitude(rank)).map(move |a| [a, b]))
                });
                return pairs.flatten().collect();
            }
        };
        a_near(x).map(|a| [a, 0]).collect()
    }
}

/// Returns up to four encodings of this sign, two on each side of `magnitude`. A rank is the index
/// of a magnitude among all those of the format, in increasing order.
fn nearest_encodings(
    format: Format,
    negative: bool,
    magnitude: &Dyadic,
) -> impl Iterator<Item = u128> + use<> {
    let ranks = format.rank_of(magnitude).into_iter();
    let ranks = ranks.flat_map(|rank| rank.saturating_sub(1)..=rank.saturating_add(2));
    ranks.filter_map(move |rank| format.encode(negative, rank))
}
