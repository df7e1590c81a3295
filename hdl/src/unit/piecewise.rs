//! Builds a unit in which each operation on each format comes from its own table of piecewise
//! polynomials. It works out which results each operand may give, and plans a table for them. The
//! proof is exhaustive: every operand is run through the built graph.

use super::exhaustive::{Observed, observe};
use super::{Evidence, Proof, Untimed, assembled};
use crate::bound::Unproved;
use crate::datapath::ResourceBudget;
use crate::datapath::piecewise::{PiecewiseDesign, faithful_flags, limits};
use crate::datapath::shell::{Datapath, Packed, Shell};
use crate::ir::Program;
use crate::plan::{MOST_SEGMENTS, plan_piecewise};
use crate::spec::{
    Accuracy, ByPort, Conflict, Format, Mode, Operation, Options, Refusal, Rounding,
};
use crate::value::{PRECISIONS, Results, Unsettled};
use itertools::{Itertools, iproduct};
use std::sync::Arc;

/// The table of one operation on one format, and the results that it may give.
struct PlannedOperation {
    op: Operation,
    format: Format,
    results: Results,
    design: PiecewiseDesign,
}

impl Untimed {
    pub fn piecewise(options: &Options) -> Result<Self, Refusal> {
        limits::check(options).map_err(Refusal::Conflict)?;
        let cases = iproduct!(&options.formats, &options.ops).collect_vec();
        // Each table gets an equal share of the DSPs and RAMs.
        let ResourceBudget { dsps, brams } = ResourceBudget::of(options);
        let share =
            ResourceBudget { dsps: dsps / cases.len() as u32, brams: brams / cases.len() as u32 };
        let tables = cases.into_iter().map(|(&format, &op)| plan_table(options, op, format, share));
        let tables: Vec<_> = tables.try_collect()?;

        let function = assembled(options, &tables).function;
        let program = Program::new(&function);
        let proofs = tables.into_iter().map(|table| {
            let PlannedOperation { op, format, results, .. } = &table;
            let observed = observe(options, &program, (*op, *format), results).map_err(|a| {
                let cause = format!("its table is wrong at the encoding {a:#x}, which is a bug");
                Refusal::unproved(options, *op, *format, cause)
            })?;
            Ok(proof(options, table, &observed))
        });
        Ok(Self::new(function, proofs.try_collect()?))
    }
}

/// Plans the table of `op` on `format`, within its `share` of the DSPs and RAMs.
fn plan_table(
    options: &Options,
    op: Operation,
    format: Format,
    share: ResourceBudget,
) -> Result<PlannedOperation, Refusal> {
    let results = Results::new(options, op, format);
    let results = results.map_err(|unsettled| {
        unknown_value(options, options.operand_format(0, format), unsettled)
    })?;
    let alternatives = results.with_each_tolerance(options, op);
    let (results, design) = plan_piecewise(options, alternatives, share).ok_or_else(|| {
        let cause = format!(
            "it changes so fast that a table would need over {MOST_SEGMENTS} segments, and a \
             --range or a shorter format would need fewer"
        );
        Refusal::unproved(options, op, format, cause)
    })?;
    Ok(PlannedOperation { op, format, results, design })
}

/// Returns the refusal for a formula that could not be evaluated precisely enough at some operand.
/// It suggests a `--range` that avoids that operand, and faithful results with no flags.
fn unknown_value(options: &Options, format: Format, unsettled: Unsettled) -> Refusal {
    let range = unsettled.settled.and_then(|(low, high)| format!("{low:?}:{high:?}").parse().ok());
    let narrower =
        range.map(|range| Options { range: Some(ByPort::Unnamed(range)), ..options.clone() });
    let is_correct = options.accuracy == Accuracy::Correct;
    let faithful = (is_correct || options.has_flags()).then(|| Options {
        accuracy: Accuracy::Faithful,
        rounding: Rounding::Static(Mode::Rne),
        flags: false,
        ..options.clone()
    });
    let tie = if is_correct {
        ", or its value cannot be told from a boundary of the rounding"
    } else if options.has_flags() {
        ", or its value cannot be told from zero, as the flags need"
    } else {
        ""
    };
    Refusal::Conflict(Conflict {
        cause: format!(
            "the formula cannot be evaluated at x = {:?} of {format}, where a part of it is too \
             large or cancels too far{tie}. Write it another way, or keep it from that operand",
            unsettled.operand
        ),
        fixes: narrower.into_iter().chain(faithful).collect(),
    })
}

/// The tables, one for each format and operation, are a datapath that selects among their results.
impl Datapath for Vec<PlannedOperation> {
    type Proved = ();

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, ()), Unproved> {
        // With a static rounding mode, the tables get a mode of no bits.
        let mode = shell.mode.filter(|_| shell.options.rounding == Rounding::Dynamic);
        let (a, mode) = (shell.operands[0], mode.unwrap_or(shell.circuit.zeros(0)));
        let build = |at: usize| {
            let PlannedOperation { results, design, .. } = &self[at];
            let [y, flags] = design.build(a, mode);
            Packed::new(
                y,
                if results.flags.is_empty() { flags } else { faithful_flags(results, a) },
            )
        };
        Ok((shell.select(build), ()))
    }
}

/// Returns the proof of one table, from what running every operand showed.
fn proof(
    options: &Options,
    PlannedOperation { op, format, results, design }: PlannedOperation,
    observed: &Observed,
) -> Proof {
    let modes = if options.rounding == Rounding::Dynamic { ", in every mode," } else { "" };
    let promised = if options.range.is_some() { " in the range" } else { "" };
    let zeros = match results.unsigned_zeros {
        0 => String::new(),
        count => format!(
            " For {count} of them the value is within 2^-600 of zero, on a side that could not be \
             found, and the result is +0."
        ),
    };
    let conclusion = format!(
        "Each of the {} operands{promised} was run through the built circuit{modes} and gave an \
         allowed result. The exact values were enclosed in IEEE doubles, with a margin of 2^-48 on \
         each library function, and by exact arithmetic and intervals of up to {} bits where that \
         left a doubt.{zeros}",
        observed.operands,
        PRECISIONS[PRECISIONS.len() - 1]
    );
    let proof = Proof::new((op, format), Evidence::EveryInput, design.summary(), conclusion);
    // The bounds leave out the results that only `--abs-error` allows, so they are at most those that
    // the accuracy allows.
    let asked = options.accuracy.relative_error();
    let most_units = f64::from(results.grid.format.normalized_fraction_bits() + 1).exp2();
    let (most_ulp, most_relative) = match (options.abs_error, asked) {
        (None, _) => (f64::INFINITY, f64::INFINITY),
        (Some(_), None) => (1.0, f64::INFINITY),
        (Some(_), Some(asked)) => (1.0 + asked * most_units, asked),
    };
    Proof {
        constant: observed.is_constant,
        error_bound_ulp: match options.accuracy {
            Accuracy::Correct => options.rounding.error_bound_ulp(),
            Accuracy::Faithful | Accuracy::Bits(_) => observed.error_ulp.min(most_ulp),
        },
        relative_error_bound: asked
            .map(|asked| observed.relative_error.clamp(asked, most_relative)),
        monotonic: observed.is_monotonic,
        design: Some(Arc::new(design)),
        ..proof
    }
}
