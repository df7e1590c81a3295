//! `--latency` and `--mhz`.

use crate::{options, unit};
use itertools::Itertools;
use quorad_hdl::generate;
use quorad_sim::verify::{Plan, Simulator, verify};

const DIVIDER: &str = "--op div --format binary16 --rounding dynamic";

#[test]
fn every_latency_is_exact_and_a_longer_one_is_no_slower() {
    let units = [0, 1, 2, 3, 5, 9, 40].map(|cycles| {
        let unit = unit(&format!("{DIVIDER} --latency {cycles} --ce --tag-bits 3"));
        // The simulator fails a result that comes in any other cycle than the stated one.
        let tally = verify(&unit, &Plan::samples(300).on(Simulator::Cycle)).unwrap();
        assert_eq!((unit.latency, tally.checked, tally.failures), (cycles, 300, 0));
        unit
    });
    for (short, long) in units[1..].iter().tuple_windows() {
        assert!(short.mhz <= long.mhz && short.area.ffs < long.area.ffs, "{}", long.latency);
    }
}

#[test]
fn a_slower_clock_takes_fewer_cycles() {
    for (target, clocks) in
        [("ecp5", [25, 80, 160]), ("ice40", [8, 20, 40]), ("xc7", [30, 90, 190])]
    {
        let latencies = clocks.map(|mhz| {
            let unit = unit(&format!("{DIVIDER} --target {target} --mhz {mhz}"));
            assert!(unit.mhz >= mhz.into(), "{target}: {} for {mhz}", unit.mhz);
            unit.latency
        });
        assert!(latencies.is_sorted_by(|a, b| a < b), "{target}: {latencies:?}");
    }
}

#[test]
fn a_clock_out_of_reach_is_refused_with_one_that_works() {
    for request in [DIVIDER, "--op sqrt,recip --target ice40", "--op div --format binary64"] {
        let error = generate(&options(&format!("{request} --mhz 900"))).unwrap_err().to_string();
        let advice = error.split_once("use --mhz ").unwrap().1;
        let most: f64 = advice.split(' ').next().unwrap().parse().unwrap();
        assert!(unit(&format!("{request} --mhz {most}")).mhz >= most, "{error}");
        assert!(
            quorad_hdl::build(&options(&format!("{request} --mhz {}", most + 1.0))).is_err(),
            "{error}"
        );
    }
}

#[test]
fn a_product_and_its_adder_share_a_stage_where_the_clock_allows() {
    let cycles = |mhz: u32| {
        unit(&format!("--op div --subnormals flush --no-flags --target ecp5 --mhz {mhz}")).latency
    };
    assert!(cycles(115) <= 5 && cycles(125) <= 7, "{} and {}", cycles(115), cycles(125));
}
