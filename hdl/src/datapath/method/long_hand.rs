//! Long division and the long-hand square root of unsigned integers, a bit at a time.
//!
//! A step brings down the operand's next bits beside the remainder, and subtracts if it can:
//!
//! ```text
//! quotient:  w' = 2 w + next bit  - bit · d             0 ≤ w < d
//! root:      w' = 4 w + next pair - bit · (4 q + 1)     0 ≤ w ≤ 2 q
//! ```
//!
//! Those bounds hold by induction, so q is always the result for the bits brought down, rounded down.

use crate::build::Wire;
use crate::ir::Bit;
use num_bigint::BigUint;

/// A subtraction that is kept only if it fits.
#[derive(Clone, Copy)]
pub struct Trial<'g> {
    pub fits: Wire<'g>,
    pub difference: Wire<'g>,
}

impl<'g> Trial<'g> {
    /// The difference, if it is not negative, must be no wider than `subtrahend`.
    pub fn new(minuend: Wire<'g>, subtrahend: Wire<'g>) -> Self {
        let (circuit, width) = (minuend.circuit, minuend.width().min(subtrahend.width()));
        let is_beyond = subtrahend.slice(width..subtrahend.width()).any();
        let (minuend, subtrahend) =
            (minuend.resized(width + 1), subtrahend.resized(width).resized(width + 1));

        // Low columns need no carry chain where the subtrahend is a constant, or the minuend itself.
        let (mut low, mut borrow) = (circuit.zeros(0), circuit.flag(false));
        for (m, s) in (0..width).map(|column| (minuend.bit(column), subtrahend.bit(column))) {
            let (differs, next) = match s.signal()[0] {
                _ if m.signal() == s.signal() => (circuit.flag(false), borrow),
                Bit::Zero => (m, !m & borrow),
                Bit::One => (!m, !m | borrow),
                Bit::Of { .. } => break,
            };
            (low, borrow) = ((differs ^ borrow).concat(low), next);
        }
        let [m, s] = [minuend, subtrahend].map(|wire| wire.slice(low.width()..width + 1));
        let high = if borrow.is_never() { m - s } else { m.add_with_carry(!s, !borrow) };
        Self { fits: !high.msb() & !is_beyond, difference: high.concat(low).resized(width) }
    }

    /// `high` if the subtraction fits, else `low`. The borrow chooses, so that a pipeline need not
    /// carry it in both polarities.
    pub fn choose(self, high: Wire<'g>, low: Wire<'g>) -> Wire<'g> {
        let low = low.resized(high.width());
        let is_fit =
            |&at: &u32| [high, low].map(|own| own.signal()[at as usize]) == [Bit::One, Bit::Zero];
        let copies = (0..high.width()).take_while(is_fit).count() as u32;
        let [high, low] = [high, low].map(|own| own.slice(copies..own.width()));
        (!self.fits).mux(low, high).concat(self.fits.repeated(copies))
    }
}

/// The result so far, and what it leaves over.
#[derive(Clone, Copy)]
pub struct Partial<'g> {
    pub digits: Wire<'g>,
    pub remainder: Wire<'g>,
}

impl<'g> Partial<'g> {
    /// Two steps of binary32, in natural periods. That halves the registers and the time they take.
    pub const STAGE_LENGTH: f64 = 1.55;

    fn step(self, brought_down: Wire<'g>, subtrahend: Wire<'g>) -> Self {
        let (minuend, index) = (self.remainder.concat(brought_down), self.digits.width() + 1);
        let trial = Trial::new(minuend, subtrahend);
        trial.difference.named(&format!("trial{index}"));
        Self {
            digits: self.digits.concat(trial.fits.named(&format!("bit{index}"))),
            remainder: trial.choose(trial.difference, minuend).named(&format!("w{index}")),
        }
    }

    /// This, and what follows each bit of `rest`. The remainder must be below `divisor`.
    pub fn divided(self, rest: Wire<'g>, divisor: Wire<'g>) -> Vec<Self> {
        (0..rest.width()).rev().fold(vec![self], |mut steps, at| {
            steps.push(steps[steps.len() - 1].step(rest.bit(at), divisor));
            steps
        })
    }

    /// The steps of a root. `radicand` has an even width; if it `is_normal`, its top pair is not zero.
    pub fn roots(radicand: Wire<'g>, is_normal: bool) -> Vec<Self> {
        let (circuit, pairs) = (radicand.circuit, radicand.width() / 2);
        // The first steps are one LUT for each bit.
        let first = pairs.min(circuit.device.lut_inputs / 2);
        let word = |x: u32| BigUint::from(x.isqrt() << (first + 1) | (x - x.isqrt().pow(2)));
        let words = (0..1 << (2 * first)).map(word).collect();
        let word = circuit.logic_rom(radicand.top(2 * first), words, 2 * first + 1);
        word.described("first_steps", "the root of the leading bits, and its remainder");
        let leading = word.msb() | circuit.flag(is_normal);
        let digits = leading.concat(word.slice(first + 1..2 * first));
        let start = Self { digits, remainder: word.resized(first + 1) };
        (0..pairs - first).rev().fold(vec![start], |mut steps, at| {
            let last = steps[steps.len() - 1];
            let subtrahend = last.digits.concat(circuit.constant(1u8, 2));
            steps.push(last.step(radicand.slice(2 * at..2 * at + 2), subtrahend));
            steps
        })
    }
}
