//! Units with seeded random options are proved on every input, and are then given faults.

use super::{stating, with_fault, worst};
use itertools::Itertools;
use quorad_hdl::{Options, Role, Unit, generate, value_of};
use quorad_sim::operands::{Random, Samples};
use quorad_sim::prove::{ModelCase, Status, exhaustive};
use quorad_sim::reference::Reference;
use quorad_sim::{Case, Outcome};
use std::ops::Range;

/// A unit of one short operand, with seeded random options, unless those are refused.
fn random_unit(random: &mut Random) -> Option<Unit> {
    let ops = "exp exp2 log log2 sin cos sinpi cospi tan tanh gelu silu atan erfc floor convert recip rsqrt";
    let formulas = ["x/3-1", "1/(1+x^2)", "min(x,2)*exp(-x)", "sqrt(1-x)", "if(x<1,x,log(x))"];
    let formats = "e5m6 e3m7 e2m8 e8m5 e4m3fn e2m3fn sq3.8 uq2.8 uq0.9 s9".split(' ').collect_vec();
    let mut line = match random.one_in(4) {
        true => format!("--function {}", random.pick(&formulas)),
        false => format!("--op {}", random.pick(&ops.split(' ').collect_vec())),
    };
    line += &format!(" --format {} --accuracy ", random.pick(&formats));
    line += random.pick(&["faithful", "faithful", "2bits", "5bits", "correct --rounding dynamic"]);
    for (odds, addition) in [
        (2, format!("--out-format {}", random.pick(&formats))),
        (3, format!("--abs-error {}", random.between(1, 9))),
        (5, format!("--range {}", random.pick(&["-1.5:3", "0.3:inf", "-inf:0"]))),
        (2, "--flags".to_owned()),
        (3, "--subnormals flush".to_owned()),
        (5, "--saturate".to_owned()),
    ] {
        let longer = format!("{line} {addition}");
        if random.one_in(odds) && Options::from_command_line(&longer).is_ok() {
            line = longer;
        }
    }
    let unit = generate(&Options::from_command_line(&line).ok()?).ok()?;
    exhaustive::suits(&ModelCase::all(&unit)[0]).then_some(unit)
}

/// Changes a result or a flag by a little on one input, and expects the verdict that the reference of
/// `verify` gives. The two share no arithmetic. Returns whether the changed model is still right.
fn agrees_on_a_fault(case: ModelCase<'_>, random: &mut Random) -> bool {
    let options = case.options;
    let sample: Case = Samples::new(options, 3).case(random.up_to(5000) as u64);
    let inputs = [(Role::A.name_in(options), sample.operands[0]), ("rm", sample.mode as u128)];
    let input = |name: &str| inputs.iter().find(|(port, _)| *port == name).map_or(0, |port| port.1);
    let values = case.graph.evaluate(|name| input(name).into());
    let output = |name| case.graph.output(name).map(|bits| value_of(bits, &values));
    let [y, flags] =
        ["y", "flags"].map(|name| u128::try_from(output(name).unwrap_or_default()).unwrap());
    let mask = options.result_format(case.format).mask();
    let (port, change) = match random.up_to(5) {
        0 if options.has_flags() => ("flags", 1 << random.up_to(4)),
        1 => ("y", mask / 2 + 1),
        _ => ("y", y ^ (y.wrapping_add_signed(random.pick(&[-2, -1, -1, 1, 1, 2])) & mask)),
    };
    let outcome = match port {
        "y" => Outcome::new(&[y ^ change], flags as u8),
        _ => Outcome::new(&[y], (flags ^ change) as u8),
    };
    let is_right = Reference::new(options).allows(&sample, outcome).unwrap();
    // The reference knows the accuracy, but not the stated bounds.
    let unbounded = stating(&case, f64::INFINITY, f64::INFINITY);
    let graph = &with_fault(case.graph, &inputs, port, change);
    let report = worst(&ModelCase { graph, proof: &unbounded, ..case });
    let wanted = if is_right { Status::Proved } else { Status::Refuted };
    let line = options.command_line();
    assert_eq!(report.status, wanted, "{line}: {inputs:x?} gives {outcome:x?}: {report:?}");
    is_right
}

fn assert_random_units_are_judged(seeds: Range<u64>, faults: usize) {
    let mut verdicts = Vec::new();
    for seed in seeds {
        let random = &mut Random::new(seed, 5);
        let Some(unit) = random_unit(random) else { continue };
        let case = ModelCase::all(&unit)[0];
        let report = worst(&case);
        assert_eq!(report.status, Status::Proved, "{}: {report:?}", unit.options.command_line());
        verdicts.extend((0..faults).map(|_| agrees_on_a_fault(case, random)));
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn random_units_are_proved_and_their_faults_are_judged_as_the_reference_does() {
    assert_random_units_are_judged(0..10, 2);
}

#[test]
#[ignore = "sweep"]
fn sweep_more_random_units_are_proved_and_their_faults_judged() {
    assert_random_units_are_judged(10..260, 5);
}
