//! Icarus Verilog: slow, but it has four states and so finds unknown bits.

use super::process::Process;
use super::sources::Sources;
use super::{Design, slice};
use crate::bench::{Bench, Frames, NetlistSimulator};
use crate::{Error, Tool};
use itertools::Itertools;
use quorad_hdl::{Unit, WORD_BITS};
use std::io::{self, BufRead, Write};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;

const INSTALL: &str = "sudo apt-get install iverilog (macOS: brew install icarus-verilog)";
pub const ICARUS: Tool = Tool { names: &["iverilog"], install: INSTALL };
pub const VVP: Tool = Tool { names: &["vvp"], install: INSTALL };

/// Comes before each frame that the harness prints. The rest of the output is the design's own.
const FRAME_MARK: &str = "quorad frame ";

/// Runs a unit's exported Verilog in Icarus Verilog, with X on every idle data input.
pub type IcarusEngine = Bench<Icarus>;

impl IcarusEngine {
    pub fn new(unit: &Unit) -> Result<Self, Error> {
        Ok(Self::around(Icarus::new(&Design::of(unit))?, unit))
    }
}

pub struct Icarus(Process);

impl Icarus {
    pub fn new(design: &Design) -> Result<Self, Error> {
        Self::with_sources(design, &Sources::default(), None)
    }

    /// For a design that instantiates a module of `sources`. Each batch of frames has `timeout`.
    pub fn with_sources(
        design: &Design,
        sources: &Sources,
        timeout: Option<Duration>,
    ) -> Result<Self, Error> {
        let folder = design.folder()?;
        std::fs::write(folder.path().join("harness.v"), harness(design))?;
        let own = "-s quorad_harness -o harness.vvp harness.v unit.v";
        ICARUS.run(folder.path(), &sources.for_icarus(own.split(' ')))?;
        Self::start(folder.into(), timeout)
    }

    /// A second process, without compiling again.
    pub fn fork(&self) -> Result<Self, Error> {
        Self::start(Arc::clone(&self.0.folder), self.0.timeout)
    }

    /// It runs in the user's folder, where a design's `$readmemh` looks for its files.
    fn start(folder: Arc<TempDir>, timeout: Option<Duration>) -> Result<Self, Error> {
        let mut command = Command::new(VVP.find()?);
        command.arg("-n").arg(folder.path().join("harness.vvp"));
        Process::start("vvp", &mut command, folder, timeout).map(Self)
    }
}

/// Reads a count and that many frames, each one hexadecimal number, and answers in kind. The clock
/// is slow, so that any delays in the design end within half a cycle.
fn harness(design: &Design) -> String {
    let layout = &design.layout;
    let [taken, given] =
        [layout.input_words(), layout.output_words()].map(|n| n * WORD_BITS as usize);
    let blur = layout.inputs.iter().enumerate().map(|(index, port)| {
        format!("if (frame[{}]) {} = 'bx;", taken + index, slice("frame", port))
    });
    let sample = layout.outputs.iter().enumerate().map(|(index, port)| {
        let (value, reply, mark) = (slice("outputs", port), slice("reply", port), given + index);
        format!("if (^{value} === 1'bx) reply[{mark}] = 1; else {reply} = {value};")
    });
    format!(
        "`timescale 1ns/1ns
        module quorad_harness;
            localparam STDIN = 32'h8000_0000;
            reg clock = 0;
            reg [{taken} + 31:0] frames [0:{limit} - 1], frame, inputs;
            wire [{given} + 31:0] outputs;
            reg [{given} + 31:0] reply;
            integer count, at, status;
            {instance}
            initial while ($fscanf(STDIN, \"%d\", count) == 1) begin
                for (at = 0; at < count; at = at + 1) begin
                    status = $fscanf(STDIN, \"%h\", frame);
                    frames[at] = frame;
                end
                for (at = 0; at < count; at = at + 1) begin
                    frame = frames[at];
                    {blur}
                    inputs = frame;
                    #1000 reply = 0;
                    {sample}
                    $display(\"{FRAME_MARK}%h\", reply);
                    clock = !frame[{stopped}];
                    #1000 clock = 0;
                end
                $fflush;
            end
        endmodule\n",
        limit = Frames::LIMIT,
        stopped = taken + Frames::CLOCK_STOPPED.ilog2() as usize,
        instance = design.instance(),
        blur = blur.format("\n"),
        sample = sample.format("\n"),
    )
}

impl NetlistSimulator for Icarus {
    fn cycles(&mut self, inputs: &Frames, outputs: &mut Frames) -> Result<(), Error> {
        self.0.exchange(|requests, replies| {
            writeln!(requests, "{}", inputs.iter().len())?;
            for frame in inputs.iter() {
                writeln!(requests, "{:08x}", frame.iter().rev().format(""))?;
            }
            requests.flush()?;
            for _ in inputs.iter() {
                let line = next_frame(replies)?;
                for (at, word) in outputs.push().iter_mut().rev().enumerate() {
                    let digits = line.get(8 * at..8 * at + 8);
                    let parsed = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
                    *word =
                        parsed.ok_or_else(|| io::Error::other(format!("it printed {line:?}")))?;
                }
            }
            Ok(())
        })
    }
}

/// The digits of the next frame. What the design prints before it goes to standard error.
fn next_frame(replies: &mut impl BufRead) -> io::Result<String> {
    loop {
        let mut bytes = Vec::new();
        if replies.read_until(b'\n', &mut bytes)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let line = String::from_utf8_lossy(&bytes);
        let parts = line.split_once(FRAME_MARK);
        let _ = io::stderr().write_all(parts.map_or(&*line, |(printed, _)| printed).as_bytes());
        if let Some((_, digits)) = parts {
            return Ok(digits.to_owned());
        }
    }
}
