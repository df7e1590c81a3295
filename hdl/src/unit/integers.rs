//! Units of integers whose magnitudes go through the planner's cores.

use super::product::Unit;
use super::proof::Proof;
use super::untimed::{PROVED, Untimed, proofs, segment_map_bits};
use crate::arch::shared::shared;
use crate::datapath::integer::{around_core, unsigned_core};
use crate::datapath::{Endings, assemble};
use crate::plan::plan_formats;
use crate::spec::{Function, Options, Refusal};
use itertools::{Itertools, iproduct};

/// What a pipeline computes.
pub fn function_on_core(options: &Options) -> Result<Untimed, Refusal> {
    let core =
        Untimed::normalized(&unsigned_core(options)).map_err(|own| as_asked(own, options))?;
    let proofs = restated(options, &core.proofs);
    Ok(Untimed { function: around_core(options, &core.function), proofs, ..core })
}

pub fn shared_unit_on_core(options: &Options) -> Result<Unit, Refusal> {
    let core = unsigned_core(options);
    let plans = plan_formats(&core).map_err(|own| as_asked(own, options))?;
    let (endings, ops) = (Endings::of(&plans[0].spec), &plans[0].ops);
    let assembled = assemble(&core, &endings, ops).expect(PROVED);
    let proofs = restated(options, &proofs(&core, &endings, ops, &assembled));
    let function = around_core(options, &assembled.function);
    Ok(Unit::new(options, function, shared(options, &plans)?, proofs, segment_map_bits(ops)))
}

/// A refusal of the core, in the names that the user gave.
fn as_asked(mut refusal: Refusal, options: &Options) -> Refusal {
    if let Refusal::Unproved { op, format, .. } = &mut refusal {
        let asked = options.functions().find(|&own| *op == options.core_of(own).into());
        *op = asked.map_or(*op, Into::into);
        *format = options.formats.iter().copied().max_by_key(|own| own.width()).unwrap_or(*format);
    }
    refusal
}

/// For each format and function, what the proof of its core shows.
fn restated(options: &Options, cores: &[Proof]) -> Vec<Proof> {
    let restate = |(&format, function): (_, Function)| {
        let core = cores.iter().find(|own| own.op == options.core_of(function).into());
        let core = core.expect("each has a core");
        let (result, difference) =
            if function.is_binary() { ("quotient", "|a| - q |b|") } else { ("root", "a - q^2") };
        let mut conclusion = format!(
            "{} Shifting and truncating then give the {result} q of the {}-bit magnitudes exactly.",
            core.conclusion,
            core.format.width()
        );
        let mut summary = core.summary.clone();
        if options.remainder || function == Function::Rem {
            summary += "; then a product for the remainder";
            conclusion += &format!(
                " The remainder {difference} is no larger than the operand, so the low bits of that \
                 product give it exactly."
            );
        }
        let monotonic = function != Function::Rem;
        let op = function.into();
        Proof { op, format, summary, conclusion, error_bound_ulp: 0.0, monotonic, ..core.clone() }
    };
    iproduct!(&options.formats, options.functions().collect_vec()).map(restate).collect()
}
