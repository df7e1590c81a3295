//! The proofs, checked from outside: by Gappa, and against traced values.

use crate::accuracy::recurrence::NON_RESTORING;
use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Proof, Unit};
use quorad_sim::operands::Samples;
use quorad_sim::prove::GAPPA;
use quorad_sim::verify::{Plan, verify};

const OPS: [&str; 4] = ["div", "sqrt", "recip", "rsqrt"];

/// What Gappa prints, as an error if it rejects the script.
fn gappa(script: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("unit.gappa"), script).unwrap();
    GAPPA.find().unwrap();
    GAPPA.run(folder.path(), &["unit.gappa"]).map_err(|error| error.to_string())
}

/// On a false claim, Gappa stops only if it may ignore tiny improvements.
fn impatient(script: &str) -> String {
    assert!(script.contains("threshold=0 "));
    script.replace("threshold=0 ", "threshold=0.0001 ")
}

/// A warning could mean a false hint, so Gappa has to be silent as well.
fn complaints(unit: &Unit) -> Vec<String> {
    let complaint = |proof: &Proof| {
        let verdict = gappa(&quorad_hdl::gappa(proof)?);
        let options = unit.options.command_line();
        (verdict != Ok(String::new())).then(|| format!("{} of {options}: {verdict:?}", proof.op))
    };
    unit.proofs.iter().flat_map(Proof::derivations).filter_map(complaint).collect()
}

fn assert_accepted(unit: &Unit) {
    let mut derivations = unit.proofs.iter().flat_map(Proof::derivations);
    assert!(derivations.all(|proof| quorad_hdl::gappa(proof).is_some()));
    assert_eq!(complaints(unit), Vec::<String>::new());
}

fn assert_traces_within_bounds(unit: &Unit) {
    let (options, mut approximations) = (&unit.options, 0);
    for case in Samples::new(options, 1).take(200.max(80 * options.ops.len() as u64)) {
        let format = case.formats(options)[0];
        let operands: Vec<_> = case.numbers(options).map(|(bits, _)| bits).collect();
        let traces = quorad_hdl::trace(unit, case.op, format, &operands);
        for traced in traces.iter().flat_map(|trace| &trace.values) {
            let context = format!("{} of {case:x?}: {}", traced.name, options.command_line());
            assert!(traced.cycle.is_none_or(|cycle| cycle < unit.latency), "{context}");
            let Some(near) = &traced.approximation else { continue };
            assert!(near.bound.lo <= near.error && near.error <= near.bound.hi, "{context}");
            approximations += 1;
        }
    }
    assert!(approximations >= 100);
}

fn assert_proved(options: &str) {
    let unit = unit(options);
    assert_accepted(&unit);
    assert_traces_within_bounds(&unit);
}

#[test]
#[ignore = "slow"]
fn gappa_accepts_binary32_and_binary64() {
    for (op, format) in iproduct!(OPS, ["binary32", "binary64"]) {
        assert_proved(&format!("--op {op} --format {format}"));
    }
}

#[test]
fn gappa_accepts_both_iterations_and_every_rounding() {
    for options in [
        "--op div --method goldschmidt --iterations 3 --format binary64",
        "--op div --method newton --no-flags --subnormals flush",
        "--op sqrt --method goldschmidt --no-flags --subnormals flush",
        "--op recip,rsqrt --method newton --seed table --accuracy faithful",
        "--op rsqrt --method newton --seed table --optimize area --format binary16",
    ] {
        assert_proved(options);
    }
}

const ELEMENTARY: &str = "--op exp2,exp,log2,log,sinpi,cospi,sin,cos";

#[test]
fn gappa_accepts_the_elementary_functions_in_relative_and_absolute_form() {
    for rest in [
        ",recip,rsqrt,sqrt --format binary16",
        " --format binary16 --abs-error 9",
        " --format sq4.8",
        // A shorter operand would get piecewise tables, which have no script.
        " --format sq4.14 --out-format e5m7",
    ] {
        assert_proved(&format!("{ELEMENTARY}{rest}"));
    }
}

#[test]
#[ignore = "slow"]
fn gappa_accepts_the_elementary_functions_of_32_bits() {
    for rest in ["binary32", "binary32 --abs-error 22", "sq8.24"] {
        assert_proved(&format!("{ELEMENTARY} --format {rest}"));
    }
}

#[test]
#[ignore = "slow"]
fn gappa_accepts_the_elementary_functions_of_64_bits() {
    for rest in ["binary64", "sq12.52"] {
        assert_proved(&format!("{ELEMENTARY} --format {rest}"));
    }
}

/// Gappa proves any claim from premises that contradict each other, so this also shows that they
/// do not.
#[test]
fn gappa_rejects_an_elementary_function_s_claim_once_it_is_tightened() {
    let narrow = ["", "--abs-error 9"].map(|rest| format!("{ELEMENTARY} --format binary16 {rest}"));
    let wide = ["--op exp,log --format binary64", "--op log2 --format uq8.48"].map(str::to_owned);
    for rest in narrow.into_iter().chain(wide) {
        for proof in &unit(&rest).proofs {
            // The last claim is about the result's error, and follows the others.
            let script = impatient(&quorad_hdl::gappa(proof).unwrap());
            let (before, after) = script.split_once("\n}\n").unwrap();
            let (before, claim) = before.rsplit_once('\n').unwrap();
            let (error, limits) = claim.trim().split_once(" in ").unwrap();
            let tightened = format!("{before}\n  4 * {error} in {limits}\n}}\n{after}");
            let verdict = gappa(&tightened).unwrap_err();
            let unproved = format!("BND(4 * {error})");
            assert!(verdict.contains(&unproved), "{} {rest}: {verdict}", proof.op);
        }
    }
}

#[test]
fn a_recurrence_s_traces_are_within_its_bounds() {
    let units = [
        "--op div,sqrt --format binary16 --rounding dynamic",
        "--op div --format e5m9 --no-flags --subnormals flush",
        "--op recip --format binary16 --no-flags --subnormals flush",
        "--op sqrt,recip --format binary32 --accuracy faithful",
        "--op div,sqrt,recip --format sq6.10,uq12.2",
        "--op div --format sq8.8 --b-format uq2.10 --range 0.5:2",
        "--op sqrt,rem --format s16,u9",
    ];
    let methods = ["--method recurrence --radix 2", "--method recurrence --radix 4", NON_RESTORING];
    for (line, method) in iproduct!(units, methods.into_iter().chain(["--arch iterative"])) {
        assert_traces_within_bounds(&unit(&format!("{line} {method}")));
    }
}

/// Proved, checked against the reference, and built in the `form` that its summary names.
fn assert_form_is_right(options: &str, form: &str) {
    let unit = unit(options);
    for proof in &unit.proofs {
        assert!(proof.summary.contains(form), "{options}: {}", proof.summary);
    }
    assert_accepted(&unit);
    assert_traces_within_bounds(&unit);
    assert_eq!(verify(&unit, &Plan::samples(20_000)).unwrap().failures, 0, "{options}");
}

#[test]
#[ignore = "slow"]
fn a_third_order_step_is_right() {
    // One step of second order is too little from these seeds.
    let step = "--op div,sqrt,recip,rsqrt --method newton --iterations 1";
    for rest in [
        "--seed-bits 10 --rounding dynamic",
        "--seed-bits 10 --accuracy faithful --target xc7",
        "--seed-bits 10 --arch shared --multiplier 18x18:2",
        "--seed-bits 20 --format binary64 --no-flags --subnormals flush",
    ] {
        assert_form_is_right(&format!("{step} {rest}"), "third-order");
    }
}

#[test]
fn an_expanded_step_is_right() {
    let unit = "--op rsqrt --format binary64 --optimize latency --target ecp5 --mhz 100";
    assert_form_is_right(&format!("{unit} --accuracy faithful --subnormals flush"), "expanded");
}

#[test]
fn a_quadratic_with_a_squarer_is_right() {
    for options in [
        "--op recip --accuracy faithful --method quadratic --mhz 130",
        "--op sqrt --method quadratic",
        "--op div --format binary64 --subnormals flush --no-flags --mhz 100",
    ] {
        assert_form_is_right(&format!("{options} --optimize latency --target ecp5"), "squarer");
    }
}

#[test]
fn a_balanced_pipeline_may_have_a_squarer_only_in_a_seed() {
    let rest = "--op sqrt --no-flags --subnormals flush --target ecp5";
    assert_form_is_right(&format!("{rest} --format binary64"), "with a squarer, 1");
    let table_alone = unit(&format!("{rest} --method quadratic"));
    assert!(!table_alone.proofs[0].summary.contains("squarer"));
}

#[test]
fn gappa_accepts_units_whose_widths_rest_on_a_short_operand() {
    assert_accepted(&unit("--op sqrt --format e5m2 --seed-bits 16"));
    assert_accepted(&unit(
        "--op div --format sq2.1 --seed table --arch shared --multiplier 256x4:2",
    ));
}

#[test]
fn gappa_accepts_each_operator_of_a_formula() {
    assert_proved("--function a*rsqrt(b) --target ecp5");
    assert_proved("--function sqrt(a*b)/c --format binary16 --method newton");
    for formula in ["a*exp(b)", "log(a)*sin(b)", "atan2(a,b)", "(a*a+b*b)^-1.5"] {
        let unit = unit(&format!("--function {formula} --format binary16"));
        assert!(
            unit.proofs[0].parts.iter().filter_map(quorad_hdl::gappa).count() >= 2,
            "{formula}"
        );
        assert_eq!(complaints(&unit), Vec::<String>::new());
    }
}

#[test]
fn a_script_has_the_formulas_that_were_built() {
    let unit = unit("--op div --method newton --no-flags --subnormals flush");
    let (proof, script) = (&unit.proofs[0], quorad_hdl::gappa(&unit.proofs[0]).unwrap());
    let remainder = proof.steps.last().unwrap();
    assert!(remainder.formula.contains("_digit"), "not carried: {}", remainder.formula);
    let definition = script.lines().find(|line| line.starts_with("remainder =")).unwrap();
    assert!(definition.contains("_digit") && definition.contains("_residual"), "{definition}");
}

#[test]
#[ignore = "slow"]
fn gappa_rejects_a_value_that_overflows_its_bits() {
    let unit = unit("--op div,rsqrt --method newton");
    for proof in &unit.proofs {
        let script = impatient(&quorad_hdl::gappa(proof).unwrap());
        let (given, rest) = script.split_once("\n  ->\n").unwrap();
        let (claimed, hints) = rest.split_once('}').unwrap();
        for step in &proof.steps[1..] {
            let start = format!("  {} in [", step.name);
            assert!(claimed.lines().any(|line| line.starts_with(&start)), "{}", step.name);
            let reach = step.lsb + step.width as i32 - 3;
            let narrower = format!("{given}\n  ->\n{start}-1b{reach}, 1b{reach}]\n}}{hints}");
            let verdict = gappa(&narrower).unwrap_err();
            let is_refuted = verdict.contains("no contradiction");
            assert!(is_refuted || verdict.contains("not satisfied"), "{}: {verdict}", step.name);
        }
    }
}

#[test]
#[ignore = "slow"]
fn gappa_rejects_a_width_cut_too_far() {
    for options in ["--op div --method newton", "--op sqrt --method goldschmidt"] {
        let unit = unit(options);
        let (proof, script) = (&unit.proofs[0], quorad_hdl::gappa(&unit.proofs[0]).unwrap());
        let script = impatient(&script);
        let unproved = |verdict: &str| {
            let claims = verdict.split("BND(").skip(1).map(|rest| rest.split(')').next().unwrap());
            claims.map(str::to_owned).collect_vec()
        };
        let unproved_anyway = unproved(&gappa(&script).unwrap_or_else(|error| error));
        // Every value but the remainder, whose only claim is to fit its bits.
        for step in proof.steps[1..].iter().dropping_back(1) {
            let (name, coarser) = (&step.name, step.lsb + step.width as i32 / 2);
            let start = format!("{name} = ");
            let definition = script.lines().find(|line| line.starts_with(&start)).unwrap();
            let (formula, rounded) =
                (&definition[start.len()..], format!("fixed<{}, dn>", step.lsb));
            let cut = |sum: &str| {
                let narrower =
                    format!("{start}fixed<{coarser}, dn>({});", sum.trim_end_matches(';'));
                gappa(&script.replace(definition, &narrower))
            };
            if let Some(sum) = formula.strip_prefix(&rounded) {
                let verdict = cut(sum).unwrap_err();
                assert!(verdict.contains("not satisfied"), "{name}: {verdict}");
                let is_new = |claim: &String| !unproved_anyway.contains(claim);
                assert!(unproved(&verdict).iter().any(is_new), "{name}: {verdict}");
            } else {
                // The identities of an exact value are false of a rounded one.
                let verdict = cut(formula).unwrap_or_else(|error| error);
                assert!(verdict.contains("not trivially equal"), "{name}: {verdict}");
            }
        }
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_gappa_accepts_every_operation_method_and_rounding() {
    let methods = ["newton", "goldschmidt", "newton --seed table", "goldschmidt --seed table"];
    let roundings = ["--rounding dynamic", "--no-flags --subnormals flush", "--accuracy faithful"];
    let formats = ["binary16", "binary32", "binary64", "uq16.16"];
    for (op, method, rounding, format) in iproduct!(OPS, methods, roundings, formats).step_by(7) {
        assert_proved(&format!("--op {op} --format {format} --method {method} {rounding}"));
    }
}
