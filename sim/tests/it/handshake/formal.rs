//! Yosys proves the rules in `rules.sv` for all time, by induction on the exported Verilog.

use super::{has, with_fault};
use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Bit, Choice, Interface, Reset, Role, Unit};
use quorad_sim::synth::YOSYS;
use std::fs;

const SMALL: &str = "--op div,sqrt --format e3m2 --tag-bits 4 --method newton";
const SHARED: &str = "--arch shared --multiplier 8x8:1";
const PIPELINED: &str = "--latency 3";
const ITERATIVE: &str = "--op div,sqrt --format e3m2 --tag-bits 4 --arch iterative --bits-per-cycle 3 \
                         --subnormals flush --accuracy faithful";
const STREAM: &str = "--interface stream";
const AXIS: &str = "--interface axis --ce --tlast";

/// The macros that fit `rules.sv` to a unit.
fn macros(unit: &Unit, stops_clock: bool) -> String {
    let ports = unit.ports();
    let by_port = ports.inputs.iter().chain(&ports.outputs).chunk_by(|place| &place.port);
    let connections = by_port.into_iter().map(|(port, places)| {
        let signals = places.map(|at| format!("{}{}", if at.inverted { "!" } else { "" }, at.role));
        format!(".{port}({{{}}})", signals.collect_vec().iter().rev().format(", "))
    });
    let switches = [
        ("HAS_CE", has(unit, Role::Ce)),
        ("HAS_FLAGS", has(unit, Role::Flags)),
        ("HAS_LAST", has(unit, Role::InLast)),
        ("IS_AXIS", unit.options.interface == Interface::Axis),
        ("IS_ASYNC", unit.options.reset_style().is_async()),
        ("STOPS_CLOCK", stops_clock),
    ];
    format!(
        "`define CONNECTIONS .{}(tick), {}\n`define WIDTH {}\n`define LATENCY {}\n`define INTERVAL {}\n{}",
        unit.clock(),
        connections.format(", "),
        // A field of tdata is a whole byte.
        if unit.options.interface == Interface::Axis { 8 } else { unit.options.formats[0].width() },
        unit.latency,
        unit.interval,
        switches.map(|(name, on)| format!("`define {name} 1'b{}\n", u8::from(on))).concat(),
    )
}

/// What Yosys printed about the rules on results (`data`), or about the others. Apart, the others
/// are proved without the arithmetic.
fn proof(unit: &Unit, data: bool, stops_clock: bool) -> String {
    let folder = tempfile::tempdir().unwrap();
    let rules = macros(unit, stops_clock) + include_str!("rules.sv");
    let ticks = include_str!("ticks.v").to_owned();
    for (name, text) in
        [("unit.v", quorad_hdl::verilog(unit, "unit")), ("rules.sv", rules), ("ticks.v", ticks)]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let script = format!(
        "read_verilog unit.v; proc; memory -nordff; dffunmap; techmap -autoproc -map ticks.v; \
         read_verilog -formal -sv {} rules.sv; prep -flatten -top rules; async2sync; opt -full; \
         sat -tempinduct -prove-asserts -maxsteps 60",
        if data { "-DDATA" } else { "" },
    );
    YOSYS.run(folder.path(), &["-p", &script]).unwrap()
}

/// The clock may stop during any asynchronous reset, the first included.
fn assert_proved(unit: &Unit) {
    for data in [false, true] {
        let printed = proof(unit, data, unit.options.reset_style().is_async());
        let context =
            format!("{}\n{}", unit.options.command_line(), printed.lines().tail(80).join("\n"));
        assert!(printed.contains("Import proof for assert"), "{context}");
        assert!(printed.contains("Induction step proven: SUCCESS!"), "{context}");
    }
}

fn assert_refuted(unit: &Unit, data: bool, stops_clock: bool) {
    let printed = proof(unit, data, stops_clock);
    assert!(printed.contains("model found for base case: FAIL!"), "{printed}");
}

#[test]
fn yosys_proves_the_rules_of_a_shared_unit_and_refutes_a_faulty_one() {
    // The induction is several times as deep as the latency, so the unit is a quick one.
    let quick = SMALL.replace("newton", "goldschmidt");
    let good = unit(&format!("{quick} {STREAM} --arch shared --multiplier 12x12:1 --mhz 1"));
    assert!(good.timetables.iter().all(|own| own.interval > 1 && own.worst_latency > own.latency));
    assert_proved(&good);
    for (cut, data) in [(("sqrt_token", 2, Bit::Zero), false), (("last_y", 1, Bit::One), true)] {
        assert_refuted(&with_fault(&good, cut), data, false);
    }
}

#[test]
fn yosys_proves_the_rules_of_an_iterative_unit_and_refutes_a_faulty_one() {
    let good = unit(&format!("{ITERATIVE} {STREAM}"));
    assert_proved(&good);
    assert_refuted(&with_fault(&good, ("busy", 2, Bit::Zero)), false, false);
}

#[test]
fn yosys_proves_the_rules_of_a_pipeline_in_every_reset_style() {
    for reset in Reset::all() {
        assert_proved(&unit(&format!("{SMALL} {STREAM} {PIPELINED} --reset {reset}")));
    }
}

#[test]
fn yosys_refutes_a_synchronous_reset_that_gets_no_edge() {
    assert_refuted(&unit(&format!("{SMALL} {STREAM} {PIPELINED}")), false, true);
}

#[test]
fn yosys_proves_axis_with_ce_and_tlast_and_refutes_ports_that_ignore_ce() {
    let good = unit(&format!("{SMALL} {AXIS} {PIPELINED} --reset async-low"));
    assert_proved(&good);
    assert_refuted(&with_fault(&good, ("transfers", 0, Bit::One)), false, true);
}

#[test]
#[ignore = "sweep"]
fn yosys_proves_every_reset_style_on_both_architectures_and_interfaces() {
    let shared = format!("{SHARED} --subnormals flush --accuracy faithful --mhz 1");
    for (reset, arch, interface) in iproduct!(Reset::all(), [PIPELINED, &shared], [STREAM, AXIS]) {
        assert_proved(&unit(&format!("{SMALL} {interface} {arch} --reset {reset}")));
    }
}
