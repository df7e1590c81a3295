//! Splits a fitted table's error by its sources, such as approximation and each truncation. Each
//! source is bounded on every segment, and the hull over all segments is listed. This is only for
//! reports, and no proof depends on it.

use itertools::Itertools;
use rayon::prelude::*;

use super::fitted::{LISTED_BITS, Table};
use crate::analysis::deviation::{deviation, horner};
use crate::analysis::exhaustive::{Extremes, cell_ends};
use crate::analysis::minimax::Minimax;
use crate::analysis::truncation::{result_truncation, square_truncation, truncation};
use crate::exact::{Dyadic, Interval, lsb_weight};
use crate::kernel::Kernel;
use crate::layout::{Partition, PolynomialLayout, Scheme, TableDesign, TableSegment};

/// The names of the errors that [`sources`] returns.
const SOURCES: [&str; 7] = [
    "approximation",
    "coefficient rounding and bias",
    "operand truncation",
    "product truncation",
    "inner operand truncation",
    "inner product truncation",
    "result truncation",
];

impl Table {
    /// The absolute error by source. The sources do not peak together, so their sum contains
    /// the table's absolute error but may be wider.
    pub fn budget(&self) -> Vec<(String, Interval)> {
        match self.design() {
            TableDesign::Polynomial(design) => of_polynomial(self, design),
            TableDesign::Multipartite(design) => of_multipartite(self, &design.partition),
        }
    }
}

/// Returns a multipartite table's two errors: that of its sum, and that of truncating the sum.
fn of_multipartite(table: &Table, partition: &Partition) -> Vec<(String, Interval)> {
    let before_truncation = |entry: usize| {
        let (initial, mut errors) = (table.contents[0].get(entry) as i64, Extremes::NONE);
        for (tail, exact) in cell_ends(partition, entry, |i, address| table.offset(i, address)) {
            errors.add((initial + tail) as f64 * lsb_weight(partition.sum_bits) - exact);
        }
        errors.enclosure()
    };
    let each = (0..partition.entries(partition.index_bits)).into_par_iter().map(before_truncation);
    let worst = each.reduce_with(|a, b| a.hull(&b)).expect("a table has segments");
    vec![
        ("approximation and rounding of the entries".into(), worst.rounded_out(LISTED_BITS)),
        ("result truncation".into(), result_truncation(partition.last_sum())),
    ]
}

/// Returns the errors of a polynomial table, leaving out the sources that are zero.
fn of_polynomial(table: &Table, design: &PolynomialLayout) -> Vec<(String, Interval)> {
    let segments: Vec<TableSegment> = design.segmentation.segments().collect();
    let each = segments.par_iter().enumerate().map(|(entry, &segment)| {
        sources(table.kernel(), &design.scheme, segment, &table.coefficients(entry))
    });
    let worst = each.reduce_with(|a, b| std::array::from_fn(|i| a[i].hull(&b[i])));
    let lines = SOURCES.iter().zip(worst.expect("a table has segments"));
    lines
        .filter(|(_, error)| !error.magnitude().is_zero())
        .map(|(name, error)| (name.to_string(), error.rounded_out(LISTED_BITS)))
        .collect()
}

/// Returns the errors of one segment, in the order of [`SOURCES`].
fn sources(
    kernel: Kernel,
    scheme: &Scheme,
    segment: TableSegment,
    coefficients: &[i128],
) -> [Interval; 7] {
    let (binade, fractions) = (segment.binade(kernel), segment.fractions(scheme.input_bits));
    let (span, last_offset) = (fractions.width(), segment.last_offset(scheme.input_bits));
    let from_zero = |end| Interval::between(Dyadic::zero(), end);

    // The ideal polynomial, and how far that is from the function. Its constant centres the error.
    let (ideal, deviation) = if scheme.degree() == 0 {
        (vec![Interval::zero()], -binade.taylor(0, &fractions, scheme.kernel_bits()))
    } else {
        let terms = Minimax::new(kernel, scheme, segment).terms;
        let ideal = terms.into_iter().map(Interval::point).collect_vec();
        let deviation = deviation(binade, scheme, &fractions, &ideal);
        (ideal, deviation)
    };
    let bias = Interval::point(deviation.midpoint());

    // Dividing the stored polynomial less the ideal one by x and then by x - span writes it as
    // d0 + chord*x + x*(x - span)*q(x). Its coefficients become d0, the chord, and those of q.
    let stored = coefficients.iter().zip(0..).map(|(&c, j)| Interval::point(scheme.term(j, c)));
    let mut difference = stored.zip(ideal).map(|(stored, ideal)| stored - ideal).collect_vec();
    for j in (1..scheme.degree()).rev() {
        difference[j] = &difference[j] + &difference[j + 1] * Interval::point(span.clone());
    }
    // `sag` is the range of x*(x - span), which is from -span²/4 to 0.
    let (x, sag) = (from_zero(span.clone()), from_zero(-(&span * &span).scaled(-2)));
    let bulge = sag * horner(difference.iter().skip(2).cloned(), &x);
    let rounding = horner(difference.into_iter().take(2), &x) + bulge + &bias;

    let of_step = |j| truncation(scheme, j, coefficients, last_offset);
    let [offset, product] = of_step(0);
    // Adds up the inner steps' errors, each times x^j. Part 0 is from truncating the offset, and
    // part 1 from truncating the product.
    let inner =
        |part: usize| horner((1..scheme.degree()).map(|j| of_step(j)[part].clone()), &x) * &x;
    let inner_product = inner(1) + square_truncation(scheme, coefficients);
    let result = result_truncation(scheme.last_sum());
    [deviation - bias, rounding, offset, product, inner(0), inner_product, result]
}
