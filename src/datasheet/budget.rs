//! Writes the last two sections of a unit's Markdown datasheet. A unit has a `Proof` of its error
//! bound for each operation and format. "Error budget" prints the steps of each proof as a table.
//! "What is proved" says what those proofs cover, and what is only tested or estimated.

use super::markdown::{list, table};
use crate::wording::operation;
use itertools::Itertools;
use quorad_hdl::{Arch, Evidence, InnerValue, Language, Options, Proof, ProofStep, Unit};

/// A long table of a digit recurrence shows only this many rows at each end. Each step of the
/// recurrence has two rows.
const END_ROWS: usize = 4;

/// Writes the error budget: a legend, and then a subsection for each group of like proofs.
pub fn budget(Unit { proofs, options, .. }: &Unit) -> String {
    let subject = match options.arch {
        Arch::Iterative => "the loop, with its steps written out one after another",
        Arch::Pipelined | Arch::Shared => "the datapath",
    };
    let legend = format!(
        "This section derives the error bound, and you do not need it to connect the unit. Each \
         row is a value inside {subject}. Its error is that value minus the exact quantity that it \
         stands for. Its bounds hold for all operands, and are rounded here to three digits. In a \
         quotient or a root, `x` is the divisor or the only operand and `n` is the dividend, each \
         scaled by a power of two. The other values are scaled with them, so their bits' weights \
         need not be those of the result port."
    );
    let has_steps = proofs.iter().flat_map(Proof::derivations).any(|proof| !proof.steps.is_empty());
    // Integer formats run on one core, so their proofs are alike and share one subsection.
    let alike = |a: &Proof, b: &Proof| {
        a.op == b.op
            && (a.format == b.format
                || [a, b].iter().all(|proof| options.is_integer_on(proof.format))
                    && a.conclusion == b.conclusion)
    };
    // Each proof gives the group of those like it, and a group that repeats is dropped.
    let groups = proofs.iter().map(|proof| proofs.iter().filter(|other| alike(proof, other)));
    let groups = groups.map(Itertools::collect_vec).unique_by(|all| (all[0].op, all[0].format));
    has_steps.then_some(legend).into_iter().chain(groups.map(|all| derivation(&all))).join("\n\n")
}

/// Writes one subsection for proofs that differ only in their formats.
fn derivation(proofs: &[&Proof]) -> String {
    let (proof, format) = (proofs[0], proofs.iter().map(|proof| proof.format).join(", "));
    // A formula of operators lists its values and draws its conclusion, and then describes each
    // operator that has steps of its own.
    let whole = match proof.inner_values() {
        [] => method(proof),
        values => [inner_values(values), proof.conclusion.clone()]
            .into_iter()
            .chain(proof.parts.iter().map(method))
            .join("\n\n"),
    };
    format!("### {}, {format}\n\n{whole}", proof.op)
}

/// Writes the table of the values inside a formula.
fn inner_values(values: &[InnerValue]) -> String {
    let row = |value: &InnerValue| {
        let InnerValue { name, call, method, error, .. } = value;
        [format!("`{name}`"), format!("`{call}`"), method.clone(), value.width(), error.to_string()]
    };
    let table =
        table(&["value", "is", "built as", "width", "error"], values.iter().map(row).collect_vec());
    format!(
        "The error of each value includes the errors of its operands. Where both a relative and an \
         absolute error are given, the value is within the larger of them. A value that is too \
         large or too small to affect any result may be replaced by another that is just as \
         harmless. In the tables after this one, `x` and `n` are an operator's own operands or \
         their significands.\n\n{table}"
    )
}

/// Describes a proof's method, its steps, and what follows from them.
fn method(proof: &Proof) -> String {
    let Proof { summary, steps, conclusion, .. } = proof;
    let header = ["value", "formula", "bits", "last bit", "sources of error", "error"];
    let mut rows = steps.iter().map(row).collect_vec();
    // Leave out the middle of a recurrence, if it is longer than each end that stays.
    if proof.evidence == Evidence::Induction && rows.len() > 3 * END_ROWS {
        let middle = END_ROWS..rows.len() - END_ROWS;
        let gap = ["...", &format!("{} more steps", middle.len() / 2), "", "", "", ""];
        rows.splice(middle, [gap.map(str::to_owned)]);
    }
    let listing = if rows.is_empty() { String::new() } else { table(&header, rows) + "\n\n" };
    let saving = proof.saving.map_or(String::new(), |saving| format!(" Table search: {saving}."));
    let arithmetic = match proof.evidence {
        _ if steps.is_empty() => "",
        Evidence::TableInDoubles => {
            " The table's error was found by comparing every case with the function in IEEE \
             doubles, and includes a margin of 2^-49 for their rounding. Every other bound was \
             computed in exact arithmetic."
        }
        Evidence::Induction => {
            " The bound follows by induction on the steps. `quorad prove` checks that induction, \
             and `quorad gen` does not."
        }
        _ => " Every bound was computed in exact arithmetic.",
    };
    format!("Method: {summary}.{saving}{arithmetic}\n\n{listing}{conclusion}")
}

/// Returns the cells of one step of a proof.
fn row(ProofStep { name, formula, width, lsb, sources, error, .. }: &ProofStep) -> [String; 6] {
    let sources = sources.iter().map(|(source, error)| format!("{source} `{error}`")).join("; ");
    [
        format!("`{name}`"),
        format!("`{formula}`"),
        width.to_string(),
        format!("2^{lsb}"),
        sources,
        format!("`{error}`"),
    ]
}

/// Lists what is proved of the unit, what is only tested, and what is estimated.
pub fn scope(unit: &Unit, name: &str) -> String {
    let (Unit { proofs, options, .. }, is_integer) = (unit, unit.options.is_integer());
    // Names the operations that are proved monotonic, or those that are not.
    let ops_with_monotonic = |monotonic| {
        let chosen = proofs
            .iter()
            .filter(|proof| proof.monotonic == monotonic && !options.is_integer_on(proof.format));
        let ops = chosen.map(|proof| operation(proof, options)).join(", ");
        (!ops.is_empty()).then_some(ops)
    };

    // Say what is proved of the error, and how.
    let bound = unit.stated_bound();
    let all_rest_on = |evidence| proofs.iter().all(|proof| proof.evidence == evidence);
    let is_exhaustive = all_rest_on(Evidence::EveryInput);
    // Nothing checks an induction as the unit is generated.
    let how = match proofs.iter().any(|proof| proof.evidence == Evidence::Induction) {
        true => "by the argument above",
        false => "when the unit was generated",
    };
    let error = if !unit.is_bound_proved() {
        format!("**Not proved**: the error bound. The instruction is specified to be {bound}.")
    } else if is_integer {
        format!(
            "**Proved** {how}: the error budget above, by which the truncated quotient or root of \
             the magnitudes is exact."
        )
    } else if is_exhaustive {
        format!(
            "**Proved** when the unit was generated, by running every operand through its \
             arithmetic, with no clock: the special values, any flags, and the bound on every \
             finite result in range: {bound}. The proof trusts the accuracy of the libraries \
             `libm` and `dashu-float`."
        )
    } else if all_rest_on(Evidence::Saturation) {
        "**Proved** from the formats' ranges: every result saturates or is zero.".to_owned()
    } else if proofs.iter().any(|proof| !proof.inner_values().is_empty()) {
        let trusted = match unit.rows {
            Some(_) => "what the definition states of its values' ranges",
            None => "the identities by which the formula was rewritten",
        };
        format!(
            "**Proved** {how}: the error of each value above, and from them the bound on every \
             finite result in range: {bound}. The proof trusts each operator's rule for how its \
             operands' errors reach its result, and {trusted}."
        )
    } else {
        format!(
            "**Proved** {how}: the error budget of the significand, and from it the \
             bound on every finite result in range: {bound}."
        )
    };

    // Name what generating leaves to the test bench and to `verify`.
    let unproved_parts = match is_integer {
        true => "signs, zero operands, the logic that shifts and truncates, remainders, flags",
        false if is_exhaustive => "the handshake",
        false => "unpacking, special values, exponents, the logic that rounds and packs, flags",
    };
    let folding = match options.arch {
        Arch::Iterative => "that the loop gives the unrolled steps' results, ",
        Arch::Pipelined | Arch::Shared => "",
    };
    let timed = if is_exhaustive { "clocked " } else { "" };
    let (is_vhdl, extension) = (options.language == Language::Vhdl, options.language.extension());
    let source = if is_vhdl { "VHDL" } else { "Verilog" };
    list([
        Some(error),
        ops_with_monotonic(true).map(|ops| {
            format!("**Proved** for {ops}: monotonicity within a binade of results. If one operand grows, the result never moves in the opposite direction to the exact result.")
        }),
        ops_with_monotonic(false).map(|ops| format!("**Not proved** for {ops}: monotonicity, which is that the result never moves in the \
             opposite direction to the exact result when one operand grows. `quorad verify` counts the exceptions that it sees.")),
        Some(format!(
            "**Not proved** by `quorad gen`, which runs no prover and no {timed}simulation: \
             {folding}{unproved_parts}, timing, and that the {source} is the circuit that was \
             analysed. `{name}_tb.{extension}` checks a few hundred operations, and `quorad verify \
             --config {name}.json --simulator verilator` as many as you ask for."
        )),
        is_vhdl.then(|| {
            format!(
                "**`prove` and `verify` do not read `{name}.vhd`.** They check the Verilog of the \
                 same netlist. Only the test bench runs the VHDL."
            )
        }),
        unit.rows.is_none().then(|| how_to_prove(options, name)),
        Some("**Estimated**: cell counts and the clock.".to_owned()),
    ])
}

/// Says how to run `quorad prove` on this unit.
fn how_to_prove(options: &Options, name: &str) -> String {
    let verilog = format!(" --verilog {}.v", options.unit_module(name));
    let file = if options.language == Language::Vhdl { "" } else { &verilog };
    format!(
        "**To prove the Verilog**, run `quorad prove --config {name}.json{file}`. Outside tools \
         then check that the Verilog keeps its handshake and equals the model of its arithmetic \
         that was analysed here, and that the model meets its specification. Each claim is \
         reported as proved, refuted or open. The proof trusts those tools, and quorad's scripts \
         for them, which `--keep DIR` saves for you to read."
    )
}
