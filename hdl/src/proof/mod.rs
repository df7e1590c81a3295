//! What is proved about each operation, in the words that the datasheet uses.

mod gappa;

use crate::options::{Accuracy, Operation, Options};
use crate::plan::{Plan, always_saturates, saturates};
use crate::trace::Taps;
use crate::unit::core::{Recipe, Refinement};
use crate::unit::ending::{Ending, Grid};
use crate::unit::seed::Saving;
use crate::unit::{Derived, Job};
use crate::{Device, Format, ProofStep};
use gappa::Claim;

/// What an operation's error bound rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// Integers and exact intervals throughout.
    ExactArithmetic,
    /// The same, but the table was compared with the function in doubles, plus a margin.
    TableInDoubles,
    /// Every result saturates, so none has an error to bound.
    Saturation,
    /// The instruction's definition. Generating checks nothing.
    Specification,
}

/// Why one operation's results are right.
#[derive(Clone, Debug)]
pub struct Proof {
    pub op: Operation,
    pub format: Format,
    /// The method, in a line.
    pub summary: String,
    pub evidence: Evidence,
    /// Every operand gives the same result.
    pub constant: bool,
    pub steps: Vec<ProofStep>,
    /// The condition on the last step's error, and what follows from it.
    pub conclusion: String,
    /// Proved: within one binade of results, a larger operand never moves the result the wrong way.
    pub monotonic: bool,
    /// What the search for a small table saved and cost, if there was one.
    pub saving: Option<Saving>,
    pub(crate) claim: Option<Claim>,
    pub(crate) taps: Option<Taps>,
}

impl Proof {
    pub(crate) fn new(
        options: &Options,
        op: Operation,
        Plan { ending, jobs }: &Plan,
        derivations: &[Derived],
    ) -> Self {
        let core = |op| jobs.iter().position(|job| job.op == op);
        let index = core(op).or(core(Operation::Div)).expect("every operation has a core");
        let (job, derivation) = (&jobs[index], &derivations[index]);
        let (table, table_is_result) = match &job.recipe {
            Recipe::Lookup => (None, true),
            Recipe::Seeded { table, refinement } => {
                let table = table.fitted().expect("the planner has fitted each table");
                (Some(table), refinement.table_is_result(job.op))
            }
        };
        // Correct rounding is monotonic, and so is a table of every rounded result.
        let monotonic = ending.grid != Grid::Faithful
            || table_is_result && table.is_none_or(|table| table.is_monotonic());
        let saving = table.and_then(|table| Saving::new(table, &Device::for_options(options)));
        let evidence = match table.is_some_and(|table| table.uses_doubles()) {
            true => Evidence::TableInDoubles,
            false => Evidence::ExactArithmetic,
        };
        let shared = if op == job.op { "" } else { "the divider with a dividend of 1: " };
        let proof = Self {
            op,
            format: ending.format,
            summary: format!("{shared}{}", summary(job)),
            evidence,
            constant: false,
            steps: derivation.derivation.steps.clone(),
            conclusion: conclusion(job, derivation, ending),
            monotonic,
            saving,
            claim: Claim::new(job, &derivation.derivation, ending),
            taps: Some(derivation.taps.clone()),
        };
        if saturates(options, op, ending.format) { proof.saturated(options) } else { proof }
    }

    /// What is left to say when no result depends on the core.
    fn saturated(self, options: &Options) -> Self {
        let is_signed = matches!(self.format, Format::Fixed(fixed) if fixed.signed);
        let constant = !is_signed && self.op != Operation::Sqrt;
        let outcome = match constant {
            true => "every result saturates, so y is constant",
            false => "every result saturates or is zero",
        };
        // Beside an operation that needs one, the core is built all the same.
        let method = if always_saturates(options, self.format) { "none" } else { &self.summary };
        Self {
            summary: format!("{method}; {outcome}"),
            evidence: Evidence::Saturation,
            constant,
            steps: Vec::new(),
            conclusion: format!(
                "No exact result lies strictly between 0 and ±1, and {} ends there. An \
                 `--out-format` with integer bits has room for the results.",
                options.result_format(self.format)
            ),
            monotonic: true,
            saving: None,
            claim: None,
            ..self
        }
    }
}

fn summary(job: &Job) -> String {
    let Recipe::Seeded { table, refinement } = &job.recipe else {
        return "a table of every result".to_owned();
    };
    let count = |n: u32, what: &str| format!("{n} {what} step{}", if n == 1 { "" } else { "s" });
    // Rounded down, so that the seed is at least this good.
    let seed_bits = (-10.0 * table.relative_error().magnitude().to_f64().log2()).floor() / 10.0;
    let seed = format!("{} seed of {seed_bits:.1} bits", table.family());
    match *refinement {
        Refinement::None if refinement.table_is_result(job.op) => table.describe(),
        Refinement::None => format!("{seed}, times the dividend"),
        _ if refinement.steps() == 0 => format!("{seed}, times the operand"),
        Refinement::Goldschmidt { steps, .. } => format!("{seed}, {}", count(steps, "Goldschmidt")),
        Refinement::Newton { .. } => {
            format!("{seed}, {}", count(refinement.steps(), "Newton-Raphson"))
        }
    }
}

fn conclusion(job: &Job, derivation: &Derived, ending: &Ending) -> String {
    if matches!(job.recipe, Recipe::Lookup) {
        return "Each stored result was computed exactly, in integers.".to_owned();
    }
    let (low, high) = (derivation.error.lo.to_f64(), derivation.error.hi.to_f64());
    // Outward, so that the printed interval is still a bound.
    let (low, high) = ((low * 1e6).floor() / 1e6, (high * 1e6).ceil() / 1e6);
    let condition = match ending.grid {
        Grid::Faithful => {
            "That is strictly inside (-1, 1), so it is one of the exact result's two neighbours \
             at that precision, and an exact result is exact."
        }
        Grid::Midpoint => {
            "That is strictly inside (-1.5, 0.5), so the nearest result is the estimate or the \
             next one up. No exact result is a midpoint, and the sign of the exact remainder at \
             the midpoint between the two decides."
        }
        Grid::Guarded => {
            "That is strictly inside (-0.5, 0.5), and the estimate is a multiple of half a unit, \
             so no other result or midpoint lies between it and the exact result. The sign and \
             zeroness of the exact remainder then give the guard and sticky bits, for every mode."
        }
    };
    format!(
        "The last estimate's error is in [{low}, {high}] units of the significand's last place, \
         2^-{}. {condition}",
        ending.bits
    )
}

/// The largest error of one job's results, in units of their last place, rounded up.
pub(crate) fn error_bound_ulp(options: &Options, ending: &Ending, derivation: &Derived) -> f64 {
    match options.accuracy {
        Accuracy::Correct => options.rounding.error_bound_ulp(),
        _ if always_saturates(options, ending.format) => 1.0,
        _ => {
            let unused = (ending.packed_bits() - ending.bits) as i32;
            let error = derivation.error.rounded_out(16).magnitude().scaled(unused).to_f64();
            // Shifting halves the error at least, and truncates.
            if ending.shifts() { error.max(1.0) } else { error }
        }
    }
}

/// The largest relative error of one job's `Nbits` results, before any shift truncates them.
pub(crate) fn relative_error_bound(
    options: &Options,
    ending: &Ending,
    derivation: &Derived,
) -> Option<f64> {
    let Accuracy::Bits(bits) = options.accuracy else { return None };
    // The significand is at least 1.
    let error = derivation.error.rounded_out(16).magnitude().scaled(-(ending.bits as i32));
    // A core with fewer bits than were asked for is within the ulp that fixed point may add.
    Some(error.to_f64().min((-f64::from(bits)).exp2()))
}
