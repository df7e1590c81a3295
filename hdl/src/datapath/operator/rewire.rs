//! The operators that only change how a number's wires are read. They add no error.

use super::contract::{Context, Operator, Site};
use crate::bound::Unproved;
use crate::build::Sum;
use crate::datapath::analysis::{Demand, Digits, ErrorBound, Extended, ValueRange, ValueSet};
use crate::datapath::real::{Class, Encoding, Number};

#[derive(Debug)]
pub enum Rewire {
    Negate,
    Abs,
    /// Multiplies by 2 to this power.
    Scale(i32),
    /// Passes on a number whose value matters only where it is one of these, as in a branch of an
    /// `if`. The operators after it can then leave out the logic for the others.
    Assume(ValueSet),
}

impl Operator for Rewire {
    fn name(&self) -> &'static str {
        match self {
            Self::Negate => "neg",
            Self::Abs => "abs",
            Self::Scale(_) => "scaled",
            Self::Assume(_) => "assumed",
        }
    }

    fn spelled(&self, operands: &[String]) -> String {
        match (self, &operands[0]) {
            (Self::Negate, x) => format!("-{x}"),
            (Self::Abs, x) => format!("abs({x})"),
            (Self::Scale(k), x) => format!("{x} * 2^{k}"),
            (Self::Assume(_), x) => x.clone(),
        }
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let x = operands[0];
        match *self {
            Self::Negate => -x,
            Self::Abs => x.abs(),
            Self::Scale(k) => x
                .times(ValueRange::point(Extended::pow2(k)))
                .with_digits(x.digits.map(|digits| digits.times(Digits { count: 1, lsb: k }))),
            Self::Assume(ref values) => values.clone(),
        }
    }

    fn needs(&self, &Site { values, demand, .. }: &Site) -> Vec<Demand> {
        let Demand { error, floor, ceiling, .. } = demand;
        vec![match *self {
            Self::Negate | Self::Abs => demand.clone(),
            Self::Scale(k) => {
                let error = ErrorBound { absolute: error.absolute.scaled(-k), ..error.clone() };
                Demand { error, ..demand.clone() }.between(floor.scaled(-k), ceiling.scaled(-k))
            }
            Self::Assume(_) => demand.no_wider_than(values),
        }]
    }

    fn passes_on(&self) -> bool {
        !matches!(self, Self::Scale(_))
    }

    fn scales_by(&self) -> Option<i32> {
        Some(if let Self::Scale(k) = self { *k } else { 0 })
    }

    fn only_selects(&self) -> bool {
        self.passes_on()
    }

    fn can_round_to_odd(&self) -> bool {
        true
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let x = &operands[0];
        let with_sign = |sign| Class { sign, ..x.class };
        Ok(match (self, &x.encoding) {
            (Self::Negate, Encoding::Signed(value)) if value.is_signed() => {
                let encoding = Encoding::Signed((-Sum::of(value)).exact());
                Number { class: with_sign(!x.class.sign), encoding }
            }
            (Self::Negate, _) => x.with_class(with_sign(!x.class.sign)),
            (Self::Abs, _) => x.with_class(with_sign(cx.circuit.flag(false))),
            (Self::Scale(k), _) => x.scaled(*k),
            (Self::Assume(_), _) => x.clone(),
        })
    }
}
