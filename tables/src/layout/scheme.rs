//! The truncated datapath that evaluates a polynomial, bit for bit.

use super::last_sum::LastSum;
use crate::kernel::Kernel;

/// One segment's `c0`, `c1` and `c2`, each in units of its own last bit; zero above the degree.
pub(crate) type Coefficients = [i64; 3];

/// `sum = coefficient ± offset * inner`, where `inner` is the next step's sum. All are unsigned,
/// and each width counts fraction bits. The last step is its coefficient alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SchemeStep {
    pub coefficient_bits: u32,
    /// The product is truncated to this, which is at least `coefficient_bits`.
    pub sum_bits: u32,
    /// The offset is truncated to this, which is at most the operand's.
    pub offset_bits: u32,
    pub subtracts: bool,
}

/// How a polynomial in `x`, the fraction's offset in its segment, is evaluated: by Horner's rule,
/// as in `c0 - x*(c1 - x*c2)`, or with a squarer, as in `c0 - x*c1 + x^2*c2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    pub input_bits: u32,
    /// The first step's sum is truncated to this.
    pub output_bits: u32,
    /// One for each coefficient, `c0` first.
    pub steps: Vec<SchemeStep>,
    /// With a squarer, the fraction bits that it keeps, at most twice those of the second step's
    /// offset, which it squares. That step's product then goes to the first sum, not to its own.
    pub square_bits: Option<u32>,
}

impl SchemeStep {
    /// Whether step `j` subtracts: where the Taylor coefficients of `kernel` change sign.
    pub(crate) fn subtracts(kernel: Kernel, j: usize) -> bool {
        kernel.falls(j as u32) != kernel.falls(j as u32 + 1)
    }
}

impl Scheme {
    pub fn degree(&self) -> usize {
        self.steps.len() - 1
    }

    /// Whether `c_j x^j` counts negatively in the result.
    pub fn is_negative(&self, j: usize) -> bool {
        self.steps[..j].iter().fold(false, |negative, step| negative ^ step.subtracts)
    }

    /// What step `j` adds to its coefficient, in units of its sum.
    fn product(&self, j: usize, coefficients: &Coefficients, offset: u128) -> i64 {
        let (step, Some(next)) = (&self.steps[j], self.steps.get(j + 1)) else { return 0 };
        if j == 1 && self.square_bits.is_some() {
            return 0;
        }
        let product = self.offset(j, offset) * i128::from(self.sum(j + 1, coefficients, offset));
        let product = cut(product, step.offset_bits + next.sum_bits, step.sum_bits) as i64;
        if step.subtracts { -product } else { product }
    }

    /// The offset as step `j` reads it.
    pub(crate) fn offset(&self, j: usize, offset: u128) -> i128 {
        (offset >> (self.input_bits - self.steps[j].offset_bits)) as i128
    }

    /// What a squarer's product adds to the first sum.
    fn square_term(&self, c2: i64, offset: u128) -> i64 {
        let (Some(bits), [first, second, last]) = (self.square_bits, &self.steps[..]) else {
            return 0;
        };
        let square = cut(self.offset(1, offset).pow(2), 2 * second.offset_bits, bits);
        let product = cut(square * i128::from(c2), bits + last.sum_bits, first.sum_bits) as i64;
        if self.is_negative(2) { -product } else { product }
    }

    /// Step `j`'s sum, in its own units.
    pub(crate) fn sum(&self, j: usize, coefficients: &Coefficients, offset: u128) -> i64 {
        let step = &self.steps[j];
        (coefficients[j] << (step.sum_bits - step.coefficient_bits))
            + self.product(j, coefficients, offset)
    }

    /// Everything but `c0`, in units of the first sum.
    pub(crate) fn tail(&self, coefficients: &Coefficients, offset: u128) -> i64 {
        self.product(0, coefficients, offset) + self.square_term(coefficients[2], offset)
    }

    pub(crate) fn last_sum(&self) -> LastSum {
        let SchemeStep { coefficient_bits, sum_bits, .. } = self.steps[0];
        LastSum {
            constant_bits: coefficient_bits,
            tail_bits: sum_bits,
            output_bits: self.output_bits,
        }
    }

    pub(crate) fn result(&self, c0: i64, tail: i64) -> i64 {
        self.last_sum().result(c0, tail)
    }

    /// Whether no inner sum goes below zero, which the unsigned hardware could not hold.
    pub(crate) fn is_unsigned(&self, coefficients: &Coefficients, last_offset: u128) -> bool {
        (1..self.steps.len())
            .all(|j| coefficients[j] >= 0 && self.sum(j, coefficients, last_offset) >= 0)
    }
}

/// A number of `bits` fraction bits, rounded down to `kept`.
pub(crate) fn cut(units: i128, bits: u32, kept: u32) -> i128 {
    if bits >= kept { units >> (bits - kept) } else { units << (kept - bits) }
}
