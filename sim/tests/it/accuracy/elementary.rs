//! Exponentials, logarithms and sines by range reduction.

use super::random_units::{assert_all_pass, range};
use super::{assert_exports, assert_passes, binade, everything};
use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Mode, Op, Options};
use quorad_sim::operands::Random;
use quorad_sim::text::{Notation, parse_case};
use quorad_sim::verify::Simulator::{Icarus, Verilator};
use quorad_sim::verify::{Plan, verify_cases};
use rayon::prelude::*;
use std::ops::Range;

const FUNCTIONS: [&str; 8] = ["exp2", "exp", "log2", "log", "sinpi", "cospi", "sin", "cos"];
const SPECIAL_FUNCTION_UNIT: &str = "--op recip,rsqrt,sqrt,exp2,log2,sinpi,cospi --abs-error 22";

#[test]
fn binary32_is_faithful_on_hard_and_random_operands() {
    for op in FUNCTIONS {
        assert_exports(&format!("--op {op}"), Plan::samples(60_000));
    }
}

#[test]
fn binary64_exponentials_and_logarithms_are_faithful_and_small() {
    for (op, luts, dsps, brams, ns) in [("exp", 1800, 18, 6, 140), ("log", 2600, 26, 8, 170)] {
        let line =
            format!("--op {op} --format binary64 --subnormals flush --target ecp5 --mhz 140");
        let unit = unit(&line);
        let area = unit.area;
        assert!(area.luts <= luts && area.dsps <= dsps && area.brams <= brams, "{op}: {area:?}");
        assert!(unit.latency * 1000 / 140 <= ns, "{op}: {} cycles", unit.latency);
        assert_passes(&unit, Plan::samples(5000));
    }
}

#[test]
#[ignore = "slow"]
fn binary64_is_faithful_on_hard_and_random_operands() {
    for op in FUNCTIONS {
        assert_exports(&format!("--op {op} --format binary64"), Plan::samples(20_000));
    }
}

#[test]
#[ignore = "slow"]
fn fixed_point_of_64_bits_is_faithful() {
    let formats = ["sq12.52", "sq64.0 --out-format binary64", "binary64 --out-format sq2.62"];
    for (op, format) in iproduct!(["exp", "log2", "sin", "cospi"], formats) {
        assert_passes(&unit(&format!("--op {op} --format {format}")), Plan::samples(4000));
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_every_binary32_operand_of_three_binades_gives_a_faithful_result() {
    for op in FUNCTIONS {
        let unit = unit(&format!("--op {op}"));
        for exponent in [-1, 0, 5] {
            assert_passes(&unit, binade(exponent));
        }
    }
}

#[test]
#[ignore = "slow"]
fn one_unit_of_all_eight_is_faithful_on_every_binary16_operand_in_verilator() {
    let options = format!("--op {} --format binary16", FUNCTIONS.join(","));
    assert_eq!(assert_exports(&options, everything().on(Verilator)).checked, 8 << 16);
}

#[test]
#[ignore = "sweep"]
fn sweep_each_function_is_faithful_on_every_short_operand_in_verilator() {
    let formats = [
        "binary16",
        "bfloat16",
        "binary16 --subnormals flush",
        "e4m3fn",
        "e5m2",
        "sq4.12",
        "uq8.8",
        "sq1.15",
    ];
    iproduct!(FUNCTIONS, formats).step_by(3).collect_vec().into_par_iter().for_each(
        |(op, format)| {
            assert_exports(&format!("--op {op} --format {format}"), everything().on(Verilator));
        },
    );
}

#[test]
fn the_verilog_is_right_where_other_units_were_reported_wrong() {
    let rows = include_str!("../reference/transcendental.tsv").lines().skip(1);
    let rows =
        rows.map(|row| row.split('\t').collect_vec()).into_group_map_by(|row| (row[0], row[1]));
    for ((op, format), rows) in rows {
        let unit = unit(&format!("--op {op} --format {format}"));
        let case = |row: &Vec<&str>| {
            parse_case(&row[3..4], &unit.options, Notation::Hex, Mode::Rne).unwrap()
        };
        let (count, plan) = (rows.len() as u64, everything().on(Icarus));
        let tally = verify_cases(&unit, &plan, 0..count, |part, cases| {
            cases.extend(part.map(|at| case(&rows[at as usize])));
        });
        let tally = tally.unwrap();
        assert_eq!((tally.checked, tally.failures), (count, 0), "{op} {format}");
    }
}

#[test]
fn fixed_point_of_32_bits_is_faithful() {
    let formats = ["sq16.16", "sq2.30 --out-format binary32", "binary32 --out-format sq8.24"];
    for (op, format) in iproduct!(["exp", "log", "sin", "cospi"], formats) {
        assert_passes(&unit(&format!("--op {op} --format {format}")), Plan::samples(10_000));
    }
}

#[test]
fn the_special_function_unit_has_one_memory_and_one_interpolator() {
    let options = format!("{SPECIAL_FUNCTION_UNIT} --subnormals flush --target ecp5");
    let shared = unit(&options);
    let memories = shared.function.nodes.iter().filter(|node| matches!(node.op, Op::Rom(_)));
    assert_eq!(memories.count(), 1);
    assert!(shared.area.dsps <= 3 && shared.area.brams <= 6, "{:?}", shared.area);
    assert_exports(&options, Plan::samples(100_000));
}

#[test]
#[ignore = "sweep"]
fn sweep_the_smallest_tables_of_a_special_function_unit_are_smaller_than_a_gpus() {
    let options =
        SPECIAL_FUNCTION_UNIT.replace(",sqrt", "") + " --subnormals flush --optimize table";
    let smallest = unit(&options);
    assert!(smallest.table_bits <= 21_000, "{}", smallest.table_bits);
    assert_passes(&smallest, Plan::samples(2_000_000));
}

#[test]
fn an_absolute_error_and_a_range_each_buy_a_cheaper_sine() {
    let options = ["", "--abs-error 22", "--abs-error 22 --range -4:4"];
    let units = options.map(|flags| unit(&format!("--op sin --subnormals flush {flags}")));
    for (dearer, cheaper) in units.iter().tuple_windows() {
        assert!(cheaper.area.luts < dearer.area.luts && cheaper.area.dsps < dearer.area.dsps);
        assert_passes(cheaper, Plan::samples(20_000));
    }
}

#[test]
fn unequal_segments_make_the_sines_table_smaller() {
    let options =
        "--op sinpi --format sq1.17 --out-format sq2.21 --method quadratic --optimize table";
    let [equal, unequal] =
        ["equal", "auto"].map(|segments| unit(&format!("{options} --segments {segments}")));
    assert!(unequal.table_bits < equal.table_bits && unequal.proofs[0].summary.contains("unequal"));
    assert_passes(&unequal, everything());
}

/// The widths that a random format may reach, and the most exponent and fraction bits of a float.
struct Widths(&'static [i32], i32, i32);

/// Mostly narrow: the corners are there.
const NARROW: Widths = Widths(&[4, 12, 12, 18, 32], 8, 23);
const WIDE: Widths = Widths(&[12, 64, 64, 64], 11, 52);

fn format(random: &mut Random, &Widths(widths, exponent_bits, fraction_bits): &Widths) -> String {
    let most = random.pick(widths);
    if random.one_in(3) {
        let (width, signed) = (random.between(2, most), random.between(0, 1));
        let integer_bits = random.between(signed, width);
        return format!("{}q{integer_bits}.{}", ["u", "s"][signed as usize], width - integer_bits);
    }
    if random.one_in(12) {
        random.pick(&["e4m3fn", "e4m3fn", "e2m1fn", "e2m3fn", "e3m2fn"]).to_owned()
    } else {
        let exponent_bits = random.between(2, exponent_bits);
        format!("e{exponent_bits}m{}", random.between(1, most.min(fraction_bits)))
    }
}

fn requests(seeds: Range<u64>, widths: &Widths) -> Vec<Options> {
    let request = |seed| {
        let random = &mut Random::new(seed, 2);
        let others = [&FUNCTIONS[..], &["recip", "rsqrt", "sqrt"]].concat();
        let mut ops = vec![random.pick(&FUNCTIONS)];
        ops.extend((0..random.pick(&[0, 0, 1, 4])).map(|_| random.pick(&others)));
        let formats =
            (0..random.pick(&[1, 1, 1, 2])).map(|_| format(random, widths)).unique().join(",");
        let mut line = format!("--op {} --format {formats}", ops.into_iter().unique().join(","));
        let methods = ["table", "multipartite", "linear", "quadratic"];
        let targets = ["ice40", "ice40hx", "xc7", "xc7 --mhz 300", "cyclonev", "gowin", "asic"];
        let additions = [
            (2, format!("--out-format {}", format(random, widths))),
            (5, format!("--accuracy {}bits", 1 + random.short(5))),
            (3, format!("--abs-error {}", random.between(1, widths.2 + 3))),
            (4, format!("--range {}", range(random))),
            (3, "--subnormals flush".to_owned()),
            (6, "--saturate".to_owned()),
            (8, format!("--method {}", random.pick(&methods))),
            (5, format!("--optimize {}", random.pick(&["latency", "area"]))),
            (2, format!("--target {}", random.pick(&targets))),
            (8, format!("--max-dsps {}", random.up_to(2))),
            (8, format!("--max-brams {}", random.up_to(2))),
        ];
        for (odds, addition) in additions {
            let longer = format!("{line} {addition}");
            if random.one_in(odds) && Options::from_command_line(&longer).is_ok() {
                line = longer;
            }
        }
        Options::from_command_line(&line).unwrap()
    };
    seeds.map(request).collect()
}

#[test]
#[ignore = "slow"]
fn random_elementary_units_pass() {
    assert_all_pass(requests(0..80, &NARROW));
}

#[test]
#[ignore = "sweep"]
fn sweep_hundreds_of_random_elementary_units_pass() {
    assert_all_pass(requests(80..300, &NARROW));
}

#[test]
#[ignore = "slow"]
fn random_wide_elementary_units_pass() {
    assert_all_pass(requests(300..330, &WIDE));
}

#[test]
#[ignore = "sweep"]
fn sweep_many_random_wide_elementary_units_pass() {
    assert_all_pass(requests(330..450, &WIDE));
}
