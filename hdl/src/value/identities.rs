//! Identities that make a function's value exact, or take an exact part out of it.

use super::rational::{logarithm, ratio};
use super::symbolic::{Exact, Symbolic};
use crate::spec::Operator::{Divide, Max, Multiply, Power, Subtract};
use crate::spec::{Builtin, Smooth};
use dashu_int::ops::Abs;
use dashu_ratio::RBig;

impl Symbolic {
    /// Returns `None` where no identity applies, or where it cannot be worked out.
    pub(super) fn by_identity(&mut self, builtin: Builtin, t: &Exact) -> Option<Exact> {
        let whole = |number: i32| Exact::rational(number);
        if let Some(angle) = angle_in_half_turns(builtin, t) {
            return Some(Exact::times_pi(angle));
        }
        let Exact::Sum(_) = t else { return None };
        match builtin {
            Builtin::Abs => self.binary(Max, t, &t.negated()),
            Builtin::Relu => self.binary(Max, t, &whole(0)),
            Builtin::Sqrt => self.binary(Power, t, &Exact::rational(ratio(1, 2))),
            Builtin::Rsqrt => self.binary(Power, t, &Exact::rational(ratio(-1, 2))),
            Builtin::Smooth(Smooth::Exp2) => self.binary(Power, &whole(2), t),
            Builtin::Smooth(Smooth::Log | Smooth::Log2 | Smooth::Log10) => {
                let number = t.as_rational()?;
                let power_of = |base| Some((base, logarithm(number, base)?));
                let (base, n) = power_of(2).or_else(|| power_of(10))?;
                let of_base = match (builtin, base) {
                    (Builtin::Smooth(Smooth::Log10), 10) => whole(1),
                    _ => self.call_by_intervals(builtin, &Exact::rational(base))?,
                };
                self.binary(Multiply, &of_base, &Exact::rational(n))
            }
            Builtin::Smooth(Smooth::Sinpi) => self.sinpi(t.as_rational()?),
            Builtin::Smooth(Smooth::Cospi) => self.cospi(t.as_rational()?),
            Builtin::Smooth(Smooth::Sin) => self.sinpi(t.over_pi()?),
            Builtin::Smooth(Smooth::Cos) => self.cospi(t.over_pi()?),
            Builtin::Tan => {
                let (sine, cosine) = (self.sinpi(t.over_pi()?)?, self.cospi(t.over_pi()?)?);
                self.binary(Divide, &sine, &cosine)
            }
            _ => self.limit_less_tail(builtin, t),
        }
    }

    /// Far from zero, these functions are their limit less a small tail. The limits of two such
    /// values then cancel exactly, as in erf(25) - erf(24).
    fn limit_less_tail(&mut self, builtin: Builtin, t: &Exact) -> Option<Exact> {
        let (whole, erfc) = (|n: i32| Exact::rational(n), Builtin::Smooth(Smooth::Erfc));
        let is_positive = self.is_positive(t)?;
        // f(t) = ±(limit - weight · tail(slope · |t|))
        let (limit, weight, tail, slope) = match (builtin, is_positive) {
            (Builtin::Smooth(Smooth::Erf), _) => (1, 1, erfc, 1),
            (Builtin::Smooth(Smooth::Erfc), false) => (2, 1, erfc, 1),
            (Builtin::Smooth(Smooth::Tanh), _) => (1, 2, Builtin::Sigmoid, -2),
            (Builtin::Sigmoid, true) => (1, 1, Builtin::Sigmoid, -1),
            _ => return None,
        };
        let magnitude = if is_positive { t.clone() } else { t.negated() };
        let excess = self.binary(Subtract, &magnitude, &whole(1))?;
        self.is_positive(&excess)?.then_some(())?;
        let argument = self.binary(Multiply, &magnitude, &whole(slope))?;
        let tail = self.call_by_intervals(tail, &argument)?;
        let tail = self.binary(Multiply, &tail, &whole(weight))?;
        let value = self.binary(Subtract, &whole(limit), &tail)?;
        Some(if is_positive || builtin == erfc { value } else { value.negated() })
    }

    /// As in IEEE 754, a zero has the sign of the angle.
    fn sinpi(&mut self, half_turns: &RBig) -> Option<Exact> {
        let in_turn = (half_turns.clone().abs() / RBig::from(2)).fract() * RBig::from(2);
        let is_second_half = in_turn > RBig::ONE;
        let in_half = in_turn.fract();
        // By Niven's theorem, no other rational angle has a rational sine.
        let magnitude = match (RBig::ONE - &in_half).min(in_half) {
            angle if angle == ratio(1, 6) => Exact::rational(ratio(1, 2)),
            angle => {
                self.call_by_intervals(Builtin::Smooth(Smooth::Sinpi), &Exact::rational(angle))?
            }
        };
        let is_negative = is_second_half != (*half_turns < RBig::ZERO);
        Some(if is_negative { magnitude.negated() } else { magnitude })
    }

    fn cospi(&mut self, half_turns: &RBig) -> Option<Exact> {
        self.sinpi(&(half_turns.clone().abs() + ratio(1, 2)))
    }
}

/// The result of an inverse circular function divided by π, where that is rational and not zero.
fn angle_in_half_turns(builtin: Builtin, t: &Exact) -> Option<RBig> {
    let Builtin::Smooth(function @ (Smooth::Asin | Smooth::Acos | Smooth::Atan)) = builtin else {
        return None;
    };
    let t = match t {
        Exact::Special(special) => *special,
        Exact::Sum(_) => f64::try_from(t.as_rational()?.clone()).ok()?,
    };
    let twelfths = match (function, t.abs()) {
        (Smooth::Asin | Smooth::Acos, 0.5) => 2,
        (Smooth::Asin | Smooth::Acos, 1.0) | (Smooth::Atan, f64::INFINITY) => 6,
        (Smooth::Atan, 1.0) => 3,
        (Smooth::Acos, 0.0) => 0,
        _ => return None,
    } * t.signum() as i32;
    Some(ratio(if function == Smooth::Acos { 6 - twelfths } else { twelfths }, 12))
}
