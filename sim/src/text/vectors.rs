//! Reads and writes test vectors, which are operations with their expected results. A vector is a
//! row of `op format rm a b y flags [r]` in hex, or a line of Berkeley's `testfloat_gen`. A formula
//! has a column for each of its inputs and results. A row unit's line has only the elements of a
//! packet, whose results are left to the reference.
//!
//! Rows that do not apply to the unit, such as those of another format or mode, are counted and
//! skipped.

use super::parse::{encoding, operand};
use super::row::{TextRow, leading_results};
use super::{Notation, Reader, hex};
use crate::case::widest_format_bits;
use crate::number::Grid;
use crate::reference::Reference;
use crate::{Case, Error, Outcome};
use itertools::Itertools;
use quorad_hdl::{Accuracy, MOST_RESULTS, Mode, Operation, Options, Subnormals};
use std::io::Read;

/// An operation, and the correctly rounded result and flags that the file gives for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vector {
    pub case: Case,
    pub results: [Option<u128>; MOST_RESULTS],
    pub flags: Option<u8>,
}

/// Returns the columns of a case's row up to its last operand. An unused operand of zero is `-`.
pub fn vector_row(case: &Case, options: &Options) -> String {
    let (formats, count) = (case.formats(options), options.operand_count(case.op));
    let mut operands = (0..options.operand_ports().max(2)).map(|at| match case.operands[at] {
        0 if at >= count => "-".to_owned(),
        bits => hex(bits, formats[at]),
    });
    let format = case.format_in(options);
    format!("{} {format} {} {}", case.op, case.mode, operands.join(" "))
}

/// Returns the rest of a row: an outcome's results and flags, or a `-` that leaves each of them out.
pub fn outcome_columns(outcome: Option<&Outcome>, options: &Options) -> String {
    let count = leading_results(options);
    let Some(Outcome { results, flags }) = outcome else { return vec!["-"; count + 1].join(" ") };
    let mut cells =
        results[..options.result_count()].iter().map(|y| format!("{y:x}")).collect_vec();
    cells.insert(count, format!("{flags:02x}"));
    cells.join(" ")
}

/// Streams the vectors that are for one unit.
pub struct VectorReader<'a> {
    /// This reads the file, and sorts the words of each line.
    pub rows: Reader<'a>,
    /// For a unit that flushes subnormals, a reference that keeps them and one that flushes them. A
    /// row that agrees only with the first is skipped.
    flushing: Option<[Reference; 2]>,
    /// Modes of the options that the module lacks. Their rows are skipped.
    pub absent_modes: Vec<Mode>,
    /// How many rows so far were for another unit, or outside its range.
    pub skipped: u64,
}

impl<'a> VectorReader<'a> {
    /// `mode` is the rounding mode of the lines that name none.
    pub fn new(input: impl Read + 'a, options: &'a Options, mode: Mode) -> Result<Self, Error> {
        let correct = |subnormals| {
            let (accuracy, abs_error) = (Accuracy::Correct, None);
            Reference::new(&Options { subnormals, accuracy, abs_error, ..options.clone() })
        };
        let flushing = (options.subnormals == Subnormals::Flush)
            .then(|| [Subnormals::Keep, Subnormals::Flush].map(correct));
        let mut rows = Reader::new(input, options, Notation::Hex, mode)?;
        rows.has_results = true;
        Ok(Self { rows, flushing, absent_modes: Vec::new(), skipped: 0 })
    }

    /// Replaces `vectors` with up to `limit` more. No vectors means the end.
    pub fn read(&mut self, vectors: &mut Vec<Vector>, limit: usize) -> Result<(), Error> {
        let Reader { options, mode, .. } = self.rows;
        if options.row_op().is_some() {
            let mut cases = Vec::new();
            self.rows.read(&mut cases, limit)?;
            let vector = |case| Vector { case, results: [None; MOST_RESULTS], flags: None };
            *vectors = cases.into_iter().map(vector).collect();
            return Ok(());
        }
        self.rows.read_as(vectors, limit, |row| {
            let is_kept = |vector: &Vector| {
                !self.absent_modes.contains(&vector.case.mode)
                    && !self.flushing.as_ref().is_some_and(|both| vector.needs_subnormals(both))
            };
            let vector = Vector::of(row, options, mode)?.filter(is_kept);
            self.skipped += u64::from(vector.is_none());
            Ok(vector)
        })
    }
}

impl Vector {
    /// Returns the file's outcome. Whatever the file leaves out is taken from `other`.
    pub fn or(&self, other: Outcome) -> Outcome {
        let results = std::array::from_fn(|at| self.results[at].unwrap_or(other.results[at]));
        Outcome { results, flags: self.flags.unwrap_or(other.flags) }
    }

    /// Parses a row. Returns `None` if it is for another unit, or outside this one's `--range`.
    fn of(mut row: TextRow<'_>, options: &Options, mode: Mode) -> Result<Option<Self>, String> {
        let format = row.format.unwrap_or(options.formats[0]);
        // A row that names a format and gives a result has that format in every column. So it is
        // not for a unit whose divisor or result has another format. But a row of a formula or a
        // conversion has the formats of the unit's ports.
        let is_mixed = [options.result_format(format), options.operand_format(1, format)]
            != [format; 2]
            && !matches!(row.op, Some(Operation::FORMULA | Operation::CONVERT))
            && options.formula.is_none();
        // The mode is taken out of the row so that `case_by` does not check it. A unit that is not
        // correctly rounded accepts rows of every mode, since any correctly rounded result is
        // faithful.
        let mode = row.mode.take().unwrap_or(mode);
        let mode = if options.is_integer_on(format) { options.modes()[0] } else { mode };
        if row.op.is_some_and(|op| !options.ops.contains(&op) || !options.serves(op, format))
            || !options.formats.contains(&format)
            || options.accuracy == Accuracy::Correct && !options.modes().contains(&mode)
            || row.format.is_some() && row.results[0].is_some() && is_mixed
        {
            return Ok(None);
        }
        // A row may set the bits that a unit must ignore: an unused operand, or those above its
        // format.
        let port_width = widest_format_bits(options);
        let used_count =
            row.op.map_or(usize::MAX, |op| options.operand_count(op)).min(row.operands.len());
        let ignored = row.operands.split_off(used_count);
        let mut case = row.case_by(options, mode, |text, format| {
            operand(text, format, Notation::Hex).or_else(|cause| match row.format {
                Some(_) if options.formats.contains(&format) => encoding(text, port_width),
                _ => Err(cause),
            })
        })?;
        for (operand, text) in case.operands[used_count..].iter_mut().zip(ignored) {
            *operand = encoding(text, port_width)?;
        }
        if !case.is_in_range(options) {
            return Ok(None);
        }

        // Any NaN in the file is replaced by quorad's canonical NaN, because other implementations
        // give NaNs a sign or a payload.
        let mut results = [None; MOST_RESULTS];
        for (at, text) in row.results.iter().enumerate().take(options.result_count()) {
            let grid = Grid::new(case.result_format(options, at), false);
            let y = text.map(|text| encoding(text, grid.format.width())).transpose()?;
            results[at] = y.map(|y| if grid.is_nan(y) { grid.nan() } else { y });
        }
        // IEEE 754 has five flags.
        let flags = row.flags.map(|flags| encoding(flags, 5).map(|bits| bits as u8)).transpose()?;
        // A file has the flags of a correctly rounded result, which no other accuracy raises.
        let has_flags = options.has_flags() && options.accuracy == Accuracy::Correct;
        Ok(Some(Self { case, results, flags: flags.filter(|_| has_flags) }))
    }

    /// Whether the vector's result is right for a unit that keeps subnormals, but wrong for one
    /// that flushes them.
    fn needs_subnormals(&self, references: &[Reference; 2]) -> bool {
        let [kept, flushed] = references.each_ref().map(|reference| {
            let mut outcomes = reference.outcomes(&self.case);
            outcomes.next().is_some_and(|outcome| self.or(outcome) == outcome)
        });
        self.results.iter().any(Option::is_some) && kept && !flushed
    }
}
