//! Gives a function the special cases that IEEE 754 asks for, where its definition would give
//! another result. For example, sqrt(x^2 + y^2) is a NaN at an infinity and a NaN, but hypot is not.

use super::contract::{Context, Influence, Operator, Site};
use super::sum::class_of_sum;
use crate::bound::Unproved;
use crate::build::Wire;
use crate::datapath::analysis::Extended::{self, Infinity, MinusInfinity};
use crate::datapath::analysis::{Demand, Digits, ValueRange, ValueSet};
use crate::datapath::real::{Class, Number};
use itertools::Itertools;
use quorad_tables::Dyadic;

/// An operator that passes its first operand on, but for some cases. Its other operands decide those.
#[derive(Debug)]
pub enum SpecialCase {
    /// A negative number becomes a NaN.
    NotNegative,
    /// The base of a power whose exponent is no integer. A negative number that is finite becomes a
    /// NaN, and any other loses its sign.
    FractionalBase,
    /// It is +inf if any other operand is infinite.
    InfiniteWith,
    /// It is -0 if the other operand is -inf.
    ZeroAtMinusInfinity,
    /// It is zero if the other operand is infinite.
    ZeroWithInfinity,
    /// A zero takes the sign of the other operand, which is zero there too.
    ZeroSignedAs,
    /// A zero or an infinity becomes 1.
    OneUnlessOrdinary,
    /// It is |x|^y, and the other operands are x, y and log|x|.
    Power,
    /// It equals the sum of the other operands wherever those are finite. They give its special
    /// values, and the sign of a zero.
    SumOf,
    /// It has the sign of the sum of the other operands wherever those are finite. Opposite infinities
    /// make it zero, so that it compares with zero as the two sides of a difference do.
    OrderOf,
}

impl SpecialCase {
    /// Whether the base of a power may have its sign set, so that it matters whether y is odd.
    fn may_have_sign(x: &ValueSet) -> bool {
        x.has_negative() || x.has_zero() && !x.has_only_plus_zero
    }
}

impl Operator for SpecialCase {
    fn name(&self) -> &'static str {
        "special"
    }

    fn spelled(&self, operands: &[String]) -> String {
        let deciding = if operands.len() == 1 { operands } else { &operands[1..] };
        format!("{}, but for special cases of {}", operands[0], deciding.join(", "))
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let value = operands[0];
        let with = |values: &ValueSet, extra: &[Extended]| {
            values.union(&ValueSet::new(extra.iter().map(ValueRange::point)))
        };
        // No special case arises from finite operands, but for a quotient or a power of zero.
        let if_infinite =
            |extra: &'static [Extended]| match operands[1..].iter().any(|x| x.has_infinity()) {
                true => with(value, extra),
                false => value.clone(),
            };
        match self {
            Self::NotNegative => value.within(&ValueRange::new(0.0, Infinity)),
            Self::FractionalBase => {
                let kept = |range: &ValueRange| !range.is_negative() || range.is_infinite();
                value.map(|range| kept(range).then(|| range.abs())).with_digits(value.digits)
            }
            Self::InfiniteWith => if_infinite(&[Infinity]),
            Self::ZeroAtMinusInfinity | Self::ZeroWithInfinity => with(value, &[Extended::zero()]),
            Self::ZeroSignedAs => value.clone().with_specials(value.may_be_nan, false),
            Self::OneUnlessOrdinary => {
                let one = ValueSet::new([ValueRange::point(1.0)])
                    .with_digits(Some(Digits { count: 1, lsb: 0 }));
                ValueSet::new(value.ordinary().cloned()).with_digits(value.digits).union(&one)
            }
            Self::Power => {
                let (x, y) = (operands[1], operands[2]);
                let is_one = y.has_zero() || y.has_infinity() || y.may_be_nan;
                let magnitudes = if is_one { with(value, &[1.0.into()]) } else { value.clone() };
                if Self::may_have_sign(x) { magnitudes.union(&-&magnitudes) } else { magnitudes }
            }
            Self::SumOf => if_infinite(&[Infinity, MinusInfinity]),
            Self::OrderOf => with(&if_infinite(&[Infinity, MinusInfinity]), &[Extended::zero()]),
        }
    }

    fn is_partial(&self) -> bool {
        matches!(self, Self::NotNegative | Self::FractionalBase | Self::Power)
    }

    fn needs(&self, &Site { ref operands, demand, .. }: &Site) -> Vec<Demand> {
        let others =
            |other: Demand| [vec![demand.clone()], vec![other; operands.len() - 1]].concat();
        match self {
            Self::NotNegative | Self::FractionalBase | Self::OneUnlessOrdinary => {
                vec![demand.keeping_sign()]
            }
            Self::InfiniteWith
            | Self::ZeroAtMinusInfinity
            | Self::ZeroWithInfinity
            | Self::ZeroSignedAs
            | Self::OrderOf => others(Demand::finiteness()),
            Self::SumOf => others(Demand::class()),
            Self::Power => {
                let (x, y) = (operands[1], operands[2]);
                let of_y = match (y.exact_digits(), y.greatest().floor_log2()) {
                    _ if !Self::may_have_sign(x) && !x.has_zero() && !x.may_be_nan => {
                        Demand::finiteness()
                    }
                    _ if !Self::may_have_sign(x) => Demand::class(),
                    (None, Some(top)) => Demand::odd(top.max(0) as u32 + 2),
                    _ => Demand::exact(),
                };
                let is_finite = !y.has_infinity() && !y.may_be_nan;
                let of_log = if is_finite { Demand::finiteness() } else { Demand::class() };
                vec![demand.clone(), Demand::class(), of_y, of_log]
            }
        }
    }

    fn influence(&self, operand: usize) -> Influence {
        if operand == 0 { Influence::Adds } else { Influence::Decides }
    }

    fn passes_on(&self) -> bool {
        true
    }

    fn can_round_to_odd(&self) -> bool {
        matches!(self, Self::SumOf | Self::NotNegative | Self::FractionalBase | Self::InfiniteWith)
    }

    fn hazard(&self) -> &'static str {
        "has a special case that an inexact value cannot be told from"
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (value, class) = (&operands[0], operands[0].class);
        let others = operands[1..].iter().map(|x| x.class).collect_vec();
        let (positive, one) =
            (Class::positive(cx.circuit), Number::constant(cx.circuit, &Dyadic::one()));
        let always = cx.circuit.flag(true);
        let nan = Class { nan: always, ..positive };
        let unless = |case: Wire<'g>, special, class| Class::choose(case, special, class);
        Ok(match self {
            Self::NotNegative => value.with_class(unless(class.sign & !class.zero, nan, class)),
            Self::FractionalBase => {
                let unsigned = Class { sign: positive.sign, ..class };
                value.with_class(unless(class.sign & !class.is_special(), nan, unsigned))
            }
            Self::InfiniteWith => {
                let is_infinite = others.iter().fold(!always, |any, x| any | x.infinite);
                Number {
                    class: unless(is_infinite, Class { infinite: always, ..positive }, class),
                    ..value.clone()
                }
            }
            Self::ZeroAtMinusInfinity => {
                let minus_zero = Class { sign: always, zero: always, ..positive };
                value.with_class(unless(others[0].infinite & others[0].sign, minus_zero, class))
            }
            Self::ZeroWithInfinity => value.with_class(unless(
                others[0].infinite,
                Class { zero: always, ..positive },
                class,
            )),
            Self::ZeroSignedAs => {
                let sign = class.zero.mux(others[0].sign, class.sign);
                Number { class: Class { sign, ..class }, ..value.clone() }
            }
            Self::OneUnlessOrdinary => Number::choose(class.zero | class.infinite, &one, value),
            Self::Power => {
                let (x, y, log) = (others[0], others[1], others[2]);
                // A larger exponent than its significand has bits makes y even.
                let limit = operands[2].digits().bits.width() as i32;
                let (whole, has_fraction) = operands[2].truncated(0, Some(limit));
                let has_fraction = (has_fraction & !y.infinite).named("y_has_fraction");
                let is_odd = (whole.field(0..1) & !has_fraction & !y.infinite).named("y_is_odd");
                let signed = Class { sign: x.sign & is_odd, ..class };
                let power =
                    value.with_class(unless(x.sign & !x.is_special() & has_fraction, nan, signed));
                let is_one = y.zero | log.zero & (y.infinite | y.nan & !x.sign);
                Number::choose(is_one.named("is_one"), &one, &power)
            }
            Self::SumOf => {
                let sum = class_of_sum(&others, cx.cancels_to_minus_zero);
                let zero = class.zero & !sum.nan & !sum.infinite;
                let sign = (zero | sum.infinite).mux(sum.sign, class.sign);
                Number { class: Class { sign, zero, ..sum }, ..value.clone() }
            }
            Self::OrderOf => {
                let sum = class_of_sum(&others, !always);
                let nan = others.iter().fold(!always, |any, x| any | x.nan);
                let special = Class { zero: sum.nan & !nan, nan, ..sum };
                value.with_class(unless(sum.nan | sum.infinite, special, class))
            }
        })
    }
}
