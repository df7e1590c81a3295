//! Runs Icarus or Verilator on some Verilog, and finds the cause in what a failed run printed. That
//! is its first errors, which may lie among hundreds of warnings.

use super::sources::pattern;
use crate::{Error, Tool};
use itertools::Itertools;
use std::path::Path;

/// The most lines that an error quotes.
const QUOTED_LINES: usize = 20;

/// Runs `compiler` in `folder`. If it fails, the error has its first complaints.
pub(super) fn run(compiler: Tool, folder: &Path, arguments: &[String]) -> Result<(), Error> {
    let (name, (status, printed)) = (compiler.names[0], compiler.output(None, folder, arguments)?);
    // Verilator only warns when elaboration reaches an `$error` or a `$fatal`.
    let printed = pattern("%Warning-(USERERROR|USERFATAL)").replace_all(&printed, "%Error-$1");
    if status.success() && !printed.contains("%Error") {
        return Ok(());
    }
    // A line that is indented continues the message before it.
    let (warning, mut is_warning) = (pattern("^%Warning|: warning: "), false);
    let mut errors = printed.lines().filter(|line| {
        if !line.starts_with(' ') {
            is_warning = warning.is_match(line);
        }
        !is_warning
    });
    let quoted = errors.by_ref().take(QUOTED_LINES).join("\n");
    let status = if quoted.is_empty() { format!(" ({status})") } else { String::new() };
    Err(Error::Tool(format!("{name} failed{status}:\n{quoted}")))
}

/// The modules that a compiler's errors say are instantiated, but not declared.
pub(super) fn missing_modules(errors: &str) -> Vec<&str> {
    let missing = pattern(r"(?:file containing module: '|Unknown module type: )([\w$]+)");
    missing.captures_iter(errors).map(|captures| captures.extract::<1>().1[0]).unique().collect()
}

/// How far a compiler read before its first syntax error, as the position of the file among `files`
/// and the line. This is `None` if it read to the end.
pub(super) fn first_syntax_error(errors: &str, files: &[String]) -> Option<(usize, u32)> {
    let error = pattern(r"(/.*?):(\d{1,9}):.*(?:syntax error|SystemVerilog)");
    let [file, line] = error.captures(errors)?.extract().1;
    let position = files.iter().position(|given| given == file).unwrap_or(0);
    Some((position, line.parse().expect("nine digits fit")))
}
