//! Refuses the options that each `--method` has no use for, and the functions that it cannot give.
//! A refusal carries changed options as advice, which are those that its closure makes.

use crate::spec::{Arch, Conflict, Method, Operation, Options, Segments, require};

/// Checks `--radix`, and the other options of a unit that must use a digit recurrence.
pub fn check_recurrence(options: &Options) -> Result<(), Conflict> {
    if !options.pins_recurrence() {
        require!(
            options.radix.is_none(),
            [options.with(|o| o.method = Method::Recurrence), options.with(|o| o.radix = None)],
            "only a digit recurrence has a --radix"
        );
        return Ok(());
    }
    if options.ops.contains(&Operation::RSQRT) {
        let cause = "a digit recurrence, which is also what an iterative unit runs, gives quotients and \
             square roots, but not rsqrt";
        // An iterative unit is always a recurrence, so the advice is to drop either that
        // architecture or rsqrt. Any other unit can keep rsqrt with another method.
        options.require_unchanged_by(cause, |o| match (o.arch, o.ops.len()) {
            (Arch::Iterative, 1) => o.make_pipelined(),
            (Arch::Iterative, _) => o.ops.retain(|&op| op != Operation::RSQRT),
            _ => (o.method, o.radix) = (Method::Auto, None),
        })?;
    }
    options.require_unchanged_by(
        "a digit recurrence starts from no table, so it has no seed, iterations or segments to set",
        |o| {
            (o.seed, o.seed_bits, o.iterations, o.segments) = (None, None, None, Segments::Auto);
        },
    )?;
    let nearest = options.radix.map(|radix| if radix <= 2 { 2 } else { 4 });
    options.require_unchanged_by("--radix must be 2 or 4", |o| o.radix = nearest)
}

/// Refuses a seed or iterations for a table alone, and zero iterations for an iterative method.
pub fn check_iterations(options: &Options) -> Result<(), Conflict> {
    let Options { method, seed, seed_bits, iterations, .. } = *options;
    let suggested = if iterations == Some(0) { Method::Auto } else { Method::Newton };
    match method {
        Method::Auto => {}
        Method::Direct(_) => require!(
            (seed, seed_bits, iterations.unwrap_or(0)) == (None, None, 0),
            [options.with(|o| o.method = suggested)],
            "--method {method} reads its result from a table, so it has no seed and no iteration"
        ),
        _ => require!(
            iterations != Some(0),
            [options.with(|o| o.iterations = Some(1))],
            "--method {method} takes at least one iteration"
        ),
    }
    Ok(())
}
