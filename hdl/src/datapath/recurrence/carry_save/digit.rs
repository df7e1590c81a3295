//! Chooses a digit from -2 to 2, by comparing the leading bits of a residual with four thresholds.

use super::residual::SavedCarries;
use crate::build::{Wire, one_of};
use itertools::Itertools;
use num_bigint::BigUint;
use quorad_tables::{CarrySaveSelection, SelectionColumn};
use std::sync::LazyLock;

pub static SELECTION: LazyLock<CarrySaveSelection> = LazyLock::new(CarrySaveSelection::derive);

/// The shifted residual 4 w has four integer bits, and so has a threshold.
const INTEGER_BITS: u32 = 4;

/// How many leading bits of a residual's words choose a digit.
pub fn estimate_width() -> u32 {
    INTEGER_BITS + SELECTION.estimate_bits
}

/// The negated thresholds of an operand's column, side by side. They are negated so that comparing
/// only adds.
#[derive(Clone, Copy)]
pub struct Thresholds<'g>(pub Wire<'g>);

impl<'g> Thresholds<'g> {
    /// Looks up the thresholds of `columns[index]`.
    pub fn of<'c>(index: Wire<'g>, columns: impl Iterator<Item = &'c SelectionColumn>) -> Self {
        let width = estimate_width();
        let negated = |threshold: &i32| -threshold as u32 % (1 << width);
        let words = columns.map(|column| {
            column.thresholds.iter().rev().fold(0, |word, next| word << width | negated(next))
        });
        let words = words.collect_vec();
        let table = words.iter().map(|&word| BigUint::from(word)).collect();
        let word = index.circuit.logic_rom(index, table, 4 * width);
        word.described("thresholds", "minus the least 4 w for a digit of 2, 1, 0 and -1");
        // A bit that is the same in every column needs no register and simplifies its gates.
        let [always, ever] = [
            words.iter().fold(!0, |all, word| all & word),
            words.iter().fold(0, |any, word| any | word),
        ]
        .map(|bits| index.circuit.constant(bits, 4 * width));
        Self(word & ever | always)
    }

    /// The negated threshold of `SelectionColumn::DIGITS[at]`.
    pub fn negated(self, at: u32) -> Wire<'g> {
        self.0.slice(at * estimate_width()..(at + 1) * estimate_width())
    }
}

/// A digit, decoded. Bits 0 to 4 say which of [`Self::VALUES`] it is, and bits 5 and 6 that it is
/// negative and that it is positive.
#[derive(Clone, Copy)]
pub struct DecodedDigit<'g>(Wire<'g>);

impl<'g> DecodedDigit<'g> {
    pub const VALUES: [i32; 5] = [-2, -1, 0, 1, 2];

    /// Chooses the digit that follows the residual `w`.
    pub fn select(w: SavedCarries<'g>, thresholds: Thresholds<'g>) -> Self {
        let (circuit, estimate) = (w.sums.circuit, w.top(estimate_width()));
        let [below_minus_1, negative, below_1, below_2] = [0, 1, 2, 3].map(|at: u32| {
            let bits = SelectionColumn::COMPARED_BITS[at as usize] + SELECTION.estimate_bits;
            let words = [estimate.sums, estimate.carries, thresholds.negated(at)];
            SavedCarries::of_three(words.map(|word| word.resized(bits)), circuit.flag(false))
                .is_negative()
        });
        // The two outer comparisons mean something only for a digit of their own sign.
        let [signs, outer] = [(!below_1).concat(negative), (!below_2).concat(below_minus_1)];
        let [twos, ones] = [signs & outer, signs & !outer];
        let zero = !negative & below_1;
        Self(circuit.concat(&[signs, twos.msb(), ones.msb(), zero, ones.bit(0), twos.bit(0)]))
    }

    /// Returns what `next` gives for this digit's value. It is asked for all five values, which need
    /// not wait for the digit.
    pub fn then(self, next: impl Fn(i32) -> Self) -> Self {
        Self(one_of(Self::VALUES.map(|value| (self.is(value), next(value).0))))
    }

    pub fn named(self, name: &str) -> Self {
        Self(self.0.described(name, "positive, negative, and one bit for each of 2 to -2"))
    }

    pub fn is_negative(self) -> Wire<'g> {
        self.0.bit(5)
    }

    pub fn is_positive(self) -> Wire<'g> {
        self.0.bit(6)
    }

    pub fn is(self, value: i32) -> Wire<'g> {
        self.0.bit((value + 2) as u32)
    }

    /// The two low bits of the digit plus `offset`, in two's complement.
    pub fn modulo_4(self, offset: i32) -> Wire<'g> {
        let [twos, ones] = [2, 1].map(|bit| {
            let values = Self::VALUES.into_iter().filter(|value| (value + offset) & bit != 0);
            values.map(|value| self.is(value)).reduce(|a, b| a | b).expect("some digit sets it")
        });
        twos.concat(ones)
    }
}
