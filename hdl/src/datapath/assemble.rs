//! Joins the operands, each function's core and the rounder.

use super::float::{Operand, RawResult, RoundingSpec, pack, rounding_mode};
use super::merge_products::{Lane, merge_products};
use super::op_plan::{Derived, OpPlan};
use crate::bound::Unproved;
use crate::build::{Circuit, Wire};
use crate::ir::{Graph, drivers};
use crate::spec::{Function, Operation, Options, Role, Signature, Terminal};
use crate::target::Device;
use itertools::Itertools;
use std::collections::HashSet;
use std::sync::Arc;

/// The arithmetic of one format, proved but untimed.
pub struct Assembled {
    pub function: Graph,
    /// As it was built, before any bit that the result does not need was removed.
    pub unpruned: Arc<Graph>,
    /// One for each plan, with its values in `unpruned`.
    pub derived: Vec<Derived>,
}

pub fn assemble(
    options: &Options,
    spec: &RoundingSpec,
    ops: &[OpPlan],
) -> Result<Assembled, Unproved> {
    let device = Device::for_options(options);
    let circuit = Circuit::new(device.clone());
    let signature = Signature::on_format(options, spec.format);
    let declare = |port: &Terminal| circuit.input(port.role.name(), port.width);
    let operand = |role: Role| {
        let port = signature.find(role)?;
        Some(Operand::unpack(role.name(), declare(port), port.formats[0], options.subnormals))
    };
    let a = operand(Role::A).expect("every operation has an operand");
    let b = operand(Role::B).unwrap_or_else(|| a.clone());
    let code = signature.find(Role::Op).map(declare);
    let asked = |function| is_asked(&circuit, code, function, options);
    let mode = rounding_mode(&circuit, options);

    let (mut result, mut lanes, mut derived) = (None, Vec::new(), Vec::new());
    for plan in ops {
        let (mut active, mut a, mut b) = (asked(plan.function), a.clone(), b.clone());
        if plan.function == Function::Div {
            let inverts = asked(Function::Recip);
            active = (active | inverts).named("is_div_or_recip");
            let dividend = Operand::choose(inverts, &a.one(), &a).named("dividend");
            (a, b) = (dividend, Operand::choose(inverts, &a, &b).named("divisor"));
        }
        let first = circuit.node_count();
        let (own, proved) = plan.build(&a, &b, spec)?;
        lanes.push(Lane { nodes: first..circuit.node_count(), active: active.signal()[0] });
        derived.push(proved);
        // Only the last choice is the result.
        let so_far = ops[..lanes.len()].iter().map(|plan| plan.function);
        let scope = (lanes.len() < ops.len()).then(|| so_far.format("_or_").to_string());
        let choose = |others| RawResult::choose(active, &own, &others);
        result = Some(circuit.scoped(scope.as_deref(), || result.map_or(own.clone(), choose)));
    }
    pack(&result.expect("a unit has a function"), mode, spec).output(options);

    let mut graph = circuit.finish();
    let taps = derived.iter().flat_map(|own| &own.derivation.steps).map(|step| &step.tap.signal);
    for id in taps.filter_map(|signal| drivers(signal).max()) {
        graph.nodes[id].origins = vec![id];
    }
    if ops.len() > 1 {
        graph.name_helpers();
        for (at, (lane, plan)) in lanes.iter().zip(ops).enumerate() {
            // What a later function reads too belongs to neither.
            let later = lanes[at + 1..].iter().flat_map(|lane| &graph.nodes[lane.nodes.clone()]);
            let common: HashSet<_> = later.flat_map(|node| node.fanin()).collect();
            let own = lane.nodes.clone().filter(|id| !common.contains(id));
            graph.scope(&plan.function.to_string(), own);
        }
    }
    let function = match lanes.len() > 1 && device.shared.is_none() {
        true => merge_products(&graph, &lanes, &device).pruned(),
        false => graph.pruned(),
    };
    Ok(Assembled { function, unpruned: Arc::new(graph), derived })
}

/// Whether the `op` port asks for `function`. A code that the unit lacks asks for its first.
pub fn is_asked<'g>(
    circuit: &'g Circuit,
    code: Option<Wire<'g>>,
    function: Function,
    options: &Options,
) -> Wire<'g> {
    let (ops, op) = (&options.ops[..], Operation::from(function));
    let Some(code) = code.filter(|_| ops.contains(&op)) else { return circuit.flag(ops == [op]) };
    let is = |op: Operation| code.is(op.code().into()).named(&format!("is_{op}"));
    let others = ops[1..].iter().fold(circuit.flag(false), |any, &other| any | is(other));
    if op == ops[0] { (!others).named(&format!("is_{op}")) } else { is(op) }
}
