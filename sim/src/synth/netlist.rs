//! Reads the mapped netlist from Yosys's JSON, to see which registers the DSPs and the RAMs have.
//!
//! It counts the DSPs that are fully pipelined. It can also disconnect the block RAMs' registered
//! reads, so that the rest of the netlist can be timed without them.

use super::flow::{Cells, weight};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, HashSet};

/// The module `top`.
#[derive(Serialize, Deserialize)]
pub struct Netlist {
    ports: Value,
    cells: BTreeMap<String, MappedCell>,
    netnames: Value,
}

#[derive(Serialize, Deserialize)]
struct MappedCell {
    #[serde(rename = "type")]
    kind: String,
    /// Yosys writes a numeric parameter as a string of binary digits.
    parameters: BTreeMap<String, String>,
    #[serde(default)]
    port_directions: BTreeMap<String, String>,
    /// A bit is a net's number, or a constant as a string.
    connections: BTreeMap<String, Vec<Value>>,
}

fn is_output(directions: &BTreeMap<String, String>, port: &str) -> bool {
    directions.get(port).is_some_and(|direction| direction == "output")
}

impl MappedCell {
    /// Whether this register of a multiplier is switched on.
    fn has_register(&self, register: &str) -> bool {
        self.parameters.get(register).is_some_and(|count| count.contains('1'))
    }

    /// Whether this input goes straight into a register.
    fn is_registered(&self, port: &str) -> bool {
        match port {
            "D" => self.kind.starts_with("FD") || self.kind.starts_with("SRL"),
            "DATAIN" => self.kind == "MISTRAL_FF",
            _ => self.has_register(&format!("{port}REG")),
        }
    }
}

impl Netlist {
    /// The multipliers that have a register on their product, and one on their sum.
    pub fn pipelined_dsps(&self) -> u32 {
        self.cells
            .values()
            .filter(|cell| cell.has_register("MREG") && cell.has_register("PREG"))
            .count() as u32
    }

    /// Disconnects each output of a block RAM that only registers read. A vendor's tool may move
    /// such a register into the RAM, which Yosys does not.
    pub fn without_ram_reads(mut self, rams: Cells) -> Self {
        let into_logic = self.cells.values().flat_map(|cell| {
            let ports = cell.connections.iter();
            ports.filter(|(port, _)| {
                !is_output(&cell.port_directions, port) && !cell.is_registered(port)
            })
        });
        let into_logic: HashSet<Value> = into_logic.flat_map(|(_, bits)| bits.clone()).collect();
        for ram in self.cells.values_mut().filter(|cell| weight(rams, &cell.kind) > 0) {
            let outputs = ram
                .connections
                .iter_mut()
                .filter(|(port, _)| is_output(&ram.port_directions, port));
            for bit in outputs.flat_map(|(_, bits)| bits).filter(|bit| !into_logic.contains(bit)) {
                *bit = "x".into();
            }
        }
        self
    }
}
