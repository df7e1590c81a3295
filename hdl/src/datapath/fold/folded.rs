//! A loop as one untimed graph, in which each register is an input.

use crate::build::{Wire, one_of};
use crate::ir::{Bit, Graph, Signal};
use crate::spec::{Format, Function};
use itertools::Itertools;
use std::collections::HashMap;

pub struct Folded {
    /// Its outputs are the unit's results, which read only registers.
    pub graph: Graph,
    pub registers: Vec<Register>,
    /// The registers hold the results, and no longer change.
    pub finished: Signal,
    /// For each format, one for each function.
    pub durations: Vec<Duration>,
}

pub struct Register {
    /// That of its input.
    pub name: String,
    /// What an operation loads. It reads only the unit's inputs.
    pub initial: Signal,
    /// Its next value, and whether it takes that. They read only registers.
    pub update: Option<[Signal; 2]>,
}

/// The cycles from loading the registers until they are finished.
pub struct Duration {
    pub function: Function,
    pub format: Format,
    /// For normal operands and results, and at least for any.
    pub usual: u32,
    pub worst: u32,
}

#[derive(Default)]
pub struct Registers {
    pub all: Vec<Register>,
    /// The register's bit for each bit that is held.
    held: HashMap<Bit, Bit>,
}

impl Registers {
    /// A register that [`Self::update`] may change.
    pub fn variable<'g>(&mut self, name: &str, initial: Wire<'g>) -> Wire<'g> {
        let initial = initial.named(&format!("first_{name}"));
        self.all.push(Register { name: name.to_owned(), initial: initial.signal(), update: None });
        initial.circuit.input(name, initial.width())
    }

    pub fn update(&mut self, name: &str, next: Wire<'_>, changes: Wire<'_>) {
        let register = self.all.iter_mut().find(|own| own.name == name).expect("it is a variable");
        let next = next.resized(register.initial.len() as u32).named(&format!("next_{name}"));
        register.update = Some([next, changes.named(&format!("{name}_changes"))].map(Wire::signal));
    }

    /// `value`, for as long as the operation lasts. A constant bit needs no register, nor does one
    /// that is held already.
    pub fn held<'g>(&mut self, name: &str, value: Wire<'g>) -> Wire<'g> {
        let (circuit, name) = (value.circuit, format!("held_{name}"));
        let is_new = |bit: &Bit| bit.source().is_some() && !self.held.contains_key(bit);
        let initial = value.signal().into_iter().filter(is_new).unique().collect_vec();
        if !initial.is_empty() {
            let now = circuit.input(&name, initial.len() as u32).signal();
            self.held.extend(initial.iter().copied().zip(now));
            self.all.push(Register { name, initial, update: None });
        }
        circuit.wire(value.signal().iter().map(|bit| *self.held.get(bit).unwrap_or(bit)).collect())
    }

    /// Whether as many cycles have passed as go with the line that is set.
    pub fn countdown<'g>(&mut self, name: &str, counts: &[(Wire<'g>, u32)]) -> Wire<'g> {
        let circuit = counts[0].0.circuit;
        // It counts down to -1, so that its sign is the answer.
        let width =
            1 + counts.iter().map(|own| own.1.next_power_of_two().ilog2()).fold(0, u32::max);
        let first = |&(asked, count): &(_, u32)| {
            (asked, circuit.signed_constant(i64::from(count) - 1, width))
        };
        let left = self.variable(name, one_of(counts.iter().map(first)));
        self.update(name, left + circuit.signed_constant(-1, width), !left.msb());
        left.msb()
    }
}
