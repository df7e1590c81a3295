//! Several tables on one interpolator, and in one memory.
//!
//! Each table's offset is scaled to [0, 1), and its coefficients to match, so that they line up
//! whatever the length of its segments. Each product is then cut where that table's own datapath cuts
//! it, so every result has the same bits as the table alone, and the same proof.

use super::evaluate::table_result;
use super::memory::{columns, read};
use super::polynomial::locate;
use super::seed::SeedTable;
use crate::build::{Fixed, Sum, Wire, one_of};
use crate::ir::Bit;
use itertools::Itertools;
use num_bigint::BigUint;
use quorad_tables::{Dyadic, PolynomialLayout, Scheme, TableDesign};

/// A table, and its operand whenever it is `asked` for.
#[derive(Clone, Copy)]
pub struct TableUse<'t, 'g> {
    pub table: &'t SeedTable,
    pub asked: Wire<'g>,
    pub fraction: Wire<'g>,
    pub odd: Option<Wire<'g>>,
}

/// One table, at the interpolator's scale.
struct Lane<'t, 'g> {
    table: &'t SeedTable,
    design: &'t PolynomialLayout,
    asked: Wire<'g>,
    entry: Wire<'g>,
    offset: Fixed<'g>,
    /// The longest segment is 2^-index_bits.
    index_bits: i32,
}

impl<'t, 'g> Lane<'t, 'g> {
    /// None unless the table is a polynomial.
    fn new(TableUse { table, asked, fraction, odd }: TableUse<'t, 'g>) -> Option<Self> {
        let TableDesign::Polynomial(design) = table.design() else { return None };
        let operand = odd.map_or(fraction, |odd| odd.concat(fraction));
        let (entry, offset) = locate(&design.segmentation, operand, table.input_bits());
        let offset = Fixed::unsigned(offset, -(table.input_bits() as i32));
        let index_bits = design.segmentation.index_bits().0 as i32;
        Some(Self { table, design, asked, entry, offset, index_bits })
    }

    /// The weight of the last of `bits` fraction bits, in a number that multiplies the jth power.
    fn lsb(&self, j: usize, bits: u32) -> i32 {
        -(bits as i32) - j as i32 * self.index_bits
    }
}

/// Each table's result, when it is asked for. With `is_stacked`, one memory holds them all.
pub fn shared_results<'g>(uses: &[TableUse<'_, 'g>], is_stacked: bool) -> Vec<Fixed<'g>> {
    let lanes: Option<Vec<_>> = uses.iter().map(|&own| Lane::new(own)).collect();
    let Some(lanes) = lanes.filter(|lanes| {
        lanes.len() > 1 && lanes.iter().map(|own| own.table.has_squarer()).all_equal()
    }) else {
        return uses
            .iter()
            .map(|own| table_result(own.asked.circuit, own.table, own.fraction, own.odd))
            .collect();
    };
    let coefficients = if is_stacked { stacked(&lanes) } else { chosen(&lanes) };
    let sum =
        if lanes[0].table.has_squarer() { with_squarer } else { by_horner }(&lanes, &coefficients);
    let result = |lane: &Lane<'_, 'g>| {
        sum.floor(-(lane.table.output_bits() as i32)).assume_range(&lane.table.result_range())
    };
    lanes.iter().map(result).collect()
}

/// Whichever of some numbers has its line set. A lane that has none gives zero.
fn one_number<'g>(choices: Vec<(Wire<'g>, Option<Fixed<'g>>)>) -> Fixed<'g> {
    let (circuit, numbers) = (choices[0].0.circuit, choices.iter().flat_map(|own| &own.1));
    let lsb = numbers.clone().map(|own| own.lsb).min().unwrap_or(0);
    let end = numbers.map(Fixed::end).fold(lsb + 1, i32::max);
    let bits =
        |own: &Option<Fixed<'g>>| own.as_ref().map_or(circuit.zeros(1), |own| own.field(lsb, end));
    Fixed::unsigned(one_of(choices.iter().map(|(asked, own)| (*asked, bits(own)))), lsb)
}

/// The lanes that have a term of this power.
fn users<'l, 't, 'g>(
    lanes: &'l [Lane<'t, 'g>],
    power: usize,
) -> impl Iterator<Item = &'l Lane<'t, 'g>> {
    lanes.iter().filter(move |lane| lane.design.scheme.degree() >= power)
}

/// The offset, as step `j` reads it.
fn offset<'g>(lanes: &[Lane<'_, 'g>], j: usize) -> Fixed<'g> {
    let each = users(lanes, j + 1).map(|lane| {
        let kept = lane.offset.floor(-(lane.design.scheme.steps[j].offset_bits as i32));
        (lane.asked, Some(kept.scaled(lane.index_bits)))
    });
    one_number(each.collect()).named(["offset", "short_offset"][j])
}

/// A product for the term of `power`, rounded down to each lane's own last place.
fn cut<'g>(
    lanes: &[Lane<'_, 'g>],
    power: usize,
    product: Sum<'g>,
    lsb_of: impl Fn(&Lane<'_, 'g>) -> i32,
) -> Fixed<'g> {
    let (product, lsb) = (product.exact(), users(lanes, power).map(&lsb_of).min().unwrap_or(0));
    let is_kept = |at: i32| {
        one_of(
            users(lanes, power)
                .map(|lane| (lane.asked, product.circuit().flag(at >= lsb_of(lane)))),
        )
    };
    let end = product.end().max(lsb + 1);
    let columns = product.circuit().concat(&(lsb..end).rev().map(is_kept).collect_vec());
    Fixed::unsigned(product.field(lsb, end) & columns, lsb)
}

/// `sum ± term` modulo 2^end, with the sign that each lane gives the term of `power`.
fn add_term<'g>(
    lanes: &[Lane<'_, 'g>],
    power: usize,
    [sum, term]: [&Fixed<'g>; 2],
    end: i32,
    is_negative: impl Fn(&Scheme) -> bool,
) -> Fixed<'g> {
    let signs = users(lanes, power)
        .map(|lane| (lane.asked, sum.circuit().flag(is_negative(&lane.design.scheme))));
    let (subtracts, lsb) =
        (one_of(signs).named(&format!("subtracts{power}")), sum.lsb.min(term.lsb));
    let term = (term.field(lsb, end) ^ subtracts.repeated((end - lsb) as u32))
        .named(&format!("term{power}"));
    Fixed::unsigned(sum.field(lsb, end).add_with_carry(term, subtracts), lsb)
}

/// The weight above the terms from the jth on. The fit has checked that their sum is not negative.
fn end_of_sum(lanes: &[Lane<'_, '_>], j: usize) -> i32 {
    let largest = |lane: &Lane<'_, '_>| {
        let (scheme, terms) =
            (&lane.design.scheme, lane.table.columns().into_iter().enumerate().skip(j));
        let terms = terms.filter(|&(k, _)| scheme.is_negative(k) == scheme.is_negative(j));
        let terms =
            terms.map(|(k, own)| Dyadic::new(own.layout.max + 1, lane.lsb(k, own.fraction_bits)));
        terms.fold(Dyadic::zero(), |sum, own| sum + own).floor_log2()
    };
    lanes.iter().filter_map(largest).max().unwrap_or(0) + 1
}

/// c0 ± x (c1 ± x c2)
fn by_horner<'g>(lanes: &[Lane<'_, 'g>], coefficients: &[Fixed<'g>]) -> Fixed<'g> {
    let (last, others) = coefficients.split_last().expect("a polynomial has a coefficient");
    others.iter().enumerate().rev().fold(last.clone(), |inner, (j, own)| {
        let product = Sum::product(&offset(lanes, j), &inner);
        let term =
            cut(lanes, j + 1, product, |lane| lane.lsb(j, lane.design.scheme.steps[j].sum_bits));
        let end = end_of_sum(lanes, j);
        add_term(lanes, j + 1, [own, &term], end, |scheme| scheme.steps[j].subtracts)
            .named(["interpolated", "slope"][j])
    })
}

/// c0 ± x c1 ± x^2 c2
fn with_squarer<'g>(lanes: &[Lane<'_, 'g>], coefficients: &[Fixed<'g>]) -> Fixed<'g> {
    let square_lsb = |lane: &Lane<'_, 'g>| {
        2 * lane.index_bits - lane.design.scheme.square_bits.unwrap_or(0) as i32
    };
    let square = cut(lanes, 2, Sum::square(&offset(lanes, 1)), square_lsb).named("x_squared");
    let terms = [(2, square), (1, offset(lanes, 0))].into_iter();
    let sum = terms.fold(coefficients[0].clone(), |sum, (j, power)| {
        let product = Sum::product(&power, &coefficients[j]);
        let term = cut(lanes, j, product, |lane| lane.lsb(0, lane.design.scheme.steps[0].sum_bits));
        add_term(lanes, j, [&sum, &term], end_of_sum(lanes, 0), |scheme| scheme.is_negative(j))
    });
    sum.named("interpolated")
}

fn degree(lanes: &[Lane<'_, '_>]) -> usize {
    lanes.iter().map(|lane| lane.design.scheme.degree()).fold(0, usize::max)
}

/// The coefficients, from memories that are each table's own.
fn chosen<'g>(lanes: &[Lane<'_, 'g>]) -> Vec<Fixed<'g>> {
    let each = lanes.iter().enumerate().map(|(at, lane)| {
        lane.entry
            .circuit
            .scoped(Some(&format!("table{at}")), || read(&columns(lane.table), lane.entry))
    });
    let each = each.collect_vec();
    let coefficient = |j: usize| {
        let scaled = |(lane, own): (&Lane<'_, 'g>, &Vec<Fixed<'g>>)| {
            (lane.asked, own.get(j).map(|c| c.scaled(lane.lsb(j, 0))))
        };
        one_number(lanes.iter().zip(&each).map(scaled).collect()).named(&format!("c{j}"))
    };
    (0..=degree(lanes)).map(coefficient).collect()
}

/// The coefficients, from one memory. The longest tables come first, so that no address needs an adder.
fn stacked<'g>(lanes: &[Lane<'_, 'g>]) -> Vec<Fixed<'g>> {
    let circuit = lanes[0].asked.circuit;
    let lanes_in_order = lanes.iter().sorted_by_key(|lane| !lane.entry.width()).collect_vec();
    let entries: usize = lanes.iter().map(|lane| 1 << lane.entry.width()).sum();
    let (address_bits, mut base) = (entries.next_power_of_two().ilog2(), 0usize);
    let addresses = lanes_in_order.iter().map(|lane| {
        let start = circuit.constant(base, address_bits);
        base += 1 << lane.entry.width();
        (lane.asked, start | lane.entry.resized(address_bits))
    });
    let address = one_of(addresses.collect_vec()).named("entry");

    // Each coefficient's lowest weight, its width, and its place in a word.
    let mut place = 0;
    let fields = (0..=degree(lanes)).map(|j| {
        let spans = lanes.iter().filter_map(|lane| {
            let column = lane.table.columns().into_iter().nth(j)?;
            let lsb = lane.lsb(j, column.fraction_bits);
            Some([lsb, lsb + column.layout.width() as i32])
        });
        let (lsb, end) =
            spans.flatten().minmax().into_option().expect("some table has this degree");
        place += (end - lsb) as u32;
        (lsb, place - (end - lsb) as u32..place)
    });
    let fields = fields.collect_vec();
    let words_of = |lane: &&Lane<'_, 'g>| {
        let (table, columns) = (lane.table.fitted()?, lane.table.columns());
        let word = |entry: usize| {
            let parts =
                columns.iter().zip(&fields).enumerate().map(|(j, (column, (lsb, bits)))| {
                    BigUint::from(table.value(column, entry))
                        << (bits.start + (lane.lsb(j, column.fraction_bits) - lsb) as u32)
                });
            parts.sum::<BigUint>()
        };
        Some((0..1 << lane.entry.width()).map(word).collect_vec())
    };
    let words = lanes_in_order.iter().filter_map(words_of).flatten().collect_vec();

    // A bit that every word has alike is wired.
    let varies =
        |at: &u32| words.is_empty() || !words.iter().map(|word| word.bit((*at).into())).all_equal();
    let stored = (0..place).filter(varies).collect_vec();
    let squeezed = |word: &BigUint| {
        stored
            .iter()
            .rev()
            .fold(BigUint::ZERO, |all, &at| all << 1u8 | BigUint::from(word.bit(at.into())))
    };
    let memory = circuit
        .rom(address, words.iter().map(squeezed).collect(), stored.len() as u32)
        .named("coefficients");
    let memory = memory.signal();
    let bit = |at: u32| {
        stored
            .binary_search(&at)
            .map_or_else(|_| Bit::constant(words[0].bit(at.into())), |own| memory[own])
    };
    fields
        .into_iter()
        .map(|(lsb, bits)| Fixed::unsigned(circuit.wire(bits.map(bit).collect()), lsb))
        .collect()
}
