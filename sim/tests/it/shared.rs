//! Shared units: their results, and that their timetables are what the hardware does.

use crate::accuracy::{ALL, assert_exports, assert_passes, everything};
use crate::script::{Drive, play};
use crate::{options, unit};
use itertools::{Itertools, iproduct};
use quorad_hdl::{Error, Format, Mode, Op, Timetable, Unit, generate};
use quorad_sim::operands::Random;
use quorad_sim::verify::Plan;
use quorad_sim::verify::Simulator::{Cycle, Verilator};
use quorad_sim::{Case, CycleEngine, Engine};

const PROCESSOR: &str = "--op div,sqrt --format binary64 --rounding dynamic --arch shared \
                         --multiplier 55x55:3 --target ecp5";

/// Positive normal operands, from the whole range of exponents.
fn normal_case(unit: &Unit, timetable: &Timetable, random: &mut Random) -> Case {
    let Format::Float(float) = timetable.format else {
        panic!("{} has no normal numbers", timetable.format)
    };
    let mut operand = || {
        let field = random.between(1, 2 * float.bias()) as u128;
        field << float.fraction_bits | random.bits(float.fraction_bits)
    };
    let format =
        unit.options.formats.iter().position(|&format| format == timetable.format).unwrap();
    Case::new(timetable.op, format as u8, Mode::Rne, &[operand(), operand()])
}

/// Runs each kind of operation back to back, and then at random times.
fn assert_keeps_time(unit: &Unit) {
    for timetable in &unit.timetables {
        let (mut bench, mut random) = (CycleEngine::back_to_back(unit), Random::new(1, 0));
        let cases = (0..20).map(|_| normal_case(unit, timetable, &mut random)).collect_vec();
        bench.run(&cases, &mut Vec::new()).unwrap();
        let (latency, interval) = (u64::from(timetable.latency), u64::from(timetable.interval));
        let due = (0..20).map(|index| (index * interval, index * interval + latency));
        assert!(bench.timings().iter().map(|at| (at.entered, at.left)).eq(due), "{timetable:?}");

        // Each is on offer for one interval, which must be enough.
        let script = (0..).zip(&cases).flat_map(|(tag, &case)| {
            let idle = [Drive::IDLE].repeat(random.up_to(timetable.latency) as usize);
            [idle, [Drive::offering(case, tag)].repeat(timetable.interval as usize)].concat()
        });
        let done = play(&mut bench, script).unwrap();
        assert!(done.iter().map(|done| done.offer.tag).dedup().eq(0..20), "{timetable:?}");
        assert!(done.iter().all(|done| done.timing.left - done.timing.entered == latency));

        let slots = timetable.passes.iter().map(|(cycle, _)| cycle % timetable.interval);
        assert!(slots.sorted().all_unique(), "{timetable:?}");
    }
}

#[test]
#[ignore = "slow"]
fn a_processor_s_divider_takes_at_most_14_and_16_cycles_and_issues_every_4() {
    let unit = unit(PROCESSOR);
    let [div, sqrt] = &unit.timetables[..] else { panic!("{:?}", unit.timetables) };
    assert!(div.latency <= 14 && div.interval <= 4, "{div:?}");
    assert!(sqrt.latency <= 16 && sqrt.interval <= 4, "{sqrt:?}");
    assert!(unit.area.dsps <= 14);
    assert_keeps_time(&unit);
    assert_exports(PROCESSOR, Plan::samples(100_000).on(Verilator));
}

#[test]
fn two_formats_share_the_tables_and_the_narrower_finishes_sooner() {
    let options = "--op div,sqrt --arch shared --rounding dynamic";
    let both = unit(&format!("{options} --format binary32,binary64"));
    assert_eq!(both.table_bits, unit(&format!("{options} --format binary64")).table_bits);
    let (narrow, wide) = both.timetables.split_at(2);
    assert!(narrow.iter().zip(wide).all(|(narrow, wide)| narrow.latency < wide.latency));
    assert_keeps_time(&both);
    assert_passes(&both, Plan::samples(3_000).on(Cycle));
}

#[test]
#[ignore = "slow"]
fn both_methods_at_every_accuracy_take_several_passes_through_a_small_multiplier() {
    let accuracies = ["--rounding dynamic", "--accuracy faithful", "--accuracy 20bits"];
    for (method, accuracy) in iproduct!(["newton", "goldschmidt"], accuracies) {
        let unit =
            unit(&format!("{ALL} --arch shared --multiplier 18x18:2 --method {method} {accuracy}"));
        assert!(unit.area.dsps <= 3, "{:?}", unit.area);
        assert!(unit.timetables.iter().all(|timetable| timetable.passes.len() > 1));
        assert_keeps_time(&unit);
        assert_passes(&unit, Plan::samples(2_000).on(Cycle));
    }
}

#[test]
#[ignore = "slow"]
fn a_latency_or_a_clock_is_met_or_refused_with_one_that_is() {
    let base = "--op div,sqrt --format binary32 --arch shared --multiplier 18x18:3";
    let advised = |option: &str, value: u32| {
        let Err(Error::Impossible(advice)) =
            generate(&options(&format!("{base} {option} {value}")))
        else {
            panic!("{option} {value} was not refused")
        };
        let after = advice.split(&format!("use {option} ")).nth(1).unwrap();
        after.split(' ').next().unwrap().parse::<u32>().unwrap()
    };
    for cycles in [advised("--latency", 2), 40] {
        let unit = unit(&format!("{base} --latency {cycles}"));
        assert_eq!(unit.timetables.iter().map(|timetable| timetable.latency).max(), Some(cycles));
        assert_keeps_time(&unit);
    }
    for mhz in [40, advised("--mhz", 1000)] {
        let unit = unit(&format!("{base} --mhz {mhz}"));
        assert!(unit.mhz >= mhz.into());
        assert_passes(&unit, Plan::samples(500).on(Cycle));
    }
}

/// Does each product go straight into a DSP block's own register?
fn has_only_pipelined_dsps(unit: &Unit) -> bool {
    let nodes = &unit.netlist.nodes;
    let registers = nodes.iter().filter(|node| node.op == Op::DspRegister);
    let held = registers.flat_map(|node| node.fanin()).collect_vec();
    let products = nodes.iter().positions(|node| node.op == Op::Mul).collect_vec();
    !products.is_empty() && products.iter().all(|product| held.contains(product))
}

#[test]
#[ignore = "slow"]
fn a_fast_clock_puts_registers_in_every_dsp() {
    for (rest, mhz) in [
        ("--format binary64 --target xc7", 300),
        ("--format binary32,binary64 --interface stream --nan-box --target xcup", 450),
        // This clock also needs the RAMs' output registers.
        ("--format binary32 --ce --target xc7", 330),
        ("--format binary32 --target gowin", 200),
    ] {
        let unit =
            unit(&format!("--op div,sqrt --rounding dynamic --arch shared {rest} --mhz {mhz}"));
        assert!(unit.mhz >= mhz.into() && has_only_pipelined_dsps(&unit), "{rest}");
        assert_keeps_time(&unit);
        assert_passes(&unit, Plan::samples(500).on(Cycle));
    }
}

#[test]
#[ignore = "slow"]
fn a_clock_decides_the_stages_of_a_multiplier_unless_they_are_pinned() {
    let base = "--op div --format binary32 --arch shared --method newton --target xc7";
    let stages = |unit: &Unit| unit.pass.unwrap().stages;
    let units = [100, 200, 300].map(|mhz| unit(&format!("{base} --mhz {mhz}")));
    assert_eq!(units.each_ref().map(has_only_pipelined_dsps), [false, false, true]);
    assert_eq!(stages(&units[0]), units[0].options.shared_multiplier().unwrap().stages);
    assert!(units[1..].iter().all(|fast| stages(fast) > stages(&units[0])));

    let base = format!("{base} --mhz 300 --multiplier 24x17");
    let advice = generate(&options(&format!("{base}:2"))).unwrap_err().to_string();
    let advised = advice.split("--multiplier 24x17:").nth(1).unwrap().split(' ').next().unwrap();
    for pinned in [advised.parse().unwrap(), 9] {
        let unit = unit(&format!("{base}:{pinned}"));
        assert!(stages(&unit) == pinned && has_only_pipelined_dsps(&unit));
        assert_keeps_time(&unit);
        assert_passes(&unit, Plan::samples(500).on(Cycle));
    }
}

#[test]
fn a_small_multiplier_is_not_traded_for_a_vast_table() {
    let unit =
        unit("--op recip --format e5m40 --accuracy faithful --arch shared --multiplier 8x16:5");
    assert!(unit.area.brams <= 6, "{:?}", unit.area);
}

#[test]
#[ignore = "sweep"]
fn sweep_shared_units_pass_on_every_narrow_operand() {
    for (method, accuracy) in
        [("newton", "--rounding dynamic"), ("goldschmidt", "--accuracy faithful")]
    {
        for narrow in [
            "--op sqrt,recip,rsqrt --format binary16,sq4.12 --multiplier 8x8:2",
            "--op div --format e4m3fn,uq4.4 --multiplier 4x4:1",
        ] {
            let line = format!("{narrow} --arch shared --method {method} {accuracy}");
            assert_exports(&line, everything().on(Verilator));
        }
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_shared_units_pass_on_samples_of_wide_operands() {
    for wide in [
        "--format binary32,binary64 --interface stream --tag-bits 5 --method goldschmidt --rounding dynamic",
        "--format binary32 --multiplier 18x18:2 --interface axis --method newton",
        "--format binary128,e13m77 --multiplier 55x55:3 --accuracy faithful",
    ] {
        assert_exports(
            &format!("{ALL} {wide} --arch shared"),
            Plan::samples(100_000).on(Verilator),
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_cycles_of_another_recipe_are_kept() {
    for (base, other) in [
        // The planner's own root is so quick that it would wait longer behind a quotient.
        ("--op div,sqrt --multiplier 12x12:3 --target xc7", "--seed linear --mhz 20"),
        ("--op recip,rsqrt --multiplier 8x8:2", "--optimize latency --mhz 20"),
    ] {
        let base = format!("{base} --format binary16 --arch shared");
        let old = unit(&format!("{base} {other}")).cycles();
        for pinned in [old.to_string(), old.worst.to_string()] {
            let unit = unit(&format!("{base} --cycles {pinned}"));
            let cycles = unit.options.cycles.as_ref().unwrap();
            assert!(cycles.allows(&unit.cycles()), "{} for {pinned}", unit.cycles());
            assert_keeps_time(&unit);
            assert_passes(&unit, Plan::samples(500).on(Cycle));
        }
    }
}

#[test]
fn no_operation_borrows_a_table_that_would_make_it_far_the_slowest() {
    let line = "--format binary32,binary16,bfloat16 --arch shared --accuracy faithful \
                --subnormals flush --target xc7";
    let pinned = crate::unit(&format!("--op rsqrt,sqrt {line} --method quadratic")).latency;
    for ops in ["rsqrt,sqrt", "sqrt,rsqrt"] {
        assert!(crate::unit(&format!("--op {ops} {line}")).latency <= pinned, "{ops}");
    }
}
