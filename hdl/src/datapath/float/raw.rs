//! What a function gives the rounder.

use super::class::Class;
use super::round::Unrounded;
use crate::build::{Fixed, Wire};

/// An operation's result before rounding and packing.
#[derive(Clone)]
pub struct RawResult<'g> {
    pub class: Class<'g>,
    /// With the result format's bias.
    pub exponent: Fixed<'g>,
    pub significand: Unrounded<'g>,
}

impl<'g> RawResult<'g> {
    /// `high` if `select` is set, else `low`.
    pub fn choose(select: Wire<'g>, high: &Self, low: &Self) -> Self {
        let (h, l) = (high.class, low.class);
        let class = Class {
            sign: select.mux(h.sign, l.sign),
            zero: select.mux(h.zero, l.zero),
            infinite: select.mux(h.infinite, l.infinite),
            nan: select.mux(h.nan, l.nan),
            invalid: select.mux(h.invalid, l.invalid),
            divide_by_zero: select.mux(h.divide_by_zero, l.divide_by_zero),
            imaginary: select.mux(h.imaginary, l.imaginary),
        };
        Self {
            class: class.named(),
            exponent: Fixed::choose(select, &high.exponent, &low.exponent).named("exponent"),
            significand: Unrounded::choose(select, high.significand, low.significand),
        }
    }
}
