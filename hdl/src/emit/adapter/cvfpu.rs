//! The cvfpu adapter: a module to stand in for each of CVFPU's dividers.

use super::template::wrapper_text;
use crate::spec::{Adapter, Format, Role, Signature};
use crate::unit::Unit;
use itertools::Itertools;

/// `@NAME@` is a blank.
const TEMPLATE: &str = include_str!("cvfpu.sv.in");

const SINGLE: &str = Adapter::CVFPU_MODULES[0];

/// Each file is named as the one that it replaces.
pub fn files(unit: &Unit, name: &str) -> Vec<(String, String)> {
    let is_served =
        |&module: &&str| module != SINGLE || unit.options.formats.contains(&Format::BINARY32);
    let file = |module| (format!("{module}.sv"), source(unit, name, module));
    Adapter::CVFPU_MODULES.into_iter().filter(is_served).map(file).collect()
}

fn source(unit: &Unit, name: &str, module: &str) -> String {
    let (formats, signature) = (&unit.options.formats, Signature::of_function(&unit.options));
    let width = |role| signature.find(role).map(|port| port.width);
    let features = [
        ("single", module == SINGLE),
        ("multi", module != SINGLE),
        ("fmt", width(Role::Fmt).is_some()),
    ];
    let blanks = [
        ("@MODULE@", module.to_owned()),
        ("@UNIT@", name.to_owned()),
        ("@WIDTH@", width(Role::A).expect("every unit has an operand").to_string()),
        ("@FMT_BITS@", width(Role::Fmt).unwrap_or(1).to_string()),
        ("@DEPTH@", most_in_flight(unit).to_string()),
        ("@MIN_OUT_REGS@", u32::from(unit.latency == 0).to_string()),
        ("@FORMATS@", formats.iter().enumerate().map(format_test).join("\n")),
        ("@FORMAT_LIST@", formats.iter().join(",")),
    ];
    let text =
        blanks.iter().fold(TEMPLATE.to_owned(), |text, (blank, value)| text.replace(blank, value));
    wrapper_text(unit, name, &text, &features)
}

/// A format is known by its fields and not by its name, since forks of CVFPU add their own.
fn format_test((code, format): (usize, &Format)) -> String {
    let Format::Float(float) = format else { unreachable!("the adapter takes only floats") };
    let (exponent, fraction) = (float.exponent_bits, float.fraction_bits);
    format!("        if (exp_bits == {exponent} && man_bits == {fraction}) return {code};")
}

/// At the unit's full rate. The queue's shift needs at least two.
fn most_in_flight(unit: &Unit) -> u32 {
    let usual = unit.timetables.iter().map(|table| table.latency / table.interval);
    1 + usual.fold(unit.latency / unit.interval, u32::max).max(1)
}
