//! Counts through every input of a unit that is in its range, in order of operation, format, mode
//! and operands.

use crate::Case;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Format, Mode, Operation, Options};
use std::ops::{Range, RangeInclusive};

/// Every input of a unit.
#[derive(Clone, Debug)]
pub struct Every {
    runs: Vec<CaseRun>,
}

/// Consecutive cases of one operation, format and mode. They count through the operands like the
/// digits of a number. The most significant digit is x: the divisor, or else the first operand.
#[derive(Clone, Debug)]
struct CaseRun {
    first: Case,
    indices: Range<u64>,
    /// The position of each other operand and how many values it takes, least significant first.
    others: Vec<(usize, u64)>,
}

impl Every {
    /// Returns `None` if there are too many to count in 64 bits, or if the inputs are rows.
    pub fn new(options: &Options) -> Option<Self> {
        Self::in_modes(options, &options.modes())
    }

    /// Works as [`Self::new`] does, but in only some of the unit's rounding modes.
    pub fn in_modes(options: &Options, modes: &[Mode]) -> Option<Self> {
        options.row_op().is_none().then_some(())?;
        let (mut runs, mut start) = (Vec::new(), 0u64);
        let formats = options.formats.iter().zip(0..);
        let kinds = iproduct!(&options.ops, formats, modes);
        for (&op, (&format, index), &mode) in
            kinds.filter(|(op, of, _)| options.serves(**op, *of.0))
        {
            let encodings = |at| allowed_encodings(options, op, at, format);
            for operands in (0..options.operand_count(op)).map(encodings).multi_cartesian_product()
            {
                let firsts = operands.iter().map(|run| *run.start()).collect_vec();
                let first = Case::new(op, index, mode, &firsts);
                let mut others = Vec::new();
                for (at, run) in operands.iter().enumerate() {
                    others.push((at, u64::try_from(run.end() - run.start()).ok()?.checked_add(1)?));
                }
                let count = others.iter().try_fold(1u64, |all, &(_, count)| all.checked_mul(count));
                others.remove(first.x_position());
                let end = start.checked_add(count?)?;
                runs.push(CaseRun { first, indices: start..end, others });
                start = end;
            }
        }
        Some(Self { runs })
    }

    pub fn count(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.indices.end)
    }

    /// Appends the cases with these indices.
    pub fn extend(&self, indices: Range<u64>, cases: &mut Vec<Case>) {
        for CaseRun { first, indices: run, others } in &self.runs {
            let (start, end) = (indices.start.max(run.start), indices.end.min(run.end));
            let (old, x) = (cases.len(), first.x_position());
            cases.resize(old + end.saturating_sub(start) as usize, *first);
            for (case, mut offset) in cases[old..].iter_mut().zip(start - run.start..u64::MAX) {
                for &(at, count) in others {
                    // A shift is much quicker than a division, and serves a whole format.
                    let rest = match count.is_power_of_two() {
                        true => offset >> count.trailing_zeros(),
                        false => offset / count,
                    };
                    case.operands[at] += u128::from(offset - rest * count);
                    offset = rest;
                }
                case.operands[x] += u128::from(offset);
            }
        }
    }
}

/// The encodings that the operand at `position` may have, in an operation on `format`. Without a `--range`
/// they are one run, and with one there is a run for each sign.
pub fn allowed_encodings(
    options: &Options,
    op: Operation,
    position: usize,
    format: Format,
) -> Vec<RangeInclusive<u128>> {
    match options.operand_span(op, position, format) {
        Some(span) => span.encodings().collect(),
        None => vec![0..=options.operand_format(position, format).mask()],
    }
}
