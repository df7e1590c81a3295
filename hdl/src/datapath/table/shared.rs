//! Builds several polynomial tables that take turns on one interpolator, the hardware that
//! evaluates a polynomial. Their coefficients are either *stacked* in one memory, or read from each
//! table's own memories and then selected.

use super::evaluate::table_result;
use super::interpolator::{SchemeUse, interpolate, one_number};
use super::memory::read;
use super::planned::PlannedTable;
use super::polynomial::look_up;
use crate::build::{Fixed, Wire, one_of};
use crate::ir::Bit;
use itertools::{Itertools, izip};
use num_bigint::BigUint;
use quorad_tables::TableDesign;
use std::cmp::Reverse;

/// A table and its operand, `1.fraction`, which is doubled if `odd` is set. The wire `asked` is set
/// when it is this table's turn.
pub struct TableUse<'t, 'g> {
    pub table: &'t PlannedTable,
    pub asked: Wire<'g>,
    pub fraction: Wire<'g>,
    pub odd: Option<Wire<'g>>,
}

/// A table, the entry that is read from it, and its use of the interpolator.
type Reading<'r, 'g> = (&'r PlannedTable, Wire<'g>, &'r SchemeUse<'r, 'g>);

/// Returns each table's result, which is valid when that table is asked for. With `is_stacked`, one
/// memory holds all the coefficients. Tables are built separately if one is multipartite or signed,
/// or if only some have a squarer.
pub fn shared_results<'g>(uses: &[TableUse<'_, 'g>], is_stacked: bool) -> Vec<Fixed<'g>> {
    let tables = uses.iter().map(|used| used.table);
    let located = uses.iter().map(|&TableUse { table, asked, fraction, odd }| {
        let TableDesign::Polynomial(design) = table.design() else { return None };
        if design.scheme.is_signed() {
            return None;
        }
        let operand = odd.map_or(fraction, |odd| odd.concat(fraction));
        // Scale the offset in the longest segment to [0, 1).
        Some(look_up(design, operand, asked, design.segmentation.index_bits().0 as i32))
    });
    let can_share = uses.len() > 1 && tables.clone().map(|table| table.has_squarer()).all_equal();
    let Some((entries, users)) =
        located.collect::<Option<(Vec<_>, Vec<_>)>>().filter(|_| can_share)
    else {
        return uses.iter().map(|used| table_result(used.table, used.fraction, used.odd)).collect();
    };
    let degree = users.iter().map(|user| user.scheme.degree()).fold(0, usize::max);
    let readings = izip!(tables.clone(), entries, &users).collect_vec();
    let read_coefficients = if is_stacked { read_stacked } else { select_coefficients };
    let sum = interpolate(&users, &read_coefficients(&readings, degree));
    let result = |table: &PlannedTable| {
        sum.floor(-(table.output_bits() as i32)).assume_range(&table.result_range())
    };
    tables.map(result).collect()
}

/// Selects the coefficients from memories that are each table's own.
fn select_coefficients<'g>(readings: &[Reading<'_, 'g>], degree: usize) -> Vec<Fixed<'g>> {
    let each = readings.iter().enumerate().map(|(at, &(table, entry, user))| {
        let scope = format!("table{at}");
        (user, entry.circuit.scoped(Some(&scope), || read(table, &table.columns(), entry)))
    });
    let each = each.collect_vec();
    let coefficient = |j: usize| {
        let scaled = each.iter().map(|(user, coefficients)| {
            (user.selected, coefficients.get(j).map(|c| c.scaled(user.lsb(j, 0))))
        });
        one_number(scaled.collect()).named(&format!("c{j}"))
    };
    (0..=degree).map(coefficient).collect()
}

/// Reads the coefficients from one memory. The longest tables come first, so that no address needs
/// an adder.
fn read_stacked<'g>(readings: &[Reading<'_, 'g>], degree: usize) -> Vec<Fixed<'g>> {
    let circuit = readings[0].1.circuit;
    let readings =
        readings.iter().sorted_by_key(|(_, entry, _)| Reverse(entry.width())).collect_vec();
    let entries: usize = readings.iter().map(|(_, entry, _)| 1 << entry.width()).sum();
    let (address_bits, mut base) = (entries.next_power_of_two().ilog2(), 0usize);
    let addresses = readings.iter().map(|(_, entry, user)| {
        let start = circuit.constant(base, address_bits);
        base += 1 << entry.width();
        (user.selected, start | entry.resized(address_bits))
    });
    let address = one_of(addresses.collect_vec()).named("entry");

    // Give each coefficient a field of the word that is wide enough for every table. A field is the
    // log2 weight of its lowest bit, and its range of bits in the word.
    let mut word_bits = 0;
    let fields = (0..=degree).map(|j| {
        let spans = readings.iter().filter_map(|(table, _, user)| {
            let column = table.columns().into_iter().nth(j)?;
            let lsb = user.lsb(j, column.fraction_bits);
            Some([lsb, lsb + column.layout.width() as i32])
        });
        let (lsb, end) = spans.flatten().minmax().into_option().expect("a table has this degree");
        word_bits += (end - lsb) as u32;
        (lsb, word_bits - (end - lsb) as u32..word_bits)
    });
    let fields = fields.collect_vec();
    // Pack each entry's coefficients into one word.
    let words = readings.iter().filter_map(|(table, entry, user)| {
        let (table, columns) = (table.fitted()?, table.columns());
        let word = |entry: usize| {
            let parts = izip!(0.., &columns, &fields).map(|(j, column, (lsb, bits))| {
                let shift = bits.start + (user.lsb(j, column.fraction_bits) - lsb) as u32;
                BigUint::from(table.value(column, entry).unsigned_abs()) << shift
            });
            parts.sum::<BigUint>()
        };
        Some((0..1 << entry.width()).map(word).collect_vec())
    });
    let words = words.flatten().collect_vec();

    // A bit that is the same in every word is not stored, and becomes a constant. Unfitted tables
    // have no words, so all their bits count as stored.
    let varies =
        |at: &u32| words.is_empty() || !words.iter().map(|word| word.bit((*at).into())).all_equal();
    let stored_bits = (0..word_bits).filter(varies).collect_vec();
    let squeezed = |word: &BigUint| {
        let bits = stored_bits.iter().rev().map(|&at| BigUint::from(word.bit(at.into())));
        bits.fold(BigUint::ZERO, |all, bit| all << 1u8 | bit)
    };
    let memory =
        circuit.rom(address, words.iter().map(squeezed).collect(), stored_bits.len() as u32);
    let memory = memory.named("coefficients").signal();
    let bit = |at: u32| match stored_bits.binary_search(&at) {
        Ok(column) => memory[column],
        Err(_) => Bit::constant(words[0].bit(at.into())),
    };
    let fields = fields.into_iter();
    fields.map(|(lsb, bits)| Fixed::unsigned(circuit.wire(bits.map(bit).collect()), lsb)).collect()
}
