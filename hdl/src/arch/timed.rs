//! Defines `Timed`, which every architecture returns: a netlist with registers, and how fast it is.

use super::schedule::Schedule;
use super::timetable::{Timetable, cycles_of};
use crate::ir::{Graph, Op};
use crate::spec::CycleCounts;
use crate::target::Device;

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
    /// The delay of the longest path, by the device's model.
    pub period_ns: f64,
}

impl Timed {
    /// A unit that takes several cycles over each operation, as its `timetables` say.
    pub fn new(netlist: Graph, timetables: Vec<Timetable>, device: &Device) -> Self {
        let CycleCounts { latency, interval } = cycles_of(&timetables).worst;
        // Disconnect each register from its operands. What is left is one stage of logic, whose
        // paths begin at registers and end at the nodes before them.
        let mut paths = netlist.clone();
        for register in paths.nodes.iter_mut().filter(|node| node.op.is_clocked()) {
            register.inputs.clear();
        }
        // In standard cells, an enable or a clear steers a gate before each flip-flop.
        if device.has_gates {
            for register in netlist.nodes.iter().filter(|node| node.op.is_clocked()) {
                for control in &register.inputs[1..] {
                    paths.push(
                        Op::Not,
                        vec![control.repeat(register.width as usize)],
                        register.width,
                    );
                }
            }
        }
        let period_ns = Schedule::one_stage(&paths, device).period_ns;
        Self { netlist, latency, interval, timetables, period_ns }
    }
}
