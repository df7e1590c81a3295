//! Writes what `quorad verify` prints, as text and as JSON. Every report has the counts and the
//! measured errors. For a generated unit it adds the error bound and the first failures. For a
//! user's Verilog module it adds how the ports were mapped, and one example of each kind of
//! failure.

use super::hints::hints;
use crate::commands::{operand_args::case_json, output::Labelled};
use crate::wording::{quoted, strings};
use itertools::Itertools;
use quorad_hdl::{Choice, Mode, Unit, counted};
use quorad_sim::verify::{
    ANY_OPERANDS, Contract, Example, FailureGroup, FailureKind, Inputs, Plan, Shard, Tally,
    describe_case,
};
use quorad_sim::{Case, foreign::ForeignModule, reference::flag, text::Notation};
use serde_json::{Value, json};
use std::path::PathBuf;

/// A finished check.
pub struct VerifyReport {
    /// The rules that the design's results had to follow.
    pub contract: Contract,
    /// The counts, errors and failures that the check found.
    pub tally: Tally,
    /// The inputs and the simulator that were used.
    pub plan: Plan,
    /// The file that the inputs came from, if any.
    pub file: Option<VectorFile>,
}

/// A file of vectors that was checked.
pub struct VectorFile {
    pub path: PathBuf,
    /// The mode that `--rm` gave to its rows.
    pub mode: Option<Mode>,
    /// How many of its rows were for another unit.
    pub skipped: u64,
}

impl VerifyReport {
    /// Reports on a generated unit, as JSON and as text.
    pub fn of_unit(&self, unit: &Unit) -> (Value, String) {
        let mut text = self.heading();
        self.add_findings(&mut text, Some(unit));
        for example in self.tally.first_examples() {
            text.row("failure", example.failure.describe_under(&self.contract));
            text.row("  to repeat", self.command(example, ""));
        }
        (self.json(Some(unit), ""), text.0)
    }

    /// Reports on a user's module, which `arguments` describe on the command line.
    pub fn of_module(&self, module: &ForeignModule, arguments: &str) -> (Value, String) {
        let Self { contract: contract @ Contract { options, .. }, tally, .. } = self;
        // The options may ask for flags and modes that the module lacks. Those were not checked.
        let flags = flag::names(if options.has_flags() { flag::ALL & !contract.flags } else { 0 });
        let modes = options.modes().into_iter().filter(|mode| !contract.modes.contains(mode));
        let modes = modes.map(Choice::name).collect_vec();
        let listed = |names: &[&str]| (!names.is_empty()).then(|| names.join(", "));

        let mut text = self.heading();
        text.row("module", format!("{}: {}", module.name(), module.timing));
        text.row("ports", module.connections().join(","));
        text.rows("open outputs", listed(&module.open_outputs()));
        text.rows("absent flags", listed(&flags));
        text.rows("absent modes", listed(&modes));
        let unexercised = module.unexercised(self.plan.simulator, tally);
        text.rows("not exercised", &unexercised);
        self.add_findings(&mut text, None);
        for (kind, group @ FailureGroup { example, .. }) in tally.kinds() {
            text.row("kind", format!("{kind} ({})", self.extent(kind, group)));
            text.row("  example", example.failure.describe_under(contract));
            match example.length() {
                Some(1) => {}
                Some(length) => text.row(
                    "  needs",
                    format!("other operations before it: a run of {length} repeats it"),
                ),
                None => text
                    .row("  needs", "other operations before it: only the whole check repeats it"),
            }
        }
        // Only one command is shown, because they are long and differ only in their operands.
        let first = tally.kinds().next().map(|(_, group)| self.command(&group.example, arguments));
        text.rows("to repeat one", first);
        let hints = hints(contract, module, tally, self.file.is_some());
        text.rows("hint", &hints);
        let mut json = self.json(None, arguments);
        json["module"] = json!({
            "name": module.name(),
            "ports": module.connections(),
            "latency": module.timing.latency,
            "hold": module.timing.holds,
            "open_outputs": module.open_outputs(),
            "unchecked_flags": flags,
            "unchecked_modes": modes,
            "dont_care": flag::names(contract.excusing_flags()),
            "excused": tally.excused,
            "flushes": tally.flushes,
            "not_exercised": unexercised,
            "hints": hints,
        });
        (json, text.0)
    }

    /// Returns a shell command that repeats a failure. If no short run does, it is the whole check.
    fn command(&self, example: &Example, module_arguments: &str) -> String {
        let Self { contract: Contract { options, .. }, plan, file, .. } = self;
        let whole_check = || {
            let inputs = match (file, plan.inputs) {
                (Some(VectorFile { path, mode, .. }), _) => {
                    let mode = mode.map_or(String::new(), |mode| format!(" --rm {mode}"));
                    format!("--vectors {}{mode}", quoted(&path.to_string_lossy()))
                }
                (None, Inputs::Exhaustive) => "--exhaustive".to_owned(),
                (None, Inputs::Samples { count, seed }) => {
                    format!("--samples {count} --random-seed {seed}")
                }
            };
            let (unit, simulator) = (options.command_line(), plan.simulator.name());
            let Shard { index, count } = plan.shard;
            format!("quorad verify {unit} --simulator {simulator} {inputs} --shard {index}/{count}")
        };
        example.command(options, plan.simulator).unwrap_or_else(whole_check) + module_arguments
    }

    /// Describes one input in JSON, with its operands in hex.
    fn input_json(&self, case: &Case) -> Value {
        let mut input = case_json(case, &self.contract.options, Notation::Hex);
        // Assigning `b` to itself adds the key as null if it is missing, so scripts can always read
        // it.
        input["b"] = input["b"].take();
        input
    }

    /// Returns the JSON report. `unit` is given for a generated unit. For a user's module,
    /// `module_arguments` holds its flags, and the caller fills in the key `module`.
    fn json(&self, unit: Option<&Unit>, module_arguments: &str) -> Value {
        let Self { contract, tally, plan, file } = self;
        let failure_json = |example @ Example { failure, .. }: &Example| {
            json!({
                "input": self.input_json(&failure.case),
                "problem": failure.describe_under(contract),
                "command": self.command(example, module_arguments),
                "operations": example.length(),
            })
        };
        let kinds = tally.kinds().map(|(kind, group)| {
            let (ops, formats, modes) = group.extent(contract);
            json!({
                "kind": kind.to_string(),
                "symptom": kind.symptom(),
                "region": kind.region,
                "count": group.count,
                "ops": strings(ops),
                "formats": strings(formats),
                "modes": strings(modes),
                "subnormal_operands": group.subnormal_operands,
                "example": failure_json(&group.example),
            })
        });
        let results = tally.results.iter().enumerate().take(contract.options.result_count());
        let results = results.map(|(at, errors)| {
            json!({
                "name": contract.options.result_name(at),
                "max_error_ulp": errors.max_error_ulp,
                "worst_input": errors.worst.map(|case| self.input_json(&case)),
                "max_absolute_error": contract.options.abs_error.map(|_| errors.max_absolute_error),
            })
        });
        let mut report = json!({
            "checked": tally.checked,
            "failures": tally.failures,
            "unjudged": tally.unjudged,
            "skipped": file.as_ref().map_or(0, |file| file.skipped),
            "exhaustive": plan.inputs == Inputs::Exhaustive && plan.shard == Shard::WHOLE && !tally.stopped,
            "shard": format!("{}/{}", plan.shard.index, plan.shard.count),
            "simulator": plan.simulator.name(),
            "error_bound_ulp": unit.map(|unit| unit.error_bound_ulp),
            "measured": tally.measured,
            "max_error_ulp": tally.max_error_ulp,
            "mean_error_ulp": tally.mean_error_ulp(),
            "worst_input": tally.worst_case().map(|case| self.input_json(&case)),
            "nearest_share": (tally.measured > 0).then(|| tally.nearest as f64 / tally.measured as f64),
            "max_absolute_error": contract.options.abs_error.map(|_| tally.max_absolute_error),
            "results": results.collect_vec(),
            "neighbours": tally.neighbours,
            "reversals": tally.reversals,
            "monotonic": (tally.neighbours > 0).then_some(tally.reversals == 0),
            "first_failures": tally.first_examples().iter().map(failure_json).collect_vec(),
            "kinds": kinds.collect_vec(),
            "stopped": tally.stopped,
            "module": null,
        });
        if contract.options.row_op().is_some() {
            report["rows"] = tally.rows.into();
        }
        report
    }

    /// Starts the text with the verdict. It is `INCOMPLETE` if nothing failed, but the reference
    /// could not judge some results.
    fn heading(&self) -> Labelled {
        let verdict = match (self.tally.failures, self.tally.unjudged) {
            (0, 0) => "PASS",
            (0, _) => "INCOMPLETE",
            _ => "FAIL",
        };
        Labelled(format!("{verdict}: {}", self.contract.options.command_line()))
    }

    /// Adds the rows that say which inputs were checked, and what errors were measured.
    fn add_findings(&self, text: &mut Labelled, unit: Option<&Unit>) {
        let Self { contract: Contract { options, .. }, tally, plan, file } = self;
        let Tally { checked, measured, absolute, neighbours, reversals, .. } = *tally;
        let outside = if options.range.is_some() { " or out of range" } else { "" };
        let has_rows = options.row_op().is_some();
        let mut kind = match (file, plan.inputs) {
            (Some(_), _) if has_rows => "from the file".to_owned(),
            (Some(VectorFile { skipped: rows, .. }), _) => {
                format!("from the file; {rows} rows for other units{outside} skipped")
            }
            (None, Inputs::Exhaustive) => "exhaustive".to_owned(),
            (None, Inputs::Samples { seed, .. }) => format!("sampled with random seed {seed}"),
        };
        if plan.shard != Shard::WHOLE {
            kind = format!("shard {}/{}, {kind}", plan.shard.index, plan.shard.count);
        }
        if tally.stopped {
            kind += ", until the handshake failed";
        }
        let simulator = plan.simulator.name();
        let inputs = if has_rows {
            &format!("elements in {}", counted(tally.rows, "row"))
        } else {
            "inputs"
        };
        text.row("checked", format!("{checked} {inputs} ({kind}) on the {simulator} simulator"));
        text.row("failures", tally.failures);
        let excusing = flag::names(self.contract.excusing_flags()).join(" or ");
        let excused = format!("{} results, where {excusing} is expected", tally.excused);
        text.rows("excused", (!excusing.is_empty()).then_some(excused));
        text.rows("flushes", (tally.flushes > 0).then_some(tally.flushes));
        // `doubt` describes the results that the reference could not judge, if there are any.
        text.rows("not judged", tally.doubt(options));
        if options.is_integer() {
            text.row("compared", "every output, bit for bit, with exact integer arithmetic");
        }
        if let Some(worst) = tally.worst_case().map(|case| describe_case(&case, options)) {
            // The share is rounded down, so that only a perfect score reads as 100%.
            let percent = (tally.nearest as f64 / measured as f64 * 1e4).floor() / 100.0;
            text.row("largest error", error_at(tally.max_error_ulp, &worst));
            let has_several = options.result_count() > 1;
            for (at, errors) in tally.results.iter().enumerate().filter(|_| has_several) {
                let worst = errors.worst.map(|case| describe_case(&case, options));
                let error = worst.map(|worst| error_at(errors.max_error_ulp, &worst));
                text.rows(&format!("  in {}", options.result_name(at)), error);
            }
            unit.into_iter().for_each(|unit| text.error_bound(unit));
            text.row("mean error", format!("{:.6} ulp", tally.mean_error_ulp()));
            text.row(
                "nearest",
                format!("{percent}% of {measured} finite results in range are the nearest number"),
            );
        }
        let log2 = tally.max_absolute_error.log2();
        let error = format!("at most 2^{log2:.3}, in the {absolute} results that need --abs-error");
        text.rows("absolute error", (absolute > 0).then_some(error));
        let order = format!(
            "{reversals} of {neighbours} pairs of neighbouring operands move the result the wrong \
             way"
        );
        text.rows("monotonicity", (neighbours > 0).then_some(order));
    }

    /// Says how many failures a group has, and what all of them have in common.
    fn extent(&self, kind: &FailureKind, group: &FailureGroup) -> String {
        // Names the values that failed, unless every value did.
        fn only<T: std::fmt::Display>(some: &[T], all: &[T]) -> Option<String> {
            (some.len() < all.len()).then(|| format!("only {}", some.iter().join(", ")))
        }
        let (contract, (ops, formats, modes)) = (&self.contract, group.extent(&self.contract));
        // One failure has nothing in common with others, and some kinds ignore the operands.
        if group.count == 1 || kind.region == ANY_OPERANDS {
            return format!("{} failed", group.count);
        }
        let is_subnormal =
            group.subnormal_operands == group.count && kind.region != "subnormal operand";
        let parts = [
            Some(format!("{} failed", group.count)),
            only(&ops, &contract.options.ops),
            only(&formats, &contract.options.formats),
            only(&modes, &contract.modes),
            is_subnormal.then(|| "only with a subnormal operand".to_owned()),
        ];
        parts.into_iter().flatten().join("; ")
    }
}

/// Says how large an error is, and where it was seen. An error just under 1 ulp does not read as 1, which
/// would not be faithful.
fn error_at(ulps: f64, case: &str) -> String {
    format!("{:.6} ulp, at {case}", if ulps < 1.0 { ulps.min(0.999_999) } else { ulps })
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_error_under_one_ulp_reads_as_under_one() {
        let printed = [0.5, 0.999_999_97, 1.0].map(|ulps| super::error_at(ulps, "a"));
        assert_eq!(printed, ["0.500000 ulp, at a", "0.999999 ulp, at a", "1.000000 ulp, at a"]);
    }
}
