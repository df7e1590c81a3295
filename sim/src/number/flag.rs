//! The bits of the `flags` port.

pub const INVALID: u8 = 0x10;
pub const DIVIDE_BY_ZERO: u8 = 0x08;
pub const OVERFLOW: u8 = 0x04;
pub const UNDERFLOW: u8 = 0x02;
pub const INEXACT: u8 = 0x01;
pub const ALL: u8 = 0x1f;

/// The names of those that are set.
pub fn names(flags: u8) -> Vec<&'static str> {
    let names = ["invalid", "divide by zero", "overflow", "underflow", "inexact"];
    (0..names.len())
        .filter(|index| flags << index & INVALID != 0)
        .map(|index| names[index])
        .collect()
}
