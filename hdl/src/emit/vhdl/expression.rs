//! Prints a node's value as a VHDL expression. One bit is a `std_logic`, and more are `unsigned`.
//!
//! An expression remembers its outermost operator and whether its type is evident, so parentheses
//! and type marks are added only where they are needed.

use super::syntax::{TIE, downto, literal};
use crate::emit::rtl::BitNumbering;
use crate::ir::{Bit, Node, NodeId, Op, Run, runs};
use itertools::Itertools;
use std::cell::RefCell;
use std::collections::BTreeSet;

/// The functions that an expression may call, a paragraph each. Most stand in for operators that
/// VHDL-93 lacks.
const FUNCTIONS: &str = include_str!("functions.vhd");

/// What an expression does last, which decides where it needs parentheses.
#[derive(Clone, Copy, PartialEq)]
enum Outermost {
    /// A name, a literal or a call, which never needs them.
    Primary,
    Not,
    Infix(&'static str),
}

struct Expression {
    text: String,
    outermost: Outermost,
    /// VHDL can tell its type without a context. That is not so for a literal or a concatenation.
    is_typed: bool,
}

impl Expression {
    fn primary(text: String, is_typed: bool) -> Self {
        Self { text, outermost: Outermost::Primary, is_typed }
    }

    /// Joins `operands` with `operator`. It leaves out the parentheses in a chain of one
    /// associative operator. It keeps them around a `not` in a concatenation, which would seem to
    /// cover the rest.
    fn infix(operator: &'static str, operands: &[Self]) -> Self {
        let outermost = Outermost::Infix(operator);
        let chains = matches!(operator, "and" | "or" | "xor" | "&");
        let operand = |operand: &Self| match operand.outermost {
            Outermost::Not if operator != "&" => operand.text.clone(),
            inner if chains && inner == outermost => operand.text.clone(),
            _ => operand.enclosed(),
        };
        let is_typed = operator != "&" && operands.iter().any(|operand| operand.is_typed);
        let text = operands.iter().map(operand).join(&format!(" {operator} "));
        Self { text, outermost, is_typed }
    }

    fn inverse(self) -> Self {
        Self { text: format!("not{TIE}{}", self.enclosed()), outermost: Outermost::Not, ..self }
    }

    /// Returns the text, in parentheses if it has an operator.
    fn enclosed(&self) -> String {
        match self.outermost {
            Outermost::Primary => self.text.clone(),
            _ => format!("({})", self.text),
        }
    }

    /// The expression with its type spelt out, for a context that does not imply one.
    fn typed(self, width: usize) -> Self {
        let mark = if width == 1 { "std_logic" } else { "unsigned" };
        if self.is_typed { self } else { Self::primary(format!("{mark}'({})", self.text), true) }
    }
}

/// Writes the values of a graph's nodes and signals as expressions.
pub struct ExpressionPrinter<'g> {
    pub nodes: &'g [Node],
    /// The name of each node. It is `None` for a node that is written out where it is read.
    pub names: &'g [Option<String>],
    pub numbering: &'g [BitNumbering],
    /// The functions that the expressions so far have used.
    pub called: RefCell<BTreeSet<&'static str>>,
}

impl ExpressionPrinter<'_> {
    /// Returns what is assigned to a node of logic.
    pub fn of_node(&self, id: NodeId) -> String {
        let node = &self.nodes[id];
        match (&node.op, &node.inputs[..]) {
            (Op::Mux, [select, high, low]) => {
                let (select, high) = (self.is(select, true), self.of_signal(high));
                format!("{high} when {select} else {}", self.of_signal(low))
            }
            _ => self.node(id).text,
        }
    }

    pub fn of_signal(&self, signal: &[Bit]) -> String {
        self.signal(signal).text
    }

    /// Returns what is assigned to an output port.
    pub fn of_port(&self, signal: &[Bit]) -> String {
        match signal.len() {
            1 => self.of_signal(signal),
            width => format!("std_logic_vector({})", self.signal(signal).typed(width).text),
        }
    }

    /// The word of the array `table` at `address`.
    pub fn of_table(&self, table: &str, address: &[Bit]) -> String {
        format!("{table}({})", self.call("to_index", &[self.vector(address)]).text)
    }

    /// Returns the condition that one bit is at `level`. An inlined inverter flips the level.
    pub fn is(&self, bit: &[Bit], level: bool) -> String {
        if let Some((id, 0)) = bit[0].source()
            && let (None, Op::Not) = (&self.names[id], &self.nodes[id].op)
        {
            return self.is(&self.nodes[id].inputs[0], !level);
        }
        format!("{}{TIE}={TIE}'{}'", self.signal(bit).typed(1).enclosed(), u8::from(level))
    }

    /// The definition of each function that has been called.
    pub fn definitions(&self) -> impl Iterator<Item = &'static str> {
        let defines = |text: &str, name: &str| text.contains(&format!("function {name}("));
        let is_called =
            move |text: &&str| self.called.borrow().iter().any(|name| defines(text, name));
        FUNCTIONS.trim_end().split("\n\n").filter(is_called)
    }

    /// Returns a call of one of [`FUNCTIONS`], and notes that it has to be defined.
    fn call(&self, function: &'static str, arguments: &[Expression]) -> Expression {
        self.called.borrow_mut().insert(function);
        let arguments = arguments.iter().map(|argument| &argument.text).join(", ");
        Expression::primary(format!("{function}({arguments})"), true)
    }

    /// Returns the expression for a node of logic. Comparisons use helper functions, because VHDL's
    /// own give a boolean and warn of metavalues.
    fn node(&self, id: NodeId) -> Expression {
        let node = &self.nodes[id];
        let operand = |index: usize| self.signal(&node.inputs[index]);
        let infix = |operator| Expression::infix(operator, &[operand(0), operand(1)]);
        let width = node.inputs[0].len();
        match node.op {
            Op::Not => operand(0).inverse(),
            Op::And => infix("and"),
            Op::Or => infix("or"),
            Op::Xor if node.inputs[1] == [Bit::One] => operand(0).inverse(),
            Op::Xor => infix("xor"),
            Op::Any | Op::All if width == 1 => operand(0),
            Op::Any => self.call("or_reduce", &[operand(0)]),
            Op::All => self.call("and_reduce", &[operand(0)]),
            Op::Equal if width == 1 => infix("xnor"),
            Op::Equal => self.call("and_reduce", &[infix("xnor")]),
            Op::Less if width == 1 => Expression::infix("and", &[operand(0).inverse(), operand(1)]),
            Op::Less => self.call("less_than", &[operand(0), operand(1)]),
            Op::Add => {
                // VHDL-93 adds only arrays, so the carry becomes one.
                let term = |index: usize| match width {
                    1 => operand(index),
                    _ => self.vector(&node.inputs[index]),
                };
                let terms = (0..3).filter(|&index| index == 0 || !node.is_zero(index)).map(term);
                Expression::infix(if width == 1 { "xor" } else { "+" }, &terms.collect_vec())
            }
            Op::Sub => infix(if width == 1 { "xor" } else { "-" }),
            Op::Mul if node.width == 1 => infix("and"),
            Op::Mul => {
                let factors = node.inputs.iter().map(|factor| self.vector(factor)).collect_vec();
                let product = Expression::infix("*", &factors);
                if node.width as usize == width + node.inputs[1].len() {
                    return product;
                }
                Expression::primary(format!("resize({}, {})", product.text, node.width), true)
            }
            _ => unreachable!("{} is not an expression of a timed netlist", node.op.mnemonic()),
        }
    }

    /// Returns `signal` as an `unsigned`, even if it has only one bit.
    fn vector(&self, signal: &[Bit]) -> Expression {
        match signal.len() {
            1 => Expression::primary(format!("unsigned'(0 => {})", self.of_signal(signal)), true),
            _ => self.signal(signal),
        }
    }

    /// Returns `signal` as a concatenation of constants, slices and repeated bits.
    fn signal(&self, signal: &[Bit]) -> Expression {
        let part = |run| match run {
            Run::Constant { value, width } => {
                // A wide constant is a concatenation of literals.
                let text = literal(&value, width);
                let outermost =
                    if text.contains('&') { Outermost::Infix("&") } else { Outermost::Primary };
                Expression { text, outermost, is_typed: false }
            }
            Run::Slice { node, low, width } => self.slice(node, low, width),
            Run::Repeat { node, index, width } => {
                let bit = self.slice(node, index, 1).typed(1).text;
                Expression::primary(format!("({}{TIE}=> {bit})", downto(width - 1, 0)), false)
            }
        };
        let parts = runs(signal).into_iter().rev().map(part).exactly_one();
        parts.unwrap_or_else(|parts| Expression::infix("&", &parts.collect_vec()))
    }

    /// Returns `width` bits of a node from bit `low`, or its expression if it is inlined.
    fn slice(&self, id: NodeId, low: u32, width: u32) -> Expression {
        let Some(name) = &self.names[id] else { return self.node(id) };
        let (node, low) = (&self.nodes[id], low + self.numbering[id].base());
        let bits = match width {
            _ if width == node.width => name.clone(),
            1 => format!("{name}({low})"),
            _ => format!("{name}({})", downto(low + width - 1, low)),
        };
        let is_port_vector = node.op == Op::Input && width > 1;
        Expression::primary(if is_port_vector { format!("unsigned({bits})") } else { bits }, true)
    }
}
