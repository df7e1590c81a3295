//! The command line. Each command is a file with its `Args` and a `run`.

mod completions;
mod eval;
mod explore;
mod force_arg;
mod generate;
mod kept_files;
mod module_args;
mod multiplier;
mod operand_args;
mod prove;
mod sim;
mod synth;
mod table;
mod trace;
mod unit_args;
mod verify;
mod write_files;

use crate::message::{note, shortened_in_all};
use crate::{Error, ErrorKind};
use clap::{Parser, Subcommand};
use itertools::Itertools;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// Generates proved reciprocal, rsqrt, divide and square-root hardware as Verilog.
#[derive(Parser)]
#[command(name = "quorad", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  quorad gen --op rsqrt --format binary32 --accuracy faithful
  quorad verify --op div --format binary16 --rounding dynamic --simulator icarus
  echo 2 | quorad eval --op sqrt --format binary64

Exit status: 0 done, 1 a check failed, 2 bad input or an impossible request.";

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

/// Standard output, in the form that was asked for.
#[derive(Clone, Copy)]
struct Output {
    json: bool,
}

impl Output {
    /// Prints a command's result, as JSON or as text. Unlike `println!`, it survives a closed pipe.
    fn print(self, json: &impl serde::Serialize, text: impl Display) -> Result<(), Error> {
        let text = if self.json {
            serde_json::to_string_pretty(json).map_err(io::Error::from)?
        } else {
            text.to_string()
        };
        Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
    }
}

/// Indented lines, with their values in a column.
fn labelled<'a>(rows: impl IntoIterator<Item = (&'a str, String)>) -> String {
    rows.into_iter().map(|(label, value)| format!("  {label:<14} {value}")).join("\n")
}

/// Exits, as clap does, if the arguments are wrong or ask for help.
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
        Command::Completions(args) => completions::run(args, output),
        Command::WriteFiles(args) => write_files::run(args, output),
    };
    match result {
        Err(error) if error.kind() != ErrorKind::OutputClosed => {
            note(format_args!("error: {error}"));
            ExitCode::from(if error.kind() == ErrorKind::CheckFailed { 1 } else { 2 })
        }
        _ => ExitCode::SUCCESS,
    }
}
