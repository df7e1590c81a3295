//! Reads a file of operands or of test vectors.
//!
//! Such a file has titles, perhaps a header, and then one operation on each line. The first
//! operation settles the layout. From then on a line is an operation, a comment or an error. A row
//! unit's file has only packets and comments, and `packets` reads it.

mod headings;
mod packets;

use super::cells::{Splitter, comment_start, has_gap};
use super::header::{Columns, Header};
use super::row::{MISSING, TextRow, in_range};
use super::{Notation, lines::Lines, memory, quoted};
use crate::{Case, Error};
use itertools::Itertools;
use quorad_hdl::{Mode, Options};
use std::io::Read;

/// Streams the operations of a file.
pub struct Reader<'a> {
    /// This is called with a message for each skipped line, except blank lines and plain comments.
    pub note: fn(String),
    pub(super) options: &'a Options,
    pub(super) mode: Mode,
    /// Whether the file holds test vectors, whose rows give results after the operands.
    pub(super) has_results: bool,
    notation: Notation,
    columns: Columns<'a>,
    lines: Lines<'a>,
    splitter: Splitter,
    /// The header, if the lines so far have had one.
    header: Option<Header>,
    /// The error to report if the file ends with no operation after a title or a header.
    no_rows_error: Option<String>,
    /// Whether the latest title or header leaves its first cell empty, as pandas and R do above a
    /// column of row numbers.
    is_indexed: bool,
    /// How many cells that title or header has.
    heading_cells: usize,
    /// Whether the first operation has been seen.
    has_begun: bool,
    /// Whether an earlier line opened a `/*` comment that has not ended.
    in_block_comment: bool,
}

impl<'a> Reader<'a> {
    /// `mode` is the rounding mode of the lines that name none.
    pub fn new(
        input: impl Read + 'a,
        options: &'a Options,
        notation: Notation,
        mode: Mode,
    ) -> Result<Self, Error> {
        Ok(Self {
            note: drop,
            options,
            mode,
            has_results: false,
            notation,
            columns: Columns::new(options),
            lines: Lines::new(input, options.row_op().is_some())?,
            splitter: Splitter::new(None),
            header: None,
            no_rows_error: None,
            is_indexed: false,
            heading_cells: 0,
            has_begun: false,
            in_block_comment: false,
        })
    }

    /// Replaces `cases` with up to `limit` more. It returns fewer if reading on would block, and
    /// none at the end of the file. After an error, `cases` holds those that came before it.
    pub fn read(&mut self, cases: &mut Vec<Case>, limit: usize) -> Result<(), Error> {
        let Self { options, mode, notation, .. } = *self;
        if options.row_op().is_some() {
            // A line is a whole packet, so the last one may pass the limit.
            return self.read_lines(cases, limit, |reader, line| reader.packet(&line));
        }
        self.read_as(cases, limit, |row| {
            in_range(row.case(options, mode, notation)?, options).map(Some)
        })
    }

    /// Works as [`Self::read`] does, but `meaning` turns each row into an item, or skips it.
    pub(super) fn read_as<T>(
        &mut self,
        items: &mut Vec<T>,
        limit: usize,
        mut meaning: impl FnMut(TextRow<'_>) -> Result<Option<T>, String>,
    ) -> Result<(), Error> {
        self.read_lines(items, limit, |reader, line| {
            reader.row(line)?.map_or(Ok(None), &mut meaning)
        })
    }

    /// Replaces `items` with those that `parse` finds in the next lines, until there are `limit`.
    fn read_lines<Found: IntoIterator>(
        &mut self,
        items: &mut Vec<Found::Item>,
        limit: usize,
        mut parse: impl FnMut(&mut Self, String) -> Result<Found, String>,
    ) -> Result<(), Error> {
        items.clear();
        // Operands may be typed one line at a time, so they are returned before a read would block.
        while items.len() < limit && (items.is_empty() || self.has_results || self.lines.is_ready())
        {
            let number = self.lines.number + 1;
            let at_line = |cause| Error::Input(format!("line {number}: {cause}"));
            let Some(line) = self.lines.next().map_err(at_line)? else {
                if self.in_block_comment {
                    return Err(at_line("a comment is not closed with */".into()));
                }
                return self.no_rows_error.take().map(Error::Input).map_or(Ok(()), Err);
            };
            items.extend(parse(self, line).map_err(at_line)?);
        }
        Ok(())
    }

    /// Splits a line into the parts of an operation. Returns `None` for a line that holds none.
    fn row(&mut self, mut line: String) -> Result<Option<TextRow<'_>>, String> {
        // First the comments are cut off. `/*` starts none in a file whose header has a separator.
        if self.header.as_ref().is_none_or(|header| header.separator.is_none()) {
            line = memory::without_blocks(line, &mut self.in_block_comment);
        }
        let header = self.header.as_ref().filter(|header| header.is_sure);
        let labels = header.and_then(|header| header.labels(&line)).unwrap_or(0);
        let (text, comment) = line.split_at(labels + comment_start(&line[labels..]));
        let text = if comment.is_empty() { text } else { text.trim_end() };
        if !self.has_begun && self.is_heading(text, comment)? {
            return Ok(None);
        }

        // Then the line is split into cells, and is skipped or refused if they hold no operation.
        self.splitter.settle(text);
        let (header, separator) = (self.header.as_ref(), self.splitter.separator);
        let cells = self.splitter.split(text);
        let mut words = cells.iter().flat_map(|cell| cell.split_whitespace()).collect_vec();
        // A line that repeats the header is skipped, so that concatenated files can be read.
        let is_repeat = match header {
            Some(header) => header.is_sure && are_names(&cells, &header.names),
            None => self.has_results && are_names(&words, &self.columns.standard),
        };
        words.retain(|word| self.notation != Notation::Hex || !memory::is_address(word));
        // A line of only `""` is how CSV writes a row of one empty cell.
        if text.trim() == "\"\"" {
            return Err(MISSING.into());
        } else if words.is_empty() || is_repeat {
            if is_repeat || header.and_then(|h| h.separator).is_some_and(|c| line.contains(c)) {
                (self.note)(format!("line {} is skipped: {}", self.lines.number, quoted(&line)));
            }
            return Ok(None);
        }

        // The header applies to the row, except that under a vector file's standard header a row of
        // another length is read by position. It may be ragged, or be one of TestFloat's lines.
        let applies = |h: &&Header| {
            cells.len() == h.names.len() || !self.has_results || !h.is_standard(&self.columns)
        };
        Ok(Some(match header.filter(applies) {
            Some(header) => header.row(&cells)?,
            None if has_gap(&cells, separator) => return Err(MISSING.into()),
            None if self.has_results => {
                TextRow::of_vector(&words, self.options, &self.columns.standard)?
            }
            None => TextRow {
                may_lack_operand: separator.is_some(),
                ..TextRow::of_words(&words, self.options)
            },
        }))
    }
}

/// Whether the cells are exactly these lower-case names, in any letter case.
fn are_names(cells: &[&str], names: &[impl AsRef<str>]) -> bool {
    cells.iter().map(|cell| cell.to_lowercase()).eq(names.iter().map(AsRef::as_ref))
}
