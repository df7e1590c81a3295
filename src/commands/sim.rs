//! `quorad sim` runs operations cycle by cycle through the unit's netlist, with its registers and
//! handshake. It prints each result with the cycles in which the operation entered and left. With
//! `--vcd`, it also appends each batch of operations to a waveform file.

use super::file_args::ForceArg;
use super::operand_args::{OperandArgs, Rows};
use super::output::Output;
use super::unit_args::UnitArgs;
use crate::staging::Staging;
use crate::{Error, message::note};
use quorad_sim::{CycleEngine, Engine};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// How many operations run at a time. The unit drains after each batch, and the waveform of one
/// batch is held in memory.
const BATCH: usize = 1024;
/// How many elements of a row unit run at a time, with the rest of the last row.
const ROW_BATCH: usize = 1 << 15;

/// Simulate a unit on your operands, cycle by cycle
#[derive(clap::Args)]
#[command(after_help = "\
Each line of output says in which cycle the unit took an operation, and in which it gave the result.
For softmax, rmsnorm and layernorm, a line holds the elements of one row.

Examples:
  printf '2\\n3\\n' | quorad sim --op sqrt --format binary32
  quorad sim --op div --format binary16 operands.txt --vcd out/div.vcd")]
pub struct SimArgs {
    #[command(flatten)]
    operands: OperandArgs,
    /// Write every signal's waveform to this VCD file
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    unit: UnitArgs,
}

/// Opens the file for a waveform. An ordinary file is written to a temporary one, and appears only
/// when the returned `Staging` is committed. A pipe or a device is written directly.
fn open_waveform(path: &Path, force: ForceArg) -> Result<(File, Option<Staging>), Error> {
    if path.exists() && !path.is_file() {
        let file = File::options().write(true).open(path);
        return Ok((file.map_err(Error::cannot("write", path))?, None));
    }
    let (file, staging) = Staging::for_stream(path, force.is_given)?;
    Ok((file, Some(staging)))
}

pub fn run(args: SimArgs, output: Output) -> Result<(), Error> {
    let options = &args.unit.request()?.hardware;
    let operands = args.operands.open(options)?;
    if let Some(vcd) = args.vcd.as_deref().filter(|vcd| args.operands.reads(vcd)) {
        let cause = format!("--vcd {} would overwrite the operands", vcd.display());
        return Err(Error::invalid(format!("{cause}: name another file")));
    }
    let open = |path| open_waveform(path, args.force).map(|(file, staging)| (path, file, staging));
    let mut waveform = args.vcd.as_deref().map(open).transpose()?;
    let unit = quorad_hdl::generate(options)?;
    let is_recording = waveform.is_some();
    let mut engine =
        if is_recording { CycleEngine::recording(&unit) } else { CycleEngine::back_to_back(&unit) };
    // While recording, ignore a closed output pipe, so that the waveform is still finished.
    let ignore_closed_pipe = |result: io::Result<()>| match result {
        Err(error) if is_recording && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    };
    // Appends what the engine has recorded since the last call to the waveform.
    let mut record = |engine: &mut CycleEngine| match &mut waveform {
        Some((path, file, _)) => engine.write_vcd(file).map_err(Error::cannot("write", path)),
        None => Ok(()),
    };
    let (mut rows, mut outcomes) = (Rows::new(&args.operands, options, output), Vec::new());
    // `false` waits for each batch to fill, so that its operations run back to back.
    let limit = if unit.rows.is_some() { ROW_BATCH } else { BATCH };
    operands.for_each_batch(limit, false, |cases| {
        engine.run(cases, &mut outcomes)?;
        ignore_closed_pipe(rows.print(cases, &outcomes, engine.timings()))?;
        record(&mut engine)
    })?;
    ignore_closed_pipe(rows.finish())?;
    record(&mut engine)?;
    if let Some((path, _, staging)) = waveform {
        staging.map(Staging::commit).transpose()?;
        note(format_args!("wrote {}", path.display()));
    }
    Ok(())
}
