//! Decides where a file's operations begin. The lines before them are titles, which are passed
//! over, or a header, which names the columns. A line that could be read either way is refused.

use super::Reader;
use crate::case::widest_format_bits;
use crate::text::cells::Splitter;
use crate::text::header::Header;
use crate::text::parse::looks_numeric;
use crate::text::row::TextRow;
use crate::text::{Notation, memory, parse_number, quoted};
use itertools::Itertools;
use quorad_hdl::Format;

impl Reader<'_> {
    /// Returns whether this line still comes before the operations. If it is the first operation,
    /// this also fixes the file's header and separator for all later lines.
    pub(super) fn is_heading(&mut self, text: &str, comment: &str) -> Result<bool, String> {
        let (Self { columns, notation, .. }, header) = (&*self, self.header.as_ref());
        // A header is "sure" if it cannot be prose. Any other is kept only if the first operation
        // fits it.
        let is_sure = header.is_some_and(|header| header.is_sure);
        let words = text.split(|c: char| c.is_whitespace() || ",;\"'".contains(c));
        let words = words.filter(|word| !word.is_empty()).collect_vec();
        if words.is_empty() {
            // NumPy's savetxt writes the header as a comment.
            let named = Header::of(comment.trim_start_matches(['#', '/', ' ']), columns, true);
            self.header = named.filter(|_| !is_sure).or(self.header.take());
            return Ok(!is_sure);
        }
        memory::check_opening(text, *notation == Notation::Hex)?;

        // The line is tried as a row under the header so far, as a new header, and as a title.
        let is_numeric = |word: &&str| looks_numeric(word, *notation);
        let mut splitter = Splitter::new(header.and_then(|header| header.separator));
        let cells = splitter.split(text);
        let row = header.filter(|h| is_sure || h.names.len() == cells.len()).map(|h| h.row(&cells));
        // `fits` says that the line has numeric operands when it is read under the header so far.
        let fits = matches!(&row, Some(Ok(row)) if row.operands.iter().all(is_numeric));
        let has_data =
            words.iter().any(|word| is_numeric(word) && columns.position(word).is_none());
        let new_header = Header::of(text, columns, false).filter(|_| !has_data);
        // A line that starts or ends with a number is an operation, though it may have a typing
        // error.
        let operands = TextRow::of_words(&words, self.options).operands;
        let is_number = |word: &&str| parse_number(word, Format::BINARY128, *notation).is_ok();
        let is_prose =
            !operands.first().is_none_or(is_numeric) && !operands.last().is_some_and(is_number);
        let is_title = match row {
            _ if fits => false,
            Some(row) if is_sure => !has_data && (row.is_ok() || words.contains(&"-")),
            _ if self.has_results && words.len() == columns.standard.len() => !has_data,
            _ => is_prose,
        };

        if !self.is_operation(&words)? && (new_header.is_some() || is_title) {
            // A title that mentions the operands out of order, such as b before a, is refused. The
            // columns would otherwise be read in the wrong order.
            let parts = text.split(|c: char| !c.is_alphanumeric());
            let order = parts.filter_map(|part| columns.position(part)).unique().tuple_windows();
            if let Some((p, q)) = order.filter(|_| new_header.is_none()).find(|(p, q)| p > q) {
                let [p, q] = [p, q].map(|at| columns.operands[at]);
                return Err(format!(
                    "{p} seems to come before {q}: call the columns just {p} and {q}"
                ));
            }
            let (number, line) = (self.lines.number, quoted(text.trim()));
            (self.note)(format!("line {number} is read as a header: {line}"));
            let alone = format!("line {number}: {line} reads as a header, but no operands follow");
            self.no_rows_error.get_or_insert(alone);
            self.header = new_header.or(self.header.take());
            (self.is_indexed, self.heading_cells) = (cells[0].is_empty(), cells.len());
            return Ok(true);
        }

        // The line is the first operation, so the header and the separator are now fixed.
        let header = self.header.take().filter(|_| is_sure || fits);
        // The inputs of a formula have no usual order, so columns under other names cannot be guessed.
        let has_named_inputs = self.options.formula.is_some() && self.options.operand_ports() > 1;
        let lacks_an_input = (header.as_ref())
            .map_or(self.heading_cells == cells.len(), |header| !header.names_every_operand());
        if self.has_results && header.as_ref().is_some_and(|header| header.hides_result) {
            let y = self.options.result_name(0);
            return Err(format!(
                "the header has no column {y} for the result: give a column that name"
            ));
        } else if has_named_inputs && lacks_an_input {
            let names = self.columns.listed();
            return Err(format!("the header lacks an input: name the columns {names}"));
        } else if header.is_none() && self.is_indexed && !cells[0].is_empty() {
            let names = self.columns.listed();
            return Err(format!("the first column may be an index: name the operands {names}"));
        }
        self.splitter = Splitter::new(header.as_ref().and_then(|header| header.separator));
        (self.header, self.no_rows_error, self.has_begun) = (header, None, true);
        Ok(false)
    }

    /// Returns whether the words are a valid operation. In hex, `a b` is two numbers as well as a
    /// header. It counts as an operation if it follows a keyword, or if the format has at most 4
    /// bits. With 5 to 8 bits it is refused as ambiguous, and with more it is a header.
    fn is_operation(&self, words: &[&str]) -> Result<bool, String> {
        let row = TextRow::of_words(words, self.options);
        let is_operation = row.case(self.options, self.mode, self.notation).is_ok();
        let is_name = |word: &&str| self.columns.position(word).is_some();
        let may_be_names = is_name(&words[0]) && row.operands.iter().all(is_name);
        match widest_format_bits(self.options) {
            5..=8 if is_operation && may_be_names => Err(format!(
                "{} could be a header or hex: write # before a header, or 0x before numbers",
                quoted(&words.join(" "))
            )),
            width => Ok(is_operation && (!may_be_names || width <= 4)),
        }
    }
}
