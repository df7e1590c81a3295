//! Provides the means to write graphs: wires with operators, and fixed-point arithmetic on them.
//!
//! A [`Fixed`] is a wire with a binary point and a proved range. A [`Sum`] of values and products
//! becomes multipliers and adders. It leaves out as many low bits as a given tolerance allows, and
//! reports a bound on the error that this causes.
//!
//! `circuit`, `wire`, `links`, `labels` and `copy` make nodes, and `select` and `shift` are common circuits.
//! `sum` has `tiling` cut each product into pieces. It adds them with `adders` on an FPGA,
//! `carry_save` on standard cells, `cascade` in a chain of DSP blocks, or `passes` on one shared
//! multiplier.

mod adders;
mod carry_save;
mod cascade;
mod circuit;
mod constant;
mod copy;
mod fixed;
mod labels;
mod links;
mod passes;
mod select;
mod shift;
mod sum;
mod tiling;
mod wire;

pub use carry_save::full_adders;
pub use cascade::LONGEST_CASCADE;
pub use circuit::{Circuit, Wire};
pub use constant::{RoundedWords, constant_table, times_constant};
pub use copy::{GraphCopy, InnerGraph};
pub use fixed::Fixed;
pub use select::{Selection, any_of, asked_formats, last_selected, one_of, selector_delay};
pub use shift::{
    count_leading_zeros, normalize, normalize_within, shift_left, shift_right, shifted_right,
};
pub use sum::{Sum, shortfall};
pub use wire::negated_if;
