//! The cycle-level engines and the exported test bench: each passes a good unit and fails a bad one.

use crate::unit;
use itertools::Itertools;
use quorad_hdl::{Bit, Unit, check_module_name};
use quorad_sim::external::{Design, ICARUS, VVP, lint};
use quorad_sim::operands::Samples;
use quorad_sim::reference::Reference;
use quorad_sim::verify::{Plan, Simulator, verify};
use quorad_sim::{
    BatchEngine, Case, CycleEngine, Engine, Error, IcarusEngine, Outcome, Tool, Transit,
    VerilatorEngine, testbench,
};
use std::fs;

const SMALL: &str = "--op recip --format binary16 --accuracy faithful";
const EVERY_PORT: &str = "--op div,sqrt --format binary16 --rounding dynamic --ce --tag-bits 40";

fn evaluated(unit: &Unit, cases: &[Case]) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    BatchEngine::new(unit).run(cases, &mut outcomes).unwrap();
    outcomes
}

fn fault(mut engine: impl Engine, unit: &Unit) -> String {
    match engine.run(&Samples::new(&unit.options, 1).take(200), &mut Vec::new()) {
        Err(Error::Protocol(message)) => message,
        other => panic!("the fault went unseen: {other:?}"),
    }
}

fn output_mut<'u>(unit: &'u mut Unit, name: &str) -> &'u mut Vec<Bit> {
    &mut unit.netlist.outputs.iter_mut().find(|port| port.name == name).unwrap().signal
}

#[test]
#[ignore = "slow"]
fn engines_agree_over_several_batches() {
    for options in [EVERY_PORT, "--op rsqrt --format bfloat16 --latency 0"] {
        let unit = unit(options);
        lint(&Design::of(&unit)).unwrap();
        let verilator = VerilatorEngine::new(&unit).unwrap();
        let engines: [(Box<dyn Engine>, u64); 4] = [
            (Box::new(CycleEngine::new(&unit)), 2_000),
            (Box::new(IcarusEngine::new(&unit).unwrap()), 300),
            (Box::new(verilator.another(&unit).unwrap()), 100),
            (Box::new(verilator), 30_000),
        ];
        for (mut engine, most) in engines {
            for count in [1, most, 0, 7] {
                let cases = Samples::new(&unit.options, count).take(count);
                let mut got = vec![Outcome::default()];
                engine.run(&cases, &mut got).unwrap();
                assert!(got == evaluated(&unit, &cases), "{options}, {count}");
            }
        }
    }
}

#[test]
fn a_wrong_latency_is_caught() {
    let good = unit(SMALL);
    let early = Unit { latency: good.latency + 1, ..good.clone() };
    assert!(fault(CycleEngine::new(&early), &early).contains("no result is due"));
    let late = Unit { latency: good.latency - 1, ..good };
    assert!(fault(IcarusEngine::new(&late).unwrap(), &late).contains("out_valid"));
}

#[test]
fn a_register_that_reset_misses_is_caught() {
    let mut unit = unit(SMALL);
    let last = unit.netlist.output("out_valid").unwrap()[0].source().unwrap().0;
    unit.netlist.nodes[last].inputs[2] = vec![Bit::Zero];
    assert!(fault(CycleEngine::new(&unit), &unit).contains("no result is due"));
}

#[test]
fn a_unit_that_ignores_gaps_or_tags_is_caught() {
    let good = unit(EVERY_PORT);
    let mut eager = good.clone();
    let (in_valid, _) = good.netlist.inputs().find(|(_, node)| node.name == "in_valid").unwrap();
    let bits = eager.netlist.nodes.iter_mut().flat_map(|node| node.inputs.iter_mut().flatten());
    bits.filter(|bit| **bit == Bit::of(in_valid, 0)).for_each(|bit| *bit = Bit::One);
    assert!(fault(CycleEngine::new(&eager), &eager).contains("no result is due"));
    let mut forgetful = good;
    output_mut(&mut forgetful, "out_tag")[39] = Bit::Zero;
    assert!(fault(CycleEngine::new(&forgetful), &forgetful).contains("out_tag"));
}

#[test]
fn an_idle_input_that_reaches_a_result_is_caught() {
    let mut unit = unit(SMALL);
    let (a, _) = unit.netlist.inputs().find(|(_, node)| node.name == "a").unwrap();
    output_mut(&mut unit, "y")[0] = Bit::of(a, 0);
    assert!(fault(IcarusEngine::new(&unit).unwrap(), &unit).contains("y is unknown"));
}

#[test]
fn a_recording_has_timings_and_internal_signals() {
    let unit = unit(SMALL);
    let mut engine = CycleEngine::recording(&unit);
    let mut results = Vec::new();
    engine.run(&Samples::new(&unit.options, 1).take(3), &mut results).unwrap();
    let expected =
        [0, 1, 2].map(|entered| Transit { entered, left: entered + u64::from(unit.latency) });
    assert_eq!(engine.timings(), expected);
    let mut vcd = Vec::new();
    engine.write_vcd(&mut vcd).unwrap();
    let (vcd, verilog) = (String::from_utf8(vcd).unwrap(), quorad_hdl::verilog(&unit, "uut"));
    let signals = vcd.lines().filter(|line| line.starts_with("$var"));
    let names = signals.map(|line| line.split(' ').nth(4).unwrap()).collect_vec();
    assert!(names.contains(&"y") && names.contains(&"valid_q1"));
    assert_eq!(names.iter().find(|name| !verilog.contains(**name)), None);
    assert!(vcd.contains(&format!("b{:016b} ", results[2].results[0])));
}

/// Runs the test bench of `good`, with `spread` more results allowed each way, on `actual`.
fn run_testbench(good: &Unit, actual: &Unit, spread: u128) -> Result<String, Error> {
    let cases = Samples::new(&good.options, 1).take(100);
    let width = good.options.formats[0].width();
    let ends = |outcome: Outcome| {
        let ends =
            [outcome.results[0].wrapping_add(spread), outcome.results[0].wrapping_sub(spread)];
        ends.map(|y| outcome.with_results(&[y % (1 << width)])).to_vec()
    };
    let allowed = evaluated(good, &cases).into_iter().map(ends);
    // A signed range must not wrap from the largest value to the smallest.
    let stays_in_range = |(_, ends): &(_, Vec<Outcome>)| {
        spread == 0
            || ends[0].results[0] >> (width - 2) != 2
            || ends[1].results[0] >> (width - 2) != 1
    };
    let vectors = cases.into_iter().zip(allowed).filter(stays_in_range).collect_vec();
    run_vectors(good, actual, &vectors)
}

fn run_vectors(
    good: &Unit,
    actual: &Unit,
    vectors: &[(Case, Vec<Outcome>)],
) -> Result<String, Error> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("tb.v"), testbench(good, "one", vectors))?;
    // A second unit in the same design must not get in the way.
    fs::write(
        folder.path().join("units.v"),
        quorad_hdl::verilog(actual, "one") + &quorad_hdl::verilog(good, "two"),
    )?;
    ICARUS.run(folder.path(), &["-g2005", "-o", "tb", "tb.v", "units.v"])?;
    VVP.run(folder.path(), &["tb"])
}

#[test]
fn the_test_bench_passes_a_good_unit_and_fails_a_bad_one() {
    let good = unit(EVERY_PORT);
    assert!(run_testbench(&good, &good, 0).unwrap().contains("PASS: 100 vectors"));
    for port in ["y", "flags", "out_tag", "out_valid"] {
        let mut bad = good.clone();
        output_mut(&mut bad, port)[0] = Bit::Zero;
        let failure = run_testbench(&good, &bad, 0).unwrap_err().to_string();
        assert!(failure.contains("FAIL"), "{port}: {failure}");
    }
}

#[test]
fn the_test_bench_allows_either_sign_within_an_absolute_error() {
    let passes = |range, abs_error| {
        let mut unit = crate::verifier::root_as_a_sine(range, abs_error);
        *output_mut(&mut unit, "y").last_mut().unwrap() = Bit::One;
        let reference = Reference::new(&unit.options);
        let vector = |case| (case, reference.outcomes(&case).collect());
        let vectors = Samples::new(&unit.options, 1).take(40).into_iter().map(vector).collect_vec();
        run_vectors(&unit, &unit, &vectors).is_ok_and(|printed| printed.contains("PASS"))
    };
    assert!(passes("0.01:0.1", 1) && !passes("0.01:0.1", 2) && !passes("0.01:0.5", 1));
}

#[test]
fn the_test_bench_and_the_checker_see_each_result_of_a_formula() {
    let good = unit(
        "--function 's = u*v; q = u*u' --format e4m3 --port-format v=sq2.3,q=uq4.8 --flags \
         --abs-error 6 --lanes 2",
    );
    let (vectors, plan) =
        (quorad_sim::bench_vectors(&good), Plan::samples(500).on(Simulator::Cycle));
    assert!(run_vectors(&good, &good, &vectors).unwrap().contains("PASS"));
    let tally = verify(&good, &plan).unwrap();
    assert!(tally.failures == 0 && tally.results[..2].iter().all(|errors| errors.worst.is_some()));
    // In the second lane this sets a high bit of a result, or the inexact flag.
    for (port, bit) in [("s", 13), ("q", 22), ("flags", 5)] {
        let mut bad = good.clone();
        output_mut(&mut bad, port)[bit] = Bit::One;
        assert!(run_vectors(&good, &bad, &vectors).is_err(), "{port}");
        assert!(verify(&bad, &plan).unwrap().failures > 0, "{port}");
    }
}

#[test]
fn the_test_bench_allows_a_range_even_through_zero() {
    let good = unit("--op div --format sq4.4 --accuracy faithful --latency 0");
    let mut coarse = good.clone();
    output_mut(&mut coarse, "y")[..2].fill(Bit::Zero);
    assert!(run_testbench(&good, &coarse, 3).unwrap().contains("PASS"));
    assert!(run_testbench(&good, &coarse, 1).is_err());
}

#[test]
fn a_missing_tool_names_the_command_that_installs_it() {
    let tool = Tool { names: &["quorad-absent-tool"], ..ICARUS };
    assert!(tool.find().unwrap_err().to_string().contains("apt-get install iverilog"));
}

#[test]
fn module_names_are_checked() {
    let long = "x".repeat(65);
    let causes = [
        ("", "identifier"),
        ("2x", "identifier"),
        ("a b", "identifier"),
        ("é", "identifier"),
        ("../x", "path"),
        ("module", "keyword"),
        ("logic", "keyword"),
        ("clk", "port"),
        (&long, "longer"),
    ];
    for (name, cause) in causes {
        assert!(check_module_name(name).unwrap_err().to_string().contains(cause), "{name}");
    }
    // A name that a signal wants too, and one that starts like a pragma.
    let unit = unit(SMALL);
    for name in [&unit.netlist.nodes.last().unwrap().name, "verilator_unit", "_Div32"] {
        check_module_name(name).unwrap();
        lint(&Design { verilog: quorad_hdl::verilog(&unit, name), ..Design::of(&unit) }).unwrap();
    }
}
