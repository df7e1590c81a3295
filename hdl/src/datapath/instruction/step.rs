//! Builds Arm's Newton steps with a single rounding: `frecps` is 2 - a·b, and `frsqrts` is
//! (3 - a·b) / 2. The constant c, which is 2 or 3, is shifted into line with the exact product,
//! since shifting a constant needs only a decoder. The sum is then normalized, with a guard and a
//! sticky bit.

use crate::build::{Fixed, Sum, Wire, negated_if, normalize, shift_right, shortfall};
use crate::datapath::real::{Class, Real, Significand};
use crate::datapath::shell::{Domain, RangeRule, RoundingSpec};
use crate::spec::{Exponents, Float, Mode, StepOp};
use quorad_tables::{Dyadic, Interval};

pub struct FusedStep {
    pub op: StepOp,
    pub float: Float,
}

impl RangeRule for FusedStep {
    /// The smallest nonzero result is half the last bit of a product that nearly cancels the
    /// constant.
    fn exponents(&self, Domain { operand, .. }: &Domain, _: bool) -> Exponents {
        Exponents { low: -2 * self.float.fraction_bits as i32 - 2, high: 2 * operand.high + 1 }
    }
}

impl FusedStep {
    /// Builds the unrounded result for the two operands `x`. The rounding `mode` only decides the
    /// sign of an exact zero.
    pub fn result<'g>(&self, x: &[Real<'g>], mode: Wire<'g>, spec: &RoundingSpec) -> Real<'g> {
        let (float, a, b) = (self.float, x[0].class, x[1].class);
        let (circuit, m) = (mode.circuit, float.fraction_bits as i32);
        let (c, halving) = match self.op {
            StepOp::Frecps => (2, 0),
            StepOp::Frsqrts => (3, 1),
        };
        let subtracts = (!(a.sign ^ b.sign)).described("subtracts", "the product is positive");
        // A zero makes the product zero, even with an infinity.
        let vanishes = (a.zero | b.zero).named("product_is_zero");
        let significand = |x: &Real<'g>| Fixed::unsigned((!x.class.zero).concat(x.fraction()), -m);

        // The product is p·2^scale with p below 4, and the alignment clamps `scale` to
        // `low..=high`. At `low` the product is under half of the ulp just below c, and at `high` c
        // is under p's last bit. Further out, the rounding would be the same.
        let (low, high) = (-m - 3, 2 * m + 2);
        let scale = (x[0].true_exponent() + x[1].true_exponent()).exact().named("product_exponent");
        let negligible = (vanishes | !scale.at_least(low)).named("product_is_negligible");
        let scale =
            Fixed::choose(negligible, &Fixed::constant(circuit, &Dyadic::new(low, 0)), &scale);
        let distance = shortfall(&scale, high).resized((high - low).ilog2() + 1);
        let addend = aligned(c, subtracts, distance, high - low).scaled(-high);
        let addend = addend.described("addend", "the constant, at the product's scale");
        let sum =
            (Sum::product(&significand(&x[0]), &significand(&x[1])) + Sum::of(&addend)).exact();
        let sum_is_negative = sum.clone().named("sum").is_negative();
        let magnitude =
            negated_if(sum.bits.resized(sum.bits.width() - 1), sum_is_negative).named("magnitude");

        // Normalize the magnitude. Its width is padded to a power of two, so that inverting the
        // count of leading zeros gives the position of the leading one.
        let leading_one =
            !normalize(magnitude.resized(magnitude.width().next_power_of_two()), "sum").1;
        let kept_bits = float.fraction_bits + 1;
        let (normalized, inexact) =
            shift_right(magnitude.concat(circuit.zeros(kept_bits)), leading_one, "magnitude");
        let exponent =
            Sum::of(&scale) + Sum::of(&Fixed::unsigned(leading_one.named("leading_place"), 0));
        let exponent = (exponent.plus(sum.lsb - halving + float.bias()).exact())
            .assume_range(&spec.result_range(self).exponents.biased(float.bias()));

        // Find the result's class. An exact zero is negative only when rounding down.
        let nan = a.nan | b.nan;
        let infinite = (a.infinite | b.infinite) & !vanishes & !nan;
        let zero = !magnitude.any() & !infinite & !nan;
        let class = Class {
            sign: zero.mux(mode.is(Mode::Rdn as u64), subtracts & (infinite | !sum_is_negative)),
            zero,
            infinite,
            nan,
            invalid: a.invalid | b.invalid,
            ..Class::positive(circuit)
        };
        let significand = Significand::one_point(normalized.resized(kept_bits).named("normalized"));
        let significand = Significand { inexact: inexact.named("sticky"), ..significand };
        Real::new(class, (exponent.named("exponent"), float.bias()), significand)
    }
}

/// Returns `±c · 2^distance`, for a distance of at most `reach`.
fn aligned<'g>(c: i32, negative: Wire<'g>, distance: Wire<'g>, reach: i32) -> Fixed<'g> {
    // c has two bits, and the sign needs a third.
    let width = reach + 3;
    let constant = |value: i32| negative.circuit.constant(value, width as u32);
    let bits =
        (0..distance.width()).fold(negative.mux(constant(-c), constant(c)), |bits, level| {
            distance.bit(level).mux(bits.window(-(1 << level)..width - (1 << level)), bits)
        });
    Fixed { bits, lsb: 0, range: Interval::integers(-c, c).scaled(reach) }
}
