//! Defines the data that the test bench exchanges with a simulator. A *frame* holds the values on a
//! design's input pins, or on its output pins, in one cycle. Frames are sent in batches.
//!
//! An outside simulator runs thousands of cycles before it answers, so the bench cannot wait for
//! `in_ready` itself. Each simulator does that for it, by one rule. Some bits of an input frame,
//! `in_valid` and the data, are its *offer*. A cycle takes those bits from the oldest frame whose
//! offer has not been used up, and the other bits from its own frame. An offer is used up by its
//! first cycle, unless it is marked [`Frames::WAITS`]. Then it stays until a cycle that is not
//! [`Frames::INERT`] finds the design ready. So the offers fall behind the frames, and the bench
//! sends the unused ones again in its next batch.

use crate::Error;
use quorad_hdl::{Layout, Place, Port, WORD_BITS};

/// Runs any netlist. It knows nothing of what the ports mean.
pub trait NetlistSimulator: Send {
    /// Runs a cycle for each frame of `inputs`, of which there are at most [`Frames::LIMIT`]. It
    /// applies the inputs with the clock low, appends a frame of what the outputs settle to, and
    /// raises the clock. Offers wait by the rule at the top of this file.
    fn cycles(&mut self, inputs: &Frames, outputs: &mut Frames) -> Result<(), Error>;
}

/// One frame for each cycle. A frame is the ports' words as [`Layout`] numbers them, and then a
/// word of flag bits, called marks. Bit n of that word says that port n is unknown (X), which a
/// simulator with two states ignores. Its top three bits are the constants below.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frames {
    pub words: Vec<u32>,
    /// The number of words in one frame.
    pub stride: usize,
    /// A mask as long as one frame. For inputs, it selects the offer. For outputs, it selects the
    /// bits that are all high when the design is ready.
    pub handshake: Vec<u32>,
}

impl Frames {
    /// The most frames in one batch.
    pub const LIMIT: usize = 1 << 13;
    /// This mark of an input frame says that no clock edge ends the cycle.
    pub const CLOCK_STOPPED: u32 = 1 << 31;
    /// This mark of an input frame says that the design takes nothing in the cycle, as in a reset.
    pub const INERT: u32 = 1 << 30;
    /// In an input frame, this mark says that the offer stays until it is taken. In an output
    /// frame, it says that the cycle's offer did stay.
    pub const WAITS: u32 = 1 << 29;

    pub fn inputs(layout: &Layout) -> Self {
        Self::of_ports(layout.input_words())
    }

    pub fn outputs(layout: &Layout) -> Self {
        Self::of_ports(layout.output_words())
    }

    fn of_ports(words: usize) -> Self {
        Self { words: Vec::new(), stride: words + 1, handshake: vec![0; words + 1] }
    }

    pub fn has_mark(frame: &[u32], mark: u32) -> bool {
        frame[frame.len() - 1] & mark != 0
    }

    pub fn mark_if(frame: &mut [u32], mark: u32, condition: bool) {
        frame[frame.len() - 1] |= if condition { mark } else { 0 };
    }

    pub fn unmark(frame: &mut [u32], mark: u32) {
        frame[frame.len() - 1] &= !mark;
    }

    pub fn iter(&self) -> std::slice::ChunksExact<'_, u32> {
        self.words.chunks_exact(self.stride)
    }

    /// Appends a frame of zeros, to be filled in.
    pub fn push(&mut self) -> &mut [u32] {
        let start = self.words.len();
        self.words.resize(start + self.stride, 0);
        &mut self.words[start..]
    }
}

/// Where one lane of a signal lies in a frame. The default stands for a signal that the design
/// lacks: it reads as zero, and setting it does nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameField {
    /// Its lowest bit, counted from the start of the frame.
    low: u32,
    /// Its bits together with the padding above them, at most 128.
    stride: u32,
    /// A mask of the signal's width, which is its largest value.
    pub ones: u128,
    inverted: bool,
    /// The mark that says that its port is unknown.
    pub unknown: u32,
}

impl FrameField {
    /// Lane 0 of a signal whose port is among `ports`.
    pub fn at(ports: &[Port], place: &Place) -> Self {
        let index = ports.iter().position(|port| port.name == place.port).expect("the port exists");
        Self {
            low: ports[index].words.start as u32 * WORD_BITS + place.low,
            stride: place.stride(),
            ones: u128::MAX >> (u128::BITS - place.width),
            inverted: place.inverted,
            unknown: 1 << index,
        }
    }

    pub fn lane(self, lane: usize) -> Self {
        Self { low: self.low + lane as u32 * self.stride, ..self }
    }

    pub fn exists(self) -> bool {
        self.ones != 0
    }

    fn words(self) -> std::ops::Range<usize> {
        (self.low / WORD_BITS) as usize..(self.low + self.stride).div_ceil(WORD_BITS) as usize
    }

    /// Sets the signal in a frame where it is still zero.
    pub fn set(self, frame: &mut [u32], value: impl Into<u128>) {
        let mut value = if self.inverted { !value.into() } else { value.into() } & self.ones;
        let mut low = self.low % WORD_BITS;
        for word in &mut frame[self.words()] {
            *word |= (value as u32) << low;
            // Only the first word starts in the middle, so `take` leaves `low` at 0 for the others.
            value >>= WORD_BITS - std::mem::take(&mut low);
        }
    }

    /// The value of an output with its padding, or `None` if any bit of its port is unknown.
    pub fn get(self, frame: &[u32]) -> Option<u128> {
        let Some((&first, rest)) = frame[self.words()].split_first() else { return Some(0) };
        let high = rest.iter().rev().fold(0, |value, &word| value << WORD_BITS | u128::from(word));
        let low = self.low % WORD_BITS;
        let value = high << (WORD_BITS - low) | u128::from(first >> low);
        let value = value & u128::MAX >> (u128::BITS - self.stride);
        (!Frames::has_mark(frame, self.unknown)).then_some(value)
    }
}
