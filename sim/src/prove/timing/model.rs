//! Prints a model, which is an untimed graph, as plain Verilog: a wire for each node, and each operand
//! bit by bit. The exported unit is then proved equal to that. This printer shares no code with the
//! exporter, so that a fault in the exporter shows as a difference.

use super::reading::UnitFile;
use crate::prove::infix;
use itertools::Itertools;
use quorad_hdl::{Bit, Graph, Node, Op};

impl UnitFile<'_> {
    /// Writes the module `name`, which has a copy of `graph` in each lane. Its ports are the bus `request`,
    /// the bus `result` of all outputs but the sideband, and those ports of the graph that are on neither,
    /// with their lanes side by side. What the graph does not drive of `result` is zero.
    pub fn model_verilog(&self, name: &str, graph: &Graph) -> Result<String, String> {
        let lanes = self.unit.lanes();
        let inputs =
            graph.inputs().map(|(_, port)| ("input", &self.request, &port.name, port.width));
        let outputs = graph.outputs.iter();
        let outputs =
            outputs.map(|port| ("output", &self.response, &port.name, port.signal.len() as u32));
        let (mut ports, mut further) = (Vec::new(), String::new());
        let mut connections = vec![Vec::new(); lanes as usize];
        let mut is_driven = vec![false; self.response.data_bits as usize];
        for (direction, bus, port, width) in inputs.chain(outputs) {
            ports.push(format!("{direction} [{}:0] {direction}_{port}", width - 1));
            for (lane, connections) in (0..).zip(&mut connections) {
                let (wire, low) = match bus.data(lane).find(|(carried, _)| carried == port) {
                    Some((_, bits)) if bits.len() < width as usize => return Err(unfit(port)),
                    Some((_, bits)) if direction == "input" => ("request", bits.start),
                    Some((_, bits)) => {
                        is_driven[bits.start as usize..][..width as usize].fill(true);
                        ("result", bits.start)
                    }
                    None => (port.as_str(), lane * width),
                };
                connections.push(format!("{wire}[{low} +: {width}]"));
            }
            if bus.data(0).all(|(carried, _)| carried != port) {
                further += &format!(", {direction} [{}:0] {port}", lanes * width - 1);
            }
        }
        let mut text = format!("module {name}_lane({});\n", ports.join(", "));
        for (id, node) in graph.nodes.iter().enumerate() {
            text += &declaration(&format!("n{id}"), node)?;
        }
        for port in &graph.outputs {
            text +=
                &format!("    assign output_{} = {};\n", port.name, concatenation(&port.signal));
        }
        text += &format!(
            "endmodule\n\nmodule {name}(input `REQUEST request, output `RESULT result{further});\n"
        );
        for (lane, connections) in connections.iter().enumerate() {
            text += &format!("    {name}_lane lane{lane}({});\n", connections.join(", "));
        }
        for at in is_driven.iter().positions(|is_driven| !is_driven) {
            text += &format!("    assign result[{at}] = 1'b0;\n");
        }
        Ok(text + "endmodule\n\n")
    }
}

/// The error for a part of the model that has no counterpart among the unit's ports or operators.
fn unfit(what: &str) -> String {
    format!("the model's {what} does not fit the unit's function")
}

/// Writes the wire for one node, or a `case` statement for a ROM.
fn declaration(name: &str, node: &Node) -> Result<String, String> {
    let operands = node.inputs.iter().map(|signal| concatenation(signal)).collect_vec();
    let top = node.width - 1;
    let value = match (&node.op, &operands[..]) {
        (Op::Input, []) => format!("input_{}", node.name),
        (Op::Any, [a]) => format!("|{a}"),
        (Op::All, [a]) => format!("&{a}"),
        (Op::Rom(rom), [address]) => {
            let bits = node.inputs[0].len();
            let arms = rom.words.iter().enumerate().map(|(at, word)| {
                format!("        {bits}'d{at}: {name} = {}'h{word:x};\n", word.bits().max(1))
            });
            return Ok(format!(
                "    reg [{top}:0] {name};\n    always @* case ({address})\n{}    endcase\n",
                arms.format("")
            ));
        }
        (op, _) => infix::expression(op, &operands).ok_or_else(|| unfit(op.mnemonic()))?,
    };
    Ok(format!("    wire [{top}:0] {name} = {value};\n"))
}

/// Writes a signal bit by bit, from the highest down.
fn concatenation(signal: &[Bit]) -> String {
    let bits = signal.iter().rev().map(|bit| match bit {
        Bit::Zero => "1'b0".to_owned(),
        Bit::One => "1'b1".to_owned(),
        Bit::Of { node, index } => format!("n{node}[{index}]"),
    });
    format!("{{{}}}", bits.format(","))
}
