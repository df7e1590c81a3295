//! Prints a model, which is a unit's untimed graph, as plain Verilog: a wire for each node, and
//! each operand bit by bit. The exported unit is then proved equal to that. This printer shares no
//! code with the exporter, so that a fault in the exporter shows as a difference.

use super::buses::Bus;
use crate::prove::infix;
use itertools::Itertools;
use quorad_hdl::{Bit, Graph, Node, Op};

/// Writes the module `model`. It reads the bus of all inputs, and drives the bus of all outputs but
/// for the sideband (the tag and `last`).
pub fn model_verilog(graph: &Graph, request: &Bus, response: &Bus) -> Result<String, String> {
    let mut text = "module model(input `REQUEST request, output `RESULT result);\n".to_owned();
    for (id, node) in graph.nodes.iter().enumerate() {
        text += &declaration(&format!("n{id}"), node, request)?;
    }
    // Padding is zero, and so are the bits above a result that is narrower than its port.
    let mut result = vec![Bit::Zero; response.data_bits as usize];
    for (name, bits) in response.data() {
        let signal = graph.output(name).filter(|signal| signal.len() <= bits.len());
        let signal = signal.ok_or_else(|| unfit(name))?;
        result[bits.start as usize..][..signal.len()].copy_from_slice(signal);
    }
    Ok(format!("{text}    assign result = {};\nendmodule\n", concatenation(&result)))
}

/// The error for a part of the model that has no counterpart among the unit's ports or operators.
fn unfit(what: &str) -> String {
    format!("the model's {what} does not fit the unit's function")
}

/// Writes the wire for one node, or a `case` statement for a ROM.
fn declaration(name: &str, node: &Node, request: &Bus) -> Result<String, String> {
    let operands = node.inputs.iter().map(|signal| concatenation(signal)).collect_vec();
    let (width, top) = (node.width, node.width - 1);
    let value = match (&node.op, &operands[..]) {
        (Op::Input, []) => {
            let field = request.data().find(|(input, _)| *input == node.name);
            let field = field.filter(|(_, bits)| width as usize <= bits.len());
            format!("request[{} +: {width}]", field.ok_or_else(|| unfit(&node.name))?.1.start)
        }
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
