//! The operator that picks one element of a row. It works on the operands' encodings, so it is exact.

use crate::bound::Unproved;
use crate::build::Wire;
use crate::datapath::analysis::{Demand, ValueSet};
use crate::datapath::operator::{Context, InputLeaf, Operator, Site};
use crate::datapath::real::Number;
use crate::spec::Format;
use itertools::Itertools;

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

/// Keeps the row's first element. The top bit of the state is set once that element has been stored.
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
    // A scan starts at zero, which must stand for the least number.
    let flipped = |x: Wire<'g>| match (format.is_signed(), format.is_float()) {
        (false, _) => x,
        (true, false) => (!x.msb()).concat(x.resized(width - 1)),
        (true, true) => !x,
    };
    let of_lanes = (0..lanes).map(|lane| bits.in_lane(lane)).tree_reduce(greater);
    let of_lanes = of_lanes.expect("there is a lane").named("of_lanes");
    let state = circuit.scan("so_far", width, |state| flipped(greater(flipped(state), of_lanes)));
    // Reading it in a lane puts what follows after the buffer, which then holds only the encoding.
    flipped(state.at_row_end().in_lane(0)).named("of_row")
}
