//! Simulates a netlist with registers, one clock edge at a time.
//!
//! The evaluator runs only pure functions. So each register is cut into an extra input for its
//! value and an extra output for its next value, and a clock edge copies those outputs to those
//! inputs. A RAM's words stay outside, and its operands are more outputs.

use super::eval::{Evaluator, Layout, Program};
use super::graph::{Graph, Named, Node};
use super::op::Op;
use super::signal::{Bit, whole};
use std::ops::Range;

/// A netlist and the values of its registers, which start at zero.
pub struct Machine {
    evaluator: Evaluator<1>,
    /// The evaluator's input word for each word of the input ports.
    ports: Vec<usize>,
    /// The evaluator's input words that hold the registers.
    state: Vec<usize>,
    /// The first output word of the registers' next values.
    next_state: usize,
    resets: Vec<AsyncReset>,
    memories: Vec<SimulatedRam>,
    /// No input or register has changed since the evaluator last ran.
    is_settled: bool,
}

/// The input words `register` are zero while the input word `port` equals `active`.
struct AsyncReset {
    port: usize,
    active: u32,
    register: Range<usize>,
}

/// A RAM, which starts with zeros.
struct SimulatedRam {
    /// The evaluator's input words that hold its register.
    register: Range<usize>,
    /// The first of the output words that hold its operands, in their order.
    operands: usize,
    contents: Vec<u32>,
}

impl Machine {
    /// Compiles `graph`, and notes which of the evaluator's words are ports and which are
    /// registers.
    pub fn new(graph: &Graph) -> Self {
        let pure = unclocked(graph);
        let program = Program::new(&pure);
        let (mut ports, mut state, mut resets) = (Vec::new(), Vec::new(), Vec::new());
        let mut memories = Vec::new();
        for ((id, _), input) in pure.inputs().zip(&program.layout.inputs) {
            let node = &graph.nodes[id];
            if let Op::Ram { words, .. } = node.op {
                let first =
                    program.layout.output(&id.to_string()).expect("its operands are outputs");
                let (register, contents) =
                    (input.words.clone(), vec![0; words as usize * input.words.len()]);
                memories.push(SimulatedRam { register, operands: first.words.start, contents });
                continue;
            }
            let words = if node.op.is_clocked() { &mut state } else { &mut ports };
            words.extend(input.words.clone());
            // Operand 3 of such a register is its reset port.
            if let Op::AsyncRegister { active_low } = node.op
                && let Some((reset, _)) = node.inputs[3][0].source()
            {
                let port = program.layout.input(&graph.nodes[reset].name).expect("it is a port");
                let (port, register) = (port.words.start, input.words.clone());
                resets.push(AsyncReset { port, active: u32::from(!active_low), register });
            }
        }
        let next_state = Layout::of(graph).output_words();
        let evaluator = Evaluator::new(&program);
        Self { evaluator, ports, state, next_state, resets, memories, is_settled: false }
    }

    /// Sets a word of the inputs, as [`Layout`] numbers them.
    pub fn set(&mut self, word: usize, value: u32) {
        self.store(self.ports[word], value);
    }

    /// Sets one of the evaluator's input words, and notes whether that changed it.
    fn store(&mut self, word: usize, value: u32) {
        let [stored] = self.evaluator.input(word);
        self.is_settled &= *stored == value;
        *stored = value;
    }

    /// Returns a word of the outputs, once the logic has settled.
    pub fn get(&mut self, word: usize) -> u32 {
        self.settle();
        self.evaluator.output(word)[0]
    }

    /// Loads every register with its next value.
    pub fn clock_edge(&mut self) {
        self.settle();
        for at in 0..self.state.len() {
            self.store(self.state[at], self.evaluator.output(self.next_state + at)[0]);
        }
        for SimulatedRam { register, operands, contents } in &mut self.memories {
            let operand = |at: usize| self.evaluator.output(*operands + at)[0];
            let [address, enable, write_address, writes] =
                [0, 1, 2, 3].map(|at| operand(at) as usize);
            let word = |address: usize| address * register.len()..(address + 1) * register.len();
            let read = contents.get(word(address)).filter(|_| enable != 0).map(<[u32]>::to_vec);
            let written = contents.get_mut(word(write_address)).filter(|_| writes != 0);
            written.into_iter().flatten().zip(4..).for_each(|(word, at)| *word = operand(at));
            for (word, value) in register.clone().zip(read.into_iter().flatten()) {
                self.evaluator.input(word)[0] = value;
                self.is_settled = false;
            }
        }
        self.hold_in_reset();
    }

    /// Zeroes each register whose asynchronous reset is active.
    fn hold_in_reset(&mut self) {
        for AsyncReset { port, active, register } in &self.resets {
            if self.evaluator.input(*port)[0] == *active {
                register.clone().for_each(|word| self.evaluator.input(word)[0] = 0);
            }
        }
    }

    /// Runs the evaluator, unless nothing has changed since it last ran.
    fn settle(&mut self) {
        if !std::mem::replace(&mut self.is_settled, true) {
            self.hold_in_reset();
            self.evaluator.run();
        }
    }
}

/// Turns every register into an input for its value, and adds an output for its next value. After
/// those come the operands of each RAM, named by its index.
fn unclocked(graph: &Graph) -> Graph {
    let (mut pure, mut of_rams) = (graph.clone(), Vec::new());
    for (id, node) in graph.nodes.iter().enumerate().filter(|(_, node)| node.op.is_clocked()) {
        let (operand, width) = (|at: usize| node.inputs[at].clone(), node.width);
        pure.nodes[id] = Node::new(Op::Input, Vec::new(), width);
        let mut next = match &node.op {
            Op::RomRegister(rom) => pure.push(Op::Rom(rom.clone()), vec![operand(0)], width),
            Op::Ram { .. } => {
                let output = |signal| Named { name: id.to_string(), signal };
                of_rams.extend(node.inputs.iter().cloned().map(output));
                continue;
            }
            _ => operand(0),
        };
        if let Some(enable) = node.enable() {
            next = pure.push(Op::Mux, vec![enable.clone(), next, whole(id, width)], width);
        }
        if let Some(clear) = node.clear() {
            let zeros = vec![Bit::Zero; width as usize];
            next = pure.push(Op::Mux, vec![clear.clone(), zeros, next], width);
        }
        pure.outputs.push(Named { name: String::new(), signal: next });
    }
    pure.outputs.extend(of_rams);
    pure
}
