//! The control of a shared unit. It is derived from the schedule, and has no state machine: a token
//! follows each operation down a shift register, and another shifts out the reserved cycles.

use super::collisions::Collisions;
use super::modulo::{ReservationTable, START};
use super::subgraphs::OpSubgraph;
use crate::arch::handshake::DatapathInputs;
use crate::build::{Wire, any_of};
use crate::ir::Bit;
use itertools::{Itertools, izip};

pub struct Control<'g> {
    /// An operation on the ports would be taken.
    pub ready: Wire<'g>,
    /// One is, if the edge is enabled.
    pub takes: Wire<'g>,
    /// For each core and each cycle from the start: one of its operations is in that cycle.
    tokens: Vec<Vec<Wire<'g>>>,
    /// The same for an operation of any core, and only at an enabled edge.
    loads: Vec<Wire<'g>>,
}

impl<'g> Control<'g> {
    /// `asked` says which core the ports ask for, and `normal` that the held operands are.
    pub fn new(
        request: &DatapathInputs<'g>,
        (cores, reservations): (&[OpSubgraph], &[ReservationTable]),
        asked: &[Wire<'g>],
        normal: Wire<'g>,
    ) -> Self {
        let DatapathInputs { valid, enable, clear, .. } = *request;
        let (circuit, collisions) = (enable.circuit, Collisions::new(reservations));
        circuit.enter_stage(START);
        let waiting = circuit.register(1).described("waiting", "an operation is held");
        let register = |name: String, width, note| circuit.register(width).described(&name, note);
        let kinds = cores.iter().map(|core| match cores {
            [_] => circuit.flag(true),
            _ => register(format!("last_was_{}", core.name), 1, ""),
        });
        let kinds = kinds.collect_vec();
        let blocked = cores.iter().enumerate().map(|(later, core)| {
            let horizon = collisions.forbidden.iter().map(|after| after[later].len()).max();
            let note = "bit i: it cannot start i cycles from now";
            register(format!("{}_blocked", core.name), horizon.unwrap_or(0).max(1) as u32, note)
        });
        let blocked = blocked.collect_vec();
        let starts = izip!(cores, &kinds, &blocked).map(|(core, &kind, blocked)| {
            (waiting & normal & kind & !blocked.bit(0)).named(&format!("{}_starts", core.name))
        });
        let starts = starts.collect_vec();

        for (later, &own) in blocked.iter().enumerate() {
            let reserved = starts.iter().zip(&collisions.forbidden).map(|(&start, after)| {
                let pattern = after[later].iter().map(|&bit| Bit::constant(bit)).collect();
                circuit.wire(pattern).resized(own.width()).gated_by(start)
            });
            let next = reserved.fold(own.window(1..own.width() as i32 + 1), |all, new| all | new);
            let next = next.named(&format!("next_{}_blocked", cores[later].name));
            circuit.drive(own, next, enable, clear);
        }

        // The next operation is expected to be like the last, and is taken when it could start.
        let hurried =
            starts.iter().zip(reservations).filter(|(_, reservations)| reservations.interval == 1);
        let vacant = !waiting | any_of(circuit, hurried.map(|(&start, _)| start));
        let clashes = kinds.iter().zip(&blocked).map(|(&kind, own)| kind & own.window(1..2));
        let ready = (vacant & !any_of(circuit, clashes)).named("can_take");
        let takes = (valid & ready).named("takes");
        let any_starts = any_of(circuit, starts.clone()).named("starts");
        circuit.drive(waiting, (takes | waiting & !any_starts).named("will_wait"), enable, clear);
        for (&kind, &asked) in kinds.iter().zip(asked).filter(|_| cores.len() > 1) {
            circuit.drive(kind, asked, (takes & enable).named("accepts"), circuit.flag(false));
        }

        let follow = |first: Wire<'g>, name: &str, latency: u32| {
            let mut tokens = vec![first];
            for cycle in START + 1..latency {
                circuit.enter_stage(cycle);
                tokens.push(tokens[tokens.len() - 1].delayed(enable, clear).named(name));
            }
            tokens
        };
        let tokens = izip!(starts, cores, reservations)
            .map(|(start, core, reservations)| {
                follow(start, &format!("{}_token", core.name), reservations.latency)
            })
            .collect();
        let longest =
            reservations.iter().map(|reservations| reservations.latency).max().unwrap_or(0);
        let loads = (START..).zip(follow(any_starts, "token", longest)).map(|(cycle, token)| {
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
