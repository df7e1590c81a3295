//! When things happen in a shared unit.

use super::collisions::Collisions;
use super::cores::{Cores, ancestors};
use super::held::shifting_cycles;
use super::modulo::{Modulo, START};
use crate::graph::Named;
use crate::options::{Cycles, Operation, Options, Pace};
use crate::{Format, Unit};
use itertools::{Itertools, iproduct};
use std::ops::RangeInclusive;

/// One operation on one format. Cycle 0 ends with the edge that takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timetable {
    pub op: Operation,
    pub format: Format,
    /// When it starts at once, as normal numbers do in a stream of one kind.
    pub latency: u32,
    /// No subnormal operand or earlier operation makes it longer than this.
    pub worst_latency: u32,
    /// Between two of its kind on normal numbers.
    pub interval: u32,
    /// No subnormal operand or earlier operation makes the next one's wait longer than this.
    pub worst_interval: u32,
    /// The multiplier's reservations: the cycle in which each pass enters, and its step.
    pub passes: Vec<(u32, String)>,
    /// The cycle in which each step of the proof can first be read.
    pub steps: Vec<(u32, String)>,
}

/// One for each format and operation.
pub(super) fn timetables(options: &Options, cores: &Cores, modulo: &Modulo) -> Vec<Timetable> {
    let collisions = Collisions::new(&modulo.turns);
    let timetable = |((index, &format), &op)| {
        let find = |op| cores.cores.iter().position(|core| (core.op, core.format) == (op, index));
        let at = find(op).or(find(Operation::Div))?;
        let (core, turns) = (&cores.cores[at], &modulo.turns[at]);
        // Shifting and waiting overlap. Where all are alike and none is shifted, none waits.
        let shifting = shifting_cycles(options, format);
        let may_wait = shifting > 0 || cores.cores.len() > 1;
        let delay = if may_wait { shifting.max(collisions.longest_wait(at)) } else { 0 };

        let needs = core.steps.iter().map(|step| (ancestors(&cores.graph, &step.signal), step));
        let needs = needs.collect_vec();
        let passes = turns.passes.iter().filter_map(|(id, cycle)| {
            let (_, step) = needs.iter().find(|(nodes, _)| nodes.binary_search(id).is_ok())?;
            Some((*cycle, step.name.clone()))
        });
        let step = |Named { name, signal }: &Named| {
            let sources = signal.iter().filter_map(|bit| bit.source());
            (sources.map(|(id, _)| modulo.cycles[id]).fold(START, u32::max), name.clone())
        };
        Some(Timetable {
            op,
            format,
            latency: turns.latency,
            worst_latency: turns.latency + delay,
            interval: turns.interval,
            worst_interval: delay + collisions.longest_gap(at),
            passes: passes.sorted().collect(),
            steps: core.steps.iter().map(step).collect(),
        })
    };
    iproduct!(options.formats.iter().enumerate(), &options.ops).filter_map(timetable).collect()
}

pub(super) fn cycles_of(timetables: &[Timetable]) -> Cycles {
    let paces = |own: &Timetable| {
        [(own.latency, own.interval), (own.worst_latency, own.worst_interval)]
            .map(|(latency, interval)| Pace { latency, interval })
    };
    let operations = timetables.iter().map(paces).collect_vec();
    let worst = operations.iter().map(|[_, worst]| *worst);
    Cycles { worst: worst.fold(Pace { latency: 0, interval: 1 }, Pace::slower), operations }
}

impl Timetable {
    /// The multiplier's reservation chart, with a column for each cycle and a row for each step. A
    /// pass enters at `X`, and is in the multiplier's later `stages` at `-`. In the last row, the
    /// operations of an endless stream are numbered as their passes enter.
    pub fn chart(&self, stages: u32) -> String {
        let steps = self.passes.iter().map(|(_, step)| step.as_str()).unique().collect_vec();
        let margin = steps.iter().map(|step| step.len()).fold("stream".len(), usize::max);
        let row = |label: &str, cell: &dyn Fn(u32) -> String| {
            let cells = (0..self.latency).map(|cycle| format!("{:>3}", cell(cycle)));
            format!("{label:margin$}{}", cells.format(""))
        };
        let of_step = |step: &str| {
            let entries = || self.passes.iter().filter(|pass| pass.1 == step).map(|pass| pass.0);
            row(step, &|cycle| {
                let age = entries().filter_map(|entry| cycle.checked_sub(entry)).min();
                let mark =
                    age.filter(|&age| age < stages).map(|age| if age == 0 { "X" } else { "-" });
                mark.unwrap_or(".").to_owned()
            })
        };
        let in_stream = |cycle: u32| {
            let mut later = self.passes.iter().filter_map(|pass| cycle.checked_sub(pass.0));
            let later = later.find(|later| later % self.interval == 0);
            later.map_or(".".to_owned(), |later| (1 + later / self.interval).to_string())
        };
        let rows = steps.into_iter().map(of_step).chain([row("stream", &in_stream)]);
        [row("cycle", &|cycle| cycle.to_string())].into_iter().chain(rows).join("\n")
    }
}

impl Unit {
    /// The value of `--cycles` that describes it.
    pub fn cycles(&self) -> Cycles {
        let worst = Pace { latency: self.latency, interval: self.interval };
        Cycles { worst, ..cycles_of(&self.timetables) }
    }

    /// Its latency and interval in words: one line, or one for each timetable and the worst case.
    pub fn paces(&self) -> Vec<String> {
        let pace = |latency: u32, interval: u32| {
            let cycles = |count: u32| format!("{count} cycle{}", if count == 1 { "" } else { "s" });
            let rate = if interval == 1 { "cycle".to_owned() } else { cycles(interval) };
            format!("{}; a new operation every {rate}", cycles(latency))
        };
        let worst = pace(self.latency, self.interval);
        let own = self.timetables.iter().map(|table| (table, pace(table.latency, table.interval)));
        if own.clone().all(|(_, own)| own == worst) {
            return vec![worst];
        }
        let own = own.map(|(table, own)| format!("{} of {}: {own}", table.op, table.format));
        own.chain([format!("at worst: {worst}")]).collect()
    }

    /// The fewest and the most cycles that an operation takes when nothing holds up the output.
    pub fn latencies(&self, op: Operation, format: Format) -> RangeInclusive<u32> {
        let own = self.timetables.iter().find(|table| (table.op, table.format) == (op, format));
        own.map_or(self.latency..=self.latency, |table| table.latency..=table.worst_latency)
    }
}
