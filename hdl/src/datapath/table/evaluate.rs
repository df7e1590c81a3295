//! A table's datapath. It equals `Table::evaluate` bit for bit, so the table's proof is its own.

use super::seed::SeedTable;
use super::{memory, multipartite, polynomial};
use crate::build::{Circuit, Fixed, Wire};
use quorad_tables::{Dyadic, Interval, TableDesign};

/// The table's result for the operand `1.fraction`, doubled if `odd`, which only the roots take.
pub fn table_result<'g>(
    circuit: &'g Circuit,
    table: &SeedTable,
    fraction: Wire<'g>,
    odd: Option<Wire<'g>>,
) -> Fixed<'g> {
    assert_eq!(fraction.width(), table.input_bits(), "the table's operand");
    let parity = odd.unwrap_or(circuit.flag(false));
    let operand = if table.kernel().has_parity() { parity.concat(fraction) } else { fraction };
    let (results, lsb) = (table.result_range(), -(table.output_bits() as i32));
    let before_truncation = Interval::new(results.lo.clone(), &results.hi + Dyadic::pow2(lsb));
    let columns = memory::columns(table);
    let sum = match table.design() {
        TableDesign::Polynomial(design) => {
            polynomial::sum(design, &columns, operand, &before_truncation)
        }
        TableDesign::Multipartite(design) => {
            multipartite::sum(&design.partition, &columns, operand, &before_truncation)
        }
    };
    sum.floor(lsb).assume_range(&results)
}
