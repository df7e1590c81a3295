//! Lists the exact reciprocal or root Q of every significand x of a short format, as a lookup table
//! in SMT-LIB. Each Q is rounded to odd: truncated, with its last bit set if that was inexact.
//!
//! The solver checks such a list entry by entry, with no search. Without it, the solver would have
//! to reason about a product of unknown factors.

use super::exact::ExactResult;
use crate::prove::smt::{constant, lookup, slice};
use itertools::Itertools;
use num_bigint::BigUint;
use quorad_hdl::Function;

/// The list doubles with each fraction bit. At this limit a root's has 12,288 entries.
const MOST_FRACTION_BITS: u32 = 12;

impl ExactResult {
    /// Returns a premise that takes `Q` from the list, and the goal that the list covers x and that
    /// each entry is right. Returns `None` for a quotient or a long operand.
    pub fn listed(&self) -> Option<(String, String)> {
        let (bits, wide) = (self.operand_fraction_bits().unsigned_abs(), self.wide.fraction_bits);
        if self.core == Function::Div || bits > MOST_FRACTION_BITS {
            return None;
        }
        let (degree, one) = (1 + u32::from(self.is_root()), BigUint::from(1u8));
        let rounded = |x: u32| {
            // `Q`, as an integer, is this fraction or its root.
            let (numerator, denominator) = match self.is_inverse() {
                true => (&one << (degree * (wide + 1) + bits), BigUint::from(x)),
                false => (BigUint::from(x) << (degree * wide), &one << bits),
            };
            let floor = (&numerator / &denominator).nth_root(degree);
            if floor.pow(degree) * denominator == numerator { floor } else { floor | &one }
        };
        // In units of 2^-bits, x runs over [1, 2), or over [1, 4) under a root.
        let significands = 1 << bits..1 << (bits + degree);
        let words = (0..significands.end)
            .map(|x| if significands.contains(&x) { rounded(x) } else { BigUint::ZERO });
        let words = words.collect_vec();
        let address = (wide - bits..wide + degree).map(|at| slice("x", at, 1)).collect_vec();
        let checks = significands.map(|x| {
            let [x, q] = [BigUint::from(x) << (wide - bits), words[x as usize].clone()];
            format!("(is_exact {} n {})", constant(x, wide + 2), constant(q, wide + 2))
        });
        let goal = format!("(and (=> ordinary {})\n  {})", self.premise(), checks.format("\n  "));
        Some((format!("(= Q {})", lookup(&address, &words, wide + 2)), goal))
    }
}
