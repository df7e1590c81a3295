//! Evaluates a formula with more and more bits, until its value is settled.

use super::arithmetic::Arithmetic;
use super::doubles::Doubles;
use super::grid::Grid;
use super::interval::{Intervals, Real, Value};
use super::wide::Wide;
use crate::spec::{Builtin, Format, Formula, Operator, Smooth, Tree};
use std::cell::Cell;

/// The last has room for a cancellation of the fourth order at the least number of binary32.
const WIDER: [Wide; 2] =
    [Wide { bits: 128, tie_bits: None }, Wide { bits: 768, tie_bits: Some(600) }];

pub struct Enclosure {
    pub value: Value<f64>,
    /// Some value on the way could not be told from a double, and was taken to be that.
    pub is_tied: bool,
}

struct Walk<A> {
    intervals: Intervals<A>,
    x: f64,
    is_tied: Cell<bool>,
}

/// `None` if no bounds were found that `settles` accepts.
pub fn enclose(tree: &Tree, x: f64, settles: impl Fn([f64; 2]) -> bool) -> Option<Enclosure> {
    let is_settled = |own: &Enclosure| match own.value {
        Value::Special(_) => true,
        Value::Within(bounds) => settles(bounds),
    };
    let wider = || WIDER.into_iter().find_map(|wide| walk(wide, tree, x).filter(is_settled));
    walk(Doubles, tree, x).filter(is_settled).or_else(wider)
}

/// How far [`exact_value`] may be from the truth.
pub const VALUE_RESOLUTION_ULP: f64 = Grid::RESOLUTION;

/// A double that rounds to `result` as the formula's value at `x` does, in every mode. `None` if
/// the value cannot be found.
pub fn exact_value(formula: &Formula, x: f64, result: Format) -> Option<f64> {
    let grid = Grid::plain(result);
    Some(match enclose(formula.tree(), x, |bounds| grid.rounds_alike(bounds))?.value {
        Value::Special(special) => special,
        Value::Within(bounds) => grid.representative(bounds),
    })
}

fn walk<A: Arithmetic>(arithmetic: A, tree: &Tree, x: f64) -> Option<Enclosure> {
    let walk = Walk { intervals: Intervals(arithmetic), x, is_tied: Cell::new(false) };
    let value = match walk.value(tree)? {
        Value::Special(special) => Value::Special(special),
        Value::Within([low, high]) => Value::Within([A::doubles(&low)[0], A::doubles(&high)[1]]),
    };
    Some(Enclosure { value, is_tied: walk.is_tied.get() })
}

impl<A: Arithmetic> Walk<A> {
    fn tied(&self, value: Real<A>) -> Real<A> {
        let Value::Within(bounds) = &value else { return value };
        let Some(double) = self.intervals.0.tie(bounds) else { return value };
        self.is_tied.set(true);
        Intervals::<A>::exactly(double)
    }

    fn value(&self, tree: &Tree) -> Option<Real<A>> {
        let arithmetic = &self.intervals.0;
        Some(self.tied(match tree {
            Tree::X => Intervals::<A>::exactly(self.x),
            Tree::Pi => Value::Within(arithmetic.pi()),
            Tree::Literal(literal) => Intervals::<A>::within(arithmetic.literal(literal)),
            Tree::Negation(inner) => Intervals::<A>::negate(&self.value(inner)?),
            Tree::Binary(operator, both) => {
                self.binary(*operator, &self.value(&both[0])?, &self.value(&both[1])?)?
            }
            Tree::Call(builtin, argument) => self.call(*builtin, &self.value(argument)?)?,
        }))
    }

    fn binary(&self, operator: Operator, a: &Real<A>, b: &Real<A>) -> Option<Real<A>> {
        let (of, negate, max) = (&self.intervals, Intervals::<A>::negate, Intervals::<A>::max);
        match operator {
            Operator::Add => Some(of.add(a, b)),
            Operator::Subtract => Some(of.add(a, &negate(b))),
            Operator::Multiply => of.multiply(a, b),
            Operator::Divide => of.divide(a, b),
            Operator::Max => Some(max(a, b)),
            Operator::Min => Some(negate(&max(&negate(a), &negate(b)))),
            Operator::Power => of.power(a, b, |base| {
                of.smooth(Smooth::Exp2, &of.multiply(b, &of.smooth(Smooth::Log2, base)?)?)
            }),
        }
    }

    /// The activations are written so that nothing cancels in their tails.
    fn call(&self, builtin: Builtin, t: &Real<A>) -> Option<Real<A>> {
        let (of, exactly) = (&self.intervals, Intervals::<A>::exactly);
        let negated = Intervals::<A>::negate(t);
        let logistic_divisor = || Some(of.add(&exactly(1.0), &of.smooth(Smooth::Exp, &negated)?));
        match builtin {
            Builtin::Smooth(function) => of.smooth(function, t),
            Builtin::Abs => Some(Intervals::<A>::abs(t)),
            Builtin::Relu => Some(Intervals::<A>::max(t, &exactly(0.0))),
            Builtin::Sqrt => of.sqrt(t),
            Builtin::Rsqrt => of.divide(&exactly(1.0), &of.sqrt(t)?),
            Builtin::Tan => {
                let [sine, cosine] = [Smooth::Sin, Smooth::Cos].map(|own| of.smooth(own, t));
                of.divide(&sine?, &self.tied(cosine?))
            }
            Builtin::Sigmoid => of.divide(&exactly(1.0), &logistic_divisor()?),
            Builtin::Silu | Builtin::Gelu if *t == Value::Special(f64::NEG_INFINITY) => {
                Some(exactly(-0.0))
            }
            Builtin::Silu => of.divide(t, &logistic_divisor()?),
            Builtin::Gelu => {
                let scaled = of.multiply(&negated, &of.sqrt(&exactly(0.5))?)?;
                of.multiply(&of.multiply(t, &exactly(0.5))?, &of.smooth(Smooth::Erfc, &scaled)?)
            }
        }
    }
}
