//! Builds a wide exponential by Tang's table-driven method. With b the base, which is e or 2:
//!
//! ```text
//! x = n log_b(2) + r          r = a1 + a2 + ... + z
//! b^x = 2^n · b^a1 · b^a2 ··· (1 + q)          q = b^z - 1
//! ```
//!
//! The integer n is estimated from the leading bits of x, and is never too large, so r is in
//! [0, 1). Each a is a field of r's bits, and a table gives its power. Those powers are multiplied
//! together while a short series gives q.
//!
//! Every step of the reduction rounds down, so the exact result Y, over 2^n, is at least 1.

use super::series::{PowerSeries, inverse, raised, with_fewest_guard_bits};
use crate::bound::{Bound, Derivation, Tracked, TrackedTerm, Unproved};
use crate::build::{Fixed, Sum, Wire, constant_table, times_constant};
use crate::datapath::real::Faithful;
use itertools::Itertools;
use quorad_tables::{Constant, Dyadic, Interval, PointFunction};
use std::iter::successors;

/// The operand keeps this many fraction bits more than the result.
pub const OPERAND_GUARD_BITS: i32 = 5;
/// The other values keep at least this many more.
const LEAST_GUARD_BITS: i32 = 4;
/// The estimate of n reads this many fraction bits of x.
const ESTIMATE_BITS: i32 = 4;
/// The tables take enough of r's bits that z to this power is near the result's last place.
const NEGLIGIBLE_POWER: u32 = 4;

/// The function e^x if `is_natural`, and otherwise 2^x, with a result of `bits` fraction bits.
pub struct TangExponential {
    pub is_natural: bool,
    pub bits: i32,
    /// How many of r's bits each table reads.
    pub index_bits: u32,
}

/// The number `significand * 2^n`. The significand is at least 1.
pub struct ScaledPower<'g> {
    pub n: Fixed<'g>,
    pub significand: Fixed<'g>,
    pub error: Faithful,
}

impl TangExponential {
    /// How many tables of powers it reads.
    pub fn tables(&self) -> u32 {
        (self.bits as u32).div_ceil(NEGLIGIBLE_POWER * self.index_bits)
    }

    /// Builds the power of `x`, which exceeds the exact operand by `error`. That must never be
    /// positive.
    pub fn build<'g>(
        &self,
        x: &Fixed<'g>,
        error: &Bound,
        derivation: &mut Derivation,
    ) -> Result<ScaledPower<'g>, Unproved> {
        with_fewest_guard_bits(LEAST_GUARD_BITS, derivation, |guard, derivation| {
            let unit = -self.bits - guard;
            let (n, r, lost) = self.reduce(x, unit, derivation);
            let (powers, z) = self.powers(&r, unit, derivation);
            let z = derivation.given("z", "the bits of r that no table reads", &z, error + lost);
            derivation.reduced_to(&z.stored);
            let q = self.series(&z.into(), unit, derivation);

            let term = &powers * &q + &powers;
            let exact = derivation.exact_result("the exact result over 2^n", term.exact.clone());
            let significand = derivation.faithful("significand", term, &exact, self.bits)?;
            let error = Faithful::on_grid_from_one(self.bits, &exact, derivation)?;
            // A faithful result is at least 1, as the exact one is.
            let significand = significand.stored.assume_range(&Interval::integers(1, 4));
            Ok(ScaledPower { n, significand, error })
        })
    }

    /// Encloses the natural logarithm of the base.
    fn log_of_base(&self) -> Interval {
        if self.is_natural { Interval::one() } else { Constant::Ln2.enclosure() }
    }

    /// Splits `x` into n and r, and also returns the error that this adds to r.
    fn reduce<'g>(
        &self,
        x: &Fixed<'g>,
        unit: i32,
        derivation: &mut Derivation,
    ) -> (Fixed<'g>, Fixed<'g>, Bound) {
        if !self.is_natural {
            let lsb = x.lsb.min(unit);
            return (x.floor(0), x.part(lsb..0), 0.into());
        }
        // The estimate falls short of x log2(e) by at least `margin`, which is far more than r's
        // error, and by less than a quarter. So r is between 0 and 5/4 log(2).
        let (rough, margin) = (x.floor(-ESTIMATE_BITS), Dyadic::pow2(-ESTIMATE_BITS - 1));
        let (estimate, _) = times_constant(&rough, &Constant::Log2E.enclosure(), &margin, None);
        let n = estimate.offset(&-&margin).truncated(Some(0), &margin).build();
        let n = n.described("n", "about x log2(e), and never more");

        // Inverting n gives -n - 1. So every term of r is added, and every truncation lowers it.
        let signed = n.widened(&Interval::integers(-1, 0));
        let range = -&signed.range - Interval::one();
        let inverted = Fixed { bits: !signed.bits, lsb: 0, range };
        let (log2, tolerance) = (Constant::Ln2.enclosure(), Dyadic::pow2(unit - 1));
        let (multiple, error) = times_constant(&inverted, &log2, &tolerance, Some(0));
        let once = log2.lo.floor_to(unit - 4);
        // The integer bits of x and of n log(2) cancel, so only the fractions are built.
        let fraction = Interval::new(Dyadic::zero(), Dyadic::one() - Dyadic::pow2(-self.bits));
        let r = (Sum::of(x) + multiple).offset(&once).modulo(&fraction);
        let r = r.compact().truncated(None, &tolerance);
        let lost = r.error() + error + Interval::point(once) - log2;
        let r = r.build();
        let lsb = r.lsb.min(unit);
        let r = r.part(lsb..0).described("r", "x - n log(2)");
        (n, r, derivation.assume("r_lost", &lost))
    }

    /// Returns the product of the tables' powers, and the bits of `r` that they leave.
    fn powers<'g>(
        &self,
        r: &Fixed<'g>,
        unit: i32,
        derivation: &mut Derivation,
    ) -> (Tracked<'g>, Fixed<'g>) {
        let last = |table: u32| -((table * self.index_bits) as i32);
        let (one, tolerance) = (Dyadic::one(), Dyadic::pow2(unit));
        let mut product = Tracked::constant(r.circuit(), &one, 1.into());
        for table in 1..=self.tables() {
            let address = r.field(last(table)..last(table - 1));
            let (power, error) = self.power_less_one(address, last(table), unit - 1, table);
            let error = derivation.assume(&format!("power{table}_cut"), &error);
            let formula = format!("{}^a{table} - 1", if self.is_natural { "e" } else { "2" });
            let power = derivation.given(&format!("power{table}"), &formula, &power, error);
            let term = match table {
                1 => TrackedTerm::from(&product) + &power.into(),
                _ => &product * &power.into() + &product,
            };
            // Adding 1 to the first power drops nothing.
            let tolerance = if table == 1 { &Dyadic::zero() } else { &tolerance };
            product = derivation.track(&format!("product{table}"), term, tolerance);
        }
        (product, r.part(r.lsb..last(self.tables())))
    }

    /// Reads b^a - 1 from a table, where a is `address` times 2^`weight`.
    fn power_less_one<'g>(
        &self,
        address: Wire<'g>,
        weight: i32,
        lsb: i32,
        table: u32,
    ) -> (Fixed<'g>, Interval) {
        let bits = (2 * self.bits) as u32;
        let Interval { lo, hi } = self.log_of_base().scaled(weight);
        let ratio = PointFunction::Exp.at(&lo, bits).hull(&PointFunction::Exp.at(&hi, bits));
        let powers =
            successors(Some(Interval::one()), |all| Some((all * &ratio).rounded_out(bits)));
        // In a natural exponential, r is below 7/8, so later entries are never read.
        let count = 1 << address.width();
        let read = if self.is_natural && table == 1 { count / 8 * 7 } else { count };
        let entries = powers.take(read).map(|power| power - Interval::one());
        let entries = entries.pad_using(count, |_| Interval::zero()).collect();
        let [column] = constant_table(address, [(entries, lsb)], &format!("power{table}_table"));
        column
    }

    /// Builds q = b^z - 1.
    fn series<'g>(&self, z: &Tracked<'g>, unit: i32, derivation: &mut Derivation) -> Tracked<'g> {
        let coefficient = |k: u32| raised(&self.log_of_base(), k) * inverse(1..=k);
        let series = PowerSeries { name: "series", t: z, coefficient: &coefficient };
        let (tolerance, size) = (Dyadic::pow2(unit), z.exact.range.magnitude());
        let slope = series.constant(1, &tolerance.scaled(-1).div_floor(&size, 8), derivation);
        let square = derivation.track("z_squared", z * z, &tolerance);
        let q = z * &slope + series.times(&square, 2, &tolerance, derivation);
        derivation.track("q", q, &tolerance)
    }
}
