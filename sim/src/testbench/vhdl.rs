//! Writes a unit's self-checking test bench in VHDL-93, from the template `bench.vhd.in`.
//! `vectors.rs` supplies the table of tests. This file connects the bench's signals to the unit's
//! ports. A port that is inverted, padded or shared is connected through a signal of its own.

use super::vectors::{AllowedOutcomes, bits, is_control, template_values};
use crate::Tool;
use minijinja::context;
use quorad_hdl::{LICENSE_NOTICE, Place, Unit, bit_string, render, vhdl_file};

/// The simulator that a bench in VHDL tells its reader to run.
pub const GHDL: Tool = Tool { names: &["ghdl"], install: "apt-get install ghdl" };

/// The entity `{name}_tb`, which does for the entity `name` what [`crate::testbench`] does.
pub fn vhdl_testbench(unit: &Unit, name: &str, vectors: &[AllowedOutcomes]) -> String {
    let ports = unit.ports();
    // A port that is not exactly one of the bench's signals gets a signal of its own name.
    let (mut declarations, mut wiring) = (Vec::new(), Vec::new());
    let mut connections = vec![format!("{} => clk", unit.clock())];
    for (places, is_input) in [(&ports.inputs, true), (&ports.outputs, false)] {
        for places in places.chunk_by(|a, b| a.port == b.port) {
            let last @ Place { port, role, .. } = &places[places.len() - 1];
            let width = last.low + last.lanes * last.stride();
            let actual = if last.inverted {
                declarations.push(format!("signal {port} : std_logic;"));
                wiring.push(format!("{port} <= not {role};"));
                port.clone()
            } else if width > bits(last) {
                let array = format!("std_logic_vector({} downto 0)", width - 1);
                declarations.push(format!("signal {port} : {array} := (others => '0');"));
                wiring.extend(places.iter().flat_map(|place| assignments(place, is_input)));
                port.clone()
            } else {
                // The bench holds a control signal in a `std_logic`, and all else in an array.
                format!("{role}{}", if width == 1 && !is_control(*role) { "(0)" } else { "" })
            };
            connections.push(format!("{port} => {actual}"));
        }
    }
    let common = template_values(unit, name, vectors, bit_string);
    let values = context! { declarations, wiring, connections, ..common };
    let header = format!(
        "Checks {name} against results of exact arithmetic, and prints PASS or FAIL. To run it:\n   \
         ghdl -a {name}.vhd {name}_tb.vhd && ghdl --elab-run {name}_tb\n\n\
         {LICENSE_NOTICE}"
    );
    vhdl_file(&header, &render(include_str!("bench.vhd.in"), values))
}

/// The statements that copy each lane of a signal to or from its bits of a port.
fn assignments(place: &Place, is_input: bool) -> impl Iterator<Item = String> {
    let slice = |low| format!("({} downto {low})", low + place.width - 1);
    (0..place.lanes).map(move |lane| {
        let on_port = format!("{}{}", place.port, slice(place.low + lane * place.stride()));
        let part = if place.lanes > 1 { slice(lane * place.width) } else { String::new() };
        match is_input {
            true => format!("{on_port} <= {}{part};", place.role),
            false => format!("{}{part} <= {on_port};", place.role),
        }
    })
}
