//! Records an elementary function's range reduction and table as steps of a derivation. The
//! *kernel* is the function that the table approximates.
//!
//! A reduction is made of shifters, and its function is not rational, so its steps are not sums
//! that Gappa could follow. Instead, each unknown becomes a named premise with a range: the bits
//! that a shifter drops, a real constant, or the function's slope. The exact result is then defined
//! from those names, and every later step is bounded as a step of an iteration is.

use super::derivation::Derivation;
use super::enclosure::Bound;
use super::estimate::{Errors, Estimate, Quantity};
use super::expr::{Aspect, Expr};
use super::step::{ProofStep, StepSource, Tap};
use super::term::Value;
use crate::build::Fixed;
use quorad_tables::{Interval, Kernel, TableLayout};

/// How many significant bits each end of a premise keeps. The ends are rounded outward.
const PREMISE_BITS: u32 = 48;

impl Quantity {
    /// F, the exact value of `kernel` at the operand where its table is read.
    pub fn of_kernel(kernel: Kernel) -> Self {
        let range = kernel.range().rounded_out(PREMISE_BITS);
        let meaning = Expr::symbol(&kernel.to_string());
        Self { bound: Bound { expr: Expr::symbol("F"), range }, meaning }
    }
}

impl Derivation {
    /// Whether it is an elementary function's, whose operand is what a range reduction left.
    pub fn is_reduced(&self) -> bool {
        let is_given = |step: &ProofStep| matches!(step.origin, StepSource::Reduction);
        self.kernel.is_some() || self.steps.iter().any(is_given)
    }

    /// Names a number of which the proof knows only that it lies in `range`.
    pub fn assume(&mut self, name: &str, range: &Interval) -> Bound {
        if range.width().is_zero() {
            return Bound::number(&range.lo);
        }
        let bound = Bound { expr: Expr::symbol(name), range: range.rounded_out(PREMISE_BITS) };
        self.free.push(bound.clone());
        bound
    }

    /// Names a formula. A lone number or symbol needs no second name, and is returned as it is.
    pub fn define(&mut self, name: &str, formula: Bound) -> Bound {
        if matches!(formula.expr, Expr::Number(_) | Expr::Symbol(..)) {
            return formula;
        }
        self.relations.push((Expr::symbol(name), formula.expr));
        Bound { expr: Expr::symbol(name), range: formula.range }
    }

    /// Defines Y, the exact result that the last step will stand for. `meaning` says it in words.
    pub fn exact_result(&mut self, meaning: &str, formula: Bound) -> Quantity {
        Quantity { bound: self.define("Y", formula), meaning: Expr::symbol(meaning) }
    }

    /// Records a value that the reduction has built, and that exceeds its `formula` by `error`.
    /// The result's `cut` is that error.
    pub fn given<'g>(
        &mut self,
        name: &str,
        formula: &str,
        value: &Fixed<'g>,
        error: Bound,
    ) -> Value<'g> {
        let cut = self.define(&Expr::Symbol(name.into(), Aspect::Cut).to_string(), error);
        value.bits.described(name, formula);
        self.record(name, formula, StepSource::Reduction, value, cut.range.clone());
        self.explain([("the reduction", cut.range.clone())]);
        Value::new(name, value.clone()).with_cut(cut)
    }

    /// Records that `table`, read at `operand`, gives `value`. That is an estimate of F.
    pub fn table<'g>(
        &mut self,
        table: &TableLayout,
        operand: &Fixed<'_>,
        value: Fixed<'g>,
    ) -> Estimate<'g> {
        let exact = Quantity::of_kernel(table.kernel());
        let (absolute, relative) = (table.absolute_error(), table.relative_error());
        self.operands.push((Expr::symbol("x"), Tap::new(operand)));
        self.free.push(exact.bound.clone());
        self.kernel = Some(table.kernel());
        self.record_table("table", &table.describe(), value, Errors { absolute, relative, exact })
    }

    /// States that the value built last stands for `exact`, and that its formula's error is the sum
    /// of `parts`. This serves a result that may be zero, which has no relative error and so no
    /// [`Law`](super::Law), and any other of which only the absolute error matters.
    pub fn compare<const N: usize>(&mut self, exact: &Quantity, parts: [(&str, Bound); N]) {
        let error = parts.iter().fold(Bound::from(0), |sum, (_, part)| sum + part);
        self.explain(parts.map(|(source, part)| (source, part.range)));
        let step = self.last();
        step.identities.push((step.symbol(Aspect::Sum) - exact.bound.expr.clone(), error.expr));
        // With zero in its range, Gappa is asked nothing of a relative error, which can be slow.
        let mut exact = exact.clone();
        exact.bound.range = exact.bound.range.hull(&Interval::zero());
        (step.error, step.stands_for) = (&step.error + error.range, Some(exact));
    }
}
