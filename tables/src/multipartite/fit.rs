//! Fills a multipartite table and proves its error. Such a table adds an *initial value*, chosen by
//! the operand's leading bits, to an offset for each later field of bits. A *partition* says where
//! those fields lie.
//!
//! The offsets follow from the function's slopes, and each initial value is then chosen to centre
//! the error. The proof tries both ends of every *cell*, which is the operands that share all the
//! bits read.

use itertools::Itertools;
use rayon::prelude::*;

use super::model::optimistic_partitions;
use crate::analysis::exhaustive::{self, cell_ends, feasible_constants};
use crate::layout::{MultipartiteLayout, OffsetField, Partition, TableDesign};
use crate::spec::{FitWindow, TableError, TableRequest};
use crate::table::{FilledColumn, Findings, Table};

/// The search for the smallest table stops once it has fitted this many partitions.
const FINALISTS: usize = 12;

/// The search stops once it has tried this many cells.
const MAX_SEARCHED_CELLS: usize = 1 << 26;

/// Before fitting a partition, the search tests this many entries at the start of each binade.
const SCREENED_ENTRIES: usize = 16;

/// How many initial values are tried, to keep a monotonic table within the exact results at the
/// ends of the domain.
const MAX_END_TRIES: usize = 256;

/// Returns the fitted table, or an error if this partition cannot meet the request.
pub fn fit(request: &TableRequest, partition: &Partition) -> Result<Table, TableError> {
    let (window, last_sum) = (FitWindow::new(request), partition.last_sum());
    let words = |&field: &OffsetField| {
        let addresses = 0..partition.entries(field.slope_bits + field.width - 1);
        addresses.map(|address| partition.word(field, address)).collect_vec()
    };
    let words = partition.fields.iter().map(words).collect_vec();
    // Gives the sum of the offsets and the exact result, at both ends of each cell of one entry.
    let operands = |entry| cell_ends(partition, entry, |i, address| words[i][address]);

    // Gives the results for those operands, if the entry has this initial value.
    let results = |entry, initial| {
        operands(entry).map(move |(tail, _)| last_sum.result(initial, tail.into()))
    };

    // Choose each initial value.
    let entries = partition.entries(partition.index_bits);
    let ends = window.ends();
    let initial = |entry: usize| {
        let [least, best, greatest] = feasible_constants(last_sum, &window, operands(entry))?;
        // A monotonic table's results must stay between the exact results at the domain's ends.
        let passes_an_end = |&value: &i128| {
            request.monotonic
                && (entry == 0 || entry == entries - 1)
                && !results(entry, value).all(|result| ends.contains(&result))
        };
        let nearest_first = (best..=greatest).interleave((least..best).rev());
        Some(nearest_first.take(MAX_END_TRIES).find(|value| !passes_an_end(value)).unwrap_or(best))
    };
    let initial: Option<Vec<i128>> = (0..entries).into_par_iter().map(initial).collect();
    let initial = initial.ok_or_else(|| request.outside_window())?;

    // Prove the errors, and see whether the results are in order.
    let errors =
        |(entry, &value): (usize, &i128)| exhaustive::errors(last_sum, value, operands(entry));
    let segment_errors = initial.par_iter().enumerate().map(errors).collect();
    let all_results = initial.iter().enumerate().flat_map(|(entry, &value)| results(entry, value));
    let falls = request.kernel.is_decreasing();
    let in_order = |(a, b): (i128, i128)| {
        ends.contains(&a) && ends.contains(&b) && (a == b || (a > b) == falls)
    };
    let monotonic = all_results.tuple_windows().all(in_order);

    // Store the columns.
    let initial = FilledColumn::stored(&initial, request.smallest);
    let offsets = words.iter().map(|words| words.iter().map(|&word| word.into()).collect_vec());
    let offsets = offsets.map(|words| FilledColumn::stored(&words, false));
    let contents = [initial].into_iter().chain(offsets).collect_vec();
    let columns = contents.iter().map(|column| column.layout.clone()).collect();
    let design = MultipartiteLayout { partition: partition.clone(), columns };
    let findings = Findings { segment_errors, monotonic, uses_doubles: true };
    Table::new(request, TableDesign::Multipartite(design), contents, findings)
}

/// Returns the first few tables that pass the proof, trying partitions from the smallest up. It
/// includes partitions that the worst-case model rejects, since that case may never occur.
pub fn smallest(request: &TableRequest) -> Vec<Table> {
    let window = FitWindow::new(request);
    // The first entries of a binade are the hardest, so most partitions fail there at once.
    let is_promising = |partition: &Partition| {
        let word = |i: usize, address| partition.word(partition.fields[i], address);
        let entries = partition.entries(partition.index_bits);
        let hardest = (0..entries).step_by(1 << partition.index_bits).chain([entries - 1]);
        hardest.flat_map(|first| (first..entries).take(SCREENED_ENTRIES)).all(|entry| {
            feasible_constants(partition.last_sum(), &window, cell_ends(partition, entry, word))
                .is_some()
        })
    };
    let (mut tables, mut cells_tried) = (Vec::new(), 0);
    for partition in optimistic_partitions(request).into_iter().filter(is_promising) {
        tables.extend(fit(request, &partition));
        cells_tried += partition.entries(partition.used_bits());
        if tables.len() == FINALISTS || cells_tried >= MAX_SEARCHED_CELLS {
            break;
        }
    }
    tables
}
