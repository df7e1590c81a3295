//! Makes the bench's random choices: the gaps between offers, the tags, and the control inputs of
//! each cycle.
//!
//! Each of the three has a random stream of its own. So the start of a run is the same, cycle for
//! cycle, however many cases follow it. That lets a shorter run repeat a failure.

use super::pins::Controls;
use crate::operands::Random;

/// The random bits of a tag. Any above them are zero.
pub const TAG_BITS: u32 = 48;
/// A design of unknown latency also gets gaps and refusals of up to this many cycles, so that it
/// drains and fills even if it is slow or deep.
const LONG_PAUSE: u32 = 256;
/// Any refusal stalls the whole of a row unit, so its phases of refusal need not be as long as its
/// latency. They are those of a latency of at most this.
const MOST_ROW_PHASE: u32 = 24;

/// The ways in which the bench disturbs a design, as far as it has the ports for them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Disturbances {
    /// It leaves idle cycles between offers.
    pub gaps: bool,
    /// It refuses results, and lowers the clock enable.
    pub stalls: bool,
    pub flushes: bool,
}

impl Disturbances {
    /// The design runs as fast as it can.
    pub const NONE: Self = Self { gaps: false, stalls: false, flushes: false };
    pub const GAPS: Self = Self { gaps: true, ..Self::NONE };
    pub const STALLS: Self = Self { stalls: true, ..Self::GAPS };
    pub const ALL: Self = Self { flushes: true, ..Self::STALLS };
}

pub struct Disturber {
    pub ways: Disturbances,
    /// The design's longest latency, if it is known.
    latency: Option<u32>,
    has_rows: bool,
    /// Whether a row unit is being given a run of offers with no gap.
    is_bursting: bool,
    gaps: Random,
    tags: Random,
    controls: Random,
}

impl Disturber {
    pub fn new(ways: Disturbances, latency: Option<u32>, has_rows: bool) -> Self {
        let [gaps, tags, controls] = [1, 2, 3].map(|stream| Random::new(0, stream));
        Self { ways, latency, has_rows, is_bursting: false, gaps, tags, controls }
    }

    /// The idle cycles before the next offer.
    pub fn gap(&mut self) -> usize {
        if !self.ways.gaps {
            0
        } else if let Some(latency) = self.latency.filter(|_| self.has_rows) {
            self.gap_in_rows(latency)
        } else if self.latency.is_none() && self.gaps.one_in(128) {
            self.gaps.up_to(LONG_PAUSE) as usize
        } else {
            self.short_gap()
        }
    }

    fn short_gap(&mut self) -> usize {
        (0..).take_while(|_| self.gaps.one_in(8)).count()
    }

    /// A row unit's buffers fill only in a long run with no gap, and empty only in a long pause. So
    /// it gets both, between spells of short gaps.
    fn gap_in_rows(&mut self, latency: u32) -> usize {
        self.is_bursting ^= self.gaps.one_in(2 * latency + 1);
        match self.is_bursting {
            true => 0,
            false if self.gaps.one_in(latency + 1) => self.gaps.up_to(2 * latency) as usize,
            false => self.short_gap(),
        }
    }

    /// The tag of the next transfer.
    pub fn tag(&mut self) -> u64 {
        self.tags.bits(TAG_BITS) as u64
    }

    /// The control inputs for the next cycle, which has this number.
    pub fn controls(&mut self, cycle: u64) -> Controls {
        let (latency, random) = (self.latency.unwrap_or(0), self.controls.word());
        // Results are refused in phases that are long enough to fill the design. In the four
        // phases, `out_ready` is low in 0, 2, 0 and 12 of 16 cycles. `enable` is low in 1 of 16.
        let depth = if self.has_rows { latency.min(MOST_ROW_PHASE) } else { latency };
        let phase = cycle / (4 * u64::from(depth) + 8) % 4;
        // A row unit's latency is long, so it would otherwise see few flushes.
        let flush_odds = if self.has_rows { 16 } else { 64 } * (latency + 1);
        let is_blocked = self.latency.is_none() && cycle / u64::from(LONG_PAUSE) % 8 == 3;
        let is_refused = is_blocked || random >> 4 & 15 < [0, 2, 0, 12][phase as usize];
        Controls {
            enable: !self.ways.stalls || random & 15 != 0,
            out_ready: !(self.ways.stalls && is_refused),
            flush: self.ways.flushes && self.controls.one_in(flush_odds),
            ..Controls::RUN
        }
    }
}
