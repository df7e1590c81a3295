//! Multiplies by a real constant, such as ln 2, and stores tables of such constants.
//!
//! In a product, the operand's high bits go to multipliers. The bits that are left over are split into groups of
//! a LUT's inputs, and each group reads its multiple of the constant from a small table.

use super::circuit::Wire;
use super::fixed::Fixed;
use super::sum::Sum;
use itertools::Itertools;
use num_bigint::BigUint;
use quorad_tables::{Dyadic, Interval};

/// The operand bits that do not fill a multiplier go to tables if they make at most this many
/// groups. Otherwise they get another multiplier.
const TABULATED_GROUPS: u32 = 2;

/// Real constants that are not negative, as the words of a table.
pub struct RoundedWords {
    pub words: Vec<BigUint>,
    /// How many bits the largest word has, or 1 if every word is zero.
    pub width: u32,
    /// How far a word may be above the constant that it stands for.
    pub error: Interval,
}

impl RoundedWords {
    /// Rounds each constant down to a multiple of 2^lsb. With a `modulus`, a word keeps only the bits
    /// below 2 to that power.
    pub fn new(
        constants: impl IntoIterator<Item = Interval>,
        lsb: i32,
        modulus: Option<i32>,
    ) -> Self {
        let (mut words, mut error) = (Vec::new(), Interval::zero());
        for exact in constants {
            let stored = exact.lo.floor_to(lsb).max(Dyadic::zero());
            error = error.hull(&(Interval::point(stored.clone()) - exact));
            words.push(wrapped(stored, modulus).units(lsb).into_parts().1);
        }
        let width = words.iter().map(|word| word.bits() as u32).fold(1, u32::max);
        Self { words, width, error }
    }
}

/// Reduces a value modulo 2^end, if there is an `end`.
fn wrapped(value: Dyadic, end: Option<i32>) -> Dyadic {
    end.map_or(value.clone(), |end| &value - value.floor_to(end))
}

/// Reads one memory at `address`. Each column encloses a number that is not negative for every
/// address, and gives the weight of the last bit to which those are rounded down. Returns each
/// column's number, and how far that is above the exact one.
pub fn constant_table<'g, const N: usize>(
    address: Wire<'g>,
    columns: [(Vec<Interval>, i32); N],
    name: &str,
) -> [(Fixed<'g>, Interval); N] {
    let (mut words, mut width) = (vec![BigUint::ZERO; 1 << address.width()], 0);
    let fields = columns.map(|(entries, lsb)| {
        let column = RoundedWords::new(entries, lsb, None);
        let largest = column.words.iter().max().cloned().unwrap_or_default();
        let (range, low) = (Interval::new(Dyadic::zero(), Dyadic::new(largest, lsb)), width);
        words.iter_mut().zip_eq(column.words).for_each(|(word, field)| *word += field << low);
        width += column.width;
        (low..width, lsb, range, column.error)
    });
    let word = address.circuit.rom(address, words, width).named(name);
    fields.map(|(bits, lsb, range, error)| (Fixed { bits: word.slice(bits), lsb, range }, error))
}

/// Multiplies `x` by the positive number that `constant` encloses. Returns the product and its
/// error, which is never positive and lies within `tolerance`. With a `modulus`, the product is
/// right only modulo 2 to that power, and the caller must give it a range.
pub fn times_constant<'g>(
    x: &Fixed<'g>,
    constant: &Interval,
    tolerance: &Dyadic,
    modulus: Option<i32>,
) -> (Sum<'g>, Interval) {
    let (circuit, width) = (x.circuit(), x.bits.width());
    // Make the operand unsigned: x = bits * 2^x.lsb + offset.
    let (bits, offset) = x.offset_binary();
    // The low `left_over` bits go to tables. On a device with no multiplier, all bits do.
    let group = circuit.device.lut_inputs.max(4);
    let left_over = circuit.device.multiplier.map_or(width, |(_, side)| match width % side {
        rest if rest <= TABULATED_GROUPS * group => rest,
        _ => 0,
    });
    let groups = left_over.div_ceil(group);
    let ends = (0..=groups).map(|at| at * left_over / groups.max(1));

    // The offset and each table word are rounded down to a multiple of 2^lsb. That unit is small
    // enough for those `groups + 1` errors to leave some tolerance for the multiplied part.
    let lsb =
        tolerance.floor_log2().expect("a tolerance is positive") - (groups + 3).ilog2() as i32 - 1;
    let exact_offset = Interval::point(offset) * constant;
    let start = exact_offset.lo.floor_to(lsb);
    let mut error = Interval::point(start.clone()) - exact_offset;
    let mut sum = Sum::zero(circuit).offset(&start);
    // Each group of bits is a digit, whose multiple of the constant comes from a table.
    for (low, end) in ends.tuple_windows() {
        let exact = |digit: u32| Interval::point(Dyadic::new(digit, x.lsb + low as i32)) * constant;
        let multiples = RoundedWords::new((0..1 << (end - low)).map(exact), lsb, modulus);
        error = error + multiples.error;
        let word = circuit.logic_rom(bits.slice(low..end), multiples.words, multiples.width);
        word.named(&format!("multiples_from_bit{low}"));
        sum = sum + Sum::of(&Fixed::unsigned(word, lsb));
    }
    // The remaining high bits go to multipliers.
    if left_over < width {
        let high = Fixed::unsigned(bits.bits_from(left_over), x.lsb + left_over as i32);
        // Truncate the constant as far as the rest of the tolerance allows, given |x| < 2^x.end().
        let tolerance_left = tolerance - error.width();
        let factor = constant
            .lo
            .floor_to(tolerance_left.floor_log2().expect("the tables take under half") - x.end());
        error = error + &high.range * (Interval::point(factor.clone()) - constant);
        let factor = wrapped(factor, modulus.map(|end| end - high.lsb));
        sum = sum + Sum::product(&high, &Fixed::constant(circuit, &factor));
    }
    (sum, error)
}
