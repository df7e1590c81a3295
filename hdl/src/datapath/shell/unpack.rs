//! Splits an encoding of any format into its class (sign, zero, infinity or NaN), its exponent and
//! a significand in [1, 2). Subnormals and fixed-point numbers are normalized by a left shift. A
//! *promise* is what `--range` guarantees about an operand, and the logic for other values is left
//! out.

use crate::build::{Fixed, Sum, Wire, negated_if, normalize_within};
use crate::datapath::real::{Class, Real, Significand};
use crate::spec::{Exponents, FixedPoint, Float, Format, Promise, Specials, Subnormals};

/// Returns the number that the low bits of `bits` encode. Its signals are named after `port`.
pub fn unpack<'g>(
    port: &str,
    bits: Wire<'g>,
    format: Format,
    subnormals: Subnormals,
    promise: Option<Promise>,
) -> Real<'g> {
    let bits = bits.resized(format.width());
    let subnormals = promise.map_or(subnormals, |promise| promise.subnormals(format, subnormals));
    let exponents = promise.map_or(format.exponents(subnormals), |promise| promise.exponents);
    let sign = promise.and_then(|promise| promise.sign);
    let operand = match format {
        Format::Float(float) if float.is_scale() => unpack_scale(bits, float),
        Format::Float(float) => unpack_float(port, bits, float, subnormals, exponents.low),
        Format::Fixed(fixed) => unpack_fixed(port, bits, fixed, exponents, sign),
    };
    let exponent = operand.exponent.assume_range(&exponents.biased(operand.bias));
    operand.fraction().described(&format!("{port}_fraction"), "normalized");
    Real { exponent, ..operand }.within(promise).named(port)
}

/// Unpacks a float. Its exponent is known to be at least `lowest`, which limits the normalizing
/// shift.
fn unpack_float<'g>(
    port: &str,
    bits: Wire<'g>,
    float: Float,
    subnormals: Subnormals,
    lowest: i32,
) -> Real<'g> {
    let (never, m) = (bits.circuit.flag(false), float.fraction_bits);
    let (field, fraction) = (bits.slice(m..m + float.exponent_bits), bits.resized(m));
    let field_is_nonzero = field.any().named(&format!("{port}_field_not_zero"));
    let field_is_all_ones = field.all().named(&format!("{port}_field_all_ones"));
    let has_fraction = fraction.any().named(&format!("{port}_fraction_not_zero"));
    let nan = match float.specials {
        Specials::Ieee => field_is_all_ones & has_fraction,
        Specials::NanAtTop | Specials::Scale => field_is_all_ones & fraction.all(),
        Specials::NanAtMinusZero => bits.msb() & !field_is_nonzero & !has_fraction,
        Specials::NoNan => never,
    };
    let unless_nan = |zero: Wire<'g>| if float.has_minus_zero() { zero } else { zero & !nan };
    let class = Class {
        sign: bits.msb(),
        zero: unless_nan(!field_is_nonzero).named(&format!("{port}_is_zero_or_subnormal")),
        infinite: if float.has_infinity() { field_is_all_ones & !has_fraction } else { never },
        nan,
        invalid: if float.has_infinity() { nan & !fraction.msb() } else { never },
        ..Class::positive(bits.circuit)
    };
    if subnormals == Subnormals::Flush {
        let exponent = (Fixed::unsigned(field, 0), float.bias());
        return Real::new(class, exponent, Significand::one_point(fraction));
    }
    // A subnormal has the exponent of the smallest normal, and no leading one.
    let longest_shift = (float.min_exponent() - lowest) as u32;
    let (significand, zeros) =
        normalize_within(field_is_nonzero.concat(fraction), longest_shift, port);
    let field = Fixed::unsigned(field | (!field_is_nonzero).resized(field.width()), 0);
    let class = Class { zero: unless_nan(!field_is_nonzero & !has_fraction), ..class };
    let exponent = (Sum::of(&field) - Sum::of(&Fixed::unsigned(zeros, 0))).exact();
    Real::new(class, (exponent, float.bias()), Significand::one_point(significand.resized(m)))
}

/// Unpacks a power of two. Every operator takes a fraction, so it gets one bit that is always clear.
fn unpack_scale<'g>(field: Wire<'g>, float: Float) -> Real<'g> {
    let class = Class { nan: field.all(), ..Class::positive(field.circuit) };
    let significand = Significand::one_point(field.circuit.zeros(1));
    Real::new(class, (Fixed::unsigned(field, 0), float.bias()), significand)
}

/// Unpacks a fixed-point number whose leading one has a weight from 2^low to 2^high. `sign` is
/// given if it is known in advance.
fn unpack_fixed<'g>(
    port: &str,
    bits: Wire<'g>,
    fixed: FixedPoint,
    Exponents { low, high }: Exponents,
    sign: Option<bool>,
) -> Real<'g> {
    let stored_sign = bits.msb() & bits.circuit.flag(fixed.signed);
    let sign = sign.map_or(stored_sign, |sign| bits.circuit.flag(sign));
    // The bits above 2^high are dropped, since they are only copies of the sign.
    let width = (high + 1 + fixed.fraction_bits as i32) as u32;
    let bits = bits.resized(width);
    let magnitude = negated_if(bits, sign).named(&format!("{port}_magnitude"));
    let (significand, zeros) = normalize_within(magnitude, (high - low) as u32, port);
    let fraction =
        significand.resized(width - 1).top(Format::Fixed(fixed).normalized_fraction_bits());
    let class = Class { sign, zero: !bits.any(), ..Class::positive(bits.circuit) };
    // The exponent is `high - zeros`. With a count of w bits, `!zeros` is 2^w - 1 - zeros, so it
    // serves as a biased exponent and needs no subtractor.
    let exponent = Fixed::unsigned((!zeros).resized(zeros.width().max(1)), 0);
    let bias = (1 << zeros.width()) - 1 - high;
    Real::new(class, (exponent, bias), Significand::one_point(fraction))
}
