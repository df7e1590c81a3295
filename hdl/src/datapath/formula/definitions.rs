//! Defines every function of the formula language from the operators.
//!
//! A definition needs no error analysis of its own, since it is analysed like any other formula. So
//! each is written in a form that does not cancel, and gives IEEE 754's zeros, infinities and NaNs.

use super::dataflow::Subformula;
use crate::datapath::analysis::Extended::{self, Infinity, MinusInfinity};
use crate::datapath::analysis::ValueRange;
use crate::datapath::operator::{
    Condition, Exp, Extremum, HalfPower, Log, NearZero, QuotientOrRoot, Select, Sine, SpecialCase,
    TailTable, Tangent, ToInteger,
};
use crate::spec::{Builtin, Function, Smooth, Tree};
use quorad_tables::Kernel;

/// A power up to this is a chain of products.
const MOST_MULTIPLIED_POWER: f64 = 64.0;
/// Up to this precision, one table of x^1.5 or the like is cheaper than a root and products.
const MOST_TABULATED_POWER_BITS: u32 = 32;

impl<'f> Subformula<'f> {
    pub fn call(self, function: Builtin) -> Self {
        self.call_with_complement(function, |a| 1.0 - a)
    }

    /// As [`Self::call`], where `complement` takes this number's magnitude from 1.
    pub fn call_with_complement(
        self,
        function: Builtin,
        complement: impl Fn(Self) -> Self,
    ) -> Self {
        let x = self;
        // The other side of a right triangle whose hypotenuse is 1.
        let other_side = |a: Self| (complement(a) * (1.0 + a)).sqrt();
        let sine = |is_cosine, in_radians| x.apply(Sine { is_cosine, in_radians });
        match function {
            Builtin::Abs => x.abs(),
            Builtin::Sqrt => x.sqrt(),
            Builtin::Rsqrt => x.apply(QuotientOrRoot(Function::Rsqrt)),
            Builtin::Cbrt => x.odd(None, |a| (a.log2() / 3.0).exp2()),
            Builtin::Floor | Builtin::Ceil | Builtin::Trunc => {
                x.apply_signed(ToInteger(function), &[], x)
            }
            Builtin::Tan => sine(false, true) / sine(true, true),
            Builtin::Relu => x.max(x.number(0.0)),
            Builtin::Sigmoid => 1.0 / (1.0 + (-x).exp()),
            Builtin::Silu => x.activation(x / (1.0 + (-x).exp())),
            Builtin::Gelu => x.activation(x * (x * x.parsed("-sqrt(0.5)")).erfc() / 2.0),
            Builtin::Erfinv => x.odd(Some(1.0), |a| a.erfinv(&complement)),
            Builtin::Smooth(function) => match function {
                Smooth::Exp => x.exp(),
                Smooth::Exp2 => x.exp2(),
                Smooth::Expm1 => x.expm1(),
                Smooth::Log => x.log(),
                Smooth::Log2 => x.log2(),
                Smooth::Log10 => x.log2() * x.parsed("log10(2)"),
                Smooth::Log1p => x.log1p(),
                Smooth::Softplus => x.call(Builtin::Relu) + (-x.abs()).exp().log1p(),
                Smooth::Sin => sine(false, true),
                Smooth::Cos => sine(true, true),
                Smooth::Sinpi => sine(false, false),
                Smooth::Cospi => sine(true, false),
                Smooth::Asin => x.odd(Some(1.1), |a| a.atan2(other_side(a))),
                Smooth::Acos => other_side(x.abs()).atan2(x),
                Smooth::Atan => x.odd(Some(1.0), Self::atan),
                Smooth::Sinh => x.odd(Some(1.1), Self::sinh),
                Smooth::Cosh => (x.abs().exp() + 1.0 / x.abs().exp()) / 2.0,
                Smooth::Tanh => x.odd(Some(1.0), |a| {
                    let m = (-2.0 * a).expm1();
                    -m / (2.0 + m)
                }),
                Smooth::Asinh => x.odd(Some(1.0), |a| {
                    let excess = a * (1.0 + a / (1.0 + (1.0 + a * a).sqrt()));
                    excess.but(SpecialCase::InfiniteWith, &[a]).log1p()
                }),
                Smooth::Acosh => (x - 1.0).acosh_by_excess(),
                Smooth::Atanh => x.odd(Some(1.1), |a| {
                    (2.0 * a / complement(a).apply(SpecialCase::NotNegative).abs()).log1p() / 2.0
                }),
                Smooth::Erf => x.odd(Some(1.2), |a| {
                    let near = |a: Self| a * a.tabulated(Kernel::ErfRatio, 0.0, 0);
                    a.near_zero(0, near, |a| 1.0 - a.erfc_of_magnitude())
                }),
                Smooth::Erfc => x.erfc(),
            },
        }
    }

    /// A constant, from its formula.
    fn parsed(self, text: &str) -> Self {
        self.dataflow.evaluated(&Tree::of(text, &[])).expect("it has a value")
    }

    /// This value, but for a special case that `others` decide.
    pub fn but(self, case: SpecialCase, others: &[Self]) -> Self {
        self.dataflow.apply(case, &[&[self], others].concat())
    }

    /// An activation's `value`, which is x times a factor that vanishes at -inf.
    fn activation(self, value: Self) -> Self {
        value.apply_signed(SpecialCase::ZeroAtMinusInfinity, &[self], self)
    }

    fn tabulated(self, kernel: Kernel, origin: f64, scale: i32) -> Self {
        self.apply(NearZero { kernel, origin, scale })
    }

    /// The odd function that is `of_magnitude` above zero. Its slope is at most `slope` near zero.
    fn odd(self, slope: Option<f64>, of_magnitude: impl Fn(Self) -> Self) -> Self {
        let (y, slope) = (of_magnitude(self.abs()), slope.map(|slope| 2.0 * slope));
        (-y).apply_signed(Select(Condition::Negative { slope }), &[y, self], self)
    }

    /// Gives `small` of a magnitude below 2^k, and `large` of any other. They are one function, and
    /// each is analysed only for the numbers that it gets.
    fn by_size(self, k: i32, small: impl Fn(Self) -> Self, large: impl Fn(Self) -> Self) -> Self {
        let (values, threshold) = (&self.vertex().values, Extended::pow2(k));
        let below = ValueRange::new(0.0, &threshold * (1.0 + Select::OVERLAP));
        let above = ValueRange::new(&threshold * (1.0 - Select::OVERLAP), Infinity);
        let (below, above) =
            (values.with_magnitudes(&below, true), values.with_magnitudes(&above, false));
        match (below.hull(), above.hull()) {
            (None, _) => large(self),
            (_, None) => small(self),
            _ => {
                let choices = [large(self.assuming(above)), small(self.assuming(below))];
                self.select(Condition::RoughlyAtLeast(k), &[], choices)
            }
        }
    }

    /// As [`Self::by_size`], where `large` serves every number if an absolute error will do.
    fn near_zero(self, k: i32, small: impl Fn(Self) -> Self, large: impl Fn(Self) -> Self) -> Self {
        let is_small = self.vertex().values.greatest() < Extended::pow2(k);
        match self.dataflow.approach.minds_zeros || is_small {
            true => self.by_size(k, small, large),
            false => large(self),
        }
    }

    pub fn max(self, other: Self) -> Self {
        self.dataflow.apply(Extremum { is_max: true }, &[self, other])
    }

    pub fn min(self, other: Self) -> Self {
        self.dataflow.apply(Extremum { is_max: false }, &[self, other])
    }

    fn sqrt(self) -> Self {
        self.apply(QuotientOrRoot(Function::Sqrt))
    }

    fn exp(self) -> Self {
        self.apply(Exp { is_natural: true })
    }

    fn exp2(self) -> Self {
        self.apply(Exp { is_natural: false })
    }

    fn log(self) -> Self {
        self.apply(Log { is_natural: true })
    }

    fn log2(self) -> Self {
        self.apply(Log { is_natural: false })
    }

    fn expm1(self) -> Self {
        self.near_zero(-1, |x| x * x.tabulated(Kernel::Expm1Ratio, -0.5, 0), |x| x.exp() - 1.0)
    }

    fn log1p(self) -> Self {
        let far = |x: Self| match &x.vertex().values {
            values if values.has_zero() && !values.has_only_plus_zero => {
                (1.0 + x).log().but(SpecialCase::ZeroSignedAs, &[x])
            }
            _ => (1.0 + x).log(),
        };
        self.near_zero(-2, Self::log1p_near_zero, far)
    }

    fn log1p_near_zero(self) -> Self {
        self * self.tabulated(Kernel::Log1pRatio, -0.25, 1)
    }

    /// The logarithm `log` of this number. Near 1 it is found from `excess`, which is this number less 1.
    pub fn log_by_excess(self, log: Smooth, excess: Self) -> Self {
        let scale = self.parsed(match log {
            Smooth::Log2 => "log2(e)",
            Smooth::Log10 => "log10(e)",
            _ => "1",
        });
        let (values, gap) = (&self.vertex().values, 0.25 * (1.0 - Select::OVERLAP));
        let [below, above] =
            [ValueRange::new(MinusInfinity, 1.0 - gap), ValueRange::new(1.0 + gap, Infinity)];
        let far = values.within(&below).union(&values.within(&above));
        let near = |d: Self| d.log1p_near_zero() * scale;
        excess.by_size(-2, near, |_| self.assuming(far.clone()).call(Builtin::Smooth(log)))
    }

    /// This is acosh(1 + x).
    pub fn acosh_by_excess(self) -> Self {
        let t = self.apply(SpecialCase::NotNegative);
        (t + (t * (t + 2.0)).sqrt()).log1p()
    }

    /// This is log(1 - e^x).
    pub fn log_of_one_minus_exp(self) -> Self {
        let t = (-self).apply(SpecialCase::NotNegative);
        t.near_zero(-1, |t| (-(-t).expm1()).log(), |t| (0.0 - (-t).exp()).log1p())
    }

    /// This is log(cosh(x)).
    pub fn log_of_cosh(self) -> Self {
        let small = |a: Self| (2.0 * (a / 2.0).sinh() * (a / 2.0).sinh()).log1p();
        let large = |a: Self| a + ((1.0 + (-2.0 * a).exp()) / 2.0).log();
        self.abs().near_zero(0, small, large)
    }

    /// The hyperbolic sine of a magnitude.
    fn sinh(self) -> Self {
        let m = self.expm1();
        m * (1.0 + 1.0 / (1.0 + m)) / 2.0
    }

    /// The erfc of a magnitude. From 128 up, the exponential is below any floor that it can have.
    fn erfc_of_magnitude(self) -> Self {
        let limit = self.number(128.0);
        let is_short = self.vertex().values.hull().is_some_and(|range| range.hi <= 128.0.into());
        let limited = if is_short { self } else { self.min(limit) };
        (-(self * self)).exp() * (1.0 + limited).apply(TailTable(Kernel::ErfcTail))
    }

    fn erfc(self) -> Self {
        let tail = self.abs().erfc_of_magnitude();
        self.select(Condition::Negative { slope: Some(2.3) }, &[], [2.0 - tail, tail])
    }

    /// The erfinv of a magnitude.
    fn erfinv(self, complement: impl Fn(Self) -> Self) -> Self {
        let large = |a: Self| {
            (-complement(a).log2()).max(a.number(1.0)).apply(TailTable(Kernel::ErfinvTail))
        };
        self.by_size(-1, |a| a * a.tabulated(Kernel::ErfinvRatio, 0.0, 1), large)
    }

    /// The arctangent of a number from 0 to 1.
    fn atan_to_one(self) -> Self {
        let t = self;
        match self.dataflow.approach.minds_zeros {
            true => t * t.tabulated(Kernel::AtanRatio, 0.0, 0),
            false => t.tabulated(Kernel::Atan, 0.0, 0) - 1.0,
        }
    }

    /// The arctangent of a magnitude.
    fn atan(self) -> Self {
        let angle = self.by_size(0, |a| a, |a| 1.0 / a).atan_to_one();
        self.by_size(0, |_| angle, |_| self.parsed("pi/2") - angle)
    }

    /// The angle of the point (x, self). It is the nearest multiple of π/2, plus or minus the
    /// arctangent of the smaller coordinate over the larger.
    pub fn atan2(self, x: Self) -> Self {
        let (a, b) = (self.abs(), x.abs());
        let if_steep = |choices| a.select(Condition::RoughlyGreater, &[b], choices);
        let if_left = |choices| x.if_negative(choices);
        let (smaller, larger) = (if_steep([b, a]), if_steep([a, b]));
        let angle = x.dataflow.apply(Tangent, &[smaller, larger]).atan_to_one();
        let from_axis = if_left([-angle, angle]);
        let axis = if_steep([x.parsed("pi/2"), if_left([x.parsed("pi"), x.number(0.0)])]);
        let magnitude = axis + if_steep([-from_axis, from_axis]);
        // The ranges do not show that the arctangent is never subtracted from zero.
        let magnitude = magnitude.within(0.0, Infinity);
        match self.has_sign_at_zero() {
            true => self.odd(None, |_| magnitude),
            false => self.if_negative([-magnitude, magnitude]),
        }
    }

    pub fn hypot(self, y: Self) -> Self {
        (self * self + y * y).sqrt().but(SpecialCase::InfiniteWith, &[self, y])
    }

    pub fn pow(self, y: Self) -> Self {
        let x = self;
        let exponent = y.vertex().constant.clone();
        let point = exponent.as_ref().filter(|y| y.lo == y.hi).map(|y| &y.lo);
        let halves =
            point.filter(|y| y.lsb() >= Some(-1) && y.to_f64().abs() <= MOST_MULTIPLIED_POWER);
        let is_fractional = exponent.as_ref().is_some_and(|y| y.hi.floor_to(0) < y.lo);
        let base = || x.apply(SpecialCase::FractionalBase);
        match halves.map(|y| (2.0 * y.to_f64()) as i32) {
            Some(halves) if halves % 2 == 0 => x.multiplied(halves / 2),
            Some(halves)
                if (3..=HalfPower::MOST_HALVES).contains(&halves.abs())
                    && x.dataflow.precision <= MOST_TABULATED_POWER_BITS =>
            {
                base().apply(HalfPower { halves })
            }
            Some(halves @ 0..) => base().sqrt().multiplied(halves),
            Some(halves) => base().call(Builtin::Rsqrt).multiplied(-halves),
            None if is_fractional => (y * base().log2()).exp2(),
            None => x.pow_by_logarithm(y, x.abs().log2()),
        }
    }

    /// The power by any `y`, given the binary logarithm of this number's magnitude.
    pub fn pow_by_logarithm(self, y: Self, log: Self) -> Self {
        (y * log).exp2().but(SpecialCase::Power, &[self, y, log])
    }

    /// The power by a whole number other than zero, by repeated squaring.
    pub fn multiplied(self, n: i32) -> Self {
        match n {
            ..0 => 1.0 / self.multiplied(-n),
            0 | 1 => self,
            _ if n % 2 == 0 => self.multiplied(n / 2) * self.multiplied(n / 2),
            _ => self.multiplied(n - 1) * self,
        }
    }
}
