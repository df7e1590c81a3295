//! Prints a graph's node as an infix expression, if its operator is the same in C and in Verilog.
//! `c/print.rs` uses this for C, and `timing/model.rs` for Verilog. It shares no code with the
//! generator's printers, so that a fault in those is not repeated in the proof.

use quorad_hdl::Op;

/// Returns a node's expression, given those of its operands. Returns `None` for any other operator,
/// which the caller must print itself.
pub fn expression(op: &Op, operands: &[String]) -> Option<String> {
    let separator = match (op, operands) {
        (Op::Not, [a]) => return Some(format!("~{a}")),
        (Op::Mux, [select, high, low]) => return Some(format!("{select} ? {high} : {low}")),
        (Op::SharedMac | Op::DspMac, [a, b, addend]) => {
            return Some(format!("{a} * {b} + {addend}"));
        }
        (Op::And, _) => " & ",
        (Op::Or, _) => " | ",
        (Op::Xor, _) => " ^ ",
        (Op::Equal, _) => " == ",
        (Op::Less, _) => " < ",
        (Op::Add, _) => " + ",
        (Op::Sub, _) => " - ",
        (Op::Mul, _) => " * ",
        _ => return None,
    };
    Some(operands.join(separator))
}
