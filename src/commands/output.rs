//! Prints a command's result on standard output, as text or as JSON. A command makes both forms,
//! and `Output` prints the one that `--json` selects. `Labelled` and `columns` lay out the text.

use crate::Error;
use itertools::Itertools;
use quorad_hdl::Unit;
use quorad_tables::{Dyadic, aligned};
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::Range;

/// Standard output, in the form that was asked for.
#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints one of the two forms. Unlike `println!`, it does not panic on a closed pipe.
    pub fn print(self, json: &impl serde::Serialize, text: impl Display) -> Result<(), Error> {
        let text = match self.json {
            true => serde_json::to_string_pretty(json).map_err(io::Error::from)?,
            false => text.to_string(),
        };
        Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
    }
}

/// A text that starts with a heading. Each row below it has a label, and a value in a column.
pub struct Labelled(pub String);

impl Labelled {
    /// Adds a row. Its label is padded to the length of the longest that any command uses.
    pub fn row(&mut self, label: &str, value: impl Display) {
        self.0 += &format!("\n  {label:<14} {value}");
    }

    /// Adds a row with this label for each value. Given an `Option`, it adds one row or none.
    pub fn rows(&mut self, label: &str, values: impl IntoIterator<Item = impl Display>) {
        values.into_iter().for_each(|value| self.row(label, value));
    }

    /// Adds the unit's error bound, with a label that says whether it is proved.
    pub fn error_bound(&mut self, unit: &Unit) {
        match unit.is_bound_proved() {
            true => self.row("proved bound", unit.stated_bound()),
            false => self.row("error bound", unit.stated_bound() + ", as specified"),
        }
    }
}

/// Lines up the cells of some rows in columns. Those in `numbers` are aligned on the right.
pub fn columns(rows: impl IntoIterator<Item = Vec<String>>, numbers: Range<usize>) -> String {
    aligned(rows, numbers).iter().map(|row| row.join("  ").trim_end().to_owned()).join("\n")
}

/// Prints a number in decimal, with all of its digits.
pub fn in_full(value: &Dyadic) -> String {
    // A binary fraction whose last bit is worth 2^-n has exactly n decimal places.
    value.decimal(value.lsb().unwrap_or(0).min(0).unsigned_abs())
}
