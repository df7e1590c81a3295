//! Prints what surrounds a module in its file: the opening comment and the timescale.

use super::text::Text;
use crate::spec::Timescale;

/// The terms of every generated file.
pub const LICENSE_NOTICE: &str =
    "Generated files carry no conditions: use, change and share this one as you like.";

/// Returns a file's text: `header` as a comment, and then `module`. With no `timescale`, it turns
/// off Verilator's warning about that, so the file also lints beside files that have one.
pub fn source_file(header: &str, timescale: Option<Timescale>, module: &str) -> String {
    let header = commented(header, "//");
    match timescale {
        Some(timescale) => format!("{header}\n`timescale {timescale}\n\n{module}"),
        None => format!(
            "{header}\n// verilator lint_off TIMESCALEMOD\n{module}// verilator lint_on TIMESCALEMOD\n"
        ),
    }
}

/// Returns `header` as comments that start with `marker`. Long lines are broken, unless indented.
pub fn commented(header: &str, marker: &'static str) -> String {
    let comment = |line: &str| {
        if line.is_empty() || line.starts_with(' ') {
            return format!("{marker}{line}\n");
        }
        // Lines break where they would after `//`, whatever the length of the marker.
        let mut text = Text::at_depth(0);
        text.comment(0, line);
        text.finish().lines().map(|line| line.replacen("//", marker, 1) + "\n").collect()
    };
    header.lines().map(comment).collect()
}
