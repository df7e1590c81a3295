//! Reads a value by its name. For an unknown name, it suggests the known one that is fewest edits
//! away. It also spells the plural of a counted noun, for messages and reports.

use super::Error;
use itertools::Itertools;
use std::fmt::Display;

/// `"; did you mean X?"` if a candidate is close to `text`, else nothing.
pub fn suggestion<'a>(text: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    // The text is cut short, since an edit distance takes time and no name is this long.
    let text: String = text.chars().take(64).flat_map(char::to_lowercase).collect();
    let distances = candidates.into_iter().map(|name| (strsim::osa_distance(&text, name), name));
    // A candidate is close if about a third of its letters, or fewer, need an edit.
    let close = distances.filter(|&(distance, name)| distance <= (name.len() + 1) / 3);
    let closest = close.min_by_key(|&(distance, _)| distance);
    closest.map_or(String::new(), |(_, name)| format!("; did you mean {name}?"))
}

/// The message for a `text` that is none of the `known` names, as in
/// `unknown option "opp"; did you mean op? (options: op, format)`. There `what` is "option" and
/// `heading` is "options".
pub fn unknown_name(what: &str, text: &str, heading: &str, known: &[&str]) -> String {
    let hint = suggestion(text, known.iter().copied());
    format!("unknown {what} {text:?}{hint} ({heading}: {})", known.join(", "))
}

/// A type whose values are chosen by name from a fixed list.
pub trait Choice: Copy + PartialEq + 'static {
    /// What an error message calls this type, as in "unknown rounding mode".
    const WHAT: &'static str;
    /// Every value with its name, and then its aliases.
    const NAMES: &'static [(Self, &'static [&'static str])];

    fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.iter().map(|&(value, _)| value)
    }

    fn name(self) -> &'static str {
        let entry = Self::NAMES.iter().find(|&&(value, _)| value == self);
        entry.expect("NAMES lists every value").1[0]
    }

    /// Reads a name or an alias, in any letter case.
    fn from_name(text: &str) -> Result<Self, Error> {
        let is_it = |name: &&str| name.eq_ignore_ascii_case(text.trim());
        let entry = Self::NAMES.iter().find(|(_, names)| names.iter().any(is_it));
        entry.map(|&(value, _)| value).ok_or_else(|| {
            let names = Self::all().map(Self::name).collect_vec();
            Error::Invalid(unknown_name(Self::WHAT, text, "values", &names))
        })
    }
}

/// Puts a count before a noun, as in `1 cycle` or `3 cycles`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
