//! Handles one format in the loop of an iterative float unit: what an operation loads, how its
//! result is packed, and how many cycles it takes. The loop finds `bits_per_cycle` digits in each
//! cycle, and shifts subnormal operands and results itself. Below, x is the divisor or the
//! radicand.

use crate::bound::{Induction, Progress, Scaling, Tap, has_value, taps};
use crate::build::{Fixed, Wire};
use crate::datapath::operator::definition;
use crate::datapath::real::{Class, Real, Significand};
use crate::datapath::recurrence::{LoopCycles, Restoring};
use crate::datapath::shell::{Denormalized, Packed, RoundingSpec, pack, pack_float, unpack};
use crate::ir::{Bit, Signal};
use crate::spec::{Float, Format, Function, Promise, Subnormals};
use itertools::iproduct;
use quorad_tables::{Dyadic, Interval};

/// How the loop treats one format.
pub struct LoopFormat<'a> {
    pub spec: &'a RoundingSpec,
    pub bits_per_cycle: u32,
}

/// What an operation loads into the loop's registers.
pub struct Start<'g> {
    pub class: Class<'g>,
    /// The biased exponent that the result would have if its leading one had arrived already.
    pub exponent: Fixed<'g>,
    pub dividend: Wire<'g>,
    /// The divisor or the radicand.
    pub x: Wire<'g>,
    /// The radicand's exponent is odd, so the radicand has to be doubled.
    pub odd: Wire<'g>,
}

impl<'g> Start<'g> {
    /// `high` if `select` is set, else `low`.
    pub fn choose(select: Wire<'g>, high: &Self, low: &Self) -> Self {
        Self {
            class: Class::choose(select, high.class, low.class).named(),
            exponent: Fixed::choose(select, &high.exponent, &low.exponent),
            dividend: select.mux(high.dividend, low.dividend),
            x: select.mux(high.x, low.x),
            odd: select.mux(high.odd, low.odd),
        }
    }
}

impl LoopFormat<'_> {
    /// How many digits the loop finds, from the leading one down. A dividend that is smaller than
    /// the divisor wastes one more step, so the length is chosen to be one less than a multiple of
    /// `bits_per_cycle`.
    pub fn length(&self) -> u32 {
        (self.spec.places() + 2).next_multiple_of(self.bits_per_cycle) - 1
    }

    /// The result's format, if the loop shifts its subnormal results. Any other result that has to
    /// be shifted goes through the rounder's own shifter.
    pub fn denormalized(&self) -> Option<Float> {
        let Format::Float(float) = self.spec.result else { return None };
        (self.spec.shifts() && self.spec.bits == float.fraction_bits).then_some(float)
    }

    /// The most leading zeros that the dividend's significand can have, and the most that x's can.
    pub fn leading_zeros(&self) -> [u32; 2] {
        let RoundingSpec { format, divisor, subnormals, promise, .. } = *self.spec;
        let of_x = promise.map_or(subnormals, |promise| promise.subnormals(divisor, subnormals));
        [(format, subnormals), (divisor, of_x)].map(|operand| match operand {
            (Format::Float(float), Subnormals::Keep) => float.fraction_bits,
            _ => 0,
        })
    }

    /// Returns what the ports `a` and `x` load, with significands of `width` bits. If `inverts` is
    /// set, the dividend is 1.
    pub fn start<'g>(
        &self,
        a: Wire<'g>,
        x: Wire<'g>,
        [is_root, inverts]: [Wire<'g>; 2],
        width: u32,
    ) -> Start<'g> {
        let (spec, [a_zeros, x_zeros]) = (self.spec, self.leading_zeros());
        let (a, a_leading) = unnormalized("a", a, spec.format, a_zeros > 0, None);
        let (n, n_leading) = (Real::choose(inverts, &a.one(), &a), a_leading | inverts);
        // Ignore `--range` if the loop shifts tiny results, unless the range fixes the exponent's
        // parity. The exponent decides how far a tiny result moves. If it were sized for the range
        // alone, an operand outside the range could make it wrap round, and take more cycles than
        // are stated.
        let promise =
            spec.promise.filter(|range| range.odd().is_some() || self.denormalized().is_none());
        let (x, x_leading) = unnormalized("x", x, spec.divisor, x_zeros > 0, promise);

        let offset = spec.bias() + self.length() as i32;
        let twice_root_exponent = x.true_exponent().plus(2 * offset).exact();
        let quotient_exponent = (n.true_exponent() - x.true_exponent()).plus(offset).exact();
        Start {
            class: Class::choose(
                is_root,
                Class::root(x.class, false),
                Class::quotient(n.class, x.class),
            )
            .named(),
            exponent: Fixed::choose(
                is_root,
                &twice_root_exponent.scaled(-1).floor(0),
                &quotient_exponent,
            ),
            dividend: n_leading.concat(n.fraction()).top(width).gated_by(!is_root),
            x: x_leading.concat(x.fraction()).top(width),
            odd: twice_root_exponent.field(0..1) & is_root,
        }
    }

    /// Hands the finished registers to the rounder. `digits` ends with the last bit that was
    /// shifted out of them, and `sticky` says that anything below that bit is not zero.
    pub fn end<'g>(
        &self,
        class: Class<'g>,
        exponent: &Fixed<'g>,
        digits: Wire<'g>,
        sticky: Wire<'g>,
        mode: Option<Wire<'g>>,
    ) -> Packed<'g> {
        let spec = self.spec;
        let extra_digits = digits.resized(self.length() - spec.places());
        let fraction = digits.slice(extra_digits.width()..self.length()).top(spec.bits + 1);
        let inexact = (extra_digits.any() | sticky).named("not_exact");
        let significand = Significand { inexact, ..Significand::one_point(fraction) };
        // The loop's exponent is one higher than the function's where the function has a
        // significand of 2. Shifting a subnormal result raises it to 1.
        let mut range = spec.exponents().biased(spec.bias()) + Interval::integers(0, 1);
        if self.denormalized().is_some() {
            range = range.hull(&Interval::one());
        }
        let result = Real::new(class, (exponent.assume_range(&range), spec.bias()), significand);
        let shifted =
            Denormalized { is_normal: digits.bit(self.length()), next: extra_digits.msb() };
        match self.denormalized() {
            Some(float) => pack_float(&result, Some(shifted), mode, float, spec),
            None => pack(&result, mode, spec),
        }
    }

    /// Describes the steps of a `core` to a prover, from the loop's registers and a pair of signals that
    /// are equal while steps are taken. Only the exponent tells how far the steps have come.
    pub fn induction<'g>(
        &self,
        core: Function,
        ([digits, w, x], exponent, at_rest): ([Wire<'g>; 3], &Fixed<'g>, &[Signal; 2]),
    ) -> Induction {
        let power = definition(core).significand_function();
        let (is_root, leading, length) = (power.is_root(), power.leading(), self.length() as i32);
        let (x_lsb, none) = (2 - x.width() as i32, x.resized(0));
        let state = |unit: i32| {
            // A step doubles w before it subtracts the divisor.
            let whole = match is_root {
                true => Restoring::progress(digits, w, x),
                false => Restoring::progress(digits, w, none).scaled(0, x_lsb - 1),
            };
            let bias = self.spec.bias() + length - 1 + unit - leading;
            // A radicand moves left as it is read, and zeros follow it.
            let unread = 2 * unit + self.spec.divisor.normalized_fraction_bits() as i32;
            let zeros = (x.width() as i32 - unread).clamp(0, x.width() as i32) as u32;
            Progress {
                equal: is_root.then(|| has_value(x.resized(zeros), 0)).into_iter().collect(),
                room: digits.msb().signal(),
                exponent: Some((Tap::new(exponent), bias)),
                position: Some(vec![at_rest.clone()]),
                ..whole.at(unit, is_root)
            }
        };
        let first_unit = 1 + self.leading_zeros().into_iter().fold(0, u32::max) as i32;
        let last_unit = 2 + leading - length - self.bits_per_cycle as i32;
        let Interval { lo, hi } = power.exact().bound.range;
        Induction {
            is_srt: false,
            scaling: Scaling::Significands { carries: true },
            operand: if is_root { Vec::new() } else { taps(&[Fixed::unsigned(x, x_lsb)]) },
            operands: Interval::new(Dyadic::one(), Dyadic::from(2) - Dyadic::pow2(x_lsb)),
            results: Interval::new(lo, hi.min(Dyadic::from(2) - Dyadic::pow2(x_lsb - 1))),
            skips: Bit::Zero,
            bypass: Vec::new(),
            states: (last_unit..=first_unit + 1).rev().map(state).collect(),
        }
    }

    /// The cycles in the loop for normal operands and results, and the most for any.
    pub fn cycles(&self, function: Function) -> LoopCycles {
        let (length, [n_zeros, x_zeros]) = (self.length(), self.leading_zeros());
        let [n, x] =
            [self.spec.format, self.spec.divisor].map(|of| of.exponents(Subnormals::Flush));
        // The most cycles for operands with these leading zeros, if a result whose exponent is
        // below `least_exponent` moves right. `extra` is 1 for a smaller dividend, or an odd
        // exponent.
        let longest = |n_most: u32, x_most: u32, least_exponent: Option<i32>| {
            let each = iproduct!(0..=n_most, 0..=x_most, 0..=1).map(|(n_shift, x_shift, extra)| {
                let (n_low, x_low) = (n.low - n_shift as i32, x.low - x_shift as i32);
                let x_high = if x_shift > 0 { x_low } else { x.high };
                // The cycles until x is ready, the result's leading zeros, and its lowest exponent.
                let (waits, zeros, lowest) = match function {
                    Function::Sqrt => (extra, (x_shift + 1 - extra) / 2, x_low >> 1),
                    Function::Recip => (x_shift, extra, -x_high - extra as i32),
                    _ => (x_shift, n_shift + extra, n_low - x_high - extra as i32),
                };
                let runs = (length + zeros).div_ceil(self.bits_per_cycle);
                let too_many = runs * self.bits_per_cycle - length - zeros;
                let too_small = least_exponent.map_or(0, |least| (least - lowest).max(0) as u32);
                waits + runs + too_many + too_small.min(length)
            });
            each.fold(0, u32::max)
        };
        let least_exponent = self.denormalized().map(|float| float.min_exponent());
        let worst = longest(n_zeros, x_zeros, least_exponent);
        LoopCycles { worst, ..LoopCycles::always(longest(0, 0, None)) }
    }
}

/// Unpacks an operand without a normalizer, since the loop shifts a subnormal itself. The operand
/// is unpacked as if subnormals were flushed, and its exponent and zero flag are then corrected.
///
/// Returns the operand, and the integer bit of its significand. That bit is 0 for a subnormal.
/// `promise` is the range that the user has declared for the operand.
fn unnormalized<'g>(
    port: &str,
    bits: Wire<'g>,
    format: Format,
    has_subnormals: bool,
    promise: Option<Promise>,
) -> (Real<'g>, Wire<'g>) {
    let promise = promise.filter(|_| !has_subnormals);
    let mut operand = unpack(port, bits, format, Subnormals::Flush, promise);
    if !has_subnormals {
        return (operand, bits.circuit.flag(true));
    }
    // A subnormal has the exponent of the smallest normal number. Flushing has marked every operand
    // whose exponent field is 0 as zero, so set that field to 1.
    let (is_small, field) = (operand.class.zero, operand.exponent.bits);
    operand.exponent.bits =
        (field | is_small.resized(field.width())).named(&format!("{port}_scale"));
    operand.class.zero = (is_small & !operand.fraction().any()).named(&format!("{port}_is_zero"));
    (operand, !is_small)
}
