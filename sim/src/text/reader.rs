//! Files of operands or vectors: titles, perhaps a header, and then one operation a line. The first
//! operation settles the layout. From then on a line is an operation, a comment or an error.

use super::cells::{Splitter, comment_start};
use super::parse::{looks_numeric, operand};
use super::{
    Notation,
    header::{Header, STANDARD},
    lines::Lines,
    memory, parse_number, quoted,
    row::Row,
};
use crate::{Case, Error};
use itertools::Itertools;
use quorad_hdl::{Format, Options, options::Mode};
use std::io::Read;

/// Streams the operations of a file.
pub struct Reader<'a> {
    /// Is told of each line that is passed over, but for blank ones and plain comments.
    pub note: fn(String),
    pub(super) options: &'a Options,
    pub(super) mode: Mode,
    pub(super) has_results: bool,
    notation: Notation,
    lines: Lines<'a>,
    splitter: Splitter,
    state: State,
}

#[derive(Default)]
struct State {
    header: Option<Header>,
    /// The first line that was taken for a title or a header, until an operation follows.
    heading: Option<String>,
    has_begun: bool,
    in_block_comment: bool,
}

impl<'a> Reader<'a> {
    /// `mode` is for the lines that name none.
    pub fn new(
        input: impl Read + 'a,
        options: &'a Options,
        notation: Notation,
        mode: Mode,
    ) -> Result<Self, Error> {
        let (lines, splitter, state) = (Lines::new(input)?, Splitter::new(None), State::default());
        Ok(Self { note: drop, options, mode, has_results: false, notation, lines, splitter, state })
    }

    /// Replaces `cases` with the next ones: up to `limit`, and fewer rather than wait for input.
    /// None means the end. After an error, `cases` holds those that came before it.
    pub fn read(&mut self, cases: &mut Vec<Case>, limit: usize) -> Result<(), Error> {
        let Self { options, mode, notation, .. } = *self;
        let number = |text: &str, format| operand(text, format, notation);
        self.read_as(cases, limit, |row| row.case(options, mode, number).map(Some))
    }

    pub(super) fn read_as<T>(
        &mut self,
        items: &mut Vec<T>,
        limit: usize,
        mut meaning: impl FnMut(Row<'_>) -> Result<Option<T>, String>,
    ) -> Result<(), Error> {
        items.clear();
        while items.len() < limit && (items.is_empty() || self.has_results || self.lines.is_ready())
        {
            let number = self.lines.number + 1;
            let at_line = |cause| Error::Input(format!("line {number}: {cause}"));
            let Some(line) = self.lines.next().map_err(at_line)? else {
                let unclosed =
                    self.state.in_block_comment.then(|| at_line("a comment lacks its */".into()));
                return unclosed
                    .or(self.state.heading.take().map(Error::Input))
                    .map_or(Ok(()), Err);
            };
            let item = self.row(line).and_then(|row| row.map_or(Ok(None), &mut meaning));
            items.extend(item.map_err(at_line)?);
        }
        Ok(())
    }

    fn row(&mut self, mut line: String) -> Result<Option<Row<'_>>, String> {
        if self.state.header.as_ref().is_none_or(|header| header.separator.is_none()) {
            line = memory::without_blocks(line, &mut self.state.in_block_comment);
        }
        let header = self.state.header.as_ref().filter(|header| header.is_sure);
        let labels = header.and_then(|header| header.labels(&line)).unwrap_or(0);
        let (text, comment) = line.split_at(labels + comment_start(&line[labels..]));
        if !self.state.has_begun && self.is_heading(text, comment)? {
            return Ok(None);
        }
        let (header, has_tabs) =
            (self.state.header.as_ref(), self.splitter.separator == Some('\t'));
        let is_row_shaped = header.and_then(|h| h.separator).is_some_and(|c| line.contains(c));
        let cells = self.splitter.split(text);
        let mut words = cells.iter().flat_map(|cell| cell.split_whitespace()).collect_vec();
        // Files that are joined repeat their header.
        let is_standard = self.has_results && are_names(&words, &STANDARD);
        let is_repeat = is_standard && header.is_none()
            || header.is_some_and(|h| h.is_sure && are_names(&cells, &h.names));
        if words.is_empty() || is_repeat {
            if is_repeat || is_row_shaped {
                (self.note)(format!("line {} is skipped: {}", self.lines.number, quoted(&line)));
            }
            return Ok(None);
        }
        // Under the standard header, rows may be ragged, and TestFloat's lines may come between them.
        let binds =
            |h: &&Header| cells.len() == h.names.len() || !self.has_results || !h.is_standard();
        if let Some(header) = header.filter(binds) {
            return header.row(&cells).map(Some);
        }
        // Tabs also indent and align, so their empty cells do not count.
        let has_gap = cells.iter().tuple_windows().any(|(a, b)| a.is_empty() && !b.is_empty());
        if has_gap && !has_tabs {
            return Err("an operand is missing: fill its cell, or name the columns a and b".into());
        }
        words.retain(|word| self.notation != Notation::Hex || !memory::is_address(word));
        match &words[..] {
            [] => Ok(None),
            words if self.has_results => Row::of_vector(words, self.options).map(Some),
            words => Ok(Some(Row::of_words(words))),
        }
    }

    /// Does this line still come before the operations? If not, the layout is settled.
    fn is_heading(&mut self, text: &str, comment: &str) -> Result<bool, String> {
        let (Self { options, notation, .. }, header) = (&*self, self.state.header.as_ref());
        let is_binary = options.ops.iter().any(|op| op.is_binary());
        let is_sure = header.is_some_and(|header| header.is_sure);
        let words = text.split(|c: char| c.is_whitespace() || ",;\"'".contains(c));
        let words = words.filter(|word| !word.is_empty()).collect_vec();
        if words.is_empty() {
            // NumPy's savetxt writes the header as a comment.
            let named = Header::of(comment.trim_start_matches(['#', '/', ' ']), is_binary, true);
            self.state.header = named.filter(|_| !is_sure).or(self.state.header.take());
            return Ok(!is_sure);
        }
        memory::check_opening(text, *notation == Notation::Hex)?;
        let is_numeric = |word: &&str| looks_numeric(word, *notation);
        let mut splitter = Splitter::new(header.and_then(|header| header.separator));
        let cells = splitter.split(text);
        let row = header.filter(|h| is_sure || h.names.len() == cells.len()).map(|h| h.row(&cells));
        let fits = matches!(&row, Some(Ok(row)) if row.operands.iter().all(is_numeric));
        let has_data = words.iter().any(|word| is_numeric(word) && !is_letter(word));
        let named = Header::of(text, is_binary, false).filter(|_| !has_data);
        // A line that starts or ends with a number is an operation, though it may have a slip.
        let operands = Row::of_words(&words).operands;
        let is_number = |word: &&str| parse_number(word, Format::BINARY128, *notation).is_ok();
        let is_title = match row {
            Some(row) if is_sure || fits => row.is_ok() && !has_data && !fits,
            _ if self.has_results && words.len() == STANDARD.len() => !has_data,
            _ => {
                !operands.first().is_none_or(is_numeric) && !operands.last().is_some_and(is_number)
            }
        };
        if !self.are_hex_digits(&words)? && (named.is_some() || is_title) {
            let parts = text.split(|c: char| !c.is_alphanumeric()).filter(|part| is_letter(part));
            if named.is_none() && parts.map(str::to_lowercase).take(2).eq(["b", "a"]) {
                return Err("b seems to come before a: call the columns just b and a".into());
            }
            let (number, line) = (self.lines.number, quoted(text.trim()));
            (self.note)(format!("line {number} is read as a header: {line}"));
            let alone = format!("line {number}: {line} reads as a header, but no operands follow");
            self.state.heading.get_or_insert(alone);
            self.state.header = named.or(self.state.header.take());
            return Ok(true);
        }
        let header = self.state.header.take().filter(|_| is_sure || fits);
        if self.has_results && header.as_ref().is_some_and(|header| header.hides_result) {
            return Err("the header has no column y for the result: name one so".into());
        }
        self.splitter = Splitter::new(header.as_ref().and_then(|header| header.separator));
        self.splitter.split(text);
        self.state = State { header, heading: None, has_begun: true, ..self.state };
        Ok(false)
    }

    /// In hex, `a b` is two numbers as well as a header. It is an operation after a keyword, or if
    /// one digit fills the format; if two do, it could be either.
    fn are_hex_digits(&self, words: &[&str]) -> Result<bool, String> {
        let is_operation = super::parse_case(words, self.options, self.notation, self.mode).is_ok();
        let operands = Row::of_words(words).operands;
        let may_be_names = is_letter(words[0]) && operands.iter().all(|word| is_letter(word));
        match self.options.formats.iter().map(|format| format.width()).fold(0, u32::max) {
            5..=8 if is_operation && may_be_names => Err(format!(
                "{} could be a header or hex: write # before a header, or 0x before numbers",
                quoted(&words.join(" "))
            )),
            width => Ok(is_operation && (!may_be_names || width <= 4)),
        }
    }
}

fn are_names(cells: &[&str], names: &[impl AsRef<str>]) -> bool {
    cells.len() == names.len()
        && cells.iter().zip(names).all(|(cell, name)| cell.eq_ignore_ascii_case(name.as_ref()))
}

fn is_letter(word: &str) -> bool {
    matches!(word, "a" | "A" | "b" | "B")
}
