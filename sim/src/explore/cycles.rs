//! Measures a unit's latency and its interval (the cycles from one accepted operation to the next)
//! in cycle simulation. It offers operations back to back and records when each enters and leaves,
//! first on normal numbers and then on the operands and sequences that may be slower.

use super::probe::rank_near;
use crate::packet::packet;
use crate::reference::Reference;
use crate::{Case, CycleEngine, Engine, Error};
use itertools::{Itertools, iproduct};
use quorad_hdl::{Arch, Unit};
use serde::{Deserialize, Serialize};
use std::iter::repeat_n;

/// Enough operations of one kind for a unit with a shared multiplier to reach its steady state.
const STREAM: usize = 16;

/// A latency and an interval, in cycles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PointCycles {
    pub latency: u32,
    pub interval: u32,
}

/// The longest latency and interval that were seen, with operations offered as fast as the unit
/// takes them.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Simulated {
    /// This is measured on normal numbers, in streams of one operation and format.
    pub normal: PointCycles,
    /// This also covers subnormals of every length, and every kind of operation after every other.
    pub worst: PointCycles,
}

impl Simulated {
    /// Measures a unit, and fails if it is ever slower than it states.
    pub(super) fn new(unit: &Unit) -> Result<Self, Error> {
        let (options, reference) = (&unit.options, Reference::new(&unit.options));
        let (mut engine, mut seen) = (CycleEngine::back_to_back(unit), Self::default());
        if unit.rows.is_some() {
            // A row unit's cycles depend only on the lengths of its rows, and the longest is slowest.
            let row = packet(options, repeat_n(0, options.longest_row() as usize));
            seen.normal.observe(&mut engine, &row.repeat(2))?;
            return Ok(Self { worst: seen.normal, ..seen });
        }
        let (mut kinds, mut slow_cases) = (Vec::new(), Vec::new());
        // A kind is one operation on one format.
        for (&op, format) in iproduct!(&options.ops, 0..options.formats.len() as u8) {
            if !options.serves(op, options.formats[usize::from(format)]) {
                continue;
            }
            let kind = Case::new(op, format, options.rounding.modes()[0], &[]);
            let grids = &reference.grids(&kind).operands;
            let [grid, divisor, ..] = grids;
            // Each operand is 2^0, or the positive number nearest to it.
            let one = kind.with_operands(
                &grids.each_ref().map(|grid| grid.encode(false, rank_near(grid, 0.0))),
            );
            let with_encoding = |bits: u128| {
                kind.with_operands(&grids.each_ref().map(|grid| bits & grid.format.mask()))
            };
            let bits = grid.fraction_bits.max(divisor.fraction_bits);
            seen.normal.run(&mut engine, &[one; STREAM], unit.lanes())?;
            // In a float, an encoding with one fraction bit set is a subnormal.
            slow_cases.extend((0..bits).flat_map(|bit| [one, with_encoding(1 << bit), one]));
            if options.arch == Arch::Iterative {
                // The loop also shifts a subnormal result, which a tiny dividend gives.
                let dividends = (0..bits).map(|bit| 1 << bit & grid.format.mask());
                slow_cases.extend(dividends.map(|a| one.with_operands(&[a])));
            }
            kinds.push(one);
        }
        // Each kind also follows each other, since a change of kind may cost cycles.
        slow_cases
            .extend(iproduct!(&kinds, &kinds).flat_map(|(&first, &then)| [first, first, then]));
        seen.worst = seen.normal;
        seen.worst.run(&mut engine, &slow_cases, unit.lanes()).map(|()| seen)
    }
}

impl PointCycles {
    /// Works as [`Self::observe`] does, but repeats each case in all parallel lanes, so that it is a
    /// transfer of its own.
    fn run(&mut self, engine: &mut CycleEngine, cases: &[Case], lanes: u32) -> Result<(), Error> {
        let cases = cases.iter().flat_map(|&case| [case].repeat(lanes as usize)).collect_vec();
        self.observe(engine, &cases)
    }

    /// Simulates the cases, and raises `self` to the longest latency and interval seen.
    fn observe(&mut self, engine: &mut CycleEngine, cases: &[Case]) -> Result<(), Error> {
        engine.run(cases, &mut Vec::new())?;
        for (before, timing) in engine.timings().iter().tuple_windows() {
            self.latency = self.latency.max(timing.latency() as u32);
            self.interval = self.interval.max((timing.entered - before.entered) as u32);
        }
        Ok(())
    }
}
