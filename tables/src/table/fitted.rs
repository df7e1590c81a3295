//! Defines a table whose contents have been chosen and whose error is proved, and evaluates it bit
//! for bit as the hardware does.
//!
//! A table approximates a *kernel*, which is a function of a significand. It stores *columns*, such
//! as each segment's `c1`. A column is kept in up to two memories, its *layers*, whose words are
//! added.

use std::ops::Deref;

use super::contents::FilledColumn;
use crate::layout::{NamedColumn, TableDesign, TableLayout, TableSegment};
use crate::spec::{ErrorBounds, TableError, TableRequest};

/// The significant bits kept of an error bound that is only printed in reports. No proof reads it.
pub const LISTED_BITS: u32 = 24;

/// An approximation of a kernel by table look-up. It dereferences to its [`TableLayout`]. That
/// layout's error bounds are the proved ones, where an unfitted layout has only targets.
#[derive(Clone, Debug)]
pub struct Table {
    layout: TableLayout,
    /// The contents of each of [`TableLayout::columns`].
    pub(super) contents: Vec<FilledColumn>,
    pub(super) findings: Findings,
    /// See [`Self::plain`].
    pub(crate) plain: Option<Box<Table>>,
}

/// What a fitter proved about the contents that it chose.
#[derive(Clone, Debug)]
pub struct Findings {
    pub segment_errors: Vec<ErrorBounds>,
    /// See [`Table::is_monotonic`].
    pub monotonic: bool,
    /// See [`Table::uses_doubles`].
    pub uses_doubles: bool,
}

impl Deref for Table {
    type Target = TableLayout;

    fn deref(&self) -> &TableLayout {
        &self.layout
    }
}

impl Table {
    /// Builds the table. It fails if the proved error or monotonicity falls short of the request.
    pub(crate) fn new(
        request: &TableRequest,
        design: TableDesign,
        contents: Vec<FilledColumn>,
        findings: Findings,
    ) -> Result<Self, TableError> {
        if request.monotonic && !findings.monotonic {
            return Err(TableError::NotMonotonic);
        }
        let (first, rest) = findings.segment_errors.split_first().expect("a table has segments");
        let errors =
            rest.iter().fold(first.clone(), |all, next| all.hull(next)).checked(request)?;
        let layout = TableLayout { request: request.clone(), design, errors };
        Ok(Self { layout, contents, findings, plain: None })
    }

    /// If the request asked for a search for a smaller table, returns the table that it would have
    /// had without one: equal segments, and no compression.
    pub fn plain(&self) -> Option<&Table> {
        self.plain.as_deref()
    }

    /// Whether the result is proved never to move the wrong way between neighbouring operands,
    /// nor to pass the exact results at the two ends of the domain.
    pub fn is_monotonic(&self) -> bool {
        self.findings.monotonic
    }

    /// Whether the error was bounded by comparing every case with the function in IEEE doubles and
    /// adding a margin of 2^-49 for their rounding, instead of in exact interval arithmetic.
    pub fn uses_doubles(&self) -> bool {
        self.findings.uses_doubles
    }

    /// Returns the value at `entry` of one of this table's columns.
    pub fn value(&self, column: &NamedColumn<'_>, entry: usize) -> i128 {
        self.contents[column.index].get(entry)
    }

    /// The words of each layer of one of this table's columns.
    pub fn words(&self, column: &NamedColumn<'_>) -> &[Vec<i128>] {
        &self.contents[column.index].words
    }

    /// The coefficients of one segment of a polynomial table.
    pub(super) fn coefficients(&self, entry: usize) -> Vec<i128> {
        self.contents.iter().map(|column| column.get(entry)).collect()
    }

    /// The word at `address` of one field's offsets, in a multipartite table.
    pub(super) fn offset(&self, field: usize, address: usize) -> i64 {
        self.contents[1 + field].get(address) as i64
    }

    /// The result for the operand `2^binade * 1.fraction`, in units of `2^-output_bits`:
    /// bit for bit what the hardware gives, unless that leaves out partial products. The proved
    /// error holds either way.
    ///
    /// # Panics
    /// If `fraction` has more than `input_bits` bits.
    pub fn evaluate(&self, fraction: u128, binade: impl Into<u32>) -> u128 {
        let (kernel, input_bits) = (self.kernel(), self.input_bits());
        assert!(fraction >> input_bits == 0, "the fraction has too many bits");
        let binade = kernel.binade(binade.into()).index;
        let result = match self.design() {
            TableDesign::Polynomial(design) => {
                let (entry, offset) = design.segmentation.locate(binade, fraction, input_bits);
                design.scheme.evaluate(&self.coefficients(entry), offset)
            }
            TableDesign::Multipartite(design) => {
                let partition = &design.partition;
                let leading =
                    |bits| TableSegment::holding(binade, fraction, input_bits, bits).position;
                // The cell is all the operand's bits that the table reads. They select one offset
                // from each small table, and `tail` is the sum of those offsets.
                let (cell, falls) = (leading(partition.used_bits()), kernel.is_decreasing());
                let tail = partition.tail(cell, falls, |i, address| self.offset(i, address));
                let initial = self.contents[0].get(leading(partition.index_bits));
                partition.last_sum().result(initial, tail.into())
            }
        };
        result as u128
    }
}
