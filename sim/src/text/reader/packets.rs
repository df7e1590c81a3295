//! Reads the operands of a row unit, such as softmax. Each line holds the elements of one packet.

use super::Reader;
use crate::Case;
use crate::packet::{check_length, packet};
use crate::text::cells::{comment_start, has_gap};
use crate::text::parse::operand;
use crate::text::row::{MISSING, in_range};
use itertools::Itertools;

impl Reader<'_> {
    /// Returns the elements of a line, which are none if it is blank or a comment.
    pub(super) fn packet(&mut self, line: &str) -> Result<Vec<Case>, String> {
        let Self { options, notation, .. } = *self;
        // Brackets are dropped, so that a list can be pasted from Python.
        let text = line[..comment_start(line)].replace(['[', ']'], " ");
        self.splitter.settle(&text);
        let separator = self.splitter.separator;
        let cells = self.splitter.split(&text);
        if has_gap(&cells, separator) {
            return Err(MISSING.into());
        }
        let format = options.operand_format(0, options.formats[0]);
        let words = cells.iter().flat_map(|cell| cell.split_whitespace());
        let elements: Vec<_> = words.map(|word| operand(word, format, notation)).try_collect()?;
        let (length, longest) = (elements.len(), options.longest_row() as usize);
        if length > 0 {
            check_length(length, options.lanes as usize)?;
        }
        if length > longest {
            (self.note)(format!(
                "line {} has {length} elements, so the unit cuts it after every {longest} (--row) \
                 and computes each part alone",
                self.lines.number
            ));
        }
        packet(options, elements).into_iter().map(|case| in_range(case, options)).collect()
    }
}
