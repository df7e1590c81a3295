//! Icarus Verilog: slow, but it has four states and so finds unknown bits.

use super::{Design, Process, slice};
use crate::bench::{Bench, Frames, NetlistSimulator};
use crate::{Error, Tool};
use itertools::Itertools;
use quorad_hdl::{Unit, WORD_BITS};
use std::io::{self, BufRead, Write};

const INSTALL: &str = "sudo apt-get install iverilog (macOS: brew install icarus-verilog)";
pub const ICARUS: Tool = Tool { names: &["iverilog"], install: INSTALL };
pub const VVP: Tool = Tool { names: &["vvp"], install: INSTALL };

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
        let folder = design.folder()?;
        std::fs::write(folder.path().join("harness.v"), harness(design))?;
        let arguments = ["-g2005", "-s", "harness", "-o", "harness.vvp", "harness.v", "unit.v"];
        ICARUS.run(folder.path(), &arguments)?;
        let mut command = VVP.command(folder.path())?;
        Process::start("vvp", command.args(["-n", "harness.vvp"]), folder.into()).map(Self)
    }
}

/// Reads a count and that many frames, each one hexadecimal number, and answers in kind.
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
        module harness;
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
                    #1 reply = 0;
                    {sample}
                    $display(\"%h\", reply);
                    clock = !frame[{stopped}];
                    #1 clock = 0;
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
        self.0.exchange(|Process { requests, replies, .. }| {
            writeln!(requests, "{}", inputs.iter().len())?;
            for frame in inputs.iter() {
                writeln!(requests, "{:08x}", frame.iter().rev().format(""))?;
            }
            requests.flush()?;
            let mut line = String::new();
            for _ in inputs.iter() {
                line.clear();
                replies.read_line(&mut line)?;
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
