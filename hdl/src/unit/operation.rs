//! The four operations on unpacked operands: special cases, exponent and significand.

use super::core::{self, Address, Recipe};
use super::ending::Ending;
use super::problem::{Problem, is_inverse};
use super::round::Unrounded;
use super::unpack::{Operand, integers};
use crate::arith::{Fixed, Sum};
use crate::bound::{Derivation, Unproved, Value};
use crate::graph::Wire;
use crate::options::Operation;
use quorad_tables::{Dyadic, Interval};

/// What the operands' classes alone say of the result. At most one of `zero`, `infinite` and
/// `nan` is set.
#[derive(Clone, Copy)]
pub struct Class<'g> {
    pub sign: Wire<'g>,
    pub zero: Wire<'g>,
    pub infinite: Wire<'g>,
    pub nan: Wire<'g>,
    pub invalid: Wire<'g>,
    pub divide_by_zero: Wire<'g>,
    /// The NaN is the root of a negative number, which fixed point gives as 0.
    pub imaginary: Wire<'g>,
}

/// An operation's result before rounding and packing.
#[derive(Clone)]
pub struct Answer<'g> {
    pub class: Class<'g>,
    /// With the result format's bias.
    pub exponent: Fixed<'g>,
    pub significand: Unrounded<'g>,
}

impl<'g> Class<'g> {
    pub fn quotient(a: &Operand<'g>, b: &Operand<'g>) -> Self {
        let undefined = a.zero & b.zero | a.infinite & b.infinite;
        let nan = a.nan | b.nan | undefined;
        Self {
            sign: a.sign ^ b.sign,
            zero: (a.zero | b.infinite) & !nan,
            infinite: (a.infinite | b.zero) & !nan,
            nan,
            invalid: a.signalling | b.signalling | undefined,
            divide_by_zero: b.zero & !a.infinite & !nan,
            imaginary: nan.circuit.flag(false),
        }
    }

    pub fn root(a: &Operand<'g>, inverse: bool) -> Self {
        let imaginary = a.sign & !a.zero & !a.nan;
        let (small, large) = (a.zero, a.infinite & !a.sign);
        Self {
            sign: a.sign & a.zero,
            zero: if inverse { large } else { small },
            infinite: if inverse { small } else { large },
            nan: a.nan | imaginary,
            invalid: a.signalling | imaginary,
            divide_by_zero: a.zero & a.zero.circuit.flag(inverse),
            imaginary,
        }
    }

    pub fn is_special(&self) -> Wire<'g> {
        (self.zero | self.infinite | self.nan).named("is_special")
    }

    pub fn named(self) -> Self {
        self.nan.named("gives_nan");
        self.zero.named("gives_zero");
        self.infinite.named("gives_infinity");
        self.invalid.named("invalid");
        self.divide_by_zero.named("divide_by_zero");
        self.sign.named("sign");
        self
    }
}

impl<'g> Answer<'g> {
    /// `high` if `select` is set, else `low`.
    pub fn choose(select: Wire<'g>, high: &Self, low: &Self) -> Self {
        let (h, l) = (high.class, low.class);
        let class = Class {
            sign: select.mux(h.sign, l.sign),
            zero: select.mux(h.zero, l.zero),
            infinite: select.mux(h.infinite, l.infinite),
            nan: select.mux(h.nan, l.nan),
            invalid: select.mux(h.invalid, l.invalid),
            divide_by_zero: select.mux(h.divide_by_zero, l.divide_by_zero),
            imaginary: select.mux(h.imaginary, l.imaginary),
        };
        Self {
            class: class.named(),
            exponent: Fixed::choose(select, &high.exponent, &low.exponent).named("exponent"),
            significand: Unrounded::choose(select, high.significand, low.significand),
        }
    }
}

/// An operation reduced to one on significands.
pub struct Reduced<'g> {
    pub problem: Problem<'g>,
    pub address: Address<'g>,
    pub class: Class<'g>,
    pub exponent: Fixed<'g>,
}

impl<'g> Reduced<'g> {
    /// `b` matters to a quotient only.
    pub fn new(op: Operation, a: &Operand<'g>, b: &Operand<'g>, ending: &Ending) -> Self {
        let circuit = a.sign.circuit;
        let never = circuit.flag(false);
        let bit = |wire| Sum::of(&Fixed::flag(wire));
        let mut address = Address { fraction: a.fraction, odd: None };
        // An inverse in (1/2, 1] is doubled to make a significand, so 2^E gives 2^(-E - 1).
        let inverted = |exponent: Sum<'g>| (-exponent).offset(&-Dyadic::one());
        // Where nothing else can reach 2, x = 1 is told from the operand, not by a late carry.
        let is_one = |odd: Wire<'g>| match ending.carries(op) {
            true => never,
            false => (!a.fraction.any() & !odd).named("x_is_one"),
        };
        let bias = Dyadic::from(i64::from(ending.bias()));
        let (problem, class, exponent) = match op {
            Operation::Sqrt | Operation::Rsqrt => {
                let odd = a.exponent.field(0, 1) ^ circuit.flag(a.bias & 1 == 1);
                address.odd = Some(odd.described("odd", "the exponent is odd, so x is doubled"));
                let x = a.significand(odd).described("x", "the significand, in [1, 4)");
                let x = Value::new("x", x);
                let (problem, twice) = match is_inverse(op) {
                    true => {
                        (Problem::InverseRoot { x }, inverted(a.true_exponent()) + bit(is_one(odd)))
                    }
                    false => (Problem::Root { x }, a.true_exponent()),
                };
                let exponent = twice.offset(&bias.scaled(1)).exact().scaled(-1).floor(0);
                (problem, Class::root(a, is_inverse(op)), exponent)
            }
            Operation::Recip => {
                let exponent =
                    (inverted(a.true_exponent()) + bit(is_one(never))).offset(&bias).exact();
                let problem = Problem::Reciprocal { x: Value::new("x", a.significand(never)) };
                (problem, Class::quotient(&a.one(), a), exponent)
            }
            _ => {
                // Doubling the smaller dividend fixes the exponent now, and keeps n / x in [1, 2).
                let smaller = a.fraction.less(b.fraction).named("dividend_is_smaller");
                let n = a.significand(smaller).described("n", "the dividend, in [x, 2x)");
                let exponent = a.true_exponent() + inverted(b.true_exponent()) + bit(!smaller);
                address.fraction = b.fraction;
                let problem = Problem::Quotient {
                    n: Value::new("n", n),
                    x: Value::new("x", b.significand(never)),
                };
                (problem, Class::quotient(a, b), exponent.offset(&bias).exact())
            }
        };
        let (low, high) = ending.result_exponents(op);
        let exponent = exponent.within(&integers(low + ending.bias(), high + ending.bias()));
        Self { problem, address, class: class.named(), exponent: exponent.named("exponent") }
    }

    /// The answer, its derivation, and the error of the last estimate in units of the significand's last place.
    pub fn solve(
        self,
        recipe: &Recipe,
        ending: &Ending,
    ) -> Result<(Answer<'g>, Derivation, Interval), Unproved> {
        let mut derivation = self.problem.derivation();
        let (mut significand, error) =
            core::significand(&self.problem, self.address, recipe, ending, &mut derivation)?;
        if !ending.carries(self.problem.op()) {
            significand.two = self.class.sign.circuit.flag(false);
        }
        Ok((Answer { class: self.class, exponent: self.exponent, significand }, derivation, error))
    }
}
