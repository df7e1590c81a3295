//! Adds up one term for each element of a row, at a transfer a cycle. The lanes' terms are added first,
//! and a *scan* then adds up the transfers. The loop of a scan must fit in one cycle.

use crate::build::{Fixed, Sum, Wire, any_of};
use crate::spec::Options;
use quorad_tables::Interval;

#[derive(Clone, Copy, Debug)]
pub struct RowShape {
    pub lanes: u32,
    /// The transfers of the longest row.
    pub transfers: u32,
}

impl RowShape {
    pub fn of(options: &Options) -> Self {
        Self { lanes: options.lanes, transfers: options.longest_row() / options.lanes }
    }

    pub fn elements(self) -> u32 {
        self.lanes * self.transfers
    }

    /// Whether a bit is set at any element of the row.
    pub fn any<'g>(self, name: &str, bit: Wire<'g>) -> Wire<'g> {
        if bit.constant().is_some() {
            return bit;
        }
        let lanes = (0..self.lanes).map(|lane| bit.in_lane(lane));
        let in_transfer = any_of(bit.circuit, lanes).named(&format!("{name}_in_lanes"));
        bit.circuit.scan(name, 1, |seen| seen | in_transfer).at_row_end()
    }

    /// The value of `x` in each lane.
    pub fn in_lanes<'g>(self, x: &Fixed<'g>) -> impl Iterator<Item = Fixed<'g>> {
        (0..self.lanes).map(|lane| Fixed { bits: x.bits.in_lane(lane), ..x.clone() })
    }

    /// Adds each transfer's `addend` to what is `kept` of the sum so far, which has its last place at
    /// 2^lsb. Returns the sum at the end of the row.
    pub fn accumulated<'g>(
        self,
        addend: &Fixed<'g>,
        lsb: i32,
        kept: impl FnOnce(&Fixed<'g>) -> Fixed<'g>,
    ) -> Fixed<'g> {
        let range = &addend.range * Interval::integers(0, self.transfers as i32);
        let shape = addend.floor(lsb).widened(&range);
        let weights = lsb..shape.end();
        let sum = addend.circuit().scan("sum", shape.bits.width(), |bits| {
            kept(&Fixed { bits, ..shape.clone() }).field(weights.clone()) + addend.field(weights)
        });
        Fixed { bits: sum.at_row_end(), ..shape }
    }
}

/// The exact sum of one transfer's terms.
pub fn sum_of_lanes<'g>(terms: impl Iterator<Item = Fixed<'g>>) -> Fixed<'g> {
    let sum = terms.map(|term| Sum::of(&term)).reduce(|a, b| a + b);
    sum.expect("there is a lane").exact().named("of_lanes")
}
