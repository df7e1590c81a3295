//! Builds the datapath of one polynomial or multipartite table: it reads the memories, forms their
//! sum and truncates it. That gives the same bits as `Table::evaluate`, so whatever was proved of
//! the table holds for the hardware.

use super::interpolator::interpolate;
use super::planned::PlannedTable;
use super::{memory, multipartite, polynomial};
use crate::build::{Fixed, Wire};
use crate::datapath::real::Significand;
use itertools::iproduct;
use quorad_tables::{Dyadic, Interval, TableDesign};

/// Builds the operand `2^binade * 1.fraction` as a number. Only a proof's record reads that.
pub fn operand_value<'g>(
    table: &PlannedTable,
    fraction: Wire<'g>,
    binade: Option<Wire<'g>>,
) -> Fixed<'g> {
    let levels = iproduct!(binade, 0..table.kernel().binade_bits());
    levels.fold(Significand::one_point(fraction).value, |x, (binade, at)| {
        Fixed::choose(binade.bit(at), &x.scaled(1 << at), &x)
    })
}

/// Builds the table's result for the operand `2^binade * 1.fraction`. Only a kernel (the tabulated
/// function) that spans several binades, such as a root, reads `binade`, which is 0 if it is absent.
pub fn table_result<'g>(
    table: &PlannedTable,
    fraction: Wire<'g>,
    binade: Option<Wire<'g>>,
) -> Fixed<'g> {
    let circuit = fraction.circuit;
    assert_eq!(fraction.width(), table.input_bits(), "the table's operand");
    let binade = binade.unwrap_or(circuit.flag(false)).resized(table.kernel().binade_bits());
    let operand = binade.concat(fraction);
    let (results, lsb) = (table.result_range(), -(table.output_bits() as i32));
    // The range of a sum with `sum_bits` fraction bits, before it is truncated to the result.
    let before_truncation = |sum_bits: u32| {
        let dropped = Dyadic::pow2(lsb) - Dyadic::pow2(-(sum_bits as i32));
        Interval::new(results.lo.clone(), &results.hi + dropped)
    };
    let sum = match table.design() {
        TableDesign::Polynomial(design) => {
            // The table has the interpolator to itself, so it is always selected and its offset is
            // not scaled.
            let (entry, mut user) = polynomial::look_up(design, operand, circuit.flag(true), 0);
            user.sums[0] = before_truncation(design.scheme.steps[0].sum_bits);
            interpolate(&[user], &memory::read(table, &table.columns(), entry))
        }
        TableDesign::Multipartite(design) => {
            let range = before_truncation(design.partition.sum_bits);
            multipartite::sum(table, &design.partition, operand, &range)
        }
    };
    sum.floor(lsb).assume_range(&results)
}
