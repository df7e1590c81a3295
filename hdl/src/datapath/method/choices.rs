//! Tells the methods of division and square root what the user's options allow. The planner fills
//! in [`MethodChoices`], and each method reads it to decide which candidates to offer. An option is
//! *pinned* if the user has set it, so that the planner may not choose.

use crate::spec::{Method, Optimize};

/// The few values that decide which candidates the methods offer.
pub struct MethodChoices {
    /// The method and the number of steps, as far as the user has pinned them.
    pub method: Method,
    pub iterations: Option<u32>,
    /// Whether the user has pinned the precision of the seed, the table's first estimate.
    pub pins_seed_bits: bool,
    /// Whether a table of every result may be used.
    pub allows_lookup: bool,
    /// The radices that a recurrence may have.
    pub radices: Vec<u32>,
    /// Whether the unit is a loop, whose own recurrence is the one to unroll for its function.
    pub is_iterative: bool,
    /// Whether the target is standard cells.
    pub has_gates: bool,
    /// Whether every product after the seed goes through one shared multiplier.
    pub is_shared: bool,
    pub optimize: Optimize,
}

impl MethodChoices {
    pub(super) fn allows(&self, method: Method) -> bool {
        self.method == Method::Auto || self.method == method
    }

    /// Whether area may be spent to shorten the critical path. That is never so in a unit with one
    /// shared multiplier, where products cannot run side by side.
    pub(super) fn optimizes_latency(&self) -> bool {
        self.optimize == Optimize::Latency && !self.is_shared
    }
}
