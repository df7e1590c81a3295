//! Generates proved reciprocal, rsqrt, divide and square-root hardware as Verilog.
//!
//! A [`Unit`] is one generated module, and [`Options`] describe it as the flags of the `quorad`
//! command do. [`Unit::write`] writes the same files as `quorad gen`.
//! [`Unit::eval`] and [`Unit::verify`] do the work of the commands of those names.
//!
//! ```
//! let options: quorad::Options = "--op rsqrt --format binary16 --accuracy faithful".parse()?;
//! let unit = quorad::Unit::generate(&options.named("inverse_root"))?;
//! assert!(unit.error_bound_ulp() <= 1.0);
//! assert!(unit.verilog().contains("module inverse_root"));
//! # Ok::<(), quorad::Error>(())
//! ```
//!
//! A `build.rs` that builds every unit of a config file:
//!
//! ```no_run
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     println!("cargo::rerun-if-changed=units.toml");
//!     for options in quorad::Options::from_config("units.toml")? {
//!         quorad::Unit::generate(&options)?.write(std::env::var("OUT_DIR")?)?;
//!     }
//!     Ok(())
//! }
//! ```

#![warn(missing_docs)]

mod check;
mod commands;
mod config;
mod datasheet;
mod error;
mod evaluation;
mod hardware;
mod manifest;
mod message;
mod multiplier;
mod notes;
mod options;
mod origin;
mod staging;
mod unit;
mod wording;

pub use check::{Check, Verification};
#[doc(hidden)]
pub use commands::run_command_line;
pub use error::{Error, ErrorKind};
pub use evaluation::{Evaluation, Operands};
pub use hardware::{Estimates, NumberPort, PortDirection, UnitPort};
pub use multiplier::Multiplier;
pub use options::{
    AccuracyLevel, AdapterKind, Architecture, InterfaceKind, MethodKind, NumberFormat, Opcode,
    OptimizeFor, Options, OutputLanguage, ResetStyle, RoundingMode, SeedKind, SegmentKind,
    SimulatorKind, SubnormalMode, TargetFamily,
};
pub use quorad_hdl::{MultiplierBlock, UnitBlock};
pub use unit::Unit;
