//! Estimates a node's size and delay in standard cells, with one formula for each operation. Sizes
//! are in two-input NAND gates, after the areas of the OSU 0.18 um library. Times are in the delay
//! of one such gate.

use crate::ir::{Node, Op, Storage};

/// The sizes of single gates. An inverter's delay is the same number as its size.
const INVERTER: f32 = 0.3;
const AND: f32 = 1.1;
const XOR: f32 = 2.3;
const MUX: f32 = 2.0;
/// The sizes of an adder and of a comparator are for each column.
const ADDER: f32 = 7.4;
const COMPARATOR: f32 = 4.0;
/// The size of one stored bit of a table in logic.
const TABLE_BIT: f32 = 0.25;

const AND_DELAY: f32 = 0.7;
const XOR_DELAY: f32 = 1.3;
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

/// The delay of a node, in gates. It is `None` for a node such as an adder, whose delay comes from
/// the fields of `Device`.
pub fn gate_delays(node: &Node) -> Option<f32> {
    // This gives the delay of a tree of buffers, in which each drives four more.
    let buffers = |loads: f32| loads.max(1.0).log(4.0);
    let width = node.width as f32;
    // An operand whose first and last bits are the same is taken to be one bit that drives every
    // column.
    let is_broadcast = node.inputs.iter().any(|operand| operand.first() == operand.last());
    let fanout = if is_broadcast { buffers(width) } else { 0.0 };
    Some(match node.op {
        Op::Not => INVERTER,
        Op::And | Op::Or => AND_DELAY + fanout,
        Op::Xor | Op::Mux => XOR_DELAY + fanout,
        Op::Any | Op::All => AND_DELAY * (node.variable_bits() as f32).max(2.0).log2(),
        Op::Equal => XOR_DELAY + AND_DELAY * (node.inputs[0].len() as f32).log2(),
        _ if node.op.storage() == Some(Storage::Logic) => {
            let address_bits = node.inputs[0].len() as f32;
            address_bits + buffers(gates(node) / address_bits)
        }
        _ => return None,
    })
}
