//! Device files, in TOML.

use super::record::{Draft, Record};
use itertools::Itertools;
use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, read_to_string};
use toml::{Spanned, Value};

const MAX_BYTES: u64 = 1 << 16;

pub fn read(path: &str) -> Result<Record, String> {
    let text = File::open(path).and_then(|file| read_to_string(file.take(MAX_BYTES + 1)));
    let text = text.map_err(|error| format!("cannot read the device file {path}: {error}"))?;
    if text.len() as u64 > MAX_BYTES {
        return Err(format!("{path}: a device file holds 64 KiB at most"));
    }
    parse(&text).map_err(|message| format!("{path}: {message}"))
}

pub fn parse(text: &str) -> Result<Record, String> {
    let table: HashMap<Spanned<String>, Value> = toml::from_str(text)
        .map_err(|error| format!("it is not TOML: {}", error.to_string().trim_end()))?;
    let (mut draft, mut lines) = (Draft::default(), HashMap::new());
    for (key, value) in table.iter().sorted_by_key(|(key, _)| key.span().start) {
        let line = 1 + text[..key.span().start].matches('\n').count();
        draft.set(key.get_ref(), &spelt(value)).map_err(|cause| format!("line {line}: {cause}"))?;
        lines.insert(Draft::canonical(key.get_ref()), line);
    }
    draft.finish().map_err(|fault| match fault.keys.iter().find_map(|&key| lines.get(key)) {
        Some(line) => format!("line {line}: {}", fault.message),
        None => fault.message,
    })
}

/// A value as the command line would spell it.
fn spelt(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => items.iter().map(spelt).join("/"),
        other => other.to_string(),
    }
}
