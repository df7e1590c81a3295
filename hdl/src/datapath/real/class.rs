//! Defines `Class`, the wires that say whether a number is negative, zero, infinite or a NaN. It
//! also applies IEEE 754's rules to find the class and the exceptions of a product, a quotient or a
//! square root.

use crate::build::{Circuit, Wire};
use crate::ir::Signal;
use crate::spec::Format;

/// A number's sign, whether it is a special value, and the exceptions that were met on the way to
/// it. At most one of `zero`, `infinite` and `nan` is set.
#[derive(Clone, Copy)]
pub struct Class<'g> {
    pub sign: Wire<'g>,
    pub zero: Wire<'g>,
    pub infinite: Wire<'g>,
    pub nan: Wire<'g>,
    /// The invalid-operation exception. On an operand, it means a signalling NaN.
    pub invalid: Wire<'g>,
    pub divide_by_zero: Wire<'g>,
    /// The NaN came from the root of a negative number. A fixed-point result is then 0.
    pub imaginary: Wire<'g>,
}

impl<'g> Class<'g> {
    /// The class of a finite number above zero.
    pub fn positive(circuit: &'g Circuit) -> Self {
        let never = circuit.flag(false);
        Self {
            sign: never,
            zero: never,
            infinite: never,
            nan: never,
            invalid: never,
            divide_by_zero: never,
            imaginary: never,
        }
    }

    /// Returns the class of `a * b`.
    pub fn product(a: Self, b: Self) -> Self {
        Self::multiplied(a, b, |_| a.sign.circuit.flag(false))
    }

    /// Returns the class of `a / b`, which is that of a times 1 / b. It is a division by zero if b
    /// is zero, unless a is infinite or the result is a NaN.
    pub fn quotient(a: Self, b: Self) -> Self {
        Self::multiplied(a, b.inverted(), |nan| b.zero & !a.infinite & !nan)
    }

    /// Returns the class of `1 / a`.
    pub fn reciprocal(a: Self) -> Self {
        Self::quotient(Self::positive(a.sign.circuit), a)
    }

    /// Exchanges zero and infinity, as a negative power does. It raises no exception.
    pub fn inverted(self) -> Self {
        Self { zero: self.infinite, infinite: self.zero, ..self }
    }

    /// Multiplies two classes. Zero times infinity is invalid. Otherwise a zero or an infinite
    /// factor makes the product zero or infinite. `divides_by_zero` builds that exception from the
    /// wire that says that the result is a NaN.
    fn multiplied(a: Self, b: Self, divides_by_zero: impl Fn(Wire<'g>) -> Wire<'g>) -> Self {
        let undefined = (a.zero & b.infinite | a.infinite & b.zero).named("indeterminate");
        let nan = a.nan | b.nan | undefined;
        Self {
            sign: a.sign ^ b.sign,
            zero: (a.zero | b.zero) & !nan,
            infinite: (a.infinite | b.infinite) & !nan,
            nan,
            invalid: a.invalid | b.invalid | undefined,
            divide_by_zero: divides_by_zero(nan) | a.divide_by_zero | b.divide_by_zero,
            imaginary: a.imaginary | b.imaginary,
        }
    }

    /// Returns the class of sqrt(a), or of 1 / sqrt(a) if `inverse` is set.
    pub fn root(a: Self, inverse: bool) -> Self {
        let imaginary = a.is_below_zero().named("imaginary");
        let (from_zero, from_infinity) = (a.zero, a.infinite & !a.sign);
        Self {
            sign: a.sign & a.zero,
            zero: if inverse { from_infinity } else { from_zero },
            infinite: if inverse { from_zero } else { from_infinity },
            nan: a.nan | imaginary,
            invalid: a.invalid | imaginary,
            divide_by_zero: a.zero & a.zero.circuit.flag(inverse) | a.divide_by_zero,
            imaginary: imaginary | a.imaginary,
        }
    }

    /// Adjusts the exceptions to the operands' `format`. In fixed point, 0 / 0 raises division by
    /// zero, and only the root of a negative number is invalid.
    pub fn of_operands(self, format: Format) -> Self {
        if format.is_float() {
            return self;
        }
        let divide_by_zero = self.divide_by_zero | self.invalid & !self.imaginary;
        Self { invalid: self.imaginary, divide_by_zero, ..self }
    }

    /// Passes each wire through `field`, with its name.
    pub fn map<'h>(self, mut field: impl FnMut(&'static str, Wire<'g>) -> Wire<'h>) -> Class<'h> {
        Class {
            sign: field("sign", self.sign),
            zero: field("gives_zero", self.zero),
            infinite: field("gives_infinity", self.infinite),
            nan: field("gives_nan", self.nan),
            invalid: field("invalid", self.invalid),
            divide_by_zero: field("divide_by_zero", self.divide_by_zero),
            imaginary: field("imaginary", self.imaginary),
        }
    }

    /// All of its bits.
    pub fn signal(self) -> Signal {
        let Self { sign, zero, infinite, nan, invalid, divide_by_zero, imaginary } = self;
        [sign, zero, infinite, nan, invalid, divide_by_zero, imaginary].map(Wire::signal).concat()
    }

    /// `high` if `select` is set, else `low`.
    pub fn choose(select: Wire<'g>, high: Self, low: Self) -> Self {
        Self {
            sign: select.mux(high.sign, low.sign),
            zero: select.mux(high.zero, low.zero),
            infinite: select.mux(high.infinite, low.infinite),
            nan: select.mux(high.nan, low.nan),
            invalid: select.mux(high.invalid, low.invalid),
            divide_by_zero: select.mux(high.divide_by_zero, low.divide_by_zero),
            imaginary: select.mux(high.imaginary, low.imaginary),
        }
    }

    /// Returns a wire that is set for a negative number, which -0 and a NaN are not.
    pub fn is_below_zero(&self) -> Wire<'g> {
        self.sign & !self.zero & !self.nan
    }

    /// Returns a wire that is set for a zero, an infinity or a NaN.
    pub fn is_special(&self) -> Wire<'g> {
        self.is_special_as("is_special")
    }

    /// As [`Self::is_special`], but the signal gets this `name`. It is for a class that may still
    /// change before it is packed.
    pub fn is_special_as(&self, name: &str) -> Wire<'g> {
        (self.zero | self.infinite | self.nan).named(name)
    }

    /// Gives each wire its name in the generated source.
    pub fn named(self) -> Self {
        self.map(|name, wire| wire.named(name))
    }
}
