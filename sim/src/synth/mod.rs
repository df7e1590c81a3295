//! Measures a unit's size and clock with Yosys, nextpnr and OpenSTA.
//!
//! `top` puts a register on every port, Yosys maps that to the target's cells, and the target's
//! `flow` says which tool then times it. The other files read the tools' reports.

mod basis;
mod figures;
mod flow;
mod logic;
mod netlist;
mod reports;
mod standard_cells;
mod top;

pub use basis::Basis;
pub use figures::Synthesis;
pub use flow::YOSYS;
pub use logic::LogicStep;
pub use reports::Hop;

use crate::{Error, Tool};
use flow::{Flow, OPENSTA, PinPolicy, Timer, count, weight};
use itertools::Itertools;
use netlist::Netlist;
use quorad_hdl::{Device, Layout, Target, Unit};
use reports::{Routing, Totals, unreadable, untimed};
use std::collections::BTreeMap;
use std::fs;
use std::iter::repeat_n;
use std::path::Path;
use top::top_module;

/// The router always aims this high, so that the clock it reaches is the best that it can do.
const ROUTER_OPTIONS: &str = "--freq 200 --timing-allow-fail --json top.json --report report.json \
    --log nextpnr.log --quiet";

/// The files that every flow writes. Most write others too.
pub const COMMON_FILES: [&str; 5] = ["unit.v", "top.v", "netlist.v", "stat.json", "yosys.log"];

/// How to run the tools.
#[derive(Clone, Copy, Debug)]
pub struct Settings<'p> {
    /// The placer's seed.
    pub seed: u32,
    /// An empty folder in which to leave the sources, logs, reports and the synthesized
    /// `netlist.v`.
    pub keep: Option<&'p Path>,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self { seed: 1, keep: None }
    }
}

/// Fails if one of the target's tools is missing, which should not be found out after a long wait.
pub(crate) fn find_tools(target: Target) -> Result<(), Error> {
    match Flow::of(target)?.timer {
        Timer::Router(router, _) => router.find().map(drop),
        Timer::OpenSta(_) => OPENSTA.find().map(drop),
        Timer::Yosys(_) | Timer::Untimed => Ok(()),
    }?;
    YOSYS.find().map(drop)
}

/// Measures a unit on its target, with a register on every port.
pub fn synthesize(unit: &Unit, settings: Settings<'_>) -> Result<Synthesis, Error> {
    let target = unit.options.target;
    find_tools(target)?;
    let flow = Flow::of(target)?;
    let scratch = tempfile::TempDir::with_prefix("quorad-")?;
    let folder = settings.keep.unwrap_or(scratch.path());

    // Yosys maps the unit to cells. Until a router replaces it, the clock is the planner's.
    let serial = why_serial(flow.pins, &Layout::of(&unit.netlist));
    let Totals { area, sequential_area, num_cells_by_type: cells } =
        map_to_cells(unit, &flow, serial.is_some(), folder)?;
    let mut synthesis = Synthesis {
        device: flow.device,
        fmax_mhz: unit.mhz,
        fmax_is_estimate: true,
        latency: unit.latency,
        normal_latency: unit.timetables.iter().map(|timetable| timetable.latency).max(),
        area_um2: area,
        cells,
        ..Synthesis::default()
    };

    // The family's tool times the cells. `counted` is the list from which resources are totalled.
    let mut counted = synthesis.cells.clone();
    let mut logic_gates = None;
    match flow.timer {
        Timer::Router(router, device) => {
            let arguments = format!("{device} --seed {} {ROUTER_OPTIONS}", settings.seed);
            router.run(folder, &arguments.split(' ').collect_vec())?;
            let routing: Routing = reports::read(router, folder, "report.json", "")?;
            if flow.counts == Basis::Routed {
                counted = routing.cells();
                check_names(&flow, router, &counted)?;
            }
            (synthesis.fmax_mhz, synthesis.critical_path) =
                routing.timing().ok_or_else(|| untimed(router))?;
            synthesis.fmax_is_estimate = false;
            synthesis.cells.extend(routing.cells());
        }
        Timer::Yosys(models) => {
            let netlist: Netlist = reports::read(YOSYS, folder, "top.json", "/modules/top")?;
            // Only in this family does Yosys move registers into the multipliers.
            let infers_registers = target.family() == Some(Target::Xc7);
            synthesis.pipelined_dsps = infers_registers.then(|| netlist.pipelined_dsps());
            synthesis.logic_path = logic::longest_path(&netlist, models, folder, "sta")?;
            synthesis.logic_ns = path_ns(&synthesis.logic_path);
            if synthesis.logic_path.iter().any(|step| weight(flow.brams, &step.cell) > 0) {
                // The path includes a block RAM, so it is timed again without the RAM reads that go
                // straight into a register. A vendor's tool may move such a register into the RAM.
                let (rest, stem) = (netlist.without_ram_reads(flow.brams), "sta_without_ram_reads");
                synthesis.logic_path = logic::longest_path(&rest, models, folder, stem)?;
            }
        }
        Timer::OpenSta(library) => {
            let alone: Totals = reports::read(YOSYS, folder, "unit_stat.json", "/design")?;
            synthesis.gates = area.map(|area| library.gates(area));
            synthesis.unit_gates = alone.area.map(|area| library.gates(area));
            let logic = area.zip(sequential_area).map(|(all, flip_flops)| all - flip_flops);
            logic_gates = logic.map(|area| library.gates(area));
            synthesis.logic_path = standard_cells::longest_path(folder)?;
            synthesis.logic_ns = path_ns(&synthesis.logic_path);
        }
        Timer::Untimed => {}
    }

    // The remaining figures follow from the cells and the clock.
    synthesis.logic_without_ram_reads_ns = path_ns(&synthesis.logic_path);
    synthesis.cells.retain(|cell, count| *count > 0 && !cell.starts_with('$'));
    synthesis.luts = logic_gates.unwrap_or_else(|| count(&counted, flow.luts));
    synthesis.ffs = flow.flip_flops(&counted);
    [synthesis.dsps, synthesis.brams] = blocks(unit, &flow, &counted);
    // A combinational unit takes the one cycle between its port registers.
    synthesis.latency_ns = f64::from(unit.latency.max(1)) * 1e3 / synthesis.fmax_mhz;
    synthesis.normal_latency_ns =
        synthesis.normal_latency.map(|cycles| f64::from(cycles) * 1e3 / synthesis.fmax_mhz);

    // The notes say what a reader of those figures must allow for.
    let mut notes = Vec::from_iter(serial.map(|cause| {
        format!("{cause}, so the input registers are loaded serially and the output registers reach no pin.")
    }));
    if let (Target::Custom(_), None) = (target, target.library()) {
        notes.push(match flow.timer {
            Timer::OpenSta(_) => format!(
                "{target} names no liberty file, so it was measured in the OSU cells and not in its \
                 own. To measure those, add --target FILE.lib."
            ),
            _ => format!("{target} was measured as the family that it starts from."),
        });
    }
    if synthesis.fmax_is_estimate {
        notes.push("Nothing was placed or routed: the clock is the planner's estimate.".to_owned());
    }
    notes.extend(flow.dsp_caveat.filter(|_| synthesis.dsps > 0).map(str::to_owned));
    notes.extend(synthesis.normal_latency.filter(|&cycles| cycles < unit.latency).map(|cycles| {
        format!("The latency is the worst case. Normal numbers alone take at most {cycles} cycles.")
    }));
    Ok(Synthesis { notes, ..synthesis }.with_basis(flow.counts))
}

/// The DSP blocks and block RAMs that Yosys maps a unit to. Nothing is placed, so it is quick.
pub fn count_blocks(unit: &Unit) -> Result<[u32; 2], Error> {
    let flow = Flow::of(unit.options.target)?;
    let scratch = tempfile::TempDir::with_prefix("quorad-")?;
    let cells = map_to_cells(unit, &flow, false, scratch.path())?.num_cells_by_type;
    Ok(blocks(unit, &flow, &cells))
}

/// The DSP blocks and the block RAMs. The open tools list multipliers one by one, even where the
/// vendor's would put several in a block.
fn blocks(unit: &Unit, flow: &Flow, cells: &BTreeMap<String, u32>) -> [u32; 2] {
    let target = unit.options.target;
    let multipliers = cells
        .iter()
        .flat_map(|(cell, &count)| repeat_n(weight(flow.multipliers, cell), count as usize));
    let family = Device::of(target.family().unwrap_or(target));
    [family.dsp_blocks(multipliers.filter(|&bits| bits > 0)), count(cells, flow.brams)]
}

/// Fails if the router's list lacks one of the resources. A router lists even the cells of which it
/// uses none, so a missing resource has a name that is not known here.
fn check_names(flow: &Flow, router: Tool, cells: &BTreeMap<String, u32>) -> Result<(), Error> {
    for kinds in [flow.luts, flow.ffs, flow.multipliers, flow.brams] {
        if cells.keys().all(|cell| weight(kinds, cell) == 0) {
            return Err(unreadable(router, &format!("it does not count {}", kinds[0].0)));
        }
    }
    Ok(())
}

/// Returns why the ports cannot each have a pin, or `None` if they can.
fn why_serial(pins: PinPolicy, layout: &Layout) -> Option<String> {
    // The extra pin is the clock's.
    let needed = 1 + layout.inputs.iter().chain(&layout.outputs).map(|p| p.width).sum::<u32>();
    match pins {
        PinPolicy::Free(pins) if pins < needed => {
            Some(format!("The ports need {needed} pins and the package has {pins}"))
        }
        PinPolicy::Named(_) => Some("The placer does not choose pins".to_owned()),
        PinPolicy::Free(_) | PinPolicy::Unused => None,
    }
}

/// Writes the sources to `folder`, has Yosys map them to the family's cells, and returns its
/// totals.
fn map_to_cells(unit: &Unit, flow: &Flow, is_serial: bool, folder: &Path) -> Result<Totals, Error> {
    fs::create_dir_all(folder)
        .and_then(|()| {
            fs::write(folder.join("unit.v"), quorad_hdl::verilog_as(unit, "unit", "unit"))
        })
        .and_then(|()| fs::write(folder.join("top.v"), top_module(unit, is_serial)))
        .map_err(|error| Error::Input(format!("cannot write to {}: {error}", folder.display())))?;
    if let PinPolicy::Named(constraints) = flow.pins {
        fs::write(folder.join("pins.cst"), constraints)?;
    }
    // Each timer needs its own additions to the script: a netlist in JSON, the library that gives
    // the cells' areas, or Verilog that is simple enough for OpenSTA. The flow of standard cells
    // reads `top.v` itself.
    let (top, export, library, style) = match flow.timer {
        Timer::Router(..) => (" top.v", " -json top.json", "", ""),
        Timer::Yosys(_) => (" top.v", "; json -o top.json top", "", ""),
        Timer::OpenSta(library) => {
            standard_cells::prepare(library, folder)?;
            ("", "", " -liberty cells.lib", " -noexpr -simple-lhs")
        }
        Timer::Untimed => (" top.v", "", "", ""),
    };
    let script = format!(
        "read_verilog unit.v{top}; {}{export}; tee -q -o stat.json stat -json{library}; \
         write_verilog -noattr{style} netlist.v",
        flow.synth
    );
    YOSYS.run(folder, &["-q", "-l", "yosys.log", "-p", &script])?;
    let totals: Totals = reports::read(YOSYS, folder, "stat.json", "/design")?;
    let cells = &totals.num_cells_by_type;
    // `$scopeinfo` only records a module that was flattened.
    if let Some(cell) = cells.keys().find(|cell| cell.starts_with('$') && *cell != "$scopeinfo") {
        return Err(unreadable(YOSYS, &format!("it has {cell}, which is no cell of the device")));
    }
    // Every port has a register, so a report without any has names that are not known here.
    if flow.flip_flops(cells) == 0 {
        return Err(unreadable(YOSYS, "it lists no flip-flop"));
    }
    if matches!(flow.timer, Timer::OpenSta(_)) && totals.area.and(totals.sequential_area).is_none()
    {
        return Err(unreadable(YOSYS, "it lacks the area of the cells, or of the flip-flops"));
    }
    Ok(totals)
}

/// The delay of a path, in ns.
fn path_ns(path: &[LogicStep]) -> Option<f64> {
    path.last().map(|step| step.arrival_ns)
}
