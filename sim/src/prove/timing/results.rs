//! Holds what the claims of `result` have in common. Each is Verilog that runs the model and the machine
//! (the unit with no stall or reset) on one request, which is the bus of all data inputs, and compares what
//! they give. There is one for each value of `op` and `fmt`, because with those fixed, the multiplexers in
//! front of a multiplier that several operations share fold away.

use super::buses::Bus;
use super::design::{SWEEPING, defined};
use super::reading::UnitFile;
use crate::prove::loops::FINISHED;
use crate::prove::{Claim, ModelCase};
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use quorad_hdl::{Graph, Options, Role, Timetable, value_of};

/// A value for `op` and one for `fmt`.
pub type CaseCodes = [(Role, u32); 2];

impl UnitFile<'_> {
    /// A request with these codes and zeros elsewhere, as a Verilog number.
    pub fn with_codes(&self, codes: CaseCodes) -> String {
        format!(
            "{}'h{:x}",
            self.request.bits,
            self.request.carrying(codes.map(|(role, code)| (role, code.into())))
        )
    }

    /// The timing of a case of a shared or an iterative unit.
    pub fn timetable(&self, case: &ModelCase<'_>) -> &Timetable {
        let is_it = |table: &&Timetable| (table.op, table.format) == (case.op, case.format);
        self.unit.timetables.iter().find(is_it).expect("each case has a timetable")
    }

    /// All the codes that ask for a case. A code that the unit lacks acts as its first operation or format.
    pub fn all_codes(&self, case: &ModelCase<'_>) -> Vec<CaseCodes> {
        let Options { ops, formats, .. } = case.options;
        let all = |role| 0..1u32 << self.request.field(role, 0).map_or(0, |at| at.len());
        let op_of = |code| *ops.iter().find(|op| u32::from(op.code()) == code).unwrap_or(&ops[0]);
        let format_of = |code| *formats.get(code as usize).unwrap_or(&formats[0]);
        let codes = iproduct!(all(Role::Op), all(Role::Fmt));
        let asking =
            codes.filter(|&(op, fmt)| (op_of(op), format_of(fmt)) == (case.op, case.format));
        asking.map(|(op, fmt)| [(Role::Op, op), (Role::Fmt, fmt)]).collect()
    }

    /// Makes a claim called `name` for each value of the codes that asks for the case. `verilog` may read
    /// the macros `CODES`, and `MODEL_CODES` for the model. The first input of its claim is the request.
    pub fn for_each_code(
        &self,
        case: &ModelCase<'_>,
        [name, statement]: [&str; 2],
        verilog: &Result<String, String>,
    ) -> Vec<Claim> {
        let claim = |codes: CaseCodes| {
            let macros = defined([
                ("CODES", self.with_codes(codes)),
                ("MODEL_CODES", self.with_codes(case.codes())),
            ]);
            let (bus, graph, canonical) = (self.request.clone(), case.whole_graph(), case.codes());
            let lanes = self.unit.lanes();
            let explain =
                move |inputs: &[bool]| describe(inputs, [codes, canonical], (&bus, lanes), &graph);
            // A code that the unit lacks is added to the claim's name, to keep the names distinct.
            let is_unused = |code: &&(Role, u32)| {
                !canonical.contains(code) && self.request.field(code.0, 0).is_some()
            };
            let suffix = codes
                .iter()
                .filter(is_unused)
                .map(|(role, code)| format!("-{role}{code}"))
                .join("");
            let script = verilog
                .clone()
                .and_then(|verilog| self.script(&(macros + &verilog), SWEEPING, explain));
            case.claim(&format!("{name}{suffix}"), statement, script)
        };
        self.all_codes(case).into_iter().map(claim).collect()
    }
}

/// Describes a counterexample: its operands, and the model's results for them. The request is the
/// first bits of `inputs`. The unit got the codes `given`, and the model the `canonical` ones.
fn describe(
    inputs: &[bool],
    [given, canonical]: [CaseCodes; 2],
    (request, lanes): (&Bus, u32),
    model: &Graph,
) -> String {
    if inputs.len() < request.bits as usize {
        return "some result differs from the model's".to_owned();
    }
    let of_lane = |lane: u32| {
        let operand = |name: &str, codes: CaseCodes| {
            let code = codes.iter().find(|(role, _)| role.name() == name);
            let field = request.data(lane).find(|(input, _)| *input == name);
            let bits = field.into_iter().flat_map(|(_, at)| at).rev();
            let value =
                bits.fold(BigUint::ZERO, |all, at| all * 2u8 + u8::from(inputs[at as usize]));
            code.map_or(value, |&(_, code)| code.into())
        };
        let values = model.evaluate(|name| operand(name, canonical));
        let operands =
            request.data(lane).map(|(name, _)| format!("{name} = {:#x}", operand(name, given)));
        let results = model.outputs.iter().filter(|port| port.name != FINISHED);
        let results =
            results.map(|port| format!("{} = {:#x}", port.name, value_of(&port.signal, &values)));
        let place = if lanes > 1 { format!("in lane {lane}, ") } else { String::new() };
        format!(
            "{place}on {} it does not give the model's {}",
            operands.format(", "),
            results.format(", ")
        )
    };
    (0..lanes).map(of_lane).join("; or ")
}
