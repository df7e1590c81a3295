//! Has Yosys read a unit's file as a synchronous circuit with the unit's ports.

use super::buses::{Bus, Connection};
use crate::prove::Source;
use crate::prove::claim::{Claim, Script, Status, Verdict};
use crate::prove::run::{LOG, Settings, settle};
use crate::synth::YOSYS;
use itertools::Itertools;
use quorad_hdl::{Role, Unit};
use std::fs;

const NAME: &str = "reading";
const STATEMENT: &str = "the Verilog is a synchronous circuit with the unit's ports";

/// The flip-flops in each part of the state; see `machine.v`.
#[derive(Clone, Copy, Debug)]
pub struct Registers {
    pub front: u32,
    pub core: u32,
}

impl Registers {
    /// Runs Yosys, since the other claims' Verilog needs the counts. If the file cannot be read,
    /// the claim that comes back says why.
    pub fn count(unit: &Unit, source: Source<'_>) -> Result<Self, Box<Claim>> {
        let open = |why: String| Box::new(Claim::open(NAME.into(), STATEMENT, why));
        if !source.module.chars().all(|own| own.is_ascii_alphanumeric() || own == '_') {
            return Err(open(format!("{:?} is not a plain name", source.module)));
        }
        let count = "script read.ys; select -count c:front*; select -count c:core*";
        let script = Script::new("Yosys", "Yosys reports no error", |_, _| Verdict::Proved);
        let script = with_files(script, unit, source).run(YOSYS, &["-Q", "-p", count]);
        let folder = tempfile::tempdir().map_err(|error| open(error.to_string()))?;
        let settings = Settings { threads: 1, keep: Some(folder.path()), ..Settings::default() };
        let reports = settle(&[Claim::new(NAME.into(), STATEMENT, script)], settings);
        let report = reports.map_err(|error| open(error.to_string()))?.remove(0);
        let log = fs::read(folder.path().join(NAME).join(LOG)).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let counts = log.lines().filter_map(|line| line.strip_suffix(" objects.")?.parse().ok());
        match counts.tail(2).collect_tuple() {
            Some((front, core)) if report.status == Status::Proved => Ok(Self { front, core }),
            _ => Err(open(broken_rule(&log).or(report.detail).unwrap_or_default())),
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
    let error = log.lines().find(|line| line.contains("ERROR: "))?;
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
