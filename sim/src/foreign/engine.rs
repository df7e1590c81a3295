//! Runs test cases through a user's Verilog module, on the same bench as a generated unit.
//!
//! A generated unit is disturbed in every way at once, since any fault in it is quorad's own. The
//! faults of a user's module must be told apart. So the cases first run with no flush, and further
//! runs look for the cause of whatever went wrong.

use super::rig::{Rig, RunRecord, RunSetup};
use super::{flushes, miscount, retry};
use crate::bench::Disturbances;
use crate::external::Harness;
use crate::{Case, Engine, Error, Incident, Outcome};
use std::mem::take;
use std::sync::Arc;

/// One thread's way to run a user's module.
pub struct ModuleEngine<H> {
    rig: Arc<Rig<H>>,
    last: RunRecord,
}

impl<H: Harness> ModuleEngine<H> {
    pub fn new(rig: &Arc<Rig<H>>) -> Self {
        Self { rig: Arc::clone(rig), last: RunRecord::default() }
    }
}

impl<H: Harness> Engine for ModuleEngine<H> {
    fn run(&mut self, cases: &[Case], outcomes: &mut Vec<Outcome>) -> Result<(), Error> {
        let setup = RunSetup { echoes: true, ..self.rig.quiet(Disturbances::STALLS) };
        self.last = miscount::trace(&self.rig, cases, self.rig.run(cases, setup)?)?;
        *outcomes = take(&mut self.last.outcomes);
        self.last.breach.map_or(Ok(()), |breach| Err(breach.into()))
    }

    fn inspect(&mut self, cases: &[Case], outcomes: &[Outcome]) -> Result<Vec<Incident>, Error> {
        let mut incidents = retry::causes(&self.rig, cases, outcomes, &self.last.timings)?;
        incidents.extend(self.last.incidents.iter().filter(|&&(at, _)| at < outcomes.len()));
        Ok(incidents)
    }

    fn flush(
        &mut self,
        cases: &[Case],
        outcomes: &[Outcome],
    ) -> Result<(u64, Option<Incident>), Error> {
        match self.rig.timing.has_flush {
            true => flushes::try_on(&self.rig, cases, outcomes, !self.last.incidents.is_empty()),
            false => Ok((0, None)),
        }
    }
}
