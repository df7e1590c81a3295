//! Defines the arguments that say where operands come from, and how numbers are written. For `eval`
//! and `sim`, `OperandFile` reads the operands in batches, and `Rows` prints each result as soon as
//! it is known. A `Case` is one line of input: an operation, a format, a rounding mode and the
//! operands. For a row unit, a line is a packet, and each of its elements is a `Case`.

use super::output::Output;
use crate::{Error, message::note};
use itertools::Itertools;
use quorad_hdl::{Mode, Options, Role};
use quorad_sim::packet::packets;
use quorad_sim::reference::flag;
use quorad_sim::text::{Notation, Reader};
use quorad_sim::{Case, Outcome, Transit};
use serde_json::{Value, json};
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, StdoutLock, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct OperandArgs {
    /// Read the operands from this file, which has one operation a line, as in `1 3` [default:
    /// standard input]
    file: Option<PathBuf>,
    /// Read and print bit patterns in hex, in place of decimal values
    #[arg(long)]
    hex: bool,
    /// Name the exception flags after each decimal result. A hex result is always followed by its
    /// flags, if the unit has any
    #[arg(long)]
    show_flags: bool,
    #[command(flatten)]
    mode: ModeArgs,
}

#[derive(clap::Args)]
pub struct ModeArgs {
    /// With --rounding dynamic, round in this mode unless a line names another [default: rne]
    #[arg(long, value_name = "MODE")]
    pub rm: Option<Mode>,
}

impl ModeArgs {
    /// Returns the rounding mode for input lines that name none. Fails if the unit lacks that mode.
    pub fn of(&self, options: &Options) -> Result<Mode, Error> {
        let modes = options.modes();
        let mode = self.rm.unwrap_or(modes[0]);
        let cause = match options.is_integer() {
            true => format!("integers are truncated: leave out --rm {mode}"),
            false => format!("--rm {mode} needs --rounding dynamic or --rounding {mode}"),
        };
        if modes.contains(&mode) { Ok(mode) } else { Err(Error::invalid(cause)) }
    }
}

/// Opens a file, or standard input for `-`. Also returns what a message should call it.
pub fn open_input(path: &Path) -> Result<(Box<dyn Read>, String), Error> {
    if path == Path::new("-") {
        if io::stdin().is_terminal() {
            note("Type one operation a line, and Ctrl-D to end.");
        }
        return Ok((Box::new(io::stdin()), "standard input".to_owned()));
    }
    let file = File::open(path).map_err(Error::cannot("read", path))?;
    Ok((Box::new(file), path.display().to_string()))
}

/// A file of operations that is being read. `source` is what a message calls it.
pub struct OperandFile<'a> {
    reader: Reader<'a>,
    source: String,
}

impl OperandFile<'_> {
    /// Calls `run` on batches of up to `limit` operations, until the end of the file or a bad line.
    /// If `eager`, a batch does not wait to fill, so that a program at the other end of a pipe gets
    /// each answer at once. A row unit's batch has whole packets, so its last may pass the limit.
    pub fn for_each_batch(
        mut self,
        limit: usize,
        eager: bool,
        mut run: impl FnMut(&[Case]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // Each read gives the lines that have arrived, in `cases`, and `batch` gathers them.
        let (mut batch, mut cases) = (Vec::new(), Vec::new());
        loop {
            // A bad line ends the loop, but the operations before it are still run.
            let read = self.reader.read(&mut cases, limit - batch.len());
            let is_last = read.is_err() || cases.is_empty();
            batch.append(&mut cases);
            if !batch.is_empty() && (eager || is_last || batch.len() >= limit) {
                run(&batch)?;
                batch.clear();
            }
            if is_last {
                return read.map_err(|error| Error::from(error).within(self.source));
            }
        }
    }
}

impl OperandArgs {
    fn notation(&self) -> Notation {
        if self.hex { Notation::Hex } else { Notation::Decimal }
    }

    /// Opens the operand file, or standard input, for a unit with these options.
    pub fn open<'a>(&self, options: &'a Options) -> Result<OperandFile<'a>, Error> {
        let mode = self.mode.of(options)?;
        let (input, source) = open_input(self.file.as_deref().unwrap_or(Path::new("-")))?;
        let reader = Reader::new(input, options, self.notation(), mode);
        let mut reader = reader.map_err(|error| Error::from(error).within(&source))?;
        reader.note = note;
        Ok(OperandFile { reader, source })
    }

    /// Returns whether `path` leads to the operand file, even under another name.
    pub fn reads(&self, path: &Path) -> bool {
        let operands = self.file.as_ref().and_then(|file| file.canonicalize().ok());
        operands.is_some() && operands == path.canonicalize().ok()
    }
}

/// Describes an operation and its operands in JSON. Numbers are strings, since JSON has no NaN and
/// its readers round to a double.
pub fn case_json(case: &Case, options: &Options, notation: Notation) -> Value {
    let (format, rm) =
        (options.formats[usize::from(case.format)].to_string(), case.mode.to_string());
    let mut json = json!({ "op": case.op.to_string(), "format": format, "rm": rm });
    for (at, (bits, format)) in case.numbers(options).enumerate() {
        json[Role::Operand(at).name_in(options)] = notation.print(bits, format).into();
    }
    json
}

/// Prints results as they come: lines of text, or the items of one JSON document.
pub struct Rows<'a> {
    args: &'a OperandArgs,
    options: &'a Options,
    stdout: BufWriter<StdoutLock<'static>>,
    output: Output,
    /// Whether the JSON document has no result yet, and so is still to be opened.
    is_empty: bool,
}

impl<'a> Rows<'a> {
    const OPENING: &'static str = "{\"results\": [";

    pub fn new(args: &'a OperandArgs, options: &'a Options, output: Output) -> Self {
        Self { args, options, stdout: BufWriter::new(io::stdout().lock()), output, is_empty: true }
    }

    /// Prints a batch of results, and flushes them. `transits` is empty, or has the cycles in which
    /// each operation entered and left the unit.
    pub fn print(
        &mut self,
        cases: &[Case],
        outcomes: &[Outcome],
        transits: &[Transit],
    ) -> io::Result<()> {
        if self.options.row_op().is_some() {
            let mut end = 0;
            for packet in packets(cases) {
                let span = end..end + packet.len();
                end = span.end;
                self.print_packet(packet, &outcomes[span.clone()], transits.get(span))?;
            }
        } else {
            for (index, case) in cases.iter().enumerate() {
                self.print_row(case, outcomes[index], transits.get(index))?;
            }
        }
        self.stdout.flush()
    }

    /// Adds an item to the JSON document, and opens the document if this is the first.
    fn print_item(&mut self, item: &Value) -> io::Result<()> {
        let separator = if self.is_empty { Self::OPENING } else { "," };
        self.is_empty = false;
        write!(self.stdout, "{separator}\n{item}")
    }

    /// Prints the results of one packet of a row unit, and the cycles of its transfers if they are
    /// given.
    fn print_packet(
        &mut self,
        packet: &[Case],
        outcomes: &[Outcome],
        transits: Option<&[Transit]>,
    ) -> io::Result<()> {
        let (options, notation, first) = (self.options, self.args.notation(), &packet[0]);
        let (format, result) = (first.formats(options)[0], first.result_format(options, 0));
        let a = packet.iter().map(|case| notation.print(case.operands[0], format));
        let mut y = outcomes.iter().map(|outcome| notation.print(outcome.results[0], result));
        let cycles = transits.map(|transits| -> (Vec<_>, Vec<_>) {
            let transfers = transits.iter().step_by(options.lanes as usize);
            transfers.map(|transit| (transit.entered, transit.left)).unzip()
        });
        if self.output.json {
            let mut item = case_json(first, options, notation);
            (item["a"], item["y"]) = (a.collect(), y.collect());
            if let Some((entered, left)) = cycles {
                (item["taken"], item["delivered"]) = (entered.into(), left.into());
            }
            return self.print_item(&item);
        }
        if let Some((entered, left)) = cycles {
            let [entered, left] = [entered, left].map(|cycles| match cycles[..] {
                [first, .., last] => format!("cycles {first} to {last}"),
                _ => format!("cycle {}", cycles[0]),
            });
            write!(self.stdout, "{entered}: {} {} -> {left}: ", first.op, a.format(" "))?;
        }
        writeln!(self.stdout, "{}", y.join(" "))
    }

    /// Prints one operation's results and flags, and its cycles if they are given.
    fn print_row(
        &mut self,
        case: &Case,
        outcome: Outcome,
        transit: Option<&Transit>,
    ) -> io::Result<()> {
        let (options, notation, op) = (self.options, self.args.notation(), case.op);
        let results = outcome.numbers(case, options).into_iter();
        let mut results = results.map(|(bits, format)| notation.print(bits, format));
        if self.output.json {
            let mut row = case_json(case, options, notation);
            for (at, text) in results.enumerate() {
                row[Role::Result(at).name_in(options)] = text.into();
            }
            if options.has_flags() {
                row["flags"] = outcome.flags.into();
            }
            if let Some(&Transit { entered, left }) = transit {
                (row["taken"], row["delivered"]) = (entered.into(), left.into());
            }
            return self.print_item(&row);
        }
        if let Some(&Transit { entered, left }) = transit {
            let mut operands = case.numbers(options).map(|(x, format)| notation.print(x, format));
            write!(self.stdout, "cycle {entered}: {op} {} -> cycle {left}: ", operands.join(" "))?;
        }
        let flags = match outcome.flags {
            flags if self.args.hex && options.has_flags() => format!(" {flags:02x}"),
            flags @ 1.. if self.args.show_flags => format!(" {}", flag::names(flags).join(", ")),
            _ => String::new(),
        };
        writeln!(self.stdout, "{}{flags}", results.join(" "))
    }

    /// Closes the JSON document. A run that fails does not call this, so a reader cannot mistake a
    /// part of the results for all of them.
    pub fn finish(mut self) -> io::Result<()> {
        if self.output.json {
            writeln!(self.stdout, "{}\n]}}", if self.is_empty { Self::OPENING } else { "" })?;
        }
        self.stdout.flush()
    }
}
