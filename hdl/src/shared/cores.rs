//! The untimed graphs of a shared unit: every core on the held operands, and each format's rounder.

use super::held::Held;
use crate::arith::Fixed;
use crate::bound::Derivation;
use crate::graph::{Bit, Circuit, Graph, Named, NodeId, Op, Wire};
use crate::options::{Operation, Options, Rounding};
use crate::plan::Plan;
use crate::unit::core::Recipe;
use crate::unit::ending::Ending;
use crate::unit::operation::{Answer, Class, Reduced};
use crate::unit::round::Unrounded;
use crate::unit::unpack::Operand;
use crate::unit::{self, Job, pack};
use crate::{Device, Format};
use itertools::Itertools;

/// One operation on one format, as part of [`Cores::graph`].
pub struct Core {
    pub op: Operation,
    /// An index into the unit's formats.
    pub format: usize,
    /// As in `div_binary32`.
    pub name: String,
    /// What its format's rounder reads, by the names of that one's inputs.
    pub answer: Vec<Named>,
    /// The steps of its proof.
    pub steps: Vec<Named>,
    /// All that those depend on, in order. Cores have no pass in common.
    pub nodes: Vec<NodeId>,
}

pub struct Cores {
    /// Its inputs are the held registers. What several cores compute alike, it has once.
    pub graph: Graph,
    pub cores: Vec<Core>,
    /// For each format; the outputs are the unit's results.
    pub rounders: Vec<Graph>,
}

impl Cores {
    /// `None` if a job cannot be proved.
    pub fn new(options: &Options, plans: &[Plan]) -> Option<Self> {
        let circuit = Circuit::new(Device::for_options(options));
        let input = |name: &str, width| circuit.input(name, width);
        let (x, n) = (Held::new("x", options, input), Held::new("n", options, input));
        let inverts = match options.ops.contains(&Operation::Recip) {
            true => input("inverts", 1),
            false => circuit.flag(false),
        };
        let rm_bits = if options.rounding == Rounding::Dynamic { 3 } else { 0 };
        let passengers = [("rm", rm_bits), ("in_tag", options.sideband_bits())].into_iter();
        let passengers = passengers.filter(|&(_, width)| width > 0);
        let passengers = passengers.map(|(name, width)| (name, input(name, width))).collect_vec();

        let (mut heads, mut rounders) = (Vec::new(), Vec::new());
        for (format, Plan { ending, jobs }) in plans.iter().enumerate() {
            let solved = jobs.iter().map(|job| solve(job, ending, [x, n], inverts));
            let solved: Vec<_> = solved.collect::<Option<_>>()?;
            // This has the range of them all, and a constant wherever they agree on one.
            let answers = solved.iter().map(|(answer, _)| answer.clone());
            let any = answers.reduce(|a, b| Answer::choose(x.fraction.msb(), &a, &b))?;
            rounders.push(rounder(&any, options, ending));
            for (job, (mut answer, derivation)) in jobs.iter().zip(solved) {
                answer.exponent.bits = answer.exponent.field(any.exponent.lsb, any.exponent.end());
                let mut fields = passengers.clone();
                rebuilt(&answer, |name, wire| {
                    fields.push((name, wire));
                    wire
                });
                fields.iter().for_each(|&(name, wire)| circuit.output(name, wire));
                for step in &derivation.steps {
                    circuit.output(&step.name, circuit.wire(step.tap.signal.clone()));
                }
                heads.push((job.op, format, fields.len(), derivation.steps.len()));
            }
        }

        let mut graph = circuit.finish().pruned();
        let mut outputs = graph.outputs.iter().cloned();
        let cores = heads.into_iter().map(|(op, format, fields, steps)| {
            let mut take = |count| outputs.by_ref().take(count).collect_vec();
            let (answer, steps) = (take(fields), take(steps));
            let nodes = ancestors(&graph, answer.iter().chain(&steps).flat_map(|n| &n.signal));
            Core { op, format, name: name(op, plans, format), answer, steps, nodes }
        });
        let cores = cores.collect_vec();
        let users = cores.iter().flat_map(|core| &core.nodes).counts();
        for core in cores.iter().filter(|_| cores.len() > 1) {
            for &id in core.nodes.iter().filter(|id| users[id] == 1) {
                let node = &mut graph.nodes[id];
                if node.op != Op::Input {
                    node.name = format!("{}_{}", core.name, node.name);
                }
            }
        }
        Some(Self { graph, cores, rounders })
    }

    pub fn passes<'a>(&'a self, core: &'a Core) -> impl Iterator<Item = NodeId> + 'a {
        core.nodes.iter().copied().filter(|&id| self.graph.nodes[id].op == Op::Pass)
    }

    /// The passes of every core.
    pub fn pass_count(&self) -> usize {
        self.graph.nodes.iter().filter(|node| node.op == Op::Pass).count()
    }
}

fn name(op: Operation, plans: &[Plan], format: usize) -> String {
    match plans {
        [_] => op.to_string(),
        _ => format!("{op}_{}", plans[format].ending.format).replace('.', "_"),
    }
}

fn solve<'g>(
    job: &Job,
    ending: &Ending,
    [x, n]: [Held<'g>; 2],
    inverts: Wire<'g>,
) -> Option<(Answer<'g>, Derivation)> {
    let operand = |held: Held<'g>, port| held.operand(port, ending.format, ending.subnormals);
    let divisor = operand(x, "x");
    let first = match job.op {
        Operation::Div => Operand::choose(inverts, &divisor.one(), &operand(n, "n")),
        _ => divisor.clone(),
    };
    let mut reduced = Reduced::new(job.op, &first, &divisor, ending);
    if let (Recipe::Seeded { .. }, Format::Float(_)) = (&job.recipe, ending.format) {
        // A narrow fraction is held above zeros, so all formats can read a table by the same wires.
        reduced.address.fraction = x.fraction;
    }
    let (answer, derivation, _) = reduced.solve(&job.recipe, ending).ok()?;
    Some((answer, derivation))
}

/// Rounds and packs an answer of the shape of `any`.
fn rounder(any: &Answer<'_>, options: &Options, ending: &Ending) -> Graph {
    let circuit = Circuit::new(Device::for_options(options));
    let answer = rebuilt(any, |name, wire| {
        let bits = wire.signal().into_iter().zip(circuit.input(name, wire.width()).signal());
        circuit
            .wire(bits.map(|(any, own)| if any.source().is_some() { own } else { any }).collect())
    });
    let packed = pack::pack(&answer, unit::rounding_mode(&circuit, options), ending);
    circuit.output("y", packed.y);
    if options.has_flags() {
        circuit.output("flags", packed.flags);
    }
    if options.sideband_bits() > 0 {
        circuit.output("out_tag", circuit.input("in_tag", options.sideband_bits()));
    }
    circuit.finish().pruned()
}

/// An answer with each field replaced.
fn rebuilt<'a, 'b>(
    Answer { class, exponent, significand }: &Answer<'a>,
    mut field: impl FnMut(&'static str, Wire<'a>) -> Wire<'b>,
) -> Answer<'b> {
    let class = Class {
        sign: field("sign", class.sign),
        zero: field("gives_zero", class.zero),
        infinite: field("gives_infinity", class.infinite),
        nan: field("gives_nan", class.nan),
        invalid: field("invalid", class.invalid),
        divide_by_zero: field("divide_by_zero", class.divide_by_zero),
        imaginary: field("imaginary", class.imaginary),
    };
    let significand = Unrounded {
        two: field("is_two", significand.two),
        fraction: field("candidate", significand.fraction),
        over: field("too_high", significand.over),
        inexact: field("not_exact", significand.inexact),
    };
    let (lsb, range) = (exponent.lsb, exponent.range.clone());
    let exponent = Fixed { bits: field("exponent", exponent.bits), lsb, range };
    Answer { class, exponent, significand }
}

/// The nodes that some bits depend on, in order.
pub fn ancestors<'a>(graph: &'a Graph, bits: impl IntoIterator<Item = &'a Bit>) -> Vec<NodeId> {
    let mut needed = vec![false; graph.nodes.len()];
    bits.into_iter().filter_map(|bit| bit.source()).for_each(|(id, _)| needed[id] = true);
    for (id, node) in graph.nodes.iter().enumerate().rev() {
        if needed[id] {
            let sources = node.inputs.iter().flatten().filter_map(|bit| bit.source());
            sources.for_each(|(source, _)| needed[source] = true);
        }
    }
    needed.into_iter().positions(|needed| needed).collect()
}
