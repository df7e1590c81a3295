//! What the planner and the scheduler know about each device family.

use crate::ir::{Bit, Node, Op, Storage};
use crate::spec::{Multiplier, Options, Speed, Target};

/// A device family's resources and delays. Times are in ns and include typical routing.
#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    /// The unsigned operand widths of one hardware multiplier, the wider first.
    pub multiplier: Option<(u32, u32)>,
    /// In a shared unit, the same of the multiplier that takes every product after the seed.
    pub shared: Option<(u32, u32)>,
    /// Synthesis leaves a product of fewer bits in logic.
    pub least_product: u32,
    /// The shapes of one block RAM, as (address bits, data bits).
    pub ram_shapes: &'static [(u32, u32)],
    pub lut_inputs: u32,
    /// How many LUTs a multiplier, a block RAM and a flip-flop are each worth when choosing.
    pub dsp_worth: f32,
    pub ram_worth: f32,
    pub ff_worth: f32,
    /// Clock to output, and set-up.
    pub register_ns: f32,
    pub lut_ns: f32,
    /// Into and out of a carry chain.
    pub adder_ns: f32,
    pub carry_ns: f32,
    /// Yosys merges a sum into its only reader as carry-save logic, which is this much slower.
    pub merge_ns: f32,
    pub dsp_ns: f32,
    /// Multipliers sit in fixed places, so their wires grow: by this much for each past a few,
    pub spread_ns: f32,
    /// and by this much from a product straight into three or more of them.
    pub broadcast_ns: f32,
    /// How much later a block RAM's data comes than a flip-flop's.
    pub ram_ns: f32,
    /// The clock period that the family runs at without strain: one multiplier to a stage.
    pub natural_ns: f32,
}

const ECP5: Device = Device {
    multiplier: Some((18, 18)),
    shared: None,
    least_product: 4,
    ram_shapes: &[(9, 36), (10, 18), (11, 9), (12, 4), (13, 2), (14, 1)],
    lut_inputs: 4,
    dsp_worth: 70.0,
    ram_worth: 110.0,
    ff_worth: 0.15,
    register_ns: 0.55,
    lut_ns: 1.0,
    adder_ns: 1.55,
    carry_ns: 0.031,
    merge_ns: 0.2,
    dsp_ns: 5.15,
    spread_ns: 0.085,
    broadcast_ns: 1.0,
    ram_ns: 4.6,
    natural_ns: 5.8,
};

const ICE40_ULTRAPLUS: Device = Device {
    multiplier: Some((16, 16)),
    shared: None,
    least_product: 11,
    ram_shapes: &[(8, 16), (9, 8), (10, 4), (11, 2)],
    lut_inputs: 4,
    dsp_worth: 300.0,
    ram_worth: 80.0,
    ff_worth: 0.5,
    register_ns: 3.5,
    lut_ns: 3.6,
    adder_ns: 5.0,
    carry_ns: 0.35,
    merge_ns: 0.0,
    dsp_ns: 14.0,
    spread_ns: 0.0,
    broadcast_ns: 0.0,
    ram_ns: 2.0,
    natural_ns: 24.0,
};

const ICE40_HX: Device = Device {
    multiplier: None,
    register_ns: 1.2,
    lut_ns: 1.4,
    adder_ns: 1.9,
    carry_ns: 0.155,
    ram_ns: 2.2,
    natural_ns: 10.0,
    ..ICE40_ULTRAPLUS
};

const XC7: Device = Device {
    multiplier: Some((24, 17)),
    shared: None,
    least_product: 9,
    ram_shapes: &[(9, 36), (10, 18), (11, 9), (12, 4), (13, 2), (14, 1)],
    lut_inputs: 6,
    dsp_worth: 100.0,
    ram_worth: 120.0,
    ff_worth: 0.15,
    register_ns: 0.6,
    lut_ns: 0.7,
    adder_ns: 1.2,
    carry_ns: 0.029,
    merge_ns: 0.0,
    dsp_ns: 4.3,
    spread_ns: 0.01,
    broadcast_ns: 0.0,
    ram_ns: 2.6,
    natural_ns: 5.0,
};

/// Cells, as the planner estimates them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Area {
    pub luts: u32,
    pub ffs: u32,
    pub dsps: u32,
    pub brams: u32,
}

impl Device {
    pub fn of(target: Target) -> Self {
        match target {
            // An 18-bit multiplier and an 18 kbit RAM are what most families have.
            Target::Generic | Target::Ecp5 => ECP5,
            Target::Ice40 => ICE40_ULTRAPLUS,
            Target::Ice40Hx => ICE40_HX,
            Target::Xc7 => XC7,
        }
    }

    /// The target, less its block RAMs if the latency leaves no cycle to read one in.
    pub fn for_options(options: &Options) -> Self {
        let device = Self::of(options.target);
        let hurried = matches!(options.speed, Speed::Latency(0 | 1));
        let shared = options.shared_multiplier().map(Multiplier::shape);
        // Whoever shares a multiplier is short of them, and the seed should spend few.
        let dsp_worth = device.dsp_worth * if shared.is_some() { 3.0 } else { 1.0 };
        let ram_shapes = if hurried { &[] } else { device.ram_shapes };
        Self { shared, dsp_worth, ram_shapes, ..device }
    }

    /// Where to cut an adder whose carry would not cross it in a natural clock period.
    pub fn chain_cut(&self, width: u32) -> Option<u32> {
        let slack = self.natural_ns - self.register_ns - self.adder_ns - self.lut_ns;
        let pieces = width.div_ceil((slack / self.carry_ns) as u32);
        (pieces > 1).then(|| width.div_ceil(pieces))
    }

    pub fn storage(&self, address_bits: u32, width: u32) -> Storage {
        let in_blocks = self.blocks(address_bits, width) as f32 * self.ram_worth;
        if in_blocks < self.rom_luts(address_bits, width) { Storage::Block } else { Storage::Logic }
    }

    fn blocks(&self, address_bits: u32, width: u32) -> u32 {
        let count = |&(depth, data): &(u32, u32)| {
            width.div_ceil(data) << address_bits.saturating_sub(depth)
        };
        self.ram_shapes.iter().map(count).min().unwrap_or(u32::MAX)
    }

    fn rom_luts(&self, address_bits: u32, width: u32) -> f32 {
        let leaves = 1u32 << address_bits.saturating_sub(self.lut_inputs);
        (width * leaves) as f32 * if leaves > 2 { 1.2 } else { 1.0 }
    }

    /// Levels of LUTs in a tree over `inputs` bits; a part of a level leaves room for other gates.
    fn levels(&self, inputs: usize) -> f32 {
        (inputs.max(2) as f32).log2() / (self.lut_inputs as f32).log2()
    }

    /// A node's delay from its operands to its lowest bit.
    pub fn entry_delay(&self, node: &Node) -> f32 {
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

    pub fn area(&self, nodes: &[Node]) -> Area {
        let mut area = Area::default();
        let mut luts = 0.0;
        for node in nodes {
            let width = node.width as f32;
            let operand_bits = node.inputs.iter().flatten().filter_map(|&b| Bit::source(b)).count();
            match &node.op {
                Op::Input | Op::Not => {}
                Op::And | Op::Or | Op::Xor => luts += 0.7 * width,
                Op::Mux => luts += width,
                Op::Any | Op::All | Op::Equal => {
                    luts += operand_bits as f32 / (self.lut_inputs - 1) as f32;
                }
                Op::Less => luts += node.inputs[0].len() as f32 + 3.0,
                Op::Add | Op::Sub => luts += width + 3.0,
                Op::Mul => area.dsps += 1,
                // Each operand bit is one more input of the multiplier's selectors.
                Op::SharedMac => luts += 2.0 * operand_bits as f32 / (self.lut_inputs - 1) as f32,
                Op::Register | Op::AsyncRegister { .. } => area.ffs += node.width,
                Op::Rom(rom) | Op::RomRegister(rom) => {
                    let address_bits = node.inputs[0].len() as u32;
                    match rom.storage {
                        Storage::Block => area.brams += self.blocks(address_bits, node.width),
                        Storage::Logic => luts += self.rom_luts(address_bits, node.width),
                    }
                }
            }
        }
        Area { luts: luts.ceil() as u32, ..area }
    }

    /// All of an area in LUTs.
    pub fn worth(&self, area: Area) -> f32 {
        area.luts as f32
            + area.ffs as f32 * self.ff_worth
            + area.dsps as f32 * self.dsp_worth
            + area.brams as f32 * self.ram_worth
    }
}
