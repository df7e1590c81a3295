//! Writes a unit's self-checking test bench in Verilog, from the template `bench.v.in`.
//! `vectors.rs` supplies the table of tests. This file connects the bench's signals to the unit's
//! ports, where one port may carry several signals and their padding, as in
//! `.s_axis_tdata({4'h0, b, 4'h0, a})`. A `Place` says where one signal lies in its port, and its
//! *stride* is the width of one lane together with the padding above it.

use super::vectors::{AllowedOutcomes, template_values};
use itertools::Itertools;
use minijinja::{Value, context};
use quorad_hdl::{
    LICENSE_NOTICE, Place, Unit, concatenation, padded_literal, range, render, source_file,
};

/// The module `{name}_tb`, which runs `vectors` through the module `name`. It prints PASS, or
/// prints FAIL and ends with a non-zero exit status.
pub fn testbench(unit: &Unit, name: &str, vectors: &[AllowedOutcomes]) -> String {
    let ports = unit.ports();
    let connections = [(&ports.inputs, true), (&ports.outputs, false)].map(|(places, is_input)| {
        places.chunk_by(|a, b| a.port == b.port).map(move |places| {
            let parts = places.iter().rev().flat_map(|place| parts(place, is_input));
            format!(".{}({})", places[0].port, concatenation(&parts.collect_vec()))
        })
    });
    let padded = ports.outputs.iter().rev().filter(|place| place.stride() > place.width);
    let padding =
        |place: &Place| (place.role.name(), range(place.lanes * (place.stride() - place.width)));
    let values = context! {
        clock => unit.clock(),
        paddings => Value::from_iter(padded.map(padding)),
        connections => connections.into_iter().flatten().join(", "),
        ..template_values(unit, name, vectors, padded_literal)
    };
    let header = format!(
        "Checks {name} against results of exact arithmetic, and prints PASS or FAIL. To run it:\n   \
         iverilog -g2005 -o {name}_tb.vvp {name}_tb.v {name}.v && vvp {name}_tb.vvp\n\n{LICENSE_NOTICE}"
    );
    source_file(&header, unit.options.timescale, &render(include_str!("bench.v.in"), values))
}

/// What a signal puts on its port, from the top bit down. An input's padding is zero, and an
/// output's goes to a wire that nothing reads.
fn parts(place: &Place, is_input: bool) -> Vec<String> {
    let (role, padding) = (place.role, place.stride() - place.width);
    // Only an active-low reset is inverted, and a reset has no padding.
    if padding == 0 {
        return vec![format!("{}{role}", if place.inverted { "~" } else { "" })];
    }
    let lane_parts = |lane| {
        let slice = |width| match place.lanes {
            1 => String::new(),
            _ => format!("[{}+:{width}]", lane * width),
        };
        let padding_wire = format!("{role}_padding{}", slice(padding));
        let padding_bits = if is_input { format!("{padding}'h0") } else { padding_wire };
        [padding_bits, format!("{role}{}", slice(place.width))]
    };
    (0..place.lanes).rev().flat_map(lane_parts).collect()
}
