//! Implements the algorithm of every method that starts from a table. It reads the table's
//! estimate, called the *seed*, and lets the refinement improve it until its error is inside the
//! *window* that rounding needs. It then computes the remainder that rounds the last estimate.

use super::algorithm::Algorithm;
use super::refinement::{Refinement, Refining};
use super::remainder;
use super::significand::SignificandOp;
use crate::bound::{Derivation, ErrorBudget, Errors, Estimate, TableAddress, Unproved};
use crate::datapath::real::Significand;
use crate::datapath::shell::RoundingSpec;
use crate::datapath::table::{PlannedTable, table_result};
use crate::ir::Bit;
use quorad_tables::Interval;
use std::sync::Arc;

/// A table, and the steps that refine its result.
#[derive(Clone, Debug)]
pub struct Seeded {
    pub table: PlannedTable,
    pub refinement: Arc<dyn Refinement>,
}

impl Seeded {
    /// Builds the table's lookup, and records its result as the first estimate.
    fn seed<'g>(&self, op: &SignificandOp<'g>, derivation: &mut Derivation) -> Estimate<'g> {
        let (table, is_result) = (&self.table, self.refinement.table_is_result());
        let exact = if is_result { op.power } else { op.power.inverse() }.exact();
        let mut errors = Errors::new(&table.absolute_error(), &table.relative_error(), &exact);
        // The table may be that of a wider format in the same unit.
        let fraction = op.address.fraction.top(table.input_bits());
        let odd = op.address.odd.map_or(Bit::Zero, |odd| odd.signal()[0]);
        derivation.address = Some(TableAddress { fraction: fraction.signal(), odd });
        let value = table_result(table, fraction, op.address.odd);
        let value = value.assume_range(&errors.range());
        if is_result {
            // Keep the table's own bound, and not the one that `Errors::new` rounded outward. The
            // table was fitted right up to the window's ends, so a wider bound might pass them.
            errors.absolute = table.absolute_error();
        }
        derivation.seed("y0", &table.describe(), value, errors)
    }
}

impl Algorithm for Seeded {
    fn build<'g>(
        &self,
        op: &SignificandOp<'g>,
        spec: &RoundingSpec,
        derivation: &mut Derivation,
    ) -> Result<(Significand<'g>, Interval), Unproved> {
        let leading = op.power.leading();
        let (seed, window) = (self.seed(op, derivation), spec.window(leading));
        derivation.window = Some(window.clone());
        let budget = ErrorBudget::Final(window);
        let q = self.refinement.refine(seed, Refining { op, budget: &budget, derivation })?;
        budget.check(&q.estimate)?;
        let error = q.estimate.errors.absolute.scaled(spec.bits as i32 - leading);
        Ok((remainder::locate(op, q, spec, derivation), error))
    }

    fn summary(&self) -> String {
        let Self { table, refinement } = self;
        if refinement.table_is_result() {
            return table.describe();
        }
        // The precision is rounded down, so that the seed is at least this good.
        let bits = (-10.0 * table.relative_error().magnitude().to_f64().log2()).floor() / 10.0;
        let squarer = if table.has_squarer() { " with a squarer" } else { "" };
        format!("{} seed of {bits:.1} bits{squarer}, {}", table.family(), refinement.summary())
    }

    fn conclusion(&self, spec: &RoundingSpec, error: &Interval) -> String {
        remainder::conclusion(spec, error)
    }

    fn is_monotonic(&self) -> bool {
        self.refinement.table_is_result()
            && self.table.fitted().is_some_and(|table| table.is_monotonic())
    }

    fn table(&self) -> Option<&PlannedTable> {
        Some(&self.table)
    }

    fn table_bits(&self) -> u64 {
        self.table.bits()
    }
}
