//! `quorad synth` generates a unit, has `quorad_sim::synth` run the synthesis and routing tools on
//! it, and prints its cell counts and its clock rate. With `--keep`, the tools' files are then
//! copied to the user's folder.

use super::file_args::{ForceArg, KeptFiles};
use super::output::Output;
use super::unit_args::UnitArgs;
use crate::{Error, message::note};
use quorad_sim::synth::{COMMON_FILES, Settings, synthesize};
use std::path::PathBuf;

/// Measure a unit's size and clock with Yosys and nextpnr
#[derive(clap::Args)]
#[command(after_help = "\
The unit is measured with a register on each of its ports. For the ECP5, the iCE40 and Gowin, it is
placed and routed. The generic target is measured on the ECP5. For xc7, cyclonev, asic and a liberty
file, the logic is timed without its wires. For xcup, the cells are only counted. Each figure says
whether it is routed, logic only or an estimate.

Examples:
  quorad synth --op div --format binary32 --target ecp5
  quorad synth --op rsqrt --format binary16 --target ice40 --keep out/synth")]
pub struct SynthArgs {
    /// Keep the logs, the reports and the synthesized netlist in this folder
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Start the placer from this random seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    placer_seed: u32,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    unit: UnitArgs,
}

pub fn run(args: SynthArgs, output: Output) -> Result<(), Error> {
    let request = args.unit.request()?;
    let kept = args.keep.map(|folder| KeptFiles::new(&folder, args.force)).transpose()?;
    if let Some(kept) = &kept {
        kept.staging.reserve(&COMMON_FILES)?;
    }
    let unit = quorad_hdl::generate(&request.hardware)?;
    note("Running the tools; a large unit takes minutes.");
    let keep = kept.as_ref().map(|kept| kept.scratch.path());
    let synthesis = synthesize(&unit, Settings { seed: args.placer_seed, keep });
    // Copy the tools' files before returning any error, since the logs explain a failure.
    kept.map(KeptFiles::commit).transpose()?;
    let synthesis = synthesis?;
    output.print(&synthesis, &synthesis)
}
