//! A fitted table's error, source by source.

use rayon::prelude::*;

use super::fitted::{LISTED_BITS, Table};
use crate::analysis::exhaustive::{Extremes, cell_ends};
use crate::analysis::minimax::ChebyshevNodes;
use crate::analysis::sampled::{
    InnerTruncation, SampledSegment, higher_terms, result_truncation, truncation,
};
use crate::exact::{Dyadic, Interval, exact_step, step};
use crate::kernel::Kernel;
use crate::layout::{Coefficients, Partition, PolynomialLayout, Scheme, TableDesign, TableSegment};

/// In the order of [`sources`].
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

fn of_multipartite(table: &Table, partition: &Partition) -> Vec<(String, Interval)> {
    let before_truncation = |entry: usize| {
        let (initial, mut errors) = (table.contents[0].get(entry) as i64, Extremes::NONE);
        for (tail, exact) in cell_ends(partition, entry, |i, address| table.offset(i, address)) {
            errors.add((initial + tail) as f64 * step(partition.sum_bits) - exact);
        }
        errors.enclosure()
    };
    let each = (0..partition.entries(partition.index_bits)).into_par_iter().map(before_truncation);
    let worst = each.reduce_with(|a, b| a.hull(&b)).expect("a table has segments");
    let lost = exact_step(partition.sum_bits) - exact_step(partition.output_bits);
    vec![
        ("approximation and rounding of the entries".into(), worst.rounded_out(LISTED_BITS)),
        ("result truncation".into(), Interval::new(lost, Dyadic::zero())),
    ]
}

fn of_polynomial(table: &Table, design: &PolynomialLayout) -> Vec<(String, Interval)> {
    let segments: Vec<TableSegment> = design.segmentation.segments().collect();
    let each = segments.par_iter().enumerate().map(|(entry, &segment)| {
        sources(table.kernel(), &design.scheme, segment, table.coefficients(entry))
    });
    let worst = each.reduce_with(|a, b| std::array::from_fn(|i| a[i].hull(&b[i])));
    let lines = SOURCES.iter().zip(worst.expect("a table has segments"));
    lines
        .filter(|(_, error)| !error.magnitude().is_zero())
        .map(|(name, error)| (name.to_string(), error.rounded_out(LISTED_BITS)))
        .collect()
}

/// The errors of one segment.
fn sources(
    kernel: Kernel,
    scheme: &Scheme,
    segment: TableSegment,
    coefficients: Coefficients,
) -> [Interval; 7] {
    let (span, last_offset) =
        (segment.span(scheme.input_bits), segment.last_offset(scheme.input_bits));
    let mut sources = std::array::from_fn(|_| Interval::zero());

    // The ideal polynomial less its constant, and how far that is from the function.
    let (ideal, deviation) = if scheme.degree() == 0 {
        let value = |t: Dyadic| segment.binade(kernel).value(&t);
        let start = Dyadic::from_f64(segment.start());
        ([Dyadic::zero(), Dyadic::zero()], -value(&start + &span).hull(&value(start)))
    } else {
        let ideal = ChebyshevNodes::new(kernel, segment, scheme.input_bits).ideal(scheme.degree());
        let samples = SampledSegment::new(kernel, segment, scheme.input_bits);
        (ideal.clone(), samples.deviation(ideal, &Interval::zero()))
    };
    let ideal_c0 = Interval::point(-deviation.midpoint());
    sources[0] = deviation + &ideal_c0;

    // The stored polynomial less the ideal one, as d0 + chord*x + d2*x*(x - span).
    let c0 = Dyadic::new(coefficients[0], -(scheme.steps[0].coefficient_bits as i32));
    let stored = higher_terms(scheme, &coefficients);
    let [d1, d2] = [0, 1].map(|j| &stored[j] - &ideal[j]);
    let from_zero = |end| Interval::between(Dyadic::zero(), end);
    let (chord, sag) = ((d1 + &d2 * &span) * &span, -(d2 * &span * &span).scaled(-2));
    sources[1] = Interval::point(c0) - ideal_c0 + from_zero(chord) + from_zero(sag);

    if scheme.degree() > 0 {
        [sources[2], sources[3]] = truncation(scheme, 0, &coefficients, last_offset);
    }
    let (inner, x) = (InnerTruncation::new(scheme, &coefficients, last_offset), from_zero(span));
    (sources[4], sources[5]) = (inner.offset * &x, inner.product * x + inner.square);
    sources[6] = result_truncation(scheme);
    sources
}
