//! Supplies the operands that a check runs: either every one, or samples. Each case depends only on
//! its index, so all threads and shards agree on it.
//!
//! Samples are drawn by `sample.rs` for a named operation, by `formula.rs` for a formula and by
//! `integer.rs` for integers. `range.rs` then moves them into the unit's `--range`. A number is
//! drawn as a sign and a *rank*, which indexes a format's magnitudes from zero. A row unit's
//! samples are whole packets, which `rows.rs` draws.

mod aim;
mod algebraic;
mod every;
mod formula;
mod integer;
mod range;
mod row_pattern;
mod rows;
mod sample;
mod solve;
mod step;
mod transcendental;

pub use crate::draw::Random;
pub use every::Every;
pub(crate) use every::allowed_encodings;
pub(crate) use range::moved;
pub use row_pattern::RowPattern;
pub use rows::RowSamples;

use crate::Case;
use crate::case::widest_format_bits;
use crate::draw::{Draw, in_turn, landmarks};
use crate::function::facts;
use crate::reference::Reference;
use formula::FormulaSampler;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Mode, Operation, Options, Span};
use std::collections::HashMap;

/// An endless seeded stream of random, edge and hard cases, with operations, formats and modes
/// mixed.
#[derive(Clone, Debug)]
pub struct Samples {
    options: Options,
    reference: Reference,
    modes: Vec<Mode>,
    /// The numbers that `--range` admits as each operand, for each operation and format.
    spans: HashMap<(Operation, u8), Vec<Option<Span>>>,
    seed: u64,
}

impl Samples {
    pub fn new(options: &Options, seed: u64) -> Self {
        Self::in_modes(options, &options.modes(), seed)
    }

    /// Works as [`Self::new`] does, but in only some of the unit's rounding modes.
    pub fn in_modes(options: &Options, modes: &[Mode], seed: u64) -> Self {
        let (reference, modes) = (Reference::new(options), modes.to_vec());
        let kinds = iproduct!(options.ops.iter().copied(), 0..options.formats.len() as u8);
        let spans_of = |(op, format)| Case::new(op, format, Mode::Rne, &[]).spans(options);
        let spans = kinds.map(|kind| (kind, spans_of(kind))).collect();
        Self { options: options.clone(), reference, modes, spans, seed }
    }

    /// Returns the first `count` cases.
    pub fn take(&self, count: u64) -> Vec<Case> {
        (0..count).map(|index| self.case(index)).collect()
    }

    /// Returns the case with this index. Every eighth case is a neighbour of the one before it.
    pub fn case(&self, index: u64) -> Case {
        let mut random = Random::new(self.seed, index);
        if index % 8 == 7 && !self.options.is_integer() {
            let before = self.case(index - 1);
            let next = self.neighbour(before, &mut random);
            let mut operands = self.spans(&next).iter().zip(next.operands);
            let is_in_range = operands.all(|(span, x)| span.is_none_or(|span| span.contains(x)));
            return if is_in_range { next } else { before };
        }
        let case = self.of_whole_format(index, random.clone());
        let format = self.reference.grids(&case).operands[0].format;
        let mut random = Random::new(random.word(), index);
        range::confined(case, format, self.spans(&case), index, &mut random)
    }

    fn spans(&self, case: &Case) -> &[Option<Span>] {
        &self.spans[&(case.op, case.format)]
    }

    /// Draws a case, which may be outside `--range`.
    fn of_whole_format(&self, index: u64, mut random: Random) -> Case {
        let options = &self.options;
        let op = random.pick(&options.ops);
        let mode = if options.is_integer() { Mode::Rtz } else { random.pick(&self.modes) };
        let format = random.up_to(options.formats.len() as u32 - 1) as u8;
        // A unit that has integers beside other formats has `rem` for those alone, and has `div` too.
        let number_format = options.formats[usize::from(format)];
        let op = if options.serves(op, number_format) { op } else { Operation::DIV };
        let case = Case::new(op, format, mode, &[]);
        if options.is_integer_on(number_format) {
            return self.with_noise(integer::case(options, case, index, &mut random), &mut random);
        }
        let (grids, trees) = (self.reference.grids(&case), self.reference.trees(&case));
        let ([operand, divisor, ..], result) = (&grids.operands, &grids.results[0]);
        let grid = |position: usize| &grids.operands[position];
        let draw = &mut Draw { random: &mut random, operand, divisor, result };
        // Negative operands are made rare if they are outside the domain or the result is unsigned,
        // because they then test little.
        let rare = !facts(op).takes_negatives || !result.has_negatives();
        let odds = if rare && !index.is_multiple_of(8) { 16 } else { 2 };
        let signed = |at, rank, random: &mut Random| {
            grid(at).encode_operand(grid(at).has_negatives() && random.one_in(odds), rank)
        };
        // Some indices go through the combinations of landmarks, which are a format's edge values.
        // A named operation always draws two operands, though it may read one.
        let spans = self.spans(&case);
        let operands = match (in_turn(index), trees) {
            (Some(choose), _) => (0..trees.map_or(2, |_| spans.len()))
                .map(|at| signed(at, choose(at, &landmarks(grid(at))), draw.random))
                .collect(),
            (None, Some(results)) => FormulaSampler { results, grids, spans }.operands(draw.random),
            (None, None) => {
                let (a, b) = sample::ranks(op, draw);
                vec![signed(0, a, draw.random), signed(1, b, draw.random)]
            }
        };
        self.with_noise(case.with_operands(&operands), &mut random)
    }

    /// Returns the same case with one operand's encoding increased by 1, which tests monotonicity.
    fn neighbour(&self, mut case: Case, random: &mut Random) -> Case {
        let last = self.options.operand_count(case.op) - 1;
        let at = last - random.up_to(last as u32) as usize;
        let (bits, mask) =
            (case.operands[at], self.reference.grids(&case).operands[at].format.mask());
        case.operands[at] = bits & !mask | bits.wrapping_add(1) & mask;
        case
    }

    /// Sets some of the input bits that the unit must ignore: those above a narrower format, and
    /// those of an operand that only another of its operations reads.
    fn with_noise(&self, mut case: Case, random: &mut Random) -> Case {
        let options = &self.options;
        let width = case.format_in(options).width();
        let port = widest_format_bits(options);
        let count = options.operand_count(case.op);
        for at in count..options.operand_ports().max(2) {
            case.operands[at] = if at < options.operand_ports() { random.bits(width) } else { 0 };
        }
        let is_boxed = options.box_bits(case.format_in(options)) > 0;
        if port > width && (is_boxed || random.one_in(2)) {
            // An operand that has one format under every code of `fmt` fills its port.
            let format_of = |at, &format| options.operand_format(at, format);
            let varies =
                |at| !options.formats.iter().map(|format| format_of(at, format)).all_equal();
            let operands = case.operands[..count].iter_mut().enumerate();
            for (_, operand) in operands.filter(|&(at, _)| varies(at)) {
                *operand |= match is_boxed {
                    // The bits of a box are not ignored: one wrong bit is enough to make a NaN.
                    true => {
                        u128::from(random.one_in(16))
                            << random.between(width as i32, port as i32 - 1)
                    }
                    false => random.bits(port - width) << width,
                };
            }
        }
        case
    }
}
