//! Estimates a node's size and delay in standard cells, with one formula for each operation. Sizes
//! are in two-input NAND gates, and times are in the delay of one such gate.
//!
//! The numbers are fitted to about 35 units in SkyWater's 130 nm cells, which Yosys and ABC mapped
//! for timing. So a size includes the buffers and the larger cells that such a flow uses.

use crate::ir::{Node, Op, Storage};

/// The sizes of single gates.
const INVERTER: f32 = 0.2;
const AND: f32 = 1.7;
const XOR: f32 = 2.6;
const MUX: f32 = 2.0;
/// The size of each input of a wide AND or OR.
const REDUCTION: f32 = 0.5;
/// The sizes of one column of a comparator, of an adder, and of each level of an adder's prefix tree.
const COMPARATOR: f32 = 3.5;
const ADDER: f32 = 7.4;
const PREFIX_LEVEL: f32 = 1.0;

const AND_DELAY: f32 = 0.55;
const XOR_DELAY: f32 = 0.9;
const MUX_DELAY: f32 = 1.25;
/// The delay of one level of a wide AND or OR.
const REDUCTION_DELAY: f32 = 0.65;
/// The delay of a buffer that drives four gates.
const BUFFER_DELAY: f32 = 0.7;
/// The delay of each bit of a table's address. The first three take no longer than one.
const ADDRESS_DELAY: f32 = 1.65;
/// What an enable adds to a register's set-up time. Its multiplexer partly merges with the logic
/// before it.
pub const ENABLE_DELAY: f32 = 0.6;
/// The delay from any input of a full adder to its outputs.
pub const FULL_ADDER_DELAY: f32 = 2.0 * XOR_DELAY;

/// The size of a node, in gates. Flip-flops, multipliers and RAMs are counted apart. `is_tree` says
/// that the node, if it adds, has a parallel-prefix tree.
pub fn gates(node: &Node, is_tree: bool) -> f32 {
    // Most sizes go by the number of operand bits that are not constants. A full column has two.
    let (width, variable) = (node.width as f32, node.variable_bits() as f32);
    let is_used = |control: usize| f32::from(!node.inputs[control][0].is_constant());
    match &node.op {
        Op::Not => INVERTER * width,
        // A constant operand leaves a wire or an inverter.
        Op::And | Op::Or => AND * (variable - width),
        Op::Xor => XOR * (variable - width),
        Op::Mux => (MUX / 2.0) * (variable - 1.0),
        Op::Any | Op::All => REDUCTION * variable,
        // Only a column in which neither operand is a constant takes an XOR.
        Op::Equal => REDUCTION * variable + XOR * (variable - node.inputs[0].len() as f32).max(0.0),
        Op::Less => COMPARATOR / 2.0 * variable,
        Op::Add | Op::Sub if is_tree => (ADDER + PREFIX_LEVEL * width.log2()) / 2.0 * variable,
        Op::Add | Op::Sub => ADDER / 2.0 * variable,
        // Each operand bit is one more input of the shared multiplier's selectors.
        Op::SharedMac => MUX * variable,
        // An enable (operand 1) costs a multiplexer for each bit, and a clear (operand 2) an AND.
        Op::Register | Op::AsyncRegister { .. } => width * (MUX * is_used(1) + AND * is_used(2)),
        // Each flip-flop of a memory has a multiplexer that holds it, and one that reads it.
        Op::Ram { words, storage: Storage::Logic } => 2.0 * MUX * width * *words as f32,
        _ if node.op.storage() == Some(Storage::Logic) => table_gates(node),
        _ => 0.0,
    }
}

/// The size of a table. A function of n bits takes about 2^n / n gates, as its parts share logic.
fn table_gates(node: &Node) -> f32 {
    let address_bits = node.operand_width(0) as f32;
    node.width as f32 * address_bits.exp2() / address_bits.max(4.0)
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
        Op::Any | Op::All => REDUCTION_DELAY * (node.variable_bits() as f32).max(2.0).log2(),
        Op::Equal => {
            // A comparison with a constant needs no XORs.
            let has_xors = node.variable_bits() > node.inputs[0].len();
            f32::from(has_xors) * XOR_DELAY + REDUCTION_DELAY * (node.inputs[0].len() as f32).log2()
        }
        _ if node.op.storage() == Some(Storage::Logic) => {
            let address_bits = node.inputs[0].len() as f32;
            ADDRESS_DELAY * (address_bits - 3.0).max(1.0)
                + buffer_delays(table_gates(node) / address_bits)
        }
        _ => return None,
    })
}
