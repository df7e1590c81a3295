//! Lays out cycles of an iterative unit's loop as one untimed graph.
//!
//! The loop's model reads its registers as inputs. A *frame* is a copy of the model's logic on given
//! values of those registers. Logic that reads only the ports, or registers that never change, is the
//! same in every frame, and exists once.

use super::smt::support;
use itertools::Itertools;
use quorad_hdl::{Bit, Graph, LoopModel, LoopRegister, Named, Node, Op, Signal, substituted};
use std::collections::{BTreeSet, HashMap};

/// The value of each register that changes, in the order of [`UnrolledLoop::variables`].
pub type Registers = Vec<Signal>;

/// For each node of the model, its bits in the unrolled graph.
#[derive(Clone)]
pub struct LoopFrame(Vec<Signal>);

impl LoopFrame {
    /// The frame in which every node of `graph` is itself.
    pub fn of(graph: &Graph) -> Self {
        let nodes = graph.nodes.iter().enumerate();
        Self(nodes.map(|(id, node)| quorad_hdl::whole(id, node.width)).collect())
    }

    pub fn read(&self, signal: &[Bit]) -> Signal {
        substituted(signal, &self.0)
    }

    pub fn bit(&self, bit: Bit) -> Bit {
        self.read(&[bit])[0]
    }

    /// The frame in which no node of `graph` has bits yet.
    pub fn empty(graph: &Graph) -> Self {
        Self(vec![Vec::new(); graph.nodes.len()])
    }

    /// Calls `build` on each node of `from` that has no bits yet, if all that it reads has some. That gets
    /// the node and its operands, and returns its bits.
    pub fn filled_by(
        mut self,
        from: &Graph,
        mut build: impl FnMut(&Node, Vec<Signal>, &Self) -> Signal,
    ) -> Self {
        for (id, node) in from.nodes.iter().enumerate() {
            if self.0[id].is_empty() && node.fanin().all(|source| !self.0[source].is_empty()) {
                let operands = node.inputs.iter().map(|signal| self.read(signal)).collect();
                self.0[id] = build(node, operands, &self);
            }
        }
        self
    }

    /// As [`Self::filled_by`], but `input` gives the bits of each input, and other nodes are copied into `to`.
    fn filled(self, from: &Graph, to: &mut Graph, input: impl Fn(&Node, &Self) -> Signal) -> Self {
        self.filled_by(from, |node, operands, frame| match node.op {
            Op::Input => input(node, frame),
            _ => to.push(node.op.clone(), operands, node.width),
        })
    }
}

/// Copies all of `from` into `to`, and returns its outputs. Its inputs are cut or padded to fit.
pub fn instance(from: &Graph, to: &mut Graph, input: impl Fn(&str) -> Signal) -> Vec<Named> {
    let frame =
        LoopFrame::empty(from).filled(from, to, |port, _| resized(input(&port.name), port.width));
    outputs(from, &frame)
}

pub fn outputs(graph: &Graph, frame: &LoopFrame) -> Vec<Named> {
    let read = |port: &Named| Named { name: port.name.clone(), signal: frame.read(&port.signal) };
    graph.outputs.iter().map(read).collect()
}

pub fn resized(mut signal: Signal, width: u32) -> Signal {
    signal.resize(width as usize, Bit::Zero);
    signal
}

/// Adds an input to `graph`.
pub fn input(graph: &mut Graph, name: &str, width: u32) -> Signal {
    let signal = graph.push(Op::Input, Vec::new(), width);
    graph.nodes.last_mut().expect("it was just added").name = name.to_owned();
    signal
}

/// Whether an operation takes the detour, in a loop that has one.
#[derive(Clone, Copy)]
pub enum Route {
    /// It takes the detour if its operands need it. With several lanes, another lane's operands may
    /// send it there too.
    AsNeeded {
        has_lanes: bool,
    },
    Fixed(bool),
}

/// A graph under construction, which has the unit's ports as inputs.
pub struct UnrolledLoop<'m> {
    model: &'m LoopModel,
    pub graph: Graph,
    /// The logic that is the same in every frame.
    pub entry: LoopFrame,
    /// This says that the operands need the detour.
    pub needs_detour: Bit,
}

impl<'m> UnrolledLoop<'m> {
    /// Builds the entry, with the ports of the unit's `function`.
    pub fn new(model: &'m LoopModel, function: &Graph, route: Route) -> Self {
        let mut graph = Graph::default();
        let ports = function.inputs().map(|(_, port)| port);
        let ports =
            ports.map(|port| (port.name.clone(), input(&mut graph, &port.name, port.width)));
        let mut ports: HashMap<_, _> = ports.collect();
        let mut needs_detour = Bit::Zero;
        if let Some(detour) = &model.detour {
            let [is_needed, detoured] = [&detour.is_taken, &detour.graph]
                .map(|part| instance(part, &mut graph, |name| ports[name].clone()));
            needs_detour = is_needed[0].signal[0];
            let is_taken = match route {
                Route::Fixed(is_taken) => vec![Bit::constant(is_taken)],
                Route::AsNeeded { has_lanes: false } => vec![needs_detour],
                Route::AsNeeded { has_lanes: true } => {
                    let other = input(&mut graph, "another_lane_detours", 1);
                    graph.push(Op::Or, vec![vec![needs_detour], other], 1)
                }
            };
            for Named { name, signal } in detoured {
                let width = signal.len() as u32;
                let direct = resized(ports.remove(&name).unwrap_or_default(), width);
                ports.insert(
                    name,
                    graph.push(Op::Mux, vec![is_taken.clone(), signal, direct], width),
                );
            }
        }
        let empty = LoopFrame::empty(&model.graph);
        let entry = empty.filled(&model.graph, &mut graph, |node, earlier| {
            match model.registers.iter().find(|register| register.name == node.name) {
                Some(LoopRegister { update: Some(_), .. }) => Vec::new(),
                Some(held) => earlier.read(&held.first),
                None => resized(ports.get(&node.name).cloned().unwrap_or_default(), node.width),
            }
        });
        Self { model, graph, entry, needs_detour }
    }

    /// The registers that change.
    pub fn variables(&self) -> impl Iterator<Item = &'m LoopRegister> + use<'m> {
        self.model.registers.iter().filter(|register| register.update.is_some())
    }

    pub fn first(&self) -> Registers {
        self.variables().map(|register| self.entry.read(&register.first)).collect()
    }

    /// Adds an input for each register, so that it may hold anything.
    pub fn any(&mut self) -> Registers {
        let variables = self.variables();
        let any = |LoopRegister { name, first, .. }: &LoopRegister| {
            input(&mut self.graph, &format!("now_{name}"), first.len() as u32)
        };
        variables.map(any).collect()
    }

    pub fn frame(&mut self, now: &Registers) -> LoopFrame {
        let values: HashMap<_, _> =
            self.variables().map(|register| &register.name).zip(now).collect();
        let value = |node: &Node, _: &LoopFrame| values[&node.name].clone();
        self.entry.clone().filled(&self.model.graph, &mut self.graph, value)
    }

    /// The registers after a cycle, or as they are now unless `condition` is set.
    pub fn after_cycle(&mut self, now: &Registers, frame: &LoopFrame, condition: Bit) -> Registers {
        let updates = self.variables().filter_map(|register| register.update.as_ref());
        let next = updates.zip(now).map(|([next, changes], now)| {
            let changes = self.graph.push(Op::And, vec![frame.read(changes), vec![condition]], 1);
            self.graph.push(Op::Mux, vec![changes, frame.read(next), now.clone()], now.len() as u32)
        });
        next.collect()
    }

    /// The registers after this many cycles, of which only those count in which `condition` is set.
    pub fn after_cycles(&mut self, first: Registers, count: u32, condition: Bit) -> Registers {
        (0..count).fold(first, |now, _| {
            let frame = self.frame(&now);
            self.after_cycle(&now, &frame, frame.bit(condition))
        })
    }

    /// The registers after a single step of the recurrence.
    pub fn after_step(&self, now: &Registers, frame: &LoopFrame) -> Registers {
        let stepped = self.variables().map(|register| register.stepped.as_ref());
        stepped
            .zip(now)
            .map(|(next, now)| next.map_or(now.clone(), |next| frame.read(next)))
            .collect()
    }

    pub fn results(&self, frame: &LoopFrame) -> Vec<Named> {
        outputs(&self.model.graph, frame)
    }

    /// The registers on which some `bits` of the model depend.
    fn read_for(&self, bits: &[Bit]) -> Vec<&'m LoopRegister> {
        let support = support(&self.model.graph, bits, &BTreeSet::new());
        let inputs = self.model.graph.inputs().filter(|(id, _)| support.contains(id)).collect_vec();
        self.variables()
            .filter(|register| inputs.iter().any(|(_, node)| node.name == register.name))
            .collect()
    }

    /// The values in `now` of the registers on which some `bits` of the model depend.
    fn read_by(&self, bits: &[Bit], now: &Registers) -> Signal {
        let names = self.read_for(bits).into_iter().map(|register| &register.name).collect_vec();
        let read =
            self.variables().zip(now).filter(|(register, _)| names.contains(&&register.name));
        read.flat_map(|(_, value)| value.clone()).collect()
    }

    /// The values in `now` of the registers on which the results depend, now or in a later cycle.
    pub fn shown(&self, now: &Registers) -> Signal {
        let results =
            self.model.graph.outputs.iter().flat_map(|port| port.signal.clone()).collect_vec();
        // Each round follows the updates back by one cycle. It adds a register unless all are
        // found, so one round for each register is enough.
        let reaching = self.variables().fold(results.clone(), |bits, _| {
            let updates = self
                .read_for(&bits)
                .into_iter()
                .flat_map(|register| register.update.iter().flatten());
            updates.flatten().chain(&results).chain(&bits).copied().unique().collect()
        });
        self.read_by(&reaching, now)
    }
}

/// The loop's function: the results after the most cycles that any operation takes.
pub fn whole_loop(model: &LoopModel, function: &Graph, route: Route) -> Graph {
    let mut unrolled = UnrolledLoop::new(model, function, route);
    let most = model.phases.cycles.iter().map(|cycles| cycles.worst).fold(0, u32::max);
    let last = unrolled.after_cycles(unrolled.first(), most, Bit::One);
    let frame = unrolled.frame(&last);
    Graph { outputs: unrolled.results(&frame), ..unrolled.graph }.pruned()
}
