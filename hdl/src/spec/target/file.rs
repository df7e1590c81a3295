//! Reads a device file, which is TOML, into a list of keys and values as text. Each keeps its line
//! number for error messages. `mod.rs` checks them and builds the device.

use itertools::Itertools;
use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, read_to_string};
use toml::{Spanned, Value};

/// Reading stops here, in case the path names something huge or endless.
const MAX_BYTES: u64 = 1 << 16;

/// A key and its value, as the user wrote them.
pub struct DeviceEntry {
    /// What a message about the entry begins with, such as `line 3: `. It is empty if the entry is
    /// not from a file.
    pub location: String,
    pub key: String,
    pub text: String,
}

/// Returns the text of a device file.
pub fn read(path: &str) -> Result<String, String> {
    let text = File::open(path).and_then(|file| read_to_string(file.take(MAX_BYTES + 1)));
    let text = text.map_err(|error| format!("cannot read the device file {path}: {error}"))?;
    if text.len() as u64 > MAX_BYTES {
        return Err(format!("{path}: a device file holds 64 KiB at most"));
    }
    Ok(text)
}

/// Returns the entries of a device file, in the order of their lines.
pub fn entries(text: &str) -> Result<Vec<DeviceEntry>, String> {
    let table: HashMap<Spanned<String>, Value> = toml::from_str(text)
        .map_err(|error| format!("it is not TOML: {}", error.to_string().trim_end()))?;
    let entry = |(key, value): (Spanned<String>, Value)| {
        let location = format!("line {}: ", 1 + text[..key.span().start].matches('\n').count());
        DeviceEntry { location, key: key.into_inner(), text: value_text(&value) }
    };
    Ok(table.into_iter().sorted_by_key(|(key, _)| key.span().start).map(entry).collect())
}

/// Writes a TOML value as the command line would spell it.
fn value_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => items.iter().map(value_text).join("/"),
        other => other.to_string(),
    }
}
