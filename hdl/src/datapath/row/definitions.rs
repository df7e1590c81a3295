//! Defines softmax, RMSNorm and LayerNorm from the operators.
//!
//! A definition needs no error analysis of its own. But ranges alone cannot show that an element is
//! small beside its row's sum, so each definition states such facts with `within`.

use super::accumulator::RowShape;
use super::element::{Pick, Picked};
use super::gap::BelowMaximum;
use super::length::{Length, PerElement};
use super::scale::{OverBinade, PowerOfTwo, ScaledSum};
use super::squares::SumOfSquares;
use super::sum::RowSum;
use crate::datapath::analysis::Extended::{Infinity, MinusInfinity};
use crate::datapath::analysis::ValueRange;
use crate::datapath::formula::{Composition, FormulaRequest, Subformula};
use crate::datapath::operator::InputLeaf;
use crate::spec::{Builtin, Operation, Options, Refusal, RowOp, Smooth, Tree};
use crate::target::Device;
use quorad_tables::Dyadic;

/// A bound that involves a square root, or the binade of an inexact number, is widened by this factor.
const MARGIN: f64 = 1.01;

/// Lowers a row's function to operators, and shares out its error.
pub fn composition(options: &Options, op: RowOp) -> Result<Composition, Refusal> {
    let request = FormulaRequest::new(options, Operation::Row(op), options.formats[0]);
    let composition = request.defined_by(|x, leaf, divisor| {
        let row = RowOperands { x, leaf, divisor, shape: RowShape::of(options), options };
        match op {
            RowOp::Softmax => row.softmax(),
            RowOp::RmsNorm => row.rms_norm(),
            RowOp::LayerNorm if leaf.format.is_float() => row.layer_norm_of_floats(),
            RowOp::LayerNorm => row.layer_norm_of_fixed_point(),
        }
    });
    composition.map_err(|cause| Refusal::unproved_unit(options, format!("a part of it {cause}")))
}

/// A row of operands, of which `x` stands for each in turn.
struct RowOperands<'f, 'o> {
    x: Subformula<'f>,
    leaf: &'o InputLeaf,
    /// Each result must be divided by this, which is 1 or just below it.
    divisor: f64,
    shape: RowShape,
    options: &'o Options,
}

impl<'f> RowOperands<'f, '_> {
    /// The greatest element gives a power of about 1, and none gives more.
    fn softmax(&self) -> Subformula<'f> {
        let (x, maximum) = (self.x, self.pick(Pick::Greatest));
        let power = match self.leaf.format.is_float() {
            true => {
                x.dataflow.apply(BelowMaximum, &[x, maximum]).call(Builtin::Smooth(Smooth::Exp2))
            }
            false => (x - maximum).within(MinusInfinity, 0.0).call(Builtin::Smooth(Smooth::Exp)),
        };
        let total = self.sum(power).within(1.0 / MARGIN, Infinity);
        (power * (1.0 / total / self.divisor)).within(0.0, 1.0 / self.divisor)
    }

    fn rms_norm(&self) -> Subformula<'f> {
        let factor = self.mean_square(self.x, &self.divisor_squared()).call(Builtin::Rsqrt);
        self.normalized(self.pick(Pick::Same) * factor)
    }

    /// With n elements, the result is (n x - Σx) / sqrt(n Σx² - (Σx)² + n² ε). In fixed point, the terms
    /// that cancel are exact.
    fn layer_norm_of_fixed_point(&self) -> Subformula<'f> {
        let (x, n, sum) = (self.x, self.length(), self.sum(self.x));
        let spread = (n * self.sum(x * x) - sum * sum).within(0.0, Infinity);
        let radicand = spread + n * n * self.epsilon();
        let factor = (radicand * x.enclosed(self.divisor_squared().into())).call(Builtin::Rsqrt);
        self.normalized((n * self.pick(Pick::Same) - sum) * factor)
    }

    /// The result stays the same if the first element is taken from each. The mean is then at most
    /// √(n - 1) standard deviations from zero, so the variance is at least 1/n of the mean square, and
    /// only log2(n) bits can cancel. Everything is then divided by a power of two near the root mean
    /// square, after which it fits in fixed point.
    fn layer_norm_of_floats(&self) -> Subformula<'f> {
        let (shifted, one) = (self.x - self.pick(Pick::First), Dyadic::one());
        let (square, per_element) = (self.mean_square(shifted, &one), self.per_element(&one));
        let scaled = |x: Subformula<'f>, binade, of, lo: f64, hi: f64| {
            let range = ValueRange::new((lo * MARGIN).min(lo / MARGIN), hi * MARGIN);
            x.dataflow.apply(OverBinade { binade, range }, &[x, of])
        };
        let farthest = 2.0 * self.longest().sqrt();

        let element = scaled(shifted, PowerOfTwo::Root, square, -farthest, farthest);
        let sum = ScaledSum { shape: self.shape, most: 2.0 * MARGIN * MARGIN };
        let sum = self.x.dataflow.apply(sum, &[shifted, square, per_element]);
        let mean = sum * scaled(per_element, PowerOfTwo::Own, per_element, 1.0, 2.0);
        let mean = mean.within(-2.0 * MARGIN, 2.0 * MARGIN);
        let variance = scaled(square, PowerOfTwo::Even, square, 1.0, 4.0) - mean * mean;
        let variance = variance.within(1.0 / (MARGIN * self.longest()), Infinity);
        let deviation = (element - mean).within(-farthest * MARGIN, farthest * MARGIN);
        self.normalized(deviation * (variance.call(Builtin::Rsqrt) / self.divisor))
    }

    /// The mean of the squares plus epsilon, all times `factor`. A floating-point adder for epsilon
    /// alone would cost more than one more term in each transfer.
    fn mean_square(&self, x: Subformula<'f>, factor: &Dyadic) -> Subformula<'f> {
        let mean = |sum: Subformula<'f>| sum * self.per_element(factor);
        let is_plain = self.options.epsilon().0.digits == 0;
        match self.leaf.format.is_float() {
            true if is_plain => mean(x.apply(SumOfSquares(self.shape))),
            false if is_plain => mean(self.sum(x * x)),
            true => {
                let of_transfer = self.epsilon() * f64::from(self.shape.lanes);
                mean(x.dataflow.apply(SumOfSquares(self.shape), &[x, of_transfer]))
            }
            false => mean(self.sum(x * x)) + self.epsilon() * x.enclosed(factor.clone().into()),
        }
    }

    /// The squares of a norm's results add up to at most n.
    fn normalized(&self, y: Subformula<'f>) -> Subformula<'f> {
        let farthest = self.longest().sqrt() * MARGIN / self.divisor;
        y.within(-farthest, farthest)
    }

    fn sum(&self, term: Subformula<'f>) -> Subformula<'f> {
        term.apply(RowSum(self.shape))
    }

    fn pick(&self, pick: Pick) -> Subformula<'f> {
        self.x.apply(Picked { pick, leaf: self.leaf.clone(), lanes: self.shape.lanes })
    }

    fn length(&self) -> Subformula<'f> {
        match self.shape.transfers {
            1 => self.x.number(self.longest()),
            _ => self.x.apply(Length(self.shape)),
        }
    }

    fn per_element(&self, factor: &Dyadic) -> Subformula<'f> {
        let table = PerElement { shape: self.shape, factor: factor.clone() };
        match self.shape.transfers > 1 && table.suits(&Device::for_options(self.options)) {
            true => self.x.apply(table),
            false => self.x.enclosed(factor.clone().into()) / self.length(),
        }
    }

    fn divisor_squared(&self) -> Dyadic {
        Dyadic::from_f64(self.divisor) * Dyadic::from_f64(self.divisor)
    }

    fn longest(&self) -> f64 {
        self.shape.elements().into()
    }

    fn epsilon(&self) -> Subformula<'f> {
        self.x.dataflow.evaluated(&Tree::Literal(self.options.epsilon().0)).expect("it is a number")
    }
}
