//! Builds the restoring recurrence of radix 2, for quotients and square roots of unsigned integers.
//!
//! Let q be the digits so far, and w the residual: what is left of the operand's bits so far after
//! q x is taken from them, or q² under a root. A step brings down the operand's next bit, or its
//! next pair of bits, and appends a bit to q:
//!
//! ```text
//! q' = 2 q + bit
//! w' = 2 w + next bit  - bit · x             0 ≤ w < x       for a quotient by x
//! w' = 4 w + next pair - bit · (4 q + 1)     0 ≤ w ≤ 2 q     for a root
//! ```
//!
//! The bit is 1 unless that would make w' negative. The bounds on w then hold by induction, so q is
//! always the exact result for the bits that were brought down, rounded down.
//!
//! Where several steps are taken together, all their bits are brought down at once, and the
//! subtrahend moves right instead. The steps go in pairs. The second of a pair is tried for both
//! outcomes of the first, so that their carries run at the same time.

use super::definition::{Invariant, Recurrence, StepResult};
use super::subtraction::TrialSubtraction;
use crate::bound::Progress;
use crate::build::{Fixed, Wire};
use num_bigint::BigUint;
use quorad_tables::Interval;

/// The recurrence on given operands. Its state is q, w and x.
pub struct Restoring<'g> {
    /// The first q, w and x. x is the divisor, or has the radicand's next pairs at its top.
    pub start: [Wire<'g>; 3],
    /// Chooses between a root and a quotient, which then share their subtractors.
    pub is_root: Wire<'g>,
    pub places: OperandPlaces<'g>,
}

/// Where a step finds the dividend and the divisor. Unrolled steps widen w and q as they go. In a
/// loop the state keeps its widths, and shares its registers in order to be small.
#[derive(Clone, Copy)]
pub enum OperandPlaces<'g> {
    /// `dividend` has one bit for each bit of the final q, which the step for that bit brings down.
    UnrolledQuotient { dividend: Wire<'g> },
    /// There is neither a dividend nor a divisor.
    UnrolledRoot,
    /// The dividend leaves q at the top while the quotient enters it at the bottom. The divisor is
    /// in the low bits of x.
    IntegerLoop { divisor_bits: u32 },
    /// The whole dividend is in w from the start. A step doubles w before it subtracts, so the
    /// divisor is twice x.
    FloatLoop,
}

impl<'g> Restoring<'g> {
    /// The best length for a pipeline's stage, as a multiple of the device's default (natural)
    /// period. It holds two steps of binary32, which halves the registers and the time that they
    /// add.
    pub const STAGE_LENGTH: f64 = 1.55;

    /// A quotient to unroll. Its first w must be below the divisor x, and `rest` has the dividend's
    /// bits that are still to be brought down.
    pub fn quotient(start @ [q, ..]: [Wire<'g>; 3], rest: Wire<'g>) -> Self {
        let places = OperandPlaces::UnrolledQuotient { dividend: q.concat(rest) };
        Self { start, is_root: q.circuit.flag(false), places }
    }

    /// A root to unroll. `radicand` has an even width. If it `is_normal`, its top pair is not zero.
    pub fn root(radicand: Wire<'g>, is_normal: bool) -> Self {
        let circuit = radicand.circuit;
        // The first steps read so few bits that a table does them, with one LUT for each output.
        let steps = radicand.width().min(circuit.device.lut_inputs) / 2;
        // Each word holds the integer root, above a remainder of `steps + 1` bits.
        let word = |x: u32| BigUint::from(x.isqrt() << (steps + 1) | (x - x.isqrt().pow(2)));
        let words = (0..1 << (2 * steps)).map(word).collect();
        let word = circuit.logic_rom(radicand.top(2 * steps), words, 2 * steps + 1);
        word.described("first_steps", "the root of the leading bits, and its remainder");
        let q = (word.msb() | circuit.flag(is_normal)).concat(word.slice(steps + 1..2 * steps));
        let start = [q, word.resized(steps + 1), radicand.resized(radicand.width() - 2 * steps)];
        Self { start, is_root: circuit.flag(true), places: OperandPlaces::UnrolledRoot }
    }

    /// Describes a state to a prover. The operand's bits that are still to be brought down are the
    /// residual's fraction.
    pub fn progress(q: Wire<'g>, w: Wire<'g>, to_come: Wire<'g>) -> Progress {
        let residual = Fixed::unsigned(w.concat(to_come), -(to_come.width() as i32));
        Progress::new(&[Fixed::unsigned(q, 0)], &[residual])
    }

    /// Reads a state of unrolled steps whose residual is `w`. A root has no `dividend`.
    pub(super) fn unrolled_result(
        state @ [q, _, x]: [Wire<'g>; 3],
        w: Wire<'g>,
        dividend: Option<Wire<'g>>,
    ) -> StepResult<'g> {
        let to_come = dividend.map_or(x, |bits| bits.resized(bits.width() - q.width()));
        let state = q.circuit.concat(&state).signal();
        let progress = Progress { state, ..Self::progress(q, w, to_come) };
        StepResult { index: q.width(), digits: q, residual: Fixed::unsigned(w, 0), progress }
    }

    /// The dividend of unrolled steps, unless they find a root.
    pub(super) fn dividend(&self) -> Option<Wire<'g>> {
        let OperandPlaces::UnrolledQuotient { dividend } = self.places else { return None };
        Some(dividend)
    }

    /// Finds one bit of q, and a second one if `later`, the number of steps after the first, is not
    /// zero. Returns the new q and w.
    fn pair(&self, [q, w]: [Wire<'g>; 2], divisor: Wire<'g>, later: u32) -> [Wire<'g>; 2] {
        let (first, after_first) = self.subtract([q, w], divisor, later, "");
        if later == 0 {
            return after_first;
        }
        let second = |w, bit: bool, suffix| {
            self.subtract([q.concat(q.circuit.flag(bit)), w], divisor, later - 1, suffix).1
        };
        let [q_after_1, w_after_1] = second(first.difference, true, "_after_1");
        let [q_after_0, w_after_0] = second(w, false, "_after_0");
        let q = first.choose(q_after_1, q_after_0).named("bits");
        [q, first.choose(w_after_1, w_after_0).named("left")]
    }

    /// Finds one bit of q. `w` already has the operand's bits for this step and for `later` more.
    /// Returns the trial subtraction, and the new q and w.
    fn subtract(
        &self,
        [q, w]: [Wire<'g>; 2],
        divisor: Wire<'g>,
        later: u32,
        suffix: &str,
    ) -> (TrialSubtraction<'g>, [Wire<'g>; 2]) {
        let (circuit, width) = (w.circuit, divisor.width() + later);
        // A root subtracts 4 q + 1, shifted past the pairs of the later steps.
        let root_subtrahend =
            circuit.concat(&[q, circuit.constant(1u8, 2), circuit.zeros(2 * later)]);
        let subtrahend = self.is_root.mux(root_subtrahend.resized(width), divisor.top(width));
        let mut trial = TrialSubtraction::new(w, subtrahend.named(&format!("subtrahend{suffix}")));
        // These name the difference, the new bit and the new w. An unrolled step numbers them.
        let mut names = ["trial", "bit", "w"].map(|name| format!("{name}{}", q.width() + 1));
        if matches!(self.places, OperandPlaces::IntegerLoop { .. } | OperandPlaces::FloatLoop) {
            names = ["trial", "fits", "restored"].map(|name| format!("{name}{suffix}"));
            if circuit.device.has_gates {
                // On a target made of gates, a comparator of its own finds the bit. The bit steers
                // all of w, and a comparator gives it sooner than the subtractor's last carry.
                trial.fits = w.resized(width + 1).at_least(subtrahend.resized(width + 1));
            }
        }
        let (difference, bit) = (trial.difference.named(&names[0]), trial.fits.named(&names[1]));
        (trial, [q.concat(bit), trial.choose(difference, w).named(&names[2])])
    }
}

impl<'g> Recurrence<'g, 3> for Restoring<'g> {
    const STATE: [&'static str; 3] = ["digits", "remainder", "x"];
    const INVARIANT: Invariant = Invariant {
        equations: ["2 w + next bit - bit x", "4 w + pair - bit (4 q + 1)"],
        error: || Interval::integers(-1, 0),
        argument: "Each step shifts the next bit of the dividend, or the next pair of bits of a \
                   root's operand, into the residual w. It subtracts only if w stays positive or \
                   zero, and `bit`, the result's new bit, is 1 if it did. So by \
                   induction the bits are those of the exact result, rounded down.",
    };

    fn init(&self) -> [Wire<'g>; 3] {
        self.start
    }

    fn step(&self, [q, w, x]: [Wire<'g>; 3], count: u32) -> [Wire<'g>; 3] {
        let (circuit, none) = (w.circuit, w.circuit.zeros(0));
        // `dividend` has the bits that are still to be brought down, at its top.
        let (w, dividend, divisor) = match self.places {
            OperandPlaces::UnrolledQuotient { dividend } => {
                (w, dividend.resized(dividend.width() - q.width()), x)
            }
            OperandPlaces::UnrolledRoot => (w.resized(w.width() + count), none, none),
            OperandPlaces::IntegerLoop { divisor_bits } => (w, q, x.resized(divisor_bits)),
            OperandPlaces::FloatLoop => (w, none, x.moved_left(1)),
        };
        // Bring down the bits for all the steps, and then take the steps in pairs.
        let divisor = divisor.resized(divisor.width().max(w.width()));
        let [root_minuend, quotient_minuend] = [x.top(2 * count), dividend.top(count)]
            .map(|brought_down| w.concat(brought_down).resized(w.width() + count));
        let minuend = self.is_root.mux(root_minuend, quotient_minuend).named("minuend");
        let [q, w] = (0..count).rev().step_by(2).fold([q, minuend], |so_far, later| {
            let scope = (count > 2).then(|| format!("pair{}", (count - 1 - later) / 2));
            circuit.scoped(scope.as_deref(), || self.pair(so_far, divisor, later))
        });
        // A root shifts the pairs that it has used out of x, while a divisor stays in place.
        [q, w, self.is_root.mux(x.moved_left(2 * count), x)]
    }

    fn finish(&self, state @ [_, w, _]: [Wire<'g>; 3]) -> StepResult<'g> {
        Self::unrolled_result(state, w, self.dividend())
    }
}
