//! `quorad completions` prints a script that teaches a shell to complete quorad's commands and
//! flags. `clap_complete` generates it from the definition of the command line.

use super::output::Output;
use crate::Error;

/// Print a script that lets your shell complete quorad's commands and options
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(quorad completions bash)
  quorad completions fish > ~/.config/fish/completions/quorad.fish")]
pub struct CompletionsArgs {
    /// Print the script for this shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: CompletionsArgs, mut cli: clap::Command, output: Output) -> Result<(), Error> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut cli, "quorad", &mut script);
    let script = String::from_utf8_lossy(&script);
    output.print(&serde_json::json!({ "script": script }), &script)
}
