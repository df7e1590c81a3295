//! Builds a shared unit's one multiplier, with its selectors and its adder. Each use of it is a
//! *pass*, which computes `a * b + addend`.
//!
//! ```text
//! factors of each pass ─▶ selectors ─▶ pipelined product ─▶ adder ─▶ result register
//! addend of each pass ──▶ selector ─────────────────────────▲
//! ```
//!
//! Factors that enter in cycle c give their result in a register in cycle c + stages. The addend is
//! needed only in the last stage, so a pass can add to the result of the pass just before it.

use super::subgraphs::{SharedDatapath, passes, product_columns};
use crate::arch::product_graph;
use crate::arch::schedule::{Pipeline, Schedule};
use crate::build::{Selection, Wire, one_of, selector_delay};
use crate::ir::{Bit, Graph, Op, Signal, drivers};
use crate::spec::{Role, Speed};
use crate::target::Device;
use itertools::Itertools;
use std::cmp::Reverse;

/// The timing of the multiply-adder, which a schedule must allow for each pass.
#[derive(Clone, Copy)]
pub struct MacTiming {
    pub stages: u32,
    /// The time, in ns, that the factors and the addend still need in the cycle in which they
    /// enter.
    pub factors: f32,
    pub addend: f32,
}

/// The multiply-adder, pipelined but not yet built.
pub struct MultiplyAdder {
    /// The untimed graph of the product.
    product: Graph,
    /// The stages of the product, without the adder.
    schedule: Schedule,
    /// The first stage does nothing but select the factors.
    registers_factors: bool,
    /// The widest result of any pass. Columns above it are not built.
    pub columns: u32,
    pub mac_timing: MacTiming,
    /// The shortest clock period that it allows.
    pub period_ns: f64,
}

impl MacTiming {
    /// The timing of a multiplier that selects among this many passes, and registers its factors.
    pub fn new(datapath: &SharedDatapath, pass_count: usize) -> Self {
        let (device, size) = (&datapath.device, datapath.multiplier_size);
        let selector = selector_delay(device, pass_count);
        let adder = device.adder_delay(size.width + size.height);
        Self { stages: size.stages, factors: selector, addend: selector + adder }
    }
}

impl MultiplyAdder {
    /// Pipelines the multiplier, or returns `None` if there is no pass. It compares two variants:
    /// the first stage only selects the factors, or it also starts the product. The second is
    /// chosen only if the first misses `period_ns` and the second is faster.
    pub fn new(datapath: &SharedDatapath, period_ns: f64) -> Option<Self> {
        let (device, size) = (&datapath.multiplier_device, datapath.multiplier_size);
        let columns = passes(&datapath.graph).map(|pass| pass.width).max()?;
        let product = product_of(datapath, product_columns(&datapath.graph)?);
        let mac_timing = MacTiming::new(datapath, passes(&datapath.graph).count());
        let timed = with_adder(&product, columns);
        let variant = |registers_factors: bool| {
            let stages = Some(size.stages - u32::from(registers_factors)).filter(|&n| n > 0)?;
            let schedule = Schedule::new(&timed, device, Speed::Latency(stages)).ok()?;
            let schedule = schedule.without_output_register();
            let (mut mac_timing, mut period_ns) = (mac_timing, schedule.period_ns);
            if !registers_factors {
                period_ns += f64::from(mac_timing.factors);
                mac_timing.factors = period_ns as f32 - device.register_ns;
            }
            let product = product.clone();
            Some(Self { product, schedule, registers_factors, columns, mac_timing, period_ns })
        };
        let variants = [true, false].into_iter().filter_map(variant);
        variants.min_by(|a, b| a.period_ns.max(period_ns).total_cmp(&b.period_ns.max(period_ns)))
    }

    /// Builds the multiplier, and returns the next value of its result register. Each operand comes
    /// with its one-hot select wire. The first pass enters in `first_cycle`.
    pub fn build<'g>(
        &self,
        [a, b, addends]: [Vec<Selection<'g>>; 3],
        first_cycle: u32,
        enable: Wire<'g>,
    ) -> Wire<'g> {
        let circuit = enable.circuit;
        let factor = |choices, name: &str| {
            circuit.enter_stage(first_cycle);
            let chosen = one_of(choices).described(name, "of the pass whose turn it is");
            circuit.enter_stage(first_cycle + 1);
            if self.registers_factors { chosen.stored(enable).named(name) } else { chosen }
        };
        let (a, b) = (factor(a, "multiplicand"), factor(b, "multiplier"));
        let input = |port: &str| if port == Role::A.name() { a } else { b };
        let schedule = self.schedule.later(first_cycle + u32::from(self.registers_factors));
        let pipeline = Pipeline { graph: &self.product, schedule: &schedule };
        let product = circuit.scoped(Some("pass"), || pipeline.build(input, enable)[0].1);
        let addend = one_of(widened(addends)).described("addend", "of the pass that is ending");
        let [product, addend] = [product, addend].map(|term| term.resized(self.columns));
        circuit
            .apply(Op::Add, &[product, addend, circuit.flag(false)], self.columns)
            .named("product_sum")
    }
}

/// Returns the graph of the product's low `columns`. It uses only the DSP blocks that are left once
/// the seeds (the first estimates, from tables) have theirs.
pub fn product_of(datapath: &SharedDatapath, columns: u32) -> Graph {
    let (device, budget) = (&datapath.multiplier_device, datapath.multiplier_budget);
    let multiplier = device.multiplier.filter(|_| budget.dsps > 0);
    let tiled = Device { multiplier, ..device.clone() };
    budget.fit(product_graph(&tiled, datapath.multiplier_size.shape().into(), columns), device)
}

/// Returns the product followed by a dummy adder, so that its schedule leaves time for the real
/// one.
fn with_adder(product: &Graph, width: u32) -> Graph {
    let mut graph = product.clone();
    let mut term = graph.outputs[0].signal.clone();
    term.resize(width as usize, Bit::Zero);
    graph.outputs[0].signal = graph.push(Op::Add, vec![term.clone(), term, vec![Bit::Zero]], width);
    graph
}

/// Replaces each addend by a wider one that has the same low bits, which saves an input of the
/// selector. The pass ignores the extra columns. The wider addend must read no other register,
/// because in simulation one unknown bit makes a whole sum unknown.
fn widened<'g>(addends: Vec<Selection<'g>>) -> Vec<Selection<'g>> {
    let sources = |bits: &[Bit]| drivers(bits).unique().count();
    let signals = addends.iter().map(|(_, addend)| addend.signal());
    let widest_first = signals.sorted_by_key(|bits| Reverse(bits.len())).collect_vec();
    let widen = |(select, addend): Selection<'g>| {
        let bits = addend.signal();
        let extends =
            |wider: &&Signal| wider.starts_with(&bits) && sources(wider) == sources(&bits);
        let wider = widest_first.iter().find(extends).expect("an addend extends itself");
        (select, addend.circuit.wire(wider.clone()))
    };
    addends.into_iter().map(widen).collect()
}
