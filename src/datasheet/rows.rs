//! Writes the parts of a datasheet that only a row unit, such as softmax, has: what a row is, when its
//! results show, and what its special values give.

use super::interface::STALL_RULE;
use super::markdown::list;
use quorad_hdl::{Format, Options, RowOp, Unit, counted};

/// Says how packets become rows. It is empty for any other unit.
pub fn rows(Unit { options, rows, .. }: &Unit) -> String {
    let Some(rows) = rows else { return String::new() };
    let (longest, elements) = (options.longest_row(), counted(rows.lanes, "element"));
    list([
        Some(format!(
            "A row is one packet, which `s_axis_tlast` ends. Each transfer holds {elements}, with the \
             first in the low bits. Results leave in the same shape."
        )),
        Some(format!(
            "A row has at most {}, and rows may differ in length.",
            counted(longest, "element")
        )),
        Some(format!(
            "A longer packet is cut into rows of {longest} elements and a shorter row for any that \
             are left, and each of those is computed alone. `m_axis_tlast` still marks only the \
             packet's end, and the next packet is not affected."
        )),
        Some("A reset or a flush also drops a row that has only partly arrived.".to_owned()),
    ])
}

/// Says when the results of a row show.
pub fn timing(unit: &Unit) -> String {
    let (shortest, longest) = (unit.row_latency(1), unit.latency);
    let waits = unit.rows.as_ref().map_or(0, |rows| rows.waits());
    list([
        Some("A transfer can enter in every cycle, with no gap between rows.".to_owned()),
        Some(format!(
            "If a row of t transfers arrives with no pause, each result shows {shortest} + {waits} (t - 1) \
             cycles after its transfer was taken, straight from registers."
        )),
        Some(format!(
            "A row waits behind a longer one, since results leave in order. Its first result shows at \
             most {longest} cycles after its last transfer was taken, and the others follow with no gap."
        )),
        Some(STALL_RULE.to_owned()),
    ])
}

/// Says what the unit computes.
pub fn definition(op: RowOp, options: &Options) -> String {
    let epsilon = options.epsilon();
    match op {
        RowOp::Softmax => "`softmax` is e^a over the sum of those powers in its row".to_owned(),
        RowOp::RmsNorm => format!(
            "`rmsnorm` is a / sqrt(q + {epsilon}), where q is the mean of its row's squares"
        ),
        RowOp::LayerNorm => format!(
            "`layernorm` is (a - m) / sqrt(v + {epsilon}), where m is the mean of its row and v is the \
             mean of (a - m)²"
        ),
    }
}

/// Says what infinities and NaNs give, unless the unit can meet none.
pub fn special_values(op: RowOp, options: &Options) -> Option<String> {
    let divides_zeros = op == RowOp::RmsNorm && options.epsilon().0.digits == 0;
    let of_floats = options.formats[0].is_float().then_some(match op {
        RowOp::Softmax => {
            "An element of -inf is masked, and gives 0. A NaN, a +inf or a row of only -inf makes every \
             result of the row a NaN."
        }
        RowOp::RmsNorm => {
            "A NaN makes every result of its row a NaN. An infinity gives a NaN, and makes the other \
             results of its row zeros."
        }
        RowOp::LayerNorm => "A NaN or an infinity makes every result of its row a NaN.",
    });
    let of_zeros = divides_zeros.then_some("A row of zeros gives NaNs.");
    let rules: Vec<_> = of_floats.into_iter().chain(of_zeros).collect();
    let stand_in =
        if options.result_formats().all(Format::is_float) { "" } else { " A NaN is written as 0." };
    (!rules.is_empty()).then(|| rules.join(" ") + stand_in)
}
