//! Provides a seeded random stream, and ways to draw integers from it. The generator is written out
//! here so that its output never changes, and a seed always gives the same test operands.

/// Steele, Lea and Flood's SplitMix64.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// Starts one of a seed's many unrelated streams.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Self(Self(seed).word() ^ stream).word())
    }

    /// Draws 64 uniform bits.
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Discards this many words. A caller uses it to keep later draws at fixed places in the
    /// stream.
    pub(crate) fn skip(&mut self, words: u32) {
        for _ in 0..words {
            self.word();
        }
    }

    /// Draws uniformly below `2^count`.
    pub fn bits(&mut self, count: u32) -> u128 {
        let wide = u128::from(self.word()) << 64 | u128::from(self.word());
        wide.checked_shr(128 - count).unwrap_or(0)
    }

    /// Draws a number that is exactly `count` bits long. `count` is at least 1.
    pub fn full(&mut self, count: u32) -> u128 {
        self.bits(count) | 1 << (count - 1)
    }

    /// Draws a length of at most `count` bits, and then a number below 2^length. So short numbers
    /// are common.
    pub fn short(&mut self, count: u32) -> u128 {
        let length = self.up_to(count);
        self.bits(length)
    }

    /// Draws from `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.up_to(high.abs_diff(low)) as i32
    }

    /// Draws from 0 to `most`, both included.
    pub fn up_to(&mut self, most: u32) -> u32 {
        (self.word() % (u64::from(most) + 1)) as u32
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.up_to(odds - 1) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.up_to(items.len() as u32 - 1) as usize]
    }
}
