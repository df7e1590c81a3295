//! What a simulator is given and gives back: the values on the pins, cycle by cycle.

use crate::Error;
use quorad_hdl::{Layout, Place, Port, WORD_BITS};

/// Runs any netlist. It knows nothing of what the ports mean.
pub trait NetlistSimulator: Send {
    /// For each frame of `inputs`: applies it with the clock low, appends a frame of what the
    /// outputs settle to, and raises the clock unless the frame has [`Frames::CLOCK_STOPPED`]. At
    /// most [`Frames::LIMIT`] frames in one call.
    fn cycles(&mut self, inputs: &Frames, outputs: &mut Frames) -> Result<(), Error>;
}

/// One frame for each cycle: the ports' words as [`Layout`] numbers them, then a word that marks
/// the ports that are unknown (X). A simulator with only two states ignores that mark on inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frames {
    pub words: Vec<u32>,
    /// The words in one frame.
    pub stride: usize,
}

/// Where a signal lies in a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameField {
    /// The word that holds its lowest bit, and that bit's place there.
    start: usize,
    low: u32,
    /// With any padding above it.
    width: u32,
    /// All the signal's bits; none if the unit lacks it.
    pub ones: u128,
    inverted: bool,
    mark: u32,
}

impl Frames {
    pub const LIMIT: usize = 1 << 13;
    /// Among the marks of an input frame: no edge ends this cycle.
    pub const CLOCK_STOPPED: u32 = 1 << 31;

    pub fn is_clocked(frame: &[u32]) -> bool {
        frame[frame.len() - 1] & Self::CLOCK_STOPPED == 0
    }

    pub fn inputs(layout: &Layout) -> Self {
        Self { words: Vec::new(), stride: layout.input_words() + 1 }
    }

    pub fn outputs(layout: &Layout) -> Self {
        Self { words: Vec::new(), stride: layout.output_words() + 1 }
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

impl FrameField {
    /// A signal of at most 128 bits. One that is absent reads as zero.
    pub fn at(ports: &[Port], place: Option<&Place>) -> Self {
        let field = |place: &Place| {
            let index = ports.iter().position(|port| port.name == place.port)?;
            Some(Self {
                start: ports[index].words.start + (place.low / WORD_BITS) as usize,
                low: place.low % WORD_BITS,
                width: place.width.next_multiple_of(place.alignment),
                ones: u128::MAX >> (u128::BITS - place.width),
                inverted: place.inverted,
                mark: 1 << index,
            })
        };
        place.and_then(field).unwrap_or_default()
    }

    /// All of a port that is among `ports`.
    pub fn whole(ports: &[Port], name: &str) -> Self {
        let index = ports.iter().position(|port| port.name == name).expect("the port exists");
        let Port { width, ref words, .. } = ports[index];
        let ones = u128::MAX >> (u128::BITS - width);
        Self { start: words.start, low: 0, width, ones, inverted: false, mark: 1 << index }
    }

    pub fn exists(self) -> bool {
        self.ones != 0
    }

    fn words(self) -> std::ops::Range<usize> {
        self.start..self.start + (self.low + self.width).div_ceil(WORD_BITS) as usize
    }

    /// Sets the signal in a frame where it is still zero.
    pub fn set(self, frame: &mut [u32], value: impl Into<u128>) {
        let mut value = if self.inverted { !value.into() } else { value.into() } & self.ones;
        let mut low = self.low;
        for word in &mut frame[self.words()] {
            *word |= (value as u32) << low;
            value >>= WORD_BITS - std::mem::take(&mut low);
        }
    }

    pub fn set_unknown(self, frame: &mut [u32]) {
        frame[frame.len() - 1] |= self.mark;
    }

    /// The value of an output and its padding, unless a bit of its port is unknown.
    pub fn get(self, frame: &[u32]) -> Option<u128> {
        let Some((&first, rest)) = frame[self.words()].split_first() else { return Some(0) };
        let high = rest.iter().rev().fold(0, |value, &word| value << WORD_BITS | u128::from(word));
        let value = high << (WORD_BITS - self.low) | u128::from(first >> self.low);
        let value = value & u128::MAX >> (u128::BITS - self.width);
        (frame[frame.len() - 1] & self.mark == 0).then_some(value)
    }
}
