//! Builds the addressing of a polynomial table. It splits the operand into a segment and an offset
//! in that segment, and bounds the sums that the interpolator, which evaluates the polynomial, will
//! form. Segments may differ in length: a *run* is a sequence of neighbours of one length.

use super::interpolator::SchemeUse;
use crate::build::{Fixed, Wire};
use quorad_tables::{Dyadic, Interval, PolynomialLayout, SegmentRun};

/// Returns the operand's entry in the table, and the table's use of an interpolator that works on
/// the offset times 2^scale. `operand` is the fraction, and above it, for a function of several
/// binades, the index of the binade.
pub fn look_up<'t, 'g>(
    design: &'t PolynomialLayout,
    operand: Wire<'g>,
    selected: Wire<'g>,
    scale: i32,
) -> (Wire<'g>, SchemeUse<'t, 'g>) {
    let PolynomialLayout { segmentation, scheme, columns } = design;
    let (entry, offset) = locate(design, operand);
    let offset = Fixed::unsigned(offset, -(scheme.input_bits as i32));
    let mut user = SchemeUse { scheme, selected, offset, scale, sums: Vec::new() };
    // The fit has checked that no unsigned sum is negative. None exceeds the total of its positive
    // terms, which is all of them if they may change sign. Each truncation adds at most two units.
    let slack = if scheme.is_signed() { 2 } else { 1 };
    let sum = |j: usize| {
        let positive = (j..columns.len())
            .filter(|&k| scheme.is_signed() || scheme.is_negative(k) == scheme.is_negative(j));
        // The scaled offset is below 2^(scale - index bits), so each further power of it makes a
        // term smaller by that factor.
        let shrink = |k: usize| (k - j) as i32 * (segmentation.index_bits().0 as i32 - scale);
        let lsb = |k: usize| user.lsb(k, scheme.steps[k].coefficient_bits) - shrink(k);
        let terms =
            positive.map(|k| Dyadic::new(columns[k].max.max(-columns[k].base) + slack, lsb(k)));
        let most = terms.fold(Dyadic::zero(), |sum, term| sum + term);
        Interval::new(if scheme.steps[j].is_signed { -&most } else { Dyadic::zero() }, most)
    };
    user.sums = (0..columns.len()).map(sum).collect();
    (entry, user)
}

/// Builds the operand's entry in the table, and its offset in that segment.
fn locate<'g>(design: &PolynomialLayout, operand: Wire<'g>) -> (Wire<'g>, Wire<'g>) {
    let (segmentation, input_bits) = (&design.segmentation, design.scheme.input_bits);
    let (circuit, (fewest, most)) = (operand.circuit, segmentation.index_bits());
    let entry_bits = design.columns[0].entries.next_power_of_two().ilog2();
    let position = |index_bits| operand.bits_from(input_bits - index_bits);
    // For an operand in `run`: its segment's position, what to add to that position to get the
    // entry, and its offset.
    let fields = |run: &SegmentRun| {
        let shift = circuit.constant(run.entry as i64 - run.start as i64, entry_bits);
        let offset = operand.resized(input_bits - run.index_bits).resized(input_bits - fewest);
        [position(run.index_bits).resized(entry_bits), shift, offset]
    };
    let (first, later) = segmentation.runs.split_first().expect("a table has segments");
    // Select those three for the last run whose start the operand has reached.
    let [index, shift, offset] = later.iter().fold(fields(first), |before, run| {
        let start = (run.start << (most - run.index_bits)) as i32;
        let reached = Fixed::unsigned(position(most), 0).at_least(start).named("in_run");
        let here = fields(run);
        std::array::from_fn(|i| reached.mux(here[i], before[i]))
    });
    if later.is_empty() {
        return (index, offset);
    }
    ((index + shift).named("segment"), offset.named("segment_offset"))
}
