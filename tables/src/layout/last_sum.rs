//! Models the last step of every table's datapath, which adds two terms and truncates the sum. The
//! *constant* is the segment's `c0` or initial value. The *tail* is everything else: the higher
//! terms of a polynomial, or the offsets of a multipartite table.

/// The fraction bits of the constant, the tail and the result in `floor(constant + tail)`.
#[derive(Clone, Copy)]
pub struct LastSum {
    pub constant_bits: u32,
    pub tail_bits: u32,
    pub output_bits: u32,
}

impl LastSum {
    /// Returns the truncated sum. Each number is an integer in units of its own last bit.
    pub fn result(self, constant: i128, tail: i128) -> i128 {
        let sum = (constant << (self.tail_bits - self.constant_bits)) + tail;
        sum >> (self.tail_bits - self.output_bits)
    }

    /// Inverts [`Self::result`]: returns the least and greatest constant that give a result from
    /// `least` to `greatest`. The first is a ceiling, computed as `-floor(-x)`.
    pub fn constants(self, tail: i128, least: i128, greatest: i128) -> (i128, i128) {
        let (guard, pad) = (self.tail_bits - self.output_bits, self.tail_bits - self.constant_bits);
        (-((tail - (least << guard)) >> pad), (((greatest + 1) << guard) - 1 - tail) >> pad)
    }
}
