//! Reads the reports that Yosys and nextpnr write in JSON: the counts of cells, the clock that was
//! reached, and the critical path.

use crate::{Error, Tool};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// The error for a report that is not as expected, most likely because another version wrote it.
pub fn unreadable(tool: Tool, cause: &str) -> Error {
    let program = tool.find().map_or(tool.names[0].to_owned(), |path| path.display().to_string());
    Error::Tool(format!(
        "cannot read the report of {program}: {cause}; install the version that quorad is tested \
         with: {}",
        tool.install
    ))
}

/// The error for a report that has no path from one register to another.
pub fn untimed(tool: Tool) -> Error {
    unreadable(tool, "it times no path between two registers")
}

/// Reads the part of the report `name` that the JSON `pointer` selects. An empty pointer selects
/// all of it.
pub fn read<T: DeserializeOwned>(
    tool: Tool,
    folder: &Path,
    name: &str,
    pointer: &str,
) -> Result<T, Error> {
    let parsed = std::fs::read(folder.join(name)).and_then(|bytes| {
        let report: serde_json::Value = serde_json::from_slice(&bytes)?;
        Ok(T::deserialize(report.pointer(pointer).unwrap_or(&report))?)
    });
    parsed.map_err(|error| unreadable(tool, &format!("{name}: {error}")))
}

/// The totals of Yosys's `stat -json`.
#[derive(Deserialize)]
pub struct Totals {
    /// The area is in the units of the cells' library, and is given only if there is one.
    pub area: Option<f64>,
    pub sequential_area: Option<f64>,
    pub num_cells_by_type: BTreeMap<String, u32>,
}

/// nextpnr's `--report`.
#[derive(Deserialize)]
pub struct Routing {
    utilization: BTreeMap<String, Usage>,
    fmax: BTreeMap<String, Clock>,
    critical_paths: Vec<TimedPath>,
}

#[derive(Deserialize)]
struct Usage {
    used: u32,
}

#[derive(Deserialize)]
struct Clock {
    achieved: f64,
}

#[derive(Deserialize)]
struct TimedPath {
    from: String,
    to: String,
    path: Vec<PathSegment>,
}

#[derive(Deserialize)]
struct PathSegment {
    delay: f64,
    net: Option<String>,
}

/// A stretch of the critical path: the cells that drive one signal, and its wires.
#[derive(Clone, Debug, Serialize)]
pub struct Hop {
    /// Its name in the Verilog. Synthesis names a net that it made after a neighbouring signal.
    pub signal: String,
    pub cells: u32,
    pub logic_ns: f64,
    pub routing_ns: f64,
}

/// Tells the design's clock by its name, since nextpnr lists tied-off clock pins as clocks too.
fn is_the_clock(name: &str) -> bool {
    name.contains("clk")
}

impl Routing {
    /// How many of each cell are used.
    pub fn cells(&self) -> BTreeMap<String, u32> {
        self.utilization.iter().map(|(cell, usage)| (cell.clone(), usage.used)).collect()
    }

    /// The clock that was reached in MHz, and the path that limits it.
    pub fn timing(&self) -> Option<(f64, Vec<Hop>)> {
        let (_, clock) = self.fmax.iter().find(|(name, _)| is_the_clock(name))?;
        let is_clocked = |path: &&TimedPath| is_the_clock(&path.from) && is_the_clock(&path.to);
        let (mut hops, mut logic_ns) = (Vec::<Hop>::new(), 0.0);
        for PathSegment { delay, net } in &self.critical_paths.iter().find(is_clocked)?.path {
            // A segment with no net is a cell's delay. It is charged to the net that follows it.
            let Some(net) = net else {
                logic_ns += delay;
                continue;
            };
            let signal = source_name(net);
            match hops.last_mut() {
                // Consecutive nets that are named after the same signal make one hop.
                Some(hop) if hop.signal == signal => {
                    hop.cells += 1;
                    hop.logic_ns += logic_ns;
                    hop.routing_ns += delay;
                }
                _ => hops.push(Hop { signal, cells: 1, logic_ns, routing_ns: *delay }),
            }
            logic_ns = 0.0;
        }
        hops.push(Hop { signal: "(set-up)".to_owned(), cells: 1, logic_ns, routing_ns: 0.0 });
        (clock.achieved > 0.0).then_some((clock.achieved, hops))
    }
}

/// The Verilog signal that a net is named after. quorad's names are in lower case. Yosys appends
/// cell types in upper case, and nextpnr appends a `$`.
pub fn source_name(net: &str) -> String {
    let net = net.strip_prefix("dut.").unwrap_or(net);
    let end = net.find(|c: char| c.is_ascii_uppercase() || c == '$' || c == '[');
    match net[..end.unwrap_or(net.len())].trim_end_matches(['_', '.', ' ']) {
        "" => "(unnamed)".to_owned(),
        name => name.to_owned(),
    }
}
