//! Reads the lines of a text file, whichever line endings it has, in UTF-8 or UTF-16. It drops
//! invisible characters, and refuses binary files and overlong lines with a message for the user.

use encoding_rs_io::DecodeReaderBytes;
use std::io::{self, BufRead, BufReader, Read};

/// The most bytes of a line and the advice for a longer one, where a line holds one operation, and
/// where it holds a whole row.
const OPERATION_LIMIT: (usize, &str) = (1 << 16, "64 KiB: put one operation on each line");
const ROW_LIMIT: (usize, &str) = (1 << 23, "8 MiB: put one row on each line");
/// The byte-order mark, the zero-width space and DOS's end-of-file mark, which are removed.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];

/// Converts the input to UTF-8, if a byte-order mark says that it is UTF-16.
pub fn decoded<'a>(input: impl Read + 'a) -> io::Result<BufReader<Box<dyn Read + 'a>>> {
    // The decoder is used only if the first byte may start a UTF-16 mark. It waits for three bytes,
    // which would stall a user who has typed only two.
    let mut input = BufReader::new(input);
    let is_wide = matches!(input.fill_buf()?.first(), Some(0xfe | 0xff));
    let input: Box<dyn Read> =
        if is_wide { Box::new(DecodeReaderBytes::new(input)) } else { Box::new(input) };
    Ok(BufReader::with_capacity(1 << 16, input))
}

/// Reads a line at a time, in constant memory.
pub struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// Whether the last byte was a CR, so that an LF after it ends no further line.
    after_return: bool,
    /// The number of the last line that was read, counted from 1.
    pub number: u64,
    limit: (usize, &'static str),
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a, holds_rows: bool) -> io::Result<Self> {
        let limit = if holds_rows { ROW_LIMIT } else { OPERATION_LIMIT };
        Ok(Self { input: decoded(input)?, after_return: false, number: 0, limit })
    }

    /// Whether [`Lines::next`] can answer without waiting for more input.
    pub fn is_ready(&self) -> bool {
        let mut waiting = self.input.buffer().iter().skip(usize::from(self.after_return));
        waiting.any(|byte| b"\r\n".contains(byte))
    }

    /// Returns the next line, or `None` at the end. LF, CRLF and CR all end a line.
    pub fn next(&mut self) -> Result<Option<String>, String> {
        let mut line = Vec::with_capacity(64);
        let text = |line: &[u8]| String::from_utf8_lossy(line).replace(INVISIBLE, "");
        self.number += 1;
        for byte in self.input.by_ref().bytes() {
            let byte = byte.map_err(|error| error.to_string())?;
            match (byte, std::mem::replace(&mut self.after_return, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\r' | b'\n', _) => return Ok(Some(text(&line))),
                (0, _) => return Err("it is not text: save the file as UTF-8".into()),
                _ if line.len() < self.limit.0 => line.push(byte),
                _ => return Err(format!("it is longer than {}", self.limit.1)),
            }
        }
        Ok((!line.is_empty()).then(|| text(&line)))
    }
}
