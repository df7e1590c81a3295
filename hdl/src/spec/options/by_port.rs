//! Reads and prints the value of an option that speaks of ports by name, such as
//! `--port-format x=binary16,y=sq2.14` and `--range x=0:1,t=-1:1`.

use super::setting::{OptionValue, Setting};
use crate::spec::Error;
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;

/// One value with no name, or a value for each of some ports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ByPort<T> {
    Unnamed(T),
    Named(Vec<(String, T)>),
}

impl<T> ByPort<T> {
    /// The values that have names, each with its name.
    pub fn named(&self) -> &[(String, T)] {
        if let Self::Named(entries) = self { entries } else { &[] }
    }

    pub fn unnamed(&self) -> Option<&T> {
        if let Self::Unnamed(value) = self { Some(value) } else { None }
    }

    /// Changes every value.
    #[must_use]
    pub fn map(self, change: impl Fn(T) -> T) -> Self {
        match self {
            Self::Unnamed(value) => Self::Unnamed(change(value)),
            Self::Named(entries) => Self::Named(
                entries.into_iter().map(|(name, value)| (name, change(value))).collect(),
            ),
        }
    }

    /// Returns the named entries of `list`, with this one in place of any of the same name.
    pub fn with_entry(list: Option<Self>, name: &str, value: T) -> Self {
        let mut entries = if let Some(Self::Named(entries)) = list { entries } else { Vec::new() };
        entries.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
        entries.push((name.to_ascii_lowercase(), value));
        Self::Named(entries)
    }

    /// Returns the list of these entries, or `None` if there is none.
    pub fn from_entries(entries: impl IntoIterator<Item = (String, T)>) -> Option<Self> {
        let entries = entries.into_iter().collect_vec();
        (!entries.is_empty()).then_some(Self::Named(entries))
    }
}

impl<T: FromStr<Err = Error> + fmt::Display> OptionValue for ByPort<T> {
    fn parse(key: &str, text: &str) -> Result<Self, Error> {
        if !text.contains(['=', ',']) {
            return text.parse().map(Self::Unnamed);
        }
        let entry = |entry: &str| {
            let (name, value) = entry.split_once('=').unwrap_or(("", entry));
            let name = name.trim().to_ascii_lowercase();
            if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
                return Err(Error::Invalid(format!(
                    "--{key} {text:?}: each entry of a list must start with the name of a port and \
                     =, and {entry:?} does not"
                )));
            }
            Ok((name, value.trim().parse()?))
        };
        text.split(',').map(entry).try_collect().map(Self::Named)
    }

    fn setting(&self, _: &str) -> Option<Setting> {
        Some(Setting::Text(self.to_string()))
    }
}

impl<T: fmt::Display> fmt::Display for ByPort<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unnamed(value) => value.fmt(f),
            Self::Named(entries) => {
                f.pad(&entries.iter().map(|(name, value)| format!("{name}={value}")).join(","))
            }
        }
    }
}
