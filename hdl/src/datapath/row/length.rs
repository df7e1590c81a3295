//! The operators that count a row's elements. Rows may differ in length, so a mean needs that count.

use super::accumulator::RowShape;
use crate::bound::Unproved;
use crate::build::{Circuit, Fixed, Wire, constant_table};
use crate::datapath::analysis::{Demand, Digits, ValueRange, ValueSet};
use crate::datapath::operator::{ConstantLeaf, Context, Operator, Site};
use crate::datapath::real::{Class, Number, Real, Significand};
use crate::target::Device;
use itertools::Itertools;
use quorad_tables::{Dyadic, Interval};

/// A table of every length has at most this many words in logic, and this many in block RAM.
const MOST_WORDS: [u32; 2] = [64, 1024];

/// Adds `step` for each transfer, modulo 2^width.
fn count(circuit: &Circuit, step: u32, width: u32) -> Wire<'_> {
    circuit.scan("count", width, |count| count + circuit.constant(step, width)).at_row_end()
}

fn lengths(shape: RowShape) -> ValueRange {
    ValueRange::new(f64::from(shape.lanes), f64::from(shape.elements()))
}

/// How many elements the operand's row has.
#[derive(Debug)]
pub struct Length(pub RowShape);

impl Operator for Length {
    fn name(&self) -> &'static str {
        "length"
    }

    fn values(&self, _: &[&ValueSet]) -> ValueSet {
        let digits = Digits::down_to(self.0.lanes.trailing_zeros() as i32);
        ValueSet::new([lengths(self.0)]).with_digits(Some(digits))
    }

    fn needs(&self, _: &Site) -> Vec<Demand> {
        vec![Demand::finiteness()]
    }

    fn build<'g>(
        &self,
        _: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (lanes, elements, lsb) =
            (self.0.lanes, self.0.elements(), self.0.lanes.trailing_zeros());
        let length = Fixed::unsigned(
            count(cx.circuit, lanes >> lsb, elements.ilog2() + 1 - lsb),
            lsb as i32,
        );
        let length = length.assume_range(&Interval::integers(lanes as i32, elements as i32));
        Ok(Number::of_magnitude(Class::positive(cx.circuit), &length))
    }
}

/// A constant divided by the row's length. It is read from a table with an entry for each length.
#[derive(Debug)]
pub struct PerElement {
    pub shape: RowShape,
    /// What the reciprocal is multiplied by.
    pub factor: Dyadic,
}

impl PerElement {
    /// Whether the table is smaller than a normalizer and a reciprocal would be.
    pub fn suits(&self, device: &Device) -> bool {
        self.shape.transfers <= MOST_WORDS[usize::from(!device.ram_shapes.is_empty())]
    }
}

impl Operator for PerElement {
    fn name(&self) -> &'static str {
        "per_element"
    }

    fn spelled(&self, operands: &[String]) -> String {
        format!("{} / length({})", self.factor.to_f64(), operands[0])
    }

    fn effort(&self) -> f64 {
        0.25
    }

    fn values(&self, _: &[&ValueSet]) -> ValueSet {
        ValueSet::new(lengths(self.shape).recip().times(&ValueRange::point(self.factor.clone())))
    }

    fn needs(&self, _: &Site) -> Vec<Demand> {
        vec![Demand::finiteness()]
    }

    fn build<'g>(
        &self,
        _: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (RowShape { lanes, transfers }, bits) = (self.shape, cx.bits(1.0)?);
        let value = |count: u32| {
            let value =
                self.factor.div_floor(&Dyadic::from(i64::from(lanes * count)), ConstantLeaf::BITS);
            let exponent = value.floor_log2().expect("it is not zero");
            (value.scaled(-exponent) - Dyadic::one(), exponent)
        };
        // The count wraps, so the first word is that of the longest row.
        let (words, bias) = (transfers.next_power_of_two(), -value(transfers).1);
        let word = |count: u32| {
            let (fraction, exponent) =
                value(if (1..=transfers).contains(&count) { count } else { transfers });
            (Interval::point(fraction), Interval::integers(exponent + bias, exponent + bias))
        };
        let (fractions, exponents) = (0..words).map(word).multiunzip();
        let (address, lsb) = (count(cx.circuit, 1, words.ilog2()), -(bits as i32));
        let [(fraction, _), (exponent, _)] =
            constant_table(address, [(fractions, lsb), (exponents, 0)], "table");
        cx.spend_bits(bits);
        cx.method = "a table of every length".into();
        let significand = Significand::one_point(fraction.field(lsb..0));
        Ok(Real::new(Class::positive(cx.circuit), (exponent, bias), significand).into())
    }
}
