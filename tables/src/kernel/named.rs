//! Lists the *kernels*, which are the functions of a significand x that quorad's tables
//! approximate. Each is written so that its values lie in [1/2, 4]. The flag of a series is its
//! *parity*: if that is set, x ranges over [1, 4) and not [1, 2). A new kernel is one more line
//! here.

use std::sync::LazyLock;

use super::definition::{Kernel, KernelData, power, scaled_series, series};
use super::series::Series;
use super::special::{atan_ratio, erf_ratio, erfc_tail, erfinv_ratio, erfinv_tail};
use crate::exact::Constant;

/// Makes a kernel from its text and its definition, which is worked out and checked on first use.
/// [`power`] takes the exponent in halves, and [`series`] takes any expression in x.
macro_rules! kernel {
    ($text:literal, $definition:expr) => {{
        static DEFINITION: LazyLock<KernelData> = LazyLock::new(|| $definition.expect($text));
        Kernel { text: $text, definition: &|| &DEFINITION }
    }};
}

#[expect(non_upper_case_globals, reason = "they are used like the variants of an enum")]
impl Kernel {
    pub const Recip: Self = kernel!("1/x", power(-2));
    pub const Rsqrt: Self = kernel!("1/sqrt(x)", power(-1));
    pub const Sqrt: Self = kernel!("sqrt(x)", power(1));
    pub const Exp2: Self = kernel!("2^(x-1)", series(false, |x| (x - 1).exp2()));
    pub const Log2: Self = kernel!("1+log2(x)", series(false, |x| x.log2() + 1));
    pub const Ln: Self = kernel!("1+ln(x)", series(false, |x| x.ln() + 1));
    pub const Sine: Self = kernel!("1+sin(pi(x-1)/2)", series(false, |x| quarter_sine(x - 1) + 1));
    /// `log2(1 + z) / z`, with `z = x / 2 - 1` in [-1/2, 1).
    pub const Log2Ratio: Self =
        kernel!("log2(x/2)/(x/2-1)", series(true, |x| x.log2().secant(2) * 2));
    /// `ln(1 + z) / z`, with the same z.
    pub const LnRatio: Self = kernel!("ln(x/2)/(x/2-1)", series(true, |x| x.ln().secant(2) * 2));
    /// `sin(π t / 2) / t`, with `t = x - 1` in [0, 1).
    pub const SineRatio: Self =
        kernel!("sin(pi(x-1)/2)/(x-1)", series(false, |x| quarter_sine(x - 1).secant(1)));
    /// `expm1(u) / u`, with `u = x - 3/2` in [-1/2, 1/2).
    pub const Expm1Ratio: Self = kernel!(
        "expm1(x-3/2)/(x-3/2)",
        series(false, |x| ((x * 2 - 3) / 2).exp().central_secant())
    );
    /// `log1p(u) / u`, with `u = x/2 - 3/4` in [-1/4, 1/4).
    pub const Log1pRatio: Self = kernel!(
        "log1p(x/2-3/4)/(x/2-3/4)",
        series(false, |x| (x * 2 + 1).ln().central_secant() * 2)
    );
    pub const AtanRatio: Self = kernel!("atan(x-1)/(x-1)", series(false, |_| atan_ratio()));
    pub const Atan: Self = kernel!("1+atan(x-1)", series(false, |x| atan_ratio() * (x - 1) + 1));
    pub const ErfRatio: Self = kernel!("erf(x-1)/(x-1)", series(false, |x| erf_ratio(x - 1)));
    /// `erfinv(u) / u`, with `u = (x - 1) / 2` in [0, 1/2).
    pub const ErfinvRatio: Self =
        kernel!("erfinv((x-1)/2)/((x-1)/2)", series(false, |_| erfinv_ratio()));
    /// `exp(u²) erfc(u)`, with `u = x - 1`, for x in [1, 256). In binade b its scale is b + 1.
    pub const ErfcTail: Self =
        kernel!("exp((x-1)^2)erfc(x-1)", scaled_series(3, erfc_tail, |binade| binade + 1));
    /// The y for which `erfc(y) = 2^-x`, for x in [1, 256). In binade b its scale is
    /// 1 - floor(b / 2).
    pub const ErfinvTail: Self =
        kernel!("erfinv(1-2^-x)", scaled_series(3, erfinv_tail, |binade| 1 - binade / 2));

    /// `x^(halves / 2)`, on two binades if `halves` is odd and otherwise on one. No scale brings
    /// x^3.5 into [1/2, 4], so its values reach 8.
    ///
    /// # Panics
    /// Unless `halves` is from -6 to 7, and neither 0 nor 2.
    pub fn power(halves: i32) -> Self {
        match halves {
            -6 => kernel!("x^-3", power(-6)),
            -5 => kernel!("x^-2.5", power(-5)),
            -4 => kernel!("x^-2", power(-4)),
            -3 => kernel!("x^-1.5", power(-3)),
            -2 => Self::Recip,
            -1 => Self::Rsqrt,
            1 => Self::Sqrt,
            3 => kernel!("x^1.5", power(3)),
            4 => kernel!("x^2", power(4)),
            5 => kernel!("x^2.5", power(5)),
            6 => kernel!("x^3", power(6)),
            7 => kernel!("x^3.5", power(7)),
            _ => panic!("x^({halves}/2) is not a kernel"),
        }
    }
}

/// The sine of `t` quarter turns.
fn quarter_sine(t: Series) -> Series {
    (t * Constant::Pi / 2).sin()
}
