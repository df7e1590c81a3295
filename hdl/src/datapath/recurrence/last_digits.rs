//! Turns a recurrence's last digits, and what its residual says of them, into the significand that the
//! rounder takes.

use crate::build::{Fixed, Wire};
use crate::datapath::real::Significand;
use crate::datapath::shell::{FinalRounding, RoundingSpec};

/// Digits that are less than one of their last places from the exact result.
pub struct LastDigits<'g> {
    /// It has two integer bits.
    pub q: Fixed<'g>,
    /// The digits are above the exact result.
    pub is_above: Wire<'g>,
    /// The digits are not the exact result.
    pub has_rest: Wire<'g>,
}

impl<'g> LastDigits<'g> {
    /// Keeps the bits that `spec` asks for, and as much of the residual as its rounding reads.
    pub fn significand(&self, spec: &RoundingSpec) -> Significand<'g> {
        let (q, never, places) = (&self.q, self.q.circuit().flag(false), spec.places() as i32);
        // More bits may have been found than are wanted. If one of them is set, the bits above it are
        // below the exact result, whatever the residual's sign.
        let spare = q.field(q.lsb.min(-places)..-places).any().named("spare_bit");
        let too_high = (self.is_above & !spare).named("too_high");
        let (too_high, inexact) = match spec.rounding {
            FinalRounding::Faithful => (never, never),
            FinalRounding::Midpoint => (too_high, !never),
            FinalRounding::Guarded => (
                too_high,
                (self.has_rest | spare).described("not_exact", "the remainder is not zero"),
            ),
        };
        let fraction = q.field(-places..0).top(spec.bits + 1);
        Significand::carrying(q.field(1..2), fraction).with_remainder(too_high, inexact)
    }
}
