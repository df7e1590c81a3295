//! No iteration: a table gives the last estimate, at most after one product.

use super::refinement::{Iterate, Refinement, from_seed};
use super::significand::{Power, SignificandOp};
use crate::bound::{Derivation, ErrorBudget, Estimate, Unproved};
use crate::spec::{Method, Options};
use quorad_tables::TableLayout;
use std::sync::Arc;

pub fn offer(options: &Options, power: Power) -> Vec<Arc<dyn Refinement>> {
    match (options.method, power.kernel()) {
        (Method::Auto | Method::Direct(_), Some(_)) => vec![Arc::new(TableAlone)],
        (Method::Auto | Method::Direct(_), None) => vec![Arc::new(OneProduct(power))],
        _ => Vec::new(),
    }
}

/// The table holds the function.
#[derive(Clone, Copy, Debug)]
pub struct TableAlone;

impl Refinement for TableAlone {
    fn steps(&self) -> u32 {
        0
    }

    fn table_is_result(&self) -> bool {
        true
    }

    fn variants(&self) -> Vec<Arc<dyn Refinement>> {
        vec![Arc::new(*self)]
    }

    fn forecast(&self, seed_error: f64) -> f64 {
        seed_error
    }

    fn refine<'g>(
        &self,
        _: &SignificandOp<'g>,
        seed: Estimate<'g>,
        _: &ErrorBudget,
        _: &mut Derivation,
    ) -> Result<Iterate<'g>, Unproved> {
        Ok(seed.into())
    }

    fn summary(&self, table: &TableLayout) -> String {
        table.describe()
    }
}

/// The table holds the operand's inverse, which the numerator multiplies.
#[derive(Clone, Copy, Debug)]
pub struct OneProduct(pub Power);

impl Refinement for OneProduct {
    fn steps(&self) -> u32 {
        0
    }

    fn variants(&self) -> Vec<Arc<dyn Refinement>> {
        vec![Arc::new(*self)]
    }

    fn forecast(&self, seed_error: f64) -> f64 {
        seed_error
    }

    fn refine<'g>(
        &self,
        op: &SignificandOp<'g>,
        y: Estimate<'g>,
        last: &ErrorBudget,
        derivation: &mut Derivation,
    ) -> Result<Iterate<'g>, Unproved> {
        op.times_inverse("q0", &y, last, derivation).map(Iterate::from)
    }

    fn summary(&self, table: &TableLayout) -> String {
        let divides = self.0 == Power::Quotient;
        from_seed(table, if divides { "times the dividend" } else { "times the operand" })
    }
}
