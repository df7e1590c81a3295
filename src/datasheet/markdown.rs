//! Writes the tables and lists of a unit's datasheet in Markdown.

use itertools::Itertools;
use std::fmt::Display;

/// Writes a table with a header row. A `|` in a cell of the other rows is escaped.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = impl AsRef<[String]>>) -> String {
    let mut text = format!("| {} |\n{}|", header.join(" | "), "|---".repeat(header.len()));
    for row in rows {
        let cells = row.as_ref().iter().map(|cell| cell.replace('|', "\\|"));
        text += &format!("\n| {} |", cells.format(" | "));
    }
    text
}

/// Writes a list with a bullet for each item that is not `None`.
pub fn list(items: impl IntoIterator<Item = Option<impl Display>>) -> String {
    items.into_iter().flatten().map(|item| format!("- {item}")).join("\n")
}
