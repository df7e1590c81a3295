//! Checks that truncating a number gives a *faithful* result, which is one of the exact result's
//! two neighbours. It is the last step in the proof of a result that is not correctly rounded.
//!
//! A number can pass in two ways. It may be a multiple of the result's ulp, with an error of less
//! than one ulp. Or it may never be too small, and be too large by less than one ulp, so that
//! truncation removes the excess.

use super::class::Class;
use super::floating::Real;
use crate::bound::{Bound, Derivation, Estimate, Quantity, Unproved, Window, fits};
use crate::build::Fixed;
use quorad_tables::{Dyadic, Interval};

/// What is proved of a number's error. Only the checks in this file make one.
#[derive(Clone, Debug)]
pub struct Faithful {
    /// The number's relative error, or `None` if only an absolute error is proved.
    relative: Option<Interval>,
    /// The error of the truncated result, in units of its last place.
    pub ulps: Interval,
    /// Why the result is faithful, for the datasheet.
    pub conclusion: String,
}

impl Faithful {
    /// Checks that the last step of `derivation` is a multiple of 2^-bits, and that its error is
    /// less than 2^-bits.
    pub fn on_grid(bits: i32, derivation: &mut Derivation) -> Result<Self, Unproved> {
        let ulps = Interval::integers(-1, 1);
        let error = derivation.meet(Window { lsb: -bits, errors: ulps.scaled(-bits) })?;
        let conclusion = format!(
            "The magnitude's error is in {} units of 2^-{bits}. That is within one unit, so it is \
             one of the exact result's two neighbours at that precision, and an exact result is exact.",
            shown(&error.scaled(bits))
        );
        Ok(Self { relative: None, ulps, conclusion })
    }

    /// As [`Self::on_grid`], for an `estimate` that lies in one binade, where 2^-bits is the
    /// result's ulp. It also records the estimate's own errors.
    pub fn on_result(
        Estimate { errors, .. }: &Estimate<'_>,
        bits: i32,
        derivation: &mut Derivation,
    ) -> Result<Self, Unproved> {
        let (relative, ulps) = (Some(errors.relative.clone()), errors.absolute.scaled(bits));
        Ok(Self { relative, ulps, ..Self::on_grid(bits, derivation)? })
    }

    /// As [`Self::on_grid`], for a last step that stands for `exact`. That must be at least 1, so
    /// that the result's ulp is no finer than 2^-bits.
    pub fn on_grid_from_one(
        bits: i32,
        exact: &Quantity,
        derivation: &mut Derivation,
    ) -> Result<Self, Unproved> {
        fits(exact.bound.range.lo >= Dyadic::one())?;
        let checked = Self::on_grid(bits, derivation)?;
        let error = derivation.steps.last().map(|step| step.error.hull(&Interval::zero()));
        Ok(Self { relative: error, ..checked })
    }

    /// Checks that a `relative` error is never negative, and is less than 2^-bits. That is less than
    /// the last place of a result with `bits - 1` fraction bits.
    pub fn above(
        relative: Bound,
        bits: i32,
        derivation: &mut Derivation,
    ) -> Result<Self, Unproved> {
        let conclusion = format!(
            "The magnitude is too large by {} times 2^-{bits} of itself, which is less than the \
             result's last place. So truncating it gives one of the exact result's two neighbours, \
             and an exact result is exact.",
            shown(&relative.range.scaled(bits))
        );
        derivation.require(relative.clone(), Interval::integers(0, 1).scaled(-bits))?;
        Ok(Self { relative: Some(relative.range), ulps: Interval::integers(-1, 1), conclusion })
    }

    /// Makes the number `magnitude * 2^scale` with the proved error, and returns it with this
    /// proof.
    pub fn of<'g>(
        self,
        class: Class<'g>,
        magnitude: Fixed<'g>,
        scale: Fixed<'g>,
    ) -> (Real<'g>, Self) {
        let number = Real::new(class, (scale, 0), magnitude.into());
        (Real { error: self.relative.clone(), ..number }, self)
    }
}

/// Prints an interval, rounded outward to six decimal places.
pub fn shown(Interval { lo, hi }: &Interval) -> String {
    let millionths = |end: &Dyadic| end.to_f64() * 1e6;
    format!("[{}, {}]", millionths(lo).floor() / 1e6, millionths(hi).ceil() / 1e6)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::Circuit;
    use crate::spec::Options;
    use crate::target::Device;

    fn circuit() -> Circuit {
        Circuit::new(Device::for_options(&Options::from_command_line("--op exp").unwrap()))
    }

    #[test]
    fn a_magnitude_must_be_on_the_grid_and_off_by_less_than_its_step() {
        let circuit = circuit();
        let is_faithful = |lsb, low, high| {
            let mut derivation = Derivation::default();
            let error = derivation.assume("error", &Interval::integers(low, high).scaled(-11));
            derivation.given("y", "y", &Fixed::unsigned(circuit.zeros(9), lsb), error);
            Faithful::on_grid(7, &mut derivation).is_ok()
        };
        assert!(is_faithful(-7, -15, 15));
        assert!(!is_faithful(-7, -16, 3) && !is_faithful(-7, 0, 16) && !is_faithful(-8, -1, 1));
    }

    #[test]
    fn a_magnitude_that_is_truncated_may_not_be_too_small() {
        let is_faithful = |low, high| {
            let mut derivation = Derivation::default();
            let relative = derivation.assume("error", &Interval::integers(low, high).scaled(-12));
            Faithful::above(relative, 8, &mut derivation).is_ok()
        };
        assert!(is_faithful(0, 15) && !is_faithful(0, 16) && !is_faithful(-1, 1));
    }
}
