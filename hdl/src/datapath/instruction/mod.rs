//! Implements instructions of RISC-V and Arm bit for bit. An *estimate* of 1/x or 1/sqrt(x) is one
//! table lookup. A *step* of Newton's iteration is one fused multiply and subtract.

mod datapath;
mod estimate;
pub mod limits;
mod step;

pub use datapath::Instructions;
pub use estimate::EstimateTable;
