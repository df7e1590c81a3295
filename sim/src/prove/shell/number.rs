//! Does arithmetic on SMT-LIB terms. There are two kinds of number: reals, and fixed-point
//! bit-vectors that grow with each operation, so that their arithmetic never wraps.

use crate::prove::smt;
use quorad_tables::Dyadic;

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

    /// An integer constant.
    pub fn whole(value: i32) -> Self {
        Self::constant(&i64::from(value).into())
    }

    /// States that it is a multiple of 2^lsb.
    pub fn is_on_grid(&self, lsb: i32) -> String {
        match (lsb.min(self.end()) - self.lsb).max(0) as u32 {
            0 => "true".to_owned(),
            low => smt::slice_is(&self.term, 0, low, 0),
        }
    }

    /// Aligns both numbers to the same bit positions, and applies the SMT-LIB `relation` to them.
    fn compare(&self, relation: &str, other: &Self) -> String {
        let (lsb, end) = (self.lsb.min(other.lsb), self.end().max(other.end()));
        format!("({relation} {} {})", self.field(lsb, end), other.field(lsb, end))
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
        let (lsb, end) = (self.lsb.min(other.lsb), self.end().max(other.end()) + 1);
        let term = format!("(bvsub {} {})", self.field(lsb, end), other.field(lsb, end));
        Self { term, width: (end - lsb) as u32, lsb }
    }

    fn times(&self, other: &Self) -> Self {
        let width = self.width + other.width;
        let [a, b] =
            [self, other].map(|factor| factor.field(factor.lsb, factor.lsb + width as i32));
        Self { term: format!("(bvmul {a} {b})"), width, lsb: self.lsb + other.lsb }
    }

    fn below(&self, other: &Self) -> String {
        self.compare("bvslt", other)
    }

    fn equals(&self, other: &Self) -> String {
        self.compare("=", other)
    }
}
