//! Wrappers that give a unit the interface of another design.

mod amd;
mod cvfpu;
mod pcpi;
mod template;

use crate::spec::Adapter;
use crate::unit::Unit;

/// The name and text of each file of the unit's adapter, if it has one. `name` is its module's.
pub fn adapter_files(unit: &Unit, name: &str) -> Vec<(String, String)> {
    match unit.options.adapter {
        None => Vec::new(),
        Some(Adapter::Cvfpu) => cvfpu::files(unit, name),
        Some(Adapter::Pcpi) => pcpi::files(unit, name),
        Some(Adapter::Amd) => amd::files(unit, name),
    }
}
