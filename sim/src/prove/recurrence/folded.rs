//! Makes the claims about a recurrence that runs in a loop.
//!
//! After its waits, an operation is in one of the states with which a cycle can begin. Each cycle that
//! takes steps leads to a later one, so the steps end. A few cycles after that, the registers that reach
//! the results change no more, and the results are right. Once the loop says that it has finished,
//! its results stay as they are, so they must already be the right ones.

use super::links::Links;
use super::state::StepState;
use super::task::Task;
use super::time;
use crate::prove::case::Looped;
use crate::prove::loops::{LoopFrame, UnrolledLoop};
use crate::prove::number::{SmtNumber, bits_of};
use crate::prove::query::all_hold;
use crate::prove::shell::Cut;
use crate::prove::smt::{self, all_of, any_of, is_set};
use crate::prove::{Claim, ModelCase};
use itertools::{Itertools, chain};
use quorad_hdl::{Bit, Function, Graph, Phases, Signal};
use std::collections::BTreeSet;

fn is_clear(bit: Bit) -> String {
    format!("(not {})", is_set(bit))
}

pub fn claims(case: &ModelCase<'_>, function: Function, looped: Looped<'_>) -> Vec<Claim> {
    let Looped { model, route, induction, .. } = looped;
    let Phases { waits, runs, most_waits, steps_per_cycle, most_moves, .. } = model.phases;

    // Lay out every frame that a claim needs.
    let mut unrolled = UnrolledLoop::new(model, case.graph, route);
    let waited = unrolled.after_cycles(unrolled.first(), most_waits, waits);
    let (first, any) = (unrolled.frame(&waited), unrolled.any());
    let (mut registers, mut stepped) = (any.clone(), vec![unrolled.frame(&any)]);
    for _ in 0..steps_per_cycle {
        registers = unrolled.after_step(&registers, &stepped[stepped.len() - 1]);
        stepped.push(unrolled.frame(&registers));
    }
    let (now, cycled) = (&stepped[0], unrolled.after_cycle(&any, &stepped[0], Bit::One));
    let next = unrolled.frame(&cycled);
    let moved = unrolled.after_cycles(any, most_moves, Bit::One);
    let later = unrolled.after_cycles(moved.clone(), 1, Bit::One);
    let stands_still = [&moved, &later].map(|registers| unrolled.shown(registers));
    let moved = unrolled.frame(&moved);
    let last = unrolled.after_cycles(unrolled.first(), looped.cycles.worst, Bit::One);
    let last = unrolled.frame(&last);
    let with_outputs = |outputs| Graph { nodes: unrolled.graph.nodes.clone(), outputs };
    let whole = with_outputs(unrolled.results(&last));
    let (ending, entry) = (with_outputs(unrolled.results(&moved)), &unrolled.entry);

    let task = &Task::new(case, function, induction, entry);
    let links = Links { case, task, graph: &whole };
    let state = |index, frame| task.state(index, frame);
    let (count, steps_per_cycle) = (induction.states.len(), steps_per_cycle as usize);
    let beginnings =
        induction.states.iter().positions(|state| state.position.is_some()).collect_vec();
    let begins = |state: &StepState<'_>, frame: &LoopFrame| {
        all_of([state.begins_cycle(), is_clear(frame.bit(waits))])
    };
    let phases = |frame: &LoopFrame| frame.read(&[waits, runs]);

    // The entry is cut off at the operand and the exponent, unless those are in registers that change.
    let exponent = induction.states[0].exponent.iter().map(|(tap, _)| tap);
    let held = now.read(&bits_of(chain!(&induction.operand, exponent)));
    let free = links.cut_at(entry, &held);

    let firsts = beginnings
        .iter()
        .map(|&index| (state(index, &first), begins(&state(index, &first), &first)));
    let start = links.start(&firsts.collect_vec(), phases(&first));
    let steps = (1..count)
        .map(|index| links.step(&state(index - 1, now), &state(index, &stepped[1]), &free));

    // A cycle that would step past the last state must be impossible, so its goal stays `false`.
    let cycle = |&index: &usize| {
        let from = state(index, now);
        let (mut premise, mut goal) = (
            all_of([
                from.known(),
                task.exponent_is_possible(&from),
                begins(&from, now),
                is_set(now.bit(runs)),
            ]),
            "false".to_owned(),
        );
        let mut roots = [from.bits(), phases(now), phases(&next)].concat();
        if index + steps_per_cycle < count {
            let to = state(index + steps_per_cycle, &next);
            let single =
                (index..).zip(&stepped).map(|(index, frame)| state(index, frame)).collect_vec();
            let exponents = from.exponent().zip(to.exponent()).map(|(from, to)| from.equals(&to));
            // In a short residual, another way of saving the carries can even change a digit.
            let is_same = any_of([to.has_numbers_of(&single[steps_per_cycle]), to.follows(&from)]);
            let has_room = single[..steps_per_cycle].iter().map(StepState::has_room);
            goal = all_of(chain!([is_same, begins(&to, &next)], exponents, has_room));
            // `steps` shows what holds after each single step that has room.
            let lemmas = single.windows(2).rfold("true".to_owned(), |later, pair| {
                let (from, to) = (&pair[0], &pair[1]);
                format!("(=> {} {})", from.has_room(), all_of([to.known(), later]))
            });
            premise = all_of([premise, lemmas]);
            roots.extend(single.iter().chain([&to]).flat_map(StepState::bits));
        }
        links.lemma(
            format!("the cycle at the place 2^{}", from.unit()),
            (&roots, &free),
            &premise,
            goal,
        )
    };
    let statement = "each cycle does what its single steps do";
    let cycles = links.grouped("cycles", statement, beginnings.iter().map(cycle).collect());

    let has_ended = |state: &StepState<'_>| all_of([begins(state, now), is_clear(now.bit(runs))]);
    let lasts = beginnings.iter().map(|&index| (state(index, now), has_ended(&state(index, now))));
    let cut = Cut {
        roots: [stands_still.concat(), phases(now)].concat(),
        further_goal: smt::are_equal(&stands_still[0], &stands_still[1]),
        ..Cut::at(&ending, free.clone())
    };
    let shell = links.shell(&lasts.collect_vec(), cut);

    let [before, after]: [Signal; 2] = [now, &next].map(|frame| {
        unrolled
            .results(frame)
            .into_iter()
            .flat_map(|port| port.signal)
            .chain([frame.bit(model.finished)])
            .collect()
    });
    let (roots, goal) = ([&before[..], &after].concat(), smt::are_equal(&before, &after));
    let rests = links.lemma(
        "the loop".into(),
        (&roots, &BTreeSet::new()),
        &is_set(now.bit(model.finished)),
        goal,
    );
    let rests =
        case.claim("rests", "a loop that has finished keeps its results", Ok(all_hold(&[rests])));
    chain!(
        [start],
        links.steps(steps.collect()),
        cycles,
        shell,
        [links.special(), rests, time::claim(case, looped, task.exact.as_ref())]
    )
    .collect()
}
