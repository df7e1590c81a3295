//! Plants single faults in a model. The reference says which of them give a wrong result, and none of those
//! may be proved.

use super::reports;
use itertools::Itertools;
use quorad_hdl::{Bit, Graph, Op, Unit, value_of};
use quorad_sim::Outcome;
use quorad_sim::operands::{Random, Samples};
use quorad_sim::prove::{Claim, ModelCase, Status, model_claims};
use quorad_sim::reference::Reference;

/// How many operations are run to find a wrong result.
const TRIALS: u64 = 400;

/// The claims that are not proved, each with the reason.
pub fn unproved(claims: &[Claim]) -> Vec<String> {
    let unproved = reports(claims).into_iter().filter(|report| report.status != Status::Proved);
    unproved.map(|report| format!("{}: {}", report.name, report.detail.unwrap())).collect()
}

fn files(claim: &Claim) -> Option<&[(&str, Vec<u8>)]> {
    Some(&claim.script.as_ref().ok()?.files)
}

/// Asserts that each model of these units is proved.
pub fn assert_models_proved(units: impl IntoIterator<Item = Unit>) {
    let mut faults = units.into_iter().flat_map(|unit| {
        let claims = ModelCase::all(&unit).iter().flat_map(model_claims).collect_vec();
        let claims = claims.into_iter().unique_by(|claim| {
            files(claim).map(|files| files.iter().map(|(_, text)| text.clone()).collect_vec())
        });
        let line = unit.options.command_line();
        unproved(&claims.collect_vec()).into_iter().map(move |fault| format!("{line}: {fault}"))
    });
    assert_eq!(faults.join("\n"), "");
}

/// The name of the first claim about `changed` that is not proved. It skips those that `case` has too.
pub fn first_unproved(case: &ModelCase<'_>, changed: &ModelCase<'_>) -> Option<String> {
    let before = model_claims(case);
    let is_new = |claim: &Claim| before.iter().all(|old| files(old) != files(claim));
    let fails = |claim: &Claim| !unproved(std::slice::from_ref(claim)).is_empty();
    model_claims(changed).into_iter().filter(is_new).find(fails).map(|claim| claim.name)
}

fn gives_a_wrong_result(case: &ModelCase<'_>, graph: &Graph) -> bool {
    let (options, reference) = (case.options, Reference::new(case.options));
    let operations = Samples::new(options, 1).take(TRIALS).into_iter();
    operations.filter(|it| it.op == case.op).any(|operation| {
        let values = graph.evaluate(|port| match (options.operand_position(port), port) {
            (Some(at), _) => operation.operands[at].into(),
            (_, "op") => operation.op.code().into(),
            _ => (operation.mode as u8).into(),
        });
        let read =
            |port| graph.output(port).map_or(0, |bits| value_of(bits, &values).try_into().unwrap());
        let results: Vec<u128> =
            (0..options.result_count()).map(|at| read(options.result_name(at))).collect();
        reference.allows(&operation, Outcome::new(&results, read("flags") as u8)) == Some(false)
    })
}

/// Ties one bit that a node reads to a constant.
fn with_a_fault(graph: &Graph, random: &mut Random) -> (Graph, String) {
    let mut graph = graph.clone();
    let gates = graph.nodes.iter().positions(|node| node.op != Op::Input).collect_vec();
    let id = random.pick(&gates);
    let node = &mut graph.nodes[id];
    let input = random.up_to(node.inputs.len() as u32 - 1) as usize;
    let at = random.up_to(node.inputs[input].len() as u32 - 1) as usize;
    let bit = Bit::constant(random.one_in(2));
    node.inputs[input][at] = bit;
    let fault = format!("bit {at} of operand {input} of n{id} ({}) is {bit:?}", node.name);
    (graph, fault)
}

/// Asserts that none of `count` harmful faults in the last case of a unit of one format is proved. Returns
/// the names of the claims that found them.
pub fn assert_faults_found(unit: &Unit, count: usize) -> Vec<String> {
    let case = ModelCase::all(unit).pop().unwrap();
    assert!(!gives_a_wrong_result(&case, case.graph));
    let random = &mut Random::new(1, 1);
    let faults = std::iter::repeat_with(|| with_a_fault(case.graph, random));
    let harmful = faults.filter(|(graph, _)| gives_a_wrong_result(&case, graph)).take(count);
    let found = harmful.map(|(graph, fault)| {
        let name = first_unproved(&case, &ModelCase { graph: &graph, ..case });
        name.unwrap_or_else(|| panic!("{} is proved though {fault}", unit.options.command_line()))
    });
    found.collect()
}
