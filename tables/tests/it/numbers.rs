//! The exact arithmetic, against integers and against its own inverses.

use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quorad_tables::{Dyadic, Interval, Kernel};

fn dyadic() -> impl Strategy<Value = Dyadic> {
    (prop_oneof![-4i64..=4, -(1i64 << 20)..1 << 20], -12..12).prop_map(|(m, e)| Dyadic::new(m, e))
}

/// An interval, and one of its members.
fn interval() -> impl Strategy<Value = (Interval, Interval)> {
    [dyadic(), dyadic(), dyadic()].prop_map(|mut three| {
        three.sort();
        let [lo, member, hi] = three;
        (Interval::new(lo, hi), member.into())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// These operands are short enough for floats to be exact.
    #[test]
    fn dyadics_agree_with_floats(a in dyadic(), b in dyadic(), lsb in -14..14) {
        let (x, y, unit) = (a.to_f64(), b.to_f64(), 2f64.powi(lsb));
        prop_assert_eq!(&a + &b, Dyadic::from_f64(x + y));
        prop_assert_eq!(&a - &b, Dyadic::from_f64(x - y));
        prop_assert_eq!(&a * &b, Dyadic::from_f64(x * y));
        prop_assert_eq!(a.partial_cmp(&b), x.partial_cmp(&y));
        prop_assert_eq!(a.floor_to(lsb), Dyadic::from_f64((x / unit).floor() * unit));
        prop_assert_eq!(a.ceil_to(lsb), Dyadic::from_f64((x / unit).ceil() * unit));
    }

    #[test]
    fn intervals_hold_the_results_of_their_members((a, x) in interval(), (b, y) in interval()) {
        prop_assert!((&a + &b).contains(&(&x + &y)));
        prop_assert!((&a - &b).contains(&(&x - &y)));
        prop_assert!((&a * &b).contains(&(&x.lo * &y.lo).into()));
        prop_assert!(a.square().contains(&(&x * &x)));
        prop_assert!(a.rounded_out(3).contains(&a));
    }

    #[test]
    fn reciprocals_and_roots_are_tight_enclosures(a in dyadic()) {
        prop_assume!(!a.is_zero());
        let (x, size) = (Interval::point(a.clone()), Interval::point(a.abs()));
        for (near, exact) in [(x.recip() * x, Interval::one()), (size.sqrt().square(), size)] {
            prop_assert!(near.contains(&exact) && near.width() < exact.lo.scaled(-64));
        }
    }
}

#[test]
fn floors_know_exact_results() {
    let floor = |kernel: Kernel, fraction: u8, odd| kernel.floor(&fraction.into(), 3, odd, 4);
    let units = |units: u8, inexact| (BigUint::from(units), inexact);
    assert_eq!(floor(Kernel::Recip, 0, false), units(16, false));
    assert_eq!(floor(Kernel::Recip, 4, false), units(10, true));
    assert_eq!(floor(Kernel::Rsqrt, 0, true), units(11, true));
    assert_eq!(floor(Kernel::Sqrt, 1, true), units(24, false));
}

#[test]
fn numbers_print_briefly() {
    let texts = [Dyadic::new(49, -32), Dyadic::new(-1, -3), 12.into(), Dyadic::zero()];
    assert_eq!(texts.map(|value| value.to_string()), ["1.53*2^-27", "-2^-3", "12", "0"]);
}
