//! The operands that a check runs: every one, or samples. Each is a function of its index alone,
//! so threads and shards see the same ones.

mod integer;
mod sample;

pub use crate::draw::Random;

use crate::Case;
use crate::draw::{Draw, landmarks};
use crate::function::facts;
use crate::reference::Reference;
use itertools::iproduct;
use quorad_hdl::{Mode, Options};
use std::ops::Range;

/// An endless seeded stream of random, edge and hard cases, with operations, formats and modes
/// mixed.
#[derive(Clone, Debug)]
pub struct Samples {
    options: Options,
    reference: Reference,
    modes: Vec<Mode>,
    seed: u64,
}

impl Samples {
    pub fn new(options: &Options, seed: u64) -> Self {
        let (reference, modes) = (Reference::new(options), options.rounding.modes());
        Self { options: options.clone(), reference, modes, seed }
    }

    /// The first `count` cases.
    pub fn take(&self, count: u64) -> Vec<Case> {
        (0..count).map(|index| self.case(index)).collect()
    }

    pub fn case(&self, index: u64) -> Case {
        let mut random = Random::new(self.seed, index);
        if self.options.is_integer() {
            return self.with_noise(integer::case(&self.options, index, &mut random), &mut random);
        }
        if index % 8 == 7 {
            return self.neighbour(self.case(index - 1), &mut random);
        }
        let (op, mode) = (random.pick(&self.options.ops), random.pick(&self.modes));
        let format = random.up_to(self.options.formats.len() as u32 - 1) as u8;
        let case = Case { op, format, mode, a: 0, b: 0 };
        let (operand, result) = self.reference.grids(&case);
        let (a, b) = if index.is_multiple_of(8) && index < 1 << 16 {
            // Every pair of landmarks in turn, like with like first.
            let (marks, turn) = (landmarks(operand), index as usize / 8);
            (marks[turn % marks.len()], marks[(turn + turn / marks.len()) % marks.len()])
        } else {
            sample::ranks(op, &mut Draw { random: &mut random, operand, result })
        };
        // An operand outside the domain says little, and neither does a negative unsigned result.
        let rare = !facts(op).takes_negatives || result.largest(true) == 0;
        let odds = if rare && !index.is_multiple_of(8) { 16 } else { 2 };
        let mut encode = |rank: u128| {
            let negative = operand.largest(true) != 0 && random.one_in(odds);
            let is_nan = operand.is_float() && rank > operand.largest(false);
            let sign = u128::from(negative && is_nan) << (operand.format.width() - 1);
            operand.encode(negative, rank) | sign
        };
        self.with_noise(Case { a: encode(a), b: encode(b), ..case }, &mut random)
    }

    /// The same case with one operand a step further on, which tests monotonicity.
    fn neighbour(&self, mut case: Case, random: &mut Random) -> Case {
        let mask = u128::MAX >> (128 - self.options.formats[usize::from(case.format)].width());
        let operand =
            if case.op.is_binary() && random.one_in(2) { &mut case.b } else { &mut case.a };
        *operand = *operand & !mask | operand.wrapping_add(1) & mask;
        case
    }

    /// Sets some of the input bits that the unit must ignore: those above a narrower format, and
    /// `b` under a one-operand operation.
    fn with_noise(&self, mut case: Case, random: &mut Random) -> Case {
        let width = self.options.formats[usize::from(case.format)].width();
        let port = self.options.formats.iter().map(|format| format.width()).fold(0, u32::max);
        if !case.op.is_binary() {
            let has_b = self.options.ops.iter().any(|op| op.is_binary());
            case.b = if has_b { random.bits(width) } else { 0 };
        }
        if port > width && random.one_in(2) {
            case.a |= random.bits(port - width) << width;
            case.b |= (random.bits(port - width) << width) * u128::from(case.op.is_binary());
        }
        case
    }
}

/// Every input of a unit, in order of operation, format, mode and operands.
#[derive(Clone, Debug)]
pub struct Every {
    /// Each run's first case, its operands' width and its indices.
    runs: Vec<(Case, u32, Range<u64>)>,
}

impl Every {
    /// Nothing if there are too many to count in 64 bits.
    pub fn new(options: &Options) -> Option<Self> {
        let (mut runs, mut start) = (Vec::new(), 0u64);
        let formats = options.formats.iter().zip(0..);
        for (&op, (format, index), mode) in iproduct!(&options.ops, formats, options.modes()) {
            let count = 1u64.checked_shl(format.width() << u32::from(op.is_binary()))?;
            let end = start.checked_add(count)?;
            runs.push((Case { op, format: index, mode, a: 0, b: 0 }, format.width(), start..end));
            start = end;
        }
        Some(Self { runs })
    }

    pub fn count(&self) -> u64 {
        self.runs.last().map_or(0, |(_, _, indices)| indices.end)
    }

    /// Appends the cases with these indices.
    pub fn extend(&self, indices: Range<u64>, cases: &mut Vec<Case>) {
        for &(first, width, ref run) in &self.runs {
            cases.extend((indices.start.max(run.start)..indices.end.min(run.end)).map(|index| {
                let pair = index - run.start;
                Case { a: (pair & ((1 << width) - 1)).into(), b: (pair >> width).into(), ..first }
            }));
        }
    }
}
