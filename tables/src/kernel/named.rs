//! Lists the *kernels*, which are the functions of a significand x that quorad's tables
//! approximate. Each is written so that its values lie in [1/2, 4]. The flag in its definition is
//! its *parity*: if that is set, x ranges over [1, 4) and not [1, 2). A new kernel is one more line
//! here.

use std::sync::LazyLock;

use super::definition::{Kernel, KernelData, power, series};
use super::series::Series;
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
    pub const Recip: Self = kernel!("1/x", power(false, -2));
    pub const Rsqrt: Self = kernel!("1/sqrt(x)", power(true, -1));
    pub const Sqrt: Self = kernel!("sqrt(x)", power(true, 1));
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
}

/// The sine of `t` quarter turns.
fn quarter_sine(t: Series) -> Series {
    (t * Constant::Pi / 2).sin()
}
