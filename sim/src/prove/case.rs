//! Splits a unit into the cases that are proved one at a time. A case is one operation on one
//! format.
//!
//! Each case has a model, which is the untimed graph in which its error bound was derived. The
//! model's core is the part that approximates the quotient or the root of the significands.

use super::claim::{Claim, ProofScript};
use super::enclosed::enclosed;
use super::loops::{Route, whole_loop};
use crate::operands::Samples;
use itertools::Itertools;
use num_bigint::BigUint;
use quorad_hdl::{
    Derivation, Format, Function, Graph, Induction, IntegerModel, LoopCycles, LoopModel, Model,
    Operation, Options, Proof, ProofStep, Reuse, Role, Signal, Unit,
};
use std::sync::LazyLock;

/// A search for operands of some kind gives up after this many samples.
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
    /// The model. Its ports may be narrower than the module's, and are then their low bits. If
    /// there is no record of how it was derived, it is the unit's function.
    pub graph: &'u Graph,
    pub kind: ModelKind<'u>,
}

/// How a model is built, which decides the claims that can be made about it.
#[derive(Clone, Copy)]
pub enum ModelKind<'u> {
    /// The model has no single core that could be cut out. A formula of several operators is of this
    /// kind, and its proof records where each of them lies.
    Plain,
    /// The model has one core. These are the quotient or root that the core computes, and the
    /// derivation that locates its values in the graph. Below, n is the dividend's significand, and x
    /// is that of the divisor or of the only operand.
    ///
    /// A core may assume that its `operands` lie in their ranges, that n / x is in [1, 2), and that
    /// x equals its table's `address`. Its contract is then that its last estimate, minus the exact
    /// result, lies strictly inside the `window` of errors that the rounder tolerates, and that any
    /// `remainder` has that error's sign. A digit recurrence has an `induction` instead.
    Core(Function, &'u Derivation),
    /// The model is the loop of an iterative unit.
    Loop(Looped<'u>),
    /// The model divides integers by way of an unsigned unit, and this says where that unit lies in
    /// the graph; see [`ModelCase::of_inner_unit`].
    AroundUnsigned(&'u IntegerModel),
}

impl<'u> ModelKind<'u> {
    /// The kind of a model that computes one function, and has no loop.
    fn of_function(proof: &'u Proof) -> Self {
        match proof.model() {
            // A proof has no steps where saturation hides the core. No contract is proved of such a
            // core, so none may be assumed.
            Some(Model { core: Some(function), derivation, .. }) if !proof.steps.is_empty() => {
                Self::Core(function, derivation)
            }
            _ => Self::Plain,
        }
    }
}

/// The loop of an iterative unit, which is that unit's model.
#[derive(Clone, Copy)]
pub struct Looped<'u> {
    pub model: &'u LoopModel,
    pub route: Route,
    /// The cycles that the case spends in it.
    pub cycles: LoopCycles,
    /// The states that its recurrence goes through in this case.
    pub induction: &'u Induction,
}

impl<'u> Looped<'u> {
    fn new(unit: &Unit, model: &'u LoopModel, proof: &Proof) -> Self {
        let is_it = |kind| kind == (proof.format, proof.op);
        let at = unit.options.kinds().position(is_it).expect("the unit serves it");
        let route = Route::AsNeeded { has_lanes: unit.lanes() > 1 };
        Self {
            model,
            route,
            cycles: model.phases.cycles[at],
            induction: &model.phases.inductions[at],
        }
    }
}

/// A graph that is built when it is first read.
pub type LazyGraph = LazyLock<Graph, Box<dyn FnOnce() -> Graph + Send>>;

impl<'u> ModelCase<'u> {
    /// Returns one case for each of the unit's proofs.
    pub fn all(unit: &'u Unit) -> Vec<Self> {
        let case_of = |proof: &'u Proof| {
            let with_core = proof.model().filter(|model| model.core.is_some());
            let (graph, kind) = match (&unit.reuse, proof.around_core.as_deref(), with_core) {
                (Reuse::Loop(model), ..) => {
                    (&unit.function, ModelKind::Loop(Looped::new(unit, model, proof)))
                }
                // The model of one of a unit's parts would not have the unit's codes for its formats.
                _ if unit.options.parts().len() > 1 => (&unit.function, ModelKind::Plain),
                (_, Some(around), _) => (&around.graph, ModelKind::AroundUnsigned(around)),
                (.., Some(model)) => (model.graph, ModelKind::of_function(proof)),
                _ => {
                    let of_formula = proof.formula_model().map(|model| model.graph);
                    (of_formula.unwrap_or(&unit.function), ModelKind::Plain)
                }
            };
            let options = proof.stricter_request.as_deref().unwrap_or(&unit.options);
            Self::new(options, proof, &unit.proofs, graph, kind)
        };
        unit.proofs.iter().map(case_of).collect()
    }

    /// The case of `proof`, which is one of `proofs`.
    fn new(
        options: &'u Options,
        proof: &'u Proof,
        proofs: &'u [Proof],
        graph: &'u Graph,
        kind: ModelKind<'u>,
    ) -> Self {
        Self { options, op: proof.op, format: proof.format, proof, proofs, graph, kind }
    }

    /// The function and the derivation of the model's core, if it has just one.
    pub fn core(&self) -> Option<(Function, &'u Derivation)> {
        if let ModelKind::Core(function, derivation) = self.kind {
            Some((function, derivation))
        } else {
            None
        }
    }

    /// The loop, if the unit is iterative.
    pub fn looped(&self) -> Option<Looped<'u>> {
        if let ModelKind::Loop(looped) = self.kind { Some(looped) } else { None }
    }

    /// Calls `claims` on the case of the unsigned unit that lies inside this unit of integers. The
    /// inner graph is cut out of this case's graph, so the claims are about the logic that is
    /// really there.
    pub fn of_inner_unit(
        &self,
        around: &IntegerModel,
        claims: impl FnOnce(&ModelCase<'_>) -> Vec<Claim>,
    ) -> Vec<Claim> {
        let IntegerModel { core, core_options, core_proofs, .. } = around;
        let op = self.op.function().map(|function| self.options.core_of(function).into());
        let proof = core_proofs.iter().find(|proof| Some(proof.op) == op);
        let Some((proof, graph)) = proof.zip(enclosed(self.graph, core)) else {
            let why = "the model has no such part".to_owned();
            return vec![self.claim("core", "the unsigned unit reads only its ports", Err(why))];
        };
        claims(&ModelCase::new(
            core_options,
            proof,
            core_proofs,
            &graph,
            ModelKind::of_function(proof),
        ))
    }

    /// The bits that the rounder reads of every core in the model.
    pub fn core_results(&self) -> Signal {
        let models = self.proofs.iter().filter_map(Proof::model);
        let is_ours = |model: &Model<'_>| {
            self.proof.model().is_some_and(|own| std::ptr::eq(model.graph, own.graph))
        };
        let results = models.filter(is_ours).flat_map(|model| {
            let Derivation { window, induction, .. } = model.derivation;
            let remainder = remainder_step(model.derivation);
            let estimates = window
                .iter()
                .flat_map(move |_| remainder.into_iter().chain([last_estimate(model.derivation)]));
            let state = induction
                .iter()
                .filter_map(|induction| induction.states.last())
                .map(|last| &last.state);
            estimates.map(|step| &step.tap.signal).chain(state).chain([&model.exponent.0.signal])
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

    /// The model as one graph, from the ports to the results. Unrolling a loop is slow, and most claims
    /// need this graph only to describe a counterexample, so it is not built until it is read.
    pub fn whole_graph(&self) -> LazyGraph {
        let graph = self.graph.clone();
        let looped = self.looped().map(|looped| (looped.model.clone(), looped.route));
        LazyLock::new(Box::new(move || match looped {
            Some((model, route)) => whole_loop(&model, &graph, route),
            None => graph,
        }))
    }

    /// The format of each operand that the operation reads.
    pub fn operand_formats(&self) -> impl Iterator<Item = Format> {
        let positions = 0..self.options.operand_count(self.op);
        positions.map(|at| self.options.operand_format(at, self.format))
    }

    /// The format of each result.
    pub fn result_formats(&self) -> impl Iterator<Item = Format> {
        (0..self.options.result_count()).map(|at| self.options.result_format_at(at, self.format))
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
    /// with the format if the unit has several, and with the value if it is about one inside a formula.
    pub fn claim(&self, name: &str, statement: &str, script: Result<ProofScript, String>) -> Claim {
        let op = (self.options.ops.len() > 1).then(|| self.op.to_string());
        let format = (self.options.formats.len() > 1).then(|| self.format.to_string());
        Claim::new(
            &op.into_iter()
                .chain(format)
                .chain(self.proof.value.clone())
                .chain([name.to_owned()])
                .join("-"),
            statement,
            script,
        )
    }
}

/// Returns the core's last estimate of the result, which is the step that the rounder reads.
pub(super) fn last_estimate(derivation: &Derivation) -> &ProofStep {
    derivation.steps.iter().rfind(|step| step.stands_for.is_some()).expect("the seed is one")
}

/// Returns the step whose sign tells on which side of the last estimate the exact result lies. Only a
/// core that is correctly rounded has one.
pub(super) fn remainder_step(derivation: &Derivation) -> Option<&ProofStep> {
    derivation.steps.iter().find(|step| step.name == "remainder")
}
