//! Computes the error function, its complement and their inverses, which `dashu-float` lacks. Each
//! works at the precision of its operand. The inverses are found by Newton's method, and are also
//! given in doubles.

use super::interval::Precise;
use super::pi::{CONSTANTS, precise_pi};
use std::f64::consts::FRAC_2_SQRT_PI;

/// Newton's method settles in about this many steps from the worst start, at any precision used.
const MOST_STEPS: usize = 24;
/// In doubles it takes a fixed number of steps, which is two more than the worst start needs.
const STEPS_IN_DOUBLES: usize = 8;

fn exp(x: &Precise) -> Option<Precise> {
    let power = CONSTANTS.with_borrow_mut(|cache| x.context().exp(x.repr(), Some(cache)));
    Some(power.ok()?.value())
}

fn log(x: &Precise) -> Option<Precise> {
    let logarithm = CONSTANTS.with_borrow_mut(|cache| x.context().ln(x.repr(), Some(cache)));
    Some(logarithm.ok()?.value())
}

/// erf(x) = 2/√π · Σ (-x²)^n x / (n! (2n + 1)). The series alternates.
pub fn erf(x: Precise) -> Precise {
    let (square, mut power, mut sum) = (-x.sqr(), x.clone(), x);
    for n in 1u32.. {
        power = power * &square / n;
        let next = &sum + &power / (2 * n + 1);
        if next == sum {
            break;
        }
        sum = next;
    }
    let root_of_pi = precise_pi(sum.precision()).sqrt();
    (sum << 1) / root_of_pi
}

/// Returns 1 - erf(x), for an x above 1/4.
pub fn erfc(x: Precise) -> Option<Precise> {
    let (bits, square) = (x.precision(), x.to_f64().value().powi(2));
    if square < bits as f64 / 4.0 {
        // The series cancels x² log2(e) bits, and the subtraction as many again.
        return Some(1 - erf(x.with_precision(bits + 3 * square as usize + 3).value()));
    }
    // The result is e^-x² / (√π · F), where F is Laplace's continued fraction x + (1/2) / (x +
    // (2/2) / (x + ...)). F lies between any two successive convergents, so the depth is doubled
    // until two agree to `bits - 8` bits.
    let convergent =
        |depth: u32| (1..=depth).rev().fold(x.clone(), |tail, n| &x + ((n / tail) >> 1));
    let agreement = Precise::ONE >> (bits - 8) as isize;
    let mut pairs = (2..20).map(|doublings| [0, 1].map(|more| convergent((1 << doublings) + more)));
    let [fraction, _] = pairs.find(|[a, b]| (a / b - 1u8).sqr() < agreement.sqr())?;
    Some(exp(&-x.sqr())? / fraction / precise_pi(bits).sqrt())
}

/// Returns the y at which erf(y) = x, for |x| up to about 1/2.
pub fn erfinv(x: Precise) -> Option<Precise> {
    let start = Precise::try_from(erfinv_in_doubles(x.to_f64().value())).ok();
    let start = start.filter(|start| *start != Precise::ZERO).unwrap_or(x.clone());
    newton(start, x.precision(), |y| Some(&x - erf(y.clone())))
}

/// Returns the y at which erfc(y) = x, for a positive x up to about 1/2. It solves log(erfc(y) / x)
/// = 0. That function is concave, so the steps approach its zero from above.
pub fn erfcinv(x: Precise) -> Option<Precise> {
    let start = match erfcinv_in_doubles(x.to_f64().value()) {
        start if start.is_normal() => Precise::try_from(start).ok()?,
        _ => (-log(&x)?).sqrt(),
    };
    newton(start, x.precision(), |y| {
        let complement = erfc(y.clone())?;
        Some(log(&(&complement / &x))? * complement)
    })
}

/// Adds `shortfall(y)`, divided by the slope of erf, to y until that changes less than half of its
/// bits. The error after such a step is about the square of the step.
fn newton(
    mut y: Precise,
    bits: usize,
    shortfall: impl Fn(&Precise) -> Option<Precise>,
) -> Option<Precise> {
    let half_root_of_pi = precise_pi(bits).sqrt() >> 1;
    for _ in 0..MOST_STEPS {
        y = y.with_precision(bits).value();
        let step = shortfall(&y)? * exp(&y.sqr())? * &half_root_of_pi;
        y += &step;
        if step.sqr() < y.sqr() >> bits as isize {
            return Some(y);
        }
    }
    None
}

/// Works as [`erfinv`] does, but in doubles and at any x.
pub fn erfinv_in_doubles(x: f64) -> f64 {
    let step = |y: f64, _| y + (x - libm::erf(y)) * libm::exp(y * y) / FRAC_2_SQRT_PI;
    match x.abs() {
        0.0 => x,
        ..=0.5 => (0..STEPS_IN_DOUBLES).fold(x, step),
        magnitude => erfcinv_in_doubles(1.0 - magnitude).copysign(x),
    }
}

/// Works as [`erfcinv`] does, but in doubles. It gives a NaN where those would underflow.
pub fn erfcinv_in_doubles(x: f64) -> f64 {
    let step = |y: f64, _| {
        let complement = libm::erfc(y);
        y + libm::log(complement / x) * complement * libm::exp(y * y) / FRAC_2_SQRT_PI
    };
    match x {
        0.0 => f64::INFINITY,
        // erfc(y) is below e^-y², so this start is above the solution.
        1e-290.. => (0..STEPS_IN_DOUBLES).fold((-libm::log(x)).sqrt(), step),
        _ => f64::NAN,
    }
}
