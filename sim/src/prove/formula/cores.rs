//! Makes the claims that the core of a formula's stage keeps its contract. An iteration and a product have
//! those of `../core`, and a recurrence has an induction. A table of every result is compared with a list.

use super::held::with_usual_ports;
use super::stage::Stage;
use crate::prove::number::{Binary, SmtNumber};
use crate::prove::query::{Lemma, all_hold, implies, is_false};
use crate::prove::shell::ExactResult;
use crate::prove::smt::{self, all_of};
use crate::prove::{Claim, ModelCase, core, recurrence};
use indoc::formatdoc;
use itertools::{Itertools, chain};
use quorad_hdl::Function;
use quorad_tables::Interval;
use std::collections::BTreeSet;

/// Returns the claims that prove [`Stage::known`] from [`Stage::assumptions`].
pub fn claims(case: &ModelCase<'_>, stage: &Stage<'_>) -> Vec<Claim> {
    let case = &stage.case(case);
    let Some(unit) = &stage.unit else {
        return chain!(core::of_product(case, &stage.derivation), least(case, stage)).collect();
    };
    let of_core = match (&stage.derivation.window, &stage.derivation.induction) {
        (Some(_), _) => core::claims(case),
        (None, Some(induction)) => {
            let (graph, exact) = (&with_usual_ports(case, 0), unit.result("Q"));
            let n = if unit.core == Function::Div {
                Binary::read(stage.operands[0])
            } else {
                Binary::whole(1)
            };
            let core = recurrence::InnerCore {
                function: unit.core,
                operands: ([n, stage.x()], stage.operand_bits()),
                assumptions: stage.assumptions(),
                exact: (significands(stage, unit), exact.clone(), stage.exact.clone()),
                bounds: unit.bounds(&exact, &stage.x()),
                contract: (stage.known(&exact), stage.results()),
            };
            core.claims(&ModelCase { graph, ..*case }, induction)
        }
        (None, None) => vec![listed(case, stage, unit)],
    };
    chain!(of_core, [unit.bounds_claim(case)]).collect()
}

/// Defines `x` and `n` as the stage's taps, and declares their exact result `Q`.
fn significands(stage: &Stage<'_>, unit: &ExactResult) -> String {
    let (lsb, width) = (-(unit.wide.fraction_bits as i32), unit.wide.fraction_bits + 2);
    formatdoc! {"
        (define-sort Significand () (_ BitVec {width}))
        (define-fun x () Significand {x})
        (define-fun n () Significand {n})
        (declare-const Q Significand)
        ",
        x = stage.x().bits(lsb, width),
        n = Binary::read(stage.operands[0]).bits(lsb, width),
    }
}

/// The claim that each word of a table of every result is near enough to the exact one.
fn listed(case: &ModelCase<'_>, stage: &Stage<'_>, unit: &ExactResult) -> Claim {
    let graph = &with_usual_ports(case, 0);
    // The table's address is cut off. That is whatever the core reads of the logic before x.
    let before = smt::support(graph, &stage.operand_bits(), &BTreeSet::new());
    let address = &smt::support(graph, &stage.results(), &before) & &before;
    let model = smt::cone(graph, &[stage.operand_bits(), stage.results()].concat(), &address);
    let script = unit.listed().map(|(from_list, list_is_right)| {
        let premises = format!(
            "{model}{}{}(define-fun ordinary () Bool true)\n(assert {})\n",
            significands(stage, unit),
            unit.definition(),
            all_of([stage.assumptions(), from_list]),
        );
        implies(
            [&premises, "true", &all_of([stage.known(&unit.result("Q")), list_is_right])],
            is_false,
        )
    });
    let statement = "each stored result is within its error bound";
    case.claim("table", statement, script.ok_or("its exact results are too many to list".into()))
}

/// The claim that a truncated product is not below the exact one's binade. Its error bound leaves that
/// in doubt only where both factors are near their least, and there a solver can multiply them.
fn least(case: &ModelCase<'_>, stage: &Stage<'_>) -> Option<Claim> {
    let doubtful = stage.binade() - &stage.error.lo;
    (stage.exact.lo < doubtful).then_some(())?;
    let small = [0, 1].map(|at| {
        let (tap, other) = (stage.operands[at], stage.operands[1 - at]);
        let most = doubtful.div_ceil(&other.range.lo, tap.signal.len() as u32 + 1);
        Binary::read(tap).is_within(&Interval::new(tap.range.lo.clone(), most))
    });
    let (graph, factors) = (&with_usual_ports(case, 0), stage.operand_bits());
    let roots = chain!(&factors, &stage.estimate.signal).copied().collect_vec();
    let model = smt::cone(graph, &roots, &smt::sources(graph, &factors));
    let lemma = Lemma {
        subject: "the least factors".into(),
        premises: format!("{model}(assert {})\n", all_of(small)),
        goal: Binary::constant(&stage.binade()).at_most(&stage.digits()),
    };
    let statement = "the truncated product stays in the binades of the exact one";
    Some(case.claim("least", statement, Ok(all_hold(&[lemma]))))
}
