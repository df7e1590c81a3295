//! Builds the logarithms of x = m · 2^e, with m in [1, 2). Below, log(2) is 1 for the binary
//! logarithm.
//!
//! Where an absolute error will do, the magnitude is |e| log(2) ± log(m), with log(m) from a table.
//!
//! Those two terms cancel when x is just below 1. So a result that must be accurate relative to its
//! own size is written with no negative term, and the table holds F = log(1 + z) / z:
//!
//! ```text
//! e ≥ 0:   i = e,        z = m - 1
//! e < 0:   i = -e - 1,   z = m / 2 - 1          |log x| = i log(2) + |z| · F
//! ```
//!
//! That is within a factor of 2 of i + |z|, which is normalized while the table is read. Both i and
//! z are exact, so the only errors are those of the table, of the constant and of the last sum.
//!
//! A wide result is left to `tang_log`, which starts from the same i and |z|.

use super::argument::{Argument, NARROW_BITS};
use super::ratio::Ratio;
use super::reduced::{Finished, Reduced, Reducible, TableSpec, mean_value, rounding_down};
use super::tang_log::{LogMagnitude, Octaves, TangLogarithm};
use crate::bound::{Bound, Derivation, Quantity, Term, Unproved, fits};
use crate::build::{Fixed, Sum, Wire, negated_if, normalize, times_constant};
use crate::datapath::real::{Class, Faithful};
use crate::spec::{Exponents, counted};
use itertools::Itertools;
use quorad_tables::{Constant, Dyadic, Interval, Kernel};

/// The exponent logic has room for results down to 2^LEAST_EXPONENT, or an eighth of a last place.
/// Each reconstruction checks that its results are no smaller.
const LEAST_EXPONENT: i32 = -40;
/// Up to this many bits, one polynomial table is cheaper than Tang's method.
const MOST_POLYNOMIAL_BITS: i32 = 44;
/// Of a fraction that is not narrow, a table reads this many bits more than the result needs.
const GUARD_BITS: i32 = 6;
/// How many significant bits the bounds on the slope keep.
const SLOPE_BITS: u32 = 5;

/// The natural logarithm if `is_natural`, and otherwise the binary one.
pub struct Logarithm {
    pub is_natural: bool,
}

/// Builds the exponent e. It has a units bit even if `--range` makes it constant.
fn exponent<'g>(x: &Argument<'g>) -> Fixed<'g> {
    x.exponent().exact().floor(0).named("e")
}

/// The class of the result. A finite result is negative if `is_below_one` is set.
fn class<'g>(x: &Argument<'g>, is_below_one: Wire<'g>) -> Class<'g> {
    let Class { sign, zero, infinite, nan, invalid, .. } = x.operand.class;
    // The logarithm of a negative number is not real.
    let imaginary = x.operand.class.is_below_zero().named("imaginary");
    Class {
        sign: zero | is_below_one & !infinite,
        infinite: zero | infinite & !sign,
        nan: nan | imaginary,
        invalid: invalid | imaginary,
        divide_by_zero: zero,
        imaginary,
        ..x.finite_positive_class()
    }
}

/// As [`class`], but it also tells the zero that an operand of 1 gives.
fn class_with_zero<'g>(x: &Argument<'g>, is_above: Wire<'g>, i: Wire<'g>) -> Class<'g> {
    let (class, fraction) = (class(x, !is_above), x.operand.fraction());
    let is_one = is_above & !i.any() & !fraction.any() & !class.is_special_as("log_is_special");
    Class { zero: is_one.named("x_is_one"), ..class }
}

/// Returns the bits of `fraction` that the table of `kernel` reads for a result of `bits` fraction
/// bits, and how far dropping the others moves the kernel's value.
fn table_operand<'g>(
    fraction: Wire<'g>,
    kernel: Kernel,
    bits: i32,
    derivation: &mut Derivation,
) -> (Wire<'g>, Bound) {
    let kept = (bits + GUARD_BITS).max(NARROW_BITS);
    if fraction.width() as i32 <= kept {
        return (fraction, 0.into());
    }
    let lost = rounding_down(i32::from(kernel.has_parity()) - kept);
    let dropped = derivation.assume("dropped_bits", &lost);
    (fraction.top(kept as u32), mean_value(kernel, &dropped, SLOPE_BITS, derivation))
}

/// Encloses the exponent of the leading one of i + |z|.
fn scales(x: &Argument<'_>) -> Exponents {
    let Exponents { low, high } = x.exponents();
    let last_bit = -(x.operand.fraction().width() as i32) - 1;
    let leading = |i: i32| i.checked_ilog2().map(|log| log as i32);
    // If i is 0, |z| may still be as large as 1/2.
    Exponents {
        low: leading(low.max(-high - 1)).unwrap_or(last_bit),
        high: leading(high.max(-low - 1)).unwrap_or(-1),
    }
}

/// The numbers i and |z|, shifted together so that their sum is in [1, 2).
struct Normalized<'g> {
    /// This is i / 2^scale.
    octaves: Fixed<'g>,
    /// This is |z| / 2^scale.
    distance: Fixed<'g>,
    /// Multiplying by 2^scale undoes the shift.
    scale: Fixed<'g>,
    /// The bits of i and of |z| before the shift.
    i: Wire<'g>,
    z: Wire<'g>,
    /// The distance of the shift.
    zeros: Wire<'g>,
}

impl<'g> Normalized<'g> {
    /// Builds i and |z| from the exponent `e` and the fraction of m, and normalizes them.
    /// `is_above` says that x is at least 1.
    fn new(e: &Fixed<'g>, fraction: Wire<'g>, is_above: Wire<'g>) -> Self {
        let (circuit, i) = (e.circuit(), e.bits.inverted_if(e.is_negative()));
        let i = i.resized((i.width() - u32::from(e.is_signed())).max(1)).named("i");
        // 1 - m / 2 is the complement of its fraction, plus one last place.
        let below = (!fraction).resized(fraction.width() + 1);
        let z = is_above.mux(fraction.top(fraction.width() + 1), below);
        let z = z.add_with_carry(circuit.zeros(z.width()), !is_above).described("z", "|z|");
        let (both, zeros) = normalize(i.concat(z), "i_and_z");

        // Separate i from |z| again with a mask. After the shift, i occupies as many of the leading
        // places as it has significant bits.
        let places = (0..i.width()).map(|at| i.bits_from(at).any()).collect_vec();
        let places = circuit.concat(&places).named("places_of_i").top(both.width());
        let octaves = Fixed::unsigned((both & places).top(i.width()), 1 - i.width() as i32);
        let distance = Fixed::unsigned(both & !places, 1 - both.width() as i32);
        let scale = (-Sum::of(&Fixed::unsigned(zeros, 0))).plus(i.width() as i32 - 1);
        Self { octaves, distance, scale: scale.exact().named("scale"), i, z, zeros }
    }
}

impl Logarithm {
    /// Multiplies `octaves` by log(2). The product's error is never positive, and is within
    /// `tolerance`.
    fn times_log2<'g>(
        &self,
        octaves: &Fixed<'g>,
        tolerance: &Dyadic,
        derivation: &mut Derivation,
    ) -> (Sum<'g>, Bound) {
        let (sum, error) = match self.is_natural {
            true => times_constant(octaves, &Constant::Ln2.enclosure(), tolerance, None),
            false => (Sum::of(octaves), Interval::zero()),
        };
        (sum, derivation.assume("constant_error", &error))
    }
}

impl Reducible for Logarithm {
    fn kernel(&self) -> Kernel {
        if self.is_natural { Kernel::Ln } else { Kernel::Log2 }
    }

    fn exponents(&self, operand: Exponents, precision: i32) -> Exponents {
        let largest = (operand.high + 1).max(-operand.low).max(1);
        Exponents { low: LEAST_EXPONENT.min(-precision - 3), high: largest.ilog2() as i32 + 1 }
    }

    fn spare_bits(&self) -> i32 {
        Ratio::SPARE_BITS
    }

    fn table_driven<'g>(&self, x: &Argument<'g>) -> Option<Result<Finished<'g>, Unproved>> {
        let (is_natural, target, index_bits) = (self.is_natural, x.target, x.index_bits);
        (target.absolute.unwrap_or(target.bits) > MOST_POLYNOMIAL_BITS).then(|| {
            let (fraction, Exponents { low, high }) = (x.operand.fraction(), x.exponents());
            let is_above = x.exponent_at_least(0).named("x_from_one");
            let Normalized { scale, i, z, zeros, .. } =
                Normalized::new(&exponent(x), fraction, is_above);
            let octaves = Octaves {
                i: Fixed::unsigned(i, 0).assume_range(&Interval::integers(0, high.max(-low - 1))),
                d: Fixed::unsigned(z, -(z.width() as i32)),
                is_above,
                significand: x.significand().clone(),
                top: i.width() as i32 - 1,
                zeros,
            };
            let mut derivation = Derivation::default();
            let LogMagnitude { magnitude, error, stages } =
                TangLogarithm { is_natural, target, index_bits }
                    .build(&octaves, &mut derivation)?;
            let (class, scale, scales) = match target.absolute {
                Some(_) => (class(x, !is_above), x.integer(0), Exponents { low: 0, high: 0 }),
                None => (class_with_zero(x, is_above, i), scale, scales(x)),
            };
            // The least result is a last place, or else over half of the least |z|.
            fits(target.absolute.map_or(scales.low - 1, |bits| -bits) >= x.least_exponent)?;
            let (tables, entries) = (counted(stages, "table"), 1 << index_bits);
            let summary = format!("Tang's method: {tables} of {entries} factors, and a series");
            Ok(Finished::new(error.of(class, magnitude, scale), derivation, scales, summary))
        })
    }

    /// Reduces `x` for a result that must be faithful to its own last place. The magnitude is
    /// octaves · log(2) + distance · table.
    fn reduce<'g>(&self, x: &Argument<'g>, derivation: &mut Derivation) -> Reduced<'g> {
        let (fraction, e) = (x.operand.fraction(), exponent(x));
        let is_above = x.exponent_at_least(0).named("x_from_one");
        let Normalized { octaves, distance, scale, i, .. } =
            Normalized::new(&e, fraction, is_above);
        let octaves = derivation.given("octaves", "i / 2^scale", &octaves, 0.into());
        let distance = derivation.given("distance", "|z| / 2^scale", &distance, 0.into());
        let class = class_with_zero(x, is_above, i);

        // The octaves and the distance add up to a normalized total, of which the distance is the
        // fraction `weight`. So the exact result Y is that total times a mean of log(2) and F.
        let (kernel, log2) = match self.is_natural {
            true => (Kernel::LnRatio, derivation.assume("ln2", &Constant::Ln2.enclosure())),
            false => (Kernel::Log2Ratio, 1.into()),
        };
        let (address, effect) =
            table_operand(fraction, kernel, Ratio::bits_for(x.target), derivation);
        let f = Quantity::of_kernel(kernel).bound - &effect;
        let drift = effect / &f;
        let total = Interval::new(Dyadic::one(), distance.stored.range.hi.clone());
        let total = derivation.assume("total", &total);
        let weight = derivation.assume("weight", &Interval::integers(0, 1));
        derivation.define("octaves", &total * (1 - &weight));
        derivation.define("distance", &total * &weight);
        let mean = &log2 + weight * (&f - &log2);
        let exact = derivation.exact_result("the exact magnitude over 2^scale", total * mean);
        // The least logarithm has i = 0, and only the last bit of z set.
        let least = exact.bound.range.lo.scaled(-(fraction.width() as i32) - 1);

        let (y, octaves_term) = (exact.bound.clone(), octaves.bound() * log2);
        let (ratio, least_exponent) = (Ratio::new(x.target, exact), x.least_exponent);
        let (sum, constant_error) =
            self.times_log2(&octaves.stored, &ratio.bias.scaled(-1), derivation);
        Reduced {
            table: ratio.table(kernel, address, &(&drift + 1).range),
            fraction: address,
            odd: Some(is_above),
            scales: scales(x),
            reconstruct: Box::new(move |table, derivation| {
                fits(least >= Dyadic::pow2(least_exponent))?;
                // The table's relative error counts only in its own share of Y, which is in [0, 1].
                let share = derivation.equate(distance.bound() * f / &y, 1 - &(&octaves_term / y));
                let term =
                    Term { expr: (octaves_term + &constant_error).expr, sum } + &distance * &table;
                let factors = share * (table.relative() + (table.relative() + 1) * drift);
                let (magnitude, error) =
                    ratio.product(term, factors, constant_error, derivation)?;
                Ok(error.of(class, magnitude, scale))
            }),
        }
    }

    /// Reduces `x` for a result that need only be faithful to `bits` fraction bits. The magnitude
    /// is base ± table. The table holds F = 1 + log(m), and the base is |e| log(2) ∓ 1.
    fn reduce_absolutely<'g>(
        &self,
        x: &Argument<'g>,
        bits: i32,
        derivation: &mut Derivation,
    ) -> Reduced<'g> {
        let (fraction, ulp, e) = (x.operand.fraction(), Dyadic::pow2(-bits), exponent(x));
        let (negative, most) = (e.is_negative(), e.range.magnitude());
        let octaves = Fixed::unsigned(negated_if(e.bits, negative), 0).named("octaves");
        let octaves = octaves.assume_range(&Interval::new(Dyadic::zero(), most.clone()));
        // The constant may cost an eighth of a last place.
        let (octaves, constant_error) = self.times_log2(&octaves, &ulp.scaled(-3), derivation);

        // A natural logarithm's sum has extra bits, and is rounded down. Before that it must not be
        // too small, so it gets half a last place as a bias, which the other errors must not
        // exceed.
        let (fraction, effect) = table_operand(fraction, self.kernel(), bits, derivation);
        let mut spec = TableSpec::faithful(self.kernel(), fraction, bits, &effect.range);
        let bias = if self.is_natural { ulp.scaled(-1) } else { Dyadic::zero() };
        if self.is_natural {
            let room = &bias + &constant_error.range.lo - effect.range.magnitude();
            spec.output_bits = vec![bits as u32 + 2, bits as u32 + 3];
            spec.window = Interval::new(-&room, room);
        }
        let base = (octaves + Sum::flag(negative).scaled(1)).plus(-1).offset(&bias).exact();
        let base = derivation.given(
            "base",
            "|e| log(2) -+ 1",
            &base,
            constant_error + Bound::number(&bias),
        );
        let below_one = derivation.given("below_one", "e < 0", &Fixed::flag(negative), 0.into());
        let sign = 1 - &(2 * &below_one.bound());

        // The operand is within |e| + 1 octaves of 1, and no octave adds more than 1 to the exact
        // magnitude Y. The proof lets Y be any such number, and the base follows from it.
        let range = Interval::new(Dyadic::zero(), most + Dyadic::one());
        let y = derivation.assume("Y", &range);
        let f = Quantity::of_kernel(self.kernel()).bound - &effect;
        derivation.define("base", &y - &sign * f + &base.cut);
        let exact = derivation.exact_result("the exact magnitude", y);

        let (class, scale, least_exponent) = (class(x, negative), x.integer(0), x.least_exponent);
        Reduced {
            table: spec,
            fraction,
            odd: None,
            scales: Exponents { low: 0, high: 0 },
            reconstruct: Box::new(move |table, derivation| {
                fits(-bits >= least_exponent)?;
                let lsb = base.stored.lsb.min(table.stored.lsb);
                let end = range.hi.floor_log2().unwrap_or(0) + 1;
                // Subtract the table's value if e is negative, by inverting it and adding a carry.
                let signed = table.stored.field(lsb..end).inverted_if(negative);
                let sum = base.stored.field(lsb..end).add_with_carry(signed, negative);
                let expr = (base.bound() + &sign * table.bound()).expr;
                let (term, zero) = (Term::built(expr, &Fixed::unsigned(sum, lsb)), Dyadic::zero());
                let magnitude =
                    derivation.build("magnitude", term, Some(-bits), &zero, zero.clone());
                let table_error = sign * (table.absolute() + effect);
                derivation
                    .compare(&exact, [("error of base", base.cut), ("the table", table_error)]);
                let error = Faithful::on_grid(bits, derivation)?;
                let magnitude = magnitude.stored.assume_range(&range);
                Ok(error.of(class, magnitude, scale))
            }),
        }
    }
}
