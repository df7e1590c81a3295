//! Implements the method for small formats, which stores the result of every significand in one
//! ROM. Each word is computed exactly. It is either rounded to nearest already, or keeps a guard
//! bit and a sticky bit for the rounder.

use super::algorithm::Algorithm;
use super::significand::{Power, SignificandOp};
use crate::bound::{Derivation, Unproved};
use crate::datapath::real::Significand;
use crate::datapath::shell::{FinalRounding, ResultRange, RoundingSpec};
use num_bigint::BigUint;
use quorad_tables::{Interval, Kernel};
use std::sync::Arc;

/// The most address bits. The limit is low because every word is computed even to cost the table.
const MOST_ADDRESS_BITS: u32 = 12;

/// Returns the lookup as a candidate, if the function has one operand and that is short enough.
pub fn offer(power: Power, spec: &RoundingSpec, range: ResultRange) -> Option<Arc<dyn Algorithm>> {
    let input_bits = spec.operand_bits();
    let is_small = input_bits + u32::from(power.is_root()) <= MOST_ADDRESS_BITS;
    let kernel = power.kernel().filter(|_| is_small)?;
    let tail = if spec.rounding == FinalRounding::Guarded { 2 } else { 0 };
    let word_bits = u32::from(range.carries) + spec.bits + tail;
    Some(Arc::new(Lookup { kernel, input_bits, tail, word_bits }))
}

/// Each word holds, from the top: a carry if the result can be 2, the fraction, and the tail.
#[derive(Debug)]
struct Lookup {
    kernel: Kernel,
    input_bits: u32,
    /// The bits below the fraction. To round in any mode they are a guard bit and a sticky bit, and
    /// otherwise there are none.
    tail: u32,
    word_bits: u32,
}

impl Algorithm for Lookup {
    fn build<'g>(
        &self,
        op: &SignificandOp<'g>,
        spec: &RoundingSpec,
        _: &mut Derivation,
    ) -> Result<(Significand<'g>, Interval), Unproved> {
        let Self { kernel, input_bits, tail, word_bits } = *self;
        // Compute the result's fraction bits, a guard bit, and one more for a result below 1.
        let output_bits = spec.bits + 1 + op.power.leading().unsigned_abs();
        // An address is the operand's fraction. For a root, the exponent's parity is above that.
        let word = |index: u32| {
            let (fraction, odd) =
                (BigUint::from(index % (1 << input_bits)), index >> input_bits == 1);
            let (floor, inexact) = kernel.floor(&fraction, input_bits, odd, output_bits);
            // Append the sticky bit, or else round to nearest.
            let word =
                if tail > 0 { (floor << 1u8) + u8::from(inexact) } else { (floor + 1u8) >> 1u8 };
            // Taking the leading one away leaves a bit in its place exactly when the result is 2.
            (word - (BigUint::from(1u8) << (spec.bits + tail))) % (BigUint::from(1u8) << word_bits)
        };
        let fraction = op.address.fraction.top(input_bits);
        let index = op.address.odd.map_or(fraction, |odd| odd.concat(fraction));
        let words = (0..1 << index.width()).map(word).collect();
        let word =
            index.circuit.rom(index, words, word_bits).described("stored_result", "stored in full");
        // Split the word at the binary point. The fraction ends in the guard bit, or else in 0.
        let point = (spec.bits + tail) as i32;
        let (two, fraction) = (word.window(point..point + 1), word.window(tail as i32 - 1..point));
        let inexact = word.bit(0) & word.circuit.flag(tail > 0);
        let significand = Significand { inexact, ..Significand::carrying(two, fraction) };
        // The error is at most half an ulp.
        Ok((significand, Interval::integers(-1, 1).scaled(-1)))
    }

    fn summary(&self) -> String {
        "a table of every result".to_owned()
    }

    fn conclusion(&self, _: &RoundingSpec, _: &Interval) -> String {
        "Each stored result was computed exactly, in integers.".to_owned()
    }

    fn is_monotonic(&self) -> bool {
        true
    }

    fn table_bits(&self) -> u64 {
        u64::from(self.word_bits) << (self.input_bits + u32::from(self.kernel.has_parity()))
    }
}
