//! The inputs of an untimed function, and what their codes ask for.

use super::float::rounding_mode;
use crate::build::{Circuit, Wire, asked_formats};
use crate::spec::{Format, Function, Operation, Options, Role, Signature};

pub struct Request<'g> {
    pub a: Wire<'g>,
    pub b: Option<Wire<'g>>,
    /// The `op` port.
    pub code: Option<Wire<'g>>,
    /// Whether each format is asked for.
    pub formats: Vec<Wire<'g>>,
    /// As [`rounding_mode`] gives it.
    pub mode: Option<Wire<'g>>,
}

impl<'g> Request<'g> {
    /// Adds the inputs of the function that serves `formats`.
    pub fn new(circuit: &'g Circuit, options: &Options, formats: &[Format]) -> Self {
        let signature = Signature::on_formats(options, formats);
        let [a, b, code, format] = [Role::A, Role::B, Role::Op, Role::Fmt]
            .map(|role| Some(circuit.input(role.name(), signature.find(role)?.width)));
        let (mode, a) =
            (rounding_mode(circuit, options), a.expect("every operation has an operand"));
        Self { a, b, code, formats: asked_formats(circuit, format, formats.len()), mode }
    }

    pub fn asks(&self, function: Function, options: &Options) -> Wire<'g> {
        is_asked(self.a.circuit, self.code, function, options)
    }
}

/// Whether the `op` port asks for `function`. A code that the unit lacks asks for its first.
pub fn is_asked<'g>(
    circuit: &'g Circuit,
    code: Option<Wire<'g>>,
    function: impl Into<Operation>,
    options: &Options,
) -> Wire<'g> {
    let (ops, op) = (&options.ops[..], function.into());
    let Some(code) = code.filter(|_| ops.contains(&op)) else { return circuit.flag(ops == [op]) };
    let is = |op: Operation| code.is(op.code().into()).named(&format!("is_{op}"));
    let others = ops[1..].iter().fold(circuit.flag(false), |any, &other| any | is(other));
    if op == ops[0] { (!others).named(&format!("is_{op}")) } else { is(op) }
}
