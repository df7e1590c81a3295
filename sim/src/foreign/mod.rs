//! Someone else's Verilog module, as a design under test.
//!
//! A generated bench wraps it. The bench has a queue of operations and follows the module's
//! handshake itself, so a simulator can run many cycles before it answers.

mod codes;
mod engine;
mod monitor;
mod port_bits;
mod syntax;
mod timing;
mod wiring;
mod wrapper;

pub use timing::Timing;

use crate::bench::NetlistSimulator;
use crate::external::{Icarus, Sources, TopModule, Verilator};
use crate::verify::{Contract, Dut, NanRule, Simulator, Tininess};
use crate::{Boxing, Engine, Error};
use codes::Codes;
use engine::QueueEngine;
use itertools::Itertools;
use quorad_hdl::{Choice, Options};
use std::path::PathBuf;
use std::time::Duration;
use wiring::Wiring;

/// What the user says of a module. Each text is an item of the flag of that name.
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
    pub hold: bool,
    /// The longest wait for `in_ready` or `out_valid`.
    pub max_cycles: u32,
    /// The longest wait for the simulator.
    pub timeout: Duration,
    pub nans: NanRule,
    pub tininess: Tininess,
}

pub struct ForeignModule {
    contract: Contract,
    top: TopModule,
    wiring: Wiring,
    codes: Codes,
    pub timing: Timing,
    timeout: Duration,
}

impl ForeignModule {
    /// Has the simulator read the module's ports, and connects them. It builds no model yet.
    pub fn open(
        options: &Options,
        request: &ModuleRequest,
        simulator: Simulator,
    ) -> Result<Self, Error> {
        let mappings: Vec<_> =
            request.ports.iter().map(|own| syntax::mapping(own)).try_collect()?;
        let ties: Vec<_> = request.ties.iter().map(|own| syntax::tie(own)).try_collect()?;
        let parameters = request.parameters.iter().map(|own| syntax::parameter(own));
        let codes = Codes::new(options, &request.codes)?;
        let sources = Sources::read(&request.files, &request.includes, &request.defines)?;
        let top = TopModule::new(sources, request.top.as_deref(), parameters.try_collect()?)?;
        let top = match simulator {
            Simulator::Icarus => top.by_icarus(),
            Simulator::Verilator => top.by_verilator(),
            other => Err(reads_no_verilog(other)),
        }?;
        let wiring = Wiring::new(options, &top, &mappings, &ties)?;
        codes.check(&wiring)?;
        let timing = Timing::new(options, &wiring, request.hold, request.max_cycles)?;
        let mut contract = Contract::new(options);
        (contract.modes, contract.flags) = (codes.modes(), wiring.flags());
        (contract.nans, contract.tininess) = (request.nans, request.tininess);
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
        let is_read = |name| self.wiring.connections.iter().any(|own| own.bits.port.name == name);
        let outputs = self.top.ports.iter().filter(|port| !port.is_input);
        outputs.map(|port| port.name.as_str()).filter(|&name| !is_read(name)).collect()
    }

    fn around<S: NetlistSimulator + 'static>(
        &self,
        first: S,
        fork: fn(&S) -> Result<S, Error>,
        count: usize,
    ) -> Result<Vec<Box<dyn Engine>>, Error> {
        let others: Vec<S> = (1..count).map(|_| fork(&first)).try_collect()?;
        let layout = wrapper::layout(&self.contract.options);
        let engine = |simulator| -> Box<dyn Engine> {
            let (codes, boxing) = (self.codes.clone(), Boxing::new(&self.contract.options));
            Box::new(QueueEngine::new(simulator, &layout, codes, boxing, self.timing))
        };
        Ok(others.into_iter().chain([first]).map(engine).collect())
    }
}

impl Dut for ForeignModule {
    fn contract(&self) -> Contract {
        self.contract.clone()
    }

    fn engines(&self, simulator: Simulator, count: usize) -> Result<Vec<Box<dyn Engine>>, Error> {
        let design = wrapper::design(&self.contract.options, &self.top, &self.wiring, self.timing);
        let (sources, timeout) = (&self.top.sources, Some(self.timeout));
        match simulator {
            Simulator::Icarus => {
                self.around(Icarus::with_sources(&design, sources, timeout)?, Icarus::fork, count)
            }
            Simulator::Verilator => {
                let first = Verilator::with_sources(&design, sources, timeout)?;
                self.around(first, Verilator::fork, count)
            }
            other => Err(reads_no_verilog(other)),
        }
    }
}

fn reads_no_verilog(simulator: Simulator) -> Error {
    Error::Input(format!(
        "the {} simulator reads no Verilog: use --simulator verilator or icarus",
        simulator.name()
    ))
}
