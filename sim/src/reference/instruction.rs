//! Gives the results of processors' estimate and Newton-step instructions, as their specifications
//! define them: the RISC-V vector extension 1.0, and Arm's `FPRecipEstimate`, `FPRSqrtEstimate`,
//! `FPRecipStepFused` and `FPRSqrtStepFused`.
//!
//! An estimate looks up or computes a short significand from the operand's leading bits. A step
//! computes its sum exactly and rounds it once.

use super::{Expected, Reference};
use crate::Case;
use crate::function::algebraic::step_constants;
use crate::number::{ExactReal, Magnitude, flag};
use itertools::Itertools;
use num_bigint::{BigInt, BigUint, Sign};
use quorad_hdl::{EstimateOp, Mode, StepOp};
use std::sync::LazyLock;

/// Computes one entry of RISC-V's tables, for `x^(-1/power)` between `left / scale` and
/// `(left + 1) / scale`. The entry is the `n` for which `n / 128` has the least worst relative
/// error.
fn least_relative_error(left: u32, scale: u32, power: i32) -> u32 {
    let error = |n: &u32| {
        let at = |x: u32| (f64::from(x) / f64::from(scale)).powf(f64::from(power).recip());
        let [low, high] = [left, left + 1].map(|x| (f64::from(*n) / 128.0 * at(x) - 1.0).abs());
        low.max(high)
    };
    (128..256).min_by(|a, b| error(a).total_cmp(&error(b))).expect("there are candidates")
}

/// The table of `vfrec7`, for operands in [1/2, 1). Seven fraction bits are its index.
static VFREC7: LazyLock<Vec<u32>> =
    LazyLock::new(|| (128..256).map(|x| least_relative_error(x, 256, 1)).collect());

/// The table of `vfrsqrt7`, for operands in [1/4, 1). Its index is the last bit of the biased
/// exponent, followed by six fraction bits.
static VFRSQRT7: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let segments = [128, 256].into_iter().cartesian_product(64..128);
    segments.map(|(scale, x)| least_relative_error(x, scale, 2)).collect()
});

/// Arm's `RecipEstimate`. It takes `x / 512` in [1/2, 1), and gives a number of 256ths.
fn arm_reciprocal(x: u32) -> u32 {
    ((1 << 19) / (2 * x + 1)).div_ceil(2)
}

/// Arm's `RecipSqrtEstimate`. It takes `x / 512` in [1/4, 1), and gives a number of 256ths.
fn arm_inverse_root(x: u32) -> u32 {
    let middle = if x < 256 { 2 * x + 1 } else { 2 * (x | 1) };
    // The square root is the largest b with middle · b² < 2^28.
    (((1 << 28) - 1) / middle).isqrt().div_ceil(2)
}

impl Reference {
    /// Returns the result of an estimate instruction. At special operands, that is the result of
    /// the function that it estimates.
    pub(super) fn estimate(&self, op: EstimateOp, case: &Case) -> Expected<'_> {
        let estimated = self.expect(&Case { op: op.function().into(), ..*case });
        let grid = estimated.grid;
        let (Some(_), (negative, Magnitude::Finite { integer, scale })) =
            (estimated.exact, grid.decode(case.operands[0]))
        else {
            return estimated;
        };
        let (x, bias) =
            (ExactReal::dyadic(integer, scale), 1 - grid.min_scale - grid.fraction_bits as i32);
        let leading = |bits: u32| (x.significand >> (128 - bits)) as u32;
        let exponent = x.exponent + bias;
        // `inverse` and `inverse_root` are the biased exponents of the estimates of 1/x and
        // 1/sqrt(x).
        let (odd, inverse, inverse_root) =
            (exponent as u32 & 1, 2 * bias - 1 - exponent, (3 * bias - 1 - exponent) >> 1);
        // `places` is the number of fraction bits in the estimate's significand.
        let (significand, places, exponent) = match op {
            EstimateOp::Vfrec7 => (VFREC7[leading(8) as usize % 128], 7, inverse),
            EstimateOp::Vfrsqrt7 => {
                (VFRSQRT7[(odd << 6 | leading(7) & 63) as usize], 7, inverse_root)
            }
            EstimateOp::Frecpe => (arm_reciprocal(leading(9)), 8, inverse),
            EstimateOp::Frsqrte => (arm_inverse_root(leading(9 - odd)), 8, inverse_root),
        };
        // Only an overflow is inexact: a subnormal result is shifted by two places at most.
        let y = ExactReal::dyadic(significand.into(), exponent - bias - places);
        let rounded = grid.round(y, case.mode, negative);
        Expected {
            exact: estimated.exact,
            ..self.only(grid, negative, rounded.rank, rounded.flags())
        }
    }

    /// Returns the result of a Newton step, `(constant - a·b) / 2^halving`, rounded once.
    pub(super) fn step(&self, op: StepOp, case: &Case) -> Expected<'_> {
        use Magnitude::{Finite, Infinite, Nan, Zero};
        let grid = &self.grids(case).operands[0];
        let ((a_negative, a), (b_negative, b)) =
            (grid.decode(case.operands[0]), grid.decode(case.operands[1]));
        let subtracts = a_negative == b_negative;
        let (product, scale) = match (a, b) {
            (Nan { signalling: true }, _) | (_, Nan { signalling: true }) => {
                return self.only(grid, false, grid.nan(), flag::INVALID);
            }
            (Nan { .. }, _) | (_, Nan { .. }) => return self.only(grid, false, grid.nan(), 0),
            (Zero, _) | (_, Zero) => (0, 0),
            (Infinite, _) | (_, Infinite) => {
                return self.only(grid, subtracts, grid.largest(subtracts) + 1, 0);
            }
            (Finite { integer: a, scale }, Finite { integer: b, scale: b_scale }) => {
                ((a * b) as i128, scale + b_scale)
            }
        };
        let (constant, halving) = step_constants(op);
        let Some((negative, real)) =
            sum(constant.into(), if subtracts { -product } else { product }, scale)
        else {
            return self.only(grid, case.mode == Mode::Rdn, 0, 0);
        };
        // Arm detects tininess before rounding, which is no different here: tiny results are exact.
        let real = ExactReal { exponent: real.exponent - halving, ..real };
        let position = grid.locate(real);
        let rounded = grid.round_at(position, real, case.mode, negative);
        let expected = self.only(grid, negative, rounded.rank, rounded.flags());
        Expected { exact: Some((real, position)), ..expected }
    }
}

/// Returns the sign and magnitude of `constant + integer · 2^scale`, unless it is zero.
fn sum(constant: i128, integer: i128, scale: i32) -> Option<(bool, ExactReal)> {
    // The sum is formed in units of 2^unit: in an `i128` if both terms fit, and otherwise in big
    // integers.
    let (unit, room) = (scale.min(0), integer.unsigned_abs().leading_zeros() as i32 - 2);
    if (-120..=room.min(120)).contains(&scale) {
        let sum = (constant << -unit) + (integer << (scale - unit));
        return (sum != 0).then(|| (sum < 0, ExactReal::dyadic(sum.unsigned_abs(), unit)));
    }
    let sum = (BigInt::from(constant) << -unit) + (BigInt::from(integer) << (scale - unit));
    let real = || ExactReal::root(sum.magnitude(), &BigUint::from(1u8), unit, 1);
    (sum.sign() != Sign::NoSign).then(|| (sum.sign() == Sign::Minus, real()))
}
