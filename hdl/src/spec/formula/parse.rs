//! Reads a formula by recursive descent.
//!
//! ```text
//! formula   = statement {(";" | new line) statement}
//! statement = [name "="] sum
//! sum       = product {("+" | "-") product}
//! product   = signed {("*" | "/") signed}
//! signed    = ("+" | "-") signed | atom [("^" | "**") signed]
//! atom      = number | name | function "(" sum ["," sum] ")" | "(" sum ")"
//!           | "if" "(" sum comparison sum "," sum "," sum ")"
//! ```
//!
//! A new line ends a statement only where the statement cannot go on, so a long sum may be broken
//! at any operator. Any name that is not a function, a constant or an earlier statement is an input.
//! Letter case is ignored, as it is in VHDL, so every port's name is in lower case. Two spellings of
//! one name are refused, since whoever writes `G*M*m` means two masses.

use super::names::{FormulaNames, MOST_RESULTS, UNNAMED_RESULT, built_in_names, check_port};
use super::tree::{Builtin, Comparison, Infix, Literal, Statement, Tree};
use crate::spec::{Decimal, Error, Numeral, unknown_name};
use itertools::Itertools;
use quorad_tables::Dyadic;
use std::ops::Range;

/// These limit the work that one formula can ask for, and the depth of the parser's recursion.
const MOST_CHARACTERS: usize = 2000;
const MOST_DEPTH: u32 = 32;
/// These limit a statement's tree, in which the names that it uses are written out.
const MOST_NODES: usize = 4000;
const MOST_HEIGHT: usize = 256;
/// With these limits a number's digits fit in a `u128`, and its value is a normal double or zero.
const MOST_DIGITS: usize = 36;
const MOST_EXPONENT: i64 = 200;

/// What a formula's text says.
#[derive(Debug, PartialEq)]
pub struct Parsed {
    /// The text on one line, with single spaces.
    pub text: String,
    pub statements: Vec<Statement>,
    /// The inputs' names in the text.
    pub variables: Vec<String>,
    /// The names of the inputs' ports.
    pub inputs: Vec<String>,
    pub is_lone_expression: bool,
}

#[derive(Default)]
struct Parser<'t> {
    text: &'t str,
    /// How many bytes of the text have been read.
    offset: usize,
    /// How deeply the part that is being read is nested.
    depth: u32,
    /// How many nodes the statement that is being read has copied from earlier ones.
    copied: usize,
    names: FormulaNames,
    /// Where each statement lies in the text.
    places: Vec<Range<usize>>,
    /// Where each input first stands.
    input_offsets: Vec<usize>,
    /// Each name as it was written, with its offset.
    spellings: Vec<(usize, &'t str)>,
    /// Where `e` first stands other than as the base of a power.
    bare_e: Option<usize>,
}

pub fn parse(text: &str) -> Result<Parsed, Error> {
    if let Some(index) = text.chars().positions(|c| !c.is_whitespace()).nth(MOST_CHARACTERS) {
        return Err(Error::Invalid(format!(
            "--function, column {}: a formula has at most {MOST_CHARACTERS} characters besides spaces",
            index + 1
        )));
    }
    let mut parser = Parser { text, ..Parser::default() };
    let is_lone_expression = parser.statements()?;
    parser.check_ports(is_lone_expression)?;
    let is_in_x_alone = is_lone_expression && parser.names.inputs.iter().all(|name| name == "x");
    if !is_in_x_alone {
        parser.check_slips()?;
    }
    let Parser { names: FormulaNames { inputs: names, statements }, places, .. } = parser;
    let variables = if names.is_empty() { vec!["x".to_owned()] } else { names };
    let inputs = if is_in_x_alone { vec!["a".to_owned()] } else { variables.clone() };
    let text = places.into_iter().map(|place| text[place].split_whitespace().join(" ")).join("; ");
    // `--` would start a VHDL comment, so it is split. A run of three or more needs the second pass.
    let text = text.replace("--", "- -").replace("--", "- -");
    Ok(Parsed { text, statements, variables, inputs, is_lone_expression })
}

impl<'t> Parser<'t> {
    /// Returns an error that points at this offset of the text.
    fn fault_at(&self, offset: usize, cause: &str) -> Error {
        let lines = self.text[..offset].split('\n').collect_vec();
        let column = lines[lines.len() - 1].chars().count() + 1;
        let line = if lines.len() > 1 { format!("line {}, ", lines.len()) } else { String::new() };
        Error::Invalid(format!("--function {:?}, {line}column {column}: {cause}", self.text))
    }

    /// Returns an error that points at the current column.
    fn fault(&self, cause: &str) -> Error {
        self.fault_at(self.offset, cause)
    }

    fn expected(&mut self, what: &str) -> Error {
        let found = self.peek().map_or("the end".to_owned(), |found| format!("{found:?}"));
        let is_comparison = self.comparison_ahead().is_some();
        let hint =
            if is_comparison { "; a comparison may appear only in if(p < q, r, s)" } else { "" };
        self.fault(&format!("found {found}, but expected {what}{hint}"))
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

    /// Reads a name in lower case, which is empty unless a letter comes next.
    fn name(&mut self) -> String {
        let is_name = self.peek().is_some_and(|c| c.is_ascii_alphabetic());
        let start = self.offset;
        let name = self.take_while(|c| is_name && (c.is_ascii_alphanumeric() || c == '_'));
        self.spellings.push((start, name));
        name.to_ascii_lowercase()
    }

    /// Whether a new line lies between what was read last and what comes next.
    fn is_on_new_line(&mut self) -> bool {
        self.peek();
        let read = &self.text[..self.offset];
        read[read.trim_end().len()..].contains(['\n', '\r'])
    }

    fn comparison_ahead(&mut self) -> Option<(&'static str, Comparison)> {
        self.peek();
        let rest = &self.text[self.offset..];
        Comparison::SYMBOLS.into_iter().find(|(symbol, _)| rest.starts_with(symbol))
    }

    /// Parses the whole text. Returns whether it is one expression with no name.
    fn statements(&mut self) -> Result<bool, Error> {
        while self.consume(";") {}
        loop {
            let (start, is_named) = (self.offset, self.statement()?);
            let mut is_ended = self.is_on_new_line();
            while self.consume(";") {
                is_ended = true;
            }
            match self.peek() {
                None => return Ok(!is_named && self.places.len() == 1),
                Some(')') => return Err(self.fault("this ) closes nothing")),
                Some(_) if !is_ended => return Err(self.expected("an operator, as in 2*x")),
                Some(_) if !is_named => {
                    let cause = "only the last statement may go without a name, as in t = x*x; t+1";
                    return Err(self.fault_at(start, cause));
                }
                Some(_) => {}
            }
        }
    }

    /// Parses one statement, and adds it to the names. Returns whether it has a name.
    fn statement(&mut self) -> Result<bool, Error> {
        let (start, name) = (self.offset, self.name());
        let is_named = !name.is_empty() && self.comparison_ahead().is_none() && self.consume("=");
        if !is_named {
            self.offset = start;
        }
        self.copied = 0;
        let tree = self.sum()?;
        self.check_size(tree.size(), start)?;
        if tree.height() > MOST_HEIGHT {
            let cause = format!(
                "a value is at most {MOST_HEIGHT} operations deep, with its names written out"
            );
            return Err(self.fault_at(start, &cause));
        }
        self.places.push(start..self.offset);
        let name = if is_named { &name } else { UNNAMED_RESULT };
        // If the name is already an input's, the fault lies where it was used as one.
        let offset = self.names.position(name).map_or(start, |input| self.input_offsets[input]);
        let defined = self.names.define(name, is_named, tree);
        defined.map(|()| is_named).map_err(|cause| self.fault_at(offset, &cause))
    }

    /// Refuses a statement of this many nodes, if they are too many.
    fn check_size(&self, nodes: usize, offset: usize) -> Result<(), Error> {
        if nodes <= MOST_NODES {
            return Ok(());
        }
        let cause = format!(
            "a value has at most {MOST_NODES} operations and operands, with its names written out. \
             Split the formula into several units"
        );
        Err(self.fault_at(offset, &cause))
    }

    /// Checks what is known only at the end, when it is clear which names are ports.
    fn check_ports(&self, is_lone_expression: bool) -> Result<(), Error> {
        let statements = self.names.statements.iter().zip(&self.places);
        let results = statements.filter(|(statement, _)| statement.is_result);
        for (position, (Statement { name, .. }, place)) in results.enumerate() {
            let checked = match position {
                MOST_RESULTS => Err(format!(
                    "a formula has at most {MOST_RESULTS} results, and {name} is one more, since no \
                     later statement uses it"
                )),
                _ => check_port(name, "result"),
            };
            checked.map_err(|cause| self.fault_at(place.start, &cause))?;
        }
        if self.names.inputs.is_empty() && !is_lone_expression {
            return Err(
                self.fault_at(0, "the formula has no input: give it one, such as the x in t = 2*x")
            );
        }
        Ok(())
    }

    /// Refuses a name that was surely meant as a value of its own, but would not be read as one.
    fn check_slips(&self) -> Result<(), Error> {
        let built_in = built_in_names();
        let own = self.spellings.iter().unique_by(|(_, name)| name);
        let own = own.filter(|(_, name)| !built_in.contains(&&*name.to_ascii_lowercase()));
        let mut pairs = own.collect_vec().into_iter().tuple_combinations();
        if let Some(((_, first), &(offset, second))) =
            pairs.find(|(a, b)| a.1.eq_ignore_ascii_case(b.1))
        {
            let cause = format!(
                "{second} and {first} are one name, since letter case is ignored: spell them alike, or \
                 give one another name, such as {second}2"
            );
            return Err(self.fault_at(offset, &cause));
        }
        // An `e` is meant as an input if it is a capital, or stands between the inputs c, d and f.
        let is_in_run = ["c", "d", "f"].iter().all(|name| self.names.position(name).is_some());
        let slip = self.bare_e.filter(|&at| is_in_run || self.text[at..].starts_with('E'));
        let cause = "e is the constant 2.718..., and cannot be an input: call the input e_in, or write \
                     exp(1) for the constant";
        slip.map_or(Ok(()), |offset| Err(self.fault_at(offset, cause)))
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

    /// Parses what starts with a name: a constant, a call, an earlier statement or an input.
    fn named(&mut self) -> Result<Tree, Error> {
        let (start, name) = (self.offset, &*self.name());
        match name {
            "pi" => return Ok(Tree::Pi),
            "e" => {
                let is_base =
                    self.peek() == Some('^') || self.text[self.offset..].starts_with("**");
                self.bare_e = self.bare_e.or((!is_base).then_some(start));
                return Ok(Tree::e());
            }
            "if" => return self.conditional(),
            _ => {}
        }
        if let Some(builtin) = Builtin::named(name) {
            self.require("(", &format!("(, as in {name}(x)"))?;
            let argument = self.sum()?;
            self.require(")", &format!("an operator or ): {name} takes one argument"))?;
            return Ok(Tree::Call(builtin, Box::new(argument)));
        }
        if let Some(&(_, operator)) = Infix::CALLS.iter().find(|(known, _)| *known == name) {
            self.require("(", &format!("(, as in {name}(x, 2)"))?;
            let first = self.sum()?;
            self.require(",", &format!("a comma, as in {name}(x, 2)"))?;
            let second = self.sum()?;
            self.require(")", &format!("an operator or ): {name} takes two arguments"))?;
            return Ok(Tree::binary(operator, first, second));
        }
        if let Some(tree) = self.names.use_statement(name) {
            self.copied += tree.size();
            return self.check_size(self.copied, start).map(|()| tree);
        }
        // A name such as `pii` or `pi2` is far more likely a slip than an input.
        let is_called = self.peek() == Some('(') && !self.is_on_new_line();
        let input = match is_called || name.len() == 3 && name.contains("pi") {
            true => Err(unknown_name("name", name, "names", &built_in_names())),
            false => self.names.input(name),
        };
        self.input_offsets.resize(self.names.inputs.len(), start);
        input.map(Tree::Input).map_err(|cause| self.fault_at(start, &cause))
    }

    /// Parses what follows the word `if`.
    fn conditional(&mut self) -> Result<Tree, Error> {
        let as_in = |what| format!("{what}, as in if(x < 0, 0, x)");
        self.require("(", &as_in("("))?;
        let p = self.sum()?;
        let Some((symbol, comparison)) = self.comparison_ahead() else {
            return Err(self.expected(&as_in("one of < <= > >= == !=")));
        };
        self.consume(symbol);
        let q = self.sum()?;
        self.require(",", &as_in("a comma"))?;
        let r = self.sum()?;
        self.require(",", &as_in("a comma"))?;
        let s = self.sum()?;
        self.require(")", "an operator or ): if takes a comparison and two values")?;
        Ok(Tree::If(comparison, Box::new([p, q, r, s])))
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
            self.fault_at(
                start,
                &format!(
                    "a number is a decimal of up to {MOST_DIGITS} digits, with an exponent within \
                 ±{MOST_EXPONENT}, as in 0.5 or 1e-3"
                ),
            )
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
