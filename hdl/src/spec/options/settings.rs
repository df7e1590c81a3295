//! Options as keys and values: what the command line, a config file and a manifest share.

use super::{Accuracy, Options, Speed};
use crate::spec::{Choice, Error, suggestion};
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;

/// Every option's name, without its dashes. `adapter` sets others, so it is always read first.
pub const KEYS: [&str; 39] = [
    "adapter",
    "op",
    "function",
    "format",
    "b-format",
    "out-format",
    "range",
    "accuracy",
    "abs-error",
    "rounding",
    "subnormals",
    "saturate",
    "nan-box",
    "no-flags",
    "flags",
    "remainder",
    "method",
    "seed",
    "seed-bits",
    "iterations",
    "segments",
    "radix",
    "optimize",
    "arch",
    "multiplier",
    "bits-per-cycle",
    "latency",
    "mhz",
    "cycles",
    "target",
    "max-dsps",
    "max-brams",
    "interface",
    "ce",
    "tag-bits",
    "tlast",
    "reset",
    "timescale",
    "language",
];

/// One option's value.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Setting {
    Text(String),
    Count(u32),
    Real(f64),
    Switch(bool),
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(value) => value.fmt(f),
            Self::Count(value) => value.fmt(f),
            Self::Real(value) => value.fmt(f),
            Self::Switch(value) => value.fmt(f),
        }
    }
}

/// As a shell reads it. A formula holds no quotation mark.
fn flag(key: &str, value: &Setting) -> String {
    let is_quoted = key == "function" || value.to_string().contains('<');
    if is_quoted { format!("--{key} '{value}'") } else { format!("--{key} {value}") }
}

/// Split at spaces, but for those between a quotation mark that opens a value and the next.
fn words(mut line: &str) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        line = Some(line.trim_start()).filter(|rest| !rest.is_empty())?;
        let end = line.find(char::is_whitespace).unwrap_or(line.len());
        let (key, value) = line.split_at(line[..end].find('=').map_or(0, |at| at + 1));
        let quoted =
            ['\'', '"'].iter().find_map(|&mark| value.strip_prefix(mark)?.split_once(mark));
        let (word, rest) = match quoted {
            Some((value, rest)) => ([key, value].concat(), rest),
            None => (line[..end].to_owned(), &line[end..]),
        };
        line = rest;
        Some(word)
    })
}

fn list<T: FromStr<Err = Error>>(text: &str) -> Result<Vec<T>, Error> {
    text.split(',').map(str::parse).collect()
}

fn plain<T: FromStr>(key: &str, text: &str, example: &str) -> Result<T, Error> {
    let refusal = |_| Error::Invalid(format!("--{key} takes {example}, not {text:?}"));
    text.trim().to_ascii_lowercase().parse().map_err(refusal)
}

impl Options {
    /// Sets one of [`KEYS`] from its text; `_` may stand for `-`. `auto` unpins a pinned choice.
    /// Limits and conflicts are left to [`Options::validate`].
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), Error> {
        let key = &*key.trim().to_ascii_lowercase().replace('_', "-");
        let count = || plain(key, text, "a small whole number, such as 4");
        let switch = || plain(key, text, "true or false");
        let pinned = (!text.trim().eq_ignore_ascii_case("auto")).then_some(text);
        match key {
            "adapter" => self.set_adapter(pinned.map(str::parse).transpose()?),
            "op" => self.set_ops(list(text)?),
            "function" => self.set_formula(text.parse()?),
            "format" => self.formats = list(text)?,
            "b-format" => self.b_format = pinned.map(str::parse).transpose()?,
            "out-format" => self.out_format = pinned.map(str::parse).transpose()?,
            "range" => self.range = pinned.map(str::parse).transpose()?,
            "accuracy" => self.set_accuracy(text.parse()?),
            "abs-error" => self.abs_error = pinned.map(|_| count()).transpose()?,
            "rounding" => self.rounding = text.parse()?,
            "subnormals" => self.subnormals = text.parse()?,
            "saturate" => self.saturate = switch()?,
            "nan-box" => self.nan_box = switch()?,
            "no-flags" => self.no_flags = switch()?,
            "flags" => self.flags = switch()?,
            "remainder" => self.remainder = switch()?,
            "method" => self.method = text.parse()?,
            "seed" => self.seed = pinned.map(Choice::from_name).transpose()?,
            "seed-bits" => self.seed_bits = pinned.map(|_| count()).transpose()?,
            "iterations" => self.iterations = pinned.map(|_| count()).transpose()?,
            "segments" => self.segments = Choice::from_name(text)?,
            "radix" => self.radix = pinned.map(|_| count()).transpose()?,
            "optimize" => self.optimize = text.parse()?,
            "arch" => self.arch = text.parse()?,
            "multiplier" => self.multiplier = pinned.map(str::parse).transpose()?,
            "bits-per-cycle" => self.bits_per_cycle = pinned.map(|_| count()).transpose()?,
            "latency" | "mhz" if pinned.is_none() => self.speed = Speed::Natural,
            "latency" => self.speed = Speed::Latency(count()?),
            "mhz" => self.speed = Speed::Mhz(plain(key, text, "a number, such as 150")?),
            "cycles" => self.cycles = pinned.map(str::parse).transpose()?,
            "target" => self.target = text.parse()?,
            "max-dsps" => self.max_dsps = pinned.map(|_| count()).transpose()?,
            "max-brams" => self.max_brams = pinned.map(|_| count()).transpose()?,
            "interface" => self.interface = text.parse()?,
            "ce" => self.clock_enable = switch()?,
            "tag-bits" => self.tag_bits = count()?,
            "tlast" => self.tlast = switch()?,
            "reset" => self.reset = pinned.map(str::parse).transpose()?,
            "timescale" => self.timescale = pinned.map(str::parse).transpose()?,
            "language" => self.language = text.parse()?,
            _ => {
                let (hint, keys) = (suggestion(key, KEYS), KEYS.join(", "));
                return Err(Error::Invalid(format!(
                    "unknown option {key:?}{hint} (options: {keys})"
                )));
            }
        }
        Ok(())
    }

    /// Every option that has a value, in the order of [`KEYS`]. [`Options::set`] reads them back.
    pub fn settings(&self) -> Vec<(&'static str, Setting)> {
        fn text(value: impl fmt::Display) -> Option<Setting> {
            Some(Setting::Text(value.to_string()))
        }
        let (latency, mhz) = match self.speed {
            Speed::Natural => (None, None),
            Speed::Latency(cycles) => (Some(Setting::Count(cycles)), None),
            Speed::Mhz(mhz) => (None, Some(Setting::Real(mhz))),
        };
        let values: [_; KEYS.len()] = [
            self.adapter.and_then(text),
            text(self.ops.iter().format(",")).filter(|_| self.formula.is_none()),
            self.formula.as_ref().and_then(text),
            text(self.formats.iter().format(",")),
            self.b_format.and_then(text),
            self.out_format.and_then(text),
            self.range.as_ref().and_then(text),
            text(self.accuracy),
            self.abs_error.map(Setting::Count),
            text(self.rounding),
            text(self.subnormals),
            Some(Setting::Switch(self.saturate)),
            Some(Setting::Switch(self.nan_box)),
            Some(Setting::Switch(self.no_flags)),
            Some(Setting::Switch(self.flags)),
            Some(Setting::Switch(self.remainder)),
            text(self.method),
            self.seed.and_then(text),
            self.seed_bits.map(Setting::Count),
            self.iterations.map(Setting::Count),
            text(self.segments.name()),
            self.radix.map(Setting::Count),
            text(self.optimize),
            text(self.arch),
            self.multiplier.and_then(text),
            self.bits_per_cycle.map(Setting::Count),
            latency,
            mhz,
            self.cycles.as_ref().and_then(text),
            text(self.target.spelling()),
            self.max_dsps.map(Setting::Count),
            self.max_brams.map(Setting::Count),
            text(self.interface),
            Some(Setting::Switch(self.clock_enable)),
            Some(Setting::Count(self.tag_bits)),
            Some(Setting::Switch(self.tlast)),
            self.reset.and_then(text),
            self.timescale.and_then(text),
            text(self.language),
        ];
        KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?))).collect()
    }

    /// The options that rebuild this unit: `--op`, `--format` and all that are not defaults.
    pub fn command_line(&self) -> String {
        let mut defaults = Self::default();
        defaults.set_adapter(self.adapter);
        let defaults = Self { accuracy: Accuracy::usual_for(&self.ops), ..defaults }.settings();
        let is_needed = |entry: &(&str, _)| {
            ["adapter", "op", "format"].contains(&entry.0) || !defaults.contains(entry)
        };
        let words = self.settings().into_iter().filter(is_needed).map(|(key, value)| match value {
            Setting::Switch(true) => format!("--{key}"),
            Setting::Switch(false) => format!("--{key}=false"),
            value => flag(key, &value),
        });
        words.format(" ").to_string()
    }

    /// The flags that turn these options into `other`.
    pub fn flags_for(&self, other: &Self) -> String {
        let (own, other) = (self.settings(), other.settings());
        let flags = KEYS.into_iter().filter_map(|key| {
            let [old, new] = [&own, &other].map(|all| all.iter().find(|entry| entry.0 == key));
            // Each of these two takes the other's place.
            let is_replaced = new.is_none() && ["op", "function"].contains(&key);
            (old != new && !is_replaced).then(|| match new {
                Some((_, Setting::Switch(value))) => format!("--{key}={value}"),
                Some((_, value)) => flag(key, value),
                None => format!("--{key} auto"),
            })
        });
        flags.format(" ").to_string()
    }

    /// Reads what [`Options::command_line`] writes, and validates it.
    pub fn from_command_line(line: &str) -> Result<Self, Error> {
        let mut options = Self::default();
        let (mut words, defaults) = (words(line), options.settings());
        let is_switch =
            |key: &str| defaults.iter().any(|own| own.0 == key && own.1 == Setting::Switch(false));
        let mut given = Vec::new();
        while let Some(word) = words.next() {
            let Some(key) = word.strip_prefix("--") else {
                return Err(Error::Invalid(format!(
                    "expected an option such as --op, not {word:?}"
                )));
            };
            given.push(match key.split_once('=') {
                Some((key, text)) => (key.to_owned(), text.to_owned()),
                None if is_switch(key) => (key.to_owned(), "true".to_owned()),
                None => (key.to_owned(), words.next().unwrap_or_default()),
            });
        }
        given.sort_by_key(|(key, _)| key != "adapter");
        given.iter().try_for_each(|(key, text)| options.set(key, text))?;
        options.validate().map(|()| options)
    }

    /// The most characters in a module's name.
    pub const LONGEST_NAME: usize = 64;

    /// The module's name unless the user gives one, as in `rsqrt_binary32`. One that would be too
    /// long ends in `_etc`.
    pub fn default_name(&self) -> String {
        let (ops, formats) = (self.ops.iter().join(" "), self.formats.iter().join(" "));
        let result = self.out_format.map_or(String::new(), |format| format!(" to_{format}"));
        let divisor = self.b_format.map_or(String::new(), |format| format!(" by_{format}"));
        let mut name = format!("{ops} {formats}{divisor}{result}");
        if name.len() > Self::LONGEST_NAME {
            let end = name[..=Self::LONGEST_NAME - " etc".len()].rfind(' ');
            name.replace_range(end.expect("no operation's name is that long").., " etc");
        }
        name.replace([' ', '.'], "_")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_line_reads_back_as_written() {
        for line in [
            "--op recip --format binary32",
            "--function '-x^2 + max(x, 0.5)' --format sq4.12 --accuracy correct",
            "--op div --format sq8.8 --b-format sq2.6 --range -1.5:0.25 --flags",
            "--op exp --format bfloat16 --range '-inf:<0.5'",
            "--op rsqrt --format uq8.8 --out-format bfloat16 --accuracy 6bits --latency 0",
            "--op div,sqrt --format binary32,binary64 --rounding dynamic --subnormals flush \
             --saturate --no-flags --method goldschmidt --seed linear --seed-bits 14 --iterations 2 \
             --segments unequal --optimize area --arch shared --multiplier 55x55:3 --mhz 92.5 \
             --target ice40hx --max-dsps 0 --max-brams 3 --interface axis --ce --tag-bits 4 --tlast \
             --reset async-low --timescale 10ns/100ps",
        ] {
            assert_eq!(Options::from_command_line(line).unwrap().command_line(), line);
        }
    }

    #[test]
    fn aliases_and_defaults_leave_no_trace() {
        let line = "--op=RCP --format SQ4.12 --seed auto --target generic";
        let options = Options::from_command_line(line).unwrap();
        assert_eq!(options.command_line(), "--op recip --format sq4.12");
        assert_eq!(options.default_name(), "recip_sq4_12");
    }
}
