//! Seeded random formulas of one to four inputs in mixed formats, written as users write them. Each
//! is built, or is refused with advice that builds. The unit's Verilog is then held to MPFR.
//!
//! The generator knows nothing of what can be built. Its distribution is:
//!
//! - 1 to 4 inputs, 1 to 3 statements and 2 to 8 operations, each count uniform. A statement before
//!   the last is an intermediate name three times in five, and otherwise a result.
//! - An operation is `*` 24%, `+` 18%, `-` 10%, `/` 10%, `sqrt` 7%, `rsqrt` 4%, a constant power 7%,
//!   and 20% any function of the language, `if` included. Those are dealt in turn. One binary operation in four has a
//!   constant as an operand.
//! - The formats are those of [`FORMATS`]. Each port has the unit's format two times in three, and
//!   otherwise one of its own. One input in three has one of the [`RANGES`].
//! - One unit in 6 has `--abs-error`, one in 6 `--flags`, one in 8 an `Nbits` accuracy, one in 4
//!   flushes subnormals, one in 10 has lanes, one in 4 another target and one in 6 a handshake.

use super::checks::{Counts, check_reference, check_samples};
use super::unvalidated;
use itertools::Itertools;
use quorad_hdl::syntax::{Builtin, Comparison, Infix};
use quorad_hdl::{Format, Operation, Options, build, remedy};
use quorad_sim::operands::Random;
use rayon::prelude::*;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

const COUNT: u64 = 300;
/// Each format, and how many times in a hundred it is drawn.
const FORMATS: [(&str, u32); 20] = [
    ("binary32", 30),
    ("binary16", 12),
    ("bfloat16", 12),
    ("binary64", 12),
    ("tf32", 2),
    ("e4m3fn", 2),
    ("e5m2", 2),
    ("sq1.15", 3),
    ("sq4.12", 4),
    ("sq8.8", 3),
    ("uq8.8", 2),
    ("uq0.16", 2),
    ("sq16.16", 4),
    ("sq2.30", 2),
    ("sq32.32", 2),
    ("u8", 1),
    ("s16", 2),
    ("s32", 1),
    ("u32", 1),
    ("s64", 1),
];
const RANGES: [&str; 7] = ["0:1", "-1:1", "0.5:2", "-8:8", "0.001:100", "1:1000", "0:inf"];
const CONSTANTS: [&str; 10] = ["1", "1", "2", "0.5", "3", "10", "0.1", "1e-5", "1.702", "pi"];
const POWERS: [&str; 7] = ["2", "2", "2", "3", "1.5", "-1.5", "(1/2.2)"];
const INPUTS: [&str; 4] = ["x", "u", "v", "w"];

fn weighted<T: Copy>(random: &mut Random, choices: &[(T, u32)]) -> T {
    let each = choices.iter().flat_map(|&(choice, weight)| [choice].repeat(weight as usize));
    random.pick(&each.collect_vec())
}

/// Every function of the language, with its number of arguments.
fn functions() -> Vec<(&'static str, usize)> {
    let unary = Builtin::NAMES.map(|(name, _)| (name, 1));
    [&unary[..], &Infix::CALLS.map(|(name, _)| (name, 2)), &[("if", 4)]].concat()
}

/// Writes the expressions of one formula.
struct Writer<'r> {
    random: &'r mut Random,
    /// The inputs and intermediate names so far, and those of them that are still to be used.
    names: Vec<String>,
    unused: Vec<String>,
    functions: Box<dyn Iterator<Item = (&'static str, usize)>>,
}

impl Writer<'_> {
    /// Writes an expression of this many operations.
    fn expression(&mut self, operations: u32) -> String {
        let Some(inner) = operations.checked_sub(1) else {
            let any = self.random.up_to(self.names.len() as u32 - 1) as usize;
            return self.unused.pop().unwrap_or_else(|| self.names[any].clone());
        };
        let kinds = [
            ("*", 24),
            ("+", 18),
            ("-", 10),
            ("/", 10),
            ("sqrt", 7),
            ("rsqrt", 4),
            ("^", 7),
            ("", 20),
        ];
        let (name, count) = match weighted(self.random, &kinds) {
            "" => self.functions.next().unwrap(),
            name @ ("sqrt" | "rsqrt" | "^") => (name, 1),
            operator => (operator, 2),
        };
        match (name, &self.arguments(count, inner)[..]) {
            ("^", [base]) => format!("({base}^{})", self.random.pick(&POWERS)),
            ("*" | "+" | "-" | "/", [a, b]) => format!("({a} {name} {b})"),
            ("if", [p, q, r, s]) => {
                format!("if({p} {} {q}, {r}, {s})", self.random.pick(&Comparison::SYMBOLS).0)
            }
            (_, arguments) => format!("{name}({})", arguments.join(", ")),
        }
    }

    /// Writes `count` arguments, among which the operations are shared at random.
    fn arguments(&mut self, count: usize, operations: u32) -> Vec<String> {
        let has_constant = count > 1 && self.random.one_in(4);
        let mut shares = vec![0; count - usize::from(has_constant)];
        for _ in 0..operations {
            let at = self.random.up_to(shares.len() as u32 - 1);
            shares[at as usize] += 1;
        }
        let mut arguments = shares.into_iter().map(|share| self.expression(share)).collect_vec();
        if has_constant {
            let at = self.random.up_to(count as u32 - 1) as usize;
            arguments.insert(at, self.random.pick(&CONSTANTS).to_owned());
        }
        arguments
    }
}

fn formula(seed: u64, random: &mut Random) -> String {
    let names =
        INPUTS[..random.between(1, 4) as usize].iter().map(|&name| name.to_owned()).collect_vec();
    let statements = random.between(1, 3);
    let mut shares = vec![1; statements as usize];
    for _ in statements..random.between(2, 8) {
        shares[random.up_to(statements as u32 - 1) as usize] += 1;
    }
    // Each seed starts one function further on, and its later functions are far apart in the list.
    let functions = Box::new(functions().into_iter().cycle().skip(seed as usize).step_by(17));
    let mut writer =
        Writer { random, functions, unused: names.iter().rev().cloned().collect(), names };
    if let [operations] = shares[..] {
        return writer.expression(operations);
    }
    let mut statements = shares.into_iter().enumerate().map(|(at, operations)| {
        let (name, expression) = (format!("t{}", at + 1), writer.expression(operations));
        if writer.random.up_to(4) < 3 {
            writer.names.push(name.clone());
            writer.unused.push(name.clone());
        }
        format!("{name} = {expression}")
    });
    statements.join("; ")
}

fn request(seed: u64) -> Options {
    let random = &mut Random::new(seed, 0);
    let mut options =
        unvalidated(&formula(seed, random), &format!("format {}", weighted(random, &FORMATS)));
    let formula = options.formula.clone().unwrap();
    let results = formula.results().map(|result| &result.name);
    let mut own_format = || random.one_in(3).then(|| weighted(random, &FORMATS));
    let ports = formula.inputs().iter().chain(results);
    let formats = ports.filter_map(|port| Some(format!("{port}={}", own_format()?)));
    let set = |options: &mut Options, key: &str, value: String| {
        if !value.is_empty() {
            options.set(key, &value).unwrap();
        }
    };
    set(&mut options, "port-format", formats.collect_vec().join(","));
    // A range is left out if the input's format has at most one number in it.
    let ranges = formula.inputs().iter().enumerate().filter_map(|(at, input)| {
        let range = random.one_in(3).then(|| format!("{input}={}", random.pick(&RANGES)))?;
        let mut ranged = options.clone();
        set(&mut ranged, "range", range.clone());
        let span = ranged.operand_span(Operation::FORMULA, at, options.formats[0])?;
        span.values().is_some_and(|values| values.lo < values.hi).then_some(range)
    });
    let ranges = ranges.collect_vec().join(",");
    set(&mut options, "range", ranges);
    let bits = options.result_formats().map(Format::normalized_fraction_bits).min().unwrap();
    for (odds, key, value) in [
        (6, "abs-error", random.between(8, 24).to_string()),
        (6, "flags", "true".to_owned()),
        (8, "accuracy", format!("{}bits", (2 * bits).div_ceil(3))),
        (4, "subnormals", "flush".to_owned()),
        (10, "lanes", random.between(2, 3).to_string()),
        (4, "target", random.pick(&["ecp5", "xc7", "ice40", "cyclonev", "asic"]).to_owned()),
        (6, "interface", random.pick(&["stream", "axis"]).to_owned()),
    ] {
        if random.one_in(odds) {
            set(&mut options, key, value);
        }
    }
    options
}

/// Builds a request or its remedy, and checks that unit. Also returns whether the request itself was
/// built.
fn attempt(options: &Options) -> Result<(bool, Counts), String> {
    let (is_built, unit) = match build(options) {
        Ok(unit) => (true, unit),
        Err(refusal) => {
            let advice = remedy(options, &refusal).ok_or(format!("no advice for: {refusal}"))?;
            println!("{}\n    {refusal}\n    {}", options.command_line(), advice.command_line());
            (false, build(&advice).map_err(|refusal| format!("the advice fails: {refusal}"))?)
        }
    };
    Ok((is_built, check_samples(&unit, 400)?))
}

fn assert_right_or_advised(seeds: Range<u64>) {
    let attempts = seeds.clone().into_par_iter().map(|seed| {
        let options = request(seed);
        let outcome = catch_unwind(AssertUnwindSafe(|| attempt(&options)));
        let outcome = outcome.unwrap_or_else(|_| Err("it panicked".to_owned()));
        outcome.map_err(|fault| format!("seed {seed}: {}\n    {fault}", options.command_line()))
    });
    let attempts: Vec<_> = attempts.collect();
    let (passed, faults): (Vec<_>, Vec<_>) = attempts.into_iter().partition_result();
    let built = passed.iter().filter(|(is_built, _)| *is_built).count();
    let counts: Counts = passed.iter().map(|&(_, counts)| counts).sum();
    println!(
        "of the seeds {seeds:?}, {built} were built, {} advised: {counts:?}",
        passed.len() - built
    );
    assert!(faults.is_empty(), "{} failed:\n{}", faults.len(), faults.join("\n"));
    assert!(counts.unsettled * 20 < counts.results && counts.unjudged * 100 < counts.results);
}

#[test]
fn the_requests_have_every_function_and_every_count_of_ports() {
    let requests = (0..COUNT).map(request).collect_vec();
    let texts = requests.iter().map(|options| options.formula.as_ref().unwrap()).join(" ");
    let words = texts.split(|c: char| !c.is_alphanumeric()).collect_vec();
    assert_eq!(functions().into_iter().find(|(name, _)| !words.contains(name)), None);
    let inputs = requests.iter().map(Options::operand_ports).counts();
    let results = requests.iter().map(Options::result_count).counts();
    assert!(
        (1..=4).all(|n| inputs[&n] >= 20) && (1..=3).all(|n| results[&n] >= 5),
        "{inputs:?} {results:?}"
    );
}

fn assert_the_reference_agrees(seeds: Range<u64>, count: u64) {
    let counts: Counts =
        seeds.into_par_iter().map(|seed| check_reference(&request(seed), count)).sum();
    println!("{counts:?}");
    assert!(counts.unsettled * 20 < counts.results && counts.unjudged * 50 < counts.results);
}

#[test]
fn the_reference_agrees_with_mpfr_on_a_few() {
    assert_the_reference_agrees(0..20, 100);
}

#[test]
#[ignore = "sweep"]
fn sweep_the_reference_agrees_with_mpfr_on_all() {
    assert_the_reference_agrees(0..COUNT, 200);
}

#[test]
#[ignore = "slow"]
fn twenty_are_right_or_refused_with_advice_that_works() {
    assert_right_or_advised(0..20);
}

#[test]
#[ignore = "sweep"]
fn sweep_the_first_hundred_are_right_or_refused_with_advice_that_works() {
    assert_right_or_advised(0..100);
}

#[test]
#[ignore = "sweep"]
fn sweep_the_second_hundred_are_right_or_refused_with_advice_that_works() {
    assert_right_or_advised(100..200);
}

#[test]
#[ignore = "sweep"]
fn sweep_the_third_hundred_are_right_or_refused_with_advice_that_works() {
    assert_right_or_advised(200..COUNT);
}

#[test]
#[ignore = "sweep"]
fn sweep_four_in_five_are_built() {
    let built = (0..COUNT).into_par_iter().filter(|&seed| build(&request(seed)).is_ok()).count();
    println!("{built} of {COUNT} were built");
    assert!(5 * built as u64 >= 4 * COUNT, "{built} of {COUNT}");
}
