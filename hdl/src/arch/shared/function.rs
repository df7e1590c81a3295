//! The untimed function of a unit with several formats.

use crate::arch::schedule::{Pipeline, Schedule};
use crate::build::{Circuit, asked_formats, one_of};
use crate::ir::Graph;
use crate::spec::{Options, Role, Signature};
use crate::target::Device;
use itertools::Itertools;
use std::collections::HashMap;

/// Of `functions`, one for each format, the one that `fmt` asks for.
pub fn by_format(options: &Options, functions: Vec<&Graph>) -> Graph {
    if let [only] = functions[..] {
        return only.clone();
    }
    let circuit = Circuit::new(Device::for_options(options));
    let inputs = Signature::of_function(options).inputs.into_iter();
    let inputs = inputs.map(|own| (own.role.name(), circuit.input(own.role.name(), own.width)));
    let inputs: HashMap<_, _> = inputs.collect();

    let results = functions.iter().map(|graph| {
        let schedule = Schedule { stages: vec![0; graph.nodes.len()], latency: 0, period_ns: 0.0 };
        // A narrower format reads only the low bits.
        let port = |name: &str| inputs[name];
        Pipeline { graph, schedule: &schedule }.build(port, circuit.flag(true))
    });
    let asked = asked_formats(&circuit, Some(inputs[Role::Fmt.name()]), functions.len());
    let results = asked.into_iter().zip(results).collect_vec();
    for (at, port) in functions[0].outputs.iter().enumerate() {
        circuit.output(&port.name, one_of(results.iter().map(|(asked, own)| (*asked, own[at]))));
    }
    circuit.finish().pruned()
}
