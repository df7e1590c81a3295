//! Estimates how long each node takes, in ns, and derives from that what fits a clock period.
//!
//! A node has an *entry delay* to its lowest bit, and a *ripple* from each bit to the next. A
//! parallel-prefix adder has no ripple, as its bits are taken to settle together. The *natural*
//! clock is the one that a device runs at with one multiplier to a stage.

use super::device::{Device, DspPipeline};
use super::gates::{buffer_delays, gate_delays};
use crate::ir::{Node, Op, Storage};
use crate::spec::SHORTEST_CHAIN;

/// In standard cells, an increment ripples in this fraction of an adder's time.
const INCREMENT_SHARE: f32 = 0.4;
/// The prefix tree of an increment or a comparator takes this fraction of an adder's time. The first
/// has only ANDs, and the second finds only one carry.
const SIMPLE_TREE_SHARE: f32 = 0.8;
/// The same for a comparison with a constant, which has no gates before its tree either.
const CONSTANT_TREE_SHARE: f32 = 0.55;

impl Device {
    /// Is the clock above the natural one, so that a stage has only a few levels of LUTs?
    fn is_fast(&self) -> bool {
        self.period_ns.is_some_and(|period| period < self.natural_ns)
    }

    /// The most bits that one AND or OR can reduce in a stage, with half a LUT's delay to spare.
    /// There is no limit unless the clock is faster than the natural one.
    pub fn widest_reduction(&self) -> usize {
        let Some(period) = self.period_ns.filter(|_| self.is_fast()) else { return usize::MAX };
        let levels = (period - self.register_ns) / self.lut_ns - 0.5;
        (self.lut_inputs as usize).saturating_pow((levels as u32).max(1))
    }

    /// Would something that takes this long miss the clock, even with a stage to itself?
    fn is_too_slow(&self, ns: f32) -> bool {
        self.period_ns.is_some_and(|period| self.register_ns + ns > period)
    }

    /// Returns the timing of a DSP block with its internal registers in use, if it has them and
    /// would miss the clock without them. They cost cycles, so they are not used otherwise.
    pub fn pipelined_dsp(&self) -> Option<DspPipeline> {
        self.dsp_pipeline.filter(|_| self.is_too_slow(self.dsp_ns))
    }

    /// Does the clock need the block RAMs' output registers, and are there any?
    pub fn registers_rams(&self) -> bool {
        self.registered_ram_ns.is_some() && self.is_too_slow(self.ram_ns)
    }

    /// Must a chain of registers end in a real flip-flop? Some families pack such a chain into one
    /// LUT, whose output comes later than a flip-flop's. That is too late for a fast clock.
    pub fn ends_delay_lines(&self) -> bool {
        self.shift_register_luts && self.is_fast()
    }

    /// About the shortest period worth building for. It is that of a multiplier with all its
    /// registers or, if the multipliers have none, that of a gate and a short adder.
    pub fn shortest_useful_period(&self) -> f32 {
        let adder = self.lut_ns + self.adder_delay(SHORTEST_CHAIN);
        self.register_ns
            + self.dsp_pipeline.map_or(adder, |dsp| dsp.sum_ns + dsp.factor_ns + 0.5 * self.lut_ns)
    }

    /// The width of the pieces into which an adder must be cut to fit the clock, or `None` if it
    /// fits whole. A piece must fit the natural period after one LUT's delay, and any requested
    /// period after half a LUT's.
    pub fn chain_cut(&self, width: u32) -> Option<u32> {
        let natural = self.natural_ns - self.register_ns - self.adder_ns - self.lut_ns;
        let asked =
            self.period_ns.map(|ns| ns - self.register_ns - self.adder_ns - 0.5 * self.lut_ns);
        let room = asked.map_or(natural, |asked| asked.min(natural));
        let in_tree = self.prefix_ns.map_or(0.0, |level| (room / level).exp2());
        let longest = (room / self.carry_ns).max(in_tree) as u32;
        let pieces = width.div_ceil(longest.max(SHORTEST_CHAIN));
        (pieces > 1).then(|| width.div_ceil(pieces))
    }

    /// The delay of an adder of `width` bits, to its highest bit.
    pub fn adder_delay(&self, width: u32) -> f32 {
        self.adder_ns + self.prefix_tree(width).unwrap_or(self.carry_ns * width as f32)
    }

    /// The delay of the prefix tree that finds the carries of `width` columns, or `None` if they
    /// ripple along a chain.
    pub(super) fn prefix_tree(&self, width: u32) -> Option<f32> {
        let tree = self.prefix_ns? * (width.max(1) as f32).log2();
        (tree < self.carry_ns * width as f32).then_some(tree)
    }

    /// In standard cells, does the node add only its carry to its first operand?
    fn is_increment(&self, node: &Node) -> bool {
        self.has_gates && node.op == Op::Add && node.is_zero(1)
    }

    /// The delay of the buffers after a bit that `loads` gates read. On an FPGA, the delays of the
    /// readers allow for that.
    pub fn fan_out_delay(&self, loads: u32) -> f32 {
        if self.has_gates { buffer_delays(loads as f32) * self.lut_ns } else { 0.0 }
    }

    /// The time from an operand to the first register inside the node, if the node has one.
    pub fn setup(&self, op: &Op, operand: usize) -> f32 {
        match (op, self.dsp_pipeline) {
            (Op::DspMac, Some(dsp)) => [dsp.factor_ns, dsp.factor_ns, dsp.addend_ns][operand],
            (Op::Rom(rom), _) if rom.storage == Storage::Block => self.ram_address_ns,
            _ => 0.0,
        }
    }

    /// The levels of LUTs in a tree over `inputs` bits. A fraction means that the last LUT has
    /// inputs left for the gates that follow.
    fn levels(&self, inputs: usize) -> f32 {
        (inputs.max(2) as f32).log2() / (self.lut_inputs as f32).log2()
    }

    /// A node's delay to its lowest bit, from its operands or from the last register inside it.
    pub fn entry_delay(&self, node: &Node) -> f32 {
        if self.has_gates
            && let Some(gates) = gate_delays(node)
        {
            return gates * self.lut_ns;
        }
        match &node.op {
            Op::Input | Op::SharedMac | Op::Link(_) => 0.0,
            Op::Ram { .. } => self.ram_ns,
            Op::DspMac => self.dsp_pipeline.map_or(0.0, |dsp| dsp.sum_ns),
            Op::Rom(rom) if rom.output_register => self.registered_ram_ns.unwrap_or(0.0),
            // An inverter nearly always joins the LUT that reads it.
            Op::Not => 0.1 * self.lut_ns,
            Op::And | Op::Or | Op::Xor | Op::Mux => {
                let inputs = if node.op == Op::Mux { 3 } else { 2 };
                // A wide gate is often steered by one bit, so add a delay for that bit's fan-out.
                let fanout = if node.width > 8 { 0.1 * (node.width as f32).log2() } else { 0.0 };
                (self.levels(inputs) + fanout) * self.lut_ns
            }
            // At a fast clock, a fraction of a level matters, so a reduction counts whole LUTs.
            Op::Any | Op::All if self.is_fast() => {
                self.levels(node.variable_bits()).ceil() * self.lut_ns
            }
            Op::Any | Op::All | Op::Equal => self.levels(node.variable_bits()) * self.lut_ns,
            Op::Less => {
                let width = node.operand_width(0);
                match self.prefix_tree(width) {
                    Some(tree) if node.variable_bits() <= width as usize => {
                        CONSTANT_TREE_SHARE * tree
                    }
                    Some(tree) => self.adder_ns + SIMPLE_TREE_SHARE * tree,
                    None => self.adder_ns + self.carry_ns * width as f32,
                }
            }
            Op::Add | Op::Sub => {
                let share = if self.is_increment(node) { SIMPLE_TREE_SHARE } else { 1.0 };
                self.adder_ns + share * self.prefix_tree(node.width).unwrap_or(0.0)
            }
            Op::Mul => self.dsp_ns,
            Op::Rom(rom) | Op::RomRegister(rom) if rom.storage != Storage::Logic => self.ram_ns,
            Op::Rom(_) | Op::RomRegister(_) => {
                // A table in logic is a LUT, and a level of multiplexers for each further address
                // bit.
                let muxes = node.operand_width(0).saturating_sub(self.lut_inputs);
                (1.5 + 0.5 * muxes as f32) * self.lut_ns
            }
            Op::Register | Op::AsyncRegister { .. } | Op::KeptRegister | Op::DspRegister => 0.0,
        }
    }

    /// The correction to the delay where one node feeds another. Gates count fractions of a LUT,
    /// but any other node must wait for the whole of the last LUT. A multiplier and an adder in a
    /// row take less than the two apart. Standard cells need no correction.
    pub fn handover(&self, source: &Node, reader: &Node) -> f32 {
        if self.has_gates {
            return 0.0;
        }
        let (from, to) = (&source.op, &reader.op);
        if let Some(add_sub_ns) = self.add_sub_ns.filter(|_| self.is_fast())
            && matches!((from, to), (Op::Xor, Op::Add | Op::Sub))
            && source.is_steered()
        {
            // One bit chooses to add or to subtract. The carry hides the time that it takes to
            // reach all but the lowest columns.
            return add_sub_ns - self.entry_delay(source);
        }
        let is_gate = |op: &Op| op.is_bitwise() || matches!(op, Op::Any | Op::All | Op::Equal);
        if self.is_fast() && matches!(from, Op::Any | Op::All) && is_gate(to) {
            // The reduction has filled its last LUT, so the gate begins another.
            return (1.0 - self.levels(2)) * self.lut_ns;
        }
        match (from, to) {
            (Op::Mul, Op::Add | Op::Sub) | (Op::Add | Op::Sub, Op::Mul) => -self.dsp_overlap_ns,
            _ if is_gate(from) && !is_gate(to) => 0.5 * self.lut_ns,
            _ => 0.0,
        }
    }

    /// How much later each bit of a node settles than the bit below it.
    pub fn ripple(&self, node: &Node) -> f32 {
        match node.op {
            Op::Add | Op::Sub if self.prefix_tree(node.width).is_some() => 0.0,
            Op::Add if self.is_increment(node) => INCREMENT_SHARE * self.carry_ns,
            Op::Add | Op::Sub => self.carry_ns,
            _ => 0.0,
        }
    }

    /// Roughly when a node settles, if its operands do at `start`. When optimizing latency for a
    /// given clock, this includes any wait for a clock edge, and is the time of the lowest bit,
    /// since the carries of adders in a row overlap.
    pub fn settles(&self, node: &Node, start: f32) -> f32 {
        let delay = self.delay(node);
        let has_stages =
            self.optimizes_latency && !self.has_gates && self.pipelined_dsp().is_none();
        let Some(period) = self.period_ns.filter(|_| has_stages) else { return start + delay };
        // This is the time for logic in each stage, with half a LUT's delay to spare.
        let room = (period - self.register_ns - 0.5 * self.lut_ns).max(self.lut_ns);
        // A node that has a register inside, or that would cross the next clock edge, starts at
        // that edge.
        let edge = room * ((start / room).floor() + 1.0);
        let waits = node.op.cycles_from(0) > 0 || start + delay > edge;
        self.entry_delay(node) + if waits { edge } else { start }
    }

    /// A node's delay from its operands to its slowest bit, with the cycles that it spends inside.
    pub fn delay(&self, node: &Node) -> f32 {
        // Count the whole periods spent inside. A block RAM's first edge only takes its address, so
        // it does not count.
        let inside = node.op.cycles_from(0).saturating_sub(u32::from(!node.op.is_product()));
        let waiting = inside as f32 * self.period_ns.unwrap_or(0.0);
        waiting + self.entry_delay(node) + self.ripple(node) * node.width as f32
    }
}
