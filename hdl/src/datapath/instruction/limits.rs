//! Checks the options of a unit that implements a processor's estimate or step instruction, such as
//! RISC-V's `vfrec7`. The unit must have that one operation on one IEEE format. The specification
//! fixes every bit of the result, so options that affect the result or the method must keep their
//! defaults.

use crate::spec::{Conflict, Format, Options, require};
use itertools::Itertools;

const FORMATS: [Format; 3] = [Format::BINARY16, Format::BINARY32, Format::BINARY64];
/// The options that would change its results, or say how to compute them.
const FIXED_KEYS: &str = "b-format out-format range accuracy subnormals saturate method seed \
    seed-bits iterations segments radix arch multiplier bits-per-cycle";

pub fn check(options: &Options) -> Result<(), Conflict> {
    let Some(&op) = options.ops.iter().find(|op| op.is_instruction()) else { return Ok(()) };
    options.require_unchanged_by(&format!("the instruction {op} is a unit of its own"), |o| {
        o.ops = vec![op]
    })?;
    let wide_enough =
        FORMATS.into_iter().find(|format| format.width() >= options.formats[0].width());
    options.require_unchanged_by(
        &format!("{op} takes one format of binary16, binary32 and binary64"),
        |o| {
            o.formats = vec![wide_enough.unwrap_or(Format::BINARY64)];
        },
    )?;
    let defaults = Options::default().settings();
    let changed = options.settings().into_iter().filter(|setting| !defaults.contains(setting));
    let fixed = changed.filter(|(key, _)| FIXED_KEYS.split(' ').contains(key));
    let flags = fixed.map(|(key, _)| format!("--{key}")).join(", ");
    require!(flags.is_empty(), "{op} is defined bit by bit: leave out {flags}");
    Ok(())
}
