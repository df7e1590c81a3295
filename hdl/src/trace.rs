//! Every intermediate value of one operation, with its error and its cycle.

use crate::bound::Tap;
use crate::graph::{Graph, Op, Signal, value_of};
use crate::options::Operation;
use crate::unit::ending::Ending;
use crate::unit::operation::Reduced;
use crate::unit::problem::{Problem, is_inverse};
use crate::{Format, Proof, ProofStep, Unit};
use itertools::Itertools;
use num_bigint::BigUint;
use quorad_tables::{Dyadic, Interval};
use std::sync::Arc;

/// How many bits past a value's last its error is worked out to.
const EXTRA_BITS: u32 = 128;

/// One operation on significands.
#[derive(Clone, Debug)]
pub struct Trace {
    /// The method, in a line.
    pub summary: String,
    /// A zero, an infinity or a NaN decides the result, and the values are ignored.
    pub is_special: bool,
    /// A quotient's dividend.
    pub n: Option<Dyadic>,
    pub x: Dyadic,
    /// The result's magnitude is the operation on `n` and `x`, times 2 to this power.
    pub scale: i32,
    pub values: Vec<Traced>,
}

#[derive(Clone, Debug)]
pub struct Traced {
    pub name: String,
    pub formula: String,
    pub value: Dyadic,
    /// The weight of its last bit, as a power of two.
    pub lsb: i32,
    /// Of a value that approximates the result or the operand's inverse.
    pub approximation: Option<Approximation>,
    /// The first cycle in which it can be read. Cycle 0 ends with the edge that takes the
    /// operation. `None` if the hardware needs only the value's parts.
    pub cycle: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Approximation {
    /// As in `1/sqrt(x)`.
    pub of: String,
    /// The value less the exact one.
    pub error: Dyadic,
    /// Proved to hold the error, whatever the operands.
    pub bound: Interval,
}

/// Where a derivation's operands are.
#[derive(Clone, Debug)]
pub(crate) struct Taps {
    /// As it was built, before any bit that the result does not need was removed.
    pub graph: Arc<Graph>,
    core: Operation,
    n: Option<Tap>,
    x: Tap,
    exponent: Tap,
    bias: i32,
    /// The exponent counts an inverse of exactly 1 as a significand, and any other as half of one.
    tells_one_apart: bool,
    special: Signal,
}

impl Taps {
    pub fn new(reduced: &Reduced<'_>, ending: &Ending) -> Self {
        let (problem, class) = (&reduced.problem, reduced.class);
        Self {
            graph: Arc::default(),
            core: problem.op(),
            n: if let Problem::Quotient { n, .. } = problem {
                Some(Tap::new(&n.stored))
            } else {
                None
            },
            x: Tap::new(&problem.x().stored),
            exponent: Tap::new(&reduced.exponent),
            bias: ending.bias(),
            tells_one_apart: !ending.carries(problem.op()),
            special: [class.zero, class.infinite, class.nan].map(|wire| wire.signal()).concat(),
        }
    }
}

impl Unit {
    /// `None` if the operation has no derivation: it is an instruction, or not the unit's.
    pub fn trace(&self, op: Operation, format: Format, [a, b]: [u128; 2]) -> Option<Trace> {
        let proof = self.proofs.iter().find(|proof| (proof.op, proof.format) == (op, format))?;
        let taps = proof.taps.as_ref()?;
        let values = taps.graph.evaluate(|port| match port {
            "a" => a.into(),
            "b" => b.into(),
            "op" => (op as u8).into(),
            _ => BigUint::ZERO,
        });
        let (n, x) = (taps.n.as_ref().map(|n| n.read(&values)), taps.x.read(&values));
        let halved = is_inverse(taps.core) && !(taps.tells_one_apart && x == Dyadic::one());
        let is_special = value_of(&taps.special, &values) != BigUint::ZERO;
        let traced = |step: &ProofStep| {
            let (value, bits) = (step.tap.read(&values), step.lsb.unsigned_abs() + EXTRA_BITS);
            let operand = |name: &str| n.as_ref().filter(|_| name == "n").unwrap_or(&x).clone();
            let approximation = step.stands_for.as_ref().map(|exact| Approximation {
                of: exact.meaning.to_string().replace(' ', ""),
                error: &value - exact.meaning.approximate(&operand, bits),
                bound: step.error.clone(),
            });
            let (name, formula, lsb) = (step.name.clone(), step.formula.clone(), step.lsb);
            let cycle = self.cycle_of(step, proof, &taps.graph);
            Traced { name, formula, value, lsb, approximation, cycle }
        };
        Some(Trace {
            summary: proof.summary.clone(),
            is_special,
            scale: taps.exponent.read(&values).to_f64() as i32 - taps.bias + i32::from(halved),
            values: proof.steps.iter().filter(|_| !is_special).map(traced).collect(),
            n,
            x,
        })
    }

    fn cycle_of(&self, step: &ProofStep, proof: &Proof, graph: &Graph) -> Option<u32> {
        let is_own = |op, format| (op, format) == (proof.op, proof.format);
        if let Some(timetable) = self.timetables.iter().find(|t| is_own(t.op, t.format)) {
            return timetable.steps.iter().find(|(_, name)| *name == step.name).map(|step| step.0);
        }
        // A node keeps its name in the pipeline; a shared multiplier lists its users in its note.
        let drivers = step.tap.signal.iter().filter_map(|bit| bit.source()).map(|(id, _)| id);
        let last = &graph.nodes[drivers.max()?].name;
        let computes = self.netlist.nodes.iter().filter(|node| {
            node.op != Op::Register
                && (node.name == *last || node.note.split(", or ").contains(&last.as_str()))
        });
        computes.map(|node| node.stage).max()
    }
}
