//! Defines `Shell`, the part of a unit that surrounds its arithmetic. It creates the input ports
//! and decodes `op` and `fmt`. A datapath calls its methods to unpack the operands, and to select,
//! round and pack the results.

use super::boxing::unboxed;
use super::formats::RoundingSpecs;
use super::packed::Packed;
use super::round::rounding_mode;
use crate::build::{Circuit, Wire, asked_formats, last_selected, one_of};
use crate::datapath::merge_products::Branch;
use crate::datapath::real::Real;
use crate::spec::{Format, Operation, Options, Role, Signature};
use itertools::{Itertools, iproduct};
use std::cell::RefCell;

/// The decoded input ports of a unit that is being built.
pub struct Shell<'g> {
    pub circuit: &'g Circuit,
    pub options: &'g Options,
    /// The encoding of each operand. One that is not properly NaN-boxed is a NaN.
    pub operands: Vec<Wire<'g>>,
    /// The names of their ports.
    pub names: Vec<String>,
    /// A one-hot select wire for each format, decoded from the `fmt` port.
    pub formats: Vec<Wire<'g>>,
    /// The rounding mode's code, if results are correctly rounded.
    pub mode: Option<Wire<'g>>,
    /// The `op` and `fmt` ports.
    code: Option<Wire<'g>>,
    format: Option<Wire<'g>>,
    /// The parts of the graph that [`Self::branch`] has built.
    pub(super) branches: RefCell<Vec<Branch>>,
}

impl<'g> Shell<'g> {
    /// Adds to `circuit` the input ports of a unit that serves `formats`.
    pub fn new(circuit: &'g Circuit, options: &'g Options, formats: &[Format]) -> Self {
        let signature = Signature::on_formats(options, formats);
        let input = |role: Role| Some(circuit.input(role.name(), signature.find(role)?.width));
        let names = signature.operands().map(|port| port.name.clone()).collect_vec();
        let ports = signature.operands().map(|port| circuit.input(&port.name, port.width));
        let (ports, code, format) = (ports.collect_vec(), input(Role::Op), input(Role::Fmt));
        let (mode, branches) = (rounding_mode(circuit, options), RefCell::default());
        let asked = asked_formats(circuit, format, formats.len());
        let read = |(name, bits): (&String, _)| unboxed(name, bits, (formats, &asked), options);
        let operands = names.iter().zip(ports).map(read).collect();
        Self { circuit, options, operands, names, formats: asked, mode, code, format, branches }
    }

    /// Returns a wire that is set when the `op` port selects `op`.
    pub fn asks(&self, op: impl Into<Operation>) -> Wire<'g> {
        is_asked(self.circuit, self.code, op, self.options)
    }

    /// The code of the operation that the `op` port selects among those of `part`.
    pub fn code_for(&self, part: &Options) -> Wire<'g> {
        let asked = |op| is_asked(self.circuit, self.code, op, part);
        one_of(part.ops.iter().map(|&op| (asked(op), self.circuit.constant(op.code(), u8::BITS))))
    }

    /// Returns a wire that is set when the `fmt` port selects `format`, which is one of the unit's.
    pub fn asks_format(&self, format: Format) -> Wire<'g> {
        let position = self.options.formats.iter().position(|&other| other == format);
        self.formats[position.expect("the unit has the format")]
    }

    /// The same ports, as one of the unit's [`Options::parts`] reads them.
    pub fn of_part(&self, options: &'g Options) -> Self {
        let formats = options.formats.iter().map(|&format| self.asks_format(format)).collect();
        let count = options.operand_ports();
        let (operands, names) = (self.operands[..count].to_vec(), self.names[..count].to_vec());
        Self { options, formats, operands, names, branches: RefCell::default(), ..*self }
    }

    /// The operand, the code or the mode that comes in on the port of this name.
    pub fn input(&self, name: &str) -> Wire<'g> {
        let operand = self.names.iter().position(|port| port == name).map(|at| self.operands[at]);
        let codes = [(Role::Op, self.code), (Role::Fmt, self.format), (Role::Rm, self.mode)];
        let code = codes.into_iter().find(|(role, _)| role.name() == name);
        operand.or(code.and_then(|(_, code)| code)).expect("the signature has the port")
    }

    /// Unpacks every operand, in the format that the `fmt` port selects.
    pub fn unpack(&self, specs: &RoundingSpecs) -> Vec<Real<'g>> {
        let divides = self.options.ops.iter().any(|op| op.is_binary());
        let unpack = |at: usize| {
            specs.unpack(&self.names[at], self.operands[at], &self.formats, divides && at == 0)
        };
        (0..self.operands.len()).map(unpack).collect()
    }

    /// Runs `build`. If the unit has several operations, the new signals' names get `op` as a
    /// prefix.
    pub fn scoped<T>(&self, op: Operation, build: impl FnOnce() -> T) -> T {
        self.circuit.scoped((self.options.ops.len() > 1).then(|| op.to_string()).as_deref(), build)
    }

    /// Runs `build`. If the unit has several formats, the new signals' names get `format` as a
    /// prefix.
    pub fn in_format<T>(&self, format: Format, build: impl FnOnce() -> T) -> T {
        self.circuit.scoped(self.options.format_scope(format).as_deref(), build)
    }

    /// The select wires of all the formats as one wire, with the first format lowest.
    pub fn format_bits(&self) -> Wire<'g> {
        self.circuit.wire(self.formats.iter().flat_map(|line| line.signal()).collect())
    }

    /// Builds logic that matters only while `active` is set. Such branches share their multipliers.
    pub fn branch<T>(&self, name: String, active: Wire<'g>, build: impl FnOnce() -> T) -> T {
        let (first, built) = (self.circuit.node_count(), build());
        let nodes = first..self.circuit.node_count();
        self.branches.borrow_mut().push(Branch { name, nodes, active: active.signal()[0] });
        // These products will be wrong while another branch uses their multipliers, so that branch
        // must not read them. A shared unit gives out its multiplier by a schedule instead.
        if self.circuit.device.shared.is_none() {
            self.circuit.forget_products();
        }
        built
    }

    /// Selects the number whose select wire is set, or else the first, and rounds and packs it.
    pub fn round(&self, specs: &RoundingSpecs, results: Vec<(Wire<'g>, Real<'g>)>) -> Packed<'g> {
        let has_several = results.len() > 1;
        let chosen = last_selected(results, |asked, high, low| Real::choose(asked, &high, &low));
        let chosen = chosen.expect("a unit has an operation");
        // The selected wires are named here, unless normalizing will replace them and name those.
        if has_several && chosen.significand.is_normalized() {
            chosen.map(|name, wire| wire.named(name));
        }
        specs.pack(&chosen, None, self.mode, &self.formats)
    }

    /// Selects among results that are already encoded. `build` gives the result for the index
    /// `format_index * ops.len() + op_index`.
    pub fn select(&self, build: impl Fn(usize) -> Packed<'g>) -> Packed<'g> {
        let Options { formats, ops, .. } = self.options;
        let kinds = iproduct!(formats.iter().zip(&self.formats), ops);
        let each = kinds.enumerate().map(|(at, ((&format, &asked), &op))| {
            (asked & self.asks(op), self.scoped(op, || self.in_format(format, || build(at))))
        });
        Packed::one_of(&each.collect_vec())
    }
}

/// Returns a wire that is set when `code`, the `op` port, selects `op`. The code of an operation
/// that the unit lacks selects the unit's first operation.
pub fn is_asked<'g>(
    circuit: &'g Circuit,
    code: Option<Wire<'g>>,
    op: impl Into<Operation>,
    options: &Options,
) -> Wire<'g> {
    let (ops, op) = (&options.ops[..], op.into());
    let Some(code) = code.filter(|_| ops.contains(&op)) else { return circuit.flag(ops == [op]) };
    let is = |op: Operation| code.is(op.code().into()).named(&format!("is_{op}"));
    let others = ops[1..].iter().fold(circuit.flag(false), |any, &other| any | is(other));
    if op == ops[0] { (!others).named(&format!("is_{op}")) } else { is(op) }
}
