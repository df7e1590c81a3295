//! Joins the operands, each function's core and the rounder.

use super::float::{Operand, RawResult, RoundingSpec, pack, rounding_mode};
use super::merge_products::{Lane, merge_products};
use super::op_plan::{Derived, OpPlan};
use crate::bound::Unproved;
use crate::build::{Circuit, Wire};
use crate::ir::Graph;
use crate::spec::{Function, Operation, Options, Role, Signature, Terminal};
use crate::target::Device;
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
            active = active | inverts;
            (a, b) = (Operand::choose(inverts, &a.one(), &a), Operand::choose(inverts, &a, &b));
        }
        let first = circuit.node_count();
        let (own, proved) = plan.build(&a, &b, spec)?;
        lanes.push(Lane { nodes: first..circuit.node_count(), active: active.signal()[0] });
        derived.push(proved);
        result =
            Some(result.map_or(own.clone(), |others| RawResult::choose(active, &own, &others)));
    }
    pack(&result.expect("a unit has a function"), mode, spec).output(options);

    let mut graph = circuit.finish();
    for (lane, plan) in lanes.iter().zip(ops).filter(|_| ops.len() > 1) {
        for node in &mut graph.nodes[lane.nodes.clone()] {
            node.name = format!("{}_{}", plan.function, node.name);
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
    let is = |op: Operation| code.is(op.code().into());
    let others = ops[1..].iter().fold(circuit.flag(false), |any, &other| any | is(other));
    (if op == ops[0] { !others } else { is(op) }).named(&format!("is_{op}"))
}
