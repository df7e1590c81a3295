//! Makes the claim that a seed, the first estimate that a table and its interpolation give, meets
//! its error bounds on every operand. The table's part of the graph is printed as C, and that
//! program tries every address. Doubles pass the results that are well inside the bounds, and exact
//! arithmetic in GMP decides the others.

use crate::prove::{CC, Claim, ModelCase, ProofScript, Verdict, infix};
use itertools::Itertools;
use minijinja::{Value, context};
use num_bigint::BigUint;
use quorad_hdl::{
    Bit, Derivation, Expr, Function, Graph, NodeId, Op, ProofStep, Run, Signal, TableAddress,
    drivers, render, runs,
};
use quorad_tables::{Dyadic, Interval};
use std::collections::{BTreeMap, HashMap};

/// The checker's widest integer is C's `unsigned __int128`.
const WORD_BITS: u32 = 128;

/// Makes the claim `table`. `relative` is the bound on the seed's relative error.
pub fn claim(
    case: &ModelCase<'_>,
    core: Function,
    derivation: &Derivation,
    seed: &ProofStep,
    relative: &Interval,
) -> Claim {
    let meaning = &seed.stands_for.as_ref().expect("a seed is an estimate").meaning;
    let judge = |printed: &str, _: &_| match printed.trim().split_once(' ') {
        Some(("holds", _)) => Verdict::Proved,
        Some(("fails:", operand)) => Verdict::Refuted(operand.to_owned()),
        _ => Verdict::unclear(printed),
    };
    let script = |text: String| {
        ProofScript::new("C, GMP", "the program prints that it holds", judge)
            .file("table.c", text)
            .run(CC, &["-O2", "-o", "table", "table.c", "-lgmp"])
            .run(None, &["./table"])
    };
    let statement = format!("{} is within its error bounds of {meaning} for every x", seed.name);
    let degree = if matches!(core, Function::Sqrt | Function::Rsqrt) { 2 } else { 1 };
    // Every seed but that of a plain square root is an inverse.
    let inverse = !matches!(meaning, Expr::Sqrt(_));
    let text = program(case.graph, derivation, seed, relative, degree, inverse);
    case.claim("table", &statement, text.map(script))
}

/// Writes the checker for a table that holds x^(1 / degree), or the `inverse` of that.
fn program(
    graph: &Graph,
    derivation: &Derivation,
    seed: &ProofStep,
    relative: &Interval,
    degree: u32,
    inverse: bool,
) -> Result<String, String> {
    let TableAddress { fraction, odd } = derivation.address.as_ref().expect("a seed has one");
    // The operand x is `1.fraction`, doubled if the bit `odd` is set.
    let address = [&fraction[..], &[*odd]].concat();
    if address.len() as u32 >= WORD_BITS || seed.tap.range.lo.is_negative() {
        return Err(format!("the checker takes unsigned words of under {WORD_BITS} bits"));
    }
    let variables = address.iter().copied().zip(0..).filter(|(bit, _)| bit.source().is_some());
    // The bit `odd` always counts as read, so that x is doubled in all of one address's operands or
    // in none.
    let read = 1 << fraction.len();
    let (positions, widest) = (variables.collect(), address.len() as u32);
    let mut cone = TableCone { graph, positions, read, widest, lines: BTreeMap::new() };
    let result = cone.word(&seed.tap.signal)?;

    // The checker's constants say which bits of the address vary, and the ranges of x and y.
    let mask = |is_in: fn(&Bit) -> bool| -> u128 {
        address.iter().positions(is_in).map(|at| 1 << at).sum()
    };
    let varying = mask(|bit| bit.source().is_some());
    let (x, y, lsb) = (&derivation.operands[0].1.range, &seed.tap.range, seed.tap.lsb);
    let units = |value: &Dyadic, lsb| value.units(lsb).into_parts().1;
    let x_lsb = -(fraction.len() as i32);
    let words = [
        ("READ", (varying & cone.read).into()),
        ("UNREAD", (varying & !cone.read).into()),
        ("ONES", mask(|&bit| bit == Bit::One).into()),
        ("LEAST_X", units(&x.lo.ceil_to(x_lsb), x_lsb)),
        ("GREATEST_X", units(&x.hi, x_lsb)),
        ("LEAST_Y", units(&y.lo.ceil_to(lsb), lsb)),
        ("GREATEST_Y", units(&y.hi, lsb)),
    ];
    let words = words.map(|(name, value)| context! { name, value => literal(&value) });

    // Let y be the seed and T the true value. An absolute error y - T in [lo, hi] means that T is
    // in [y - hi, y - lo]. A relative error y / T - 1 in [lo, hi] means that T is in [y / (1 + hi),
    // y / (1 + lo)]. Each row `(side, offset, divisor)` says that T is at least (side 1) or at most
    // (side -1) the value (y + offset) / divisor.
    let (error, zero, one) = (&seed.error, Dyadic::zero, Dyadic::one);
    let bounds = [
        (1, -&error.hi, one()),
        (-1, -&error.lo, one()),
        (1, zero(), one() + &relative.hi),
        (-1, zero(), one() + &relative.lo),
    ];
    // Each row is scaled by a power of two, so that the checker gets integers.
    let bounds = bounds.map(|(side, offset, divisor)| {
        let parts = [Dyadic::pow2(lsb), offset, divisor];
        let unit = parts.iter().filter_map(Dyadic::lsb).fold(0, i32::min);
        context! { side, digits => parts.map(|part| part.units(unit).to_string()) }
    });
    let (fraction_bits, steps) = (fraction.len(), Value::from_iter(cone.lines.into_values()));
    // The checker is more than twice as quick in the machine's own words.
    let integer = if cone.widest < u64::BITS { "long long" } else { "__int128" };
    let values =
        context! { integer, degree, inverse, fraction_bits, lsb, words, steps, result, bounds };
    Ok(render(include_str!("table.c.in"), values))
}

/// Writes a 128-bit constant in C, as its two 64-bit halves.
fn literal(value: &BigUint) -> String {
    let digit = |at| value.iter_u64_digits().nth(at).unwrap_or(0);
    format!("WORD({:#x}, {:#x}ull)", digit(1), digit(0))
}

/// Prints the nodes between the table's address and its result as C.
struct TableCone<'g> {
    graph: &'g Graph,
    /// The position of each bit in the address.
    positions: HashMap<Bit, u32>,
    /// A mask of the address bits that the table reads.
    read: u128,
    /// The most bits that any word has.
    widest: u32,
    /// The C statement of each node. Their order is the graph's, so operands come first.
    lines: BTreeMap<NodeId, String>,
}

impl TableCone<'_> {
    /// Notes that a word has this many bits. Fails if it does not fit the checker's integers.
    fn hold(&mut self, bits: u32) -> Result<(), String> {
        self.widest = self.widest.max(bits);
        let refusal = || format!("the checker takes words of at most {WORD_BITS} bits");
        (bits <= WORD_BITS).then_some(()).ok_or_else(refusal)
    }

    /// The expression for a signal. It first prints the nodes that the signal reads.
    fn word(&mut self, signal: &[Bit]) -> Result<String, String> {
        // The address is treated as one more node, whose index follows the graph's last.
        let address = self.graph.nodes.len();
        let redirect_to_address = |bit: &Bit| {
            let Some(&position) = self.positions.get(bit) else { return *bit };
            self.read |= 1 << position;
            Bit::of(address, position)
        };
        let signal: Signal = signal.iter().map(redirect_to_address).collect();
        self.hold(signal.len() as u32)?;
        drivers(&signal).filter(|&id| id != address).try_for_each(|id| self.node(id))?;
        let name = |id| if id == address { "address".to_owned() } else { format!("n{id}") };
        let mut end = 0;
        let parts = runs(&signal).into_iter().map(|run| {
            let value = match &run {
                Run::Constant { value, .. } => literal(value),
                Run::Slice { node, low, width } => format!("BITS({}, {low}, {width})", name(*node)),
                Run::Repeat { node, index, width } => {
                    format!("BITS(-BITS({}, {index}, 1), 0, {width})", name(*node))
                }
            };
            end += run.width();
            format!("{value} << {}", end - run.width())
        });
        Ok(format!("({})", parts.format(" | ")))
    }

    /// Adds the C statement for a node, unless it has one. The bits above the node's width are not
    /// masked off, because they are never read.
    fn node(&mut self, id: NodeId) -> Result<(), String> {
        if self.lines.contains_key(&id) {
            return Ok(());
        }
        let node = &self.graph.nodes[id];
        let inputs: Vec<_> = node.inputs.iter().map(|signal| self.word(signal)).try_collect()?;
        self.hold(node.width)?;
        let mut table = String::new();
        let value = match (&node.op, &inputs[..]) {
            (Op::Any, [a]) => format!("{a} != 0"),
            (Op::All, [a]) => format!("BITS(~{a}, 0, {}) == 0", node.inputs[0].len()),
            (Op::Rom(rom), [address]) => {
                let words = rom.words.iter().map(literal).join(", ");
                table = format!("static const word n{id}_words[] = {{{words}}};\n    ");
                format!("n{id}_words[{address}]")
            }
            (op, _) => infix::expression(op, &inputs).ok_or_else(|| {
                format!("the table reads {}, which is not in its address", node.name)
            })?,
        };
        self.lines.insert(id, format!("{table}word n{id} = {value};"));
        Ok(())
    }
}
