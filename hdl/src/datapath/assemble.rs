//! Joins the operands, each function's core and the rounder.

use super::allowance::Allowance;
use super::float::{Operand, RawResult};
use super::merge_products::{Lane, merge_products};
use super::op_plan::{Derived, OpPlan};
use super::request::{Request, is_asked};
use super::widening::Endings;
use crate::bound::Unproved;
use crate::build::Circuit;
use crate::ir::Graph;
use crate::spec::{Function, Options, Role};
use crate::target::Device;
use itertools::Itertools;
use std::collections::HashSet;
use std::sync::Arc;

/// The arithmetic of one or more formats, proved but untimed.
pub struct Assembled {
    pub function: Graph,
    /// As it was built, before any bit that the result does not need was removed.
    pub unpruned: Arc<Graph>,
    /// One for each plan, with its values in `unpruned`.
    pub derived: Vec<Derived>,
}

/// `ops` are planned for the core of `endings`. A pipeline's function is within the unit's allowance.
pub fn assemble(
    options: &Options,
    endings: &Endings,
    ops: &[OpPlan],
) -> Result<Assembled, Unproved> {
    let (device, allowance) = (Device::for_options(options), Allowance::of(options));
    let plain = assemble_on(&device, options, endings, ops)?;
    if device.shared.is_some() {
        return Ok(plain);
    }
    let thrifty = allowance.scarce_worth(&plain.function, &device).and_then(|dsp_worth| {
        assemble_on(&Device { dsp_worth, ..device.clone() }, options, endings, ops).ok()
    });
    let fitted = [plain].into_iter().chain(thrifty);
    let fitted =
        fitted.map(|own| Assembled { function: allowance.fit(own.function, &device), ..own });
    Ok(fitted.min_by_key(|own| device.area(&own.function.nodes).luts).expect("there is one"))
}

fn assemble_on(
    device: &Device,
    options: &Options,
    endings: &Endings,
    ops: &[OpPlan],
) -> Result<Assembled, Unproved> {
    let (circuit, spec) = (Circuit::new(device.clone()), &endings.core);
    let formats = endings.formats.iter().map(|own| own.format).collect_vec();
    let Request { a, b, code, formats, mode } = Request::new(&circuit, options, &formats);
    let a = endings.unpack(Role::A.name(), a, &formats, b.is_some());
    let b = b.map_or(a.clone(), |b| endings.unpack(Role::B.name(), b, &formats, false));
    // The range holds of `a` only where that is not a dividend.
    let x = a.clone().within(spec.promise.filter(|_| options.b_format.is_none()));
    let asked = |function| is_asked(&circuit, code, function, options);

    let (mut result, mut lanes, mut derived) = (None, Vec::new(), Vec::new());
    for plan in ops {
        let first = if plan.function.is_binary() { &a } else { &x };
        let (mut active, mut a, mut b) = (asked(plan.function), first.clone(), b.clone());
        if plan.function == Function::Div && options.b_format.is_none() {
            let inverts = asked(Function::Recip);
            active = (active | inverts).named("is_div_or_recip");
            let dividend = Operand::choose(inverts, &a.one(), &a).named("dividend");
            (a, b) = (dividend, Operand::choose(inverts, &x, &b).named("divisor"));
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
    endings.pack(&result.expect("a unit has a function"), mode, &formats).output(options);

    let mut graph = circuit.finish();
    derived.iter().for_each(|own| own.derivation.mark_steps(&mut graph));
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
        true => merge_products(&graph, &lanes, device).pruned(),
        false => graph.pruned(),
    };
    Ok(Assembled { function, unpruned: Arc::new(graph), derived })
}
