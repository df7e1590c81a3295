//! Defines `Proof`, which records what is proved about one operation on one format, in the words
//! that the datasheet uses. A proof starts empty. Its builder then adds the error bounds and the
//! steps of the derivation that was recorded while the hardware was built.

use crate::bound::{Derivation, ProofStep, StepSource, Tap};
use crate::build::InnerGraph;
use crate::datapath::formula::{Factor, InnerValue};
use crate::datapath::piecewise::{Explanation, PiecewiseDesign};
use crate::datapath::shell::{Derived, RoundingSpec};
use crate::datapath::table::Saving;
use crate::ir::{Graph, NodeId, Signal};
use crate::spec::{Accuracy, Format, Function, Operation, Options, Refusal};
use crate::target::Device;
use quorad_tables::{Dyadic, Interval};
use std::sync::Arc;

/// What an operation's error bound rests on. A bound that rests on several kinds states the one
/// that comes last here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// The bound was derived with integers and exact intervals throughout.
    ExactArithmetic,
    /// As `ExactArithmetic`, except that a table was compared with its function, or a formula's
    /// operands were searched, in doubles with a margin.
    TableInDoubles,
    /// An induction on the steps of a digit recurrence, which generating does not check.
    Induction,
    /// Every operand was run through the built graph, and its result compared with an enclosure of
    /// the function, in doubles plus a margin or in wider numbers.
    EveryInput,
    /// Every result saturates, so none has an error to bound.
    Saturation,
    /// The instruction's definition. Generating checks nothing.
    Specification,
}

/// Why one operation's results are right.
#[derive(Clone, Debug)]
pub struct Proof {
    pub op: Operation,
    pub format: Format,
    /// The method, in a line.
    pub summary: String,
    pub evidence: Evidence,
    /// Every operand gives the same result.
    pub constant: bool,
    pub steps: Vec<ProofStep>,
    /// The condition on the last step's error, and what follows from it.
    pub conclusion: String,
    /// A bound on the error of every finite result in range, in ulps of the exact result.
    pub error_bound_ulp: f64,
    /// Only an `Nbits` result and an estimate instruction have this bound. It holds before the
    /// result is shifted into a subnormal or fixed-point encoding.
    pub relative_error_bound: Option<f64>,
    /// It is proved that, within one binade of results, a larger operand never moves the result the
    /// wrong way.
    pub monotonic: bool,
    /// What the search for a small table saved and cost, if there was one.
    pub saving: Option<Saving>,
    /// For a formula that is made of operators, the proof of each operator. Such a formula has no
    /// steps of its own.
    pub parts: Vec<Proof>,
    /// In the proof of one such operator, the name of its result, such as `rsqrt1`.
    pub value: Option<String>,
    /// The stricter request that the hardware was built for, if it was not built for the unit's own.
    pub stricter_request: Option<Arc<Options>>,
    /// Every value inside such a formula, and the graph that has them.
    pub(crate) inner: Option<(Vec<InnerValue>, Arc<Graph>)>,
    /// What the rounder of each of its results reads.
    pub(crate) results: Vec<Factor>,
    /// For integers that go through a core of fixed point, the graph that has both.
    pub around_core: Option<Arc<IntegerModel>>,
    /// If the result is a core's last estimate, truncated, this says which of its bits are kept.
    /// The Gappa script needs that to claim `error_bound_ulp` and `relative_error_bound`.
    pub places: Option<ResultPlaces>,
    /// A function's derivation, and the graph that has its values.
    pub(crate) derived: Option<(Derived, Arc<Graph>)>,
    /// What was added to the numbers of those graphs' nodes, to give their origins in the netlist.
    pub(crate) first_origin: NodeId,
    /// The design of a piecewise table, if the results come from one.
    pub(crate) design: Option<Arc<PiecewiseDesign>>,
}

/// The untimed graph in which an error bound was derived, before any bit was pruned.
#[derive(Clone, Copy, Debug)]
pub struct Model<'p> {
    /// It has the ports of the function. In a shared unit, it serves one format and has no `fmt`.
    pub graph: &'p Graph,
    pub derivation: &'p Derivation,
    /// The quotient or root that its core computes.
    pub core: Option<Function>,
    /// The result's exponent before rounding, and its bias.
    pub exponent: &'p (Tap, i32),
    /// The significand may be exactly 2, and `exponent` does not yet include that carry.
    pub carries: bool,
    /// If any of these bits is set, the result is a zero, an infinity or a NaN that the operands
    /// decide.
    pub special: &'p Signal,
    /// The significand in [1, 2] that a quotient or a root gives, and its error, if it has no remainder.
    pub significand: Option<&'p (Tap, Interval)>,
}

/// The untimed graph of a formula of operators, before any bit was pruned.
#[derive(Clone, Copy, Debug)]
pub struct FormulaModel<'p> {
    pub graph: &'p Graph,
    pub values: &'p [InnerValue],
    /// What the rounder of each result reads.
    pub results: &'p [Factor],
}

/// The untimed graph of a unit of integers, with the model of its unsigned core inside.
#[derive(Debug)]
pub struct IntegerModel {
    pub graph: Graph,
    pub core: InnerGraph,
    /// What the core was built for, as a unit of its own, and its proofs.
    pub core_options: Options,
    pub core_proofs: Vec<Proof>,
    /// If there is a remainder, the two factors of its product, and then its magnitude.
    pub remainder: Option<[Signal; 3]>,
}

/// The fraction bits of a result's significand, where that is a truncated estimate.
#[derive(Clone, Copy, Debug)]
pub struct ResultPlaces {
    /// How many of the estimate's fraction bits the result keeps.
    pub kept: u32,
    /// How many fraction bits the packed result has, so that its ulp is 2^-`packed`.
    pub packed: u32,
    /// Whether the truncated result itself keeps the relative error bound. Otherwise it may be one
    /// ulp further off.
    pub is_relative: bool,
}

impl Proof {
    /// Returns the graph and derivation behind the bound, if it was derived step by step.
    pub fn model(&self) -> Option<Model<'_>> {
        let (derived, graph) = self.derived.as_ref()?;
        let Derived { derivation, core, exponent, carries, special, significand, .. } = derived;
        let (core, carries, significand) = (*core, *carries, significand.as_ref());
        Some(Model { graph, derivation, core, exponent, carries, special, significand })
    }

    /// Returns the graph of a formula that is made of operators.
    pub fn formula_model(&self) -> Option<FormulaModel<'_>> {
        let (values, graph) = self.inner.as_ref()?;
        Some(FormulaModel { graph, values, results: &self.results })
    }

    /// The values inside a formula that is made of operators, in the order in which they are built.
    pub fn inner_values(&self) -> &[InnerValue] {
        self.inner.as_ref().map_or(&[], |(values, _)| values)
    }

    /// Returns the proofs that hold the steps: its parts if it has any, or else itself.
    pub fn derivations(&self) -> &[Self] {
        if self.parts.is_empty() { std::slice::from_ref(self) } else { &self.parts }
    }

    /// Refuses a proof whose bounds fall short of the accuracy that `options` ask for.
    pub(super) fn check_accuracy(&self, options: &Options) -> Result<(), Refusal> {
        let (bound, limit, unit) = match options.accuracy.relative_error() {
            None => (self.error_bound_ulp, 1.0, "ulp"),
            Some(limit) => {
                (self.relative_error_bound.unwrap_or(f64::INFINITY), limit, "of the result")
            }
        };
        // An instruction's bits are fixed, whatever their error.
        if bound <= limit || self.op.is_instruction() {
            return Ok(());
        }
        let cause = format!("its error analysis gives {bound:e} {unit}, above {limit:e}");
        Err(Refusal::unproved(options, self.op, self.format, cause))
    }

    /// A proof with no steps and no error, for the caller to fill in.
    pub(super) fn new(
        (op, format): (Operation, Format),
        evidence: Evidence,
        summary: String,
        conclusion: String,
    ) -> Self {
        Self {
            op,
            format,
            summary,
            evidence,
            constant: false,
            steps: Vec::new(),
            conclusion,
            error_bound_ulp: 0.0,
            relative_error_bound: None,
            monotonic: false,
            saving: None,
            parts: Vec::new(),
            value: None,
            stricter_request: None,
            inner: None,
            results: Vec::new(),
            around_core: None,
            places: None,
            derived: None,
            first_origin: 0,
            design: None,
        }
    }

    /// Sets the error bounds of a truncated result. `error` is that of its significand, in units of
    /// 2^-`spec.bits`.
    pub(super) fn within(self, error: &Interval, spec: &RoundingSpec, accuracy: Accuracy) -> Self {
        // Rounding outward to a few bits makes the conversions to `f64` below exact.
        let error = error.rounded_out(16).magnitude();
        let ulps = error.scaled((spec.packed_bits() - spec.bits) as i32).to_f64();
        let relative_error_bound = match accuracy {
            // A core has fewer bits than were asked for only if a fixed-point result has no more.
            // Such a result may be off by one ulp, so a core within its last place meets any
            // relative bound.
            Accuracy::Bits(bits)
                if spec.bits < bits && !spec.result.is_float() && error <= Dyadic::one() =>
            {
                accuracy.relative_error()
            }
            // The significand is at least 1.
            Accuracy::Bits(_) => Some(error.scaled(-(spec.bits as i32)).to_f64()),
            Accuracy::Correct | Accuracy::Faithful => None,
        };
        // A right shift at least halves the error, but its truncation can bring it up to one ulp.
        let error_bound_ulp = if spec.shifts() { ulps.max(1.0) } else { ulps };
        Self { error_bound_ulp, relative_error_bound, ..self }
    }

    /// Adds the steps of a derivation, whose values are in `graph`, and what is known of its table.
    pub(super) fn derived_as(
        mut self,
        derived: &Derived,
        graph: &Arc<Graph>,
        options: &Options,
    ) -> Self {
        self.steps = derived.derivation.steps.clone();
        if self.steps.iter().any(|step| matches!(step.origin, StepSource::Recurrence)) {
            self.evidence = Evidence::Induction;
        }
        if let Some(table) = &derived.table {
            let table = table.fitted().expect("each table has been fitted");
            let is_table = |step: &&mut ProofStep| matches!(step.origin, StepSource::Table { .. });
            // Listing a table's error by source is slow, so the planner's trials go without.
            for step in self.steps.iter_mut().filter(is_table) {
                step.sources = table.budget();
                step.sources.retain(|(_, amount)| !amount.magnitude().is_zero());
            }
            if table.uses_doubles() {
                self.evidence = Evidence::TableInDoubles;
            }
            self.saving = Saving::new(table, &Device::for_options(options));
        }
        Self { derived: Some((derived.clone(), graph.clone())), ..self }
    }

    /// For a piecewise table, says where the result for the encoding `a` comes from.
    pub fn explain(&self, a: u128) -> Option<Explanation> {
        self.design.as_ref()?.explain(a)
    }

    /// Rewords the proof for a unit that only stores this method's results in a lookup table.
    pub(crate) fn tabulated(self) -> Self {
        if self.evidence == Evidence::Saturation {
            return self;
        }
        let summary = "a table of every result, as a whole word".to_owned();
        if self.evidence == Evidence::EveryInput {
            let conclusion = format!("{} The hardware only stores those results.", self.conclusion);
            return Self { summary, conclusion, design: None, ..self };
        }
        let source = match self.steps.is_empty() {
            true => "the rounder".to_owned(),
            false => format!("the values above ({}) and the rounder", self.summary),
        };
        let conclusion = format!(
            "{} Every input was run through {source} when the unit was generated, and the hardware \
             only stores the results.",
            self.conclusion
        );
        Self { summary, conclusion, saving: None, ..self }
    }
}
