//! From valid options to a finished unit, with the planner's first choice of algorithms.

use super::product::Unit;
use super::proof::Proof;
use crate::arch::pipelined;
use crate::arch::shared::{by_format, shared};
use crate::datapath::instruction::assemble_instruction;
use crate::datapath::{FormatPlan, assemble};
use crate::plan::plan_formats;
use crate::spec::{Arch, Operation, Options, Refusal};
use itertools::{Itertools, iproduct};
use std::sync::Arc;

pub fn build_as_planned(options: &Options) -> Result<Unit, Refusal> {
    if let Operation::Instruction(instruction) = options.ops[0] {
        let assembled = assemble_instruction(options, instruction);
        let proofs = vec![Proof::of_instruction(options, &assembled)];
        let timed = pipelined(&assembled.function, options)?;
        return Ok(Unit::new(options, assembled.function, timed, proofs, 0));
    }
    let plans = plan_formats(options)?;
    let build = |plan: &FormatPlan| {
        assemble(options, &plan.spec, &plan.ops).expect("the planner has proved each function")
    };
    let assembled = plans.iter().map(build).collect_vec();
    let proofs = iproduct!(plans.iter().zip(&assembled), options.functions().collect_vec()).map(
        |((plan, assembled), function)| Proof::of_function(options, function, plan, assembled),
    );
    let function = by_format(options, assembled.iter().map(|own| &own.function).collect());
    let timed = match options.arch {
        Arch::Pipelined => pipelined(&function, options)?,
        Arch::Shared => shared(options, &plans)?,
    };
    Ok(Unit::new(options, function, timed, proofs.collect(), segment_map_bits(&plans)))
}

/// The bits of the constants that find the plans' unequal segments.
fn segment_map_bits(plans: &[FormatPlan]) -> u64 {
    let ops = plans.iter().flat_map(|plan| &plan.ops);
    let tables = ops.filter_map(|op| op.algorithm.table()?.fitted());
    tables.unique_by(|table| Arc::as_ptr(table)).map(|table| table.segment_map_bits()).sum()
}
