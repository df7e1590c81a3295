//! Builds an integer unit around a *core*, which is an unsigned fixed-point unit that divides the
//! operands' magnitudes or takes their roots. It also rewords the core's proofs and refusals in
//! terms of the integer formats and operations that the user asked for.

use super::{IntegerModel, Proof, Untimed, assembled};
use crate::datapath::integer::{AroundCore, unsigned_core};
use crate::spec::{Arch, Function, Options, Refusal};
use itertools::iproduct;
use std::sync::Arc;

/// Returns the integer unit that takes the signs off, runs `core`, and puts the signs back.
pub fn around_core(options: &Options, core: Untimed) -> Untimed {
    let function = assembled(options, &AroundCore(&core.function)).function;
    let model = core.proofs[0].model().map(|model| {
        let (graph, place, remainder) = AroundCore(model.graph).model(options);
        let (core_options, core_proofs) = (unsigned_core(options), core.proofs.clone());
        Arc::new(IntegerModel { graph, core: place, core_options, core_proofs, remainder })
    });
    let with_model = |proof| Proof { around_core: model.clone(), ..proof };
    let proofs = restated(options, &core.proofs).into_iter().map(with_model).collect();
    Untimed { function, proofs, ..core }
}

/// Rewrites a refusal of the core so that it names the user's operation and widest format.
pub fn as_asked(mut refusal: Refusal, options: &Options) -> Refusal {
    if let Refusal::Unproved { op, format, .. } = &mut refusal {
        let asked = options.functions().find(|&function| *op == options.core_of(function).into());
        *op = asked.map_or(*op, Into::into);
        *format =
            options.formats.iter().copied().max_by_key(|format| format.width()).unwrap_or(*format);
    }
    refusal
}

/// Returns a proof for each integer format and function, made from the proof of its core.
fn restated(options: &Options, cores: &[Proof]) -> Vec<Proof> {
    let restate = |(&format, function): (_, Function)| {
        let core = cores.iter().find(|proof| proof.op == options.core_of(function).into());
        let core = core.expect("each has a core");
        let (result, difference) =
            if function.is_binary() { ("quotient", "|a| - q |b|") } else { ("root", "a - q^2") };
        let mut conclusion = format!(
            "{} Shifting and truncating then give the exact {result} q of {}-bit unsigned numbers.",
            core.conclusion,
            core.format.width()
        );
        let mut summary = core.summary.clone();
        if options.arch == Arch::Iterative && function.is_binary() {
            conclusion +=
                " The loop stops at the quotient's last bit, so its residual is the remainder.";
        } else if options.remainder || function == Function::Rem {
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
    iproduct!(&options.formats, options.functions()).map(restate).collect()
}
