//! Adds up what a check sees: how many results were wrong and in which ways, and how large the
//! errors of the others were. Each block of cases has its own `Tally`, and these are merged in
//! order. Failures are grouped by kind, with one example of each.

use super::contract::Contract;
use super::describe::describe_case;
use super::example::Example;
use super::failure::Failure;
use super::kind::{FailureKind, has_subnormal_operand};
use crate::Case;
use crate::reference::{Expected, Measurement};
use itertools::Itertools;
use quorad_hdl::{Format, MOST_RESULTS, Mode, Operation, Options};
use quorad_tables::Dyadic;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

/// How many failures a report shows.
const SHOWN: usize = 10;

/// The failures of one kind.
#[derive(Clone, Debug)]
pub struct FailureGroup {
    pub count: u64,
    /// How many of them have a subnormal operand.
    pub subnormal_operands: u64,
    /// The earliest of them.
    pub example: Example,
    /// Each operation, format and mode that had a failure of this kind.
    seen: HashSet<(Operation, u8, Mode)>,
}

impl FailureGroup {
    /// The operations, formats and modes that failed, in the contract's order.
    pub fn extent(&self, contract: &Contract) -> (Vec<Operation>, Vec<Format>, Vec<Mode>) {
        let (ops, formats, modes): (Vec<_>, Vec<_>, Vec<_>) =
            self.seen.iter().copied().multiunzip();
        let indexed = (0..).zip(&contract.options.formats);
        (
            contract.options.ops.iter().copied().filter(|op| ops.contains(op)).collect(),
            indexed.filter(|(at, _)| formats.contains(at)).map(|(_, &format)| format).collect(),
            contract.modes.iter().copied().filter(|mode| modes.contains(mode)).collect(),
        )
    }
}

/// The largest errors that were seen in one result.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResultErrors {
    pub max_error_ulp: f64,
    /// The first case with that error, unless no error was measured.
    pub worst: Option<Case>,
    /// This is taken over the values that only `--abs-error` allows.
    pub max_absolute_error: f64,
}

/// What a check saw. It does not depend on how the work was split among threads.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub checked: u64,
    /// The inputs of a row unit are elements, and this is how many rows they made.
    pub rows: u64,
    /// How many inputs failed. One input may have failures of several kinds.
    pub failures: u64,
    /// The inputs whose results were not judged, because of `--dont-care`.
    pub excused: u64,
    /// How many flushes were tried on someone else's module.
    pub flushes: u64,
    /// Results of a formula that the reference could neither pass nor fail, and the first of them.
    pub unjudged: u64,
    pub first_unjudged: Option<Case>,
    /// Whether the last failure broke the handshake, and so ended the check.
    pub stopped: bool,
    /// How many results had their error measured in ulps. Those are the ones that are finite, in
    /// range and not flushed.
    pub measured: u64,
    /// How many of those are the nearest number to the exact result.
    pub nearest: u64,
    pub max_error_ulp: f64,
    /// How many results only `--abs-error` allows. They are not measured in ulps.
    pub absolute: u64,
    pub max_absolute_error: f64,
    /// How many pairs of neighbouring operands were seen, and how many had results that moved the
    /// wrong way.
    pub neighbours: u64,
    pub reversals: u64,
    /// The errors of each result, in the order of the ports.
    pub results: [ResultErrors; MOST_RESULTS],
    pub(super) error_sum: Dyadic,
    pub(super) examples: Vec<Example>,
    pub(super) groups: BTreeMap<FailureKind, FailureGroup>,
}

impl Tally {
    pub fn mean_error_ulp(&self) -> f64 {
        self.error_sum.to_f64() / self.measured.max(1) as f64
    }

    /// The first case with the largest error.
    pub fn worst_case(&self) -> Option<Case> {
        let mut results =
            self.results.iter().filter(|result| result.max_error_ulp == self.max_error_ulp);
        results.find_map(|result| result.worst)
    }

    /// Returns a warning if the reference could not judge some results.
    pub fn doubt(&self, options: &Options) -> Option<String> {
        let first = describe_case(&self.first_unjudged?, options);
        let subject = if self.rows > 0 { "function" } else { "formula" };
        Some(format!(
            "{} of {} inputs could not be judged, because the {subject}'s value there was not found \
             closely enough; the first is {first}",
            self.unjudged, self.checked
        ))
    }

    /// The first few failures.
    pub fn examples(&self) -> impl Iterator<Item = &Failure> {
        self.examples.iter().map(|example| &example.failure)
    }

    /// The same failures, each with the run that repeats it.
    pub fn first_examples(&self) -> &[Example] {
        &self.examples
    }

    /// Every example that a report may show.
    pub(super) fn examples_mut(&mut self) -> impl Iterator<Item = &mut Example> {
        self.examples.iter_mut().chain(self.groups.values_mut().map(|group| &mut group.example))
    }

    /// Lists each kind of failure, the commonest first.
    pub fn kinds(&self) -> impl Iterator<Item = (&FailureKind, &FailureGroup)> {
        self.groups.iter().sorted_by_key(|(_, group)| Reverse(group.count))
    }

    /// Counts the error of `y`, the result at position `at`. Returns it, if it is measured in ulps.
    #[inline(always)]
    pub(super) fn measure(
        &mut self,
        case: &Case,
        at: usize,
        expected: &Expected<'_>,
        y: u128,
    ) -> Option<Measurement> {
        let result = &mut self.results[at];
        if let Some(error) = expected.absolute_error(y) {
            self.absolute += 1;
            result.max_absolute_error = result.max_absolute_error.max(error);
            self.max_absolute_error = self.max_absolute_error.max(error);
            return None;
        }
        let measurement = expected.measure(y)?;
        self.measured += 1;
        self.nearest += u64::from(measurement.nearest);
        if measurement.error_ulp > result.max_error_ulp || result.worst.is_none() {
            (result.max_error_ulp, result.worst) = (measurement.error_ulp, Some(*case));
            self.max_error_ulp = self.max_error_ulp.max(measurement.error_ulp);
        }
        Some(measurement)
    }

    /// Counts a case whose outcome the reference could neither pass nor fail.
    pub(super) fn record_unjudged(&mut self, case: Case) {
        self.unjudged += 1;
        self.first_unjudged.get_or_insert(case);
    }

    /// Records a failure of `cases[at]` in the group of its kind.
    pub(super) fn record(
        &mut self,
        (at, failure): (usize, Failure),
        kind: FailureKind,
        cases: &[Case],
        contract: &Contract,
    ) {
        let (case, example) =
            (failure.case, || Example::new(failure, cases, at, contract.has_memory));
        if self.examples.len() < SHOWN {
            self.examples.push(example());
        }
        let group = self.group(kind, example);
        group.count += 1;
        group.subnormal_operands += u64::from(has_subnormal_operand(&case, &contract.options));
        group.seen.insert(case.kind());
    }

    /// Returns the group of this kind. A new group starts empty, with `example` as its example.
    fn group(&mut self, kind: FailureKind, example: impl FnOnce() -> Example) -> &mut FailureGroup {
        self.groups.entry(kind).or_insert_with(|| FailureGroup {
            count: 0,
            subnormal_operands: 0,
            example: example(),
            seen: HashSet::new(),
        })
    }

    /// Adds the tally of the cases that come next, so that the earliest examples are the ones kept.
    pub(super) fn merge(&mut self, other: Self) {
        self.checked += other.checked;
        self.rows += other.rows;
        self.failures += other.failures;
        self.excused += other.excused;
        self.flushes += other.flushes;
        self.unjudged += other.unjudged;
        self.first_unjudged = self.first_unjudged.or(other.first_unjudged);
        self.stopped |= other.stopped;
        self.measured += other.measured;
        self.nearest += other.nearest;
        self.absolute += other.absolute;
        self.max_absolute_error = self.max_absolute_error.max(other.max_absolute_error);
        self.neighbours += other.neighbours;
        self.reversals += other.reversals;
        self.error_sum = &self.error_sum + &other.error_sum;
        self.max_error_ulp = self.max_error_ulp.max(other.max_error_ulp);
        for (own, later) in self.results.iter_mut().zip(other.results) {
            own.max_absolute_error = own.max_absolute_error.max(later.max_absolute_error);
            if later.max_error_ulp > own.max_error_ulp || own.worst.is_none() {
                (own.max_error_ulp, own.worst) = (later.max_error_ulp, later.worst);
            }
        }
        self.examples.extend(other.examples);
        self.examples.truncate(SHOWN);
        for (kind, later) in other.groups {
            let group = self.group(kind, || later.example);
            group.count += later.count;
            group.subnormal_operands += later.subnormal_operands;
            group.seen.extend(later.seen);
        }
    }
}
