//! Defines `Timed`, which every architecture returns: a netlist with registers, and how fast it is.

use super::schedule::Timing;
use super::timetable::{PassCycles, Timetable, cycles_of};
use crate::datapath::recurrence::LoopModel;
use crate::ir::{Graph, Op, drivers};
use crate::spec::CycleCounts;
use crate::target::Device;
use std::sync::Arc;

/// A function with its registers and its ports.
pub struct Timed {
    /// It has every port but the clock.
    pub netlist: Graph,
    /// The latency, and the interval from one accepted operation to the next, are worst cases in
    /// cycles.
    pub latency: u32,
    pub interval: u32,
    /// There is one for each operation and format, except in a pipeline, which has none.
    pub timetables: Vec<Timetable>,
    /// Only a shared unit has these.
    pub pass: Option<PassCycles>,
    pub reuse: Reuse,
    /// The delay of the longest path, by the device's model.
    pub period_ns: f64,
}

/// The logic that one operation uses more than once, as a prover must know it.
#[derive(Clone, Debug)]
pub enum Reuse {
    /// A pipeline has none.
    Nothing,
    Loop(Arc<LoopModel>),
    /// A shared unit starts an operation this many cycles after it takes it, or later. The `graph` of its
    /// multiplier gives `y` from `a`, `b` and any `addend`, and is missing if no pass needs it.
    Multiplier {
        start: u32,
        graph: Option<Graph>,
    },
}

impl Timed {
    /// A unit that takes an operation, or a transfer of a row, in every cycle.
    pub fn pipeline(netlist: Graph, latency: u32, period_ns: f64) -> Self {
        let (timetables, reuse) = (Vec::new(), Reuse::Nothing);
        Self { netlist, latency, interval: 1, timetables, pass: None, reuse, period_ns }
    }

    /// A unit that takes several cycles over each operation, as its `timetables` say.
    pub fn new(netlist: Graph, timetables: Vec<Timetable>, reuse: Reuse, device: &Device) -> Self {
        let CycleCounts { latency, interval } = cycles_of(&timetables).worst;
        let period_ns = longest_path(&netlist, device, false);
        Self { netlist, latency, interval, timetables, pass: None, reuse, period_ns }
    }
}

/// The clock period of a netlist, by the device's model. The model takes a register for a gate, so it
/// adds half a LUT on the way to an adder or a multiplier. A netlist that `is_pipelined` has been cut
/// into stages that have no such allowance, and is timed as a pipeline is.
pub fn longest_path(netlist: &Graph, device: &Device, is_pipelined: bool) -> f64 {
    // Disconnect each register from its operands. What is left is one stage of logic, whose paths
    // begin at registers and end at the nodes before them.
    let (mut paths, mut stages) = (netlist.clone(), vec![0; netlist.nodes.len()]);
    for (id, register) in netlist.nodes.iter().enumerate().filter(|(_, node)| node.op.is_clocked())
    {
        paths.nodes[id].inputs.clear();
        if is_pipelined && register.op.is_bitwise() {
            paths.nodes[id].op = Op::Input;
        }
        // In standard cells, an enable or a clear steers a gate before each flip-flop.
        for control in register.inputs[1..].iter().filter(|_| device.has_gates) {
            paths.push(Op::Not, vec![control.repeat(register.width as usize)], register.width);
            stages.push(0);
        }
        // The model times a block with registers inside as the untimed node that it was built from.
        // A path into such a node ends at its register if the node is in that later stage.
        let Some(source) = drivers(&register.inputs[0]).next() else { continue };
        let inputs = &netlist.nodes[source].inputs;
        match (&register.op, &netlist.nodes[source].op) {
            (Op::DspRegister, Op::Mul) => {
                (paths.nodes[source].op, stages[source]) = (Op::DspMac, Op::DspMac.cycles_from(0));
            }
            (Op::DspRegister, Op::Add) => {
                paths.nodes[source].inputs = vec![Vec::new(), Vec::new(), inputs[1].clone()];
                (paths.nodes[source].op, stages[source]) = (Op::DspMac, Op::DspMac.cycles_from(2));
                paths.nodes[id].op = Op::DspMac;
            }
            (Op::DspRegister, _) => paths.nodes[id].op = Op::DspMac,
            (Op::Register, Op::RomRegister(rom)) if rom.output_register => {
                (paths.nodes[source].op, paths.nodes[id].op) = (Op::Input, Op::Rom(rom.clone()));
            }
            _ => {}
        }
    }
    Timing::new(&paths, device).period(&stages)
}
