//! Makes the claims about a recurrence whose steps follow one another in the model's graph.

use super::links::Links;
use super::state::State;
use super::task::Task;
use crate::prove::loops::Frame;
use crate::prove::shell::Cut;
use crate::prove::{Claim, ModelCase};
use itertools::{Itertools, chain};
use quorad_hdl::{Function, Induction};

pub fn claims(case: &ModelCase<'_>, function: Function, induction: &Induction) -> Vec<Claim> {
    let (graph, frame) = (case.graph, &Frame::of(case.graph));
    let task = &Task::new(case, function, induction, frame);
    let (links, last) = (Links { case, task, graph }, induction.states.len() - 1);
    let state = |index| State::new(induction, index, frame, task.is_root());
    // Cutting at a state and at the operand leaves one step between free variables.
    let operand = induction.operand.iter().flat_map(|tap| tap.signal.clone()).collect_vec();
    let cut_at = |index: usize| {
        links.cut_at(frame, &[&induction.states[index].state[..], &operand].concat())
    };
    let steps = (0..last).map(|index| links.step(&state(index), &state(index + 1), &cut_at(index)));

    let free = &links.cut_at(frame, &case.core_results()) | &cut_at(last);
    let shell = links.shell(&[(state(last), "true".into())], Cut::at(graph, free));
    let start = links.start(&[(state(0), "true".into())], Vec::new());
    chain!([start], links.steps(steps.collect()), shell, [links.special()]).collect()
}
