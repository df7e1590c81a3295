//! Checks a unit against the exact reference.

mod describe;
mod simulator;
mod tally;

pub use describe::describe_case;
pub use simulator::Simulator;
pub use tally::{Failure, Fault, Tally};

use crate::operands::{Every, Samples};
use crate::text::VectorReader;
use crate::{Case, Engine, Error};
use indicatif::{ProgressBar, ProgressStyle};
use quorad_hdl::Unit;
use std::ops::Range;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use tally::Judge;

/// Cases and outcomes of one block stay in the processor's cache.
const BLOCK: u64 = 4096;
/// The most cases of one run: about a day on two cores.
const MAX_CASES: u64 = 1 << 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    Samples { count: u64, seed: u64 },
    Exhaustive,
}

/// Part `index` of `count` equal parts, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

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
    /// All of these inputs, on the built-in evaluator and every core, quietly.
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

    /// The indices of the cases to check. Refuses more than 2^40.
    pub fn indices(&self, options: &quorad_hdl::Options) -> Result<Range<u64>, Error> {
        let total = match self.inputs {
            Inputs::Samples { count, .. } => Some(count),
            Inputs::Exhaustive => Every::new(options).map(|every| every.count()),
        };
        let Some(total) = total else {
            return Err(Error::Input("the unit has 2^64 inputs or more, too many for --exhaustive: use --samples 10000000".to_owned()));
        };
        match self.shard.of(total) {
            _ if self.shard.count > total => Err(Error::Input(format!(
                "{total} inputs leave a shard with nothing to check: use more samples, or fewer shards"
            ))),
            indices if indices.end - indices.start > MAX_CASES => Err(Error::Input(format!(
                "{total} inputs are more than the 2^40 of one run: use --samples 10000000, or --shard 1/{}",
                total.div_ceil(MAX_CASES)
            ))),
            indices => Ok(indices),
        }
    }
}

/// Runs the plan. A wrong result is counted in the tally; a broken handshake is an error.
pub fn verify(unit: &Unit, plan: &Plan) -> Result<Tally, Error> {
    let indices = plan.indices(&unit.options)?;
    match (plan.inputs, Every::new(&unit.options)) {
        (Inputs::Samples { seed, .. }, _) => {
            let samples = Samples::new(&unit.options, seed);
            verify_cases(unit, plan, indices, |part, cases| {
                cases.extend(part.map(|index| samples.case(index)))
            })
        }
        (Inputs::Exhaustive, every) => {
            let every = every.expect("the plan has counted them");
            verify_cases(unit, plan, indices, |part, cases| every.extend(part, cases))
        }
    }
}

/// Checks the cases with these indices, which `fill` appends, on the plan's simulator and threads.
pub fn verify_cases(
    unit: &Unit,
    plan: &Plan,
    indices: Range<u64>,
    fill: impl Fn(Range<u64>, &mut Vec<Case>) + Sync,
) -> Result<Tally, Error> {
    let total = indices.end - indices.start;
    let blocks = total.div_ceil(BLOCK);
    let engines = plan.simulator.engines(unit, plan.threads.min(blocks as usize))?;
    let (judge, next, bar) =
        (Judge::new(unit), AtomicU64::new(0), progress_bar(total, plan.progress));
    let work = |mut engine: Box<dyn Engine>| {
        let (mut tally, mut cases, mut outcomes) = (Tally::default(), Vec::new(), Vec::new());
        loop {
            let block = next.fetch_add(1, Ordering::Relaxed);
            if block >= blocks {
                return Ok(tally);
            }
            // The case before the block is run again, as the neighbour of the block's first.
            let first = indices.start + block * BLOCK;
            let overlap = usize::from(first > 0);
            cases.clear();
            fill(first - overlap as u64..indices.end.min(first.saturating_add(BLOCK)), &mut cases);
            engine
                .run(&cases, &mut outcomes)
                .inspect_err(|_| next.store(blocks, Ordering::Relaxed))?;
            let before = cases.iter().zip(&outcomes).take(overlap).next();
            tally.merge(judge.judge(
                first,
                before,
                (&cases[overlap..], &outcomes[overlap..]),
                |_, _| None,
            ));
            bar.inc((cases.len() - overlap) as u64);
        }
    };
    let parts: Vec<Result<Tally, Error>> = std::thread::scope(|scope| {
        let threads: Vec<_> =
            engines.into_iter().map(|engine| scope.spawn(|| work(engine))).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    bar.finish_and_clear();
    let mut tally = Tally::default();
    for part in parts {
        tally.merge(part?);
    }
    Ok(tally)
}

/// Checks a file's vectors against the reference, and the file's results against the unit's.
/// A shard takes every Nth vector.
pub fn verify_vectors(
    unit: &Unit,
    simulator: Simulator,
    shard: Shard,
    reader: &mut VectorReader<'_>,
) -> Result<Tally, Error> {
    let (mut tally, mut vectors, mut outcomes) = (Tally::default(), Vec::new(), Vec::new());
    // A bad file is refused before any simulator is compiled.
    reader.read(&mut vectors, BLOCK as usize)?;
    if vectors.is_empty() {
        return Ok(tally);
    }
    let (judge, mut engine) = (Judge::new(unit), simulator.engines(unit, 1)?.remove(0));
    let mut parts = (1..=shard.count).cycle();
    while !vectors.is_empty() {
        vectors.retain(|_| parts.next() == Some(shard.index));
        let cases: Vec<_> = vectors.iter().map(|vector| vector.case).collect();
        engine.run(&cases, &mut outcomes)?;
        tally.merge(judge.judge(tally.checked, None, (&cases, &outcomes), |offset, expected| {
            let given = vectors[offset].or(outcomes[offset]);
            (!expected.allows(given)).then_some(Fault::Contradicted { given })
        }));
        reader.read(&mut vectors, BLOCK as usize)?;
    }
    Ok(tally)
}

fn progress_bar(total: u64, visible: bool) -> ProgressBar {
    let template = "{wide_bar} {percent}% of {human_len} inputs, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    if visible { ProgressBar::new(total).with_style(style) } else { ProgressBar::hidden() }
}
