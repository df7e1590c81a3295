//! The command line. This file parses it, runs the command that it names, and turns an error into
//! an exit status.
//!
//! Each command has a file with its arguments and a `run` function. The files named `*_args` hold
//! arguments that several commands share. The doc comments on arguments are their `--help`.

mod completions;
mod eval;
mod explore;
mod file_args;
mod generate;
mod module_args;
mod multiplier;
mod operand_args;
mod output;
mod prove;
mod sim;
mod synth;
mod table;
mod thread_args;
mod trace;
mod unit_args;
mod verify;
mod write_files;

use crate::ErrorKind;
use crate::message::{note, shortened_in_all};
use clap::{CommandFactory, Parser, Subcommand};
use output::Output;
use std::process::ExitCode;

/// Generates proved reciprocal, rsqrt, divide and square-root hardware as Verilog.
#[derive(Parser)]
#[command(name = "quorad", version, arg_required_else_help = true, after_help = EXAMPLES)]
#[command(term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
}

const EXAMPLES: &str = "\
A unit is one hardware module that quorad generates. Start with `quorad gen --help`.

Examples:
  quorad gen --op rsqrt --format binary32 --accuracy faithful
  quorad verify --op div --format binary16 --rounding dynamic --simulator icarus
  echo 2 | quorad eval --op sqrt --format binary64

The exit status is 0 on success, and 1 if a check failed. It is 2 after bad input, an impossible
request, or a missing file or tool.";

#[derive(Subcommand)]
enum Command {
    Gen(generate::GenerateArgs),
    Eval(eval::EvalArgs),
    Sim(sim::SimArgs),
    Verify(verify::VerifyArgs),
    Prove(prove::ProveArgs),
    Trace(trace::TraceArgs),
    Synth(synth::SynthArgs),
    Explore(explore::ExploreArgs),
    Table(table::TableArgs),
    Multiplier(multiplier::MultiplierArgs),
    Completions(completions::CompletionsArgs),
    #[command(hide = true)]
    WriteFiles(write_files::WriteFilesArgs),
}

/// Parses the command line, and exits as clap does if it is wrong or asks for help. Unlike clap, it
/// shortens an error message that quotes an overlong argument.
fn parse_arguments() -> Cli {
    Cli::try_parse_from(trace::shield_signs(std::env::args_os())).unwrap_or_else(|error| {
        let message = error.to_string();
        let short = shortened_in_all(&message);
        if error.use_stderr() && short != message {
            note(short.trim_end());
            std::process::exit(error.exit_code());
        }
        error.exit()
    })
}

/// Runs the command that the process's arguments name.
pub fn run_command_line() -> ExitCode {
    let Cli { command, json } = parse_arguments();
    let output = Output { json };
    let result = match command {
        Command::Gen(args) => generate::run(args, output),
        Command::Eval(args) => eval::run(args, output),
        Command::Sim(args) => sim::run(args, output),
        Command::Verify(args) => verify::run(args, output),
        Command::Prove(args) => prove::run(args, output),
        Command::Trace(args) => trace::run(args, output),
        Command::Synth(args) => synth::run(args, output),
        Command::Explore(args) => explore::run(args, output),
        Command::Table(args) => table::run(args, output),
        Command::Multiplier(args) => multiplier::run(args, output),
        Command::Completions(args) => completions::run(args, Cli::command(), output),
        Command::WriteFiles(args) => write_files::run(args, output),
    };
    match result {
        Err(error) if error.kind() != ErrorKind::OutputClosed => {
            note(format_args!("error: {error}"));
            ExitCode::from(if error.kind() == ErrorKind::CheckFailed { 1 } else { 2 })
        }
        // A closed output pipe, as under `| head`, also counts as success.
        _ => ExitCode::SUCCESS,
    }
}
