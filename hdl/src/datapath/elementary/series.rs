//! Sums a power series in a tiny number by Horner's rule. Each term is smaller than the one before,
//! and so is built with fewer bits. The terms that are too small to matter become a premise of the
//! proof. Here too are the choices that every table-driven method makes in the same way.

use crate::bound::{Bound, Derivation, Tracked, TrackedTerm, Unproved};
use crate::target::Device;
use quorad_tables::{Dyadic, Interval};

/// A table of constants has this many address bits if it is built in logic.
pub const LOGIC_INDEX_BITS: u32 = 6;
/// A table of constants has at most this many address bits if it is in block RAM.
const RAM_INDEX_BITS: u32 = 9;
/// No method needs more guard bits than this.
const MOST_GUARD_BITS: i32 = 12;

/// How many address bits a table of constants has: those of the device's widest block RAM.
pub fn index_bits(device: &Device) -> u32 {
    let shallowest = device.ram_shapes.iter().map(|&(address_bits, _)| address_bits).min();
    shallowest.map_or(LOGIC_INDEX_BITS, |bits| bits.clamp(LOGIC_INDEX_BITS, RAM_INDEX_BITS))
}

/// Runs `build` with the fewest guard bits, from `least` up, for which its proof succeeds. No
/// result reads the logic of a failed trial, so that is pruned.
pub fn with_fewest_guard_bits<T>(
    least: i32,
    derivation: &mut Derivation,
    build: impl Fn(i32, &mut Derivation) -> Result<T, Unproved>,
) -> Result<T, Unproved> {
    for guard in least..MOST_GUARD_BITS {
        let mut trial = derivation.clone();
        if let Ok(built) = build(guard, &mut trial) {
            *derivation = trial;
            return Ok(built);
        }
    }
    build(MOST_GUARD_BITS, derivation)
}

/// The series c(0) + c(1) t + c(2) t² + ..., for a t of at most 1/4 in magnitude.
pub struct PowerSeries<'a, 'g> {
    /// Its steps and premises are named after this.
    pub name: &'a str,
    pub t: &'a Tracked<'g>,
    /// Encloses c(k). That must be positive, and no larger than the one before.
    pub coefficient: &'a dyn Fn(u32) -> Interval,
}

impl<'g> PowerSeries<'_, 'g> {
    /// Returns `factor` times c(k) + c(k + 1) t + ... Each part of that which is rounded or left
    /// out costs the product at most `tolerance`.
    pub fn times(
        &self,
        factor: &Tracked<'g>,
        k: u32,
        tolerance: &Dyadic,
        derivation: &mut Derivation,
    ) -> TrackedTerm<'g> {
        let (circuit, size) = (factor.value.stored.circuit(), factor.exact.range.magnitude());
        // The later terms add up to less than a geometric series would.
        let (leading, reach) = ((self.coefficient)(k), self.t.exact.range.magnitude());
        let whole = &leading * Interval::one().widened(&reach.scaled(1));
        if &size * &whole.hi <= *tolerance {
            let rest = derivation.assume(&format!("{}_from{k}", self.name), &whole);
            return (&Tracked::constant(circuit, &Dyadic::zero(), &factor.exact * rest)).into();
        }
        let inner_tolerance = tolerance.div_floor(&size, 8);
        let constant = self.constant(k, &inner_tolerance, derivation);
        let inner = self.times(self.t, k + 1, &inner_tolerance, derivation);
        let name = format!("{}{k}", self.name);
        // A power of two needs no multiplier, and the product with the rest is then shorter.
        if constant.value.stored.bits.width() == 1 {
            factor * &constant + factor * &derivation.track(&name, inner, &inner_tolerance)
        } else {
            factor * &derivation.track(&name, inner + &constant, &inner_tolerance)
        }
    }

    /// Returns c(k), rounded down to the fewest bits that keep it within `tolerance`.
    pub fn constant(&self, k: u32, tolerance: &Dyadic, derivation: &mut Derivation) -> Tracked<'g> {
        let exact = (self.coefficient)(k);
        let leading = exact.lo.floor_log2().expect("a coefficient is positive");
        let finest = tolerance.floor_log2().expect("a tolerance is positive").min(leading);
        let mut rounded = (finest..=leading).rev().map(|lsb| exact.lo.floor_to(lsb));
        let value = rounded.find(|value| &exact.hi - value <= *tolerance);
        let value = value.unwrap_or(exact.lo.floor_to(finest));
        let lost = exact - Interval::point(value.clone());
        let lost = derivation.assume(&format!("{}_c{k}_lost", self.name), &lost);
        let constant = Tracked::constant(self.t.value.stored.circuit(), &value, 0.into());
        Tracked { exact: Bound::number(&value) + &lost, error: -lost, ..constant }
    }
}

/// Encloses 1 over the product of `factors`, closely enough for any series. It is exact for a power
/// of two.
pub fn inverse(factors: impl IntoIterator<Item = u32>) -> Interval {
    /// No result has nearly this many bits.
    const BITS: u32 = 384;
    let product = factors.into_iter().fold(Dyadic::one(), |all, one| all * Dyadic::new(one, 0));
    Interval::point(product).recip_to(BITS)
}

/// Encloses `base` to the power `k`.
pub fn raised(base: &Interval, k: u32) -> Interval {
    (0..k).fold(Interval::one(), |power, _| power * base)
}
