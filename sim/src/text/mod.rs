//! Operands and results as text: numbers, operand files and test vectors.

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
pub use vectors::{Vector, VectorReader, vector_row};

/// How numbers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Values, rounded to the nearest of the format.
    Decimal,
    /// Encodings.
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

/// A user's text, quoted and cut short for a message.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
