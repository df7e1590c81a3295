//! Defines the device that a unit is planned for: a built-in family, or the user's own.
//!
//! A user describes a device in a TOML file, or in one word such as `xc7,lut_ns=0.5`. Either is a
//! list of keys and values, which may name a family as its `base` and inherit the other figures
//! from it. The built-in families are such files too, in `families/`. A liberty file gives such a
//! list as well, whose base is `asic`.
//!
//! A *figure* is one of a device's parameters, such as a delay or the size of its multipliers.

mod figures;
mod file;
mod liberty;
mod record;

pub use liberty::CellLibrary;
pub use record::SHORTEST_CHAIN;

use crate::spec::{Choice, Error, unknown_name};
use figures::FIGURES;
use file::DeviceEntry;
use itertools::{Itertools, izip};
use record::{Record, RecordFault};
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::str::FromStr;
use std::sync::{LazyLock, Mutex};

/// A value of `--target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Generic,
    Ecp5,
    /// The iCE40 UltraPlus, which has multipliers.
    Ice40,
    /// The iCE40 parts without multipliers.
    Ice40Hx,
    Xc7,
    /// AMD's UltraScale+.
    Xcup,
    CycloneV,
    Gowin,
    Asic,
    Custom(&'static DescribedDevice),
}

/// A device that has been read from a list of keys and values.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct DescribedDevice {
    name: Option<String>,
    base: Option<Target>,
    record: Record,
    /// The liberty file that it was read from. Only synthesis needs it, so no spelling holds it.
    library: Option<CellLibrary>,
}

const LONGEST_NAME: usize = 32;
/// The name of a user's device that was given none. It also starts the spelling of one with no
/// base.
const CUSTOM: &str = "custom";

/// Each family's device file. Most families have an 18-bit multiplier and an 18 kbit RAM, as the
/// ECP5 does, so `generic` uses the ECP5's figures.
const FAMILIES: [(Target, &str); 9] = [
    (Target::Generic, include_str!("families/ecp5.toml")),
    (Target::Ecp5, include_str!("families/ecp5.toml")),
    (Target::Ice40, include_str!("families/ice40.toml")),
    (Target::Ice40Hx, include_str!("families/ice40hx.toml")),
    (Target::Xc7, include_str!("families/xc7.toml")),
    (Target::Xcup, include_str!("families/xcup.toml")),
    (Target::CycloneV, include_str!("families/cyclonev.toml")),
    (Target::Gowin, include_str!("families/gowin.toml")),
    (Target::Asic, include_str!("families/asic.toml")),
];

impl Target {
    /// Its figures. The families' files are read on the first call.
    pub(crate) fn record(self) -> &'static Record {
        static DEVICES: LazyLock<HashMap<Target, DescribedDevice>> = LazyLock::new(|| {
            let read = |text| DescribedDevice::from_toml(text).expect("a family's file is valid");
            FAMILIES.map(|(family, text)| (family, read(text))).into()
        });
        if let Self::Custom(device) = self { &device.record } else { &DEVICES[&self].record }
    }

    /// The built-in family that it is, or that it starts from.
    pub fn family(self) -> Option<Self> {
        if let Self::Custom(device) = self { device.base } else { Some(self) }
    }

    /// Is its logic standard cells, counted in gates, and not LUTs?
    pub fn has_gates(self) -> bool {
        self.record().is_on("logic")
    }

    /// The library of standard cells, if the target was given as a liberty file.
    pub fn library(self) -> Option<&'static CellLibrary> {
        if let Self::Custom(device) = self { device.library.as_ref() } else { None }
    }

    /// Does `text` name a device file or a liberty file?
    pub fn is_file(text: &str) -> bool {
        text.to_ascii_lowercase().ends_with(".toml") || is_liberty(text)
    }

    /// Writes the target as one word that can be read back without any file, as in
    /// `xc7,lut_ns=0.5`.
    pub fn spelling(self) -> String {
        let Self::Custom(device) = self else { return self.to_string() };
        let base = device.base.map_or(CUSTOM, Self::name).to_owned();
        [base].into_iter().chain(device.changes()).join(",")
    }

    /// Returns the target for a device, which is its base family if it changes nothing. Any other
    /// device is interned for the life of the process, so that `Target` can be `Copy`.
    fn of(device: DescribedDevice) -> Self {
        static INTERNED: LazyLock<Mutex<HashSet<&DescribedDevice>>> = LazyLock::new(Mutex::default);
        if let Some(base) = device.base.filter(|_| device.changes().next().is_none()) {
            return base;
        }
        let mut interned = INTERNED.lock().expect("nothing panics with the lock");
        let device = interned.get(&device).copied().unwrap_or_else(|| Box::leak(Box::new(device)));
        interned.insert(device);
        Self::Custom(device)
    }
}

impl DescribedDevice {
    fn from_toml(text: &str) -> Result<Self, String> {
        Self::new(file::entries(text)?.into_iter().map(Ok))
    }

    /// Describes the standard cells of the liberty file at `path`, which holds `text`.
    fn from_liberty(path: &str, text: &str) -> Result<Self, String> {
        let (library, figures) = CellLibrary::read(path.into(), text)?;
        let name = library.name.chars().map(|c| if is_plain(c) { c } else { '_' });
        let name = name.pad_using(1, |_| '_').take(LONGEST_NAME).collect();
        let figures = figures.into_iter().map(|(key, value)| (key, format!("{value:.3}")));
        let entries =
            [("base", Target::Asic.to_string()), ("name", name)].into_iter().chain(figures);
        let device = Self::new(entries.map(|(key, text)| Ok(DeviceEntry::new(key, &text))));
        let device = device.map_err(|cause| {
            format!("check the library's time_unit and areas, or write a device file, as {cause}")
        })?;
        Ok(Self { library: Some(library), ..device })
    }

    /// Reads what [`Target::spelling`] writes, split at its first comma.
    fn from_spelling(family: &str, changes: &str) -> Result<Self, String> {
        let base = (family != CUSTOM).then_some(Ok(("base", family)));
        let changes = changes.split(',').map(|change| {
            change.split_once('=').ok_or_else(|| {
                format!(
                    "a unit has one target, and what follows its comma must change a figure, as \
                     lut_ns=0.5 does and {change:?} does not"
                )
            })
        });
        let entries = base.into_iter().chain(changes);
        Self::new(entries.map_ok(|(key, text)| DeviceEntry::new(key, text)))
    }

    /// Makes a device of entries in any order. The first entry at fault is the one reported.
    fn new(entries: impl Iterator<Item = Result<DeviceEntry, String>>) -> Result<Self, String> {
        let (mut values, mut locations) = (HashMap::new(), HashMap::new());
        for entry in entries {
            let DeviceEntry { location, key, text } = entry?;
            let key = key.trim().to_ascii_lowercase().replace('-', "_");
            let value = canonical(&key, &text).map_err(|cause| format!("{location}{cause}"))?;
            if values.insert(key.clone(), value).is_some() {
                return Err(format!("{location}{key} is given twice: keep one"));
            }
            locations.insert(key, location);
        }
        let base = values.get("base").and_then(|name| Target::from_name(name).ok());
        let figures = FIGURES.iter().zip(inherited(base));
        let figures = figures.map(|(figure, value)| values.remove(figure.key).unwrap_or(value));
        // A fault is prefixed with the line of the first of its keys that the user gave.
        let record = Record::new(figures.collect()).map_err(|RecordFault { keys, message }| {
            keys.iter().find_map(|&key| locations.remove(key)).unwrap_or_default() + &message
        })?;
        Ok(Self { name: values.remove("name"), base, record, library: None })
    }

    /// Its name, and each figure that differs from its base's, as in `lut_ns=0.5`.
    fn changes(&self) -> impl Iterator<Item = String> {
        let figures = izip!(FIGURES, &self.record.values, inherited(self.base));
        let changed = figures.filter(|(_, value, base_value)| *value != base_value);
        let name = self.name.iter().map(|name| format!("name={name}"));
        name.chain(changed.map(|(figure, value, _)| format!("{}={value}", figure.key)))
    }
}

/// The value of each figure on a device that gives only its `base`.
fn inherited(base: Option<Target>) -> Vec<String> {
    let unset = || FIGURES.iter().map(|figure| figure.unset().to_owned()).collect();
    base.map_or_else(unset, |base| base.record().values.clone())
}

fn is_liberty(path: &str) -> bool {
    [".lib", ".liberty"].iter().any(|ending| path.to_ascii_lowercase().ends_with(ending))
}

/// May a name have this character? It goes into comments, shell commands and tables as it is.
fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_-".contains(c)
}

/// Checks one key and its value, and returns the value's canonical spelling.
fn canonical(key: &str, text: &str) -> Result<String, String> {
    let is_name = text.chars().all(is_plain) && (1..=LONGEST_NAME).contains(&text.len());
    match (key, FIGURES.iter().find(|figure| figure.key == key)) {
        (_, Some(figure)) => figure.canonical(text),
        ("base", _) => Ok(Target::from_name(text).map_err(|error| error.to_string())?.to_string()),
        ("name", _) if is_name => Ok(text.to_owned()),
        ("name", _) => Err(format!(
            "a name is 1 to {LONGEST_NAME} letters, digits, _ and -, not {text:?}: try name = \"my_fpga\""
        )),
        _ => {
            let keys = ["name", "base"].into_iter().chain(FIGURES.iter().map(|figure| figure.key));
            Err(unknown_name("key", key, "a device's keys", &keys.collect_vec()))
        }
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let device = match text.trim().split_once(',') {
            _ if is_liberty(text) => file::read_liberty(text).and_then(|cells| {
                DescribedDevice::from_liberty(text, &cells)
                    .map_err(|cause| format!("{text}: {cause}"))
            }),
            _ if Self::is_file(text) => file::read(text).and_then(|toml| {
                DescribedDevice::from_toml(&toml).map_err(|cause| format!("{text}: {cause}"))
            }),
            Some((family, changes)) => DescribedDevice::from_spelling(family, changes),
            None => {
                let with_files = |error| {
                    format!("{error}; or name a device file, as in mine.toml, or a liberty file")
                };
                return Self::from_name(text).map_err(with_files).map_err(Error::Invalid);
            }
        };
        device.map(Self::of).map_err(Error::Invalid)
    }
}

/// Prints only its name. [`Target::spelling`] gives the text from which it can be rebuilt.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Custom(device) => device.name.as_deref().unwrap_or(CUSTOM),
            family => family.name(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_text(text: &str) -> Result<Target, String> {
        DescribedDevice::from_toml(text).map(Target::of)
    }

    #[test]
    fn every_family_spelt_out_in_full_reads_back() {
        for family in Target::all() {
            let text = FAMILIES.iter().find(|(other, _)| *other == family).unwrap().1;
            let copy = from_text(text).unwrap();
            assert_eq!(copy.spelling().parse(), Ok(copy), "{family}");
            assert_eq!((copy.family(), copy.has_gates()), (None, family == Target::Asic));
        }
    }

    #[test]
    fn a_spelling_holds_only_what_differs_from_the_base() {
        let text = "lut_ns = 0.50\nbase = 'artix7'\nlut_inputs = 6\nram_shapes = []\nname = 'k7'";
        let target = from_text(text).unwrap();
        assert_eq!(target.spelling(), "xc7,name=k7,ram_shapes=none,lut_ns=0.5");
        assert_eq!(target.spelling().parse(), Ok(target));
        assert_eq!(from_text("base = 'ecp5'\nlut_inputs = 4"), Ok(Target::Ecp5));
    }

    #[test]
    fn a_fault_names_its_line_and_a_value_that_works() {
        for (line, expected) in [
            ("lut_nss = 1", "did you mean lut_ns?"),
            ("lut_ns = nan", "lut_ns = 0.7"),
            ("lut_ns = 0", "from 0.001 to 100"),
            ("lut_inputs = 4.5", "lut_inputs = 6"),
            ("lut_inputs = 'none'", "from 2 to 8"),
            ("multiplier = '18'", "multiplier = \"18x18\""),
            ("multiplier = '99x18'", "8 to 64"),
            ("ram_shapes = ['500x36']", "power of two"),
            ("logic = 'cells'", "logic = \"luts\""),
            ("name = 'a b'", "name = \"my_fpga\""),
            ("natural_ns = 1", "natural_ns = 3.4"),
            ("lut_ns = 9", "natural_ns = 11.4"),
            ("dsp_adder_bits = 48", "dsp_factor_ns = 1.7"),
            ("[lut_ns]", "lut_ns = 0.7"),
        ] {
            let message = from_text(&format!("base = 'ecp5'\n\n{line}")).unwrap_err();
            assert!(message.starts_with("line 3: ") && message.contains(expected), "{message}");
        }
        assert!(from_text("").unwrap_err().contains("base = \"ecp5\""));
        assert!(from_text("base = 'xc8'").unwrap_err().contains("did you mean xc7?"));
        assert!(from_text("base = 'ecp5'\nlut_ns =").unwrap_err().contains("line 2"));
    }
}
