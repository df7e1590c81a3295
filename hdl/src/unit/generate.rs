//! From valid options to a finished unit, with the planner's first choice of algorithms.

use super::integers::{function_on_core, shared_unit_on_core};
use super::product::Unit;
use super::proof::Proof;
use crate::arch::pipelined;
use crate::arch::shared::{by_format, shared};
use crate::datapath::instruction::assemble_instruction;
use crate::datapath::{Assembled, Endings, FormatPlan, OpPlan, assemble};
use crate::ir::Graph;
use crate::plan::{plan_cores, plan_formats, weigh, whole_table};
use crate::spec::{Arch, Operation, Options, Refusal, Speed};
use crate::target::Device;
use itertools::{Itertools, iproduct};
use std::sync::Arc;

/// No recipe that the planner chooses freely needs many more block RAMs.
pub const ORDINARY_RAMS: u32 = 8;
pub const PROVED: &str = "the planner has proved each function";

/// What a pipeline computes, before it is cut into stages.
pub struct Untimed {
    pub function: Graph,
    pub proofs: Vec<Proof>,
    /// The bits of the constants that find unequal segments; the function has the tables' own.
    pub map_bits: u64,
}

pub fn build_as_planned(options: &Options) -> Result<Unit, Refusal> {
    if let Operation::Instruction(instruction) = options.ops[0] {
        let assembled = assemble_instruction(options, instruction);
        let proofs = vec![Proof::of_instruction(options, &assembled)];
        let timed = pipelined(&assembled.function, options)?;
        return Ok(Unit::new(options, assembled.function, timed, proofs, 0));
    }
    match options.arch {
        Arch::Pipelined => pipeline(options).map(or_with_products_in_logic),
        Arch::Shared | Arch::Iterative if options.is_integer() => shared_unit_on_core(options),
        Arch::Shared | Arch::Iterative => shared_unit(options),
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

fn pipeline(options: &Options) -> Result<Unit, Refusal> {
    let Untimed { function, proofs, map_bits } =
        if options.is_integer() { function_on_core(options) } else { planned_function(options) }?;
    let (function, proofs, map_bits) = match whole_table(options, &function) {
        Some(table) => (table, proofs.into_iter().map(Proof::tabulated).collect(), 0),
        None => (function, proofs, map_bits),
    };
    let timed = pipelined(&function, options)?;
    Ok(Unit::new(options, function, timed, proofs, map_bits))
}

/// Every format runs on one set of cores.
pub fn planned_function(options: &Options) -> Result<Untimed, Refusal> {
    let endings = Endings::new(options);
    let ops = plan_cores(options, &endings.core)?;
    let assembled = assemble(options, &endings, &ops).expect(PROVED);
    let proofs = proofs(options, &endings, &ops, &assembled);
    Ok(Untimed { function: assembled.function, proofs, map_bits: segment_map_bits(&ops) })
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

/// For each format of `endings`, one for each function.
pub fn proofs(
    options: &Options,
    endings: &Endings,
    ops: &[OpPlan],
    built: &Assembled,
) -> Vec<Proof> {
    let each = iproduct!(&endings.formats, options.functions().collect_vec());
    each.map(|(spec, own)| Proof::of_function(options, own, spec, endings, ops, built)).collect()
}

/// The bits of the constants that find the plans' unequal segments.
pub fn segment_map_bits<'a>(ops: impl IntoIterator<Item = &'a OpPlan>) -> u64 {
    let tables = ops.into_iter().filter_map(|op| op.algorithm.table()?.fitted());
    tables.unique_by(|table| Arc::as_ptr(table)).map(|table| table.segment_map_bits()).sum()
}
