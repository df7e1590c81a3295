//! Checks the options that concern an iterative unit, which runs a digit recurrence in a loop.
//!
//! It refuses `--bits-per-cycle` and `--early-out` in any other architecture, and any other method in
//! this one. It also says which radices can serve a request.

use crate::spec::{Arch, Conflict, Method, Operation, Options, Speed, require};

/// Returns the first conflict, with the changed options that would mend it.
pub fn check(options: &Options) -> Result<(), Conflict> {
    let pipelined = options.with(Options::make_pipelined);
    if options.arch != Arch::Iterative {
        let iterative = options.with(|o| o.arch = Arch::Iterative);
        require!(
            options.bits_per_cycle.is_none(),
            [iterative, options.with(|o| o.bits_per_cycle = None)],
            "--bits-per-cycle is for an iterative unit"
        );
        require!(
            !options.early_out,
            [iterative, options.with(|o| o.early_out = false)],
            "--early-out is for an iterative unit"
        );
        return Ok(());
    }
    require!(
        matches!(options.method, Method::Auto | Method::Recurrence),
        [options.with(|o| o.method = Method::Auto), pipelined],
        "an iterative unit finds one digit at a time, so its only method is recurrence"
    );
    if matches!(options.speed, Speed::Latency(_)) {
        let cause = "--latency fixes the cycles that --early-out would vary";
        options.require_unchanged_by(cause, |o| o.early_out = false)?;
    }
    let Some(cause) = why_radix_4(options) else { return Ok(()) };
    options.require_unchanged_by(&format!("{cause} needs radix 4"), |o| {
        o.radix = o.radix.map(|_| 4);
    })?;
    options.require_unchanged_by(
        &format!("{cause} needs steps of 2 bits each, so --bits-per-cycle must be even"),
        |o| {
            o.bits_per_cycle = o.bits_per_cycle.map(|bits| bits.next_multiple_of(2));
        },
    )?;
    require!(
        !has_root_remainder(options),
        [options.with(|o| o.remainder = false)],
        "{cause} needs radix 4, and only radix 2 gives the --remainder of a square root"
    );
    Ok(())
}

/// Names the part of a request that only the loop of radix 4 can serve, if there is one.
fn why_radix_4(options: &Options) -> Option<&'static str> {
    let causes = [
        (options.radix == Some(4), "--radix 4"),
        (options.early_out, "--early-out"),
        (options.parts().len() > 1, "a loop for both integers and other numbers"),
    ];
    causes.into_iter().find(|&(holds, _)| holds).map(|(_, cause)| cause)
}

fn has_root_remainder(options: &Options) -> bool {
    options.remainder && options.ops.contains(&Operation::SQRT)
}

/// The radices that can serve a request which [`check`] has passed.
pub fn radices(options: &Options) -> Vec<u32> {
    match why_radix_4(options) {
        Some(_) => vec![4],
        None if options.radix.is_some() || has_root_remainder(options) => vec![2],
        None => vec![2, 4],
    }
}
