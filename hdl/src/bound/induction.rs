//! Records the induction by which a digit recurrence is right, so that a prover can check it.
//!
//! Let q be the digits so far, u their last place, and w the residual. After every step,
//!
//! ```text
//! n = q x + w     for the quotient n / x
//! x = q² + w      for the root of x
//! ```
//!
//! and w is so small that q is less than u from the exact result. The records here only say on which
//! wires those numbers are. A prover need not trust them, since a wrong record fails its proof.

use super::step::Tap;
use crate::build::{Fixed, Wire};
use crate::ir::{Bit, Signal};
use quorad_tables::Interval;

/// Where a recurrence keeps its numbers, from its first state to its last.
#[derive(Clone, Debug)]
pub struct Induction {
    /// A digit is from -2 to 2, and has two bits. Otherwise it is one bit.
    pub is_srt: bool,
    pub scaling: Scaling,
    /// The terms of x, or none if no step reads x.
    pub operand: Vec<Tap>,
    /// The range of x.
    pub operands: Interval,
    /// The exact results for which there is room.
    pub results: Interval,
    /// If this is set, the first state is already the result, and need not keep the invariant.
    pub skips: Bit,
    /// The bits from before the recurrence that its result needs too, such as signs.
    pub bypass: Signal,
    /// Each follows from the one before by a step.
    pub states: Vec<Progress>,
}

/// How the n and the x of a recurrence follow from the unit's operands.
#[derive(Clone, Debug)]
pub enum Scaling {
    /// They are the significands. If it `carries`, the exponent does not yet allow for a result of 2.
    Significands { carries: bool },
    /// They are the magnitudes.
    Magnitudes,
    /// They are the magnitudes times 2^(shift - bias), or under a root the square of that.
    Shifted { shift: Tap, bias: i32 },
}

/// A recurrence after some number of steps. Each number is the sum of its taps.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The last place u is 2 to this power.
    pub unit: i32,
    pub digits: Vec<Tap>,
    pub residual: Vec<Tap>,
    /// Where digits are converted on the fly, this is the first term of `digits` less u, unless the
    /// digits are zero.
    pub less: Option<Tap>,
    /// Pairs of signals that are equal.
    pub equal: Vec<[Signal; 2]>,
    /// The bits that a step shifts out, which must be zeros if it is taken.
    pub room: Signal,
    /// The result's exponent and its bias, if the operands are significands.
    pub exponent: Option<(Tap, i32)>,
    /// In unrolled steps, these are the wires of the state.
    pub state: Signal,
    /// In a loop, the pairs of signals that are equal when a cycle begins with this state, such as a
    /// counter and its value. It is `None` if no cycle can.
    pub position: Option<Vec<[Signal; 2]>>,
}

/// The taps of those terms that have any bits.
pub fn taps(terms: &[Fixed<'_>]) -> Vec<Tap> {
    terms.iter().filter(|term| term.bits.width() > 0).map(Tap::new).collect()
}

/// States that `wire` is the low bits of `value`.
pub fn has_value(wire: Wire<'_>, value: i64) -> [Signal; 2] {
    [wire.signal(), wire.circuit.constant(value, wire.width()).signal()]
}

impl Progress {
    /// A state whose digits are a whole number, so that u is 1.
    pub fn new(digits: &[Fixed<'_>], residual: &[Fixed<'_>]) -> Self {
        Self { digits: taps(digits), residual: taps(residual), ..Self::default() }
    }

    /// The same state with the digits times 2^`of_digits`, and the residual times 2^`of_residual`.
    pub fn scaled(mut self, of_digits: i32, of_residual: i32) -> Self {
        let scale =
            |tap: &mut Tap, k: i32| (tap.lsb, tap.range) = (tap.lsb + k, tap.range.scaled(k));
        self.digits.iter_mut().chain(&mut self.less).for_each(|tap| scale(tap, of_digits));
        self.residual.iter_mut().for_each(|tap| scale(tap, of_residual));
        Self { unit: self.unit + of_digits, ..self }
    }

    /// Gives whole digits the last place 2^`unit`. The residual scales as u does, or under a root as u².
    pub fn at(self, unit: i32, is_root: bool) -> Self {
        self.scaled(unit, if is_root { 2 * unit } else { unit })
    }

    /// Adds bits of the operand that no step reads to the residual.
    pub fn with_unread(mut self, bits: &Fixed<'_>) -> Self {
        self.residual.extend(taps(std::slice::from_ref(bits)));
        self
    }
}
