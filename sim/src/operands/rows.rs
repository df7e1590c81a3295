//! Supplies the packets that a check runs through a row unit, such as softmax.
//!
//! The samples are an endless stream of elements, which is cut into *stretches* of equal length.
//! Each stretch holds whole packets, whose lengths depend only on the seed and the stretch's index.
//! This file draws those lengths, and `row_pattern.rs` draws the elements.

use super::range::moved;
use super::row_pattern::{RowDraw, RowPattern};
use crate::Case;
use crate::draw::Random;
use crate::number::Grid;
use crate::packet::packet;
use quorad_hdl::{Options, Span};
use std::collections::HashMap;
use std::iter::repeat_with;
use std::ops::Range;

/// A seeded stream of random and hard rows, of every length that tests the unit's buffers.
#[derive(Clone, Debug)]
pub struct RowSamples {
    options: Options,
    span: Option<Span>,
    seed: u64,
}

impl RowSamples {
    /// No packet is longer than this many of the longest rows.
    pub const MOST_ROWS_IN_PACKET: u32 = 3;

    pub fn new(options: &Options, seed: u64) -> Self {
        let span = options.operand_span(options.ops[0], 0, options.formats[0]);
        Self { options: options.clone(), span, seed }
    }

    /// How many elements a stretch has.
    pub fn stretch(options: &Options) -> u64 {
        (8 * options.longest_row()).max(4096).next_multiple_of(options.lanes).into()
    }

    /// Returns the first packets, which have `count` elements or a few more.
    pub fn take(&self, count: u64) -> Vec<Case> {
        let mut cases = Vec::new();
        self.extend(0..count, &mut cases);
        cases
    }

    /// Appends each packet whose first element has one of these indices.
    pub fn extend(&self, indices: Range<u64>, cases: &mut Vec<Case>) {
        let (stretch, lanes) = (Self::stretch(&self.options), u64::from(self.options.lanes));
        for index in indices.start / stretch..indices.end.div_ceil(stretch) {
            // The elements use the random streams that count up from 0. The lengths use `!index`,
            // so that the two never share one.
            let (mut random, mut start) = (Random::new(self.seed, !index), index * stretch);
            let end = start + stretch;
            for transfers in repeat_with(|| self.lengths(&mut random)).flatten() {
                let length = (u64::from(transfers) * lanes).min(end - start);
                if length == 0 {
                    break;
                } else if indices.contains(&start) {
                    cases.extend(self.draw(None, length as usize, start));
                }
                start += length;
            }
        }
    }

    /// Returns a packet of this pattern and this many transfers. Each `stream` gives another.
    pub fn packet(&self, pattern: RowPattern, transfers: u32, stream: u64) -> Vec<Case> {
        self.draw(Some(pattern), (transfers * self.options.lanes) as usize, stream)
    }

    /// Draws the transfers of the next packet, or of the next few.
    fn lengths(&self, random: &mut Random) -> Vec<u32> {
        let most = self.options.longest_row() / self.options.lanes;
        match random.up_to(23) {
            0 | 1 => vec![most],
            2 => vec![(most - 1).max(1)],
            3 | 4 => vec![1],
            5 => {
                let excess = 1 + random.up_to((Self::MOST_ROWS_IN_PACKET - 1) * most - 1);
                vec![most + random.pick(&[1, most, excess])]
            }
            // Short rows wait behind a long one, which fills the queues of their totals.
            6 => {
                let (count, longest) = (random.up_to(2 * most + 32), random.pick(&[1, 1, 3]));
                let short = (0..count).map(|_| (1 + random.up_to(longest - 1)).min(most));
                [most].into_iter().chain(short).collect()
            }
            7 | 8 => vec![1 + random.up_to(most - 1)],
            // A power of two makes the mean exact, and puts results on rounding boundaries.
            9..=11 => vec![1 << random.up_to(most.ilog2())],
            _ => vec![(1 + random.short(most.ilog2() + 1) as u32).min(most)],
        }
    }

    fn draw(&self, pattern: Option<RowPattern>, length: usize, stream: u64) -> Vec<Case> {
        let (options, mut random) = (&self.options, Random::new(self.seed, stream));
        let pattern = pattern.unwrap_or_else(|| match random.one_in(4) {
            true => RowPattern::Bell,
            false => random.pick(&RowPattern::ALL),
        });
        let grid = Grid::new(options.operand_format(0, options.formats[0]), false);
        let elements = RowDraw::new(options, &grid, &mut random).elements(pattern, length);
        // Equal elements stay equal when they are moved into `--range`.
        let mut places = HashMap::new();
        let confined = |bits| match &self.span {
            Some(span) => *places.entry(bits).or_insert_with(|| moved(bits, span, &mut random).0),
            None => bits,
        };
        packet(options, elements.into_iter().map(confined))
    }
}
