//! Lines up the columns of a table of text.

use std::ops::Range;

/// Pads each cell to its column's width: on the left in the columns of `numbers`, else on the right.
pub fn aligned(
    rows: impl IntoIterator<Item = Vec<String>>,
    numbers: Range<usize>,
) -> Vec<Vec<String>> {
    let mut rows: Vec<_> = rows.into_iter().collect();
    for column in 0..rows.first().map_or(0, Vec::len) {
        let width = rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max);
        for cell in rows.iter_mut().map(|row| &mut row[column]) {
            *cell = match numbers.contains(&column) {
                true => format!("{cell:>width$}"),
                false => format!("{cell:width$}"),
            };
        }
    }
    rows
}
