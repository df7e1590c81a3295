//! Repeats a unit's hardware for each of its *lanes*, which are SIMD copies behind one handshake.
//!
//! Every architecture builds lane 0 alone. This file then copies each node that depends on that
//! lane's operands. All other nodes, such as valid bits, counters and the tag, exist once. Where
//! the control has to wait for the data, it reads the data through a *join*, which becomes an AND
//! over all lanes. So the lanes start and finish together, and no lane has a handshake of its own.
//! A row unit also passes data between its lanes, through links that become plain wires here.

use super::ports::Ports;
use crate::build::Wire;
use crate::ir::{Bit, Graph, Link, Named, Node, NodeId, Op, Rom, Storage};
use crate::target::Device;
use itertools::Itertools;
use std::sync::Arc;

/// A bit that will be set when `condition` is set in every lane.
pub fn join(condition: Wire<'_>) -> Wire<'_> {
    condition.circuit.apply(Op::All, &[condition], 1).named("every_lane_is_ready")
}

/// A join is an AND over a single bit. Nothing else builds one, since [`Wire::all`] would return
/// that bit itself.
fn is_join(node: &Node) -> bool {
    node.op == Op::All && node.operand_width(0) == 1
}

/// The netlist with all of its lanes. `netlist` already has the whole ports, but it reads only
/// lane 0 of each input, and shows that lane's results in every lane of each output.
pub fn repeated(mut netlist: Graph, ports: &Ports, device: &Device) -> Graph {
    netlist.name_helpers();
    let (lanes, varies) = (ports.lanes(), varying_nodes(&netlist, ports));
    let is_link = |id: NodeId| matches!(netlist.nodes[id].op, Op::Link(_));
    let is_copied = |id: NodeId| varies[id] && netlist.nodes[id].op != Op::Input && !is_link(id);
    // The copies of a node follow one another, which keeps the nodes in dependency order.
    let mut first_copy = vec![0];
    for id in 0..netlist.nodes.len() {
        first_copy.push(
            first_copy[id] + if is_copied(id) { lanes as usize } else { usize::from(!is_link(id)) },
        );
    }
    // Maps a bit of the old netlist to that bit in one lane of the new. An input port is not
    // copied, so there the lane is an offset within the port. A port may hold several
    // signals, each with its own stride, as in {b1, b0, a1, a0} for two lanes of a and b.
    let in_lane = |bit: Bit, lane: u32| {
        let (bit, lane) = behind_links(&netlist, bit, lane);
        match bit.source() {
            None => bit,
            Some((id, index)) if is_copied(id) => Bit::of(first_copy[id] + lane as usize, index),
            Some((id, index)) if varies[id] => {
                let stride = ports.place_at(&netlist.nodes[id].name, index).stride();
                Bit::of(first_copy[id], index + lane * stride)
            }
            Some((id, index)) => Bit::of(first_copy[id], index),
        }
    };

    // Copy each varying node for every lane, widen each join, and keep the other nodes once.
    let mut nodes = Vec::new();
    for (id, node) in netlist.nodes.iter().enumerate() {
        let copy = |lane| {
            let mut copy = node.clone();
            copy.inputs.iter_mut().flatten().for_each(|bit| *bit = in_lane(*bit, lane));
            copy
        };
        if is_copied(id) {
            let name = |lane| format!("lane{lane}_{}", node.name);
            nodes.extend((0..lanes).map(|lane| Node { name: name(lane), ..copy(lane) }));
            share_rams(&mut nodes, first_copy[id], device);
        } else if is_join(node) {
            let conditions = (0..lanes).map(|lane| in_lane(node.inputs[0][0], lane));
            nodes.push(Node { inputs: vec![conditions.dedup().collect()], ..node.clone() });
        } else if !is_link(id) {
            nodes.push(copy(0));
        }
    }
    // Each bit of an output port now comes from the lane that its position belongs to.
    let outputs = netlist.outputs.iter().map(|Named { name, signal }| {
        let bits = signal.iter().zip(0..).map(|(&bit, index)| {
            let place = ports.place_at(name, index);
            let is_shared = bit.source().is_none_or(|(id, _)| !varies[id]);
            assert!(place.lanes > 1 || is_shared, "{name} reads a lane's data without a join");
            in_lane(bit, (index - place.low) / place.stride())
        });
        Named { name: name.clone(), signal: bits.collect() }
    });
    Graph { nodes, outputs: outputs.collect() }
}

/// Follows a bit of one lane back through any links, and returns its source and that one's lane.
fn behind_links(netlist: &Graph, bit: Bit, lane: u32) -> (Bit, u32) {
    let Some((id, index)) = bit.source() else { return (bit, lane) };
    let (operand, lane) = match netlist.nodes[id].op {
        Op::Link(Link::InLane(other)) => (0, other),
        Op::Link(Link::ByLane) => (lane as usize, lane),
        _ => return (bit, lane),
    };
    behind_links(netlist, netlist.nodes[id].inputs[operand][index as usize], lane)
}

/// For each node, whether its value can differ from one lane to the next.
fn varying_nodes(netlist: &Graph, ports: &Ports) -> Vec<bool> {
    let has_lanes = |node: &Node| match node.op {
        Op::Input => ports.place_at(&node.name, 0).lanes > 1,
        _ => node.op == Op::Link(Link::ByLane),
    };
    let is_shared = |node: &Node| is_join(node) || matches!(node.op, Op::Link(Link::InLane(_)));
    let mut varies = netlist.nodes.iter().map(has_lanes).collect_vec();
    // A register may read a later node, so one sweep is not always enough.
    let mut again = true;
    while std::mem::take(&mut again) {
        for (id, node) in netlist.nodes.iter().enumerate() {
            if !varies[id] && !is_shared(node) && node.fanin().any(|source| varies[source]) {
                (varies[id], again) = (true, true);
            }
        }
    }
    varies
}

/// The nodes from `first` on are the copies of one node. If they read a table in block RAM, each
/// pair of them gets one dual-port RAM, provided that this takes fewer blocks.
fn share_rams(nodes: &mut [Node], first: NodeId, device: &Device) {
    let node = nodes[first].clone();
    let Op::RomRegister(rom) = &node.op else { return };
    if rom.storage != Storage::Block
        || !device.sharing_saves_rams(node.operand_width(0), node.width)
    {
        return;
    }
    for (even, odd) in (first..nodes.len()).tuples() {
        // Both ports carry the first one's index, which identifies their RAM.
        let storage = Storage::DualPort(even as u32);
        let port = Op::RomRegister(Arc::new(Rom { storage, words: rom.words.clone(), ..**rom }));
        (nodes[even].op, nodes[odd].op) = (port.clone(), port);
    }
}
