//! Defines the `Operator` trait, and the `Context` in which an operator is built.
//!
//! An operator states one rule about errors, in [`Operator::needs`]. The formula uses that rule
//! twice: backward, to share out the result's error, and forward, to add up the errors that were
//! made. The rule need only hold to first order, since every error is small and the formula keeps
//! a margin for the rest.

use crate::bound::Unproved;
use crate::build::{Circuit, Wire};
use crate::datapath::analysis::{Demand, ErrorBound, Extended, LastPlace, ValueSet};
use crate::datapath::elementary::{FunctionValue, TableSpec};
use crate::datapath::method::Algorithm;
use crate::datapath::real::{Number, Real, Significand};
use crate::datapath::shell::{Derived, RoundingSpec};
use crate::datapath::table::PlannedTable;
use crate::spec::{Function, Tree};
use quorad_tables::Dyadic;
use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::Arc;

/// One step of a formula. Two operators that print alike under `Debug` compute the same.
pub trait Operator: Debug {
    /// Its name in signals and in the datasheet.
    fn name(&self) -> &'static str;

    /// How the datasheet writes it on operands with these names.
    fn spelled(&self, operands: &[String]) -> String {
        format!("{}({})", self.name(), operands.join(", "))
    }

    /// Roughly its size, in products. A larger operator gets a larger share of the error, and one
    /// with no effort adds no error.
    fn effort(&self) -> f64 {
        0.0
    }

    /// Encloses its exact results.
    fn values(&self, operands: &[&ValueSet]) -> ValueSet;

    /// Whether it is a quotient or a root, to which `--method` and its kin apply.
    fn has_core(&self) -> bool {
        false
    }

    /// Whether it can give a NaN from operands that are finite.
    fn is_partial(&self) -> bool {
        false
    }

    /// Returns, for each operand, the demand whose error would alone use up all of the error that
    /// the result may have.
    fn needs(&self, site: &Site) -> Vec<Demand>;

    /// Returns the *tolerance* of the operand at `position`, as a formula in the operands' own. A
    /// relative error of δ times its magnitude in that operand gives the result one of at most δ. If
    /// the operand only decides, a relative error of that magnitude leaves the decision as it is.
    fn tolerance(&self, _position: usize, _operands: &[Option<Tree>]) -> Option<Tree> {
        None
    }

    /// How the error of the operand at this position reaches the result.
    fn influence(&self, _operand: usize) -> Influence {
        Influence::Adds
    }

    /// Whether its result is its first operand but for the sign and special cases, so that the
    /// operand may be finished in its place.
    fn passes_on(&self) -> bool {
        false
    }

    /// Returns k if every ordinary result has the magnitude of its first operand times 2^k.
    fn scales_by(&self) -> Option<i32> {
        self.passes_on().then_some(0)
    }

    /// Whether it only passes on an operand or a number of its own, but for the sign, and reads no
    /// more of its operands than their classes and their order.
    fn only_selects(&self) -> bool {
        false
    }

    /// The name of another operator with which it shares hardware, if that has the same operands.
    fn twin(&self) -> Option<&'static str> {
        None
    }

    /// Whether it can give its result rounded to odd. Otherwise such a result must be exact.
    fn can_round_to_odd(&self) -> bool {
        false
    }

    /// The most bits to which it can give a result that is not exact.
    fn most_bits(&self) -> u32 {
        200
    }

    /// Whether its hardware can cover every value that matters at this site.
    fn can_cover(&self, _site: &Site) -> bool {
        true
    }

    /// Says why it may need far more accurate operands than its result is.
    fn hazard(&self) -> &'static str {
        "magnifies the errors of its operands"
    }

    /// Builds the result, taking the operands as exact, and tells `cx` of each error that it makes.
    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Influence {
    /// The error adds to those of the other operands.
    Adds,
    /// Of all such operands only the worst counts, as when one of them is selected.
    Competes,
    /// The operand is only tested, and its demand makes sure that the test comes out right.
    Decides,
}

/// What is known and asked at one use of an operator.
pub struct Site<'a> {
    pub operands: Vec<&'a ValueSet>,
    pub values: &'a ValueSet,
    pub demand: &'a Demand,
}

/// What is asked of the planner for one quotient or root.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Precision {
    /// The fraction bits of each operand.
    pub operands: Vec<u32>,
    /// The result must be faithful to this many fraction bits.
    pub result: u32,
    /// The result must also have a guard bit, and know on which side the exact one lies.
    pub has_remainder: bool,
    /// How many ulps less than one the result's error must be.
    pub margin: Dyadic,
}

/// The planner's answer: how the core is rounded, and the algorithm that computes it.
pub type CoreChoice = (RoundingSpec, Arc<dyn Algorithm>);

/// The planner, as an operator sees it. It answers `None` if it finds nothing accurate enough.
pub trait Chooser {
    fn core(&self, function: Function, precision: Precision) -> Option<CoreChoice>;
    fn table(&self, spec: &TableSpec) -> Option<PlannedTable>;
}

/// One use of an operator while it is built.
pub struct Context<'a, 'g> {
    pub circuit: &'g Circuit,
    pub site: Site<'a>,
    pub chooser: &'a dyn Chooser,
    /// The encodings on the unit's operand ports.
    pub ports: &'a [Wire<'g>],
    /// The formula only selects, so it passes subnormals on as they are stored.
    pub passes_subnormals: bool,
    /// Set if terms that cancel give -0, as they do when IEEE 754 rounds down.
    pub cancels_to_minus_zero: Wire<'g>,
    /// If the formula also has this operator's twin, these are the pair's key in `spares` and the demand
    /// on the twin.
    pub twin: Option<(usize, &'a Demand)>,
    /// For each such pair, the value that the first has built for the second.
    pub spares: &'a RefCell<HashMap<usize, FunctionValue<'g>>>,
    /// The part of the demand's error that the operands have used, and the part that they have left.
    pub inherited: Extended,
    pub allowance: Extended,
    /// The part of the demand's error that this operator has made so far.
    pub spent: Extended,
    /// The operator has finished its result, and has itself checked that the result is faithful.
    pub is_finished: bool,
    /// How it was computed, in a few words, and the derivation of its error if it has one.
    pub method: String,
    pub derived: Option<Derived>,
    /// The algorithm of a quotient or a root.
    pub algorithm: Option<Arc<dyn Algorithm>>,
}

impl<'g> Context<'_, 'g> {
    /// This `part` of the error that the operator may make.
    pub fn budget(&self, part: f64) -> ErrorBound {
        self.site.demand.error.times(&self.allowance * part)
    }

    /// What the errors that it has made so far leave of its budget.
    pub fn left(&self) -> ErrorBound {
        self.site.demand.error.times((&self.allowance + -&self.spent).max(Extended::zero()))
    }

    /// As [`ErrorBound::bits`] of a part of the budget, for an operator that cannot be exact.
    pub fn bits(&self, part: f64) -> Result<u32, Unproved> {
        self.budget(part).bits().ok_or(Unproved::NoSlack)
    }

    /// If the result may be finished as a float, returns its fraction bits and a bound on its
    /// relative error so far.
    pub fn float_to_finish(&self) -> Option<(i32, Dyadic)> {
        let Demand { last_place: Some(LastPlace::Float(bits)), error, .. } = self.site.demand
        else {
            return None;
        };
        let so_far = (&self.inherited + &self.spent) * &error.relative * (1.0 + 2f64.powi(-5));
        Some((*bits as i32, so_far.finite()?.clone()))
    }

    /// Records an error that the operator makes.
    pub fn spend(&mut self, error: &ErrorBound) {
        self.spent = &self.spent + error.share_of(&self.site.demand.error);
    }

    /// Returns `x` in floating point with at most `bits` fraction bits, and records what that loses.
    /// The operator multiplies the relative error of `x` by at most `gain`.
    pub fn shortened(&mut self, x: &Number<'g>, bits: u32, gain: impl Into<Extended>) -> Real<'g> {
        let real = x.real();
        if real.fraction().width() <= bits {
            return real;
        }
        self.spend(&ErrorBound::relative(gain.into().scaled(-(bits as i32))));
        Real { significand: Significand::one_point(real.fraction().top(bits)), ..real }
    }

    /// Records a relative error of at most 2^-bits.
    pub fn spend_bits(&mut self, bits: u32) {
        self.spend(&ErrorBound::relative(Extended::pow2(-(bits as i32))));
    }
}
