//! Defines the widths and truncations with which hardware evaluates a polynomial, and computes the
//! same result bit for bit.
//!
//! Every polynomial table has a [`Scheme`], whichever fitter chose its coefficients. The
//! coefficients are passed as a list of integers, `c0` first, each in units of its own last bit.

use super::last_sum::LastSum;
use crate::exact::Dyadic;
use crate::kernel::{COARSE_BITS, FINE_BITS};

/// A kernel is enclosed to this many bits more than the widest sum has.
const KERNEL_GUARD_BITS: u32 = 16;

/// One step of Horner's rule: `sum = coefficient ± offset * inner`, where `inner` is the next
/// step's sum. The outermost step, that of `c0`, gives the result. The innermost is its coefficient
/// alone. Each width counts fraction bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SchemeStep {
    pub coefficient_bits: u32,
    /// How many fraction bits the product and the sum keep. It is at least `coefficient_bits`.
    pub sum_bits: u32,
    /// How many fraction bits of the offset this step uses. It is at most the scheme's `input_bits`.
    pub offset_bits: u32,
    pub subtracts: bool,
}

/// How a polynomial in `x`, the operand's offset in its segment, is evaluated. That is by Horner's
/// rule, as in `c0 - x*(c1 - x*c2)`, or for a quadratic with a squarer, as in `c0 - x*c1 + x^2*c2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    /// The fraction bits of the offset.
    pub input_bits: u32,
    /// How many fraction bits the result keeps.
    pub output_bits: u32,
    /// One for each coefficient, `c0` first.
    pub steps: Vec<SchemeStep>,
    /// If this is set, the form is `c0 ± x*c1 ± x^2*c2`. The squarer reads `steps[1].offset_bits`
    /// fraction bits of x, and x^2 keeps this many, which is at most twice as many.
    pub square_bits: Option<u32>,
    /// If this is set, a step that subtracts the product p gives floor(c - p), and otherwise
    /// c - floor(p).
    pub is_fused: bool,
}

impl Scheme {
    /// Horner's rule, with each product truncated.
    pub fn horner(input_bits: u32, output_bits: u32, steps: Vec<SchemeStep>) -> Self {
        Self { input_bits, output_bits, steps, square_bits: None, is_fused: false }
    }

    pub fn degree(&self) -> usize {
        self.steps.len() - 1
    }

    /// To how many bits a fit and its proof enclose the kernel.
    pub(crate) fn kernel_bits(&self) -> u32 {
        (self.steps[0].sum_bits + KERNEL_GUARD_BITS).clamp(COARSE_BITS, FINE_BITS)
    }

    /// What step `j`'s sum is called, in a listing and in hardware. It is only for j ≥ 1.
    pub fn inner_name(j: usize) -> String {
        if j == 1 { "slope".into() } else { format!("inner{j}") }
    }

    /// Whether `c_j x^j` counts negatively in the result.
    pub fn is_negative(&self, j: usize) -> bool {
        self.steps[..j].iter().fold(false, |negative, step| negative ^ step.subtracts)
    }

    /// The signed coefficient of `x^j` that the stored integer `units` stands for.
    pub fn term(&self, j: usize, units: i64) -> Dyadic {
        let signed = if self.is_negative(j) { -units } else { units };
        Dyadic::new(signed, -(self.steps[j].coefficient_bits as i32))
    }

    /// Returns the offset, truncated to the width that step `j` reads.
    pub(crate) fn offset(&self, j: usize, offset: u128) -> i128 {
        (offset >> (self.input_bits - self.steps[j].offset_bits)) as i128
    }

    /// What step `j` adds to its coefficient, in units of its sum, given the next step's sum.
    fn product(&self, j: usize, inner: i64, offset: u128) -> i64 {
        let (step, Some(next)) = (&self.steps[j], self.steps.get(j + 1)) else { return 0 };
        let product = self.offset(j, offset) * i128::from(inner);
        let truncated = |units| cut(units, step.offset_bits + next.sum_bits, step.sum_bits) as i64;
        match (step.subtracts, self.is_fused) {
            // With a squarer, the x^2 term is added to the outermost sum instead.
            _ if j == 1 && self.square_bits.is_some() => 0,
            (false, _) => truncated(product),
            (true, false) => -truncated(product),
            (true, true) => truncated(-product),
        }
    }

    /// Step `j`'s sum, in its own units, given the next step's.
    fn sum(&self, j: usize, coefficients: &[i64], inner: i64, offset: u128) -> i64 {
        let step = &self.steps[j];
        (coefficients[j] << (step.sum_bits - step.coefficient_bits))
            + self.product(j, inner, offset)
    }

    /// Returns bounds on step `j`'s sum, in its own units, for every offset up to `last_offset`.
    /// Working outward from the last step, each product lies between zero and its value at that
    /// offset.
    pub fn sum_range(&self, j: usize, coefficients: &[i64], last_offset: u128) -> [i64; 2] {
        (j..self.steps.len()).rev().fold([0, 0], |[least, most], j| {
            let ends = [least.min(0), most.max(0)];
            let [a, b] = ends.map(|inner| self.sum(j, coefficients, inner, last_offset));
            [a.min(b), a.max(b)]
        })
    }

    /// Returns the polynomial's value without `c0`, in units of the first step's sum.
    pub(crate) fn tail(&self, coefficients: &[i64], offset: u128) -> i64 {
        let inner_steps = (1..self.steps.len()).rev();
        let slope = inner_steps.fold(0, |inner, j| self.sum(j, coefficients, inner, offset));
        let tail = self.product(0, slope, offset);
        // With a squarer, add the term in x^2.
        let (Some(bits), [first, second, last]) = (self.square_bits, &self.steps[..]) else {
            return tail;
        };
        let square = cut(self.offset(1, offset).pow(2), 2 * second.offset_bits, bits);
        let product = square * i128::from(coefficients[2]);
        let product = cut(product, bits + last.sum_bits, first.sum_bits) as i64;
        if self.is_negative(2) { tail - product } else { tail + product }
    }

    pub(crate) fn last_sum(&self) -> LastSum {
        let SchemeStep { coefficient_bits: constant_bits, sum_bits: tail_bits, .. } = self.steps[0];
        LastSum { constant_bits, tail_bits, output_bits: self.output_bits }
    }

    /// The result in units of its last bit, exactly as the hardware gives it.
    pub fn evaluate(&self, coefficients: &[i64], offset: u128) -> i64 {
        self.last_sum().result(coefficients[0], self.tail(coefficients, offset))
    }
}

/// Converts `units` from `bits` fraction bits to `kept` fraction bits, rounding down.
pub fn cut(units: i128, bits: u32, kept: u32) -> i128 {
    if bits >= kept { units >> (bits - kept) } else { units << (kept - bits) }
}
