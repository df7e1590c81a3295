//! Reads what `--config` names: a TOML file with one unit or several, or the JSON manifest that
//! `quorad gen` wrote for a unit.
//!
//! Keys at the top of a TOML file apply to every unit, and each `[[unit]]` table may override them.
//! Each value is turned into text and parsed as the flag of the same name would be.
//!
//! A manifest from another version of quorad also pins the unit's cycles: its latency and interval
//! become the `cycles` option, so that the rebuilt unit still fits the design around it.

use crate::manifest::FILE_VERSION;
use crate::{Error, Options};
use itertools::Itertools;
use quorad_hdl::{KEYS, RIVALS, Target, canonical_key, check_module_name, suggestion};
use quorad_sim::text::decoded;
use serde_json::{Map, Value};
use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use toml::de::DeTable;

/// The size of the largest file that is read.
const MAX_BYTES: u64 = 1 << 20;

/// The keys and values of a table, whether it was written in TOML or in JSON.
type Entries = Map<String, Value>;
/// The line number of each key of one table.
type KeyLines = HashMap<String, usize>;

impl Options {
    /// Reads the options of each unit in a TOML config file, or of the one unit in a JSON manifest.
    /// If another version of quorad wrote the manifest, the options also ask for the latency and
    /// interval that it lists. [`Options::notes`] says what may still differ.
    pub fn from_config(path: impl AsRef<Path>) -> Result<Vec<Self>, Error> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(path);
        let mut units =
            parse(&read_text(path)?, folder).map_err(|error| error.within(path.display()))?;
        if let [Self { origin: Some(origin), hardware, .. }] = &mut units[..] {
            // Version 0.1.0 listed each operation's cycles only in the datasheet, so read that file
            // too if it lies next to the manifest.
            let datasheet = path.with_extension("md");
            if origin.needs_datasheet(hardware) && datasheet.is_file() {
                origin.read_datasheet(&read_text(&datasheet)?);
            }
            origin.pin(hardware);
        }
        Ok(units)
    }

    /// Sets every key of one table. `lines` holds the line number of each key, where that is known.
    /// The path of a device file is relative to `folder`.
    fn apply(&mut self, table: &Entries, lines: &KeyLines, folder: &Path) -> Result<(), Error> {
        let mut keys = Vec::new();
        // An adapter sets other options, so it goes first and lets the table override them.
        let entries = table.iter().sorted_by_key(|(key, _)| canonical_key(key) != "adapter");
        for (spelt, value) in entries {
            let key = canonical_key(spelt);
            keys.push(key.clone());
            let applied = check_distinct(&keys).and_then(|()| self.apply_key(&key, value, folder));
            applied.map_err(|error| match lines.get(spelt) {
                Some(line) => error.within(format!("line {line}")),
                None => error,
            })?;
        }
        self.file_keys.extend(keys);
        Ok(())
    }

    /// Sets the name or one option from the file, and refuses an unknown key.
    fn apply_key(&mut self, key: &str, value: &Value, folder: &Path) -> Result<(), Error> {
        if key != "name" && !KEYS.contains(&key) {
            let hint = suggestion(key, KEYS.iter().copied().chain(["name", "unit", "version"]));
            let known = KEYS.join(", ");
            return Err(Error::invalid(format!(
                "unknown key {key:?}{hint} (keys: name, {known}; each unit starts with [[unit]])"
            )));
        }
        let text = text_of(key, value)?;
        match key {
            "name" => Ok(check_module_name(self.name.insert(text))?),
            "target" if Target::is_file(&text) => {
                self.store(key, &folder.join(text).to_string_lossy())
            }
            _ => self.store(key, &text),
        }
    }
}

/// Refuses a table that has a key twice, or two keys that are mutually exclusive, such as `latency`
/// and `mhz`.
fn check_distinct(keys: &[String]) -> Result<(), Error> {
    if let Some(key) = keys.iter().duplicates().next() {
        return Err(Error::invalid(format!("{key} is given twice: keep one")));
    }
    let is_given = |wanted: &&str| keys.iter().any(|key| key == wanted);
    let rivals = RIVALS.iter().find(|(pair, _)| pair.iter().all(is_given));
    rivals.map_or(Ok(()), |&(_, message)| Err(Error::invalid(message)))
}

/// Finds the line numbers of the keys at the top of a TOML file, and then those of each unit.
fn key_lines(text: &str) -> Vec<KeyLines> {
    let file = DeTable::parse_recoverable(text).0.into_inner();
    let units = file.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case("unit"));
    let units = units.map_or(&[][..], |(_, units)| match units.get_ref().as_array() {
        Some(units) => units,
        None => std::slice::from_ref(units),
    });
    let breaks = text.match_indices('\n').map(|(at, _)| at).collect_vec();
    let lines = |table: &DeTable<'_>| {
        // A byte's line number is one more than the number of line breaks before it.
        let line = |at| 1 + breaks.partition_point(|&end| end < at);
        table.keys().map(|key| (key.get_ref().to_string(), line(key.span().start))).collect()
    };
    let units = units.iter().filter_map(|unit| unit.get_ref().as_table());
    [&file].into_iter().chain(units).map(lines).collect()
}

/// Spells a value as the command line would. A list of strings is a comma list, or a formula's
/// statements. A table of strings gives a value to each port that it names.
fn text_of(key: &str, value: &Value) -> Result<String, Error> {
    let is_by_port = ["port-format", "range"].contains(&key);
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string().trim_end_matches(".0").to_owned()),
        Value::Bool(switch) => Ok(switch.to_string()),
        Value::Array(items) if items.iter().all(Value::is_string) => Ok(items
            .iter()
            .filter_map(Value::as_str)
            .join(if key == "function" { "; " } else { "," })),
        Value::Object(ports) if is_by_port && ports.values().all(Value::is_string) => {
            let entry =
                |(port, value): (&String, &Value)| Some(format!("{port}={}", value.as_str()?));
            Ok(ports.iter().filter_map(entry).join(","))
        }
        _ if is_by_port => Err(Error::invalid(format!(
            "{key} must be a string, or a list or a table of strings, as in {key} = {{ x = {:?} }}",
            if key == "range" { "0:1" } else { "binary16" }
        ))),
        _ => Err(Error::invalid(format!(
            "{key} must be a string, a finite number, true, false or a list of strings"
        ))),
    }
}

/// Refuses a file whose stated version this quorad cannot read. A file need not state one.
fn check_version(version: Option<Value>) -> Result<(), Error> {
    let Some(version) = version else { return Ok(()) };
    match text_of("version", &version)?.parse() {
        Ok(1..=FILE_VERSION) => Ok(()),
        _ => Err(Error::invalid(format!(
            "the file's version is {version}, and this quorad reads up to {FILE_VERSION}: \
             use a newer quorad"
        ))),
    }
}

/// Reads a manifest's name and options. Its other fields become the options' `Origin`.
fn from_manifest(mut manifest: Entries) -> Result<Options, Error> {
    check_version(manifest.remove("manifest_version"))?;
    let (options, name) = (manifest.remove("options"), manifest.remove("module"));
    let (Some(Value::Object(options)), Some(Value::String(name))) = (options, name) else {
        let message = "a manifest needs \"module\" and \"options\", as gen writes them";
        return Err(Error::invalid(message));
    };
    let mut unit = Options::default().named(name);
    // A manifest's lines are not numbered, and its paths are relative to the current folder.
    unit.apply(&options, &KeyLines::new(), Path::new(""))?;
    let origin = serde_json::from_value(manifest.into()).map_err(|cause| {
        Error::invalid(format!("its figures are not as gen writes them: {cause}"))
    })?;
    Ok(Options { origin: Some(origin), ..unit })
}

/// Reads the units of a parsed TOML file. `lines` is what [`key_lines`] found in it.
fn from_tables(
    mut file: Entries,
    lines: &[KeyLines],
    folder: &Path,
) -> Result<Vec<Options>, Error> {
    // Removes a key that is not an option, in whatever letter case it is written.
    let mut take = |name: &str| {
        let key = file.keys().find(|key| key.eq_ignore_ascii_case(name))?.clone();
        file.shift_remove(&key)
    };
    check_version(take("version"))?;
    let units = take("unit");
    if file.is_empty() && units.is_none() {
        return Err(Error::invalid("it holds no options: start with a line such as op = \"div\""));
    }
    let mut shared = Options::default();
    shared.apply(&file, &lines[0], folder)?;
    let units = match units {
        None => return Ok(vec![shared]),
        Some(Value::Array(units)) if !units.is_empty() => units,
        // A lone `[unit]` table is one unit. Any other value is refused below.
        Some(unit) => vec![unit],
    };
    let read = |(index, unit): (usize, &Value)| {
        let mut options = shared.clone();
        let applied = match unit.as_object() {
            Some(table) if !table.is_empty() => options.apply(table, &lines[index + 1], folder),
            _ => Err(Error::invalid("it holds no options: put them on the lines below [[unit]]")),
        };
        options.replaced_speed = Some([shared.hardware.speed, options.hardware.speed]);
        applied.map(|()| options).map_err(|error| error.within(format!("unit {}", index + 1)))
    };
    units.iter().enumerate().map(read).collect()
}

/// Parses a config file or a manifest, which gives at least one unit.
fn parse(text: &str, folder: &Path) -> Result<Vec<Options>, Error> {
    // Drop a byte-order mark, turn no-break spaces into spaces, and normalize the line endings.
    let text = text.trim_start_matches('\u{feff}').replace('\u{a0}', " ");
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let malformed = |kind: &str, cause: String| {
        Error::invalid(format!("it is cut short or is not {kind}: {}", cause.trim_end()))
    };
    if text.trim_start().starts_with('{') {
        let manifest = serde_json::from_str(text).map_err(|e| malformed("JSON", e.to_string()))?;
        Ok(vec![from_manifest(manifest)?])
    } else {
        let file = toml::from_str(text).map_err(|e| malformed("TOML", e.to_string()))?;
        from_tables(file, &key_lines(text), folder)
    }
}

/// Reads a file as text, and refuses one of more than [`MAX_BYTES`].
fn read_text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(decoded)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(Error::cannot("read", path))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::invalid("a config file holds 1 MiB at most").within(path.display()));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
