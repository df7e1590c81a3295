//! Defines `Real`, a number on wires before it is rounded, together with what is proved of its
//! range and its error. Its methods build the logic that operators have in common, such as
//! selecting between two numbers and normalizing one.

use super::class::Class;
use super::significand::{Address, Significand};
use crate::build::{Circuit, Fixed, Sum, Wire, normalize_within};
use crate::ir::Bit;
use crate::spec::{Exponents, Promise};
use quorad_tables::{Dyadic, Interval};

/// The magnitude is `significand * 2^(exponent - bias)`, unless the class says that the number is a
/// zero, an infinity or a NaN. The exponent has as many bits as its range needs, so nothing
/// overflows or underflows until the number is rounded.
///
/// An operator takes numbers whose significands are in [1, 2). It may give any other.
#[derive(Clone)]
pub struct Real<'g> {
    pub class: Class<'g>,
    pub exponent: Fixed<'g>,
    pub bias: i32,
    pub significand: Significand<'g>,
    /// An interval that holds the relative error, `computed / exact - 1`. It is `None` for a number
    /// that may be near zero and has only an absolute error bound.
    pub error: Option<Interval>,
    /// The sign that the number has if its significand comes out as zero.
    pub zero_sign: Wire<'g>,
}

impl<'g> Real<'g> {
    /// A number with no error.
    pub fn new(
        class: Class<'g>,
        (exponent, bias): (Fixed<'g>, i32),
        significand: Significand<'g>,
    ) -> Self {
        Self {
            class,
            exponent,
            bias,
            significand,
            error: Some(Interval::zero()),
            zero_sign: class.sign,
        }
    }

    /// The number with this `magnitude`, and with an exponent that is always zero.
    pub fn unscaled(class: Class<'g>, magnitude: Fixed<'g>) -> Self {
        Self::new(class, (Fixed::integer(magnitude.circuit(), 0), 0), magnitude.into())
    }

    pub fn circuit(&self) -> &'g Circuit {
        self.exponent.circuit()
    }

    /// The number 1, with this one's bias and fraction bits.
    pub fn one(&self) -> Self {
        let circuit = self.circuit();
        let exponent = Fixed::integer(circuit, self.bias);
        let significand = Significand::one_point(circuit.zeros(self.fraction().width()));
        Self::new(Class::positive(circuit), (exponent, self.bias), significand)
    }

    pub fn fraction(&self) -> Wire<'g> {
        self.significand.fraction()
    }

    /// The exponent without its bias.
    pub fn true_exponent(&self) -> Sum<'g> {
        Sum::of(&self.exponent).plus(-self.bias)
    }

    /// The range of [`Self::true_exponent`].
    pub fn exponents(&self) -> Exponents {
        let Interval { lo, hi } = &self.exponent.range;
        let [low, high] = [lo, hi].map(|end| end.to_f64() as i32 - self.bias);
        Exponents { low, high }
    }

    /// Tests whether the number is not zero, and has an exponent of at least k. The answer means nothing
    /// for an infinity or a NaN.
    pub fn reaches(&self, k: i32) -> Wire<'g> {
        self.exponent.at_least(k + self.bias) & !self.class.zero
    }

    /// Returns the exponents of some numbers as unsigned integers of one width, and their one bias.
    pub fn common_exponents(numbers: &[Self]) -> (Vec<Wire<'g>>, i32) {
        // A constant exponent takes any bias at no cost, so the others choose it.
        let bias_of = |x: &Self| match x.exponents() {
            Exponents { low, high } if low == high => -low,
            Exponents { low, .. } => x.bias.max(-low),
        };
        let bias = numbers.iter().map(bias_of).fold(i32::MIN, i32::max);
        let exponents: Vec<_> =
            numbers.iter().map(|x| x.true_exponent().plus(bias).exact()).collect();
        let end = exponents.iter().map(Fixed::end).fold(1, i32::max);
        (exponents.iter().map(|exponent| exponent.field(0..end)).collect(), bias)
    }

    /// Returns unsigned integers that are in the order of two magnitudes, unless one of those is a
    /// zero, an infinity or a NaN.
    pub fn magnitude_keys(numbers: &[Self; 2]) -> [Wire<'g>; 2] {
        let (exponents, _) = Self::common_exponents(numbers);
        let width = numbers[0].fraction().width().max(numbers[1].fraction().width());
        [0, 1].map(|at| exponents[at].concat(numbers[at].fraction().top(width)))
    }

    /// The significand, doubled if `condition` is set.
    pub fn doubled_if(&self, condition: Wire<'g>) -> Fixed<'g> {
        let single = &self.significand.value;
        match condition.is_never() {
            true => single.clone(),
            false => Fixed::choose(condition, &single.scaled(1), single),
        }
    }

    /// Returns the significand in [1, 4) that goes with an even exponent, and a wire that is set if
    /// the exponent was odd, so that the significand was doubled.
    pub fn radicand(&self) -> (Fixed<'g>, Wire<'g>) {
        let odd = self.exponent.field(0..1) ^ self.circuit().flag(self.bias & 1 == 1);
        let odd = odd.described("odd", "the exponent is odd, so x is doubled");
        (self.doubled_if(odd).described("x", "the significand, in [1, 4)"), odd)
    }

    /// `high` if `select` is set, else `low`.
    pub fn choose(select: Wire<'g>, high: &Self, low: &Self) -> Self {
        let class = Class::choose(select, high.class, low.class);
        let exponent = match high.bias == low.bias {
            true => high.exponent.clone(),
            false => high.true_exponent().plus(low.bias).exact(),
        };
        Self {
            class,
            exponent: Fixed::choose(select, &exponent, &low.exponent),
            bias: low.bias,
            significand: Significand::choose(select, &high.significand, &low.significand),
            error: high.error.as_ref().zip(low.error.as_ref()).map(|(a, b)| a.hull(b)),
            zero_sign: select.mux(high.zero_sign, low.zero_sign),
        }
    }

    /// Returns the same number with a significand in [1, 2], and with this `bias`. The caller
    /// guarantees that its exponent then lies in `range`. A significand that is shifted keeps at
    /// most `bits` fraction bits, and `error` does not count those that it loses.
    pub fn normalized(&self, bits: u32, bias: i32, range: Exponents) -> Self {
        let (value, range) = (&self.significand.value, range.biased(bias));
        let biased = |sum: Sum<'g>| sum.plus(bias).assume_range(&range).exact().named("exponent");
        if self.significand.is_normalized() {
            let exponent = match bias == self.bias {
                true => self.exponent.clone(),
                false => biased(self.true_exponent()),
            };
            return Self { class: self.class.named(), exponent, bias, ..self.clone() };
        }
        let (class, shifted, zeros) = self.shifted();
        let bits = bits.min(shifted.width() - 1);
        Self {
            class,
            exponent: biased((self.true_exponent() - Sum::of(&zeros)).plus(value.end() - 1)),
            bias,
            significand: Significand::one_point(shifted.top(bits + 1).resized(bits)),
            ..self.clone()
        }
    }

    /// Shifts the significand's leading one to its top bit. Returns the class, the shifted bits and
    /// the distance.
    fn shifted(&self) -> (Class<'g>, Wire<'g>, Fixed<'g>) {
        let value = &self.significand.value;
        // The smallest nonzero value has the most leading zeros, which limits the shift.
        let smallest = value.range.lo.clone().max(Dyadic::pow2(value.lsb));
        let most_zeros = (value.end() - 1 - smallest.floor_log2().expect("it is positive")).max(0);
        let (shifted, zeros) = normalize_within(value.bits, most_zeros as u32, "magnitude");
        // A significand that comes out as zero makes the number a zero, with the sign `zero_sign`.
        let may_vanish = self.circuit().flag(!value.range.lo.is_positive());
        let vanishes =
            !value.bits.any() & may_vanish & !self.class.is_special_as("operand_decides");
        let zeros = Fixed::unsigned(zeros, 0).assume_range(&Interval::integers(0, most_zeros));
        let zero = self.class.zero | vanishes.named("vanishes");
        let sign = vanishes.mux(self.zero_sign, self.class.sign);
        (Class { zero, sign, ..self.class }.named(), shifted, zeros)
    }

    /// The same number with a significand in [1, 2). No bit is lost. It has this `bias`, or else the
    /// one that needs no constant to be added.
    pub fn with_leading_one(&self, bias: Option<i32>) -> Self {
        let value = &self.significand.value;
        // This is the weight of the leading one plus `offset`, which makes it unsigned.
        let (class, fraction, leading, offset) = if self.significand.is_normalized() {
            (self.class, self.fraction(), Fixed::flag(self.significand.is_two()), 0)
        } else {
            let (class, shifted, zeros) = self.shifted();
            let (inverted, all_ones) = zeros.complement();
            (class, shifted.resized(shifted.width() - 1), inverted, all_ones + 1 - value.end())
        };
        let constant =
            if leading.range.width().is_zero() { leading.range.lo.to_f64() as i32 } else { 0 };
        let bias = bias.unwrap_or(self.bias + offset - constant);
        let exponent =
            (Sum::of(&self.exponent) + Sum::of(&leading)).plus(bias - self.bias - offset);
        // Zeros at the end of the fraction would only make the next operator wider.
        let bits = fraction.signal().into_iter().skip_while(|&bit| bit == Bit::Zero).count();
        let significand = Significand::one_point(fraction.top(bits.max(1) as u32));
        Self::new(class, (exponent.exact(), bias), significand)
    }

    /// Replaces by a constant each bit of an operand that is fixed by `promise`, which is what
    /// `--range` guarantees.
    pub fn within(self, promise: Option<Promise>) -> Self {
        let Some(promise) = promise else { return self };
        let (circuit, Class { sign, zero, infinite, .. }) = (self.circuit(), self.class);
        let fraction = self.fraction().top(self.fraction().width().min(promise.fraction_bits));
        let Address { fraction, .. } = Address { fraction, odd: None }.within(Some(promise));
        let mut exponent = self.exponent.assume_range(&promise.exponents.biased(self.bias));
        // The parity is known only if the range has a single exponent, which is then a constant.
        if promise.odd().is_some() {
            let only = promise.exponents.low + self.bias;
            exponent.bits = circuit.constant(only, exponent.bits.width());
        }
        let class = Class {
            sign: promise.sign.map_or(sign, |sign| circuit.flag(sign)),
            zero: zero & circuit.flag(promise.zero),
            infinite: infinite & circuit.flag(promise.infinite),
            ..Class::positive(circuit)
        };
        Self::new(class, (exponent, self.bias), Significand::one_point(fraction))
    }

    /// Names the wires of an operand, as in `a_is_zero`.
    pub fn named(self, name: &str) -> Self {
        let Class { sign, zero, nan, infinite, invalid, .. } = self.class;
        let fields = [
            (sign, "sign"),
            (zero, "is_zero"),
            (nan, "is_nan"),
            (infinite, "is_infinite"),
            (invalid, "is_signalling"),
            (self.fraction(), "fraction"),
            (self.exponent.bits, "exponent"),
        ];
        for (wire, field) in fields {
            wire.named(&format!("{name}_{field}"));
        }
        self
    }

    /// Passes each wire of a normalized result through `field`, with its name.
    pub fn map<'h>(&self, mut field: impl FnMut(&'static str, Wire<'g>) -> Wire<'h>) -> Real<'h> {
        let (class, old) = (self.class.map(&mut field), &self.significand);
        let (two, fraction) = (field("is_two", old.is_two()), field("candidate", old.fraction()));
        let significand = Significand::carrying(two, fraction)
            .with_remainder(field("too_high", old.over), field("not_exact", old.inexact));
        let Fixed { bits, lsb, range } = self.exponent.clone();
        let exponent = Fixed { bits: field("exponent", bits), lsb, range };
        Real { error: self.error.clone(), ..Real::new(class, (exponent, self.bias), significand) }
    }
}
