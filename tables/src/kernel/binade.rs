//! Evaluates a kernel, which is a function that a table approximates, on one binade of its domain.
//! The variable is the fraction t in [0, 1]. Values and Taylor coefficients come either as rigorous
//! intervals or as quick doubles, from a closed form for powers and from a series otherwise.

use super::expansion::Expansion;
use super::power::PowerCurve;
use crate::exact::{Dyadic, Interval};

/// One binade of a kernel. Its operand is `2^index * (1 + t)`, and its values are the function's
/// times `2^scale`. A root needs a second binade for operands whose exponent is odd.
pub struct Binade {
    pub(super) curve: Curve,
    pub index: u32,
    pub scale: i32,
}

/// Where a binade's values and derivatives come from. They include its scale.
pub enum Curve {
    Power(PowerCurve),
    Series(Expansion),
}

impl Binade {
    /// Encloses the Taylor coefficient `f^(order)(t) / order!` for every member of `t`. At a point
    /// it does so to within `2^(2 order - bits)`.
    pub fn taylor(&self, order: usize, t: &Interval, bits: u32) -> Interval {
        match &self.curve {
            Curve::Power(power) => power.taylor(order, t, bits),
            Curve::Series(expansion) => expansion.taylor(order, t, bits),
        }
    }

    /// Encloses the function at one fraction, to within `2^-bits`.
    pub fn value(&self, t: &Dyadic, bits: u32) -> Interval {
        self.taylor(0, &t.clone().into(), bits)
    }

    /// The Taylor coefficient in doubles.
    pub fn estimate(&self, order: usize, t: f64) -> f64 {
        match &self.curve {
            Curve::Power(power) => power.estimate(order, t),
            Curve::Series(expansion) => expansion.estimate(order, t),
        }
    }

    /// A bound on the Taylor coefficient's magnitude anywhere in the binade.
    pub fn largest(&self, order: usize) -> f64 {
        match &self.curve {
            Curve::Power(power) => power.largest(order),
            Curve::Series(expansion) => expansion.largest(order),
        }
    }

    /// Roughly where the Taylor coefficient is greatest or least, if that is clearly not at an end.
    pub fn peaks(&self, order: usize) -> &[f64] {
        match &self.curve {
            Curve::Power(_) => &[],
            Curve::Series(expansion) => expansion.peaks(order),
        }
    }
}
