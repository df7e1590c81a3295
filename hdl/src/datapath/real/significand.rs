//! Defines `Significand`, the significand of an unrounded number together with the side on which
//! the exact value lies. It also defines `Address`, the bits of an operand that index a table.

use crate::build::{Fixed, Wire};
use crate::spec::Promise;
use quorad_tables::Interval;

/// A computed significand, and on which side of it the exact one lies.
///
/// Only an algorithm that keeps an exact remainder knows the side. Correct rounding needs the side,
/// and needs `value` to be less than one of its own ulps from the exact significand.
#[derive(Clone)]
pub struct Significand<'g> {
    pub value: Fixed<'g>,
    /// The value is above the exact significand.
    pub over: Wire<'g>,
    /// The value is not the exact significand.
    pub inexact: Wire<'g>,
}

/// Makes a significand whose side is not known, as for a result that is only faithful.
impl<'g> From<Fixed<'g>> for Significand<'g> {
    fn from(value: Fixed<'g>) -> Self {
        let never = value.circuit().flag(false);
        Self { value, over: never, inexact: never }
    }
}

impl<'g> Significand<'g> {
    /// The number `1.fraction`.
    pub fn one_point(fraction: Wire<'g>) -> Self {
        Self::carrying(fraction.circuit.flag(false), fraction)
    }

    /// The number `1.fraction`, or 2 if `two` is set. The fraction is then zero.
    pub fn carrying(two: Wire<'g>, fraction: Wire<'g>) -> Self {
        let whole = if two.is_never() { !two } else { two.concat(!two) };
        let value = Fixed::unsigned(whole.concat(fraction), -(fraction.width() as i32));
        value.assume_range(&Interval::integers(1, 2)).into()
    }

    /// Adds what the exact remainder says of the side on which the exact significand lies.
    pub fn with_remainder(self, over: Wire<'g>, inexact: Wire<'g>) -> Self {
        Self { over, inexact, ..self }
    }

    /// Whether the value is sure to lie in [1, 2]. [`Self::is_two`] and [`Self::fraction`] need
    /// that.
    pub fn is_normalized(&self) -> bool {
        Interval::integers(1, 2).contains(&self.value.range)
    }

    pub fn is_two(&self) -> Wire<'g> {
        self.value.field(1..2)
    }

    pub fn fraction(&self) -> Wire<'g> {
        self.value.field(self.value.lsb..0)
    }

    /// `high` if `select` is set, else `low`.
    pub fn choose(select: Wire<'g>, high: &Self, low: &Self) -> Self {
        let chosen = if high.is_normalized() && low.is_normalized() {
            let bits = high.fraction().width().max(low.fraction().width());
            let two = select.mux(high.is_two(), low.is_two());
            Self::carrying(two, select.mux(high.fraction().top(bits), low.fraction().top(bits)))
        } else {
            Fixed::choose(select, &high.value, &low.value).into()
        };
        chosen
            .with_remainder(select.mux(high.over, low.over), select.mux(high.inexact, low.inexact))
    }
}

/// The bits that address a table. They are an operand's fraction and, for a root, the bit `odd`,
/// which says that the exponent is odd and so the significand is doubled.
#[derive(Clone, Copy)]
pub struct Address<'g> {
    pub fraction: Wire<'g>,
    pub odd: Option<Wire<'g>>,
}

impl Address<'_> {
    /// Replaces by a constant each bit that is fixed by `promise`, which is what `--range`
    /// guarantees.
    pub fn within(self, promise: Option<Promise>) -> Self {
        let Some(promise) = promise else { return self };
        let (circuit, width) = (self.fraction.circuit, self.fraction.width());
        // The last bit stays a wire even if the range holds one number, so that the logic behind
        // the address still has an input.
        let (leading, count) = promise.leading_bits(width - 1);
        let known = promise.odd().map(|odd| circuit.flag(odd));
        Self {
            fraction: circuit.constant(leading, count).concat(self.fraction.resized(width - count)),
            odd: self.odd.map(|odd| known.unwrap_or(odd)),
        }
    }
}
