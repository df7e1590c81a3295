//! The pipelined architecture, which takes an operation in every cycle.
//!
//! The function is cut into stages. A valid bit, and any tag, travel beside each operation.

use super::handshake::{DatapathInputs, DatapathOutputs, surround, with_last_muxes};
use super::schedule::{Pipeline, Schedule};
use super::timed::Timed;
use crate::ir::Graph;
use crate::spec::{Options, Refusal, Role};
use crate::target::Device;

/// Schedules `function` and gives it its ports. Unless the latency is fixed, stages fill
/// `period_ns`.
pub fn pipelined(function: &Graph, options: &Options, period_ns: f64) -> Result<Timed, Refusal> {
    let device = Device::for_options(options);
    // Let tables store inverted columns where that saves inverters. A chain of pipelined DSP blocks
    // subtracts by inverting its addend, which is often a table's coefficient.
    let inverted = device.pipelined_dsp().map(|_| function.with_inverted_columns());
    let function = inverted.as_ref().unwrap_or(function);
    // An interface with back-pressure has one multiplexer after the last stage, so leave time for
    // it.
    let with_mux = with_last_muxes(function, usize::from(options.has_back_pressure()));
    let schedule = Schedule::filled_to(period_ns, &with_mux, &device, options.pipeline_speed())?;
    let Schedule { latency, period_ns, .. } = schedule;
    let pipeline = Pipeline { graph: function, schedule: &schedule.without_output_register() };
    let netlist = surround(options, latency, |inputs| run(&pipeline, inputs));
    Ok(Timed::pipeline(netlist, latency, period_ns))
}

/// Builds the pipeline's stages, with a valid bit and the tag beside them, and returns its outputs.
fn run<'g>(pipeline: &Pipeline<'_>, inputs: &DatapathInputs<'g>) -> DatapathOutputs<'g> {
    let DatapathInputs { valid: mut done, enable, clear, .. } = *inputs;
    let mut results = pipeline.build(|name| inputs.data[name], enable);
    let mut tag = inputs.input(Role::InTag);
    for stage in 1..=pipeline.schedule.latency {
        enable.circuit.enter_stage(stage);
        done = done.delayed(enable, clear).named("valid");
        tag = tag.map(|tag| tag.stored(enable).named("tag"));
    }
    results.extend(tag.map(|tag| (Role::OutTag.to_string(), tag)));
    DatapathOutputs { ready: None, done, results }
}
