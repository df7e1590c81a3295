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
            let unit = unit(&format!("{DIVIDER} --seed table --target {target} --mhz {mhz}"));
            assert!(unit.mhz >= mhz.into(), "{target}: {} for {mhz}", unit.mhz);
            unit.latency
        });
        assert!(latencies.is_sorted_by(|a, b| a < b), "{target}: {latencies:?}");
    }
}

#[test]
#[ignore = "slow"]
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

#[test]
fn pipelined_multipliers_keep_their_results_and_cycles_under_back_pressure() {
    for request in [
        "--op rsqrt --accuracy faithful --ce",
        "--op div,sqrt --rounding dynamic --interface stream --tag-bits 3",
    ] {
        let unit = unit(&format!("{request} --target xc7 --mhz 350"));
        assert!(unit.mhz >= 350.0 && unit.area.dsps > 0, "{request}: {}", unit.mhz);
        for simulator in [Simulator::Cycle, Simulator::Icarus] {
            let tally = verify(&unit, &Plan::samples(300).on(simulator)).unwrap();
            assert_eq!((tally.checked, tally.failures), (300, 0), "{request}");
        }
    }
}

#[test]
fn a_clock_just_past_a_plain_multiplier_costs_cycles_and_no_memory() {
    let at = |mhz| unit(&format!("--op rsqrt --accuracy faithful --target xc7 --mhz {mhz}"));
    let (plain, pipelined) = (at(204), at(205));
    assert!(pipelined.mhz >= 205.0 && pipelined.area.brams <= plain.area.brams);
}

#[test]
fn spare_cycles_raise_the_clock() {
    let request = "--op div --subnormals flush --no-flags --target xc7";
    let (natural, long) = (unit(request), unit(&format!("{request} --latency 28")));
    assert_eq!(long.latency, 28);
    assert!(long.mhz > 1.6 * natural.mhz, "{} against {}", long.mhz, natural.mhz);
    assert_eq!(verify(&long, &Plan::samples(300).on(Simulator::Cycle)).unwrap().failures, 0);
}

#[test]
fn a_long_carry_chain_is_cut_for_a_fast_clock() {
    let unit = unit("--op div --format uq30.30 --accuracy 8bits --target xc7 --mhz 350");
    assert!(unit.mhz >= 350.0, "{}", unit.mhz);
    assert_eq!(verify(&unit, &Plan::samples(2000)).unwrap().failures, 0);
}
