//! Defines a residual in carry-save form, which is the sum of two words, and its arithmetic. Adding a
//! third word takes one full adder for each bit, and no carry travels further than the next.

use crate::build::{Fixed, Wire, full_adders};
use crate::datapath::recurrence::srt::residual;

/// The number `sums + carries`, modulo 4. Each word has two integer bits.
#[derive(Clone, Copy)]
pub struct SavedCarries<'g> {
    pub sums: Wire<'g>,
    pub carries: Wire<'g>,
}

impl<'g> SavedCarries<'g> {
    /// Returns `4 self + addend + carry`, where `carry` has the weight of the addend's last bit.
    ///
    /// The residual's own carries must end at or above that bit once they are shifted. Any bits of
    /// `sums` below it pass through.
    pub fn shifted_plus(self, addend: Wire<'g>, carry: Wire<'g>) -> Self {
        let [sums, carries] = [self.sums, self.carries].map(|word| word.resized(word.width() - 2));
        let (width, passed) = (addend.width(), sums.width().saturating_sub(addend.width()));
        let added = Self::of_three([sums.top(width), carries.top(width), addend], carry);
        Self { sums: added.sums.concat(sums.resized(passed)), ..added }
    }

    /// Adds three words of one width. The last may arrive latest, and several sums that differ only
    /// in it share the other gates.
    pub fn of_three([a, b, late]: [Wire<'g>; 3], carry: Wire<'g>) -> Self {
        let [sums, carries] = full_adders([a, b, late], a.width() - 1);
        Self { sums, carries: carries.concat(carry) }
    }

    /// The leading `bits` of each word.
    pub fn top(self, bits: u32) -> Self {
        Self { sums: self.sums.top(bits), carries: self.carries.top(bits) }
    }

    /// Both words at the width of the longer one.
    fn words(self) -> [Wire<'g>; 2] {
        let Self { sums, carries } = self.top(self.sums.width().max(self.carries.width()));
        [sums, carries]
    }

    /// The top bit of the sum. The carry into it is a comparison, since a + b overflows if and only if
    /// !a < b.
    pub fn is_negative(self) -> Wire<'g> {
        let [a, b] = self.top(self.sums.width().min(self.carries.width())).words();
        let [low_a, low_b] = [a, b].map(|word| word.resized(word.width() - 1));
        a.msb() ^ b.msb() ^ (!low_a).less(low_b)
    }

    /// Whether the sum is not zero. In a sum of zero, each column carries if it has any set bit, so no
    /// carry has to be found.
    pub fn is_nonzero(self) -> Wire<'g> {
        let [a, b] = self.words();
        (a ^ b ^ (a | b).moved_left(1)).any()
    }

    /// The sum as a plain number.
    pub fn value(self) -> Fixed<'g> {
        let [a, b] = self.words();
        residual(a + b)
    }
}
