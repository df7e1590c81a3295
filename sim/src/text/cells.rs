//! Splits a line of an operand file into its cells, and finds where its comment starts. The
//! separator is detected from the file itself, and the `csv` crate handles quoted cells.

use csv::{Position, ReaderBuilder, StringRecord};
use itertools::Itertools;
use std::io::{Cursor, SeekFrom};

/// Splits a file's lines. The first semicolon, tab or comma that it meets becomes the separator of
/// the whole file. A line without that separator is split at spaces.
pub struct Splitter {
    pub separator: Option<char>,
    csv: csv::Reader<Cursor<String>>,
    record: StringRecord,
}

impl Splitter {
    pub fn new(separator: Option<char>) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator.unwrap_or(' ') as u8).has_headers(false).flexible(true);
        Self { separator, csv: builder.from_reader(Cursor::default()), record: StringRecord::new() }
    }

    /// Takes this line's separator as that of the file, if the file has none yet.
    pub fn settle(&mut self, line: &str) {
        // Leading whitespace is dropped if the line also has spaces or commas, because a tab there
        // is indentation. Tabs next to a comma are dropped below, because they only align.
        let line = if line.trim().contains([' ', ',']) { line.trim_start() } else { line };
        if self.separator.is_none() && line.contains([';', '\t', ',']) {
            let line = line.replace(",\t", ",").replace("\t,", ",");
            let is_unquoted = |&c: &char| line.split('"').step_by(2).any(|part| part.contains(c));
            *self = Self::new([';', '\t', ','].into_iter().find(is_unquoted));
        }
    }

    /// Returns a line's cells. Empty cells are kept, unless the line is split at spaces.
    pub fn split(&mut self, line: &str) -> Vec<&str> {
        self.settle(line);
        let is_spaced = self.separator.is_none_or(|separator| !line.contains(separator));
        let delimiter = self.separator.unwrap_or(' ');
        let unspaced = |c: char| if is_spaced && c.is_whitespace() { delimiter } else { c };
        // One CSV reader is reused for every line, by replacing its input and rewinding it.
        *self.csv.get_mut() = Cursor::new(line.chars().map(unspaced).collect());
        let rewound = self.csv.seek_raw(SeekFrom::Start(0), Position::new());
        rewound.and_then(|()| self.csv.read_record(&mut self.record)).expect("any text has cells");
        let cells = self.record.iter().filter(|cell| !(is_spaced && cell.is_empty()));
        cells.map(|cell| cell.trim().trim_matches(['"', '\'', ';', ' '])).collect()
    }
}

/// Whether an empty cell comes before a filled one, which means that a number is missing. That does not
/// apply between tabs, which also indent and align.
pub fn has_gap(cells: &[&str], separator: Option<char>) -> bool {
    separator != Some('\t')
        && cells.iter().tuple_windows().any(|(a, b)| a.is_empty() && !b.is_empty())
}

/// Returns where `#` or `//` starts a comment, or else the text's length. A spreadsheet's `#N/A`,
/// `#DIV/0!` and `1.#INF` are values, not comments.
pub fn comment_start(text: &str) -> usize {
    // A `#` is part of a value in `#N/A`, or if capitals follow it and either `!` or `?` comes
    // after them or a point comes before it.
    let is_value = |at: usize| {
        let rest = text[at + 1..].trim_start_matches(|c| matches!(c, 'A'..='Z' | '/' | '0'));
        let is_marked = rest.starts_with(['!', '?']) || text[..at].ends_with('.');
        text[at..].starts_with("#N/A") || is_marked && rest.len() < text.len() - at - 1
    };
    let hash = text.find('#').filter(|&at| !is_value(at));
    hash.into_iter().chain(text.find("//")).min().unwrap_or(text.len())
}
