//! Builds a formula's operators, from its inputs to its result.
//!
//! It walks the tree from the leaves up. At each operator it normalizes the operands, asks the
//! planner for an algorithm that suits their widths, and builds the operator with it.

use super::composition::{Composition, kept_bits};
use crate::bound::{Derivation, Unproved};
use crate::datapath::method::Algorithm;
use crate::datapath::operator::{Operator, OperatorPlan};
use crate::datapath::real::{Faithful, Real, error_with_offset};
use crate::datapath::shell::{Datapath, Derived, Packed, RoundingSpec, RoundingSpecs, Shell};
use crate::spec::Options;
use itertools::Itertools;
use quorad_tables::Interval;
use std::sync::Arc;

/// No operator gives a significand above this.
const LARGEST_SIGNIFICAND: i32 = 4;
/// The search for guard bits ends here. The longest formula needs about half as many.
const MOST_GUARD_BITS: u32 = 16;

/// What is asked of the planner for one use of an operator.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Precision {
    /// The fraction bits of each operand.
    pub operands: Vec<u32>,
    /// The result must be faithful to this many fraction bits.
    pub result: u32,
}

/// The planner's answer: the operator's rounding spec and, for a quotient or a root, the algorithm
/// that computes its significand.
pub type OperatorChoice = (RoundingSpec, Option<Arc<dyn Algorithm>>);

/// The planner, as a function. It returns `None` if it finds no algorithm.
pub type Chooser<'a> = &'a dyn Fn(&dyn Operator, Precision) -> Option<OperatorChoice>;

/// One use of an operator, once it is built.
pub struct BuiltOperator {
    /// The name of its result, such as `rsqrt1`.
    pub name: String,
    /// What it computes from inputs and earlier results, such as `rsqrt(b)`.
    pub call: String,
    pub choice: OperatorChoice,
    pub derived: Derived,
    /// The relative error of its result, which includes those of its operands.
    pub error: Interval,
}

/// The datapath of one formula.
pub struct Composed<'a> {
    root: &'a Composition,
    pub specs: RoundingSpecs,
    /// The fraction bits that the inner results keep. With `None`, the last operator has exact
    /// operands, so it can give the result's own bits.
    guarded_bits: Option<u32>,
    choose: Chooser<'a>,
}

impl<'a> Composed<'a> {
    /// Prepares the datapath, and finds the fewest bits that the inner results must keep for the
    /// final result to be faithful. With fewer than two guard bits, one operator's errors alone
    /// would span the result's last place, so the search starts there.
    pub fn new(options: &Options, root: &'a Composition, choose: Chooser<'a>) -> Self {
        // If only the last operator adds an error, it needs no guard bits.
        let has_one_rounding = matches!(root, Composition::Apply(operator, operands)
            if !operator.is_exact() && operands.iter().all(Composition::is_exact));
        let specs = RoundingSpecs::new(options, &[root]);
        let is_enough = |&bits: &u32| {
            let error = root.promised_factor(bits) - Interval::one();
            let raised = error_with_offset(&error, &Interval::integers(1, LARGEST_SIGNIFICAND));
            check_truncation(&raised, &specs).is_ok()
        };
        // If not even the last is enough, `build` fails when it checks the true error.
        let candidates = specs.core.bits + 2..=specs.core.bits + MOST_GUARD_BITS;
        let guarded_bits = candidates.find_or_last(is_enough).filter(|_| !has_one_rounding);
        Self { root, specs, guarded_bits, choose }
    }

    /// Builds a subformula and records its operators in `nodes`. Returns the name of its result,
    /// and the result.
    fn build_part<'g>(
        &self,
        part: &Composition,
        inputs: &[(String, Real<'g>)],
        nodes: &mut Vec<BuiltOperator>,
    ) -> Result<(String, Real<'g>), Unproved> {
        let (operator, parts) = match part {
            Composition::Input(position) => return Ok(inputs[*position].clone()),
            Composition::Apply(operator, parts) => (*operator, parts),
        };

        // Build the operands, and normalize each.
        let (mut names, mut operands) = (Vec::new(), Vec::new());
        for part in parts {
            let (name, number) = self.build_part(part, inputs, nodes)?;
            operands.push(number.circuit().scoped(Some(&name), || number.as_operand()));
            names.push(name);
        }

        // Ask the planner for an algorithm, and tell its spec the operands' true exponents.
        let precision = Precision {
            operands: operands.iter().map(|operand| operand.fraction().width()).collect(),
            result: self
                .guarded_bits
                .map_or(self.specs.core.bits, |bits| kept_bits(operator, bits)),
        };
        let (spec, algorithm) = (self.choose)(operator, precision).ok_or(Unproved::NoAlgorithm)?;
        let (first, last) = (&operands[0], &operands[operands.len() - 1]);
        let spec = spec.on_operands(first.exponents(), last.exponents());

        // Build the operator. The last one may add the offset that makes truncation faithful.
        let errs_upward = self.guarded_bits.is_some() && std::ptr::eq(part, self.root);
        let plan = OperatorPlan {
            spec: &spec,
            algorithm: algorithm.as_deref(),
            table_address: None,
            errs_upward,
        };
        let name = format!("{}{}", operator.spelling().0, nodes.len() + 1);
        let (result, derived) =
            first.circuit().scoped(Some(&name), || plan.apply(operator, &operands))?;
        nodes.push(BuiltOperator {
            name: name.clone(),
            call: format!("{}({})", operator.spelling().0, names.join(", ")),
            choice: (spec, algorithm),
            derived,
            error: result.relative_error()?.clone(),
        });
        Ok((name, result))
    }
}

impl Datapath for Composed<'_> {
    /// The operators in the order in which they are built, and the check of a result that has
    /// guard bits.
    type Proved = (Vec<BuiltOperator>, Option<Faithful>);

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, Self::Proved), Unproved> {
        let inputs = shell.names.iter().cloned().zip(shell.unpack(&self.specs)).collect_vec();
        let mut nodes = Vec::new();
        let (_, mut result) = self.build_part(self.root, &inputs, &mut nodes)?;
        let mut faithful = None;
        if self.guarded_bits.is_some() {
            result = result.raised();
            faithful = Some(check_truncation(result.relative_error()?, &self.specs)?);
        }
        Ok((shell.round(&self.specs, vec![(shell.circuit.flag(true), result)]), (nodes, faithful)))
    }
}

/// Checks that truncating a number with this relative `error` is faithful in every format.
fn check_truncation(error: &Interval, specs: &RoundingSpecs) -> Result<Faithful, Unproved> {
    let mut derivation = Derivation::default();
    let error = derivation.assume("error", error);
    Faithful::above(error, specs.core.bits as i32 + 1, &mut derivation)
}
