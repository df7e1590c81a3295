//! Splits an operand of any format into its class, its exponent and a significand in [1, 2).

use crate::build::{Fixed, Sum, Wire, normalize};
use crate::spec::{FixedPoint, Float, Format, Subnormals};
use quorad_tables::{Dyadic, Interval};

/// `1.fraction * 2^(exponent - bias)`, unless it is a zero, an infinity or a NaN.
#[derive(Clone)]
pub struct Operand<'g> {
    pub sign: Wire<'g>,
    pub zero: Wire<'g>,
    pub infinite: Wire<'g>,
    pub nan: Wire<'g>,
    pub signalling: Wire<'g>,
    pub fraction: Wire<'g>,
    /// The fraction, above any zeros with which a wider format shares its wires.
    pub padded: Wire<'g>,
    pub exponent: Fixed<'g>,
    pub bias: i32,
}

/// The bits that address a table: an operand's fraction, and under a root whether it is doubled.
#[derive(Clone, Copy)]
pub struct Address<'g> {
    pub fraction: Wire<'g>,
    pub odd: Option<Wire<'g>>,
}

impl<'g> Operand<'g> {
    /// Reads the low bits of `bits`; the signals are named after `port`.
    pub fn unpack(port: &str, bits: Wire<'g>, format: Format, subnormals: Subnormals) -> Self {
        let bits = bits.resized(format.width());
        let operand = match format {
            Format::Float(float) => Self::float(port, bits, float, subnormals),
            Format::Fixed(fixed) => Self::fixed(port, bits, fixed),
        };
        let exponent =
            operand.exponent.assume_range(&format.exponents(subnormals).biased(operand.bias));
        if matches!((format, subnormals), (Format::Float(_), Subnormals::Flush)) {
            operand.zero.named(&format!("{port}_is_zero_or_subnormal"));
        }
        operand.fraction.described(&format!("{port}_fraction"), "normalized");
        Self { exponent, padded: operand.fraction, ..operand }.named(port)
    }

    pub fn named(self, name: &str) -> Self {
        let fields = [
            (self.sign, "sign"),
            (self.zero, "is_zero"),
            (self.nan, "is_nan"),
            (self.infinite, "is_infinite"),
            (self.signalling, "is_signalling"),
            (self.fraction, "fraction"),
            (self.exponent.bits, "exponent"),
        ];
        self.sign.circuit.scoped(Some(name), || {
            for (wire, field) in fields {
                wire.named(field);
            }
        });
        self
    }

    fn float(port: &str, bits: Wire<'g>, float: Float, subnormals: Subnormals) -> Self {
        let (never, m) = (bits.circuit.flag(false), float.fraction_bits);
        let (field, fraction) = (bits.slice(m..m + float.exponent_bits), bits.resized(m));
        let normal = field.any().named(&format!("{port}_field_not_zero"));
        let extreme = field.all().named(&format!("{port}_field_all_ones"));
        let payload = fraction.any().named(&format!("{port}_fraction_not_zero"));
        let nan = extreme & if float.finite { fraction.all() } else { payload };
        let flushed = Self {
            sign: bits.msb(),
            zero: !normal,
            infinite: if float.finite { never } else { extreme & !payload },
            nan,
            signalling: if float.finite { never } else { nan & !fraction.msb() },
            fraction,
            padded: fraction,
            exponent: Fixed::unsigned(field, 0),
            bias: float.bias(),
        };
        if subnormals == Subnormals::Flush {
            return flushed;
        }
        flushed.zero.named(&format!("{port}_is_zero_or_subnormal"));
        // A subnormal has the exponent of the smallest normal, and no leading one.
        let (significand, zeros) = normalize(normal.concat(fraction), port);
        let field = Fixed::unsigned(field | (!normal).resized(field.width()), 0);
        Self {
            zero: !normal & !payload,
            fraction: significand.resized(m),
            exponent: (Sum::of(&field) - Sum::of(&Fixed::unsigned(zeros, 0))).exact(),
            ..flushed
        }
    }

    fn fixed(port: &str, bits: Wire<'g>, fixed: FixedPoint) -> Self {
        let (never, width) = (bits.circuit.flag(false), bits.width());
        let sign = if fixed.signed { bits.msb() } else { never };
        let magnitude = negated_if(bits, sign).named(&format!("{port}_magnitude"));
        let (significand, zeros) = normalize(magnitude, port);
        // The inverted count is its largest value less the count.
        let largest = (1 << zeros.width()) - 1;
        let fraction =
            significand.resized(width - 1).top(Format::Fixed(fixed).normalized_fraction_bits());
        Self {
            sign,
            zero: !bits.any(),
            infinite: never,
            nan: never,
            signalling: never,
            fraction,
            padded: fraction,
            exponent: Fixed::unsigned((!zeros).resized(zeros.width().max(1)), 0),
            bias: largest - (fixed.integer_bits as i32 - 1),
        }
    }

    /// The number 1, in this operand's shape.
    pub fn one(&self) -> Self {
        let circuit = self.sign.circuit;
        let never = circuit.flag(false);
        Self {
            sign: never,
            zero: never,
            infinite: never,
            nan: never,
            signalling: never,
            fraction: circuit.zeros(self.fraction.width()),
            padded: circuit.zeros(self.fraction.width()),
            exponent: Fixed::constant(circuit, &Dyadic::from(i64::from(self.bias))),
            bias: self.bias,
        }
    }

    /// `high` if `select` is set, else `low`; both have one shape.
    pub fn choose(select: Wire<'g>, high: &Self, low: &Self) -> Self {
        let mut chosen = Self {
            sign: select.mux(high.sign, low.sign),
            zero: select.mux(high.zero, low.zero),
            infinite: select.mux(high.infinite, low.infinite),
            nan: select.mux(high.nan, low.nan),
            signalling: select.mux(high.signalling, low.signalling),
            fraction: select.mux(high.fraction, low.fraction),
            padded: low.padded,
            exponent: Fixed::choose(select, &high.exponent, &low.exponent),
            bias: low.bias,
        };
        chosen.padded = chosen.fraction;
        chosen
    }

    /// `1.fraction`
    pub fn significand(&self) -> Fixed<'g> {
        let bits = self.sign.circuit.flag(true).concat(self.fraction);
        Fixed::unsigned(bits, -(self.fraction.width() as i32))
            .assume_range(&Interval::integers(1, 2))
    }

    /// The significand, doubled if `condition` is set.
    pub fn doubled_if(&self, condition: Wire<'g>) -> Fixed<'g> {
        let single = self.significand();
        if condition.is_never() {
            single
        } else {
            Fixed::choose(condition, &single.scaled(1), &single)
        }
    }

    /// The significand in [1, 4) that goes with an even exponent, and whether it was doubled.
    pub fn radicand(&self) -> (Fixed<'g>, Wire<'g>) {
        let odd = self.exponent.field(0, 1) ^ self.sign.circuit.flag(self.bias & 1 == 1);
        let odd = odd.described("odd", "the exponent is odd, so x is doubled");
        (self.doubled_if(odd).described("x", "the significand, in [1, 4)"), odd)
    }

    pub fn address(&self, odd: Option<Wire<'g>>) -> Address<'g> {
        Address { fraction: self.padded, odd }
    }

    /// The exponent without its bias.
    pub fn true_exponent(&self) -> Sum<'g> {
        Sum::of(&self.exponent).plus(-self.bias)
    }
}

/// Two's complement negation if `condition` is set.
pub fn negated_if<'g>(value: Wire<'g>, condition: Wire<'g>) -> Wire<'g> {
    let flipped = value ^ condition.repeated(value.width());
    flipped.add_with_carry(value.circuit.zeros(value.width()), condition)
}
