//! Makes the claim `order` of a shared unit, whose monitor is `order.v`.

use super::schedule::{GuessedSchedule, GuessedStart, mask_and_value};
use crate::prove::timing::design::{ORDER, defined, mistimed, with_registers};
use crate::prove::timing::reading::UnitFile;
use crate::prove::{Claim, ModelCase};
use itertools::{Itertools, iproduct, izip};
use quorad_hdl::{Format, Role};

pub fn claim(
    file: &UnitFile<'_>,
    cases: &[ModelCase<'_>],
    schedule: Result<&GuessedSchedule, String>,
) -> Claim {
    let script = schedule.and_then(|schedule| {
        // This macro looks up what the monitor must know of the operation that was taken last.
        let rows = izip!(cases, &schedule.starts).map(|(case, start)| {
            let GuessedStart { pattern, latest, steps_after, .. } = start;
            let ([mask, value], interval) =
                (mask_and_value(pattern), file.timetable(case).interval);
            let row =
                format!("{{{mask}, {value}, 32'd{steps_after}, 32'd{latest}, 32'd{interval}}}");
            format!("{} ? {row} : ", file.asks_for(case, "codes"))
        });
        let subnormal = cases.iter().map(|case| {
            format!("{} && ({})", file.asks_for(case, "request"), has_subnormal(file, case))
        });
        let macros = defined([
            ("SCHEDULE", format!("({}0)", rows.format(""))),
            ("HAS_SUBNORMAL", format!("({})", subnormal.format(" || "))),
        ]);
        // These are the bits of the fields of `state`.
        let (ages, core) = (file.unit.latency + 1, schedule.ready.len() as u32);
        let (state, merging) =
            with_registers(1 + core + 3 * ages + file.unit.interval + file.request.bits);
        let claim = schedule.macros() + &macros + &state + include_str!("order.v");
        file.script(&claim, &format!("{merging}; pdr"), mistimed)
    });
    Claim::new("order", ORDER, script)
}

/// Writes the Verilog condition that some lane of `request` has a subnormal operand of this case.
fn has_subnormal(file: &UnitFile<'_>, case: &ModelCase<'_>) -> String {
    let divisor = case.options.divisor_format(case.format);
    let operands = match case.op.is_binary() {
        true => vec![(Role::A, case.format), (Role::B, divisor)],
        false => vec![(Role::A, divisor)],
    };
    let each = iproduct!(operands, 0..file.unit.lanes()).filter_map(|((role, format), lane)| {
        let Format::Float(float) = format else { return None };
        let (low, bits) = (file.request.field(role, lane)?.start, float.fraction_bits);
        let exponent = format!("request[{} +: {}]", low + bits, float.exponent_bits);
        Some(format!("{exponent} == 0 && request[{low} +: {bits}] != 0 || "))
    });
    format!("{}0", each.format(""))
}
