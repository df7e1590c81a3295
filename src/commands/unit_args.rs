//! Defines the arguments that describe a unit, which most commands share. There is a flag for each
//! row of `quorad_hdl`'s table of options. `--config` reads options from a TOML file or from a
//! generated unit's JSON manifest, and the flags override the file. A request is the `Options` of
//! one unit that is asked for.

use crate::{Error, Options, message::note, wording::ocp_namesake};
use clap::{ArgMatches, Command, ValueHint};
use itertools::Itertools;
use quorad_hdl::{
    DECLARATIONS, HelpSection, KEYS, RIVALS, Refusal, check_module_name, explain, suggestion,
};
use std::path::PathBuf;

/// The key of each of some options, with its value as text.
type OptionTexts = Vec<(&'static str, String)>;

// A command includes this with `#[command(flatten)]`.
#[derive(clap::Args)]
#[group(skip)]
pub struct UnitArgs {
    #[command(flatten)]
    flags: OptionFlags,
    /// Read the options from a TOML file, or from the JSON manifest that gen wrote for a unit.
    /// Options on the command line override the file. To turn off a switch that the file turns on,
    /// add =false, as in --ce=false
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(help_heading = HelpSection::Operation.heading())]
    config: Option<PathBuf>,
    /// Give the module and its files this name. If the config file has several units, pick the one
    /// of this name [default: the operation and the format, as in div_binary32]
    #[arg(long, help_heading = HelpSection::Files.heading(), display_order = 0)]
    name: Option<String>,
}

/// The key and the text of each option that was given as a flag. The flags themselves come from
/// `quorad_hdl`'s table of options.
struct OptionFlags(OptionTexts);

impl UnitArgs {
    /// Returns every unit that is asked for, validated. That is one, unless a config file lists
    /// several.
    pub fn requests(&self) -> Result<Vec<Options>, Error> {
        let requests = self.read(&[])?;
        for request in &requests {
            let Err(conflict) = request.hardware.check() else { continue };
            let error = Error::from(explain(&request.hardware, Refusal::Conflict(conflict)));
            return Err(match (&self.config, requests.len()) {
                (None, _) => error,
                (Some(file), 1) => error.within(format!("with {}", file.display())),
                _ => error.within(request.name()),
            });
        }
        Ok(requests)
    }

    /// Returns the one unit that is asked for, validated.
    pub fn request(&self) -> Result<Options, Error> {
        only(self.requests()?)
    }

    /// Reads the arguments for `explore`, where each option in `axes` may be a comma list. Returns
    /// the one unit that is asked for, not validated and without those flags applied. Also returns
    /// the text of each option in `axes` that a flag or the file gave.
    pub fn sweep(&self, axes: &[&str]) -> Result<(Options, OptionTexts), Error> {
        let mut request = only(self.read(axes)?)?;
        // A sweep cannot keep the exact cycles of one unit. Cycles that came from a manifest are
        // dropped, and those that the user asked for are refused.
        let has_cycles_flag = self.flags.0.iter().any(|(key, _)| *key == "cycles");
        if request.hardware.cycles.take().is_some() && (has_cycles_flag || request.origin.is_none())
        {
            let message = "--cycles fixes the cycles of one unit, and explore builds many: use \
                 --max-latency, or --latency";
            return Err(Error::invalid(message));
        }
        let is_in_file = |key| request.file_keys.iter().any(|given| given == key);
        let in_file = DECLARATIONS.iter().filter(|option| is_in_file(option.key)).map(|option| {
            let value = (option.value)(&request.hardware);
            (option.key, value.map_or("auto".to_owned(), |value| value.to_string()))
        });
        // Flags come first, so they win over the file.
        let given = self.flags.0.iter().cloned().chain(in_file).unique_by(|&(key, _)| key);
        let lists = given.filter(|(key, _)| axes.contains(key)).collect();
        Ok((request, lists))
    }

    /// Reads the config file's units, and applies every flag to them but those in `except`.
    fn read(&self, except: &[&str]) -> Result<Vec<Options>, Error> {
        let mut requests = match &self.config {
            Some(path) => Options::from_config(path)?,
            None => vec![Options::default()],
        };
        // If the file has several units, `--name` picks one of them. Otherwise it renames the unit.
        if let (Some(name), [_, _, ..]) = (&self.name, &requests[..]) {
            let names = requests.iter().map(Options::name).collect_vec();
            requests.retain(|request| request.name() == *name);
            if requests.is_empty() {
                let hint = suggestion(name, names.iter().map(String::as_str));
                let cause = format!("the config file has no unit named {name:?}{hint}");
                return Err(Error::invalid(format!("{cause} (units: {})", names.join(", "))));
            }
        }
        let apply_flags = |mut request: Options| {
            request.name = self.name.clone().or(request.name);
            request.name.as_deref().map_or(Ok(()), check_module_name)?;
            let mut flags = self.flags.0.iter().filter(|(key, _)| !except.contains(key));
            flags.try_fold(request, |request, (key, text)| request.with(key, text))
        };
        let requests: Vec<_> = requests.into_iter().map(apply_flags).try_collect()?;
        // Warn about a format that was written in capitals. `E4M3` usually means the Open Compute
        // Project's format, which quorad calls `e4m3fn`.
        let formats = requests.iter().flat_map(|request| request.capitalized.values().flatten());
        for text in formats.filter_map(|&format| ocp_namesake(format)).unique() {
            note(format_args!("note: {text}"));
        }
        Ok(requests)
    }
}

/// Returns the only request, or fails with the names to choose from.
fn only(requests: Vec<Options>) -> Result<Options, Error> {
    requests.into_iter().exactly_one().map_err(|requests| {
        let names = requests.map(|request| request.name()).join(", ");
        Error::invalid(format!("the config file has several units: pick one with --name ({names})"))
    })
}

impl clap::Args for OptionFlags {
    fn augment_args(command: Command) -> Command {
        // The help has its headings in the order in which their first flags are added.
        let options = DECLARATIONS.iter().sorted_by_key(|option| option.section);
        let options = options.map(|option| {
            // `RIVALS` lists the pairs of options that are mutually exclusive.
            let rivals = RIVALS.iter().filter(|([key, _], _)| *key == option.key);
            option.argument.clone().conflicts_with_all(rivals.map(|([_, rival], _)| *rival))
        });
        command.args(options)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for OptionFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let text = |key| matches.get_one::<String>(key).cloned();
        Ok(Self(KEYS.iter().filter_map(|&key| Some((key, text(key)?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}
