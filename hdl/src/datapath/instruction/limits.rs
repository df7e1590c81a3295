//! Checks the options of a unit that implements a processor's estimate or step instructions, such as
//! RISC-V's `vfrec7`. The unit has one instruction, or the two estimates of one processor, on IEEE
//! formats. The specification fixes every bit of the result, so options that affect the result or the
//! method must keep their defaults.

use crate::spec::{Conflict, Format, Operation, Options, require};
use itertools::Itertools;

const FORMATS: [Format; 3] = [Format::BINARY16, Format::BINARY32, Format::BINARY64];
/// The instructions that may share a unit.
const PAIRS: [[Operation; 2]; 2] =
    [[Operation::VFREC7, Operation::VFRSQRT7], [Operation::FRECPE, Operation::FRSQRTE]];
/// The options that would change its results, or say how to compute them.
const FIXED_KEYS: &str = "b-format out-format range accuracy subnormals saturate method seed \
    seed-bits iterations segments radix arch multiplier bits-per-cycle";

pub fn check(options: &Options) -> Result<(), Conflict> {
    let Some(&op) = options.ops.iter().find(|op| op.is_instruction()) else { return Ok(()) };
    let pair = PAIRS.iter().find(|pair| pair.contains(&op));
    let cause = match pair {
        Some([first, second]) => format!("{first} and {second} share a unit only with each other"),
        None => format!("the instruction {op} is a unit of its own"),
    };
    options.require_unchanged_by(&cause, |o| {
        o.ops.retain(|other| *other == op || pair.is_some_and(|pair| pair.contains(other)))
    })?;
    let wide_enough = |asked: &Format| {
        FORMATS.into_iter().find(|it| it.width() >= asked.width()).unwrap_or(Format::BINARY64)
    };
    let cause = format!("{op} is defined for binary16, binary32 and binary64");
    options.require_unchanged_by(&cause, |o| {
        o.formats = o.formats.iter().map(wide_enough).unique().collect()
    })?;
    let defaults = Options::default().settings();
    let changed = options.settings().into_iter().filter(|setting| !defaults.contains(setting));
    let fixed = changed.filter(|(key, _)| FIXED_KEYS.split(' ').contains(key));
    let flags = fixed.map(|(key, _)| format!("--{key}")).join(", ");
    require!(flags.is_empty(), "{op} is defined bit by bit: leave out {flags}");
    Ok(())
}
