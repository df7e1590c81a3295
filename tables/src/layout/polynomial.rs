//! Defines the layout of a table that holds a polynomial for each segment of its domain. It gives
//! the segments, the widths of the arithmetic and the widths of the stored coefficients. A direct
//! table, whose entries are the results, is one of degree 0.

use super::column::ColumnLayout;
use super::scheme::{Scheme, SchemeStep};
use super::segmentation::Segmentation;
use crate::spec::TableRequest;

/// A polynomial for each segment of the domain.
#[derive(Clone, Debug)]
pub struct PolynomialLayout {
    pub segmentation: Segmentation,
    pub scheme: Scheme,
    /// The coefficients, `c0` first.
    pub columns: Vec<ColumnLayout>,
}

impl PolynomialLayout {
    /// The layout of a direct table whose entries have all the result's bits.
    pub(crate) fn direct(request: &TableRequest, index_bits: u32) -> Self {
        let TableRequest { kernel, input_bits, output_bits: bits, .. } = *request;
        let step = SchemeStep::of_width(bits);
        let segmentation = Segmentation::equal(kernel, index_bits);
        // Until the table is fitted, its entries are taken to be anything from 0 to 2.
        let columns = vec![ColumnLayout::spanning(segmentation.len(), 0, 2 << bits)];
        let scheme = Scheme::horner(input_bits, bits, vec![step]);
        Self { segmentation, scheme, columns }
    }
}
