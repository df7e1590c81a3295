//! Halves a table by deriving the results of negative operands from those of positive ones. The
//! table is then read at a *key*, the operand's magnitude, and its result is *mirrored* for a
//! negative operand. A *code* is a result's encoding as an integer, and an operand's *window* is
//! the range of codes that it may give.

use crate::build::{Wire, negated_if};
use crate::spec::{Format, Subnormals};
use crate::value::AllowedCodes;
use std::fmt;

/// An identity that gives f(-x) from f(x).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    None,
    /// f(-x) = f(x).
    Even,
    /// f(-x) = -f(x).
    Odd,
    /// f(-x) = 1 - f(x), of a fixed-point result.
    Complement,
    /// f(-x) = f(x) - x, in fixed point.
    Ramp,
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Even => "f(-x) = f(x)",
            Self::Odd => "f(-x) = -f(x)",
            Self::Complement => "f(-x) = 1 - f(x)",
            Self::Ramp => "f(-x) = f(x) - x",
        })
    }
}

/// How many fraction bits a fixed-point format has.
fn fraction_bits(fixed: Format) -> i32 {
    -fixed.exponents(Subnormals::Keep).low
}

impl Symmetry {
    /// The symmetries that can be exact on the codes of these formats.
    pub fn candidates(operand: Format, result: Format) -> Vec<Self> {
        let is_finer = !operand.is_float() && fraction_bits(result) >= fraction_bits(operand);
        let possible = |symmetry: &Self| match symmetry {
            Self::None => true,
            _ if !operand.is_signed() || operand.width() < 2 => false,
            Self::Even | Self::Odd => true,
            Self::Complement => !result.is_float(),
            Self::Ramp => !result.is_float() && is_finer,
        };
        let all = [Self::None, Self::Even, Self::Odd, Self::Complement, Self::Ramp];
        all.into_iter().filter(possible).collect()
    }

    pub fn key_bits(self, operand: Format) -> u32 {
        operand.width() - u32::from(self != Self::None)
    }

    /// Returns the key of the operand `a`, and whether the table's result is then mirrored. The
    /// most negative fixed-point number has no key of its own.
    pub fn key(self, operand: Format, a: usize) -> (usize, bool) {
        if self == Self::None {
            return (a, false);
        }
        let (negative, rank) = operand.decode(a as u128);
        (rank as usize % (1 << self.key_bits(operand)), negative)
    }

    /// The code of f(-x) from that of f(x), where `key` is the encoding of x. With `key` negated,
    /// it gives the code of f(x) from that of f(-x).
    pub fn mirror(self, [operand, result]: [Format; 2], key: i64, code: i64) -> i64 {
        match self {
            Self::None | Self::Even => code,
            Self::Odd if result.is_float() => code ^ 1 << (result.width() - 1),
            Self::Odd => -code,
            Self::Complement => (1 << fraction_bits(result)) - code,
            Self::Ramp => code - (key << (fraction_bits(result) - fraction_bits(operand))),
        }
    }

    /// Returns the window of each key, which is the intersection of the windows of x and, mirrored,
    /// of -x. Returns `None` if one is empty, so that the function lacks this symmetry.
    pub fn fold(
        self,
        formats: [Format; 2],
        windows: &[Option<AllowedCodes>],
    ) -> Option<Vec<Option<AllowedCodes>>> {
        let mut folded: Vec<Option<AllowedCodes>> = vec![None; 1 << self.key_bits(formats[0])];
        for (a, window) in windows.iter().enumerate() {
            let Some(mut window) = *window else { continue };
            let (key, is_mirrored) = self.key(formats[0], a);
            if is_mirrored {
                window = window.map(|code| self.mirror(formats, -(key as i64), code));
            }
            folded[key] = Some(folded[key].map_or(Some(window), |known| known.meet(window))?);
        }
        Some(folded)
    }

    /// Builds the key of `a`. With a symmetry, that drops a float's sign, and negates a negative
    /// fixed-point number.
    pub fn build_key<'g>(self, operand: Format, a: Wire<'g>) -> Wire<'g> {
        let low = a.resized(self.key_bits(operand));
        if self == Self::None || operand.is_float() {
            return low;
        }
        negated_if(low, a.msb()).named("magnitude")
    }

    /// Builds the result for the operand `a` from the table's result `y`.
    pub fn build_mirror<'g>(
        self,
        [operand, result]: [Format; 2],
        a: Wire<'g>,
        y: Wire<'g>,
    ) -> Wire<'g> {
        let (negative, width) = (a.msb(), y.width());
        let mirrored = match self {
            Self::None | Self::Even => return y,
            Self::Odd if result.is_float() => (y.msb() ^ negative).concat(y.resized(width - 1)),
            Self::Odd | Self::Complement => {
                // The mirrored result is c - y, where c is 0 or the code of 1. That is c + 1 + ~y.
                let addend = self.mirror([operand, result], 0, 0) + 1;
                let addend = a.circuit.constant(addend, width).gated_by(negative);
                y.inverted_if(negative) + addend
            }
            Self::Ramp => {
                let shift = fraction_bits(result) - fraction_bits(operand);
                y + a.sign_extended(width).window(-shift..width as i32 - shift).gated_by(negative)
            }
        };
        mirrored.described("mirrored", &self.to_string())
    }
}
