//! Holds what the claims of `result` have in common. Each is Verilog that runs the model and the machine
//! (the unit with no stall or reset) on one request, which is the bus of all data inputs, and compares what
//! they give. There is one for each operation and format, because with those fixed, the multiplexers in
//! front of a multiplier that several operations share fold away.

use super::buses::Bus;
use super::design::defined;
use super::reading::UnitFile;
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

    /// Writes the Verilog condition that the codes in `request` ask for a case.
    pub fn asks_for(&self, case: &ModelCase<'_>, request: &str) -> String {
        let each = self.all_codes(case).into_iter().map(|codes| self.with_codes(codes));
        format!(
            "({})",
            each.map(|codes| format!("({request} & `CODE_BITS) == {codes}")).format(" || ")
        )
    }

    /// Makes a claim about the operations of a case. The first input of `verilog` is `operands`. It
    /// may read two macros. `MODEL_CODES` is the usual codes of the case. `CODES` is the codes in
    /// `operands` if those ask for the case, and else the usual ones.
    pub fn about(
        &self,
        case: &ModelCase<'_>,
        [name, statement]: [&str; 2],
        verilog: Result<String, String>,
        search: &str,
    ) -> Claim {
        let usual = self.with_codes(case.codes());
        let codes =
            format!("({} ? operands & `CODE_BITS : {usual})", self.asks_for(case, "operands"));
        let macros = defined([("CODES", codes), ("MODEL_CODES", usual)]);
        let (bus, lanes, graph, codes) =
            (self.request.clone(), self.unit.lanes(), case.whole_graph(), case.codes());
        let explain = move |inputs: &[bool]| describe(inputs, codes, (&bus, lanes), &graph);
        case.claim(
            name,
            statement,
            verilog.and_then(|verilog| self.script(&(macros + &verilog), search, explain)),
        )
    }
}

/// Describes a counterexample: its operands, and the model's results for them. The request is the
/// first bits of `inputs`.
fn describe(
    inputs: &[bool],
    codes: CaseCodes,
    (request, lanes): (&Bus, u32),
    model: &Graph,
) -> String {
    if inputs.len() < request.bits as usize {
        return "some result differs from the model's".to_owned();
    }
    let of_lane = |lane: u32| {
        let operand = |name: &str| {
            let code = codes.iter().find(|(role, _)| role.name() == name);
            let field = request.data(lane).find(|(input, _)| *input == name);
            let bits = field.into_iter().flat_map(|(_, at)| at).rev();
            let value =
                bits.fold(BigUint::ZERO, |all, at| all * 2u8 + u8::from(inputs[at as usize]));
            code.map_or(value, |&(_, code)| code.into())
        };
        let values = model.evaluate(operand);
        let operands = request.data(lane).map(|(name, _)| format!("{name} = {:#x}", operand(name)));
        let results = model
            .outputs
            .iter()
            .map(|port| format!("{} = {:#x}", port.name, value_of(&port.signal, &values)));
        let place = if lanes > 1 { format!("in lane {lane}, ") } else { String::new() };
        format!(
            "{place}on {} it does not give the model's {}",
            operands.format(", "),
            results.format(", ")
        )
    };
    (0..lanes).map(of_lane).join("; or ")
}
