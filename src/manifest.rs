//! Writes a unit's manifest. That is a JSON file of its options, ports, timing, error bounds and
//! estimated cost. Scripts read it, and `--config` rebuilds the unit from it.

use crate::wording::strings;
use quorad_hdl::{Adapter, Layout, Unit};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// The newest version of the format of manifests and config files. Files of every earlier version
/// must stay readable.
pub(crate) const FILE_VERSION: u64 = 1;
/// The program's name and version, as generated files state them.
pub(crate) const GENERATOR: &str = concat!("quorad ", env!("CARGO_PKG_VERSION"));

/// A port as the manifest lists it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ListedPort {
    pub name: String,
    /// `input` or `output`.
    pub dir: String,
    pub width: u32,
}

/// Lists every port in the module's order, which starts with the clock.
pub(crate) fn ports(unit: &Unit) -> Vec<ListedPort> {
    let Layout { inputs, outputs } = Layout::of(&unit.netlist);
    let listed = |name, dir: &str, width| ListedPort { name, dir: dir.to_owned(), width };
    let mut ports = vec![listed(unit.clock().to_owned(), "input", 1)];
    for (dir, group) in [("input", inputs), ("output", outputs)] {
        ports.extend(group.into_iter().map(|port| listed(port.name, dir, port.width)));
    }
    ports
}

/// Writes the manifest of a unit whose module is called `name`.
pub(crate) fn of(unit: &Unit, name: &str) -> Value {
    let settings = unit.options.settings().into_iter();
    let options: Map<_, _> =
        settings.map(|(key, value)| (key.replace('-', "_"), json!(value))).collect();
    let operations = unit.proofs.iter().map(|proof| {
        let (options, format) = (&unit.options, proof.format);
        let (operands, results) = (0..options.operand_count(proof.op), 0..options.result_count());
        let operand_formats = operands.clone().map(|at| options.operand_format(at, format));
        let result_formats = results.clone().map(|at| options.result_format_at(at, format));
        let mut entry = json!({
            "op": proof.op.to_string(),
            "operands": strings(operands.map(|at| options.operand_name(at))),
            "operand_formats": strings(operand_formats),
            "results": strings(results.map(|at| options.result_name(at))),
            "result_formats": strings(result_formats),
            "format": proof.format.to_string(),
            "method": proof.summary,
            "evidence": proof.evidence,
            "constant": proof.constant,
            "proved_monotonic": proof.monotonic,
        });
        // A pipeline has no timetables, because all of its operations take the same cycles.
        let mut timetables = unit.timetables.iter();
        if let Some(cycles) =
            timetables.find(|row| row.op == proof.op && row.format == proof.format)
        {
            if unit.options.early_out {
                entry["least_latency"] = json!(cycles.least_latency);
            }
            entry["latency"] = json!(cycles.latency);
            entry["interval"] = json!(cycles.interval);
            entry["worst_latency"] = json!(cycles.worst_latency);
            entry["worst_interval"] = json!(cycles.worst_interval);
        }
        entry
    });
    let op_codes: Map<_, _> =
        unit.options.ops.iter().map(|op| (op.to_string(), op.code().into())).collect();
    let mut manifest = json!({
        "manifest_version": FILE_VERSION,
        "generator": GENERATOR,
        "module": name,
        "command": unit.options.command_line(),
        "options": options,
        "ports": ports(unit),
        "op_codes": op_codes,
        "latency": unit.latency,
        "interval": unit.interval,
        "table_bits": unit.table_bits,
        "error_bound_ulp": unit.error_bound_ulp,
        "error_bound_proved": unit.is_bound_proved(),
        "relative_error_bound": unit.relative_error_bound,
        "absolute_error_bound": unit.absolute_error_bound(),
        "operations": operations.collect::<Vec<_>>(),
        "estimates": { "area": unit.area, "mhz": unit.mhz.round() },
    });
    // `ports` and the cycles are those of the unit's own module, also if a wrapper has taken the name.
    if unit.options.adapter.is_some_and(Adapter::takes_the_name) {
        manifest["unit_module"] = json!(unit.options.unit_module(name));
    }
    manifest
}
