//! Builds an elementary function as one step of a formula. The operand is any number on wires, and
//! is taken as exact. The result is not rounded, and comes with its proved error.
//!
//! The hardware is that of the function's own unit, from the range reduction to the reconstruction.

use super::argument::{AccuracyTarget, Argument};
use super::reduced::{Reducible, TableSpec};
use super::reductions::reducible;
use crate::bound::{Derivation, Unproved, fits};
use crate::build::Fixed;
use crate::datapath::real::{Class, Faithful, Real, Significand};
use crate::datapath::shell::{Derived, negated_if};
use crate::datapath::table::{PlannedTable, table_result};
use crate::spec::{Exponents, Operation};
use quorad_tables::{Dyadic, Interval};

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
}

/// Builds an exponential, a logarithm, a sine or a cosine. `tables` gives a table that meets a
/// spec, and is called at most once.
pub fn evaluate<'g>(
    call: FunctionCall<'_, 'g>,
    tables: &dyn Fn(&TableSpec) -> Option<PlannedTable>,
) -> Result<FunctionValue<'g>, Unproved> {
    let function = reducible(call.op).ok_or(Unproved::NoAlgorithm)?;
    let (x, mut derivation) = (call.argument(function)?, Derivation::default());
    let reduced = function.reduce_for_target(&x, &mut derivation);
    let table = tables(&reduced.table).ok_or(Unproved::NoAlgorithm)?;
    let (value, scales) = (table_result(&table, reduced.fraction, reduced.odd), reduced.scales);
    let (mut real, derived, error) = reduced.finish(&table, value, derivation)?;
    let exponents = real.exponent.range.clone();
    let scales = scales.biased(real.bias);
    if scales.lo <= exponents.hi && exponents.lo <= scales.hi {
        real.exponent = real.exponent.assume_range(&scales);
    }
    call.value(real, derived, &error)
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
        })
    }

    /// States the error of `real` as the caller asked for it, and passes on the exceptions that
    /// were met on the way to the operand.
    fn value(
        &self,
        mut real: Real<'g>,
        derived: Derived,
        error: &Faithful,
    ) -> Result<FunctionValue<'g>, Unproved> {
        let Class { divide_by_zero, imaginary, .. } = self.operand.class;
        real.class.divide_by_zero = real.class.divide_by_zero | divide_by_zero;
        real.class.imaginary = real.class.imaginary | imaginary;
        let magnitude = &real.significand.value;
        let Some(relative) = &real.error else {
            let last = derived.derivation.steps.iter().rfind(|step| step.stands_for.is_some());
            let error = &last.ok_or(Unproved::OutsideWindow)?.error;
            // The magnitude's error has the other sign in a negative result.
            let (fixed, absolute) = (signed(magnitude, &real), error.hull(&-error));
            let (fixed, absolute) = (Some(fixed), Some(absolute));
            return Ok(FunctionValue { real, fixed, relative: None, absolute, derived });
        };
        // A result that is at least 1, and is faithful, errs by no larger a part of itself.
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
        Ok(FunctionValue { real, fixed: None, relative: Some(relative), absolute: None, derived })
    }
}

/// Gives `magnitude` the sign of `real`, in two's complement.
fn signed<'g>(magnitude: &Fixed<'g>, real: &Real<'g>) -> Fixed<'g> {
    if real.class.sign.is_never() {
        return magnitude.clone();
    }
    let wide = magnitude.widened(&-&magnitude.range);
    Fixed { bits: negated_if(wide.bits, real.class.sign), ..wide }.named("signed")
}
