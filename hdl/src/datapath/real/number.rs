//! Defines `Number`, a value of a formula as its operator left it: in floating point, or in fixed
//! point. The next operator asks for the form that suits it, so a chain of fixed-point operators has
//! no normalizer, and a chain of floating-point ones no shifter.

use super::class::Class;
use super::floating::Real;
use crate::build::{Circuit, Fixed, Sum, Wire, shift_right, shortfall};
use crate::spec::Exponents;
use quorad_tables::{Dyadic, Interval};

/// Two fixed-point numbers share one form if that is at most this much wider than either.
const MOST_ADDED_BITS: i32 = 24;

/// How a number's wires give its value.
#[derive(Clone)]
pub enum Encoding<'g> {
    /// The magnitude is `significand * 2^(exponent - bias)`, with a significand in [1, 4).
    Floating { exponent: Fixed<'g>, bias: i32, significand: Fixed<'g> },
    /// The magnitude, which is zero for a zero.
    Magnitude(Fixed<'g>),
    /// The value in two's complement.
    Signed(Fixed<'g>),
}

use Encoding::{Floating, Magnitude, Signed};

/// A number that has not been rounded. Its class is right in every encoding.
#[derive(Clone)]
pub struct Number<'g> {
    pub class: Class<'g>,
    pub encoding: Encoding<'g>,
}

impl<'g> From<Real<'g>> for Number<'g> {
    /// Normalizes the significand only if it may be zero, or spans more than two binades.
    fn from(real: Real<'g>) -> Self {
        let range = &real.significand.value.range;
        let Some(low) = range.lo.floor_log2().filter(|low| range.hi < Dyadic::pow2(low + 2)) else {
            return real.with_leading_one(None).into();
        };
        let Real { class, exponent, bias, significand, .. } = real;
        let significand = significand.value.scaled(-low);
        Self { class, encoding: Floating { exponent, bias: bias - low, significand } }
    }
}

impl<'g> Number<'g> {
    /// The number with this `magnitude`. It is also zero wherever `class` says so.
    pub fn of_magnitude(class: Class<'g>, magnitude: &Fixed<'g>) -> Self {
        let may_vanish = class.sign.circuit.flag(!magnitude.range.lo.is_positive());
        let vanishes = !magnitude.bits.any() & may_vanish & !class.infinite & !class.nan;
        let encoding = Magnitude(magnitude.gated_by(!class.zero));
        Self { class: Class { zero: class.zero | vanishes, ..class }, encoding }
    }

    /// The number with this `value`. The sign in `class` serves only a zero or an infinity.
    pub fn of_signed(class: Class<'g>, value: &Fixed<'g>) -> Self {
        let zero = !value.bits.any() & !class.infinite & !class.nan;
        let sign = match class.sign.is_never() && class.infinite.is_never() {
            true => value.is_negative(),
            false => (zero | class.infinite).mux(class.sign, value.is_negative()),
        };
        Self { class: Class { sign, zero, ..class }, encoding: Signed(value.clone()) }
    }

    pub fn constant(circuit: &'g Circuit, value: &Dyadic) -> Self {
        let class = Class { sign: circuit.flag(value.is_negative()), ..Class::positive(circuit) };
        Self::of_magnitude(class, &Fixed::constant(circuit, &value.abs()))
    }

    pub fn circuit(&self) -> &'g Circuit {
        self.class.sign.circuit
    }

    /// The same magnitude, with another class. A zero must stay a zero.
    pub fn with_class(&self, class: Class<'g>) -> Self {
        let is_same = |a: Wire<'g>, b: Wire<'g>| a.signal() == b.signal();
        let keeps_zero = is_same(class.zero, self.class.zero);
        let encoding = match self.magnitude() {
            _ if keeps_zero && is_same(class.sign, self.class.sign) => self.encoding.clone(),
            Some(magnitude) if keeps_zero => Magnitude(magnitude),
            Some(magnitude) => Magnitude(magnitude.gated_by(!class.zero)),
            None => self.encoding.clone(),
        };
        Self { class, encoding }
    }

    /// The number times 2^k, on the same wires.
    pub fn scaled(&self, k: i32) -> Self {
        let encoding = match self.encoding.clone() {
            Floating { exponent, bias, significand } => {
                Floating { exponent, bias: bias - k, significand }
            }
            Magnitude(magnitude) => Magnitude(magnitude.scaled(k)),
            Signed(value) => Signed(value.scaled(k)),
        };
        Self { encoding, ..*self }
    }

    /// The wires that hold its digits, in whichever encoding.
    pub fn digits(&self) -> &Fixed<'g> {
        let (Floating { significand: digits, .. } | Magnitude(digits) | Signed(digits)) =
            &self.encoding;
        digits
    }

    /// The magnitude in fixed point, if that needs no shifter.
    pub fn magnitude(&self) -> Option<Fixed<'g>> {
        match &self.encoding {
            Floating { significand, .. } => {
                let Exponents { low, high } = self.unnormalized().exponents();
                (low == high).then(|| significand.scaled(low).gated_by(!self.class.zero))
            }
            Magnitude(magnitude) => Some(magnitude.clone()),
            Signed(value) => Some(value.abs()),
        }
    }

    /// The value in two's complement, if that needs no shifter.
    pub fn signed(&self) -> Option<Fixed<'g>> {
        match &self.encoding {
            Signed(value) => Some(value.clone()),
            _ => Some(self.with_sign(&self.magnitude()?)),
        }
    }

    /// Gives `magnitude` this number's sign, in two's complement.
    pub fn with_sign(&self, magnitude: &Fixed<'g>) -> Fixed<'g> {
        match self.class.sign.constant() {
            Some(false) => magnitude.clone(),
            Some(true) => (-Sum::of(magnitude)).exact(),
            None => magnitude.negated_if(self.class.sign),
        }
    }

    /// The number in floating point, with a significand in [1, 4).
    pub fn unnormalized(&self) -> Real<'g> {
        let Floating { exponent, bias, significand } = self.encoding.clone() else {
            let magnitude = self.magnitude().expect("it is in fixed point");
            let real = Real::unscaled(self.class, magnitude);
            // The class already says whether the magnitude is zero.
            return Real { class: self.class, ..Self::from(real).unnormalized() };
        };
        Real::new(self.class, (exponent, bias), significand.into())
    }

    /// The number in floating point, with a significand in [1, 2).
    pub fn real(&self) -> Real<'g> {
        self.unnormalized().with_leading_one(None)
    }

    /// The number in floating point with this `bias`, and a significand in [1, 2].
    pub fn for_rounding(&self, bias: i32) -> Real<'g> {
        let real = self.unnormalized();
        match real.significand.is_normalized() {
            true => Real { exponent: real.true_exponent().plus(bias).exact(), bias, ..real },
            false => real.with_leading_one(Some(bias)),
        }
    }

    /// The weight just above the greatest magnitude, or above 2^limit if that is less.
    pub fn end(&self, limit: Option<i32>) -> i32 {
        let top = self.digits().range.magnitude().floor_log2().unwrap_or(self.digits().lsb);
        top + 1 + self.highest_exponent(limit).unwrap_or(0)
    }

    /// The weight of the lowest bit that it can have.
    pub fn lsb(&self) -> i32 {
        let is_floating = matches!(self.encoding, Floating { .. });
        self.digits().lsb + if is_floating { self.unnormalized().exponents().low } else { 0 }
    }

    /// For a number in floating point, its greatest exponent, or `limit` if that is less.
    fn highest_exponent(&self, limit: Option<i32>) -> Option<i32> {
        let Floating { .. } = self.encoding else { return None };
        Some(self.unnormalized().exponents().high.min(limit.unwrap_or(i32::MAX)))
    }

    /// Returns the magnitude rounded down to a multiple of 2^lsb, and whether that lost a set bit. A
    /// magnitude of 2^limit or more may come out as any other that is so large.
    pub fn truncated(&self, lsb: i32, limit: Option<i32>) -> (Fixed<'g>, Wire<'g>) {
        let (magnitude, distance) = match (self.magnitude(), self.highest_exponent(limit)) {
            (Some(magnitude), _) => (magnitude, self.circuit().zeros(0)),
            (None, top) => {
                // Place the significand as the highest exponent would, and shift it right for any
                // lower one.
                let (real, top) = (self.unnormalized(), top.expect("it is in floating point"));
                let highest = real.significand.value.scaled(top).gated_by(!self.class.zero);
                (highest, shortfall(&real.exponent, top + real.bias))
            }
        };
        let cut = magnitude.field(magnitude.lsb.min(lsb)..lsb).any();
        if distance.width() == 0 {
            return (magnitude.floor(lsb.max(magnitude.lsb)), cut);
        }
        let highest = magnitude.floor(lsb);
        let (bits, lost) = shift_right(highest.bits, distance, "aligned");
        (Fixed { bits, range: highest.range.hull(&Interval::zero()), lsb }, lost | cut)
    }

    /// The value in two's complement, less than 2^lsb from the true one. [`Self::truncated`]
    /// explains `limit`.
    pub fn fixed(&self, lsb: i32, limit: Option<i32>) -> Fixed<'g> {
        match &self.encoding {
            Signed(value) => value.floor(lsb.max(value.lsb)),
            _ => self.with_sign(&self.truncated(lsb, limit).0),
        }
    }

    /// `high` if `select` is set, else `low`.
    pub fn choose(select: Wire<'g>, high: &Self, low: &Self) -> Self {
        if let Some(select) = select.constant() {
            return if select { high } else { low }.clone();
        }
        let class = Class::choose(select, high.class, low.class);
        let is_zero = |number: &Self| number.digits().range == Interval::zero();
        // A constant zero leaves the other number's wires as they are, or only clears them.
        let other = [(high, low, select), (low, high, !select)].into_iter().find(|c| is_zero(c.1));
        let encoding = match other.map(|(other, _, is_kept)| (&other.encoding, is_kept)) {
            Some((Magnitude(magnitude), is_kept)) => Magnitude(magnitude.gated_by(is_kept)),
            Some((Signed(value), is_kept)) => Signed(value.gated_by(is_kept)),
            Some((floating, _)) => floating.clone(),
            None => Self::fixed_choice(select, high, low).unwrap_or_else(|| {
                let chosen = Real::choose(select, &high.unnormalized(), &low.unnormalized());
                Self::from(chosen).encoding
            }),
        };
        Self { class, encoding }
    }

    /// Selects between two numbers in fixed point, unless one is not, or their scales differ widely.
    fn fixed_choice(select: Wire<'g>, high: &Self, low: &Self) -> Option<Encoding<'g>> {
        let (a, b) = (high.magnitude()?, low.magnitude()?);
        let widest = a.bits.width().max(b.bits.width()) as i32;
        (a.end().max(b.end()) - a.lsb.min(b.lsb) <= widest + MOST_ADDED_BITS).then_some(())?;
        let is_signed = |number: &Self| matches!(&number.encoding, Signed(x) if x.is_signed());
        Some(match (is_signed(high) || is_signed(low)) && a.bits.signal() != b.bits.signal() {
            true => Signed(Fixed::choose(select, &high.signed()?, &low.signed()?)),
            false => Magnitude(Fixed::choose(select, &a, &b)),
        })
    }
}
