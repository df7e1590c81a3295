//! What Yosys and nextpnr make of the exported Verilog.

use crate::unit;
use quorad_hdl::Layout;
use quorad_sim::bench::{Frames, NetlistSimulator};
use quorad_sim::cycle::BlockSimulator;
use quorad_sim::external::{Design, Icarus};
use quorad_sim::operands::Samples;
use quorad_sim::synth::{Settings, Synthesis, YOSYS, synthesize};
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
fn the_routed_binary32_rsqrt_gets_no_worse() {
    assert_no_worse("--op rsqrt --format binary32 --accuracy faithful", [155, 2, 2, 7]);
}

#[test]
fn the_routed_binary16_divider_gets_no_worse() {
    assert_no_worse("--op div --format binary16 --no-flags", [135, 2, 1, 5]);
}

/// Yosys has simulation models of the iCE40's multipliers and RAMs, but not of the ECP5's.
#[test]
fn the_synthesized_netlist_behaves_like_its_source() {
    // This table's 11 bits do not fill a whole number of RAMs.
    assert_netlist_matches("--op rsqrt --format binary16 --no-flags --method table --target ice40");
}

#[test]
#[ignore = "sweep"]
fn synthesized_netlists_with_multipliers_behave_like_their_sources() {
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
            ("a", case.a as u32),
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
fn the_planner_counts_multipliers_and_rams_as_the_tools_do() {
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

#[test]
fn yosys_finds_the_registers_of_each_multiplier_at_a_fast_clock() {
    let options = "--op rsqrt --accuracy faithful --subnormals flush --target xc7 --mhz 350";
    let found = measured(options, Settings::default());
    assert_eq!((found.dsps, found.pipelined_dsps), (2, Some(2)), "{found}");
    assert!(found.logic_without_ram_reads_ns.unwrap() <= 2.0, "{found}");
    assert!(found.luts <= 180 && found.brams <= 2 && found.latency <= 11, "{found}");
}
