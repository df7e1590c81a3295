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
//! A *core* is the logic of one function on one format. The *latches* are the operand registers,
//! which shift a subnormal until it is normal. A *collision vector* has a bit for each distance in
//! cycles at which one operation must not follow another.

use super::modulo::{ModuloSchedule, START};
use super::subgraphs::CoreSubgraph;
use crate::arch::handshake::DatapathInputs;
use crate::build::{Wire, any_of};
use crate::ir::Bit;
use itertools::{Itertools, izip};

/// The signals that accept an operation, and that tell which cycle each operation is in.
pub struct Control<'g> {
    /// The unit would take an operation from its ports.
    pub ready: Wire<'g>,
    /// The unit takes an operation at the next edge, if that edge is enabled.
    pub takes: Wire<'g>,
    /// For each core and each cycle from the start, whether one of its operations is in that cycle.
    tokens: Vec<Vec<Wire<'g>>>,
    /// For each cycle, whether an operation of any core is in it and the next edge is enabled.
    loads: Vec<Wire<'g>>,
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

        // Make the registers. The latched operation starts once it is normal and not blocked.
        circuit.enter_stage(START);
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
        let starts = izip!(cores, &kinds, &blocked).map(|(core, &kind, blocked)| {
            (waiting & normal & kind & !blocked.bit(0)).named(&format!("{}_starts", core.name))
        });
        let starts = starts.collect_vec();

        // Each `blocked` register shifts down, and takes in the vector of a starting operation.
        for (later, &register) in blocked.iter().enumerate() {
            let reserved = starts.iter().enumerate().map(|(earlier, &start)| {
                let pattern =
                    modulo.collisions(earlier, later).into_iter().map(Bit::constant).collect();
                circuit.wire(pattern).resized(register.width()).gated_by(start)
            });
            let shifted = register.window(1..register.width() as i32 + 1);
            let next = reserved.fold(shifted, |all, new| all | new);
            let next = next.named(&format!("next_{}_blocked", cores[later].name));
            circuit.drive(register, next, enable, clear);
        }

        // The unit is ready if the latches are free and an operation of the same core as the last
        // could start in the next cycle. A core with an interval of 1 frees the latches in the very
        // cycle in which it starts.
        let frees = starts.iter().zip(reservations).filter(|(_, table)| table.interval == 1);
        let vacant = !waiting | any_of(circuit, frees.map(|(&start, _)| start));
        let clashes = izip!(&kinds, &blocked).map(|(&kind, blocked)| kind & blocked.window(1..2));
        let ready = (vacant & !any_of(circuit, clashes)).named("can_take");
        let takes = (valid & ready).named("takes");
        let any_starts = any_of(circuit, starts.clone()).named("starts");
        circuit.drive(waiting, (takes | waiting & !any_starts).named("will_wait"), enable, clear);
        for (&kind, &asked) in kinds.iter().zip(asked).filter(|_| cores.len() > 1) {
            circuit.drive(kind, asked, (takes & enable).named("accepts"), circuit.flag(false));
        }

        // This builds the shift register for a token, with a bit for each cycle from `START`.
        let token_chain = |first: Wire<'g>, name: &str, latency: u32| {
            let mut tokens = vec![first];
            for cycle in START + 1..latency {
                circuit.enter_stage(cycle);
                tokens.push(tokens[tokens.len() - 1].delayed(enable, clear).named(name));
            }
            tokens
        };
        let tokens = izip!(starts, cores, reservations)
            .map(|(start, core, table)| {
                token_chain(start, &format!("{}_token", core.name), table.latency)
            })
            .collect();
        let any_tokens = token_chain(any_starts, "token", modulo.longest_latency());
        let loads = (START..).zip(any_tokens).map(|(cycle, token)| {
            circuit.enter_stage(cycle);
            (token & enable).named(&format!("ends_cycle_{cycle}"))
        });
        Self { ready, takes, tokens, loads: loads.collect() }
    }

    /// Is an operation of this core in this cycle?
    pub fn token(&self, core: usize, cycle: u32) -> Wire<'g> {
        self.tokens[core][(cycle - START) as usize]
    }

    /// Does the coming edge end this cycle of any operation?
    pub fn load(&self, cycle: u32) -> Wire<'g> {
        self.loads[(cycle - START) as usize]
    }
}
