//! Builds a shared unit's one multiplier, with its selectors and its adder. Each use of it is a
//! *pass*, which computes `a * b + addend`.
//!
//! ```text
//! factors of each pass ─▶ selectors ─▶ pipelined product ─▶ adder ─▶ result register
//! addend of each pass ──▶ selector ─────────────────────────▲
//! ```
//!
//! Factors that enter in cycle c give their result in a register in cycle c + stages. A *shallow*
//! multiply-adder selects its addend and adds it in the last stage, so a pass can add to the result
//! of the pass just before it. In a *deep* one every selector has stages of its own, and the addend
//! is one more term of the product's sum. That sum uses the registers and the adders inside the DSP
//! blocks if the clock needs them, as a pipeline's does.

use super::products::{deep_device, deep_graphs, product_of, sum_columns, usual_deep_graph};
use super::selector::Selector;
use super::subgraphs::{SharedDatapath, passes, product_columns};
use crate::arch::ADDEND;
use crate::arch::schedule::{Pipeline, Schedule, Timing};
use crate::build::{Selection, Wire, selector_delay};
use crate::ir::{Bit, Graph, Op, Signal, drivers};
use crate::spec::{Role, Speed};
use itertools::Itertools;
use std::cmp::Reverse;

/// The timing of the multiply-adder, which a schedule must allow for each pass.
#[derive(Clone, Copy)]
pub struct MacTiming {
    pub stages: u32,
    /// The addend is read this many cycles after the factors.
    pub addend_delay: u32,
    /// The time, in ns, that the factors and the addend still need in the cycle in which they
    /// enter.
    pub factors: f32,
    pub addend: f32,
}

/// The multiply-adder, pipelined but not yet built.
pub struct MultiplyAdder {
    /// The untimed graph of the product. A deep multiply-adder's includes the addend.
    pub graph: Graph,
    /// Its stages, which follow those of the factors' selectors.
    schedule: Schedule,
    selector: Selector,
    is_deep: bool,
    /// The widest result of any pass. Columns above it are not built.
    pub columns: u32,
    pub timing: MacTiming,
    /// The shortest clock period that its product allows.
    pub period_ns: f64,
}

impl MacTiming {
    /// The timing of a shallow multiplier that selects among this many passes, and registers its
    /// factors.
    pub fn new(datapath: &SharedDatapath, stages: u32, pass_count: usize) -> Self {
        let (device, size) = (&datapath.device, datapath.multiplier_size);
        let selector = selector_delay(device, pass_count);
        let adder = device.adder_delay(size.width + size.height);
        Self { stages, addend_delay: stages - 1, factors: selector, addend: selector + adder }
    }

    /// Estimates the timing of a deep multiplier that selects among this many passes.
    pub fn deep_forecast(
        datapath: &SharedDatapath,
        pinned: Option<u32>,
        pass_count: usize,
        period_ns: f64,
    ) -> Self {
        let (device, width) = (&deep_device(datapath), datapath.multiplier_size.width);
        let selector = Selector::cut(device, pass_count, width, period_ns);
        let needed = || {
            let graph = usual_deep_graph(datapath)?;
            Some(selector.ranks + Timing::new(&graph, device).latency(period_ns))
        };
        let lead = selector.first_stage_ns(device, pass_count, width);
        let stages = pinned.or_else(needed).unwrap_or(1);
        Self { stages, addend_delay: 0, factors: lead, addend: lead }
    }
}

impl MultiplyAdder {
    /// Pipelines a shallow multiplier, or returns `None` if there is no pass. It compares two
    /// variants: the first stage only selects the factors, or it also starts the product. The
    /// second is chosen only if the first misses `period_ns` and the second is faster.
    pub fn shallow(datapath: &SharedDatapath, stages: u32, period_ns: f64) -> Option<Self> {
        let device = &datapath.multiplier_device;
        let columns = sum_columns(datapath)?;
        let product = product_of(datapath, product_columns(&datapath.graph)?);
        let timing = MacTiming::new(datapath, stages, passes(&datapath.graph).count());
        let timed = with_adder(&product, columns);
        let variant = |registers_factors: bool| {
            let stages = Some(stages - u32::from(registers_factors)).filter(|&n| n > 0)?;
            let schedule = Schedule::new(&timed, device, Speed::Latency(stages)).ok()?;
            let schedule = schedule.without_output_register();
            let (mut timing, mut period_ns) = (timing, schedule.period_ns);
            if !registers_factors {
                period_ns += f64::from(timing.factors);
                timing.factors = period_ns as f32 - device.register_ns;
            }
            let (graph, selector) = (product.clone(), Selector::whole(registers_factors));
            Some(Self { graph, schedule, selector, is_deep: false, columns, timing, period_ns })
        };
        let variants = [true, false].into_iter().filter_map(variant);
        variants.min_by(|a, b| a.period_ns.max(period_ns).total_cmp(&b.period_ns.max(period_ns)))
    }

    /// Pipelines a deep multiplier in as few stages as fit `period_ns`, or in the `pinned` ones.
    /// Returns `None` if there is no pass, or if the pinned stages cannot hold its registers.
    pub fn deep(datapath: &SharedDatapath, pinned: Option<u32>, period_ns: f64) -> Option<Self> {
        let columns = sum_columns(datapath)?;
        let (device, pass_count) = (&deep_device(datapath), passes(&datapath.graph).count());
        let selector = Selector::cut(device, pass_count, columns, period_ns);
        let pinned = pinned.map(|stages| stages.saturating_sub(selector.ranks));

        // Each pass waits for the one before, so weigh the stages by the size of the whole unit. A
        // graph that needs more than the pinned stages is the last resort.
        let size = |graph: &Graph| device.size(&graph.nodes);
        let rest: f32 = datapath.rounders.iter().chain([&datapath.graph]).map(size).sum();
        let weighed = deep_graphs(datapath).into_iter().map(|graph| {
            let needed = Timing::new(&graph, device).latency(period_ns);
            let stages = pinned.unwrap_or(needed);
            let cost = (selector.ranks + stages) * (rest + size(&graph)) as u32;
            ((needed.saturating_sub(stages), cost), needed, graph)
        });
        let (_, needed, graph) = weighed.min_by_key(|&(cost, ..)| cost)?;
        let stages = Some(pinned.unwrap_or(needed)).filter(|&stages| stages > 0)?;
        let schedule = Schedule::new(&graph, device, Speed::Latency(stages)).ok()?;
        let mut schedule = schedule.without_output_register();

        // The addend enters as late as it can.
        let addend = graph.inputs().find(|(_, port)| port.name == ADDEND).map(|(id, _)| id);
        let pipeline = Pipeline { graph: &graph, schedule: &schedule };
        let addend_delay = addend.and_then(|id| pipeline.first_read(id)).unwrap_or(0);
        addend.into_iter().for_each(|id| schedule.stages[id] = addend_delay);

        let lead = selector.first_stage_ns(device, pass_count, columns);
        let stages = selector.ranks + stages;
        let timing = MacTiming { stages, addend_delay, factors: lead, addend: lead };
        let period_ns = schedule.period_ns;
        Some(Self { graph, schedule, selector, is_deep: true, columns, timing, period_ns })
    }

    /// Builds the multiplier, and returns the next value of its result register. Each operand comes
    /// with its one-hot select wire. The first pass enters in `first_cycle`.
    pub fn build<'g>(
        &self,
        [a, b, addends]: [Vec<Selection<'g>>; 3],
        first_cycle: u32,
        enable: Wire<'g>,
        merged: impl Fn(Vec<Selection<'g>>) -> Vec<Selection<'g>>,
    ) -> Wire<'g> {
        let circuit = enable.circuit;
        let factor = |choices, name: &str| {
            let label = (name, "of the pass whose turn it is");
            self.selector.build(merged(choices), label, first_cycle, enable)
        };
        let (a, b) = (factor(a, "multiplicand"), factor(b, "multiplier"));
        let addends = merged(widened(addends));
        let addend = |selector: Selector, note| {
            let cycle = first_cycle + self.timing.addend_delay;
            selector.build(addends.clone(), (ADDEND, note), cycle, enable)
        };
        let early_addend =
            self.is_deep.then(|| addend(self.selector, "of the pass whose turn it is"));
        let input = |port: &str| match early_addend {
            Some(addend) if port == ADDEND => addend,
            _ if port == Role::A.name() => a,
            _ => b,
        };
        let schedule = self.schedule.later(first_cycle + self.selector.ranks);
        let pipeline = Pipeline { graph: &self.graph, schedule: &schedule };
        let product = circuit.scoped(Some("pass"), || pipeline.build(input, enable)[0].1);
        if self.is_deep {
            return product;
        }
        let addend = addend(Selector::whole(false), "of the pass that is ending");
        let [product, addend] = [product, addend].map(|term| term.resized(self.columns));
        circuit
            .apply(Op::Add, &[product, addend, circuit.flag(false)], self.columns)
            .named("product_sum")
    }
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
