//! Holds the crate's entry points, which list the layouts for a request and fit one of them. A
//! *layout* is a table's shape without its contents. Each function passes the work to the
//! polynomial or the multipartite fitter, and a direct table counts as a polynomial of degree 0.

use crate::exact::Interval;
use crate::kernel::{Kernel, MAX_DEGREE};
use crate::layout::{PolynomialLayout, TableDesign, TableLayout};
use crate::spec::{
    Family, MAX_INPUT_BITS, MAX_OUTPUT_BITS, Measure, Segments, TableError, TableRequest,
};
use crate::table::Table;
use crate::{multipartite, polynomial};

/// The layouts worth costing for a request. Empty if its family cannot meet it within the limits
/// on sizes.
pub fn layouts(request: &TableRequest) -> Vec<TableLayout> {
    if !is_possible(request) {
        return Vec::new();
    }
    let mut layouts = polynomial::layouts(request, false);
    if request.family == Family::Multipartite {
        // The one layout so far is a direct table's. It stays only if no multipartite one is
        // smaller.
        let limit = layouts.first().map_or(u64::MAX, TableLayout::bits);
        let mut smaller = multipartite::layouts(request);
        smaller.retain(|layout| layout.bits() < limit);
        if !smaller.is_empty() {
            layouts = smaller;
        }
    }
    if request.is_searched() {
        layouts = Vec::from_iter(layouts.into_iter().min_by_key(TableLayout::bits));
    }
    layouts
}

/// More layouts for a quadratic, which square the offset while the memories are read and then form
/// both products side by side. That spends a multiplier to save time, so a request for a small
/// table has none.
pub fn squarer_layouts(request: &TableRequest) -> Vec<TableLayout> {
    if request.family != Family::Quadratic || request.is_searched() || !is_possible(request) {
        return Vec::new();
    }
    polynomial::layouts(request, true)
}

/// Whether a request is within the limits on widths and degree, and allows some error.
fn is_possible(request: &TableRequest) -> bool {
    let in_limits = (1..=MAX_INPUT_BITS).contains(&request.input_bits)
        && request.output_bits <= MAX_OUTPUT_BITS
        && request.family.degree() <= MAX_DEGREE
        && request.window.lo < request.window.hi;
    // A monotonic table's results must stay between the exact results at the domain's two ends. So
    // it needs a window that allows errors of both signs.
    in_limits && (!request.monotonic || request.window.strictly_contains(&Interval::zero()))
}

/// Fills in a layout, and proves an error within the one it promised.
///
/// A request for the smallest table or for unequal segments has one layout, which is only where a
/// search starts: the result may have any other.
pub fn fit(layout: &TableLayout) -> Result<Table, TableError> {
    let TableLayout { request, design, .. } = layout;
    let mut best = fill(request, design);
    if !request.is_searched() {
        return best;
    }
    let alternatives = match design {
        TableDesign::Polynomial(layout) => Vec::from_iter(polynomial::search(request, layout)),
        TableDesign::Multipartite(_) => multipartite::smallest(request),
    };
    for table in alternatives {
        if table.bits() < best.as_ref().map_or(u64::MAX, |best| best.bits()) {
            best = Ok(table);
        }
    }
    let mut best = best?;
    let unsearched = TableRequest { smallest: false, segments: Segments::Equal, ..request.clone() };
    best.plain = fill(&unsearched, design).ok().map(Box::new);
    Ok(best)
}

/// Fits exactly this design, with no search.
fn fill(request: &TableRequest, design: &TableDesign) -> Result<Table, TableError> {
    match design {
        TableDesign::Polynomial(layout) => polynomial::fit(request, layout),
        TableDesign::Multipartite(layout) => multipartite::fit(request, &layout.partition),
    }
}

/// The direct table with the least relative error for real operands that are cut to `index_bits`.
/// For `1/x` each entry is the reciprocal of its segment's midpoint, rounded to nearest, as
/// Das Sarma and Matula showed. `None` beyond the limits on sizes.
pub fn direct_table(
    kernel: Kernel,
    index_bits: u32,
    output_bits: u32,
    compress: bool,
) -> Option<Table> {
    let request = TableRequest {
        kernel,
        family: Family::Table,
        input_bits: MAX_INPUT_BITS,
        output_bits,
        measure: Measure::Relative,
        // The window excludes nothing, and the fitter centres each entry's error in it.
        window: Interval::integers(-1, 1),
        multiplier: None,
        monotonic: false,
        smallest: compress,
        segments: Segments::Equal,
    };
    if index_bits > request.max_index_bits() || output_bits > MAX_OUTPUT_BITS {
        return None;
    }
    let design = TableDesign::Polynomial(PolynomialLayout::direct(&request, index_bits));
    fit(&TableLayout::new(&request, design)).ok()
}
