//! Builds the SRT recurrence of radix 4, for quotients and square roots of significands.
//!
//! A step appends a digit k from -2 to 2, of weight u, to the result q, and updates the residual w:
//!
//! ```text
//! q' = q + k u
//! w' = 4 w - k d        where d is the divisor, or under a root q + k u / 2
//! ```
//!
//! A digit that is a little too large is made up for by later ones that are negative. So a few
//! leading bits of w and d are enough to choose k, by a [`DigitSelection`] that keeps q within 2/3
//! of its last place of the exact result. Both q and w have two integer bits, and w is in two's
//! complement.

use super::definition::{Invariant, Recurrence, StepResult};
use crate::bound::{Progress, Tap};
use crate::build::{Fixed, Wire};
use num_bigint::BigUint;
use quorad_tables::{DigitSelection, Dyadic, Interval};
use std::sync::LazyLock;

static SELECTION: LazyLock<DigitSelection> = LazyLock::new(DigitSelection::derive);

/// The recurrence on given operands. Its state is w, and two wires from which q follows, so that no
/// step needs a carry chain for q.
///
/// A quotient keeps each digit modulo 4, and a borrow for each digit that was negative. q is their
/// difference. A root needs q itself in every step, so it keeps both q and `q_less`, which is q
/// minus one last place, and appends each digit to one of them. That is known as on-the-fly
/// conversion.
pub struct Srt<'g> {
    start: [Wire<'g>; 3],
    /// A quotient's divisor, and the thresholds that go with it.
    divisor: Option<(Fixed<'g>, Wire<'g>)>,
}

impl<'g> Srt<'g> {
    /// The best length for a pipeline's stage, as a multiple of the device's default (natural)
    /// period. It holds one step of binary64, from one digit to the next. With the digit in
    /// registers, synthesis does not copy its selection into every column of the adder.
    pub const STAGE_LENGTH: f64 = 1.92;

    /// Starts the quotient n / x, which must be in [1, 2]. q begins as 2, and w as n / 2 - x.
    pub fn quotient(n: &Fixed<'g>, x: &Fixed<'g>) -> Self {
        let (circuit, thresholds, lsb) = (x.circuit(), thresholds(x), x.lsb.min(n.lsb - 1));
        let w = (n.scaled(-1).field(lsb..2) - x.field(lsb..2)).named("step0_w");
        let start = [w, circuit.flag(true), circuit.flag(false)];
        Self { start, divisor: Some((x.clone(), thresholds)) }
    }

    /// Starts the root of x, which must be in [1, 4). A table gives the first q.
    pub fn root(x: &Fixed<'g>) -> Self {
        let (bits, width) = (DigitSelection::ROOT_BITS as i32, DigitSelection::ROOT_BITS + 2);
        let word = |q: u32| BigUint::from(((q * q) << width | (q - 1)) << width | q);
        let words = DigitSelection::first_roots().into_iter().map(word).collect();
        let word = x.circuit().logic_rom(x.field(-bits - 1..2), words, 4 * width - 2);
        word.described("first_root", "q^2 modulo 4, q less a last place, and q");
        // w = (x - q^2) / 2, in units of the last place of q.
        let square = Fixed::unsigned(word.top(2 * width - 2), -2 * bits);
        let (lsb, end) = (x.lsb.min(square.lsb), 3 - bits);
        let w = (x.field(lsb..end) - square.field(lsb..end)).named("step0_w");
        Self { start: [w, word.resized(width), word.slice(width..2 * width)], divisor: None }
    }

    /// How many steps have led to a state with these digits.
    fn index(&self, digits: Wire<'g>) -> u32 {
        (digits.width() - self.start[1].width()) / 2
    }
}

impl<'g> Recurrence<'g, 3> for Srt<'g> {
    const STATE: [&'static str; 3] = ["w", "digits", "borrows_or_q_less"];
    const INVARIANT: Invariant = Invariant {
        equations: ["4 w - k x", "4 w - k (q + k u / 2)"],
        error: || {
            // 2/3 is rounded up to 16 bits, since a bound must be a dyadic number.
            let two_thirds = Dyadic::from(2).div_ceil(&Dyadic::from(3), 16);
            Interval::new(-&two_thirds, two_thirds)
        },
        argument: "Each step chooses a digit k, of weight u, by comparing the residual w with \
                   thresholds from a small table. Each threshold was proved to allow the digits on \
                   both of its sides, for every divisor or root that selects it. So by induction the \
                   digits are within 2/3 of the last one's weight.",
    };

    fn init(&self) -> [Wire<'g>; 3] {
        self.start
    }

    fn step(&self, state: [Wire<'g>; 3], count: u32) -> [Wire<'g>; 3] {
        (0..count).fold(state, |state @ [w, digits, _], _| {
            let scope = format!("step{}", self.index(digits) + 1);
            w.circuit.scoped(Some(&scope), || match &self.divisor {
                Some((x, thresholds)) => quotient_step(state, x, *thresholds),
                None => root_step(state),
            })
        })
    }

    fn finish(&self, state @ [w, digits, other]: [Wire<'g>; 3]) -> StepResult<'g> {
        let (residual, whole) = (residual(w), |bits| Fixed::unsigned(bits, 0));
        // A root's w is (x - q²) / 2u.
        let (q, less, scale) = match self.divisor {
            Some(_) => (digits - other, None, 0),
            None => (digits, Some(Tap::new(&whole(other))), digits.width() as i32 - 1),
        };
        let state = w.circuit.concat(&state).signal();
        let progress =
            Progress { less, state, ..Progress::new(&[whole(q)], &[residual.scaled(scale)]) };
        StepResult { index: self.index(digits), digits: q, residual, progress }
    }
}

/// Takes one step of a division by x, and returns the next state.
fn quotient_step<'g>(state: [Wire<'g>; 3], x: &Fixed<'g>, thresholds: Wire<'g>) -> [Wire<'g>; 3] {
    let [w, digits, borrows] = state;
    let digit = Digit::select(w, thresholds);
    let digits = digits.concat(digit.modulo_4().named("digit"));
    // A negative digit borrows from the last place of the digit before it.
    let (earlier, borrow) = (borrows.top(borrows.width() - 1), digit.is_negative().named("borrow"));
    let borrows = w.circuit.concat(&[earlier, borrow, w.circuit.zeros(2)]);
    // No later step reads q, but this gives it the name of its step.
    (digits - borrows).named("q");
    [digit.next_residual(w, x), digits, borrows]
}

/// Takes one step of a square root, and returns the next state.
fn root_step([w, q, q_less]: [Wire<'_>; 3]) -> [Wire<'_>; 3] {
    let (circuit, lsb) = (w.circuit, 2 - q.width() as i32);
    let digit = Digit::select(w, thresholds(&Fixed::unsigned(q, lsb)));
    let (negative, odd) = (digit.is_negative(), digit.is_odd());
    // A negative digit borrows from q, so it is appended to q less one last place.
    let base = negative.mux(q_less, q).named("base");
    // d = q + k u / 2 is the base followed by three bits that hold k modulo 8.
    let d =
        Fixed::unsigned(circuit.concat(&[base, negative, negative | digit.is_two, odd]), lsb - 3);
    // The next `q_less` ends in k - 1 modulo 4, which is appended to q only if k is positive.
    let digit_less_1 = circuit.concat(&[!digit.not_zero | odd & negative, !odd]);
    let q_less =
        (digit.not_zero & !digit.sign).mux(q, q_less).concat(digit_less_1).named("q_below");
    [digit.next_residual(w, &d), base.concat(digit.modulo_4().named("digit")), q_less]
}

/// Reads w as a number. Its magnitude is at most a little more than 2/3 of d, which is at most 2.
pub(super) fn residual(w: Wire<'_>) -> Fixed<'_> {
    Fixed { bits: w, lsb: 2 - w.width() as i32, range: Interval::integers(-3, 3).scaled(-1) }
}

/// Looks up the two thresholds of the selection table's column that d is in.
fn thresholds<'g>(d: &Fixed<'g>) -> Wire<'g> {
    let (bits, width) = (SELECTION.column_bits, SELECTION.estimate_width());
    // A root of exactly 2 belongs to the last column.
    let column = d.field(-(bits as i32)..0) | d.field(1..2).repeated(bits);
    let words = SELECTION.thresholds.iter().map(|[one, two]| BigUint::from(two << width | one));
    let table = d.circuit().logic_rom(column.named("column"), words.collect(), 2 * width);
    table.described("thresholds", "the least |4 w| for a digit of 2, and of 1")
}

/// A digit k from -2 to 2, as a sign and a magnitude.
#[derive(Clone, Copy)]
struct Digit<'g> {
    /// This is the residual's sign, so it may be set for a digit of 0.
    sign: Wire<'g>,
    not_zero: Wire<'g>,
    is_two: Wire<'g>,
}

impl<'g> Digit<'g> {
    /// Compares the leading bits of |4 w| with the two thresholds.
    fn select(w: Wire<'g>, thresholds: Wire<'g>) -> Self {
        let (sign, width) = (w.msb(), SELECTION.estimate_width());
        let estimate = w.top(width + 1).resized(width).inverted_if(sign);
        estimate.described("estimate", "|4 w|, rounded down");
        let not_zero = estimate.at_least(thresholds.resized(width)).named("digit_not_zero");
        let is_two = estimate.at_least(thresholds.top(width)).named("digit_is_two");
        Self { sign, not_zero, is_two }
    }

    fn is_negative(self) -> Wire<'g> {
        self.sign & self.not_zero
    }

    fn is_odd(self) -> Wire<'g> {
        self.not_zero & !self.is_two
    }

    fn modulo_4(self) -> Wire<'g> {
        (self.is_two | self.is_negative()).concat(self.is_odd())
    }

    /// Builds the next residual, 4 w - k d.
    fn next_residual(self, w: Wire<'g>, d: &Fixed<'g>) -> Wire<'g> {
        let shifted = residual(w).scaled(2);
        let lsb = d.lsb.min(shifted.lsb);
        // The sign is known before the magnitude, so it is applied first.
        let (subtracts, multiples) = (!self.sign, d.field(lsb - 1..2));
        let signed = multiples.inverted_if(subtracts).named("signed_d");
        let [once, twice] = [signed.top(signed.width() - 1), signed.resized(signed.width() - 1)];
        let addend = self.is_two.mux(twice, once).gated_by(self.not_zero).named("addend");
        shifted.field(lsb..2).add_with_carry(addend, subtracts & self.not_zero).named("w")
    }
}
