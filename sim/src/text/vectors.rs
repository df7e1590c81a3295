//! Reads and writes test vectors, which are operations with their expected results. A vector is a
//! row of `op format rm a b y flags [r]` in hex, or a line of Berkeley's `testfloat_gen`. A formula
//! of more than two inputs has a column for each.
//!
//! Rows that do not apply to the unit, such as those of another format or mode, are counted and
//! skipped.

use super::parse::{encoding, operand};
use super::row::TextRow;
use super::{Notation, Reader, hex};
use crate::number::Grid;
use crate::reference::Reference;
use crate::{Case, Error, Outcome};
use itertools::Itertools;
use quorad_hdl::{Accuracy, MOST_RESULTS, Mode, Options, Subnormals};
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
    let mut operands = (0..count.max(2)).map(|at| match case.operands[at] {
        0 if at >= count => "-".to_owned(),
        bits => hex(bits, formats[at]),
    });
    format!("{} {} {} {}", case.op, formats[0], case.mode, operands.join(" "))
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
            Reference::new(&Options { subnormals, accuracy: Accuracy::Correct, ..options.clone() })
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
        let result = options.result_format(format);
        // A row that names a format and gives a result has that format in every column. So it is
        // not for a unit whose divisor or result has another format.
        let is_mixed = [result, options.divisor_format(format)] != [format; 2];
        // The mode is taken out of the row so that `case_by` does not check it. A unit that is not
        // correctly rounded accepts rows of every mode, since any correctly rounded result is
        // faithful.
        let mode = row.mode.take().unwrap_or(mode);
        let mode = if options.is_integer() { Mode::Rtz } else { mode };
        if row.op.is_some_and(|op| !options.ops.contains(&op))
            || !options.formats.contains(&format)
            || options.accuracy == Accuracy::Correct && !options.modes().contains(&mode)
            || row.format.is_some() && row.results[0].is_some() && is_mixed
        {
            return Ok(None);
        }
        // A row may set the bits that a unit must ignore: an unused operand, or those above its
        // format.
        let port_width = options.formats.iter().map(|format| format.width()).fold(0, u32::max);
        let used_count =
            row.op.map_or(usize::MAX, |op| options.operand_count(op)).min(row.operands.len());
        let ignored = row.operands.split_off(used_count);
        let mut case = row.case_by(options, mode, |text, format| {
            operand(text, format, Notation::Hex).or_else(|cause| match row.format {
                Some(_) if options.b_format.is_none() => encoding(text, port_width),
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
        let grid = Grid::new(result, false);
        let canonical = |y| if grid.is_nan(y) { grid.nan() } else { y };
        let [y, r, ..] = row.results;
        let y = y.map(|y| encoding(y, result.width()).map(canonical)).transpose()?;
        let r = r.filter(|_| options.remainder).map(|r| encoding(r, format.width())).transpose()?;
        // IEEE 754 has five flags.
        let flags = row.flags.map(|flags| encoding(flags, 5).map(|bits| bits as u8)).transpose()?;
        let results = [y, r, None, None, None, None, None, None];
        Ok(Some(Self { case, results, flags: flags.filter(|_| options.has_flags()) }))
    }

    /// Whether the vector's result is right for a unit that keeps subnormals, but wrong for one
    /// that flushes them.
    fn needs_subnormals(&self, references: &[Reference; 2]) -> bool {
        let [kept, flushed] = references.each_ref().map(|reference| {
            reference.expect(&self.case).outcomes().next().is_some_and(|outcome| {
                self.results[0] == Some(outcome.results[0])
                    && self.flags.is_none_or(|flags| flags == outcome.flags)
            })
        });
        kept && !flushed
    }
}
