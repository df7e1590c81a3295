//! A list of operations is no larger than its units apart, and asking for less gives no larger unit.

use crate::accuracy::assert_passes;
use crate::unit;
use itertools::Itertools;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use quorad_hdl::{Device, Options, Role, Signature, Unit, build, trace};
use quorad_sim::verify::{Plan, Simulator};

const OPS: [&str; 16] = [
    "div", "recip", "sqrt", "rsqrt", "exp", "log2", "sinpi", "tanh", "silu", "erf", "add", "mul",
    "fma", "hypot", "max", "relu",
];
const TARGETS: [&str; 4] = ["generic", "ecp5", "xc7", "ice40"];

fn pick<'a>(rng: &mut TestRng, choices: &[&'a str]) -> &'a str {
    choices[rng.next_u32() as usize % choices.len()]
}

/// Checks the results of a list, and that it has no more than its units apart, a selector, and the
/// registers that delay each result to the list's latency.
fn assert_list_is_small(ops: &[&str], rest: &str) -> Unit {
    let list = unit(&format!("--op {} {rest}", ops.join(",")));
    assert_passes(&list, Plan::samples(300).on(Simulator::Cycle));
    let apart = ops.iter().map(|op| unit(&format!("--op {op} {rest}"))).collect_vec();
    let signature = Signature::of_function(&list.options);
    let widths = [Role::Y, Role::Flags].map(|role| signature.find(role).map(|port| port.width));
    let bits = widths.into_iter().flatten().sum::<u32>() as f32;
    let delays: u32 = apart.iter().map(|alone| list.latency.saturating_sub(alone.latency)).sum();
    let joining = ops.len() as f32 + delays as f32 * Device::for_options(&list.options).ff_worth;
    let (size, sum) = (list.lut_equivalent(), apart.iter().map(Unit::lut_equivalent).sum::<f32>());
    // Equal sizes that are summed in another order can differ in their last bit.
    let most = (sum + bits * joining) * (1.0 + 4.0 * f32::EPSILON);
    assert!(size <= most, "{}: {size} against {most}", list.options.command_line());
    list
}

#[test]
fn activations_in_a_list_keep_their_own_datapaths() {
    let rest = "--format bfloat16 --accuracy faithful";
    let list = assert_list_is_small(&["exp", "silu", "recip", "rsqrt"], rest);
    let methods = list.proofs.iter().map(|proof| &proof.summary);
    assert!(methods.clone().all_unique() && methods.count() == 4);
}

#[test]
fn each_part_of_a_list_takes_the_stricter_request_that_suits_it() {
    let rest = "--format e4m3 --accuracy faithful --target ecp5";
    let list = assert_list_is_small(&["tanh", "relu", "rsqrt"], rest);
    assert!(!list.proofs.iter().map(|proof| proof.stricter_request.is_some()).all_equal());
}

#[test]
fn each_operation_of_a_list_is_traced_in_its_own_cycles() {
    let list = assert_list_is_small(&["add", "div", "mul", "sqrt"], "--rounding dynamic");
    let operands = [3f32, 7.0].map(|x| x.to_bits().into());
    for op in list.options.ops.iter().filter(|op| op.function().is_some()) {
        let traces = trace(&list, *op, list.options.formats[0], &operands[..op.operand_count()]);
        let cycles = traces[0].values.iter().filter_map(|value| value.cycle).collect_vec();
        assert!(cycles.len() > 1 && cycles[0] < cycles[cycles.len() - 1], "{op}: {cycles:?}");
    }
}

#[test]
fn the_parts_of_a_list_follow_its_formats_and_ranges() {
    for line in [
        "--op tanh,div,sqrt --format e4m3,e3m2",
        "--op exp,mul --format e4m3 --accuracy correct --rounding dynamic",
        "--op mul,sqrt,tanh --format e4m3 --port-format a=e3m4,b=sq2.4,y=e5m4",
        "--op mul,div,rsqrt --format binary16 --range b=0.5:2",
    ] {
        assert_passes(&unit(line), Plan::samples(2000));
    }
}

#[test]
#[ignore = "slow"]
fn random_lists_are_no_larger_than_their_units_apart() {
    let rng = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
    for round in 0..24 {
        let count = 2 + rng.next_u32() as usize % 3;
        let ops = std::iter::repeat_with(|| pick(rng, &OPS)).unique().take(count).collect_vec();
        let format = pick(rng, &["e4m3", "bfloat16", "binary16", "sq4.8", "binary32"]);
        let target = pick(rng, &TARGETS);
        let relaxed = ["2bits", "faithful --abs-error 3", "faithful --range a=0.25:6"];
        let accuracy = relaxed.get(round % 6).unwrap_or(&"faithful");
        let rest = format!("--format {format} --accuracy {accuracy} --target {target}");
        assert_list_is_small(&ops, &rest);
    }
}

/// Checks that each of `choices`, from the laxest on, gives a right unit that is no larger than the
/// next, and that pinning its cycles gives the same unit.
fn assert_sizes_rise(line: &str, choices: impl IntoIterator<Item = String>) {
    let units = choices.into_iter().map(|choice| unit(&format!("{line} {choice}"))).collect_vec();
    for unit in &units {
        assert_passes(unit, Plan::samples(500));
    }
    let sizes = units.iter().map(Unit::lut_equivalent).collect_vec();
    assert!(sizes.is_sorted(), "{line}: {sizes:?}");
    let pinned = Options { cycles: Some(units[0].cycles()), ..units[0].options.clone() };
    assert_eq!(build(&pinned).unwrap().netlist, units[0].netlist, "{line}");
}

fn accuracies(bits: impl Iterator<Item = u32>) -> impl Iterator<Item = String> {
    let names = bits.map(|bits| format!("{bits}bits")).chain(["faithful".to_owned()]);
    names.map(|name| format!("--accuracy {name}"))
}

#[test]
fn a_lower_accuracy_takes_the_hardware_of_a_higher_one_that_is_smaller() {
    assert_sizes_rise("--op recip --format binary16 --target ecp5", accuracies(8..=10));
    assert_sizes_rise("--op tanh --format bfloat16 --target ecp5", accuracies(4..=7));
}

#[test]
fn a_faithful_unit_is_no_larger_than_the_correctly_rounded_one() {
    let choices = ["--accuracy faithful", "--accuracy correct --no-flags"].map(String::from);
    for line in ["--op rsqrt --format e5m2", "--op log2 --format sq4.4", "--op exp --format e5m2"] {
        assert_sizes_rise(line, choices.clone());
    }
}

#[test]
fn a_formula_that_only_selects_has_no_shifter_for_subnormals() {
    for line in ["--op relu", "--op max", "--op convert --out-format bfloat16"] {
        let [kept, flushed] = ["keep", "flush"]
            .map(|subnormals| unit(&format!("{line} --subnormals {subnormals}")).area.luts);
        assert!(kept <= flushed + 40, "{line}: {kept} LUTs against {flushed}");
    }
}

#[test]
#[ignore = "slow"]
fn random_units_grow_with_what_is_asked_of_them() {
    let rng = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[2; 32]);
    for _ in 0..10 {
        let formats = [("bfloat16", 7), ("binary16", 10), ("e4m5", 5), ("binary32", 23)];
        let (format, most) = formats[rng.next_u32() as usize % formats.len()];
        let (op, target) = (pick(rng, &OPS), pick(rng, &TARGETS));
        let line = format!("--op {op} --format {format} --target {target}");
        let least = 1 + rng.next_u32() % (most - 3);
        assert_sizes_rise(&line, accuracies(least..least + 4));
        let line = format!("{line} --accuracy faithful");
        let abs_errors = (least..least + 3).map(|bits| format!("--abs-error {bits}"));
        assert_sizes_rise(&line, abs_errors.chain([String::new()]));
        assert_sizes_rise(&line, ["--range a=0.25:6".to_owned(), String::new()]);
    }
}
