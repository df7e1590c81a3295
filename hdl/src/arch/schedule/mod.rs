//! Cuts an untimed graph into pipeline stages.
//!
//! `timing` finds the earliest and the latest stage of each node, `cut` chooses between them so
//! that few bits need registers, `stages` settles the latency and the clock, and `pipeline` builds
//! the result.

mod cut;
mod pipeline;
mod stages;
mod timing;

pub use pipeline::{Pipeline, inner_register};
pub use stages::{Schedule, period_for, stage_period};
pub use timing::{Picos, Slot, Timing, picos};
