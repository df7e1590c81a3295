//! Any untimed function as a pipeline that takes an operation every cycle.

use super::{Request, Response, surround};
use crate::Refusal;
use crate::graph::{Bit, Graph, Node, Op};
use crate::options::{Interface, Options};
use crate::schedule::{Pipeline, Schedule};
use crate::target::Device;

/// Schedules `function` and gives it its ports.
pub fn pipelined(function: &Graph, options: &Options) -> Result<(Graph, Schedule), Refusal> {
    let device = Device::for_options(options);
    let mut schedule = match options.interface {
        Interface::Valid => Schedule::new(function, &device, options.pipeline_speed())?,
        _ => Schedule::new(&with_last_mux(function), &device, options.pipeline_speed())?,
    };
    schedule.stages.truncate(function.nodes.len());
    let inner = Schedule { latency: schedule.latency.saturating_sub(1), ..schedule.clone() };
    let pipeline = Pipeline { graph: function, schedule: &inner };
    let netlist = surround(function, options, schedule.latency, |request| run(&pipeline, request));
    Ok((netlist, schedule))
}

/// A valid bit, and a tag, travel beside each operation.
fn run<'g>(pipeline: &Pipeline<'_>, request: &Request<'g>) -> Response<'g> {
    let Request { valid: mut done, enable, clear, .. } = *request;
    let circuit = enable.circuit;
    let outputs = pipeline.build(|name| request.input(name).expect("a port"), enable);
    let mut tag = request.input("in_tag");
    for stage in 1..=pipeline.schedule.latency {
        circuit.enter_stage(stage);
        done = done.delayed(enable, clear).named("valid");
        tag = tag.map(|tag| tag.delayed(enable, circuit.flag(false)).named("tag"));
    }
    let results = pipeline.graph.outputs.iter().map(|port| port.name.clone()).zip(outputs);
    let tag = tag.map(|tag| ("out_tag".to_owned(), tag));
    Response { ready: None, done, results: results.chain(tag).collect() }
}

/// The function and a stand-in for the choice of the spare register, so that it gets its time.
pub(crate) fn with_last_mux(function: &Graph) -> Graph {
    let mut graph = function.clone();
    for port in &mut graph.outputs {
        let (id, width) = (graph.nodes.len(), port.signal.len() as u32);
        let chosen = (0..width).map(|index| Bit::of(id, index)).collect();
        let result = std::mem::replace(&mut port.signal, chosen);
        let inputs = vec![vec![Bit::One], result.clone(), result];
        let (name, note) = (port.name.clone(), String::new());
        graph.nodes.push(Node { op: Op::Mux, inputs, width, name, note, stage: 0 });
    }
    graph
}
