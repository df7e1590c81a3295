//! The datapath of a direct, linear or quadratic table: a polynomial on one segment.

use super::memory::{StoredColumn, below_top, read};
use crate::build::{Fixed, Sum, Wire};
use quorad_tables::{Dyadic, Interval, PolynomialLayout, SegmentRun, Segmentation};

/// The polynomial's value, which lies below the top of `range`. `operand` is the fraction with the
/// `odd` bit above it.
pub fn sum<'g>(
    design: &PolynomialLayout,
    columns: &[StoredColumn<'_>],
    operand: Wire<'g>,
    range: &Interval,
) -> Fixed<'g> {
    let (steps, input_bits) = (&design.scheme.steps, design.scheme.input_bits);
    let (entry, offset) = locate(&design.segmentation, operand, input_bits);
    let mut coefficients = read(columns, entry);
    if let Some(square_bits) = design.scheme.square_bits {
        let x = Fixed::unsigned(offset, -(input_bits as i32));
        return side_by_side(design, &coefficients, &x, square_bits, range);
    }
    let last = coefficients.pop().expect("a polynomial has a coefficient");
    coefficients.iter().zip(steps).enumerate().rev().fold(
        last,
        |inner, (j, (coefficient, step))| {
            let lsb = -(step.sum_bits as i32);
            let x = Fixed::unsigned(offset, -(input_bits as i32)).floor(-(step.offset_bits as i32));
            let sign = if step.subtracts { '-' } else { '+' };
            let product = Sum::product(&x, &inner).unshared();
            if j == 0 {
                let note = format!("c0 {sign} x*slope, where x is the offset in the segment");
                let sum = horner(
                    coefficient,
                    product,
                    "x_slope",
                    lsb,
                    step.subtracts,
                    &below_top(range, lsb),
                );
                return sum.described("interpolated", &note);
            }
            // The fit has checked that no inner sum is negative.
            let largest = &coefficient.range.hi + (&x.range.hi * &inner.range.hi).floor_to(lsb);
            let unsigned = Interval::new(Dyadic::zero(), largest);
            let sum = horner(coefficient, product, "x_c2", lsb, step.subtracts, &unsigned);
            sum.described("slope", &format!("c1 {sign} x*c2"))
        },
    )
}

/// `c0 ± x*c1 ± x^2*c2`. The square needs no coefficient, so it is ready when they are.
fn side_by_side<'g>(
    design: &PolynomialLayout,
    coefficients: &[Fixed<'g>],
    x: &Fixed<'g>,
    square_bits: u32,
    range: &Interval,
) -> Fixed<'g> {
    let (steps, lsb) = (&design.scheme.steps, -(design.scheme.steps[0].sum_bits as i32));
    let [x, short] = [0, 1].map(|j| x.floor(-(steps[j].offset_bits as i32)));
    let square = Sum::square(&short).unshared().exact().floor(-(square_bits as i32));
    let term = |j: usize, power: &Fixed<'g>, name: &str| {
        let product = Sum::product(power, &coefficients[j]).unshared().exact().floor(lsb);
        Sum::of(&product.named(name)).negated_if(design.scheme.is_negative(j))
    };
    let [sign1, sign2] = [1, 2].map(|j| if design.scheme.is_negative(j) { '-' } else { '+' });
    let note = format!("c0 {sign1} x*c1 {sign2} x^2*c2, where x is the offset in the segment");
    let sum = Sum::of(&coefficients[0])
        + term(1, &x, "x_c1")
        + term(2, &square.named("x_squared"), "x_squared_c2");
    sum.assume_range(&below_top(range, lsb)).exact().described("interpolated", &note)
}

/// `coefficient` plus or minus `product` rounded down to 2^lsb. The result lies in `range`.
fn horner<'g>(
    coefficient: &Fixed<'g>,
    product: Sum<'g>,
    name: &str,
    lsb: i32,
    subtracts: bool,
    range: &Interval,
) -> Fixed<'g> {
    if coefficient.circuit().device.pipelined_dsp().is_none() || coefficient.lsb < lsb {
        let product = Sum::of(&product.exact().floor(lsb).named(name));
        return (Sum::of(coefficient) + product.negated_if(subtracts)).assume_range(range).exact();
    }
    // One sum, for the multiplier's own adder: c + floor(p) = floor(c + p), and c - floor(p) is
    // c - p rounded up.
    let below = Dyadic::pow2(lsb) - Dyadic::pow2(product.lsb().min(lsb));
    let term = if subtracts { (-product).offset(&below) } else { product };
    let unrounded = Interval::new(range.lo.clone(), &range.hi + below);
    (Sum::of(coefficient) + term).assume_range(&unrounded).exact().floor(lsb)
}

/// The operand's entry in the table, and its offset in that segment.
pub fn locate<'g>(
    segmentation: &Segmentation,
    operand: Wire<'g>,
    input_bits: u32,
) -> (Wire<'g>, Wire<'g>) {
    let (circuit, (fewest, most)) = (operand.circuit, segmentation.index_bits());
    let entries: usize = segmentation.runs.iter().map(|run| run.count).sum();
    let entry_bits = entries.next_power_of_two().ilog2();
    let position = |index_bits| operand.slice(input_bits - index_bits..operand.width());
    let fields = |run: &SegmentRun| {
        let shift = circuit.signed_constant(run.entry as i64 - run.start as i64, entry_bits);
        let offset = operand.resized(input_bits - run.index_bits).resized(input_bits - fewest);
        [position(run.index_bits).resized(entry_bits), shift, offset]
    };
    let (first, later) = segmentation.runs.split_first().expect("a table has segments");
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
