//! Generates a stand-alone pipelined multiplier of any size and depth. The product is split among
//! the target's hardware multipliers as it is inside a unit, and then scheduled into the given
//! stages.

use crate::arch::product_graph;
use crate::arch::schedule::{Pipeline, Schedule};
use crate::build::Circuit;
use crate::ir::{Form, Graph};
use crate::spec::{Error, MultiplierSize, Role, Speed, Target};
use crate::target::{Area, Device};

/// An unsigned multiplier. `y` is `a * b` after `size.stages` clock edges, not counting edges at
/// which `ce` is low.
#[derive(Clone, Debug)]
pub struct PipelinedMultiplier {
    pub size: MultiplierSize,
    pub target: Target,
    /// Whether it has a `ce` (clock enable) port.
    pub clock_enable: bool,
    pub netlist: Graph,
    /// Estimates from the device's model.
    pub area: Area,
    pub mhz: f64,
}

impl PipelinedMultiplier {
    pub fn new(size: MultiplierSize, target: Target, clock_enable: bool) -> Result<Self, Error> {
        size.validate()?;
        // The product is built twice: for the default clock, and for the fastest useful clock,
        // which uses the registers inside the hardware multipliers. The second is kept if it fits
        // into the stages and has a shorter period.
        let usual = Device::of(target);
        let fast = Device { period_ns: Some(usual.shortest_useful_period()), ..usual.clone() };
        let scheduled = |device: Device| {
            let graph = product_graph(&device, [size.width, size.height], size.width + size.height);
            Schedule::new(&graph, &device, Speed::Latency(size.stages))
                .map(|schedule| (device, graph, schedule))
        };
        let candidates = [scheduled(usual)?].into_iter().chain(scheduled(fast));
        let fastest = candidates.min_by(|(.., a), (.., b)| a.period_ns.total_cmp(&b.period_ns));
        let (device, graph, schedule) = fastest.expect("there is a candidate");

        let circuit = Circuit::new(device.clone());
        let enable =
            if clock_enable { circuit.input(Role::Ce.name(), 1) } else { circuit.flag(true) };
        let (a, b) =
            (circuit.input(Role::A.name(), size.width), circuit.input(Role::B.name(), size.height));
        let pipeline = Pipeline { graph: &graph, schedule: &schedule };
        let outputs = pipeline.build(|port| if port == Role::A.name() { a } else { b }, enable);
        let (_, product) = outputs[0];
        circuit.output(Role::Y.name(), product);
        let netlist = circuit.finish().pruned().checked(Form::Timed);
        let (area, mhz) = (device.area(&netlist.nodes), 1000.0 / schedule.period_ns);
        Ok(Self { size, target, clock_enable, netlist, area, mhz })
    }
}
