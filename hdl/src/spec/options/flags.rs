//! Converts options to and from text. It sets one option by its key, writes the command line that
//! rebuilds a unit, and parses such a line with clap. All three follow the list of declarations in
//! `table.rs`. Two options are *rivals* if they are mutually exclusive, as `--mhz` and `--latency`
//! are.

use super::declaration::Declaration;
use super::setting::Setting;
use super::table::are_rivals;
use crate::spec::{DECLARATIONS, Error, KEYS, Options, unknown_name};
use clap::Command;
use clap::error::{ContextKind, ErrorKind};
use itertools::Itertools;

/// A key as [`KEYS`] spells it. Users may write capitals, and `_` for `-`.
pub fn canonical_key(key: &str) -> String {
    key.trim().to_ascii_lowercase().replace('_', "-")
}

/// One flag, quoted where a shell needs that. No value holds a quotation mark.
fn flag(key: &str, value: &Setting) -> String {
    match value {
        Setting::Switch(value) => format!("--{key}={value}"),
        Setting::Text(text) if key == "function" || text.contains('<') => {
            format!("--{key} '{text}'")
        }
        _ => format!("--{key} {value}"),
    }
}

fn unknown_option(key: &str) -> Error {
    Error::Invalid(unknown_name("option", key, "options", KEYS))
}

/// Rewords clap's error, which would speak of a command and its usage.
fn flag_error(error: clap::Error) -> Error {
    let word = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    match (error.kind(), word.strip_prefix("--")) {
        (ErrorKind::UnknownArgument, Some(key)) => unknown_option(key),
        (_, Some(_)) => Error::Invalid(format!("{word} needs a value")),
        (_, None) => Error::Invalid(format!("expected an option such as --op, not {word:?}")),
    }
}

/// The word, with its key made canonical if it is a flag.
fn canonical_word(word: String) -> String {
    let (key, value) = word.split_at(word.find('=').unwrap_or(word.len()));
    let is_flag = key.starts_with("--") && KEYS.contains(&canonical_key(&key[2..]).as_str());
    if is_flag { canonical_key(key) + value } else { word }
}

impl Options {
    /// The declaration of the option with this key.
    pub fn declaration(key: &str) -> Result<&'static Declaration<Self>, Error> {
        let key = canonical_key(key);
        DECLARATIONS.iter().find(|option| option.key == key).ok_or_else(|| unknown_option(&key))
    }

    /// Sets one option from its text. `auto` leaves a choice to the generator again. Limits and
    /// conflicts are not checked until [`Options::validate`].
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), Error> {
        (Self::declaration(key)?.set)(self, text)
    }

    /// The options that a manifest lists, in the order of [`KEYS`]. [`Options::set`] reads them
    /// back.
    pub fn settings(&self) -> Vec<(&'static str, Setting)> {
        let listed = DECLARATIONS.iter().filter(|option| (option.is_listed)(self));
        listed.filter_map(|option| Some((option.key, (option.value)(self)?))).collect()
    }

    /// The flags that rebuild this unit: `--op`, `--format` and all that are not defaults.
    pub fn command_line(&self) -> String {
        let mut defaults = Self::default();
        defaults.set_adapter(self.adapter, &[]);
        let defaults = Self { accuracy: self.default_accuracy(), ..defaults }.settings();
        let is_needed = |entry: &(&str, _)| {
            ["adapter", "op", "format"].contains(&entry.0)
                || entry.0 == "arch" && self.is_for_cvfpu_chip() && !self.arch_is_preferred.0
                || !defaults.contains(entry)
        };
        let words = self.settings().into_iter().filter(is_needed).map(|(key, value)| match value {
            Setting::Switch(true) => format!("--{key}"),
            value => flag(key, &value),
        });
        words.format(" ").to_string()
    }

    /// The flags that turn these options into `other`.
    pub fn flags_for(&self, other: &Self) -> String {
        let (this, other) = (&self.with_row_defaults(), &other.with_row_defaults());
        let listed = other.settings();
        let flags = DECLARATIONS.iter().filter_map(|&Declaration { key, value, .. }| {
            // Giving an option clears its rival, which therefore needs no flag.
            let is_replaced = listed.iter().any(|(rival, _)| are_rivals(key, rival));
            let changes = value(this) != value(other) && !is_replaced;
            changes.then(|| value(other).map_or(format!("--{key} auto"), |new| flag(key, &new)))
        });
        flags.format(" ").to_string()
    }

    /// Reads a line of flags, quoted as for a shell. A later flag overrides an earlier one.
    pub(crate) fn from_flags(line: &str) -> Result<Self, Error> {
        let words = shlex::split(line).ok_or_else(|| {
            Error::Invalid(format!("{line:?} ends inside a quotation or after a backslash"))
        })?;
        let matches = Command::new("quorad")
            .no_binary_name(true)
            .disable_help_flag(true)
            .args_override_self(true)
            .args(DECLARATIONS.iter().map(|option| &option.argument))
            .try_get_matches_from(words.into_iter().map(canonical_word))
            .map_err(flag_error)?;
        let given = KEYS.iter().filter_map(|&key| Some((key, matches.get_one::<String>(key)?)));
        let mut options = Self::default();
        // The adapter is set first, so that the other flags override the values that it sets.
        for (key, text) in
            given.sorted_by_key(|&(key, _)| (key != "adapter", matches.index_of(key)))
        {
            options.set(key, text)?;
        }
        Ok(options)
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
            "--function 's = x*t; c = x/t' --format binary32 --port-format t=binary16,c=bfloat16 \
             --range 'x=-inf:0,t=1:<2'",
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
    fn a_later_flag_overrides_an_earlier_one_but_not_the_adapter() {
        for (line, expected) in [
            ("--op div --mhz 90 --OP sqrt --latency=3", "--op sqrt --format binary32 --latency 3"),
            (
                "--latency 3 --mhz 90 --tag_bits \"2\"",
                "--op recip --format binary32 --mhz 90 --tag-bits 2",
            ),
            (
                "--tlast=false --adapter amd",
                "--adapter amd --op recip --format binary32 --tlast=false",
            ),
        ] {
            assert_eq!(Options::from_command_line(line).unwrap().command_line(), expected);
        }
    }

    #[test]
    fn a_malformed_line_is_refused_with_its_cause() {
        for (line, cause) in [
            ("--op div sqrt", "expected an option such as --op, not \"sqrt\""),
            ("--latency", "--latency <N> needs a value"),
            ("--help", "unknown option \"help\""),
            ("--function 'x*x", "ends inside a quotation"),
        ] {
            let message = Options::from_command_line(line).unwrap_err().to_string();
            assert!(message.contains(cause), "{line}: {message}");
        }
    }

    #[test]
    fn the_flags_for_other_options_never_name_two_rivals() {
        let [clocked, timed] =
            ["--op exp --format half --mhz 90", "--function x --format half --latency 2"]
                .map(|line| Options::from_command_line(line).unwrap());
        assert_eq!(clocked.flags_for(&timed), "--function 'x' --latency 2");
        assert_eq!(timed.flags_for(&clocked), "--op exp --mhz 90");
    }

    #[test]
    fn the_port_formats_of_a_quotient_become_its_usual_formats() {
        let options = Options::from_command_line("--op div --port-format A=f16,y=half").unwrap();
        assert_eq!(options.command_line(), "--op div --format binary16 --b-format binary32");
    }

    #[test]
    fn aliases_and_defaults_leave_no_trace() {
        let line = "--op=RCP --format SQ4.12 --seed auto --target generic";
        let options = Options::from_command_line(line).unwrap();
        assert_eq!(options.command_line(), "--op recip --format sq4.12");
        assert_eq!(options.default_name(), "recip_sq4_12");
    }
}
