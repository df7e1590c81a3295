//! Prints an untimed graph as bit-vector definitions in SMT-LIB, the language of z3. Each node
//! becomes one definition, named after its index: node 7 is `n7`. Only the nodes on which some
//! given bits depend are printed, and chosen nodes can be left as free variables.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use quorad_hdl::{Bit, Graph, Node, Op, Run, drivers, runs};
use quorad_tables::Dyadic;
use std::collections::BTreeSet;
use std::iter::successors;

/// The low `width` bits of `value`, in two's complement.
pub fn constant(value: impl Into<BigInt>, width: u32) -> String {
    format!("(_ bv{} {width})", value.into() & ((BigInt::from(1) << width) - 1))
}

/// A constant of the sort `Real`.
pub fn real(value: &Dyadic) -> String {
    let lsb = value.lsb().unwrap_or(0).min(0);
    let magnitude = match (value.abs().units(lsb), lsb) {
        (units, 0) => format!("{units}.0"),
        (units, _) => format!("(/ {units}.0 {}.0)", BigInt::from(1) << -lsb),
    };
    if value.is_negative() { format!("(- {magnitude})") } else { magnitude }
}

/// Bits `low..low + width` of a term.
pub fn slice(term: &str, low: u32, width: u32) -> String {
    format!("((_ extract {} {low}) {term})", low + width - 1)
}

/// States that bits `low..low + width` of a term equal the low bits of `value`.
pub fn slice_is(term: &str, low: u32, width: u32, value: impl Into<BigInt>) -> String {
    format!("(= {} {})", slice(term, low, width), constant(value, width))
}

/// Writes a signal, which must not be empty, in terms of the nodes that [`cone`] names.
pub fn signal(bits: &[Bit]) -> String {
    let runs = runs(bits).into_iter().map(|run| match run {
        Run::Constant { value, width } => constant(value, width),
        Run::Slice { node, low, width } => slice(&format!("n{node}"), low, width),
        Run::Repeat { node, index, width } => {
            format!("((_ repeat {width}) {})", slice(&format!("n{node}"), index, 1))
        }
    });
    runs.reduce(|low, high| format!("(concat {high} {low})")).unwrap_or_default()
}

pub fn is_set(bit: Bit) -> String {
    format!("(= {} #b1)", signal(&[bit]))
}

/// States that two signals of one width are equal. Both may be empty.
pub fn are_equal(a: &[Bit], b: &[Bit]) -> String {
    if a == b { "true".into() } else { format!("(= {} {})", signal(a), signal(b)) }
}

pub fn all_of(statements: impl IntoIterator<Item = String>) -> String {
    format!("(and true true\n  {})", statements.into_iter().format("\n  "))
}

pub fn any_of(statements: impl IntoIterator<Item = String>) -> String {
    format!("(or false false\n  {})", statements.into_iter().format("\n  "))
}

/// Returns the nodes that drive `bits`, looking through inverters to the node behind them. The
/// builder folds double inversions, so other logic may read that node and bypass the inverter.
pub fn sources(graph: &Graph, bits: &[Bit]) -> BTreeSet<usize> {
    let inverted = |&(node, index): &(usize, u32)| match &graph.nodes[node] {
        Node { op: Op::Not, inputs, .. } => inputs[0][index as usize].source(),
        _ => None,
    };
    let source = |bit: &Bit| Some(successors(bit.source(), inverted).last()?.0);
    bits.iter().filter_map(source).collect()
}

/// Returns the nodes on which `roots` depend. The search includes those in `free`, but stops there.
pub fn support(graph: &Graph, roots: &[Bit], free: &BTreeSet<usize>) -> BTreeSet<usize> {
    let mut pending = drivers(roots).collect_vec();
    let mut reached = BTreeSet::new();
    while let Some(id) = pending.pop() {
        if reached.insert(id) && !free.contains(&id) {
            pending.extend(graph.nodes[id].fanin());
        }
    }
    reached
}

/// Returns the nodes to leave free, so that `bits` are cut off from the logic that computes them. Those
/// are their [`sources`], apart from the ports and from any node on which the `kept` bits depend.
pub fn nodes_to_cut(graph: &Graph, bits: &[Bit], kept: &[Bit]) -> BTreeSet<usize> {
    let mut kept = support(graph, kept, &BTreeSet::new());
    kept.extend(graph.inputs().map(|(id, _)| id));
    &sources(graph, bits) - &kept
}

/// Declares each input port by its name, and defines the nodes on which `roots` depend. Those in
/// `free` are only declared, and so is a register, which may hold anything.
pub fn cone(graph: &Graph, roots: &[Bit], free: &BTreeSet<usize>) -> String {
    let declared = |name: &str, width| format!("(declare-const {name} (_ BitVec {width}))");
    let ports = graph.inputs().map(|(_, port)| declared(&port.name, port.width));
    let nodes = support(graph, roots, free).into_iter().map(|id| {
        let node @ Node { name, width, .. } = &graph.nodes[id];
        let line = match value(node).filter(|_| !free.contains(&id)) {
            Some(value) => format!("(define-fun n{id} () (_ BitVec {width}) {value})"),
            None => declared(&format!("n{id}"), *width),
        };
        if name.is_empty() { line } else { format!("{line} ; {name}") }
    });
    ports.chain(nodes).map(|line| line + "\n").collect()
}

/// Writes the term for a node's value, as [`Op::apply`] defines it. A register has none.
fn value(Node { op, inputs, width, name, .. }: &Node) -> Option<String> {
    let all = || inputs.iter().map(|input| signal(input)).join(" ");
    let applied = |operator: &str| format!("({operator} {})", all());
    let input = |operand: usize| signal(&inputs[operand]);
    let zero_extended = |operand: usize| {
        let bits = inputs[operand].iter().copied();
        signal(&bits.pad_using(*width as usize, |_| Bit::Zero).collect_vec())
    };
    let zeros = || constant(0u8, inputs[0].len() as u32);
    Some(match op {
        Op::Input => name.clone(),
        Op::Not => applied("bvnot"),
        Op::And => applied("bvand"),
        Op::Or => applied("bvor"),
        Op::Xor => applied("bvxor"),
        Op::Mux => format!("(ite (= {} #b1) {} {})", input(0), input(1), input(2)),
        Op::Any => format!("(ite (= {} {}) #b0 #b1)", all(), zeros()),
        Op::All => format!("(ite (= {} (bvnot {})) #b1 #b0)", all(), zeros()),
        Op::Equal => format!("(ite (= {}) #b1 #b0)", all()),
        Op::Less => format!("(ite (bvult {}) #b1 #b0)", all()),
        Op::Add => format!("(bvadd {} {} {})", input(0), input(1), zero_extended(2)),
        Op::Sub => applied("bvsub"),
        Op::Mul => format!("(bvmul {} {})", zero_extended(0), zero_extended(1)),
        Op::SharedMac | Op::DspMac => {
            format!("(bvadd (bvmul {} {}) {})", zero_extended(0), zero_extended(1), input(2))
        }
        Op::Rom(rom) => lookup(&inputs[0].chunks(1).map(signal).collect_vec(), &rom.words, *width),
        Op::Register
        | Op::AsyncRegister { .. }
        | Op::KeptRegister
        | Op::DspRegister
        | Op::RomRegister(_)
        | Op::Ram { .. }
        | Op::Link(_) => return None,
    })
}

/// Writes `words[address]` as a tree of `ite` terms. `address` has one term for each bit, lowest
/// first. Missing words are zero.
pub fn lookup(address: &[String], words: &[BigUint], width: u32) -> String {
    let Some((top, rest)) = address.split_last().filter(|_| !words.is_empty()) else {
        return constant(words.first().cloned().unwrap_or_default(), width);
    };
    let (low, high) = words.split_at(words.len().min(1 << rest.len()));
    let [low, high] = [low, high].map(|half| lookup(rest, half, width));
    if low == high { low } else { format!("(ite (= {top} #b1) {high} {low})") }
}
