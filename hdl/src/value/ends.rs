//! Defines the operations that interval arithmetic needs on the numbers at an interval's ends.
//! `doubles.rs` implements them quickly on doubles, and `wide.rs` on floats of any precision.

use crate::spec::Smooth;

/// Two bounds. They are equal if the value is exact, and otherwise it lies strictly between them.
pub type Bounds<N> = [N; 2];

/// A number at one end of an interval. It can be made from any double but a NaN.
///
/// An operation that returns [`Bounds`] takes finite operands, and gives its result rounded down
/// and rounded up.
pub trait IntervalEnd: Clone + PartialOrd + From<f64> {
    /// Returns the doubles at or below and at or above the number. Either may be infinite.
    fn doubles(&self) -> Bounds<f64>;
    fn negated(&self) -> Self;
    /// The integer at or below the number. An infinity stays as it is.
    fn floor(&self) -> Self;

    fn pi() -> Bounds<Self>;
    fn sum(&self, other: &Self) -> Bounds<Self>;
    fn product(&self, other: &Self) -> Bounds<Self>;
    fn quotient(&self, divisor: &Self) -> Bounds<Self>;
    fn square_root(&self) -> Bounds<Self>;
    /// Bounds a function at a point of its domain, or `atan` at an infinity. Returns `None` if it
    /// cannot.
    fn apply(&self, function: Smooth) -> Option<Bounds<Self>>;

    /// Returns the number as a double, if a double holds it exactly. Adding +0 turns -0 into +0.
    fn as_double(&self) -> Option<f64> {
        let [low, high] = self.doubles();
        (low == high).then_some(low + 0.0)
    }

    /// Returns the number as a double, if it is zero or infinite.
    fn as_special(&self) -> Option<f64> {
        self.as_double().filter(|double| *double == 0.0 || double.is_infinite())
    }

    fn smaller(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    fn larger(self, other: Self) -> Self {
        if self > other { self } else { other }
    }
}

/// Returns the bounds of a value that is known exactly.
pub fn exact_bounds<N: IntervalEnd>(value: f64) -> Bounds<N> {
    [value; 2].map(N::from)
}

/// Returns the bounds of -x, given those of x.
pub fn negated_bounds<N: IntervalEnd>([low, high]: &Bounds<N>) -> Bounds<N> {
    [high.negated(), low.negated()]
}
