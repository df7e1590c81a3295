//! The real PicoRV32 runs its own tests of division on the pcpi adapter, in Verilator.

use super::{lint, sources_of, write};
use crate::handshake::with_fault;
use crate::unit;
use itertools::Itertools;
use quorad_hdl::Bit;
use quorad_sim::Tool;
use quorad_sim::external::{ICARUS, VERILATOR, VVP};
use std::fs;
use std::path::Path;
use std::process::Command;

const TESTS: [&str; 6] = ["div", "divu", "rem", "remu", "mul", "mulhu"];

/// Those of PicoRV32's own divider, with `pcpi_valid` high.
const STOCK_CYCLES: u32 = 37;

fn run(names: &'static [&'static str], folder: &Path, arguments: &str) {
    let arguments = arguments.split_whitespace().collect_vec();
    Tool { names, install: "scripts/setup --all" }.run(folder, &arguments).unwrap();
}

/// The folder of PicoRV32's sources.
fn assemble(folder: &Path) {
    fs::write(folder.join("start.s"), include_str!("picorv32.s")).unwrap();
    for test in TESTS {
        let words = format!(
            "-E -P -undef -DTEST_FUNC_NAME={test} -DTEST_FUNC_TXT=\"{test}\" \
             -DTEST_FUNC_RET={test}_ret core/tests/{test}.S -o {test}.s"
        );
        run(&["cc"], folder, &words);
    }
    let parts = ["start"].into_iter().chain(TESTS);
    for part in parts.clone() {
        run(&["riscv64-linux-gnu-as"], folder, &format!("-march=rv32im {part}.s -o {part}.o"));
    }
    let objects = parts.map(|part| format!("{part}.o")).join(" ");
    let words = format!("-melf32lriscv -N --no-relax -Ttext=0 -o program {objects}");
    run(&["riscv64-linux-gnu-ld"], folder, &words);
    run(&["riscv64-linux-gnu-objcopy"], folder, "-O verilog program program.hex");
}

/// One model holds all the dividers, since compiling takes far longer than running.
fn compile(folder: &Path, modules: &[String], files: &[String]) {
    let instances =
        modules.iter().enumerate().map(|(at, module)| format!("`DIVIDER({module}, d{at}, {at})\n"));
    fs::write(folder.join("dividers.vh"), instances.collect::<String>()).unwrap();
    fs::write(folder.join("system.v"), include_str!("picorv32.v")).unwrap();
    fs::write(folder.join("main.cpp"), include_str!("picorv32.cpp")).unwrap();
    let words = "--cc --exe --build -Wno-fatal -Wno-lint -Wno-style --x-assign unique \
        --x-initial unique --top-module system core/picorv32.v system.v main.cpp -MAKEFLAGS";
    let unoptimized = ["OPT_FAST=-O0 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0 CURDIR=."];
    let arguments =
        words.split_whitespace().chain(unoptimized).chain(files.iter().map(String::as_str));
    VERILATOR.run(folder, &arguments.collect_vec()).unwrap();
}

/// What the program and the system print, from the random registers of this seed.
fn simulate(folder: &Path, divider: usize, seed: u32) -> String {
    let words = format!("+divider={divider} +verilator+rand+reset+2 +verilator+seed+{seed}");
    let mut model = Command::new(folder.join("obj_dir/Vsystem"));
    let output = model.args(words.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
#[ignore = "slow"]
fn picorv32_passes_its_tests_on_every_architecture_and_fails_them_with_a_fault() {
    let units = [
        "",
        "--bits-per-cycle 4 --op rem,div --format u32,s32",
        "--arch shared",
        "--arch pipelined --method recurrence --latency 20",
        "--arch pipelined --method recurrence --latency 0",
    ]
    .map(|line| unit(&format!("--adapter pcpi {line}")));
    let never_negative = with_fault(&units[0], ("a_negative", 0, Bit::Zero));
    let faults = [
        (&never_negative, None, "div..ERROR"),
        (&units[0], Some(("pcpi_wait = is_division", "pcpi_wait = 0")), "div..trap"),
        (&units[0], Some((" && !started", "")), "ERROR"),
        (&units[0], Some(("[6:0] == 7'b0110011", "[6:4] == 3'b011")), "nobody asked for"),
    ];

    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::os::unix::fs::symlink(sources_of("picorv32"), folder.join("core")).unwrap();
    let (mut modules, mut files) = (vec!["picorv32_pcpi_div".to_owned()], Vec::new());
    let sound = units.iter().map(|unit| (unit, None));
    for (unit, fault) in sound.chain(faults.map(|(unit, fault, _)| (unit, fault))) {
        let name = format!("unit{}", modules.len());
        files.extend(write(folder, unit, &name, fault));
        modules.push(format!("{name}_pcpi"));
    }
    assemble(folder);
    compile(folder, &modules, &files);

    // The adapter adds no cycle: the core takes a result in the one that shows it.
    let cycles = [STOCK_CYCLES].into_iter().chain(units.iter().map(|unit| unit.latency + 1));
    let passes = TESTS.map(|test| format!("{test}..OK\n")).concat();
    for ((divider, cycles), seed) in cycles.enumerate().cartesian_product(1..=3) {
        let printed = simulate(folder, divider, seed);
        let expected = format!("{passes}!trap, with {cycles} cycles a division\n");
        assert!(printed.starts_with(&expected), "divider {divider}: {printed}, not {expected}");
    }
    for (divider, (_, _, symptom)) in (units.len() + 1..).zip(faults) {
        let printed = simulate(folder, divider, 1);
        assert!(printed.contains(symptom), "divider {divider}: {printed}");
    }
}

#[test]
fn the_wrapper_lints() {
    for line in ["--timescale 1ns/1ps", "--arch pipelined --method recurrence --latency 0"] {
        lint(&unit(&format!("--adapter pcpi {line}")), &[]).unwrap();
    }
}

#[test]
#[ignore = "slow"]
fn a_division_may_follow_another_at_once_as_with_picorv32_s_divider() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("host.v"), include_str!("pcpi_host.v")).unwrap();
    let assert_passes = |arguments: &[&str]| {
        let common = ["-s", "host", "-o", "host", "host.v"];
        ICARUS.run(folder.path(), &[arguments, &common].concat()).unwrap();
        let printed = VVP.run(folder.path(), &["host"]).unwrap();
        assert!(printed.starts_with("PASS"), "{arguments:?}: {printed}");
    };
    assert_passes(&[
        "-DDIVIDER=picorv32_pcpi_div",
        sources_of("picorv32").join("picorv32.v").to_str().unwrap(),
    ]);
    for line in [
        "",
        "--arch pipelined --method recurrence --latency 4",
        "--arch pipelined --method recurrence --latency 0",
    ] {
        let [wrapper, inner] =
            write(folder.path(), &unit(&format!("--adapter pcpi {line}")), "unit", None);
        assert_passes(&["-DDIVIDER=unit_pcpi", "-DWITHDRAWS", &wrapper, &inner]);
    }
}
