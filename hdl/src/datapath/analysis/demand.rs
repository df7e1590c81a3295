//! Says how near a computed value c must be to the exact value v.
//!
//! ```text
//! |c - v| ≤ max(relative · |v|, absolute)
//! ```
//!
//! So with no absolute error, c has the sign of v, and is zero exactly where v is. A NaN or an
//! infinity is always exact.
//!
//! Some values can be so large or so small that no exponent would hold them, as exp(x) can. But the
//! result then overflows or underflows, or a sum ignores them. So a demand also has a *floor* and a
//! *ceiling*. A magnitude below the floor may be replaced by any other there, with its sign, and so
//! may one above the ceiling.

use super::extended::Extended::{self, Infinity};
use super::values::ValueSet;
use std::fmt;

/// No value may err by more than 2^-this of itself, or of its greatest magnitude. A product of two
/// errors is then at most that part of either, which lets each operator's rule be of first order.
const LEAST_BITS: i32 = 9;
/// A magnitude that is this many bits below an allowed absolute error does not matter.
const NEGLIGIBLE_BITS: i32 = 14;

/// An error of at most `relative` times a value's magnitude, or `absolute` if that is more.
#[derive(Clone, Debug, PartialEq)]
pub struct ErrorBound {
    pub relative: Extended,
    pub absolute: Extended,
}

impl ErrorBound {
    pub fn relative(relative: impl Into<Extended>) -> Self {
        Self { relative: relative.into(), absolute: Extended::zero() }
    }

    pub fn absolute(absolute: impl Into<Extended>) -> Self {
        Self { relative: Extended::zero(), absolute: absolute.into() }
    }

    pub fn is_zero(&self) -> bool {
        self.relative.is_zero() && self.absolute.is_zero()
    }

    pub fn times(&self, factor: impl Into<Extended>) -> Self {
        let factor = factor.into();
        let [relative, absolute] =
            [&self.relative, &self.absolute].map(|error| (error * &factor).rounded_down());
        Self { relative, absolute }
    }

    /// A bound on the sum of two errors.
    pub fn plus(&self, other: &Self) -> Self {
        let (relative, absolute) =
            (&self.relative + &other.relative, &self.absolute + &other.absolute);
        Self { relative, absolute }.times(2.0)
    }

    /// The part of `allowed` that this error uses.
    pub fn share_of(&self, allowed: &Self) -> Extended {
        (&self.relative / &allowed.relative).max(&self.absolute / &allowed.absolute)
    }

    /// The least n for which 2^-n is within the relative error, or `None` if that error is zero.
    pub fn bits(&self) -> Option<u32> {
        Some((-self.relative.floor_log2()?).max(1) as u32)
    }

    /// The greatest n for which 2^n is within the absolute error, or `None` if that error is zero.
    pub fn lsb(&self) -> Option<i32> {
        self.absolute.floor_log2()
    }
}

/// Prints the bound in bits, rounded down to a tenth, as in `2^-25.3 relative`.
impl fmt::Display for ErrorBound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |error: &Extended, kind: &str| {
            let exponent = error.floor_log2()?;
            let log = f64::from(exponent) + error.finite()?.scaled(-exponent).to_f64().log2();
            Some(format!("2^{:.1} {kind}", (10.0 * log).ceil() / 10.0))
        };
        f.pad(&match (part(&self.relative, "relative"), part(&self.absolute, "absolute")) {
            (Some(relative), Some(absolute)) => format!("{relative} or {absolute}"),
            (relative, absolute) => relative.or(absolute).unwrap_or("exact".to_owned()),
        })
    }
}

/// The last place of a faithful result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LastPlace {
    /// A float has this many fraction bits.
    Float(u32),
    /// The last place of a fixed-point result weighs 2 to this power.
    Fixed(i32),
}

impl LastPlace {
    /// A bound on one unit in that place.
    pub fn ulp(self) -> ErrorBound {
        match self {
            Self::Float(bits) => ErrorBound::relative(Extended::pow2(-(bits as i32))),
            Self::Fixed(lsb) => ErrorBound::absolute(Extended::pow2(lsb)),
        }
    }
}

/// What is asked of one value.
#[derive(Clone, Debug, PartialEq)]
pub struct Demand {
    pub error: ErrorBound,
    pub floor: Extended,
    pub ceiling: Extended,
    /// The value must be *rounded to odd*: truncated, with its last bit set if that lost anything.
    /// It then rounds, and compares with any shorter number, as the exact value does.
    pub is_odd: bool,
    /// The value is only rounded to a faithful result with this last place. So its operator may
    /// *finish* it instead: give any number that is faithful once it is truncated there. That saves
    /// the adder that rounds.
    pub last_place: Option<LastPlace>,
}

impl Demand {
    /// Allows this error, at every magnitude.
    pub fn of(error: ErrorBound) -> Self {
        Self { error, floor: Extended::zero(), ceiling: Infinity, is_odd: false, last_place: None }
    }

    pub fn exact() -> Self {
        Self::of(ErrorBound::relative(0.0))
    }

    /// Asks for a value that is rounded to odd, with `bits` bits after its leading one.
    pub fn odd(bits: u32) -> Self {
        // The error has room for the margins that each operator keeps.
        let error = ErrorBound::relative(Extended::pow2(-(bits as i32)) * 1.5);
        Self { is_odd: true, ..Self::of(error) }
    }

    /// Asks only for the sign, and for whether the value is zero, infinite or a NaN.
    pub fn class() -> Self {
        Self::of(ErrorBound::relative(Extended::pow2(-LEAST_BITS))).between(Infinity, 0.0)
    }

    /// Asks only whether the value is an infinity or a NaN.
    pub fn finiteness() -> Self {
        Self { error: ErrorBound { relative: Infinity, absolute: Infinity }, ..Self::class() }
    }

    /// The same demand, with another floor and ceiling.
    pub fn between(self, floor: impl Into<Extended>, ceiling: impl Into<Extended>) -> Self {
        Self { floor: floor.into().rounded_down(), ceiling: ceiling.into().rounded_up(), ..self }
    }

    /// The same demand on a number that matters only where it is among `values`.
    pub fn no_wider_than(&self, values: &ValueSet) -> Self {
        let floor = values.least().scaled(-2).max(self.floor.clone());
        self.clone().between(floor, values.greatest().scaled(2).min(self.ceiling.clone()))
    }

    /// The same demand, which also allows this relative error.
    pub fn or_relative(mut self, relative: Extended) -> Self {
        self.error.relative = relative.max(self.error.relative);
        self
    }

    /// The same demand, with no absolute error allowed.
    pub fn keeping_sign(&self) -> Self {
        Self { error: ErrorBound::relative(&self.error.relative), ..self.clone() }
    }

    /// The same demand on a number among `values`, with each of its limits as loose as the others
    /// make it there. An absolute error is a relative one of a bounded number, and a relative error
    /// is an absolute one of a number that keeps clear of zero.
    pub fn on(&self, values: &ValueSet) -> Self {
        let ErrorBound { relative, absolute } = &self.error;
        let least = if values.has_zero() { Extended::zero() } else { values.least() };
        // A magnitude may have been lowered to the ceiling, and an absolute error must be small beside
        // that too.
        let least = least.min(self.ceiling.clone().max(Extended::pow2(0)));
        let ceiling = self.ceiling.clone().max(least.clone());
        let greatest = values.greatest().min(ceiling.clone());
        let error = ErrorBound {
            relative: (absolute / greatest).min(Extended::pow2(-LEAST_BITS)).max(relative.clone()),
            absolute: (relative * least).rounded_down().max(absolute.clone()),
        };
        let floor = error.absolute.scaled(-NEGLIGIBLE_BITS).max(self.floor.clone());
        Self { error, floor, ceiling, ..self.clone() }
    }

    /// The demand that meets both.
    pub fn and(self, other: Self) -> Self {
        let error = ErrorBound {
            relative: self.error.relative.min(other.error.relative),
            absolute: self.error.absolute.min(other.error.absolute),
        };
        let (floor, ceiling) = (self.floor.min(other.floor), self.ceiling.max(other.ceiling));
        Self { error, floor, ceiling, is_odd: self.is_odd || other.is_odd, last_place: None }
    }

    /// The demand, tightened so that errors of second order stay small.
    pub fn of_first_order(self, values: &ValueSet) -> Self {
        let most = Extended::pow2(-LEAST_BITS);
        let scale = if values.has_ordinary() { values.greatest() } else { Extended::pow2(0) };
        let error = ErrorBound { absolute: &most * scale, relative: most };
        Self { last_place: self.last_place, ..Self::of(error).between(Infinity, 0.0).and(self) }
    }

    /// Whether every error that it allows in a number among `values` is a small relative one.
    pub fn is_relative(&self, values: &ValueSet) -> bool {
        let absolute = &self.error.absolute;
        absolute.is_zero() || !values.has_zero() && *absolute <= values.least().scaled(-LEAST_BITS)
    }

    /// The floor of a term that must not move this number by any part of its error that matters,
    /// where the other terms add up to zero or to at least `others`.
    pub fn negligible_beside(&self, others: Extended) -> Extended {
        (others.min(self.floor.clone()) * &self.error.relative).scaled(-NEGLIGIBLE_BITS)
    }
}
