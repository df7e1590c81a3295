//! Defines the request for a table: its function, its family, its widths and the error that it may
//! have. The function is called a *kernel*, and the interval of allowed errors is the *window*.

use std::fmt;

use crate::exact::Interval;
use crate::kernel::Kernel;

/// The most entries that one memory of a table may have.
pub const MAX_ENTRIES: usize = 1 << 16;

/// The most fraction bits of an operand: those of a 128-bit integer, once it is normalized.
pub const MAX_INPUT_BITS: u32 = 127;

/// The most fraction bits of a result.
pub const MAX_OUTPUT_BITS: u32 = 108;

/// How a table turns an operand into a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Family {
    /// One read: the entry is the result.
    Table,
    /// Several small reads, added together.
    Multipartite,
    /// One read, and as many products as the degree. That is from 1 to
    /// [`MAX_DEGREE`](crate::MAX_DEGREE).
    Polynomial(usize),
}

#[expect(non_upper_case_globals, reason = "they are used like variants")]
impl Family {
    pub const Linear: Self = Self::Polynomial(1);
    pub const Quadratic: Self = Self::Polynomial(2);

    /// The families that units are built from, and that the command can name.
    pub const OFFERED: [Self; 4] = [Self::Table, Self::Multipartite, Self::Linear, Self::Quadratic];

    /// The degree of its polynomials, or 0 if it has no product.
    pub fn degree(self) -> usize {
        if let Self::Polynomial(degree) = self { degree } else { 0 }
    }

    /// The word that goes before "table".
    pub(crate) fn adjective(self) -> String {
        if self == Self::Table { "direct".into() } else { self.to_string() }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match *self {
            Self::Table => "table",
            Self::Multipartite => "multipartite",
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
            Self::Polynomial(degree) => return f.pad(&format!("degree-{degree}")),
        })
    }
}

/// Which error a window limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// `result - exact`.
    Absolute,
    /// `(result - exact) / exact`.
    Relative,
}

/// Whether the segments of a polynomial table may differ in length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Segments {
    /// Equal, unless the smallest table is wanted and unequal ones give it.
    #[default]
    Auto,
    Equal,
    Unequal,
}

/// Why a layout cannot meet a request.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("no coefficients of these widths keep the error inside {0}")]
    OutsideWindow(Interval),
    #[error("no coefficients of these widths make the result monotonic")]
    NotMonotonic,
}

/// The specification of one table.
#[derive(Clone, Debug)]
pub struct TableRequest {
    pub kernel: Kernel,
    pub family: Family,
    /// The operand is `1.f` with this many fraction bits. A kernel of several binades also takes
    /// the binade's index b, and its operand is then `2^b * 1.f`.
    pub input_bits: u32,
    /// The result is an unsigned integer times `2^-output_bits`.
    pub output_bits: u32,
    pub measure: Measure,
    /// The open interval that must hold the error of every operand, all truncations included.
    pub window: Interval,
    /// The unsigned operand widths of one hardware multiplier, which products should fit.
    pub multiplier: Option<(u32, u32)>,
    /// The result must never move the wrong way between neighbouring operands.
    pub monotonic: bool,
    /// Whether to spend search time and logic to store fewer bits.
    pub smallest: bool,
    pub segments: Segments,
}

impl TableRequest {
    /// Whether fitting searches for a smaller layout than the one it is given.
    pub fn is_searched(&self) -> bool {
        self.smallest || self.family.degree() > 0 && self.segments == Segments::Unequal
    }

    /// The most fraction bits that may address one memory, beside the binade's index.
    pub(crate) fn max_index_bits(&self) -> u32 {
        self.input_bits.min(MAX_ENTRIES.ilog2() - self.kernel.binade_bits())
    }

    pub(crate) fn outside_window(&self) -> TableError {
        TableError::OutsideWindow(self.window.clone())
    }
}
