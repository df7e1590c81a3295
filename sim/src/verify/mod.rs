//! Checks a unit, or someone else's module, against the exact reference.
//!
//! A `Plan` says which inputs to run, and on which simulator. Each thread takes the next block of
//! cases, runs it, and has `checker.rs` compare the outcomes with the reference. The blocks' tallies
//! are then added up in their order.
//!
//! A `simulator` runs the design, and its `contract` says what is right. A `tally` groups each
//! `failure` by its `kind`, and keeps an `example` of each. `describe` puts one in words.

mod checker;
mod contract;
mod describe;
mod example;
mod failure;
mod kind;
mod simulator;
mod tally;

pub(crate) use checker::Checker;
pub use contract::{Contract, NanRule, Tininess};
pub use describe::describe_case;
pub use example::Example;
pub use failure::{Failure, Fault, RowFault};
pub use kind::{ANY_OPERANDS, FailureKind};
pub use simulator::{Dut, Simulator};
pub use tally::{FailureGroup, ResultErrors, Tally};

use crate::operands::{RowSamples, Samples};
use crate::text::{Vector, VectorReader};
use crate::{Case, Engine, Error};
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeMap;
use std::ops::Range;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

/// How many cases are run at a time.
const BLOCK: u64 = 4096;
/// The built-in simulator is so fast that its cases and outcomes must stay in a cache of 1 MB.
const BUILTIN_BLOCK: u64 = 2048;
/// The most cases that one run may have. They take about a day on two cores.
const MAX_CASES: u64 = 1 << 40;

/// Which inputs a check runs. Those of a row unit are elements, and each row that starts among the
/// samples is run to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    Samples { count: u64, seed: u64 },
    Exhaustive,
}

/// Part `index` of `count` equal parts of the inputs. The parts are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Returns the indices that belong to this shard, out of `total`.
    fn of(self, total: u64) -> Range<u64> {
        let edge =
            |index: u64| (u128::from(total) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.index - 1)..edge(self.index)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts =
            text.split_once('/').map(|(index, count)| (index.trim().parse(), count.trim().parse()));
        match parts {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => {
                Ok(Self { index, count })
            }
            _ => Err("a shard is K/N with K from 1 to N, as in 1/4".to_owned()),
        }
    }
}

/// What to check, and how.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub inputs: Inputs,
    pub shard: Shard,
    pub simulator: Simulator,
    pub threads: usize,
    /// Show a progress bar, if standard error is a terminal.
    pub progress: bool,
}

impl Plan {
    /// Plans to check all of these inputs on the built-in evaluator, on every core, with no
    /// progress bar.
    pub fn new(inputs: Inputs) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            inputs,
            shard: Shard::WHOLE,
            simulator: Simulator::Builtin,
            threads,
            progress: false,
        }
    }

    pub fn samples(count: u64) -> Self {
        Self::new(Inputs::Samples { count, seed: 1 })
    }

    pub fn on(self, simulator: Simulator) -> Self {
        Self { simulator, ..self }
    }

    /// Returns the indices of the cases to check. It refuses more than 2^40 of them.
    pub fn indices(&self, contract: &Contract) -> Result<Range<u64>, Error> {
        let Contract { options, .. } = contract;
        let total = match self.inputs {
            Inputs::Exhaustive if options.row_op().is_some() => {
                return Err(Error::Input(format!(
                    "each result of {} depends on a whole row, and there are too many rows for \
                     --exhaustive: use --samples 1000000",
                    options.ops[0]
                )));
            }
            Inputs::Samples { count, .. } => Some(count),
            Inputs::Exhaustive => contract.every().map(|every| every.count()),
        };
        let Some(total) = total else {
            return Err(Error::Input("the unit has 2^64 inputs or more, too many for --exhaustive: use --samples 10000000".to_owned()));
        };
        // In a shard of fewer elements than the longest packet, no packet may start.
        let least = match options.row_op() {
            Some(_) if self.shard.count > 1 => {
                RowSamples::MOST_ROWS_IN_PACKET * options.longest_row()
            }
            _ => 1,
        };
        match self.shard.of(total) {
            _ if self.shard.count > total / u64::from(least) => Err(Error::Input(format!(
                "{total} inputs leave a shard with nothing to check: use more samples, or fewer shards"
            ))),
            indices if indices.end - indices.start > MAX_CASES => Err(Error::Input(format!(
                "{total} inputs are more than the 2^40 that one run can check: use --samples \
                 10000000, or --shard 1/{}",
                total.div_ceil(MAX_CASES)
            ))),
            indices => Ok(indices),
        }
    }
}

/// Runs the plan. A wrong result is counted in the tally. A broken handshake ends the check: as the
/// tally's last failure if the engine can name the operation, and as an error if not.
pub fn verify(dut: &impl Dut, plan: &Plan) -> Result<Tally, Error> {
    let contract = dut.contract();
    let indices = plan.indices(&contract)?;
    match plan.inputs {
        Inputs::Samples { seed, .. } if contract.options.row_op().is_some() => {
            let samples = RowSamples::new(&contract.options, seed);
            verify_cases(dut, plan, indices, |part, cases| samples.extend(part, cases))
        }
        Inputs::Samples { seed, .. } => {
            let samples = Samples::in_modes(&contract.options, &contract.modes, seed);
            verify_cases(dut, plan, indices, |part, cases| {
                cases.extend(part.map(|index| samples.case(index)))
            })
        }
        Inputs::Exhaustive => {
            let every = contract.every().expect("the plan has counted them");
            verify_cases(dut, plan, indices, |part, cases| every.extend(part, cases))
        }
    }
}

/// Checks the cases with these indices, which `fill` appends, on the plan's simulator and threads.
/// For a row unit, it appends the whole packets that start at those indices.
pub fn verify_cases(
    dut: &impl Dut,
    plan: &Plan,
    indices: Range<u64>,
    fill: impl Fn(Range<u64>, &mut Vec<Case>) + Sync,
) -> Result<Tally, Error> {
    let total = indices.end - indices.start;
    let contract = dut.contract();
    let has_rows = contract.options.row_op().is_some();
    let length = match plan.simulator {
        _ if has_rows => RowSamples::stretch(&contract.options),
        Simulator::Builtin => BUILTIN_BLOCK,
        _ => BLOCK,
    };
    let blocks = total.div_ceil(length);
    let mut engines = dut.engines(plan.simulator, plan.threads.min(blocks as usize))?;
    let (checker, next, bar) =
        (Checker::new(contract), AtomicU64::new(0), progress_bar(total, plan.progress));
    let sum = Mutex::new(OrderedSum::default());
    let work = |engine: &mut dyn Engine| {
        let (mut cases, mut outcomes) = (Vec::new(), Vec::new());
        loop {
            let block = next.fetch_add(1, Ordering::Relaxed);
            if block >= blocks {
                return;
            }
            // The case before the block is run again, as the neighbour of the block's first.
            let first = indices.start + block * length;
            let overlap = usize::from(first > 0 && !has_rows);
            cases.clear();
            fill(first - overlap as u64..indices.end.min(first.saturating_add(length)), &mut cases);
            let part = checker.run(engine, overlap, &cases, &mut outcomes, &[]);
            // After an error or a broken handshake, no thread takes another block.
            if !part.as_ref().is_ok_and(|tally| !tally.stopped) {
                next.store(blocks, Ordering::Relaxed);
            }
            sum.lock().unwrap_or_else(PoisonError::into_inner).add(block, part);
            bar.inc((cases.len() - overlap) as u64);
        }
    };
    std::thread::scope(|scope| {
        engines.iter_mut().for_each(|engine| drop(scope.spawn(|| work(&mut **engine))));
    });
    bar.finish_and_clear();
    let OrderedSum { mut tally, error, .. } =
        sum.into_inner().unwrap_or_else(PoisonError::into_inner);
    error.map_or_else(|| checker.shorten(&mut *engines[0], &mut tally), Err)?;
    Ok(tally)
}

/// Adds up blocks in their order, so that where a check stops does not depend on the threads.
#[derive(Default)]
struct OrderedSum {
    tally: Tally,
    error: Option<Error>,
    next: u64,
    /// The blocks that finished before their turn. `next` is the block whose turn it is.
    early: BTreeMap<u64, Result<Tally, Error>>,
}

impl OrderedSum {
    fn add(&mut self, block: u64, part: Result<Tally, Error>) {
        self.early.insert(block, part);
        while !self.tally.stopped && self.error.is_none() {
            match self.early.remove(&self.next) {
                Some(Ok(part)) => self.tally.merge(part),
                Some(Err(error)) => self.error = Some(error),
                None => return,
            }
            self.next += 1;
        }
    }
}

/// Runs a file's vectors on the design, and checks both the design's results and the file's against
/// the reference. A shard takes every Nth vector, or every Nth packet of a row unit.
pub fn verify_vectors(
    dut: &impl Dut,
    simulator: Simulator,
    shard: Shard,
    reader: &mut VectorReader<'_>,
) -> Result<Tally, Error> {
    let (mut tally, mut vectors, mut outcomes) = (Tally::default(), Vec::new(), Vec::new());
    let contract = dut.contract();
    reader.absent_modes = contract.options.modes();
    reader.absent_modes.retain(|mode| !contract.modes.contains(mode));
    // A bad file is refused before any simulator is compiled.
    reader.read(&mut vectors, BLOCK as usize)?;
    if vectors.is_empty() {
        return Ok(tally);
    }
    let has_rows = contract.options.row_op().is_some();
    let (checker, mut engine) = (Checker::new(contract), dut.engines(simulator, 1)?.remove(0));
    if simulator != Simulator::Builtin {
        vectors = checker.in_every_lane(&vectors);
    }
    let mut count = 0;
    let mut is_in_shard = |vector: &Vector| {
        let part = count % shard.count + 1;
        count += u64::from(vector.case.is_last || !has_rows);
        part == shard.index
    };
    while !vectors.is_empty() && !tally.stopped {
        vectors.retain(&mut is_in_shard);
        let cases: Vec<_> = vectors.iter().map(|vector| vector.case).collect();
        tally.merge(checker.run(&mut *engine, 0, &cases, &mut outcomes, &vectors)?);
        reader.read(&mut vectors, BLOCK as usize)?;
    }
    checker.shorten(&mut *engine, &mut tally)?;
    Ok(tally)
}

fn progress_bar(total: u64, visible: bool) -> ProgressBar {
    let template = "{wide_bar} {percent}% of {human_len} inputs, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    if visible { ProgressBar::new(total).with_style(style) } else { ProgressBar::hidden() }
}
