//! How long each node takes.

use super::device::Device;
use super::gates::gate_delays;
use crate::ir::{Node, Op, Storage};

impl Device {
    /// Where to cut an adder whose carry would not cross it in a natural clock period.
    pub fn chain_cut(&self, width: u32) -> Option<u32> {
        let slack = self.natural_ns - self.register_ns - self.adder_ns - self.lut_ns;
        let pieces = width.div_ceil((slack / self.carry_ns) as u32);
        (pieces > 1).then(|| width.div_ceil(pieces))
    }

    /// Levels of LUTs in a tree over `inputs` bits; a part of a level leaves room for other gates.
    fn levels(&self, inputs: usize) -> f32 {
        (inputs.max(2) as f32).log2() / (self.lut_inputs as f32).log2()
    }

    /// A node's delay from its operands to its lowest bit.
    pub fn entry_delay(&self, node: &Node) -> f32 {
        if let Some(gates) = self.has_gates.then(|| gate_delays(node)).flatten() {
            return gates * self.lut_ns;
        }
        let variable = || node.inputs.iter().flatten().filter(|bit| bit.source().is_some()).count();
        match &node.op {
            Op::Input | Op::Register | Op::AsyncRegister { .. } | Op::SharedMac => 0.0,
            Op::Not => 0.1 * self.lut_ns,
            Op::And | Op::Or | Op::Xor | Op::Mux => {
                let inputs = if node.op == Op::Mux { 3 } else { 2 };
                // One bit that steers a whole word has far to go.
                let fanout = if node.width > 8 { 0.1 * (node.width as f32).log2() } else { 0.0 };
                (self.levels(inputs) + fanout) * self.lut_ns
            }
            Op::Any | Op::All | Op::Equal => self.levels(variable()) * self.lut_ns,
            Op::Less => self.adder_ns + self.carry_ns * node.inputs[0].len() as f32,
            Op::Add | Op::Sub => self.adder_ns,
            Op::Mul => self.dsp_ns,
            Op::Rom(rom) | Op::RomRegister(rom) if rom.storage == Storage::Block => self.ram_ns,
            Op::Rom(_) | Op::RomRegister(_) => {
                let muxes = (node.inputs[0].len() as u32).saturating_sub(self.lut_inputs);
                (1.5 + 0.5 * muxes as f32) * self.lut_ns
            }
        }
    }

    /// Gates take parts of a LUT level, and what follows them waits for the whole of the last.
    pub fn handover(&self, from: &Op, to: &Op) -> f32 {
        let is_gate = |op: &Op| op.is_bitwise() || matches!(op, Op::Any | Op::All | Op::Equal);
        if is_gate(from) && !is_gate(to) { 0.5 * self.lut_ns } else { 0.0 }
    }

    /// How much later each bit of a node settles than the bit below it.
    pub fn ripple(&self, node: &Node) -> f32 {
        if matches!(node.op, Op::Add | Op::Sub) { self.carry_ns } else { 0.0 }
    }

    /// A node's delay from its operands to its slowest bit.
    pub fn delay(&self, node: &Node) -> f32 {
        self.entry_delay(node) + self.ripple(node) * node.width as f32
    }
}
