//! Defines the plain types that describe a unit's ports, its operands and results, and its
//! estimated size and clock, for the library.

use crate::NumberFormat;
use quorad_hdl::Terminal;

/// One port of a unit's module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct UnitPort {
    /// The port's name in the Verilog.
    pub name: String,
    /// Whether the port is an input or an output of the module.
    pub direction: PortDirection,
    /// The port's width in bits.
    pub width: u32,
}

/// An operand or a result of a unit. On AXI4-Stream it is a part of a port.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NumberPort {
    /// Its name, such as `a`, or the name that a formula gives it.
    pub name: String,
    /// Its format under each of the unit's formats, in the order of `--format`.
    pub formats: Vec<NumberFormat>,
}

impl NumberPort {
    pub(crate) fn new(Terminal { name, formats, .. }: &Terminal) -> Self {
        Self { name: name.clone(), formats: formats.iter().copied().map(NumberFormat).collect() }
    }
}

/// Which way a port points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PortDirection {
    /// The port carries a signal into the module.
    Input,
    /// The port carries a signal out of the module.
    Output,
}

/// A unit's size and clock rate, as estimated from a model of its target device. To measure them,
/// run `quorad synth`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimates {
    /// The number of look-up tables.
    pub luts: u32,
    /// The number of flip-flops.
    pub ffs: u32,
    /// The number of multiplier blocks.
    pub dsps: u32,
    /// The number of block RAMs.
    pub brams: u32,
    /// The fastest clock that the unit can run at, in MHz.
    pub mhz: f64,
}
