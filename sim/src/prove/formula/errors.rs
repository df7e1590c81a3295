//! Makes the claims that the errors of a formula's stages add up to little.
//!
//! Let C be the exact result of the last stage's core, and t the formula's exact magnitude on the same
//! scale. Every earlier error is a factor near 1, so t / C is an expression of `terms.rs`. `powers` shows
//! that it does not depend on the inputs, and `errors` then bounds it where they are all 1.

use super::operands::loss;
use super::stage::{leading, shortened};
use super::stages::{Stages, Supplier};
use super::terms::{Subterm, Terms, gappa_within};
use super::text::{Written, sum_as_input};
use crate::prove::query::{LINEAR, entails};
use crate::prove::{Claim, GAPPA, ModelCase, ProofScript, Verdict};
use indoc::formatdoc;
use itertools::{Itertools, izip};
use quorad_hdl::{Factor, Function};
use quorad_tables::{Dyadic, Interval};
use std::collections::HashMap;

/// Says that t - C is `relative · C + absolute`, for some numbers in those intervals. Both hold zero.
pub struct Nearness<'f> {
    /// What the rounder reads. For an input, a constant or a sum, C is its significand.
    pub factor: &'f Factor,
    pub relative: Interval,
    pub absolute: Interval,
    /// The last of these terms is t / C, apart from the losses in `dropped`.
    ratio: Terms,
    /// If the last stage is a product, the range of each factor and of what that has lost. Such a loss
    /// counts as an absolute error, which is the smaller one in the product's upper binade.
    dropped: Option<[[Interval; 2]; 2]>,
}

impl<'f> Nearness<'f> {
    pub fn new(stages: &Stages<'_>, text: &Written, factor: &'f Factor) -> Self {
        let (mut terms, mut values, mut dropped) = (text.terms.clone(), HashMap::new(), None);
        // An adder that the rounder reads is proved together with that, so it has no error here.
        let read = |terms: &mut Terms, values: &HashMap<_, _>, read: &Factor| {
            let source = match stages.supplier(read) {
                Supplier::Input(at, _) => terms.push(Subterm::Input(at)),
                Supplier::Constant(value) => terms.push(Subterm::Within(value.clone().into())),
                Supplier::Adder(adder) if std::ptr::eq(read, factor) => {
                    terms.push(sum_as_input(adder.index))
                }
                Supplier::Adder(adder) => {
                    let sum = terms.push(sum_as_input(adder.index));
                    terms.times(sum, Interval::one().widened(&adder.error).recip())
                }
                Supplier::Stage(at, _) => values[&at],
            };
            terms.times(source, Dyadic::pow2(read.scale).into())
        };
        for (at, stage) in stages.behind(std::slice::from_ref(factor)) {
            let is_last = matches!(stages.supplier(factor), Supplier::Stage(last, _) if last == at);
            let taps = || izip!(&stage.value.operands, &stage.operands);
            let mut losses = taps()
                .map(|(factor, tap)| Interval::new(Dyadic::zero(), loss(stages, factor, tap)))
                .collect_vec();
            if is_last && stage.unit.is_none() {
                dropped = Some([0, 1].map(|at| {
                    let (range, lost) = (
                        &stage.operands[at].range,
                        std::mem::replace(&mut losses[at], Interval::zero()),
                    );
                    [range.clone(), lost.scaled(leading(&range.hi))]
                }));
            }
            let operands = izip!(&stage.value.operands, losses).map(|(factor, lost)| {
                let whole = read(&mut terms, &values, factor);
                terms.times(whole, Interval::one() - lost)
            });
            let operands = operands.collect_vec();
            let mut exact = match stage.model.core {
                None => terms.push(Subterm::Product(operands[0], operands[1])),
                Some(Function::Div | Function::Rem) => {
                    terms.push(Subterm::Quotient(operands[0], operands[1]))
                }
                Some(Function::Sqrt | Function::Rsqrt) => terms.push(Subterm::Root(operands[0])),
                Some(Function::Recip) => operands[0],
            };
            if matches!(stage.model.core, Some(Function::Recip | Function::Rsqrt)) {
                let one = terms.push(Subterm::Within(Interval::one()));
                exact = terms.push(Subterm::Quotient(one, exact));
            }
            // The estimate is the exact result plus an error, and so that result times 1 + error / result.
            if !is_last {
                exact = terms.times(exact, Interval::one() + &stage.error * stage.exact.recip());
            }
            values.insert(at, exact);
        }
        let computed = read(&mut terms, &values, factor);
        terms.push(Subterm::Quotient(text.magnitude, computed));

        let ratio = terms.at_ones();
        let absolute = dropped.as_ref().map_or(Interval::zero(), |[[x, x_lost], [n, n_lost]]| {
            (x_lost * (n + n_lost) + n_lost * x) * &ratio
        });
        let [relative, absolute] = [ratio - Interval::one(), absolute]
            .map(|error| shortened(&error.hull(&Interval::zero())));
        Self { factor, relative, absolute, ratio: terms, dropped }
    }

    /// Returns the claims `powers` and `errors`.
    pub fn claims(&self, case: &ModelCase<'_>, prefix: &str) -> [Claim; 2] {
        let (logarithms, last) = self.ratio.logarithms();
        let powers = entails(&logarithms, &format!("(= {last} 0.0)"), LINEAR);
        let statement = "the operators raise each input to the same power as the formula does";
        let judge = |printed: &str, _: &_| match printed.trim() {
            "" => Verdict::Proved,
            _ => Verdict::unclear(printed),
        };
        let errors = ProofScript::new("Gappa", "gappa prints nothing", judge)
            .file("errors.gappa", self.gappa())
            .run(GAPPA, &["errors.gappa"]);
        let error = self.relative.magnitude();
        let bound = format!(
            "before the last core, the errors come to at most {error} of the formula's value"
        );
        [
            case.claim(&format!("{prefix}powers"), statement, Ok(powers)),
            case.claim(&format!("{prefix}errors"), &bound, Ok(errors)),
        ]
    }

    fn gappa(&self) -> String {
        let (definitions, mut hypotheses, ratio) = self.ratio.in_gappa();
        let mut goals = vec![gappa_within(&format!("{ratio} - 1"), &self.relative)];
        if let Some(ranges) = &self.dropped {
            let variables = izip!(["x", "x_lost", "n", "n_lost"], ranges.as_flattened());
            hypotheses.extend(variables.map(|(name, range)| gappa_within(name, range)));
            let lost = format!("(x_lost * (n + n_lost) + n_lost * x) * {ratio}");
            goals.push(gappa_within(&lost, &self.absolute));
        }
        formatdoc! {"
            # {ratio} is the formula's exact value over the last core's, where every input is 1.
            # Each variable is a constant, an input, or the effect of one error.
            #@ -Eprecision=400 -Eno-auto-dichotomy -Wno-unbound-variable

            {definitions}
            {{
              {hypotheses}
              ->
              {goals}
            }}
            ",
            hypotheses = hypotheses.join(" /\\\n  "),
            goals = goals.join(" /\\\n  "),
        }
    }
}
