//! Draws integers whose quotient or square root lies extremely close to a rounding boundary. Random
//! operands almost never do, so these are constructed: a small remainder is chosen first, and
//! modular arithmetic then finds operands that leave it.

use super::Random;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// Draws `(a, b)` of at most `bits` bits, such that `a · 2^places / b` misses an integer by only a
/// small multiple of `1/b`.
pub fn quotient(random: &mut Random, bits: u32, places: u32) -> (u128, u128) {
    let b = random.full(bits) | 1;
    let remainder = (1 + random.short(3)) % b;
    // We need a = ±remainder / 2^places (mod b). To halve an odd number modulo b, add b first.
    let start = if random.one_in(2) { remainder } else { b - remainder };
    let a = (0..places).fold(start, |a, _| (a + (a & 1) * b) / 2);
    (if a == 0 { b } else { a }, b)
}

/// Draws `(a, scale)` such that `a` has at most `bits` bits, and `a · 2^scale` is a few units from
/// the square of an odd integer of at most `root_bits` bits.
pub fn square(random: &mut Random, bits: u32, root_bits: u32) -> (u128, i32) {
    let root_bits = root_bits.min(bits + 1);
    // The scale is at least 3, because the lifting below starts from a root modulo 8.
    let scale = (2 * root_bits).saturating_sub(bits + random.up_to(1)).max(3);
    // This solves root² ≡ residue (mod 2^scale) for a small residue, and takes a = (root² -
    // residue) / 2^scale. An odd square is always 1 modulo 8. It makes up to 16 attempts to find an
    // `a` that fits.
    let radicand = (0..16).find_map(|_| {
        let residue = 1 + 8 * i128::from(random.between(-8, 8));
        // Hensel lifting: either r or r + 2^(k-1) is a root modulo 2^(k+1), if r is one modulo 2^k.
        let lift = |root: u128, k: u32| {
            let wrong = root.wrapping_mul(root).wrapping_sub(residue as u128) >> k & 1;
            root + (wrong << (k - 1))
        };
        let (root, period) = ((3..scale).fold(1, lift), 1 << (scale - 1));
        // The negated solution is one too, and so is any that differs by a multiple of `period`.
        let root = if random.one_in(2) { root } else { period - root };
        let root = root + random.bits(root_bits) / period * period;
        let a = ((BigInt::from(root).pow(2) - residue) >> scale).to_u128()?;
        (1..1 << bits).contains(&a).then_some(a)
    });
    (radicand.unwrap_or(1), scale as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use num_bigint::BigUint;

    #[test]
    fn quotients_miss_an_integer_by_a_few_parts_in_the_divisor() {
        let mut random = Random::new(1, 0);
        for bits in [11, 24, 53, 113].repeat(50) {
            let (a, b) = quotient(&mut random, bits, bits + 1);
            let remainder = ((BigUint::from(a) << (bits + 1)) % b).to_u128().unwrap();
            assert!((1..=8).contains(&remainder.min(b - remainder)), "{a} / {b}");
        }
    }

    #[test]
    fn squares_are_missed_by_a_few_units() {
        let mut random = Random::new(1, 0);
        for bits in [24, 53, 113].repeat(50) {
            let (a, scale) = square(&mut random, bits, bits + 1);
            let value = BigUint::from(a) << scale;
            let root = (&value + 65u8).sqrt();
            assert!(root.pow(2) + 63u8 >= value && a >> (bits / 2) != 0, "{a} · 2^{scale}");
        }
    }
}
