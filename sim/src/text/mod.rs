//! Reads and prints operands and results as text: numbers, operand files and test vectors.
//!
//! `parse.rs` and `print.rs` convert single numbers. `reader.rs` reads a file: it takes its lines
//! from `lines.rs`, splits them with `cells.rs`, names the cells by `header.rs`, and turns each
//! into an operation with `row.rs`. `vectors.rs` does the same for files that also give results.

mod cells;
mod header;
mod lines;
mod memory;
mod parse;
mod print;
mod reader;
mod row;
mod vectors;

pub use lines::decoded;
pub use parse::parse_number;
pub use print::{decimal, hex};
pub use reader::Reader;
pub use row::{in_range, parse_case};
pub use vectors::{Vector, VectorReader, outcome_columns, vector_row};

/// How numbers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// A number is written as its value, which is rounded to the format when it is read.
    Decimal,
    /// A number is written as its encoding.
    Hex,
}

impl Notation {
    pub fn print(self, bits: u128, format: quorad_hdl::Format) -> String {
        match self {
            Self::Decimal => decimal(bits, format),
            Self::Hex => hex(bits, format),
        }
    }
}

/// Quotes a user's text for a message, and cuts it short if it is long.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
