//! Finds the value of a formula that has no input, exactly or to as many bits as are asked for.

use super::enclose::PRECISIONS;
use super::interval::Enclosed;
use super::rational::dyadic;
use super::rewrite::forms;
use super::symbolic::Symbolic;
use super::wide::Wide;
use crate::spec::Tree;
use dashu_ratio::RBig;
use quorad_tables::{Dyadic, Interval};

/// A constant's magnitude lies within 2^±this.
const MOST_EXPONENT: isize = 16_000;
/// A dyadic number of more significant bits is enclosed as any other number is.
const MOST_EXACT_BITS: i32 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum ConstantValue {
    /// A zero, an infinity or a NaN.
    Special(f64),
    /// A number other than zero, which is a single point if it is known to be a short dyadic one.
    Finite(Interval),
}

/// Returns the value of a tree with no input. An interval's width is below 2^-bits of its magnitude,
/// where `bits` is at most 400. Returns `None` if the value cannot be decided so closely, or if its
/// magnitude is beyond 2^±16000.
pub fn constant(tree: &Tree, bits: u32) -> Option<ConstantValue> {
    let forms = forms(tree);
    let attempts = [attempt::<{ PRECISIONS[0] }>, attempt::<{ PRECISIONS[1] }>];
    attempts.into_iter().find_map(|attempt| forms.iter().find_map(|form| attempt(form, bits)))
}

fn attempt<const BITS: usize>(tree: &Tree, bits: u32) -> Option<ConstantValue> {
    let mut symbolic = Symbolic::<BITS>::new();
    let value = symbolic.evaluate(tree, &[])?;
    let [low, high] = match symbolic.enclosure(&value) {
        Enclosed::Special(special) => return Some(ConstantValue::Special(special)),
        Enclosed::Within(bounds) => bounds.map(|end| end_of_interval(&end)),
    };
    let (low, high) = (low?, high?);
    if let Some(exact) = value.as_rational().and_then(short_dyadic) {
        return Some(ConstantValue::Finite(Interval::point(exact)));
    }
    let least = low.abs().min(high.abs());
    let interval = Interval::new(low, high);
    (interval.width().scaled(bits as i32) < least).then_some(ConstantValue::Finite(interval))
}

/// Returns the number, unless it is zero or its magnitude is out of range.
fn end_of_interval<const BITS: usize>(end: &Wide<BITS>) -> Option<Dyadic> {
    end.parts(MOST_EXPONENT).map(|(significand, exponent)| dyadic(significand, exponent))
}

/// Returns the number, if its denominator is a power of two and it has few enough bits.
fn short_dyadic(number: &RBig) -> Option<Dyadic> {
    let places = number.denominator().trailing_zeros()?;
    let exact = dyadic(number.numerator(), -(places as isize));
    let is_short = exact.floor_log2()? - exact.lsb()? < MOST_EXACT_BITS;
    ((number.denominator() >> places).is_one() && is_short).then_some(exact)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::Formula;

    fn value(text: &str, bits: u32) -> Option<ConstantValue> {
        constant(text.parse::<Formula>().unwrap().tree(), bits)
    }

    #[test]
    fn a_dyadic_constant_is_a_point() {
        for (text, expected) in [
            ("0.1*5", 0.5),
            ("-3*2^-70", -3.0 * 0.5f64.powi(70)),
            ("hypot(3, -4) + hypot(0, -2)", 7.0),
            ("cbrt(-27/8)", -1.5),
            ("atan2(1, -1)/pi + atan2(-0, -2)/pi", -0.25),
            ("floor(-2.5) + 10*ceil(pi) + 100*trunc(-e)", -163.0),
            ("floor(cbrt(8))", 2.0),
            ("erf(erfinv(0.25))", 0.25),
            ("if(0.1*3 == 0.3, 1, 2) + if(0/0 != 1, 4, 8) + if(-0 < 0, 16, 32)", 37.0),
            ("if(sqrt(2) >= sqrt(2), 1, 0/0)", 1.0),
        ] {
            let point = Interval::point(Dyadic::from_f64(expected));
            assert_eq!(value(text, 400), Some(ConstantValue::Finite(point)), "{text}");
        }
        let long = Interval::point(Dyadic::one() + Dyadic::pow2(-900));
        assert_eq!(value("1 + 2^-900", 10), Some(ConstantValue::Finite(long)));
    }

    #[test]
    fn a_special_constant_keeps_its_sign() {
        for (text, expected) in [
            ("ceil(-0.5)", -0.0),
            ("trunc(-1/pi)", -0.0),
            ("floor(0.5)", 0.0),
            ("atan2(-0, 3)", -0.0),
            ("hypot(0/0, -1/0)", f64::INFINITY),
            ("erfinv(-1)", f64::NEG_INFINITY),
            ("cbrt(-1/0)", f64::NEG_INFINITY),
            ("erfinv(1.5)", f64::NAN),
            ("(-8)^(1/3)", f64::NAN),
        ] {
            let Some(ConstantValue::Special(found)) = value(text, 50) else { panic!("{text}") };
            assert_eq!(format!("{found:?}"), format!("{expected:?}"), "{text}");
        }
    }

    #[test]
    fn any_other_constant_is_enclosed_as_closely_as_asked() {
        for (text, near) in [
            ("0.1", 0.1),
            ("sqrt(2/pi)", 0.797_884_560_802_865_4),
            ("erfinv(0.5)", 0.476_936_276_204_469_9),
            ("erfinv(-1e-30)", -8.862_269_254_527_58e-31),
            ("erfinv(1 - 1e-20)", 6.601_580_622_355_143),
            ("atan2(-1, -2)", -2.677_945_044_588_987),
            ("cbrt(-2)", -1.259_921_049_894_873_2),
        ] {
            for bits in [20, 400] {
                let Some(ConstantValue::Finite(found)) = value(text, bits) else {
                    panic!("{text}")
                };
                assert!(found.width().is_positive());
                assert!(found.width().scaled(bits as i32) < found.magnitude());
                assert!((found.lo.to_f64() / near - 1.0).abs() < 1e-15, "{text}");
            }
        }
        for text in ["exp(20000)", "exp(-1e30)", "sin(1)^2 + cos(1)^2 - 1"] {
            assert_eq!(value(text, 20), None, "{text}");
        }
    }
}
