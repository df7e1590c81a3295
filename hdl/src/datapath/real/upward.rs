//! Adds a small constant, the *offset*, to a significand so that it is never below the exact value.
//! If its error is then under one ulp, truncating it gives a faithful result, and no rounding adder
//! is needed.

use super::number::Real;
use crate::build::Sum;
use quorad_tables::{Dyadic, Interval};

/// An offset is rounded up to this many significant bits, so that it is a short constant.
const OFFSET_BITS: u32 = 6;

/// Returns a constant that is at least as large as any shortfall of a computed significand that
/// lies in `range` and has this relative `error`.
pub fn offset_against(error: &Interval, range: &Interval) -> Dyadic {
    let deficit = Interval::point((-&error.lo).max(Dyadic::zero()));
    let largest_exact = range * (Interval::one() + error).recip();
    (deficit * largest_exact).rounded_out(OFFSET_BITS).hi
}

/// Returns the relative error after the constant from [`offset_against`] has been added.
pub fn error_with_offset(error: &Interval, range: &Interval) -> Interval {
    let added = Interval::point(offset_against(error, range)) * range.recip();
    (Interval::one() + error) * (Interval::one() + added) - Interval::one()
}

impl Real<'_> {
    /// Returns the number with the offset added, or unchanged if it is never too small.
    pub fn raised(self) -> Self {
        let Some(error) = self.error.as_ref().filter(|error| error.lo.is_negative()) else {
            return self;
        };
        let value = &self.significand.value;
        let sum = Sum::of(value).offset(&offset_against(error, &value.range)).exact();
        let error = Some(error_with_offset(error, &value.range));
        Self { significand: sum.described("raised", "never too small").into(), error, ..self }
    }
}
