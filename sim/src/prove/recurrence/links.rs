//! Writes the claims of an induction, once `unrolled` or `folded` has found the states.

use super::state::StepState;
use super::task::Task;
use crate::prove::claim::part_name;
use crate::prove::loops::LoopFrame;
use crate::prove::number::{Binary, SmtNumber};
use crate::prove::query::{Lemma, all_hold, implies};
use crate::prove::shell::{Cut, Replay, integers, ports};
use crate::prove::smt::{self, all_of, any_of};
use crate::prove::{Claim, ModelCase};
use itertools::Itertools;
use quorad_hdl::{Bit, Graph, NodeId, Scaling, Signal};
use std::collections::BTreeSet;

/// One claim has at most this many lemmas, so that several can run at once.
const LEMMAS: usize = 8;

/// What the claim `start` says.
pub const START: &str = "the recurrence starts from the operands, with a residual that is in range";

/// The logic that the claims are about, and the task that it must do.
pub struct Links<'a> {
    pub case: &'a ModelCase<'a>,
    pub task: &'a Task<'a>,
    pub graph: &'a Graph,
}

impl Links<'_> {
    /// Returns the nodes that drive `bits`, but for those that the result needs in other ways too.
    pub fn cut_at(&self, entry: &LoopFrame, bits: &[Bit]) -> BTreeSet<NodeId> {
        let needed = [&self.task.induction.bypass[..], self.task.shift_bits()].concat();
        smt::nodes_to_cut(self.graph, bits, &entry.read(&needed))
    }

    /// The claim that one of these states is the first. Each comes with a further condition.
    pub fn start(&self, states: &[(StepState<'_>, String)], bits: Signal) -> Claim {
        let Self { case, task, graph } = *self;
        let roots =
            states.iter().flat_map(|(state, _)| state.bits()).chain(task.bits()).chain(bits);
        let model = ports::inputs(case, graph, &roots.collect_vec(), &BTreeSet::new());
        let reduction = task.exact.as_ref().map(|exact| exact.reduction()).unwrap_or_default();
        let premises = format!("{model}{}{reduction}(assert covered)\n", task.covered());
        let each = states
            .iter()
            .map(|(state, condition)| all_of([task.starts_at(state), condition.clone()]));
        let goal = all_of([task.premise(), any_of(each)]);
        case.claim("start", START, Ok(implies([&premises, "true", &goal], Replay::refuter(case))))
    }

    /// The lemma that `premise` implies `goal`, for any values of the nodes in `free`.
    pub fn lemma(
        &self,
        subject: String,
        (roots, free): (&[Bit], &BTreeSet<NodeId>),
        premise: &str,
        goal: String,
    ) -> Lemma {
        let model = ports::selected(self.case, self.graph, roots, free);
        Lemma { subject, premises: format!("{model}(assert {premise})\n"), goal }
    }

    /// The lemma about the step from `from` to `to`.
    pub fn step(&self, from: &StepState<'_>, to: &StepState<'_>, free: &BTreeSet<NodeId>) -> Lemma {
        let subject = format!("the step to the place 2^{}", to.unit());
        let (premise, goal) = (all_of([from.known(), from.has_room()]), from.leads_to(to));
        self.lemma(subject, (&[from.bits(), to.bits()].concat(), free), &premise, goal)
    }

    /// Gathers lemmas into claims, which are numbered after the first.
    pub fn grouped(&self, name: &str, statement: &str, lemmas: Vec<Lemma>) -> Vec<Claim> {
        let groups = lemmas.chunks(LEMMAS).enumerate().map(|(index, group)| {
            let name = part_name(name, index);
            let scope = format!("from {} to {}", group[0].subject, group[group.len() - 1].subject);
            self.case.claim(&name, &format!("{statement}, {scope}"), Ok(all_hold(group)))
        });
        groups.collect()
    }

    pub fn steps(&self, lemmas: Vec<Lemma>) -> Vec<Claim> {
        self.grouped("steps", "each step keeps the identity, and the residual in range", lemmas)
    }

    /// The claims that the outputs of `cut` are right after any of these last states.
    pub fn shell(&self, states: &[(StepState<'_>, String)], cut: Cut<'_>) -> Vec<Claim> {
        let Self { case, task, .. } = *self;
        let each = states
            .iter()
            .map(|(state, condition)| all_of([task.ends_at(state), condition.clone()]));
        let roots = states
            .iter()
            .flat_map(|(state, _)| state.bits())
            .chain(task.bits())
            .chain(cut.roots.clone());
        let cut = Cut {
            roots: roots.collect(),
            operands: task.covered() + "(assert covered)\n",
            known: any_of(each),
            ..cut
        };
        match &task.exact {
            Some(exact) => cut.claims(case, exact),
            None => vec![cut.of_integers(case)],
        }
    }

    /// The claim that the whole model is right wherever the induction says nothing. For that, the solver
    /// learns only easy facts about the exact result.
    pub fn special(&self) -> Claim {
        let Self { case, task, .. } = *self;
        let model = ports::all(case, self.graph, &task.bits(), &BTreeSet::new());
        let facts = match &task.exact {
            None => integers::easy_facts(task.is_root()),
            Some(exact) => {
                let (q, [n, x]) =
                    (exact.result("Q"), ["n", "x"].map(|name| exact.significand(name)));
                let by_one = matches!(task.induction.scaling, Scaling::Significands { .. })
                    .then(|| format!("(=> {} {})", x.equals(&Binary::whole(1)), q.equals(&n)));
                let facts = all_of([exact.bounds(&q, &x)].into_iter().chain(by_one));
                format!(
                    "{}{}{}(assert (=> ordinary {facts}))\n",
                    exact.reduction(),
                    exact.value(),
                    exact.specification()
                )
            }
        };
        let premises = format!("{model}{}{facts}", task.covered());
        let goal = format!("(or covered {})", ports::are_right(case));
        let statement = "the outputs are right where the result is special, or needs no step";
        case.claim(
            "special",
            statement,
            Ok(implies([&premises, "true", &goal], Replay::refuter(case))),
        )
    }
}
