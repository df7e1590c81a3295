//! Reads a formula by recursive descent.
//!
//! ```text
//! sum     = product {("+" | "-") product}
//! product = signed {("*" | "/") signed}
//! signed  = ("+" | "-") signed | atom [("^" | "**") signed]
//! atom    = number | input | "pi" | "e" | name "(" sum ["," sum] ")" | "(" sum ")"
//! ```
//!
//! Any name that is neither a function nor a constant is an input. Letter case is ignored, as it
//! is in VHDL, so every port's name is in lower case.

use super::tree::{Builtin, Infix, Literal, Tree};
use crate::spec::keywords::{
    C_KEYWORDS, CONTROL_PORTS, PYTHON_KEYWORDS, USED_BY_MODELS_AND_JSON, VERILOG_KEYWORDS,
    VHDL_IN_USE, VHDL_KEYWORDS, is_among,
};
use crate::spec::{Decimal, Error, Numeral, unknown_name};
use itertools::Itertools;
use quorad_tables::Dyadic;

/// The most inputs of a formula, and so the most operands of any unit.
pub const MOST_OPERANDS: usize = 8;
/// These limit the work that one formula can ask for, and the depth of the parser's recursion.
const MOST_CHARACTERS: usize = 400;
const MOST_DEPTH: u32 = 32;
/// With these limits a number's digits fit in a `u128`, and its value is a normal double or zero.
const MOST_DIGITS: usize = 36;
const MOST_EXPONENT: i64 = 200;
const BINARY_FUNCTIONS: [(&str, Infix); 3] =
    [("min", Infix::Min), ("max", Infix::Max), ("pow", Infix::Power)];

/// The names that an input cannot have, and why.
const RESERVED_NAMES: [(&str, &str); 9] = [
    ("y", "the name of the result"),
    (CONTROL_PORTS, "the name of a control signal"),
    ("inf infinity nan", "no constant of a formula, and would be read as a number in a file"),
    (VERILOG_KEYWORDS, "a keyword of Verilog or SystemVerilog"),
    (VHDL_KEYWORDS, "a reserved word of VHDL"),
    (VHDL_IN_USE, "a name that the unit's VHDL uses"),
    (C_KEYWORDS, "a keyword of C or C++"),
    (PYTHON_KEYWORDS, "a keyword of Python"),
    (USED_BY_MODELS_AND_JSON, "a name that the unit's software models or JSON reports use"),
];

struct Parser<'t> {
    text: &'t str,
    /// How many bytes of the text have been read.
    offset: usize,
    /// How deeply the part that is being read is nested.
    depth: u32,
    /// The names of the inputs that have appeared so far.
    inputs: Vec<String>,
}

/// Returns the tree, and the inputs' names in the order in which they first appear.
pub fn parse(text: &str) -> Result<(Tree, Vec<String>), Error> {
    if let Some(index) = text.chars().positions(|c| !c.is_whitespace()).nth(MOST_CHARACTERS) {
        return Err(Error::Invalid(format!(
            "--function, column {}: a formula has at most {MOST_CHARACTERS} characters besides spaces",
            index + 1
        )));
    }
    let mut parser = Parser { text, offset: 0, depth: 0, inputs: Vec::new() };
    let tree = parser.sum()?;
    match parser.peek() {
        None => Ok((tree, parser.inputs)),
        Some(')') => Err(parser.fault("this ) closes nothing")),
        Some(_) => Err(parser.expected("an operator, as in 2*x")),
    }
}

impl<'t> Parser<'t> {
    /// Returns an error that points at the current column.
    fn fault(&self, cause: &str) -> Error {
        let column = self.text[..self.offset].chars().count() + 1;
        Error::Invalid(format!("--function {:?}, column {column}: {cause}", self.text))
    }

    fn expected(&mut self, what: &str) -> Error {
        let found = self.peek().map_or("the end".to_owned(), |found| format!("{found:?}"));
        self.fault(&format!("found {found}, but expected {what}"))
    }

    /// The next character that is not a space.
    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.text[self.offset..].chars().next()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'t str {
        let rest = &self.text[self.offset..];
        let taken = &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())];
        self.offset += taken.len();
        taken
    }

    /// Skips spaces, and then reads `symbol` if it comes next. Returns whether it did.
    fn consume(&mut self, symbol: &str) -> bool {
        let is_next = self.peek().is_some() && self.text[self.offset..].starts_with(symbol);
        self.offset += if is_next { symbol.len() } else { 0 };
        is_next
    }

    /// Reads `symbol`, or fails with the message that `what` was expected.
    fn require(&mut self, symbol: &str, what: &str) -> Result<(), Error> {
        if self.consume(symbol) { Ok(()) } else { Err(self.expected(what)) }
    }

    /// Parses operands that are joined by either of `operators`, grouping them from the left.
    fn chain(
        &mut self,
        operators: [(&str, Infix); 2],
        operand: fn(&mut Self) -> Result<Tree, Error>,
    ) -> Result<Tree, Error> {
        let mut tree = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.consume(symbol)) {
            tree = Tree::binary(operator, tree, operand(self)?);
        }
        Ok(tree)
    }

    fn sum(&mut self) -> Result<Tree, Error> {
        self.chain([("+", Infix::Add), ("-", Infix::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Tree, Error> {
        self.chain([("*", Infix::Multiply), ("/", Infix::Divide)], Self::signed)
    }

    /// Parses a unary sign or a power. All nesting passes through here, so this limits the depth.
    fn signed(&mut self) -> Result<Tree, Error> {
        if self.depth > MOST_DEPTH {
            return Err(self.fault(&format!("a formula nests at most {MOST_DEPTH} deep")));
        }
        self.depth += 1;
        let tree = if self.consume("-") {
            Tree::Negation(Box::new(self.signed()?))
        } else if self.consume("+") {
            self.signed()?
        } else {
            let base = self.atom()?;
            match self.consume("^") || self.consume("**") {
                true => Tree::binary(Infix::Power, base, self.signed()?),
                false => base,
            }
        };
        self.depth -= 1;
        Ok(tree)
    }

    fn atom(&mut self) -> Result<Tree, Error> {
        match self.peek() {
            Some('0'..='9' | '.') => self.number().map(Tree::Literal),
            Some('a'..='z' | 'A'..='Z') => self.named(),
            _ => {
                self.require("(", "an input, a number, a function or (, as in log(1+exp(x))")?;
                let inner = self.sum()?;
                self.require(")", "an operator or )").map(|()| inner)
            }
        }
    }

    /// Parses what starts with a name: a constant, a function call or an input.
    fn named(&mut self) -> Result<Tree, Error> {
        let start = self.offset;
        let name =
            &*self.take_while(|c| c.is_ascii_alphanumeric() || c == '_').to_ascii_lowercase();
        match name {
            "pi" => return Ok(Tree::Pi),
            "e" => return Ok(Tree::e()),
            _ => {}
        }
        if let Some(builtin) = Builtin::named(name) {
            self.require("(", &format!("(, as in {name}(x)"))?;
            let argument = self.sum()?;
            self.require(")", &format!("an operator or ): {name} takes one argument"))?;
            return Ok(Tree::Call(builtin, Box::new(argument)));
        }
        if let Some(&(_, operator)) = BINARY_FUNCTIONS.iter().find(|(known, _)| *known == name) {
            self.require("(", &format!("(, as in {name}(x, 2)"))?;
            let first = self.sum()?;
            self.require(",", &format!("a comma, as in {name}(x, 2)"))?;
            let second = self.sum()?;
            self.require(")", &format!("an operator or ): {name} takes two arguments"))?;
            return Ok(Tree::binary(operator, first, second));
        }
        // A name such as `pii` or `pi2` is far more likely a slip than an input.
        let is_misspelt = self.peek() == Some('(') || name.len() == 3 && name.contains("pi");
        let input = if is_misspelt {
            let functions = Builtin::NAMES.map(|(name, _)| name);
            let known = [&["pi", "e"][..], &functions, &BINARY_FUNCTIONS.map(|(name, _)| name)];
            Err(unknown_name("name", name, "names", &known.concat()))
        } else {
            self.input(name)
        };
        input.map(Tree::Input).map_err(|cause| {
            self.offset = start;
            self.fault(&cause)
        })
    }

    /// Returns the position of the input of this name, which is added if it is new.
    fn input(&mut self, name: &str) -> Result<usize, String> {
        if let Some(position) = self.inputs.iter().position(|input| input == name) {
            return Ok(position);
        }
        if let Some((_, why)) = RESERVED_NAMES.iter().find(|(words, _)| is_among(name, words)) {
            return Err(format!("{name} is {why}: give the input another name, such as {name}_in"));
        }
        if name.split('_').any(str::is_empty) {
            return Err(
                "VHDL allows an underscore only between letters or digits, as in x_0".into()
            );
        }
        if self.inputs.len() == MOST_OPERANDS {
            return Err(format!(
                "a formula has at most {MOST_OPERANDS} inputs, and {name} is one more"
            ));
        }
        self.inputs.push(name.to_owned());
        Ok(self.inputs.len() - 1)
    }

    fn number(&mut self) -> Result<Literal, Error> {
        let start = self.offset;
        self.take_while(|c| c.is_ascii_digit() || c == '.');
        // An `e` starts an exponent only if digits follow it, so the one in `2e` is left unread.
        let marked = self.text[self.offset..].strip_prefix(['e', 'E']);
        let unsigned = marked.map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
        if let Some(rest) = unsigned.filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            self.offset = self.text.len() - rest.len();
            self.take_while(|c| c.is_ascii_digit());
        }
        literal(&self.text[start..self.offset]).ok_or_else(|| {
            self.offset = start;
            self.fault(&format!(
                "a number is a decimal of up to {MOST_DIGITS} digits, with an exponent within \
                 ±{MOST_EXPONENT}, as in 0.5 or 1e-3"
            ))
        })
    }
}

/// Converts a decimal to a literal, or returns `None` if it is malformed or past the limits.
fn literal(text: &str) -> Option<Literal> {
    let numeral = Numeral::parse(text, 10)?;
    if numeral.length > MOST_DIGITS || numeral.exponent.abs() > MOST_EXPONENT {
        return None;
    }
    let (digits, nearest): (u128, f64) = (numeral.digits.parse().ok()?, text.parse().ok()?);
    let exponent = (numeral.exponent + numeral.scale) as i32;
    let [numerator, denominator] = Decimal { digits: digits.into(), exponent }.ratio();
    let is_double = Dyadic::from_f64(nearest) * denominator == numerator;
    Some(Literal { digits, exponent, nearest, is_double })
}
