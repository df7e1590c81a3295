//! Says what the options make of each operand and each result: how many there are, and the name,
//! format and range of each. A port is known by its position.

use crate::spec::{
    ByPort, Format, Formula, MOST_OPERANDS, MOST_RESULTS, OperandRange, Operation, Options,
    Promise, Span,
};
use itertools::Itertools;

/// The names of the ports that no formula names.
pub const OPERAND_NAMES: [&str; MOST_OPERANDS] = ["a", "b", "c", "d", "e", "f", "g", "h"];
pub const RESULT_NAMES: [&str; MOST_RESULTS] = ["y", "r", "y2", "y3", "y4", "y5", "y6", "y7"];

impl Options {
    /// The user's formula, or the one that a named operation is short for. `rem` and the
    /// instructions have none.
    pub fn formula_of(&self, op: Operation) -> Option<Formula> {
        if op == Operation::FORMULA { self.formula.clone() } else { Formula::of(op) }
    }

    /// How many operands one of the unit's operations reads. They are the first of the signature.
    #[inline]
    pub fn operand_count(&self, op: Operation) -> usize {
        self.formula.as_ref().map_or(op.operand_count(), |formula| formula.inputs().len())
    }

    /// How many operand ports the unit has.
    pub fn operand_ports(&self) -> usize {
        self.ops.iter().map(|&op| self.operand_count(op)).fold(0, usize::max)
    }

    pub fn result_count(&self) -> usize {
        let named = 1 + usize::from(self.remainder);
        self.formula.as_ref().map_or(named, |formula| formula.results().count())
    }

    pub fn operand_name(&self, position: usize) -> &str {
        let input = self.formula.as_ref().and_then(|formula| formula.inputs().get(position));
        input.map_or(OPERAND_NAMES[position], String::as_str)
    }

    pub fn result_name(&self, position: usize) -> &str {
        let result = self.formula.as_ref().and_then(|formula| formula.results().nth(position));
        result.map_or(RESULT_NAMES[position], |result| &result.name)
    }

    /// The position of the operand that has this name, as a port or in the formula's text.
    pub fn operand_position(&self, name: &str) -> Option<usize> {
        let mut variables = self.formula.iter().flat_map(Formula::variables);
        let port = (0..self.operand_ports()).find(|&at| self.operand_name(at) == name);
        port.or_else(|| variables.position(|variable| variable == name))
    }

    pub fn result_position(&self, name: &str) -> Option<usize> {
        (0..self.result_count()).find(|&at| self.result_name(at) == name)
    }

    /// The format that `--port-format` gives to the port whose name passes `is_port`.
    fn port_format(&self, is_port: impl Fn(&str) -> bool) -> Option<Format> {
        let mut entries = self.port_formats.as_ref()?.named().iter();
        entries.find(|(name, _)| is_port(name)).map(|&(_, format)| format)
    }

    /// The format of the operand at this position, in an operation on `format`.
    pub fn operand_format(&self, position: usize, format: Format) -> Format {
        let usual = if position == 1 { self.divisor_format(format) } else { format };
        self.port_format(|name| self.operand_position(name) == Some(position)).unwrap_or(usual)
    }

    /// The format of a quotient's `b`, where that of `a` is `format`.
    pub fn divisor_format(&self, format: Format) -> Format {
        self.b_format.unwrap_or(format)
    }

    /// The format of the result at this position, in an operation on `format`.
    pub fn result_format_at(&self, position: usize, format: Format) -> Format {
        let named = self.port_format(|name| self.result_name(position) == name);
        named.or(self.out_format).unwrap_or(format)
    }

    /// The format of the first result of an operation on `format`.
    pub fn result_format(&self, format: Format) -> Format {
        self.result_format_at(0, format)
    }

    /// The format of every operand, for each of the unit's formats.
    pub fn operand_formats(&self) -> impl Iterator<Item = Format> {
        let ports = self.formats.iter().cartesian_product(0..self.operand_ports());
        ports.map(|(&format, position)| self.operand_format(position, format))
    }

    /// The format of every result, for each of the unit's formats.
    pub fn result_formats(&self) -> impl Iterator<Item = Format> {
        let ports = self.formats.iter().cartesian_product(0..self.result_count());
        ports.map(|(&format, position)| self.result_format_at(position, format))
    }

    /// The position of the divisor of `op`, or of its only operand. A `--range` with no name speaks
    /// of that operand. An operation such as a sum has none.
    pub fn main_operand(&self, op: Operation) -> Option<usize> {
        (op.is_binary() || self.operand_count(op) == 1).then_some(op.is_binary().into())
    }

    /// Whether each of the unit's operations has a [`Self::main_operand`].
    pub(super) fn has_main_operands(&self) -> bool {
        self.ops.iter().all(|&op| self.main_operand(op).is_some())
    }

    /// The range that `--range` gives to the operand of `op` at this position.
    pub fn operand_range(&self, op: Operation, position: usize) -> Option<&OperandRange> {
        match self.range.as_ref().filter(|_| position < self.operand_count(op))? {
            ByPort::Unnamed(range) => (self.main_operand(op) == Some(position)).then_some(range),
            ByPort::Named(entries) => {
                let is_port = |name| self.operand_position(name) == Some(position);
                entries.iter().find(|(name, _)| is_port(name)).map(|(_, range)| range)
            }
        }
    }

    /// The numbers that `--range` allows the operand at this position, in `op` on `format`.
    pub fn operand_span(&self, op: Operation, position: usize, format: Format) -> Option<Span> {
        Some(self.operand_range(op, position)?.span(self.operand_format(position, format)))
    }

    /// The numbers that `--range` allows the [`Self::main_operand`], if all the unit's operations
    /// have one and agree on them.
    pub fn span(&self, format: Format) -> Option<Span> {
        let span_of = |&op: &Operation| self.operand_span(op, self.main_operand(op)?, format);
        self.ops.iter().map(span_of).all_equal_value().ok()?
    }

    /// Returns what `--range` guarantees about that operand's sign, exponent and fraction. A bit of
    /// the fraction counts as constant only if all the unit's formats agree on it, so that they can
    /// read one table.
    pub fn promise(&self, format: Format) -> Option<Promise> {
        let promise_of = |&format: &Format| Promise::new(&self.span(format)?, self.subnormals);
        Some(
            self.formats
                .iter()
                .filter_map(promise_of)
                .fold(promise_of(&format)?, Promise::with_fractions_of),
        )
    }

    /// Whether `--format`, `--b-format` and `--out-format` can say the format of every port, as they
    /// can for named quotients and functions of one operand.
    pub(super) fn has_usual_ports(&self) -> bool {
        self.formula.is_none() && self.has_main_operands()
    }

    /// Returns options for the same unit, in which `--format`, `--b-format` and `--out-format` have
    /// taken the place of `--port-format` if they can. The datapaths of quotients, roots and
    /// elementary functions read only those three.
    #[must_use]
    pub fn with_usual_formats(&self) -> Self {
        let mut usual = self.clone();
        let is_possible = self.has_usual_ports() && self.check_port_formats().is_ok();
        if usual.port_formats.take_if(|_| is_possible).is_none() {
            return usual;
        }
        usual.out_format = self.port_format(|name| name == RESULT_NAMES[0]).or(self.out_format);
        if let [format] = self.formats[..] {
            let [a, b] = [0, 1].map(|position| self.operand_format(position, format));
            let unless_as_a = |other| Some(other).filter(|&other| other != a);
            usual.formats = vec![a];
            usual.b_format = if self.operand_ports() > 1 { unless_as_a(b) } else { self.b_format };
            usual.out_format = unless_as_a(self.result_format(format));
        }
        usual
    }
}
