//! From valid options to a finished unit, with the planner's first choice of algorithms.

use super::product::Unit;
use super::proof::Proof;
use crate::arch::schedule::stage_period;
use crate::arch::shared::{by_format, shared};
use crate::arch::{iterative, pipelined};
use crate::datapath::instruction::assemble_instruction;
use crate::datapath::integer::{Direct, unrolled};
use crate::datapath::{Assembled, Endings, FormatPlan, OpPlan, assemble};
use crate::ir::Graph;
use crate::plan::{pipeline_cost, plan_cores, plan_formats, weigh, whole_table};
use crate::spec::{Arch, Method, Operation, Options, Refusal, Speed};
use crate::target::Device;
use itertools::{Itertools, iproduct};
use std::sync::Arc;

/// No recipe that the planner chooses freely needs many more block RAMs.
pub const ORDINARY_RAMS: u32 = 8;
const PROVED: &str = "the planner has proved each function";

pub fn build_as_planned(options: &Options) -> Result<Unit, Refusal> {
    if let Operation::Instruction(instruction) = options.ops[0] {
        let assembled = assemble_instruction(options, instruction);
        let proofs = vec![Proof::of_instruction(options, &assembled)];
        let timed = pipelined(&assembled.function, options, stage_period(options, false))?;
        return Ok(Unit::new(options, assembled.function, timed, proofs, 0));
    }
    match options.arch {
        Arch::Pipelined => pipeline(options).map(or_with_products_in_logic),
        Arch::Shared => shared_unit(options),
        Arch::Iterative => {
            let Untimed { function, proofs, .. } = unrolled_loop(options)?;
            Ok(Unit::new(options, function, iterative(options)?, proofs, 0))
        }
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

/// A function before it is scheduled.
struct Untimed {
    function: Graph,
    proofs: Vec<Proof>,
    segment_map_bits: u64,
    is_recurrence: bool,
}

/// The cheaper of the normalized and the direct path, or a table of its results.
fn pipeline(options: &Options) -> Result<Unit, Refusal> {
    let is_direct = Direct::serves(options) && options.allows_radix(2);
    let cost = |own: &Untimed| {
        pipeline_cost(
            options,
            &own.function,
            own.function.memory_bits(),
            stage_period(options, own.is_recurrence),
        )
    };
    let paths = [Some(normalized(options)?), is_direct.then(|| direct(options))];
    let best = paths.into_iter().flatten().min_by(|a, b| cost(a).total_cmp(&cost(b)));
    let Untimed { function, proofs, segment_map_bits, is_recurrence } =
        best.expect("there is a path");
    if let Some(table) = whole_table(options, &function) {
        let (timed, proofs) = (
            pipelined(&table, options, stage_period(options, false))?,
            proofs.into_iter().map(Proof::tabulated),
        );
        return Ok(Unit::new(options, table, timed, proofs.collect(), 0));
    }
    let timed = pipelined(&function, options, stage_period(options, is_recurrence))?;
    Ok(Unit::new(options, function, timed, proofs, segment_map_bits))
}

/// What an iterative unit computes.
fn unrolled_loop(options: &Options) -> Result<Untimed, Refusal> {
    let options = &Options { method: Method::Recurrence, radix: Some(2), ..options.clone() };
    if Direct::serves(options) { Ok(direct(options)) } else { normalized(options) }
}

/// Every format runs on one set of cores.
fn normalized(options: &Options) -> Result<Untimed, Refusal> {
    let endings = Endings::new(options);
    let ops = plan_cores(options, &endings.core)?;
    let assembled = assemble(options, &endings, &ops).expect(PROVED);
    let proofs = proofs(options, &endings, &ops, &assembled);
    let is_recurrence = ops.iter().all(|plan| plan.algorithm.is_recurrence());
    Ok(Untimed {
        function: assembled.function,
        proofs,
        segment_map_bits: segment_map_bits(&ops),
        is_recurrence,
    })
}

fn direct(options: &Options) -> Untimed {
    let Assembled { function, unpruned, derived } = unrolled(options);
    let kinds = iproduct!(&options.formats, options.functions().collect_vec()).zip(derived);
    let proofs = kinds.map(|((&format, own), derived)| {
        Proof::of_direct(options, own, format, derived, &unpruned)
    });
    Untimed { function, proofs: proofs.collect(), segment_map_bits: 0, is_recurrence: true }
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
fn proofs(options: &Options, endings: &Endings, ops: &[OpPlan], built: &Assembled) -> Vec<Proof> {
    let each = iproduct!(&endings.formats, options.functions().collect_vec());
    each.map(|(spec, own)| Proof::of_function(options, own, spec, endings, ops, built)).collect()
}

/// The bits of the constants that find the plans' unequal segments.
fn segment_map_bits<'a>(ops: impl IntoIterator<Item = &'a OpPlan>) -> u64 {
    let tables = ops.into_iter().filter_map(|op| op.algorithm.table()?.fitted());
    tables.unique_by(|table| Arc::as_ptr(table)).map(|table| table.segment_map_bits()).sum()
}
