//! Encloses the irrational constants that range reductions and tables use, and the values of a few
//! functions at one point. Each is computed with `dashu-float`, and widened into an interval that
//! is sure to hold it.

use super::dyadic::Dyadic;
use super::interval::Interval;
use dashu_float::round::mode::HalfEven;
use dashu_float::{ConstCache, Context, Repr};
use num_bigint::BigInt;
use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

/// A constant is computed, in at most two correctly rounded steps, to this many bits more than its
/// enclosure has. That is far more than those steps can lose.
const GUARD_BITS: u32 = 64;
/// The usual enclosure reaches `2^-RADIUS_BITS` each way.
const RADIUS_BITS: u32 = 384;
/// How many precisions are kept. Each has twice the bits of the one before.
const PRECISIONS: usize = 8;

/// An irrational constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant {
    Ln2,
    Log2E,
    Pi,
    TwoOverPi,
}

impl Constant {
    /// An interval that holds the constant and is less than 2^-380 wide.
    pub fn enclosure(self) -> Interval {
        self.within(RADIUS_BITS)
    }

    /// An interval that holds the constant, and reaches at most 2^-bits each way.
    pub fn within(self, bits: u32) -> Interval {
        static KEPT: [[OnceLock<Interval>; PRECISIONS]; 4] =
            [const { [const { OnceLock::new() }; PRECISIONS] }; 4];
        let level = bits.div_ceil(RADIUS_BITS).next_power_of_two().ilog2();
        match KEPT[self as usize].get(level as usize) {
            Some(kept) => kept.get_or_init(|| self.computed(RADIUS_BITS << level)).clone(),
            None => self.computed(bits),
        }
    }

    fn computed(self, bits: u32) -> Interval {
        let context = Context::<HalfEven>::new((bits + GUARD_BITS) as usize);
        let near = match self {
            Self::Ln2 | Self::Log2E => {
                context.ln(&Repr::<2>::new(2.into(), 0), None).expect("2 is positive").value()
            }
            Self::Pi | Self::TwoOverPi => context.pi(None).value(),
        };
        let near = dyadic(near.repr());
        let inverse = || Dyadic::one().div_floor(&near, bits + GUARD_BITS);
        let near = match self {
            Self::Ln2 | Self::Pi => near.clone(),
            Self::Log2E => inverse(),
            Self::TwoOverPi => inverse().scaled(1),
        };
        Interval::point(near).widened(&Dyadic::pow2(-(bits as i32)))
    }
}

/// A function whose value at one point can be enclosed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PointFunction {
    Exp,
    Ln,
    SinPi,
}

impl PointFunction {
    /// An interval that holds the value at `x`, and reaches at most 2^-bits each way.
    ///
    /// # Panics
    /// Unless that value exists and is less than 2^32 in magnitude.
    pub fn at(self, x: &Dyadic, bits: u32) -> Interval {
        // The planner builds a unit many times, and each time asks for the same values.
        type Known = HashMap<(PointFunction, Dyadic, u32), Interval>;
        static KNOWN: LazyLock<Mutex<(Known, ConstCache)>> = LazyLock::new(Mutex::default);
        let bits = bits.next_multiple_of(GUARD_BITS);
        let (known, cache) = &mut *KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let compute = || {
            let lsb = x.lsb().unwrap_or(0);
            let digits = x.units(lsb).to_string().parse().expect("it is an integer");
            let function = match self {
                Self::Exp => Context::exp,
                Self::Ln => Context::ln,
                Self::SinPi => Context::sin_pi,
            };
            let context = Context::<HalfEven>::new((bits + GUARD_BITS) as usize);
            let near = function(&context, &Repr::<2>::new(digits, lsb as isize), Some(cache));
            let near = dyadic(near.expect("the function has a value there").value().repr());
            assert!(near.abs() < Dyadic::pow2(32), "{self:?} of {x} is too large");
            Interval::point(near).widened(&Dyadic::pow2(-(bits as i32)))
        };
        known.entry((self, x.clone(), bits)).or_insert_with(compute).clone()
    }
}

/// The exact value of a finite number of `dashu-float`.
fn dyadic(number: &Repr<2>) -> Dyadic {
    let digits = number.significand().to_string().parse::<BigInt>();
    Dyadic::new(digits.expect("it is an integer"), number.exponent() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finer_enclosure_lies_inside_the_usual_one() {
        for constant in [Constant::Ln2, Constant::Log2E, Constant::Pi, Constant::TwoOverPi] {
            let fine = constant.within(2000);
            assert!(constant.enclosure().contains(&fine) && fine.width() <= Dyadic::pow2(-1999));
        }
    }
}
