//! A kernel on one binade of its domain.

use super::functions::Kernel;
use super::smooth::Smooth;
use crate::exact::{Dyadic, Interval};

/// One binade of a function, as a function of the fraction `t` in [0, 1].
#[derive(Clone, Copy)]
pub(crate) struct Binade {
    curve: &'static dyn Smooth,
    pub odd: bool,
}

impl Binade {
    pub fn new(kernel: Kernel, odd: bool) -> Self {
        let odd = odd && kernel.has_parity();
        Self { curve: kernel.curve(odd), odd }
    }

    /// The binades of a function's domain, in order.
    pub fn all(kernel: Kernel) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..=u8::from(kernel.has_parity())).map(move |odd| Self::new(kernel, odd == 1))
    }

    pub fn taylor(self, order: u32, t: &Interval) -> Interval {
        let doubling = i32::from(self.odd);
        let x = (t + Interval::one()).scaled(doubling);
        self.curve.taylor(order, &x).scaled(doubling * order as i32)
    }

    pub fn value(self, t: &Dyadic) -> Interval {
        self.taylor(0, &t.clone().into())
    }

    pub fn estimate(self, order: u32, t: f64) -> f64 {
        match self.odd {
            true => self.curve.estimate(order, 2.0 + 2.0 * t) * f64::from(1 << order),
            false => self.curve.estimate(order, 1.0 + t),
        }
    }
}
