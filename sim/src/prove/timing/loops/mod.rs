//! Makes the claims about an iterative unit's machine, which works on one operation at a time. Results of
//! earlier operations may still be on their way out for `DRAIN` steps after it is ready for the next.
//!
//! - `order`: after a reset or a flush it is ready, and has no such results.
//! - `overlap`: from any ready state, those results come out whatever is offered. With no offer it then
//!   stays ready, and gives no more.
//! - `result`: from any ready state, an operation gives one result after those steps, with its tag, and the
//!   machine is ready again. Both happen a fixed time after the model has finished, and the result is the
//!   model's. ABC proves that by induction on the cycles, for which it pairs off the registers by itself.
//!
//! So by induction on the operations, each gives its own result and nothing else comes out.

use super::design::{
    ORDER, REPORT, SAT, SAT_AND_SWEEPING, after_sweeping, defined, mistimed, with_registers,
};
use super::reading::UnitFile;
use crate::prove::loops::{Route, UnrolledLoop, input, instance};
use crate::prove::{Claim, ModelCase};
use itertools::{Itertools, chain};
use quorad_hdl::{Graph, LoopModel, LoopRegister, Named, Op, Signal};
use std::collections::HashMap;

pub fn claims(file: &UnitFile<'_>, cases: &[ModelCase<'_>], model: &LoopModel) -> Vec<Claim> {
    let drain = file.unit.latency - file.unit.interval;
    let with_drain = |verilog: &str| defined([("DRAIN", drain)]) + verilog;
    let order = file.script(&with_drain(include_str!("order.v")), SAT, mistimed);
    let explain =
        |_: &_| "an offer changes an earlier result, or a result comes with no offer".into();
    let search = after_sweeping(SAT_AND_SWEEPING);
    let overlap = file.script(&with_drain(include_str!("overlap.v")), &search, explain);
    let statement = "an operation's result does not depend on those after it";
    // Operations that take a detour enter the loop later, so they have claims of their own.
    let routes = [false, true].into_iter().take(1 + usize::from(model.detour.is_some()));
    let results = cases.iter().cartesian_product(routes);
    let results = results.map(|(case, detours)| result(file, case, detours, drain));
    chain!([Claim::new("order", ORDER, order), Claim::new("overlap", statement, overlap)], results)
        .collect()
}

/// The claim `result` about the operations of a case that take the detour, or about the others.
fn result(file: &UnitFile<'_>, case: &ModelCase<'_>, detours: bool, drain: u32) -> Claim {
    let (table, looped) = (file.timetable(case), case.looped().expect("the unit is a loop"));
    // The claim `time` bounds the cycles in the loop. These are the other steps of the stated latency.
    let overhead = match detours {
        false => table.latency - looped.cycles.usual,
        true => table.worst_latency - looped.cycles.worst,
    };
    let is_consistent = table.least_latency + looped.cycles.usual
        == table.latency + looped.cycles.least
        && table.latency + looped.cycles.worst <= table.worst_latency + looped.cycles.usual
        && [table.interval, table.worst_interval].map(|interval| interval + drain)
            == [table.latency, table.worst_latency];

    let (first, cycle) = (first(looped.model, case.graph, detours), cycle(looped.model));
    let registers = file.unit.lanes() * first.outputs[0].signal.len() as u32;
    let core = file.registers.map_or(0, |counts| counts.core + 1);
    let (state, merging) = with_registers(1 + core + registers + drain + 1 + file.request.bits);
    // In a right unit only some control is left, which property-directed reachability settles at once. In a
    // wrong one, a search of bounded depth is better at finding the operands.
    let depth = table.worst_latency + 2;
    let search = format!("{merging}; pdr -T 10; {REPORT}; bmc3 -F {depth} -T 30");
    let macros = defined([
        ("DRAIN", drain.to_string()),
        ("ENTRY", (overhead - 1 - drain).to_string()),
        ("REGISTERS", format!("[{}:0]", registers - 1)),
        ("DETOURS", format!("1'b{}", u8::from(detours))),
    ]);
    let modules = [("first", &first), ("cycle", &cycle)].into_iter();
    let modules: Result<String, _> = match is_consistent {
        true => modules.map(|(name, graph)| file.model_verilog(name, graph)).collect(),
        false => Err("the stated cycles are not the loop's with a fixed overhead".to_owned()),
    };
    let verilog = modules.map(|modules| state + &macros + &modules + include_str!("result.v"));
    let (name, operands) =
        if detours { ("result-detour", " that takes the detour") } else { ("result", "") };
    let statement = format!(
        "from any ready state, an operation{operands} gives the model's result when that has finished"
    );
    file.about(case, [name, &statement], verilog, &search)
}

fn named(name: &str, signal: Signal) -> Named {
    Named { name: name.to_owned(), signal }
}

/// Gives the first values of all the loop's registers as `next`, and whether the operands need the detour.
fn first(model: &LoopModel, function: &Graph, detours: bool) -> Graph {
    let UnrolledLoop { graph, entry, needs_detour, .. } =
        UnrolledLoop::new(model, function, Route::Fixed(detours));
    let next = model.registers.iter().flat_map(|register| entry.read(&register.first)).collect();
    Graph {
        outputs: vec![named("next", next), named("has_subnormal", vec![needs_detour])],
        ..graph
    }
    .pruned()
}

/// Takes all the registers as `now`, and gives their `next` values, the results, and whether those are
/// `finished`.
fn cycle(model: &LoopModel) -> Graph {
    let mut by_name = model.graph.clone();
    let ports =
        model.graph.inputs().map(|(id, port)| (&port.name, quorad_hdl::whole(id, port.width)));
    let ports: HashMap<_, _> = ports.collect();
    let next = model.registers.iter().flat_map(|LoopRegister { name, update, first, .. }| {
        let now = ports[name].clone();
        update.clone().map_or(now.clone(), |[next, changes]| {
            by_name.push(Op::Mux, vec![changes, next, now], first.len() as u32)
        })
    });
    let further = [named("next", next.collect()), named("finished", vec![model.finished])];
    by_name.outputs.extend(further);

    let (mut graph, widths) = (Graph::default(), model.registers.iter().map(|of| of.first.len()));
    let mut bits = input(&mut graph, "now", widths.sum::<usize>() as u32).into_iter();
    let now = model.registers.iter();
    let mut inputs: HashMap<_, Signal> =
        now.map(|of| (&*of.name, bits.by_ref().take(of.first.len()).collect())).collect();
    for (_, port) in model.graph.inputs() {
        inputs.entry(&port.name).or_insert_with(|| input(&mut graph, &port.name, port.width));
    }
    let outputs = instance(&by_name.pruned(), &mut graph, |name| inputs[name].clone());
    Graph { outputs, ..graph }
}
