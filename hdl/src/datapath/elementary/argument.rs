//! Defines what an elementary function, such as exp or sin, is given: its unpacked operand and the
//! accuracy that it must reach. It also builds the shifter that converts the operand to fixed
//! point.

use crate::build::{Circuit, Fixed, Sum, Wire, shift_right};
use crate::datapath::real::{Class, Real};
use crate::spec::Exponents;
use quorad_tables::Interval;
use std::cell::OnceCell;

/// A number is *narrow* if it has at most this many fraction bits, and otherwise *wide*.
pub const NARROW_BITS: i32 = 31;

/// How accurate the results must be.
#[derive(Clone, Copy)]
pub struct AccuracyTarget {
    /// How many fraction bits a normalized result has. In a step of a formula, the relative error
    /// may be up to 2^-this.
    pub bits: i32,
    /// If set, a logarithm or a sine need only have an error below 2^-this, however small it
    /// is.
    pub absolute: Option<i32>,
    /// The exponents that the result's format can hold.
    pub results: Exponents,
}

/// The size of a shifter that moves a significand by its exponent.
#[derive(Clone, Copy)]
pub struct Alignment {
    /// The largest exponent that it serves. A larger one gives zero.
    pub top: i32,
    /// How many fraction bits it keeps.
    pub bits: i32,
}

impl Alignment {
    /// The smallest shifter that serves both `self` and `other`.
    pub fn hull(self, other: Self) -> Self {
        Self { top: self.top.max(other.top), bits: self.bits.max(other.bits) }
    }
}

/// The unpacked operand, as every function of a unit sees it.
pub struct Argument<'g> {
    pub operand: Real<'g>,
    /// The operand's own bits as a number, if it comes in fixed point.
    pub fixed: Option<Fixed<'g>>,
    /// The shifter that [`Self::magnitude`] builds. It is large enough for every function of the
    /// unit, so that they share it.
    pub alignment: Option<Alignment>,
    pub target: AccuracyTarget,
    /// The exponent logic has room for results down to 2 to this power.
    pub least_exponent: i32,
    /// How many address bits a table of constants may have.
    pub index_bits: u32,
    /// The options name a kind of table, so even a wide result must come from one.
    pub is_table_pinned: bool,
    /// If this is given, the first sine or cosine keeps its angle in quarter turns here, with that
    /// angle's error, for the other to share.
    pub shared_angle: Option<OnceCell<(Fixed<'g>, Interval)>>,
}

impl<'g> Argument<'g> {
    pub fn circuit(&self) -> &'g Circuit {
        self.operand.class.sign.circuit
    }

    /// Builds a constant.
    pub fn integer(&self, value: i32) -> Fixed<'g> {
        Fixed::integer(self.circuit(), value)
    }

    pub fn significand(&self) -> &Fixed<'g> {
        &self.operand.significand.value
    }

    /// The least and the greatest exponent that the operand can have.
    pub fn exponents(&self) -> Exponents {
        self.operand.exponents()
    }

    /// Tests whether the exponent is at least `limit`. The answer means nothing for a zero operand.
    pub fn exponent_at_least(&self, limit: i32) -> Wire<'g> {
        self.operand.exponent.at_least(limit + self.operand.bias)
    }

    /// The class of a result that is finite and positive, unless the operand is a NaN.
    pub fn finite_positive_class(&self) -> Class<'g> {
        let Class { nan, invalid, .. } = self.operand.class;
        Class { nan, invalid, ..Class::positive(self.circuit()) }
    }

    /// The magnitude of the operand in fixed point, rounded down.
    pub fn magnitude(&self) -> Fixed<'g> {
        let alignment = self.alignment.expect("the function's `Reducible::alignment` asked for it");
        self.aligned(self.significand(), alignment).named("magnitude_of_x")
    }

    /// Multiplies `value` by 2 to the operand's exponent, and rounds down. A zero operand gives
    /// zero, and so does an exponent above `top`.
    pub fn aligned(&self, value: &Fixed<'g>, Alignment { top, bits }: Alignment) -> Fixed<'g> {
        let top = top.min(self.exponents().high);
        // Start from the value at the largest exponent, and shift it right by `top` minus the
        // exponent.
        let highest = value.scaled(top);
        // Keep the bits from the weight 2^-bits to the top, and at least one bit even if the value
        // lies wholly below them.
        let highest = highest.field(-bits..highest.end().max(1 - bits));
        // `exact` builds the sum with no truncation. It is an integer, so `floor` only puts its
        // last bit at the weight 2^0.
        let distance = (-self.exponent()).plus(top).exact().floor(0).named("alignment");
        let vanishes = self.operand.class.zero | distance.is_negative();
        // The shifter needs a level for each bit of the distance, and enough to shift everything
        // out.
        let levels = (distance.bits.width() - u32::from(distance.is_signed()))
            .max(highest.width().ilog2() + 1);
        // To give zero, set a top bit of the distance that is worth more than the value's width.
        let distance = vanishes.concat(distance.field(0..levels as i32));
        let (shifted, _lost) = shift_right(highest, distance, "x");
        Fixed::unsigned(shifted, -bits)
    }

    /// The exponent, without its bias.
    pub fn exponent(&self) -> Sum<'g> {
        self.operand.true_exponent()
    }
}
