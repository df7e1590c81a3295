//! The pcpi adapter: RV32M's divisions on PicoRV32's coprocessor port.

use super::template::wrapper_file;
use crate::spec::{Operation, Role};
use crate::unit::Unit;

pub fn files(unit: &Unit, name: &str) -> Vec<(String, String)> {
    let ports = unit.ports();
    let op_bits = ports.find(Role::Op).expect("the unit has two operations").width;
    let code = |op: Operation| format!("{op_bits}'d{}", op.code());
    let module = format!(
        include_str!("pcpi.v.in"),
        name = name,
        div = code(Operation::DIV),
        rem = code(Operation::REM),
        fmt = if unit.options.formats[0].is_signed() { "is_unsigned" } else { "!is_unsigned" },
    );
    vec![wrapper_file(unit, name, &module, &[("in_ready", ports.find(Role::InReady).is_some())])]
}
