//! Estimates the area of a table's datapath. Reports use that to say how many bits the search for a
//! small table saved, and how much logic the saving cost.

use super::evaluate::table_result;
use super::planned::PlannedTable;
use crate::build::Circuit;
use crate::ir::{Graph, Op};
use crate::target::{Area, Device};
use quorad_tables::{Table, TableLayout};
use std::fmt;

/// Compares the table that a search for few stored bits found with the *plain* table, which the
/// same request gives without that search.
#[derive(Clone, Copy, Debug)]
pub struct Saving {
    /// The stored bits of the plain table, then of the searched one.
    pub bits: [u64; 2],
    /// Their datapaths, without the memories or any pipeline.
    pub logic: [Area; 2],
}

impl Saving {
    /// Returns `None` if `table` did not come from such a search.
    pub fn new(table: &Table, device: &Device) -> Option<Self> {
        let tables = [table.plain()?, table];
        Some(Self {
            bits: tables.map(|table| table.bits()),
            logic: tables.map(|table| table_logic(table, device)),
        })
    }
}

/// The estimated area of a table's datapath, without the memories or any pipeline.
pub fn table_logic(layout: &TableLayout, device: &Device) -> Area {
    let mut nodes = table_graph(&PlannedTable::unfitted(layout.clone()), device).nodes;
    nodes.retain(|node| !matches!(node.op, Op::Rom(_)));
    device.area(&nodes)
}

/// Builds a table on its own, with the inputs `fraction` and `binade` and the output `y`.
pub fn table_graph(table: &PlannedTable, device: &Device) -> Graph {
    let circuit = Circuit::new(device.clone());
    let fraction = circuit.input("fraction", table.input_bits());
    let binade = circuit.input("binade", table.kernel().binade_bits().max(1));
    circuit.output("y", table_result(table, fraction, Some(binade)).bits);
    circuit.finish().pruned()
}

impl fmt::Display for Saving {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [plain, searched] = self.logic;
        let change = |from: u32, to: u32| i64::from(to) - i64::from(from);
        write!(
            f,
            "{} of the plain table's {} bits saved, for an estimated {:+} LUTs and {:+} DSPs",
            self.bits[0] as i64 - self.bits[1] as i64,
            self.bits[0],
            change(plain.luts, searched.luts),
            change(plain.dsps, searched.dsps),
        )
    }
}
