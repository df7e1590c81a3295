//! Checks `--multiplier`, the size of the one multiplier that a shared unit's products take turns
//! on.
//!
//! It refuses the option in any other architecture. It also refuses a size that is invalid, or so
//! small that one product needs too many *passes* (uses of the multiplier), and suggests another
//! size.

use crate::spec::{Arch, Conflict, Options, require};

/// The most passes through the multiplier for one product of two whole significands.
const MOST_PASSES: u32 = 64;

/// Returns the conflict, with options that would mend it, if `--multiplier` cannot be used.
pub fn check(options: &Options) -> Result<(), Conflict> {
    let Some(size) = options.multiplier else { return Ok(()) };
    options
        .require_unchanged_by("only a shared unit has a --multiplier", |o| o.arch = Arch::Shared)?;
    let resized = |size| options.with(|o| o.multiplier = Some(size));
    let refusal =
        |error| Conflict { fixes: vec![resized(size.clamped())], ..Conflict::from(error) };
    size.validate().map_err(refusal)?;

    // Find a size to suggest, by growing the shorter side until a product takes few enough passes.
    let (bits, mut grown) = (options.widest_estimate(), size);
    while bits.div_ceil(grown.width) * bits.div_ceil(grown.height) > MOST_PASSES {
        *(if grown.width <= grown.height { &mut grown.width } else { &mut grown.height }) += 1;
    }
    require!(
        grown == size,
        [resized(grown)],
        "--multiplier {size} is so small that one product of {bits} bits would take over \
         {MOST_PASSES} passes through it"
    );
    Ok(())
}
