//! The untimed function of a unit with several formats.

use crate::arch::schedule::{Pipeline, Schedule};
use crate::build::{Circuit, asked_formats, one_of};
use crate::ir::Graph;
use crate::spec::Options;
use crate::target::Device;
use itertools::Itertools;

/// Of `functions`, one for each format, the one that `fmt` asks for.
pub fn by_format(options: &Options, functions: Vec<&Graph>) -> Graph {
    if let [only] = functions[..] {
        return only.clone();
    }
    let circuit = Circuit::new(Device::for_options(options));
    let ports = || functions.iter().flat_map(|graph| graph.inputs()).map(|(_, node)| node);
    let declare = |name: &'static str| {
        let width = match name {
            "fmt" => functions.len().next_power_of_two().ilog2(),
            _ => ports().filter(|port| port.name == name).map(|port| port.width).max()?,
        };
        Some((name, circuit.input(name, width)))
    };
    let inputs = ["a", "b", "op", "fmt", "rm"].into_iter().filter_map(declare).collect_vec();
    let input = |name: &str| inputs.iter().find(|port| port.0 == name).map(|port| port.1);

    let results = functions.iter().map(|graph| {
        let schedule = Schedule { stages: vec![0; graph.nodes.len()], latency: 0, period_ns: 0.0 };
        // A narrower format reads only the low bits.
        let port = |name: &str| input(name).expect("every port is declared");
        Pipeline { graph, schedule: &schedule }.build(port, circuit.flag(true))
    });
    let asked = asked_formats(&circuit, input("fmt"), functions.len());
    let results = asked.into_iter().zip(results).collect_vec();
    for (at, port) in functions[0].outputs.iter().enumerate() {
        circuit.output(&port.name, one_of(results.iter().map(|(asked, own)| (*asked, own[at]))));
    }
    circuit.finish().pruned()
}
