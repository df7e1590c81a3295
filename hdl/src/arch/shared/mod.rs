//! The shared architecture: every product after the seed takes turns on one multiplier.
//!
//! ```text
//! ports ─▶ latched operands ─▶ seed ─▶ passes ─▶ rounder ─▶ ports
//!                                   ▲    │
//!                                   └────┘ kept values
//! ```
//!
//! The *seed* is the first estimate of the result, which comes from a table. A *core* is the logic
//! of one function on one format, such as a binary32 division up to its rounding. A *pass* is one
//! use of the multiplier, which computes `a * b + addend`. Several operations can be in flight at
//! once, as long as no two of their passes fall in the same cycle.
//!
//! `build` is the entry, and takes these steps:
//!
//! 1. `subgraphs` builds every core into one untimed graph, and a rounder for each format.
//! 2. `clock` picks a period. For that period, `frame` cuts the hardware around the cores into
//!    stages, with `multiply_adder`, `selector` and `latch_stages`. `modulo` then gives every node
//!    of the cores a cycle.
//! 3. `collisions` finds the distances at which one operation must not follow another.
//! 4. `netlist` builds the hardware, from the registers of `latch`, the control of `control`, and
//!    the logic and the registers of `values`.
//! 5. `timetables` states each operation's latency and interval.
//!
//! `rounder` connects the cores to their rounders, and `integers` builds the cores of integers.
//! `products` builds the untimed multiplier, and `forecast` estimates a unit for the planner without building it.

mod build;
mod clock;
mod collisions;
mod control;
mod forecast;
mod frame;
mod function;
mod integers;
mod latch;
mod latch_stages;
pub mod limits;
mod modulo;
mod multiply_adder;
mod netlist;
mod products;
mod rounder;
mod selector;
mod subgraphs;
mod timetables;
mod values;

pub use build::shared;
pub use forecast::Forecast;
pub use function::{ByFormat, OnLatches};
