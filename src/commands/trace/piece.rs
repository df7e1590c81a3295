//! Says where a unit that is a piecewise table finds one operand's result, for `quorad trace`.
//!
//! The operand lies either in a bypass range, which needs no table, or in a segment, which has a
//! polynomial in the operand's offset `t`. The leading bits of the operand select a piece, and each
//! piece is divided into equal segments. A symmetric function may look up a negative operand's
//! magnitude instead, which is called mirroring.

use crate::commands::output::in_full;
use itertools::Itertools;
use quorad_hdl::{Explanation, Format};
use quorad_sim::text::{decimal, hex};
use serde_json::{Value, json};

/// Adds the explanation to `lines` in words, and returns it as JSON. The two formats are those of
/// the operand and of the result.
pub fn describe(
    explanation: Explanation,
    [operand, result]: [Format; 2],
    lines: &mut Vec<String>,
) -> Value {
    match explanation {
        Explanation::Bypass { first, last, shift, addend } => {
            let [from, to] = [first, last].map(|end| decimal(end.into(), operand));
            let addend_hex = hex(addend.into(), result);
            let rule = match shift {
                None => format!("the result is {}", decimal(addend.into(), result)),
                Some(shift) => format!(
                    "the result's encoding is the operand's times 2^{shift}, plus 0x{addend_hex}"
                ),
            };
            lines.push(format!(
                "The operand is in the bypass range from {from} to {to}, which needs no table. \
                 There {rule}."
            ));
            json!({
                "kind": "stretch",
                "first_hex": hex(first.into(), operand),
                "last_hex": hex(last.into(), operand),
                "shift": shift,
                "addend_hex": addend_hex,
            })
        }
        Explanation::Segment {
            mirrored_by,
            piece,
            segment,
            length,
            offset,
            coefficients,
            scale,
            interpolated,
        } => {
            let coefficients = coefficients.iter().map(in_full).collect_vec();
            let polynomial = ["c0", "c0 + t*c1", "c0 + t*(c1 + t*c2)"][coefficients.len() - 1];
            let gives = scale.map_or("the result's encoding".to_owned(), |scale| {
                format!("the result's magnitude in units of 2^{scale}")
            });
            let [y, y_hex] = [decimal, hex].map(|print| print(interpolated.into(), result));
            let mirrored = |identity| {
                format!("The table is read at the operand's magnitude, since {identity}.")
            };
            lines.extend(mirrored_by.iter().map(mirrored));
            lines.push(format!(
                "The operand is in piece {piece} and segment {segment}, at position t = {offset} \
                 among the {length} operands of that segment."
            ));
            lines.push(format!("{polynomial}, rounded down, is {gives}:"));
            lines
                .extend(coefficients.iter().zip(0..).map(|(c, power)| format!("  c{power} = {c}")));
            lines.push(format!("The table gives {y} (0x{y_hex})."));
            json!({
                "kind": "segment",
                "mirrored_by": mirrored_by,
                "piece": piece,
                "segment": segment,
                "length": length,
                "offset": offset,
                "coefficients": coefficients,
                "scale": scale,
                "interpolated_hex": y_hex,
            })
        }
    }
}
