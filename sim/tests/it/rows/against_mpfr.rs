//! The exported Verilog, with random pauses on both sides, against MPFR and the untimed function.

use super::timing::{assert_full_rows_stream, assert_mixed_rows_enter_with_no_gap};
use super::{OPS, SMALL, admits, enclosures, hard_and_random, results};
use crate::unit;
use itertools::Itertools;
use quorad_hdl::{RowEvaluator, Unit};
use quorad_sim::bench::Bench;
use quorad_sim::external::{Compiled, Design, Session, Sources, VerilatorHarness, lint};
use quorad_sim::packet::packets;
use quorad_sim::{Engine, IcarusEngine};
use rayon::prelude::*;

/// Runs the hard rows, and `count` elements of samples.
fn assert_right(unit: &Unit, engine: &mut impl Engine, count: u64) {
    let (options, command) = (&unit.options, unit.options.command_line());
    let cases = hard_and_random(options, count);
    let results = results(engine, options, &cases);
    let mut settled = 0;
    for (at, (enclosed, &y)) in enclosures(options, &cases).iter().zip_eq(&results).enumerate() {
        let a = cases[at].operands[0];
        assert!(admits(options, enclosed, y), "{command}: element {at} is {a:x}, and gave {y:x}");
        settled += usize::from(enclosed.is_settled(options));
    }
    assert!(100 * settled >= 99 * cases.len(), "{command}: MPFR settled only {settled} results");

    let mut evaluator = RowEvaluator::new(unit.rows.as_ref().unwrap());
    let elements = packets(&cases).map(|packet| packet.iter().map(|case| case.operands[0]));
    let evaluated = elements.flat_map(|elements| evaluator.run(&elements.collect_vec()));
    let difference = evaluated.zip_eq(results).position(|(own, verilog)| own != verilog);
    assert_eq!(difference, None, "{command}: the function and the Verilog differ");
}

#[test]
fn small_units_meet_their_bounds() {
    for unit in SMALL.iter() {
        lint(&Design::of(unit)).unwrap();
        assert_right(unit, &mut IcarusEngine::new(unit).unwrap(), 1500);
    }
}

#[test]
#[ignore = "slow"]
fn four_lanes_of_bfloat16_meet_their_bounds_and_take_a_transfer_in_every_cycle() {
    OPS.par_iter().for_each(|op| {
        let unit = &unit(&format!(
            "--op {op} --format bfloat16 --lanes 4 --row 1024 --target ecp5 --subnormals flush \
             --mhz 140"
        ));
        let compiled =
            Compiled::<VerilatorHarness>::new(&Design::of(unit), &Sources::default(), None)
                .unwrap();
        let session = || Session::start(&compiled, true).unwrap();
        assert_right(unit, &mut Bench::around(session(), unit), 100_000);
        assert_full_rows_stream(unit, &mut Bench::undisturbed(session(), unit));
        assert_mixed_rows_enter_with_no_gap(unit, &mut Bench::undisturbed(session(), unit));
    });
}

#[test]
#[ignore = "slow"]
fn binary32_fixed_point_and_integers_meet_their_bounds() {
    let lines = [
        "--op softmax --format binary32 --row 40",
        "--op rmsnorm --format binary32 --row 40 --epsilon 1e-6",
        "--op layernorm --format binary32 --row 40",
        "--op softmax --format sq4.12 --out-format uq0.16 --row 64 --lanes 2",
        "--op rmsnorm --format sq8.8 --out-format sq4.12 --row 64 --lanes 2 --epsilon 0",
        "--op layernorm --format sq4.12 --row 63 --lanes 3",
        "--op softmax --format s8 --out-format binary16 --row 32 --accuracy 7bits",
        "--op rmsnorm --format u8 --row 32",
        "--op layernorm --format bfloat16 --out-format s8 --row 32",
        "--op layernorm --format s16 --out-format sq4.4 --row 32 --lanes 2",
    ];
    lines.par_iter().map(|line| unit(line)).for_each(|unit| {
        lint(&Design::of(&unit)).unwrap();
        assert_right(&unit, &mut IcarusEngine::new(&unit).unwrap(), 2000);
    });
}
