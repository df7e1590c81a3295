//! The last addition and truncation of every table's datapath.

/// The last step of every datapath, `floor(constant + tail)`, as the fraction bits of each part.
#[derive(Clone, Copy)]
pub(crate) struct LastSum {
    pub constant_bits: u32,
    pub tail_bits: u32,
    pub output_bits: u32,
}

impl LastSum {
    pub fn result(self, constant: i64, tail: i64) -> i64 {
        let sum = (constant << (self.tail_bits - self.constant_bits)) + tail;
        sum >> (self.tail_bits - self.output_bits)
    }

    /// The least and greatest constant that give a result from `least` to `greatest`.
    pub fn constants(self, tail: i64, (least, greatest): (i64, i64)) -> (i64, i64) {
        let (guard, pad) = (self.tail_bits - self.output_bits, self.tail_bits - self.constant_bits);
        (-((tail - (least << guard)) >> pad), (((greatest + 1) << guard) - 1 - tail) >> pad)
    }
}
