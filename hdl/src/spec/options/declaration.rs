//! Defines the record that describes one option, and the macro that generates both the `Options`
//! struct and these records from one table. Parsing, help and manifests all work from the records.
//! A *manifest* is the saved list of a unit's options, from which it can be rebuilt.

use super::setting::{Completable, OptionValue, Setting};
use crate::spec::Error;
use clap::Arg;
use std::ops::RangeInclusive;

/// A group of options in `--help`. The help lists the groups in this order, so those that most users
/// need come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HelpSection {
    Operation,
    Format,
    Accuracy,
    Speed,
    Files,
    Ports,
    Numbers,
    Rows,
    Algorithm,
}

impl HelpSection {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Operation => "What to compute",
            Self::Format => "Number format",
            Self::Accuracy => "Accuracy",
            Self::Speed => "Speed and target",
            Self::Files => "Generated files",
            Self::Ports => "Ports and handshake",
            Self::Numbers => "Mixed formats, ranges and special values",
            Self::Rows => "Softmax, RMSNorm and LayerNorm",
            Self::Algorithm => "Algorithm and schedule, for experts (auto lets quorad choose)",
        }
    }
}

/// One option of the struct `T`: its key, its flag, and how its field is set and printed.
pub struct Declaration<T> {
    /// Its name in config files, and on the command line without the dashes.
    pub key: &'static str,
    pub argument: Arg,
    pub section: HelpSection,
    /// Whether the option affects only what surrounds the arithmetic, as the style of reset does,
    /// and changes neither the results nor the cycles.
    pub only_surrounds: bool,
    /// Reads the field. An option that is left to the generator has no value.
    pub value: fn(&T) -> Option<Setting>,
    /// Parses text and stores it in the field.
    pub(super) set: fn(&mut T, &str) -> Result<(), Error>,
    /// Whether manifests and command lines give the option.
    pub(super) is_listed: fn(&T) -> bool,
    /// The limits of a numeric option.
    pub(super) range: Option<RangeInclusive<u32>>,
}

impl<T> Declaration<T> {
    /// Declares a flag for a field of type `V`.
    pub(super) fn new<V: OptionValue>(
        [key, value_name, help]: [&'static str; 3],
        section: HelpSection,
        value: fn(&T) -> Option<Setting>,
        set: fn(&mut T, &str) -> Result<(), Error>,
    ) -> Self {
        let argument = Arg::new(key).long(key).value_name(value_name).help(help);
        let argument = V::configure(argument.help_heading(section.heading()));
        Self {
            key,
            argument,
            section,
            only_surrounds: false,
            value,
            set,
            is_listed: |_| true,
            range: None,
        }
    }

    /// Limits a number to `range`. A value outside it is refused, and the nearer end is suggested.
    pub(super) fn within(self, range: RangeInclusive<u32>) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Marks an option that does not affect the arithmetic, so that a unit rebuilt from a manifest
    /// with this option changed keeps its cycles.
    pub(super) fn only_surrounds(self) -> Self {
        Self { only_surrounds: true, ..self }
    }

    /// Makes manifests and command lines leave the option out unless `is_listed` holds.
    pub(super) fn listed_if(self, is_listed: fn(&T) -> bool) -> Self {
        Self { is_listed, ..self }
    }

    /// Replaces the setter, for an option that does more than store its parsed text in its field.
    pub(super) fn set_by(self, set: fn(&mut T, &str) -> Result<(), Error>) -> Self {
        Self { set, ..self }
    }

    /// Replaces the getter, for an option that is not written back as its type prints.
    pub(super) fn printed_by(self, value: fn(&T) -> Option<Setting>) -> Self {
        Self { value, ..self }
    }

    /// Lists these values in the help and in the shell's completion.
    pub(super) fn offers(self, values: impl IntoIterator<Item = &'static str>) -> Self {
        let values = Completable(values.into_iter().collect());
        Self { argument: self.argument.value_parser(values), ..self }
    }

    /// Lists these values in the shell's completion only, for an option that has many other values.
    pub(super) fn completes(self, values: &[&'static str]) -> Self {
        let argument = self.argument.hide_possible_values(true);
        Self { argument, ..self }.offers(values.iter().copied())
    }

    /// Lets the value start with a minus sign without being a number, as `-1:2` does.
    pub(super) fn allows_minus(self) -> Self {
        Self { argument: self.argument.allow_hyphen_values(true), ..self }
    }
}

/// Defines `Options`, its `Default`, `KEYS` and `DECLARATIONS` from rows of the form
/// `field: Type = default, flag("key", "VALUE_NAME", Section, "help").method(..);`
/// where the methods are those of [`Declaration`]. A field may have any number of flags.
macro_rules! declare_options {
    ($(
        $(#[$doc:meta])* $field:ident: $type:ty = $default:expr
        $(, flag($key:literal, $value_name:literal, $section:ident, $help:literal)
            $(.$method:ident($($with:expr)?))*)*;
    )+) => {
        /// Everything that a user can ask of a unit.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Options {
            $($(#[$doc])* pub $field: $type,)+
        }

        impl Default for Options {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        /// Every option's name, without its dashes.
        pub const KEYS: &[&str] = &[$($($key,)*)+];

        /// Every option, in the order of [`KEYS`].
        pub static DECLARATIONS: LazyLock<Vec<Declaration<Options>>> = LazyLock::new(|| vec![$($(
            Declaration::<Options>::new::<$type>(
                [$key, $value_name, $help],
                HelpSection::$section,
                |options| options.$field.setting($key),
                |options, text| OptionValue::parse($key, text).map(|value| options.$field = value),
            )$(.$method($($with)?))*,
        )*)+]);
    };
}

pub(super) use declare_options;
