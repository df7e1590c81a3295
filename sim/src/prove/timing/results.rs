//! Makes the claims that the unit's Verilog gives the results of the model, which is its untimed
//! graph. Each claim is Verilog that runs the model and the machine (the unit with no stall or
//! reset) on one request, which is the bus of all data inputs, and compares what they give.

use super::buses::Bus;
use super::design::SWEEPING;
use super::model::model_verilog;
use super::reading::UnitFile;
use crate::prove::{Claim, ModelCase};
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use quorad_hdl::{Arch, Graph, Options, Role, value_of};

/// A value for `op` and one for `fmt`.
type CaseCodes = [(Role, u32); 2];

/// Makes a claim for each value of `op` and `fmt` that asks for the case. With those fixed, the
/// multiplexers in front of a multiplier that several operations share fold away.
pub fn claims(file: &UnitFile<'_>, case: &ModelCase<'_>) -> Vec<Claim> {
    let UnitFile { unit, request, response, .. } = file;
    let latencies = unit.latencies(case.op, case.format);
    let (statement, verilog) = match unit.options.arch {
        Arch::Pipelined => (
            format!("from any state, the result after {} cycles is the model's", unit.latency),
            include_str!("pipelined.v"),
        ),
        Arch::Shared | Arch::Iterative => (
            "alone after a reset, an operation gives the model's result in its stated time".into(),
            include_str!("alone.v"),
        ),
    };
    let model = match model_verilog(case.graph, request, response) {
        Ok(model) => model,
        Err(why) => return vec![case.claim("result", &statement, Err(why))],
    };
    let claim = |codes: CaseCodes| {
        let text = format!(
            "`define CODE_BITS {}\n`define CODES {}\n`define MODEL_CODES {}\n\
             `define EARLIEST {}\n`define LATEST {}\n\n{verilog}\n{model}",
            literal([(Role::Op, u32::MAX), (Role::Fmt, u32::MAX)], request),
            literal(codes, request),
            literal(case.codes(), request),
            latencies.start(),
            latencies.end(),
        );
        let (bus, graph, canonical) = (request.clone(), case.graph.clone(), case.codes());
        let explain = move |inputs: &[bool]| describe(inputs, codes, canonical, &bus, &graph);
        // A code that the unit lacks is added to the claim's name, to keep the names distinct.
        let unused = codes
            .iter()
            .filter(|code| !canonical.contains(code) && request.field(code.0).is_some());
        let suffix = unused.map(|(role, code)| format!("-{role}{code}")).join("");
        let script = file.script(&text, SWEEPING, explain);
        case.claim(&format!("result{suffix}"), &statement, script)
    };
    all_codes(case, request).into_iter().map(claim).collect()
}

/// Writes a request that has these codes, and zeros elsewhere, as a Verilog number.
fn literal(codes: CaseCodes, request: &Bus) -> String {
    let mut value = BigUint::ZERO;
    for (role, code) in codes {
        for (bit, at) in request.field(role).into_iter().flatten().enumerate() {
            value.set_bit(at.into(), code >> bit & 1 == 1);
        }
    }
    format!("{}'h{value:x}", request.bits)
}

/// All the codes that ask for a case. A code that the unit lacks acts as its first operation or
/// format.
fn all_codes(case: &ModelCase<'_>, request: &Bus) -> Vec<CaseCodes> {
    let Options { ops, formats, .. } = case.options;
    let all = |role| 0..1u32 << request.field(role).map_or(0, |at| at.len());
    let op_of = |code| *ops.iter().find(|op| u32::from(op.code()) == code).unwrap_or(&ops[0]);
    let format_of = |code| *formats.get(code as usize).unwrap_or(&formats[0]);
    let codes = iproduct!(all(Role::Op), all(Role::Fmt));
    let asking = codes.filter(|&(op, fmt)| (op_of(op), format_of(fmt)) == (case.op, case.format));
    asking.map(|(op, fmt)| [(Role::Op, op), (Role::Fmt, fmt)]).collect()
}

/// Describes a counterexample: its operands, and the model's results for them. The request is the
/// first bits of `inputs`. The unit got the codes `given`, and the model the `canonical` ones.
fn describe(
    inputs: &[bool],
    given: CaseCodes,
    canonical: CaseCodes,
    request: &Bus,
    model: &Graph,
) -> String {
    if inputs.len() < request.bits as usize {
        return "some result differs from the model's".to_owned();
    }
    let operand = |name: &str, codes: CaseCodes| {
        let code = codes.iter().find(|(role, _)| role.name() == name);
        let field = request.data().find(|(input, _)| *input == name);
        let bits = field.into_iter().flat_map(|(_, at)| at).rev();
        let value = bits.fold(BigUint::ZERO, |all, at| all * 2u8 + u8::from(inputs[at as usize]));
        code.map_or(value, |&(_, code)| code.into())
    };
    let values = model.evaluate(|name| operand(name, canonical));
    let operands = request.data().map(|(name, _)| format!("{name} = {:#x}", operand(name, given)));
    let results = (model.outputs.iter())
        .map(|port| format!("{} = {:#x}", port.name, value_of(&port.signal, &values)));
    format!("on {} it does not give the model's {}", operands.format(", "), results.format(", "))
}
