//! Every layout can be fitted, and no operand leaves the proved bound.

use itertools::iproduct;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use quorad_tables::*;

use crate::support::*;

const FAMILIES: [Family; 4] =
    [Family::Table, Family::Multipartite, Family::Linear, Family::Quadratic];

/// Fits and checks each layout of up to `max_entries`, and returns how many there were.
fn check_layouts(request: &TableRequest, max_entries: usize, bits: u32) -> usize {
    let all = layouts(request).into_iter().chain(squarer_layouts(request));
    let small = all.filter(|layout| layout.entries() <= max_entries);
    let check_one = |layout: TableLayout| {
        let table = fit(&layout)
            .unwrap_or_else(|error| panic!("{error}: {} for {request:?}", layout.describe()));
        assert!(layout.absolute_error().contains(&table.absolute_error()));
        assert!(layout.relative_error().contains(&table.relative_error()));
        check(request, &table, bits);
    };
    small.map(check_one).count()
}

#[test]
fn small_formats_work_in_every_family() {
    for (kernel, family, bits) in iproduct!(KERNELS, FAMILIES, 1..=8) {
        let unit = faithful(kernel, family, bits);
        let requests = [
            TableRequest { monotonic: true, ..unit.clone() },
            in_half_ulps(kernel, family, bits, unit.output_bits + 1, (-3, 1)),
            seed(kernel, family, bits, bits + 2, true),
            seed(kernel, family, bits, 30, false),
            unit,
        ];
        for request in requests {
            assert!(check_layouts(&request, 512, 8) > 0, "{request:?}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_series_keep_their_bounds_and_their_order() {
    for (kernel, family, bits) in iproduct!(SERIES, FAMILIES, [3, 7]) {
        let unit = faithful(kernel, family, bits);
        for request in [TableRequest { monotonic: true, ..unit.clone() }, unit] {
            // A layout is only a forecast, and one of a sine's few segments may not fit.
            let tables =
                layouts(&request).into_iter().take(4).filter_map(|layout| fit(&layout).ok());
            let checked = tables.map(|table| check(&request, &table, 7)).count();
            assert!(checked > 0 || request.monotonic, "{request:?}");
        }
    }
    for (kernel, smallest) in iproduct!(SERIES, [false, true]) {
        let request = TableRequest { smallest, ..faithful(kernel, Family::Quadratic, 18) };
        check(&request, &fitted(&request), 10);
    }
}

#[test]
#[ignore = "slow"]
fn seeds_of_long_operands_stay_in_their_windows() {
    let mut checked = 0;
    for (kernel, family, bits, low) in iproduct!(KERNELS, FAMILIES, 2..=26, [false, true]) {
        let input_bits = [17, 23, 52, 127][bits as usize % 4];
        let request = seed(kernel, family, input_bits, bits, low);
        checked +=
            check_layouts(&TableRequest { monotonic: !low && bits % 3 == 0, ..request }, 128, 8);
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn binary32_takes_two_multipliers_and_two_memories() {
    for kernel in KERNELS {
        let request = TableRequest { monotonic: true, ..faithful(kernel, Family::Quadratic, 23) };
        let fits = |table: &TableLayout| {
            let TableDesign::Polynomial(p) = table.design() else { return false };
            let offset_bits =
                |j: usize| p.scheme.steps[j].offset_bits - p.segmentation.index_bits().0;
            (0..2).all(|j| offset_bits(j) <= 18 && p.columns[j + 1].width() <= 18)
                && table.entries() <= 512
                && table.bits() <= 72 * table.entries() as u64
        };
        let table = fit(&layouts(&request).into_iter().find(fits).unwrap()).unwrap();
        assert!(fits(&table), "{}", table.describe());
        check(&request, &table, 14);
        check(&request, &fitted(&request), 12);
    }
}

#[test]
fn a_squarer_serves_binary32_and_stays_monotonic() {
    for kernel in KERNELS {
        let request = TableRequest { monotonic: true, ..faithful(kernel, Family::Quadratic, 23) };
        let layout = squarer_layouts(&request).into_iter().find(|layout| layout.entries() == 512);
        let table = fit(&layout.unwrap()).unwrap();
        assert!(table.has_squarer() && table.bits() <= 72 * 512, "{}", table.describe());
        check(&request, &table, 12);
        assert!(squarer_layouts(&TableRequest { smallest: true, ..request }).is_empty());
    }
}

#[test]
fn a_squarer_keeps_its_analysed_bound_on_every_operand() {
    for kernel in KERNELS {
        // The shortest operand whose error is analysed and not tried.
        let request = TableRequest { monotonic: true, ..faithful(kernel, Family::Quadratic, 17) };
        let table = fit(&squarer_layouts(&request)[0]).unwrap();
        assert!(table.has_squarer() && !table.uses_doubles());
        check(&request, &table, 17);
    }
}

#[test]
fn higher_degrees_keep_their_bounds_on_every_operand() {
    // Operands of 12 bits are tried one by one, and those of 17 are analysed.
    for (kernel, degree, bits) in iproduct!(KERNELS, [3, 4], [12, 17]) {
        let request = in_half_ulps(kernel, Family::Polynomial(degree), bits, 26, (-2, 2));
        let table = fitted(&request);
        assert_eq!((table.columns().len(), table.uses_doubles()), (degree + 1, bits == 12));
        check(&request, &table, if (kernel, degree) == (Kernel::Recip, 3) { 17 } else { 12 });
    }
}

#[test]
fn higher_degrees_reach_binary64() {
    let kernels = [Kernel::Recip, Kernel::Exp2, Kernel::LnRatio];
    for (kernel, (degree, most_entries)) in iproduct!(kernels, [(5, 512), (6, 128)]) {
        let request = in_half_ulps(kernel, Family::Polynomial(degree), 52, 54, (-2, 2));
        let table = fitted(&request);
        assert!(table.entries() <= most_entries && !table.uses_doubles(), "{}", table.describe());
        check(&request, &table, 11);
    }
}

/// Fits a table of at most so many entries, and of the lowest degree that allows.
fn lowest_degree(
    request: impl Fn(Family) -> TableRequest,
    entries: usize,
) -> (TableRequest, Table) {
    let small = |degree| {
        let request = request(Family::Polynomial(degree));
        let mut layouts =
            layouts(&request).into_iter().filter(|layout| layout.entries() <= entries);
        Some((request.clone(), layouts.find_map(|layout| fit(&layout).ok())?))
    };
    (1..=MAX_DEGREE).find_map(small).expect("some degree is enough")
}

#[test]
fn the_widest_results_keep_their_bounds() {
    for (kernel, input_bits) in [(Kernel::Exp2, 127), (Kernel::Sine, 104), (Kernel::Rsqrt, 52)] {
        let request = |family| in_half_ulps(kernel, family, input_bits, MAX_OUTPUT_BITS, (-2, 2));
        let (request, table) = lowest_degree(request, 256);
        check(&request, &table, 9);
    }
    // A short operand has a direct table.
    let request = in_half_ulps(Kernel::Ln, Family::Table, 5, MAX_OUTPUT_BITS, (-2, 2));
    check(&request, &fitted(&request), 5);
}

#[test]
fn a_coefficient_that_changes_sign_is_stored_with_one() {
    for (kernel, degree, bits) in [(Kernel::AtanRatio, 2, 17), (Kernel::Atan, 4, 34)] {
        let request = in_half_ulps(kernel, Family::Polynomial(degree), 17, bits, (-2, 2));
        let (plain, smallest) =
            (fitted(&request), TableRequest { smallest: true, ..request.clone() });
        assert!(plain.columns().iter().any(|column| column.layout.base < 0));
        check(&request, &plain, 13);
        check(&smallest, &fitted(&smallest), 11);
    }
}

#[test]
fn the_kernels_of_eight_binades_have_tables() {
    for (kernel, (input_bits, bits)) in
        iproduct!([Kernel::ErfcTail, Kernel::ErfinvTail], [(7, 9), (127, 40)])
    {
        let (request, table) =
            lowest_degree(|family| seed(kernel, family, input_bits, bits, true), 128);
        check(&request, &table, 7);
    }
}

#[test]
#[ignore = "slow"]
fn every_kernel_fits_every_precision() {
    let kernels = SERIES.into_iter().chain(SPECIAL).chain(powers().map(|(_, power)| power));
    let sizes = [(10, 8), (23, 18), (30, 26), (40, 37), (64, 58), (52, 75), (110, 100)];
    for (case, (kernel, (input_bits, bits))) in iproduct!(kernels, sizes).enumerate() {
        let request = |family| match case % 3 {
            0 => in_half_ulps(kernel, family, input_bits, bits, (-7, 0)),
            side => seed(kernel, family, input_bits, bits, side == 1),
        };
        let (request, table) = lowest_degree(request, if bits > 60 { 512 } else { 128 });
        check(&request, &table, 7);
    }
}

#[test]
#[ignore = "slow"]
fn every_kernel_fits_every_degree() {
    for (kernel, degree) in iproduct!(KERNELS.into_iter().chain(SERIES), 3..=MAX_DEGREE) {
        let request = faithful(kernel, Family::Polynomial(degree), 54.min(10 * degree as u32));
        // A layout is only a forecast, and one of a sine's few segments may not fit.
        let table = layouts(&request).iter().find_map(|layout| fit(layout).ok());
        check(&request, &table.unwrap_or_else(|| panic!("{request:?}")), 9);
    }
}

#[test]
fn a_cubic_can_be_monotonic_and_searched() {
    for kernel in [Kernel::Recip, Kernel::Exp2] {
        // No operand this long is tried, so the inequality on the truncations proves the order.
        let long = TableRequest { monotonic: true, ..faithful(kernel, Family::Polynomial(3), 26) };
        check(&long, &fitted(&long), 12);
        let short = TableRequest { monotonic: true, ..faithful(kernel, Family::Polynomial(3), 15) };
        let smallest = TableRequest { smallest: true, ..short.clone() };
        let table = fitted(&smallest);
        assert!(table.bits() < fitted(&short).bits(), "{}", table.describe());
        check(&smallest, &table, 15);
    }
}

#[test]
fn too_high_a_degree_is_refused() {
    let request = faithful(Kernel::Recip, Family::Polynomial(MAX_DEGREE + 1), 23);
    assert!(layouts(&request).is_empty());
    assert!(TableRefusal::new(&request).reason.contains("degree of at most"));
}

/// Windows of any size and on either side of zero, for any operand, multiplier and search.
fn any_request() -> impl Strategy<Value = TableRequest> {
    let shape = (0..3usize, 0..4usize, prop_oneof![1..=24u32, 1..=127u32], 2..=34u32, 0..=4u32);
    let window = (any::<bool>(), -64..=8i64, 32..=128i64);
    let extras = (0..3usize, prop::bool::weighted(0.25), 0..16);
    (shape, window, extras).prop_map(|(shape, (relative, lo, width), (dsp, monotonic, search))| {
        let (kernel, family, input_bits, bits, guard) = shape;
        let bits = bits.min([12, 17, 24, 34][family]) - if bits > 12 { bits % 7 } else { 0 };
        let end = |units| Dyadic::new(units, -6 - bits as i32);
        TableRequest {
            kernel: KERNELS[kernel],
            family: FAMILIES[family],
            input_bits,
            output_bits: bits + guard,
            measure: if relative { Measure::Relative } else { Measure::Absolute },
            window: Interval::new(end(lo), end(lo + width)),
            multiplier: [None, Some((18, 18)), Some((24, 17))][dsp],
            monotonic,
            smallest: search == 0 && bits <= 20,
            segments: if search == 1 && bits <= 20 { Segments::Unequal } else { Segments::Auto },
        }
    })
}

/// Every fit keeps its bound, and hardly any layout fails to fit.
fn check_random_requests(cases: u32, max_entries: usize) {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let outcomes = std::cell::RefCell::new(Vec::new());
    let run = TestRunner::new(config).run(&(any_request(), 0..5usize), |(request, pick)| {
        let mut all = layouts(&request);
        all.extend(squarer_layouts(&request).into_iter().filter(|_| request.input_bits % 2 == 0));
        all.sort_by_key(TableLayout::entries);
        all.retain(|layout| layout.entries() <= max_entries);
        if let Some(layout) = all.get(pick % all.len().max(1)) {
            let table = fit(layout);
            table.iter().for_each(|table| check(&request, table, 8));
            let failure =
                table.err().map(|e| format!("{e}: {} for {request:?}", layout.describe()));
            outcomes.borrow_mut().push(failure);
        }
        Ok(())
    });
    run.unwrap();
    let outcomes = outcomes.into_inner();
    let failures: Vec<_> = outcomes.iter().flatten().collect();

    assert!(outcomes.len() > cases as usize / 4, "{}", outcomes.len());
    assert!(failures.len() * 100 <= outcomes.len(), "{failures:#?}");
}

#[test]
#[ignore = "slow"]
fn random_requests_keep_their_bounds() {
    check_random_requests(400, 512);
}

#[test]
#[ignore = "sweep"]
fn sweep_many_random_requests_keep_their_bounds() {
    check_random_requests(600, 1024);
}
