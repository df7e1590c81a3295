//! What intervals need of the numbers at their ends.

use crate::spec::Smooth;

/// Two bounds. They are equal if the value is exact, and otherwise it lies strictly between them.
pub type Bounds<A> = [<A as Arithmetic>::Number; 2];

/// Operands are finite. The four operations and the root are rounded down and up.
pub trait Arithmetic {
    type Number: Clone + PartialOrd;

    /// Of any double but a NaN.
    fn number(value: f64) -> Self::Number;
    /// The doubles around a number, which may be infinite.
    fn doubles(number: &Self::Number) -> [f64; 2];
    fn negate(number: &Self::Number) -> Self::Number;

    fn pi(&self) -> Bounds<Self>;
    fn add(&self, a: &Self::Number, b: &Self::Number) -> Bounds<Self>;
    fn multiply(&self, a: &Self::Number, b: &Self::Number) -> Bounds<Self>;
    fn divide(&self, a: &Self::Number, b: &Self::Number) -> Bounds<Self>;
    fn sqrt(&self, a: &Self::Number) -> Bounds<Self>;
    /// Inside the function's domain, or at an infinity for `atan`. `None` if it cannot tell.
    fn call(&self, function: Smooth, a: &Self::Number) -> Option<Bounds<Self>>;
}
