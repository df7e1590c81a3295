//! Reads the digits and the remainder from the recurrence's last state.

use super::residual::SavedCarries;
use super::start::CarrySave;
use crate::build::{Fixed, Wire};
use crate::datapath::recurrence::last_digits::LastDigits;

impl<'g> CarrySave<'g> {
    /// Returns the digits that the state's `q` stands for, after at least one step.
    pub(super) fn without_offset(&self, q: Wire<'g>) -> Wire<'g> {
        // Adding 1/2 to a number in [1/2, 3/2] changes only its first three bits.
        let (leading, rest) = (q.top(3), q.resized(q.width().saturating_sub(3)));
        let is_two = leading.bit(1) & leading.bit(0);
        let raised = q.circuit.concat(&[is_two, !is_two, !leading.bit(0)]);
        self.is_offset.mux(raised, leading).concat(rest).top(q.width())
    }

    /// Returns a `q` for the state whose digits have this `fraction` and are below 2.
    pub fn q_with(&self, fraction: Wire<'g>) -> Wire<'g> {
        (fraction ^ self.is_offset.top(fraction.width())).resized(fraction.width() + 2)
    }

    /// Reads the digits. If it `rounds_down`, they are those of the exact result, however many steps
    /// were taken.
    pub fn last_digits(&self, state: [Wire<'g>; 6], rounds_down: bool) -> LastDigits<'g> {
        let [sums, carries, q, q_less, ..] = state;
        let w = SavedCarries { sums, carries };
        let is_negative = w.is_negative().named("w_is_negative");
        let (q, is_above) = match rounds_down {
            true => (is_negative.mux(q_less, q).named("q_rounded_down"), q.circuit.flag(false)),
            false => (q, is_negative),
        };
        let q = Fixed::unsigned(self.without_offset(q), 2 - q.width() as i32);
        LastDigits { q, is_above, has_rest: w.is_nonzero() }
    }

    /// Returns what a quotient that is rounded down leaves of its dividend, in units of its last place.
    pub fn remainder(&self, [sums, carries, ..]: [Wire<'g>; 6]) -> Fixed<'g> {
        let is_negative = SavedCarries { sums, carries }.is_negative();
        let correction = self.divisor_top(sums.width()).gated_by(is_negative);
        let words = [sums, carries.top(sums.width()), correction];
        SavedCarries::of_three(words, self.divisor_lacks_one & is_negative)
            .value()
            .named("remainder")
    }
}
