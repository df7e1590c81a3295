//! The operators with no operands: an input port, and a constant.

use super::contract::{Context, Operator, Site};
use crate::bound::Unproved;
use crate::build::{Fixed, Wire};
use crate::datapath::analysis::{Demand, Digits, ErrorBound, Extended, ValueRange, ValueSet};
use crate::datapath::real::{Class, Number, Real};
use crate::datapath::shell::unpack;
use crate::spec::{Float, Format, Promise, Span, SpanPart, Subnormals};
use crate::value::{ConstantValue, OperandSet};
use quorad_tables::{Dyadic, Interval};

/// The operand port at `position`.
#[derive(Clone, Debug)]
pub struct InputLeaf {
    pub position: usize,
    pub name: String,
    pub format: Format,
    /// What `--range` promises of it.
    pub span: Option<Span>,
    pub subnormals: Subnormals,
}

impl InputLeaf {
    fn numbers(&self) -> Span {
        self.span.unwrap_or(Span::new(self.format, None, None, true))
    }

    pub fn operands(&self) -> OperandSet {
        let may_be_nan = self.span.is_none() && self.format.has_nan();
        OperandSet { span: self.numbers(), subnormals: self.subnormals, may_be_nan }
    }

    /// The number that `bits` encode, where they are one of this port's operands.
    pub fn read<'g>(&self, bits: Wire<'g>, cx: &Context<'_, 'g>) -> Number<'g> {
        let fixed = match self.format {
            Format::Float(float) => return self.unpacked(bits, float, cx).into(),
            Format::Fixed(fixed) => fixed,
        };
        let (value, promised) =
            (Fixed::in_format(bits, fixed), self.numbers().values().expect("it has numbers"));
        Number::of_signed(Class::positive(cx.circuit), &value.assume_range(&promised))
    }

    /// Unpacks a float. It saves the normalizer to read a subnormal as if it had a leading one, which
    /// keeps its order among the numbers. That serves if all subnormals lie below the floor, or if
    /// the formula only passes them on.
    fn unpacked<'g>(&self, bits: Wire<'g>, float: Float, cx: &Context<'_, 'g>) -> Real<'g> {
        let normal = Extended::pow2(float.min_exponent());
        let promise = self.span.and_then(|span| Promise::new(&span, self.subnormals));
        let read = |subnormals, promise| unpack(&self.name, bits, self.format, subnormals, promise);
        let has_both = cx.site.values.least() < normal && normal <= cx.site.values.greatest();
        if !has_both || cx.site.demand.floor < normal && !cx.passes_subnormals {
            return read(self.subnormals, promise);
        }
        let flushed = read(Subnormals::Flush, None);
        let field = bits.window(float.fraction_bits as i32..self.format.width() as i32 - 1);
        let class = Class { zero: flushed.class.zero & !flushed.fraction().any(), ..flushed.class };
        Real { class, exponent: Fixed::unsigned(field, 0), ..flushed }
    }
}

impl Operator for InputLeaf {
    fn name(&self) -> &'static str {
        "input"
    }

    fn values(&self, _: &[&ValueSet]) -> ValueSet {
        let format = self.format;
        let ranges = self.numbers().parts(self.subnormals).map(|(negative, part)| {
            let magnitudes = match part {
                SpanPart::Zero => ValueRange::point(0.0),
                SpanPart::Ranks([lo, hi]) => {
                    ValueRange::new(format.magnitude(lo), format.magnitude(hi))
                }
                SpanPart::Infinity => ValueRange::point(Extended::Infinity),
            };
            magnitudes.negated_if(negative)
        });
        let count = format.normalized_fraction_bits() + 1;
        let digits = Digits { count, lsb: format.exponents(Subnormals::Keep).low };
        ValueSet::new(ranges)
            .with_digits(Some(digits))
            .with_specials(self.operands().may_be_nan, !format.is_float())
    }

    fn needs(&self, _: &Site) -> Vec<Demand> {
        Vec::new()
    }

    fn only_selects(&self) -> bool {
        true
    }

    fn can_round_to_odd(&self) -> bool {
        true
    }

    fn build<'g>(
        &self,
        _: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        Ok(self.read(cx.ports[self.position], cx))
    }
}

/// A part of a formula in which no input occurs.
#[derive(Debug)]
pub struct ConstantLeaf(pub ConstantValue);

impl ConstantLeaf {
    /// A constant is enclosed to this many bits.
    pub const BITS: u32 = 400;
}

impl Operator for ConstantLeaf {
    fn name(&self) -> &'static str {
        "constant"
    }

    /// A bit more of a constant costs little.
    fn effort(&self) -> f64 {
        0.125
    }

    fn values(&self, _: &[&ValueSet]) -> ValueSet {
        match self.0 {
            ConstantValue::Finite(ref value) => {
                let bits =
                    value.lo.floor_log2().zip(value.lo.lsb()).filter(|_| value.lo == value.hi);
                let digits = bits.map(|(top, lsb)| Digits { count: (top + 1 - lsb) as u32, lsb });
                ValueSet::new([value.clone().into()]).with_digits(digits)
            }
            ConstantValue::Special(special) => {
                let magnitude = if special == 0.0 { Extended::zero() } else { Extended::Infinity };
                let range = ValueRange::point(magnitude).negated_if(special < 0.0);
                ValueSet::new((!special.is_nan()).then_some(range))
                    .with_specials(special.is_nan(), special.is_sign_positive())
            }
        }
    }

    fn needs(&self, _: &Site) -> Vec<Demand> {
        Vec::new()
    }

    fn only_selects(&self) -> bool {
        true
    }

    fn can_round_to_odd(&self) -> bool {
        true
    }

    fn most_bits(&self) -> u32 {
        Self::BITS - 16
    }

    fn build<'g>(
        &self,
        _: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let circuit = cx.circuit;
        let value = match self.0 {
            ConstantValue::Finite(ref value) => value,
            ConstantValue::Special(special) => {
                let [sign, infinite, nan] =
                    [special.is_sign_negative(), special.is_infinite(), special.is_nan()]
                        .map(|is| circuit.flag(is));
                let class = Class { sign, infinite, nan, ..Class::positive(circuit) };
                return Ok(Number::of_magnitude(class, &Fixed::integer(circuit, 0)));
            }
        };
        let Some(bits) = cx.budget(1.0).bits() else {
            return Ok(Number::constant(circuit, &value.lo));
        };
        // Both ways of rounding are less than 2^lsb from the constant.
        let lsb = value.lo.floor_log2().unwrap_or(0) - bits as i32;
        let [below, above] = [value.lo.floor_to(lsb + 1), value.hi.ceil_to(lsb + 1)];
        let rounded = match cx.site.demand.is_odd {
            true if &above - &below > Dyadic::pow2(lsb + 1) => return Err(Unproved::OutsideWindow),
            true => Interval::new(below, above).midpoint(),
            false => (&value.lo + Dyadic::pow2(lsb - 1)).floor_to(lsb),
        };
        let error = (value - Interval::point(rounded.clone())).magnitude();
        cx.spend(&ErrorBound::relative(Extended::from(error) / value.lo.abs().min(value.hi.abs())));
        Ok(Number::constant(circuit, &rounded))
    }
}
