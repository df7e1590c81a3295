//! Writes *adapters*, which are wrappers that give a unit the interface of another design.
//!
//! Each adapter's Verilog is a template in this folder. A function here fills it in with the unit's
//! widths and options. In every template, `module` is the wrapper's name and `name` is that of the unit's
//! own module.

use super::verilog::source_file;
use super::{header, render};
use crate::spec::{Adapter, Format, Operation, Role, Signature, Terminal};
use crate::unit::Unit;
use minijinja::{Value, context};

/// Returns the name and the text of each file of the unit's adapter, if it has one.
pub fn adapter_files(unit: &Unit, name: &str) -> Vec<(String, String)> {
    let Some(adapter) = unit.options.adapter else { return Vec::new() };
    let ports = unit.ports();
    let width = |role| ports.find(role).map_or(0, |port| port.width);
    let file = |module: String| {
        let common = context! {
            module => &module,
            name => unit.options.unit_module(name),
            width => width(Role::A),
            op_bits => width(Role::Op),
            fmt_bits => width(Role::Fmt),
            has_in_ready => width(Role::InReady) > 0,
            latency => unit.latency,
        };
        let text = match adapter {
            Adapter::Cvfpu => cvfpu(unit, &module, common)?,
            Adapter::Pcpi => pcpi(unit, common),
            Adapter::Amd | Adapter::AmdNonblocking => amd(unit, common),
            Adapter::Hardfloat | Adapter::HardfloatChisel => hardfloat(unit, common),
        };
        let text = source_file(&header(unit, name), unit.options.timescale, &text);
        Some((adapter.file(&module), text))
    };
    adapter.modules(name).into_iter().filter_map(file).collect()
}

impl Adapter {
    /// The name of the file that holds one of the adapter's modules.
    pub fn file(self, module: &str) -> String {
        format!("{module}.{}", if self == Self::Cvfpu { "sv" } else { "v" })
    }
}

/// Gives the unit the ports of AMD's Floating-Point Operator, in its blocking or its non-blocking mode.
fn amd(unit: &Unit, common: Value) -> String {
    let (options, signature) = (&unit.options, Signature::of_function(&unit.options));
    // AXI4-Stream pads each operand and result to whole bytes.
    let channel = |(port, name): (&Terminal, &str)| {
        context! { name, port => &port.name, width => port.width, bits => port.width.next_multiple_of(8) }
    };
    // A 1 says that AMD's operator has the flag for underflow, overflow, invalid or divide by zero.
    let offered_flags = match options.ops[0] {
        Operation::SQRT => [0, 0, 1, 0],
        Operation::RECIP => [1, 0, 0, 1],
        Operation::RSQRT | Operation::LOG => [0, 0, 1, 1],
        Operation::ADD | Operation::SUB | Operation::MUL | Operation::FMA => [1, 1, 1, 0],
        Operation::EXP => [1, 1, 0, 0],
        _ => [1; 4],
    };
    let values = context! {
        offered_flags,
        operands => signature.operands().zip(["a", "b", "c"]).map(channel).collect::<Value>(),
        result => signature.results().zip(["result"]).map(channel).next(),
        is_signed => options.result_format(options.formats[0]).is_signed(),
        can_block => options.adapter == Some(Adapter::Amd),
        reset => options.reset.is_some(),
        flags => options.has_flags(),
        tag => options.tag_bits,
        tlast => options.tlast,
        ce => options.clock_enable,
        ..common
    };
    render(include_str!("amd.v.in"), values)
}

/// Describes a float by its fields, which is how CVFPU's and HardFloat's parameters name a format.
fn fields(format: &Format) -> Value {
    let Format::Float(float) = format else { unreachable!("the adapter takes only floats") };
    let (exponent, fraction) = (float.exponent_bits, float.fraction_bits);
    context! { name => format.to_string(), exponent, fraction }
}

/// Replaces Berkeley HardFloat's `divSqrtRecFN_small`, with the ports of its Verilog or of its Chisel.
fn hardfloat(unit: &Unit, common: Value) -> String {
    let options = &unit.options;
    let values = context! {
        chisel => options.adapter == Some(Adapter::HardfloatChisel),
        formats => options.formats.iter().map(fields).collect::<Value>(),
        reset_is_low => Role::Rst.is_inverted(options),
        reset_is_async => options.reset_style().is_async(),
        ..common
    };
    render(include_str!("hardfloat.v.in"), values)
}

/// Replaces `module`, a divider of the CVFPU floating-point unit. Returns `None` for the `single`
/// divider, which is for binary32 only, if the unit lacks that format.
fn cvfpu(unit: &Unit, module: &str, common: Value) -> Option<String> {
    let (formats, single) = (&unit.options.formats, module == Adapter::CVFPU_MODULES[0]);
    if single && !formats.contains(&Format::BINARY32) {
        return None;
    }
    let formats: Value = formats.iter().map(fields).collect();
    let values = context! { single, formats, depth => most_in_flight(unit), ..common };
    Some(render(include_str!("cvfpu.sv.in"), values))
}

/// The depth of the wrapper's queue, which is how many operations the unit holds at its full rate.
/// It is 1 + latency / interval for the operation that needs most, and at least 2.
fn most_in_flight(unit: &Unit) -> u32 {
    let usual = unit.timetables.iter().map(|table| table.latency / table.interval);
    1 + usual.fold(unit.latency / unit.interval, u32::max).max(1)
}

/// Serves RV32M's divisions on the coprocessor port (PCPI) of the PicoRV32 processor.
fn pcpi(unit: &Unit, common: Value) -> String {
    let values = context! {
        div => Operation::DIV.code(),
        rem => Operation::REM.code(),
        signed_is_first => unit.options.formats[0].is_signed(),
        ..common
    };
    render(include_str!("pcpi.v.in"), values)
}
