//! Ties a recurrence to the specification. It says which n and x the recurrence must start from, for
//! which operands it must be right, and what its last state then tells of the exact result.

use super::state::StepState;
use crate::prove::ModelCase;
use crate::prove::loops::LoopFrame;
use crate::prove::number::{Binary, SmtNumber};
use crate::prove::shell::{ExactResult, formats::magnitude, integers};
use crate::prove::smt::{self, all_of};
use quorad_hdl::{Bit, Function, Induction, Scaling, Signal, Tap};
use quorad_tables::Interval;

/// A case's quotient or root, as its recurrence sees it.
pub struct Task<'a> {
    case: &'a ModelCase<'a>,
    function: Function,
    pub induction: &'a Induction,
    /// The logic before the first step.
    entry: &'a LoopFrame,
    /// The specification of the exact result. It is `None` for integers, whose own is in
    /// `shell/integers.rs`.
    pub exact: Option<ExactResult>,
}

impl<'a> Task<'a> {
    pub fn new(
        case: &'a ModelCase<'a>,
        function: Function,
        induction: &'a Induction,
        entry: &'a LoopFrame,
    ) -> Self {
        // The exact result must be fine enough to compare with any digits.
        let states = induction.states.iter();
        let lsbs =
            states.flat_map(|state| state.digits.iter().map(|tap| tap.lsb).chain([state.unit]));
        let top = match induction.scaling {
            Scaling::Significands { .. } => 0,
            _ => induction.results.hi.floor_log2().unwrap_or(0),
        };
        let finest = lsbs.fold(top, i32::min) - top;
        let exact = (!case.is_integer())
            .then(|| ExactResult::new(case.options, function, case.format, finest));
        Self { case, function, induction, entry, exact }
    }

    pub fn is_root(&self) -> bool {
        self.function == Function::Sqrt
    }

    /// The state after `index` steps, on the wires of `frame`.
    pub fn state<'f>(&'f self, index: usize, frame: &'f LoopFrame) -> StepState<'f> {
        StepState::new(self.induction, index, frame, self.is_root())
    }

    /// The specification, if the recurrence works on its significands.
    fn of_significands(&self) -> Option<(&ExactResult, bool)> {
        let Scaling::Significands { carries } = self.induction.scaling else { return None };
        Some((self.exact.as_ref()?, carries))
    }

    /// Multiplies `value` by the power of two that takes a magnitude to the recurrence's scale.
    fn shifted(&self, value: &Binary) -> Binary {
        let Scaling::Shifted { shift, bias } = &self.induction.scaling else {
            return value.clone();
        };
        let shift = Binary::read(&Tap { signal: self.entry.read(&shift.signal), ..shift.clone() });
        value.shifted(&shift, 0..=*bias).scaled(-bias)
    }

    /// The bits that say how far [`Self::shifted`] moves a value.
    pub fn shift_bits(&self) -> &[Bit] {
        match &self.induction.scaling {
            Scaling::Shifted { shift, .. } => &shift.signal,
            _ => &[],
        }
    }

    /// The bits before the first step that the statements here read.
    pub fn bits(&self) -> Signal {
        self.entry.read(&[&[self.induction.skips], self.shift_bits()].concat())
    }

    /// The magnitudes of the dividend, and of the divisor or the radicand.
    fn magnitudes(&self) -> [Binary; 2] {
        let (format, divisor) =
            (self.case.format, self.case.options.divisor_format(self.case.format));
        match self.function.is_binary() {
            true => [magnitude("a", format), magnitude("b", divisor)],
            false => [Binary::whole(1), magnitude("a", divisor)],
        }
    }

    /// The dividend n, and the divisor or radicand x, on the recurrence's scale.
    fn operands(&self) -> [Binary; 2] {
        if let Some((exact, _)) = self.of_significands() {
            return ["n", "x"].map(|name| exact.significand(name));
        }
        let degree = 1 + usize::from(self.is_root());
        self.magnitudes().map(|value| (0..degree).fold(value, |value, _| self.shifted(&value)))
    }

    /// States that the exact result is in `range`, and below its top unless that is `closed`.
    fn result_is_within(&self, [n, x]: &[Binary; 2], range: &Interval, closed: bool) -> String {
        let (value, [low, high]) = match self.is_root() {
            true => (x, [&range.lo, &range.hi].map(|end| Binary::constant(&(end * end)))),
            false => (n, [&range.lo, &range.hi].map(|end| x.times(&Binary::constant(end)))),
        };
        all_of([low.at_most(value), if closed { value.at_most(&high) } else { value.below(&high) }])
    }

    /// Defines the specification's `ordinary`, and from it `covered`, which says that the result
    /// comes from the recurrence's steps.
    pub fn covered(&self) -> String {
        let ordinary = match &self.exact {
            Some(exact) => exact.operands(),
            None => {
                let ModelCase { options, format, .. } = *self.case;
                integers::specification(options, self.function, format)
                    + &integers::limits(options, self.is_root(), format)
            }
        };
        let skips = smt::is_set(self.entry.bit(self.induction.skips));
        let fits = matches!(self.induction.scaling, Scaling::Magnitudes)
            .then(|| self.result_is_within(&self.magnitudes(), &self.induction.results, false));
        let parts = ["ordinary".to_owned(), format!("(not {skips})")].into_iter().chain(fits);
        format!("{ordinary}(define-fun covered () Bool {})\n", all_of(parts))
    }

    /// States that the state's exponent is that of the result.
    fn exponent(&self, state: &StepState<'_>) -> String {
        let Some((exact, carries)) = self.of_significands() else { return "true".into() };
        state.exponent().map_or("false".into(), |exponent| exact.is_exponent(&exponent, carries))
    }

    /// States that the state's exponent is one that a result can have.
    pub fn exponent_is_possible(&self, state: &StepState<'_>) -> String {
        let range = self.exact.as_ref().map(ExactResult::exponents);
        let range = range.map(|range| Interval::integers(range.start() - 1, *range.end()));
        all_of(state.exponent().zip(range).map(|(exponent, range)| exponent.is_within(&range)))
    }

    /// States what the lemmas about the exact result assume of the operands.
    pub fn premise(&self) -> String {
        let exact = self.of_significands().map(|(exact, _)| exact.premise());
        let range = self.result_is_within(&self.operands(), &self.induction.results, true);
        all_of(
            [range]
                .into_iter()
                .chain(exact)
                .chain(self.exact.as_ref().map(ExactResult::exponent_is_in_range)),
        )
    }

    /// States that the induction can begin with this state.
    pub fn starts_at(&self, state: &StepState<'_>) -> String {
        let [n, x] = self.operands();
        all_of([state.identity(&n, &x), state.invariant(), self.exponent(state)])
    }

    /// States what is known of a state that the steps have reached, and of the exact result beside it.
    pub fn ends_at(&self, state: &StepState<'_>) -> String {
        let result = match (&self.exact, self.of_significands()) {
            (_, Some((exact, _))) => {
                let operand = state.operand().map(|x| x.equals(&exact.significand("x")));
                all_of(
                    [state.is_near(&exact.result("Q")), self.exponent(state)]
                        .into_iter()
                        .chain(operand),
                )
            }
            (Some(exact), None) => {
                state.is_near(&exact.result("Q").shifted(&exact.exponent(), exact.exponents()))
            }
            (None, _) => all_of([state.known(), self.whole_result(state)]),
        };
        all_of([state.invariant(), result])
    }

    /// States what the integer result and its remainder are. The digits, less u if the residual is
    /// negative, are the exact result rounded down to a multiple of u.
    fn whole_result(&self, state: &StepState<'_>) -> String {
        let (q, w, zero) = (state.digits(), state.residual(), Binary::whole(0));
        let [result, remainder] = integers::magnitudes(self.case.options, self.case.format);
        let (is_above, u) = (w.below(&zero), Binary::power_of_two(state.unit()));
        let floor = Binary::choose(&is_above, &q.minus(&u), &q);
        let is_whole =
            |parts: [String; 2]| if state.unit() == 0 { all_of(parts) } else { "true".into() };
        match (&self.induction.scaling, state.operand()) {
            (Scaling::Shifted { .. }, _) if self.is_root() => {
                let one = self.shifted(&Binary::whole(1));
                let low = self.shifted(&result);
                let is_exact = format!("(= {} {})", remainder.equals(&zero), w.equals(&zero));
                let parts = [low.at_most(&floor), floor.below(&low.plus(&one)), is_exact];
                format!("(=> {} {})", u.at_most(&one), all_of(parts))
            }
            (_, x) => {
                // If one is taken off the digits, the residual grows by x, or by 2 q - 1 for a
                // root.
                let given_back = x.filter(|_| !self.is_root()).unwrap_or(q.scaled(1).minus(&u));
                let left = Binary::choose(&is_above, &w.plus(&given_back), &w);
                is_whole([result.equals(&floor), self.shifted(&remainder).equals(&left)])
            }
        }
    }
}
