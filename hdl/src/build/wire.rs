//! Defines the operators of a [`Wire`], which is an unsigned bit vector.
//!
//! Nothing widens by itself, so operands must have equal widths. Each operator builds gates only
//! for the columns that need them: `a & 0` and `a + 0` make no node at all.

use super::circuit::Wire;
use crate::ir::{Bit, Op, Signal};
use itertools::Itertools;
use std::cmp::Reverse;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Range, Sub};

impl<'g> Wire<'g> {
    /// Is this the constant zero?
    pub fn is_never(self) -> bool {
        self.significant_width() == 0
    }

    /// The value of a single bit, if it is a constant.
    pub fn constant(self) -> Option<bool> {
        self.with_signal(|signal| signal[0].is_constant().then_some(signal[0] == Bit::One))
    }

    /// The width without the constant zeros at the top.
    pub(super) fn significant_width(self) -> u32 {
        let top = self.with_signal(|signal| signal.iter().rposition(|&bit| bit != Bit::Zero));
        top.map_or(0, |top| top as u32 + 1)
    }

    /// How many of the lowest bits are constant zeros.
    pub(super) fn trailing_zeros(self) -> u32 {
        self.with_signal(|signal| signal.iter().take_while(|&&bit| bit == Bit::Zero).count()) as u32
    }

    /// Bits `range`; positions outside the wire read as zero.
    pub fn window(self, range: Range<i32>) -> Self {
        let bits = self.with_signal(|signal| {
            let at = |index: i32| signal.get(usize::try_from(index).ok()?).copied();
            range.map(|index| at(index).unwrap_or(Bit::Zero)).collect()
        });
        self.circuit.wire(bits)
    }

    pub fn slice(self, range: Range<u32>) -> Self {
        assert!(range.start <= range.end && range.end <= self.width(), "slice {range:?}");
        self.window(range.start as i32..range.end as i32)
    }

    /// The bits from position `low` upwards.
    pub fn bits_from(self, low: u32) -> Self {
        self.slice(low..self.width())
    }

    pub fn bit(self, index: u32) -> Self {
        self.slice(index..index + 1)
    }

    pub fn msb(self) -> Self {
        self.top(1)
    }

    /// The `count` highest bits, padded below with zeros if there are fewer.
    pub fn top(self, count: u32) -> Self {
        self.window(self.width() as i32 - count as i32..self.width() as i32)
    }

    /// The low `width` bits, zero-extended if there are fewer.
    pub fn resized(self, width: u32) -> Self {
        self.window(0..width as i32)
    }

    /// The value in `width` bits, or all ones if it is too large for them.
    pub fn saturated(self, width: u32) -> Self {
        self.resized(width) | self.bits_from(width).any().repeated(width)
    }

    /// The value shifted left by `places`, within its own width.
    pub fn moved_left(self, places: u32) -> Self {
        self.concat(self.circuit.zeros(places)).resized(self.width())
    }

    pub fn sign_extended(self, width: u32) -> Self {
        let extension = self.msb().repeated(width.saturating_sub(self.width()));
        extension.concat(self).resized(width)
    }

    pub fn repeated(self, count: u32) -> Self {
        self.circuit.wire(self.signal().repeat(count as usize))
    }

    /// Puts this value above `low`, as `{self, low}` does in Verilog.
    pub fn concat(self, low: Self) -> Self {
        self.circuit.concat(&[self, low])
    }

    /// The value if the one-bit `condition` is set, else zero.
    pub fn gated_by(self, condition: Self) -> Self {
        self & condition.repeated(self.width())
    }

    /// The value, with every bit inverted if the one-bit `condition` is set.
    pub fn inverted_if(self, condition: Self) -> Self {
        self ^ condition.repeated(self.width())
    }

    /// `high` if this bit is set, else `low`.
    pub fn mux(self, high: Self, low: Self) -> Self {
        match self.signal()[..] {
            [Bit::One] => high,
            [Bit::Zero] => low,
            [select] => high.bitwise(low, Op::Mux, Some(select), |h, l| match (h, l) {
                (Bit::One, Bit::Zero) => Some(select),
                _ => (h == l).then_some(h),
            }),
            _ => panic!("a mux has one select bit"),
        }
    }

    /// As [`Self::mux`], but the narrower value is first zero-extended to the width of the other.
    pub fn mux_extended(self, high: Self, low: Self) -> Self {
        let width = high.width().max(low.width());
        self.mux(high.resized(width), low.resized(width))
    }

    /// Are most of its bits the outputs of inverters?
    pub fn is_inverted(self) -> bool {
        let inverted = self.signal().into_iter().filter_map(|bit| self.circuit.known_inverse(bit));
        2 * inverted.filter_map(Bit::source).count() > self.width() as usize
    }

    pub fn any(self) -> Self {
        self.reduce(Op::Any, Bit::Zero, Bit::One)
    }

    pub fn all(self) -> Self {
        self.reduce(Op::All, Bit::One, Bit::Zero)
    }

    pub fn equals(self, other: Self) -> Self {
        self.circuit.node(Op::Equal, self.paired(other), 1)
    }

    /// Builds the test that this wire equals the constant `value`.
    pub fn is(self, value: u64) -> Self {
        if value.checked_shr(self.width()).unwrap_or(0) != 0 {
            return self.circuit.flag(false);
        }
        self.equals(self.circuit.constant(value, self.width()))
    }

    /// Builds `self < other`. A carry chain too long for one clock period is split into a
    /// comparison of the high bits and one of the low bits.
    pub fn less(self, other: Self) -> Self {
        if other.is_never() || self.signal().iter().all(|&bit| bit == Bit::One) {
            return self.circuit.flag(false);
        }
        let Some(low) = self.circuit.device.chain_cut(self.width()) else {
            return self.circuit.node(Op::Less, self.paired(other), 1);
        };
        let [a, b] = [self, other].map(|wire| wire.bits_from(low));
        a.less(b) | a.equals(b) & self.resized(low).less(other.resized(low))
    }

    /// The larger of two unsigned values.
    pub fn larger(self, other: Self) -> Self {
        self.less(other).mux(other, self)
    }

    /// `self ≥ other`, as a tree of gates and not a carry chain.
    pub fn at_least(self, other: Self) -> Self {
        if self.width() == 1 {
            return self | !other;
        }
        let [(high, low), (other_high, other_low)] = [self, other]
            .map(|wire| (wire.top(wire.width().div_ceil(2)), wire.resized(wire.width() / 2)));
        high.equals(other_high).mux(low.at_least(other_low), high.at_least(other_high))
    }

    /// `self + other + carry`, wrapping. Columns that need no adder get none, and a chain too
    /// long for one clock period is cut into pieces that can go to different stages.
    pub fn add_with_carry(self, other: Self, carry: Self) -> Self {
        let (operands, width) = (self.paired(other), self.width());
        // Low columns in which one operand is a constant zero make no carry, so they need no adder.
        let columns = operands[0].iter().zip(&operands[1]);
        let free_columns =
            columns.take_while(|&(&a, &b)| a == Bit::Zero || b == Bit::Zero).count() as u32;
        if free_columns > 0 && carry.is_never() {
            let high = self.bits_from(free_columns) + other.bits_from(free_columns);
            return high.concat(self.resized(free_columns) | other.resized(free_columns));
        }
        // Of the top columns in which both operands are zero, only one is needed, for the carry
        // out.
        let used = width.min(self.significant_width().max(other.significant_width()) + 1);
        let (a, b) = (self.resized(used), other.resized(used));
        let Some(low) = self.circuit.device.chain_cut(used) else {
            return self.circuit.apply(Op::Add, &[a, b, carry], used).resized(width);
        };
        // The lowest piece gets one more column, for the carry into the rest.
        let piece = |wire: Self| wire.resized(low).resized(low + 1);
        let sum = self.circuit.apply(Op::Add, &[piece(a), piece(b), carry], low + 1);
        let high = a.bits_from(low).add_with_carry(b.bits_from(low), sum.msb());
        high.concat(sum.resized(low)).resized(width)
    }

    /// The low `width` bits of the product, on one hardware multiplier.
    pub fn times(self, other: Self, width: u32) -> Self {
        let used = width.min(self.width() + other.width());
        let operands = [self, other].map(|wire| wire.resized(wire.width().min(used)));
        if operands.iter().any(|wire| wire.is_never()) {
            return self.circuit.zeros(width);
        }
        self.circuit.apply(Op::Mul, &operands, used).resized(width)
    }

    /// `self + x * y`, wrapping, as one `op` whose longer factor comes first.
    pub fn plus_product(self, mut factors: [Self; 2], op: Op) -> Self {
        factors.sort_by_key(|factor| Reverse(factor.width()));
        let [x, y] = factors.map(|factor| factor.resized(factor.width().min(self.width())));
        self.circuit.apply(op, &[x, y, self], self.width())
    }

    /// The value one clock edge later; see [`Op::Register`].
    pub fn delayed(self, enable: Self, clear: Self) -> Self {
        self.circuit.apply(Op::Register, &[self, enable, clear], self.width())
    }

    /// The value as it was at the last edge with `enable` set. Nothing clears this register.
    pub fn stored(self, enable: Self) -> Self {
        self.delayed(enable, self.circuit.flag(false))
    }

    /// Returns the two operands' bits, after checking that their widths are equal.
    fn paired(self, other: Self) -> Vec<Signal> {
        assert_eq!(self.width(), other.width(), "operands of equal width");
        vec![self.signal(), other.signal()]
    }

    /// Applies `op` to each bit. `without_node` gives a bit's result if it needs no node, and the node
    /// is built from the other bits only.
    pub(super) fn unary(self, op: Op, without_node: impl Fn(Bit) -> Option<Bit>) -> Self {
        let signal = self.signal();
        let operand: Signal =
            signal.iter().copied().filter(|&bit| without_node(bit).is_none()).collect();
        let width = operand.len() as u32;
        let mut built = self.circuit.node(op, vec![operand], width).signal().into_iter();
        let bits = signal.into_iter().filter_map(|bit| without_node(bit).or_else(|| built.next()));
        self.circuit.wire(bits.collect())
    }

    /// Builds the bitwise `op`. `without_gate` gives a column's result if it needs no gate, as in
    /// `a & 0`, and the node is built from the other columns only. `select` is a multiplexer's
    /// select bit.
    fn bitwise(
        self,
        other: Self,
        op: Op,
        select: Option<Bit>,
        without_gate: impl Fn(Bit, Bit) -> Option<Bit>,
    ) -> Self {
        let operands = self.paired(other);
        let columns = || operands[0].iter().copied().zip(operands[1].iter().copied());
        let (a, b): (Signal, Signal) =
            columns().filter(|&(a, b)| without_gate(a, b).is_none()).unzip();
        let width = a.len() as u32;
        let inputs = select.map(|bit| vec![bit]).into_iter().chain([a, b]).collect();
        let mut gates = self.circuit.node(op, inputs, width).signal().into_iter();
        let bits = columns().filter_map(|(a, b)| without_gate(a, b).or_else(|| gates.next()));
        self.circuit.wire(bits.collect())
    }

    /// Builds the AND or the OR of all bits. A `neutral` constant is skipped, and a `deciding` one
    /// is the result. A reduction too wide for one clock period is split in halves.
    fn reduce(self, op: Op, neutral: Bit, deciding: Bit) -> Self {
        let bits = self.signal().into_iter().filter(|&bit| bit != neutral).dedup().collect_vec();
        match bits[..] {
            _ if bits.contains(&deciding) => self.circuit.wire(vec![deciding]),
            [] => self.circuit.wire(vec![neutral]),
            [_] => self.circuit.wire(bits),
            _ if bits.len() <= self.circuit.device.widest_reduction() => {
                self.circuit.node(op, vec![bits], 1)
            }
            _ => {
                let (low, high) = bits.split_at(bits.len() / 2);
                let [low, high] = [low, high].map(|half| {
                    self.circuit.wire(half.to_vec()).reduce(op.clone(), neutral, deciding)
                });
                if op == Op::Any { high | low } else { high & low }
            }
        }
    }
}

/// The result of an AND or an OR of two bits, if it needs no gate. The constant `neutral` leaves
/// the other bit as it is, and the constant `deciding` is itself the result.
fn absorb(a: Bit, b: Bit, neutral: Bit, deciding: Bit) -> Option<Bit> {
    if a == deciding || b == deciding {
        Some(deciding)
    } else if a == neutral || a == b {
        Some(b)
    } else {
        (b == neutral).then_some(a)
    }
}

impl BitAnd for Wire<'_> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.bitwise(other, Op::And, None, |a, b| absorb(a, b, Bit::One, Bit::Zero))
    }
}

impl BitOr for Wire<'_> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.bitwise(other, Op::Or, None, |a, b| absorb(a, b, Bit::Zero, Bit::One))
    }
}

impl BitXor for Wire<'_> {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        self.bitwise(other, Op::Xor, None, |a, b| match (a, b) {
            (Bit::Zero, bit) | (bit, Bit::Zero) => Some(bit),
            _ => (a == b).then_some(Bit::Zero),
        })
    }
}

impl Not for Wire<'_> {
    type Output = Self;
    /// Only the bits whose inverse is not known already get an inverter.
    fn not(self) -> Self {
        self.unary(Op::Not, |bit| self.circuit.known_inverse(bit))
    }
}

impl Add for Wire<'_> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.add_with_carry(other, self.circuit.flag(false))
    }
}

impl Sub for Wire<'_> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        let (operands, width) = (self.paired(other), self.width());
        // Low columns that subtract a constant zero pass straight through.
        let free_columns = other.trailing_zeros();
        if free_columns > 0 {
            return (self.bits_from(free_columns) - other.bits_from(free_columns))
                .concat(self.resized(free_columns));
        }
        // Only an adder can be cut into pieces, so a long difference is built as a + !b + 1.
        if self.circuit.device.chain_cut(width).is_some() {
            return self.add_with_carry(!other, self.circuit.flag(true));
        }
        self.circuit.node(Op::Sub, operands, width)
    }
}

/// Two's complement negation if `condition` is set.
pub fn negated_if<'g>(value: Wire<'g>, condition: Wire<'g>) -> Wire<'g> {
    if value.circuit.device.has_gates {
        // Subtracting a constant takes far fewer gates than an adder, and the condition may come late.
        return condition.mux(!(value - value.circuit.constant(1, value.width())), value);
    }
    let flipped = value.inverted_if(condition);
    flipped.add_with_carry(value.circuit.zeros(value.width()), condition)
}
