//! Defines the five exception flags of IEEE 754 as bits of a unit's `flags` port, and names them
//! for messages.

pub const INVALID: u8 = 0x10;
pub const DIVIDE_BY_ZERO: u8 = 0x08;
pub const OVERFLOW: u8 = 0x04;
pub const UNDERFLOW: u8 = 0x02;
pub const INEXACT: u8 = 0x01;
pub const ALL: u8 = 0x1f;

/// Each flag's mask, its name and RISC-V's abbreviation, from the highest bit down.
pub const NAMED: [(u8, &str, &str); 5] = [
    (INVALID, "invalid", "nv"),
    (DIVIDE_BY_ZERO, "divide by zero", "dz"),
    (OVERFLOW, "overflow", "of"),
    (UNDERFLOW, "underflow", "uf"),
    (INEXACT, "inexact", "nx"),
];

/// Returns the names of the flags that are set, from the highest bit down.
pub fn names(flags: u8) -> Vec<&'static str> {
    NAMED.into_iter().filter(|(mask, ..)| flags & mask != 0).map(|(_, name, _)| name).collect()
}
