//! Checks that a unit's file has only one meaning, and has Yosys read it as a synchronous circuit
//! with the unit's ports.

use super::buses::{Bus, Connection};
use crate::prove::claim::{Claim, Script, Status, Verdict};
use crate::prove::run::{LOG, Settings, settle};
use crate::prove::{Source, subset};
use crate::synth::YOSYS;
use itertools::Itertools;
use quorad_hdl::{Role, Unit};
use std::fs;

const NAME: &str = "reading";
const STATEMENT: &str = "simulators and synthesizers read the file alike, as a synchronous circuit with the unit's ports";

/// The flip-flops in each part of the state; see `machine.v`.
#[derive(Clone, Copy, Debug)]
pub struct Registers {
    pub front: u32,
    pub core: u32,
}

/// The claim that the file can be read, and its registers if so. This runs Yosys at once, since the
/// other claims' Verilog needs the counts.
pub fn claim(unit: &Unit, source: Source<'_>) -> (Claim, Option<Registers>) {
    match Registers::count(unit, source) {
        Ok(registers) => (in_yosys(unit, source), Some(registers)),
        Err(why) => (Claim::open(NAME.into(), STATEMENT, why), None),
    }
}

fn in_yosys(unit: &Unit, source: Source<'_>) -> Claim {
    let count = "script read.ys; select -count c:front*; select -count c:core*";
    let success = "Yosys reports no error, and unit.v is the file whose syntax quorad accepted";
    let script = Script::new("quorad, Yosys", success, |_, _| Verdict::Proved);
    let script = with_files(script, unit, source).run(YOSYS, &["-Q", "-p", count]);
    Claim::new(NAME.into(), STATEMENT, script)
}

impl Registers {
    fn count(unit: &Unit, source: Source<'_>) -> Result<Self, String> {
        if !source.module.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err(format!("{:?} is not a plain name", source.module));
        }
        subset::check(source.text)?;
        let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
        let settings = Settings { threads: 1, keep: Some(folder.path()), ..Settings::default() };
        let reports = settle(&[in_yosys(unit, source)], settings);
        let report = reports.map_err(|error| error.to_string())?.remove(0);
        let log = fs::read(folder.path().join(NAME).join(LOG)).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let counts = log.lines().filter_map(|line| line.strip_suffix(" objects.")?.parse().ok());
        match counts.tail(2).collect_tuple() {
            Some((front, core)) if report.status == Status::Proved => Ok(Self { front, core }),
            _ => Err((broken_rule(&log).or(report.detail))
                .unwrap_or_else(|| "Yosys did not count its registers".to_owned())),
        }
    }

    /// Reads the file and makes two ports of each flip-flop. The counts are checked again, so that
    /// a kept script cannot pass another file on some of its registers.
    pub fn script(self) -> String {
        let Self { front, core } = self;
        format!(
            "script read.ys\n\
             select -assert-count {front} c:front*\n\
             select -assert-count {core} c:core*\n\
             expose -evert -sep _ t:state_bit\n"
        )
    }
}

fn broken_rule(log: &str) -> Option<String> {
    let error = log.lines().find(|line| line.contains("ERROR:"))?;
    let rule = log.lines().filter_map(|line| line.strip_prefix("rule: ")).next_back();
    Some(match rule {
        Some(rule) if error.contains("Assertion failed") => format!("it must be that {rule}"),
        Some(rule) => format!("it must be that {rule}; Yosys said: {error}"),
        None => format!("Yosys said: {error}"),
    })
}

/// Adds `read.ys` and what that reads.
pub fn with_files(script: Script, unit: &Unit, source: Source<'_>) -> Script {
    let top =
        format!("read_verilog -nosynthesis unit.v\nhierarchy -simcheck -top {}\n", source.module);
    script
        .file("unit.v", source.text)
        .file("read.ys", include_str!("read.ys"))
        .file("top.ys", top)
        .file("ports.ys", ports_script(unit))
        .file("registers.v", include_str!("registers.v"))
        .file("state_bit.v", "module state_bit(input next, output now);\nendmodule\n")
}

fn ports_script(unit: &Unit) -> String {
    let (options, clock) = (&unit.options, unit.clock());
    let mut inputs = Bus::request(unit).connections();
    inputs.push(Connection { port: clock.to_owned(), width: 1, expression: String::new() });
    let directions = [("input", 'i', inputs), ("output", 'o', Bus::response(unit).connections())];
    let mut script = String::new();
    for (direction, letter, ports) in directions {
        for Connection { port, width, .. } in &ports {
            script += &format!(
                "log rule: it has the {width}-bit {direction} {port}\n\
                 select -assert-count 1 {letter}:{port} s:{width} %i\n"
            );
        }
        script += &format!(
            "log rule: it has no other {direction}\nselect -assert-count {} {letter}:*\n",
            ports.len()
        );
    }
    let reset = Role::Rst.port(options);
    let (resets, allowed) = match options.reset_style().is_async() {
        true => (format!("only {reset} resets"), format!(" i:{reset} %d")),
        false => ("nothing resets".to_owned(), String::new()),
    };
    script
        + &format!(
            "log rule: {clock} clocks every register, and drives nothing else\n\
             select -assert-none @registers i:{clock} %co1:+[C] %d\n\
             select -assert-none i:{clock} %co1:-[C] i:{clock} %d\n\
             log rule: {resets} a register asynchronously\n\
             select -assert-none @registers %ci1:+[R] w:* %i %ci* i:* @registers %u %i{allowed}\n\
             select -set out_ready i:{}\n",
            Role::OutReady.port(options)
        )
}
