//! Takes the steps of the recurrence.
//!
//! A step appends a digit k from -2 to 2, of weight u, to the result q, and updates the residual w:
//!
//! ```text
//! q' = q + k u
//! w' = 4 w - k d        where d is the divisor, or under a root q + k u / 2
//! ```
//!
//! Neither needs a carry chain, as w is in carry-save form and q is converted on the fly.
//!
//! Steps that are taken together go in pairs. The second digit of a pair is chosen for all five values
//! of the first, from a few leading bits, while the first is still being chosen.

use super::conversion::Suffix;
use super::digit::{DecodedDigit, estimate_width};
use super::residual::SavedCarries;
use super::start::CarrySave;
use crate::bound::{Progress, Tap, has_value};
use crate::build::{Fixed, Wire, one_of};
use crate::datapath::recurrence::definition::{Invariant, Recurrence, StepResult};
use crate::datapath::recurrence::srt::Srt;
use crate::ir::Bit;
use itertools::Itertools;

/// The wires that [`Recurrence::STATE`] names.
pub type SrtState<'g> = [Wire<'g>; 6];

/// The digits that add something to the residual.
const NONZERO: [i32; 4] = [-2, -1, 1, 2];

impl<'g> Recurrence<'g, 6> for CarrySave<'g> {
    const STATE: [&'static str; 6] =
        ["w_sums", "w_carries", "q", "q_below", "place", "addend_tops"];
    const INVARIANT: Invariant = Invariant {
        argument: "Each step chooses a digit k, of weight u, and updates the residual w, which is kept \
                   as two words. It compares their leading bits with thresholds from a small table. \
                   Each threshold was proved to allow the digits on both of its sides, for every \
                   divisor or root that selects it, and whatever the bits that are not read. So by \
                   induction the digits are within 2/3 of the last one's weight.",
        ..Srt::INVARIANT
    };

    fn init(&self) -> SrtState<'g> {
        // Give each wire the width that the steps will fill. A root's d ends half a place below q.
        let digit_bits = self.q.width().max(self.place.width());
        let root_bits = if self.is_root.is_never() { 0 } else { digit_bits + 1 };
        let carry_bits = self.w.carries.width().max(self.divisor.width()).max(root_bits);
        let sums = self.w.sums.top(self.w.sums.width().max(carry_bits));
        let [q, q_less, place] = [self.q, self.q_less, self.place].map(|bits| bits.top(digit_bits));
        let tops = Self { q, q_less, place, ..*self }.addend_tops();
        [sums, self.w.carries.top(carry_bits), q, q_less, place, tops]
    }

    fn step(&self, state: SrtState<'g>, count: u32) -> SrtState<'g> {
        let (circuit, mut now) = (self.q.circuit, self.in_state(state, count));
        // A root's addends change with q. Their leading bits are part of the state, so that the first
        // pair need not wait for them. A quotient's are constant.
        let mut tops = if self.is_root.is_never() { now.addend_tops() } else { state[5] };
        let (first, mut suffixes, mut foreseen) = (now, Suffix::none(now.q), None);
        for index in 0..count {
            let scope = format!("step{}", self.index_at(now.place).unwrap_or(index) + 1);
            circuit.scoped(Some(&scope), || {
                let chosen = || DecodedDigit::select(now.w, now.thresholds);
                let digit = foreseen.unwrap_or_else(chosen).named("digit");
                let begins_pair = index % 2 == 0 && index + 1 < count;
                foreseen = begins_pair.then(|| digit.then(|value| now.digit_after(value, tops)));
                suffixes = Suffix::appended(suffixes, digit);
                let [q, q_less] =
                    suffixes.map(|end| end.after([first.q, first.q_less], first.place));
                let (w, place) = (now.residual_after(digit), now.place_times(-2, q.width()));
                now = Self { w, q: q.named("q"), q_less: q_less.named("q_below"), place, ..now };
                tops = now.addend_tops();
            });
        }
        let [sums, carries, ..] = state.map(Wire::width);
        [now.w.sums.top(sums), now.w.carries.top(carries), now.q, now.q_less, now.place, tops]
    }

    fn finish(&self, state @ [sums, carries, q, q_less, place, _]: SrtState<'g>) -> StepResult<'g> {
        let digits = self.without_offset(q).top(q.width() - unfound(place));
        let index = self.index_at(place).unwrap_or(0);
        let progress = Progress {
            state: q.circuit.concat(&[sums, carries, q, q_less]).signal(),
            ..self.progress(state, digits.width() - 2, !self.is_root.is_never())
        };
        StepResult { index, digits, residual: SavedCarries { sums, carries }.value(), progress }
    }
}

/// The positions of a wire's bits that are not constant zeros, from the lowest.
fn set_bits(wire: Wire<'_>) -> impl Iterator<Item = u32> {
    (0..).zip(wire.signal()).filter(|(_, bit)| *bit != Bit::Zero).map(|(at, _)| at)
}

/// How many bits of q are still to be found, if `place` is a constant.
fn unfound(place: Wire<'_>) -> u32 {
    set_bits(place).next().map_or(0, |at| at + 2)
}

/// How many of an addend's leading bits decide the next estimate. The last only gives it a carry.
fn top_bits() -> u32 {
    estimate_width() + 1
}

impl<'g> CarrySave<'g> {
    /// Describes to a prover a state whose digits have this many fraction bits.
    pub fn progress(&self, state: SrtState<'g>, places: u32, is_root: bool) -> Progress {
        let [sums, carries, q, q_less, place, tops] = state;
        let [found, less] = [q, q_less].map(|word| Fixed::unsigned(word.top(2 + places), 0));
        let offset = Fixed::unsigned(self.is_offset, places as i32 - 1);
        // A root's w is (x - q²) / 2u.
        let scale = if is_root { places as i32 + 1 } else { 0 };
        let residual = SavedCarries { sums, carries }.value().scaled(scale);
        let unfound = |word: Wire<'g>| word.resized(word.width().saturating_sub(2 + places));
        let next_place = q.circuit.constant(1, 4 + places).top(place.width());
        let mut equal = vec![has_value(unfound(q), 0), has_value(unfound(q_less), 0)];
        equal.push([place, next_place].map(Wire::signal));
        if !self.is_root.is_never() {
            equal.push([tops, self.in_state(state, 1).addend_tops()].map(Wire::signal));
        }
        Progress {
            less: Some(Tap::new(&less)),
            equal,
            ..Progress::new(&[found, offset], &[residual])
        }
    }

    /// How many steps have led to `place`, if that is a constant, as it is in unrolled steps.
    fn index_at(&self, place: Wire<'g>) -> Option<u32> {
        let is_constant = place.signal().iter().all(Bit::is_constant);
        is_constant.then(|| (unfound(self.place.top(place.width())) - unfound(place)) / 2)
    }

    /// The recurrence from `state` on. If steps are taken `count` at a time, the place moves that far
    /// each time, so most of its bits are known to be zeros.
    fn in_state(&self, [sums, carries, q, q_less, place, _]: SrtState<'g>, count: u32) -> Self {
        let starts = set_bits(self.place.top(place.width())).collect_vec();
        let is_reached =
            |at| starts.iter().any(|&from| from >= at && (from - at) % (2 * count) == 0);
        let reached =
            place.circuit.wire((0..place.width()).map(is_reached).map(Bit::constant).collect());
        Self { w: SavedCarries { sums, carries }, q, q_less, place: place & reached, ..*self }
    }

    /// Returns the leading `bits` of -k d, for a digit k that is not zero. [`Self::carry`] adds the last
    /// place that it may lack.
    fn addend(&self, digit: i32, bits: u32) -> Wire<'g> {
        // Under a root, d is q or `q_less` followed by three bits that hold k modulo 8.
        let (width, base) = (bits + 1, if digit < 0 { self.q_less } else { self.q });
        let tail = (0..3).filter(|bit| digit >> bit & 1 == 1);
        let of_root = tail.fold(base.top(width), |d, bit| d | self.place_times(bit - 1, width));
        let d = self.is_root.mux(of_root, self.divisor_top(width));
        let multiple = if digit.abs() == 2 { d.resized(bits) } else { d.top(bits) };
        if digit > 0 { !multiple } else { multiple }
    }

    /// The carry that completes the addend of a digit with one of these signs. Inverting d loses a last
    /// place, unless d lacked one.
    fn carry(&self, is_negative: Wire<'g>, is_positive: Wire<'g>) -> Wire<'g> {
        self.divisor_lacks_one.mux(is_negative, is_positive)
    }

    /// The leading bits of the addend of each of [`NONZERO`], side by side.
    fn addend_tops(&self) -> Wire<'g> {
        self.q.circuit.concat(&NONZERO.map(|digit| self.addend(digit, top_bits())))
    }

    /// How many leading columns of the residual a step adds to. Below them the addend and the shifted
    /// carries are zeros, as they are in the early steps of an unrolled root.
    fn addend_bits(&self) -> u32 {
        let used = |word: Wire<'_>| set_bits(word).next().map_or(0, |at| word.width() - at);
        let root_bits = if self.is_root.is_never() { 0 } else { used(self.place) + 1 };
        self.divisor.width().max(root_bits).max(used(self.w.carries).saturating_sub(2)).max(2)
    }

    /// The next digit's weight times 2^`power`, as a wire of `width` bits.
    fn place_times(&self, power: i32, width: u32) -> Wire<'g> {
        let shift = self.place.width() as i32 - width as i32 - power;
        self.place.window(shift..shift + width as i32)
    }

    /// The digit that comes after the next one, if the next one has this `value`.
    fn digit_after(&self, value: i32, addend_tops: Wire<'g>) -> DecodedDigit<'g> {
        let (circuit, bits) = (self.q.circuit, top_bits());
        let earlier = NONZERO.iter().position(|&other| other == value);
        let addend =
            earlier.map_or(circuit.zeros(bits), |at| addend_tops.top((at as u32 + 1) * bits));
        let scope = if value < 0 { format!("if_minus{}", -value) } else { format!("if_{value}") };
        circuit.scoped(Some(&scope), || {
            let w = self.w.top(bits + 2).shifted_plus(
                addend.resized(bits),
                self.carry(circuit.flag(value < 0), circuit.flag(value > 0)),
            );
            DecodedDigit::select(w, self.thresholds).named("next_digit")
        })
    }

    /// Builds the next residual, 4 w - k d.
    fn residual_after(&self, digit: DecodedDigit<'g>) -> SavedCarries<'g> {
        let addends =
            NONZERO.map(|value| (digit.is(value), self.addend(value, self.addend_bits())));
        let w = self.w.shifted_plus(
            one_of(addends).named("addend"),
            self.carry(digit.is_negative(), digit.is_positive()),
        );
        w.sums.named("w_sums");
        w.carries.named("w_carries");
        w
    }
}
