//! Builds each step of an algorithm, bounds its error and records both, in one call.
//!
//! A step is a sum of products. The caller gives its formula and its [`Law`], the error that the
//! formula has before truncation. The truncation's own error, called its *cut*, is added here. The
//! datasheet prints the record, and the prover Gappa checks it.

use super::budget::{ErrorBudget, Quantization, Unproved, Window};
use super::enclosure::Bound;
use super::estimate::{Errors, Estimate, Law, Quantity};
use super::expr::{Aspect, Expr};
use super::induction::Induction;
use super::step::{ProofStep, StepSource, Tap, Truncation};
use super::term::{Term, Value};
use crate::build::Fixed;
use crate::ir::{Bit, Signal};
use quorad_tables::{Dyadic, Interval, Kernel};

/// The record of how one function was built, step by step, and of what was proved of each step.
#[derive(Clone, Debug, Default)]
pub struct Derivation {
    /// Each operand's symbol, and where its bits are.
    pub operands: Vec<(Expr, Tap)>,
    /// The exact quantities that the proof treats as free variables, with their ranges.
    pub free: Vec<Bound>,
    /// Each pair is a symbol and its definition. These define the other quantities and operands
    /// from the free ones, so that every identity is one between rational functions.
    pub relations: Vec<(Expr, Expr)>,
    pub steps: Vec<ProofStep>,
    /// The condition that the last estimate meets, and on which rounding rests.
    pub window: Option<Window>,
    /// Other errors on which the result rests, each with the limits that it must stay inside.
    pub claims: Vec<(Bound, Interval)>,
    /// The function that an elementary function's table holds.
    pub kernel: Option<Kernel>,
    /// The bits at which a seed's table is read.
    pub address: Option<TableAddress>,
    /// A recurrence has this in place of a window.
    pub induction: Option<Induction>,
}

/// The operand x as a table reads it: `1.fraction`, doubled if `odd` is set.
#[derive(Clone, Debug)]
pub struct TableAddress {
    pub fraction: Signal,
    pub odd: Bit,
}

impl Derivation {
    /// Records a table's result as the first estimate, with the errors that were proved of the
    /// table.
    pub fn seed<'g>(
        &mut self,
        name: &str,
        description: &str,
        value: Fixed<'g>,
        errors: Errors,
    ) -> Estimate<'g> {
        value.bits.described(name, description);
        let seed = self.record_table(name, description, value, errors);
        self.count_iteration();
        seed
    }

    /// Records step number `index` of a recurrence. Its `digits` are within `error` of `exact`. Its
    /// `residual` follows from `equation`, and has no error.
    pub fn recurrence_step(
        &mut self,
        index: u32,
        digits: &Fixed<'_>,
        exact: &Quantity,
        error: Interval,
        residual: &Fixed<'_>,
        equation: &str,
    ) {
        let (q, w) = (format!("q{index}"), format!("w{index}"));
        self.record(&q, "the digits so far", StepSource::Recurrence, digits, error.clone());
        self.explain([("the digits to come", error)]);
        self.last().stands_for = Some(exact.clone());
        self.count_iteration();
        self.record(&w, equation, StepSource::Recurrence, residual, Interval::zero());
    }

    /// Builds the estimate `term` as cheaply as `budget` allows. Before truncation, its error obeys
    /// `law`.
    pub fn round<'g>(
        &mut self,
        name: &str,
        term: Term<'g>,
        law: Law,
        budget: &ErrorBudget,
    ) -> Result<Estimate<'g>, Unproved> {
        let term = term.assume_range(&law.errors.range());
        let Quantization { lsb, tolerance, bias } =
            budget.quantize(&term.sum, &law.errors.absolute)?;
        let value = self.build(name, term, Some(lsb), &tolerance, bias);
        let estimate = self.conclude(name, value, law);
        budget.check(&estimate).map(|()| estimate)
    }

    /// Builds the estimate `term` in full. Its error obeys `law`.
    pub fn exact<'g>(&mut self, name: &str, term: Term<'g>, law: Law) -> Estimate<'g> {
        self.biased(name, term, law, &Dyadic::zero(), &Dyadic::zero())
    }

    /// As [`Self::exact`], but adds `bias` and leaves out at most `tolerance`.
    pub fn biased<'g>(
        &mut self,
        name: &str,
        term: Term<'g>,
        law: Law,
        tolerance: &Dyadic,
        bias: &Dyadic,
    ) -> Estimate<'g> {
        let term = term.assume_range(&law.errors.range());
        let value = self.build(name, term, None, tolerance, bias.clone());
        self.conclude(name, value, law)
    }

    /// Builds `term`, leaving out at most `tolerance`.
    pub fn truncate<'g>(&mut self, name: &str, term: Term<'g>, tolerance: &Dyadic) -> Value<'g> {
        self.build(name, term, None, tolerance, Dyadic::zero())
    }

    /// Builds a `term` whose parts nearly cancel. The caller states that it equals `small`, whose
    /// narrow range lets the sum's high columns be left out.
    pub fn cancel<'g>(
        &mut self,
        name: &str,
        term: Term<'g>,
        small: Bound,
        tolerance: &Dyadic,
    ) -> Value<'g> {
        let value = self.truncate(name, term.assume_range(&small.range), tolerance);
        let step = self.last();
        step.identities.push((step.symbol(Aspect::Sum), small.expr));
        value
    }

    /// As [`Self::cancel`], but a value that may be negative is stored negated.
    pub fn residual<'g>(
        &mut self,
        name: &str,
        term: Term<'g>,
        small: Bound,
        tolerance: &Dyadic,
    ) -> Value<'g> {
        match small.range.lo.is_negative() {
            true => -self.cancel(name, -term, -small, tolerance),
            false => self.cancel(name, term, small, tolerance),
        }
    }

    /// Builds `term + bias`, leaving out at most `tolerance`. With an `lsb`, it also rounds the sum
    /// down to a multiple of 2^lsb. The result's `cut` is all the error that this adds.
    pub fn build<'g>(
        &mut self,
        name: &str,
        Term { expr, sum }: Term<'g>,
        lsb: Option<i32>,
        tolerance: &Dyadic,
        bias: Dyadic,
    ) -> Value<'g> {
        let truncated = sum.offset(&bias).truncated(lsb, tolerance);
        let (unrounded, cut) = (truncated.unrounded(), truncated.cut());
        let (omitted, rounding) = (truncated.omitted.clone(), truncated.rounding());
        let dropped = unrounded.field(cut..truncated.lsb()).signal();
        let value = unrounded.floor(truncated.lsb());
        let sources = [
            ("omitted bits", omitted.clone()),
            ("bias", bias.clone().into()),
            ("rounding down", rounding.clone()),
        ];
        let truncation = Truncation { omitted, bias, cut, rounding, dropped };
        let (formula, error) = (expr.to_string(), truncation.total());
        value.bits.described(name, &formula);
        self.record(name, &formula, StepSource::Sum { expr, truncation }, &value, error.clone());
        self.explain(sources);
        let cut = Bound { expr: self.last().symbol(Aspect::Cut), range: error };
        Value::new(name, value).with_cut(cut)
    }

    /// States that two formulas are equal, and returns the first with the tighter of their bounds.
    pub fn equate(&mut self, left: Bound, right: Bound) -> Bound {
        self.last().identities.push((left.expr.clone(), right.expr));
        Bound { range: left.range.intersect(&right.range), ..left }
    }

    /// Checks that the value built last meets `window`, on which rounding rests. Returns its error.
    pub fn meet(&mut self, window: Window) -> Result<Interval, Unproved> {
        let step = self.last();
        let checked = window.check(step.lsb, &step.error).map(|()| step.error.clone());
        self.window = Some(window);
        checked
    }

    /// Checks that `error` lies inside `limits`, and has Gappa check it too. The error may reach a
    /// limit only if that limit is zero.
    pub fn require(&mut self, error: Bound, limits: Interval) -> Result<(), Unproved> {
        let is_allowed = |limit: &Dyadic, end: &Dyadic| limit.is_zero() || limit != end;
        let Interval { lo, hi } = &error.range;
        let holds = limits.contains(&error.range)
            && is_allowed(&limits.lo, lo)
            && is_allowed(&limits.hi, hi);
        self.claims.push((error, limits));
        holds.then_some(()).ok_or(Unproved::OutsideWindow)
    }

    /// Notes that the value built last ends a step of the iteration.
    pub fn count_iteration(&mut self) {
        self.last().is_iterate = true;
    }

    /// Makes an estimate of the value that was built last, whose error is that of `law` plus the
    /// truncation's. The law is recorded as identities for Gappa to check.
    fn conclude<'g>(&mut self, name: &str, value: Value<'g>, law: Law) -> Estimate<'g> {
        let errors = law.errors.plus(&value.cut.range);
        let exact = &errors.exact.bound.expr;
        let error = self.last().symbol(Aspect::Sum) - exact.clone();
        self.explain(law.sources);
        let step = self.last();
        step.identities.extend(law.absolute.into_iter().map(|form| (error.clone(), form)));
        step.identities.push((error / exact.clone(), law.relative));
        (step.error, step.stands_for) = (errors.absolute.clone(), Some(errors.exact.clone()));
        Estimate { name: name.into(), value, errors }
    }

    /// Appends a step for a table's result, and returns that result as an estimate.
    pub(super) fn record_table<'g>(
        &mut self,
        name: &str,
        description: &str,
        value: Fixed<'g>,
        errors: Errors,
    ) -> Estimate<'g> {
        let origin = StepSource::Table { relative: errors.relative.clone() };
        self.record(name, description, origin, &value, errors.absolute.clone());
        self.last().stands_for = Some(errors.exact.clone());
        Estimate { name: name.into(), value: Value::new(name, value), errors }
    }

    /// Appends a step for `value`, which as yet has no sources of error and no identities.
    pub(super) fn record(
        &mut self,
        name: &str,
        formula: &str,
        origin: StepSource,
        value: &Fixed<'_>,
        error: Interval,
    ) {
        self.steps.push(ProofStep {
            name: name.to_owned(),
            formula: formula.to_owned(),
            width: value.bits.width(),
            lsb: value.lsb,
            sources: Vec::new(),
            error,
            is_iterate: false,
            stands_for: None,
            origin,
            identities: Vec::new(),
            tap: Tap::new(value),
        });
    }

    /// Puts the nonzero `sources` at the front of the last step's list of error sources.
    pub(super) fn explain(&mut self, sources: impl IntoIterator<Item = (impl ToString, Interval)>) {
        let nonzero = sources.into_iter().filter(|(_, amount)| *amount != Interval::zero());
        self.last().sources.splice(..0, nonzero.map(|(name, amount)| (name.to_string(), amount)));
    }

    /// The step that was recorded last.
    pub(super) fn last(&mut self) -> &mut ProofStep {
        self.steps.last_mut().expect("a step has been recorded")
    }
}
