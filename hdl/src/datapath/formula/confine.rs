//! Tells a number's wires what the analysis knows of its value, so that the operators after it have
//! no logic for a sign, an exponent or a special case that cannot occur.

use crate::build::Fixed;
use crate::datapath::analysis::{Demand, ErrorBound, Extended, ValueSet};
use crate::datapath::real::{Class, Encoding, Number};
use quorad_tables::{Dyadic, Interval};

/// Narrows `number`, which meets `demand` and stands for one of `values`.
pub fn confined<'g>(number: &Number<'g>, values: &ValueSet, demand: &Demand) -> Number<'g> {
    let (circuit, Class { sign, zero, infinite, nan, .. }) = (number.circuit(), number.class);
    let is_relative = demand.is_relative(values);
    let may_be_zero = values.has_zero() || !is_relative;

    // An absolute error may have given the number a sign that its exact value cannot have. Zero is
    // then nearer to that value.
    let known_sign = values.sign();
    let has_wrong_sign = match known_sign.filter(|_| !is_relative) {
        Some(known) => (sign ^ circuit.flag(known)) & !infinite & !nan,
        None => circuit.flag(false),
    };
    let is_always = |&known: &bool| {
        let zeros_agree = !values.has_zero() || !is_relative || values.has_only_plus_zero && !known;
        zeros_agree && values.ranges().all(|range| range.is_zero() || range.is_negative() == known)
    };
    let class = Class {
        sign: known_sign.filter(is_always).map_or(sign, |known| circuit.flag(known)),
        zero: (zero | has_wrong_sign) & circuit.flag(may_be_zero),
        infinite: infinite & circuit.flag(values.has_infinity()),
        nan: nan & circuit.flag(values.may_be_nan),
        ..number.class
    };
    if !values.has_ordinary() {
        return Number { class, ..Number::constant(circuit, &Dyadic::zero()) };
    }

    // A magnitude beyond the floor or the ceiling may have been replaced, so it has no bound there.
    let ErrorBound { relative, absolute } = &demand.error;
    let least =
        Some(values.least()).filter(|least| is_relative && demand.floor.scaled(2) <= *least);
    let least = least.map_or(Extended::zero(), |least| {
        let error = (&least * relative).max(absolute.clone());
        (least + -error).max(Extended::zero())
    });
    let greatest = match values.greatest() {
        greatest if greatest <= demand.ceiling => &greatest * relative + absolute + greatest,
        _ => Extended::Infinity,
    };
    let least_or_zero = if may_be_zero { Extended::zero() } else { least.clone() };

    let encoding = match &number.encoding {
        Encoding::Floating { exponent, bias, significand } => {
            let biased = |log: i32| Extended::from(f64::from(log + bias));
            let low = least.floor_log2().map(|log| biased(log + 1 - significand.end()));
            let high = greatest.floor_log2().map_or(Extended::Infinity, biased);
            let exponent = narrowed(exponent, &low.unwrap_or(Extended::MinusInfinity), &high);
            Encoding::Floating { exponent, bias: *bias, significand: significand.clone() }
        }
        Encoding::Magnitude(magnitude) => Encoding::Magnitude(narrowed(
            &magnitude.gated_by(!has_wrong_sign),
            &least_or_zero,
            &greatest,
        )),
        Encoding::Signed(value) => {
            let (lo, hi) = match known_sign {
                Some(false) => (least_or_zero, greatest),
                Some(true) => (-greatest, -least_or_zero),
                None => (-&greatest, greatest),
            };
            // The value's own sign bit is ready sooner than its class.
            let has_right_sign = known_sign
                .filter(|_| !is_relative)
                .map_or(circuit.flag(true), |known| value.is_negative() ^ circuit.flag(!known));
            Encoding::Signed(narrowed(&value.gated_by(has_right_sign), &lo, &hi))
        }
    };
    Number { class, encoding }
}

/// The same number, known to lie from `lo` to `hi`. If it never can, its value is never used.
fn narrowed<'g>(x: &Fixed<'g>, lo: &Extended, hi: &Extended) -> Fixed<'g> {
    let lo = lo.finite().map_or(x.range.lo.clone(), |lo| lo.max(&x.range.lo).ceil_to(x.lsb));
    let hi = hi.finite().map_or(x.range.hi.clone(), |hi| hi.min(&x.range.hi).floor_to(x.lsb));
    if lo <= hi { x.assume_range(&Interval::new(lo, hi)) } else { x.clone() }
}
