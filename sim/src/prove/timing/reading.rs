//! Makes the claim `reading`: a unit's Verilog has only one meaning, and is a synchronous circuit
//! with the unit's ports. `subset` checks the syntax, and Yosys checks the circuit. Yosys also
//! counts the flip-flops, which the other claims about the Verilog need.

use super::buses::Bus;
use crate::prove::run::execute;
use crate::prove::{Claim, ProofScript, Source, Verdict, subset};
use crate::synth::YOSYS;
use itertools::Itertools;
use minijinja::{Value, context};
use quorad_hdl::{Role, Unit, render};
use std::time::Duration;

const STATEMENT: &str = "simulators and synthesizers read the file alike, as a synchronous circuit with the unit's ports";
const COUNT: &str = "script read.ys; select -count c:front*; select -count c:core*";

/// The number of flip-flops in each part of the state. The `front` is the registers that
/// `out_ready` reaches, and the `core` is all others; see `machine.v`.
#[derive(Clone, Copy)]
pub struct RegisterCounts {
    pub front: u32,
    pub core: u32,
}

/// A unit's Verilog file, with the buses of its ports and what reading it showed.
pub struct UnitFile<'a> {
    pub unit: &'a Unit,
    source: Source<'a>,
    pub request: Bus,
    pub response: Bus,
    /// This is `None` if the file could not be read.
    pub registers: Option<RegisterCounts>,
    /// The time allowed for each run of Yosys that making the claims needs.
    pub time_limit: Duration,
}

impl<'a> UnitFile<'a> {
    /// Reads the file, and returns it with the claim `reading`. This runs Yosys at once, since the
    /// other claims' Verilog needs the counts of the registers.
    pub fn read(unit: &'a Unit, source: Source<'a>, time_limit: Duration) -> (Self, Claim) {
        let [request, response] = Bus::both(unit);
        let mut file = Self { unit, source, request, response, registers: None, time_limit };
        let success = "Yosys reports no error, and unit.v is the file whose syntax quorad accepted";
        let script = ProofScript::new("quorad, Yosys", success, |_, _| Verdict::Proved);
        let script = file.add_to(script).run(YOSYS, &["-Q", "-p", COUNT]);
        let registers = count_registers(source, &script, time_limit);
        file.registers = registers.clone().ok();
        (file, Claim::new("reading", STATEMENT, registers.and(Ok(script))))
    }

    /// Adds the file to a script, with `read.ys` and all else that Yosys needs to read it.
    pub fn add_to(&self, script: ProofScript) -> ProofScript {
        let Source { text, module } = self.source;
        let top = format!("read_verilog -nosynthesis unit.v\nhierarchy -simcheck -top {module}\n");
        script
            .file("unit.v", text)
            .file("read.ys", include_str!("read.ys"))
            .file("top.ys", top)
            .file("ports.ys", self.ports_script())
            .file("registers.v", include_str!("registers.v"))
            .file("state_bit.v", "module state_bit(input next, output now);\nendmodule\n")
    }

    /// Writes the Yosys commands which check that the module has the unit's ports, clock and reset.
    fn ports_script(&self) -> String {
        let (options, clock) = (&self.unit.options, self.unit.clock());
        let ports = |bus: &Bus| bus.connections().into_iter().map(|(port, width, _)| (port, width));
        let values = context! {
            clock,
            inputs => Value::from_iter(ports(&self.request).chain([(clock.to_owned(), 1)])),
            outputs => Value::from_iter(ports(&self.response)),
            reset => Role::Rst.port(options),
            is_async => options.reset_style().is_async(),
            out_ready => Role::OutReady.port(options),
        };
        render(include_str!("ports.ys.in"), values)
    }
}

/// Checks the file's syntax, and reads the counts from what `script` prints.
fn count_registers(
    source: Source<'_>,
    script: &ProofScript,
    limit: Duration,
) -> Result<RegisterCounts, String> {
    if !source.module.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err(format!("{:?} is not a plain name", source.module));
    }
    subset::check(source.text)?;
    let mut log = Vec::new();
    let outcome = execute(script, limit, &mut log);
    let log = String::from_utf8_lossy(&log);
    if let Err(why) = outcome.map_err(|error| error.to_string())? {
        return Err(broken_rule(&log).unwrap_or(why));
    }
    let counts = log.lines().filter_map(|line| line.strip_suffix(" objects.")?.parse().ok());
    let (front, core) =
        counts.tail(2).collect_tuple().ok_or("Yosys did not count its registers")?;
    Ok(RegisterCounts { front, core })
}

/// Explains Yosys's error by the last rule that its log names. Returns `None` if there is no error.
fn broken_rule(log: &str) -> Option<String> {
    let error = log.lines().find(|line| line.contains("ERROR:"))?;
    let rule = log.lines().filter_map(|line| line.strip_prefix("rule: ")).next_back();
    Some(match rule {
        Some(rule) if error.contains("Assertion failed") => format!("it must be that {rule}"),
        Some(rule) => format!("it must be that {rule}; Yosys said: {error}"),
        None => format!("Yosys said: {error}"),
    })
}
