//! The shared architecture: every product after the seed takes turns on one multiplier.
//!
//! ```text
//! ports ─▶ held operands ─▶ seed ─▶ passes ─▶ rounder ─▶ ports
//!                                   ▲    │
//!                                   └────┘ kept values
//! ```

mod clock;
mod collisions;
mod control;
mod cores;
mod datapath;
mod forecast;
mod function;
mod held;
mod modulo;
mod multiply_adder;
mod select;
mod timetable;
mod values;

pub(crate) use forecast::Forecast;
pub(crate) use function::by_format;
pub use timetable::Timetable;

use crate::Refusal;
use crate::graph::Graph;
use crate::options::Options;
use crate::plan::Plan;
use cores::Cores;

/// A shared unit's hardware.
pub(crate) struct Shared {
    pub netlist: Graph,
    pub timetables: Vec<Timetable>,
    pub period_ns: f64,
}

impl Shared {
    /// Schedules `plans`, one for each format, behind the ports of `function`.
    pub fn new(options: &Options, function: &Graph, plans: &[Plan]) -> Result<Self, Refusal> {
        let cores = Cores::new(options, plans).expect("the planner has proved each job");
        let clock::Clocked { modulo, netlist, period_ns } =
            clock::clock(options, function, &cores)?;
        Ok(Self { netlist, timetables: timetable::timetables(options, &cores, &modulo), period_ns })
    }
}
