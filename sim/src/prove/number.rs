//! Does arithmetic on SMT-LIB terms. There are two kinds of number: reals, and fixed-point
//! bit-vectors that grow with each operation, so that their arithmetic never wraps.

use crate::prove::smt;
use quorad_hdl::{Signal, Tap};
use quorad_tables::{Dyadic, Interval};
use std::ops::RangeInclusive;

/// Lets a statement be written once, proved of reals, and then used of bit-vectors. A comparison
/// returns a Boolean term of SMT-LIB.
pub trait SmtNumber: Clone {
    fn constant(value: &Dyadic) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn below(&self, other: &Self) -> String;
    fn equals(&self, other: &Self) -> String;

    fn at_most(&self, other: &Self) -> String {
        format!("(not {})", other.below(self))
    }
}

/// A plain string is a term of the sort `Real`, which needs no width or scale.
impl SmtNumber for String {
    fn constant(value: &Dyadic) -> Self {
        smt::real(value)
    }

    fn minus(&self, other: &Self) -> Self {
        format!("(- {self} {other})")
    }

    fn times(&self, other: &Self) -> Self {
        format!("(* {self} {other})")
    }

    fn below(&self, other: &Self) -> String {
        format!("(< {self} {other})")
    }

    fn equals(&self, other: &Self) -> String {
        format!("(= {self} {other})")
    }
}

/// The number `term · 2^lsb`, in two's complement.
#[derive(Clone)]
pub struct Binary {
    term: String,
    width: u32,
    lsb: i32,
}

impl Binary {
    pub fn signed(term: &str, width: u32, lsb: i32) -> Self {
        Self { term: term.to_owned(), width, lsb }
    }

    pub fn unsigned(term: &str, width: u32, lsb: i32) -> Self {
        Self { term: format!("(concat #b0 {term})"), width: width + 1, lsb }
    }

    /// A tap's value. It is the number that [`Tap::read`] gives.
    pub fn read(tap: &Tap) -> Self {
        let number = if tap.range.lo.is_negative() { Self::signed } else { Self::unsigned };
        number(&smt::signal(&tap.signal), tap.signal.len() as u32, tap.lsb)
    }

    /// The exponent that a tap holds with this bias.
    pub fn unbiased((tap, bias): &(Tap, i32)) -> Self {
        Self::read(tap).minus(&Self::whole(*bias))
    }

    /// `high` if `condition` holds, else `low`.
    pub fn choose(condition: &str, high: &Self, low: &Self) -> Self {
        high.combined(&format!("ite {condition}"), low, 0)
    }

    /// Its magnitude.
    pub fn abs(&self) -> Self {
        let zero = Self::whole(0);
        Self::choose(&self.below(&zero), &zero.minus(self), self)
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.combined("bvadd", other, 1)
    }

    /// Multiplies by 2^k.
    pub fn scaled(&self, k: i32) -> Self {
        Self { lsb: self.lsb + k, ..self.clone() }
    }

    /// Multiplies by a small integer, with an adder for each further set bit.
    pub fn multiple(&self, factor: i32) -> Self {
        let bits = (0..31).filter(|bit| factor.abs() >> bit & 1 == 1);
        let sum = bits.map(|bit| self.scaled(bit)).reduce(|sum, term| sum.plus(&term));
        let zero = Self::whole(0).scaled(self.lsb);
        sum.map_or(zero.clone(), |sum| if factor < 0 { zero.minus(&sum) } else { sum })
    }

    /// Multiplies by 2 to the power of `exponent`, which is an integer that must be in `range`.
    pub fn shifted(&self, exponent: &Self, range: RangeInclusive<i32>) -> Self {
        let distance = exponent.minus(&Self::whole(*range.start()));
        let width = (self.width + range.end().abs_diff(*range.start())).max(distance.width);
        let [value, distance] = [self, &distance].map(|of| of.field(of.lsb, of.lsb + width as i32));
        Self { term: format!("(bvshl {value} {distance})"), width, lsb: self.lsb + range.start() }
    }

    /// Rounds down to a multiple of 2^lsb.
    pub fn floor(&self, lsb: i32) -> Self {
        let width = (self.end() - lsb).max(1) as u32;
        Self { term: self.bits(lsb, width), width, lsb }
    }

    /// The bit-vector of its `width` bits from the position `lsb` up.
    pub fn bits(&self, lsb: i32, width: u32) -> String {
        let low = lsb.min(self.lsb);
        smt::slice(&self.field(low, self.end().max(lsb + width as i32)), (lsb - low) as u32, width)
    }

    /// Returns the line that defines `name` as this number, and the number by that name.
    pub fn named(&self, name: &str) -> (String, Self) {
        let definition =
            format!("(define-fun {name} () (_ BitVec {}) {})\n", self.width, self.term);
        (definition, Self { term: name.to_owned(), ..*self })
    }

    /// States that it lies in the closed interval `range`.
    pub fn is_within(&self, range: &Interval) -> String {
        let [low, high] = [&range.lo, &range.hi].map(Self::constant);
        format!("(and {} {})", low.at_most(self), self.at_most(&high))
    }

    /// Extends both numbers to the same bit positions, with `carry_bits` more at the top, and applies the
    /// SMT-LIB `operator` to them.
    fn combined(&self, operator: &str, other: &Self, carry_bits: i32) -> Self {
        let (lsb, end) = (self.lsb.min(other.lsb), self.end().max(other.end()) + carry_bits);
        let term = format!("({operator} {} {})", self.field(lsb, end), other.field(lsb, end));
        Self { term, width: (end - lsb) as u32, lsb }
    }

    /// An integer constant.
    pub fn whole(value: i32) -> Self {
        Self::constant(&i64::from(value).into())
    }

    /// The constant 2^k.
    pub fn power_of_two(k: i32) -> Self {
        Self::constant(&Dyadic::pow2(k))
    }

    /// States that it is a multiple of 2^lsb.
    pub fn is_on_grid(&self, lsb: i32) -> String {
        match (lsb.min(self.end()) - self.lsb).max(0) as u32 {
            0 => "true".to_owned(),
            low => smt::slice_is(&self.term, 0, low, 0),
        }
    }

    /// The bit position just above the sign bit.
    fn end(&self) -> i32 {
        self.lsb + self.width as i32
    }

    /// Extends the term to the bit positions `lsb..end`, which must include all of its own.
    fn field(&self, lsb: i32, end: i32) -> String {
        let mut term = self.term.clone();
        if end > self.end() {
            term = format!("((_ sign_extend {}) {term})", end - self.end());
        }
        if lsb < self.lsb {
            term = format!("(concat {term} (_ bv0 {}))", self.lsb - lsb);
        }
        term
    }
}

impl SmtNumber for Binary {
    fn constant(value: &Dyadic) -> Self {
        let lsb = value.lsb().unwrap_or(0);
        let width = value.units(lsb).bits() as u32 + 1;
        Self { term: smt::constant(value.units(lsb), width), width, lsb }
    }

    fn minus(&self, other: &Self) -> Self {
        self.combined("bvsub", other, 1)
    }

    fn times(&self, other: &Self) -> Self {
        let width = self.width + other.width;
        let [a, b] =
            [self, other].map(|factor| factor.field(factor.lsb, factor.lsb + width as i32));
        Self { term: format!("(bvmul {a} {b})"), width, lsb: self.lsb + other.lsb }
    }

    fn below(&self, other: &Self) -> String {
        self.combined("bvslt", other, 0).term
    }

    fn equals(&self, other: &Self) -> String {
        self.combined("=", other, 0).term
    }
}

/// The bits of some taps, side by side.
pub fn bits_of<'t>(taps: impl IntoIterator<Item = &'t Tap>) -> Signal {
    taps.into_iter().flat_map(|tap| tap.signal.iter().copied()).collect()
}

/// The position of the lowest set bit in each end of an interval. An end that is zero has none.
pub fn end_lsbs(range: &Interval) -> impl Iterator<Item = i32> + use<> {
    [range.lo.lsb(), range.hi.lsb()].into_iter().flatten()
}
