//! Turns a table's faithful result into the correctly rounded one, and gives its flags.
//!
//! A *rounding correction* says what to add in each mode, and which flags to raise. A function
//! needs few different ones, and fewer still in each *context*: the result's sign, and whether it
//! is subnormal. So each operand stores only a short index into the list for its context.
//!
//! Signal names call a correction an *ending*.

use super::sparse::{self, SparseRow};
use crate::build::Wire;
use crate::spec::Format;
use crate::value::RoundingCorrection;
use itertools::iproduct;

/// The width of the IEEE exception flags.
const FLAG_BITS: u32 = 5;
/// A context is the result's sign, and whether its exponent field is not zero.
const CONTEXT_BITS: u32 = 2;

/// The correction for each operand that the table serves.
#[derive(Clone, Debug, Default)]
pub struct CorrectionTable {
    /// For each operand, its correction's index in the list of its context.
    indices: Vec<SparseRow<1>>,
    /// The distinct corrections of each context.
    corrections: [Vec<RoundingCorrection>; 1 << CONTEXT_BITS],
}

/// What to add to a result, and its flags.
pub type CorrectionWires<'g> = [Wire<'g>; 2];

/// Lists the rounding mode for each code of the `rm` port. An unused code selects mode 0.
fn modes(mode: Wire<'_>) -> impl Iterator<Item = usize> + Clone + use<> {
    (0..1 << mode.width())
        .map(|code| if code < RoundingCorrection::default().len() { code } else { 0 })
}

/// The addend and the flags of `correction` in one rounding mode.
fn row(correction: &RoundingCorrection, mode: usize) -> [i64; 2] {
    [correction[mode].0, correction[mode].1.into()]
}

/// Builds one correction that holds for a whole bypass range. `mode` has no bits unless the
/// rounding is dynamic.
pub fn constant<'g>(
    correction: &RoundingCorrection,
    mode: Wire<'g>,
    width: u32,
) -> CorrectionWires<'g> {
    let rows = modes(mode).map(|mode| Some(row(correction, mode))).collect();
    sparse::read(mode, rows, [width, FLAG_BITS], "stretch_ending")
}

/// The bit positions of the result's exponent. Fixed point has none.
fn exponent_field(result: Format) -> std::ops::Range<u32> {
    match result {
        Format::Float(float) => float.fraction_bits..result.width() - 1,
        Format::Fixed(_) => 0..0,
    }
}

impl CorrectionTable {
    /// Lists the distinct corrections of each context, and gives each address its index. `needs`
    /// has, for each address that is read, the table's result and the correction that it needs.
    pub fn new(result: Format, needs: Vec<Option<(i64, RoundingCorrection)>>) -> Self {
        let (mut corrections, field) = (Self::default().corrections, exponent_field(result));
        let mut index = |(code, correction): (i64, RoundingCorrection)| {
            let sign = result.is_signed() && code >> (result.width() - 1) & 1 == 1;
            let is_normal = code >> field.start & ((1 << field.len()) - 1) != 0;
            let known = &mut corrections[2 * usize::from(sign) + usize::from(is_normal)];
            let index =
                known.iter().position(|listed| *listed == correction).unwrap_or_else(|| {
                    known.push(correction);
                    known.len() - 1
                });
            [index as i64]
        };
        Self { indices: needs.into_iter().map(|need| need.map(&mut index)).collect(), corrections }
    }

    /// How many bits each operand's index has.
    pub fn index_bits(&self) -> u32 {
        self.corrections.iter().map(Vec::len).fold(1, usize::max).next_power_of_two().ilog2()
    }

    /// Builds the correction for the table's result `y`. One ROM gives the index at `address`, and
    /// a second gives the correction for that index, the context and the rounding mode.
    pub fn build<'g>(
        &self,
        result: Format,
        address: Wire<'g>,
        y: Wire<'g>,
        mode: Wire<'g>,
    ) -> CorrectionWires<'g> {
        let bits = self.index_bits();
        let [index] = sparse::read(address, self.indices.clone(), [bits], "ending_index");
        let sign = y.msb() & y.circuit.flag(result.is_signed());
        let context = sign.concat(y.slice(exponent_field(result)).any());
        let rows = iproduct!(&self.corrections, 0..1 << bits, modes(mode))
            .map(|(known, index, mode)| Some(row(known.get(index)?, mode)));
        let address = context.concat(index).concat(mode);
        sparse::read(address, rows.collect(), [y.width(), FLAG_BITS], "ending")
    }
}
