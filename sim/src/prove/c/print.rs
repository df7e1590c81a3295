//! Prints a part of an untimed graph as the C function `model`. It shares no code with the
//! generator's exporters, so that a fault in those is not repeated in a proof.
//!
//! Every value is held in words of 32 bits, the lowest first, and there are no branches. So a
//! compiler can run the function on many inputs at once. The bits above a node's width are not
//! cleared, because they are never read.

use super::cone::{ARGUMENTS, Feed, UNFED, sources};
use crate::prove::infix;
use itertools::Itertools;
use minijinja::context;
use num_bigint::BigUint;
use quorad_hdl::{Bit, Graph, NodeId, Op, Run, Signal, render, runs, substituted};
use std::collections::{BTreeSet, HashMap, HashSet};

pub const WORD_BITS: usize = 32;

/// A printed model.
pub struct CModel {
    /// The text of `model.h`.
    pub text: String,
    /// The positions of the arguments' bits that it reads.
    pub read: BTreeSet<u32>,
}

impl CModel {
    /// Prints the logic of `outputs`, each of which is at most one word. Returns `None` if one may
    /// depend on an input that has no feed.
    pub fn new(graph: &Graph, feeds: &HashMap<Bit, Feed>, outputs: &[Signal]) -> Option<Self> {
        let sources = sources(graph, feeds);
        let outputs = outputs.iter().map(|signal| substituted(signal, &sources)).collect_vec();
        if outputs.iter().flatten().contains(&UNFED) {
            return None;
        }
        let (printed, read, tables, steps) = Default::default();
        let mut printer = WordPrinter { graph, sources, printed, read, tables, steps };
        let outputs = outputs.iter().map(|bits| printer.word(bits)).collect_vec();
        let WordPrinter { read, tables, steps, .. } = printer;
        let text = render(include_str!("model.h.in"), context! { tables, steps, outputs });
        Some(Self { text, read })
    }
}

struct WordPrinter<'g> {
    graph: &'g Graph,
    /// What each bit of each node is, as `cone.rs` finds it.
    sources: Vec<Signal>,
    /// The nodes that have their statements.
    printed: HashSet<NodeId>,
    read: BTreeSet<u32>,
    tables: Vec<String>,
    steps: Vec<String>,
}

impl WordPrinter<'_> {
    /// The expression for at most one word of bits. It first prints the nodes that those read.
    fn word(&mut self, bits: &[Bit]) -> String {
        // A bit that is unfed reaches only others that are, and no output is one of those.
        let bits = bits.iter().map(|&bit| if bit == UNFED { Bit::Zero } else { bit }).collect_vec();
        // Each word of a node counts as a node here, so that no run crosses from one to the next.
        let mut names = Vec::new();
        let mut in_words = |bit: Bit| {
            let Some((id, index)) = bit.source() else { return bit };
            let word = index as usize / WORD_BITS;
            let name = if id == ARGUMENTS {
                self.read.insert(index);
                if word == 0 { "first".to_owned() } else { format!("given[{word}]") }
            } else {
                self.node(id);
                format!("n{id}_{word}")
            };
            if names.last() != Some(&name) {
                names.push(name);
            }
            Bit::of(names.len() - 1, index % WORD_BITS as u32)
        };
        let bits = bits.into_iter().map(&mut in_words).collect_vec();
        let mut end = 0;
        let parts = runs(&bits).into_iter().map(|run| {
            let value = match &run {
                Run::Constant { value, .. } => format!("{value:#x}u"),
                Run::Slice { node, low, width } => {
                    format!("BITS({}, {low}, {width})", names[*node])
                }
                Run::Repeat { node, index, width } => {
                    format!("BITS(-BITS({}, {index}, 1), 0, {width})", names[*node])
                }
            };
            end += run.width();
            format!("{value} << {}", end - run.width())
        });
        format!("({})", parts.chain(["0u".to_owned()]).format(" | "))
    }

    /// Adds the statements for a node, unless it has them.
    fn node(&mut self, id: NodeId) {
        if !self.printed.insert(id) {
            return;
        }
        let node = &self.graph.nodes[id];
        let operands = node.inputs.iter().map(|signal| {
            let bits = substituted(signal, &self.sources);
            bits.chunks(WORD_BITS).map(|bits| self.word(bits)).collect_vec()
        });
        let operands = operands.collect_vec();
        let words = 0..(node.width as usize).div_ceil(WORD_BITS);
        let differences = |a: &[String], b: &[String]| {
            a.iter().zip(b).map(|(a, b)| format!("({a} ^ {b})")).join("|")
        };
        let values = match (&node.op, &operands[..]) {
            (Op::Mux, [select, high, low]) => {
                words.map(|at| format!("MUX({}, {}, {})", select[0], high[at], low[at])).collect()
            }
            (Op::Any, [a]) => vec![format!("({}) != 0", a.join(" | "))],
            (Op::All, [a]) => {
                let ones = vec![Bit::One; node.inputs[0].len()];
                let ones = ones.chunks(WORD_BITS).map(|bits| self.word(bits)).collect_vec();
                vec![format!("({}) == 0", differences(a, &ones))]
            }
            (Op::Equal, [a, b]) => vec![format!("({}) == 0", differences(a, b))],
            (Op::Less, [a, b]) => {
                let higher = |lower, (a, b)| format!("(({a} < {b}) | ({a} == {b}) & {lower})");
                vec![a.iter().zip(b).fold("0".to_owned(), higher)]
            }
            (Op::Add, _) => self.sum(id, words.len(), &operands, None),
            (Op::Sub, [a, b]) => {
                let inverted = b.iter().map(|word| format!("~{word}")).collect();
                self.sum(id, words.len(), &[a.clone(), inverted, vec!["1u".to_owned()]], None)
            }
            (Op::Mul | Op::DspMac | Op::SharedMac, [a, b, addend @ ..]) => {
                self.sum(id, words.len(), addend, Some([a, b]))
            }
            (Op::Rom(rom), [address]) => {
                for at in words.clone() {
                    let digit = |entry: &BigUint| entry.iter_u32_digits().nth(at).unwrap_or(0);
                    let entries = rom.words.iter().map(digit).format("u,");
                    self.tables.push(format!("static const word t{id}_{at}[] = {{{entries}u}};"));
                }
                words.map(|at| format!("t{id}_{at}[(int){}]", address[0])).collect()
            }
            (gate, _) => {
                let column = |at: usize| operands.iter().map(|all| all[at].clone()).collect_vec();
                let value = |at| infix::expression(gate, &column(at));
                words.map(|at| value(at).expect("a model has no registers")).collect()
            }
        };
        let statement = |(at, value)| format!("word n{id}_{at} = {value};");
        self.steps.extend(values.into_iter().enumerate().map(statement));
    }

    /// Gives the low `count` words of the sum of `addends` and the product of any `factors`.
    fn sum(
        &mut self,
        id: NodeId,
        count: usize,
        addends: &[Vec<String>],
        factors: Option<[&Vec<String>; 2]>,
    ) -> Vec<String> {
        let mut columns = vec![Vec::new(); count];
        for addend in addends {
            columns.iter_mut().zip(addend).for_each(|(column, word)| column.push(word.clone()));
        }
        let pairs = factors
            .into_iter()
            .flat_map(|[a, b]| a.iter().enumerate().cartesian_product(b.iter().enumerate()));
        for ((i, a), (j, b)) in pairs {
            let halves = [format!("{a} * {b}"), format!("HIGH((uint64_t){a} * {b})")];
            columns.iter_mut().skip(i + j).zip(halves).for_each(|(column, half)| column.push(half));
        }
        // Each column but the last is added in 64 bits, and its high half is carried to the next.
        let mut carry = "0u".to_owned();
        let mut values = Vec::new();
        for (at, column) in columns[..count - 1].iter().enumerate() {
            let terms = column.iter().chain([&carry]).map(|term| format!("(uint64_t)({term})"));
            self.steps.push(format!("uint64_t s{id}_{at} = {};", terms.format(" + ")));
            carry = format!("HIGH(s{id}_{at})");
            values.push(format!("s{id}_{at}"));
        }
        values.push(columns[count - 1].iter().chain([&carry]).join(" + "));
        values
    }
}
