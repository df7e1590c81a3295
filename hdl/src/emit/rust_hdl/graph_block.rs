//! Wraps a netlist as a rust-hdl block whose ports have widths that are known only at run time.
//!
//! rust-hdl's simulator drives the pins and the clock, and quorad's own `Machine` computes the
//! inside.

use super::pin::Pin;
use crate::emit::rtl::Scope;
use crate::ir::{Graph, Layout, Machine, Named, Op, whole};
use rust_hdl::prelude::{Atom, AtomKind, Block, Clock, In, Logic, Probe, Signal, Verilog, Wrapper};

/// Any netlist as a block, with ports whose widths are chosen at run time.
pub struct GraphBlock {
    pub clock: Signal<In, Clock>,
    pub inputs: Vec<Pin>,
    pub outputs: Vec<Pin>,
    /// Internal signals, for waveforms.
    probes: Vec<Pin>,
    machine: Machine,
    clock_name: String,
    /// The Verilog that rust-hdl wraps in a module. A block that is only simulated has none.
    pub(super) body: String,
}

impl GraphBlock {
    /// Builds a block that shows only its ports.
    pub fn new(graph: &Graph, clock_name: &str) -> Self {
        Self::with_probes(graph, Vec::new(), clock_name)
    }

    /// A slower block that shows every internal signal to waveform dumps, under its Verilog name.
    pub fn probed(graph: &Graph, module_name: &str, clock_name: &str) -> Self {
        let names = Scope::new(graph, &[module_name, clock_name]).name_nodes(graph);
        let probes = graph.nodes.iter().zip(names).enumerate().filter_map(|(id, (node, name))| {
            let name = name.filter(|_| node.op != Op::Input)?;
            Some(Named { name, signal: whole(id, node.width) })
        });
        Self::with_probes(graph, probes.collect(), clock_name)
    }

    /// Builds the block. The `probes` are simulated as extra outputs, but shown as local signals.
    fn with_probes(graph: &Graph, probes: Vec<Named>, clock_name: &str) -> Self {
        let mut observed = graph.clone();
        observed.outputs.extend(probes);
        let Layout { inputs, mut outputs } = Layout::of(&observed);
        let probes = outputs.split_off(graph.outputs.len());
        let pins =
            |ports: Vec<_>, kind| ports.into_iter().map(|port| Pin::new(port, kind)).collect();
        Self {
            clock: Signal::default(),
            inputs: pins(inputs, AtomKind::InputParameter),
            outputs: pins(outputs, AtomKind::OutputParameter),
            probes: pins(probes, AtomKind::LocalSignal),
            machine: Machine::new(&observed),
            clock_name: clock_name.to_owned(),
            body: String::new(),
        }
    }

    fn pins(&self) -> impl Iterator<Item = &Pin> {
        self.inputs.iter().chain(&self.outputs).chain(&self.probes)
    }
}

/// Wraps Verilog text so that rust-hdl exports it as a module's body.
pub(super) fn wrapper(code: String) -> Verilog {
    Verilog::Wrapper(Wrapper { code, cores: String::new() })
}

impl Logic for GraphBlock {
    fn update(&mut self) {
        for pin in &self.inputs {
            let words = pin.port.words.clone().zip(pin.val());
            words.for_each(|(at, &word)| self.machine.set(at, word));
        }
        if self.clock.pos_edge() {
            self.machine.clock_edge();
        }
        for Pin { port, next, .. } in self.outputs.iter_mut().chain(&mut self.probes) {
            port.words.clone().zip(next).for_each(|(at, word)| *word = self.machine.get(at));
        }
    }

    fn hdl(&self) -> Verilog {
        wrapper(self.body.clone())
    }
}

impl Block for GraphBlock {
    fn connect_all(&mut self) {}

    fn update_all(&mut self) {
        self.update();
        self.clock.update_all();
        let pins = self.inputs.iter_mut().chain(&mut self.outputs).chain(&mut self.probes);
        pins.for_each(Pin::update);
    }

    fn has_changed(&self) -> bool {
        self.clock.changed() || self.pins().any(Pin::changed)
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        probe.visit_start_scope(name, self);
        probe.visit_atom(&self.clock_name, &self.clock);
        self.pins().for_each(|pin| probe.visit_atom(&pin.port.name, pin));
        probe.visit_end_scope(name, self);
    }
}
