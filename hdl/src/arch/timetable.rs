//! Records when things happen to one operation in a shared or an iterative unit, and draws that as
//! a chart.
//!
//! A *step* is a named intermediate value of the operation's error proof. A *pass* is one use of a
//! shared unit's multiplier.

use crate::spec::{CycleCounts, Cycles, Format, Operation};
use itertools::Itertools;

/// One operation on one format. Cycle 0 ends with the edge that takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timetable {
    pub op: Operation,
    pub format: Format,
    /// The shortest latency, which is below the next one only under `--early-out`.
    pub least_latency: u32,
    /// The latency if it starts at once, as it does on normal numbers after operations of its own
    /// kind.
    pub latency: u32,
    /// The longest latency, with subnormal operands and with waits for earlier operations.
    pub worst_latency: u32,
    /// The cycles between two operations of this kind on normal numbers.
    pub interval: u32,
    /// The longest interval until the next operation, under the same conditions.
    pub worst_interval: u32,
    /// How many bits of the result a loop finds in each cycle. A shared unit has 0.
    pub bits_per_cycle: u32,
    /// The multiplier's reservations: the cycle in which each pass enters, and its step.
    pub passes: Vec<(u32, String)>,
    /// The cycle in which each step of the proof can first be read.
    pub steps: Vec<(u32, String)>,
}

/// The cycles of any pass through a shared unit's multiplier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassCycles {
    /// The cycles from its factors to its result, which `--mhz` decides unless `--multiplier` does.
    pub stages: u32,
    /// The addend is read this many cycles after the factors.
    pub addend_delay: u32,
}

/// The cycles of each operation, and the worst of them all.
pub fn cycles_of(timetables: &[Timetable]) -> Cycles {
    let counts = |table: &Timetable| {
        [(table.latency, table.interval), (table.worst_latency, table.worst_interval)]
            .map(|(latency, interval)| CycleCounts { latency, interval })
    };
    let operations = timetables.iter().map(counts).collect_vec();
    let worst = operations.iter().map(|[_, worst]| *worst);
    let worst = worst.fold(CycleCounts { latency: 0, interval: 1 }, CycleCounts::slower);
    Cycles { worst, operations }
}

impl Timetable {
    /// The multiplier's reservation chart, with a column for each cycle and a row for each step. A
    /// pass enters at `X`, and is in the multiplier's later `stages` at `-`. In the last row, the
    /// operations of an endless stream are numbered as their passes enter.
    pub fn chart(&self, stages: u32) -> String {
        let steps = self.passes.iter().map(|(_, step)| step.as_str()).unique().collect_vec();
        let margin = steps.iter().map(|step| step.len()).fold("stream".len(), usize::max);
        let width = 1 + self.latency.to_string().len().max(2);
        let row = |label: &str, cell: &dyn Fn(u32) -> String| {
            let cells = (0..self.latency).map(|cycle| format!("{:>width$}", cell(cycle)));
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
        // Operation k starts k - 1 intervals after the first. Find the one whose pass enters now.
        let in_stream = |cycle: u32| {
            let mut later = self.passes.iter().filter_map(|pass| cycle.checked_sub(pass.0));
            let later = later.find(|later| later % self.interval == 0);
            later.map_or(".".to_owned(), |later| (1 + later / self.interval).to_string())
        };
        let rows = steps.into_iter().map(of_step).chain([row("stream", &in_stream)]);
        [row("cycle", &|cycle| cycle.to_string())].into_iter().chain(rows).join("\n")
    }
}
