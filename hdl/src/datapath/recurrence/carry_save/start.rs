//! Gives the recurrence its operands and its first state, for a quotient or a root, and lets several
//! such problems share one set of steps.

use super::digit::{SELECTION, Thresholds};
use super::residual::SavedCarries;
use crate::build::{Fixed, Wire};
use num_bigint::BigUint;
use quorad_tables::CarrySaveSelection;

/// The recurrence on given operands.
#[derive(Clone, Copy)]
pub struct CarrySave<'g> {
    pub(super) w: SavedCarries<'g>,
    /// The digits so far, and those less one last place. Bits that are still to be found are zeros.
    pub(super) q: Wire<'g>,
    pub(super) q_less: Wire<'g>,
    /// Its one set bit has the weight of the next digit.
    pub(super) place: Wire<'g>,
    /// It has no bits if there are only roots.
    pub(super) divisor: Wire<'g>,
    /// The divisor is one last place more than its wire says.
    pub(super) divisor_lacks_one: Wire<'g>,
    pub(super) is_root: Wire<'g>,
    /// `q` and `q_less` are 1/2 below the digits that they stand for.
    pub(super) is_offset: Wire<'g>,
    pub(super) thresholds: Thresholds<'g>,
}

/// A magnitude whose sign was taken off by inverting alone, which saves an adder. It is `value`, plus one
/// last place if `lacks_one` is set.
pub struct Complemented<'g> {
    pub value: Fixed<'g>,
    pub lacks_one: Wire<'g>,
}

/// The bits of a number from the weight 2 down, as the state's wires have them.
fn word<'g>(number: &Fixed<'g>) -> Wire<'g> {
    number.field(number.lsb.min(0)..2)
}

impl<'g> CarrySave<'g> {
    /// How many steps take a quotient or a root to at least `places` fraction bits.
    pub fn steps_for(places: u32, is_root: bool) -> u32 {
        places.saturating_sub(Self::first_places(is_root)).div_ceil(2)
    }

    /// How many fraction bits the digits have before the first step.
    pub fn first_places(is_root: bool) -> u32 {
        if is_root { CarrySaveSelection::FIRST_ROOT_BITS } else { 0 }
    }

    /// Starts the quotient n / x, which must be in [1, 2], with room for `steps` steps.
    ///
    /// Every such quotient is within 1/2 of 3/2, so the digits start there and nothing is chosen. But
    /// the first step's digit would overlap that half. So q starts as 1, and the half is added last.
    pub fn quotient(n: &Fixed<'g>, x: &Fixed<'g>, steps: u32) -> Self {
        let (circuit, one) = (x.circuit(), x.circuit().flag(true));
        // w = n - x - x / 2. Inverting loses a last place twice, which the two ones make up for.
        let lsb = n.lsb.min(x.lsb).min(0) - 1;
        let [whole, half] = [x.field(lsb..2), x.scaled(-1).field(lsb..2)];
        let w = SavedCarries::of_three([!whole, !half, n.field(lsb + 1..2).concat(one)], one);
        let [q, place] = [2, 4].map(|bits| circuit.constant(1, bits).top(2 + 2 * steps));
        Self { w, q, place, is_offset: one, ..Self::by_divisor(x, circuit.flag(false)) }
    }

    /// Starts a quotient by x whose first digit has the weight of the set bit of `place`. The first
    /// residual `w` must be at most 2/3, unless no step is taken.
    pub fn fraction(w: &Complemented<'g>, x: &Complemented<'g>, place: Wire<'g>) -> Self {
        let by_x = Self { place, ..Self::by_divisor(&x.value, x.lacks_one) };
        // What w lacks is added to its bits below x. Their carry is all that the second word holds.
        let (w, lacks_one) = (word(&w.value), w.lacks_one);
        let high = w.top(w.width().min(by_x.divisor.width()));
        let low = w.resized(w.width() - high.width()).resized(w.width() - high.width() + 1);
        let low = low + lacks_one.resized(low.width());
        let sums = high.concat(low.resized(low.width() - 1));
        Self { w: SavedCarries { sums, carries: low.msb().resized(high.width()) }, ..by_x }
    }

    /// A state of zeros, with the divisor x and its thresholds.
    fn by_divisor(x: &Fixed<'g>, lacks_one: Wire<'g>) -> Self {
        let (circuit, columns) = (x.circuit(), &SELECTION.quotients);
        let (bits, zero) = (columns.len().ilog2(), circuit.zeros(2));
        // A short divisor that lacks a last place is continued with ones, so that its column holds its
        // true value. One whose wire is below 1 is exactly 1.
        let fraction = x.field(x.lsb.min(0)..0).concat(lacks_one.repeated(bits));
        let column = fraction.top(bits).gated_by(x.field(0..1));
        Self {
            w: SavedCarries { sums: zero, carries: zero },
            q: zero,
            q_less: zero,
            place: zero,
            divisor: word(x),
            divisor_lacks_one: lacks_one,
            is_root: circuit.flag(false),
            is_offset: circuit.flag(false),
            thresholds: Thresholds::of(column, columns.iter()),
        }
    }

    /// Starts the root of x, which must be in [1, 4), with room for `steps` steps. A table gives the
    /// first digits.
    pub fn root(x: &Fixed<'g>, steps: u32) -> Self {
        let (circuit, bits) = (x.circuit(), CarrySaveSelection::FIRST_ROOT_BITS);
        // No radicand is below 1, so those addresses repeat the columns from 2 to 3.
        let in_one = SELECTION.roots.len() / 3;
        let columns = SELECTION.roots[in_one..2 * in_one].iter().chain(&SELECTION.roots);
        let column = x.field(-(in_one.ilog2() as i32)..2);
        // w = (x - q²) / 2u, where u is the last place of q. One of its words is x, and the other -q².
        let width = 2 + bits;
        let words = columns.clone().map(|column| {
            let q = column.first_root.as_ref().expect("a root's column").units(-(bits as i32));
            let q = u32::try_from(q).expect("it is at most 2");
            BigUint::from((((q * q).wrapping_neg() % (2 << width)) << width | (q - 1)) << width | q)
        });
        let first = circuit.logic_rom(column, words.collect(), 3 * width + 1);
        first.described("first_root", "-q^2, q less a last place, and q");
        let place = circuit.constant(1, width + 2);
        let [q, q_less, place] = [first.resized(width), first.slice(width..2 * width), place]
            .map(|bits| bits.top(width + 2 * steps));
        Self {
            w: SavedCarries {
                sums: word(&x.scaled(bits as i32 - 1)),
                carries: first.top(width + 1),
            },
            q,
            q_less,
            place,
            divisor: circuit.zeros(0),
            divisor_lacks_one: circuit.flag(false),
            is_root: circuit.flag(true),
            is_offset: circuit.flag(false),
            thresholds: Thresholds::of(column, columns),
        }
    }

    /// Returns the same recurrence, but if `condition` is set it starts with the digits `q` and
    /// nothing left over. It must then take no step.
    pub fn finished_if(self, condition: Wire<'g>, q: &Fixed<'g>) -> Self {
        let [sums, carries] = [self.w.sums, self.w.carries].map(|word| word.gated_by(!condition));
        let (q, is_offset) = (either(condition, word(q), self.q), self.is_offset & !condition);
        Self { w: SavedCarries { sums, carries }, q, is_offset, ..self }
    }

    /// `high` if `select` is set, else `low`.
    pub fn choose(select: Wire<'g>, high: Self, low: Self) -> Self {
        let bits = high.divisor.width().max(low.divisor.width());
        let divisor = |of: Self| of.divisor_top(if of.divisor.width() == 0 { 0 } else { bits });
        let field = |field: fn(Self) -> Wire<'g>| either(select, field(high), field(low));
        Self {
            w: SavedCarries { sums: field(|of| of.w.sums), carries: field(|of| of.w.carries) },
            q: field(|of| of.q),
            q_less: field(|of| of.q_less),
            place: field(|of| of.place),
            divisor: either(select, divisor(high), divisor(low)),
            divisor_lacks_one: field(|of| of.divisor_lacks_one),
            is_root: field(|of| of.is_root),
            is_offset: field(|of| of.is_offset),
            thresholds: Thresholds(field(|of| of.thresholds.0)),
        }
    }

    /// The leading `bits` of the divisor. If it lacks a last place it is continued with ones, so that it
    /// still lacks one.
    pub(super) fn divisor_top(&self, bits: u32) -> Wire<'g> {
        self.divisor.concat(self.divisor_lacks_one.repeated(bits)).top(bits)
    }

    /// Passes the wires that every step reads through `hold`, so that a loop can keep them in
    /// registers.
    pub fn held(self, mut hold: impl FnMut(&str, Wire<'g>) -> Wire<'g>) -> Self {
        Self {
            divisor: hold("divisor", self.divisor),
            divisor_lacks_one: hold("divisor_lacks_one", self.divisor_lacks_one),
            is_root: hold("is_root", self.is_root),
            is_offset: hold("is_offset", self.is_offset),
            thresholds: Thresholds(hold("thresholds", self.thresholds.0)),
            ..self
        }
    }
}

/// Selects between two wires that line up at their tops. A wire with no bits is never read, so the
/// other serves for both.
fn either<'g>(select: Wire<'g>, high: Wire<'g>, low: Wire<'g>) -> Wire<'g> {
    match (high.width(), low.width()) {
        (0, _) => low,
        (_, 0) => high,
        (a, b) => select.mux(high.top(a.max(b)), low.top(a.max(b))),
    }
}
