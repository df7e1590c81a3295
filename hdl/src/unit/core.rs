//! From the operands' significands to the result's, ready to round.

use super::ending::{Ending, Grid};
use super::estimate::{Errors, Estimate, Goal, part};
use super::ledger::Ledger;
use super::newton::{self, Refined};
use super::problem::{Problem, exact_range, is_inverse, is_root};
use super::round::Unrounded;
use super::{goldschmidt, lookup, seed};
use crate::arith::{Fixed, Sum};
use crate::graph::Wire;
use crate::options::Operation;
use crate::proof::Truncation;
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

/// The result's significand, and the error of the estimate behind it in units of its last place.
/// `None` if the recipe cannot be proved accurate enough.
pub fn significand<'g>(
    problem: &Problem<'g>,
    address: Address<'g>,
    recipe: &Recipe,
    ending: &Ending,
    ledger: &mut Ledger,
) -> Option<(Unrounded<'g>, Interval)> {
    let op = problem.op();
    let Recipe::Seeded { table, refinement } = recipe else {
        let half = Dyadic::pow2(-1);
        return Some((lookup::read(op, address, ending), Interval::new(-&half, half)));
    };
    let (lsb, window) = ending.target(op);
    let direct = refinement.table_is_result(op);
    let exact = exact_range(if direct { op } else { problem.inverse().op() });
    let errors = Errors::new(table.absolute_error(), table.relative_error(), &exact);
    // The table may be that of a wider format in the same unit.
    let fraction = address.fraction.top(table.input_bits());
    let value = seed::evaluate(fraction.circuit, table, fraction, address.odd);
    let seed = Estimate { name: "y0".to_owned(), value: value.within(&errors.range()), errors };
    ledger
        .record(("y0", &table.describe()), &seed.value, table.budget(), &table.absolute_error())
        .stands_for = seed.errors.quantity();

    let mut q = if direct {
        let errors = Errors { absolute: table.absolute_error(), ..seed.errors };
        let fits = seed.value.lsb == lsb && window.strictly_contains(&errors.absolute);
        fits.then_some(Estimate { errors, ..seed })?.into()
    } else {
        refine(problem, seed, *refinement, &Goal::Final { lsb, window }, ledger)?
    };
    let to_ulps = ending.bits as i32 + i32::from(is_inverse(op));
    let error = q.estimate.errors.absolute.scaled(to_ulps);
    let circuit = address.fraction.circuit;
    let (over, inexact) = match ending.grid {
        Grid::Faithful => (circuit.flag(false), circuit.flag(false)),
        Grid::Guarded => compare(problem, &q, ledger),
        Grid::Midpoint => {
            q = midpoint_above(q, lsb, ledger);
            // No result is a midpoint, so the remainder is never zero and its sign is enough.
            let remainder = negated_remainder(problem, &q, ledger);
            ((!remainder.is_negative()).named("too_high"), circuit.flag(true))
        }
    };
    let value = q.estimate.value.scaled(i32::from(is_inverse(op)));
    let fraction = value.field(-(ending.bits as i32) - 1, 0);
    Some((Unrounded { two: value.field(1, 2), fraction, over, inexact }, error))
}

fn refine<'g>(
    problem: &Problem<'g>,
    seed: Estimate<'g>,
    refinement: Refinement,
    last: &Goal,
    ledger: &mut Ledger,
) -> Option<Refined<'g>> {
    let budget = last.slack(&Interval::zero())?;
    match refinement {
        Refinement::None => problem.first_step(&seed, "q0").settle(last, ledger).map(Refined::from),
        Refinement::Goldschmidt { steps, share } => {
            let tolerance = part(&budget, share / f64::from(2 * steps + 1));
            goldschmidt::refine(problem, seed, steps, &tolerance, last, ledger).map(Refined::from)
        }
        Refinement::Newton { doublings, corrections, carry, ratio } => {
            let low = seed.errors.relative.hi.is_negative();
            let rough = Goal::Intermediate { ratio, least: budget.scaled(-3), low };
            let goal = |is_last: bool| if is_last { last } else { &rough };
            let (inverse, is_result) = (problem.inverse(), is_inverse(problem.op()));

            let mut y = Refined::from(seed);
            for index in 1..=doublings {
                let goal = goal(is_result && corrections == 0 && index == doublings);
                let (name, carry) = (format!("y{index}"), carry && is_result);
                y = newton::step(&inverse, (&y, &y.estimate), &name, goal, carry, ledger)?;
            }
            let mut q = match is_result {
                true => y.clone(),
                false => {
                    let first = problem.first_step(&y.estimate, "q0");
                    first.settle(goal(corrections == 0), ledger)?.into()
                }
            };
            for index in 1..=corrections {
                let (name, goal) = (format!("q{index}"), goal(index == corrections));
                q = newton::step(problem, (&q, &y.estimate), &name, goal, carry, ledger)?;
            }
            Some(q)
        }
    }
}

/// The estimate plus half of its last place.
fn midpoint_above<'g>(mut q: Refined<'g>, lsb: i32, ledger: &mut Ledger) -> Refined<'g> {
    let (half, estimate) = (Dyadic::pow2(lsb - 1), &mut q.estimate);
    estimate.value = Sum::of(&estimate.value).offset(&half).exact();
    estimate.errors = estimate.errors.plus(&Interval::point(half.clone()));
    let below = std::mem::replace(&mut estimate.name, "midpoint".to_owned());
    let formula = format!("{below} + 2^{}", lsb - 1);
    let entry = ledger.record(
        ("midpoint", &formula),
        &estimate.value,
        Vec::new(),
        &estimate.errors.absolute,
    );
    let (omitted, bias, rounding) = (Interval::zero(), Dyadic::zero(), Interval::zero());
    entry.truncation = Some(Truncation { omitted, bias, cut: lsb - 1, rounding });
    entry.stands_for = estimate.errors.quantity();
    entry.definition = format!("{below} + 1b{}", lsb - 1);
    if let Some(carried) = &mut q.carried {
        carried.offset = &carried.offset + half;
    }
    q
}

/// Whether the estimate is above the exact result, and whether it differs from it at all.
fn compare<'g>(
    problem: &Problem<'g>,
    q: &Refined<'g>,
    ledger: &mut Ledger,
) -> (Wire<'g>, Wire<'g>) {
    let remainder = negated_remainder(problem, q, ledger);
    let inexact = remainder.bits.any().described("not_exact", "the remainder is not zero");
    ((inexact & !remainder.is_negative()).named("too_high"), inexact)
}

/// q x - n, q^2 - x or x q^2 - 1, exactly. It is small, so only its low bits are computed, and
/// negating it makes it a product plus an addend: the multiplier's output needs no inverting.
fn negated_remainder<'g>(problem: &Problem<'g>, q: &Refined<'g>, ledger: &mut Ledger) -> Fixed<'g> {
    let (sum, formula) = match &q.carried {
        Some(carried) => carried.residual(problem.x()),
        None => {
            let (sum, formula, _) = problem.residual_sum(&q.estimate, &Dyadic::zero(), ledger);
            (sum, formula)
        }
    };
    let sum = -sum.within(&problem.residual_range(&q.estimate.errors));
    let (remainder, _) =
        ledger.round(("remainder", &format!("-({formula})")), sum, &Dyadic::zero());
    problem.explain_residual(&q.estimate.name, true, ledger);
    remainder
}
