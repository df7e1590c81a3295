//! Tests `--language vhdl` by running the generated test benches in GHDL.

use super::{Desk, repository};
use quorad::{ErrorKind, Options, OutputLanguage, Unit};
use quorad_sim::{Error, GHDL, Tool};
use rayon::prelude::*;
use std::fs;

fn ghdl(desk: &Desk, arguments: &str) -> Result<String, Error> {
    GHDL.run(&desk.path("out"), &arguments.split_whitespace().collect::<Vec<_>>())
}

/// Runs the commands that the bench's header gives.
fn run_bench(desk: &Desk, name: &str) -> Result<String, Error> {
    run_bench_with(desk, name, "")
}

/// As [`run_bench`], with `flag` after each command's first word.
fn run_bench_with(desk: &Desk, name: &str, flag: &str) -> Result<String, Error> {
    let bench = fs::read_to_string(desk.path(&format!("out/{name}_tb.vhd"))).unwrap();
    let commands = bench.lines().find_map(|line| line.strip_prefix("--   ghdl ")).unwrap();
    commands
        .split(" && ghdl ")
        .map(|arguments| ghdl(desk, &arguments.replacen(' ', &format!(" {flag} "), 1)))
        .collect()
}

fn assert_passes_quietly_and_synthesizes(options: Options) {
    let (desk, name) = (Desk::new(), options.name());
    let unit = Unit::generate(&options.with_language(OutputLanguage::Vhdl)).unwrap();
    unit.write(desk.path("out")).unwrap();
    let rams = unit.vhdl().unwrap().matches(": constant is \"block\"").count();
    for standard in ["--std=93", "--std=08"] {
        let passed =
            |ran: Result<_, _>| ran.unwrap_or_else(|error| panic!("{unit:?} {standard}: {error}"));
        let printed: String = passed(run_bench_with(&desk, &name, standard));
        assert_eq!(printed, "PASS: 256 vectors\n", "{unit:?} {standard}");
        let printed =
            passed(ghdl(&desk, &format!("--synth {standard} --out=none {name}.vhd -e {name}")));
        assert!(printed.matches("found ROM").count() >= rams, "{unit:?}: {printed}");
    }
}

#[test]
fn every_target_gives_vhdl_93_whose_tables_are_constants() {
    let targets =
        ["generic", "ecp5", "ice40", "ice40hx", "xc7", "xcup", "cyclonev", "gowin", "asic"];
    targets.par_iter().for_each(|target| {
        let line = format!("--op recip --format e4m9 --method table --no-flags --target {target}");
        let options: Options = line.parse().unwrap();
        let vhdl = Unit::generate(&options).unwrap().vhdl().unwrap();
        assert!(vhdl.contains("_rom_type := ("), "{target}");
        let is_initialized =
            |line: &&str| line.trim().starts_with("signal ") && line.contains(":=");
        assert_eq!(vhdl.lines().find(is_initialized), None, "{target}");
        assert_passes_quietly_and_synthesizes(options);
    });
}

#[test]
#[ignore = "slow"]
fn every_unit_of_the_catalog_passes_its_bench() {
    let units = Options::from_config(repository().join("out/catalog/units.toml")).unwrap();
    assert!(units.len() >= 8);
    units.into_par_iter().for_each(|options| {
        assert_passes_quietly_and_synthesizes(options.with("adapter", "auto").unwrap());
    });
}

#[test]
fn every_reset_and_interface_passes_its_bench() {
    let units = [
        "--op div --format e5m2 --reset sync-low --ce --tag-bits 1",
        "--op div --format e5m2 --reset async-high --interface stream --arch shared",
        "--op div,sqrt --format e2m3fn,e5m2 --reset async-low --interface axis --tlast --ce --tag-bits 64",
        "--op recip --format sq4.6 --accuracy 4bits --latency 0 --interface axis",
        "--op div,rem --format s10 --remainder --flags --arch iterative --interface axis",
        "--op sqrt --format binary16 --arch iterative --target asic",
        "--op log2 --format e5m6 --abs-error 6",
        "--function 's = if(y < u, y, u); a = u*y' --format e5m2 --port-format u=s4,a=e4m3 --lanes 2",
    ];
    units.par_iter().for_each(|line| assert_passes_quietly_and_synthesizes(line.parse().unwrap()));
}

#[test]
fn a_planted_fault_fails_the_bench() {
    let desk = Desk::new();
    let unit = "--op div --format e5m2 --interface stream --tag-bits 3 --reset async-high";
    desk.printed(&format!("gen {unit} --language vhdl --name u"), "");
    let good = &desk.files("out")["u.vhd"];
    run_bench(&desk, "u").unwrap();
    for (right, wrong) in [
        ("    y <= ", "    y <= x\"01\" xor "),
        ("    y <= ", "    y <= \"0000000X\" xor "),
        ("    flags <= ", "    flags <= not "),
        ("    out_tag <= ", "    out_tag <= not "),
        ("    out_valid <= ", "    out_valid <= '0' when true else "),
        ("if rst = '1'", "if rst = '1' and rising_edge(clk)"),
    ] {
        assert!(good.contains(right), "{right}");
        desk.write("out/u.vhd", good.replace(right, wrong));
        let error = run_bench(&desk, "u").unwrap_err().to_string();
        assert!(error.contains("FAIL: "), "{wrong}: {error}");
    }
}

#[test]
#[ignore = "slow"]
fn the_files_follow_the_language() {
    let desk = Desk::new();
    let printed = desk.printed("gen --op sqrt --format e4m3 --language vhdl --name u", "");
    assert!(printed.contains("do not read the VHDL"), "{printed}");
    let files = desk.files("out");
    assert!(files.keys().eq(["u.core", "u.json", "u.md", "u.vhd", "u_tb.vhd"]));
    let datasheet = &files["u.md"];
    assert!(datasheet.contains("`u_tb.vhd`") && datasheet.contains("do not read `u.vhd`"));
    assert!(!datasheet.contains(".v`"));
    desk.printed("gen --config out/u.json --out again", "");
    assert_eq!(desk.files("again"), files);
    let options = "--op sqrt --format e4m3 --timescale 1ns/1ps".parse::<Options>().unwrap();
    assert_eq!(Unit::generate(&options.named("u")).unwrap().vhdl().unwrap(), files["u.vhd"]);

    let fusesoc = Tool { names: &["fusesoc"], install: "scripts/setup --all" };
    for (target, sign) in [("lint", "ghdl -r"), ("sim", "PASS")] {
        let arguments = ["--cores-root", ".", "run", "--target", target, "quorad:units:u"];
        let printed = fusesoc.run(&desk.path("again"), &arguments).unwrap();
        assert!(printed.contains(sign), "{printed}");
    }
}

#[test]
fn stale_files_of_the_other_language_are_named_and_kept() {
    let desk = Desk::new();
    let notes = |options| desk.run(&format!("gen --format e4m3 --name u {options}"), "").stderr;
    assert_eq!(notes("--op sqrt") + &notes("--op sqrt --language vhdl") + &notes("--op sqrt"), "");
    let noted = notes("--op recip --language vhdl");
    assert!(noted.contains("u.v does not match") && noted.contains("u_tb.v does not match"));
    let stale = "u.vhd does not match this unit: to bring it up to date, generate it with";
    assert!(notes("--op sqrt").contains(&format!("{stale} --language vhdl")));
    assert_eq!(desk.files("out").len(), 7);
}

#[test]
fn a_name_that_vhdl_cannot_take_is_refused_with_one_that_it_can() {
    let desk = Desk::new();
    let generate = |name| format!("gen --op sqrt --format e4m3 --language vhdl --name {name}");
    for (name, cause, other) in [
        ("Entity", "reserved word", "entity_unit"),
        ("my__root_", "underscore", "my_root"),
        ("_2", "underscore", "n2"),
        ("_y", "underscore", "y_unit"),
        ("RESIZE", "would hide", "resize_unit"),
    ] {
        desk.assert_refused(&generate(name), cause);
        desk.assert_refused(&generate(name), &format!("such as {other}\n"));
        desk.printed(&generate(other), "");
        assert!(run_bench(&desk, other).unwrap().contains("PASS"));
    }
    let options = "--op sqrt --format e4m3".parse::<Options>().unwrap().named("entity");
    assert_eq!(Unit::generate(&options).unwrap().vhdl().unwrap_err().kind(), ErrorKind::Invalid);
}
