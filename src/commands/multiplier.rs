//! `quorad multiplier` writes the Verilog of a pipelined multiplier that is not part of any unit.
//! `quorad_hdl` builds it for the target device. This file checks its name, writes its file, and
//! prints its latency and estimated cost.

use super::file_args::ForceArg;
use super::output::{Labelled, Output};
use crate::Error;
use crate::staging::Staging;
use quorad_hdl::{Device, MultiplierSize, PipelinedMultiplier, Target, check_module_name, counted};
use serde_json::json;
use std::path::PathBuf;

/// Write the Verilog of a pipelined unsigned multiplier on its own
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quorad multiplier 55x55:3 --target ecp5
  quorad multiplier 24x17:2 --target xc7 --ce --name mul24x17 --out rtl")]
pub struct MultiplierArgs {
    /// Multiply W bits by H bits in STAGES cycles. Each width is from 4 to 256, and STAGES is from
    /// 1 to 16
    #[arg(value_name = "WxH:STAGES")]
    size: MultiplierSize,
    /// Build it from this device's hardware multipliers
    #[arg(long, default_value = "generic")]
    target: Target,
    /// Add a clock enable, which stops the multiplier while it is low
    #[arg(long)]
    ce: bool,
    /// Give the module and its file this name [default: multiplier_WxH_STAGES]
    #[arg(long)]
    name: Option<String>,
    /// Write the file to this folder
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceArg,
}

pub fn run(args: MultiplierArgs, output: Output) -> Result<(), Error> {
    let (MultiplierSize { width, height, stages }, target) = (args.size, args.target);
    let name = args.name.unwrap_or(format!("multiplier_{width}x{height}_{stages}"));
    check_module_name(&name)?;
    let multiplier = PipelinedMultiplier::new(args.size, target, args.ce)?;
    let mut staging = Staging::new(&args.out, args.force.is_given)?;
    staging.add(format!("{name}.v"), quorad_hdl::multiplier_verilog(&multiplier, &name));
    let path = staging.commit()?[0].display().to_string();

    let PipelinedMultiplier { area, mhz, .. } = multiplier;
    let logic = Device::of(target).logic_of(area);
    let report = json!({
        "module": name,
        "latency": stages,
        "estimates": { "area": area, "mhz": mhz.round() },
        "files": [path],
    });
    let mut text = Labelled(format!("{name}: y = a * b, of {width} and {height} bits"));
    text.row("latency", counted(stages, "cycle"));
    text.row(
        "estimated",
        format!("{logic}, {} DSP, {mhz:.0} MHz on the {target} target", area.dsps),
    );
    text.row("wrote", path);
    output.print(&report, text.0)
}
