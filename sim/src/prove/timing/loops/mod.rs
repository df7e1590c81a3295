//! Makes the claims about an iterative unit's machine, which works on one operation at a time. Results of
//! earlier operations may still be on their way out for `DRAIN` steps after it is ready for the next.
//!
//! - `order`: after a reset or a flush it is ready, and has no such results.
//! - `overlap`: from any ready state, those results come out whatever is offered. With no offer it then
//!   stays ready, and gives no more.
//! - `result`: from any ready state, an operation gives one result after those steps, in time and with its
//!   tag, and the machine is ready again in time. The result is one at which the model has finished.
//!
//! So by induction on the operations, each gives its own result and nothing else comes out.

use super::design::{ORDER, SAT, SWEEPING, defined, mistimed};
use super::reading::UnitFile;
use crate::prove::loops::{FINISHED, Route, Unrolled, input};
use crate::prove::{Claim, ModelCase};
use itertools::{Itertools, chain};
use num_traits::Zero;
use quorad_hdl::{Bit, Graph, LoopModel, Named, Role, value_of};

pub fn claims(file: &UnitFile<'_>, cases: &[ModelCase<'_>], model: &LoopModel) -> Vec<Claim> {
    let drain = defined([("DRAIN", file.unit.latency - file.unit.interval)]);
    let order = file.script(&(drain.clone() + include_str!("order.v")), SAT, mistimed);
    let explain =
        |_: &_| "an offer changes an earlier result, or a result comes with no offer".into();
    let overlap = file.script(&(drain.clone() + include_str!("overlap.v")), SWEEPING, explain);
    let statement = "an operation's result does not depend on those after it";
    let results = cases.iter().flat_map(|case| results(file, case, model, &drain));
    chain!([Claim::new("order", ORDER, order), Claim::new("overlap", statement, overlap)], results)
        .collect()
}

/// The claims `result` of one case. Operations that take a detour enter the loop later, so they have their own.
fn results(
    file: &UnitFile<'_>,
    case: &ModelCase<'_>,
    model: &LoopModel,
    drain: &str,
) -> Vec<Claim> {
    let table = file.timetable(case);
    let cycles = case.looped.expect("the unit is a loop").cycles;
    // These are the steps of the machine that are no cycle of the loop, without a detour and with one.
    let overheads = [table.latency - cycles.usual, table.worst_latency - cycles.worst];
    let is_taken = model.detour.as_ref().map(|detour| &detour.is_taken);
    let example = |is_wanted: bool| {
        let fits = |ports: &Vec<(Role, u128)>| {
            is_taken.is_some_and(|graph| {
                value_of(&graph.outputs[0].signal, &case.evaluate(graph, ports)).is_zero()
                    != is_wanted
            })
        };
        case.samples()
            .find(fits)
            .map(|ports| format!("{}'h{:x}", file.request.bits, file.request.carrying(ports)))
    };
    // If no example is found of each kind, one claim covers all operands as if none took the detour.
    let routes = match (example(false), example(true), is_taken) {
        (Some(direct), Some(detoured), Some(is_taken)) => {
            vec![(false, Some((direct, is_taken))), (true, Some((detoured, is_taken)))]
        }
        _ => vec![(false, None)],
    };
    let of_route = |(detours, kind): (bool, Option<(String, &Graph)>)| {
        let [first, cycle] = graphs(model, case.graph, Route::Fixed(detours));
        let mut macros = vec![
            ("EARLIEST", table.least_latency.to_string()),
            ("LATEST", table.worst_latency.to_string()),
            ("READY_AT", table.worst_interval.to_string()),
            ("OVERHEAD", overheads[usize::from(detours)].to_string()),
            (
                "REGISTERS",
                format!("[{}:0]", file.unit.lanes() as usize * first.outputs[0].signal.len() - 1),
            ),
            ("DETOURS", format!("1'b{}", u8::from(detours))),
        ];
        macros.extend(kind.as_ref().map(|(example, _)| ("EXAMPLE", example.clone())));
        let modules =
            chain!([("first", &first), ("cycle", &cycle)], kind.map(|(_, graph)| ("route", graph)));
        let modules: Result<String, _> =
            modules.map(|(name, graph)| file.model_verilog(name, graph)).collect();
        let verilog = modules
            .map(|modules| [drain, &defined(macros), &modules, include_str!("result.v")].concat());
        let (name, operands) =
            if detours { ("result-subnormal", " on a subnormal number") } else { ("result", "") };
        let statement = format!(
            "from any ready state, an operation{operands} gives the model's result in its stated time"
        );
        file.about(case, [name, &statement], verilog)
    };
    routes.into_iter().map(of_route).collect()
}

/// Returns a graph that gives the first values of the loop's registers as `next`, and one that takes them as
/// `now` and gives their `next` values, the results, and whether those are finished.
fn graphs(model: &LoopModel, function: &Graph, route: Route) -> [Graph; 2] {
    let mut unrolled = Unrolled::new(model, function, route);
    let first = unrolled.first();
    let next = |registers: &[Vec<Bit>]| Named { name: "next".into(), signal: registers.concat() };
    let entry = Graph { nodes: unrolled.graph.nodes.clone(), outputs: vec![next(&first)] };
    let mut bits = input(&mut unrolled.graph, "now", first.concat().len() as u32).into_iter();
    let now =
        first.iter().map(|register| bits.by_ref().take(register.len()).collect()).collect_vec();
    let frame = unrolled.frame(&now);
    let finished = Named { name: FINISHED.into(), signal: frame.read(&[model.finished]) };
    let outputs = chain!(
        [next(&unrolled.after_cycle(&now, &frame, Bit::One)), finished],
        unrolled.results(&frame)
    );
    [entry.pruned(), Graph { outputs: outputs.collect(), ..unrolled.graph }.pruned()]
}
