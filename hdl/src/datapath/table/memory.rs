//! Builds the ROMs of a table and reads its columns from them. A *column* holds one number, such as
//! a coefficient, for each entry. It is stored as a constant base plus one word from each of its
//! *layers*, and a layer's word may serve 2^sharing neighbouring entries. Layers with the same
//! address share one ROM if that saves area.

use super::planned::PlannedTable;
use crate::build::{Circuit, Fixed, Sum, Wire};
use crate::ir::Op;
use itertools::Itertools;
use num_bigint::BigUint;
use quorad_tables::{Dyadic, Interval, Layer, NamedColumn};

/// One layer of one column.
struct ColumnPart<'t> {
    column: usize,
    layer: &'t Layer,
    /// Empty if the table is not fitted.
    words: &'t [i128],
}

/// Reads the number at `entry` in each of these columns of `table`. The columns that are needed
/// last should be listed first.
pub fn read<'g>(
    table: &PlannedTable,
    columns: &[NamedColumn<'_>],
    entry: Wire<'g>,
) -> Vec<Fixed<'g>> {
    let parts = columns.iter().enumerate().flat_map(|(column, named)| {
        let words =
            move |index: usize| table.fitted().map_or(&[][..], |table| &table.words(named)[index]);
        let layers = named.layout.layers.iter().enumerate();
        layers.map(move |(index, layer)| ColumnPart { column, layer, words: words(index) })
    });
    // Build the memories, and give each column its layers' bits of their words.
    let mut words = vec![Vec::new(); columns.len()];
    for (sharing, parts) in
        &parts.sorted_by_key(|part| part.layer.sharing).chunk_by(|part| part.layer.sharing)
    {
        let (parts, address) = (parts.collect_vec(), entry.bits_from(sharing));
        for parts in split(address, &parts) {
            let name = parts.iter().map(|part| &columns[part.column].name).join("_");
            let shared = if sharing > 0 { format!("_per{}", 1 << sharing) } else { String::new() };
            let word = memory(address, parts).named(&format!("{name}{shared}_table"));
            let mut low = 0;
            for &ColumnPart { column, layer, .. } in parts {
                let weight = lsb(&columns[column]) + layer.weight as i32;
                words[column].push(Fixed::unsigned(word.slice(low..low + layer.width), weight));
                low += layer.width;
            }
        }
    }
    columns
        .iter()
        .zip(words)
        .map(|(column, words)| assemble(entry.circuit, column, &words))
        .collect()
}

/// The log2 weight of a column's last bit.
fn lsb(column: &NamedColumn<'_>) -> i32 {
    -(column.fraction_bits as i32)
}

/// Adds a column's base and its layers' words. They need an adder only where their bits overlap.
fn assemble<'g>(circuit: &'g Circuit, column: &NamedColumn<'_>, words: &[Fixed<'g>]) -> Fixed<'g> {
    let [base, max] =
        [column.layout.base, column.layout.max].map(|units| Dyadic::new(units, lsb(column)));
    let sum = words.iter().map(Sum::of).fold(Sum::zero(circuit).offset(&base), |a, b| a + b);
    sum.assume_range(&Interval::new(base, max)).exact().named(&column.name)
}

/// Groups the parts that share an address into memories. It prefers one memory for each part, and
/// then one for the first part and one for the rest, because a part that is read later needs no
/// registers to wait in. It uses a single memory if that is smaller, as it may fill fewer block
/// RAMs.
fn split<'p, 't>(address: Wire<'_>, parts: &'p [ColumnPart<'t>]) -> Vec<&'p [ColumnPart<'t>]> {
    let device = &address.circuit.device;
    let size = |memories: &[&[ColumnPart<'_>]]| {
        let scratch = Circuit::new(device.clone());
        let address = scratch.input("address", address.width());
        for parts in memories {
            scratch.rom(address, Vec::new(), parts.iter().map(|part| part.layer.width).sum());
        }
        let mut nodes = scratch.finish().nodes;
        nodes.retain(|node| node.op != Op::Input);
        device.size(&nodes)
    };
    let (first, rest) = parts.split_at(1);
    // Allow a margin of 2 LUTs, so that rounding in the area estimates does not decide.
    let limit = size(&[parts]) + 2.0;
    let apart = [parts.chunks(1).collect(), vec![first, rest]];
    let mut apart = apart.into_iter().filter(|_| parts.len() > 1);
    apart.find(|memories| size(memories) <= limit).unwrap_or(vec![parts])
}

/// One memory that holds the parts side by side, the first lowest.
fn memory<'g>(address: Wire<'g>, parts: &[ColumnPart<'_>]) -> Wire<'g> {
    let depth = parts[0].words.len();
    let word = |index: usize| {
        parts.iter().rev().fold(BigUint::ZERO, |word, part| {
            (word << part.layer.width) + part.words[index].unsigned_abs()
        })
    };
    let width = parts.iter().map(|part| part.layer.width).sum();
    address.circuit.rom(address, (0..depth).map(word).collect(), width)
}
