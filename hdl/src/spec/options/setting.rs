//! Says how each type of option is read from text, written to a manifest, and given as a flag. Each
//! type implements [`OptionValue`]. A *manifest* is the saved list of a unit's options.

use crate::spec::{
    Accuracy, Choice, Cycles, Epsilon, Error, Format, Formula, MultiplierSize, Speed, Timescale,
};
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command};
use itertools::Itertools;
use std::ffi::OsStr;
use std::fmt;
use std::str::FromStr;

/// One option's value, as a manifest holds it.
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

/// A type that an option's field may have. `key` is the option that is being read or written.
pub trait OptionValue: Sized {
    fn parse(key: &str, text: &str) -> Result<Self, Error>;

    /// The value that [`Self::parse`] reads back, or `None` for `auto`.
    fn setting(&self, key: &str) -> Option<Setting>;

    /// Tells clap what a flag of this type takes.
    fn configure(argument: Arg) -> Arg {
        argument
    }
}

/// Reads a number or a truth value. `expected` says what it should look like.
fn primitive<T: FromStr>(key: &str, text: &str, expected: &str) -> Result<T, Error> {
    let refusal = |_| Error::Invalid(format!("--{key} takes {expected}, not {text:?}"));
    text.trim().to_ascii_lowercase().parse().map_err(refusal)
}

fn is_auto(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("auto")
}

impl OptionValue for bool {
    fn parse(key: &str, text: &str) -> Result<Self, Error> {
        primitive(key, text, "true or false")
    }

    fn setting(&self, _: &str) -> Option<Setting> {
        Some(Setting::Switch(*self))
    }

    /// A switch is given as `--ce` or as `--ce=false`, and never takes the next word as its value.
    fn configure(argument: Arg) -> Arg {
        argument.num_args(0..=1).require_equals(true).default_missing_value("true")
    }
}

impl OptionValue for u32 {
    fn parse(key: &str, text: &str) -> Result<Self, Error> {
        primitive(key, text, "a small whole number, such as 4")
    }

    fn setting(&self, _: &str) -> Option<Setting> {
        Some(Setting::Count(*self))
    }

    /// Makes clap pass a negative number on to `parse`, instead of reading it as a flag.
    fn configure(argument: Arg) -> Arg {
        argument.allow_negative_numbers(true)
    }
}

/// `--latency` and `--mhz` share this one field.
impl OptionValue for Speed {
    fn parse(key: &str, text: &str) -> Result<Self, Error> {
        match key {
            _ if is_auto(text) => Ok(Self::Natural),
            "latency" => u32::parse(key, text).map(Self::Latency),
            _ => primitive(key, text, "a number, such as 150").map(Self::Mhz),
        }
    }

    fn setting(&self, key: &str) -> Option<Setting> {
        match (*self, key) {
            (Self::Latency(cycles), "latency") => Some(Setting::Count(cycles)),
            (Self::Mhz(mhz), "mhz") => Some(Setting::Real(mhz)),
            _ => None,
        }
    }

    fn configure(argument: Arg) -> Arg {
        u32::configure(argument)
    }
}

impl<T: Choice> OptionValue for T {
    fn parse(_: &str, text: &str) -> Result<Self, Error> {
        T::from_name(text)
    }

    fn setting(&self, _: &str) -> Option<Setting> {
        Some(Setting::Text(self.name().to_owned()))
    }

    fn configure(argument: Arg) -> Arg {
        argument.value_parser(Completable(T::all().map(T::name).collect()))
    }
}

/// `None` is written `auto`.
impl<T: OptionValue> OptionValue for Option<T> {
    fn parse(key: &str, text: &str) -> Result<Self, Error> {
        (!is_auto(text)).then(|| T::parse(key, text)).transpose()
    }

    fn setting(&self, key: &str) -> Option<Setting> {
        self.as_ref()?.setting(key)
    }

    fn configure(argument: Arg) -> Arg {
        T::configure(argument)
    }
}

/// A list is written with commas.
impl<T: FromStr<Err = Error> + fmt::Display> OptionValue for Vec<T> {
    fn parse(_: &str, text: &str) -> Result<Self, Error> {
        text.split(',').map(str::parse).collect()
    }

    fn setting(&self, _: &str) -> Option<Setting> {
        Some(Setting::Text(self.iter().join(",")))
    }
}

/// These types parse and print themselves.
macro_rules! as_text {
    ($($type:ty),+) => {$(
        impl OptionValue for $type {
            fn parse(_: &str, text: &str) -> Result<Self, Error> {
                text.parse()
            }

            fn setting(&self, _: &str) -> Option<Setting> {
                Some(Setting::Text(self.to_string()))
            }
        }
    )+};
}

as_text!(Accuracy, Cycles, Epsilon, Format, Formula, MultiplierSize, Timescale);

/// Offers these values to the help and to the shell's completion, but lets any text through, so that
/// aliases work and a wrong value gets the same message as in a config file.
#[derive(Clone)]
pub struct Completable(pub Vec<&'static str>);

impl TypedValueParser for Completable {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().copied().map(PossibleValue::new)))
    }
}
