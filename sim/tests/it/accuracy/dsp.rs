//! `--b-format`, fixed-point `--flags` and `--range`.

use super::{ALL, assert_exports, assert_passes, everything};
use crate::{options, unit};
use quorad_hdl::Mode;
use quorad_sim::operands::{Every, Samples};
use quorad_sim::reference::flag::{DIVIDE_BY_ZERO, INEXACT, INVALID, OVERFLOW};
use quorad_sim::text::{Notation, VectorReader, decimal, parse_case};
use quorad_sim::verify::{Plan, Shard, Simulator, verify_vectors};
use quorad_sim::{BatchEngine, CycleEngine, Engine};

fn assert_every_input_passes(lines: &[impl AsRef<str>]) {
    for line in lines {
        assert_passes(&unit(line.as_ref()), everything());
    }
}

#[test]
fn every_pair_of_two_formats_passes() {
    assert_every_input_passes(&[
        "--op div --format sq4.5 --b-format uq2.3 --rounding dynamic --flags",
        "--op div --format uq3.2 --b-format sq3.7 --method newton",
        "--op div --format e4m5 --b-format e3m2 --no-flags",
        "--op div --format e3m2 --b-format e4m6 --arch shared --rounding dynamic",
        "--op div --format sq3.4 --b-format e3m3 --rounding dynamic --flags",
        "--op div --format e4m3fn --b-format sq4.4 --out-format e5m6 --accuracy faithful",
    ]);
}

#[test]
fn a_short_divisor_makes_a_smaller_unit() {
    let [short, long] = ["uq4.4", "sq8.16"].map(|divisor| {
        unit(&format!("--op div --format sq8.16 --b-format {divisor} --max-dsps 0"))
    });
    assert!(short.area.luts < long.area.luts, "{:?}, {:?}", short.area, long.area);
}

#[test]
fn fixed_point_flags_pass_on_every_input() {
    let formats =
        ["sq3.3", "uq2.4", "sq1.5", "sq4.3 --out-format uq2.1", "e3m2 --out-format sq2.2"];
    assert_every_input_passes(
        &formats.map(|format| format!("{ALL} --format {format} --rounding dynamic --flags")),
    );
    assert_every_input_passes(&["--op recip --format sq1.7 --out-format sq1.2 --flags"]);
}

#[test]
fn fixed_point_flags_follow_the_manual() {
    let unit = unit("--op div,sqrt --format sq4.4 --flags");
    for (words, y, flags) in [
        (&["-8", "1"][..], "-8", 0),
        (&["-8", "-1"], "7.9375", OVERFLOW | INEXACT),
        (&["-8", "0.9375"], "-8", OVERFLOW | INEXACT),
        (&["0.0625", "4"], "0", INEXACT),
        (&["0", "0"], "7.9375", DIVIDE_BY_ZERO),
        (&["-1"], "0", INVALID),
    ] {
        let case = parse_case(words, &unit.options, Notation::Decimal, Mode::Rne).unwrap();
        let mut outcomes = Vec::new();
        BatchEngine::new(&unit).run(&[case], &mut outcomes).unwrap();
        let seen = (decimal(outcomes[0].results[0], unit.options.formats[0]), outcomes[0].flags);
        assert_eq!(seen, (y.to_owned(), flags), "{words:?}");
    }
}

#[test]
fn every_input_in_range_passes() {
    assert_every_input_passes(&[
        "--op recip --format uq1.15 --range 1:2",
        "--op recip,rsqrt --format binary16 --range 1:inf --rounding dynamic",
        "--op div,sqrt --format e4m3 --range -inf:0 --arch shared",
        "--op div,sqrt --format e4m3 --range 2:inf --arch iterative",
        "--op exp,log,sin --format bfloat16 --range -inf:0",
        "--op sqrt --format binary16 --range 4:4",
        "--op rsqrt,sqrt --format uq4.12 --range 2:3 --accuracy faithful",
        "--op recip --format sq4.12 --range -4:-0.3 --flags",
        "--op sqrt,recip --format binary16,bfloat16 --range 1e-5:3 --rounding dynamic",
        "--op div,recip,rsqrt --format sq4.4 --range -1:2.5",
        "--op div,sqrt --format e4m3,uq4.4 --range 1.5:2 --arch shared",
        "--op recip --format binary32 --range 1:1.001",
        "--op rsqrt --format uq8.8 --range 3:3.001 --method newton",
    ]);
}

#[test]
fn a_ranged_unit_passes_as_verilog() {
    for arch in ["pipelined", "shared"] {
        let line = format!(
            "--op div --format sq8.8 --b-format binary16 --range 0.5:4 --flags --arch {arch}"
        );
        assert_exports(&line, Plan::samples(20_000));
    }
}

#[test]
fn a_range_makes_a_unit_smaller_and_shorter() {
    let [whole, ranged, narrow] = ["", "--range 1:<2", "--range 1:<1.5"]
        .map(|range| unit(&format!("--op recip --format uq1.15 {range}")));
    assert!(ranged.area.luts < whole.area.luts && ranged.area.ffs < whole.area.ffs);
    assert!(ranged.area.dsps <= whole.area.dsps && ranged.area.brams <= whole.area.brams);
    assert!(ranged.latency < whole.latency);
    assert!(narrow.latency <= ranged.latency && narrow.area.dsps <= ranged.area.dsps);
}

#[test]
fn a_table_has_only_the_entries_in_range() {
    let line = "--op rsqrt --format binary16 --method table --range";
    let [both, one, half] =
        ["1:<4", "2:<4", "3:<4"].map(|range| unit(&format!("{line} {range}")).table_bits);
    // Each word has 10 fraction bits, a guard bit and a sticky bit.
    assert_eq!([both, one, half], [2048, 1024, 512].map(|entries| 12 * entries));
}

#[test]
fn operands_stay_in_range_and_reach_its_ends() {
    let divider = options("--op div,sqrt --format binary32 --range -3:0.1");
    let samples = Samples::new(&divider, 1).take(2000);
    let range = -3.0..0.1;
    assert!(samples.iter().all(|case| {
        range.contains(&f64::from(f32::from_bits(case.operands[case.x_position()] as u32)))
    }));
    for end in [-3.0, -0.0, 0.0, 0.1f32.next_down()] {
        assert!(
            samples[..40]
                .iter()
                .any(|case| case.operands[case.x_position()] == end.to_bits().into()),
            "{end}"
        );
    }
    let every = Every::new(&options("--op div --format uq4.0 --b-format sq4.4 --range -1:2"));
    assert_eq!(every.unwrap().count(), 16 * 49);
}

#[test]
fn the_handshake_holds_outside_the_range() {
    for ops in ["sqrt", "div,sqrt"] {
        let line = format!("--op {ops} --format binary16 --arch shared --interface stream");
        let (unit, cases) =
            (unit(&format!("{line} --range 1:2")), Samples::new(&options(&line), 1).take(500));
        let (mut engine, mut outcomes) = (CycleEngine::back_to_back(&unit), Vec::new());
        engine.run(&cases, &mut outcomes).unwrap();
        let slowest = engine.timings().iter().map(|transit| transit.left - transit.entered).max();
        assert_eq!(outcomes.len(), cases.len());
        assert!(slowest <= Some(unit.latency.into()), "{line}: {slowest:?}");
    }
}

#[test]
fn an_operand_out_of_range_is_never_judged() {
    let unit = unit("--op recip --format uq2.6 --range 1:<2");
    let refusal = parse_case(&["2"], &unit.options, Notation::Decimal, Mode::Rne).unwrap_err();
    assert!(refusal.contains("1 <= a < 2"), "{refusal}");
    let mut reader = VectorReader::new(&b"80 20\n40 40\n"[..], &unit.options, Mode::Rne).unwrap();
    let tally = verify_vectors(&unit, Simulator::Builtin, Shard::WHOLE, &mut reader).unwrap();
    assert_eq!((tally.checked, tally.failures, reader.skipped), (1, 0, 1));
}
