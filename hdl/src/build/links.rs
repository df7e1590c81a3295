//! Builds the wires by which one operation's logic reaches other lanes, and the other transfers of a
//! row. Each is a [`Link`], which a later pass resolves.

use super::circuit::{Circuit, Wire};
use crate::ir::{Link, Op};

impl<'g> Wire<'g> {
    /// The value that this wire has in one lane.
    pub fn in_lane(self, lane: u32) -> Self {
        self.linked(Link::InLane(lane))
    }

    /// The value that this wire has at the last transfer of the row.
    pub fn at_row_end(self) -> Self {
        self.linked(Link::RowEnd)
    }

    /// The same value, for logic that is to be built anew and not shared with its other readers.
    pub fn again(self) -> Self {
        self.linked(Link::Again)
    }

    /// Passes the bits that are not constants through a link.
    fn linked(self, link: Link) -> Self {
        self.unary(Op::Link(link), |bit| bit.is_constant().then_some(bit))
    }
}

impl Circuit {
    /// The wire that has the first of these values in lane 0, the second in lane 1, and so on.
    pub fn by_lane<'g>(&'g self, values: &[Wire<'g>]) -> Wire<'g> {
        self.apply(Op::Link(Link::ByLane), values, values[0].width())
    }

    /// Builds a *scan*, which is a state that is zero before each row, and that `next` changes at each
    /// transfer. Returns the state after this transfer.
    pub fn scan<'g>(
        &'g self,
        name: &str,
        width: u32,
        next: impl FnOnce(Wire<'g>) -> Wire<'g>,
    ) -> Wire<'g> {
        let before = self.register(width);
        let next = next(before).named(&format!("next_{name}"));
        let after = self.apply(Op::Link(Link::Scanned), &[next], width).named(name);
        self.drive(before, after, self.flag(true), self.flag(false));
        after
    }
}
