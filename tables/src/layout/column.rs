//! Describes how a *column* is stored. A column is one number for each entry of a table, such as
//! every `c1`. Leading bits that all entries share are constants in the hardware. The rest is kept
//! in one or two memories, called *layers*, whose words are added. In the smaller of two layers,
//! several neighbouring entries share a word.

use itertools::Itertools;

/// One memory's share of a [`ColumnLayout`].
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// A word serves `2^sharing` neighbouring entries.
    pub sharing: u32,
    /// A word is shifted left by this many bits before it is added.
    pub weight: u32,
    pub width: u32,
}

/// One number for each entry of a table: a constant, plus a word from each layer.
#[derive(Clone, Debug)]
pub struct ColumnLayout {
    pub entries: usize,
    /// The leading bits that no entry needs to store, because they are wired. It is negative if
    /// some number is.
    pub base: i128,
    /// The largest number.
    pub max: i128,
    /// The layer whose words are shared comes first. There is none if all the numbers are equal.
    pub layers: Vec<Layer>,
}

/// The bits needed to write `value`, without a sign.
pub fn bit_length(value: i128) -> u32 {
    i128::BITS - (if value < 0 { !value } else { value }).leading_zeros()
}

/// The bits of the numbers from `min` to `max` that are not the same in all of them.
pub fn varying_bits(min: i128, max: i128) -> u32 {
    if (min < 0) == (max < 0) { bit_length(min ^ max) } else { 1 + bit_length(!min | max) }
}

impl ColumnLayout {
    /// Returns a layout of one layer for numbers from `min` to `max`, without their common leading
    /// bits.
    pub(crate) fn spanning(entries: usize, min: i128, max: i128) -> Self {
        let width = varying_bits(min, max);
        let base = if min < 0 && 0 <= max { -1 << (width - 1) } else { min >> width << width };
        let layer = (width > 0).then_some(Layer { sharing: 0, weight: 0, width });
        Self { entries, base, max, layers: layer.into_iter().collect() }
    }

    /// The least and greatest number that the layers could hold.
    pub(crate) fn capacity(&self) -> (i128, i128) {
        let full = self.layers.iter().map(|layer| ((1 << layer.width) - 1) << layer.weight);
        (self.base, self.base + full.sum::<i128>())
    }

    /// The width of the numbers as the datapath sees them.
    pub fn width(&self) -> u32 {
        (bit_length(self.base).max(bit_length(self.max)) + u32::from(self.base < 0)).max(1)
    }

    /// The stored width, as `9`, or as `(5/4+7)` for 5 bits that 4 entries share and 7 for each
    /// entry.
    pub(crate) fn describe(&self) -> String {
        let width = |layer: &Layer| match layer.sharing {
            0 => layer.width.to_string(),
            sharing => format!("{}/{}", layer.width, 1 << sharing),
        };
        match &self.layers[..] {
            [] => "0".to_string(),
            [layer] => width(layer),
            layers => format!("({})", layers.iter().map(width).join("+")),
        }
    }

    /// Returns how many bits the layers store in all.
    pub fn bits(&self) -> u64 {
        let bits = |layer: &Layer| self.entries.div_ceil(1 << layer.sharing) * layer.width as usize;
        self.layers.iter().map(bits).sum::<usize>() as u64
    }
}
