//! Defines a stage of a formula's model. That is a product, a quotient or a root, with the taps at
//! which its core meets the logic around it, and a contract that bounds the core's error.

use crate::prove::case::{last_estimate, remainder_step};
use crate::prove::number::{Binary, SmtNumber, bits_of, end_lsbs};
use crate::prove::shell::{CoreContract, ExactResult};
use crate::prove::smt::{self, all_of};
use crate::prove::{ModelCase, ModelKind};
use itertools::Itertools;
use quorad_hdl::{
    Bit, Bound, Derivation, Expr, Format, Function, InnerValue, Model, Options, Proof, Signal, Tap,
};
use quorad_tables::{Dyadic, Interval};

/// A bound on an error keeps this many bits.
const ERROR_BITS: i32 = 10;
/// A contract allows a core's recorded error and 2^-this of it more, since a prover's intervals may be wider.
const MARGIN_BITS: i32 = 8;

/// Rounds an error outward to a few bits, so that a solver's numbers stay short.
pub fn shortened(error: &Interval) -> Interval {
    let lsb = error.magnitude().floor_log2().unwrap_or(0) - ERROR_BITS;
    Interval::new(error.lo.floor_to(lsb), error.hi.ceil_to(lsb))
}

pub struct Stage<'m> {
    pub value: &'m InnerValue,
    proof: &'m Proof,
    pub model: Model<'m>,
    /// The model's derivation, with the contract below as what it must meet.
    pub derivation: Derivation,
    /// The tap of each of the value's operands.
    pub operands: Vec<&'m Tap>,
    pub estimate: Tap,
    /// The contract is that the estimate, minus the exact result of those taps, is in this interval.
    pub error: Interval,
    /// The range of that exact result.
    pub exact: Interval,
    /// For a quotient or a root, this specifies the core as if it were a whole unit's. A product
    /// has `None`.
    pub unit: Option<ExactResult>,
}

/// The weight of the leading bit of a positive number.
pub fn leading(value: &Dyadic) -> i32 {
    value.floor_log2().expect("it is positive")
}

impl<'m> Stage<'m> {
    pub fn new(case: &ModelCase<'m>, value: &'m InnerValue) -> Result<Self, String> {
        let InnerValue { name, call, operator, .. } = value;
        let uncovered = |what: &str| format!("no claim covers {what}, as in {name} = {call}");
        if value.digits.range.magnitude().is_zero() {
            return Err(uncovered("a part that is always zero, infinite or a NaN"));
        }
        let proof = case.proof.parts.iter().find(|part| part.value.as_ref() == Some(name));
        let found = proof.and_then(|proof| Some((proof, proof.model()?)));
        let (proof, model) = found
            .filter(|(_, model)| model.core.is_some() || *operator == "product")
            .ok_or_else(|| uncovered(&format!("the operator {operator}")))?;
        let mut derivation = model.derivation.clone();
        let mut operands = model.derivation.operands.iter().map(|(_, tap)| tap).collect_vec();
        if operands.iter().any(|tap| !tap.range.lo.is_positive()) {
            return Err(uncovered("a product in fixed point"));
        }
        if operands.len() != value.operands.len() {
            return Err(uncovered(&format!("the operator {operator}")));
        }

        // A derivation lists a divisor first.
        if model.core.is_some() {
            operands.reverse();
        }
        let (estimate, error) = match (model.core, &mut derivation.window, model.significand) {
            (None, ..) => product_contract(&mut derivation),
            (Some(_), Some(window), significand) => {
                let last = last_estimate(model.derivation);
                // A core with a remainder is rounded by that, and needs no more than its window.
                if significand.is_some() {
                    let margin = last.error.magnitude().scaled(-MARGIN_BITS);
                    window.errors =
                        window.errors.intersect(&shortened(&last.error.widened(&margin)));
                }
                (last.tap.clone(), window.errors.clone())
            }
            (Some(function), None, Some((Tap { signal, lsb, range }, error))) => {
                // The significand of an inverse is doubled.
                let k = -i32::from(matches!(function, Function::Recip | Function::Rsqrt));
                let error = error * Interval::point(Dyadic::one() + Dyadic::pow2(-MARGIN_BITS));
                let error = shortened(&error).intersect(&Interval::integers(-1, 1).scaled(*lsb));
                (
                    Tap { signal: signal.clone(), lsb: lsb + k, range: range.scaled(k) },
                    error.scaled(k),
                )
            }
            (Some(_), None, None) => {
                return Err(uncovered(
                    "correct rounding by a recurrence or by a table of every result",
                ));
            }
        };
        let unit = model.core.map(|function| as_unit(case.options, function, &operands, &error));
        let exact = match &unit {
            Some(unit) => Interval::integers(1, 2).scaled(-i32::from(unit.is_inverse())),
            None => &operands[0].range * &operands[1].range,
        };
        Ok(Self { value, proof, model, derivation, operands, estimate, error, exact, unit })
    }

    /// The estimate q. An inverse reaches 1 only where x = 1. If the exponent is raised there, the
    /// hardware may leave out that leading bit, and so it is put back here.
    pub fn digits(&self) -> Binary {
        let q = Binary::read(&self.estimate);
        let Some(is_one) = self.is_raised().filter(|_| self.derivation.window.is_none()) else {
            return q;
        };
        let (lsb, width) = (self.estimate.lsb, (-1 - self.estimate.lsb) as u32);
        let fraction = Binary::unsigned(&q.bits(lsb, width), width, lsb);
        Binary::choose(&is_one, &fraction.plus(&Binary::whole(1)), &q)
    }

    /// Whether it is a reciprocal or a reciprocal root.
    pub fn is_inverse(&self) -> bool {
        self.unit.as_ref().is_some_and(ExactResult::is_inverse)
    }

    /// Some inverses raise their exponent by one where x = 1. For such a stage, this states that x = 1.
    pub fn is_raised(&self) -> Option<String> {
        (self.is_inverse() && !self.model.carries).then(|| self.x().equals(&Binary::whole(1)))
    }

    /// The contract of a quotient's or a root's core, if that has a window.
    pub fn contract(&self) -> Option<CoreContract<'_>> {
        CoreContract::of(Model { derivation: &self.derivation, ..self.model })
    }

    /// The bits that the core gives.
    pub fn results(&self) -> Signal {
        let remainder = remainder_step(&self.derivation).map(|step| &step.tap);
        bits_of(remainder.into_iter().chain([&self.estimate]))
    }

    /// The bits of its operands' taps.
    pub fn operand_bits(&self) -> Signal {
        bits_of(self.operands.iter().copied())
    }

    /// The bits that the core reads, and those that say that the stage's result is special.
    pub fn inputs(&self) -> Signal {
        let of_contract = self.contract().map(|contract| contract.operands()).unwrap_or_default();
        [self.operand_bits(), self.model.special.clone(), of_contract].concat()
    }

    /// States that the stage's result is no zero, infinity or NaN, so that its core counts.
    pub fn is_live(&self) -> String {
        smt::are_equal(self.model.special, &vec![Bit::Zero; self.model.special.len()])
    }

    /// States that the estimate is inside the contract about `exact`, and what else is proved of both.
    pub fn known(&self, exact: &Binary) -> String {
        let q = self.digits();
        let (error, ulp) = (q.minus(exact), Binary::power_of_two(self.estimate.lsb));
        let is_near = error.is_within(&self.error);
        match (&self.unit, self.contract()) {
            (Some(unit), Some(contract)) => {
                all_of([contract.conclusion_about(exact), unit.bounds(exact, &self.x())])
            }
            (Some(unit), None) => all_of([
                is_near,
                error.below(&ulp),
                ulp.multiple(-1).below(&error),
                unit.bounds(exact, &self.x()),
            ]),
            (None, _) => all_of([
                is_near,
                exact.is_within(&self.exact),
                Binary::constant(&self.binade()).at_most(&q),
            ]),
        }
    }

    /// States what the core assumes of its operands.
    pub fn assumptions(&self) -> String {
        let ranges = self.operands.iter().map(|tap| Binary::read(tap).is_within(&tap.range));
        let gaps =
            self.unit.iter().map(|unit| unit.gaps(&self.x(), &Binary::read(self.operands[0])));
        all_of(ranges.chain(gaps).chain(self.contract().map(|contract| contract.assumptions())))
    }

    /// The divisor, or the only operand.
    pub fn x(&self) -> Binary {
        Binary::read(self.operands[self.operands.len() - 1])
    }

    /// The greatest power of two that no exact result is below.
    pub fn binade(&self) -> Dyadic {
        Dyadic::pow2(leading(&self.exact.lo))
    }

    /// Returns `case` with this stage's proof and core in place of the formula's.
    pub fn case<'c>(&'c self, case: &ModelCase<'c>) -> ModelCase<'c> {
        let with_core = |function| ModelKind::Core(function, &self.derivation);
        ModelCase {
            proof: self.proof,
            kind: self.model.core.map_or(ModelKind::Plain, with_core),
            ..*case
        }
    }
}

/// Returns a product's tap and its error, and makes that error the claim of its derivation.
fn product_contract(derivation: &mut Derivation) -> (Tap, Interval) {
    let ([(_, x), (_, n)], step) =
        ([0, 1].map(|at| &derivation.operands[at]), &derivation.steps[0]);
    let is_square = (&x.signal, x.lsb) == (&n.signal, n.lsb);
    let product = Expr::symbol("x") * Expr::symbol(if is_square { "x" } else { "n" });
    let (tap, error) = (step.tap.clone(), shortened(&step.error));
    let bound = Bound { expr: Expr::symbol(&step.name) - product, range: error.clone() };
    derivation.claims = vec![(bound, error.clone())];
    (tap, error)
}

/// Describes a core as that of a unit of its own, on floats with the fraction bits of its `operands`.
fn as_unit(
    options: &Options,
    function: Function,
    operands: &[&Tap],
    error: &Interval,
) -> ExactResult {
    let bits = operands.iter().map(|tap| leading(&tap.range.lo) - tap.lsb).fold(1, i32::max);
    let Ok(Format::Float(mut float)) = "binary16".parse() else { unreachable!("it is a float") };
    float.fraction_bits = bits as u32;
    let format = Format::Float(float);
    let (ops, formats) = (vec![function.into()], vec![format]);
    let options = Options {
        ops,
        formats,
        formula: None,
        range: None,
        b_format: None,
        port_formats: None,
        ..options.clone()
    };
    let finest = end_lsbs(error).fold(-bits - 2, i32::min);
    ExactResult::new(&options, function, format, finest - 1)
}
