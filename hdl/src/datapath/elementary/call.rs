//! Builds an elementary function as one step of a formula. The operand is any number on wires, and
//! is taken as exact. The result is not rounded, and comes with its proved error.
//!
//! The hardware is that of the function's own unit, from the range reduction to the reconstruction.

use super::argument::{AccuracyTarget, Argument};
use super::circular::Circular;
use super::reduced::{Finished, Reducible, TableSpec};
use super::reductions::reducible;
use super::series::index_bits;
use crate::bound::{Unproved, fits};
use crate::build::Fixed;
use crate::datapath::real::{Class, Real, Significand};
use crate::datapath::shell::Derived;
use crate::datapath::table::{PlannedTable, table_result};
use crate::spec::{Exponents, Operation};
use quorad_tables::{Dyadic, Interval};
use std::cell::OnceCell;

/// No exponent of an operand or of a result may be further from zero than this.
const MOST_EXPONENT: i32 = 1 << 16;
/// No significand may have more fraction bits than this, and no error may be asked to be smaller.
const MOST_BITS: i32 = 320;
/// The fixed-point form of an operand is used if its bits lie within this many places of its point.
const MOST_FIXED_PLACES: i32 = 128;

/// A function of one operand, and how accurate it must be.
#[derive(Clone, Copy)]
pub struct FunctionCall<'a, 'g> {
    pub op: Operation,
    /// Its significand must be in [1, 2).
    pub operand: &'a Real<'g>,
    /// The same number in two's complement, zero included.
    pub fixed: Option<&'a Fixed<'g>>,
    /// The relative error may be up to 2^-`bits`. That of a logarithm or a sine is absolute
    /// instead, if `absolute` is set. An exponential beyond `results` is only sure to be beyond it.
    pub target: AccuracyTarget,
}

/// The value of a function, and what is proved of it.
pub struct FunctionValue<'g> {
    /// Its significand need not be normalized.
    pub real: Real<'g>,
    /// The same number in two's complement, if its error is absolute. For an allowed error of 2^-n,
    /// it is a multiple of 2^-n, and its error is strictly less than that.
    pub fixed: Option<Fixed<'g>>,
    /// Encloses the computed magnitude over the exact one, minus 1.
    pub relative: Option<Interval>,
    /// Encloses the computed value minus the exact one, if no relative error is proved.
    pub absolute: Option<Interval>,
    pub derived: Derived,
    /// The method, in a line.
    pub summary: String,
}

/// Builds an exponential, a logarithm, a sine or a cosine. `tables` gives a table that meets a
/// spec, and is not called for a wide exponential or logarithm.
pub fn evaluate<'g>(
    call: FunctionCall<'_, 'g>,
    tables: &dyn Fn(&TableSpec) -> Option<PlannedTable>,
) -> Result<FunctionValue<'g>, Unproved> {
    let function = reducible(call.op).ok_or(Unproved::NoAlgorithm)?;
    call.value(built(function, &call.argument(function)?, tables)?, None)
}

/// Builds the sine that `call` asks for, in radians or in half turns, and the cosine of the same
/// angle. They share the range reduction, and for an absolute error their memory too.
pub fn sine_and_cosine<'g>(
    call: FunctionCall<'_, 'g>,
    tables: &dyn Fn(&TableSpec) -> Option<PlannedTable>,
) -> Result<[FunctionValue<'g>; 2], Unproved> {
    let in_radians = match call.op {
        Operation::SIN => true,
        Operation::SINPI => false,
        _ => return Err(Unproved::NoAlgorithm),
    };
    let functions = [false, true].map(|is_cosine| Circular { is_cosine, in_radians });
    let x = call.argument(&functions[0])?;
    let [sine, cosine] = match x.target.absolute {
        Some(bits) => Circular::both(in_radians, &x, bits)?
            .map(|(finished, signed)| call.value(finished, Some(signed))),
        None => functions.map(|function| {
            let scope = if function.is_cosine { "cosine" } else { "sine" };
            call.value(x.circuit().scoped(Some(scope), || built(&function, &x, tables))?, None)
        }),
    };
    Ok([sine?, cosine?])
}

/// Builds `function` with a table and an interpolator of its own.
fn built<'g>(
    function: &dyn Reducible,
    x: &Argument<'g>,
    tables: &dyn Fn(&TableSpec) -> Option<PlannedTable>,
) -> Result<Finished<'g>, Unproved> {
    function.begin(x)?.finish(|reduced| {
        let table = tables(&reduced.table)?;
        let value = table_result(&table, reduced.fraction, reduced.odd);
        Some((table, value))
    })
}

impl<'g> FunctionCall<'_, 'g> {
    /// Checks that the call is within the limits, and returns the operand as `function` takes it.
    fn argument(&self, function: &dyn Reducible) -> Result<Argument<'g>, Unproved> {
        let (operand, AccuracyTarget { bits, absolute, results }) = (self.operand, self.target);
        let (significand, fraction) = (&operand.significand.value, operand.fraction());
        fits(significand.range.lo >= Dyadic::one() && significand.range.hi < Dyadic::pow2(1))?;
        let is_modest = |Exponents { low, high }| -MOST_EXPONENT < low && high < MOST_EXPONENT;
        fits(is_modest(operand.exponents()) && is_modest(results))?;
        fits(bits.max(absolute.unwrap_or(0)).max(fraction.width() as i32) <= MOST_BITS)?;

        let significand = Significand::one_point(fraction.top(fraction.width().max(1)));
        let bits = (bits - function.spare_bits()).max(1);
        let target = AccuracyTarget { bits, absolute: absolute.map(|bits| bits.max(1)), results };
        let is_near_its_point = |fixed: &&Fixed<'g>| {
            -MOST_FIXED_PLACES <= fixed.lsb && fixed.end() <= MOST_FIXED_PLACES
        };
        Ok(Argument {
            alignment: function.alignment(target, significand.fraction().width() as i32),
            operand: Real { significand, ..operand.clone() },
            fixed: self.fixed.filter(is_near_its_point).cloned(),
            target,
            // The result's exponent has as many bits as it needs.
            least_exponent: -2 * MOST_EXPONENT,
            index_bits: index_bits(&operand.circuit().device),
            is_table_pinned: false,
            shared_angle: Some(OnceCell::new()),
        })
    }

    /// States the result's error as the caller asked for it, and passes on the exceptions that were
    /// met on the way to the operand. `fixed` is its two's complement, if that is built already.
    fn value(
        &self,
        Finished { mut real, error, derived, scales, summary }: Finished<'g>,
        fixed: Option<Fixed<'g>>,
    ) -> Result<FunctionValue<'g>, Unproved> {
        let (exponents, scales) = (&real.exponent.range, scales.biased(real.bias));
        fits(scales.lo <= exponents.hi && exponents.lo <= scales.hi)?;
        real.exponent = real.exponent.assume_range(&scales);
        let Class { divide_by_zero, imaginary, .. } = self.operand.class;
        real.class.divide_by_zero = real.class.divide_by_zero | divide_by_zero;
        real.class.imaginary = real.class.imaginary | imaginary;
        let magnitude = &real.significand.value;
        let Some(relative) = &real.error else {
            let last = derived.derivation.steps.iter().rfind(|step| step.stands_for.is_some());
            let error = &last.ok_or(Unproved::OutsideWindow)?.error;
            // The magnitude's error has the other sign in a negative result.
            let (fixed, absolute) =
                (fixed.or_else(|| Some(signed(magnitude, &real))), Some(error.hull(&-error)));
            return Ok(FunctionValue { real, fixed, relative: None, absolute, derived, summary });
        };
        // If the magnitude is at least 1, its absolute error is a bound on its relative error too.
        let allowed = Interval::integers(-1, 1).scaled(-self.target.bits);
        let relative = match allowed.contains(relative) {
            true => relative.clone(),
            false if Interval::integers(1, 2).contains(&magnitude.range) => {
                relative.intersect(&error.ulps.scaled(magnitude.lsb).hull(&Interval::zero()))
            }
            false => return Err(Unproved::OutsideWindow),
        };
        if !allowed.contains(&relative) || !magnitude.range.lo.is_positive() {
            return Err(Unproved::OutsideWindow);
        }
        real.error = Some(relative.clone());
        let relative = Some(relative);
        Ok(FunctionValue { real, fixed: None, relative, absolute: None, derived, summary })
    }
}

/// Gives `magnitude` the sign of `real`, in two's complement.
fn signed<'g>(magnitude: &Fixed<'g>, real: &Real<'g>) -> Fixed<'g> {
    if real.class.sign.is_never() {
        return magnitude.clone();
    }
    magnitude.negated_if(real.class.sign).named("signed")
}
