//! Builds 2^x and e^x. With Z the operand, or for e^x the operand times log2(e), the result is 2^Z.
//!
//! The reduction computes z = Z + d in fixed point, and splits it into n = floor(z) and a fraction
//! t. The table approximates F = 2^t, so the exact result is Y · 2^n with
//!
//! ```text
//! Y = 2^(t - d) = F - slope · d          table - Y = (table - F) + slope · d
//! ```
//!
//! A wide result is left to `tang_exp`, which takes the operand itself in fixed point.

use super::argument::{AccuracyTarget, Alignment, Argument, NARROW_BITS};
use super::reduced::{Finished, Reduced, Reducible, TableSpec, mean_value, rounding_down};
use super::tang_exp::{OPERAND_GUARD_BITS, ScaledPower, TangExponential};
use crate::bound::{Bound, Derivation, Law, Quantity, Unproved, fits};
use crate::build::{Fixed, Wire, times_constant};
use crate::datapath::real::{Class, Faithful};
use crate::spec::{Exponents, counted};
use quorad_tables::{Constant, Dyadic, Interval, Kernel};

/// The exponent logic has room for an n of this many bits and a sign.
const MOST_INTEGER_BITS: i32 = 18;
/// How many significant bits the bounds on the slope keep.
const SLOPE_BITS: u32 = 5;

/// The function e^x if `is_natural`, and otherwise 2^x.
pub struct Exponential {
    pub is_natural: bool,
}

/// The exponent z, in fixed point, for which the result is about 2^z.
struct BinaryExponent<'g> {
    z: Fixed<'g>,
    /// This is d, the amount by which z exceeds Z.
    error: Bound,
    /// The result is sure to overflow or underflow, and z is ignored.
    is_huge: Wire<'g>,
}

/// How many integer bits an operand needs. If |x| >= 2^this, the result is sure to overflow or
/// underflow.
fn integer_bits(target: AccuracyTarget) -> i32 {
    let Exponents { low, high } = target.results;
    (high + 1).max(2 - low).unsigned_abs().next_power_of_two().ilog2() as i32
}

/// Multiplies `value` by log2(e), and returns the product with its error, which is at most 2^lsb.
fn times_log2e<'g>(value: &Fixed<'g>, lsb: i32, derivation: &mut Derivation) -> (Fixed<'g>, Bound) {
    let half = Dyadic::pow2(lsb - 1);
    let (sum, error) = times_constant(value, &Constant::Log2E.enclosure(), &half, None);
    let product = sum.truncated(None, &(Dyadic::pow2(lsb) - error.width()));
    let error = derivation.assume("product_error", &(error + product.error()));
    (product.build().named("x_log2e"), error)
}

/// The class of the result.
fn class<'g>(x: &Argument<'g>) -> Class<'g> {
    let Class { sign, infinite, .. } = x.operand.class;
    Class { zero: infinite & sign, infinite: infinite & !sign, ..x.finite_positive_class() }
}

/// Returns `n`, or for a huge operand an exponent so far out that the rounder overflows or
/// underflows.
fn unless_huge<'g>(x: &Argument<'g>, is_huge: Wire<'g>, n: Fixed<'g>) -> Fixed<'g> {
    let limit = 1 << integer_bits(x.target);
    let extreme = Fixed::choose(x.operand.class.sign, &x.integer(-limit), &x.integer(limit));
    if is_huge.is_never() { n } else { Fixed::choose(is_huge.named("is_huge"), &extreme, &n) }
}

impl Exponential {
    /// How many fraction bits z keeps: three guard bits more than the result, or four for e^x,
    /// whose product adds an error of its own.
    fn fraction_bits(&self, target: AccuracyTarget) -> i32 {
        target.bits.max(3) + 3 + i32::from(self.is_natural)
    }

    /// Encloses n, the exponent of the result.
    fn scales(&self, x: &Argument<'_>) -> Exponents {
        let reach = (x.exponents().high + 1).clamp(-1, integer_bits(x.target));
        let log2e = Constant::Log2E.enclosure().rounded_out(8).hi;
        let most = if self.is_natural { log2e } else { Dyadic::one() }.scaled(reach);
        let most = most.to_f64().ceil() as i32;
        let sign = x.operand.class.sign.constant();
        // The error of z may carry it just below zero.
        let low = if sign == Some(false) { -1 } else { -most };
        Exponents { low, high: if sign == Some(true) { 0 } else { most } }
    }

    /// Computes z to `bits` fraction bits.
    fn binary_exponent<'g>(
        &self,
        x: &Argument<'g>,
        bits: i32,
        derivation: &mut Derivation,
    ) -> BinaryExponent<'g> {
        match &x.fixed {
            Some(fixed) => self.of_fixed(fixed, (integer_bits(x.target), bits), derivation),
            None => self.of_float(x, bits, derivation),
        }
    }

    /// Computes z from a sign, an exponent and a significand.
    fn of_float<'g>(
        &self,
        x: &Argument<'g>,
        bits: i32,
        derivation: &mut Derivation,
    ) -> BinaryExponent<'g> {
        let limit = integer_bits(x.target);
        let (magnitude, error) = if self.is_natural {
            // The significand is multiplied first, so the shifter scales the product's error too.
            let top = (limit - 1).min(x.exponents().high);
            let (product, error) = times_log2e(x.significand(), -bits - top.max(0), derivation);
            let shift = derivation.assume("shift", &Interval::integers(0, 1).scaled(top));
            (x.aligned(&product, Alignment { top, bits }), error * shift)
        } else {
            (x.magnitude(), 0.into())
        };
        // A tiny operand is shifted out whole, which this bound covers too.
        let error = error + derivation.assume("shifted_out", &rounding_down(-bits));

        // For a negative operand the bits are inverted, which gives -magnitude - 2^-bits. So the
        // error is then -error - 2^-bits, and one formula with a sign of ±1 covers both cases.
        let (end, sign) = (limit + i32::from(self.is_natural), x.operand.class.sign);
        let z = magnitude.part(-bits..end).with_sign_bit(sign);
        let half = Bound::number(&Dyadic::pow2(-bits - 1));
        BinaryExponent {
            z,
            error: derivation.assume("sign", &Interval::integers(-1, 1)) * (error + &half) - half,
            is_huge: x.operand.reaches(limit),
        }
    }

    /// Computes z from a fixed-point operand. If `is_huge` is set, z means nothing.
    fn of_fixed<'g>(
        &self,
        x: &Fixed<'g>,
        (integer_bits, bits): (i32, i32),
        derivation: &mut Derivation,
    ) -> BinaryExponent<'g> {
        let limit = 1 << integer_bits;
        let is_huge = x.at_least(limit) | !x.at_least(-limit);
        let end = Dyadic::from(i64::from(limit));
        let usable_range = Interval::new(-&end, end - Dyadic::pow2(x.lsb));
        let x = x.widened(&Interval::zero()).assume_range(&usable_range);
        let (z, mut error) =
            if self.is_natural { times_log2e(&x, -bits, derivation) } else { (x, 0.into()) };
        if z.lsb < -bits {
            error = error + derivation.assume("dropped_bits", &rounding_down(-bits));
        }
        BinaryExponent { z: z.floor(z.lsb.clamp(-bits, -1)), error, is_huge }
    }
}

impl Reducible for Exponential {
    fn kernel(&self) -> Kernel {
        Kernel::Exp2
    }

    fn exponents(&self, operand: Exponents, _: i32) -> Exponents {
        let reach = (operand.high + 1).clamp(0, MOST_INTEGER_BITS);
        // For e^x, |x| < 2^reach is multiplied by 1.5, which is log2(e) rounded up to two bits.
        let natural = Constant::Log2E.enclosure().rounded_out(2).hi.scaled(reach);
        let high = if self.is_natural { natural.to_f64() as i32 + 1 } else { 1 << reach };
        Exponents { low: -high - 1, high }
    }

    fn alignment(&self, target: AccuracyTarget, _: i32) -> Option<Alignment> {
        let (top, is_wide) = (integer_bits(target) - 1, target.bits > NARROW_BITS);
        let bits =
            if is_wide { target.bits + OPERAND_GUARD_BITS } else { self.fraction_bits(target) };
        (is_wide || !self.is_natural).then_some(Alignment { top, bits })
    }

    fn is_flat_at_zero(&self, _: AccuracyTarget) -> bool {
        true
    }

    fn table_driven<'g>(&self, x: &Argument<'g>) -> Option<Result<Finished<'g>, Unproved>> {
        let (is_natural, bits, index_bits) = (self.is_natural, x.target.bits, x.index_bits);
        (bits > NARROW_BITS).then(|| {
            fits(integer_bits(x.target) < MOST_INTEGER_BITS)?;
            let (method, mut derivation) =
                (TangExponential { is_natural, bits, index_bits }, Derivation::default());
            // Tang's method takes x itself in fixed point, and that is what the reduction of 2^x gives.
            let BinaryExponent { z, error, is_huge } = Self { is_natural: false }.binary_exponent(
                x,
                bits + OPERAND_GUARD_BITS,
                &mut derivation,
            );
            let error = derivation.assume("x_cut", &error.range);
            let ScaledPower { n, significand, error } =
                method.build(&z, &error, &mut derivation)?;
            let result = error.of(class(x), significand, unless_huge(x, is_huge, n).named("n"));
            // The estimate of n may be one too small.
            let scales = Exponents { low: self.scales(x).low - 1, ..self.scales(x) };
            let tables = counted(method.tables(), "table");
            let summary =
                format!("Tang's method: {tables} of {} powers, and a series", 1 << index_bits);
            Ok(Finished::new(result, derivation, scales, summary))
        })
    }

    fn reduce<'g>(&self, x: &Argument<'g>, derivation: &mut Derivation) -> Reduced<'g> {
        let target = x.target;
        let BinaryExponent { z, error, is_huge } =
            self.binary_exponent(x, self.fraction_bits(target), derivation);
        let formula = if self.is_natural { "a log2(e)" } else { "a" };
        let d = derivation.given("z", formula, &z, error).cut;
        let z_effect = mean_value(Kernel::Exp2, &d, SLOPE_BITS, derivation);
        let f = Quantity::of_kernel(Kernel::Exp2).bound;
        let exact = derivation.exact_result("the exact result over 2^floor(z)", f - &z_effect);

        let (bits, fraction, class) = (target.bits, z.field(z.lsb..0), class(x));
        let n = unless_huge(x, is_huge, z.floor(0));
        Reduced {
            table: TableSpec::faithful(Kernel::Exp2, fraction, bits, &z_effect.range),
            fraction,
            odd: None,
            scales: self.scales(x),
            reconstruct: Box::new(move |table, derivation| {
                let law = Law::relative(&exact, []).plus("the table", table.absolute());
                let law = law.plus("error of z", z_effect.clone());
                let significand = derivation.exact("significand", (&table).into(), law);
                let magnitude = significand.stored.clone();
                let mut error = Faithful::on_result(&significand, bits, derivation)?;

                // The error of z may put Y just outside [1, 2], and the significand is then 1 or 2.
                // Below 1 the last place is half as large. There 1 - Y is at most slope · d, which
                // must therefore be less than half a place.
                fits(Interval::integers(1, 2).contains(&magnitude.range))?;
                error.ulps = error.ulps.hull(&z_effect.range.scaled(bits + 1));
                derivation.require(z_effect, Interval::integers(-1, 1).scaled(-bits - 1))?;
                fits(integer_bits(target) < MOST_INTEGER_BITS)?;
                Ok(error.of(class, magnitude, n.named("n")))
            }),
        }
    }
}
