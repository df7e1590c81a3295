//! Writes the ports of a model, which is a unit's untimed graph, in SMT-LIB. It asserts that the
//! inputs select one case (one operation on one format) and obey `--range`. It also defines the
//! outputs, and states the goal that they are right.

use crate::prove::ModelCase;
use crate::prove::smt::{self, constant, slice, slice_is};
use itertools::Itertools;
use quorad_hdl::{Bit, Graph, MOST_OPERANDS, Options, Role};
use std::collections::BTreeSet;

/// What the scripts call the operands' ports.
pub const OPERANDS: [&str; MOST_OPERANDS] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// The position of the operand that the model's input port of this name takes, if it takes one.
pub fn operand_on_port(options: &Options, name: &str) -> Option<usize> {
    (0..options.operand_ports()).find(|&at| options.operand_name(at) == name)
}

/// Defines the nodes on which `roots` depend, and asserts that the inputs select the case. The
/// nodes in `free` are only declared, so they may have any value.
pub fn inputs(
    case: &ModelCase<'_>,
    graph: &Graph,
    roots: &[Bit],
    free: &BTreeSet<usize>,
) -> String {
    let premises = code_premises(case).map(|(_, premise)| premise).chain(range_premises(case));
    format!("; The model.\n{}{}", smt::cone(graph, roots, free), asserted(premises))
}

/// Does what [`inputs`] does, but says nothing of a port that `roots` do not depend on. So cases that
/// share some logic get the same lemmas about it, which are then proved once.
pub fn selected(
    case: &ModelCase<'_>,
    graph: &Graph,
    roots: &[Bit],
    free: &BTreeSet<usize>,
) -> String {
    let support = smt::support(graph, roots, free);
    let is_read =
        |name: &str| graph.inputs().any(|(id, port)| port.name == name && support.contains(&id));
    let codes =
        code_premises(case).filter(|(role, _)| is_read(role.name())).map(|(_, premise)| premise);
    let range = range_premises(case).filter(|_| is_read("a") || is_read("b"));
    smt::cone(graph, roots, free) + &asserted(codes.chain(range))
}

fn asserted(premises: impl Iterator<Item = String>) -> String {
    premises.map(|premise| format!("(assert {premise})\n")).collect()
}

/// Does what [`inputs`] does, and defines the output ports too.
pub fn all(case: &ModelCase<'_>, graph: &Graph, roots: &[Bit], free: &BTreeSet<usize>) -> String {
    let ports = &graph.outputs;
    let roots = ports.iter().flat_map(|port| &port.signal).chain(roots).copied().collect_vec();
    let outputs = ports.iter().map(|port| {
        let (name, width, value) = (&port.name, port.signal.len(), smt::signal(&port.signal));
        format!("(define-fun {name} () (_ BitVec {width}) {value})\n")
    });
    inputs(case, graph, &roots, free) + &outputs.collect::<String>()
}

/// States that each output's low bits meet the specification, and that zeros or the NaN box lie
/// above them. It reads the definitions of `integers.rs` for integers, and else of `outputs.rs`.
pub fn are_right(case: &ModelCase<'_>) -> String {
    let width = case.options.result_format(case.format).width();
    let upper_bits = case.options.box_mask(case.format).checked_shr(width).unwrap_or(0);
    let number = |port| {
        let is_right = match case.is_integer() {
            true => format!("(= {} {port}_wanted)", slice(port, 0, width)),
            false => "y_is_right".to_owned(),
        };
        let port_bits = case.graph.output(port).map_or(0, Vec::len) as u32;
        let above =
            (port_bits > width).then(|| slice_is(port, width, port_bits - width, upper_bits));
        [is_right].into_iter().chain(above)
    };
    let numbers = ["y"].into_iter().chain(case.options.remainder.then_some("r"));
    let flags = case.options.has_flags().then(|| "(= flags flags_wanted)".to_owned());
    format!("(and true {})", numbers.flat_map(number).chain(flags).format(" "))
}

/// The premises on `op` and `fmt`. A code that the unit lacks selects its first operation or
/// format, so for that one the premise only rules out the other codes.
fn code_premises(case: &ModelCase<'_>) -> impl Iterator<Item = (Role, String)> {
    let ops = case.options.ops.iter().map(|op| u32::from(op.code())).collect_vec();
    let formats = (0..case.options.formats.len() as u32).collect_vec();
    case.codes().into_iter().zip([ops, formats]).filter_map(|((role, asked), all)| {
        let (_, port) = case.graph.inputs().find(|(_, port)| port.name == role.name())?;
        let is = |&code: &u32| format!("(= {role} {})", constant(code, port.width));
        let (first, others) = all.split_first()?;
        Some((
            role,
            match asked == *first {
                true => format!("(not (or false {}))", others.iter().map(is).format(" ")),
                false => is(&asked),
            },
        ))
    })
}

/// The premises that the operands lie within any `--range`.
fn range_premises(case: &ModelCase<'_>) -> impl Iterator<Item = String> {
    OPERANDS.iter().enumerate().filter_map(|(position, port)| range_premise(case, position, port))
}

/// States that the low bits of `term` lie within the `--range` of the operand at `position`, if it has one.
pub fn range_premise(case: &ModelCase<'_>, position: usize, term: &str) -> Option<String> {
    let span = case.options.operand_span(case.op, position, case.format)?;
    let width = span.format.width();
    let x = slice(term, 0, width);
    let runs = span.encodings().map(|run| {
        let [low, high] = [*run.start(), *run.end()].map(|end| constant(end, width));
        format!("(and (bvule {low} {x}) (bvule {x} {high}))")
    });
    Some(format!("(or false {})", runs.format(" ")))
}
