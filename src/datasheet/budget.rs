//! The datasheet's error budget, and the limits of what it proves.

use super::{list, table};
use crate::Unit;
use itertools::Itertools;
use quorad_hdl::{Evidence, Proof, ProofStep};

pub fn budget(unit: &Unit) -> String {
    let proofs = &unit.hardware.proofs;
    let key = proofs.iter().any(|proof| !proof.steps.is_empty()).then(|| {
        "Each row is a value of the datapath. Its error is the value less the one it stands for, \
         bounded over all operands, and rounded here to three digits."
            .to_owned()
    });
    key.into_iter().chain(proofs.iter().map(derivation)).join("\n\n")
}

fn derivation(proof: &Proof) -> String {
    let Proof { op, format, summary, steps, conclusion, .. } = proof;
    let header = ["value", "formula", "bits", "last bit", "sources of error", "error"];
    let steps = if steps.is_empty() {
        String::new()
    } else {
        table(header, steps.iter().map(row)) + "\n\n"
    };
    let saving = proof.saving.map_or(String::new(), |saving| format!(" Table search: {saving}."));
    let arithmetic = match proof.evidence {
        _ if proof.steps.is_empty() => "",
        Evidence::TableInDoubles => {
            " The table's error was found by comparing every case with the function in IEEE \
             doubles, and includes a margin of 2^-49 for their rounding. Any other bound is in \
             exact arithmetic."
        }
        _ => " Every bound is in exact arithmetic.",
    };
    format!("### {op}, {format}\n\nMethod: {summary}.{saving}{arithmetic}\n\n{steps}{conclusion}")
}

fn row(step: &ProofStep) -> [String; 6] {
    let mut sources = step.sources.iter().map(|(source, error)| format!("{source} `{error}`"));
    [
        format!("`{}`", step.name),
        format!("`{}`", step.formula),
        step.width.to_string(),
        format!("2^{}", step.lsb),
        sources.join("; "),
        format!("`{}`", step.error),
    ]
}

pub fn scope(unit: &Unit) -> String {
    let (name, proofs) = (unit.name(), &unit.hardware.proofs);
    let several_formats = unit.hardware.options.formats.len() > 1;
    let ops = |monotonic| {
        let mut ops = proofs.iter().filter(|proof| proof.monotonic == monotonic).map(|proof| {
            let format =
                if several_formats { format!(" of {}", proof.format) } else { String::new() };
            format!("{}{format}", proof.op)
        });
        Some(ops.join(", ")).filter(|ops| !ops.is_empty())
    };
    let bound = unit.hardware.stated_bound();
    let error = if !unit.hardware.is_bound_proved() {
        format!("**Not proved**: the error bound. The instruction is specified to be {bound}.")
    } else if proofs.iter().all(|proof| proof.evidence == Evidence::Saturation) {
        "**Proved** from the formats' ranges: every result saturates or is zero.".to_owned()
    } else {
        format!(
            "**Proved** when the unit was generated: the error budget of the significand, and from \
             it the bound on every finite result in range: {bound}."
        )
    };
    list([
        Some(error),
        ops(true).map(|ops| {
            format!("**Proved** for {ops}: within a binade of results, a larger operand never moves the result the wrong way.")
        }),
        ops(false).map(|ops| format!("**Not proved** for {ops}: monotonicity. `quorad verify` counts the reversals that it sees.")),
        Some(format!(
            "**Not proved**, but left to simulation: unpacking, special values, exponents, the \
             logic that rounds and packs, flags, timing, and that the Verilog is the circuit that \
             was analysed. Generating runs no simulation. `{name}_tb.v` checks a few hundred \
             operations, and `quorad verify --config {name}.json --simulator verilator` as many as \
             you ask for."
        )),
        Some("**Estimated**: cell counts and the clock.".to_owned()),
    ])
}
