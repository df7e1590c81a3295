//! `quorad eval` reads operations from a file or standard input, and prints each result as soon as
//! it has it. It runs them in batches through the unit's untimed function, which is the graph of
//! its arithmetic before any registers are added.

use super::operand_args::{OperandArgs, Rows};
use super::output::Output;
use super::unit_args::UnitArgs;
use crate::Error;
use quorad_sim::{BatchEngine, Engine};

/// The most operations that are evaluated at a time.
const BATCH: usize = 4096;

/// Print the results that a unit gives for your operands, bit for bit
#[derive(clap::Args)]
#[command(after_help = "\
Each line of input holds the operands of one operation. If the unit has several operations, formats
or rounding modes, a line may start by naming them, as in `sqrt rtz 2`.
For softmax, rmsnorm and layernorm, a line holds the elements of one row.

Examples:
  echo 2 | quorad eval --op rsqrt --format bfloat16
  echo 3f800000 40400000 | quorad eval --op div --format binary32 --hex
  echo 1 2 3 4 | quorad eval --op softmax --format bfloat16 --lanes 2
  quorad eval --config out/div_binary32.json operands.csv --show-flags")]
pub struct EvalArgs {
    #[command(flatten)]
    operands: OperandArgs,
    #[command(flatten)]
    unit: UnitArgs,
}

pub fn run(args: EvalArgs, output: Output) -> Result<(), Error> {
    let options = &args.unit.request()?.hardware;
    let operands = args.operands.open(options)?;
    let mut engine = BatchEngine::new(&quorad_hdl::generate(options)?);
    let (mut rows, mut outcomes) = (Rows::new(&args.operands, options, output), Vec::new());
    // `true` runs each batch without waiting for it to fill, so a pipe gets its answers at once.
    operands.for_each_batch(BATCH, true, |cases| {
        engine.run(cases, &mut outcomes)?;
        Ok(rows.print(cases, &outcomes, &[])?)
    })?;
    Ok(rows.finish()?)
}
