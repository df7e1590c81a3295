//! Traces one operation: every intermediate value, with its error and the cycle in which it
//! appears.
//!
//! It evaluates the graph on which the proof was made, reads each step of the proof from that, and
//! compares it with the exact quantity that the step stands for.
//!
//! The *proof* is the derivation of the unit's error bound, and a *step* is one named value in it.

use crate::bound::{ProofStep, Quantity, StepSource, Tap};
use crate::datapath::formula::InnerValue;
use crate::datapath::operator::definition;
use crate::ir::{Graph, Signal, drivers, value_of};
use crate::spec::{Format, Operation, Options, Role};
use crate::unit::{Proof, Unit};
use itertools::Itertools;
use num_bigint::BigUint;
use quorad_tables::{Dyadic, Interval};

/// A value's error is worked out to this many bits below the value's last bit.
const EXTRA_BITS: u32 = 128;

/// What one operator computed from its operands' significands.
pub struct Trace {
    /// In a formula, the name of the value that this operator gives.
    pub value: Option<String>,
    /// The method, in a line.
    pub summary: String,
    /// A zero, an infinity or a NaN decides the result, and the values are ignored.
    pub is_special: bool,
    /// The result is too large for the steps that were built, and the values are ignored.
    pub overflows: bool,
    /// The function that is computed of the significands, as in `1/sqrt(x)`.
    pub core: String,
    /// A quotient's dividend.
    pub n: Option<Dyadic>,
    /// The significand of the divisor, or of the only operand.
    pub x: Dyadic,
    /// `x` is what a range reduction made of the operand, for a table.
    pub is_reduced: bool,
    /// The result's magnitude is `core` times 2 to this power. For `rem`, it is the
    /// quotient's magnitude.
    pub scale: i32,
    pub values: Vec<Traced>,
}

/// One step of the proof, with the value that it has for these operands.
pub struct Traced {
    pub name: String,
    pub formula: String,
    pub value: Dyadic,
    /// The weight of its last bit, as a power of two.
    pub lsb: i32,
    /// Its error, if it approximates the result or the operand's inverse.
    pub approximation: Option<Approximation>,
    /// The first cycle in which it can be read. Cycle 0 ends with the edge that takes the
    /// operation. `None` if the hardware needs only the value's parts.
    pub cycle: Option<u32>,
}

/// How far a traced value is from the exact quantity that it stands for.
pub struct Approximation {
    /// The quantity that the value approximates, such as `1/sqrt(x)`.
    pub of: String,
    /// The value less the exact one.
    pub error: Dyadic,
    /// The error is proved to lie in this interval, whatever the operands are.
    pub bound: Interval,
}

/// Returns one trace for each operator of the operation, on these encoded `operands`. An operation
/// that is a processor's instruction or a table lookup has no derivation, and gives none.
pub fn trace(unit: &Unit, op: Operation, format: Format, operands: &[u128]) -> Vec<Trace> {
    let proofs = unit.proofs.iter().filter(|proof| (proof.op, proof.format) == (op, format));
    proofs.flat_map(Proof::derivations).filter_map(|proof| traced(unit, proof, operands)).collect()
}

/// Returns each value inside a formula of operators, with what it is on these encoded `operands`,
/// and the first cycle in which it can be read.
pub fn trace_inner<'u>(
    unit: &'u Unit,
    proof: &'u Proof,
    operands: &[u128],
) -> Vec<(&'u InnerValue, String, Option<u32>)> {
    let Some((values, graph)) = &proof.inner else { return Vec::new() };
    let nodes = evaluated(graph, &unit.options, (proof.op.code(), proof.format), operands);
    values
        .iter()
        .map(|value| (value, value.read(&nodes), stage_of(unit, proof, &value.digits)))
        .collect()
}

/// Returns the value of each node of `graph`, for the operation with this code.
fn evaluated(
    graph: &Graph,
    options: &Options,
    (code, format): (u8, Format),
    operands: &[u128],
) -> Vec<BigUint> {
    let format = options.format_code(format);
    let operands = operands.iter().enumerate().map(|(at, &bits)| (Role::Operand(at), bits));
    let inputs = [(Role::Op, code.into()), (Role::Fmt, format as u128)].into_iter().chain(operands);
    graph.evaluate(|port| {
        let input = inputs.clone().find(|(role, _)| role.name_in(options) == port);
        input.map_or(0, |(_, bits)| bits).into()
    })
}

/// Traces one operator, or returns `None` if its proof has no derivation to follow.
fn traced(unit: &Unit, proof: &Proof, encodings: &[u128]) -> Option<Trace> {
    let (derived, graph) = proof.derived.as_ref()?;
    let (op, format) = (proof.op, proof.format);
    // The graph is that of the part of the unit that has this format.
    let options = &unit.options.parts().into_iter().find(|part| part.formats.contains(&format))?;
    // The root of a negative integer is treated as a special case.
    let is_negative = |bits| format.decode(bits).0;
    let is_imaginary = options.is_integer() && !op.is_binary() && is_negative(encodings[0]);

    // The graph of an integer's core takes magnitudes. Every other graph takes the unit's ports.
    let takes_magnitudes = options.is_integer() && derived.too_large.is_none();
    let code = derived.core.filter(|_| takes_magnitudes).map_or(op.code(), |core| core as u8);
    let operand = |(at, &bits): (usize, &u128)| match takes_magnitudes {
        true => options.operand_format(at, format).decode(bits).1,
        false => bits ^ options.box_mask(format),
    };
    let operands = encodings.iter().enumerate().map(operand).collect_vec();
    let values = evaluated(graph, options, (code, format), &operands);

    // Read the significands, and say what is computed of them.
    let operands = derived.derivation.operands.iter();
    let operands = operands.map(|(symbol, tap)| (symbol.clone(), tap.read(&values))).collect_vec();
    let (x, n) = (operands.first()?.1.clone(), operands.get(1).map(|operand| operand.1.clone()));
    // The hardware doubles an inverse to make it a significand, except where x is 1 and the
    // exponent has allowed for that already. If it is doubled, `scale` is one more than the
    // exponent.
    let is_one = !derived.carries && x == Dyadic::one();
    let power = derived.core.map(|core| definition(core).significand_function());
    let doubled = power.is_some_and(|power| power.is_inverse()) && !is_one;
    // Name the function of the significands. An elementary function has no such formula, so the
    // name of its last step is used.
    let core = power.map(|power| power.exact().meaning.to_string().replace(' ', ""));
    let core = core.or_else(|| Some(proof.steps.last()?.name.clone()))?;

    // Read each step of the proof, unless a special case or an overflow decides the result.
    let is_set = |bits: &Signal| value_of(bits, &values) != BigUint::ZERO;
    let is_special = is_imaginary || is_set(&derived.special);
    let overflows = !is_special && derived.too_large.iter().any(is_set);
    let steps = if is_special || overflows { &[][..] } else { &proof.steps };
    let row = |(index, step): (usize, &ProofStep)| {
        let (value, bits) = (step.tap.read(&values), step.lsb.unsigned_abs() + EXTRA_BITS);
        // Find the name and the exact value of what the step approximates. An elementary function's
        // table approximates its kernel, the function of the reduced operand.
        let approximated = match (derived.derivation.kernel, &step.origin) {
            (Some(kernel), StepSource::Table { .. }) => {
                Some((kernel.to_string(), kernel.at(&x).lo))
            }
            // An elementary function's exact result is not a formula of the table's operand.
            _ if derived.derivation.is_reduced() => None,
            _ => step.stands_for.as_ref().map(|Quantity { meaning, .. }| {
                (meaning.to_string().replace(' ', ""), meaning.approximate(&operands, bits))
            }),
        };
        let bound = step.error.clone();
        let approximation =
            approximated.map(|(of, exact)| Approximation { of, error: &value - exact, bound });
        let (name, formula, lsb) = (step.name.clone(), step.formula.clone(), step.lsb);
        let cycle = cycle_of(unit, proof, index);
        Traced { name, formula, value, lsb, approximation, cycle }
    };
    let (exponent, bias) = &derived.exponent;
    Some(Trace {
        value: proof.value.clone(),
        summary: proof.summary.clone(),
        is_special,
        overflows,
        is_reduced: derived.derivation.kernel.is_some(),
        core,
        scale: exponent.read(&values).to_f64() as i32 - bias + i32::from(doubled),
        values: steps.iter().enumerate().map(row).collect(),
        n,
        x,
    })
}

/// The cycle in which the proof's step with this index can first be read. It comes from the
/// operation's timetable or, in a pipeline, from the stage of the step's last node.
fn cycle_of(unit: &Unit, proof: &Proof, index: usize) -> Option<u32> {
    if let Some(timetable) = unit.timetable(proof.op, proof.format) {
        return timetable.steps.get(index).map(|step| step.0);
    }
    stage_of(unit, proof, &proof.steps[index].tap)
}

/// The pipeline stage of the last node behind `tap`, unless the hardware needs only its parts.
fn stage_of(unit: &Unit, proof: &Proof, tap: &Tap) -> Option<u32> {
    let last = proof.first_origin + drivers(&tap.signal).max()?;
    let computes = unit.netlist.nodes.iter().filter(|node| node.origins.contains(&last));
    computes.map(|node| node.stage).max()
}
