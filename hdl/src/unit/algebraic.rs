//! Builds the untimed graph of a unit of quotients and roots, and writes a proof for each function
//! and format. The graph either uses *cores*, which compute normalized significands by algorithms
//! that the planner chooses, or runs a restoring recurrence directly on fixed-point encodings.

use super::integers::{around_core, as_asked};
use super::{Evidence, Proof, ResultPlaces, Untimed, assembled};
use crate::arch::shared::{ByFormat, OnLatches};
use crate::datapath::integer::{Unrolled, WithIntegers, unsigned_core};
use crate::datapath::operator::definition;
use crate::datapath::recurrence::{Recurrence, Restoring};
use crate::datapath::shell::{Assembled, Derived, FinalRounding, RoundingSpec, assemble};
use crate::datapath::{Cores, always_saturates, rounding_specs, saturates};
use crate::plan::{plan_cores, plan_formats};
use crate::spec::{Accuracy, Arch, Function, Options, Refusal};
use itertools::{Itertools, iproduct};

impl Untimed {
    /// Builds a unit that normalizes its operands and runs them on cores, and returns those cores
    /// too. A shared unit has a set of cores for each format, and any other has one set for all.
    pub fn on_cores(options: &Options) -> Result<(Self, Vec<Cores>), Refusal> {
        if options.is_integer() {
            let core = Self::on_cores(&unsigned_core(options));
            let (core, sets) = core.map_err(|refusal| as_asked(refusal, options))?;
            return Ok((around_core(options, core), sets));
        }
        let sets = if options.arch == Arch::Shared {
            plan_formats(options)?
        } else {
            let specs = rounding_specs(options, &options.formats);
            vec![Cores { ops: plan_cores(options, &specs.core)?, specs }]
        };
        Ok((Self::of_cores(options, &sets), sets))
    }

    /// Builds each of the unit's [`Options::parts`] on cores. If there are two, the `fmt` port selects
    /// between them.
    pub fn of_parts(options: &Options) -> Result<Self, Refusal> {
        let parts = options.parts();
        let mut built: Vec<_> =
            parts.iter().map(|part| Ok(Self::on_cores(part)?.0)).try_collect()?;
        if parts.len() == 1 {
            return Ok(built.remove(0));
        }
        let functions = parts.iter().zip(built.iter().map(|part| &part.function)).collect();
        let function = assembled(options, &WithIntegers(functions)).function;
        let proofs = built.iter().flat_map(|part| part.proofs.iter().cloned());
        let position = |proof: &Proof| options.format_code(proof.format);
        Ok(Self::new(function, proofs.sorted_by_key(position).collect()))
    }

    /// Assembles and proves each set of cores. If there are several, the `fmt` port selects among
    /// them.
    fn of_cores(options: &Options, sets: &[Cores]) -> Self {
        let (mut functions, mut proofs) = (Vec::new(), Vec::new());
        for (index, cores) in sets.iter().enumerate() {
            let formats = cores.specs.formats.iter().map(|spec| spec.format).collect_vec();
            let built = match options.arch {
                Arch::Shared => assemble(options, &formats, &OnLatches(cores, index)),
                _ => assemble(options, &formats, cores),
            };
            let built = built.expect("the planner has proved each core");
            let cases = iproduct!(&cores.specs.formats, options.functions());
            proofs.extend(
                cases.map(|(spec, function)| proof(options, spec, function, cores, &built)),
            );
            functions.push(built.function);
        }
        let function = match functions.len() {
            1 => functions.remove(0),
            _ => assembled(options, &ByFormat(functions)).function,
        };
        let plans = sets.iter().flat_map(|cores| &cores.ops);
        Self::new(function, proofs).with_algorithms(plans.map(|plan| &*plan.algorithm))
    }

    /// Builds a unit that runs a restoring recurrence on the encodings, without normalizing them.
    pub fn direct(options: &Options) -> Self {
        let Assembled { function, unpruned, proved } = assembled(options, &Unrolled);
        let (error_bound_ulp, ending) = match options.accuracy {
            _ if options.is_integer() => {
                (0.0, "That is the magnitude, and the remainder is exact.")
            }
            Accuracy::Correct => (
                options.rounding.error_bound_ulp(),
                "The remainder, and a guard bit where rounding is to nearest, decide the rounding.",
            ),
            Accuracy::Faithful | Accuracy::Bits(_) => (1.0, "That is one of its two neighbours."),
        };
        let conclusion = format!("{} {ending}", Restoring::INVARIANT.argument);
        let cases = iproduct!(&options.formats, options.functions()).zip(proved);
        let proofs = cases.map(|((&format, function), derived)| {
            let method =
                if function == Function::Sqrt { "a restoring root" } else { "restoring division" };
            let summary = format!("digit recurrence of radix 2, as {method} of the encodings");
            let proof = Proof {
                error_bound_ulp,
                // A fixed-point result may exceed its relative bound by one ulp. The whole error
                // here is within that ulp, so the requested bound holds.
                relative_error_bound: options.accuracy.relative_error(),
                monotonic: function != Function::Rem,
                ..Proof::new(
                    (function.into(), format),
                    Evidence::Induction,
                    summary,
                    conclusion.clone(),
                )
            };
            let proof = proof.derived_as(&derived, &unpruned, options);
            if options.is_integer() { proof } else { or_saturated(proof, options, function) }
        });
        Self { stage_length: Restoring::STAGE_LENGTH, ..Self::new(function, proofs.collect()) }
    }
}

/// Returns the proof of one function on one format, from what building its core derived.
fn proof(
    options: &Options,
    spec: &RoundingSpec,
    function: Function,
    Cores { specs, ops }: &Cores,
    built: &Assembled<Vec<Derived>>,
) -> Proof {
    let core = options.core_of(function);
    let index = ops.iter().position(|plan| plan.function == core).expect("each has a core");
    let (algorithm, derived) = (&ops[index].algorithm, &built.proved[index]);
    let via_divider = if function == core { "" } else { "the divider with a dividend of 1: " };
    let is_root = definition(core).significand_function().is_root();
    // The table is trimmed if `--range` fixes address bits and its segments are equal.
    let is_table_trimmed = specs.core.promise.is_some_and(|promise| promise.narrows_table(is_root))
        && algorithm.table().is_some_and(|table| table.segment_map_bits() == 0);
    let stored = if is_table_trimmed { "; entries beyond the range are left out" } else { "" };
    // A format that is narrower than the core drops some of the core's bits.
    let narrowing = match spec.rounding {
        _ if spec.bits >= specs.core.bits => String::new(),
        FinalRounding::Faithful => format!(
            " This format keeps {} of those fraction bits. Its numbers are among the core's, so \
             truncating gives one of the exact result's two neighbours.",
            spec.bits
        ),
        _ => format!(
            " This format keeps {} of those fraction bits, and the rest join its guard and sticky \
             bits, so the result is rounded only once.",
            spec.bits
        ),
    };
    let summary = format!("{via_divider}{}{stored}", algorithm.summary());
    let conclusion = algorithm.conclusion(&specs.core, &derived.error) + &narrowing;
    let error = specs.narrowed_error(&derived.error, spec);
    let mut proof =
        Proof::new((function.into(), spec.format), Evidence::ExactArithmetic, summary, conclusion)
            .within(&error, spec, options.accuracy)
            .derived_as(derived, &built.unpruned, options);
    match options.accuracy {
        Accuracy::Correct => proof.error_bound_ulp = options.rounding.error_bound_ulp(),
        _ if always_saturates(options, spec.format) => proof.error_bound_ulp = 1.0,
        accuracy @ (Accuracy::Faithful | Accuracy::Bits(_)) => {
            let is_relative = spec.result.is_float() || accuracy == Accuracy::Bits(spec.bits);
            proof.places =
                Some(ResultPlaces { kept: spec.bits, packed: spec.packed_bits(), is_relative });
        }
    }
    // Correct rounding is monotonic.
    proof.monotonic = spec.rounding != FinalRounding::Faithful || algorithm.is_monotonic();
    proof.saving.take_if(|_| is_table_trimmed);
    or_saturated(proof, options, function)
}

/// Returns `proof` unchanged, unless every result of `function` saturates or is zero. Then it
/// returns a proof that says so and has no steps.
fn or_saturated(proof: Proof, options: &Options, function: Function) -> Proof {
    if !saturates(options, function, proof.format) {
        return proof;
    }
    let is_signed = proof.format.is_signed() && !proof.format.is_float();
    // An unsigned 1/x or 1/sqrt(x) saturates at x = 0 too, so its result is constant.
    let constant = !is_signed && definition(function).significand_function().is_inverse();
    let outcome = match constant {
        true => "every result saturates, so y is constant",
        false => "every result saturates or is zero",
    };
    // The summary still names the method if another operation keeps the core in the unit.
    let method = if always_saturates(options, proof.format) { "none" } else { &proof.summary };
    Proof {
        summary: format!("{method}; {outcome}"),
        evidence: Evidence::Saturation,
        constant,
        steps: Vec::new(),
        conclusion: format!(
            "No exact result lies strictly between 0 and ±1, and {} ends there. An `--out-format` \
             with integer bits has room for the results.",
            options.result_format(proof.format)
        ),
        monotonic: true,
        saving: None,
        ..proof
    }
}
