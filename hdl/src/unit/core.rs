//! From the operands' significands to the result's, ready to round.

use super::ending::{Ending, Grid};
use super::newton::{self, Carried};
use super::problem::{Problem, Residual, is_inverse, is_root};
use super::round::Unrounded;
use super::{goldschmidt, lookup, seed};
use crate::arith::Fixed;
use crate::bound::{Derivation, ErrorBudget, Errors, Estimate, Law, Unproved, Value, part};
use crate::graph::Wire;
use crate::options::Operation;
use quorad_tables::{Dyadic, Interval, Kernel};

/// How one operation is computed. The planner chooses it; building it proves it or fails.
#[derive(Clone, Debug)]
pub enum Recipe {
    /// Every result is stored.
    Lookup,
    Seeded {
        table: seed::SeedTable,
        refinement: Refinement,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refinement {
    /// The table gives the result; for a quotient, after one product.
    None,
    Newton {
        /// Steps that refine the inverse y, each doubling its bits.
        doublings: u32,
        /// Steps that then refine the result, each adding the bits of y.
        corrections: u32,
        /// Each residual comes exactly from the one before.
        carry: bool,
        /// Truncation error over method error in each step but the last.
        ratio: f64,
    },
    Goldschmidt {
        steps: u32,
        /// The part of the error budget that goes to truncations before the last.
        share: f64,
    },
}

impl Refinement {
    pub fn steps(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Newton { doublings, corrections, .. } => doublings + corrections,
            Self::Goldschmidt { steps, .. } => steps,
        }
    }

    /// Does the table hold the operation's own result, so that nothing follows it?
    pub fn table_is_result(self, op: Operation) -> bool {
        self == Self::None && op != Operation::Div
    }

    pub fn table_function(self, op: Operation) -> Kernel {
        match op {
            Operation::Sqrt if self == Self::None => Kernel::Sqrt,
            _ => seed_function(op),
        }
    }
}

pub fn seed_function(op: Operation) -> Kernel {
    if is_root(op) { Kernel::Rsqrt } else { Kernel::Recip }
}

/// The bits that address a table: the operand's fraction, and under a root whether it is doubled.
#[derive(Clone, Copy)]
pub struct Address<'g> {
    pub fraction: Wire<'g>,
    pub odd: Option<Wire<'g>>,
}

/// An estimate, and for a quotient perhaps a short cut to its residual.
#[derive(Clone)]
pub struct Refined<'g> {
    pub estimate: Estimate<'g>,
    pub carried: Option<Carried<'g>>,
}

impl<'g> From<Estimate<'g>> for Refined<'g> {
    fn from(estimate: Estimate<'g>) -> Self {
        Self { estimate, carried: None }
    }
}

impl<'g> Refined<'g> {
    pub fn residual(
        &self,
        problem: &Problem<'g>,
        tolerance: &Dyadic,
        derivation: &mut Derivation,
    ) -> Residual<'g> {
        let Some(carried) = &self.carried else {
            return problem.residual(&self.estimate, tolerance, derivation);
        };
        let (term, small) = (carried.residual(problem.x()), problem.residual_law(&self.estimate));
        Residual { term, small, inherited: 0.into() }
    }
}

/// The result's significand, and the error of the estimate behind it in units of its last place.
pub fn significand<'g>(
    problem: &Problem<'g>,
    address: Address<'g>,
    recipe: &Recipe,
    ending: &Ending,
    derivation: &mut Derivation,
) -> Result<(Unrounded<'g>, Interval), Unproved> {
    let op = problem.op();
    let Recipe::Seeded { table, refinement } = recipe else {
        let half = Dyadic::pow2(-1);
        return Ok((lookup::read(op, address, ending), Interval::new(-&half, half)));
    };
    let (lsb, window) = ending.target(op);
    let direct = refinement.table_is_result(op);
    let exact = if direct { problem.exact() } else { problem.inverse().exact() };
    let errors = Errors::new(&table.absolute_error(), &table.relative_error(), &exact);
    // The table may be that of a wider format in the same unit.
    let fraction = address.fraction.top(table.input_bits());
    let value =
        seed::evaluate(fraction.circuit, table, fraction, address.odd).within(&errors.range());
    let errors =
        if direct { Errors { absolute: table.absolute_error(), ..errors } } else { errors };
    let seed = derivation.seed("y0", table.describe(), value, errors, table.budget());

    let last = ErrorBudget::Final { lsb, window };
    let mut q = if direct {
        last.check(&seed.errors)?;
        (seed.stored.lsb == lsb).then_some(seed).ok_or(Unproved::OutsideWindow)?.into()
    } else {
        refine(problem, seed, *refinement, &last, derivation)?
    };
    let to_ulps = ending.bits as i32 + i32::from(is_inverse(op));
    let error = q.estimate.errors.absolute.scaled(to_ulps);
    let circuit = address.fraction.circuit;
    let (over, inexact) = match ending.grid {
        Grid::Faithful => (circuit.flag(false), circuit.flag(false)),
        Grid::Guarded => compare(problem, &q, derivation),
        Grid::Midpoint => {
            q = midpoint_above(q, lsb, derivation);
            // No result is a midpoint, so the remainder is never zero and its sign is enough.
            let remainder = negated_remainder(problem, &q, derivation);
            ((!remainder.is_negative()).named("too_high"), circuit.flag(true))
        }
    };
    let value = q.estimate.stored.scaled(i32::from(is_inverse(op)));
    let fraction = value.field(-(ending.bits as i32) - 1, 0);
    Ok((Unrounded { two: value.field(1, 2), fraction, over, inexact }, error))
}

fn refine<'g>(
    problem: &Problem<'g>,
    seed: Estimate<'g>,
    refinement: Refinement,
    last: &ErrorBudget,
    derivation: &mut Derivation,
) -> Result<Refined<'g>, Unproved> {
    let slack = last.slack(&Interval::zero())?;
    match refinement {
        Refinement::None => {
            problem.first_estimate("q0", &seed, last, derivation).map(Refined::from)
        }
        Refinement::Goldschmidt { steps, share } => {
            let tolerance = part(&slack, share / f64::from(2 * steps + 1));
            goldschmidt::refine(problem, seed, steps, &tolerance, last, derivation)
                .map(Refined::from)
        }
        Refinement::Newton { doublings, corrections, carry, ratio } => {
            let low = seed.errors.relative.hi.is_negative();
            let rough = ErrorBudget::Intermediate { ratio, least: slack.scaled(-3), low };
            let budget = |is_last: bool| if is_last { last } else { &rough };
            let (inverse, is_result) = (problem.inverse(), is_inverse(problem.op()));

            let mut y = Refined::from(seed);
            for i in 1..=doublings {
                let budget = budget(is_result && corrections == 0 && i == doublings);
                let (name, carry) = (format!("y{i}"), carry && is_result);
                y = newton::step(&name, &inverse, &y, None, carry, budget, derivation)?;
            }
            let mut q = match is_result {
                true => y.clone(),
                false => {
                    let budget = budget(corrections == 0);
                    problem.first_estimate("q0", &y.estimate, budget, derivation)?.into()
                }
            };
            for i in 1..=corrections {
                // An inverse's first correction is one more doubling.
                let y = (i > 1 || !is_result).then_some(&y.estimate);
                let (name, budget) = (format!("q{i}"), budget(i == corrections));
                q = newton::step(&name, problem, &q, y, carry, budget, derivation)?;
            }
            Ok(q)
        }
    }
}

/// The estimate plus half of its last place.
fn midpoint_above<'g>(mut q: Refined<'g>, lsb: i32, derivation: &mut Derivation) -> Refined<'g> {
    let offset = Dyadic::pow2(lsb - 1);
    let half = Value::constant(q.estimate.stored.circuit(), &offset);
    let law = Law::of(&q.estimate).plus("half a unit", half.bound());
    q.estimate = derivation.exact("midpoint", &q.estimate + &half, law);
    if let Some(carried) = &mut q.carried {
        carried.offset = &carried.offset + offset;
    }
    q
}

/// Whether the estimate is above the exact result, and whether it differs from it at all.
fn compare<'g>(
    problem: &Problem<'g>,
    q: &Refined<'g>,
    derivation: &mut Derivation,
) -> (Wire<'g>, Wire<'g>) {
    let remainder = negated_remainder(problem, q, derivation);
    let inexact = remainder.bits.any().described("not_exact", "the remainder is not zero");
    ((inexact & !remainder.is_negative()).named("too_high"), inexact)
}

/// q x - n, q^2 - x or x q^2 - 1, exactly. It is small, so only its low bits are computed, and
/// negating it makes it a product plus an addend: the multiplier's output needs no inverting.
fn negated_remainder<'g>(
    problem: &Problem<'g>,
    q: &Refined<'g>,
    derivation: &mut Derivation,
) -> Fixed<'g> {
    let exactly = Dyadic::zero();
    let Residual { term, small, inherited } = q.residual(problem, &exactly, derivation);
    derivation.cancel("remainder", -term, -(small + inherited), &exactly).stored
}
