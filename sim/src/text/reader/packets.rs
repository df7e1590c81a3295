//! Reads the operands of a row unit, such as softmax. Each line holds the elements of one packet.

use super::Reader;
use crate::packet::{check_length, packet};
use crate::text::cells::comment_start;
use crate::text::parse::operand;
use crate::text::row::{MISSING, in_range};
use crate::{Case, Error};
use itertools::Itertools;

impl Reader<'_> {
    /// Works as [`Self::read`] does, but gives only whole packets. So the last may pass the `limit`.
    pub(super) fn read_packets(
        &mut self,
        cases: &mut Vec<Case>,
        limit: usize,
    ) -> Result<(), Error> {
        cases.clear();
        while cases.len() < limit && (cases.is_empty() || self.has_results || self.lines.is_ready())
        {
            let number = self.lines.number + 1;
            let at_line = |cause| Error::Input(format!("line {number}: {cause}"));
            let Some(line) = self.lines.next().map_err(at_line)? else { break };
            cases.extend(self.packet(&line).map_err(at_line)?);
        }
        Ok(())
    }

    /// Returns the elements of a line, which are none if it is blank or a comment.
    fn packet(&mut self, line: &str) -> Result<Vec<Case>, String> {
        let Self { options, notation, .. } = *self;
        // Brackets are dropped, so that a list can be pasted from Python.
        let text = line[..comment_start(line)].replace(['[', ']'], " ");
        self.splitter.settle(&text);
        // Tabs also indent and align, so an empty cell between them is not a missing element.
        let has_tabs = self.splitter.separator == Some('\t');
        let cells = self.splitter.split(&text);
        if !has_tabs && cells.iter().tuple_windows().any(|(a, b)| a.is_empty() && !b.is_empty()) {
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
