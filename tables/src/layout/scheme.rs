//! Defines the widths and truncations with which hardware evaluates a polynomial, and computes the
//! same result bit for bit, unless a step leaves out partial products.
//!
//! Every polynomial table has a [`Scheme`], whichever fitter chose its coefficients. The
//! coefficients are passed as a list of integers, `c0` first, each in units of its own last bit.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::last_sum::LastSum;
use crate::exact::{Dyadic, Interval, exact_lsb_weight};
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
    /// Whether a kernel's table may have a negative coefficient or sum here.
    pub is_signed: bool,
    /// Whether hardware may leave out the smallest partial products, up to [`Scheme::tolerance`],
    /// and then truncate the sum.
    pub is_lean: bool,
}

impl SchemeStep {
    /// An unsigned step that adds, and whose coefficient and sum have this many fraction bits.
    pub fn of_width(bits: u32) -> Self {
        Self {
            coefficient_bits: bits,
            sum_bits: bits,
            offset_bits: 0,
            subtracts: false,
            is_signed: false,
            is_lean: false,
        }
    }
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
    pub fn term(&self, j: usize, units: i128) -> Dyadic {
        let signed = if self.is_negative(j) { -units } else { units };
        Dyadic::new(signed, -(self.steps[j].coefficient_bits as i32))
    }

    /// Whether any coefficient or sum may be negative.
    pub fn is_signed(&self) -> bool {
        self.steps.iter().any(|step| step.is_signed)
    }

    /// Whether any step may leave out partial products.
    pub fn is_lean(&self) -> bool {
        self.steps.iter().any(|step| step.is_lean)
    }

    /// The most that the partial products which lean step `j` leaves out may add up to. It is one
    /// unit of the sum, or half of one if they may have either sign.
    pub fn tolerance(&self, j: usize) -> Dyadic {
        exact_lsb_weight(self.steps[j].sum_bits + u32::from(self.steps[j + 1].is_signed))
    }

    /// Encloses lean step `j`'s sum less the exact `coefficient ± offset * inner`.
    pub fn lean_error(&self, j: usize) -> Interval {
        let (step, tolerance) = (&self.steps[j], self.tolerance(j));
        let omitted = match (self.steps[j + 1].is_signed, step.subtracts) {
            (true, _) => Interval::zero().widened(&tolerance),
            (false, true) => Interval::new(Dyadic::zero(), tolerance),
            (false, false) => Interval::new(-tolerance, Dyadic::zero()),
        };
        omitted + Interval::new(-exact_lsb_weight(step.sum_bits), Dyadic::zero())
    }

    /// Returns the offset, truncated to the width that step `j` reads.
    pub(crate) fn offset(&self, j: usize, offset: u128) -> i128 {
        (offset >> (self.input_bits - self.steps[j].offset_bits)) as i128
    }

    /// What step `j` adds to its coefficient, in units of its sum, given the next step's sum. A lean
    /// step is taken to leave nothing out.
    fn product(&self, j: usize, inner: i128, offset: u128) -> i128 {
        let (step, Some(next)) = (&self.steps[j], self.steps.get(j + 1)) else { return 0 };
        let bits = step.offset_bits + next.sum_bits;
        let truncated = |inner| cut_product(self.offset(j, offset), inner, bits, step.sum_bits);
        match (step.subtracts, self.is_fused || step.is_lean) {
            // With a squarer, the x^2 term is added to the outermost sum instead.
            _ if j == 1 && self.square_bits.is_some() => 0,
            (false, _) => truncated(inner),
            (true, false) => -truncated(inner),
            (true, true) => truncated(-inner),
        }
    }

    /// Step `j`'s sum, in its own units, given the next step's.
    fn sum(&self, j: usize, coefficient: i128, inner: i128, offset: u128) -> i128 {
        let step = &self.steps[j];
        (coefficient << (step.sum_bits - step.coefficient_bits)) + self.product(j, inner, offset)
    }

    /// Returns bounds on step `j`'s sum, in its own units, for every offset up to `last_offset`.
    /// Working outward from the last step, each product lies between zero and its value at that
    /// offset.
    pub fn sum_range<C: Copy + Into<i128>>(
        &self,
        j: usize,
        coefficients: &[C],
        last_offset: u128,
    ) -> [i128; 2] {
        (j..self.steps.len()).rev().fold([0, 0], |[least, most], j| {
            let ends = [least.min(0), most.max(0)];
            let [a, b] = ends.map(|inner| self.sum(j, coefficients[j].into(), inner, last_offset));
            // What a lean step leaves out moves its sum by at most one unit.
            let omitted = i128::from(self.steps[j].is_lean);
            [a.min(b) - omitted, a.max(b) + omitted]
        })
    }

    /// Returns the polynomial's value without `c0`, in units of the first step's sum.
    pub(crate) fn tail<C: Copy + Into<i128>>(&self, coefficients: &[C], offset: u128) -> i128 {
        let inner_steps = (1..self.steps.len()).rev();
        let slope =
            inner_steps.fold(0, |inner, j| self.sum(j, coefficients[j].into(), inner, offset));
        let tail = self.product(0, slope, offset);
        // With a squarer, add the term in x^2.
        let (Some(bits), [first, second, last]) = (self.square_bits, &self.steps[..]) else {
            return tail;
        };
        let x = self.offset(1, offset);
        let square = cut_product(x, x, 2 * second.offset_bits, bits);
        let product =
            cut_product(square, coefficients[2].into(), bits + last.sum_bits, first.sum_bits);
        if self.is_negative(2) { tail - product } else { tail + product }
    }

    pub(crate) fn last_sum(&self) -> LastSum {
        let SchemeStep { coefficient_bits: constant_bits, sum_bits: tail_bits, .. } = self.steps[0];
        LastSum { constant_bits, tail_bits, output_bits: self.output_bits }
    }

    /// The result in units of its last bit, exactly as hardware gives it that leaves nothing out.
    pub fn evaluate<C: Copy + Into<i128>>(&self, coefficients: &[C], offset: u128) -> i128 {
        self.last_sum().result(coefficients[0].into(), self.tail(coefficients, offset))
    }
}

/// Like [`cut`], for a product that may have more than 128 bits before it is cut.
fn cut_product(a: i128, b: i128, bits: u32, kept: u32) -> i128 {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => cut(i128::from(a) * i128::from(b), bits, kept),
        _ => ((BigInt::from(a) * b) << kept >> bits).to_i128().expect("a sum fits 128 bits"),
    }
}

/// Converts `units` from `bits` fraction bits to `kept` fraction bits, rounding down.
pub fn cut(units: i128, bits: u32, kept: u32) -> i128 {
    if bits >= kept { units >> (bits - kept).min(i128::BITS - 1) } else { units << (kept - bits) }
}
