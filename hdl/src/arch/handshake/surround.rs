//! Builds the handshake around a datapath: what stalls it, what clears it, and what holds its
//! results.
//!
//! Results leave from an output register. With back-pressure there is also a spare register (a skid
//! buffer). When the receiver refuses a result, the datapath stops only a cycle later, and the
//! spare register catches the result of that cycle. So no path leads from `out_ready` to
//! `in_ready`.

use super::lanes::{join, repeated};
use super::ports::{Place, Ports};
use crate::build::{Circuit, Wire};
use crate::ir::{Bit, Graph, Op, Signal};
use crate::spec::{Interface, Options, Role};
use crate::target::Device;
use itertools::Itertools;
use std::collections::HashMap;

/// The signals that the handshake gives to a datapath.
pub struct DatapathInputs<'g> {
    pub valid: Wire<'g>,
    /// The unit's inputs, by name. `in_tag` stands for all bits that travel with the operation.
    pub data: HashMap<String, Wire<'g>>,
    /// The clock enable. While it is low, no register of the datapath may change and no operation
    /// is accepted.
    pub enable: Wire<'g>,
    /// Drops all work, even at an edge without `enable`. Use it only as the `clear` of control
    /// registers, because that is how an asynchronous reset finds them.
    pub clear: Wire<'g>,
    lanes: u32,
}

/// The signals that a datapath gives back. The ports show its results one edge later.
pub struct DatapathOutputs<'g> {
    /// The datapath can take an operation. This may depend only on registers, and is `None` if
    /// the datapath always can.
    pub ready: Option<Wire<'g>>,
    /// This is set in the cycles in which `results` are valid.
    pub done: Wire<'g>,
    /// The function's outputs, and `out_tag` where there is one.
    pub results: Vec<(String, Wire<'g>)>,
}

impl<'g> DatapathInputs<'g> {
    pub fn input(&self, role: Role) -> Option<Wire<'g>> {
        self.data.get(role.name()).copied()
    }

    /// Drives a chain of one-bit `registers`, so that `first` moves along it by one at each enabled
    /// edge. Returns the last register, or `first` if there is none.
    pub fn shift_through(&self, first: Wire<'g>, registers: &[Wire<'g>]) -> Wire<'g> {
        registers.iter().fold(first, |earlier, &register| {
            register.circuit.drive(register, earlier, self.enable, self.clear);
            register
        })
    }

    /// Whether `condition` holds in every lane (SIMD copy). A datapath describes one lane, and its
    /// `ready` and `done` may depend on that lane's operands only through this. A lane in which the
    /// condition holds must keep its state until the others catch up.
    pub fn in_every_lane(&self, condition: Wire<'g>) -> Wire<'g> {
        if self.lanes == 1 { condition } else { join(condition) }
    }
}

/// Returns the whole netlist of a unit: the ports, the handshake, and what `datapath` builds
/// between them. Unless `latency` is 0, its last stage is the output register that is built here.
pub fn surround(
    options: &Options,
    latency: u32,
    datapath: impl for<'g> FnOnce(&DatapathInputs<'g>) -> DatapathOutputs<'g>,
) -> Graph {
    // Read the input ports. A port that the unit lacks acts as its inactive value.
    let device = Device::for_options(options);
    let circuit = Circuit::new(device.clone());
    let (ports, never) = (Ports::new(options), circuit.flag(false));
    let mut data = ports.declare_inputs(&circuit);
    let input = |role| Some(data[&ports.find(role)?.name]);
    let sideband = [Role::InLast, Role::InTag].into_iter().filter_map(input).collect_vec();
    let clock_enable = input(Role::Ce).unwrap_or(!never);
    let flush = input(Role::Flush).unwrap_or(never);
    let clear = (input(Role::Rst).unwrap_or(never) | flush).named("clear");

    // Build the datapath, which stalls while the spare register is full.
    let out_ready = input(Role::OutReady);
    let spare_valid = out_ready.map_or(never, |_| circuit.register(1));
    spare_valid.described("spare_valid", "a result waits behind the output, and all else stands");
    let running = (!spare_valid).named("running");
    let valid = input(Role::InValid).unwrap_or(never);
    if !sideband.is_empty() {
        data.insert(Role::InTag.to_string(), circuit.concat(&sideband));
    }
    let enable = (clock_enable & running).named("enable");
    let inputs = DatapathInputs { valid, data, enable, clear, lanes: ports.lanes() };
    let DatapathOutputs { ready, done, mut results } = datapath(&inputs);

    circuit.enter_stage(latency);
    // A result in the spare register goes out before the datapath's.
    let mut valid = (spare_valid | done).named("has_result");
    for (name, wire) in results.iter_mut().filter(|_| options.has_back_pressure()) {
        let spare = registered(*wire, enable).named(&format!("spare_{name}"));
        *wire = spare_valid.mux(spare, *wire).named(&format!("next_{name}"));
    }
    // The output register keeps a result for as long as the receiver refuses it.
    let out_valid = if latency == 0 { valid } else { circuit.register(1).named("valid") };
    let refused = out_ready.map_or(never, |ready| out_valid & !ready).named("refused");
    if out_ready.is_some() {
        circuit.drive(spare_valid, (valid & refused).named("overflows"), clock_enable, clear);
    }
    if latency > 0 {
        let advance = (clock_enable & !refused).named("advance");
        circuit.drive(out_valid, valid, advance, clear);
        valid = out_valid;
        for (name, wire) in &mut results {
            *wire = registered(*wire, advance).named(&format!("last_{name}"));
        }
    }

    // `tlast` has travelled through the datapath as the top bit of the tag. Split it off again.
    if options.tlast {
        let (name, sideband) = results.pop().expect("the tag is the last result");
        results.extend((options.tag_bits > 0).then(|| (name, sideband.resized(options.tag_bits))));
        results.push((Role::OutLast.to_string(), sideband.msb()));
    }

    // An AXI neighbour counts a transfer from valid and ready alone. So both must be low at an
    // edge that the unit ignores, because `ce` is low or it is being cleared.
    let is_axis = options.interface == Interface::Axis;
    let transfers = if is_axis { (clock_enable & !clear).named("transfers") } else { !never };
    let in_ready = ready.map(|ready| ready & running).or(out_ready.map(|_| running));
    let handshake = in_ready.into_iter().chain([valid]).map(|wire| wire & transfers);
    let results = results.into_iter().map(|(_, wire)| wire);
    ports.declare_outputs(&circuit, &handshake.chain(results).collect_vec());

    // Finish the netlist: give it its style of reset, and repeat it for each lane.
    let (clear, flush) = (clear.signal(), flush.signal());
    let mut netlist = circuit.finish();
    if options.reset_style().is_async() {
        let reset = ports.find(Role::Rst).expect("every unit has a reset");
        reset_asynchronously(&mut netlist, reset, &clear, &flush);
    }
    match ports.lanes() {
        1 => netlist.pruned(),
        _ => repeated(netlist.pruned(), &ports, &device),
    }
}

/// Splits the `clear` of the control registers into an asynchronous reset and a synchronous flush.
fn reset_asynchronously(netlist: &mut Graph, reset: &Place, clear: &Signal, flush: &Signal) {
    let (port, _) = netlist.inputs().find(|(_, node)| node.name == reset.port).expect("a port");
    for node in &mut netlist.nodes {
        // A register's operands are [next, enable, clear]. The reset becomes a fourth.
        if node.op == Op::Register && node.inputs[2] == *clear {
            node.op = Op::AsyncRegister { active_low: reset.inverted };
            node.inputs.splice(2.., [flush.clone(), vec![Bit::of(port, 0)]]);
        }
    }
}

/// Returns `value` delayed by one enabled edge. Constant and repeated bits need no flip-flop.
fn registered<'g>(value: Wire<'g>, enable: Wire<'g>) -> Wire<'g> {
    let (circuit, signal) = (value.circuit, value.signal());
    let variable = signal.iter().copied().filter(|bit| !bit.is_constant());
    let variable = variable.unique().collect_vec();
    let stored = circuit.wire(variable.clone()).stored(enable).signal();
    let later = |bit| variable.iter().position(|&other| other == bit).map_or(bit, |at| stored[at]);
    circuit.wire(signal.into_iter().map(later).collect())
}

/// The function with `count` dummy multiplexers on each output. Scheduling this graph leaves time
/// in the last stage for real ones, such as the one that chooses the spare register.
pub fn with_last_muxes(function: &Graph, count: usize) -> Graph {
    with_muxes_on(function, (0..count).flat_map(|_| 0..function.outputs.len()))
}

/// The function with one more dummy multiplexer on an output each time that `outputs` gives its index.
pub fn with_muxes_on(function: &Graph, outputs: impl Iterator<Item = usize>) -> Graph {
    let mut graph = function.clone();
    for at in outputs {
        let result = graph.outputs[at].signal.clone();
        let width = result.len() as u32;
        graph.outputs[at].signal =
            graph.push(Op::Mux, vec![vec![Bit::One], result.clone(), result], width);
    }
    graph
}
