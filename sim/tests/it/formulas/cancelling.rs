//! Formulas that cancel or jump, and that are built all the same. Their exported Verilog is held to
//! MPFR.

use super::checks::{check, check_samples};
use crate::accuracy::{assert_passes, everything};
use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_sim::Case;
use quorad_sim::operands::Samples;
use quorad_sim::verify::Plan;
use rayon::prelude::*;

/// Each of these is multiplied out, so that only exact terms cancel.
const MULTIPLIED_OUT: [&str; 18] = [
    "1/(a+b)-3",
    "rsqrt(a+b)-a",
    "1/(1/(a+b)-a)-b",
    "relu(a*b+a)-b",
    "max(a/b,b/3)+a",
    "acos(a*b+a)",
    "asin(a/hypot(a,b))",
    "atanh(a/b)",
    "asin(abs(a+b))",
    "a/rsqrt(relu(1))-b/a",
    "floor(a/10)*b",
    "trunc(0.1*a+b)",
    "ceil(sqrt(a/b))",
    "min(max(floor(a/b+0.5),-7),7)",
    "(min(max(floor(a*b+0.5)+3,-7),7)-3)*b",
    "if(a*a+b*b<0.1,a,b)",
    "if(a/b==b/3,a,b)",
    "cospi(a-a)*b",
];
const CORRECTLY_ROUNDED: [&str; 6] =
    ["0.1*a+b", "a*b/3", "(a+b)/3", "hypot(a,b)", "(a*a-0.3)/b", "sqrt(0.1*a+b)"];

fn assert_right_by_mpfr(requests: Vec<String>) {
    requests.par_iter().for_each(|request| {
        let counts = check_samples(&unit(request), 600).unwrap_or_else(|why| panic!("{why}"));
        assert!(counts.unsettled * 10 < counts.results, "{request}: {counts:?}");
    });
}

#[test]
#[ignore = "slow"]
fn a_form_that_is_multiplied_out_is_right_on_every_short_operand() {
    let faithful = MULTIPLIED_OUT.map(|formula| (formula, "--flags"));
    let correct = CORRECTLY_ROUNDED.map(|it| (it, "--accuracy correct --rounding dynamic"));
    for (formula, settings) in faithful.into_iter().chain(correct) {
        // The long exponent of `a` keeps a sum from being exact.
        let request =
            format!("--function {formula} --format e3m2 --port-format a=e8m1,b=e2m1 {settings}");
        assert_passes(&unit(&request), everything());
    }
}

#[test]
#[ignore = "slow"]
fn a_form_that_is_multiplied_out_is_right_in_binary32() {
    let faithful = MULTIPLIED_OUT.map(|formula| format!("--function {formula} --flags"));
    let correct = iproduct!(CORRECTLY_ROUNDED, ["rne", "rup"]).map(|(formula, mode)| {
        format!("--function {formula} --accuracy correct --rounding {mode}")
    });
    assert_right_by_mpfr(faithful.into_iter().chain(correct).collect());
}

#[test]
#[ignore = "slow"]
fn a_multiple_of_pi_is_an_angle_in_half_turns() {
    let formulas = ["sin(2*pi*x)", "cos(-pi*x/4)", "tan(x*pi)", "a*sin(2*pi*f*t)"];
    for formula in formulas {
        let unit = unit(&format!("--function {formula}"));
        assert_passes(&unit, Plan::samples(3000));
    }
}

#[test]
fn a_result_is_faithful_at_the_operands_nearest_to_a_zero_or_a_jump() {
    use std::f32::consts::{E, LN_2, PI};
    let rows = [
        ("exp(x)-2", LN_2),
        ("log(x)-1", E),
        ("x-cos(x)", 0.739_085_1),
        ("sin(0.1*x) --range 1:40", 10.0 * PI),
        ("log(exp(x)+0.3) --range -4:4", 0.7f32.ln()),
        ("floor(0.7*exp(x)) --range 0:1", (1.0f32 / 0.7).ln()),
        ("if(exp(x)<3,x,-1)", 3f32.ln()),
    ];
    rows.par_iter().for_each(|&(request, point)| {
        let unit = unit(&format!("--function {request}"));
        let any = Samples::new(&unit.options, 1).case(0);
        let near = (point.to_bits() - 40..point.to_bits() + 40).map(|bits| {
            let mut operands = any.operands;
            operands[0] = bits.into();
            Case { operands, ..any }
        });
        let counts = check(&unit, &near.collect_vec()).unwrap_or_else(|why| panic!("{why}"));
        assert_eq!((counts.unsettled, counts.unjudged), (0, 0), "{request}");
        assert!(unit.proofs[0].conclusion.contains("A search over all the operands"), "{request}");
    });
}

#[test]
#[ignore = "slow"]
fn the_search_serves_a_short_input_beside_a_long_one() {
    let requests = [
        "exp(x)-u --port-format u=e5m2 --range x=0.001:5",
        "log(x)+u-pi --format bfloat16",
        "if(x*u<pi/exp(x),x,u) --format binary16 --range x=-4:4",
    ];
    assert_right_by_mpfr(requests.map(|request| format!("--function {request}")).into());
}

#[test]
#[ignore = "slow"]
fn a_sum_that_is_too_wide_for_fixed_point_is_added_in_floating_point() {
    let unit = unit("--function (x*u-x+v)^3-u*u --port-format v=sq4.12");
    assert_passes(&unit, Plan::samples(1000));
}
