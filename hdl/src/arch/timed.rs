//! What every architecture gives.

use super::timetable::Timetable;
use crate::ir::Graph;

/// A function with its registers and its ports.
pub struct Timed {
    /// With every port but the clock.
    pub netlist: Graph,
    /// Worst cases, in cycles.
    pub latency: u32,
    pub interval: u32,
    /// Of a shared unit: one for each operation and format.
    pub timetables: Vec<Timetable>,
    /// Of the longest path, by the device's model.
    pub period_ns: f64,
}
