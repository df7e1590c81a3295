//! Prints a VHDL entity with its ports, and the comment and libraries that open its file.

use super::architecture::architecture;
use super::syntax::{TIE, subtype};
use crate::emit::verilog::commented;
use crate::ir::Graph;
use crate::spec::Target;
use itertools::Itertools;

/// Returns a file that holds `design`. Each line of `header` becomes a comment.
pub fn vhdl_file(header: &str, design: &str) -> String {
    // VHDL-93 allows only Latin-1's printing characters, even in a comment.
    let header = commented(header, "--").replace(|c: char| !c.is_ascii(), "?");
    format!(
        "{header}\nlibrary ieee;\nuse ieee.std_logic_1164.all;\nuse ieee.numeric_std.all;\n\n{design}"
    )
}

/// Returns the entity `name` with its ports, followed by its architecture.
pub fn entity(graph: &Graph, name: &str, clock: &str, target: Target) -> String {
    let inputs = graph.inputs().map(|(_, node)| (&*node.name, "in", node.width));
    let outputs = graph.outputs.iter().map(|port| (&*port.name, "out", port.signal.len() as u32));
    let ports = [(clock, "in", 1)].into_iter().chain(inputs).chain(outputs).collect_vec();
    let name_width = ports.iter().map(|(name, ..)| name.len()).fold(0, usize::max);
    let declare = |(name, mode, width): (&str, &str, u32)| {
        format!(
            "        {name:name_width$} : {mode:3} {}",
            subtype("std_logic_vector", width - 1, 0)
        )
    };
    let (ports, body) =
        (ports.into_iter().map(declare).join(";\n"), architecture(graph, name, clock, target));
    // `TIE` is the non-breaking space that kept words together during layout. Make it a plain one.
    format!("entity {name} is\n    port (\n{ports}\n    );\nend entity {name};\n\n{body}")
        .replace(TIE, " ")
}
