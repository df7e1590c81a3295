//! Lays out source text within 100 columns, and spells Verilog's ranges and literals.

use crate::ir::ones;
use itertools::Itertools;
use num_bigint::BigUint;

const COLUMNS: usize = 100;
const INDENT: usize = 4;
/// Wider constants are written in pieces, so that lines can break between them.
pub const WIDEST_LITERAL: u32 = 256;

/// Indented source text.
pub struct Text {
    text: String,
    /// The width of a line, less the indentation that will be added when the text is placed.
    columns: usize,
    /// What begins a comment.
    marker: &'static str,
}

impl Text {
    /// Text that will be placed `depth` levels deep.
    pub fn at_depth(depth: usize) -> Self {
        Self { text: String::new(), columns: COLUMNS - depth * INDENT, marker: "//" }
    }

    /// Text that is not indented further, and whose comments begin with `marker`.
    pub fn commenting_with(marker: &'static str) -> Self {
        Self { marker, ..Self::at_depth(0) }
    }

    /// Writes a statement, and breaks it at spaces where it is too long.
    pub fn line(&mut self, depth: usize, statement: &str) {
        let indent = " ".repeat(depth * INDENT);
        self.fill(&indent, &format!("{indent}    "), statement.split(' '));
    }

    /// Writes statements that all have the same length, as many to a line as fit.
    pub fn packed(&mut self, depth: usize, statements: impl Iterator<Item = String>) {
        let indent = " ".repeat(depth * INDENT);
        let mut statements = statements.peekable();
        if statements.peek().is_some_and(|first| indent.len() + first.len() > self.columns) {
            statements.for_each(|statement| self.line(depth, &statement));
        } else {
            self.fill(&indent, &indent, statements);
        }
    }

    /// Writes a line that is already laid out.
    pub fn verbatim(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    /// Writes a comment on as many lines as it needs. An empty one writes nothing.
    pub fn comment(&mut self, depth: usize, comment: &str) {
        let start = format!("{}{} ", " ".repeat(depth * INDENT), self.marker);
        self.fill(&start, &start, comment.split_whitespace());
    }

    /// Adds an empty line, unless the text is empty or already ends in one.
    pub fn blank(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// Writes `words` on as few lines as fit. `first` begins the first line, and `later` the
    /// others.
    fn fill(&mut self, first: &str, later: &str, words: impl Iterator<Item = impl AsRef<str>>) {
        let mut line_length = 0;
        for word in words {
            let (word, length) = (word.as_ref(), word.as_ref().chars().count());
            if line_length == 0 {
                self.text += first;
                line_length = first.len();
            } else if line_length + 1 + length > self.columns {
                self.text.extend(["\n", later]);
                line_length = later.len();
            } else {
                self.text.push(' ');
                line_length += 1;
            }
            self.text += word;
            line_length += length;
        }
        if line_length > 0 {
            self.text.push('\n');
        }
    }
}

/// Returns a range such as `[7:0] `, or nothing for one bit.
pub fn range(width: u32) -> String {
    if width == 1 { String::new() } else { format!("[{}:0] ", width - 1) }
}

/// Joins parts given most significant first.
pub fn concatenation(parts: &[String]) -> String {
    if let [only] = parts { only.clone() } else { format!("{{{}}}", parts.iter().format(", ")) }
}

/// Spells a constant: in binary if it has one bit, in decimal if it is below 8, else in
/// hexadecimal.
pub fn literal(value: &BigUint, width: u32) -> String {
    match width {
        1 => format!("1'b{value}"),
        _ if value.bits() < 4 => format!("{width}'d{value}"),
        _ => padded_literal(value, width),
    }
}

/// The low `width` bits of `value` in hexadecimal, with leading zeros.
pub fn padded_literal(value: &BigUint, width: u32) -> String {
    let piece = |low: u32| {
        let bits = WIDEST_LITERAL.min(width - low);
        let piece = value >> low & ones(bits);
        format!("{bits}'h{piece:0digits$x}", digits = bits.div_ceil(4) as usize)
    };
    concatenation(&(0..width).step_by(WIDEST_LITERAL as usize).rev().map(piece).collect_vec())
}
