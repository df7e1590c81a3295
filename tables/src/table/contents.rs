//! Stores a *column*, which is one number for each entry of a table, in one memory or in two.
//!
//! Each memory is called a *layer*. With two, a small one holds the leading bits that a group of
//! neighbouring entries share, and the other holds each entry's excess over them. Reading then
//! needs an adder, so this is done only on request, and only if it saves bits.

use itertools::Itertools;

use crate::layout::{ColumnLayout, Layer, bit_length, varying_bits};

/// The shared words and the entries' own words may overlap by up to this many bit positions.
const MAX_OVERLAP_BITS: u32 = 6;

/// A column with its contents.
#[derive(Clone, Debug)]
pub struct FilledColumn {
    pub layout: ColumnLayout,
    /// The words of each of the layout's layers. None is negative.
    pub words: Vec<Vec<i128>>,
}

impl FilledColumn {
    /// Stores `values`, in two layers if asked to `compress` and if that saves bits.
    pub fn stored(values: &[i128], compress: bool) -> Self {
        let sharings = 1..if compress { values.len().ilog2() } else { 0 };
        let layered = sharings.map(|sharing| Self::layered(values, sharing));
        let all = [Self::single_layer(values)].into_iter().chain(layered);
        all.min_by_key(|column| column.layout.bits()).expect("there is a plain column")
    }

    /// Stores `values` in two layers. Each group of `2^sharing` neighbours shares the leading bits
    /// of its least value, and each entry stores its excess over those.
    fn layered(values: &[i128], sharing: u32) -> Self {
        // Each element of `groups` is a group's least and greatest value.
        let extremes = |group: &[i128]| group.iter().copied().minmax().into_option();
        let groups = values.chunks(1 << sharing).filter_map(extremes).collect_vec();
        let (min, max) =
            groups.iter().fold((i128::MAX, i128::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        let largest_minimum = groups.iter().map(|group| group.0).max().unwrap_or(0);
        // Gives the width of the excesses, if the shared words drop their last `weight` bits.
        let excess_bits = |weight: u32| {
            bit_length(groups.iter().fold(0, |all, (lo, hi)| all | (hi - (lo >> weight << weight))))
        };
        // Choose the weight of the shared words that stores the fewest bits in all.
        let bits = |&weight: &u32| {
            groups.len() * varying_bits(min >> weight, largest_minimum >> weight) as usize
                + values.len() * excess_bits(weight) as usize
        };
        let narrowest = excess_bits(0);
        let weight = (narrowest.saturating_sub(MAX_OVERLAP_BITS)..=narrowest + 1)
            .min_by_key(bits)
            .unwrap_or(0);

        // Fill both layers, and leave out one that has no bits.
        let shared =
            Self::single_layer(&groups.iter().map(|group| group.0 >> weight).collect_vec());
        let excess = |(i, value): (usize, &i128)| value - (shared.get(i >> sharing) << weight);
        let excess_words = values.iter().enumerate().map(excess).collect();
        let unshared = Layer { sharing: 0, weight: 0, width: excess_bits(weight) };
        let layers = shared.layout.layers.iter().map(|&layer| Layer { sharing, weight, ..layer });
        let layers = layers.zip(shared.words).chain([(unshared, excess_words)]);
        let (layers, words) = layers.filter(|(layer, _)| layer.width > 0).unzip();
        let base = shared.layout.base << weight;
        Self { layout: ColumnLayout { entries: values.len(), base, max, layers }, words }
    }

    /// Stores `values` so that reading one takes no adder.
    fn single_layer(values: &[i128]) -> Self {
        let (&min, &max) = values.iter().minmax().into_option().expect("a column has entries");
        let layout = ColumnLayout::spanning(values.len(), min, max);
        let words = |_| values.iter().map(|value| value - layout.base).collect();
        Self { words: layout.layers.iter().map(words).collect(), layout }
    }

    /// Returns the value that the column holds at `entry`.
    pub fn get(&self, entry: usize) -> i128 {
        let word =
            |(layer, words): (&Layer, &Vec<i128>)| words[entry >> layer.sharing] << layer.weight;
        self.layout.base + self.layout.layers.iter().zip(&self.words).map(word).sum::<i128>()
    }
}
