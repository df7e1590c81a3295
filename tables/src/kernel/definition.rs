//! Defines a *kernel*, which is a function of a significand that a table can approximate, and
//! encloses its values and derivatives. A kernel is a power of x or an expression that is expanded
//! as a series. It is accepted only if it is monotonic and its values lie in [1/2, 4].

use std::fmt;
use std::panic::RefUnwindSafe;

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;

use super::binade::{Binade, Curve};
use super::expansion::{Expansion, REACH};
use super::series::Series;
use crate::exact::{Dyadic, Interval, lsb_weight};

/// A kernel counts as monotonic if its slope is never more than `2^-FLAT_BITS` the wrong way. The
/// tolerance is needed because the enclosure of a zero slope, as at a sine's peak, has both signs.
const FLAT_BITS: i32 = 60;

/// A function that a table can hold. Its operand x is a significand in [1, 2), or in [1, 4) if it
/// has parity: then one more bit, `odd`, doubles the significand.
#[derive(Clone, Copy)]
pub struct Kernel {
    pub(super) text: &'static str,
    /// A function, so that a named kernel can be a constant that is worked out on first use.
    pub(super) definition: &'static (dyn Fn() -> &'static KernelData + Sync + RefUnwindSafe),
}

/// What has been worked out about a kernel.
pub struct KernelData {
    binades: Vec<Binade>,
    range: Interval,
}

/// Why an expression cannot be a kernel.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum KernelError {
    #[error("its series does not converge; scale x down, and take a secant only at a binade's end")]
    Diverges,
    #[error("it takes the values {0}; add or multiply by a constant to bring them into [1/2, 4]")]
    OutOfRange(Interval),
    #[error("it both rises and falls; add a multiple of x to make it monotonic")]
    NotMonotonic,
}

impl KernelData {
    /// Takes one curve for each binade, and checks the range and the slope of their function.
    fn new(curves: Vec<Curve>) -> Result<Self, KernelError> {
        let binades = curves.into_iter().zip([false, true]);
        let binades = binades.map(|(curve, odd)| Binade { curve, odd }).collect_vec();
        let [range, slope] = [0, 1].map(|order| {
            let each = binades.iter().map(|binade| binade.taylor(order, &Interval::integers(0, 1)));
            each.reduce(|a, b| a.hull(&b)).expect("a kernel has a binade")
        });
        let flat = Dyadic::pow2(-FLAT_BITS);
        if !Interval::new(Dyadic::pow2(-1), Dyadic::pow2(2)).widened(&flat).contains(&range) {
            return Err(KernelError::OutOfRange(range));
        }
        if slope.lo < -&flat && slope.hi > flat {
            return Err(KernelError::NotMonotonic);
        }
        Ok(Self { binades, range })
    }
}

/// Builds the kernel `x^(halves / 2)`.
pub fn power(has_parity: bool, halves: i32) -> Result<KernelData, KernelError> {
    KernelData::new((0..=u32::from(has_parity)).map(|_| Curve::Power { halves }).collect())
}

/// Builds a kernel by evaluating `expression` on the series of x in each binade.
pub fn series(
    has_parity: bool,
    expression: impl Fn(Series) -> Series,
) -> Result<KernelData, KernelError> {
    let curve = |binade| Expansion::new(expression(Series::operand(binade))).map(Curve::Series);
    let curves: Option<_> = (0..=u32::from(has_parity)).map(curve).collect();
    KernelData::new(curves.ok_or(KernelError::Diverges)?)
}

impl Kernel {
    /// The kernel that is an expression in x, which is printed as `text`. It is never freed.
    ///
    /// ```
    /// use quorad_tables::Kernel;
    /// let kernel = Kernel::new("(2^t-1)/t", false, |x| (x - 1).exp2().secant(1)).unwrap();
    /// assert!(!kernel.is_decreasing());
    /// ```
    pub fn new(
        text: &str,
        has_parity: bool,
        expression: impl Fn(Series) -> Series,
    ) -> Result<Self, KernelError> {
        let definition = &*Box::leak(Box::new(series(has_parity, expression)?));
        Ok(Self {
            text: text.to_owned().leak(),
            definition: Box::leak(Box::new(move || definition)),
        })
    }

    /// The binades of its domain, in order.
    pub(crate) fn binades(self) -> &'static [Binade] {
        &(self.definition)().binades
    }

    /// Returns the binade that `odd` selects. A kernel without parity ignores `odd`.
    pub(crate) fn binade(self, odd: bool) -> &'static Binade {
        let binades = self.binades();
        &binades[usize::from(odd).min(binades.len() - 1)]
    }

    /// Whether the operand has the `odd` bit.
    pub fn has_parity(self) -> bool {
        self.binades().len() > 1
    }

    /// How many bits of a table's address select the binade, and are not from the fraction.
    pub fn binade_bits(self) -> u32 {
        self.binades().len().ilog2()
    }

    /// Whether its derivative of this order is negative in the middle of the first binade. This
    /// only chooses a layout's signs: a fit fails where a coefficient would need the other sign.
    pub(crate) fn falls(self, order: usize) -> bool {
        self.binade(false).estimate(order, 0.5) < 0.0
    }

    /// Whether a larger operand gives a smaller result.
    pub fn is_decreasing(self) -> bool {
        self.falls(1)
    }

    /// Whether its values in doubles are within 2^-50 of the truth, both absolutely and relatively,
    /// with room to spare for a slope that goes the wrong way. Proofs in doubles rely on that.
    pub(crate) fn is_accurate_in_doubles(self) -> bool {
        let allowed =
            lsb_weight(50) * self.range().lo.to_f64().min(1.0) - lsb_weight(FLAT_BITS as u32);
        self.binades().iter().all(|binade| match &binade.curve {
            Curve::Power { .. } => true,
            Curve::Series(expansion) => expansion.estimate_error() <= allowed,
        })
    }

    /// Encloses the Taylor coefficient `f^(order)(x) / order!` for every member of `x`. So order 0
    /// gives the kernel's values, and order 1 its slopes.
    ///
    /// # Panics
    /// If `x` passes an end of the domain by more than a quarter of the binade there, or if `order`
    /// is above [`MAX_DEGREE`](crate::MAX_DEGREE).
    pub fn taylor(self, order: usize, x: &Interval) -> Interval {
        let two = Dyadic::pow2(1);
        if self.has_parity() && x.lo < two && two < x.hi {
            let side =
                |end: &Dyadic| self.taylor(order, &Interval::between(end.clone(), two.clone()));
            return side(&x.lo).hull(&side(&x.hi));
        }
        let binade = self.binade(x.lo >= two);
        let t = x.scaled(-i32::from(binade.odd)) - Interval::one();
        let valid_fractions = Interval::point(Dyadic::pow2(-1)).widened(&Dyadic::from_f64(REACH));
        assert!(valid_fractions.contains(&t), "{x} is too far outside the domain of {self}");
        binade.taylor(order, &t).scaled(-i32::from(binade.odd) * order as i32)
    }

    /// Encloses the derivative for every member of `x`.
    pub fn slope(self, x: &Interval) -> Interval {
        self.taylor(1, x)
    }

    /// Encloses the result for one operand.
    pub fn at(self, x: &Dyadic) -> Interval {
        self.taylor(0, &x.clone().into())
    }

    /// Encloses every result.
    pub fn range(self) -> Interval {
        (self.definition)().range.clone()
    }

    /// The exact result rounded down, in units of `2^-output_bits`, and whether that was inexact.
    ///
    /// # Panics
    /// Unless the kernel is `Recip`, `Rsqrt` or `Sqrt`, whose results integers can settle.
    pub fn floor(
        self,
        fraction: &BigUint,
        input_bits: u32,
        odd: bool,
        output_bits: u32,
    ) -> (BigUint, bool) {
        let Binade { curve: Curve::Power { halves }, odd } = *self.binade(odd) else {
            panic!("{self} is not a power")
        };
        let pow2 = |k: u32| BigUint::from(1u8) << k;
        let (one, operand) = (pow2(input_bits), (pow2(input_bits) + fraction) << u8::from(odd));
        // The square of the result is a ratio of integers.
        let [numerator, denominator] = if halves < 0 { [one, operand] } else { [operand, one] };
        let [numerator, denominator] =
            [numerator, denominator].map(|base| base.pow(halves.unsigned_abs()));
        let (square, remainder) = (numerator << (2 * output_bits)).div_rem(&denominator);
        let root = square.sqrt();
        let inexact = remainder != BigUint::ZERO || &root * &root != square;
        (root, inexact)
    }
}

impl PartialEq for Kernel {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && std::ptr::eq(self.binades(), other.binades())
    }
}

impl Eq for Kernel {}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text)
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text)
    }
}
