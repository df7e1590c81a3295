//! Defines softmax, RMSNorm and LayerNorm from the operators.
//!
//! A definition needs no error analysis of its own. But ranges alone cannot show that an element is
//! small beside its row's sum, so each definition states such facts with `within`.

use super::accumulator::RowShape;
use super::element::{Length, Pick, Picked};
use super::gap::BelowMaximum;
use super::scale::{Binade, OverBinade, ScaledSum};
use super::sum::RowSum;
use crate::datapath::analysis::Extended::{self, Infinity, MinusInfinity};
use crate::datapath::analysis::ValueRange;
use crate::datapath::formula::{Composition, FormulaRequest, Subformula};
use crate::datapath::operator::{ConstantLeaf, InputLeaf};
use crate::spec::{Builtin, Conflict, Operation, Options, RowOp, Smooth, Subnormals, Tree};
use crate::value::constant;

/// A bound that involves a square root, or the binade of an inexact number, is widened by this factor.
const MARGIN: f64 = 1.01;

/// Lowers a row's function to operators, and shares out its error.
pub fn composition(options: &Options, op: RowOp) -> Result<Composition, Conflict> {
    let request = FormulaRequest::new(options, Operation::Row(op), options.formats[0]);
    let composition = request.defined_by(|x, leaf| {
        let row = Row { x, leaf, shape: RowShape::of(options), options };
        match op {
            RowOp::Softmax => row.softmax(),
            RowOp::RmsNorm => row.rms_norm(),
            RowOp::LayerNorm if leaf.format.is_float() => row.layer_norm_of_floats(),
            RowOp::LayerNorm => row.layer_norm_of_fixed_point(),
        }
    });
    // The usual cause is that flushing leaves no room for an absolute error.
    composition.map_err(|cause| Conflict {
        cause: format!(
            "no {} result can be proved, because a part of {} {cause}",
            options.accuracy, options.ops[0]
        ),
        fixes: vec![options.with(|o| o.subnormals = Subnormals::Keep)],
    })
}

/// A row of operands, of which `x` stands for each in turn.
struct Row<'f, 'o> {
    x: Subformula<'f>,
    leaf: &'o InputLeaf,
    shape: RowShape,
    options: &'o Options,
}

impl<'f> Row<'f, '_> {
    /// The greatest element gives a power of 1, and none gives more.
    fn softmax(&self) -> Subformula<'f> {
        let power = self.below_maximum().call(Builtin::Smooth(Smooth::Exp));
        let total = within(self.sum(power), 1.0, self.longest());
        within(power * (1.0 / total), 0.0, 1.0)
    }

    fn rms_norm(&self) -> Subformula<'f> {
        let factor = self.mean_square(self.x).call(Builtin::Rsqrt);
        self.normalized(self.pick(Pick::Same) * factor)
    }

    /// With n elements, the result is (n x - Σx) / sqrt(n Σx² - (Σx)² + n² ε). In fixed point, the terms
    /// that cancel are exact.
    fn layer_norm_of_fixed_point(&self) -> Subformula<'f> {
        let (x, n, sum) = (self.x, self.length(), self.sum(self.x));
        let spread = within(n * self.sum(x * x) - sum * sum, 0.0, Infinity);
        let factor = (spread + n * n * self.epsilon()).call(Builtin::Rsqrt);
        self.normalized((n * self.pick(Pick::Same) - sum) * factor)
    }

    /// The result stays the same if the first element is taken from each. The mean is then at most
    /// √(n - 1) standard deviations from zero, so the variance is at least 1/n of the mean square, and
    /// only log2(n) bits can cancel. Everything is then divided by a power of two near the root mean
    /// square, after which it fits in fixed point.
    fn layer_norm_of_floats(&self) -> Subformula<'f> {
        let shifted = self.x - self.pick(Pick::First);
        let (square, per_element) = (self.mean_square(shifted), 1.0 / self.length());
        let scaled = |x: Subformula<'f>, binade, of, lo: f64, hi: f64| {
            let range = ValueRange::new(lo.min(lo * MARGIN).min(lo / MARGIN), hi * MARGIN);
            x.dataflow.apply(OverBinade { binade, range }, &[x, of])
        };
        let farthest = 2.0 * self.longest().sqrt();

        let element = scaled(shifted, Binade::Root, square, -farthest, farthest);
        let sum = ScaledSum { shape: self.shape, most: 2.0 * MARGIN * MARGIN };
        let sum = self.x.dataflow.apply(sum, &[shifted, square, per_element]);
        let mean = sum * scaled(per_element, Binade::Own, per_element, 1.0, 2.0);
        let mean = within(mean, -2.0 * MARGIN, 2.0 * MARGIN);
        let variance = scaled(square, Binade::Even, square, 1.0, 4.0) - mean * mean;
        let variance = within(variance, 1.0 / (MARGIN * self.longest()), Infinity);
        let deviation = within(element - mean, -farthest * MARGIN, farthest * MARGIN);
        self.normalized(deviation * variance.call(Builtin::Rsqrt))
    }

    /// The mean of the squares, plus epsilon.
    fn mean_square(&self, x: Subformula<'f>) -> Subformula<'f> {
        let mean = self.sum(x * x) * (1.0 / self.length());
        if self.options.epsilon().0.digits == 0 { mean } else { mean + self.epsilon() }
    }

    /// The squares of a norm's results add up to at most n.
    fn normalized(&self, y: Subformula<'f>) -> Subformula<'f> {
        let farthest = self.longest().sqrt() * MARGIN;
        within(y, -farthest, farthest)
    }

    fn below_maximum(&self) -> Subformula<'f> {
        let (x, maximum) = (self.x, self.pick(Pick::Greatest));
        match self.leaf.format.is_float() {
            true => x.dataflow.apply(BelowMaximum, &[x, maximum]),
            false => within(x - maximum, MinusInfinity, 0.0),
        }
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

    fn longest(&self) -> f64 {
        self.shape.elements().into()
    }

    fn epsilon(&self) -> Subformula<'f> {
        let value = constant(&Tree::Literal(self.options.epsilon().0), ConstantLeaf::BITS);
        self.x.dataflow.constant(value.expect("it is a number"))
    }
}

/// The same number, which the caller knows to lie from `lo` to `hi` unless it is a NaN.
fn within(x: Subformula<'_>, lo: impl Into<Extended>, hi: impl Into<Extended>) -> Subformula<'_> {
    x.assuming(x.vertex().values.within(&ValueRange::new(lo, hi)))
}
