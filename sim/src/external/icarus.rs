//! Runs a design in Icarus Verilog. It is slow, but it has four states and so finds unknown bits.
//!
//! The design is compiled inside a Verilog harness, which reads frames from standard input and
//! prints frames in reply. A frame holds the values of all inputs or all outputs in one cycle.

use super::compiler;
use super::design::Design;
use super::session::{Harness, Session};
use super::sources::Sources;
use crate::bench::Bench;
use crate::{Error, Tool};
use itertools::Itertools;
use minijinja::context;
use quorad_hdl::render;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

const INSTALL: &str = "sudo apt-get install iverilog (macOS: brew install icarus-verilog)";
pub const ICARUS: Tool = Tool { names: &["iverilog"], install: INSTALL };
pub const VVP: Tool = Tool { names: &["vvp"], install: INSTALL };

/// This comes before each frame that the harness prints. The rest of the output is the design's
/// own.
const FRAME_MARK: &str = "quorad frame ";

/// A design that is running in Icarus Verilog.
pub type Icarus = Session<IcarusHarness>;
/// Runs a unit's exported Verilog in Icarus Verilog, with X on every idle data input.
pub type IcarusEngine = Bench<Icarus>;

/// A Verilog module that reads and prints each frame as one hexadecimal number.
pub struct IcarusHarness;

impl Harness for IcarusHarness {
    const NAME: &str = "vvp";

    fn compile(design: &Design, sources: &Sources, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let values = context! { FRAME_MARK, ..design.harness_values() };
        std::fs::write(folder.join("harness.v"), render(include_str!("icarus.v.in"), values))?;
        let arguments = "-s quorad_harness -o harness.vvp harness.v unit.v";
        compiler::run(ICARUS, folder, &sources.for_icarus(arguments))?;
        Ok(vec![VVP.find()?, "-n".into(), folder.join("harness.vvp")])
    }

    fn encode(count: usize, frames: &[&[u32]]) -> Vec<u8> {
        let numbers = frames.iter().map(|frame| frame.iter().rev().format(""));
        format!("{count}\n{:08x}\n", numbers.format("\n")).into_bytes()
    }

    fn decode(answer: &mut impl BufRead, frame: &mut [u32], echoes: bool) -> io::Result<()> {
        let line = next_frame(answer, echoes)?;
        for (at, word) in frame.iter_mut().rev().enumerate() {
            // Each 32-bit word is 8 hexadecimal digits, and the highest word comes first.
            let digits = line.get(8 * at..8 * at + 8);
            let parsed = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
            *word = parsed.ok_or_else(|| io::Error::other(format!("it printed {line:?}")))?;
        }
        Ok(())
    }
}

/// The digits of the next frame. What the design prints before it goes to standard error, if the
/// session `echoes` it.
fn next_frame(replies: &mut impl BufRead, echoes: bool) -> io::Result<String> {
    loop {
        let mut bytes = Vec::new();
        if replies.read_until(b'\n', &mut bytes)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let line = String::from_utf8_lossy(&bytes);
        let parts = line.split_once(FRAME_MARK);
        if echoes {
            let _ = io::stderr().write_all(parts.map_or(&*line, |(printed, _)| printed).as_bytes());
        }
        if let Some((_, digits)) = parts {
            return Ok(digits.to_owned());
        }
    }
}
