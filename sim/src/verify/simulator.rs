//! The simulators that a check can run on, and what runs in them.

use super::contract::Contract;
use crate::{BatchEngine, CycleEngine, Engine, Error, IcarusEngine, VerilatorEngine};
use quorad_hdl::{Choice, Unit};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Simulator {
    /// The untimed function, many operands at a time.
    #[default]
    Builtin,
    /// The timed netlist, in rust-hdl.
    Cycle,
    /// The exported Verilog.
    Icarus,
    Verilator,
}

impl Choice for Simulator {
    const WHAT: &'static str = "simulator";
    const NAMES: &'static [(Self, &'static [&'static str])] = &[
        (Self::Builtin, &["builtin"]),
        (Self::Cycle, &["cycle", "rust-hdl"]),
        (Self::Icarus, &["icarus", "iverilog"]),
        (Self::Verilator, &["verilator"]),
    ];
}

/// A design under test.
pub trait Dut {
    fn contract(&self) -> Contract;

    /// One engine for each of `count` threads, and at least one.
    fn engines(&self, simulator: Simulator, count: usize) -> Result<Vec<Box<dyn Engine>>, Error>;
}

impl Dut for Unit {
    fn contract(&self) -> Contract {
        Contract::of(self)
    }

    fn engines(&self, simulator: Simulator, count: usize) -> Result<Vec<Box<dyn Engine>>, Error> {
        simulator.engines(self, count)
    }
}

impl Simulator {
    /// One engine for each of `count` threads, and at least one.
    pub fn engines(self, unit: &Unit, count: usize) -> Result<Vec<Box<dyn Engine>>, Error> {
        fn boxed(engine: impl Engine + 'static) -> Box<dyn Engine> {
            Box::new(engine)
        }
        let threads = 0..count.max(1);
        match self {
            Self::Builtin => {
                Ok(vec![BatchEngine::new(unit); threads.len()].into_iter().map(boxed).collect())
            }
            Self::Cycle => Ok(threads.map(|_| boxed(CycleEngine::new(unit))).collect()),
            Self::Icarus => threads.map(|_| IcarusEngine::new(unit).map(boxed)).collect(),
            Self::Verilator => {
                let first = VerilatorEngine::new(unit)?;
                let others: Vec<_> =
                    threads.skip(1).map(|_| first.another(unit).map(boxed)).collect();
                others.into_iter().chain([Ok(boxed(first))]).collect()
            }
        }
    }
}
