//! The options that describe a unit, which most commands share.

use crate::Error;
use crate::config::{self, Request};
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command, ValueHint};
use itertools::Itertools;
use quorad_hdl::{
    Adapter, Arch, Choice, Family, Interface, KEYS, Language, Method, Operation, Optimize, Refusal,
    Reset, Rounding, Segments, Subnormals, Target, check_module_name, explain, suggestion,
};
use std::ffi::OsStr;
use std::path::PathBuf;

/// Options to sweep, each with its comma list.
type Axes = Vec<(&'static str, String)>;

/// Use it with `#[command(flatten)]`.
#[derive(Clone, Debug)]
pub struct UnitArgs {
    /// The options given as flags, which override the config file's.
    flags: Vec<(&'static str, String)>,
    config: Option<PathBuf>,
    name: Option<String>,
}

impl UnitArgs {
    /// Every unit asked for, validated: one, unless a config file lists several.
    pub fn requests(&self) -> Result<Vec<Request>, Error> {
        let requests = self.read(&[])?;
        for request in &requests {
            let Err(conflict) = request.options.check() else { continue };
            let error = Error::from(explain(&request.options, Refusal::Conflict(conflict)));
            return Err(match (&self.config, requests.len()) {
                (None, _) => error,
                (Some(file), 1) => error.within(format!("with {}", file.display())),
                _ => error.within(request.name()),
            });
        }
        Ok(requests)
    }

    /// The one unit asked for, validated.
    pub fn request(&self) -> Result<Request, Error> {
        only(self.requests()?)
    }

    /// The one unit asked for, not validated, and apart from it the text of each of `axes` that
    /// was given.
    pub fn sweep(&self, axes: &[&str]) -> Result<(Request, Axes), Error> {
        let mut request = only(self.read(axes)?)?;
        let is_flag = self.flags.iter().any(|(key, _)| *key == "cycles");
        if request.options.cycles.take().is_some() && (is_flag || request.origin.is_none()) {
            return Err(Error::invalid(
                "--cycles pins one unit's schedule: use --max-latency, or --latency",
            ));
        }
        let settings = request.options.settings();
        let in_file = |key: &&str| request.given.iter().any(|given| given == key);
        let in_file = KEYS.into_iter().filter(in_file).map(|key| {
            let setting = settings.iter().find(|(own, _)| *own == key);
            (key, setting.map_or("auto".to_owned(), |(_, value)| value.to_string()))
        });
        let given = self.flags.iter().cloned().chain(in_file).unique_by(|&(key, _)| key);
        let lists = given.filter(|(key, _)| axes.contains(key)).collect();
        Ok((request, lists))
    }

    /// The config file's units, with every flag applied but those in `except`.
    fn read(&self, except: &[&str]) -> Result<Vec<Request>, Error> {
        let mut requests = match &self.config {
            Some(path) => config::read(path)?,
            None => vec![Request::default()],
        };
        if let (Some(name), [_, _, ..]) = (&self.name, &requests[..]) {
            let names = requests.iter().map(Request::name).collect_vec();
            requests.retain(|request| request.name() == *name);
            if requests.is_empty() {
                let hint = suggestion(name, names.iter().map(String::as_str));
                return Err(Error::invalid(format!(
                    "the config file has no unit named {name:?}{hint} (units: {})",
                    names.join(", ")
                )));
            }
        }
        for request in &mut requests {
            request.name = self.name.clone().or(request.name.take());
            request.name.as_deref().map_or(Ok(()), check_module_name)?;
            let mut flags = self.flags.iter().filter(|(key, _)| !except.contains(key));
            flags.try_for_each(|(key, text)| request.set(key, text))?;
        }
        for text in requests.iter().flat_map(Request::format_notes).unique() {
            super::note(format_args!("note: {text}"));
        }
        Ok(requests)
    }
}

fn only(requests: Vec<Request>) -> Result<Request, Error> {
    requests.into_iter().exactly_one().map_err(|requests| {
        let names = requests.map(|request| request.name()).join(", ");
        Error::invalid(format!("the config file has several units: pick one with --name ({names})"))
    })
}

/// Offers these values to the shell's completion, and leaves judging them to `Options::set`.
#[derive(Clone)]
struct Completable(Vec<&'static str>);

impl TypedValueParser for Completable {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().copied().map(PossibleValue::new)))
    }
}

fn arguments() -> Vec<Arg> {
    fn names<T: Choice>() -> Completable {
        Completable(T::all().map(T::name).collect())
    }
    let option = |key: &'static str, value: &'static str, help: &'static str| {
        Arg::new(key).long(key).value_name(value).help(help)
    };
    let number = |key, value, help| option(key, value, help).allow_negative_numbers(true);
    let switch = |key, help| {
        option(key, "BOOL", help).num_args(0..=1).require_equals(true).default_missing_value("true")
    };
    let format = |key, help| {
        let usual = [
            "binary16",
            "binary32",
            "binary64",
            "binary128",
            "bfloat16",
            "tf32",
            "e5m2",
            "e4m3fn",
            "e3m2fn",
            "e2m3fn",
            "e2m1fn",
        ];
        option(key, "FORMAT", help)
            .value_parser(Completable(usual.to_vec()))
            .hide_possible_values(true)
    };
    let named = Operation::all().filter(|&op| op != Operation::FORMULA);
    vec![
        option("op", "OP", "The operation, or a comma list for one unit that does several")
            .value_parser(Completable(named.map(Operation::name).collect())),
        option("function", "EXPR", "In place of --op: a formula in x, as in 'log(1+exp(x))'")
            .allow_hyphen_values(true)
            .conflicts_with("op"),
        format(
            "format",
            "binary32 (default), binary16, binary64, binary128, bfloat16, tf32, e4m3fn, e3m2fn, \
             e2m3fn, e2m1fn, any eXmY, fixed point uqI.F and sqI.F, or integers uN and sN; a comma \
             list adds the fmt port",
        ),
        format("b-format", "The divisor's format, if not the dividend's"),
        format("out-format", "The result's format, if not the operands'"),
        option(
            "range",
            "LO:HI",
            "Promise that LO <= x < HI, where x is the operand or the divisor",
        )
        .allow_hyphen_values(true),
        option(
            "accuracy",
            "ACCURACY",
            "correct (default for quotients and roots), faithful, or Nbits as in 14bits",
        )
        .value_parser(Completable(vec!["correct", "faithful"]))
        .hide_possible_values(true),
        number("abs-error", "N", "A logarithm, sine or cosine may also be anything within 2^-N"),
        option("rounding", "MODE", "For correct results; dynamic adds the rm port")
            .value_parser(names::<Rounding>()),
        option("subnormals", "RULE", "Whether subnormal operands and results become zero")
            .value_parser(names::<Subnormals>()),
        switch("saturate", "Give the largest finite float in place of an infinity"),
        switch("nan-box", "Keep narrower floats NaN-boxed in their ports, as RISC-V does"),
        switch("no-flags", "Drop the flags port"),
        switch("flags", "Add the flags port to a fixed-point or integer unit"),
        switch("remainder", "Add the port r to an integer unit"),
        option("method", "METHOD", "One table, a seed and iterations, or a digit at a time")
            .value_parser(names::<Method>()),
        option("seed", "TABLE", "Pin the kind of seed table; the planner chooses otherwise")
            .value_parser(names::<Family>()),
        number("seed-bits", "N", "Pin the seed's relative error below 2^-N"),
        number("iterations", "N", "Pin the number of refinement steps"),
        option("segments", "KIND", "The segments of linear and quadratic tables")
            .value_parser(names::<Segments>()),
        number("radix", "N", "Pin a recurrence's radix: 2, or 4 for SRT"),
        option("optimize", "GOAL", "What the planner favours").value_parser(names::<Optimize>()),
        option("arch", "ARCH", "One result a cycle, one multiplier reused, or one small loop")
            .value_parser(names::<Arch>()),
        option("multiplier", "WxH:STAGES", "The shared multiplier, as in 55x55:3"),
        number("bits-per-cycle", "N", "Pin an iterative unit's pace, from 1 to 8"),
        number("latency", "N", "Exactly N cycles; 0 is combinational").conflicts_with("mhz"),
        number("mhz", "F", "As few cycles as reach this clock"),
        option("cycles", "N", "Keep a latency, or a shared unit's LATENCY/INTERVAL, at any clock"),
        option(
            "target",
            "TARGET",
            "The device that shapes the unit: a family, or your own as FILE.toml",
        )
        .value_parser(names::<Target>()),
        number("max-dsps", "N", "The most hardware multipliers; other products go to logic"),
        number("max-brams", "N", "The most block RAMs; other tables go to logic, or get smaller"),
        option("interface", "KIND", "The handshake").value_parser(names::<Interface>()),
        switch("ce", "Add a clock enable"),
        number("tag-bits", "N", "Add a tag that travels with each operation"),
        switch("tlast", "With axis, carry s_axis_tlast to m_axis_tlast"),
        option(
            "reset",
            "STYLE",
            "The reset's timing and polarity; with axis the default is sync-low",
        )
        .value_parser(names::<Reset>()),
        option("timescale", "T", "Begin the Verilog with a `timescale, as in 1ns/1ps"),
        option("language", "LANGUAGE", "That of the module and its test bench")
            .value_parser(names::<Language>()),
        option(
            "adapter",
            "KIND",
            "Also write this wrapper (none by default), and set the options that it needs",
        )
        .value_parser(names::<Adapter>()),
        option(
            "config",
            "FILE",
            "Read the options from TOML or a manifest; flags override the file",
        )
        .value_parser(clap::value_parser!(PathBuf))
        .value_hint(ValueHint::FilePath),
        option(
            "name",
            "NAME",
            "The module's name; picks that unit from a config file with several",
        ),
    ]
}

impl clap::Args for UnitArgs {
    fn augment_args(command: Command) -> Command {
        let heading = "Unit (the first value listed is the default)";
        command.args(arguments().into_iter().map(|arg| arg.help_heading(heading)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for UnitArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let text = |key| matches.get_one::<String>(key).cloned();
        Ok(Self {
            flags: KEYS.into_iter().filter_map(|key| Some((key, text(key)?))).collect(),
            config: matches.get_one("config").cloned(),
            name: text("name"),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}
