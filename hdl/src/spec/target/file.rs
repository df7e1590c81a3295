//! Reads the files that describe devices. A device file, which is TOML, becomes a list of keys and
//! values as text. Each keeps its line number for error messages. `mod.rs` checks them and builds
//! the device.

use itertools::Itertools;
use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use toml::{Spanned, Value};

/// A key and its value, as the user wrote them.
pub struct DeviceEntry {
    /// What a message about the entry begins with, such as `line 3: `. It is empty if the entry is
    /// not from a file.
    pub location: String,
    pub key: String,
    pub text: String,
}

impl DeviceEntry {
    /// An entry that is on no line of a file.
    pub fn new(key: &str, text: &str) -> Self {
        Self { location: String::new(), key: key.into(), text: text.into() }
    }
}

/// Returns the text of a device file.
pub fn read(path: &str) -> Result<String, String> {
    let bytes = read_up_to(path, "device", 1 << 16, "64 KiB at most")?;
    String::from_utf8(bytes).map_err(|error| format!("cannot read the device file {path}: {error}"))
}

/// Returns the text of a liberty file. Its comments may be in any encoding.
pub fn read_liberty(path: &str) -> Result<String, String> {
    let limit = "128 MiB at most: give the library's NLDM file, which has no CCS or ECSM tables";
    Ok(String::from_utf8_lossy(&read_up_to(path, "liberty", 1 << 27, limit)?).into_owned())
}

/// Stops after `most` bytes, in case the path names something huge or endless.
fn read_up_to(path: &str, kind: &str, most: u64, limit: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)) {
        Err(error) => Err(format!("cannot read the {kind} file {path}: {error}")),
        Ok(length) if length as u64 > most => Err(format!("{path}: a {kind} file holds {limit}")),
        Ok(_) => Ok(bytes),
    }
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
