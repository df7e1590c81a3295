//! Writes a syntax tree as the text of a formula, with only the parentheses that it needs to be read
//! back as the same tree.

use super::tree::{Infix, Statement, Tree};

/// How tightly a piece of text holds together. These are the rules of the grammar in `parse.rs`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Signed,
    Atom,
}

struct Printer<'f> {
    variables: &'f [String],
    statements: &'f [Statement],
}

/// Writes `tree`, with the names of the inputs and of the intermediate statements.
pub fn spelled(tree: &Tree, variables: &[String], statements: &[Statement]) -> String {
    Printer { variables, statements }.whole(tree).0
}

impl Printer<'_> {
    /// Writes an operand by its name if it has one, and in parentheses if it binds less tightly than
    /// `least`.
    fn operand(&self, tree: &Tree, least: Binding) -> String {
        let mut intermediates = self.statements.iter().filter(|statement| !statement.is_result);
        let named = intermediates.find(|named| !tree.operands().is_empty() && named.tree == *tree);
        let (text, binding) =
            named.map_or_else(|| self.whole(tree), |named| (named.name.clone(), Binding::Atom));
        if binding < least { format!("({text})") } else { text }
    }

    fn whole(&self, tree: &Tree) -> (String, Binding) {
        use Binding::*;
        let argument = |tree| self.operand(tree, Sum);
        let atom = match tree {
            Tree::Input(position) => self.variables[*position].clone(),
            Tree::Pi => "pi".to_owned(),
            _ if *tree == Tree::e() => "e".to_owned(),
            Tree::Literal(literal) => literal.decimal().to_string(),
            Tree::Negation(inner) => {
                // Two minus signs in a row would start a comment in VHDL.
                let least = if matches!(**inner, Tree::Negation(_)) { Atom } else { Signed };
                return (format!("-{}", self.operand(inner, least)), Signed);
            }
            Tree::Binary(operator, operands) => {
                let [a, b] = &**operands;
                let (symbol, left, right, binding) = match operator {
                    Infix::Add => (" + ", Sum, Product, Sum),
                    Infix::Subtract => (" - ", Sum, Product, Sum),
                    Infix::Multiply => ("*", Product, Signed, Product),
                    Infix::Divide => ("/", Product, Signed, Product),
                    Infix::Power => ("^", Atom, Signed, Signed),
                    Infix::Min | Infix::Max | Infix::Atan2 | Infix::Hypot => {
                        let name = operator.call_name().expect("it is written as a call");
                        return (format!("{name}({}, {})", argument(a), argument(b)), Atom);
                    }
                };
                return (self.operand(a, left) + symbol + &self.operand(b, right), binding);
            }
            Tree::Call(builtin, inner) => format!("{}({})", builtin.name(), argument(inner)),
            Tree::If(comparison, operands) => {
                let [p, q, r, s] = operands.each_ref().map(argument);
                format!("if({p} {} {q}, {r}, {s})", comparison.symbol())
            }
        };
        (atom, Atom)
    }
}
