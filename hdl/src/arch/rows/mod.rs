//! The frame of a row unit, which takes a transfer in every cycle.
//!
//! ```text
//! ports ─▶ steps ─┬─▶ buffer of elements ─┬─▶ steps ─▶ ... ─▶ ports
//!                 └─▶ buffer of totals ───┘
//! ```
//!
//! Each pass over the row is a pipeline of steps. A row waits in a buffer until its totals are ready,
//! while the next row follows it in. `timetable` gives each step its stages, `frame` builds the
//! passes, and `buffer` what lies between two of them. `stream` has the control that travels along.

mod buffer;
mod frame;
mod stream;
mod timetable;

pub use frame::row_unit;
