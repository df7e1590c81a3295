//! Exports a netlist as a Verilog module. rust-hdl writes the ports around the body that quorad
//! prints.

use super::graph_block::GraphBlock;
use crate::emit::verilog::{Text, module_body};
use crate::ir::Graph;
use crate::spec::Target;
use itertools::Itertools;
use rust_hdl::prelude::{Block, ModuleDefines};
use std::collections::HashSet;

/// Returns the text of the module `name`, with its ports and its body.
pub fn exported_module(graph: &Graph, name: &str, clock: &str, target: Target) -> String {
    let mut block = GraphBlock::new(graph, clock);
    block.body = module_body(graph, name, clock, target);
    let mut defines = ModuleDefines::default();
    block.accept(name, &mut defines);
    formatted(&defines.defines(), &block.body)
}

/// Tidies the lines that rust-hdl has put around `body`: it makes spaces single, drops the
/// exporter's comments and breaks long lines. The body's own lines are kept as they are.
fn formatted(module: &str, body: &str) -> String {
    let body_lines: HashSet<&str> = body.lines().map(str::trim).collect();
    let mut text = Text::at_depth(0);
    for line in module.lines() {
        if line.trim().is_empty() {
            text.blank();
        } else if body_lines.contains(line.trim()) {
            text.verbatim(line);
        } else {
            let code = line.split_once("//").map_or(line, |(code, _)| code).replace(',', ", ");
            if !code.trim().is_empty() {
                text.line(usize::from(code.starts_with(' ')), &code.split_whitespace().join(" "));
            }
        }
    }
    text.finish().trim_end().to_owned() + "\n"
}
