//! What follows a table.

use super::significand::{Residual, SignificandOp};
use crate::bound::{Derivation, ErrorBudget, Estimate, Unproved, Value};
use quorad_tables::{Dyadic, TableLayout};
use std::fmt::Debug;
use std::sync::Arc;

/// A way from a table's result to the last estimate.
pub trait Refinement: Debug + Send + Sync {
    /// What `--iterations` counts.
    fn steps(&self) -> u32;

    /// Does the table hold the function itself? Otherwise it holds the operand's inverse.
    fn table_is_result(&self) -> bool {
        false
    }

    /// The same form with every setting.
    fn variants(&self) -> Vec<Arc<dyn Refinement>>;

    /// Roughly the relative error that is left from a table's, a little understated. It says only
    /// where the planner starts looking.
    fn forecast(&self, seed_error: f64) -> f64;

    /// The last estimate, which meets `last`.
    fn refine<'g>(
        &self,
        op: &SignificandOp<'g>,
        seed: Estimate<'g>,
        last: &ErrorBudget,
        derivation: &mut Derivation,
    ) -> Result<Iterate<'g>, Unproved>;

    /// The method, in a line.
    fn summary(&self, table: &TableLayout) -> String;
}

/// As in `linear seed of 13.9 bits, ` and `then`.
pub fn from_seed(table: &TableLayout, then: &str) -> String {
    // Rounded down, so that the seed is at least this good.
    let bits = (-10.0 * table.relative_error().magnitude().to_f64().log2()).floor() / 10.0;
    let squarer = if table.has_squarer() { " with a squarer" } else { "" };
    format!("{} seed of {bits:.1} bits{squarer}, {then}", table.family())
}

/// As in `2 Goldschmidt steps`.
pub fn counted(steps: u32, method: &str) -> String {
    format!("{steps} {method} step{}", if steps == 1 { "" } else { "s" })
}

/// An estimate, and for a quotient perhaps a short cut to its residual.
#[derive(Clone)]
pub struct Iterate<'g> {
    pub estimate: Estimate<'g>,
    pub carried: Option<Carried<'g>>,
}

/// If q' = q + digit + offset, then r' = r - (digit + offset) x: a short product, as in long
/// division, and q' itself is not needed.
#[derive(Clone)]
pub struct Carried<'g> {
    pub residual: Value<'g>,
    pub digit: Value<'g>,
    pub offset: Dyadic,
}

impl<'g> From<Estimate<'g>> for Iterate<'g> {
    fn from(estimate: Estimate<'g>) -> Self {
        Self { estimate, carried: None }
    }
}

impl<'g> Iterate<'g> {
    pub fn residual(
        &self,
        op: &SignificandOp<'g>,
        tolerance: &Dyadic,
        derivation: &mut Derivation,
    ) -> Residual<'g> {
        let plain = op.residual(&self.estimate, tolerance, derivation);
        let Some(Carried { residual, digit, offset }) = &self.carried else { return plain };
        let fits_below = !offset.is_negative() && *offset < Dyadic::pow2(digit.stored.lsb);
        let (x, offset) = (&op.x, Value::constant(digit.stored.circuit(), offset));
        let taken =
            if fits_below { &(digit + &offset).exact() * x } else { digit * x + x * &offset };
        Residual { term: residual - taken, ..plain }
    }
}
