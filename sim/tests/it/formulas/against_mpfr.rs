//! Random formulas with tails, poles and differences that cancel: each unit's Verilog against MPFR.

use super::FUNCTIONS;
use super::checks::{Counts, check};
use crate::options;
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use quorad_hdl::{Refusal, build};
use quorad_sim::operands::Every;
use rayon::prelude::*;

fn call(name: &str, a: &str) -> String {
    format!("({name}({a}))")
}

fn binary(a: &str, operator: &str, b: &str) -> String {
    match operator {
        "min" | "max" => format!("{operator}({a},{b})"),
        _ => format!("({a}{operator}{b})"),
    }
}

fn formula() -> impl Strategy<Value = String> {
    let constant =
        || select(&["1", "2", "0.5", "0.1", "3", "10", "1e-3", "pi"][..]).prop_map(str::to_owned);
    let function = || prop_oneof![9 => select(&FUNCTIONS[..]), 1 => Just("-")];
    let flat = || select(&["erf", "erfc", "tanh", "sigmoid", "atan", "expm1", "softplus"][..]);
    let operator = || select(&["+", "-", "*", "/", "^", "min", "max"][..]);
    let x = || Just("x".to_owned());
    let operand = move || {
        prop_oneof![
            3 => x(),
            2 => (x(), operator(), constant()).prop_map(|(x, op, c)| binary(&x, op, &c)),
            1 => (function(), x()).prop_map(|(f, x)| call(f, &x)),
        ]
    };
    let hazard = prop_oneof![
        // Two tails cancel.
        (flat(), operand(), constant()).prop_map(|(f, u, c)| {
            binary(&call(f, &binary(&u, "+", &c)), "-", &call(f, &binary(&u, "-", &c)))
        }),
        // A function nears its limit, or its tangent.
        (flat(), operand()).prop_map(|(f, u)| binary("1", "-", &call(f, &u))),
        (function(), operand()).prop_map(|(f, u)| binary(&call(f, &u), "-", &u)),
        // A pole lies on an operand, or beside one.
        (function(), operand(), constant())
            .prop_map(|(f, u, c)| { binary("1", "/", &binary(&call(f, &u), "-", &call(f, &c))) }),
        (operand(), operand(), constant()).prop_map(|(u, v, c)| binary(
            &u,
            "/",
            &binary(&v, "-", &c)
        )),
        // Huge parts meet.
        (function(), operand(), constant())
            .prop_map(|(f, u, c)| { binary(&call(f, &u), "/", &binary(&c, "+", &call(f, &u))) }),
        (function(), operand(), operator(), function(), operand())
            .prop_map(|(f, u, op, g, v)| binary(&call(f, &u), op, &call(g, &v))),
    ];
    // These make much of a small difference.
    let outer = prop_oneof![select(&["log", "rsqrt", "sqrt", "log2"][..]), function()];
    (proptest::option::weighted(0.6, outer), hazard)
        .prop_map(|(f, u)| f.map_or(u.clone(), |f| call(f, &u)))
}

fn assert_formulas_agree(count: u32) {
    let (mut runner, formulas) = (TestRunner::deterministic(), formula());
    let formulas = (0..count).map(|at| (at, formulas.new_tree(&mut runner).unwrap().current()));
    let requests = iproduct!(formulas.collect_vec(), [0, 1]).collect_vec();
    let each = requests.into_par_iter().filter_map(|((at, formula), kind)| {
        let format = [["e5m2", "sq8.0"], ["e5m2", "sq4.4"]][at as usize / 2 % 2][kind];
        let accuracy = if at % 3 == 2 { "correct --rounding dynamic" } else { "faithful" };
        let line = format!("--function {formula} --format {format} --out-format binary16");
        match build(&options(&format!("{line} --accuracy {accuracy}"))) {
            Ok(unit) => {
                let (every, mut cases) = (Every::new(&unit.options).unwrap(), Vec::new());
                every.extend(0..every.count(), &mut cases);
                Some(check(&unit, &cases).unwrap_or_else(|fault| panic!("{fault}")))
            }
            Err(Refusal::Conflict(why)) if why.cause.contains("evaluated at x = ") => {
                println!("refused: {line} --accuracy {accuracy}: {}", why.cause);
                None
            }
            Err(refusal) => panic!("{line}: {refusal}"),
        }
    });
    let each: Vec<_> = each.collect();
    let (built, sum) = (each.len() as u32, each.into_iter().sum::<Counts>());
    println!("{built} of {} units were built: {sum:?}", 2 * count);
    assert!(built > 2 * count * 3 / 4, "{built}");
    assert!(sum.unsettled < sum.results / 10 && sum.unjudged < sum.results / 50, "{sum:?}");
}

#[test]
fn a_few_random_formulas_are_refused_or_agree_with_mpfr() {
    assert_formulas_agree(12);
}

#[test]
#[ignore = "slow"]
fn five_hundred_random_formulas_are_refused_or_agree_with_mpfr() {
    assert_formulas_agree(500);
}
