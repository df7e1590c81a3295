//! Builds the untimed graphs of a shared unit, from which all later steps work. A *core* is the
//! logic of one function on one format up to its rounding. It starts from a *seed*, an estimate
//! from a table, and refines that in *passes*, which are uses of the one shared multiplier.
//!
//! Every core goes into one graph, whose inputs are the latched operands. Logic that several cores
//! have in common, such as a table, is thus built once. Each core's results become outputs of that
//! graph, and the core's *subgraph* is the nodes that those depend on. Each format also gets a
//! rounder, as a graph of its own.

use super::integers::integer_cores;
use super::latch::{LatchShape, LatchedOperand};
use super::rounder::{CoreOutputs, finish_rounder, rounder_input};
use crate::arch::product_graph;
use crate::bound::Unproved;
use crate::build::{Circuit, Wire};
use crate::datapath::real::{Address, Real};
use crate::datapath::shell::{Derived, RoundingSpec, pack, rounding_mode};
use crate::datapath::{Cores, OpPlan, ResourceBudget};
use crate::ir::{Bit, Graph, Named, Node, NodeId, Op, drivers};
use crate::spec::{Function, MultiplierSize, Operation, Options, Role, Signature};
use crate::target::Device;
use itertools::Itertools;

/// One core, as a part of [`SharedDatapath::graph`].
pub struct CoreSubgraph {
    pub function: Function,
    /// An index into the unit's formats.
    pub format: usize,
    /// A name for its signals, such as `div_binary32`.
    pub name: String,
    /// What its format's rounder reads, by the names of the rounder's inputs.
    pub raw_result: Vec<Named>,
    /// The intermediate values that its error proof bounds.
    pub steps: Vec<Named>,
    /// The nodes that its result and its steps depend on, in order. No two cores share a pass.
    pub nodes: Vec<NodeId>,
}

/// The logic of a shared unit, with no cycles yet.
pub struct SharedDatapath {
    /// The graph of all cores. Its inputs are the latched registers.
    pub graph: Graph,
    pub cores: Vec<CoreSubgraph>,
    /// The latch of the divisor or the only operand, and then that of the dividend.
    pub latches: [LatchShape; 2],
    /// There is one for each format. Its outputs are the unit's results.
    pub rounders: Vec<Graph>,
    /// How many multiplexers lie between a rounder and the output register, in a shallow frame.
    pub output_muxes: usize,
    pub device: Device,
    pub multiplier_size: MultiplierSize,
    /// The device model by which the shared multiplier is split into DSP blocks and logic.
    pub multiplier_device: Device,
    /// The target's own worth of a DSP block in LUTs, which both devices above have raised.
    pub plain_dsp_worth: f32,
    /// The resources that the seeds leave for the shared multiplier.
    pub multiplier_budget: ResourceBudget,
}

impl SharedDatapath {
    /// Builds the cores and the rounders of `plans`. It fails if an error bound cannot be proved.
    pub fn new(options: &Options, plans: &[Cores]) -> Result<Self, Unproved> {
        // The graph has an input for each latched register.
        let device = Device::for_options(options);
        let circuit = Circuit::new(device.clone());
        let input = |name: &str, width| circuit.input(name, width);
        let latches = ["x", "n"].map(|port| LatchShape::new(port, options));
        let [x, n] = latches.each_ref().map(|shape| shape.operand(input));
        // `inverts` is set for a reciprocal, which a divider computes with a dividend of 1.
        let inverts = match options.ops.contains(&Operation::RECIP) {
            true => input("inverts", 1),
            false => circuit.flag(false),
        };
        let rm_bits = Signature::of_function(options).find(Role::Rm).map_or(0, |rm| rm.width);
        let sideband = [(Role::Rm.name(), rm_bits), (Role::InTag.name(), options.sideband_bits())];
        let sideband = sideband.into_iter().filter(|&(_, width)| width > 0);
        let sideband = sideband.map(|(name, width)| (name, input(name, width))).collect_vec();

        // For each core, `layouts` notes its function, its format, and how many fields and
        // steps it has. The graph's outputs are split up again by those counts.
        let (mut layouts, mut rounders) = (Vec::new(), Vec::new());
        for (format, plan) in plans.iter().enumerate() {
            let (cores, rounder) = match options.is_integer() {
                true => integer_cores(options, plan, [x, n])?,
                false => significand_cores(options, plan, [x, n], inverts)?,
            };
            rounders.push(rounder);
            for (op, CoreOutputs { fields, steps }) in plan.ops.iter().zip(cores) {
                layouts.push((op.function, format, sideband.len() + fields.len(), steps.len()));
                sideband.iter().chain(&fields).for_each(|&(name, wire)| circuit.output(name, wire));
                for (name, bits) in steps {
                    circuit.output(&name, circuit.wire(bits));
                }
            }
        }

        // A cascade of DSP blocks subtracts by inverting its addend, which a table can do for it.
        let graph = circuit.finish().pruned();
        let graph = device.pipelined_dsp().map(|_| graph.with_inverted_columns()).unwrap_or(graph);
        let multiplier_size = options.shared_multiplier().expect("the unit is shared");
        let (target_device, whole) = (Device::of(options.target), ResourceBudget::of(options));
        let multiplier_device = multiplier_device(&target_device, device.dsp_worth);
        // Under `--max-dsps`, divide the budget between the seeds and the shared multiplier.
        let [seeds_budget, multiplier_budget] = match (options.max_dsps, product_columns(&graph)) {
            (Some(1..), Some(columns)) => {
                let product =
                    product_graph(&multiplier_device, multiplier_size.shape().into(), columns);
                let shares = whole.split(&[(&graph, 1), (&product, 1)], &target_device);
                [shares[0], shares[1]]
            }
            _ => [whole; 2],
        };
        let mut graph = seeds_budget.fit(graph, &device);

        // Find each core's outputs and nodes in the finished graph.
        let scope = |format: usize| options.format_scope(plans[format].specs.core.format);
        let mut outputs = graph.outputs.iter().cloned();
        let cores = layouts.into_iter().map(|(function, format, fields, steps)| {
            let mut take = |count| outputs.by_ref().take(count).collect_vec();
            let (raw_result, steps) = (take(fields), take(steps));
            let nodes = ancestors(&graph, raw_result.iter().chain(&steps).flat_map(|n| &n.signal));
            let suffix = scope(format).filter(|_| plans.len() > 1);
            let name = suffix.map_or(function.to_string(), |suffix| format!("{function}_{suffix}"));
            CoreSubgraph { function, format, name, raw_result, steps, nodes }
        });
        let cores = cores.collect_vec();
        name_by_users(&mut graph, &cores, scope);

        Ok(Self {
            output_muxes: usize::from(options.formats.len() > 1)
                + usize::from(options.has_back_pressure()),
            graph,
            cores,
            latches,
            rounders,
            device,
            multiplier_size,
            multiplier_device,
            plain_dsp_worth: target_device.dsp_worth,
            multiplier_budget,
        })
    }
}

/// Puts before each node's name the function and the format that all its users have in common.
fn name_by_users(
    graph: &mut Graph,
    cores: &[CoreSubgraph],
    scope: impl Fn(usize) -> Option<String>,
) {
    graph.name_helpers();
    let users = cores.iter().flat_map(|core| core.nodes.iter().map(move |&id| (id, core)));
    for (id, users) in users.into_group_map().into_iter().filter(|_| cores.len() > 1) {
        let function = users.iter().map(|core| core.function.to_string()).all_equal_value().ok();
        let format = users.iter().map(|core| core.format).all_equal_value().ok().and_then(&scope);
        [format, function].iter().flatten().for_each(|scope| graph.scope(scope, [id]));
    }
}

/// Returns the device with a DSP block's worth in LUTs raised towards `scarce_worth`, so that the
/// shared multiplier spends few blocks. Logic is slow, so the raise is capped at the cost of a
/// third of a block's partial-product bits, at two LUTs each. Logic then replaces only a corner of
/// the product.
fn multiplier_device(base: &Device, scarce_worth: f32) -> Device {
    let corner = base.multiplier.map_or(0, |(width, height)| 2 * width * height / 3);
    Device { dsp_worth: scarce_worth.min(corner as f32).max(base.dsp_worth), ..base.clone() }
}

/// The passes of all the cores.
pub fn passes(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph.nodes.iter().filter(|node| node.op == Op::SharedMac)
}

/// Returns the most columns of the product that any pass reads, or `None` if there is no pass.
pub fn product_columns(graph: &Graph) -> Option<u32> {
    passes(graph).map(|pass| pass.width.min(pass.operand_width(0) + pass.operand_width(1))).max()
}

/// Returns a wire that is set when the ports ask for any function that `core` computes. `asks` gives
/// that wire for one function.
pub fn asks_for_core<'g>(
    circuit: &'g Circuit,
    core: Function,
    options: &Options,
    asks: impl Fn(Function) -> Wire<'g>,
) -> Wire<'g> {
    let served = options.functions().filter(|&function| options.core_of(function) == core);
    served.fold(circuit.flag(false), |any, function| any | asks(function))
}

/// Builds one function on the latched operands, up to its rounding.
pub fn significand_core<'g>(
    plan: &OpPlan,
    spec: &RoundingSpec,
    [x, n]: [LatchedOperand<'g>; 2],
    inverts: Wire<'g>,
) -> Result<(Real<'g>, Derived), Unproved> {
    let operand = x.unpacked("x", spec.divisor, spec.subnormals, spec.promise);
    let dividend = plan.function.is_binary().then(|| {
        let n = n.unpacked("n", spec.format, spec.subnormals, None);
        Real::choose(inverts, &n.one(), &n).named("dividend")
    });
    // Floats of every format read a table by all of the latch's wires, so they can share it.
    let address = Address { fraction: x.fraction, odd: None }.within(spec.promise);
    let address = spec.divisor.is_float().then_some(address.fraction);
    plan.build([dividend.as_ref().unwrap_or(&operand), &operand], spec, address)
}

/// Builds each function of one format on the latched operands. Returns them, and their rounder.
fn significand_cores<'g>(
    options: &Options,
    Cores { specs, ops }: &Cores,
    [x, n]: [LatchedOperand<'g>; 2],
    inverts: Wire<'g>,
) -> Result<(Vec<CoreOutputs<'g>>, Graph), Unproved> {
    let spec = &specs.core;
    let build = |plan| significand_core(plan, spec, [x, n], inverts);
    let cores: Vec<_> = ops.iter().map(build).try_collect()?;
    // Merge all the results into one number, only to learn the shape that the rounder must take:
    // the range of them all, and a constant wherever they agree on one. The select bit is
    // arbitrary.
    let results = cores.iter().map(|(result, _)| result.clone());
    let merged = results.reduce(|a, b| Real::choose(x.fraction.msb(), &a, &b));
    let merged = merged.expect("a unit has a function");
    let cores = cores.into_iter().map(|(mut result, derived)| {
        result.exponent.bits = result.exponent.field(merged.exponent.lsb..merged.exponent.end());
        let mut fields = Vec::new();
        result.map(|name, wire| {
            fields.push((name, wire));
            wire
        });
        CoreOutputs::new(fields, derived.derivation)
    });
    let rounder = Circuit::new(x.fraction.circuit.device.clone());
    let cores = cores.collect();
    let result = merged.map(|name, wire| rounder_input(&rounder, name, &[wire]));
    pack(&result, rounding_mode(&rounder, options), spec).output(options);
    Ok((cores, finish_rounder(rounder, options.sideband_bits())))
}

/// The nodes that some bits depend on, in order.
pub fn ancestors<'a>(graph: &'a Graph, bits: impl IntoIterator<Item = &'a Bit>) -> Vec<NodeId> {
    let mut needed = vec![false; graph.nodes.len()];
    drivers(bits).for_each(|id| needed[id] = true);
    for (id, node) in graph.nodes.iter().enumerate().rev() {
        if needed[id] {
            node.fanin().for_each(|source| needed[source] = true);
        }
    }
    needed.into_iter().positions(|needed| needed).collect()
}
