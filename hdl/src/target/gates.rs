//! Estimates a node's size and delay in standard cells, with one formula for each operation. Sizes
//! are in two-input NAND gates, after the areas of the OSU 0.18 um library. Times are in the delay
//! of one such gate.

use crate::ir::{Node, Op, Storage};

/// The sizes of single gates.
const INVERTER: f32 = 0.3;
const AND: f32 = 1.1;
const XOR: f32 = 2.3;
const MUX: f32 = 2.0;
/// The sizes of an adder and of a comparator are for each column.
const ADDER: f32 = 7.4;
const COMPARATOR: f32 = 4.0;
/// The size of one stored bit of a table in logic.
const TABLE_BIT: f32 = 0.25;

const AND_DELAY: f32 = 0.6;
const XOR_DELAY: f32 = 1.2;
pub const MUX_DELAY: f32 = 1.1;
const BUFFER_DELAY: f32 = 0.8;
/// The delay from any input of a full adder to its outputs.
pub const FULL_ADDER_DELAY: f32 = 2.0 * XOR_DELAY;

/// The size of a node, in gates. Flip-flops, multipliers and RAMs are counted apart.
pub fn gates(node: &Node) -> f32 {
    // Most sizes go by the number of operand bits that are not constants. A full column has two.
    let (width, variable) = (node.width as f32, node.variable_bits() as f32);
    let is_used = |control: usize| f32::from(!node.inputs[control][0].is_constant());
    match &node.op {
        Op::Not => INVERTER * width,
        // A constant operand leaves a wire or an inverter.
        Op::And | Op::Or => AND * (variable - width),
        Op::Xor => XOR * (variable - width),
        Op::Mux => (MUX / 2.0) * (variable - 1.0),
        // A wide reduction counts 0.6 of a two-input gate for each input.
        Op::Any | Op::All => 0.6 * AND * variable,
        // Only a column in which neither operand is a constant takes an XOR.
        Op::Equal => 0.6 * AND * variable + XOR * (variable - node.inputs[0].len() as f32).max(0.0),
        Op::Less => COMPARATOR / 2.0 * variable,
        Op::Add | Op::Sub => ADDER / 2.0 * variable,
        // Each operand bit is one more input of the shared multiplier's selectors.
        Op::SharedMac => MUX * variable,
        // An enable (operand 1) costs a multiplexer for each bit, and a clear (operand 2) an AND.
        Op::Register | Op::AsyncRegister { .. } => width * (MUX * is_used(1) + AND * is_used(2)),
        _ if node.op.storage() == Some(Storage::Logic) => {
            TABLE_BIT * width * (node.inputs[0].len() as f32).exp2()
        }
        _ => 0.0,
    }
}

/// The delay of a tree of buffers that drives `loads` gates, in which each drives four more.
pub fn buffer_delays(loads: f32) -> f32 {
    BUFFER_DELAY * loads.max(1.0).log(4.0)
}

/// The delay of a node, in gates, without the buffers of its operands. It is `None` for a node such
/// as an adder, whose delay comes from the fields of `Device`.
pub fn gate_delays(node: &Node) -> Option<f32> {
    Some(match node.op {
        // Mapping moves an inverter into the gates around it.
        Op::Not => 0.0,
        Op::And | Op::Or => AND_DELAY,
        Op::Xor => XOR_DELAY,
        Op::Mux => MUX_DELAY,
        Op::Any | Op::All => AND_DELAY * (node.variable_bits() as f32).max(2.0).log2(),
        Op::Equal => XOR_DELAY + AND_DELAY * (node.inputs[0].len() as f32).log2(),
        _ if node.op.storage() == Some(Storage::Logic) => {
            let address_bits = node.inputs[0].len() as f32;
            address_bits + buffer_delays(gates(node) / address_bits)
        }
        _ => return None,
    })
}
