//! The searches for small tables, against the sizes of published designs.

use itertools::iproduct;
use quorad_tables::*;

use crate::support::*;

fn smallest(request: TableRequest) -> TableRequest {
    TableRequest { smallest: true, ..request }
}

/// FloPoCo's sizes for faithful results with 12 and 16 fraction bits. Its root covers one binade.
#[test]
fn multipartite_tables_are_smaller_than_flopocos() {
    let rivals = [(Kernel::Recip, 1, [3312, 18048]), (Kernel::Rsqrt, 2, [1920, 11200])];
    for ((kernel, binades, sizes), (i, bits)) in iproduct!(rivals, [(0, 12), (1, 16)]) {
        let request = smallest(in_half_ulps(kernel, Family::Multipartite, bits, bits, (-2, 2)));
        let table = fitted(&request);
        assert!(table.bits() <= binades * sizes[i], "{}", table.describe());
        check(&request, &table, 16);
    }
}

/// Whether `units * 2^-24` is less than one ulp from the exact result, in integers alone.
fn is_faithful(kernel: Kernel, fraction: u128, odd: bool, units: u128) -> bool {
    let x = ((1 << 23) + fraction) << u8::from(odd);
    match kernel {
        _ if kernel == Kernel::Recip => (units - 1) * x < 1 << 47 && 1 << 47 < (units + 1) * x,
        _ => (units - 1).pow(2) * x < 1 << 71 && 1 << 71 < (units + 1).pow(2) * x,
    }
}

#[test]
#[ignore = "slow"]
fn the_smallest_binary32_tables_are_faithful_and_monotonic_on_every_significand() {
    for (kernel, limit) in [(Kernel::Recip, 4900), (Kernel::Rsqrt, 6600)] {
        let request = TableRequest { monotonic: true, ..faithful(kernel, Family::Quadratic, 23) };
        let table = fitted(&smallest(request));
        assert!(table.bits() <= limit, "{}", table.describe());
        let mut previous = 1 << 24;
        for operand in 0..1u128 << (23 + u8::from(kernel.has_parity())) {
            let (fraction, odd) = (operand % (1 << 23), operand >> 23 == 1);
            let result = table.evaluate(fraction, odd);
            assert!(is_faithful(kernel, fraction, odd, result), "{operand:#x}");
            assert!(result <= previous, "{operand:#x}");
            previous = result;
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_search_keeps_its_bound_and_never_grows_the_table() {
    let families = [Family::Table, Family::Multipartite, Family::Linear, Family::Quadratic];
    for (kernel, family, bits) in iproduct!(KERNELS, families, [1, 2, 4, 7, 10]) {
        let unit = faithful(kernel, family, bits);
        let monotonic = TableRequest { monotonic: true, ..unit.clone() };
        for plain in [unit, monotonic, seed(kernel, family, 52, bits, true)] {
            let least = layouts(&plain).into_iter().min_by_key(TableLayout::bits).unwrap();
            let limit = fit(&least).unwrap().bits();
            let unequal = TableRequest { segments: Segments::Unequal, ..plain.clone() };
            let equal = TableRequest { segments: Segments::Equal, ..smallest(plain.clone()) };
            for request in [smallest(plain), equal, unequal].iter().filter(|r| r.is_searched()) {
                let table = fitted(request);
                assert!(table.bits() <= limit, "{}", table.describe());
                assert!(
                    request.segments != Segments::Equal || !table.describe().contains("unequal")
                );
                check(request, &table, 8);
            }
        }
    }
}

#[test]
fn a_huge_direct_table_is_refused_with_its_size_and_a_family_that_fits() {
    let request = faithful(Kernel::Rsqrt, Family::Table, 23);
    assert!(layouts(&request).is_empty());
    let refusal = TableRefusal::new(&request);
    assert!(refusal.reason.contains("2^23 entries of about 24 bits"), "{refusal:?}");
    assert!(matches!(refusal.alternative, Some((Family::Quadratic, _))));
    assert_eq!(TableRefusal::new(&faithful(Kernel::Recip, Family::Table, 112)).alternative, None);
}
