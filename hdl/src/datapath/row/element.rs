//! The operators that count a row's elements, or pick one of them. They work on the operands'
//! encodings, so they are exact.

use super::accumulator::RowShape;
use crate::bound::Unproved;
use crate::build::{Fixed, Wire};
use crate::datapath::analysis::{Demand, Digits, ValueRange, ValueSet};
use crate::datapath::operator::{Context, InputLeaf, Operator, Site};
use crate::datapath::real::{Class, Number};
use crate::spec::Format;
use itertools::Itertools;
use quorad_tables::Interval;

#[derive(Clone, Copy, Debug)]
pub enum Pick {
    /// The element itself, unpacked a second time. A buffer then holds only its encoding.
    Same,
    First,
    /// If the row has a NaN, this is any of its elements.
    Greatest,
}

/// One element of the operand's row.
#[derive(Debug)]
pub struct Picked {
    pub pick: Pick,
    pub leaf: InputLeaf,
    pub lanes: u32,
}

impl Operator for Picked {
    fn name(&self) -> &'static str {
        match self.pick {
            Pick::Same => "buffered",
            Pick::First => "first",
            Pick::Greatest => "maximum",
        }
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        operands[0].clone()
    }

    fn needs(&self, _: &Site) -> Vec<Demand> {
        vec![Demand::finiteness()]
    }

    fn build<'g>(
        &self,
        _: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let bits = cx.ports[self.leaf.position];
        let picked = match self.pick {
            Pick::Same => bits.again(),
            Pick::First => first(bits),
            Pick::Greatest => greatest(bits, self.leaf.format, self.lanes),
        };
        Ok(self.leaf.read(picked, cx))
    }
}

/// The state is the first element, under a bit that says that it has come.
fn first(bits: Wire<'_>) -> Wire<'_> {
    let (circuit, width) = (bits.circuit, bits.width());
    let state = circuit.scan("element", width + 1, |state| {
        circuit.flag(true).concat(state.msb().mux(state.resized(width), bits.in_lane(0)))
    });
    state.resized(width)
}

fn greatest<'g>(bits: Wire<'g>, format: Format, lanes: u32) -> Wire<'g> {
    let (circuit, width) = (bits.circuit, bits.width());
    // As unsigned integers, negative numbers come last, and negative floats in reverse order.
    let greater = |a: Wire<'g>, b: Wire<'g>| {
        let signs = if format.is_float() { a.msb() | b.msb() } else { a.msb() ^ b.msb() };
        (a.less(b) ^ signs & circuit.flag(format.is_signed())).mux(b, a)
    };
    let least = match (format.is_signed(), format.is_float()) {
        (false, _) => circuit.zeros(width),
        (true, false) => circuit.flag(true).top(width),
        (true, true) => !circuit.zeros(width),
    };
    let of_lanes = (0..lanes).map(|lane| bits.in_lane(lane)).tree_reduce(greater);
    let of_lanes = of_lanes.expect("there is a lane").named("of_lanes");
    // A scan starts at zero, which must stand for the least number.
    let state = circuit.scan("so_far", width, |state| greater(state ^ least, of_lanes) ^ least);
    (state.at_row_end() ^ least).named("of_row")
}

/// How many elements the operand's row has.
#[derive(Debug)]
pub struct Length(pub RowShape);

impl Operator for Length {
    fn name(&self) -> &'static str {
        "length"
    }

    fn values(&self, _: &[&ValueSet]) -> ValueSet {
        let (lanes, elements) = (self.0.lanes, self.0.elements());
        ValueSet::new([ValueRange::new(f64::from(lanes), f64::from(elements))])
            .with_digits(Some(Digits::down_to(lanes.trailing_zeros() as i32)))
    }

    fn needs(&self, _: &Site) -> Vec<Demand> {
        vec![Demand::finiteness()]
    }

    fn build<'g>(
        &self,
        _: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (circuit, lanes, elements) = (cx.circuit, self.0.lanes, self.0.elements());
        let lsb = lanes.trailing_zeros();
        let width = elements.ilog2() + 1 - lsb;
        let count =
            circuit.scan("count", width, |count| count + circuit.constant(lanes >> lsb, width));
        let count = Fixed::unsigned(count.at_row_end(), lsb as i32);
        let count = count.assume_range(&Interval::integers(lanes as i32, elements as i32));
        Ok(Number::of_magnitude(Class::positive(circuit), &count))
    }
}
