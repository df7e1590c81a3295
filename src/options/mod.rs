//! Defines the library's `Options`, which describe the unit to generate. They hold the module's
//! name, `quorad_hdl`'s options for the hardware, and what is known of the file that gave them.
//!
//! They can be parsed from a command line, read from a file by `config`, or set one at a time.
//! `with` sets one by text, and the setters in `typed` do so by type. Limits and conflicts are not
//! checked until a unit is built.

mod format;
mod typed;
mod values;

pub use format::NumberFormat;
pub use values::*;

use crate::Error;
use crate::origin::Origin;
use quorad_hdl::{Format, Language, OptionValue, Speed, canonical_key};
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// What a unit should be, and its module's name.
///
/// It parses from, and prints as, the unit options of the command line. The default is a correctly
/// rounded binary32 reciprocal. Methods such as [`Options::with_op`] set the same options by type.
///
/// ```
/// let options = quorad::Options::default().with("op", "div")?.with("latency", 12)?;
/// assert_eq!(options.to_string(), "--op div --format binary32 --latency 12");
/// assert_eq!(options.name(), "div_binary32");
/// # Ok::<(), quorad::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) name: Option<String>,
    pub(crate) hardware: quorad_hdl::Options,
    /// The keys that a config file spelt out, even if it gave them their defaults.
    pub(crate) file_keys: Vec<String>,
    /// The rest of the manifest, if the options came from one.
    pub(crate) origin: Option<Origin>,
    /// For a unit of a `[[unit]]` table, the speed (`mhz` or `latency`) that the top of the file
    /// sets, and then the speed after the table was applied. They are kept for a warning, if the
    /// table's speed makes the unit miss the file's.
    pub(crate) replaced_speed: Option<[Speed; 2]>,
    /// For each option, the formats that were written in capitals. A user who writes `E4M3` probably
    /// means the Open Compute Project's format of that name, which is our `e4m3fn`.
    pub(crate) capitalized: BTreeMap<String, Vec<Format>>,
}

impl Options {
    /// Sets one option, named as on the command line but without its dashes. Limits, and conflicts
    /// between options, are checked when the unit is generated.
    pub fn with(mut self, key: &str, value: impl fmt::Display) -> Result<Self, Error> {
        let (key, before) = (&canonical_key(key), self.hardware.clone());
        self.store(key, &value.to_string())?;
        Ok(self.after_override(key, &before))
    }

    /// Names the module, and the files that go with it.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The name that was given, or else one made of the operations and formats.
    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.hardware.default_name())
    }

    /// Sets one option, whether it comes from a file or overrides it.
    pub(crate) fn store(&mut self, key: &str, text: &str) -> Result<(), Error> {
        if key == "adapter" {
            // An adapter sets the options that it needs, and gives defaults for some others.
            // Passing the keys that the file gave keeps those defaults from overwriting them.
            self.hardware.set_adapter(OptionValue::parse(key, text)?, &self.file_keys);
        } else {
            self.hardware.set(key, text)?;
        }
        // Remember the formats that are written as `E4M3` is, for a later warning.
        if key.ends_with("format") {
            let names = text.split([',', '=']).filter(|name| name.trim().starts_with('E'));
            let formats = names.filter_map(|name| name.parse().ok()).collect();
            self.capitalized.insert(key.to_owned(), formats);
        }
        Ok(())
    }

    /// Finishes an override of `key`, given the options as they were `before` it. If it changed the
    /// options of a manifest, the cycles that the manifest pinned may be dropped.
    fn after_override(mut self, key: &str, before: &quorad_hdl::Options) -> Self {
        if let Some(origin) = &mut self.origin
            && self.hardware != *before
        {
            origin.record_override(key, &mut self.hardware);
        }
        self
    }

    /// Refuses a name that the output language or the adapter does not allow.
    pub(crate) fn check_name(&self) -> Result<(), Error> {
        let name = self.name();
        let unit = self.hardware.unit_module(&name);
        if self.hardware.adapter.is_some_and(|adapter| adapter.modules(&name).contains(&unit)) {
            return Err(Error::invalid(format!(
                "{name} is the name of the adapter's own module: try --name fdivsqrt"
            )));
        }
        Ok(match self.hardware.language {
            Language::Verilog => quorad_hdl::check_module_name(&name),
            Language::Vhdl => quorad_hdl::check_entity_name(&name),
        }?)
    }
}

/// Two sets of options are equal if they give the same unit, wherever they came from.
impl PartialEq for Options {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.hardware.with_usual_formats() == other.hardware.with_usual_formats()
    }
}

impl FromStr for Options {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        Ok(Self { hardware: quorad_hdl::Options::from_command_line(line)?, ..Self::default() })
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.hardware.command_line())
    }
}
