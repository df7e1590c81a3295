//! The catalog's files pass their own test benches after synthesis.

use itertools::Itertools;
use quorad_sim::external::{ICARUS, VVP};
use quorad_sim::synth::YOSYS;
use std::fs;
use std::path::{Path, PathBuf};

/// As an ASIC flow: gates and flip-flops, none of which has an initial value.
const GATES: &str = "synth -flatten -noabc; setattr -unset init; write_verilog -noattr netlist.v; \
                     write_file cells.v +/simcells.v";
pub const ICE40: &str = "synth_ice40 -dsp; write_verilog -noattr netlist.v; \
                         write_file cells.v +/ice40/cells_sim.v";

fn catalog() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../out/catalog")
}

fn units() -> Vec<String> {
    let files = fs::read_dir(catalog()).unwrap().map(|entry| entry.unwrap().file_name());
    let units = files.filter_map(|file| Some(file.to_str()?.strip_suffix("_tb.v")?.to_owned()));
    let units = units.sorted().collect_vec();
    assert!(units.len() >= 8);
    units
}

/// Synthesizes `verilog` by `flow`, and runs the netlist in a `bench` that prints PASS.
pub fn assert_passes_after(flow: &str, verilog: &str, bench: &str, name: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("unit.v"), verilog).unwrap();
    fs::write(folder.path().join("bench.v"), bench).unwrap();
    YOSYS.run(folder.path(), &["-q", "-p", &format!("read_verilog unit.v; {flow}")]).unwrap();
    let compile = format!(
        "-g2012 -DNO_ICE40_DEFAULT_ASSIGNMENTS -s {name}_tb -o bench bench.v netlist.v cells.v"
    );
    ICARUS.run(folder.path(), &compile.split(' ').collect_vec()).unwrap();
    let printed = VVP.run(folder.path(), &["bench"]).unwrap_or_else(|error| error.to_string());
    assert!(printed.contains("PASS"), "{name}, {flow}: {printed}");
}

fn assert_survives_synthesis(name: &str) {
    let [verilog, bench] = [".v", "_tb.v"]
        .map(|end| fs::read_to_string(catalog().join(format!("{name}{end}"))).unwrap());
    for flow in [GATES, ICE40] {
        assert_passes_after(flow, &verilog, &bench, name);
    }
}

#[test]
fn no_unit_has_an_initial_block_or_an_unknown_bit() {
    for name in units() {
        let verilog = fs::read_to_string(catalog().join(format!("{name}.v"))).unwrap();
        for code in verilog.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let banned = ["initial", "'bx", "'hx", "rom_style = \"logic\""];
            assert!(!banned.iter().any(|word| code.contains(word)), "{name}: {code}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_binary16_divider_passes_as_gates_and_on_an_ice40() {
    assert_survives_synthesis("div_binary16");
}

/// Icarus is too slow on the gates of several wide multipliers.
#[test]
#[ignore = "sweep"]
fn sweep_units_with_one_multiplier_at_most_pass_as_gates_and_on_an_ice40() {
    let is_small = |name: &String| {
        let manifest = fs::read(catalog().join(format!("{name}.json"))).unwrap();
        let manifest: serde_json::Value = serde_json::from_slice(&manifest).unwrap();
        manifest["estimates"]["area"]["dsps"].as_u64().unwrap() <= 1
    };
    let small = units().into_iter().filter(is_small).collect_vec();
    assert!(small.len() >= 5);
    small.iter().for_each(|name| assert_survives_synthesis(name));
}
