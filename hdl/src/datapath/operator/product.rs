//! The multiplication operator. The relative errors of its factors add, and a factor's absolute
//! error is multiplied by the other factor.
//!
//! It multiplies in fixed point if both factors are held so and that is not much wider, and
//! otherwise multiplies their significands. The multiplier omits as many low bits as it may.

use super::contract::{Context, Operator, Site};
use crate::bound::{Derivation, Tap, Unproved, Value, part};
use crate::build::{Fixed, Sum};
use crate::datapath::analysis::{Demand, ErrorBound, Extended, LastPlace, ValueRange, ValueSet};
use crate::datapath::method::operand_taps;
use crate::datapath::real::{Class, Number, Real};
use crate::datapath::shell::Derived;
use quorad_tables::{Dyadic, Interval};

/// Dropping the low bits of a factor may cost this part of the budget.
const FACTOR_SHARE: f64 = 0.125;
/// Fixed point is used if its product has at most this many bits more than the whole product of two
/// significands. That is about what the normalizers would cost.
const MOST_ADDED_BITS: i32 = 8;

/// The error that is claimed of a product is this much more than its bound, so that a prover whose
/// intervals are slightly wider can confirm it.
const CLAIM_MARGIN: f64 = 1.0 / 64.0;
/// The part of their usual errors that the factors of a finished product may have.
const FINISHED_SHARE: f64 = 0.68;

#[derive(Debug)]
pub struct Product;

/// The demand on a factor, given that on the product and the values of the `other` factor.
pub fn demand_on_factor(product: &Demand, other: &ValueSet) -> Demand {
    // The other factor may itself be lowered to its ceiling, or raised to its floor. So `least` is at most
    // the square root of the product's ceiling, and `greatest` is at least that of its floor. That puts each
    // factor's ceiling above the first root, and its floor below the second.
    let root = |limit: &Extended| limit.floor_log2().map(|log| Extended::pow2(log / 2));
    let least = root(&product.ceiling).into_iter().fold(other.least(), Extended::min);
    let greatest = root(&product.floor).into_iter().fold(other.greatest(), Extended::max);
    let absolute = &product.error.absolute / &greatest;
    let demand = Demand::of(ErrorBound { absolute, ..product.error.clone() })
        .between((&product.floor / greatest).scaled(-2), (&product.ceiling / least).scaled(2));
    // Beside an infinity, the sign of a factor matters however small it is.
    if other.has_infinity() { demand.keeping_sign() } else { demand }
}

impl Operator for Product {
    fn name(&self) -> &'static str {
        "product"
    }

    fn spelled(&self, operands: &[String]) -> String {
        operands.join(" * ")
    }

    fn effort(&self) -> f64 {
        1.0
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let (a, b) = (operands[0], operands[1]);
        let digits = a.digits.zip(b.digits).map(|(a, b)| a.times(b));
        a.combine(b, ValueRange::times).with_digits(digits)
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        let finishes = matches!(site.demand.last_place, Some(LastPlace::Float(_)));
        let error = site.demand.error.times(if finishes { FINISHED_SHARE } else { 1.0 });
        let demand = Demand { error, ..site.demand.clone() };
        site.operands.iter().rev().map(|other| demand_on_factor(&demand, other)).collect()
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (a, b) = (&operands[0], &operands[1]);
        let class = Class::product(a.class, b.class).named();
        if !cx.site.values.has_ordinary() {
            return Ok(Number { class, ..Number::constant(cx.circuit, &Dyadic::zero()) });
        }
        let budget = cx.budget(1.0);
        let fixed_bits = |a: &Fixed<'g>, b: &Fixed<'g>| {
            a.end() + b.end() - budget.lsb().unwrap_or(i32::MIN).max(a.lsb + b.lsb)
        };
        let most_bits = budget.bits().map_or(i32::MAX, |bits| 2 * bits as i32 + MOST_ADDED_BITS);
        match (a.magnitude(), b.magnitude()) {
            (Some(x), Some(n)) if fixed_bits(&x, &n) <= most_bits => {
                in_fixed_point(class, [a, b], cx)
            }
            _ => in_floating_point(class, [a.real(), b.real()], cx),
        }
    }
}

/// Multiplies in two's complement if a factor is held so, and otherwise multiplies the magnitudes.
fn in_fixed_point<'g>(
    class: Class<'g>,
    [a, b]: [&Number<'g>; 2],
    cx: &mut Context<'_, 'g>,
) -> Result<Number<'g>, Unproved> {
    let is_square = a.digits().bits.signal() == b.digits().bits.signal();
    let is_signed = !is_square && [a, b].iter().any(|factor| factor.digits().is_signed());
    let factors = [a, b].map(|x| if is_signed { x.signed() } else { x.magnitude() });
    let factors = factors.map(|factor| factor.expect("it is in fixed point"));
    let tolerance = cx.budget(1.0).absolute.finite().cloned().unwrap_or_default();
    let (product, error) = truncated(class, &factors, &tolerance, Dyadic::zero(), cx)?;
    let is_exact = error.is_zero();
    cx.spend(&ErrorBound::absolute(error));
    let number = match is_signed {
        true => Number::of_signed(class, &product),
        false => Number::of_magnitude(Class { zero: cx.circuit.flag(false), ..class }, &product),
    };
    // The factors say sooner than an exact product does whether it is zero.
    Ok(if is_exact { Number { class, ..number } } else { number })
}

/// Computes (x 2^E) (n 2^F) = (x n) 2^(E + F), with x and n in [1, 2).
fn in_floating_point<'g>(
    class: Class<'g>,
    [a, b]: [Real<'g>; 2],
    cx: &mut Context<'_, 'g>,
) -> Result<Number<'g>, Unproved> {
    let exponent = (Sum::of(&a.exponent) + Sum::of(&b.exponent)).exact().named("exponent");
    let factors = [a.significand.value, b.significand.value];
    // To finish the product, a constant keeps it from being too small, and it must not then be too
    // large by a last place. Factors with a relative error d move it by up to 4 d, though by only
    // 2 d in the lower binade, where the last place is smallest.
    let finish = cx.float_to_finish().and_then(|(bits, error)| {
        let d = error * Dyadic::from_f64(FINISHED_SHARE);
        let slack = Dyadic::pow2(-bits) - &d * Dyadic::from(6);
        let grain = slack.floor_log2().filter(|_| slack.is_positive())? - 2;
        let raise = (d.scaled(2) + slack - Dyadic::pow2(grain - 4)).floor_to(grain);
        Some((&raise - d.scaled(2), raise))
    });
    cx.is_finished = finish.is_some();
    // The product is at least 1, so its absolute error bounds its relative one.
    let allowed = || cx.budget(1.0).relative.finite().cloned().unwrap_or_default();
    let (tolerance, raise) = finish.unwrap_or_else(|| (allowed(), Dyadic::zero()));
    let (product, error) = truncated(class, &factors, &tolerance, raise, cx)?;
    cx.spend(&ErrorBound::relative(error));
    let bias = a.bias + b.bias;
    if let Some(derived) = &mut cx.derived {
        derived.exponent = (Tap::new(&exponent), bias);
    }
    // The product of the two leading ones is never omitted, and no omission adds anything.
    let significand = product.assume_range(&Interval::integers(1, 8));
    Ok(Real::new(class, (exponent, bias), significand.into()).into())
}

/// Builds a product that loses at most `tolerance`, and adds `raise` to it. Returns it with a bound on
/// what it loses.
fn truncated<'g>(
    class: Class<'g>,
    factors: &[Fixed<'g>; 2],
    tolerance: &Dyadic,
    raise: Dyadic,
    cx: &mut Context<'_, 'g>,
) -> Result<(Fixed<'g>, Dyadic), Unproved> {
    // Drop the bits of each factor that cannot matter.
    let mut dropped = Dyadic::zero();
    let [x, n] = [0, 1].map(|at| {
        let (factor, other) = (&factors[at], &factors[1 - at].range);
        let unit = Extended::from(tolerance.clone()) * FACTOR_SHARE / other.magnitude();
        let lsb = unit.floor_log2().filter(|&lsb| lsb > factor.lsb);
        lsb.map_or(factor.clone(), |lsb| {
            dropped = &dropped + Dyadic::pow2(lsb) * other.magnitude();
            factor.floor(lsb)
        })
    });

    // Half of what is left goes to the last rounding down, and the rest to omitted bits.
    // A product that is raised is truncated later.
    let left = part(&(tolerance - &dropped), 1.0 - CLAIM_MARGIN);
    let lsb =
        left.floor_log2().map(|log| log - 1).filter(|&lsb| lsb > x.lsb + n.lsb && raise.is_zero());
    let omitted = match lsb {
        None if raise.is_zero() => Dyadic::zero(),
        _ => left - lsb.map_or(Dyadic::zero(), Dyadic::pow2),
    };
    let mut derivation = Derivation { operands: operand_taps(&x, Some(&n)), ..Default::default() };
    let is_square = x.bits.signal() == n.bits.signal() && x.lsb == n.lsb;
    let (x, n) = (Value::new("x", x), Value::new("n", n));
    let term = if is_square { x.square() } else { &x * &n };
    let p = derivation.build("p", term, lsb, &omitted, raise.clone());

    // Record the claim that a prover can check.
    let lost = (&p.cut.range - Interval::point(raise.clone())).magnitude();
    let error = part(&lost, 1.0 + CLAIM_MARGIN);
    if !error.is_zero() {
        derivation.require(p.cut.clone(), Interval::point(raise).widened(&error))?;
    }
    let result = Real::unscaled(class, p.stored.clone());
    cx.derived = Some(Derived::new(&result, derivation, p.cut.range.clone()));
    cx.method = if error.is_zero() { "a full multiplier" } else { "a truncated multiplier" }.into();
    Ok((p.stored, error + dropped))
}
