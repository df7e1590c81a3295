//! Chooses the pipeline stage of every node, for a clock or for a latency.
//!
//! It first settles the number of stages. It then finds the shortest period that needs no more
//! stages, which balances them, and lets `cut` place the registers where the fewest bits cross. A
//! device's *natural* period, used when no speed is asked for, is about one hardware multiplier's
//! delay.

use super::cut::{RankPolicy, fewest_registers};
use super::timing::Timing;
use crate::ir::Graph;
use crate::spec::{Need, Options, Refusal, Speed};
use crate::target::Device;

/// The stage of every node of a graph.
#[derive(Clone)]
pub struct Schedule {
    pub stages: Vec<u32>,
    /// Outputs come from registers after stage `latency - 1`, or at latency 0 from no register.
    pub latency: u32,
    /// The slowest stage, by the device's model.
    pub period_ns: f64,
}

/// The part of a requested period that is left for what the model does not see.
const MARGIN: f64 = 0.06;
/// Balancing stops shortening the period at this fraction of the slowest single node's period.
const BALANCING_FLOOR: f64 = 0.85;
/// This replaces `BALANCING_FLOOR` when the latency is fixed, since the cycles are there anyway.
const FIXED_LATENCY_FLOOR: f64 = 0.5;

/// The clock period that stages are filled to, where the latency is not fixed.
pub fn period_for(speed: Speed, device: &Device) -> f64 {
    match speed {
        Speed::Mhz(mhz) => 1000.0 / mhz * (1.0 - MARGIN),
        _ => device.natural_ns.into(),
    }
}

/// The period that a pipeline's stages are filled to. If no speed is asked for and no multiplier
/// sets the clock, it is `stage_length` natural periods, which each algorithm chooses for itself.
pub fn stage_period(options: &Options, stage_length: f64) -> f64 {
    let device = Device::for_options(options);
    let has_no_products = options.pins_recurrence() || device.multiplier.is_none();
    let is_free = has_no_products && options.speed == Speed::Natural;
    period_for(options.speed, &device) * if is_free { stage_length } else { 1.0 }
}

impl Schedule {
    /// Schedules `graph` for the clock or the latency that `speed` asks for.
    pub fn new(graph: &Graph, device: &Device, speed: Speed) -> Result<Self, Refusal> {
        Self::filled_to(period_for(speed, device), graph, device, speed)
    }

    /// All of `graph` in stage 0, with no register.
    pub fn one_stage(graph: &Graph, device: &Device) -> Self {
        let stages = vec![0; graph.nodes.len()];
        Self { period_ns: Timing::new(graph, device).period(&stages), stages, latency: 0 }
    }

    /// Schedules `graph` in as few stages as fit `period_ns`, or in the latency that `speed` fixes.
    pub fn filled_to(
        period_ns: f64,
        graph: &Graph,
        device: &Device,
        speed: Speed,
    ) -> Result<Self, Refusal> {
        let timing = Timing::new(graph, device);
        let latency = match speed {
            Speed::Latency(0) => return Ok(Self::one_stage(graph, device)),
            Speed::Latency(cycles) => cycles,
            Speed::Mhz(mhz) if 1000.0 / mhz < timing.shortest_period() => {
                let fastest = 1000.0 / timing.shortest_period();
                return Err(Refusal::Clock { asked: mhz, fastest });
            }
            _ => timing.latency(period_ns),
        };
        let fewest = timing.latency(Timing::UNLIMITED);
        if latency < fewest {
            return Err(Refusal::Latency { asked: latency, fewest, need: Need::Tables });
        }
        // With the latency settled, spread the logic as evenly as it will go.
        let least =
            if matches!(speed, Speed::Latency(_)) { FIXED_LATENCY_FLOOR } else { BALANCING_FLOOR };
        let tightest_ns = timing.tightest_period(latency, least);
        let placed = |policy| fewest_registers(&timing, tightest_ns, latency, policy);
        let mut stages = placed(RankPolicy::Cheapest);
        if device.optimizes_latency && !device.has_gates {
            // Routing may make any nearly full stage the slowest, so spend registers to have fewer.
            let nearly_full = |stages: &[u32]| {
                let periods = timing.stage_periods(stages).into_iter();
                periods.filter(|&ns| ns > tightest_ns * (1.0 - MARGIN)).count()
            };
            let other = placed(RankPolicy::CriticalFirst);
            if nearly_full(&other) < nearly_full(&stages) {
                stages = other;
            }
        }
        Ok(Self { period_ns: timing.period(&stages), stages, latency })
    }

    /// Schedules `graph` in as few stages as fit `period_ns`, where its inputs stay as they are until
    /// `last_stage`. Each stage up to that one reads them directly. The stages are not balanced, as
    /// other logic sets the clock, and that leaves more freedom to save registers.
    pub fn on_steady_inputs(
        period_ns: f64,
        graph: &Graph,
        device: &Device,
        last_stage: u32,
    ) -> Self {
        let timing = Timing::new(graph, device);
        let latency = timing.latency(period_ns);
        // Before a rank, a gate can share a LUT with the gates that it reads. After it, the gate may
        // need a LUT of its own.
        let policy = RankPolicy::OnSteadyInputs { is_late: !device.has_gates };
        let mut stages = fewest_registers(&timing, period_ns, latency, policy);
        let period_ns = timing.period(&stages);
        graph.inputs().for_each(|(id, _)| stages[id] = last_stage.min(latency - 1));
        Self { period_ns, stages, latency }
    }

    /// The same stages without the registers that follow the last one, which the caller builds.
    pub fn without_output_register(self) -> Self {
        Self { latency: self.latency.saturating_sub(1), ..self }
    }

    /// The same schedule, begun some cycles later.
    pub fn later(&self, cycles: u32) -> Self {
        let stages = self.stages.iter().map(|stage| stage + cycles).collect();
        Self { stages, latency: self.latency + cycles, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::{Circuit, negated_if};
    use crate::ir::Op;
    use crate::spec::Target;

    #[test]
    fn optimizing_latency_leaves_fewer_stages_nearly_full() {
        // A quick table is followed by four slower ones, of which a stage holds two.
        let circuit = Circuit::new(Device::of(Target::Ecp5));
        let address = circuit.input("a", 5);
        circuit.output("y", (0..5).fold(address, |word, _| circuit.logic_rom(word, Vec::new(), 7)));
        let graph = circuit.finish();
        let stages = |optimizes_latency| {
            let device = Device { optimizes_latency, ..Device::of(Target::Ecp5) };
            Schedule::new(&graph, &device, Speed::Latency(3)).unwrap().stages
        };
        assert_eq!(stages(false), [0, 0, 1, 1, 2, 2]);
        assert_eq!(stages(true), [0, 0, 0, 1, 1, 2]);
    }

    #[test]
    fn a_gate_on_a_steady_input_stays_with_the_gates_before_it() {
        let device = Device::of(Target::Ecp5);
        let circuit = Circuit::new(Device::of(Target::Ecp5));
        let [a, b] = ["a", "b"].map(|name| circuit.input(name, 32));
        let [picks_a, negates] = ["picks_a", "negates"].map(|name| circuit.input(name, 1));
        circuit.output("y", negated_if(picks_a.mux(a, b), negates));
        let graph = circuit.finish();
        let whole_ns = Schedule::one_stage(&graph, &device).period_ns;
        let schedule = Schedule::on_steady_inputs(whole_ns - 0.01, &graph, &device, 1);
        let stage =
            |op| schedule.stages[graph.nodes.iter().position(|node| node.op == op).unwrap()];
        assert_eq!([Op::Mux, Op::Xor, Op::Add].map(stage), [0, 0, 1]);
    }
}
