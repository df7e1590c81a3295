//! States in SMT-LIB what holds of a recurrence after each step.
//!
//! With q the digits so far, u their last place and w the residual, the *identity* is n = q x + w for a
//! quotient, and x = q² + w for a root. No solver can multiply such numbers, so only the first state is
//! asked for it. Each step must then [change q and w](StepState::leads_to) so that it still holds. The
//! *invariant* has no products, and says that w is so small that q is within u of the exact result.

use crate::prove::loops::LoopFrame;
use crate::prove::number::{Binary, SmtNumber};
use crate::prove::smt::{self, all_of, any_of};
use quorad_hdl::{Induction, Progress, Signal, Tap};
use quorad_tables::{Dyadic, Interval};

/// Digits with at most this many fraction bits are short enough for a solver to square.
const SQUARED_BITS: i32 = 8;
/// A recurrence with at most this many states has digits that a solver can multiply.
const MOST_SHORT_STATES: usize = 9;
/// A root's selection may depend on this many fraction bits of the radicand.
const COLUMN_BITS: i32 = 4;

/// One state of a recurrence, on the wires of one frame.
pub struct StepState<'a> {
    induction: &'a Induction,
    progress: &'a Progress,
    frame: &'a LoopFrame,
    is_root: bool,
}

impl<'a> StepState<'a> {
    pub fn new(
        induction: &'a Induction,
        index: usize,
        frame: &'a LoopFrame,
        is_root: bool,
    ) -> Self {
        Self { induction, progress: &induction.states[index], frame, is_root }
    }

    fn sum(&self, taps: &[Tap]) -> Binary {
        let read =
            |tap: &Tap| Binary::read(&Tap { signal: self.frame.read(&tap.signal), ..tap.clone() });
        taps.iter().map(read).reduce(|sum, term| sum.plus(&term)).unwrap_or(Binary::whole(0))
    }

    pub fn digits(&self) -> Binary {
        self.sum(&self.progress.digits)
    }

    pub fn residual(&self) -> Binary {
        self.sum(&self.progress.residual)
    }

    /// The divisor or radicand x, as the steps read it. The steps of a restoring root do not read
    /// it.
    pub fn operand(&self) -> Option<Binary> {
        (!self.is_root || !self.induction.operand.is_empty())
            .then(|| self.sum(&self.induction.operand))
    }

    /// The last place u is 2 to this power.
    pub fn unit(&self) -> i32 {
        self.progress.unit
    }

    /// The exponent's tap, less its bias.
    pub fn exponent(&self) -> Option<Binary> {
        let (tap, bias) = self.progress.exponent.as_ref()?;
        Some(self.sum(std::slice::from_ref(tap)).minus(&Binary::whole(*bias)))
    }

    /// The bits that the invariant reads.
    fn numbers(&self) -> Signal {
        let Progress { digits, residual, less, equal, .. } = self.progress;
        let taps = digits.iter().chain(residual).chain(less).chain(&self.induction.operand);
        let signals = taps.map(|tap| &tap.signal).chain(equal.iter().flatten());
        signals.flat_map(|signal| self.frame.read(signal)).collect()
    }

    /// The bits that any statement here reads.
    pub fn bits(&self) -> Signal {
        let Progress { room, exponent, position, .. } = self.progress;
        let others = position.iter().flatten().flatten().chain([room]);
        let others = others.chain(exponent.iter().map(|(tap, _)| &tap.signal));
        others.flat_map(|signal| self.frame.read(signal)).chain(self.numbers()).collect()
    }

    fn are_equal(&self, pairs: &[[Signal; 2]]) -> String {
        all_of(pairs.iter().map(|[a, b]| smt::are_equal(&self.frame.read(a), &self.frame.read(b))))
    }

    /// States that a loop's cycle begins with this state.
    pub fn begins_cycle(&self) -> String {
        self.progress.position.as_ref().map_or("false".into(), |pairs| self.are_equal(pairs))
    }

    /// States that a step from here loses no bit.
    pub fn has_room(&self) -> String {
        let room = &self.progress.room;
        self.are_equal(&[[room.clone(), vec![quorad_hdl::Bit::Zero; room.len()]]])
    }

    /// States the identity, of the dividend `n` and the divisor or the radicand `x`.
    pub fn identity(&self, n: &Binary, x: &Binary) -> String {
        let (q, w) = (self.digits(), self.residual());
        let balance = match self.is_root {
            true => x.equals(&q.times(&q).plus(&w)),
            false => n.equals(&q.times(x).plus(&w)),
        };
        all_of([balance].into_iter().chain(self.operand().map(|operand| operand.equals(x))))
    }

    /// Returns two numbers that compare as the exact result does with q + `thirds` / 3 · 2^`unit`.
    /// The first is the residual, and the second is the residual that such a result would leave.
    /// Both are multiplied by 3, or by 9 for a root, where that is needed to avoid a fraction.
    fn against(&self, thirds: i32, unit: i32) -> [Binary; 2] {
        let (q, w) = (self.digits(), self.residual());
        let (parts, whole) = if thirds % 3 == 0 { (thirds / 3, 1) } else { (thirds, 3) };
        match self.operand() {
            Some(x) if !self.is_root => [w.multiple(whole), x.multiple(parts).scaled(unit)],
            _ => {
                let square = Binary::constant(&Dyadic::new(parts * parts, 2 * unit));
                [
                    w.multiple(whole * whole),
                    q.multiple(2 * whole * parts).scaled(unit).plus(&square),
                ]
            }
        }
    }

    /// States that the digit k of weight 2^`unit` would leave the residual in range. SRT's digits may then be
    /// up to 2/3 of that weight from the exact result, and bits must be that result rounded down.
    fn allows(&self, k: i32, unit: i32) -> String {
        let (below, above) = if self.induction.is_srt { (-2, 2) } else { (0, 3) };
        let [[w, least], [same, most]] =
            [below, above].map(|thirds| self.against(3 * k + thirds, unit));
        all_of([
            least.at_most(&w),
            if self.induction.is_srt { same.at_most(&most) } else { same.below(&most) },
        ])
    }

    pub fn invariant(&self) -> String {
        all_of([self.allows(0, self.unit()), self.is_well_formed()])
    }

    /// The part of the invariant that says how the numbers are held.
    pub fn is_well_formed(&self) -> String {
        let (q, w, zero) = (self.digits(), self.residual(), Binary::whole(0));
        let u = Binary::power_of_two(self.unit());
        let less = self.progress.less.as_ref().map(|less| {
            let [found, less] =
                [&self.progress.digits[0], less].map(|tap| self.sum(std::slice::from_ref(tap)));
            format!(
                "(ite {} {} {})",
                q.equals(&zero),
                zero.at_most(&w),
                less.plus(&u).equals(&found)
            )
        });
        let operand = self.operand().map(|x| x.is_within(&self.induction.operands));
        let others = [zero.at_most(&q), self.are_equal(&self.progress.equal)];
        all_of(others.into_iter().chain(less).chain(operand))
    }

    /// States that the exact result is at least `limit`, or with a `side` of -1 at most, by what that
    /// means for the digits. They are less than u from it, and on the side that the residual's sign says.
    fn result_is_beyond(&self, limit: &Dyadic, side: i32) -> String {
        let [margin, w] = [self.digits().minus(&Binary::constant(limit)), self.residual()]
            .map(|of| of.multiple(side));
        let (zero, less_u) = (Binary::whole(0), Binary::constant(&-Dyadic::pow2(self.unit())));
        format!(
            "(ite {} {} (ite {} {} {}))",
            w.below(&zero),
            zero.below(&margin),
            w.equals(&zero),
            zero.at_most(&margin),
            less_u.below(&margin)
        )
    }

    /// States the invariant, and what follows from it and the identity with no long product.
    pub fn known(&self) -> String {
        let Interval { lo, hi } = &self.induction.results;
        let mut facts =
            vec![self.invariant(), self.result_is_beyond(lo, 1), self.result_is_beyond(hi, -1)];
        match self.operand().filter(|_| self.is_root) {
            Some(x) if self.unit() >= -SQUARED_BITS => facts.push(self.identity(&x, &x)),
            Some(x) => facts.extend((1 << COLUMN_BITS..4 << COLUMN_BITS).map(|units| {
                let edge = Dyadic::new(units, -COLUMN_BITS);
                let root = Interval::point(edge.clone()).sqrt().rounded_out(24);
                let [above, below] = [(&root.lo, 1), (&root.hi, -1)]
                    .map(|(limit, side)| self.result_is_beyond(limit, side));
                format!("(ite {} {below} {above})", x.below(&Binary::constant(&edge)))
            })),
            None => {}
        }
        all_of(facts)
    }

    /// States that `next` has one more digit k, and the residual that keeps the identity. The digit must
    /// be allowed, so that `next` keeps the invariant too.
    pub fn leads_to(&self, next: &Self) -> String {
        let (q, w) = (self.digits(), self.residual());
        let digits = if self.induction.is_srt { -2..=2 } else { 0..=1 };
        let each = digits.map(|k| {
            let added = Binary::constant(&Dyadic::new(k, next.unit()));
            // q x grows by k u x, and q² by k u (2 q + k u).
            let factor = match self.operand() {
                Some(x) if !self.is_root => x,
                _ => q.scaled(1).plus(&added),
            };
            let left = w.minus(&factor.multiple(k).scaled(next.unit()));
            all_of([
                next.digits().equals(&q.plus(&added)),
                next.residual().equals(&left),
                self.allows(k, next.unit()),
            ])
        });
        let operands = self.operand().zip(next.operand()).map(|(x, next)| x.equals(&next));
        all_of([any_of(each), next.is_well_formed()].into_iter().chain(operands))
    }

    /// States that it is well formed, and has the same numbers as `other`. Their bits may differ, since a
    /// residual in carry-save form can be held in many ways.
    pub fn has_numbers_of(&self, other: &Self) -> String {
        let numbers =
            |state: &Self| [state.digits(), state.residual()].into_iter().chain(state.operand());
        let pairs = numbers(self).zip(numbers(other));
        all_of(pairs.map(|(own, other)| own.equals(&other)).chain([self.is_well_formed()]))
    }

    /// States directly, with no single steps between, that it keeps the invariant, and that it
    /// keeps the identity if `earlier` does. That needs products, so it is `false` unless the
    /// digits are few.
    pub fn follows(&self, earlier: &Self) -> String {
        if self.induction.states.len() > MOST_SHORT_STATES {
            return "false".into();
        }
        let balance = |state: &Self| {
            let factor = earlier.operand().filter(|_| !self.is_root).unwrap_or(state.digits());
            state.digits().times(&factor).plus(&state.residual())
        };
        let operands = self.operand().zip(earlier.operand()).map(|(x, earlier)| x.equals(&earlier));
        all_of(
            [balance(self).equals(&balance(earlier)), self.invariant()].into_iter().chain(operands),
        )
    }

    /// States that `result` is less than u from the digits, on the side that the residual's sign says.
    pub fn is_near(&self, result: &Binary) -> String {
        let (q, w, zero) = (self.digits(), self.residual(), Binary::whole(0));
        let u = Binary::power_of_two(self.unit());
        all_of([
            q.minus(&u).below(result),
            result.below(&q.plus(&u)),
            format!("(= {} {})", w.below(&zero), result.below(&q)),
            format!("(= {} {})", w.equals(&zero), result.equals(&q)),
        ])
    }
}
