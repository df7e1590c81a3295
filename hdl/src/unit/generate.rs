//! From valid options to a finished unit, with the planner's first choice of algorithms.

use super::integers::{function_on_core, shared_unit_on_core};
use super::product::Unit;
use super::proof::Proof;
use super::untimed::{PROVED, Untimed, proofs, segment_map_bits};
use crate::arch::schedule::stage_period;
use crate::arch::shared::{by_format, shared};
use crate::arch::{iterative, pipelined};
use crate::datapath::elementary::Elementary;
use crate::datapath::instruction::assemble_instruction;
use crate::datapath::integer::Direct;
use crate::datapath::{Endings, FormatPlan, assemble};
use crate::plan::{pipeline_cost, plan_formats, weigh, whole_table};
use crate::spec::{Arch, Method, Operation, Options, Refusal, Speed};
use crate::target::Device;

/// No recipe that the planner chooses freely needs many more block RAMs.
pub const ORDINARY_RAMS: u32 = 8;

/// An elementary function of so short an operand is also tried as a piecewise table.
const QUICK_PIECEWISE_BITS: u32 = 16;

pub fn build_as_planned(options: &Options) -> Result<Unit, Refusal> {
    if let Operation::Instruction(instruction) = options.ops[0] {
        let assembled = assemble_instruction(options, instruction);
        let proofs = vec![Proof::of_instruction(options, &assembled)];
        return staged(options, Untimed::new(assembled.function, proofs));
    }
    match options.arch {
        Arch::Pipelined => pipeline(options).map(or_with_products_in_logic),
        Arch::Shared if options.is_integer() => shared_unit_on_core(options),
        Arch::Shared => shared_unit(options),
        Arch::Iterative => iterative_unit(options),
    }
}

/// At a clock that is too fast for the multipliers, only a vast table has no product. But a product
/// in logic can be cut into stages.
fn or_with_products_in_logic(unit: Unit) -> Unit {
    let options = unit.options.clone();
    let avoids_products = matches!(options.speed, Speed::Mhz(_))
        && unit.area.dsps == 0
        && unit.area.brams > ORDINARY_RAMS
        && Device::for_options(&options).multiplier.is_some();
    let cost = |own: &Unit| {
        let size = Device::for_options(&options).worth(own.area).into();
        weigh(options.optimize, size, own.latency.into(), own.table_bits)
    };
    let other =
        avoids_products.then(|| pipeline(&Options { max_dsps: Some(0), ..options.clone() }));
    match other {
        Some(Ok(other)) if cost(&other) < cost(&unit) => Unit { options, ..other },
        _ => unit,
    }
}

/// The cheapest datapath that serves, or a table of its results.
fn pipeline(options: &Options) -> Result<Unit, Refusal> {
    let cost = |Untimed { function, stage_length, .. }: &Untimed| {
        let period_ns = stage_period(options, *stage_length);
        pipeline_cost(options, function, function.memory_bits(), period_ns)
    };
    let best = match datapaths(options) {
        (Ok(usual), Some(other)) if cost(&other) < cost(&usual) => other,
        (usual, _) => usual?,
    };
    match whole_table(options, &best.function) {
        Some(table) => staged(
            options,
            Untimed::new(table, best.proofs.into_iter().map(Proof::tabulated).collect()),
        ),
        None => staged(options, best),
    }
}

/// The datapath that a unit of this kind can always have, and one that may be cheaper.
fn datapaths(options: &Options) -> (Result<Untimed, Refusal>, Option<Untimed>) {
    if !options.is_transcendental() {
        let normalized = if options.is_integer() { function_on_core } else { Untimed::normalized };
        let is_direct = Direct::serves(options) && options.allows_radix(2);
        return (normalized(options), is_direct.then(|| Untimed::direct(options)));
    }
    if let Some(saturated) = Untimed::saturated(options) {
        return (Ok(saturated), None);
    }
    let Some(reduced) = Elementary::new(options) else {
        return (Untimed::piecewise(options), None);
    };
    // Piecewise tables share nothing, and take time for each operand.
    let is_short = matches!(options.formats[..], [only] if only.width() <= QUICK_PIECEWISE_BITS);
    let piecewise = (is_short && options.ops.len() == 1).then(|| Untimed::piecewise(options));
    (Untimed::elementary(options, &reduced), piecewise.and_then(Result::ok))
}

fn staged(options: &Options, untimed: Untimed) -> Result<Unit, Refusal> {
    let Untimed { function, proofs, map_bits, stage_length } = untimed;
    let timed = pipelined(&function, options, stage_period(options, stage_length))?;
    Ok(Unit::new(options, function, timed, proofs, map_bits))
}

/// Its function is the same steps, unrolled.
fn iterative_unit(options: &Options) -> Result<Unit, Refusal> {
    let steps = &Options { method: Method::Recurrence, radix: Some(2), ..options.clone() };
    let Untimed { function, proofs, .. } =
        if Direct::serves(steps) { Untimed::direct(steps) } else { Untimed::normalized(steps)? };
    let (pace, timed) = iterative(options)?;
    let pace = format!(", {pace} bit{} a cycle", if pace == 1 { "" } else { "s" });
    let proofs = proofs.into_iter().map(|own| Proof { summary: own.summary + &pace, ..own });
    Ok(Unit::new(options, function, timed, proofs.collect(), 0))
}

/// Each format has cores of its own.
fn shared_unit(options: &Options) -> Result<Unit, Refusal> {
    let plans = plan_formats(options)?;
    let (mut functions, mut all_proofs) = (Vec::new(), Vec::new());
    for FormatPlan { spec, ops } in &plans {
        let endings = Endings::of(spec);
        let assembled = assemble(options, &endings, ops).expect(PROVED);
        all_proofs.extend(proofs(options, &endings, ops, &assembled));
        functions.push(assembled.function);
    }
    let function = by_format(options, functions.iter().collect());
    let timed = shared(options, &plans)?;
    let map_bits = segment_map_bits(plans.iter().flat_map(|plan| &plan.ops));
    Ok(Unit::new(options, function, timed, all_proofs, map_bits))
}
