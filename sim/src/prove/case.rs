//! Splits a unit into the cases that are proved one at a time. A case is one operation on one
//! format.
//!
//! Each case has a model, which is the untimed graph in which its error bound was derived. The
//! model's core is the part that approximates the quotient or the root of the significands.

use super::claim::{Claim, ProofScript};
use super::loops::{Route, whole_loop};
use crate::operands::Samples;
use itertools::Itertools;
use num_bigint::BigUint;
use quorad_hdl::{
    Derivation, Format, Function, Graph, Induction, LoopCycles, LoopModel, Operation, Options,
    Proof, ProofStep, Reuse, Role, Signal, Unit,
};

/// No search for operands of some kind tries more than these.
const MOST_SAMPLES: u64 = 10_000;

/// One operation on one format, with its model.
#[derive(Clone, Copy)]
pub struct ModelCase<'u> {
    /// The request that the model was built for. It is the unit's own, or one that implies it.
    pub options: &'u Options,
    pub op: Operation,
    pub format: Format,
    pub proof: &'u Proof,
    /// The proofs of all the unit's cases.
    pub proofs: &'u [Proof],
    /// The model. Its ports may be narrower than the module's, and are then their low bits. A
    /// formula of several operators has no single derivation, so its model is the unit's function.
    pub graph: &'u Graph,
    /// The quotient or root that the model's core computes, and the derivation that locates the
    /// core's values in the graph. Below, n is the dividend's significand, and x is that of the
    /// divisor or of the only operand.
    ///
    /// A core may assume that its `operands` lie in their ranges, that n / x is in [1, 2), and that
    /// x equals its table's `address`. Its contract is then that its last estimate, minus the exact
    /// result, lies strictly inside the `window` of errors that the rounder tolerates, and that any
    /// `remainder` has that error's sign.
    pub core: Option<(Function, &'u Derivation)>,
    /// The states of the core, if that is a digit recurrence.
    pub induction: Option<&'u Induction>,
    pub looped: Option<Looped<'u>>,
}

/// The loop of an iterative unit, which is that unit's model.
#[derive(Clone, Copy)]
pub struct Looped<'u> {
    pub model: &'u LoopModel,
    pub route: Route,
    /// The cycles that the case spends in it.
    pub cycles: LoopCycles,
}

impl<'u> ModelCase<'u> {
    /// Returns one case for each of the unit's proofs.
    pub fn all(unit: &'u Unit) -> Vec<Self> {
        let case_of = |proof: &'u Proof| {
            // The model of one of a unit's parts would not have the unit's codes for its formats.
            let is_whole = unit.options.parts().len() == 1;
            let model = proof.model().filter(|model| model.core.is_some() && is_whole);
            let looped = match &unit.reuse {
                Reuse::Loop(model) => {
                    let is_it = |kind| kind == (proof.format, proof.op);
                    let at = unit.options.kinds().position(is_it).expect("the unit serves it");
                    let route = Route::AsNeeded { has_lanes: unit.lanes() > 1 };
                    Some((
                        Looped { model, route, cycles: model.phases.cycles[at] },
                        &model.phases.inductions[at],
                    ))
                }
                _ => None,
            };
            let model = model.filter(|_| looped.is_none());
            let unrolled = model
                .filter(|_| !proof.steps.is_empty())
                .and_then(|model| model.derivation.induction.as_ref());
            Self {
                induction: looped.map(|(_, induction)| induction).or(unrolled),
                looped: looped.map(|(looped, _)| looped),
                options: proof.stricter_request.as_deref().unwrap_or(&unit.options),
                op: proof.op,
                format: proof.format,
                proof,
                proofs: &unit.proofs,
                graph: model.map_or(&unit.function, |model| model.graph),
                // A proof with no steps, as where saturation hides the core, gets no core. No
                // contract is proved of that core, so none may be assumed.
                core: (model.filter(|_| !proof.steps.is_empty()))
                    .and_then(|model| Some((model.core?, model.derivation))),
            }
        };
        unit.proofs.iter().map(case_of).collect()
    }

    /// The bits that the rounder reads of every core in the model.
    pub fn core_results(&self) -> Signal {
        let models = self.proofs.iter().filter_map(Proof::model);
        let results =
            models.filter(|model| std::ptr::eq(model.graph, self.graph)).flat_map(|model| {
                let Derivation { steps, window, induction, .. } = model.derivation;
                let remainder = steps.iter().find(|step| step.name == "remainder");
                let estimates = window.iter().flat_map(move |_| {
                    remainder.into_iter().chain([last_estimate(model.derivation)])
                });
                let state = induction
                    .iter()
                    .filter_map(|induction| induction.states.last())
                    .map(|last| &last.state);
                estimates
                    .map(|step| &step.tap.signal)
                    .chain(state)
                    .chain([&model.exponent.0.signal])
            });
        results.flatten().copied().collect()
    }

    /// Test operations of this case, each as the values of the unit's ports.
    pub fn samples(&self) -> impl Iterator<Item = Vec<(Role, u128)>> {
        let options =
            Options { ops: vec![self.op], formats: vec![self.format], ..self.options.clone() };
        let samples = Samples::new(&options, 1);
        (0..MOST_SAMPLES).map(move |index| {
            let operands = samples.case(index).operands.into_iter().enumerate();
            let operands = operands
                .map(|(at, bits)| (Role::Operand(at), bits ^ self.options.box_mask(self.format)));
            operands.chain(self.codes().map(|(role, code)| (role, code.into()))).collect()
        })
    }

    /// Evaluates `graph`, which has some of the unit's ports, on one of [`Self::samples`].
    pub fn evaluate(&self, graph: &Graph, ports: &[(Role, u128)]) -> Vec<BigUint> {
        let port = |name: &str| ports.iter().find(|(role, _)| role.name_in(self.options) == name);
        graph.evaluate(|name| port(name).map_or(0, |&(_, value)| value).into())
    }

    /// The model as one graph, from the ports to the results.
    pub fn whole_graph(&self) -> Graph {
        self.looped.map_or_else(
            || self.graph.clone(),
            |looped| whole_loop(looped.model, self.graph, looped.route),
        )
    }

    /// Whether it follows the rules of integer division.
    pub fn is_integer(&self) -> bool {
        self.options.is_integer_on(self.format)
    }

    /// The values of the `op` and `fmt` ports that ask for this case, where there are such ports.
    pub fn codes(&self) -> [(Role, u32); 2] {
        let format = self.options.formats.iter().position(|&format| format == self.format);
        [(Role::Op, self.op.code().into()), (Role::Fmt, format.unwrap_or(0) as u32)]
    }

    /// Makes a claim about this case. Its name starts with the operation if the unit has several,
    /// and with the format if the unit has several.
    pub fn claim(&self, name: &str, statement: &str, script: Result<ProofScript, String>) -> Claim {
        let op = (self.options.ops.len() > 1).then(|| self.op.to_string());
        let format = (self.options.formats.len() > 1).then(|| self.format.to_string());
        Claim::new(
            &op.into_iter().chain(format).chain([name.to_owned()]).join("-"),
            statement,
            script,
        )
    }
}

/// Returns the core's last estimate of the result, which is the step that the rounder reads.
pub(super) fn last_estimate(derivation: &Derivation) -> &ProofStep {
    derivation.steps.iter().rfind(|step| step.stands_for.is_some()).expect("the seed is one")
}
