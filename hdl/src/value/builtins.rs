//! Evaluates each operator and function of the formula language on intervals, and so a whole
//! formula. Functions such as `tan`, `sigmoid` and powers are composed from the basic operations in
//! `interval.rs` and `smooth.rs`. `None` means that the intervals are too wide to tell which
//! case applies, as when a divisor may have either sign.

use super::ends::IntervalEnd;
use super::interval::Enclosed::{self, Special, Within};
use crate::spec::Smooth::{Atan, Cos, Erfc, Exp, Exp2, Log2, Sin};
use crate::spec::{Builtin, Infix, Tree};

/// Up to this exponent a power is computed as a product, which is exact whenever the true result
/// can be represented.
const MOST_PRODUCT_POWER: f64 = 256.0;

/// Returns atan2(y, x) in half turns, where y or x is a zero, an infinity or a NaN. That is a multiple
/// of 1/4, which depends only on the sign of the other.
pub fn special_angle(y: f64, x: f64) -> f64 {
    (libm::atan2(y, x) / std::f64::consts::FRAC_PI_4).round() / 4.0
}

impl<N: IntervalEnd> Enclosed<N> {
    /// Evaluates a whole formula at these `inputs`, by intervals alone.
    pub fn evaluate(tree: &Tree, inputs: &[Self]) -> Option<Self> {
        let value = |tree| Self::evaluate(tree, inputs);
        match tree {
            &Tree::Input(position) => Some(inputs[position].clone()),
            Tree::Pi => Some(Within(N::pi())),
            Tree::Literal(literal) if literal.is_double => Some(Self::exactly(literal.nearest)),
            Tree::Literal(literal) => {
                let neighbours = [literal.nearest.next_down(), literal.nearest.next_up()];
                Some(Within(neighbours.map(N::from)))
            }
            Tree::Negation(inner) => Some(value(inner)?.negated()),
            Tree::Binary(operator, both) => value(&both[0])?.binary(*operator, &value(&both[1])?),
            Tree::If(comparison, operands) => {
                let [p, q, r, s] = &**operands;
                value(if comparison.holds(value(p)?.order(&value(q)?)?) { r } else { s })
            }
            Tree::Call(builtin, argument) => value(argument)?.call(*builtin),
        }
    }

    pub fn binary(&self, operator: Infix, other: &Self) -> Option<Self> {
        match operator {
            Infix::Add => Some(self.plus(other)),
            Infix::Subtract => Some(self.plus(&other.negated())),
            Infix::Multiply => self.times(other),
            Infix::Divide => self.divided_by(other),
            Infix::Max => Some(self.max(other)),
            Infix::Min => Some(self.negated().max(&other.negated()).negated()),
            Infix::Power => self.power(other),
            Infix::Atan2 => self.atan2(other),
            Infix::Hypot => self.hypot(other),
        }
    }

    /// Encloses a built-in function of this value. Sigmoid, SiLU and GELU are written in forms that
    /// subtract no nearly equal numbers, so that they stay accurate for large arguments.
    pub fn call(&self, builtin: Builtin) -> Option<Self> {
        let exactly = Self::exactly;
        let logistic_divisor = || Some(exactly(1.0).plus(&self.negated().smooth(Exp)?));
        match builtin {
            Builtin::Smooth(function) => self.smooth(function),
            Builtin::Abs => Some(self.abs()),
            Builtin::Relu => Some(self.max(&exactly(0.0))),
            Builtin::Sqrt => self.sqrt(),
            Builtin::Rsqrt => self.sqrt()?.recip(),
            Builtin::Cbrt => {
                let root = self.abs().power(&exactly(3.0).recip()?)?;
                Some(if self.sign()?.is_sign_negative() { root.negated() } else { root })
            }
            Builtin::Erfinv => self.erfinv(),
            Builtin::Floor => Some(self.floor()),
            Builtin::Ceil => Some(self.negated().floor().negated()),
            Builtin::Trunc if self.sign()? < 0.0 => self.call(Builtin::Ceil),
            Builtin::Trunc => Some(self.floor()),
            Builtin::Tan => self.smooth(Sin)?.divided_by(&self.smooth(Cos)?),
            Builtin::Sigmoid => logistic_divisor()?.recip(),
            Builtin::Silu | Builtin::Gelu if *self == Special(f64::NEG_INFINITY) => {
                Some(exactly(-0.0))
            }
            Builtin::Silu => self.divided_by(&logistic_divisor()?),
            Builtin::Gelu => {
                // gelu(t) = t / 2 · erfc(-t / sqrt(2)).
                let scaled = self.negated().times(&exactly(0.5).sqrt()?)?;
                self.times(&exactly(0.5))?.times(&scaled.smooth(Erfc)?)
            }
        }
    }

    fn recip(&self) -> Option<Self> {
        Self::exactly(1.0).divided_by(self)
    }

    /// Encloses the angle of the point (x, self), with the special cases of IEEE 754's `atan2`.
    fn atan2(&self, x: &Self) -> Option<Self> {
        let half_turns = |count: f64| Within(N::pi()).times(&Self::exactly(count));
        let (Within(_), Within(_)) = (self, x) else {
            return half_turns(special_angle(self.sign()?, x.sign()?));
        };
        let slope_angle = || self.divided_by(x)?.smooth(Atan);
        match x.sign() {
            Some(1.0) => slope_angle(),
            Some(_) => Some(slope_angle()?.plus(&half_turns(self.sign()?)?)),
            None => {
                let from_axis = x.divided_by(self)?.smooth(Atan)?;
                Some(half_turns(self.sign()? / 2.0)?.plus(&from_axis.negated()))
            }
        }
    }

    /// As in IEEE 754, an infinite side makes the result infinite, even if the other is a NaN.
    fn hypot(&self, other: &Self) -> Option<Self> {
        if [self, other].iter().any(|side| side.point().is_some_and(f64::is_infinite)) {
            return Some(Special(f64::INFINITY));
        }
        self.times(self)?.plus(&other.times(other)?).sqrt()
    }

    /// Returns a double that lies on the same side of -1, 0 and 1 as this value. Nothing else about
    /// it matters to `pow` when the other operand is a zero or an infinity.
    fn stand_in(&self) -> Option<f64> {
        self.point().or_else(|| {
            let ([low, high], one) = (self.abs().bounds(), N::from(1.0));
            let magnitude = if low >= one { 1.5 } else { (high <= one).then_some(0.5)? };
            Some(self.sign()? * magnitude)
        })
    }

    /// Encloses `self^exponent`, with the special cases of IEEE 754's `pow`.
    fn power(&self, exponent: &Self) -> Option<Self> {
        if exponent.point() == Some(0.0) || self.point() == Some(1.0) {
            return Some(Self::exactly(1.0));
        }
        if self.is_nan() || exponent.is_nan() {
            return Some(Special(f64::NAN));
        }
        // A negative base gives a NaN unless the exponent is an integer. So this gives up if the
        // exponent's interval may hold an integer. The interval is open, so its ends do not count.
        if self.sign().is_some_and(f64::is_sign_negative) && exponent.point().is_none() {
            let [low, high] = exponent.bounds();
            let is_between_integers = high.doubles()[1] - low.doubles()[0].floor() <= 1.0;
            is_between_integers.then_some(())?;
        }
        let (Within(_), Within(_)) = (self, exponent) else {
            return Some(Self::exactly(libm::pow(self.stand_in()?, exponent.stand_in()?)));
        };
        let power_of_magnitude = || exponent.times(&self.abs().smooth(Log2)?)?.smooth(Exp2);
        match exponent.point() {
            // A small integer or half-integer exponent needs only products and a square root.
            Some(n) if n.abs() <= MOST_PRODUCT_POWER && (2.0 * n).fract() == 0.0 => {
                let product = match n.fract() {
                    0.0 => self.integer_power(n.abs() as u32),
                    _ => self.sqrt()?.integer_power((2.0 * n.abs()) as u32),
                };
                if n < 0.0 { product?.recip() } else { product }
            }
            _ if self.sign()? > 0.0 => power_of_magnitude(),
            // The base is negative, and the exponent is even, odd or not an integer.
            Some(n) if n % 2.0 == 0.0 => power_of_magnitude(),
            Some(n) if n.fract() == 0.0 => Some(power_of_magnitude()?.negated()),
            _ => Some(Special(f64::NAN)),
        }
    }

    /// Multiplies `count` copies of this value, by repeated squaring.
    fn integer_power(&self, count: u32) -> Option<Self> {
        if count == 1 {
            return Some(self.clone());
        }
        let half = self.integer_power(count / 2)?;
        let square = half.times(&half)?;
        if count % 2 == 1 { square.times(self) } else { Some(square) }
    }
}
