//! Writes a *derivation*, the recorded steps of a unit's error proof, as a script for Gappa. That
//! is a prover which shares no code with quorad.
//!
//! The script defines each value by the formula and the rounding that were built, and gives Gappa
//! none of the bounds that quorad derived from them. It states only the ranges of the operands and
//! the exact result, the table's range and error, and each sum's lowest column and omitted bits.
//! An elementary function also states what its range reduction loses, and the range of its slope.

use crate::bound::{Aspect, Bound, Derivation, Expr, ProofStep, StepSource, Tap, Window};
use crate::unit::{Proof, ResultPlaces};
use itertools::Itertools;
use quorad_tables::{Dyadic, Interval};

/// What the script of an elementary function says of its further premises.
const REDUCTION: &str = "\
    # Also given: what the range reduction loses, and how the exact result follows from that.\n\
    # By the mean value theorem, an error d in x moves F by slope * d. The slope's range is given.\n";

/// Writes a number exactly, in Gappa's notation.
fn number(value: &Dyadic) -> String {
    match value.lsb() {
        Some(lsb @ ..0) => format!("{}b{lsb}", value.units(lsb)),
        _ => value.units(0).to_string(),
    }
}

/// Writes a formula in Gappa's notation.
fn text(expr: &Expr) -> String {
    expr.spelled(number)
}

/// Writes the statement that `expr` lies in `range`.
fn within(expr: &Expr, range: &Interval) -> String {
    format!("{} in [{}, {}]", text(expr), number(&range.lo), number(&range.hi))
}

/// A line of a script that defines a symbol, or that the script takes for granted.
pub enum Premise {
    /// The symbol is this formula.
    Equals(Expr, Expr),
    /// The symbol is this formula, rounded down to a multiple of 2^n, where n is the last field.
    RoundsDown(Expr, Expr, i32),
    /// The formula lies in this interval.
    Within(Expr, Interval),
    /// The formula is a multiple of 2^n, where n is the last field.
    OnGrid(Expr, i32),
}

/// A Gappa script, and all that it defines and assumes, so that another tool can check that the
/// assumptions can hold. Gappa itself proves any claim from impossible ones.
pub struct GappaScript {
    pub text: String,
    /// Each definition comes before the definitions that use it.
    pub premises: Vec<Premise>,
}

/// The sections of a script, while its steps are being added.
#[derive(Default)]
struct Script {
    premises: Vec<Premise>,
    definitions: Vec<String>,
    hypotheses: Vec<String>,
    goals: Vec<String>,
    /// Identities that help Gappa, each as its left and right side. It warns of any that is false.
    hints: Vec<(Expr, Expr)>,
}

impl Script {
    /// Writes a premise as a definition or a hypothesis, and records it. Every premise goes through
    /// here, so `premises` is complete.
    fn assume(&mut self, premise: Premise) {
        match &premise {
            Premise::Equals(symbol, expr) => {
                // Gappa warns of a second name for one number, so a copy is written as a product.
                let factor = if matches!(expr, Expr::Symbol(..)) { "1 * " } else { "" };
                self.definitions.push(format!("{symbol} = {factor}{};", text(expr)));
            }
            Premise::RoundsDown(symbol, expr, lsb) => {
                self.definitions.push(format!("{symbol} = fixed<{lsb}, dn>({});", text(expr)));
            }
            Premise::Within(expr, range) => self.hypotheses.push(within(expr, range)),
            Premise::OnGrid(expr, lsb) => self.hypotheses.push(format!("@FIX({expr}, {lsb})")),
        }
        self.premises.push(premise);
    }

    fn define(&mut self, symbol: &Expr, expr: &Expr) {
        self.assume(Premise::Equals(symbol.clone(), expr.clone()));
    }

    /// Assumes the range and the last bit's weight of a value that the script does not define. Both
    /// come from its `tap`, which describes the wires that carry it.
    fn given(&mut self, symbol: &Expr, tap: &Tap) {
        self.assume(Premise::Within(symbol.clone(), tap.range.clone()));
        self.assume(Premise::OnGrid(symbol.clone(), tap.lsb));
    }

    /// Defines one value and its errors, and claims that it fits its bits.
    fn step(&mut self, step: &ProofStep) {
        // These make the symbols for the value, its exact sum, its truncation error (value - sum),
        // and its absolute and relative errors against the quantity that it approximates.
        let [v, sum, cut, absolute, relative] =
            [Aspect::Itself, Aspect::Sum, Aspect::Cut, Aspect::Absolute, Aspect::Relative]
                .map(|aspect| move || step.symbol(aspect));
        self.definitions.push(format!("\n# {}: {} bits", step.name, step.width));
        match &step.origin {
            StepSource::Table { relative: range } => {
                self.given(&v(), &step.tap);
                self.assume(Premise::Within(absolute(), step.error.clone()));
                self.assume(Premise::Within(relative(), range.clone()));
            }
            StepSource::Reduction => self.given(&v(), &step.tap),
            StepSource::Recurrence => unreachable!("a recurrence makes no claim"),
            StepSource::Sum { expr, truncation } => {
                self.define(&sum(), expr);
                if !truncation.is_exact() {
                    // The value is `sum + omitted + bias`, rounded down. `omitted` is the bounded
                    // error of the partial products and columns that are not built.
                    let [omitted, added] = ["omitted", "added"]
                        .map(|suffix| Expr::symbol(&format!("{}_{suffix}", step.name)));
                    let bias = Expr::number(&truncation.bias);
                    self.define(&added, &(sum() + omitted.clone() + bias.clone()));
                    self.assume(Premise::RoundsDown(v(), added.clone(), step.lsb));
                    self.define(&cut(), &(v() - sum()));
                    self.assume(Premise::Within(omitted.clone(), truncation.omitted.clone()));
                    self.assume(Premise::OnGrid(added.clone(), truncation.cut));
                    self.hints.push((cut(), v() - added + omitted + bias));
                }
                // Its higher bits are never computed, so it has to fit in those that are.
                self.goals.push(within(&v(), &step.tap.capacity()));
            }
        }
        // Define the errors, if the value approximates an exact quantity.
        if let Some(quantity) = &step.stands_for {
            let exact = || quantity.bound.expr.clone();
            self.define(&absolute(), &(v() - exact()));
            let mut hints = vec![(absolute(), sum() - exact() + cut())];
            // A result that may be zero has no relative error.
            if quantity.bound.range.lo.is_positive() {
                self.define(&relative(), &(absolute() / exact()));
                hints.push((relative(), (sum() - exact()) / exact() + cut() / exact()));
            }
            // The hints split off the truncation, so an exact sum needs none.
            if sum() != v() {
                self.hints.extend(hints);
            }
        }
        self.hints.extend(step.identities.iter().cloned());
    }

    /// Claims that `error` lies inside `limits`. Gappa's intervals are closed, so each limit other
    /// than zero moves inward, by at most a sixteenth of its distance from the `proved` error.
    fn claim(&mut self, error: &Expr, proved: &Interval, limits: &Interval) {
        let margin = |limit: &Dyadic, end: &Dyadic| match (limit - end).floor_log2() {
            Some(room) if !limit.is_zero() => Dyadic::pow2(room - 4),
            _ => Dyadic::zero(),
        };
        let lo = &limits.lo + margin(&limits.lo, &proved.lo);
        let hi = &limits.hi - margin(&limits.hi, &proved.hi);
        self.goals.push(within(error, &Interval::new(lo, hi)));
    }

    /// Claims the error bounds that `proof` states, of the `last` estimate once it is truncated to the
    /// result's places.
    fn claim_stated(&mut self, proof: &Proof, last: &ProofStep) -> Option<()> {
        let ResultPlaces { kept, packed, is_relative } = proof.places?;
        let Bound { expr: exact, range } = &last.stands_for.as_ref()?.bound;
        let leading = range.lo.floor_log2()?;
        let (estimate, lsb) = (Expr::symbol(&last.name), leading - kept as i32);
        let [mut error, mut relative] =
            [Aspect::Absolute, Aspect::Relative].map(|it| last.symbol(it));
        if lsb > last.lsb {
            let result = Expr::symbol("result");
            self.assume(Premise::RoundsDown(result.clone(), estimate, lsb));
            let whole = result - exact.clone();
            (relative, error) = (whole.clone() / exact.clone(), whole);
        }
        let around_zero = |bound: f64| Interval::zero().widened(&Dyadic::from_f64(bound));
        let ulps = around_zero(proof.error_bound_ulp).scaled(leading - packed as i32);
        self.goals.push(within(&error, &ulps));
        let bound = proof.relative_error_bound.filter(|_| is_relative);
        self.goals.extend(bound.map(|bound| within(&relative, &around_zero(bound))));
        Some(())
    }
}

/// Writes a Gappa script that claims the bound on which the final rounding rests. Returns `None` if
/// there is no such bound, as when every operand was checked or a recurrence keeps an exact
/// remainder.
pub fn gappa(proof: &Proof) -> Option<String> {
    let (derived, ..) = proof.derived.as_ref().filter(|_| !proof.steps.is_empty())?;
    Some(gappa_script(proof, &derived.derivation)?.text)
}

/// Like [`gappa`], but for any `derivation` of the operation that `proof` is about.
pub fn gappa_script(proof: &Proof, derivation: &Derivation) -> Option<GappaScript> {
    let Derivation { operands, free, relations, steps, window, claims, .. } = derivation;
    if window.is_none() && claims.is_empty() {
        return None;
    }
    let last = steps.iter().rfind(|step| step.stands_for.is_some()).or(steps.last())?;

    // State what is given, and define each step.
    let mut script = Script::default();
    for (symbol, expr) in relations {
        script.define(symbol, expr);
    }
    for (symbol, tap) in operands {
        script.given(symbol, tap);
    }
    for unknown in free {
        script.assume(Premise::Within(unknown.expr.clone(), unknown.range.clone()));
    }
    for step in steps {
        script.step(step);
    }

    // State the goals. Some elementary functions end in a product or a sum that is then truncated.
    // For those, the claim is that its relative error is not negative, and is below the least
    // relative size of the result's last place. Truncating then gives a faithful result.
    for (error, limits) in claims {
        script.claim(&error.expr, &error.range, limits);
    }
    // A window is the interval in which the final rounding needs the last value's error to lie. It
    // also needs that value to be a multiple of 2^lsb.
    if let Some(Window { lsb, errors }) = window {
        script.claim(&last.symbol(Aspect::Absolute), &last.error, errors);
        // Claim that only of a sum. A table's value has it as a hypothesis, and Gappa warns of a
        // goal that is one too.
        if matches!(last.origin, StepSource::Sum { .. }) {
            script.goals.insert(0, format!("@FIX({}, {lsb})", last.name));
        }
    }

    let is_stated = script.claim_stated(proof, last).is_some();

    // Print the script.
    let quantities = steps.iter().filter_map(|step| step.stands_for.as_ref());
    let meanings = quantities.map(|exact| format!(" {} is {}.", exact.bound.expr, exact.meaning));
    // An identity holds only where no divisor is zero, and Gappa warns unless the hint says so.
    let defined = script.premises.iter().filter_map(|premise| match premise {
        Premise::Equals(_, expr) => Some(expr),
        _ => None,
    });
    let formulas = defined.chain(script.hints.iter().flat_map(|(left, right)| [left, right]));
    let nonzero = formulas.flat_map(Expr::divisors).map(|divisor| text(divisor) + " <> 0");
    let divisors = nonzero.unique().join(", ");
    let condition = if divisors.is_empty() { divisors } else { format!(" {{ {divisors} }}") };
    let hint = |(left, right): &_| format!("{} -> {}{condition};", text(left), text(right));
    let text = format!(
        "# {op} on {format}: {summary}.\n\
         # Check it with gappa, which must exit with 0 and print nothing.\n\
         # The operands are significands.{meanings}\n\
         # Given: their ranges, the table's range and error, each sum's lowest column and omissions.\n\
         {reduction}\
         # Claim: each value fits its bits, and the error of {name} is inside the limits\n\
         # that the final rounding needs.{stated}\n\
         # Generated files carry no conditions.\n\
         #@ -Eprecision=400 -Eno-auto-dichotomy -Echange-threshold=0 -Wno-unbound-variable\n\n\
         {definitions}\n\n{{\n  {hypotheses}\n  ->\n  {goal}\n}}\n\n{hints}\n",
        op = proof.op,
        format = proof.format,
        summary = proof.summary,
        meanings = meanings.unique().format(""),
        reduction = if derivation.is_reduced() { REDUCTION } else { "" },
        stated =
            if is_stated { " The result keeps the bound that the datasheet states." } else { "" },
        name = last.name,
        definitions = script.definitions.iter().format("\n"),
        hypotheses = script.hypotheses.iter().format(" /\\\n  "),
        goal = script.goals.iter().format(" /\\\n  "),
        hints = script.hints.iter().map(hint).format("\n"),
    );
    Some(GappaScript { text, premises: script.premises })
}
