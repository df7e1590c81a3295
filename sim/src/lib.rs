//! Checks and measures quorad's units. This crate has the exact reference, the test operands, the
//! simulators, the formal proofs, synthesis, and the exploration of designs.
//!
//! The mathematical folders are layered in this order, and each imports only from earlier ones:
//! `number`, `draw`, `function`, `reference`, `operands`.

mod batch;
pub mod bench;
mod boxing;
mod case;
pub mod cycle;
mod draw;
mod error;
pub mod explore;
pub mod external;
pub mod foreign;
pub mod function;
mod number;
pub mod operands;
pub mod packet;
mod process;
pub mod prove;
pub mod reference;
pub mod synth;
mod testbench;
pub mod text;
mod tool;
pub mod verify;

pub use batch::BatchEngine;
pub use bench::Transit;
pub use boxing::Boxing;
pub use case::{Case, Engine, Incident, Outcome};
pub use cycle::CycleEngine;
pub use error::{Breach, Error};
pub use external::{IcarusEngine, VerilatorEngine};
pub use testbench::{GHDL, bench_vectors, testbench, vhdl_testbench};
pub use tool::Tool;
