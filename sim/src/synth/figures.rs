//! Defines `Synthesis`, the area and timing that the tools report for a unit. `quorad synth` prints
//! it as JSON through serde, or as text through the `Display` below.

use super::basis::Basis;
use super::logic::LogicStep;
use super::reports::Hop;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;

/// What the tools made of a unit with a register on every port. The counts include those registers.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Synthesis {
    pub device: &'static str,
    /// The count of LUTs. For standard cells, it is the area without flip-flops, in two-input NAND
    /// gates.
    pub luts: u32,
    pub ffs: u32,
    pub dsps: u32,
    pub brams: u32,
    pub fmax_mhz: f64,
    /// This is set where nothing was routed, and the clock is the planner's estimate.
    pub fmax_is_estimate: bool,
    pub latency: u32,
    pub latency_ns: f64,
    /// The cycles of a shared or an iterative unit's slowest operation on normal numbers.
    pub normal_latency: Option<u32>,
    pub normal_latency_ns: Option<f64>,
    /// The area of all standard cells, including the flip-flops.
    pub area_um2: Option<f64>,
    /// That same area in two-input NAND gates.
    pub gates: Option<u32>,
    /// The unit's own gates: with its flip-flops, but without the registers around its ports.
    pub unit_gates: Option<u32>,
    /// The DSPs that register both their product (M) and their sum (P), where Yosys can infer that.
    pub pipelined_dsps: Option<u32>,
    /// The longest path from the cells' delays alone. Only targets that are not routed have it.
    pub logic_ns: Option<f64>,
    /// This is the longest path too, but it leaves out a block RAM's read into a register.
    pub logic_without_ram_reads_ns: Option<f64>,
    /// Whether each number above is routed, logic only or an estimate, by its field's name.
    pub basis: BTreeMap<&'static str, Basis>,
    /// The count of each type of cell. Where both Yosys and nextpnr list a type, nextpnr's count
    /// wins.
    pub cells: BTreeMap<String, u32>,
    /// The slowest path after routing.
    pub critical_path: Vec<Hop>,
    /// The path of `logic_without_ram_reads_ns`.
    pub logic_path: Vec<LogicStep>,
    pub notes: Vec<String>,
}

impl Synthesis {
    /// Fills in [`Self::basis`]. `counts` is the basis of the LUT, flip-flop, DSP and RAM counts.
    pub(super) fn with_basis(self, counts: Basis) -> Self {
        let clock = if self.fmax_is_estimate { Basis::Estimate } else { Basis::Routed };
        let counted = ["luts", "ffs", "dsps", "brams"].map(|name| (name, counts));
        let optional = [
            self.normal_latency_ns.map(|_| ("normal_latency_ns", clock)),
            self.area_um2.map(|_| ("area_um2", Basis::LogicOnly)),
            self.gates.map(|_| ("gates", Basis::LogicOnly)),
            self.unit_gates.map(|_| ("unit_gates", Basis::LogicOnly)),
            self.pipelined_dsps.map(|_| ("pipelined_dsps", Basis::LogicOnly)),
            self.logic_ns.map(|_| ("logic_ns", Basis::LogicOnly)),
            // One timing report gives both figures, so both have a basis whenever the first is set.
            self.logic_ns.map(|_| ("logic_without_ram_reads_ns", Basis::LogicOnly)),
        ];
        let mut basis = BTreeMap::from([("fmax_mhz", clock), ("latency_ns", clock)]);
        basis.extend(counted.into_iter().chain(optional.into_iter().flatten()));
        Self { basis, ..self }
    }
}

impl fmt::Display for Synthesis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { device, luts, ffs, dsps, brams, fmax_mhz, latency, latency_ns, .. } = self;
        let (counts, clock, logic) = (self.basis["luts"], self.basis["fmax_mhz"], Basis::LogicOnly);
        writeln!(f, "device   {device}, with a register on every port")?;
        let cells = match self.gates.zip(self.area_um2) {
            Some((gates, area)) => format!("{gates} gates or {area:.0} um2, including {ffs} FF"),
            None => format!("{luts} LUT, {ffs} FF, {dsps} DSP, {brams} RAM"),
        };
        writeln!(f, "cells    {cells} ({counts})")?;
        if let Some(gates) = self.unit_gates {
            writeln!(f, "unit     {gates} gates, without the ports' registers ({logic})")?;
        }
        if let Some(pipelined) = self.pipelined_dsps.filter(|_| *dsps > 0) {
            writeln!(
                f,
                "DSPs     {pipelined} of {dsps} use their built-in M and P registers ({logic})"
            )?;
        }
        if let Some((longest, other)) = self.logic_ns.zip(self.logic_without_ram_reads_ns) {
            write!(f, "path     {longest:.2} ns")?;
            if other < longest {
                write!(f, " from a block RAM into a register, and {other:.2} ns elsewhere")?;
            }
            writeln!(f, " ({logic})")?;
        }
        writeln!(f, "clock    {fmax_mhz:.1} MHz ({clock})")?;
        writeln!(f, "latency  {latency} cycles, {latency_ns:.1} ns ({clock})")?;
        let on_normals = self.normal_latency.zip(self.normal_latency_ns);
        if let Some((cycles, ns)) = on_normals.filter(|(cycles, _)| cycles < latency) {
            writeln!(
                f,
                "latency  {cycles} cycles, {ns:.1} ns, if no number is subnormal ({clock})"
            )?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note     {note}"))?;
        if !self.critical_path.is_empty() {
            writeln!(f, "\ncritical path, in ns:\n  total  logic  wires  cells  signal")?;
        }
        let mut total = 0.0;
        for Hop { signal, cells, logic_ns, routing_ns } in &self.critical_path {
            total += logic_ns + routing_ns;
            writeln!(f, "{total:7.2}{logic_ns:7.2}{routing_ns:7.2}{cells:7}  {signal}")?;
        }
        if !self.logic_path.is_empty() {
            writeln!(f, "\npath without wires, in ns:\n  total  {:28}  signal", "cell")?;
        }
        for LogicStep { cell, signal, arrival_ns } in &self.logic_path {
            writeln!(f, "{arrival_ns:7.2}  {cell:28}  {signal}")?;
        }
        Ok(())
    }
}
