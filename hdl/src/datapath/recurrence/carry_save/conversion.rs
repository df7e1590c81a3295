//! Converts signed digits to plain binary on the fly, with no carry chain.
//!
//! Beside the digits q there is `q_less`, which is q minus one last place. A digit that is not negative
//! is appended to q. A negative one borrows, so it is appended to `q_less`, modulo 4. The next `q_less`
//! comes of appending the digit minus 1 in the same way.
//!
//! The digits of one cycle are first appended to each other. The long words then pass one multiplexer,
//! however many steps there were.

use super::digit::DecodedDigit;
use crate::build::Wire;

/// Some digits that are to follow q or `q_less`.
#[derive(Clone, Copy)]
pub struct Suffix<'g> {
    /// They follow `q_less`.
    borrows: Wire<'g>,
    bits: Wire<'g>,
}

impl<'g> Suffix<'g> {
    /// The empty suffixes that give q itself, and `q_less`.
    pub fn none(q: Wire<'g>) -> [Self; 2] {
        [false, true].map(|borrows| Self { borrows: q.circuit.flag(borrows), bits: q.resized(0) })
    }

    /// The two suffixes after one more digit.
    pub fn appended([same, less]: [Self; 2], digit: DecodedDigit<'g>) -> [Self; 2] {
        [(0, digit.is_negative()), (-1, !digit.is_positive())].map(|(offset, borrows)| Self {
            borrows: borrows.mux(less.borrows, same.borrows),
            bits: borrows.mux(less.bits, same.bits).concat(digit.modulo_4(offset)),
        })
    }

    /// Writes the suffix into the zeros that end q or `q_less`. The set bit of `place` is the last of its
    /// first digit.
    pub fn after(self, [q, q_less]: [Wire<'g>; 2], place: Wire<'g>) -> Wire<'g> {
        (0..self.bits.width()).fold(self.borrows.mux(q_less, q), |word, at| {
            let shift = (self.bits.width() - at) as i32 - 2;
            word | place.window(shift..shift + place.width() as i32).gated_by(self.bits.bit(at))
        })
    }
}
