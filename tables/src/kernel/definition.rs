//! Defines a *kernel*, which is a function of a significand that a table can approximate, and
//! encloses its values and derivatives. A kernel is a power of x or an expression that is expanded
//! as a series. That is accepted only if it is monotonic in each binade, and its values lie in
//! [1/2, 4].

use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::RefUnwindSafe;

use num_bigint::BigUint;
use num_integer::Integer;

use super::binade::{Binade, Curve};
use super::expansion::{COARSE_BITS, Expansion, FINE_BITS, REACH};
use super::power::PowerCurve;
use super::series::Series;
use crate::exact::{Dyadic, Interval, lsb_weight};

/// A kernel counts as monotonic if its slope is never more than `2^-FLAT_BITS` the wrong way. The
/// tolerance is needed because the enclosure of a zero slope, as at a sine's peak, has both signs.
const FLAT_BITS: i32 = 60;

/// A function that a table can hold, on one binade or several. In binade b its operand is
/// `x = 2^b * 1.fraction`, and its value is the function's times `2^scale(b)`.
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
    fn new(binades: Vec<Binade>) -> Self {
        Self { range: hull_of(&binades, 0), binades }
    }
}

/// Encloses the Taylor coefficient of an order in all the binades.
fn hull_of(binades: &[Binade], order: usize) -> Interval {
    let whole = |binade: &Binade| binade.taylor(order, &Interval::integers(0, 1), FINE_BITS);
    binades.iter().map(whole).reduce(|a, b| a.hull(&b)).expect("a kernel has a binade")
}

/// Builds the kernel `x^(halves / 2)`.
pub fn power(halves: i32) -> Result<KernelData, KernelError> {
    let binade = |index| {
        let curve = PowerCurve::new(halves, index);
        Binade { index, scale: curve.scale, curve: Curve::Power(curve) }
    };
    Ok(KernelData::new((0..=halves.unsigned_abs() % 2).map(binade).collect()))
}

/// Builds a kernel by evaluating `expression` on the series of x in each binade.
pub fn series(
    has_parity: bool,
    expression: impl Fn(Series) -> Series,
) -> Result<KernelData, KernelError> {
    scaled_series(has_parity.into(), |binade| expression(Series::operand(binade)), |_| 0)
}

/// Builds a kernel of `2^binade_bits` binades, from the series and the scale of each. It checks
/// their range and their slope.
pub fn scaled_series(
    binade_bits: u32,
    series: impl Fn(u32) -> Series,
    scale: impl Fn(i32) -> i32,
) -> Result<KernelData, KernelError> {
    let binade = |index| {
        let scale = scale(index as i32);
        let scaled = series(index).scaled((1 << scale.max(0), 1 << (-scale).max(0)));
        Some(Binade { curve: Curve::Series(Expansion::new(scaled)?), index, scale })
    };
    let binades: Option<_> = (0..1 << binade_bits).map(binade).collect();
    let kernel = KernelData::new(binades.ok_or(KernelError::Diverges)?);
    let (slope, flat) = (hull_of(&kernel.binades, 1), Dyadic::pow2(-FLAT_BITS));
    if !Interval::new(Dyadic::pow2(-1), Dyadic::pow2(2)).widened(&flat).contains(&kernel.range) {
        return Err(KernelError::OutOfRange(kernel.range));
    }
    if slope.lo < -&flat && slope.hi > flat {
        return Err(KernelError::NotMonotonic);
    }
    Ok(kernel)
}

impl Kernel {
    /// The kernel that is an expression in x, which is printed as `text`. It is never freed. If it
    /// `has_parity` it covers two binades, and otherwise one.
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

    /// Returns a binade, or the last one if there are not so many.
    pub(crate) fn binade(self, index: u32) -> &'static Binade {
        let binades = self.binades();
        &binades[(index as usize).min(binades.len() - 1)]
    }

    /// Whether it has two binades, as a root needs for operands whose exponent is odd.
    pub fn has_parity(self) -> bool {
        self.binades().len() == 2
    }

    /// In this binade, the kernel's values are the function's times `2^scale`.
    pub fn scale(self, binade: u32) -> i32 {
        self.binade(binade).scale
    }

    /// How many bits of a table's address select the binade, and are not from the fraction.
    pub fn binade_bits(self) -> u32 {
        self.binades().len().ilog2()
    }

    /// Whether its derivative of this order is negative in the middle of the first binade. This
    /// only chooses a layout's signs: a fit fails where a coefficient would need the other sign.
    pub(crate) fn falls(self, order: usize) -> bool {
        self.binade(0).estimate(order, 0.5) < 0.0
    }

    /// Whether a larger operand of the same binade gives a smaller result.
    pub fn is_decreasing(self) -> bool {
        self.falls(1)
    }

    /// Whether its values in doubles are within 2^-50 of the truth, both absolutely and relatively,
    /// with room to spare for a slope that goes the wrong way. Proofs in doubles rely on that.
    pub(crate) fn is_accurate_in_doubles(self) -> bool {
        let allowed =
            lsb_weight(50) * self.range().lo.to_f64().min(1.0) - lsb_weight(FLAT_BITS as u32);
        self.binades().iter().all(|binade| match &binade.curve {
            Curve::Power(power) => power.estimate_error() <= lsb_weight(50),
            Curve::Series(expansion) => expansion.estimate_error() <= allowed,
        })
    }

    /// Encloses the Taylor coefficient `f^(order)(x) / order!` for every member of `x`. So order 0
    /// gives the kernel's values, and order 1 its slopes. Each member's has the scale of its own
    /// binade, but an interval that only ends on a binade's first operand does not enter it.
    ///
    /// # Panics
    /// If `x` passes an end of the domain by more than a quarter of the binade there, or if `order`
    /// is above [`MAX_DEGREE`](crate::MAX_DEGREE).
    pub fn taylor(self, order: usize, x: &Interval) -> Interval {
        self.taylor_to(order, x, FINE_BITS)
    }

    /// Like [`Self::taylor`], with enclosures of this many bits.
    fn taylor_to(self, order: usize, x: &Interval, bits: u32) -> Interval {
        let binade = self.binade(x.lo.floor_log2().map_or(0, |log| log.max(0) as u32));
        let (index, end) = (binade.index as i32, Dyadic::pow2(binade.index as i32 + 1));
        if binade.index + 1 < 1 << self.binade_bits() && end < x.hi {
            let side = |far: &Dyadic| {
                self.taylor_to(order, &Interval::between(far.clone(), end.clone()), bits)
            };
            return side(&x.lo).hull(&side(&x.hi));
        }
        let t = x.scaled(-index) - Interval::one();
        let valid_fractions = Interval::point(Dyadic::pow2(-1)).widened(&Dyadic::from_f64(REACH));
        assert!(valid_fractions.contains(&t), "{x} is too far outside the domain of {self}");
        let over = |t: Interval| binade.taylor(order, &t, bits).scaled(-index * order as i32);
        match binade.curve {
            // Every derivative of a power is monotonic.
            Curve::Power(_) => over(t.lo.into()).hull(&over(t.hi.into())),
            Curve::Series(_) => over(t),
        }
    }

    /// Encloses the derivative for every member of `x`. See [`Self::taylor`].
    pub fn slope(self, x: &Interval) -> Interval {
        self.taylor_to(1, x, COARSE_BITS)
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
        let Binade { curve: Curve::Power(PowerCurve { halves, .. }), index, scale: 0 } =
            *self.binade(odd.into())
        else {
            panic!("{self} is not an unscaled power")
        };
        let pow2 = |k: u32| BigUint::from(1u8) << k;
        let (one, operand) = (pow2(input_bits), (pow2(input_bits) + fraction) << index);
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

impl Hash for Kernel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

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
