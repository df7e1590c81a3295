//! Prints a fitted table for people and for other tools: the formula that it evaluates, and each
//! segment's stored numbers and error. It also measures the table's precision in bits.
//!
//! In a formula, `cut(v, n)` truncates v to n fraction bits, and x is the operand's offset in its
//! segment. `lean(p)` is the product p less any partial products that add up to at most one unit of
//! its sum.

use itertools::Itertools;

use super::align::aligned;
use super::fitted::{LISTED_BITS, Table};
use crate::analysis::exhaustive::Extremes;
use crate::exact::{Interval, lsb_weight, pow2};
use crate::kernel::Binade;
use crate::layout::{NamedColumn, Scheme, Segmentation, TableDesign, TableSegment};

/// The precision is measured on every case while a table reads at most this many fraction bits.
const MEASURED_BITS: u32 = 24;

/// The listing of a multipartite table's offsets has this many words on a line.
const WORDS_PER_LINE: usize = 16;

/// One segment of the domain.
pub struct SegmentRow {
    /// The segment's first operand, and the first operand of the next segment.
    pub operands: (f64, f64),
    /// The segment's stored integer in each [`NamedColumn`] that is `per_segment`.
    pub values: Vec<i128>,
    /// The proved absolute error.
    pub error: Interval,
}

/// A table's precision in bits, which is `-log2` of its largest relative error.
#[derive(Clone, Copy, Debug)]
pub struct TablePrecision {
    pub bits: f64,
    /// Whether that error is the largest that occurs, and not just a bound on it.
    pub is_attained: bool,
}

impl Table {
    /// Describes each segment, in the order of the operands.
    pub fn rows(&self) -> Vec<SegmentRow> {
        let segmentation = match self.design() {
            TableDesign::Polynomial(design) => design.segmentation.clone(),
            TableDesign::Multipartite(design) => {
                Segmentation::equal(self.kernel(), design.partition.index_bits)
            }
        };
        let columns = self.columns().into_iter().filter(|column| column.per_segment).collect_vec();
        let row = |(entry, segment): (usize, TableSegment)| {
            let operand = |t: f64| (1.0 + t) * pow2(segment.binade(self.kernel()).index as i32);
            let start = segment.start();
            SegmentRow {
                operands: (operand(start), operand(start + lsb_weight(segment.index_bits))),
                values: columns.iter().map(|column| self.value(column, entry)).collect(),
                error: self.findings.segment_errors[entry].absolute.rounded_out(LISTED_BITS),
            }
        };
        segmentation.segments().enumerate().map(row).collect()
    }

    /// How the result is made from the columns, with every truncation.
    pub fn formula(&self) -> Vec<String> {
        let output_bits = self.output_bits();
        match self.design() {
            TableDesign::Polynomial(design) if self.has_squarer() => with_squarer(&design.scheme),
            TableDesign::Polynomial(design) => {
                let degree = design.scheme.degree();
                let name = |j| if j == 0 { "sum".into() } else { Scheme::inner_name(j) };
                let line = |j: usize| {
                    let step = &design.scheme.steps[j];
                    let sign = if step.subtracts { '-' } else { '+' };
                    let inner = if j + 1 == degree { format!("c{degree}") } else { name(j + 1) };
                    let (x, product) = (step.offset_bits, step.sum_bits);
                    let (name, term) = (name(j), format!("cut(x, {x}) * {inner}"));
                    match step.is_lean {
                        true => format!("{name} = cut(c{j} {sign} lean({term}), {product})"),
                        false => format!("{name} = c{j} {sign} cut({term}, {product})"),
                    }
                };
                let result = match degree {
                    0 => "result = c0".to_string(),
                    _ => format!("result = cut(sum, {output_bits})"),
                };
                (0..degree).rev().map(line).chain([result]).collect()
            }
            TableDesign::Multipartite(design) => {
                let fields = design.partition.fields.iter().zip(1..);
                let lines = fields.clone().map(|(field, i)| {
                    let (first, last, slope) = (field.start + 1, field.end(), field.slope_bits);
                    format!("offset{i}: fraction bits {first} to {last}, by the leading {slope}")
                });
                let terms = fields.map(|(_, i)| format!(" +- offset{i}")).join("");
                lines.chain([format!("result = cut(initial{terms}, {output_bits})")]).collect()
            }
        }
    }

    /// The formula, and each segment with its numbers in hexadecimal and its error in ulps.
    pub fn listing(&self) -> String {
        let (per_segment, offsets): (Vec<_>, Vec<_>) =
            self.columns().into_iter().partition(|column| column.per_segment);
        let title = |column: &NamedColumn| format!("{}*2^{}", column.name, column.fraction_bits);
        let hexadecimal = |column: &NamedColumn, entry| {
            let digits = column.layout.width().div_ceil(4) as usize;
            let value = self.value(column, entry);
            format!("{}{:0digits$x}", if value < 0 { "-" } else { "" }, value.abs())
        };

        // Write a heading, and a row for each segment. Its error is rounded outward to 3 places.
        let mut rows = vec![vec!["entry".into(), "from".into(), "to".into()]];
        rows[0].extend(per_segment.iter().map(title).chain(["error in ulps".into()]));
        for (entry, segment) in self.rows().iter().enumerate() {
            let (from, to) = segment.operands;
            let ulps = segment.error.scaled(self.output_bits() as i32);
            let (lo, hi) =
                ((ulps.lo.to_f64() * 1e3).floor() / 1e3, (ulps.hi.to_f64() * 1e3).ceil() / 1e3);
            let mut row = vec![entry.to_string(), format!("{from:.6}"), format!("{to:.6}")];
            row.extend(per_segment.iter().map(|column| hexadecimal(column, entry)));
            row.push(format!("{lo:+.3} {hi:+.3}"));
            rows.push(row);
        }
        let mut text = self.formula().join("\n") + "\n\n";
        for row in aligned(rows, 0..3 + per_segment.len()) {
            text.extend([row.join("  ").trim_end(), "\n"]);
        }

        // A multipartite table's offsets follow, one column after another.
        for column in &offsets {
            text += &format!("\n{}\n", title(column));
            for line in &(0..column.layout.entries).chunks(WORDS_PER_LINE) {
                text += &(line.map(|entry| hexadecimal(column, entry)).join(" ") + "\n");
            }
        }
        text
    }

    /// Returns the precision for real operands, which are first truncated to `input_bits`. It is
    /// measured on every case if the table reads few enough bits, and otherwise derived from the
    /// proved bound.
    pub fn precision(&self) -> TablePrecision {
        let read_bits = match self.design() {
            TableDesign::Multipartite(design) => design.partition.used_bits(),
            TableDesign::Polynomial(design) => {
                let offsets = design.scheme.steps.iter().map(|step| step.offset_bits);
                offsets.fold(design.segmentation.index_bits().1, u32::max)
            }
        };
        let binades = self.kernel().binades().iter();
        if read_bits > MEASURED_BITS {
            // Truncating the operand moves the exact result by its relative slope at most.
            let slope =
                |(binade, t): (&Binade, f64)| (binade.estimate(1, t) / binade.estimate(0, t)).abs();
            let steepest = binades.cartesian_product([0.0, 1.0]).map(slope).fold(0.0, f64::max);
            let error = self.relative_error().magnitude().to_f64();
            let shift = steepest * lsb_weight(self.input_bits());
            let bits = -(error + shift + error * shift).log2();
            return TablePrecision { bits, is_attained: false };
        }
        let mut errors = Extremes::NONE;
        // A cell is the operands that share the bits read. They have one result, and the function
        // is monotonic, so the error peaks at the cell's ends.
        for (binade, cell) in binades.cartesian_product(0..1u32 << read_bits) {
            let result =
                self.evaluate(u128::from(cell) << (self.input_bits() - read_bits), binade.index);
            for end in [cell, cell + 1] {
                let exact = binade.estimate(0, f64::from(end) * lsb_weight(read_bits));
                errors.add(result as f64 * lsb_weight(self.output_bits()) / exact - 1.0);
            }
        }
        TablePrecision { bits: -errors.hi.max(-errors.lo).log2(), is_attained: true }
    }
}

/// The formula of a quadratic with a squarer.
fn with_squarer(scheme: &Scheme) -> Vec<String> {
    let [x0, x1] = [0, 1].map(|j| scheme.steps[j].offset_bits);
    let [sign1, sign2] = [1, 2].map(|j| if scheme.is_negative(j) { '-' } else { '+' });
    let (square, sum) = (scheme.square_bits.unwrap_or(0), scheme.steps[0].sum_bits);
    vec![
        format!("square = cut(cut(x, {x1})^2, {square})"),
        format!("sum = c0 {sign1} cut(cut(x, {x0}) * c1, {sum}) {sign2} cut(square * c2, {sum})"),
        format!("result = cut(sum, {})", scheme.output_bits),
    ]
}
