//! Defines the trait that each elementary function, such as exp or sin, implements.
//!
//! A function works in three parts. [`Reducible::reduce`] builds the range reduction, and says what
//! table it needs. The unit then builds that table, which other functions may share. Last, the
//! [`Reconstruction`] turns the table's value into the result, and proves it faithful. For a wide
//! result, a function may instead build all of that itself, from tables of exact constants.

use super::argument::{AccuracyTarget, Alignment, Argument};
use crate::bound::{Bound, Derivation, Estimate, Unproved};
use crate::build::{Fixed, Wire};
use crate::datapath::real::{Faithful, Real};
use crate::datapath::shell::Derived;
use crate::datapath::table::{PlannedTable, operand_value};
use crate::spec::Exponents;
use quorad_tables::{Dyadic, Interval, Kernel, Measure};

/// A function that a range reduction brings down to one table.
pub trait Reducible: Sync {
    /// The function that it tabulates when an absolute error will do.
    fn kernel(&self) -> Kernel;

    /// Encloses the exponent of any result, given the exponents of the operand. Neither the
    /// operand nor the result has more than `precision` fraction bits once it is normalized.
    fn exponents(&self, operand: Exponents, precision: i32) -> Exponents;

    /// Its relative error is below 2^-(bits + this), for a target of `bits` fraction bits.
    fn spare_bits(&self) -> i32 {
        0
    }

    /// Returns the shifter that it needs to take a float with `fraction_bits` to fixed point, if
    /// it needs one.
    fn alignment(&self, _target: AccuracyTarget, _fraction_bits: i32) -> Option<Alignment> {
        None
    }

    /// Whether an operand that is far below the results' last place may be taken for zero.
    fn is_flat_at_zero(&self, _target: AccuracyTarget) -> bool {
        false
    }

    /// Builds the range reduction of `x`, and records its errors in `derivation`.
    fn reduce<'g>(&self, x: &Argument<'g>, derivation: &mut Derivation) -> Reduced<'g>;

    /// Takes the place of [`Self::reduce`] if an absolute error below 2^-bits will do. Only a
    /// function that has zeros gains from that.
    fn reduce_absolutely<'g>(
        &self,
        x: &Argument<'g>,
        _bits: i32,
        derivation: &mut Derivation,
    ) -> Reduced<'g> {
        self.reduce(x, derivation)
    }

    /// Builds the whole result by a table-driven method, if it has one and the result is wide enough
    /// for that to pay.
    fn table_driven<'g>(&self, _x: &Argument<'g>) -> Option<Result<Finished<'g>, Unproved>> {
        None
    }

    /// Builds as much of the function of `x` as needs no polynomial table.
    fn begin<'g>(&self, x: &Argument<'g>) -> Result<Begun<'g>, Unproved> {
        if let Some(finished) = (!x.is_table_pinned).then(|| self.table_driven(x)).flatten() {
            return Ok(Begun::Finished(Box::new(finished?)));
        }
        let mut derivation = Derivation::default();
        let reduced = match x.target.absolute {
            Some(bits) => self.reduce_absolutely(x, bits, &mut derivation),
            None => self.reduce(x, &mut derivation),
        };
        Ok(Begun::Reduced(Box::new((reduced, derivation))))
    }
}

/// A function that is built as far as its polynomial table, or wholly if it has none.
pub enum Begun<'g> {
    Reduced(Box<(Reduced<'g>, Derivation)>),
    Finished(Box<Finished<'g>>),
}

impl<'g> Begun<'g> {
    pub fn reduced(&self) -> Option<&Reduced<'g>> {
        if let Self::Reduced(begun) = self { Some(&begun.0) } else { None }
    }

    /// Builds the rest. `read` gives the table that a reduced operand needs, and its value there.
    pub fn finish(
        self,
        read: impl FnOnce(&Reduced<'g>) -> Option<(PlannedTable, Fixed<'g>)>,
    ) -> Result<Finished<'g>, Unproved> {
        let (reduced, mut derivation) = match self {
            Self::Reduced(begun) => *begun,
            Self::Finished(finished) => return Ok(*finished),
        };
        let (table, value) = read(&reduced).ok_or(Unproved::NoAlgorithm)?;
        let x = operand_value(&table, reduced.fraction, reduced.odd);
        let value = derivation.table(&table, &x, value);
        let result = (reduced.reconstruct)(value, &mut derivation)?;
        let mut finished = Finished::new(result, derivation, reduced.scales, table.describe());
        finished.derived.table = Some(table);
        Ok(finished)
    }
}

/// A function's result before it is rounded, and its proof.
pub struct Finished<'g> {
    pub real: Real<'g>,
    pub error: Faithful,
    pub derived: Derived,
    /// Encloses the result's exponent.
    pub scales: Exponents,
    /// The method, in a line.
    pub summary: String,
}

impl<'g> Finished<'g> {
    pub fn new(
        (real, error): (Real<'g>, Faithful),
        derivation: Derivation,
        scales: Exponents,
        summary: String,
    ) -> Self {
        let derived = Derived::new(&real, derivation, error.ulps.clone());
        Self { real, error, derived, scales, summary }
    }
}

/// What a function needs of its table.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TableSpec {
    pub kernel: Kernel,
    pub input_bits: u32,
    /// The planner may give the table's value any of these numbers of fraction bits.
    pub output_bits: Vec<u32>,
    pub measure: Measure,
    /// The table's error must lie strictly inside this interval.
    pub window: Interval,
}

impl TableSpec {
    /// Asks for a table that is faithful to `bits` fraction bits, both with and without the error
    /// that it has `inherited` from the reduction.
    pub fn faithful(kernel: Kernel, fraction: Wire<'_>, bits: i32, inherited: &Interval) -> Self {
        let (ulp, inherited) = (Dyadic::pow2(-bits), inherited.hull(&Interval::zero()));
        Self {
            kernel,
            input_bits: fraction.width(),
            output_bits: vec![bits as u32],
            measure: Measure::Absolute,
            window: Interval::new(-&ulp - inherited.lo, ulp - inherited.hi),
        }
    }
}

/// Builds the result from the table's value.
pub type Reconstruction<'g> =
    Box<dyn FnOnce(Estimate<'g>, &mut Derivation) -> Result<(Real<'g>, Faithful), Unproved> + 'g>;

/// A reduced operand. The table is read at `1.fraction`, which is doubled if `odd` is set.
pub struct Reduced<'g> {
    pub table: TableSpec,
    pub fraction: Wire<'g>,
    pub odd: Option<Wire<'g>>,
    /// Encloses the exponent of the result that `reconstruct` gives.
    pub scales: Exponents,
    pub reconstruct: Reconstruction<'g>,
}

/// Returns f(x) - f(x - error), where f is `kernel` and its table is read at x.
///
/// By the mean value theorem, that is `error` times f's slope at some point between the two. The
/// exact operand x - error may lie just outside the table's domain, so the slope is enclosed there
/// too. It is rounded outward to `slope_bits` significant bits.
pub fn mean_value(
    kernel: Kernel,
    error: &Bound,
    slope_bits: u32,
    derivation: &mut Derivation,
) -> Bound {
    if error.range == Interval::zero() {
        return 0.into();
    }
    let domain = Interval::integers(1, if kernel.has_parity() { 4 } else { 2 });
    let operands = domain - error.range.hull(&Interval::zero());
    derivation.assume("slope", &kernel.slope(&operands).rounded_out(slope_bits)) * error
}

/// What rounding down to a multiple of 2^lsb may add to a number.
pub fn rounding_down(lsb: i32) -> Interval {
    Interval::integers(-1, 0).scaled(lsb)
}
