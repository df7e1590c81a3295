//! Makes an exponential, a logarithm or a sine a step of a formula. Each is the hardware of the same
//! `--op`, and this file says what it does to its operand's values and errors.
//!
//! | function | an error in the operand | gives the result |
//! |---|---|---|
//! | e^x | absolute | the same error, relative |
//! | log x | relative | the same error, absolute |
//! | sin x, cos x | absolute | at most the same error, absolute |

use super::contract::{Context, Operator, Site};
use crate::bound::Unproved;
use crate::datapath::analysis::Extended::{self, Infinity};
use crate::datapath::analysis::{Demand, ErrorBound, LastPlace, ValueRange, ValueSet};
use crate::datapath::elementary::{
    AccuracyTarget, FunctionCall, FunctionValue, TableSpec, closest_approach_of, evaluate,
    sine_and_cosine,
};
use crate::datapath::real::Number;
use crate::datapath::table::PlannedTable;
use crate::spec::{Exponents, Operation, Smooth, Tree};
use quorad_tables::{Constant, Dyadic, Interval};

/// An exponential gives its true value between 2^-this and 2^this.
const MOST_EXPONENT: i32 = 1 << 14;
/// An angle is below 2^this. A larger one would need too many bits of π.
const MOST_ANGLE_EXPONENT: i32 = 1 << 12;
/// The tables reach about 100 bits, and need a few more than their function.
const MOST_BITS: u32 = 90;
const EFFORT: f64 = 4.0;
/// A relative error needs one more product than an absolute one, which is worth this many bits.
const PRODUCT_WORTH_BITS: i32 = 3;

/// The accuracy that `demand` asks of a function. It may err absolutely only if it `has_zeros`. A
/// result in fixed point is then finished, if the operand is exact.
fn target(
    demand: &Demand,
    has_zeros: bool,
    cx: &Context<'_, '_>,
) -> Result<AccuracyTarget, Unproved> {
    let budget = demand.error.times(&cx.allowance);
    let bits = budget.bits().ok_or(Unproved::NoSlack)? as i32;
    let absolute = match demand.last_place {
        Some(LastPlace::Fixed(lsb)) if cx.inherited.is_zero() && lsb < -1 => Some(-lsb),
        _ => budget.lsb().map(|lsb| -lsb),
    };
    let absolute = absolute.filter(|&places| has_zeros && places <= bits + PRODUCT_WORTH_BITS);
    Ok(AccuracyTarget { bits, absolute, results: ANY_RESULT })
}

/// Calls `function` on `x`.
fn called<'g, T>(
    function: impl Fn(FunctionCall<'_, 'g>, &dyn Fn(&TableSpec) -> Option<PlannedTable>) -> T,
    (op, x, target): (Operation, &Number<'g>, AccuracyTarget),
    cx: &Context<'_, 'g>,
) -> T {
    let (operand, fixed) = (&x.real(), x.signed());
    function(FunctionCall { op, operand, fixed: fixed.as_ref(), target }, &|spec| {
        cx.chooser.table(spec)
    })
}

fn error_of(value: &FunctionValue<'_>) -> ErrorBound {
    let [relative, absolute] = [&value.relative, &value.absolute]
        .map(|error| error.as_ref().map_or(Extended::zero(), |error| error.magnitude().into()));
    ErrorBound { relative, absolute }
}

/// Whether `value` is a faithful result as it stands.
fn is_finished(value: &FunctionValue<'_>, cx: &Context<'_, '_>) -> bool {
    matches!((cx.site.demand.last_place, &value.fixed), (Some(LastPlace::Fixed(lsb)), Some(fixed))
        if cx.inherited.is_zero() && fixed.lsb >= lsb && error_of(value).absolute <= Extended::pow2(lsb))
}

/// Records the error and the method of `value`, and returns it as a number.
fn adopted<'g>(value: FunctionValue<'g>, cx: &mut Context<'_, 'g>) -> Number<'g> {
    cx.spend(&error_of(&value));
    cx.is_finished = is_finished(&value, cx);
    (cx.method, cx.derived) = (value.summary, Some(value.derived));
    match value.fixed {
        Some(fixed) => Number::of_signed(value.real.class, &fixed),
        None => value.real.into(),
    }
}

/// The exponents of a function that has no need of [`AccuracyTarget::results`].
const ANY_RESULT: Exponents = Exponents { low: -MOST_EXPONENT, high: MOST_EXPONENT };

/// The natural logarithm of the base, rounded up.
fn log_of_base(is_natural: bool) -> Dyadic {
    if is_natural { Dyadic::one() } else { Constant::Ln2.enclosure().hi }
}

/// The function e^x if `is_natural`, and otherwise 2^x.
#[derive(Debug)]
pub struct Exp {
    pub is_natural: bool,
}

impl Exp {
    /// The exponents of the results that matter, or `None` if they reach too far.
    fn results(&Site { values, demand, .. }: &Site) -> Option<Exponents> {
        let least = values.least().max(demand.floor.clone()).min(Extended::pow2(-2));
        let greatest = values.greatest().min(demand.ceiling.clone()).max(Extended::pow2(2));
        let (low, high) = (least.floor_log2()? - 1, greatest.floor_log2()? + 1);
        (-MOST_EXPONENT <= low && high <= MOST_EXPONENT).then_some(Exponents { low, high })
    }
}

impl Operator for Exp {
    fn name(&self) -> &'static str {
        if self.is_natural { "exp" } else { "exp2" }
    }

    fn effort(&self) -> f64 {
        EFFORT
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let x = operands[0];
        let exponents = if self.is_natural { &x.times(Constant::Log2E.enclosure()) } else { x };
        exponents.map(|range| [range.exp2()]).with_specials(false, true)
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        let Exponents { low, high } = Self::results(site).unwrap_or(ANY_RESULT);
        let log_of_base = log_of_base(self.is_natural);
        let error = ErrorBound::absolute(&site.demand.error.relative / log_of_base);
        // An operand above this ceiling puts the result beyond its own floor or ceiling.
        let octaves = Extended::from(f64::from(high.max(-low) + 2));
        vec![Demand::of(error).between(0.0, octaves * if self.is_natural { 0.7 } else { 1.0 })]
    }

    fn most_bits(&self) -> u32 {
        MOST_BITS
    }

    fn can_cover(&self, site: &Site) -> bool {
        Self::results(site).is_some()
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let op = if self.is_natural { Operation::EXP } else { Operation::EXP2 };
        let results = Self::results(&cx.site).ok_or(Unproved::OutOfRange)?;
        let target = AccuracyTarget { results, ..target(cx.site.demand, false, cx)? };
        Ok(adopted(called(evaluate, (op, &operands[0], target), cx)?, cx))
    }
}

/// The natural logarithm if `is_natural`, and otherwise the binary one.
#[derive(Debug)]
pub struct Log {
    pub is_natural: bool,
}

impl Operator for Log {
    fn name(&self) -> &'static str {
        if self.is_natural { "log" } else { "log2" }
    }

    fn effort(&self) -> f64 {
        EFFORT
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let x = operands[0];
        let of_range = |range: &ValueRange| (!range.is_negative()).then(|| range.log2().closed());
        let binary = x.map(|range| of_range(range).unwrap_or_default());
        let all = if self.is_natural { binary.times(Constant::Ln2.enclosure()) } else { binary };
        // A number of n bits is 1, or at least 2^-n from it.
        let least = x.digits.map_or(Extended::zero(), |x| Extended::pow2(x.lsb_at(-1).min(-1) - 1));
        all.with_magnitudes(&ValueRange::new(least, Infinity), true)
    }

    fn is_partial(&self) -> bool {
        true
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        let log_of_base = if self.is_natural { 1.0 } else { 0.69 };
        let demand = Demand::of(ErrorBound::relative(&site.demand.error.absolute * log_of_base));
        // The logarithm of a number beyond 4^±ceiling is beyond the ceiling.
        let far = ValueRange::point(site.demand.ceiling.scaled(1) + 1.0).exp2();
        let is_negative = site.operands[0].sign() == Some(true);
        vec![if is_negative { Demand::class() } else { demand.between(far.recip().lo, far.hi) }]
    }

    fn tolerance(&self, _: usize, operands: &[Option<Tree>]) -> Option<Tree> {
        Some(Tree::smooth(Smooth::Log, operands[0].clone()?))
    }

    fn most_bits(&self) -> u32 {
        MOST_BITS
    }

    fn hazard(&self) -> &'static str {
        "is near zero where its argument is near 1"
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let op = if self.is_natural { Operation::LOG } else { Operation::LOG2 };
        let target = target(cx.site.demand, true, cx)?;
        Ok(adopted(called(evaluate, (op, &operands[0], target), cx)?, cx))
    }
}

/// One of sin(x), cos(x), sin(π x) and cos(π x).
#[derive(Debug)]
pub struct Sine {
    pub is_cosine: bool,
    pub in_radians: bool,
}

impl Sine {
    /// The angles in quarter turns.
    fn quarter_turns(&self, x: &ValueSet) -> ValueSet {
        match self.in_radians {
            true => x.times(Constant::TwoOverPi.enclosure()),
            false => x.times(ValueRange::point(2.0)),
        }
    }

    /// A lower bound on the distance, in quarter turns, from an operand to a zero of the function
    /// that it is not at.
    fn closest_approach(&self, x: &ValueSet) -> Option<Dyadic> {
        let digits = x.exact_digits()?;
        let (low, high) = (x.least().floor_log2()?, x.greatest().floor_log2()?);
        if !self.in_radians {
            return Some(Dyadic::pow2(digits.lsb.min(-1) + 1));
        }
        // An angle below 1 is more than half its size from any zero.
        let large = Exponents { low: 0, high: high.max(0) };
        let search = || closest_approach_of(digits.count as i32 - 1, large);
        (high < MOST_ANGLE_EXPONENT).then(|| search().min(Dyadic::pow2(low.min(0) - 2)))
    }
}

/// Encloses sin(π z / 2) for the angles z of a range that is not negative. If t is the distance from
/// z to the nearest even number, the magnitude is from t to π t / 2.
fn sines(z: &ValueRange) -> Vec<ValueRange> {
    let whole_range = vec![ValueRange::new(-1.0, 1.0)];
    let (Some(lo), Some(hi)) = (z.lo.finite(), z.hi.finite()) else { return whole_range };
    let (start, one) = (lo.floor_to(1), Dyadic::one());
    let end = &start + Dyadic::pow2(1);
    if *hi > end {
        return whole_range;
    }
    let least = (lo - &start).min(&end - hi);
    let greatest = ((hi - &start).min(&end - lo) * Constant::Pi.enclosure().hi.scaled(-1)).min(one);
    let range = ValueRange::new(least, greatest).negated_if(start.units(1).bit(0));
    // A range of ordinary numbers that starts at zero does not hold it.
    if lo.is_zero() && *hi < end { vec![range] } else { range.closed() }
}

impl Operator for Sine {
    fn name(&self) -> &'static str {
        [["sinpi", "sin"], ["cospi", "cos"]][usize::from(self.is_cosine)]
            [usize::from(self.in_radians)]
    }

    fn effort(&self) -> f64 {
        EFFORT
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let all = self.quarter_turns(operands[0]).map(|z| match self.is_cosine {
            _ if z.is_infinite() => Vec::new(),
            true => sines(&z.abs().plus(&ValueRange::point(1.0))[0]),
            false => sines(&z.abs()).iter().map(|y| y.negated_if(z.is_negative())).collect(),
        });
        let least = self.closest_approach(operands[0]).unwrap_or_default();
        all.with_magnitudes(&ValueRange::new(least, Infinity), true)
    }

    fn needs(&self, &Site { ref operands, demand, .. }: &Site) -> Vec<Demand> {
        let slope = if self.in_radians { Interval::one() } else { Constant::Pi.enclosure() };
        let absolute = &demand.error.absolute / slope.hi;
        // Within a quarter turn of zero, a sine has no larger a relative error than its angle.
        if !self.is_cosine && self.quarter_turns(operands[0]).greatest() <= Extended::pow2(0) {
            let floor = demand.floor.clone().min(Extended::pow2(0)).scaled(-3);
            let error = ErrorBound { absolute, ..demand.error.clone() };
            return vec![Demand::of(error).between(floor, Infinity)];
        }
        vec![Demand::of(ErrorBound::absolute(absolute))]
    }

    fn tolerance(&self, _: usize, operands: &[Option<Tree>]) -> Option<Tree> {
        let radians = if self.in_radians { "x" } else { "pi*x" };
        Some(Tree::of(&format!("{}(x)/({radians})", self.name()), &[operands[0].clone()?]))
    }

    fn most_bits(&self) -> u32 {
        MOST_BITS
    }

    fn twin(&self) -> Option<&'static str> {
        Some(Self { is_cosine: !self.is_cosine, ..*self }.name())
    }

    fn can_cover(&self, site: &Site) -> bool {
        site.operands[0].greatest() < Extended::pow2(MOST_ANGLE_EXPONENT)
    }

    fn hazard(&self) -> &'static str {
        "may be near one of its zeros, or have a huge angle"
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let ops = [[Operation::SINPI, Operation::SIN], [Operation::COSPI, Operation::COS]];
        let [sine, op] = [false, self.is_cosine]
            .map(|is_cosine| ops[usize::from(is_cosine)][usize::from(self.in_radians)]);
        let (x, own) = (&operands[0], target(cx.site.demand, true, cx)?);
        let Some((pair, twin)) = cx.twin else {
            return Ok(adopted(called(evaluate, (op, x, own), cx)?, cx));
        };
        // The first of a sine and a cosine builds both, as accurately as either needs.
        let spare = cx.spares.borrow_mut().remove(&pair);
        let is_enough = |value: &FunctionValue| {
            is_finished(value, cx)
                || error_of(value).share_of(&cx.site.demand.error) <= cx.allowance
        };
        if let Some(value) = spare.filter(is_enough) {
            return Ok(adopted(value, cx));
        }
        let other = target(twin, true, cx)?;
        let absolute = own.absolute.zip(other.absolute).map(|(a, b)| a.max(b));
        let both = AccuracyTarget { bits: own.bits.max(other.bits), absolute, ..own };
        let [sine, cosine] = called(sine_and_cosine, (sine, x, both), cx)?;
        let (value, spare) = if self.is_cosine { (cosine, sine) } else { (sine, cosine) };
        cx.spares.borrow_mut().insert(pair, spare);
        Ok(adopted(value, cx))
    }
}
