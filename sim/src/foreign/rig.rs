//! Sets up the bench around a user's module, once it is compiled.
//!
//! Every run has a new simulation, which starts with a long reset. So the same cases always give
//! the same cycles, whatever the module remembers and whichever thread runs them.

use super::codes::ModuleCodes;
use super::timing::ModuleTiming;
use super::wrapper::Wrapper;
use crate::bench::{Bench, Controls, Disturbances, Pins, Protocol};
use crate::external::{Compiled, Harness, Session};
use crate::verify::{Checker, Contract};
use crate::{Breach, Case, Engine, Error, Incident, Outcome, Transit};
use itertools::iproduct;
use std::sync::Arc;

/// How many cycles are sent to the simulator at once. `--timeout` applies to each such batch.
const BATCH: usize = 256;
/// The least length of a reset. It is enough for one that is synchronized, or passes down a short
/// pipeline.
const RESET_CYCLES: usize = 32;
/// A module with no reset gets this long to finish whatever its registers started with.
const SETTLING_CYCLES: usize = 256;

/// All that is needed to start a simulation of the module, and to judge its outcomes.
pub struct Rig<H> {
    pub compiled: Arc<Compiled<H>>,
    pub wrapper: Wrapper,
    pub codes: ModuleCodes,
    pub timing: ModuleTiming,
    pub contract: Contract,
    pub checker: Checker,
}

/// How a run is made.
#[derive(Clone, Copy)]
pub struct RunSetup {
    pub disturbances: Disturbances,
    /// A longer wait is a hang.
    pub max_cycles: u32,
    /// Whether the user sees what the module prints.
    pub echoes: bool,
}

/// What came of a run.
#[derive(Default)]
pub struct RunRecord {
    /// The results in the order in which they came. Each is paired with the oldest operation that
    /// had none, which is not its own once an operation is lost or repeated.
    pub outcomes: Vec<Outcome>,
    pub timings: Vec<Transit>,
    /// The cycle in which the first operation with no result was taken.
    pub waiting_since: Option<u64>,
    pub incidents: Vec<Incident>,
    /// What ended the run early.
    pub breach: Option<Breach>,
}

impl<H: Harness> Rig<H> {
    /// The setup of a run that only looks for the cause of a failure, and so prints nothing.
    pub fn quiet(&self, disturbances: Disturbances) -> RunSetup {
        RunSetup { disturbances, max_cycles: self.timing.max_cycles, echoes: false }
    }

    /// Starts a simulation, whose first use begins with a reset.
    pub fn bench(&self, setup: RunSetup) -> Result<Bench<Session<H>>, Error> {
        let Self { wrapper, timing, contract: Contract { options, .. }, .. } = self;
        // This is empty if the user stated no latency.
        let stated = iproduct!(&options.ops, 0..options.formats.len() as u8, timing.latency);
        let latencies = stated.map(|(&op, format, cycles)| ((op, format), cycles..=cycles));
        let (contract, codes) = (self.contract.clone(), self.codes.clone());
        let protocol = Protocol {
            latencies: latencies.collect(),
            latency: timing.latency.unwrap_or(0),
            max_cycles: setup.max_cycles,
            excuses: Some(Box::new(move |case| contract.may_excuse(case))),
            ..Protocol::default()
        };
        let layout = &wrapper.design.layout;
        let mut pins = Pins::new(options, &wrapper.ports, layout);
        // Idle inputs are zero and not X, because a user's module need not mask unknown bits.
        pins.blurs_idle_inputs = false;
        let session = Session::start(&self.compiled, setup.echoes)?;
        let mut bench =
            Bench::build(session, layout, pins, wrapper.moves_on, protocol, setup.disturbances);
        (bench.batch, bench.codes) = (BATCH, Box::new(move |case: &Case| codes.of(case)));

        // The first cycle has no clock edge, and lets an asynchronous reset have an edge of its
        // own. In the idle cycles after the reset, the module's own reset ends.
        let length = if timing.has_reset { RESET_CYCLES } else { SETTLING_CYCLES };
        let opening = [
            vec![Controls { clocked: false, ..Controls::RUN }],
            vec![Controls::RESET; length + timing.latency.unwrap_or(0) as usize],
            vec![Controls::RUN; RESET_CYCLES],
        ];
        bench.opening.1 = opening.concat().into_iter().map(|controls| (controls, None)).collect();
        Ok(bench)
    }

    /// Runs the cases on a new simulation, and then waits to see that no other result comes.
    pub fn run(&self, cases: &[Case], setup: RunSetup) -> Result<RunRecord, Error> {
        let (mut bench, mut outcomes) = (self.bench(setup)?, Vec::new());
        let ran = bench.run(cases, &mut outcomes).and_then(|()| {
            let longest = bench.timings().iter().map(|timing| timing.latency()).max();
            bench.idle(2 * longest.unwrap_or(0) + RESET_CYCLES as u64)
        });
        Ok(RunRecord {
            breach: breach_of(ran)?,
            outcomes,
            timings: bench.timings().to_vec(),
            waiting_since: bench.waiting_since(),
            incidents: bench.incidents().to_vec(),
        })
    }
}

/// Separates a breach, which is a finding, from the errors that end a check.
pub fn breach_of(ran: Result<(), Error>) -> Result<Option<Breach>, Error> {
    match ran {
        Err(Error::Breach(breach)) => Ok(Some(breach)),
        other => other.map(|()| None),
    }
}

/// Runs one case on a bench that has nothing else in flight. The inner error is the module's.
pub fn run_alone(bench: &mut impl Engine, case: Case) -> Result<Result<Outcome, Breach>, Error> {
    let mut outcomes = Vec::new();
    Ok(breach_of(bench.run(&[case], &mut outcomes))?.map_or_else(|| Ok(outcomes[0]), Err))
}
