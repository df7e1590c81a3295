//! The operator of `floor`, `ceil` and `trunc`. It jumps at each integer, so its operand must be
//! exact, or rounded to odd below its units' place.

use super::contract::{Context, Influence, Operator, Site};
use crate::bound::Unproved;
use crate::build::Sum;
use crate::datapath::analysis::{Demand, Digits, Extended, ValueRange, ValueSet};
use crate::datapath::real::Number;
use crate::spec::{Builtin, Tree};
use quorad_tables::Dyadic;

/// A number with this many more integer bits than the result needs passes through unchanged.
const GUARD_BITS: u32 = 5;

/// Rounds to an integer, as the function `Floor`, `Ceil` or `Trunc` does.
#[derive(Debug)]
pub struct ToInteger(pub Builtin);

impl ToInteger {
    /// Whether the magnitude of a number with this sign is rounded up.
    fn rounds_away(&self, is_negative: bool) -> bool {
        self.0 == if is_negative { Builtin::Floor } else { Builtin::Ceil }
    }

    /// A magnitude from 2 to this power up is an integer already, or near enough to one, or is beyond
    /// the ceiling.
    fn limit(site: &Site) -> u32 {
        let x = site.operands[0];
        let greatest = x.greatest().min(site.demand.ceiling.clone().max(Extended::pow2(0)));
        let integer_bits = greatest.floor_log2().map_or(u32::MAX, |top| top.max(0) as u32 + 2);
        let near_enough = site.demand.error.bits().filter(|_| !site.demand.is_odd);
        let whole = x.exact_digits().map(|digits| digits.count);
        whole.or(near_enough.map(|bits| bits + GUARD_BITS)).unwrap_or(u32::MAX).min(integer_bits)
    }

    /// The one result, if the operand keeps clear of every integer.
    fn only_result(site: &Site) -> Option<Dyadic> {
        let ValueRange { lo, hi } = site.operands[0].hull()?;
        let below = lo.finite()?.floor_to(0);
        let is_clear = lo > below.clone().into() && hi < (below + Dyadic::one()).into();
        site.values.hull()?.lo.finite().cloned().filter(|_| is_clear)
    }
}

impl Operator for ToInteger {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn effort(&self) -> f64 {
        0.25
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let x = operands[0];
        let all = x.map(|range| {
            let rounded = |end: Extended| match end.finite() {
                Some(end) if !self.rounds_away(range.is_negative()) => end.floor_to(0).into(),
                Some(end) if range.is_ordinary() => end.ceil_to(0).max(Dyadic::one()).into(),
                _ => end,
            };
            let ValueRange { lo, hi } = range.abs();
            ValueRange::new(rounded(lo), rounded(hi)).negated_if(range.is_negative()).closed()
        });
        all.with_digits(Some(Digits { lsb: 0, ..x.digits.unwrap_or(Digits::down_to(0)) }))
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        vec![match site.operands[0].exact_digits() {
            _ if Self::only_result(site).is_some() => Demand::class(),
            // All numbers of one sign below 1 have the same result.
            Some(_) => Demand::exact().between(0.5, Extended::Infinity),
            None => Demand::odd(Self::limit(site).min(self.most_bits()) + 1),
        }]
    }

    /// The nearest integer is at least |sin(π x)| / π from x.
    fn tolerance(&self, _: usize, operands: &[Option<Tree>]) -> Option<Tree> {
        Some(Tree::of("sinpi(x)/(4*x)", &[operands[0].clone()?]))
    }

    fn influence(&self, _: usize) -> Influence {
        Influence::Decides
    }

    fn can_cover(&self, site: &Site) -> bool {
        Self::limit(site) <= self.most_bits()
    }

    fn hazard(&self) -> &'static str {
        "jumps at each integer, which an inexact value cannot be told from"
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (x, limit) = (&operands[0], Self::limit(&cx.site) as i32);
        if let Some(result) = Self::only_result(&cx.site) {
            return Ok(Number::of_magnitude(
                x.class,
                Number::constant(cx.circuit, &result).digits(),
            ));
        }
        let (whole, has_fraction) = x.truncated(0, Some(limit));
        let [if_negative, if_positive] =
            [true, false].map(|s| cx.circuit.flag(self.rounds_away(s)));
        let rounds_up = has_fraction & x.class.sign.mux(if_negative, if_positive);
        let magnitude = (Sum::of(&whole) + Sum::flag(rounds_up)).exact().named("magnitude");
        let rounded = Number::of_magnitude(x.class, &magnitude);
        let may_be_large = cx.site.operands[0].greatest().scaled(1) >= Extended::pow2(limit);
        let large_matters = Extended::pow2(limit - 1) <= cx.site.demand.ceiling;
        if may_be_large && large_matters && cx.site.operands[0].exact_digits().is_none() {
            // A large operand is less than 1 from its integer, and has its own rounding too.
            cx.spend_bits(limit as u32 - 1);
        }
        if x.magnitude().is_some() || !may_be_large {
            return Ok(rounded);
        }
        let is_large = x.unnormalized().reaches(limit);
        Ok(Number::choose(is_large.named("is_large"), x, &rounded))
    }
}
