//! Cuts a *section* into pipeline stages, and builds it. A section is a graph whose outputs go to
//! registers that its caller builds, such as a loop's entry or the logic before an operand latch.

use super::handshake::with_last_muxes;
use super::schedule::{Pipeline, Schedule, Timing};
use crate::build::Wire;
use crate::ir::Graph;
use crate::spec::Speed;
use crate::target::Device;
use std::collections::HashMap;

/// A graph and its stages. No register follows the last stage.
#[derive(Clone)]
pub struct Section {
    pub graph: Graph,
    /// The graph with any multiplexer that its outputs pass before they reach a register.
    timed: Graph,
    pub schedule: Schedule,
}

impl Section {
    /// Takes `graph` as one stage.
    pub fn new(graph: Graph, has_last_mux: bool, device: &Device) -> Self {
        let timed = with_last_muxes(&graph, has_last_mux.into());
        Self::timed_as(graph, timed, device)
    }

    /// Takes `graph` as one stage, and leaves time for the further multiplexers that `timed` has.
    pub fn timed_as(graph: Graph, timed: Graph, device: &Device) -> Self {
        Self { graph, schedule: Schedule::one_stage(&timed, device), timed }
    }

    /// How many ranks of registers lie between its stages.
    pub fn cuts(&self) -> u32 {
        self.schedule.latency
    }

    /// Cuts it into as few stages as fit the period.
    pub fn staged(&self, device: &Device, period_ns: f64) -> Self {
        let schedule = Schedule::filled_to(period_ns, &self.timed, device, Speed::Natural);
        let schedule = schedule.expect("only a clock or a latency can be refused");
        Self { schedule: schedule.without_output_register(), ..self.clone() }
    }

    /// As [`Self::staged`], for inputs that stay as they are until `last_stage`.
    pub fn staged_on_steady_inputs(
        &self,
        device: &Device,
        period_ns: f64,
        last_stage: u32,
    ) -> Self {
        let schedule = Schedule::on_steady_inputs(period_ns, &self.timed, device, last_stage);
        Self { schedule: schedule.without_output_register(), ..self.clone() }
    }

    /// The shortest period at which it needs one stage less, unless it has only one.
    pub fn period_for_a_stage_less(&self, device: &Device) -> Option<f64> {
        (self.cuts() > 0)
            .then(|| Timing::new(&self.timed, device).tightest_period(self.cuts(), 1.0))
    }

    /// Builds it so that it begins `cycle` cycles into the operation, and returns its outputs by
    /// name. `inputs` may lack those that it does not read.
    pub fn build<'g>(
        &self,
        inputs: &HashMap<String, Wire<'g>>,
        cycle: u32,
        enable: Wire<'g>,
    ) -> Vec<(String, Wire<'g>)> {
        let input = |name: &str| inputs.get(name).copied().unwrap_or(enable.resized(0));
        self.build_from(input, cycle, enable)
    }

    /// As [`Self::build`], where `input` gives the wire for each of its inputs.
    pub fn build_from<'g>(
        &self,
        input: impl Fn(&str) -> Wire<'g>,
        cycle: u32,
        enable: Wire<'g>,
    ) -> Vec<(String, Wire<'g>)> {
        Pipeline { graph: &self.graph, schedule: &self.schedule.later(cycle) }.build(input, enable)
    }
}
