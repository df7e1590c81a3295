//! The shell that every unit has around its arithmetic. It reads the ports, unpacks each operand
//! into a [`Real`](super::real::Real), selects the result that was asked for, rounds it and packs
//! it.
//!
//! A fixed-point operand is normalized like a float, and a fixed-point result is shifted like a
//! subnormal one.
//!
//! `assemble` runs the steps in order: `ports`, `boxing` (the check of NaN-boxed operands),
//! `unpack`, `round`, and `pack`, `pack_fixed` or `pack_scale`. `packed` is the type of what they
//! give. `spec` says what the rounder needs from the arithmetic, and `formats` does so for several
//! formats at once.

mod assemble;
mod boxing;
mod formats;
mod pack;
mod pack_fixed;
mod pack_scale;
mod packed;
mod ports;
mod round;
mod spec;
mod unpack;

pub use assemble::{Assembled, Datapath, Derived, assemble};
pub use boxing::unboxed;
pub use formats::RoundingSpecs;
pub use pack::{Denormalized, pack, pack_float};
pub use pack_fixed::{pack_fixed, saturated};
pub use packed::Packed;
pub use ports::{Shell, is_asked};
pub use round::{Aligned, Direction, rounding_mode};
pub use spec::{Domain, FinalRounding, RangeRule, ResultRange, RoundingSpec};
pub use unpack::unpack;
