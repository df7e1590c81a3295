//! Faults that are planted in a row unit, which `verify` and the exported bench must find.

use super::SMALL;
use crate::handshake::with_fault;
use quorad_hdl::{Bit, Unit, verilog};
use quorad_sim::external::{ICARUS, VVP};
use quorad_sim::verify::{Plan, Simulator, verify};
use quorad_sim::{Error, bench_vectors, testbench};
use std::fs;

/// Ties the lowest bit of an output port low.
fn with_stuck_bit(good: &Unit, port: &str) -> Unit {
    let mut unit = good.clone();
    let output = unit.netlist.outputs.iter_mut().find(|output| output.name == port);
    output.unwrap().signal[0] = Bit::Zero;
    unit
}

/// Runs the bench that is written for `stated` on the Verilog of `actual`.
fn run_bench(stated: &Unit, actual: &Unit) -> Result<String, Error> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("tb.v"), testbench(stated, "u", &bench_vectors(stated)))?;
    fs::write(folder.path().join("u.v"), verilog(actual, "u"))?;
    ICARUS.run(folder.path(), &["-g2005", "-o", "tb", "tb.v", "u.v"])?;
    VVP.run(folder.path(), &["tb"])
}

fn assert_bench_fails(stated: &Unit, actual: &Unit) {
    let printed = run_bench(stated, actual).unwrap_err().to_string();
    assert!(printed.contains("FAIL"), "{printed}");
}

#[test]
fn a_wrong_result_is_found() {
    for good in SMALL.iter() {
        let (plan, bad) =
            (Plan::samples(600).on(Simulator::Icarus), with_stuck_bit(good, "m_axis_tdata"));
        assert_eq!(verify(good, &plan).unwrap().failures, 0);
        assert!(run_bench(good, good).unwrap().starts_with("PASS"));
        assert_bench_fails(good, &bad);

        let tally = verify(&bad, &plan).unwrap();
        let example = &tally.first_examples()[0];
        let problem = example.failure.describe(&bad.options);
        assert!(problem.contains(", element ") && problem.contains(" gave "), "{problem}");
        let command = example.command(&bad.options, Simulator::Icarus).unwrap();
        let (elements, rest) = command.split_once(" | ").unwrap();
        assert_eq!(elements.split(' ').count(), 1 + example.length().unwrap(), "{command}");
        assert!(rest.ends_with("--simulator icarus --vectors -"), "{command}");
    }
}

#[test]
fn another_epsilon_or_an_error_above_the_bound_is_found() {
    for good in &SMALL[1..] {
        let mut other = good.clone();
        other.options.set("epsilon", "2e-5").unwrap();
        assert!(verify(&other, &Plan::samples(4000)).unwrap().failures > 0);
    }
    let boastful = Unit { error_bound_ulp: 0.45, ..SMALL[0].clone() };
    let tally = verify(&boastful, &Plan::samples(4000)).unwrap();
    let problem = tally.examples().next().unwrap().describe(&boastful.options);
    assert!(problem.contains("above the proved bound"), "{problem}");
}

#[test]
fn a_flush_that_clears_nothing_is_found() {
    let plan = Plan::samples(6000).on(Simulator::Cycle);
    for good in SMALL.iter() {
        assert_eq!(verify(good, &plan).unwrap().failures, 0);
        let error = verify(&with_fault(good, ("clear", 1, Bit::Zero)), &plan).unwrap_err();
        assert!(matches!(error, Error::Protocol(_)), "{error}");
    }
}

#[test]
fn a_wrong_latency_tlast_or_tag_is_found() {
    let good = &SMALL[1];
    let [early, late] =
        [good.latency + 1, good.latency - 1].map(|latency| Unit { latency, ..good.clone() });
    let [last, tag] = ["m_axis_tlast", "m_axis_tid"].map(|port| with_stuck_bit(good, port));
    for (bad, words) in [
        (early, "out_valid is high though no result is due"),
        (late, "out_valid is low though a result is due"),
        (last, "tlast not its own"),
        (tag, "out_tag is not the tag"),
    ] {
        let error = verify(&bad, &Plan::samples(600).on(Simulator::Icarus)).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert_bench_fails(&bad, &bad);
    }
}
