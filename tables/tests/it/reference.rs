//! Every kernel's values and slopes, against a computation in `dashu-float` that shares nothing with
//! the kernels' series.

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use itertools::iproduct;
use quorad_tables::{Dyadic, Interval, Kernel};

use crate::support::{SERIES, SPECIAL, powers};

type Reference = FBig<HalfEven>;

/// The working precision. The series of erfc at 12 cancels 420 of these bits.
const BITS: usize = 640;

fn float(value: &Dyadic) -> Reference {
    let lsb = value.lsb().unwrap_or(0);
    let units: Reference = value.units(lsb).to_str_radix(2).parse().unwrap();
    (units << lsb as isize).with_precision(BITS).value()
}

fn integer(value: i64) -> Reference {
    float(&value.into())
}

fn pi() -> Reference {
    Reference::pi(BITS)
}

/// erf(u), by its Maclaurin series.
fn erf(u: &Reference) -> Reference {
    let (mut sum, mut power) = (integer(0), u.clone());
    for k in 0..40 + 70 * (u.to_f64().value() as i64 + 1) {
        sum += &power / integer(2 * k + 1);
        power = -power * u * u / integer(k + 1);
    }
    (sum << 1) / pi().sqrt()
}

/// exp(u²) erfc(u). From 12 on, the asymptotic series gives 200 bits of it.
fn scaled_erfc(u: &Reference) -> Reference {
    if *u < integer(12) {
        return (u * u).exp() * (integer(1) - erf(u));
    }
    let nested = |inner, k: i64| integer(1) - inner * integer(2 * k - 1) / ((u * u) << 1);
    (1..144).rev().fold(integer(1), nested) / u / pi().sqrt()
}

/// The y for which ln erfc(y) is `target`, by Newton's iteration from a start with 50 bits or more.
fn inverse_erfc(target: &Reference, start: Reference) -> Reference {
    (0..2).fold(start, |y, _| {
        let scaled = scaled_erfc(&y);
        &y + (((scaled.ln() - &y * &y - target) * scaled * pi().sqrt()) >> 1)
    })
}

/// The kernel's function at x, without its scale. An inverse refines the value that is `near`.
fn function(kernel: Kernel, x: &Reference, near: Reference) -> Reference {
    let (one, ln2) = (integer(1), integer(2).ln());
    let (t, u, z) = (x - &one, x - (integer(3) >> 1), (x.clone() >> 1) - &one);
    let (half_t, half_u) = (t.clone() >> 1, u.clone() >> 1);
    match kernel {
        _ if kernel == Kernel::Exp2 => (t * ln2).exp(),
        _ if kernel == Kernel::Log2 => one + x.ln() / ln2,
        _ if kernel == Kernel::Ln => one + x.ln(),
        _ if kernel == Kernel::Sine => one + (pi() * half_t).sin(),
        _ if kernel == Kernel::Log2Ratio => z.ln_1p() / z / ln2,
        _ if kernel == Kernel::LnRatio => z.ln_1p() / z,
        _ if kernel == Kernel::SineRatio => (pi() * half_t).sin() / t,
        _ if kernel == Kernel::Expm1Ratio => u.exp_m1() / u,
        _ if kernel == Kernel::Log1pRatio => half_u.ln_1p() / half_u,
        _ if kernel == Kernel::AtanRatio => t.atan() / t,
        _ if kernel == Kernel::Atan => one + t.atan(),
        _ if kernel == Kernel::ErfRatio => erf(&t) / t,
        _ if kernel == Kernel::ErfinvRatio => {
            inverse_erfc(&(one - &half_t).ln(), near * &half_t) / half_t
        }
        _ if kernel == Kernel::ErfcTail => scaled_erfc(&t),
        _ if kernel == Kernel::ErfinvTail => inverse_erfc(&-(x * ln2), near),
        _ => {
            let (halves, _) = powers().find(|&(_, power)| power == kernel).unwrap();
            ((x.ln() * integer(halves.into())) >> 1).exp()
        }
    }
}

/// Whether a narrow enclosure holds a value, which is itself right to 140 bits.
fn holds(enclosure: &Interval, value: &Reference, bits: i32) -> bool {
    let Interval { lo, hi } = enclosure.widened(&Dyadic::pow2(-140));
    float(&lo) <= *value && *value <= float(&hi) && enclosure.width() < Dyadic::pow2(-bits)
}

#[test]
fn each_kernel_and_its_slope_are_enclosed() {
    let kernels = SERIES.into_iter().chain(SPECIAL).chain(powers().map(|(_, power)| power));
    for kernel in kernels {
        // A series is at its worst near the ends of its binade.
        for (binade, units) in iproduct!(0..1 << kernel.binade_bits(), [1025, 1600, 2047]) {
            let (x, scale) = (Dyadic::new(units, binade as i32 - 10), kernel.scale(binade));
            let value = kernel.at(&x);
            let near = float(&value.lo.scaled(-scale).floor_to(-60));
            let exact = |x: &Dyadic| function(kernel, &float(x), near.clone()) << scale as isize;
            assert!(holds(&value, &exact(&x), 120), "{kernel} at {x:?}: {value:?}");
            assert!(kernel.range().contains(&value), "{kernel} at {x:?}");
            // By the mean value theorem, a chord's slope is that at some point between its ends.
            let next = &x + Dyadic::pow2(-60);
            let chord = (exact(&next) - exact(&x)) << 60;
            let slope = kernel.slope(&Interval::new(x.clone(), next));
            assert!(holds(&slope, &chord, 50), "{kernel} at {x:?}: {slope:?}");
        }
    }
}

#[test]
fn the_scales_keep_the_values_in_range() {
    for (halves, kernel) in powers() {
        let most = Dyadic::pow2(if halves == 7 { 3 } else { 2 });
        assert!(Interval::new(Dyadic::pow2(-1), most).contains(&kernel.range()), "{kernel}");
        assert_eq!(kernel.binade_bits(), halves.unsigned_abs() % 2);
    }
    for (kernel, binade) in iproduct!([Kernel::Recip, Kernel::Rsqrt, Kernel::Sqrt], 0..2) {
        assert_eq!(kernel.scale(binade), 0);
    }
    assert_eq!([Kernel::ErfcTail, Kernel::ErfinvTail].map(Kernel::binade_bits), [3, 3]);
}
