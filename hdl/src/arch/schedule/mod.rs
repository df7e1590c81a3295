//! Time as a pass: cuts an untimed graph into pipeline stages.

mod cut;
mod pipeline;
mod stages;
mod timing;

pub use pipeline::Pipeline;
pub use stages::{Schedule, period_for, stage_period};
pub use timing::{Picos, Timing, netlist_period, picos};
