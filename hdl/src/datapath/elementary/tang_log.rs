//! Builds a wide logarithm by Tang's table-driven method. The operand is 2^(s i) · (1 + s d), where
//! s is 1 from 1 up and -1 below, so that i and the distance d are never negative.
//!
//! Each stage reads a short number a from a table, and multiplies 1 + s d by 1 - s a. That leaves a
//! much smaller d. The same table holds the logarithm of that factor. With t = -s d after the last
//! stage:
//!
//! ```text
//! |log x| = base + d · (1 + t/2 + t²/3 + ...)          base = i log(2) + Σ |log(1 - s a)|
//! ```
//!
//! No term is negative, so nothing cancels. Near x = 1 every a is 0, and so is the base, and d is
//! exact. For a relative error, the base and d are both divided by 2^scale, the weight of the
//! leading one of i + d as the operand gave them. That magnifies a stage's error, but only as far
//! as the least d for which its a is not 0.

use super::argument::AccuracyTarget;
use super::ratio::Ratio;
use super::reduced::rounding_down;
use super::series::{LOGIC_INDEX_BITS, PowerSeries, inverse, with_fewest_guard_bits};
use crate::bound::{Bound, Derivation, Quantity, Tracked, TrackedTerm, Unproved, fits};
use crate::build::{Fixed, Sum, Wire, constant_table, shift_left, times_constant};
use crate::datapath::real::Faithful;
use itertools::iproduct;
use quorad_tables::{Constant, Dyadic, Interval, PointFunction};

/// Each value keeps at least this many bits below the error that is allowed.
const LEAST_GUARD_BITS: i32 = 4;
/// Stages are added until d to this power is near the result's last place.
const NEGLIGIBLE_POWER: i32 = 4;
/// After the first stage, a has this many bits below the last one of d that its table reads.
const FACTOR_GUARD_BITS: i32 = 4;

/// The operand of a logarithm, as its distance from 1.
pub struct Octaves<'g> {
    pub i: Fixed<'g>,
    pub d: Fixed<'g>,
    /// This is set if s is 1.
    pub is_above: Wire<'g>,
    /// The operand's significand m. So 1 + s d is m if s is 1, and otherwise m / 2.
    pub significand: Fixed<'g>,
    /// The scale is `top - zeros`.
    pub top: i32,
    pub zeros: Wire<'g>,
}

/// The natural logarithm if `is_natural`, and otherwise the binary one.
pub struct TangLogarithm {
    pub is_natural: bool,
    pub target: AccuracyTarget,
    /// How many address bits each table has. One of them is s.
    pub index_bits: u32,
}

/// The magnitude of a logarithm, which for a relative error is divided by 2^scale.
pub struct LogMagnitude<'g> {
    pub magnitude: Fixed<'g>,
    pub error: Faithful,
    pub stages: u32,
}

/// The numbers d that read one entry of a stage's table, and the s that they have.
struct Cell {
    is_above: bool,
    distances: Interval,
}

/// What the stages have made of the operand so far.
struct Remaining<'g> {
    d: Fixed<'g>,
    base: Sum<'g>,
    /// How far the base is above what it should be for this d, over 2^scale.
    error: Bound,
    /// The base is zero unless the scale is at least this.
    least_scale: i32,
    stages: u32,
}

impl TangLogarithm {
    /// Builds the magnitude of the logarithm of `x`.
    pub fn build<'g>(
        &self,
        x: &Octaves<'g>,
        derivation: &mut Derivation,
    ) -> Result<LogMagnitude<'g>, Unproved> {
        let bits = self.target.absolute.unwrap_or(Ratio::bits_for(self.target));
        with_fewest_guard_bits(LEAST_GUARD_BITS, derivation, |guard, derivation| {
            let unit = -bits - guard;
            let (base, error) = self.times_log2(&x.i, unit);
            // Unless i is 0, the scale is not negative.
            let error = derivation.assume("constant_error", &error);
            let mut left = Remaining { d: x.d.clone(), base, error, least_scale: 0, stages: 0 };
            while left.stages == 0 || NEGLIGIBLE_POWER * (left.d.end() - 1) > -bits {
                left = self.stage(x, left, unit, derivation)?;
            }
            let stages = left.stages;
            let (term, exact) = self.last_sum(x, left, unit, derivation);
            let (magnitude, error) = if self.target.absolute.is_some() {
                let magnitude = derivation.faithful("magnitude", term, &exact, bits)?.stored;
                // A faithful result is not negative, as the exact one is not.
                let range = Interval::new(Dyadic::zero(), magnitude.range.hi.clone());
                (magnitude.assume_range(&range), Faithful::on_grid(bits, derivation)?)
            } else {
                let magnitude = derivation.upward("magnitude", term, &exact, bits)?;
                let error = Faithful::above(magnitude.relative(), bits, derivation)?;
                // It is never too small, so it is no less than the least exact result.
                let range = &exact.bound.range * Interval::integers(1, 2);
                (magnitude.stored.assume_range(&range), error)
            };
            Ok(LogMagnitude { magnitude, error, stages })
        })
    }

    /// Multiplies `i` by log(2), and returns the product with its error, which is at most 2^unit.
    fn times_log2<'g>(&self, i: &Fixed<'g>, unit: i32) -> (Sum<'g>, Interval) {
        let (log2, width) = (Constant::Ln2.enclosure(), i.bits.width());
        if !self.is_natural {
            return (Sum::of(i), Interval::zero());
        }
        if self.index_bits <= LOGIC_INDEX_BITS || width <= self.index_bits {
            return times_constant(i, &log2, &Dyadic::pow2(unit), None);
        }
        // For the leading bits of a long i, block RAM costs less than a row of multipliers.
        let (address, low_bits) = (i.bits.top(self.index_bits), width - self.index_bits);
        let multiple = |index: u32| Interval::point(Dyadic::new(index, low_bits as i32)) * &log2;
        let multiples = (0..1 << self.index_bits).map(multiple).collect();
        let [(high, error)] = constant_table(address, [(multiples, unit - 1)], "octaves_table");
        let low = Fixed::unsigned(i.bits.resized(low_bits), 0);
        let (low, low_error) = times_constant(&low, &log2, &Dyadic::pow2(unit - 1), None);
        (Sum::of(&high) + low, error + low_error)
    }

    /// Encloses the factor that turns a natural logarithm into this one.
    fn modulus(&self) -> Interval {
        if self.is_natural { Interval::one() } else { Constant::Log2E.enclosure() }
    }

    /// Returns the address of the next stage's table, and the cell that reads each entry, if any
    /// does.
    fn cells<'g>(&self, x: &Octaves<'g>, left: &Remaining<'g>) -> (Wire<'g>, Vec<Option<Cell>>) {
        let (bits, d) = (self.index_bits as i32 - 1, &left.d);
        let entries = iproduct!([false, true], 0..1 << bits);
        // The first stage reads the significand, so that it need not wait for d.
        let lsb = if left.stages == 0 { -bits } else { d.end() - bits };
        let read = if left.stages == 0 { &x.significand } else { d };
        let cell = |(is_above, index): (bool, i64)| {
            let last = Dyadic::new(index + 1, lsb) - Dyadic::pow2(d.lsb.min(lsb));
            let field = Interval::new(Dyadic::new(index, lsb), last);
            if left.stages == 0 && !is_above {
                let fractions = Interval::of_units([index, index + 1], lsb);
                return Some(Cell {
                    is_above,
                    distances: (Interval::one() - fractions).scaled(-1),
                });
            }
            let is_read = field.lo <= d.range.hi;
            is_read.then(|| Cell { is_above, distances: field.intersect(&d.range) })
        };
        (x.is_above.concat(read.field(lsb..lsb + bits)), entries.map(cell).collect())
    }

    /// Builds one more stage. The new d is d - a (1 + s d).
    fn stage<'g>(
        &self,
        x: &Octaves<'g>,
        left: Remaining<'g>,
        unit: i32,
        derivation: &mut Derivation,
    ) -> Result<Remaining<'g>, Unproved> {
        let ((address, cells), stage) = (self.cells(x, &left), left.stages + 1);
        let Remaining { d, base, error, least_scale, .. } = left;
        // Only the first cell on each side has an a of 0, and the second starts at 2^step.
        let index_bits = self.index_bits as i32;
        let step = if stage == 1 { -index_bits } else { d.end() - index_bits + 1 };
        let magnifies = if self.target.absolute.is_some() { 0 } else { step };
        let lsb = unit + magnifies;
        // The first a is long enough to keep the next d below a power of two.
        let a_lsb = if stage == 1 { 2 * step } else { step - FACTOR_GUARD_BITS };

        // Choose each a just so small that no truncation can make the new d negative.
        let (margin, mut largest) = (Dyadic::pow2(lsb + 3), Dyadic::pow2(d.lsb));
        let (mut factors, mut logarithms) = (Vec::new(), Vec::new());
        for cell in cells {
            let Cell { is_above, distances: Interval { lo, hi } } =
                cell.unwrap_or(Cell { is_above: true, distances: Interval::zero() });
            let signed = |value: &Dyadic| if is_above { value.clone() } else { -value };
            let y = |d: &Dyadic| Dyadic::one() + signed(d);
            let a = (&lo - &margin).div_floor(&y(&lo), 64).floor_to(a_lsb).max(Dyadic::zero());
            let (logarithm, most) = match a.is_zero() {
                true => (Interval::zero(), hi),
                false => {
                    let logarithm = PointFunction::Ln.at(&y(&-&a), (8 - lsb) as u32);
                    let logarithm = if is_above { -logarithm } else { logarithm };
                    (logarithm * self.modulus(), &hi - &a * y(&hi) + &margin)
                }
            };
            largest = largest.max(most);
            // The first stage multiplies by m, which below 1 is twice 1 + s d.
            factors.push(Interval::point(a.scaled(-i32::from(stage == 1 && !is_above))));
            logarithms.push(logarithm);
        }
        fits(largest < Dyadic::pow2(d.end().min(0) - 1))?;
        let columns = [(factors, a_lsb - i32::from(stage == 1)), (logarithms, lsb - 1)];
        let [(a, _), (logarithm, table_error)] =
            constant_table(address, columns, &format!("stage{stage}_table"));

        // After the first stage, s d is taken by inverting the leading bits of d.
        let (product, dropped) = match stage {
            1 => (Sum::product(&a, &x.significand), Interval::zero()),
            _ => {
                let last = (lsb - 1 - a.end()).min(d.end() - 1);
                let signed = d.part(last..d.end()).with_sign_bit(!x.is_above);
                (Sum::of(&a) + Sum::product(&a, &signed), Interval::integers(0, 1).scaled(lsb - 1))
            }
        };
        // The bits of d below 2^lsb bypass the sum, so that d stays exact where a is 0.
        let range = Interval::new(Dyadic::zero(), largest);
        let sum = (Sum::of(&d.floor(lsb)) - product).compact().assume_range(&range);
        let sum = sum.truncated(Some(lsb), &Dyadic::pow2(lsb));
        let lost = sum.error() + dropped;
        let (low, end) = (d.lsb.min(lsb), range.hi.floor_log2().expect("it is positive") + 1);
        let bits = sum.build().field(lsb..end.max(lsb)).concat(d.field(low..lsb));
        let d = Fixed::unsigned(bits, low).assume_range(&range);

        // An error in the new d moves its logarithm, which the base should have made up for.
        let slope = Interval::one().widened(&range.hi).recip() * self.modulus();
        let loss = (table_error + lost * slope).scaled(-magnifies);
        let error = error + derivation.assume(&format!("stage{stage}_loss"), &loss);
        let formula =
            if stage == 1 { "a, from a table, and halved below 1" } else { "from a table" };
        derivation.given(&format!("a{stage}"), formula, &a, 0.into());
        derivation.given(&format!("d{stage}"), "d - a (1 + s d)", &d, 0.into());
        let (base, least_scale) = (base + Sum::of(&logarithm), least_scale.min(step));
        Ok(Remaining { d, base, error, least_scale, stages: stage })
    }

    /// Returns the magnitude as an unbuilt sum, and the exact magnitude.
    fn last_sum<'g>(
        &self,
        x: &Octaves<'g>,
        Remaining { d, base, error, least_scale, .. }: Remaining<'g>,
        unit: i32,
        derivation: &mut Derivation,
    ) -> (TrackedTerm<'g>, Quantity) {
        let base = base.compact().exact().named("unscaled_base");
        let log2 = if self.is_natural { Constant::Ln2.enclosure() } else { Interval::one() };
        let (results, base, distance) = if self.target.absolute.is_some() {
            let most = (&x.i.range.hi + Dyadic::one()) * log2.hi;
            (Interval::new(Dyadic::zero(), most), base.floor(unit), d.floor(unit))
        } else {
            // With i + d in [1, 2), each of its parts counts from log(2) to twice that.
            let results = (log2 * Interval::integers(1, 4)).rounded_out(16);
            let levels = ((x.top - least_scale) as u32).ilog2() + 1;
            let zeros = x.zeros.resized(levels.min(x.zeros.width()));
            let most = &results.hi + Dyadic::pow2(-8);
            let base = over_scale(&base, (x.top, zeros), unit, &most, "base");
            let most = Dyadic::pow2(1) - Dyadic::pow2(unit);
            (results, base, over_scale(&d, (x.top, x.zeros), unit, &most, "distance"))
        };
        let over = if self.target.absolute.is_some() { "" } else { " / 2^scale" };
        let error = error + derivation.assume("base_dropped", &rounding_down(unit));
        let base = derivation.given("base", &format!("the base{over}"), &base, error);
        let dropped = derivation.assume("distance_cut", &rounding_down(unit));
        let distance = derivation.given("distance", &format!("d{over}"), &distance, dropped).into();
        let rest = self.times_series(x, &d, &distance, unit, derivation);

        // The proof lets the exact magnitude be any number in its range, and the base follows.
        let y = derivation.assume("Y", &results);
        derivation.define("base", &y - &rest.exact + &base.cut);
        let exact = derivation.exact_result(&format!("the exact magnitude{over}"), y);
        (rest + &base.into(), exact)
    }

    /// Returns `distance` times the series in t = -s d.
    fn times_series<'g>(
        &self,
        x: &Octaves<'g>,
        d: &Fixed<'g>,
        distance: &Tracked<'g>,
        unit: i32,
        derivation: &mut Derivation,
    ) -> TrackedTerm<'g> {
        let lsb = (unit - distance.value.stored.end().min(0)).min(d.end() - 1);
        let tolerance = Dyadic::pow2(lsb);
        // With half a last place appended, inverting the other bits negates a number exactly.
        let (kept, half) = (d.part(lsb..d.end()), d.circuit().flag(true));
        let size = Fixed::unsigned(kept.bits.concat(half), lsb - 1);
        let size = size.assume_range(&Interval::new(Dyadic::zero(), &d.range.hi + &tolerance));
        let bits = kept.with_sign_bit(x.is_above).bits.concat(half);
        let t = Fixed { bits, lsb: lsb - 1, range: size.range.hull(&-&size.range) };
        let dropped = derivation.assume("t_cut", &Interval::integers(-1, 1).scaled(lsb - 1));
        let t = Tracked::from(derivation.given("t", "-s d", &t, dropped));
        derivation.reduced_to(&t.value.stored);
        let mut square = &t * &t;
        (square.term.sum, square.exact) = (Sum::square(&size), t.exact.square());
        let square = derivation.track("t_squared", square, &tolerance);

        let coefficient = |k: u32| self.modulus() * inverse([k + 1]);
        let series = PowerSeries { name: "series", t: &t, coefficient: &coefficient };
        let first = series.constant(0, &tolerance, derivation);
        let slope = series.constant(1, &tolerance.div_floor(&size.range.hi, 8), derivation);
        let q = &t * &slope + series.times(&square, 2, &tolerance, derivation);
        match self.is_natural {
            true => distance * &derivation.track("q", q, &tolerance) + distance,
            false => distance * &derivation.track("q", q + &first, &tolerance),
        }
    }
}

/// Divides `value` by 2^(top - zeros), and rounds it down to a multiple of 2^lsb. The caller has
/// proved that the quotient is at most `most`.
fn over_scale<'g>(
    value: &Fixed<'g>,
    (top, zeros): (i32, Wire<'g>),
    lsb: i32,
    most: &Dyadic,
    name: &str,
) -> Fixed<'g> {
    let (end, longest) = (most.floor_log2().unwrap_or(0) + 1, (1 << zeros.width()) - 1);
    let shifted = shift_left(value.scaled(-top).field(lsb - longest..end), zeros, name);
    let quotient = Fixed::unsigned(shifted.top((end - lsb) as u32), lsb);
    quotient.assume_range(&Interval::new(Dyadic::zero(), most.clone()))
}
