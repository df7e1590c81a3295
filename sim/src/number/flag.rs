//! Defines the five exception flags of IEEE 754 as bits of a unit's `flags` port, names them for
//! messages, and says which of them an operation may raise.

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

/// The flags that an operation must raise, and those that it may, which include the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AllowedFlags {
    pub required: u8,
    pub possible: u8,
}

impl AllowedFlags {
    pub const NONE: Self = Self::exactly(0);
    pub const ANY: Self = Self { required: 0, possible: ALL };

    #[inline]
    pub const fn exactly(flags: u8) -> Self {
        Self { required: flags, possible: flags }
    }

    #[inline]
    pub fn allows(self, flags: u8) -> bool {
        (self.required & !flags) | (flags & !self.possible) == 0
    }

    /// Returns `flags` with each wrong one put right.
    #[inline]
    pub fn nearest(self, flags: u8) -> u8 {
        flags & self.possible | self.required
    }

    /// The flags of an operation that also has another result. Its port is the OR of the two.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self { required: self.required | other.required, possible: self.possible | other.possible }
    }

    /// Allows each flag to be as either set has it.
    #[inline]
    pub fn either(self, other: Self) -> Self {
        Self { required: self.required & other.required, possible: self.possible | other.possible }
    }

    /// Allows only what both sets do, which may be nothing.
    pub fn both(self, other: Self) -> Self {
        Self { required: self.required | other.required, possible: self.possible & other.possible }
    }
}

/// Returns the names of the flags that are set, from the highest bit down.
pub fn names(flags: u8) -> Vec<&'static str> {
    NAMED.into_iter().filter(|(mask, ..)| flags & mask != 0).map(|(_, name, _)| name).collect()
}
