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
use super::ports;
use super::replay::Replay;
use crate::prove::claim::part_name;
use crate::prove::number::{Binary, SmtNumber};
use crate::prove::query::{Assignment, implies};
use crate::prove::smt::all_of;
use crate::prove::{Claim, ModelCase, Verdict};
use indoc::formatdoc;
use itertools::Itertools;
use num_traits::ToPrimitive;
use quorad_hdl::{Format, Function, Graph, Signal, Subnormals};
use quorad_tables::Dyadic;
use std::collections::BTreeSet;
use std::iter::once;
use std::ops::RangeInclusive;

/// A subnormal or fixed-point result is shifted by a distance that depends on E. One claim covers
/// this many distances, because the solver's time grows much faster than their number.
const SHIFTS: usize = 8;

/// Returns the claims about the shell around a core that has this contract.
pub fn claims(case: &ModelCase<'_>, function: Function, contract: &CoreContract<'_>) -> Vec<Claim> {
    let exact = ExactResult::new(case.options, function, case.format, contract.finest());
    let cut = Cut {
        roots: contract.results(),
        operands: exact.operands(),
        known: all_of([contract.exponent(&exact), contract.conclusion(&exact)]),
        midpoint: contract.midpoint(),
        further_goal: contract.is_truncated(&exact, case.proof.places),
        ..Cut::at(case.graph, contract.free_nodes(case))
    };
    once(operands(case, &exact, contract)).chain(cut.claims(case, &exact)).collect()
}

/// The claim that the unpacker gives the core its significands, and the rounder its exponent.
fn operands(case: &ModelCase<'_>, exact: &ExactResult, contract: &CoreContract<'_>) -> Claim {
    let model = ports::inputs(case, case.graph, &contract.operands(), &BTreeSet::new());
    let premises = format!("{model}{}{}(assert ordinary)\n", exact.operands(), exact.reduction());
    let goal = all_of([
        contract.premise(exact),
        exact.premise(),
        contract.exponent(exact),
        exact.exponent_is_in_range(),
    ]);
    let statement = "unless the result is special, the core gets the operands' significands, and the \
                     rounder the result's exponent";
    let script = implies([&premises, "true", &goal], Replay::refuter(case));
    case.claim("operands", statement, Ok(script))
}

/// A model whose core has been cut out, and what is known in its place.
pub struct Cut<'g> {
    pub graph: &'g Graph,
    /// The nodes that may have any value.
    pub free: BTreeSet<usize>,
    /// The bits that the statements below read.
    pub roots: Signal,
    /// This defines `ordinary`, and whatever else the specification says of the operands alone.
    pub operands: String,
    /// What other claims have proved where the result is ordinary.
    pub known: String,
    /// The rounder relies on it that no exact result is an odd multiple of 2 to this power.
    pub midpoint: Option<i32>,
    /// What must hold besides the outputs being right.
    pub further_goal: String,
}

const STATEMENT: &str = "with the core's contract, the outputs meet the specification";

impl<'g> Cut<'g> {
    /// A cut of which nothing is known yet.
    pub fn at(graph: &'g Graph, free: BTreeSet<usize>) -> Self {
        let [known, further_goal] = ["true"; 2].map(String::from);
        Self {
            graph,
            free,
            roots: Vec::new(),
            operands: String::new(),
            known,
            midpoint: None,
            further_goal,
        }
    }

    fn goal(&self, case: &ModelCase<'_>) -> String {
        all_of([ports::are_right(case), self.further_goal.clone()])
    }

    /// The claim `shell` of a case of integers, whose `operands` are its whole specification.
    pub fn of_integers(&self, case: &ModelCase<'_>) -> Claim {
        let model = ports::all(case, self.graph, &self.roots, &self.free);
        let premises = format!("{model}{}(assert (=> ordinary {}))\n", self.operands, self.known);
        let script = implies([&premises, "ordinary", &self.goal(case)], Replay::refuter(case));
        case.claim("shell", STATEMENT, Ok(script))
    }

    /// Returns the claims `bounds`, `midpoints` if it is needed, and the parts of `shell`.
    pub fn claims(&self, case: &ModelCase<'_>, exact: &ExactResult) -> Vec<Claim> {
        let midpoints = self.midpoint.map(|lsb| {
            let statement = "no exact result of the core is a midpoint";
            case.claim("midpoints", statement, Ok(exact.midpoint_lemma(lsb)))
        });
        once(exact.bounds_claim(case)).chain(midpoints).chain(shells(case, exact, self)).collect()
    }
}

/// The claims that the outputs are right. Each covers one part of the result's exponents.
fn shells(case: &ModelCase<'_>, exact: &ExactResult, cut: &Cut<'_>) -> Vec<Claim> {
    let (q, x) = (exact.result("Q"), exact.significand("x"));
    let premises = formatdoc! {"
        {model}{operands}\
        (declare-const x Significand)
        (declare-const E Exponent)
        {value}{outputs}\
        ; What is proved of the unpacker, of the exact result, and of the core.
        (assert (=> ordinary (and
          {exponents}
          {bounds}
          {midpoint}
          {known})))
        ",
        model = ports::all(case, cut.graph, &cut.roots, &cut.free),
        operands = cut.operands,
        value = exact.value(),
        outputs = exact.specification(),
        exponents = exact.exponent_is_in_range(),
        bounds = exact.bounds(&q, &x),
        midpoint = cut.midpoint.map_or("true".into(), |lsb| exact.is_no_midpoint(lsb)),
        known = cut.known,
    };
    let claim = ["shell", STATEMENT, &premises, &cut.goal(case)];
    by_exponent(case, exact, (exact.exponents(), true), claim, || refuter(case, exact))
}

/// Splits the claim that `premises` imply `goal` into parts, by the value of `E`. It is split within these
/// `exponents`. If `are_all_reached` says that results reach all of them, each part must show that
/// some result falls in it. Otherwise it is enough that the whole claim has one. `refuter` makes
/// the judge of a counterexample.
pub fn by_exponent<Judge: Fn(&Assignment) -> Verdict + Send + Sync + 'static>(
    case: &ModelCase<'_>,
    exact: &ExactResult,
    (exponents, are_all_reached): (RangeInclusive<i32>, bool),
    [name, statement, premises, goal]: [&str; 4],
    refuter: impl Fn() -> Judge,
) -> Vec<Claim> {
    // Each part covers the exponents `start..end` between two edges. The highest part has no end,
    // and also covers the special results. The lowest has no start.
    let edges = once(None).chain(edges(exact, exponents).into_iter().map(Some)).chain([None]);
    let parts = edges.tuple_windows().enumerate().map(|(index, (end, start))| {
        let below =
            |edge| format!("(and ordinary {})", exact.exponent().below(&Binary::whole(edge)));
        let part =
            start.map(|edge| format!("(not {})", below(edge))).into_iter().chain(end.map(below));
        let part = all_of(part);
        let (premises, goal) = match are_all_reached {
            true => (format!("{premises}(assert {part})\n"), goal.to_owned()),
            false => (premises.to_owned(), format!("(=> {part} {goal})")),
        };
        let scope = match (start, end) {
            (None, None) => String::new(),
            (Some(start), None) => format!(", for special results and exponents from {start} up"),
            (Some(start), Some(end)) => format!(", for exponents from {start} to {}", end - 1),
            (None, Some(end)) => format!(", for exponents below {end}"),
        };
        case.claim(
            &part_name(name, index),
            &format!("{statement}{scope}"),
            Ok(implies([&premises, "ordinary", &goal], refuter())),
        )
    });
    parts.collect()
}

/// Returns the values of `E`, from high to low, at which the claim `shell` is split into parts.
/// They lie `SHIFTS` apart, over the exponents at which the rounder shifts the result.
fn edges(exact: &ExactResult, all: RangeInclusive<i32>) -> Vec<i32> {
    let top = match exact.result_format {
        Format::Float(_) if exact.options.subnormals == Subnormals::Flush => return Vec::new(),
        Format::Float(float) => float.min_exponent(),
        Format::Fixed(fixed) => fixed.integer_bits as i32 - 1,
    };
    let bits = precision(exact.result_format) as i32;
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
        let doubt = "the solver finds it false of an exact result that no operands were found to give; it \
                     chooses that result freely";
        replay.judge(assignment, others, doubt)
    }
}
