//! Proves that the adders and multipliers of one step compute its formula, apart from the low
//! bits that the error budget omits and the high bits that wrap away.
//!
//! Bit-blasting fails on multipliers. But once each product of two bits is a symbol between 0 and
//! 1, an adder or a multiplier is one linear equation, and so is the formula. What is left to find
//! is the multiple of the modulus that wraps away. Rewriting finds it here, as a sum of whole
//! multiples of integers, and z3 then checks the claim in linear arithmetic.

use super::polynomial::{Atom, Monomial, Polynomial, symbol};
use super::reals::{declare, within};
use crate::prove::ProofScript;
use crate::prove::query::{LINEAR, entails};
use crate::prove::smt::real;
use itertools::Itertools;
use quorad_hdl::{BinaryOp, Bit, Expr, Graph, NodeId, Op, Signal, Tap, Truncation, whole};
use quorad_tables::{Dyadic, Interval};
use std::collections::HashMap;

/// The script which shows that `result` is the low bits of `expr`, a formula in unsigned integers.
pub fn exact_sum<'n>(
    graph: &Graph,
    operands: impl Iterator<Item = (&'n str, Signal)>,
    result: &[Bit],
    expr: &Expr,
) -> Result<ProofScript, String> {
    let (zero, none) = (Interval::zero, Vec::new());
    let operands =
        operands.map(|(name, signal)| (Expr::symbol(name), Tap { signal, lsb: 0, range: zero() }));
    let exact = Truncation {
        omitted: zero(),
        bias: Dyadic::zero(),
        cut: 0,
        rounding: zero(),
        dropped: none,
    };
    script(graph, &operands.collect_vec(), result, expr, &exact)
}

/// The script which shows that `result` is `expr`, a formula in these `operands`. It fails if the logic
/// between them cannot be read as a sum of products.
pub fn script(
    graph: &Graph,
    operands: &[(Expr, Tap)],
    result: &[Bit],
    expr: &Expr,
    Truncation { omitted, bias, cut, dropped, .. }: &Truncation,
) -> Result<ProofScript, String> {
    // `built` is the hardware's sum before its low bits are dropped. Its bits have the positions
    // `cut..end`, so it wraps modulo 2^end.
    let bits = [&dropped[..], result].concat();
    let end = cut + bits.len() as i32;
    let mut algebra = Algebra { graph, operands, end, leaves: HashMap::new() };
    let formula = algebra.formula(expr)? + Polynomial::constant(bias.clone());
    let built = algebra.word(&bits).scaled(*cut);

    let (mut difference, mut equations) = (built.clone() - formula.clone(), Vec::new());
    let mut limit = graph.nodes.len();
    // Each node's equation replaces its output bits in `difference` by its input bits. The nodes
    // are rewritten from the last to the first, so none comes back once it is done.
    while let Some(node) =
        algebra.pending(&difference).map(|(node, ..)| node).filter(|&node| node < limit).max()
    {
        for (equation, weight) in algebra.rewritings(node, &difference)? {
            difference = difference - equation.clone() * Polynomial::constant(weight);
            equations.push((node, equation));
        }
        limit = node;
    }
    let wraps = wraps(&difference, end, omitted);

    // The rest writes the script. An overflow is declared an integer only if it is still in
    // `residue`. The solver needs that to conclude that it is zero.
    let residue = difference - wraps.clone().scaled(end);
    let declaration = |monomial: &Monomial| {
        let name = symbol(monomial);
        let fact = match monomial[..] {
            [Atom::Overflow(_)] if residue.0.contains_key(monomial) => {
                format!(" (assert (is_int {name}))")
            }
            [Atom::Overflow(_)] => String::new(),
            _ => format!(" (assert (<= 0.0 {name} 1.0))"),
        };
        declare(name) + &fact
    };
    let sides = equations.iter().map(|(_, side)| side).chain([&built, &formula]);
    let monomials = sides.flat_map(|side| side.0.keys());
    let symbols = monomials.filter(|monomial| !monomial.is_empty()).sorted().dedup();
    let equations = equations.iter().map(|(id, equation)| {
        format!("; n{id}: {}\n(assert (= 0.0 {equation}))", graph.nodes[*id].op.mnemonic())
    });
    let terms = [("built", &built), ("formula", &formula), ("wraps", &wraps)]
        .map(|(name, term)| format!("(define-fun {name} () Real {term})"));
    let premises = symbols.map(declaration).chain(equations).chain(terms).collect_vec();
    let modulus = real(&Dyadic::pow2(end));
    let goal = within(format!("(- built formula (* {modulus} wraps))"), omitted);
    Ok(entails(&premises.join("\n"), &goal, LINEAR))
}

/// Returns the polynomial w with integer coefficients that brings `difference` - 2^end · w nearest
/// to the midpoint of `omitted`, coefficient by coefficient.
fn wraps(difference: &Polynomial, end: i32, omitted: &Interval) -> Polynomial {
    let centred = difference.clone() - Polynomial::constant(omitted.midpoint());
    let nearest = |weight: Dyadic| (weight.scaled(-end) + Dyadic::pow2(-1)).floor_to(0);
    let terms = centred.0.into_iter().map(|(monomial, weight)| (monomial, nearest(weight)));
    Polynomial::default().plus(terms)
}

/// Reads a graph as polynomials in the bits of a formula's operands, and of adders and multipliers.
struct Algebra<'g> {
    graph: &'g Graph,
    operands: &'g [(Expr, Tap)],
    /// The sum wraps modulo 2^end.
    end: i32,
    /// The polynomial of each bit of the formula's operands. Rewriting stops at these bits.
    leaves: HashMap<Bit, Polynomial>,
}

impl Algebra<'_> {
    /// Expands `expr` into a polynomial in the bits of its operands.
    fn formula(&mut self, expr: &Expr) -> Result<Polynomial, String> {
        let not_polynomial = || format!("{expr} is not a polynomial in earlier values");
        Ok(match expr {
            Expr::Number(value) => Polynomial::constant(value.clone()),
            Expr::Symbol(..) => {
                let operand = self.operands.iter().find(|(symbol, _)| symbol == expr);
                self.operand(&operand.ok_or_else(not_polynomial)?.1)
            }
            Expr::Neg(inner) => Polynomial::default() - self.formula(inner)?,
            Expr::Sqrt(_) => return Err(not_polynomial()),
            Expr::Binary(operator, operands) => {
                let [a, b] = operands.each_ref().map(|operand| self.formula(operand));
                match (operator, &operands[1]) {
                    (BinaryOp::Add, _) => a? + b?,
                    (BinaryOp::Sub, _) => a? - b?,
                    (BinaryOp::Mul, _) => a? * b?,
                    (BinaryOp::Div, Expr::Number(divisor)) => {
                        let log = divisor.lsb().filter(|&log| *divisor == Dyadic::pow2(log));
                        a?.scaled(-log.ok_or_else(not_polynomial)?)
                    }
                    (BinaryOp::Div, _) => return Err(not_polynomial()),
                }
            }
        })
    }

    /// Returns an operand's value, and makes its bits leaves, which are not rewritten. The builder
    /// folds double inversions, so if a bit comes from an inverter, its input is a leaf too.
    fn operand(&mut self, Tap { signal, lsb, range }: &Tap) -> Polynomial {
        for (node, index) in signal.iter().filter_map(|bit| bit.source()) {
            let (bit, driver) = (Bit::of(node, index), &self.graph.nodes[node]);
            let inverse = (driver.op == Op::Not).then(|| driver.inputs[0][index as usize]);
            if inverse.iter().chain([&bit]).all(|bit| !self.leaves.contains_key(bit)) {
                let leaf = Polynomial::atom(Atom::Bit(node, index));
                self.leaves.extend(inverse.map(|bit| (bit, leaf.clone().complement())));
                self.leaves.insert(bit, leaf);
            }
        }
        // In two's complement, a set sign bit takes 2^width off the unsigned value.
        let sign = if range.lo.is_negative() { signal[signal.len() - 1] } else { Bit::Zero };
        (self.word(signal) - self.bit(sign).scaled(signal.len() as i32)).scaled(*lsb)
    }

    /// The unsigned value of a signal.
    fn word(&self, signal: &[Bit]) -> Polynomial {
        let weighted = signal.iter().zip(0..).map(|(&bit, at)| self.bit(bit).scaled(at));
        weighted.fold(Polynomial::default(), |sum, term| sum + term)
    }

    /// The polynomial of one bit. Inverters, AND gates and one-bit adders are expanded here, and
    /// any other node's bit becomes a variable.
    fn bit(&self, bit: Bit) -> Polynomial {
        if let Some(leaf) = self.leaves.get(&bit) {
            return leaf.clone();
        }
        let Some((id, index)) = bit.source() else {
            return Polynomial::constant(i64::from(bit == Bit::One).into());
        };
        let node = &self.graph.nodes[id];
        let input = |at: usize| self.bit(node.inputs[at][index as usize]);
        match node.op {
            Op::Not => input(0).complement(),
            Op::And => input(0) * input(1),
            // A constant that is added to a signed factor leaves such an adder on its sign bit.
            Op::Add if node.width == 1 => input(0).xor(input(1)).xor(input(2)),
            _ => Polynomial::atom(Atom::Bit(id, index)),
        }
    }

    /// Lists the bits of `difference` that are still to be rewritten, as `(node, index, monomial,
    /// coefficient)`. They are the bits that are not leaves, in the terms that do not wrap away.
    fn pending<'p>(
        &self,
        difference: &'p Polynomial,
    ) -> impl Iterator<Item = (NodeId, u32, &'p Monomial, &'p Dyadic)> {
        let terms = difference.0.iter().filter(|(_, weight)| weight.lsb() < Some(self.end));
        terms.flat_map(move |(monomial, weight)| {
            monomial.iter().filter_map(move |atom| match *atom {
                Atom::Bit(node, index) if !self.leaves.contains_key(&Bit::of(node, index)) => {
                    Some((node, index, monomial, weight))
                }
                _ => None,
            })
        })
    }

    /// Returns polynomials that are zero by a node's definition, each with the multiple of it to
    /// subtract so that the node's bits cancel in `difference`. Any that stay are bits that the
    /// sum omits.
    fn rewritings(
        &self,
        id: NodeId,
        difference: &Polynomial,
    ) -> Result<Vec<(Polynomial, Dyadic)>, String> {
        let node = &self.graph.nodes[id];
        let terms = self.pending(difference).filter(|&(source, ..)| source == id);
        let input = |at: usize| self.word(&node.inputs[at]);
        let exact = match node.op {
            Op::Add => input(0) + input(1) + input(2),
            Op::Sub => input(0) - input(1),
            Op::Mul => input(0) * input(1),
            Op::SharedMac | Op::DspMac => input(0) * input(1) + input(2),
            // These are the gates of a full adder, which are substituted one term at a time. The
            // nonlinear terms of its sum cancel those of its carry.
            Op::Or | Op::Xor => {
                let gates = terms.map(|(_, index, monomial, weight)| {
                    let [a, b] = [0, 1].map(|at| self.bit(node.inputs[at][index as usize]));
                    let output = Atom::Bit(id, index);
                    let value = if node.op == Op::Xor { a.xor(b) } else { a.or(b) };
                    let others = monomial.iter().filter(|&&atom| atom != output);
                    let zero = Polynomial::atom(output) - value;
                    let multiple = others.fold(zero, |all, &atom| all * Polynomial::atom(atom));
                    (multiple, weight.clone())
                });
                return Ok(gates.collect());
            }
            _ => return Err(format!("it reads {}, which is no part of a sum", node.name)),
        };
        // One equation cancels all of the node's bits, and any one of them gives its multiple.
        let (_, index, _, weight) = terms.last().expect("the node is pending");
        let overflow = Polynomial::atom(Atom::Overflow(id)).scaled(node.width as i32);
        let zero = self.word(&whole(id, node.width)) + overflow - exact;
        Ok(vec![(zero, weight.scaled(-(index as i32)))])
    }
}
