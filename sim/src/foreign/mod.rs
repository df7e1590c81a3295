//! Checks a user's own Verilog module, for `verify --verilog`.
//!
//! `syntax` reads the user's port map, and `wiring`, `codes` and `timing` check it against the
//! module's ports. `wrapper` then writes Verilog that gives the module a plain handshake, and the
//! `rig` puts that on the same bench as a generated unit.
//!
//! The `engine` runs the cases. If some fail, `miscount` looks for a lost or a repeated operation,
//! and `retry` for results that are right alone. `flushes` then tests the flush, and `coverage`
//! lists what was left out.

mod codes;
mod coverage;
mod engine;
mod flushes;
mod miscount;
mod port_bits;
mod retry;
mod rig;
mod syntax;
mod timing;
mod wiring;
mod wrapper;

pub use timing::ModuleTiming;

use crate::external::{
    Compiled, Harness, ICARUS, IcarusHarness, Sources, TopModule, VERILATOR, VerilatorHarness,
};
use crate::verify::{Checker, Contract, Dut, NanRule, Simulator, Tally, Tininess};
use crate::{Engine, Error};
use codes::ModuleCodes;
use engine::ModuleEngine;
use quorad_hdl::{Choice, Options};
use rig::Rig;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use wiring::Wiring;
use wrapper::Wrapper;

/// What the command line says of a module. Each string is one item of the matching flag, such as
/// `--port` for `ports`.
#[derive(Clone, Debug)]
pub struct ModuleRequest {
    pub files: Vec<PathBuf>,
    pub includes: Vec<PathBuf>,
    pub defines: Vec<String>,
    pub top: Option<String>,
    pub parameters: Vec<String>,
    pub ports: Vec<String>,
    pub ties: Vec<String>,
    pub codes: Vec<String>,
    pub dont_care: Vec<String>,
    /// Whether to give the module one operation at a time, and hold its operands until the result.
    pub hold: bool,
    /// The most cycles to wait for `in_ready` or `out_valid`.
    pub max_cycles: u32,
    /// The longest wait for the simulator.
    pub timeout: Duration,
    /// Which NaNs count as right, and when a result counts as tiny.
    pub nans: NanRule,
    pub tininess: Tininess,
}

/// A user's module whose ports are connected to the bench, and the rules that it is checked
/// against.
pub struct ForeignModule {
    contract: Contract,
    top: TopModule,
    wiring: Wiring,
    codes: ModuleCodes,
    pub timing: ModuleTiming,
    timeout: Duration,
}

impl ForeignModule {
    /// Has the simulator read the module's ports, and connects them. It compiles no simulation yet.
    pub fn open(
        options: &Options,
        request: &ModuleRequest,
        simulator: Simulator,
    ) -> Result<Self, Error> {
        if options.row_op().is_some() {
            return Err(Error::Input(format!(
                "--verilog checks a module one operation at a time, and {} works on whole rows: \
                 leave out --verilog, and use --simulator verilator to check the generated Verilog",
                options.ops[0]
            )));
        }
        // The flags are parsed first, so that a mistake is reported before anything compiles.
        let mappings = parse_each(&request.ports, |item| syntax::mapping(options, item))?;
        let ties = parse_each(&request.ties, syntax::tie)?;
        let excusing_flags = parse_each(&request.dont_care, syntax::excusing_flag)?;
        let codes = ModuleCodes::new(options, &request.codes).map_err(Error::Input)?;
        let sources = Sources::read(&request.files, &request.includes, &request.defines)?;
        let parameters = parse_each(&request.parameters, syntax::parameter)?;

        // The simulator then finds the module's ports, and the bench is connected to them.
        let top = TopModule::new(sources, request.top.as_deref(), parameters)?;
        let top = match simulator {
            Simulator::Icarus => top.elaborated(ICARUS, TopModule::icarus_ports),
            Simulator::Verilator => top.elaborated(VERILATOR, TopModule::verilator_ports),
            other => Err(reads_no_verilog(other)),
        }?;
        let wiring = Wiring::new(options, &top, &mappings, &ties).map_err(Error::Input)?;
        codes.check(&wiring).map_err(Error::Input)?;
        let timing = ModuleTiming::new(options, &wiring, request.hold, request.max_cycles)
            .map_err(Error::Input)?;
        let mut contract = Contract::new(options);
        (contract.modes, contract.flags) = (codes.modes(), wiring.flags());
        (contract.nans, contract.tininess) = (request.nans, request.tininess);
        contract.has_memory = true;
        contract.excuse_where(excusing_flags.into_iter().fold(0, |all, flag| all | flag));
        Ok(Self { contract, top, wiring, codes, timing, timeout: request.timeout })
    }

    pub fn name(&self) -> &str {
        &self.top.name
    }

    /// Every connection, given or found by its name, as an item of `--port`.
    pub fn connections(&self) -> Vec<String> {
        self.wiring.connections.iter().map(ToString::to_string).collect()
    }

    /// The outputs that nothing reads.
    pub fn open_outputs(&self) -> Vec<&str> {
        let is_read = |name| {
            self.wiring.connections.iter().any(|connection| connection.bits.port.name == name)
        };
        let outputs = self.top.ports.iter().filter(|port| !port.is_input);
        outputs.map(|port| port.name.as_str()).filter(|&name| !is_read(name)).collect()
    }

    /// What a check on `simulator`, which gave `tally`, did not exercise.
    pub fn unexercised(&self, simulator: Simulator, tally: &Tally) -> Vec<String> {
        coverage::unexercised(&self.contract.options, &self.wiring, self.timing, simulator, tally)
    }

    /// Compiles the module once, and makes `count` engines for it.
    fn engines_in<H: Harness>(&self, count: usize) -> Result<Vec<Box<dyn Engine>>, Error> {
        let Self { contract, top, wiring, codes, timing, timeout } = self;
        let wrapper = Wrapper::new(&contract.options, top, wiring, *timing);
        let rig = Arc::new(Rig {
            compiled: Compiled::<H>::new(&wrapper.design, &top.sources, Some(*timeout))?,
            wrapper,
            codes: codes.clone(),
            timing: *timing,
            contract: contract.clone(),
            checker: Checker::new(contract.clone()),
        });
        Ok((0..count.max(1)).map(|_| Box::new(ModuleEngine::new(&rig)) as _).collect())
    }
}

impl Dut for ForeignModule {
    fn contract(&self) -> Contract {
        self.contract.clone()
    }

    fn engines(&self, simulator: Simulator, count: usize) -> Result<Vec<Box<dyn Engine>>, Error> {
        match simulator {
            Simulator::Icarus => self.engines_in::<IcarusHarness>(count),
            Simulator::Verilator => self.engines_in::<VerilatorHarness>(count),
            other => Err(reads_no_verilog(other)),
        }
    }
}

/// Parses every item of one flag.
fn parse_each<T>(
    items: &[String],
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, Error> {
    items.iter().map(|item| parse(item).map_err(Error::Input)).collect()
}

fn reads_no_verilog(simulator: Simulator) -> Error {
    Error::Input(format!(
        "the {} simulator reads no Verilog: use --simulator verilator or icarus",
        simulator.name()
    ))
}
