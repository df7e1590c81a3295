//! Synthesis, placement and routing with Yosys and nextpnr.

mod flow;
mod reports;
mod top;

pub use flow::YOSYS;
pub use reports::Hop;

use crate::Error;
use flow::{Cells, Flow};
use itertools::Itertools;
use quorad_hdl::{Layout, Target, Unit};
use reports::{Routing, Statistics};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs};
use top::{Pinout, top_module};

/// The router always aims this high, so that the clock it reaches is the best that it can do.
const ROUTER_OPTIONS: &str = "--freq 200 --timing-allow-fail --json top.json --report report.json \
    --log nextpnr.log --quiet";

/// How to run the tools.
#[derive(Clone, Copy, Debug)]
pub struct Settings<'p> {
    /// The placer's seed.
    pub seed: u32,
    /// A folder in which to leave the sources, logs, reports and the synthesized `netlist.v`.
    pub keep: Option<&'p Path>,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self { seed: 1, keep: None }
    }
}

/// What the tools made of a unit with a register on every port. The counts include those.
#[derive(Clone, Debug, Serialize)]
pub struct Synthesis {
    pub device: &'static str,
    pub luts: u32,
    pub ffs: u32,
    pub dsps: u32,
    pub brams: u32,
    pub fmax_mhz: f64,
    /// Set where nothing was routed, and the clock is the planner's estimate.
    pub fmax_is_estimate: bool,
    pub latency: u32,
    pub latency_ns: f64,
    /// Yosys's cell types and nextpnr's; where both have one, nextpnr's count.
    pub cells: BTreeMap<String, u32>,
    pub critical_path: Vec<Hop>,
    pub notes: Vec<String>,
}

/// Fails if one of the target's tools is missing, which should not be found out after a long wait.
pub(crate) fn find_tools(target: Target) -> Result<(), Error> {
    let router = Flow::of(target).router.map(|(router, _)| router);
    router.into_iter().chain([YOSYS]).try_for_each(|tool| tool.find().map(drop))
}

/// Measures a unit on its target.
pub fn synthesize(unit: &Unit, settings: Settings<'_>) -> Result<Synthesis, Error> {
    find_tools(unit.options.target)?;
    let flow = Flow::of(unit.options.target);
    let scratch = tempfile::TempDir::with_prefix("quorad-")?;
    let folder = settings.keep.unwrap_or(scratch.path());
    let mut notes = Vec::new();

    let layout = Layout::of(&unit.netlist);
    let needed = 1 + layout.inputs.iter().chain(&layout.outputs).map(|p| p.width).sum::<u32>();
    let too_few = flow.pins.filter(|&pins| pins < needed);
    notes.extend(too_few.map(|pins| {
        format!(
            "The ports need {needed} pins and the package has {pins}, so the input registers are \
             loaded serially and the output registers reach no pin."
        )
    }));
    let pinout = if too_few.is_some() { Pinout::Serial } else { Pinout::Parallel };
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(folder.join("unit.v"), quorad_hdl::verilog(unit, "unit")))
        .and_then(|()| fs::write(folder.join("top.v"), top_module(&layout, unit.clock(), pinout)))
        .map_err(|error| Error::Input(format!("cannot write to {}: {error}", folder.display())))?;

    let mut cells = map_to_cells(&flow, folder)?;
    let (mut fmax_mhz, mut critical_path) = (unit.mhz, Vec::new());
    if let Some((router, device)) = flow.router {
        let arguments = format!("{device} --seed {} {ROUTER_OPTIONS}", settings.seed);
        router.run(folder, &arguments.split(' ').collect_vec())?;
        let routing: Routing = reports::read(&folder.join("report.json"))?;
        let untimed = || Error::Tool("nextpnr timed no path between two registers".to_owned());
        fmax_mhz = routing.fmax_mhz().ok_or_else(untimed)?;
        critical_path = routing.critical_path();
        cells.extend(routing.utilization.into_iter().map(|(cell, usage)| (cell, usage.used)));
    } else {
        notes.push("Nothing was placed or routed: the clock is the planner's estimate.".to_owned());
    }
    cells.retain(|cell, count| *count > 0 && !cell.starts_with('$'));

    let count = |kinds: Cells| {
        let pairs = cells.iter().cartesian_product(kinds);
        pairs.filter(|((cell, _), (kind, _))| cell.starts_with(kind)).map(|(c, k)| c.1 * k.1).sum()
    };
    let [luts, ffs, dsps, brams]: [u32; 4] =
        [flow.luts, flow.ffs, flow.dsps, flow.brams].map(count);
    notes.extend(flow.dsp_caveat.filter(|_| dsps > 0).map(str::to_owned));
    let on_normals = unit.timetables.iter().map(|own| own.latency).max();
    notes.extend(on_normals.filter(|&cycles| cycles < unit.latency).map(|cycles| {
        format!("The latency is the worst case. Normal numbers alone take at most {cycles} cycles.")
    }));
    Ok(Synthesis {
        device: flow.device,
        luts,
        ffs,
        dsps,
        brams,
        fmax_mhz,
        fmax_is_estimate: flow.router.is_none(),
        latency: unit.latency,
        // A combinational unit takes the one cycle between its port registers.
        latency_ns: f64::from(unit.latency.max(1)) * 1e3 / fmax_mhz,
        cells,
        critical_path,
        notes,
    })
}

fn map_to_cells(flow: &Flow, folder: &Path) -> Result<BTreeMap<String, u32>, Error> {
    let for_router = if flow.router.is_some() { " -json top.json" } else { "" };
    let script = format!(
        "read_verilog unit.v top.v; {} -top top{for_router}; tee -q -o stat.json stat -json; \
         write_verilog -noattr netlist.v",
        flow.synth
    );
    YOSYS.run(folder, &["-q", "-l", "yosys.log", "-p", &script])?;
    let statistics: Statistics = reports::read(&folder.join("stat.json"))?;
    Ok(statistics.design.num_cells_by_type)
}

impl fmt::Display for Synthesis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { device, luts, ffs, dsps, brams, fmax_mhz, latency, latency_ns, .. } = self;
        let kind = if self.fmax_is_estimate { "estimate" } else { "after routing" };
        writeln!(f, "device   {device}, with a register on every port")?;
        writeln!(f, "cells    {luts} LUT, {ffs} FF, {dsps} DSP, {brams} RAM")?;
        writeln!(f, "clock    {fmax_mhz:.1} MHz ({kind})")?;
        writeln!(f, "latency  {latency} cycles, {latency_ns:.1} ns")?;
        self.notes.iter().try_for_each(|note| writeln!(f, "note     {note}"))?;
        if !self.critical_path.is_empty() {
            writeln!(f, "\ncritical path, in ns:\n  total  logic  wires  cells  signal")?;
        }
        let mut total = 0.0;
        for Hop { signal, cells, logic_ns, routing_ns } in &self.critical_path {
            total += logic_ns + routing_ns;
            writeln!(f, "{total:7.2}{logic_ns:7.2}{routing_ns:7.2}{cells:7}  {signal}")?;
        }
        Ok(())
    }
}
