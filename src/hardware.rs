//! What the library tells of a unit's hardware: its ports and its estimated size.

use quorad_hdl::{Area, Layout, Port, Unit};

/// One port of a unit's module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct UnitPort {
    /// As in the Verilog.
    pub name: String,
    /// As the module sees it.
    pub direction: PortDirection,
    /// In bits.
    pub width: u32,
}

/// Which way a port points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PortDirection {
    /// Into the module.
    Input,
    /// Out of the module.
    Output,
}

/// A unit's size and clock by the model of its target. They are no measurement: `quorad synth`
/// places and routes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimates {
    /// Look-up tables.
    pub luts: u32,
    /// Flip-flops.
    pub ffs: u32,
    /// Multiplier blocks.
    pub dsps: u32,
    /// Block RAMs.
    pub brams: u32,
    /// The fastest clock.
    pub mhz: f64,
}

/// Every port, in the module's order.
pub(crate) fn ports(unit: &Unit) -> Vec<UnitPort> {
    let Layout { inputs, outputs } = Layout::of(&unit.netlist);
    let pointing = |direction| move |Port { name, width, .. }| UnitPort { name, direction, width };
    let clock =
        UnitPort { name: unit.clock().to_owned(), direction: PortDirection::Input, width: 1 };
    std::iter::once(clock)
        .chain(inputs.into_iter().map(pointing(PortDirection::Input)))
        .chain(outputs.into_iter().map(pointing(PortDirection::Output)))
        .collect()
}

pub(crate) fn estimates(unit: &Unit) -> Estimates {
    let Area { luts, ffs, dsps, brams } = unit.area;
    Estimates { luts, ffs, dsps, brams, mhz: unit.mhz }
}
