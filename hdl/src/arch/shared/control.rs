//! Builds the control of a shared unit. It follows from the schedule, and needs no state machine.
//!
//! An operation is taken into the latches, and waits there until its operands are normal and no
//! earlier operation forbids it to start. Two kinds of shift register do the rest:
//!
//! - Each core has a register `blocked`, whose bit i says that the core cannot start i cycles from
//!   now. It shifts down in every cycle, and each operation that starts ORs its collision vector
//!   into it.
//! - An operation that starts sends a *token*, which is one set bit, down a line of flip-flops. The
//!   token's place tells which cycle the operation is in, so it drives the selectors and the
//!   enables.
//!
//! In a deep frame, the operands take several cycles to reach the latches. The start is then decided
//! a cycle ahead, so that every token comes straight from a flip-flop.
//!
//! A *core* is the logic of one function on one format. The *latches* are the operand registers,
//! which shift a subnormal until it is normal. A *collision vector* has a bit for each distance in
//! cycles at which one operation must not follow another.

use super::frame::FrameTiming;
use super::modulo::ModuloSchedule;
use super::subgraphs::CoreSubgraph;
use crate::arch::handshake::DatapathInputs;
use crate::build::{Selection, Wire, any_of};
use crate::ir::Bit;
use itertools::{Itertools, izip};
use std::collections::HashMap;

/// The signals that accept an operation, and that tell which cycle each operation is in.
pub struct Control<'g> {
    /// The unit would take an operation from its ports.
    pub ready: Wire<'g>,
    /// The unit takes an operation at the next edge, if that edge is enabled.
    pub takes: Wire<'g>,
    /// The latches take that operation's operands at the next edge. In a shallow frame this is
    /// `takes`.
    pub arrives: Wire<'g>,
    /// For each core and each cycle from the start, whether one of its operations is in that cycle.
    tokens: Vec<Vec<Wire<'g>>>,
    /// For each cycle, whether an operation of any core is in it and the next edge is enabled.
    loads: Vec<Wire<'g>>,
    frame: FrameTiming,
    enable: Wire<'g>,
    clear: Wire<'g>,
}

impl<'g> Control<'g> {
    /// Builds the control. `asked` has one bit for each core, set if the ports ask for that core.
    /// `normal` says that no latched operand is still being shifted.
    pub fn new(
        inputs: &DatapathInputs<'g>,
        cores: &[CoreSubgraph],
        modulo: &ModuloSchedule,
        asked: &[Wire<'g>],
        normal: Wire<'g>,
    ) -> Self {
        let DatapathInputs { valid, enable, clear, .. } = *inputs;
        let (circuit, reservations) = (enable.circuit, &modulo.reservations);
        let (frame, start) = (modulo.frame, modulo.frame.start);

        // Make the registers. The latched operation starts once it is normal and not blocked.
        circuit.enter_stage(start);
        let waiting = circuit.register(1).described("waiting", "an operation is held");
        let register = |name: String, width, note| circuit.register(width).described(&name, note);
        // These say which core the latched operation is for.
        let kinds = cores.iter().map(|core| match cores {
            [_] => circuit.flag(true),
            _ => register(format!("last_was_{}", core.name), 1, ""),
        });
        let kinds = kinds.collect_vec();
        let blocked = cores.iter().enumerate().map(|(later, core)| {
            let horizon =
                (0..cores.len()).map(|earlier| modulo.collisions(earlier, later).len()).max();
            let note = "bit i: it cannot start i cycles from now";
            register(format!("{}_blocked", core.name), horizon.unwrap_or(0).max(1) as u32, note)
        });
        let blocked = blocked.collect_vec();
        let starts_name = |core: &CoreSubgraph| format!("{}_starts", core.name);
        // Only a deep frame has these. Its operands spend all but two of the cycles before the start
        // on their way to the latches.
        let deep_register = |name: &str, width, note| match frame.is_deep() && width > 0 {
            true => register(name.into(), width, note),
            false => circuit.zeros(0),
        };
        let note = "bit i: an operation was taken i + 1 cycles ago";
        let entering = deep_register("entering", start.saturating_sub(2), note);
        let loaded = deep_register("loaded", 1, "the latches hold its operands");
        let clash =
            deep_register("clash", 1, "another operation of its kind must not be taken now");
        let starts = if frame.is_deep() {
            let starts = cores.iter().map(|core| register(starts_name(core), 1, "")).collect_vec();
            for (&starts, &kind, blocked) in izip!(&starts, &kinds, &blocked) {
                let may_start = (kind & loaded) & !(starts | blocked.window(1..2)) & normal;
                circuit.drive(starts, may_start, enable, clear);
            }
            starts
        } else {
            let starts = izip!(cores, &kinds, &blocked).map(|(core, &kind, blocked)| {
                (waiting & normal & kind & !blocked.bit(0)).named(&starts_name(core))
            });
            starts.collect_vec()
        };

        // Each `blocked` register shifts down, and takes in the vector of a starting operation.
        for (later, &register) in blocked.iter().enumerate() {
            let reserved = starts.iter().enumerate().map(|(earlier, &start)| {
                let pattern =
                    modulo.collisions(earlier, later).into_iter().map(Bit::constant).collect();
                circuit.wire(pattern).resized(register.width()).gated_by(start)
            });
            let shifted = register.window(1..register.width() as i32 + 1);
            let terms = [shifted].into_iter().chain(reserved);
            let next = if frame.is_deep() {
                terms.tree_reduce(|a, b| a | b)
            } else {
                terms.reduce(|a, b| a | b)
            };
            let next = next
                .expect("there is a term")
                .named(&format!("next_{}_blocked", cores[later].name));
            circuit.drive(register, next, enable, clear);
        }

        // The unit is ready if the latches are free, and an operation of the same core as the last
        // could start on time if it were taken now. A core with the shortest possible interval
        // frees the latches in the very cycle in which it starts.
        let frees = starts.iter().zip(reservations).filter(|(_, table)| table.interval == start);
        let vacant = !waiting | frame.any_of(circuit, frees.map(|(&start, _)| start));
        let clashes = |ahead: u32| {
            let clashes = izip!(&kinds, &blocked);
            clashes
                .map(move |(&kind, blocked)| kind & blocked.window(ahead as i32..ahead as i32 + 1))
        };
        let clash = if frame.is_deep() {
            // Work it out a cycle ahead, when a starting operation's vector is not yet in `blocked`.
            let blocks_itself =
                |&core: &usize| modulo.collisions(core, core).get(start as usize) == Some(&true);
            let starting = (0..cores.len()).filter(blocks_itself).map(|core| starts[core]);
            circuit.drive(
                clash,
                any_of(circuit, clashes(start + 1).chain(starting)),
                enable,
                clear,
            );
            clash
        } else {
            any_of(circuit, clashes(start))
        };
        let ready = (vacant & !clash).named("can_take");
        let takes = (valid & ready).named("takes");
        let arrives = entering.concat(takes).msb();
        if entering.width() > 0 {
            circuit.drive(
                entering,
                entering.concat(takes).resized(entering.width()),
                enable,
                clear,
            );
        }
        let any_starts = frame.any_of(circuit, starts.clone()).named("starts");
        circuit.drive(waiting, (takes | waiting & !any_starts).named("will_wait"), enable, clear);
        if frame.is_deep() {
            circuit.drive(loaded, arrives | loaded & !any_starts, enable, clear);
        }
        for (&kind, &asked) in kinds.iter().zip(asked).filter(|_| cores.len() > 1) {
            circuit.drive(kind, asked, (takes & enable).named("accepts"), circuit.flag(false));
        }

        // This builds the shift register for a token, with a bit for each cycle from the start.
        let token_chain = |first: Wire<'g>, name: &str, latency: u32| {
            let mut tokens = vec![first];
            for cycle in start + 1..latency {
                circuit.enter_stage(cycle);
                tokens.push(tokens[tokens.len() - 1].delayed(enable, clear).named(name));
            }
            tokens
        };
        let tokens = izip!(starts, cores, reservations)
            .map(|(starts, core, table)| {
                token_chain(starts, &format!("{}_token", core.name), table.latency)
            })
            .collect();
        let any_tokens = token_chain(any_starts, "token", modulo.longest_latency());
        let loads = (start..).zip(any_tokens).map(|(cycle, token)| {
            circuit.enter_stage(cycle);
            (token & enable).named(&format!("ends_cycle_{cycle}"))
        });
        Self { ready, takes, arrives, tokens, loads: loads.collect(), frame, enable, clear }
    }

    /// Is an operation of this core in this cycle?
    pub fn token(&self, core: usize, cycle: u32) -> Wire<'g> {
        self.tokens[core][(cycle - self.frame.start) as usize]
    }

    /// Is any of these tokens set? A deep frame works that out from the tokens of the cycle before,
    /// so that the answer comes from a flip-flop.
    pub fn any_token(&self, tokens: Vec<Wire<'g>>) -> Wire<'g> {
        let circuit = self.enable.circuit;
        if !self.frame.is_deep() || tokens.len() == 1 {
            return any_of(circuit, tokens);
        }
        let steps = self.tokens.iter().flat_map(|chain| chain.iter().tuple_windows());
        let before: HashMap<_, _> =
            steps.map(|(&before, token)| (token.signal(), before)).collect();
        let before = tokens.iter().map(|token| before[&token.signal()]);
        any_of(circuit, before).delayed(self.enable, self.clear).named("turn")
    }

    /// Gives equal values among a deep frame's `choices` one select wire. A shallow frame leaves
    /// that to the selector, which ORs their tokens in the same cycle.
    pub fn merged(&self, choices: Vec<Selection<'g>>) -> Vec<Selection<'g>> {
        if !self.frame.is_deep() {
            return choices;
        }
        let width = choices.iter().map(|(_, value)| value.width()).max().unwrap_or(0);
        let bits = |value: Wire<'g>| value.resized(width).signal();
        let merge = |&(_, value): &Selection<'g>| {
            let equal = choices.iter().filter(|&&(_, other)| bits(other) == bits(value));
            (self.any_token(equal.map(|&(token, _)| token).collect()), value.resized(width))
        };
        choices.iter().unique_by(|&&(_, value)| bits(value)).map(merge).collect()
    }

    /// Does the coming edge end this cycle of any operation?
    pub fn load(&self, cycle: u32) -> Wire<'g> {
        self.loads[(cycle - self.frame.start) as usize]
    }
}
