//! Builds the sine and the cosine, as a range reduction and one table. Let Z be the angle in
//! quarter turns, and for a cosine one quarter turn more.
//!
//! ```text
//! sin(π Z / 2) = ± sin(π T / 2),     T = the distance from Z to the nearest even number
//! ```
//!
//! The reduction computes z near Z, and folds it to t near T. If its error carries z into the next
//! quadrant, T is measured in that quadrant too, and is then just outside [0, 1]. The equation
//! still holds there, and the slopes are enclosed there.
//!
//! Where an absolute error will do, a table gives the sine itself. A result that must be accurate
//! near its zeros is t times a table of R = sin(π t / 2) / t.
//!
//! A float in radians whose exponent is below a *floor* is *raised*: it is treated as if it had the
//! floor as its exponent. The proof accounts for that change. In the proof, F is the exact value of
//! the tabulated function, Y is the exact result, and a value's `cut` is its error.

use super::argument::{AccuracyTarget, Alignment, Argument};
use super::radians::{closest_approach, quarter_turns, raising};
use super::ratio::Ratio;
use super::reduced::{Finished, Reduced, Reducible, TableSpec, mean_value, rounding_down};
use super::rotation::{Angle, Projection, address_bits, rotate};
use crate::bound::{Bound, Derivation, Quantity, Term, Unproved, fits};
use crate::build::{Fixed, Sum, Wire, normalize_within};
use crate::datapath::real::{Class, Faithful, Real};
use crate::spec::Exponents;
use quorad_tables::{Dyadic, Interval, Kernel};

/// The exponent logic has room for results down to 2^LEAST_EXPONENT or the square of a last place,
/// and also for the sines of smaller operands. Each reconstruction checks its own results.
const LEAST_EXPONENT: i32 = -64;
/// Each truncation of the angle costs at most 2^-GUARD_BITS of the error that is allowed.
const GUARD_BITS: i32 = 4;
/// How many significant bits the bounds on the slope keep.
const SLOPE_BITS: u32 = 7;
/// The error allowed to R's table leaves room for this many times the reduction's error. With less,
/// the sine of binary32 just fits a linear table, which occupies five block RAMs in place of two.
const SPARE: f64 = 1.375;

/// One of sin(x), cos(x), sin(π x) and cos(π x).
pub struct Circular {
    pub is_cosine: bool,
    pub in_radians: bool,
}

/// An angle in its quadrant.
struct Folded<'g> {
    class: Class<'g>,
    /// This is set if t is measured back from the quadrant's end.
    is_mirrored: Wire<'g>,
    /// This is t, but one last place short if it is mirrored, because its bits are only inverted.
    rough: Fixed<'g>,
    /// How far t is above T: the error of z, with either sign.
    error: Bound,
    /// How many quarter turns the reduction has added to a tiny angle. T includes them.
    raised: Bound,
}

impl<'g> Folded<'g> {
    /// Returns the table's operand, of at most `bits` bits, and how far that is above T.
    fn operand(&self, bits: i32, derivation: &mut Derivation) -> (Wire<'g>, Bound) {
        let lsb = self.rough.lsb.max(-bits);
        let dropped = derivation.assume("dropped_bits", &rounding_down(lsb));
        (self.rough.field(lsb..0), &self.error + dropped)
    }
}

/// The number t as a factor of the result, before it is normalized.
struct Distance<'g> {
    /// Once these bits are normalized, t is their value times 2^(exponent - the shift).
    bits: Wire<'g>,
    exponent: Sum<'g>,
    /// Unless the result is zero, the bits have at most this many leading zeros.
    most_zeros: u32,
    is_zero: Wire<'g>,
    /// How far the bits are above T.
    error: Bound,
    /// Wherever that error is not zero, T is at least this large.
    least: Dyadic,
}

impl Circular {
    /// How many fraction bits z keeps, for a result that is faithful to `bits` fraction bits.
    fn angle_bits(bits: i32) -> i32 {
        bits + GUARD_BITS + 1
    }

    /// Computes z to at least `bits` fraction bits, and folds it. A float in radians whose exponent
    /// is below `floor` is raised to that exponent.
    fn folded<'g>(
        &self,
        x: &Argument<'g>,
        floor: i32,
        bits: i32,
        derivation: &mut Derivation,
    ) -> Folded<'g> {
        let (z, error) = match &x.fixed {
            _ if self.in_radians => {
                let build = || quarter_turns(x, floor, bits);
                x.shared_angle.as_ref().map_or_else(build, |kept| kept.get_or_init(build).clone())
            }
            Some(fixed) => (fixed.scaled(1), Interval::zero()),
            None => {
                let z = x.magnitude().scaled(1);
                (z.clone(), rounding_down(z.lsb))
            }
        };
        let lsb = z.lsb.min(-bits);
        let z = z.part(lsb..2);
        let formula = if self.in_radians { "a 2/pi, modulo 4" } else { "2 a, modulo 4" };
        let error = derivation.assume("z_cut", &error);
        let error = derivation.given("z", formula, &z, error).cut;
        let is_raised = self.in_radians && x.fixed.is_none();

        let Class { sign, infinite, nan, invalid, .. } = x.operand.class;
        // The two integer bits of z give the quadrant.
        let [odd, second_half] = [z.field(0..1), z.field(1..2)];
        let (is_mirrored, negative) = match self.is_cosine {
            true => (!odd, second_half ^ odd),
            // A fixed-point operand's sign is already in z.
            false => (odd, second_half ^ sign.gated_by(x.circuit().flag(x.fixed.is_none()))),
        };
        let fraction = z.field(lsb..0);
        let (nan, invalid) = (nan | infinite, invalid | infinite);
        Folded {
            class: Class { sign: negative, nan, invalid, ..x.finite_positive_class() },
            is_mirrored,
            rough: Fixed::unsigned(fraction.inverted_if(is_mirrored), lsb).named("t"),
            error: derivation.assume("direction", &Interval::integers(-1, 1)) * error,
            raised: if is_raised { derivation.assume("raised", &raising(floor)) } else { 0.into() },
        }
    }

    /// Builds the sine and the cosine of `x` together, both faithful to `bits` fraction bits. Each
    /// also comes in two's complement.
    pub fn both<'g>(
        in_radians: bool,
        x: &Argument<'g>,
        bits: i32,
    ) -> Result<[(Finished<'g>, Fixed<'g>); 2], Unproved> {
        let [sine, cosine] = [false, true].map(|is_cosine| Self { is_cosine, in_radians });
        let (angle_bits, mut derivation) = (Self::angle_bits(bits), Derivation::default());
        // Both magnitudes follow from the sine's t, so the cosine's folding gives only its class.
        let folded = sine.folded(x, -angle_bits - 1, angle_bits, &mut derivation);
        let other = cosine.folded(x, -angle_bits - 1, angle_bits, &mut Derivation::default());
        let (fraction, error) = folded.operand(angle_bits - 1, &mut derivation);
        let error = derivation.assume("b_cut", &(error + &folded.raised).range);
        let angle = Angle { fraction, error, signs: [folded.class.sign, other.class.sign] };
        let address_bits = address_bits(bits, x.index_bits);
        let [first, second] = rotate(&angle, bits, address_bits, &mut derivation)?;
        let each = [(sine, folded.class, first), (cosine, other.class, second)];
        Ok(each.map(|(function, class, Projection { magnitude, signed, error, derivation })| {
            let (real, error) = error.of(class, magnitude, x.integer(0));
            let result = (Real { zero_sign: function.zero_sign(x), ..real }, error);
            let summary = format!("a rotation from one table of {} angles", 1 << address_bits);
            (Finished::new(result, derivation, Exponents { low: 0, high: 0 }, summary), signed)
        }))
    }

    /// A sine that is zero has the operand's sign, and a cosine that is zero is positive.
    fn zero_sign<'g>(&self, x: &Argument<'g>) -> Wire<'g> {
        x.operand.class.sign & x.circuit().flag(!self.is_cosine)
    }

    /// Builds the distance for an angle in half turns, which is exact wherever it is small.
    fn exact_distance<'g>(&self, x: &Argument<'g>, folded: &Folded<'g>) -> Distance<'g> {
        let (circuit, rough) = (x.circuit(), folded.rough.field(folded.rough.lsb..1));
        let mut bits = rough.add_with_carry(circuit.zeros(rough.width()), folded.is_mirrored);
        let mut exponent = x.integer(0);
        if !self.is_cosine && x.fixed.is_none() {
            // Below 1/2, a sine's T is the operand doubled, so it can bypass the shifter.
            let is_small = (!x.exponent_at_least(-1) & !x.operand.class.zero).named("is_small");
            exponent = Fixed::choose(is_small, &x.exponent().plus(1).exact(), &exponent)
                .assume_range(&Interval::integers(x.exponents().low.min(0), 0));
            bits = is_small.mux(x.significand().bits.top(bits.width()), bits);
        }
        // The shifter loses bits only of an angle below `lossy`. There a sine has bypassed it, and
        // a cosine's T is 1 minus that angle.
        let lossy = folded.error.range.magnitude().scaled(x.operand.fraction().width() as i32);
        Distance {
            bits,
            exponent: Sum::of(&exponent),
            most_zeros: bits.width() - 1,
            is_zero: !bits.any(),
            error: folded.error.clone(),
            least: Dyadic::one() - lossy,
        }
    }

    /// Builds the distance for an angle in radians. T is at least 2^closest, unless the operand is
    /// zero.
    fn rough_distance<'g>(
        &self,
        x: &Argument<'g>,
        Folded { rough, error, .. }: &Folded<'g>,
        floor: i32,
        closest: i32,
        derivation: &mut Derivation,
    ) -> Distance<'g> {
        // A tiny operand was raised to the floor, so its sine is lowered again.
        let (is_sine, lowered) = (x.circuit().flag(!self.is_cosine), x.exponent().plus(-floor));
        let (lowered, mut exponent) = (lowered.exact(), x.integer(0));
        let is_raised = !x.exponent_at_least(floor) & is_sine & x.circuit().flag(x.fixed.is_none());
        if !is_raised.is_never() {
            exponent = Fixed::choose(is_raised, &lowered, &exponent);
        }
        let not_positive = Interval::new(exponent.range.lo.clone(), Dyadic::zero());
        Distance {
            bits: rough.bits,
            exponent: Sum::of(&exponent.assume_range(&not_positive)).plus(-1),
            most_zeros: closest.unsigned_abs().min(rough.bits.width() - 1),
            is_zero: x.operand.class.zero & is_sine,
            error: error + derivation.assume("complement", &rounding_down(rough.lsb)),
            least: Dyadic::pow2(closest),
        }
    }

    /// Encloses the scale of a distance that has at most `most_zeros` leading zeros.
    fn scales(&self, x: &Argument<'_>, most_zeros: u32) -> Exponents {
        let (Exponents { low, high }, deepest) = (x.exponents(), -(most_zeros as i32) - 1);
        // An angle below 1/4 is within half a quadrant of 0, and so far from every other zero.
        match (self.is_cosine, high < -2) {
            (true, true) => Exponents { low: -2, high: 0 },
            (true, false) => Exponents { low: deepest, high: 0 },
            (false, true) => Exponents { low: low - 1, high: high + 1 },
            (false, false) => Exponents { low: deepest.min(low - 1), high: 0 },
        }
    }

    /// The factor by which raising a tiny angle changes the result. A sine's scale undoes the
    /// raising, so only R changes, near T = 0. For a cosine, sin(π T / 2) changes, near T = 1.
    fn raised_factor(&self, raised: &Bound, derivation: &mut Derivation) -> Bound {
        if raised.range == Interval::zero() {
            return 1.into();
        }
        // Raising moves the kernel's operand from `start` by `step`. The kernel minus `offset` is
        // the function that changes.
        let (kernel, start, step, offset) = match self.is_cosine {
            true => (Kernel::Sine, Dyadic::from(2), -raised, Interval::one()),
            false => (Kernel::SineRatio, Dyadic::one(), raised.clone(), Interval::zero()),
        };
        let slope = kernel.slope(&(Interval::point(start.clone()) + &step.range));
        let moved = derivation.assume("raised_slope", &slope) * step;
        let before = derivation.assume("unraised", &(kernel.at(&start) - offset + &moved.range));
        derivation.define("raised_factor", moved / before + 1)
    }
}

impl Reducible for Circular {
    fn kernel(&self) -> Kernel {
        Kernel::Sine
    }

    fn exponents(&self, operand: Exponents, precision: i32) -> Exponents {
        Exponents { low: (operand.low - 1).min(LEAST_EXPONENT).min(-2 * precision - 2), high: 0 }
    }

    fn spare_bits(&self) -> i32 {
        Ratio::SPARE_BITS
    }

    /// An operand of at least 2^(fraction_bits + 1) is an even number of half turns, which gives
    /// the same result as zero. So the shifter need not serve a larger exponent.
    fn alignment(&self, target: AccuracyTarget, fraction_bits: i32) -> Option<Alignment> {
        let relative = (Ratio::bits_for(target) + GUARD_BITS + 2).max(fraction_bits + 2);
        let bits = target.absolute.map_or(relative, |bits| Self::angle_bits(bits) + 1);
        (!self.in_radians).then_some(Alignment { top: fraction_bits, bits })
    }

    fn is_flat_at_zero(&self, target: AccuracyTarget) -> bool {
        self.is_cosine || target.absolute.is_some()
    }

    /// Reduces `x` for a result that must be faithful to its own last place. The magnitude is the
    /// normalized distance t times the table of R. Each error multiplies it by a factor near 1.
    fn reduce<'g>(&self, x: &Argument<'g>, derivation: &mut Derivation) -> Reduced<'g> {
        let precision = Ratio::bits_for(x.target) + GUARD_BITS;
        // Below this exponent, x^2 / 2 is lost in the guard bits.
        let floor = -precision / 2 - 2;
        let closest = self
            .in_radians
            .then(|| closest_approach(x, floor).floor_log2().expect("π is irrational"));
        // In radians, T may be as small as 2^closest, so z needs that many more bits, and two to
        // spare.
        let folded =
            self.folded(x, floor, precision + closest.map_or(0, |log| 2 - log), derivation);
        let Distance { bits, exponent, most_zeros, is_zero, error, least } = match closest {
            Some(closest) => self.rough_distance(x, &folded, floor, closest, derivation),
            None => self.exact_distance(x, &folded),
        };

        // Normalize t, and keep its leading bits.
        let (normalized, zeros) = normalize_within(bits, most_zeros, "t");
        let kept = normalized.width().min(precision as u32 + 1);
        let leading = x.circuit().flag(true).concat(normalized.top(kept).resized(kept - 1));
        let leading = Fixed::unsigned(leading, 1 - kept as i32);
        let cut =
            if kept < normalized.width() { rounding_down(-precision) } else { Interval::zero() };
        let cut = derivation.assume("distance_cut", &cut);
        let leading = leading.assume_range(&Interval::integers(1, 2));
        let distance = derivation.given("distance", "t / 2^scale", &leading, cut);
        let scale = (exponent - Sum::of(&Fixed::unsigned(zeros, 0))).exact().named("scale");
        let zero = (is_zero & !folded.class.nan).named("gives_zero");
        let class =
            Class { zero, sign: zero.mux(self.zero_sign(x), folded.class.sign), ..folded.class };

        // The exact result Y is T / 2^scale times R at T, divided by the factor of a raised angle.
        let t = derivation.assume("T", &Interval::new(least, Dyadic::from(2)));
        let angle_factor = derivation.define("angle_factor", error / t + 1);
        let uncut = derivation.define("uncut", distance.bound() - &distance.cut);
        let (fraction, error) = folded.operand(precision, derivation);
        let angle_effect = mean_value(Kernel::SineRatio, &error, SLOPE_BITS, derivation);
        let r =
            derivation.define("R", Quantity::of_kernel(Kernel::SineRatio).bound - &angle_effect);
        let raised_factor = self.raised_factor(&folded.raised, derivation);
        let y = &uncut / &angle_factor * &r / &raised_factor;
        let exact = derivation.exact_result("the exact magnitude over 2^scale", y);

        // With an exact table, the product would be Y times this factor.
        let inherited =
            (&distance.cut / uncut + 1) * angle_factor * (angle_effect / r + 1) * raised_factor;
        let inherited = derivation.define("inherited", inherited);

        let (ratio, one) = (Ratio::new(x.target, exact), Interval::one());
        let least_exponent = x.least_exponent;
        let spared = (&inherited.range - &one) * Interval::point(Dyadic::from_f64(SPARE)) + one;
        Reduced {
            table: ratio.table(Kernel::SineRatio, fraction, &spared),
            fraction,
            odd: None,
            scales: self.scales(x, most_zeros),
            reconstruct: Box::new(move |table, derivation| {
                fits(-(most_zeros as i32) > least_exponent)?;
                let (term, factors) = (&distance * &table, inherited * (table.relative() + 1) - 1);
                let (magnitude, error) = ratio.product(term, factors, 0.into(), derivation)?;
                Ok(error.of(class, magnitude, scale))
            }),
        }
    }

    /// Reduces `x` for a result that need only be faithful to `bits` fraction bits. The table holds
    /// F = 1 + sin(π t / 2). If T is just below 0, so is Y, and the magnitude is then zero.
    fn reduce_absolutely<'g>(
        &self,
        x: &Argument<'g>,
        bits: i32,
        derivation: &mut Derivation,
    ) -> Reduced<'g> {
        let angle_bits = Self::angle_bits(bits);
        let folded = self.folded(x, -angle_bits - 1, angle_bits, derivation);
        let (fraction, error) = folded.operand(angle_bits, derivation);
        let error = if self.is_cosine { error - &folded.raised } else { error + &folded.raised };
        let angle_effect = mean_value(Kernel::Sine, &error, SLOPE_BITS, derivation);
        let f = Quantity::of_kernel(Kernel::Sine).bound;
        let exact = derivation.exact_result("the exact magnitude", f - 1 - &angle_effect);

        let (class, zero_sign, scale) = (folded.class, self.zero_sign(x), x.integer(0));
        let least_exponent = x.least_exponent;
        Reduced {
            table: TableSpec::faithful(Kernel::Sine, fraction, bits, &angle_effect.range),
            fraction,
            odd: None,
            scales: Exponents { low: 0, high: 0 },
            reconstruct: Box::new(move |table, derivation| {
                // F lies in [1, 2], and so does a table that errs by less than its last place.
                // Subtracting 1 from such a number only moves its top bit.
                let (value, ulp) = (&table.stored, Interval::integers(-1, 1).scaled(-bits));
                fits(ulp.strictly_contains(&table.absolute().range) && -bits >= least_exponent)?;
                let wired = Fixed::unsigned(value.field(1..2).concat(value.field(-bits..0)), -bits);
                let wired = wired.assume_range(&Interval::integers(0, 1));
                let term = Term::built((table.bound() - 1).expr, &wired);
                let magnitude = derivation.truncate("magnitude", term, &Dyadic::zero()).stored;
                derivation.compare(
                    &exact,
                    [("the table", table.absolute()), ("error of t", angle_effect)],
                );
                let error = Faithful::on_grid(bits, derivation)?;
                let (number, error) = error.of(class, magnitude, scale);
                Ok((Real { zero_sign, ..number }, error))
            }),
        }
    }
}
