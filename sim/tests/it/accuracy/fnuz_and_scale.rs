//! The floats that have no -0: e4m3fnuz and e5m2fnuz, and the scale e8m0, which has no zero at all.

use super::random_units::{assert_all_pass, range};
use super::{ALL, assert_exports, assert_passes, everything};
use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Options, build};
use quorad_sim::operands::Random;
use quorad_sim::verify::Plan;
use std::ops::Range;

const FORMATS: [&str; 3] = ["e4m3fnuz", "e5m2fnuz", "e8m0"];

#[test]
fn every_quotient_root_and_sum_is_correct_in_every_mode() {
    for (ops, format) in iproduct!([ALL, "--op sub,mul"], FORMATS) {
        assert_passes(&unit(&format!("{ops} --format {format} --rounding dynamic")), everything());
    }
}

#[test]
#[ignore = "slow"]
fn the_exported_verilog_of_each_architecture_passes() {
    for line in [
        "--op div,sqrt --format e4m3fnuz,e5m2fnuz --arch shared",
        "--op div,sqrt --format e4m3fnuz,e5m2fnuz --arch iterative --saturate",
        "--op div,log2,tanh --format e8m0,e4m3fnuz --flags",
    ] {
        assert_exports(line, everything());
    }
}

#[test]
fn a_quotient_by_a_scale_has_no_divider() {
    let [quotient, product] = ["div", "mul"].map(|op| {
        unit(&format!("--op {op} --format binary32 --port-format b=e8m0 --target ecp5")).area
    });
    assert_eq!([quotient.dsps, quotient.brams], [0, 0]);
    assert!(10 * quotient.luts < 11 * product.luts, "{quotient:?} against {product:?}");
}

#[test]
fn a_sum_over_a_scale_is_correctly_rounded() {
    let line = "--function (a+b)/s --format bf16 --port-format s=e8m0 --accuracy correct";
    assert_passes(&unit(line), Plan::samples(2000));
}

/// Draws a unit that has one of the formats on an operand, on its result or on both.
fn request(random: &mut Random) -> Options {
    const OPERATIONS: &str = "div div div,sqrt recip,rsqrt sqrt add sub mul fma convert convert min \
        exp exp2 log log2 sin cospi tanh gelu erf log1p cbrt floor relu abs pow atan2 hypot";
    const FORMULAS: &str = "a*rsqrt(b) (a-b)/c -a/4 a*exp(-b) if(a<b,a,-b) 1-a max(abs(a),abs(b))";
    let ops = OPERATIONS.split_whitespace().map(|op| format!("--op {op}"));
    let all = ops.chain(FORMULAS.split(' ').map(|text| format!("--function={text}"))).collect_vec();
    let mut line = all[random.up_to(all.len() as u32 - 1) as usize].clone();

    let others = ["e4m3fn", "e5m2", "e2m1fn", "e8m3", "e5m6", "sq4.4", "uq3.5", "binary32"];
    let (own, other) = (random.pick(&FORMATS), random.pick(&[&FORMATS[..], &others].concat()));
    let (operand, result) = random.pick(&[(own, own), (own, other), (other, own)]);
    line += &format!(" --format {operand} --out-format {result}");
    let modes = ["dynamic", "dynamic", "rne", "rtz", "rdn", "rup", "rmm"];
    let additions = [
        (4, format!("--port-format b={}", random.pick(&FORMATS))),
        (2, format!("--accuracy correct --rounding {}", random.pick(&modes))),
        (3, format!("--accuracy {}", random.pick(&["faithful", "faithful", "1bits", "2bits"]))),
        (4, format!("--abs-error {}", random.between(1, 16))),
        (3, "--flags".to_owned()),
        (4, format!("--range a={}", range(random))),
        (3, "--subnormals flush".to_owned()),
        (3, "--saturate".to_owned()),
        (2, format!("--arch {}", random.pick(&["shared", "iterative"]))),
        (3, format!("--method {}", random.pick(&["newton", "recurrence", "linear"]))),
        (3, format!("--optimize {}", random.pick(&["latency", "area"]))),
        (2, format!("--target {}", random.pick(&["ice40", "xc7", "asic"]))),
    ];
    for (odds, addition) in additions {
        let longer = format!("{line} {addition}");
        if random.one_in(odds) && Options::from_command_line(&longer).is_ok() {
            line = longer;
        }
    }
    crate::options(&line)
}

/// A formula may be refused, as a correctly rounded `pow` is, but most must be built.
fn assert_random_units_pass(seeds: Range<u64>) {
    let requests = seeds.map(|seed| request(&mut Random::new(seed, 8))).collect_vec();
    let count = requests.len();
    let possible = requests.into_iter().filter(|options| build(options).is_ok()).collect_vec();
    assert!(4 * possible.len() >= 3 * count, "only {} of {count} could be built", possible.len());
    assert_all_pass(possible);
}

#[test]
#[ignore = "slow"]
fn random_units_pass() {
    assert_random_units_pass(0..80);
}

#[test]
#[ignore = "sweep"]
fn sweep_hundreds_of_random_units_pass() {
    assert_random_units_pass(80..800);
}
