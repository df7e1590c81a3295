//! Prints the piecewise table of an activation or a formula, for `quorad table --format`.
//!
//! An operand lies either in a segment, which has a polynomial, or in a bypass range, where the
//! result is a constant or the operand's encoding shifted and offset. This file asks the unit which
//! holds for every encoding, and prints one row for each run of encodings with the same answer.

use crate::commands::output::{Output, columns, in_full};
use crate::{Error, wording::strings};
use itertools::Itertools;
use quorad_hdl::{Explanation, Options};
use quorad_sim::text::decimal;
use serde_json::json;

const COLUMNS: [&str; 8] = ["from", "to", "segment", "c0", "c1", "c2", "scale", "result"];

/// Returns the cells of the columns from `segment` (index 0) to `result` (index 5). Returns `None`
/// for an operand that the unit mirrors onto its magnitude, since that magnitude's row covers it.
fn cells(explanation: Explanation, options: &Options) -> Option<[String; 6]> {
    let mut cells = <[String; 6]>::default();
    match explanation {
        Explanation::Bypass { shift: None, addend, .. } => {
            cells[5] = decimal(addend.into(), options.result_format(options.formats[0]));
        }
        Explanation::Bypass { shift: Some(shift), addend, .. } => {
            cells[5] = format!("encoding*2^{shift}+{addend:#x}");
        }
        Explanation::Segment { mirrored_by: Some(_), .. } => return None,
        Explanation::Segment { segment, coefficients, scale, .. } => {
            cells[0] = segment.to_string();
            for (cell, coefficient) in cells[1..].iter_mut().zip(coefficients) {
                *cell = in_full(&coefficient);
            }
            cells[4] = scale.iter().join("");
        }
    }
    Some(cells)
}

/// Generates the unit, and prints its table as aligned text, CSV or JSON.
pub fn print(options: &Options, is_csv: bool, output: Output) -> Result<(), Error> {
    let (unit, format) = (quorad_hdl::generate(options)?, options.formats[0]);
    let proof = &unit.proofs[0];
    // Group consecutive encodings that have the same cells. A group without cells gets no row.
    let runs = (0..=format.mask()).chunk_by(|&a| cells(proof.explain(a)?, options));
    let rows = runs.into_iter().filter_map(|(cells, operands)| {
        let ends = <[u128; 2]>::from(operands.minmax().into_option()?);
        Some([&ends.map(|a| decimal(a, format))[..], &cells?].concat())
    });
    let rows = [strings(COLUMNS)].into_iter().chain(rows).collect_vec();
    let (summary, bound) = (&proof.summary, unit.stated_bound());
    let report = json!({
        "description": summary,
        "table_bits": unit.table_bits,
        "error_bound_ulp": unit.error_bound_ulp,
        "columns": COLUMNS,
        "rows": rows[1..],
    });
    let text = match is_csv {
        true => rows.iter().map(|row| row.join(",")).join("\n"),
        false => format!(
            "{summary}\nerror      {bound}, on every operand\n\nIn each row, t counts the operands \
             from `from`. The result's encoding is c0 + t*(c1 + t*c2),\nrounded down. In a row \
             with a scale, that number is the result's magnitude in units of 2^scale.\nA row with \
             a `result` needs no table.\n\n{}",
            columns(rows, 0..0)
        ),
    };
    output.print(&report, text)
}
