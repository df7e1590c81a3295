//! Reads what Yosys and nextpnr report.

use crate::Error;
use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

pub fn read<T: DeserializeOwned>(file: &Path) -> Result<T, Error> {
    let unreadable = |error| Error::Tool(format!("cannot read {}: {error}", file.display()));
    serde_json::from_slice(&std::fs::read(file)?).map_err(unreadable)
}

/// Yosys's `stat -json`.
#[derive(Deserialize)]
pub struct Statistics {
    pub design: Totals,
}

#[derive(Deserialize)]
pub struct Totals {
    /// In the units of the cells' library, if there is one.
    pub area: Option<f64>,
    pub sequential_area: Option<f64>,
    pub num_cells_by_type: BTreeMap<String, u32>,
}

/// nextpnr's `--report`.
#[derive(Deserialize)]
pub struct Routing {
    pub utilization: BTreeMap<String, Usage>,
    fmax: BTreeMap<String, Clock>,
    critical_paths: Vec<TimedPath>,
}

#[derive(Deserialize)]
pub struct Usage {
    pub used: u32,
}

#[derive(Deserialize)]
struct Clock {
    achieved: f64,
}

#[derive(Deserialize)]
struct TimedPath {
    from: String,
    to: String,
    path: Vec<Segment>,
}

#[derive(Deserialize)]
struct Segment {
    delay: f64,
    net: Option<String>,
}

/// A stretch of the critical path: the cells that drive one signal, and its wires.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hop {
    /// As in the Verilog. Synthesis names a net that it made after a neighbouring signal.
    pub signal: String,
    pub cells: u32,
    pub logic_ns: f64,
    pub routing_ns: f64,
}

/// Tied-off clock pins show as clocks too.
fn is_the_clock(name: &str) -> bool {
    name.contains("clk")
}

impl Routing {
    pub fn fmax_mhz(&self) -> Option<f64> {
        self.fmax.iter().find(|(name, _)| is_the_clock(name)).map(|(_, clock)| clock.achieved)
    }

    pub fn critical_path(&self) -> Vec<Hop> {
        let timed =
            self.critical_paths.iter().find(|p| is_the_clock(&p.from) && is_the_clock(&p.to));
        let (mut hops, mut logic_ns) = (Vec::new(), 0.0);
        for Segment { delay, net } in timed.iter().flat_map(|timed| &timed.path) {
            let Some(net) = net else {
                logic_ns += delay;
                continue;
            };
            let logic_ns = std::mem::take(&mut logic_ns);
            hops.push(Hop { signal: source_name(net), cells: 1, logic_ns, routing_ns: *delay });
        }
        hops.extend(timed.map(|_| Hop {
            signal: "(set-up)".to_owned(),
            cells: 1,
            logic_ns,
            routing_ns: 0.0,
        }));
        let join = |a: Hop, b: Hop| {
            if a.signal != b.signal {
                return Err((a, b));
            }
            let (logic_ns, routing_ns) = (a.logic_ns + b.logic_ns, a.routing_ns + b.routing_ns);
            Ok(Hop { cells: a.cells + b.cells, logic_ns, routing_ns, ..a })
        };
        hops.into_iter().coalesce(join).collect()
    }
}

/// Our names are lower case; Yosys appends cell types in upper case, and nextpnr a `$`.
pub fn source_name(net: &str) -> String {
    let net = net.strip_prefix("dut.").unwrap_or(net);
    let end = net.find(|c: char| c.is_ascii_uppercase() || c == '$' || c == '[');
    match net[..end.unwrap_or(net.len())].trim_end_matches(['_', '.', ' ']) {
        "" => "(unnamed)".to_owned(),
        name => name.to_owned(),
    }
}
