//! Keeps a failure for a report, together with the operations that it takes to repeat it.
//!
//! A generated unit fails on a case alone. Someone else's module may fail only after other
//! operations, or while they are in flight. So an example starts with the cases around it, and runs
//! of more and more of them are tried until one fails in the same way. An element of a row is
//! kept with its row.

use super::describe::command;
use super::failure::{Failure, Fault, RowFault};
use super::simulator::Simulator;
use crate::{Case, Error};
use itertools::Itertools;
use quorad_hdl::Options;

/// The most cases before a failure, and after it, that a command replays.
const MOST_BEFORE: usize = 128;
const MOST_AFTER: usize = 32;
/// The most elements of a row that a command quotes.
const MOST_ELEMENTS: usize = 256;

/// A failure, and a run that shows it.
#[derive(Clone, Debug)]
pub struct Example {
    pub failure: Failure,
    /// The cases of the run. There are none if no short run repeats the failure.
    run: Vec<Case>,
    /// The position of the failure's case among them.
    at: usize,
}

impl Example {
    /// Makes an example of the failure of `cases[at]`. If the design `has_memory`, the cases around
    /// it are kept too.
    pub(super) fn new(failure: Failure, cases: &[Case], at: usize, has_memory: bool) -> Self {
        if let Fault::InRow(RowFault { position, length, .. }) = failure.fault {
            let quoted = if length <= MOST_ELEMENTS { length } else { 0 };
            let mut run = cases[at - position..][..quoted].to_vec();
            // The row may be a part of a packet that was too long.
            run.last_mut().into_iter().for_each(|last| last.is_last = true);
            return Self { failure, run, at: position };
        }
        let has_memory = has_memory && !matches!(failure.fault, Fault::Contradicted { .. });
        let [before, after] = if has_memory { [at.min(MOST_BEFORE), MOST_AFTER] } else { [0; 2] };
        let run = cases[at - before..cases.len().min(at + 1 + after)].to_vec();
        Self { failure, run, at: before }
    }

    /// Keeps the shortest run that `repeats` the failure.
    pub(super) fn shorten(
        &mut self,
        mut repeats: impl FnMut(&[Case]) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        if matches!(self.failure.fault, Fault::InRow(_)) {
            // A row cannot be shortened, and may fail only among other rows.
            if !self.run.is_empty() && !repeats(&self.run)? {
                self.run.clear();
            }
            return Ok(());
        } else if self.run.len() == 1 {
            return Ok(());
        }
        // If the failure is near the start of its block, the longest runs begin where the block
        // did, and so repeat it cycle for cycle.
        let lengths = [0, 1, 2, 3, 4, 8, 16, 32, 64, MOST_BEFORE];
        let sides = lengths.into_iter().flat_map(|length| [(length, 0), (length, length.max(1))]);
        let spans = sides.map(|(before, after)| {
            self.at.saturating_sub(before)..self.run.len().min(self.at + 1 + after)
        });
        for span in spans.unique().sorted_by_key(|span| span.len()) {
            let at = self.at - span.start;
            if repeats(&self.run[span.clone()])? {
                (self.run, self.at) = (self.run[span].to_vec(), at);
                return Ok(());
            }
        }
        self.run.clear();
        Ok(())
    }

    /// How many operations it takes to repeat the failure, unless no short run does.
    pub fn length(&self) -> Option<usize> {
        Some(self.run.len()).filter(|&length| length > 0)
    }

    /// Returns a shell command that repeats the failure, unless no short run does.
    pub fn command(&self, options: &Options, simulator: Simulator) -> Option<String> {
        let rows = self.run.iter().map(|case| (case, None)).collect_vec();
        self.length().map(|length| match length {
            1 => self.failure.command(options, simulator),
            _ => command(&rows, options, simulator),
        })
    }
}
