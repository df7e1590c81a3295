//! Builds a [`Graph`] node by node.
//!
//! A node whose operands are all constants is replaced by its value, and a node that exists already
//! is reused. Each result is a [`Wire`]. `wire.rs` has the operators of wires, and `labels.rs`
//! names them.

use crate::ir::{
    Bit, Form, Graph, Named, Naming, Node, Op, Rom, Signal, Storage, drivers, value_of, whole,
};
use crate::target::Device;
use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;
use std::cell::{RefCell, RefMut};
use std::sync::Arc;

/// A graph under construction, for one device.
pub struct Circuit {
    pub device: Device,
    state: RefCell<State>,
    /// The prefix of each new name, which is every open scope followed by an underscore.
    pub(super) prefix: RefCell<String>,
    /// For each register, its *tenants*: the names of the values that take turns in it.
    pub(super) tenants: RefCell<FxHashMap<Signal, Vec<String>>>,
}

#[derive(Default)]
struct State {
    graph: Graph,
    /// What each [`Wire`] stands for; the indirection makes wires `Copy`.
    signals: Vec<Signal>,
    /// The wire of each (operation, operands, width) that has been built, so that it can be reused.
    built: FxHashMap<(Op, Vec<Signal>, u32), usize>,
    /// When each node settles, in ns from the inputs.
    depths: Vec<f32>,
    /// The pipeline stage that new nodes are put in.
    stage: u32,
}

/// A value in a [`Circuit`]. It may be zero bits wide.
#[derive(Clone, Copy)]
pub struct Wire<'g> {
    pub circuit: &'g Circuit,
    id: usize,
}

impl Wire<'_> {
    pub fn signal(self) -> Signal {
        self.with_signal(Signal::clone)
    }

    pub fn width(self) -> u32 {
        self.with_signal(Signal::len) as u32
    }

    /// Lets `read` see the bits without copying them.
    pub(super) fn with_signal<T>(self, read: impl FnOnce(&Signal) -> T) -> T {
        read(&self.circuit.state.borrow().signals[self.id])
    }
}

impl Circuit {
    pub fn new(device: Device) -> Self {
        let (state, prefix, tenants) = Default::default();
        Self { device, state, prefix, tenants }
    }

    pub fn wire(&self, signal: Signal) -> Wire<'_> {
        let signals = &mut self.state.borrow_mut().signals;
        signals.push(signal);
        Wire { circuit: self, id: signals.len() - 1 }
    }

    /// The low `width` bits of `value`, in two's complement if it is negative.
    pub fn constant(&self, value: impl Into<BigInt>, width: u32) -> Wire<'_> {
        let value = value.into();
        self.wire((0..width).map(|index| Bit::constant(value.bit(index.into()))).collect())
    }

    /// A constant of one bit.
    pub fn flag(&self, value: bool) -> Wire<'_> {
        self.wire(vec![Bit::constant(value)])
    }

    pub fn zeros(&self, width: u32) -> Wire<'_> {
        self.wire(vec![Bit::Zero; width as usize])
    }

    /// Joins wires, most significant first, as Verilog does.
    pub fn concat(&self, parts: &[Wire<'_>]) -> Wire<'_> {
        self.wire(parts.iter().rev().flat_map(|part| part.signal()).collect())
    }

    pub fn input(&self, name: &str, width: u32) -> Wire<'_> {
        let port = Node::new(Op::Input, Vec::new(), width);
        self.push(Node { name: name.to_owned(), naming: Naming::Value, ..port })
    }

    pub fn output(&self, name: &str, wire: Wire<'_>) {
        let port = Named { name: name.to_owned(), signal: wire.signal() };
        self.state.borrow_mut().graph.outputs.push(port);
    }

    /// A table of `width`-bit words, in block RAM or logic as the device finds cheaper. Missing
    /// words are zero; with none at all it is a placeholder that can only be costed.
    pub fn rom(&self, address: Wire<'_>, words: Vec<BigUint>, width: u32) -> Wire<'_> {
        self.table(address, words, width, None)
    }

    /// A table in logic, which takes no cycle to read.
    pub fn logic_rom(&self, address: Wire<'_>, words: Vec<BigUint>, width: u32) -> Wire<'_> {
        self.table(address, words, width, Some(Storage::Logic))
    }

    /// Builds a table in `storage`, or where the device finds it cheaper if that is `None`.
    fn table(
        &self,
        address: Wire<'_>,
        words: Vec<BigUint>,
        width: u32,
        storage: Option<Storage>,
    ) -> Wire<'_> {
        // Words that a constant bit of the address rules out are not stored.
        let bits = address.signal();
        // This gives the mask of the address positions that hold a certain constant bit.
        let mask_of =
            |bit| bits.iter().positions(move |&other| other == bit).map(|at| 1 << at).sum();
        let (zeros, ones): (usize, usize) = (mask_of(Bit::Zero), mask_of(Bit::One));
        let reached = words.into_iter().enumerate().filter(|(at, _)| at & (zeros | ones) == ones);
        let mut words = reached.map(|(_, word)| word).collect_vec();
        let address = self.wire(bits.into_iter().filter(|bit| !bit.is_constant()).collect());
        if words.is_empty() && address.width() == 0 && zeros | ones != 0 {
            // The placeholder has a constant address, so return a dummy word of alternating bits. A
            // word of zeros would fold away the logic that reads it, and make that seem free.
            return self.constant((BigUint::from(1u8) << (width + 1)) / 3u8, width);
        }
        let entries = words.len().min(1 << address.width());
        if !words.is_empty() {
            words.resize(1 << address.width(), BigUint::ZERO);
        }
        let storage = storage.unwrap_or_else(|| self.device.storage(address.width(), width));
        let output_register = storage == Storage::Block && self.device.registers_rams();
        let rom = Rom { words, entries, storage, output_register };
        self.node(Op::Rom(Arc::new(rom)), vec![address.signal()], width)
    }

    /// A register that holds zero until [`Self::drive`] connects it, so that it can feed itself.
    pub fn register(&self, width: u32) -> Wire<'_> {
        let idle = vec![vec![Bit::Zero; width as usize], vec![Bit::One], vec![Bit::Zero]];
        self.push(Node::new(Op::Register, idle, width))
    }

    /// Connects a wire from [`Self::register`].
    pub fn drive(&self, register: Wire<'_>, next: Wire<'_>, enable: Wire<'_>, clear: Wire<'_>) {
        assert_eq!(register.width(), next.width(), "a register and its next value");
        let (id, _) = register.signal()[0].source().expect("a register is a node");
        self.nodes_mut()[id].inputs = vec![next.signal(), enable.signal(), clear.signal()];
    }

    /// Adds any node. Prefer the methods of [`Wire`], which simplify more and check widths.
    pub fn node(&self, op: Op, inputs: Vec<Signal>, width: u32) -> Wire<'_> {
        if width == 0 {
            return self.zeros(0);
        }
        let is_constant = inputs.iter().flatten().all(Bit::is_constant);
        if is_constant && !op.is_clocked() {
            let values = inputs.iter().map(|signal| value_of(signal, &[])).collect_vec();
            return self.constant(op.apply(&values, &inputs, width), width);
        }
        // Decide which nodes are never merged with an equal one. Each use of a shared multiplier
        // stays apart, and so does each table, except that a shared unit's operations share a
        // fitted one.
        let is_never_reused = match &op {
            Op::Rom(rom) => rom.words.is_empty() || self.device.shared.is_none(),
            op => matches!(op, Op::RomRegister(_) | Op::SharedMac),
        };
        if is_never_reused {
            return self.push(Node::new(op, inputs, width));
        }
        let key = (op, inputs, width);
        if let Some(&id) = self.state.borrow().built.get(&key) {
            return Wire { circuit: self, id };
        }
        let wire = self.push(Node::new(key.0.clone(), key.1.clone(), width));
        self.state.borrow_mut().built.insert(key, wire.id);
        wire
    }

    /// Keeps the products built so far from being reused, so that an equal one gets its own node.
    pub fn forget_products(&self) {
        self.state.borrow_mut().built.retain(|(op, ..), _| !op.is_product());
    }

    /// As [`Self::node`], on wires.
    pub fn apply(&self, op: Op, operands: &[Wire<'_>], width: u32) -> Wire<'_> {
        self.node(op, operands.iter().map(|operand| operand.signal()).collect(), width)
    }

    /// Appends a node in the current stage, notes when it settles, and returns its value.
    pub(super) fn push(&self, node: Node) -> Wire<'_> {
        let start = node.inputs.iter().map(|signal| self.depth(signal)).fold(0.0, f32::max);
        let wire = self.wire(whole(self.node_count(), node.width));
        let state = &mut *self.state.borrow_mut();
        state.depths.push(self.device.settles(&node, start));
        state.graph.nodes.push(Node { stage: state.stage, ..node });
        wire
    }

    /// Returns the inverse of `bit` if that needs no new gate: `bit` is a constant or an inverter's
    /// output.
    pub(super) fn known_inverse(&self, bit: Bit) -> Option<Bit> {
        if bit.is_constant() {
            return Some(Bit::constant(bit == Bit::Zero));
        }
        self.state.borrow().graph.inverter_input(bit)
    }

    /// Adds a node that only passes `wire` on. It is never folded, and never shared.
    pub(super) fn buffer(&self, wire: Wire<'_>) -> Wire<'_> {
        self.push(Node::new(Op::Or, vec![wire.signal(); 2], wire.width()))
    }

    /// Returns a copy of `wire` that seems to come from an input. It settles at once, and none of its bits is
    /// known to be a constant.
    pub fn restarted(&self, wire: Wire<'_>) -> Wire<'_> {
        let copy = self.buffer(wire);
        *self.state.borrow_mut().depths.last_mut().expect("it was just added") = 0.0;
        copy
    }

    /// Roughly when a signal settles, in ns, so that sums can add their earliest terms first.
    pub fn depth(&self, signal: &[Bit]) -> f32 {
        let depths = &self.state.borrow().depths;
        drivers(signal).map(|id| depths[id]).fold(0.0, f32::max)
    }

    /// Borrows the nodes. No wire can be read or made until the borrow ends.
    pub(super) fn nodes_mut(&self) -> RefMut<'_, Vec<Node>> {
        RefMut::map(self.state.borrow_mut(), |state| &mut state.graph.nodes)
    }

    /// Nodes built from now on are in this pipeline stage.
    pub fn enter_stage(&self, stage: u32) {
        self.state.borrow_mut().stage = stage;
    }

    pub fn node_count(&self) -> usize {
        self.state.borrow().graph.nodes.len()
    }

    /// The graph so far, for a test to evaluate while the wires are still in use.
    #[cfg(test)]
    pub fn snapshot(&self) -> Graph {
        self.state.borrow().graph.clone()
    }

    /// The graph as built. [`Graph::pruned`] removes what no output reads.
    pub fn finish(self) -> Graph {
        self.state.into_inner().graph.checked(Form::Any)
    }
}
