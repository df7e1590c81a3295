//! Runs test cases through a user's Verilog module, on the same bench as a generated unit. Each run
//! starts with a long reset. If the module hangs while operations overlap, the cases are run again
//! one at a time, to find the one that is at fault.

use super::codes::ModuleCodes;
use super::timing::ModuleTiming;
use super::wrapper::Wrapper;
use crate::bench::{Bench, Controls, NetlistSimulator, Pins, Protocol};
use crate::{Breach, Case, Engine, Error, Outcome};
use itertools::iproduct;
use quorad_hdl::Options;

/// How many cycles are sent to the simulator at once. `--timeout` applies to each such batch.
const BATCH: usize = 256;
/// The least length of a reset. It is enough for one that is synchronized, or passes down a short
/// pipeline.
const RESET_CYCLES: usize = 32;

/// The bench around one running simulation of a user's module.
pub struct ModuleEngine<S> {
    bench: Bench<S>,
    timing: ModuleTiming,
}

impl<S: NetlistSimulator> ModuleEngine<S> {
    pub fn new(
        simulator: S,
        options: &Options,
        wrapper: &Wrapper,
        codes: ModuleCodes,
        timing: ModuleTiming,
    ) -> Self {
        // This is empty if the user stated no latency.
        let stated = iproduct!(&options.ops, 0..options.formats.len() as u8, timing.latency);
        let latencies = stated.map(|(&op, format, cycles)| ((op, format), cycles..=cycles));
        let protocol = Protocol {
            latencies: latencies.collect(),
            latency: timing.latency.unwrap_or(0),
            max_cycles: timing.max_cycles,
            ..Protocol::default()
        };
        let layout = &wrapper.design.layout;
        let mut pins = Pins::new(options, &wrapper.ports, layout);
        // Idle inputs are zero and not X, because a user's module need not mask unknown bits.
        pins.blurs_idle_inputs = false;
        let mut bench = Bench::build(simulator, layout, pins, wrapper.moves_on, protocol);
        (bench.batch, bench.codes) = (BATCH, Box::new(move |case: &Case| codes.of(case)));
        Self { bench, timing }
    }

    /// Makes the next run start with a reset, and then idle cycles in which the module's own reset
    /// ends.
    fn reset(&mut self) {
        let length = RESET_CYCLES + self.timing.latency.unwrap_or(0) as usize;
        // Neither kind of cycle offers an operation.
        let reset = vec![(Controls::RESET, None); length];
        self.bench.restart([reset, vec![(Controls::RUN, None); RESET_CYCLES]].concat());
    }
}

impl<S: NetlistSimulator> Engine for ModuleEngine<S> {
    fn run(&mut self, cases: &[Case], outcomes: &mut Vec<Outcome>) -> Result<(), Error> {
        if cases.is_empty() {
            outcomes.clear();
            return Ok(());
        }
        self.reset();
        let result = self.bench.run(cases, outcomes);
        // Where cases overlap, a lost result shifts the later ones, so the hang shows at the last
        // case. They are then run again one at a time, to find the one at fault. If none fails
        // alone, the first error stands.
        let has_hung = matches!(result, Err(Error::Breach(Breach::NoResult(_))));
        if has_hung && !self.timing.holds && self.timing.has_reset {
            self.reset();
            let (mut earlier, mut latest) = (Vec::new(), Vec::new());
            for case in cases {
                if let Err(error) = self.bench.run(&[*case], &mut latest) {
                    *outcomes = earlier;
                    return Err(error);
                }
                earlier.append(&mut latest);
            }
        }
        result
    }
}
