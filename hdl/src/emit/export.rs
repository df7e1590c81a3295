//! Writes whole files of Verilog or VHDL: the opening comment, and then the module or the entity.

use super::header::{header_in, header_of};
use super::rust_hdl::exported_module;
use super::verilog::source_file;
use super::vhdl::{entity, vhdl_file};
use crate::ir::Graph;
use crate::spec::{Language, Role, Target};
use crate::target::with_rams_filled;
use crate::unit::{PipelinedMultiplier, Unit};

/// Writes any graph as one flat module, for no particular vendor. Each line of `header` becomes a
/// comment, and an indented one is never broken.
pub fn export(graph: &Graph, module_name: &str, header: &str, clock_name: &str) -> String {
    source_file(header, None, &exported_module(graph, module_name, clock_name, Target::Generic))
}

/// Writes the module of the unit that the user calls `name`, which should pass `check_module_name`.
pub fn verilog(unit: &Unit, name: &str) -> String {
    verilog_as(unit, name, &unit.options.unit_module(name))
}

/// Like [`verilog`], but the module is called `module`, whatever adapter the unit has.
pub fn verilog_as(unit: &Unit, name: &str, module: &str) -> String {
    let netlist = with_rams_filled(&unit.netlist);
    let module = exported_module(&netlist, module, unit.clock(), unit.options.target);
    source_file(&header_in(unit, name, Language::Verilog), unit.options.timescale, &module)
}

/// Like [`export`], but it writes a VHDL entity and its architecture.
pub fn export_vhdl(graph: &Graph, entity_name: &str, header: &str, clock_name: &str) -> String {
    vhdl_file(header, &entity(graph, entity_name, clock_name, Target::Generic))
}

/// Writes the unit as an entity, whose name should pass `check_entity_name`.
pub fn vhdl(unit: &Unit, name: &str) -> String {
    let header = header_in(unit, name, Language::Vhdl);
    let netlist = with_rams_filled(&unit.netlist);
    vhdl_file(&header, &entity(&netlist, name, unit.clock(), unit.options.target))
}

/// Writes the multiplier as a module, whose name should pass `check_module_name`.
pub fn multiplier_verilog(multiplier: &PipelinedMultiplier, name: &str) -> String {
    let PipelinedMultiplier { size, target, .. } = multiplier;
    let (option, enable_note) = match multiplier.clock_enable {
        true => (" --ce", " Only edges with ce high count."),
        false => ("", ""),
    };
    let header = header_of(
        &format!("multiplier {size} --target {target}{option} --name {name}"),
        &format!("Unsigned: y in cycle n + {} is a * b of cycle n.{enable_note}", size.stages),
    );
    export(&multiplier.netlist, name, &header, Role::Clk.name())
}
