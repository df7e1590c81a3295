//! Applies identities that make a function's value exact, or split an exact part off it, such as
//! exp(log(u)) = u and sin(π/6) = 1/2. Intervals alone could never show that such a value is
//! exactly a number of the format.
//!
//! A value here is an [`AtomSum`], which is a rational combination of *atoms*: 1, π, and irrational
//! results that are known only by an enclosure.

use super::builtins::special_angle;
use super::rational::{logarithm, ratio};
use super::symbolic::{AtomSum, Symbolic};
use crate::spec::Builtin;
use crate::spec::Infix::{Add, Divide, Max, Multiply, Power};
use crate::spec::Smooth::*;
use dashu_int::ops::Abs;
use dashu_ratio::RBig;

fn integer(number: i32) -> AtomSum {
    AtomSum::rational(number)
}

/// Returns `count / 2`.
fn halves(count: i32) -> AtomSum {
    AtomSum::rational(ratio(count, 2))
}

impl<const BITS: usize> Symbolic<BITS> {
    /// Returns `builtin(t)` by the first identity that applies, or `None` if none is known to.
    pub(super) fn by_identity(&mut self, builtin: Builtin, t: &AtomSum) -> Option<AtomSum> {
        if let Some(angle) = angle_in_half_turns(builtin, t) {
            return Some(AtomSum::times_pi(angle));
        }
        let AtomSum::Sum(_) = t else { return None };
        self.by_inverse(builtin, t)
            .or_else(|| self.by_arithmetic(builtin, t))
            .or_else(|| self.by_symmetry(builtin, t))
            .or_else(|| self.limit_and_tail(builtin, t))
    }

    /// Writes atan2(y, x) as a multiple of π, plus an arc tangent if neither is a special value.
    pub(super) fn angle(&mut self, y: &AtomSum, x: &AtomSum) -> Option<AtomSum> {
        let (y_sign, x_sign) = (self.enclosure(y).sign()?, self.enclosure(x).sign()?);
        let half_turns = |count: f64| RBig::try_from(count).ok().map(AtomSum::times_pi);
        let (AtomSum::Sum(_), AtomSum::Sum(_)) = (y, x) else {
            return half_turns(
                Some(special_angle(y_sign, x_sign)).filter(|count| count.is_normal())?,
            );
        };
        let slope = self.binary(Divide, y, x)?;
        let angle = self.call(Builtin::Smooth(Atan), &slope)?;
        if x_sign > 0.0 { Some(angle) } else { angle.plus(&half_turns(y_sign)?) }
    }

    /// Writes hypot(a, b) as a magnitude or as a square root, if both are finite.
    pub(super) fn length(&mut self, a: &AtomSum, b: &AtomSum) -> Option<AtomSum> {
        match (a, b) {
            (AtomSum::Special(0.0), other) | (other, AtomSum::Special(0.0)) => {
                self.call(Builtin::Abs, other)
            }
            (AtomSum::Sum(_), AtomSum::Sum(_)) => {
                let squares = [self.binary(Multiply, a, a)?, self.binary(Multiply, b, b)?];
                let sum = self.binary(Add, &squares[0], &squares[1])?;
                self.call(Builtin::Sqrt, &sum)
            }
            _ => None,
        }
    }

    /// Rewrites a function as an operator, such as sqrt(t) as t^(1/2). It also simplifies
    /// logarithms of powers of 2 and 10, and circular functions of rational multiples of π.
    fn by_arithmetic(&mut self, builtin: Builtin, t: &AtomSum) -> Option<AtomSum> {
        match builtin {
            Builtin::Abs => self.binary(Max, t, &t.negated()),
            Builtin::Relu => self.binary(Max, t, &integer(0)),
            Builtin::Sqrt => self.binary(Power, t, &halves(1)),
            Builtin::Rsqrt => self.binary(Power, t, &halves(-1)),
            Builtin::Cbrt if self.is_positive(t)? => {
                self.binary(Power, t, &AtomSum::rational(ratio(1, 3)))
            }
            Builtin::Floor => Some(AtomSum::rational(t.as_rational()?.floor())),
            Builtin::Ceil => Some(self.call(Builtin::Floor, &t.negated())?.negated()),
            Builtin::Trunc if self.is_positive(t)? => self.call(Builtin::Floor, t),
            Builtin::Smooth(Exp2) => self.binary(Power, &integer(2), t),
            Builtin::Smooth(Log | Log2 | Log10) => {
                let number = t.as_rational()?;
                let power_of = |base| Some((base, logarithm(number, base)?));
                let (base, n) = power_of(2).or_else(|| power_of(10))?;
                let log_of_base = match (builtin, base) {
                    (Builtin::Smooth(Log10), 10) => integer(1),
                    _ => self.call_by_intervals(builtin, &AtomSum::rational(base))?,
                };
                self.binary(Multiply, &log_of_base, &AtomSum::rational(n))
            }
            Builtin::Smooth(Sinpi) => self.sinpi(t.as_rational()?),
            Builtin::Smooth(Cospi) => self.cospi(t.as_rational()?),
            Builtin::Smooth(Sin) => self.sinpi(t.over_pi()?),
            Builtin::Smooth(Cos) => self.cospi(t.over_pi()?),
            Builtin::Tan => {
                let (sine, cosine) = (self.sinpi(t.over_pi()?)?, self.cospi(t.over_pi()?)?);
                self.binary(Divide, &sine, &cosine)
            }
            _ => None,
        }
    }

    /// Returns u, if `t` is g(u) and this function undoes g.
    fn by_inverse(&self, builtin: Builtin, t: &AtomSum) -> Option<AtomSum> {
        let (inner, u) = self.as_call(t)?;
        // `asin` and `atan` undo `sin` and `tan` only in (-π/2, π/2), so this tests |u| < 3/2.
        let is_central = || {
            let side = |end| self.is_positive(&u.plus(&halves(end))?);
            (side(3), side(-3)) == (Some(true), Some(false))
        };
        let undoes = match (builtin, inner) {
            (Builtin::Smooth(outer), Builtin::Smooth(inner)) => {
                let both_ways =
                    [[Exp, Log], [Exp2, Log2], [Expm1, Log1p], [Sinh, Asinh], [Tanh, Atanh]];
                both_ways.contains(&[outer, inner])
                    || both_ways.contains(&[inner, outer])
                    || [[Sin, Asin], [Cos, Acos], [Cosh, Acosh]].contains(&[outer, inner])
                    || [outer, inner] == [Asin, Sin] && is_central()
            }
            (Builtin::Smooth(Atan), Builtin::Tan) => is_central(),
            (Builtin::Tan, Builtin::Smooth(Atan))
            | (Builtin::Smooth(Erf), Builtin::Erfinv)
            | (Builtin::Erfinv, Builtin::Smooth(Erf)) => true,
            _ => false,
        };
        undoes.then(|| u.clone())
    }

    /// Writes f(t) in terms of f(-t) for one sign of t, so that both values share one atom and can
    /// cancel. Besides even and odd functions, it uses f(t) = t + f(-t) for SiLU, GELU and
    /// softplus.
    fn by_symmetry(&mut self, builtin: Builtin, t: &AtomSum) -> Option<AtomSum> {
        let mirrored = t.negated();
        match (builtin, self.is_positive(t)?) {
            (Builtin::Smooth(Cos | Cosh), false) => self.call(builtin, &mirrored),
            (
                Builtin::Tan
                | Builtin::Cbrt
                | Builtin::Erfinv
                | Builtin::Trunc
                | Builtin::Smooth(Sin | Asin | Atan | Sinh | Tanh | Asinh | Atanh | Erf),
                false,
            ) => Some(self.call(builtin, &mirrored)?.negated()),
            (Builtin::Silu | Builtin::Gelu | Builtin::Smooth(Softplus), true) => {
                t.plus(&self.call(builtin, &mirrored)?)
            }
            _ => None,
        }
    }

    /// For |t| > 1, writes a function that has a limit as that limit plus a small remainder, its
    /// *tail*. The limits of two such values then cancel exactly, as in erf(25) - erf(24).
    fn limit_and_tail(&mut self, builtin: Builtin, t: &AtomSum) -> Option<AtomSum> {
        let erfc = Builtin::Smooth(Erfc);
        // Where side · t > 1, f(t) = limit + weight · tail(slope · t).
        let (side, limit, weight, tail, slope) = match builtin {
            Builtin::Smooth(Erf) => (1, 1, -1, erfc, 1),
            Builtin::Smooth(Erfc) => (-1, 2, -1, erfc, -1),
            Builtin::Smooth(Expm1) => (-1, -1, 1, Builtin::Smooth(Exp), 1),
            Builtin::Smooth(Tanh) => (1, 1, -2, Builtin::Sigmoid, -2),
            Builtin::Sigmoid => (1, 1, -1, Builtin::Sigmoid, -1),
            _ => return None,
        };
        let outward = self.binary(Multiply, t, &integer(side))?;
        self.is_positive(&outward.plus(&integer(-1))?)?.then_some(())?;
        let argument = self.binary(Multiply, t, &integer(slope))?;
        let tail = self.call_by_intervals(tail, &argument)?;
        self.binary(Multiply, &tail, &integer(weight))?.plus(&integer(limit))
    }

    /// Returns sin(π · half_turns), after reducing the angle to the first quadrant. As in IEEE 754,
    /// a zero result has the sign of the angle.
    fn sinpi(&mut self, half_turns: &RBig) -> Option<AtomSum> {
        let in_turn = (half_turns.clone().abs() / RBig::from(2)).fract() * RBig::from(2);
        let is_second_half = in_turn > RBig::ONE;
        let in_half = in_turn.fract();
        // By Niven's theorem, the sine is rational only at 0, 1/6 and 1/2. The intervals find the
        // first and the last exactly, so only 1/6 needs a case.
        let magnitude = match (RBig::ONE - &in_half).min(in_half) {
            angle if angle == ratio(1, 6) => halves(1),
            angle => self.call_by_intervals(Builtin::Smooth(Sinpi), &AtomSum::rational(angle))?,
        };
        let is_negative = is_second_half != (*half_turns < RBig::ZERO);
        Some(if is_negative { magnitude.negated() } else { magnitude })
    }

    fn cospi(&mut self, half_turns: &RBig) -> Option<AtomSum> {
        self.sinpi(&(half_turns.clone().abs() + ratio(1, 2)))
    }
}

/// The result of an inverse circular function divided by π, where that is rational and not zero.
fn angle_in_half_turns(builtin: Builtin, t: &AtomSum) -> Option<RBig> {
    let Builtin::Smooth(function @ (Asin | Acos | Atan)) = builtin else {
        return None;
    };
    let t = match t {
        AtomSum::Special(special) => *special,
        AtomSum::Sum(_) => f64::try_from(t.as_rational()?.clone()).ok()?,
    };
    // This is asin(t) or atan(t) in units of π/12. Then acos(t) = π/2 - asin(t).
    let twelfths = match (function, t.abs()) {
        (Asin | Acos, 0.5) => 2,
        (Asin | Acos, 1.0) | (Atan, f64::INFINITY) => 6,
        (Atan, 1.0) => 3,
        (Acos, 0.0) => 0,
        _ => return None,
    } * t.signum() as i32;
    Some(ratio(if function == Acos { 6 - twelfths } else { twelfths }, 12))
}
