//! Builds the one loop that runs every job of a unit.

use super::job::{Job, Stepped};
use super::{integers, significands};
use crate::build::{Wire, any_of};
use crate::datapath::recurrence::{CarrySave, LoopCycles, LoopRegisters, Recurrence, fold};
use crate::datapath::shell::{Packed, Shell};
use itertools::Itertools;

/// Builds a loop of `steps` steps a cycle. `parts` has a shell for the unit's integers and one for its
/// other formats, as far as it has them. Returns the results, a wire that is set once they are
/// finished, and each operation's cycles.
pub fn build<'g>(
    shell: &Shell<'g>,
    parts: &'g [Shell<'g>],
    steps: u32,
    has_detour: bool,
    registers: &mut LoopRegisters,
) -> (Packed<'g>, Wire<'g>, Vec<LoopCycles>) {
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
    let (_, recurrence) = recurrences
        .reduce(|(_, low), (asked, high)| (asked, CarrySave::choose(asked, high, low)))
        .expect("a unit has a format");
    let (first, recurrence) =
        (recurrence.init(), recurrence.held(|name, wire| registers.hold(name, wire)));
    let runs = jobs.iter().flat_map(|(asked, job)| {
        job.runs.iter().map(move |&(select, count)| (*asked & select, count))
    });
    let (state, has_ended) = fold((&recurrence, first), steps, &runs.collect_vec(), registers);
    let mut finished = has_ended;

    let cycles = options.kinds().map(|(format, op)| {
        let part = parts.iter().position(|part| part.options.formats.contains(&format));
        let (_, job) = &jobs[part.expect("each format has a part")];
        (job.cycles)(format, op.function().expect("it is a quotient or a root"))
    });
    let cycles = cycles.collect_vec();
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
    (Packed::one_of(&results), finished, cycles)
}
