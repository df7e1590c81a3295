//! Folds a recurrence into a loop, whose registers hold the state from one cycle to the next.
//!
//! The loop is still untimed. A register's present value is an input of the graph, and what the
//! register loads at first and takes next are outputs. `arch/iterative` connects the two.

use super::definition::Recurrence;
use crate::bound::Induction;
use crate::build::{Circuit, Wire, one_of};
use crate::ir::{Bit, Graph, Named, Signal};
use itertools::Itertools;
use std::collections::HashMap;

/// The register that counts down the cycles of [`fold`], from one less than their number.
pub const CYCLES_LEFT: &str = "cycles_left";

/// Puts a recurrence's state in registers, which begin as `first`, and takes `steps` steps in each
/// cycle. The recurrence's own operands must be in registers already. `cycles` pairs one-hot select wires
/// with cycle counts, and the loop runs for the selected count. Returns the registers that hold the
/// state, and whether they are finished.
///
/// Each register is as wide as its wire of the first state, and keeps the low bits of a wider
/// value.
pub fn fold<'g, const N: usize, R: Recurrence<'g, N>>(
    (recurrence, first): (&R, [Wire<'g>; N]),
    steps: u32,
    cycles: &[(Wire<'g>, u32)],
    registers: &mut LoopRegisters,
) -> ([Wire<'g>; N], Wire<'g>) {
    let state = std::array::from_fn(|at| registers.variable(R::STATE[at], first[at]));
    let finished = registers.countdown(CYCLES_LEFT, cycles);
    registers.advance(recurrence, state, steps, !finished);
    (state, finished)
}

/// The cycles that one kind of operation spends in a loop.
#[derive(Clone, Copy, Debug)]
pub struct LoopCycles {
    /// The fewest, for operands that `--early-out` finds easy.
    pub least: u32,
    /// The most for normal operands and results.
    pub usual: u32,
    /// The most for any. A loop that has no shifter takes further cycles to shift a subnormal number.
    pub worst: u32,
}

impl LoopCycles {
    pub fn always(cycles: u32) -> Self {
        Self { least: cycles, usual: cycles, worst: cycles }
    }

    /// The cycles in a loop that lets nothing finish in fewer than `cycles`.
    pub fn at_least(self, cycles: u32) -> Self {
        let [least, usual, worst] =
            [self.least, self.usual, self.worst].map(|count| count.max(cycles));
        Self { least, usual, worst }
    }
}

/// A loop as three untimed graphs. Each register is an input of the last two, under its name.
pub struct Loop {
    /// Reads the unit's inputs, and gives each register's first value under the register's name.
    pub entry: Graph,
    /// Gives each register's next value and whether it changes. The last output says that the
    /// registers hold the results, and no longer change.
    pub cycle: Graph,
    /// Gives the unit's results.
    pub exit: Graph,
    pub detour: Option<Detour>,
    pub model: LoopModel,
}

/// A loop as it was built, with what a prover must know of it. An operation first waits, then takes its
/// steps, and then has its result moved into place. Each of those may take no cycle.
#[derive(Clone, Debug)]
pub struct LoopModel {
    /// It reads the unit's inputs and the registers, and gives the results.
    pub graph: Graph,
    pub registers: Vec<LoopRegister>,
    pub finished: Bit,
    pub detour: Option<Detour>,
    pub phases: Phases,
}

#[derive(Clone, Debug)]
pub struct LoopRegister {
    /// The name of the input that has its present value.
    pub name: String,
    pub first: Signal,
    /// Its next value, and whether it takes that. A register that never changes has none.
    pub update: Option<[Signal; 2]>,
    /// If it belongs to the recurrence's state, its value after a single step.
    pub stepped: Option<Signal>,
}

/// When a loop takes its steps, and why they are right.
#[derive(Clone, Debug)]
pub struct Phases {
    /// This cycle comes before the first step.
    pub waits: Bit,
    /// This cycle takes steps.
    pub runs: Bit,
    /// The most cycles for which an operation waits.
    pub most_waits: u32,
    pub steps_per_cycle: u32,
    /// The most cycles for which the result's registers change after the last step.
    pub most_moves: u32,
    /// These have an entry for each of the unit's formats and operations.
    pub cycles: Vec<LoopCycles>,
    pub inductions: Vec<Induction>,
}

impl Phases {
    /// The phases of a loop that takes steps from its first cycle until it `has_ended`.
    pub fn counted(has_ended: Wire<'_>, steps_per_cycle: u32) -> Self {
        let (runs, cycles, inductions) = ((!has_ended).signal()[0], Vec::new(), Vec::new());
        Self {
            waits: Bit::Zero,
            runs,
            most_waits: 0,
            steps_per_cycle,
            most_moves: 0,
            cycles,
            inductions,
        }
    }
}

/// Work that only some operations need before they enter a loop.
#[derive(Clone, Debug)]
pub struct Detour {
    /// Reads the unit's inputs, and says whether an operation takes the detour.
    pub is_taken: Graph,
    /// Reads the unit's inputs, and gives what the entry must read in their place, under their names.
    /// Its other outputs are further inputs of the entry, which are zero without the detour.
    pub graph: Graph,
}

/// The registers of a loop that is being built.
#[derive(Default)]
pub struct LoopRegisters {
    /// Each register's name and first value.
    firsts: Vec<Named>,
    /// For each register that can change, its next value and whether it takes that value.
    updates: HashMap<String, [Signal; 2]>,
    /// For each bit that [`Self::hold`] keeps, the bit of the register that keeps it.
    stored_bits: HashMap<Bit, Bit>,
    /// Each register's present value.
    values: HashMap<String, Signal>,
    /// For each register of the recurrence's state, its value after a single step.
    stepped: HashMap<String, Signal>,
    /// Pairs of signals that are equal until the last step has been taken, for a prover to know.
    pub equal_while_stepping: Vec<[Signal; 2]>,
}

impl LoopRegisters {
    /// Makes the registers of `state` take `steps` steps in each cycle in which `runs` is set.
    /// Returns the next state.
    pub fn advance<'g, const N: usize, R: Recurrence<'g, N>>(
        &mut self,
        recurrence: &R,
        state: [Wire<'g>; N],
        steps: u32,
        runs: Wire<'g>,
    ) -> [Wire<'g>; N] {
        let next = recurrence.step(state, steps);
        let next = std::array::from_fn(|at| next[at].resized(state[at].width()));
        R::STATE.into_iter().zip(next).for_each(|(name, next)| self.update(name, next, runs));
        next
    }

    /// Builds a single step from `state`. No hardware reads it, but a prover takes the steps of a cycle
    /// one at a time.
    pub fn record_step<'g, const N: usize, R: Recurrence<'g, N>>(
        &mut self,
        recurrence: &R,
        state: [Wire<'g>; N],
    ) {
        let next = recurrence.step(state, 1).into_iter().zip(state);
        let next = next.map(|(next, now)| next.resized(now.width()).signal());
        self.stepped.extend(R::STATE.map(String::from).into_iter().zip(next));
    }

    /// Returns a register's first value and its present one.
    pub fn values<'g>(&self, circuit: &'g Circuit, name: &str) -> [Wire<'g>; 2] {
        let first = self.firsts.iter().find(|first| first.name == name).expect("it is a register");
        [&first.signal, &self.values[name]].map(|signal| circuit.wire(signal.clone()))
    }

    /// Adds a register that begins each operation as `first`, and returns its present value.
    pub fn variable<'g>(&mut self, name: &str, first: Wire<'g>) -> Wire<'g> {
        let signal = first.named(&format!("first_{name}")).signal();
        self.firsts.push(Named { name: name.to_owned(), signal });
        let value = first.circuit.input(name, first.width());
        self.values.insert(name.to_owned(), value.signal());
        value
    }

    /// Makes a register take `next` whenever `changes` is set. This replaces any earlier update.
    pub fn update(&mut self, name: &str, next: Wire<'_>, changes: Wire<'_>) {
        let update =
            [next.named(&format!("next_{name}")), changes.named(&format!("{name}_changes"))];
        self.updates.insert(name.to_owned(), update.map(Wire::signal));
    }

    /// Makes a register also take `next` when `changes` is set, which must not be while it takes its
    /// earlier update.
    pub fn update_also(&mut self, name: &str, next: Wire<'_>, changes: Wire<'_>) {
        let [usual, runs] = self.updates[name].clone().map(|signal| next.circuit.wire(signal));
        self.update(name, runs.mux(usual, next), runs | changes);
    }

    /// Stores `value` in a register for as long as the operation lasts, and returns the stored
    /// copy. A constant bit (one with no source) needs no register, and neither does a bit that is
    /// held already.
    pub fn hold<'g>(&mut self, name: &str, value: Wire<'g>) -> Wire<'g> {
        let (circuit, mut name) = (value.circuit, format!("held_{name}"));
        // Registers are told apart by their names, so a second of one name gets a number.
        let namesakes = self.firsts.iter().filter(|other| other.name.starts_with(&name)).count();
        if self.firsts.iter().any(|other| other.name == name) {
            name += &(namesakes + 1).to_string();
        }
        let is_new = |bit: &Bit| bit.source().is_some() && !self.stored_bits.contains_key(bit);
        let signal = value.signal().into_iter().filter(is_new).unique().collect_vec();
        if !signal.is_empty() {
            let stored = circuit.input(&name, signal.len() as u32).signal();
            self.stored_bits.extend(signal.iter().copied().zip(stored));
            self.firsts.push(Named { name, signal });
        }
        circuit.wire(
            value.signal().iter().map(|bit| *self.stored_bits.get(bit).unwrap_or(bit)).collect(),
        )
    }

    /// Adds a counter, and returns a wire that is set once the selected count of cycles has passed.
    /// `cycles` pairs one-hot select wires with counts.
    pub fn countdown<'g>(&mut self, name: &str, cycles: &[(Wire<'g>, u32)]) -> Wire<'g> {
        let circuit = cycles[0].0.circuit;
        // It counts down to -1, so that its sign bit is the answer.
        let most = cycles.iter().map(|&(_, count)| count).fold(0, u32::max);
        let constant = |value| circuit.constant(value, 1 + most.next_power_of_two().ilog2());
        let firsts = cycles.iter().map(|&(asked, count)| (asked, constant(i64::from(count) - 1)));
        let left = self.variable(name, one_of(firsts));
        self.update(name, left + constant(-1), !left.msb());
        left.msb()
    }

    /// Splits the `graph` in which these registers were built into the three graphs of a [`Loop`].
    /// The outputs of `graph` are the unit's results.
    pub fn into_loop(
        self,
        graph: Graph,
        finished: Signal,
        detour: Option<Detour>,
        phases: Phases,
    ) -> Loop {
        let register = |Named { name, signal }: &Named| LoopRegister {
            name: name.clone(),
            first: signal.clone(),
            update: self.updates.get(name).cloned(),
            stepped: self.stepped.get(name).cloned(),
        };
        let registers = self.firsts.iter().map(register).collect();
        let model = LoopModel {
            graph: graph.clone(),
            registers,
            finished: finished[0],
            detour: detour.clone(),
            phases,
        };
        let part = |outputs| Graph { nodes: graph.nodes.clone(), outputs }.pruned();
        // A register with no update has a `changes` bit of 0, so it keeps its first value.
        let never = [vec![Bit::Zero], vec![Bit::Zero]];
        let updates = self.firsts.iter().flat_map(|Named { name, .. }| {
            let update = self.updates.get(name).unwrap_or(&never).clone();
            [format!("next_{name}"), format!("{name}_changes")].into_iter().zip(update)
        });
        let cycle = updates.chain([("finished".to_owned(), finished)]);
        let cycle = part(cycle.map(|(name, signal)| Named { name, signal }).collect());
        Loop { entry: part(self.firsts), cycle, exit: graph.pruned(), detour, model }
    }
}
