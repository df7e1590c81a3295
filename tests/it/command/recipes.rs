//! Tests the manual's recipes, against what other hardware documents and against OCP's definition of an
//! MX block.

use super::{Desk, repository};
use itertools::Itertools;

/// Each unit's name, its hardware's bound in ulps, and whether that flushes subnormals. An ulp is at
/// most 2^-23 of a binary32 number, and 2^-52 of a binary64 one.
const HARDWARE: [(&str, u64, bool); 9] = [
    ("avx14_single", 1 << (23 - 14), false),
    ("avx14_double", 1 << (52 - 14), false),
    ("avx28_double", 1 << (52 - 28), true),
    ("avx28_single", 1, true),
    ("sfu", 1, true),
    ("whole_sfu", 1, true),
    ("g80", 2, true),
    ("fermi_single", 1, false),
    ("fermi_double", 1, false),
];

/// Each element format of MX: its name, its fraction bits, its least normal exponent and its largest
/// number.
const MX_ELEMENTS: [(&str, i32, i32, f64); 5] = [
    ("e5m2", 2, -14, 57344.0),
    ("e4m3fn", 3, -6, 448.0),
    ("e3m2fn", 2, -2, 28.0),
    ("e2m3fn", 3, 0, 7.5),
    ("e2m1fn", 1, 0, 6.0),
];

/// The commands of the recipes for an MX block, or else of all the others.
fn commands(is_mx: bool) -> Vec<String> {
    let page = std::fs::read_to_string(repository().join("docs/recipes.md")).unwrap();
    let commands = page.lines().filter(|line| line.starts_with("quorad "));
    commands.filter(|line| line.contains("--name mx_") == is_mx).map(str::to_owned).collect()
}

/// Blocks of 32 bfloat16 numbers. Their greatest exponents go through the whole format, and the first
/// block has only zeros.
fn mx_blocks() -> Vec<Vec<f64>> {
    let number = |bits: u32| f64::from(f32::from_bits(bits << 16));
    let block = |greatest: u32| {
        let nth = |at: u32| number(greatest.saturating_sub(at * at * 5) | (at & 1) << 15);
        (0..32).map(|at| nth((at + greatest) % 32)).collect()
    };
    (0..0x7f80).step_by(127).chain([1, 0x3f80, 0x7f7f]).map(block).collect()
}

/// Runs the unit of this name on rows of operands.
fn evaluated(desk: &Desk, name: &str, rows: impl Iterator<Item = Vec<f64>>) -> Vec<f64> {
    let rows = rows.map(|row| row.iter().map(|x| format!("{x:e}")).join(" ")).join("\n");
    let printed = desk.printed(&format!("eval --config out/{name}.json"), &rows);
    printed.lines().map(|y| y.parse().unwrap()).collect()
}

#[test]
#[ignore = "slow"]
fn the_units_of_an_mx_block_meet_its_definition() {
    let exponent = |x: f64| (x.abs().to_bits() >> 52) as i32 - 1023;
    let mut blocks = mx_blocks();
    blocks.extend([f64::INFINITY, f64::NAN].map(|x| [vec![-3e38; 31], vec![x]].concat()));
    for (format, fraction_bits, least, largest) in MX_ELEMENTS {
        let (desk, emax) = (Desk::new(), exponent(largest));
        for command in commands(true) {
            desk.shell(&command.replace("e4m3fn", format).replace("2^8", &format!("2^{emax}")));
        }
        // Each level of the tree halves every block.
        let mut greatest = blocks.concat();
        while greatest.len() > blocks.len() {
            greatest = evaluated(&desk, "mx_max", greatest.chunks(2).map(<[f64]>::to_vec));
        }
        let scales = evaluated(&desk, "mx_scale", greatest.iter().map(|&x| vec![x]));
        let rows = blocks
            .iter()
            .zip_eq(&scales)
            .flat_map(|(block, &s)| block.iter().map(move |&x| vec![x, s]));
        let elements = evaluated(&desk, "mx_element", rows);

        for ((block, &scale), elements) in blocks.iter().zip_eq(&scales).zip_eq(elements.chunks(32))
        {
            if block.iter().any(|x| x.is_nan()) {
                assert!(scale.is_nan() && elements.iter().all(|&y| y.is_nan() || y == 0.0));
                continue;
            }
            let power = block.iter().map(|&x| exponent(x)).max().unwrap() - emax;
            assert_eq!(scale, f64::from(power.clamp(-127, 127)).exp2(), "{format} {block:?}");
            for (x, y) in block.iter().zip_eq(elements) {
                let exact = (x / scale).clamp(-largest, largest);
                let ulp = f64::from(exponent(exact).max(least) - fraction_bits).exp2();
                let [wanted, given] = [exact, *y].map(|x| (x / ulp).round_ties_even().to_bits());
                assert_eq!(given, wanted, "{format}: {x:e} / {scale:e} gives {y}");
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn each_recipe_keeps_its_hardwares_bound_and_treats_subnormals_alike() {
    for (command, (name, bound, flushes)) in commands(false).iter().zip_eq(HARDWARE) {
        let (desk, unit) = (Desk::new(), format!("--config out/{name}.json"));
        let manifest = desk.json(&command["quorad ".len()..], "");
        assert!(manifest["error_bound_ulp"].as_f64().unwrap() <= bound as f64, "{name}");
        assert_eq!(manifest["options"]["accuracy"] == "correct", name.starts_with("fermi"));
        let report = desk.json(&format!("verify {unit} --samples 10000"), "");
        assert_eq!([&report["checked"], &report["failures"]], [10_000, 0], "{name}");

        // Half the smallest normal number has a finite reciprocal, and the largest a subnormal one.
        let emax = if name.ends_with("double") { 1023 } else { 127 };
        let operation = if name == "g80" { "1" } else { "recip" };
        let mode = if name.starts_with("fermi") { "--rm rne" } else { "" };
        let operands = format!("{operation} -0x1p-{emax}\n{operation} -0x1.8p{emax}\n");
        let results = desk.printed(&format!("eval {unit} {mode}"), &operands);
        let flushed = results.lines().zip_eq(["-inf", "-0"]).map(|(y, special)| y == special);
        assert_eq!(flushed.collect_vec(), [flushes; 2], "{name}: {results}");
    }
}
