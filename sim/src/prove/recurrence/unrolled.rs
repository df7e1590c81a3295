//! Makes the claims about a recurrence whose steps follow one another in the model's graph.

use super::links::Links;
use super::task::Task;
use crate::prove::loops::LoopFrame;
use crate::prove::number::bits_of;
use crate::prove::shell::Cut;
use crate::prove::{Claim, ModelCase};
use itertools::chain;
use quorad_hdl::{Bit, Function, Induction, NodeId};
use std::collections::BTreeSet;

pub fn claims(case: &ModelCase<'_>, function: Function, induction: &Induction) -> Vec<Claim> {
    let (graph, frame) = (case.graph, &LoopFrame::of(case.graph));
    let task = &Task::new(case, function, induction, frame);
    let (links, last) = (Links { case, task, graph }, induction.states.len() - 1);
    let state = |index| task.state(index, frame);

    let (steps, before_last) = steps(&links, frame, &bits_of(&induction.operand));

    let free = &links.cut_at(frame, &case.core_results()) | &before_last;
    let shell = links.shell(&[(state(last), "true".into())], Cut::at(graph, free));
    let start = links.start(&[(state(0), "true".into())], Vec::new());
    chain!([start], steps, shell, [links.special()]).collect()
}

/// Returns the claims `steps`, and the nodes at which to cut all the steps off the last state. Cutting at a
/// state and at the `operands` leaves one step between free variables.
pub fn steps(
    links: &Links<'_>,
    frame: &LoopFrame,
    operands: &[Bit],
) -> (Vec<Claim>, BTreeSet<NodeId>) {
    let (induction, last) = (links.task.induction, links.task.induction.states.len() - 1);
    let state = |index| links.task.state(index, frame);
    let cut_at = |index: usize| {
        links.cut_at(frame, &[&induction.states[index].state[..], operands].concat())
    };
    let steps = (0..last).map(|index| links.step(&state(index), &state(index + 1), &cut_at(index)));
    (links.steps(steps.collect()), cut_at(last))
}
