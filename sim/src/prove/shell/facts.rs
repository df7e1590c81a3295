//! States facts about the exact result Q · 2^E, such as that Q is never halfway between two
//! results. Q is the quotient or root of the significands: n of the dividend, and x of the divisor
//! or the only operand. The rounder leaves out logic because of these facts, so its proof needs
//! them.
//!
//! Each fact about Q is proved from a premise on x and n alone. Below, u is the weight of the
//! operands' last bit, and a promise is what `--range` guarantees of x's operand.

use super::exact::ExactResult;
use crate::prove::number::{Binary, SmtNumber};
use crate::prove::query::{POLYNOMIAL, entails, implies, is_false};
use crate::prove::{Claim, ModelCase, ProofScript};
use indoc::formatdoc;
use quorad_hdl::Function;
use quorad_tables::Dyadic;
use std::ops::RangeInclusive;

impl ExactResult {
    /// The most fraction bits that an operand's significand can have, so that u is 2^-this.
    pub fn operand_fraction_bits(&self) -> i32 {
        let format_bits = self.x_format.normalized_fraction_bits();
        let promise = self.options.promise(self.format);
        let x = promise.map_or(format_bits, |promise| promise.fraction_bits.min(format_bits));
        let n = if self.function.is_binary() { self.format.normalized_fraction_bits() } else { 0 };
        x.max(n) as i32
    }

    /// The constant `whole + units · u`.
    fn constant_plus_ulps<N: SmtNumber>(&self, whole: f64, units: f64) -> N {
        let units = Dyadic::from_f64(units).scaled(-self.operand_fraction_bits());
        N::constant(&(Dyadic::from_f64(whole) + units))
    }

    /// States that x is 1 or at least 1 + u, and is at most 2 - u, or 4 - 2u under a root. For a
    /// quotient it also states that x <= n, and that n <= 2 - u or n <= 2(x - u).
    pub fn gaps<N: SmtNumber>(&self, x: &N, n: &N) -> String {
        let constant = |whole, units| self.constant_plus_ulps::<N>(whole, units);
        let most = if self.is_root() { constant(4.0, -2.0) } else { constant(2.0, -1.0) };
        let (one, next) = (x.equals(&constant(1.0, 0.0)), constant(1.0, 1.0).at_most(x));
        let of_x = format!("(or {one} {next}) {}", x.at_most(&most));
        if self.core != Function::Div {
            return format!("(and {of_x})");
        }
        // A dividend is doubled only if it is below x, and so at most x - u.
        let doubled = n.minus(x).at_most(&x.minus(&constant(0.0, 2.0)));
        format!("(and {of_x} {} (or {} {doubled}))", x.at_most(n), n.at_most(&most))
    }

    /// States what the facts assume of the bit-vectors `x` and `n`: that they keep those gaps, and
    /// are multiples of u.
    pub fn premise(&self) -> String {
        let [x, n] = ["x", "n"].map(|name| self.significand(name));
        let [x_grid, n_grid] =
            [&x, &n].map(|value| value.is_on_grid(-self.operand_fraction_bits()));
        format!("(and {} {x_grid} {n_grid})", self.gaps(&x, &n))
    }

    /// States that the exact result `q` stays clear of the top of its binade, by the margin that
    /// each function allows. An inverse reaches 1 only for x = 1.
    pub fn bounds<N: SmtNumber>(&self, q: &N, x: &N) -> String {
        let constant = |whole, units| self.constant_plus_ulps::<N>(whole, units);
        let one = constant(1.0, 0.0);
        let top = match self.core {
            Function::Div | Function::Rem => q.at_most(&constant(2.0, -1.0)),
            Function::Sqrt => q.below(&constant(2.0, -0.5)),
            Function::Recip => q.at_most(&constant(1.0, -0.5)),
            Function::Rsqrt => q.below(&constant(1.0, -0.25)),
        };
        if !self.is_inverse() {
            return format!("(and {} {top})", one.at_most(q));
        }
        let bottom = constant(0.5, 0.0).below(q);
        format!("(and {bottom} (ite {} {} {top}))", x.equals(&one), q.equals(&one))
    }

    /// The claim that proves [`Self::bounds`] of the reals.
    pub fn bounds_claim(&self, case: &ModelCase<'_>) -> Claim {
        let [q, x, n] = ["Q", "x", "n"].map(String::from);
        let [left, right] = self.balance(&q, &x, &n);
        let premises = formatdoc! {"
            (declare-const x Real)
            (declare-const n Real)
            (declare-const Q Real)
            (assert {gaps})
            (assert (and (> Q 0.0) {balanced}))
            ",
            gaps = self.gaps(&x, &n),
            balanced = left.equals(&right),
        };
        let statement = "the core's exact result stays clear of the next binade";
        case.claim("bounds", statement, Ok(entails(&premises, &self.bounds(&q, &x), POLYNOMIAL)))
    }

    /// States that `Q` is no odd multiple of 2^lsb.
    pub fn is_no_midpoint(&self, lsb: i32) -> String {
        let q = self.result("Q");
        format!("(=> {} {})", q.is_on_grid(lsb), q.is_on_grid(lsb + 1))
    }

    /// The script that proves [`Self::is_no_midpoint`].
    pub fn midpoint_lemma(&self, lsb: i32) -> ProofScript {
        // A midpoint is a leading 1, then `high` free bits, and then a 1 of weight 2^lsb.
        let high = (-i32::from(self.is_inverse()) - lsb - 1).unsigned_abs();
        let midpoint = Binary::unsigned("(concat #b1 (concat high #b1))", high + 2, lsb);
        let [left, right] = self.balance(&midpoint, &self.significand("x"), &self.significand("n"));
        let premises = formatdoc! {"
            (declare-const x (_ BitVec {bits}))
            (declare-const n (_ BitVec {bits}))
            ; The fraction of the number below a midpoint.
            (declare-const high (_ BitVec {high}))
            (assert {premise})
            ",
            bits = self.wide.fraction_bits + 2,
            premise = self.premise(),
        };
        let goal = format!("(not {})", left.equals(&right));
        implies([&premises, "true", &goal], is_false)
    }

    /// The least and the greatest exponent of the divisor or the only operand.
    fn x_exponents(&self) -> (i32, i32) {
        let all = self.x_format.exponents(self.options.subnormals);
        let exponents = self.options.promise(self.format).map_or(all, |promise| promise.exponents);
        (exponents.low, exponents.high)
    }

    /// The values that `E` can have.
    pub fn exponents(&self) -> RangeInclusive<i32> {
        let (low, high) = self.x_exponents();
        match self.function {
            Function::Div | Function::Rem => {
                let dividend = self.format.exponents(self.options.subnormals);
                dividend.low - high - 1..=dividend.high - low
            }
            Function::Recip => -high - i32::from(!self.is_inverse())..=-low,
            Function::Sqrt => low >> 1..=high >> 1,
            Function::Rsqrt => -(high >> 1)..=-(low >> 1),
        }
    }

    /// States that `exponent` is that of the result, where Q is scaled into [1, 2].
    pub fn is_exponent(&self, exponent: &Binary, carries: bool) -> String {
        let is = |offset| exponent.minus(&Binary::whole(offset)).equals(&self.exponent());
        let is_one = self.significand("x").equals(&Binary::whole(1));
        // An inverse is in (1/2, 1], so it is doubled and the exponent is E - 1. For x = 1 that
        // gives a significand of 2. The exponent is then E, unless the model `carries` the 2 later.
        match (self.is_inverse(), carries) {
            (false, _) => is(0),
            (true, true) => is(-1),
            (true, false) => format!("(ite {is_one} {} {})", is(0), is(-1)),
        }
    }

    /// States that `E` is in [`Self::exponents`]. For a reciprocal root with x = 1 the upper bound
    /// is tighter, because x is 1 only if the operand's exponent is even.
    pub fn exponent_is_in_range(&self) -> String {
        let (exponent, range) = (self.exponent(), self.exponents());
        let mut most = exponent.at_most(&Binary::whole(*range.end()));
        if self.function == Function::Rsqrt {
            let even = exponent.at_most(&Binary::whole(-self.x_exponents().0 >> 1));
            most =
                format!("(ite {} {even} {most})", self.significand("x").equals(&Binary::whole(1)));
        }
        format!("(and {} {most})", Binary::whole(*range.start()).at_most(&exponent))
    }
}
