//! Makes the claims that a model's shell (its unpacking, special cases and rounding) is right. The
//! core, which approximates the quotient or root, is cut out: its results become free variables, of
//! which only its contract, a bound on their error, is assumed.
//!
//! The exact result is ±Q · 2^E. The claim `operands` shows that the unpacker gives the core its
//! significands and the rounder its exponent. `bounds` and `midpoints` are facts about Q. `shell`
//! assumes those three and the contract, and nothing else of either the core or the unpacker.

use super::contract::CoreContract;
use super::exact::ExactResult;
use super::formats::precision;
use super::number::{Binary, SmtNumber};
use super::ports;
use super::replay::Replay;
use crate::prove::query::{Assignment, BIT_BLASTING, implies};
use crate::prove::{Claim, ModelCase, Verdict};
use indoc::formatdoc;
use itertools::Itertools;
use num_traits::ToPrimitive;
use quorad_hdl::{Format, Function, Subnormals};
use quorad_tables::Dyadic;
use std::collections::BTreeSet;
use std::iter::once;

/// A subnormal or fixed-point result is shifted by a distance that depends on E. One claim covers
/// this many distances, because the solver's time grows much faster than their number.
const SHIFTS: usize = 8;

/// Returns the claims `operands`, `bounds`, `midpoints` if it is needed, and the parts of `shell`.
pub fn claims(case: &ModelCase<'_>, function: Function, contract: &CoreContract<'_>) -> Vec<Claim> {
    let exact = ExactResult::new(case.options, function, case.format, contract.finest());
    let statement = "the core's exact result stays clear of the next binade";
    let bounds = case.claim("bounds", statement, Ok(exact.bounds_lemma()));
    let midpoints = contract.midpoint().map(|lsb| {
        let statement = "no exact result of the core is a midpoint";
        case.claim("midpoints", statement, Ok(exact.midpoint_lemma(lsb)))
    });
    let lemmas = [operands(case, &exact, contract), bounds].into_iter().chain(midpoints);
    lemmas.chain(shells(case, &exact, contract)).collect()
}

/// The claim that the unpacker gives the core its significands, and the rounder its exponent.
fn operands(case: &ModelCase<'_>, exact: &ExactResult, contract: &CoreContract<'_>) -> Claim {
    let model = ports::inputs(case, &contract.operands(), &BTreeSet::new());
    let premises = format!("{model}{}{}(assert ordinary)\n", exact.operands(), exact.reduction());
    let parts = [contract.premise(exact), exact.premise(), contract.exponent(exact)];
    let goal = format!("(and {})", parts.join("\n  "));
    let statement = "unless the result is special, the core gets the operands' significands, and the \
                     rounder the result's exponent";
    let script = implies([&premises, "true", &goal], BIT_BLASTING, Replay::refuter(case));
    case.claim("operands", statement, Ok(script))
}

/// The claims that the outputs are right. Each covers one part of the result's exponents.
fn shells(case: &ModelCase<'_>, exact: &ExactResult, contract: &CoreContract<'_>) -> Vec<Claim> {
    let (q, x) = (exact.result("Q"), exact.significand("x"));
    let premises = formatdoc! {"
        {model}{operands}\
        (declare-const x Significand)
        (declare-const E Exponent)
        {value}{outputs}\
        ; What is proved of the unpacker, of the exact result, and of the core.
        (assert (=> ordinary (and
          {exponent}
          {bounds}
          {midpoint}
          {conclusion})))
        ",
        model = ports::all(case, &contract.results(), &contract.free_nodes(case)),
        operands = exact.operands(),
        value = exact.value(),
        outputs = exact.specification(),
        exponent = contract.exponent(exact),
        bounds = exact.bounds(&q, &x),
        midpoint = contract.midpoint().map_or("true".into(), |lsb| exact.is_no_midpoint(lsb)),
        conclusion = contract.conclusion(exact),
    };
    // Each part covers the exponents `start..end` between two edges. The highest part has no end,
    // and also covers the special results. The lowest has no start.
    let edges = once(None).chain(edges(exact).into_iter().map(Some)).chain([None]);
    let parts = edges.tuple_windows().enumerate().map(|(index, (end, start))| {
        let below =
            |edge| format!("(and ordinary {})", exact.exponent().below(&Binary::whole(edge)));
        let part =
            start.map(|edge| format!("(not {})", below(edge))).into_iter().chain(end.map(below));
        let premises = format!("{premises}(assert (and true {}))\n", part.format(" "));
        let scope = match (start, end) {
            (None, None) => String::new(),
            (Some(start), None) => format!(", for special results and exponents from {start} up"),
            (Some(start), Some(end)) => format!(", for exponents from {start} to {}", end - 1),
            (None, Some(end)) => format!(", for exponents below {end}"),
        };
        let goal = ports::are_right(case);
        case.claim(
            &if index == 0 { "shell".to_owned() } else { format!("shell-{index}") },
            &format!("with the core's contract, the outputs meet the specification{scope}"),
            Ok(implies([&premises, "ordinary", &goal], BIT_BLASTING, refuter(case, exact))),
        )
    });
    parts.collect()
}

/// Returns the values of `E`, from high to low, at which the claim `shell` is split into parts.
/// They lie `SHIFTS` apart, over the exponents at which the rounder shifts the result.
fn edges(exact: &ExactResult) -> Vec<i32> {
    let top = match exact.result_format {
        Format::Float(_) if exact.options.subnormals == Subnormals::Flush => return Vec::new(),
        Format::Float(float) => float.min_exponent(),
        Format::Fixed(fixed) => fixed.integer_bits as i32 - 1,
    };
    let (all, bits) = (exact.exponents(), precision(exact.result_format) as i32);
    // Edges near the ends of E's range are dropped. No result may reach those ends, and a part with
    // no result in it would leave its claim open.
    let inner = all.start() + 2..*all.end() - 1;
    let edges = (top - bits..=top).rev().step_by(SHIFTS).filter(|edge| inner.contains(edge));
    edges.filter(|_| bits > SHIFTS as i32).collect()
}

/// Judges a counterexample to `shell`, by looking for operands that give its exact result.
fn refuter(case: &ModelCase<'_>, exact: &ExactResult) -> impl Fn(&Assignment) -> Verdict + use<> {
    let (replay, exact) = (Replay::new(case), exact.clone());
    move |assignment| {
        let (wide, field) = (exact.wide, assignment.get("E").to_i32().unwrap_or(0));
        // This reads the bits of E as a two's complement number.
        let exponent = field - (field >> (wide.exponent_bits - 1) << wide.exponent_bits);
        let lsb = exponent - wide.fraction_bits as i32 - i32::from(exact.is_inverse());
        let result = Dyadic::new(assignment.get("Q"), lsb);
        let others = exact.operands_giving(&result, Replay::operands(assignment));
        let doubt = "z3 finds it false of an exact result that no operands were found to give; it \
                     chooses that result freely";
        replay.judge(assignment, others, doubt)
    }
}
