//! Defines the arguments of `quorad verify` that describe a Verilog module which quorad did not
//! generate: its files, how its ports map to a unit's signals, and which rules it follows. They
//! become a `ModuleRequest` for the simulator, and can be printed again to repeat a failure.

use crate::wording::{quoted, strings};
use clap::ValueHint;
use itertools::Itertools;
use quorad_hdl::Choice;
use quorad_sim::foreign::ModuleRequest;
use quorad_sim::verify::{NanRule, Tininess};
use std::path::PathBuf;
use std::time::Duration;

/// The default of `--max-cycles`.
const MAX_CYCLES: u32 = 10_000;
/// The default of `--timeout`.
const TIMEOUT_SECONDS: u32 = 60;

#[derive(clap::Args)]
#[command(next_help_heading = "Checking your own Verilog")]
#[group(requires = "verilog")]
pub struct ModuleArgs {
    /// Check a module in these Verilog or SystemVerilog files, in place of a generated unit. The
    /// options above say what it should compute
    #[arg(long, value_name = "FILE", num_args = 1.., value_hint = ValueHint::FilePath)]
    verilog: Vec<PathBuf>,
    /// Check the module of this name [default: the one that no other instantiates]
    #[arg(long, value_name = "MODULE")]
    top: Option<String>,
    /// Say which port of the module carries each of quorad's signals, as in
    /// a=opa,y=out[31:0],rst=~rst_n,inexact=nx [default: ports with the signals' names]
    #[arg(long, value_name = "SIGNAL=PORT", value_delimiter = ',')]
    port: Vec<String>,
    /// Hold each of these input ports at a constant value
    #[arg(long, value_name = "PORT=N", value_delimiter = ',')]
    tie: Vec<String>,
    /// Give the module's own code for each operation, format or rounding mode, as in div=0,sqrt=1.
    /// If you list any modes, only those are checked
    #[arg(long, value_name = "NAME=N", value_delimiter = ',')]
    code: Vec<String>,
    /// Set the module's parameters
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',')]
    param: Vec<String>,
    /// Define a Verilog macro
    #[arg(long, value_name = "NAME[=TEXT]")]
    define: Vec<String>,
    /// Look for included files in this folder, as well as beside the sources
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    include: Vec<PathBuf>,
    /// Run one operation at a time, and hold its operands until its result appears
    #[arg(long)]
    hold: bool,
    /// Accept any result where one of these flags is expected: nv (invalid), dz (divide by zero),
    /// of (overflow) or uf (underflow)
    #[arg(long, value_name = "FLAGS", value_delimiter = ',')]
    dont_care: Vec<String>,
    /// Say which NaNs the module may give: the 'canonical' one, 'any' quiet NaN, or one that
    /// carries an operand's payload ('propagate') [default: canonical]
    #[arg(long, value_name = "RULE", value_parser = NanRule::from_name)]
    nan: Option<NanRule>,
    /// Say whether the module decides that a result is tiny, for the underflow flag, 'before' or
    /// 'after' rounding [default: after]
    #[arg(long, value_name = "WHEN", value_parser = Tininess::from_name)]
    tininess: Option<Tininess>,
    /// Report a hang if the handshake makes no progress for N cycles [default: 10000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=10_000_000))]
    max_cycles: Option<u32>,
    /// Stop a simulator that gives no answer for this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
}

impl ModuleArgs {
    /// Returns the description of the module to check, or `None` if `--verilog` was not given.
    pub fn request(&self) -> Option<ModuleRequest> {
        (!self.verilog.is_empty()).then(|| ModuleRequest {
            files: self.verilog.clone(),
            includes: self.include.clone(),
            defines: self.define.clone(),
            top: self.top.clone(),
            parameters: self.param.clone(),
            ports: self.port.clone(),
            ties: self.tie.clone(),
            codes: self.code.clone(),
            dont_care: self.dont_care.clone(),
            hold: self.hold,
            max_cycles: self.max_cycles.unwrap_or(MAX_CYCLES),
            timeout: Duration::from_secs(self.timeout.unwrap_or(TIMEOUT_SECONDS).into()),
            nans: self.nan.unwrap_or_default(),
            tininess: self.tininess.unwrap_or_default(),
        })
    }

    /// Spells these flags again for a shell, so that a failure can be repeated. Each word has a
    /// space before it.
    pub fn command_line(&self) -> String {
        let paths = |paths: &[PathBuf]| strings(paths.iter().map(|path| path.display()));
        let list = |items: &[String]| strings((!items.is_empty()).then(|| items.join(",")));
        // A flag is printed once for each of its values, and so not at all if it has none.
        let flags = [
            ("verilog", paths(&self.verilog)),
            ("top", strings(&self.top)),
            ("port", list(&self.port)),
            ("tie", list(&self.tie)),
            ("code", list(&self.code)),
            ("param", list(&self.param)),
            ("define", self.define.clone()),
            ("include", paths(&self.include)),
            ("dont-care", list(&self.dont_care)),
            ("nan", strings(self.nan.map(Choice::name))),
            ("tininess", strings(self.tininess.map(Choice::name))),
            ("max-cycles", strings(self.max_cycles)),
            ("timeout", strings(self.timeout)),
        ];
        let words = flags.iter().flat_map(|(flag, values)| {
            values.iter().map(move |value| format!(" --{flag} {}", quoted(value)))
        });
        words.chain(self.hold.then(|| " --hold".to_owned())).join("")
    }
}
