//! Defines the trait through which the planner builds, costs and describes a way to compute the
//! significand of a quotient or a root. Building one also derives its error bound, so a candidate
//! that is not accurate enough fails to build.

use super::significand::SignificandOp;
use crate::bound::{Derivation, Unproved};
use crate::datapath::real::Significand;
use crate::datapath::shell::RoundingSpec;
use crate::datapath::table::PlannedTable;
use quorad_tables::Interval;
use std::fmt::Debug;

/// How one function's significand is computed. Building it proves it, or says why not.
pub trait Algorithm: Debug + Send + Sync {
    /// Returns the significand, and the error of the estimate behind it in units of its last place.
    fn build<'g>(
        &self,
        op: &SignificandOp<'g>,
        spec: &RoundingSpec,
        derivation: &mut Derivation,
    ) -> Result<(Significand<'g>, Interval), Unproved>;

    /// Describes the method in one line.
    fn summary(&self) -> String;

    /// Explains, for the datasheet, why an estimate with this `error` gives the right result.
    fn conclusion(&self, spec: &RoundingSpec, error: &Interval) -> String;

    /// Whether the result is proved to be monotonic in the operand, even if it is only faithful.
    fn is_monotonic(&self) -> bool;

    /// The table that it starts from.
    fn table(&self) -> Option<&PlannedTable> {
        None
    }

    /// How many bits its tables store.
    fn table_bits(&self) -> u64 {
        0
    }

    /// The length of pipeline stage that suits it where no multiplier sets the clock. It is a
    /// multiple of the device's natural period, the length that a stage has by default.
    fn stage_length(&self) -> f64 {
        1.0
    }
}
