//! Defines the trait of the methods that refine a table's result, which is called their *seed*, and
//! the values that such a method passes from one step to the next.

use super::significand::{Residual, SignificandOp};
use crate::bound::{Derivation, ErrorBudget, Estimate, Unproved, Value};
use quorad_tables::Dyadic;
use std::fmt::Debug;
use std::sync::Arc;

/// A method may spend a share of its error budget on the truncations before its last one. The
/// planner first ranks the methods with the usual share, and then tries each share on the best.
pub const SHARES: [f64; 3] = [0.25, 0.5, 0.75];
pub const USUAL_SHARE: f64 = 0.5;

/// A way from a table's result to the last estimate.
pub trait Refinement: Debug + Send + Sync {
    /// The number of steps, as `--iterations` counts them.
    fn steps(&self) -> u32;

    /// Does the table hold the function itself? Otherwise it holds the operand's inverse.
    fn table_is_result(&self) -> bool {
        false
    }

    /// Returns this form of refinement with each of the settings that are worth trying.
    fn variants(&self) -> Vec<Arc<dyn Refinement>>;

    /// Forecasts the last estimate's relative error from the seed's, erring a little on the low
    /// side. The planner uses this to pick the forms that it tries, and the first seed for each.
    fn forecast(&self, seed_error: f64) -> f64;

    /// Builds the steps from the seed to an estimate that meets the budget.
    fn refine<'g>(&self, seed: Estimate<'g>, cx: Refining<'_, 'g>) -> Refined<'g>;

    /// Says in a few words what follows the seed, as in `2 Goldschmidt steps`.
    fn summary(&self) -> String;
}

/// What a refinement, or one step of it, works on.
pub struct Refining<'a, 'g> {
    pub op: &'a SignificandOp<'g>,
    /// The error that its result may have.
    pub budget: &'a ErrorBudget,
    /// Where it builds and records its values.
    pub derivation: &'a mut Derivation,
}

/// The estimate that a refinement ends with, or why its budget cannot be met.
pub type Refined<'g> = Result<Iterate<'g>, Unproved>;

/// An estimate, and for some quotients the values from which its residual is cheaply found.
#[derive(Clone)]
pub struct Iterate<'g> {
    pub estimate: Estimate<'g>,
    pub carried: Option<Carried<'g>>,
}

/// If q' = q + digit + offset, then r' = r - (digit + offset) x. That is a short product, as in
/// long division, and it does not wait for q'.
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
    /// Returns the estimate's residual, not yet built. It is computed from the previous residual if
    /// that was carried, and otherwise from the estimate.
    pub fn residual(
        &self,
        op: &SignificandOp<'g>,
        tolerance: &Dyadic,
        derivation: &mut Derivation,
    ) -> Residual<'g> {
        let direct = op.residual(&self.estimate, tolerance, derivation);
        let Some(Carried { residual, digit, offset }) = &self.carried else { return direct };
        // An offset that lies wholly below the digit's last bit joins the digit without an adder,
        // so one product serves both.
        let fits_below = !offset.is_negative() && *offset < Dyadic::pow2(digit.stored.lsb);
        let (x, offset) = (&op.x, Value::constant(digit.stored.circuit(), offset));
        let taken =
            if fits_below { &(digit + &offset).exact() * x } else { digit * x + x * &offset };
        Residual { term: residual - taken, ..direct }
    }
}
