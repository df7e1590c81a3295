//! Results that must be accurate even near a zero: a normalized distance from it, times a table of
//! the function over that distance.
//!
//! Every error is pushed upward, and all together stay below 2^-(bits + 1) of the result, which is
//! less than its last place. Truncating is then faithful, so nothing needs rounding.

use super::reduced::{Argued, Demand, Goal, sources};
use crate::bound::{Derivation, Unproved};
use crate::build::{Fixed, Sum, Wire};
use quorad_tables::{Dyadic, Interval, Kernel, Measure, TableLayout};

/// With fewer bits, products of two errors would count.
const LEAST_BITS: i32 = 6;

#[derive(Clone)]
pub struct Ratio {
    /// The relative error is below 2^-bits.
    pub bits: i32,
    /// Holds the exact result.
    exact: Interval,
    /// What the reduction does to the product, relatively.
    inherited: Interval,
}

impl Ratio {
    pub fn bits_for(goal: Goal) -> i32 {
        goal.bits.max(LEAST_BITS) + 1
    }

    pub fn new(goal: Goal, exact: Interval, inherited: Interval) -> Self {
        Self { bits: Self::bits_for(goal), exact, inherited: inherited.hull(&Interval::zero()) }
    }

    /// What the last sum may leave out: a quarter of the budget, or a little less.
    pub fn tolerance(&self) -> Dyadic {
        let least = &self.exact.lo + Dyadic::pow2(-20);
        Dyadic::pow2(least.floor_log2().expect("the result is normalized") - self.bits - 2)
    }

    pub fn demand(&self, kernel: Kernel, fraction: Wire<'_>) -> Demand {
        // A sixteenth more covers the product of the two errors.
        let inherited = &self.inherited * Interval::point(Dyadic::new(17, -4));
        let share = Dyadic::pow2(-self.bits) - self.of_sum().hi;
        Demand {
            kernel,
            input_bits: fraction.width(),
            output_bits: (2..=4).map(|guard| (self.bits + guard) as u32).collect(),
            measure: Measure::Relative,
            window: Interval::new(-inherited.lo, share - inherited.hi),
        }
    }

    fn of_sum(&self) -> Interval {
        (Interval::new(Dyadic::zero(), self.tolerance()) * self.exact.recip()).rounded_out(16)
    }

    /// `addend + distance * ratio`. The addend is positive or zero, and has the error beside it.
    pub fn product<'g>(
        &self,
        (addend, error): (Sum<'g>, Interval),
        [distance, ratio]: [&Fixed<'g>; 2],
        (table, formula): (&TableLayout, &str),
        derivation: &mut Derivation,
    ) -> Result<(Fixed<'g>, Argued), Unproved> {
        let (one, tolerance) = (Interval::one(), self.tolerance());
        let of_product = ((&one + &self.inherited) * (&one + table.relative_error()) - &one)
            .hull(&Interval::zero());
        let relative = &of_product + self.of_sum();
        if relative.lo.is_negative() || relative.hi >= Dyadic::pow2(-self.bits) {
            return Err(Unproved::OutsideWindow);
        }
        // The bias makes up for all that is left out.
        let range = &self.exact * (one + &relative);
        let sum = (addend + Sum::product(distance, ratio)).offset(&tolerance).assume_range(&range);
        let sum = sum.truncated(None, &(&tolerance + &error.lo));
        let omitted = sum.error() + error + Interval::point(tolerance.clone());
        assert!(
            Interval::new(Dyadic::zero(), tolerance).contains(&omitted),
            "omissions only lower a sum"
        );
        let (value, of_product) = (sum.build().assume_range(&range), of_product * &self.exact);
        derivation.reduction(
            "magnitude",
            formula,
            &value,
            sources([("the factors", &of_product), ("omitted bits and bias", &omitted)]),
        );
        Ok((value, Argued::Above(relative)))
    }
}
