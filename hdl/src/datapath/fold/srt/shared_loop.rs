//! Builds the one loop that runs every job of a unit.

use super::job::{Course, Job, Stepped};
use super::{integers, significands};
use crate::bound::{Induction, Progress, has_value};
use crate::build::{Wire, any_of, last_selected};
use crate::datapath::recurrence::{
    CYCLES_LEFT, CarrySave, LoopRegisters, Phases, Recurrence, SrtState, fold,
};
use crate::datapath::shell::{Packed, Shell};
use crate::ir::Signal;
use crate::spec::Function;
use itertools::Itertools;

/// Builds a loop of `steps` steps a cycle. `parts` has a shell for the unit's integers and one for its
/// other formats, as far as it has them. Returns the results, a wire that is set once they are
/// finished, and its phases.
pub fn build<'g>(
    shell: &Shell<'g>,
    parts: &'g [Shell<'g>],
    steps: u32,
    has_detour: bool,
    registers: &mut LoopRegisters,
) -> (Packed<'g>, Wire<'g>, Phases) {
    let (circuit, options) = (shell.circuit, shell.options);
    let jobs = parts.iter().map(|part| {
        let asked = any_of(circuit, part.formats.iter().copied()) | circuit.flag(parts.len() == 1);
        let is_integer = part.options.is_integer();
        let scope = (parts.len() > 1).then_some(if is_integer { "integer" } else { "float" });
        let job = circuit.scoped(scope, || match is_integer {
            true => integers::job(part, steps, registers),
            false => significands::job(part, steps, has_detour, registers),
        });
        (asked, job)
    });
    let jobs: Vec<(Wire<'g>, Job<'g>)> = jobs.collect();

    // Run the recurrence of the job that is asked for.
    let recurrences = jobs.iter().map(|(asked, job)| (*asked, job.recurrence));
    let recurrence = last_selected(recurrences, CarrySave::choose).expect("a unit has a format");
    let (first, recurrence) =
        (recurrence.init(), recurrence.held(|name, wire| registers.hold(name, wire)));
    let runs = jobs.iter().flat_map(|(asked, job)| {
        job.runs.iter().map(move |&(select, count)| (*asked & select, count))
    });
    let (state, has_ended) = fold((&recurrence, first), steps, &runs.collect_vec(), registers);
    let mut finished = has_ended;

    let kinds = options.kinds().map(|(format, op)| {
        let part = parts.iter().position(|part| part.options.formats.contains(&format));
        let (_, job) = &jobs[part.expect("each format has a part")];
        let function = op.function().expect("it is a quotient or a root");
        ((job.cycles)(format, function), ((job.course)(format, function), function))
    });
    let (cycles, courses): (Vec<_>, Vec<_>) = kinds.unzip();
    // Integers take as many steps as their operands need. So that the time does not tell of those, a
    // second counter holds each operation until its stated cycles have passed.
    if options.divides_integers() && !options.early_out {
        let selects =
            options.kinds().map(|(format, op)| shell.asks_format(format) & shell.asks(op));
        let due = selects.zip(&cycles).map(|(asked, cycles)| (asked, cycles.usual)).collect_vec();
        finished = finished & registers.countdown("cycles_until_due", &due);
    }
    let mut results = Vec::new();
    for (asked, job) in jobs {
        let asked = registers.hold("is_asked", asked);
        let stepped = Stepped { recurrence, state, has_ended: has_ended & asked };
        let (packed, waits) = (job.finish)(&stepped, registers);
        finished = finished & !(waits & asked);
        results.push((asked, packed));
    }
    let packed = Packed::one_of(&results);

    registers.record_step(&recurrence, state);
    let counter = registers.values(circuit, CYCLES_LEFT);
    let inductions = courses.into_iter().map(|(course, function)| {
        let at_rest = &registers.equal_while_stepping;
        induction(
            course,
            function == Function::Sqrt,
            (&recurrence, state),
            (counter, steps),
            at_rest,
        )
    });
    let inductions = inductions.collect();
    // A subnormal result takes one cycle to find its distance, and one to move.
    (
        packed,
        finished,
        Phases { most_moves: 2, cycles, inductions, ..Phases::counted(has_ended, steps) },
    )
}

/// Describes each state of a course to a prover. `counter` has the first and the present count of the
/// cycles that are left, each of which takes this many `steps`.
fn induction<'g>(
    course: Course,
    is_root: bool,
    (recurrence, state): (&CarrySave<'g>, SrtState<'g>),
    ([first, counter], steps): ([Wire<'g>; 2], u32),
    at_rest: &[[Signal; 2]],
) -> Induction {
    let Course { induction, most_cycles, ends_in_place, scale, exponent } = course;
    let state = |taken: u32| {
        let (cycles, places) = (taken / steps, CarrySave::first_places(is_root) + 2 * taken);
        let count = match ends_in_place {
            true => has_value(counter, i64::from(most_cycles - cycles) - 1),
            false => {
                [counter, first - first.circuit.constant(cycles, first.width())].map(Wire::signal)
            }
        };
        // The counter stops at -1, so it has not moved if it began there.
        let has_moved = first.msb() & first.circuit.flag(cycles > 0 && !ends_in_place);
        let has_stopped = has_value(counter.msb() & !counter.all() | has_moved, 0);
        Progress {
            exponent: exponent.clone(),
            position: taken
                .is_multiple_of(steps)
                .then(|| [&[count, has_stopped], at_rest].concat()),
            ..recurrence.progress(state, places, is_root).at(scale - places as i32, is_root)
        }
    };
    Induction { states: (0..=most_cycles * steps).map(state).collect(), ..induction }
}
