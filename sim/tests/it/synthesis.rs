//! What Yosys and nextpnr make of the exported Verilog.

use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Device, Layout};
use quorad_sim::bench::{Frames, NetlistSimulator};
use quorad_sim::cycle::BlockSimulator;
use quorad_sim::external::{Design, Icarus};
use quorad_sim::operands::Samples;
use quorad_sim::synth::{Basis, Settings, Synthesis, YOSYS, count_blocks, synthesize};
use rayon::prelude::*;
use std::fs;

/// The registers on the inputs, and those on the outputs.
const PORT_REGISTERS: usize = 2;

fn measured(options: &str, settings: Settings<'_>) -> Synthesis {
    let unit = unit(options);
    let synthesis = synthesize(&unit, settings).unwrap();
    assert_eq!((synthesis.dsps, synthesis.brams), (unit.area.dsps, unit.area.brams), "{options}");
    assert!(synthesis.luts > 0 && synthesis.ffs > 0);
    assert_eq!(synthesis.critical_path.is_empty(), synthesis.fmax_is_estimate);
    synthesis
}

/// Two rows of docs/results.md. Renaming a signal moves LUTs by a few and the clock by a few MHz.
fn assert_no_worse(options: &str, [luts, dsps, brams, cycles]: [u32; 4]) {
    let options = format!("{options} --subnormals flush --target ecp5");
    let routed = measured(&options, Settings::default());
    assert!(routed.luts <= luts && routed.dsps <= dsps && routed.brams <= brams, "{routed}");
    assert!(routed.latency <= cycles && routed.fmax_mhz >= 165.0, "{routed}");
    let period: f64 = routed.critical_path.iter().map(|hop| hop.logic_ns + hop.routing_ns).sum();
    assert!((period * routed.fmax_mhz / 1e3 - 1.0).abs() < 0.01, "{routed}");
}

#[test]
#[ignore = "slow"]
fn the_routed_binary32_rsqrt_gets_no_worse() {
    assert_no_worse("--op rsqrt --format binary32 --accuracy faithful", [155, 2, 2, 7]);
}

#[test]
#[ignore = "slow"]
fn the_routed_binary16_divider_gets_no_worse() {
    assert_no_worse("--op div --format binary16 --no-flags", [135, 2, 1, 5]);
}

/// Yosys has simulation models of the iCE40's multipliers and RAMs, but not of the ECP5's.
#[test]
#[ignore = "slow"]
fn the_synthesized_netlist_behaves_like_its_source() {
    // This table's 11 bits do not fill a whole number of RAMs.
    assert_netlist_matches("--op rsqrt --format binary16 --no-flags --method table --target ice40");
}

#[test]
#[ignore = "sweep"]
fn sweep_synthesized_netlists_with_multipliers_behave_like_their_sources() {
    for unit in [
        "rsqrt --format binary16 --method linear",
        "recip --format e2m14 --method newton",
        "sqrt --format e2m14",
    ] {
        assert_netlist_matches(&format!("--op {unit} --no-flags --target ice40"));
    }
}

fn assert_netlist_matches(options: &str) {
    let folder = tempfile::tempdir().unwrap();
    measured(options, Settings { keep: Some(folder.path()), ..Settings::default() });
    YOSYS.run(folder.path(), &["-q", "-p", "write_file cells.v +/ice40/cells_sim.v"]).unwrap();
    let [netlist, cells] =
        ["netlist.v", "cells.v"].map(|f| fs::read_to_string(folder.path().join(f)).unwrap());
    let verilog = format!("`define NO_ICE40_DEFAULT_ASSIGNMENTS\n{cells}{netlist}");

    let unit = unit(options);
    let layout = Layout::of(&unit.netlist);
    let mut stimulus = Frames::inputs(&layout);
    for (cycle, case) in Samples::new(&unit.options, 1).take(2_000).into_iter().enumerate() {
        let frame = stimulus.push();
        for (port, value) in [
            ("rst", (cycle == 0).into()),
            ("in_valid", (cycle % 9 != 0).into()),
            ("a", case.operands[0] as u32),
        ] {
            frame[layout.input(port).unwrap().words.start] = value;
        }
    }
    let (mut source, mut synthesized) = (Frames::outputs(&layout), Frames::outputs(&layout));
    BlockSimulator::new(&unit.netlist, "clk").cycles(&stimulus, &mut source).unwrap();
    let design = Design { verilog, module: "top".to_owned(), ..Design::of(&unit) };
    Icarus::new(&design).unwrap().cycles(&stimulus, &mut synthesized).unwrap();
    let pairs = source.iter().zip(synthesized.iter().skip(PORT_REGISTERS));
    for (cycle, (source, synthesized)) in pairs.enumerate().skip(unit.latency as usize + 1) {
        assert_eq!(source, synthesized, "cycle {cycle}");
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_the_planner_counts_multipliers_and_rams_as_the_tools_do() {
    for options in [
        "--op rsqrt --format binary64 --accuracy faithful --target ecp5",
        "--op div --format binary32 --rounding dynamic --target ecp5",
        "--op rsqrt --format binary32 --accuracy faithful --target ice40",
        "--op recip --format binary16 --target ice40hx",
        "--op sqrt --format binary32 --target xc7",
    ] {
        println!("{options}\n{}", measured(options, Settings::default()));
    }
}

/// This unit squares a sum that other logic reads too.
#[test]
#[ignore = "slow"]
fn yosys_keeps_an_adder_that_feeds_more_than_a_multiplier() {
    let unit = unit("--op sqrt --format binary16 --method newton --target xc7");
    assert_eq!(count_blocks(&unit).unwrap(), [3, 0]);
}

/// One multiplier and one block RAM, on any FPGA that has both.
const SMALL: &str =
    "--op recip --format e2m17 --accuracy faithful --subnormals flush --method linear";

#[test]
#[ignore = "slow"]
fn a_read_into_a_register_is_timed_apart_from_paths_between_flip_flops() {
    let options = "--op recip --format e2m10 --accuracy faithful --subnormals flush --method table";
    let found = measured(&format!("{options} --latency 8 --target xc7"), Settings::default());
    assert_eq!(found.logic_ns, Some(2.454), "{found}");
    assert_eq!(
        [found.basis["logic_ns"], found.basis["fmax_mhz"]],
        [Basis::LogicOnly, Basis::Estimate]
    );
    assert!(found.logic_without_ram_reads_ns.is_some_and(|ns| (0.5..2.4).contains(&ns)), "{found}");
}

#[test]
#[ignore = "slow"]
fn ultrascale_cells_are_counted_and_nothing_is_timed() {
    let found = measured(&format!("{SMALL} --target xcup"), Settings::default());
    assert!(found.dsps > 0 && found.fmax_is_estimate && found.logic_ns.is_none(), "{found}");
}

#[test]
fn the_cyclone_v_is_timed_without_wires() {
    let found = measured(&format!("{SMALL} --target cyclonev"), Settings::default());
    assert!(found.dsps > 0 && found.logic_ns.is_some_and(|ns| ns > 2.8), "{found}");
}

#[test]
#[ignore = "slow"]
fn a_gowin_unit_is_routed() {
    let found = measured(&format!("{SMALL} --target gowin"), Settings::default());
    assert!(found.dsps > 0 && found.basis.values().all(|&basis| basis == Basis::Routed), "{found}");
}

#[test]
#[ignore = "slow"]
fn standard_cells_come_near_the_planners_gates_and_clock() {
    for options in [
        "--op div --format bfloat16 --method newton --subnormals flush",
        "--op div,sqrt --format binary16 --arch iterative --reset async-low",
    ] {
        let unit = unit(&format!("{options} --target asic"));
        let found = synthesize(&unit, Settings::default()).unwrap();
        assert_eq!((unit.area.dsps, unit.area.brams), (0, 0));
        let ports = Layout::of(&unit.netlist);
        let ports: u32 = ports.inputs.iter().chain(&ports.outputs).map(|port| port.width).sum();
        // A flip-flop has the area of 4 gates. Those on constant outputs may be left out.
        let (all, own) = found.gates.zip(found.unit_gates).unwrap();
        assert!((3 * ports..=4 * ports).contains(&(all - own)), "{ports}\n{found}");
        assert!(found.luts + 4 * found.ffs <= all, "{found}");
        let planned = Device::of(unit.options.target).lut_equivalent(unit.area);
        let ratios =
            [f64::from(own) / f64::from(planned), found.logic_ns.unwrap() * unit.mhz / 1e3];
        assert!(ratios.iter().all(|ratio| (0.75..1.25).contains(ratio)), "{ratios:?}\n{found}");
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_the_planner_counts_blocks_as_yosys_does_on_every_fpga() {
    let units = [
        "recip --format binary16",
        "rsqrt --format binary16 --accuracy faithful --method table",
        "div --format bfloat16 --rounding dynamic",
        "sqrt --format binary16 --method newton",
        "div --format binary16 --method goldschmidt --no-flags",
        "recip --format uq8.8 --accuracy faithful",
        "rsqrt --format binary32 --accuracy faithful --subnormals flush",
        "recip --format binary32 --accuracy 14bits --method multipartite --subnormals flush",
        "sqrt --format binary32 --subnormals flush",
        "div,sqrt --format binary16 --arch shared",
    ];
    let targets = ["ecp5", "ice40", "ice40hx", "xc7", "xcup", "cyclonev", "gowin"];
    let lines = iproduct!(targets, units)
        .step_by(3)
        .map(|(target, unit)| format!("--op {unit} --target {target}"));
    let fault = |line: String| {
        let unit = unit(&line);
        let (planned, mapped) = ([unit.area.dsps, unit.area.brams], count_blocks(&unit).unwrap());
        (planned != mapped).then(|| format!("{line}: planned {planned:?}, mapped {mapped:?}"))
    };
    let faults: Vec<_> = lines.collect_vec().into_par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "slow"]
fn yosys_finds_the_registers_of_each_multiplier_at_a_fast_clock() {
    let options = "--op rsqrt --accuracy faithful --subnormals flush --target xc7 --mhz 350";
    let found = measured(options, Settings::default());
    assert_eq!((found.dsps, found.pipelined_dsps), (2, Some(2)), "{found}");
    assert!(found.logic_without_ram_reads_ns.unwrap() <= 2.0, "{found}");
    assert!(found.luts <= 180 && found.brams <= 2 && found.latency <= 11, "{found}");
}

#[test]
#[ignore = "slow"]
fn yosys_finds_the_registers_of_each_multiplier_in_a_fast_shared_unit() {
    let options = "--op div,sqrt --format binary32 --arch shared --ce --target xc7 --mhz 300";
    let found = measured(options, Settings::default());
    assert!(found.dsps > 1 && found.pipelined_dsps == Some(found.dsps), "{found}");
}
