//! Runs one job, such as building or routing, on each of many units. Worker threads take the units
//! from a shared list, and report progress. Results are saved in a `Store` on disk, and a unit
//! whose result is already there is skipped.

use super::Store;
use crate::Error;
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use quorad_hdl::Options;
use rayon::ThreadPoolBuilder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// How often progress is reported where there is no terminal to draw a bar on.
const REPORTS: usize = 5;

/// How to run a job on many units, and where its results are stored.
pub struct Jobs<'a> {
    pub store: &'a Store,
    pub threads: usize,
    /// Whether to report progress on standard error.
    pub progress: bool,
}

impl Jobs<'_> {
    /// Returns each unit's result, in order. `verb` names the job, as in "routed", and `is_final`
    /// says which results to store.
    pub fn run<T: Serialize + DeserializeOwned + Send + Sync>(
        &self,
        verb: &str,
        units: &[Options],
        job: impl Fn(&Options) -> Result<T, Error> + Sync,
        is_final: impl Fn(&T) -> bool + Sync,
    ) -> Result<Vec<T>, Error> {
        let key = |options: &Options| {
            // A command line has a liberty file's figures, but does not say which file that is.
            let cells = options.target.library().map(|library| library.checksum);
            format!("{verb} {} {cells:?}", options.command_line())
        };
        let load = |options| self.store.get(&key(options)).map_or_else(OnceLock::new, T::into);
        let results: Vec<OnceLock<T>> = units.iter().map(load).collect();
        let pending = units.iter().zip(&results).filter(|(_, slot)| slot.get().is_none());
        let pending = pending.collect_vec();
        let advance = self.progress.then(|| start_progress(verb, units.len(), pending.len()));

        // Each worker takes the `next` pending unit, until none is left.
        let next = AtomicUsize::new(0);
        let work = || {
            while let Some(&(options, slot)) = pending.get(next.fetch_add(1, Ordering::Relaxed)) {
                let result = job(options).map_err(|error| with_command(options, error))?;
                if is_final(&result) {
                    self.store.put(&key(options), &result)?;
                }
                slot.get_or_init(|| result);
                advance.iter().for_each(|advance| advance());
            }
            Ok(())
        };
        let pool = |threads| {
            ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)
        };
        // Each worker runs in a pool of one thread, because the planner is parallel too and would
        // otherwise use more cores. After an error, moving `next` to the end stops all workers.
        let outcomes = pool(self.threads.min(pending.len()).max(1))?.broadcast(|_| {
            let result: Result<(), Error> = pool(1)?.install(work);
            result.inspect_err(|_| next.store(pending.len(), Ordering::Relaxed))
        });
        outcomes.into_iter().collect::<Result<(), Error>>()?;
        Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
    }
}

/// Says which unit failed a check.
fn with_command(options: &Options, error: Error) -> Error {
    match error {
        Error::Protocol(fault) => Error::Protocol(format!("{}: {fault}", options.command_line())),
        error => error,
    }
}

/// Shows a bar, and returns a function to call after each job. Dropping that clears the bar.
fn start_progress(verb: &str, total: usize, pending: usize) -> impl Fn() {
    let done = total - pending;
    if done > 0 {
        say(&format!("resuming: {done} of {total} already {verb}"));
    }
    let template = format!("{{wide_bar}} {verb} {{pos}} of {{len}}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    let bar = ProgressBar::new(total as u64).with_style(style).with_position(done as u64);
    bar.reset_eta();
    bar.tick();
    let done = AtomicUsize::new(done);
    move || {
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        bar.inc(1);
        // With no terminal, a line is printed whenever another 1 / REPORTS of the jobs is done.
        if bar.is_hidden() && done * REPORTS / total > (done - 1) * REPORTS / total {
            say(&format!("{verb} {done} of {total}"));
        }
    }
}

fn say(line: &str) {
    // A failed write is ignored, because progress that nobody reads is no reason to stop.
    let _ = writeln!(io::stderr(), "{line}");
}
