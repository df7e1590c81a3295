//! Adds rows of bits in a tree of carry chains, which suits an FPGA.
//!
//! Rows that do not overlap are first joined into one. Then the two rows that settle earliest are
//! added, again and again, so that a late row passes through few adders. A *compact* sum instead
//! takes the two rows that need the shortest adder. A bit of *weight* w is worth 2^w.

use super::circuit::Wire;
use itertools::Itertools;

/// The unsigned number `bits * 2^weight`, added or subtracted.
#[derive(Clone, Copy)]
pub struct Row<'g> {
    pub(super) bits: Wire<'g>,
    pub(super) weight: i32,
    pub(super) negative: bool,
    /// When it settles, in units of two adder delays.
    level: i32,
    /// The key by which rows are added, the lowest first. It equals `level`, but counts half adder
    /// delays if the unit optimizes latency.
    order: i32,
}

impl<'g> Row<'g> {
    /// The row without its constant zeros at either end, or `None` if it is always zero.
    pub fn new(bits: Wire<'g>, weight: i32, negative: bool) -> Option<Self> {
        if bits.is_never() {
            return None;
        }
        let (circuit, low) = (bits.circuit, bits.trailing_zeros());
        let adder_delays = circuit.depth(&bits.signal()) / circuit.device.adder_ns;
        let level = (adder_delays / 2.0) as i32;
        let order =
            if circuit.device.optimizes_latency { (2.0 * adder_delays) as i32 } else { level };
        let (bits, weight) = (bits.slice(low..bits.significant_width()), weight + low as i32);
        Some(Self { bits, weight, negative, level, order })
    }

    /// The weight just above its top bit.
    pub(super) fn end(&self) -> i32 {
        self.weight + self.bits.width() as i32
    }

    /// Its bits of weights `low..end`, with zeros where it has none.
    pub fn columns(&self, low: i32, end: i32) -> Wire<'g> {
        self.bits.window(low - self.weight..end - self.weight)
    }

    /// Can the two be joined into one row? They must have the same sign and must not overlap.
    fn fits_beside(&self, other: &Self) -> bool {
        self.negative == other.negative
            && (self.end() <= other.weight || other.end() <= self.weight)
    }

    /// Joins two rows that do not overlap into one, which needs no adder.
    fn joined_with(&self, other: &Self) -> Self {
        let (weight, end) = (self.weight.min(other.weight), self.end().max(other.end()));
        let bits = self.columns(weight, end) | other.columns(weight, end);
        let (level, order) = (self.level.max(other.level), self.order.max(other.order));
        Self { bits, weight, negative: self.negative, level, order }
    }
}

/// The sum modulo 2^end as one added row, or `None` if it is always zero.
pub fn add_rows(rows: Vec<Row<'_>>, end: i32) -> Option<Row<'_>> {
    let mut rows = joined(rows);
    while rows.len() > 1 {
        let first = rows.iter().position_min_by_key(|row| (row.order, row.weight))?;
        let a = rows.remove(first);
        // Choose the earliest partner. Among those, prefer one of several bits, then one of the
        // same sign, then the nearest in weight.
        let preference = |b: &Row<'_>| {
            let lone_bit = b.bits.width() == 1;
            (b.order, lone_bit, b.negative != a.negative, (b.weight - a.weight).abs())
        };
        let b = rows.remove(rows.iter().position_min_by_key(|b| preference(b))?);
        let sum = add_with_spare_bit(a, b, &mut rows, end);
        rows.extend(sum);
    }
    let row = rows.pop()?;
    if !row.negative {
        return Some(row);
    }
    // The last row is a subtracted one, so negate it.
    let bits = row.columns(row.weight, end);
    Row::new(bits.circuit.zeros(bits.width()) - bits, row.weight, false)
}

/// As [`add_rows`], but with as few adder cells as a greedy choice gives. Short rows are then
/// gathered before they meet a long one, which may take longer.
pub fn add_rows_compactly(mut rows: Vec<Row<'_>>, end: i32) -> Option<Row<'_>> {
    // A difference runs to the top of the sum. Elsewhere only the overlap and its carries count.
    let cells = |a: &Row<'_>, b: &Row<'_>| match (a.negative, b.negative) {
        (true, false) => end - a.weight,
        (false, true) => end - b.weight,
        _ if a.fits_beside(b) => 0,
        _ => (a.end().max(b.end()) + 1).min(end) - a.weight.max(b.weight),
    };
    // A pair that settles a level later counts as this many cells longer.
    const CELLS_PER_LEVEL: i32 = 2;
    rows = joined(rows);
    while rows.len() > 2 {
        let cost = |&(first, second): &(usize, usize)| {
            let (a, b) = (&rows[first], &rows[second]);
            cells(a, b) + CELLS_PER_LEVEL * a.level.max(b.level)
        };
        let (first, second) = (0..rows.len()).tuple_combinations().min_by_key(cost)?;
        let (b, a) = (rows.remove(second), rows.remove(first));
        let sum = match a.fits_beside(&b) {
            true => Some(a.joined_with(&b)),
            false => add_with_spare_bit(a, b, &mut rows, end),
        };
        rows.extend(sum);
    }
    add_rows(rows, end)
}

/// Joins rows that do not overlap, and returns the rows that are left. It does not join an early
/// row to one that is two or more levels later if the early one can be added to others meanwhile.
pub(super) fn joined(rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    // A row is crowded if at least two others settle no later than it does.
    let crowded = |row: &Row<'_>| rows.iter().filter(|other| other.level <= row.level).count() > 2;
    let mut joined: Vec<Row<'_>> = Vec::new();
    for row in rows.iter().sorted_by_key(|row| row.weight) {
        let suits = |other: &&mut Row<'_>| {
            let earlier = if other.level < row.level { &**other } else { row };
            other.fits_beside(row) && ((other.level - row.level).abs() < 2 || !crowded(earlier))
        };
        match joined.iter_mut().filter(suits).max_by_key(|other| other.end()) {
            Some(other) => *other = other.joined_with(row),
            None => joined.push(*row),
        }
    }
    joined
}

/// Adds two rows modulo 2^end. It also takes a third row from `rest` if one of the three is a
/// single bit in the adder's lowest column, which can then be the carry in.
fn add_with_spare_bit<'g>(
    a: Row<'g>,
    b: Row<'g>,
    rest: &mut Vec<Row<'g>>,
    end: i32,
) -> Option<Row<'g>> {
    let is_carry = |carry: &Row<'_>, x: &Row<'_>, y: &Row<'_>| {
        let same_sign = carry.negative == x.negative && x.negative == y.negative;
        same_sign && carry.bits.width() == 1 && carry.weight == x.weight.min(y.weight)
    };
    if let Some(index) = rest.iter().position(|c| is_carry(c, &a, &b)) {
        return add_pair(a, b, Some(rest.remove(index).bits), end);
    }
    match rest.iter().position(|c| is_carry(&a, &b, c)) {
        Some(index) => add_pair(b, rest.remove(index), Some(a.bits), end),
        None => add_pair(a, b, None, end),
    }
}

/// Returns the sum of two rows modulo 2^end, or `None` if it is always zero. Rows of opposite signs
/// are subtracted, and then `carry` is not used.
pub(super) fn add_pair<'g>(
    a: Row<'g>,
    b: Row<'g>,
    carry: Option<Wire<'g>>,
    end: i32,
) -> Option<Row<'g>> {
    let low = a.weight.min(b.weight);
    if a.negative != b.negative {
        let (plus, minus) = if a.negative { (b, a) } else { (a, b) };
        return Row::new(plus.columns(low, end) - minus.columns(low, end), low, false);
    }
    let carry = carry.unwrap_or(a.bits.circuit.flag(false));
    Row::new(a.columns(low, end).add_with_carry(b.columns(low, end), carry), low, a.negative)
}
