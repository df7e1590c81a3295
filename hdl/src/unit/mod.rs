//! The arithmetic of a unit, written once as an untimed graph: unpack, core, one rounder.

pub mod core;
pub mod ending;
mod goldschmidt;
pub mod lookup;
mod newton;
pub mod operation;
pub mod pack;
pub mod problem;
pub mod round;
pub mod seed;
mod share;
pub mod unpack;

use self::core::Recipe;
use crate::bound::Derivation;
use crate::graph::{Circuit, Graph, Wire};
use crate::options::{Accuracy, Operation, Options, Rounding};
use crate::target::Device;
use crate::trace::Taps;
use ending::Ending;
use operation::{Answer, Reduced};
use quorad_tables::Interval;
use share::Lane;
use std::sync::Arc;
use unpack::Operand;

/// One operation of a unit, and how it is computed.
#[derive(Clone, Debug)]
pub struct Job {
    pub op: Operation,
    pub recipe: Recipe,
}

impl Job {
    pub fn table_bits(&self, ending: &Ending) -> u64 {
        match &self.recipe {
            Recipe::Lookup => {
                let address_bits =
                    unpack::fraction_bits(ending.format) + u32::from(problem::is_root(self.op));
                u64::from(lookup::word_bits(self.op, ending)) << address_bits
            }
            Recipe::Seeded { table, .. } => table.bits(),
        }
    }
}

/// What building a job proved.
#[derive(Clone, Debug)]
pub struct Derived {
    pub derivation: Derivation,
    /// Of the last estimate, in units of the computed significand's last place.
    pub error: Interval,
    pub(crate) taps: Taps,
}

/// The operations that need a core of their own: a divider gives reciprocals too.
pub fn cores(options: &Options) -> impl Iterator<Item = Operation> {
    let divides = options.ops.contains(&Operation::Div);
    options.ops.iter().copied().filter(move |&op| !(divides && op == Operation::Recip))
}

/// The unit's function, and a derivation for each job; `None` if one cannot be proved.
pub fn build(options: &Options, ending: &Ending, jobs: &[Job]) -> Option<(Graph, Vec<Derived>)> {
    let device = Device::for_options(options);
    let circuit = Circuit::new(device.clone());
    let operand = |port: &str| {
        let bits = circuit.input(port, ending.format.width());
        Operand::unpack(port, bits, ending.format, options.subnormals)
    };
    let a = operand("a");
    let b = if options.ops.contains(&Operation::Div) { operand("b") } else { a.clone() };
    let code = (options.ops.len() > 1).then(|| circuit.input("op", 2));
    let asked = |op| is_asked(&circuit, code, op, &options.ops);
    let mode = rounding_mode(&circuit, options);

    let (mut answer, mut lanes, mut derivations) = (None, Vec::new(), Vec::new());
    for Job { op, recipe } in jobs {
        let (mut active, mut operands) = (asked(*op), (a.clone(), b.clone()));
        if *op == Operation::Div {
            let inverts = asked(Operation::Recip);
            active = active | inverts;
            operands = (Operand::choose(inverts, &a.one(), &a), Operand::choose(inverts, &a, &b));
        }
        let first = circuit.node_count();
        let reduced = Reduced::new(*op, &operands.0, &operands.1, ending);
        let taps = Taps::new(&reduced, ending);
        let (own, derivation, error) = reduced.solve(recipe, ending).ok()?;
        lanes.push(Lane { nodes: first..circuit.node_count(), active: active.signal()[0] });
        derivations.push(Derived { derivation, error, taps });
        answer = Some(answer.map_or(own.clone(), |others| Answer::choose(active, &own, &others)));
    }

    let packed = pack::pack(&answer?, mode, ending);
    circuit.output("y", packed.y);
    if options.has_flags() {
        circuit.output("flags", packed.flags);
    }
    let mut graph = circuit.finish();
    for (lane, job) in lanes.iter().zip(jobs).filter(|_| jobs.len() > 1) {
        for node in &mut graph.nodes[lane.nodes.clone()] {
            node.name = format!("{}_{}", job.op, node.name);
        }
    }
    let function = match lanes.len() > 1 && device.shared.is_none() {
        true => share::share_multipliers(&graph, &lanes, &device).pruned(),
        false => graph.pruned(),
    };
    let graph = Arc::new(graph);
    derivations.iter_mut().for_each(|derivation| derivation.taps.graph = graph.clone());
    Some((function, derivations))
}

/// The `rm` input, or the code of a fixed mode; none if results are not correctly rounded.
pub fn rounding_mode<'g>(circuit: &'g Circuit, options: &Options) -> Option<Wire<'g>> {
    match (options.accuracy, options.rounding) {
        (Accuracy::Correct, Rounding::Dynamic) => Some(circuit.input("rm", 3)),
        (Accuracy::Correct, Rounding::Static(mode)) => Some(circuit.constant(mode as u8, 3)),
        _ => None,
    }
}

/// Whether the `op` port asks for `op`. A code that the unit lacks asks for its first operation.
pub fn is_asked<'g>(
    circuit: &'g Circuit,
    code: Option<Wire<'g>>,
    op: Operation,
    ops: &[Operation],
) -> Wire<'g> {
    let Some(code) = code.filter(|_| ops.contains(&op)) else { return circuit.flag(ops == [op]) };
    let others =
        ops[1..].iter().fold(circuit.flag(false), |any, &other| any | code.is(other as u64));
    let asked = if op == ops[0] { !others } else { code.is(op as u64) };
    asked.named(&format!("is_{op}"))
}
