//! Resolves a selection such as `data[7:0]`, from `--port` or `--tie`, against the ports of a
//! user's Verilog module. It checks that the port and the bits exist, and prints them back for
//! errors.

use super::syntax::PortSelect;
use crate::external::{ModulePort, TopModule};
use itertools::Itertools;
use quorad_hdl::suggestion;
use std::fmt;
use std::ops::Range;

/// Some bits of a port, counted from 0 at its least significant.
pub struct PortBits {
    pub port: ModulePort,
    pub range: Range<u32>,
}

impl PortBits {
    /// Looks up a selection among the ports of `top`.
    pub fn find(top: &TopModule, select: &PortSelect) -> Result<Self, String> {
        let Some(port) = top.ports.iter().find(|port| port.name == select.port) else {
            let hint = suggestion(&select.port, top.ports.iter().map(|port| &*port.name));
            return Err(with_ports(top, &format!("there is no port {:?}{hint}", select.port)));
        };
        let range = select.bits.clone().unwrap_or(0..port.width);
        if range.end > port.width {
            let (name, last) = (&port.name, port.width - 1);
            return Err(format!("{name} has only the bits {name}[{last}:0]"));
        }
        Ok(Self { port: port.clone(), range })
    }

    pub fn width(&self) -> u32 {
        self.range.end - self.range.start
    }

    /// Whether the unsigned `value` fits in these bits.
    pub fn holds(&self, value: u128) -> bool {
        u128::BITS - value.leading_zeros() <= self.width()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.port == other.port
            && self.range.start < other.range.end
            && other.range.start < self.range.end
    }
}

impl fmt::Display for PortBits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, Range { start, end }) = (&self.port.name, &self.range);
        match self.width() {
            width if width == self.port.width => write!(f, "{name}"),
            1 => write!(f, "{name}[{start}]"),
            _ => write!(f, "{name}[{}:{start}]", end - 1),
        }
    }
}

/// Adds a list of the module's ports to the cause of an error.
pub fn with_ports(top: &TopModule, cause: &str) -> String {
    let [inputs, outputs] = [true, false].map(|is_input| {
        let ports = top.ports.iter().filter(|port| port.is_input == is_input);
        let declared = |port: &ModulePort| match port.width {
            0 | 1 => port.name.clone(),
            width => format!("{}[{}:0]", port.name, width - 1),
        };
        ports.map(declared).join(", ")
    });
    format!("{}: {cause}\n  inputs: {inputs}\n  outputs: {outputs}", top.name)
}
