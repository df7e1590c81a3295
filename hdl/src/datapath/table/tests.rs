//! Tests that a table's datapath gives the same bits as `Table::evaluate`, or if it is lean, that it
//! keeps within its proved error. Each test fits some tables,
//! builds their graphs, and evaluates those on many operands.

use super::planned::PlannedTable;
use super::saving::table_graph;
use super::shared::{TableUse, shared_results};
use crate::build::Circuit;
use crate::ir::{Graph, value_of};
use crate::spec::{Family, Segments, Target};
use crate::target::Device;
use itertools::iproduct;
use quorad_tables::*;
use std::sync::Arc;

const KERNELS: [Kernel; 3] = [Kernel::Recip, Kernel::Rsqrt, Kernel::Sqrt];

/// A request for a table whose error is below one unit in the last place.
fn faithful(kernel: Kernel, family: Family, input_bits: u32, output_bits: u32) -> TableRequest {
    let ulp = Dyadic::pow2(-(output_bits as i32));
    TableRequest {
        kernel,
        family,
        input_bits,
        output_bits,
        measure: Measure::Absolute,
        window: Interval::new(-&ulp, ulp),
        multiplier: Some((18, 18)),
        monotonic: false,
        smallest: false,
        segments: Segments::Auto,
    }
}

/// Builds the table's datapath, with the inputs `fraction` and `binade` and the output `y`.
fn graph(table: &PlannedTable, target: Target) -> Graph {
    table_graph(table, &Device::of(target))
}

/// Checks that the datapath equals the table. It tries every fraction of up to 9 bits, and 512
/// samples of a wider one, including the least and the greatest.
fn assert_equal(table: &Table, target: Target) {
    let (graph, bits) =
        (graph(&PlannedTable::Fitted(Arc::new(table.clone())), target), table.input_bits());
    let fraction = |i: u128| match bits {
        ..=9 => i,
        _ if i == 1 => (1 << bits) - 1,
        // The constant is about 2^128 over the golden ratio, so its multiples spread evenly.
        _ => i.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835) >> (128 - bits),
    };
    let binades = 0..1u32 << table.kernel().binade_bits();
    for (fraction, binade) in iproduct!((0..1 << bits.min(9)).map(fraction), binades) {
        let values =
            graph.evaluate(|port| if port == "binade" { binade.into() } else { fraction.into() });
        let result = value_of(graph.output("y").unwrap(), &values);
        let expected = table.evaluate(fraction, binade).into();
        assert_eq!(result, expected, "{fraction:#x}, {binade}: {}\n{graph:?}", table.describe());
    }
}

#[test]
fn the_datapath_equals_the_table() {
    let families = [Family::Table, Family::Multipartite, Family::Linear, Family::Quadratic];
    let sizes =
        [(1, 2), (2, 12), (3, 4), (5, 1), (7, 8), (9, 10), (9, 20), (23, 24), (112, 5), (52, 17)];
    let mut checked = 0;
    for (kernel, family, (input_bits, output_bits)) in iproduct!(KERNELS, families, sizes) {
        let request = faithful(kernel, family, input_bits, output_bits);
        for layout in layouts(&request).iter().step_by(2).filter(|s| s.entries() <= 1024) {
            let target = [Target::Ecp5, Target::Ice40, Target::Xc7][checked % 3];
            // A layout must also build before it is fitted.
            graph(&PlannedTable::Unfitted(Arc::new(layout.clone())), target);
            assert_equal(&fit(layout).unwrap(), target);
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn the_datapath_with_a_squarer_equals_the_table() {
    let sizes = [(5, 6), (9, 10), (9, 20), (23, 24), (112, 5), (52, 28)];
    let targets = [Target::Ecp5, Target::Ice40Hx, Target::Xc7].into_iter().cycle();
    for (((input_bits, output_bits), kernel), target) in iproduct!(sizes, KERNELS).zip(targets) {
        let request = faithful(kernel, Family::Quadratic, input_bits, output_bits);
        let table = fit(&squarer_layouts(&request)[0]).unwrap();
        assert!(table.has_squarer());
        assert_equal(&table, target);
    }
}

/// Tables of degree 3 and higher, the last two with more than 50 bits.
fn higher_degrees() -> [Table; 4] {
    let kinds = [
        (Kernel::Rsqrt, 3, 26),
        (Kernel::Log2, 4, 36),
        (Kernel::Exp2, 5, 53),
        (Kernel::Recip, 6, 54),
    ];
    kinds.map(|(kernel, degree, bits)| {
        fit(&layouts(&faithful(kernel, Family::Polynomial(degree), 52, bits))[0]).unwrap()
    })
}

/// Checks an output against the exact function and the proved error. `turn` selects the table, if
/// the graph has several.
fn assert_within_bound(graph: &Graph, output: &str, table: &Table, turn: usize) {
    let (bits, binade_bits) = (table.input_bits(), table.kernel().binade_bits());
    for i in 0..600u128 {
        // Multiples of 2^128 over the golden ratio spread the fractions evenly. Trailing ones make
        // every partial product that is left out as large as it can be.
        let fraction = i.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835) >> (128 - bits);
        let fraction = fraction | ((1 << (bits - 10)) - 1) >> [0, 3, bits][i as usize % 3];
        let binade = i as u32 % (1 << binade_bits);
        let values = graph.evaluate(|port| match port {
            "binade" => binade.into(),
            "turn" => turn.into(),
            _ => fraction.into(),
        });
        let units = value_of(graph.output(output).unwrap(), &values);
        let x = (Dyadic::one() + Dyadic::new(fraction, -(bits as i32))).scaled(binade as i32);
        let result = Interval::point(Dyadic::new(units, -(table.output_bits() as i32)));
        let error = result - table.kernel().at(&x);
        assert!(table.absolute_error().contains(&error), "{error} at {x:?}: {}", table.describe());
    }
}

#[test]
fn signed_tables_and_those_of_many_binades_equal_their_datapaths() {
    let kinds = [
        (Kernel::AtanRatio, Family::Quadratic, 23, 20),
        (Kernel::Atan, Family::Polynomial(4), 16, 30),
        (Kernel::ErfcTail, Family::Linear, 12, 10),
        (Kernel::ErfinvTail, Family::Table, 5, 7),
        (Kernel::power(-3), Family::Multipartite, 10, 10),
    ];
    for ((kernel, family, input_bits, bits), smallest) in iproduct!(kinds, [false, true]) {
        let request = TableRequest { smallest, ..faithful(kernel, family, input_bits, bits) };
        let table = layouts(&request).iter().find_map(|layout| fit(layout).ok()).unwrap();
        assert_equal(&table, if smallest { Target::Xc7 } else { Target::Ecp5 });
    }
}

#[test]
fn lean_products_keep_the_bound_in_fewer_multipliers() {
    let kinds = [(Kernel::Exp2, 9, 100), (Kernel::Atan, 7, 58), (Kernel::ErfinvTail, 6, 40)];
    for (kernel, degree, bits) in kinds {
        let request = faithful(kernel, Family::Polynomial(degree), bits + 4, bits);
        let table = layouts(&request).iter().find_map(|layout| fit(layout).ok()).unwrap();
        let planned = PlannedTable::Fitted(Arc::new(table.clone()));
        for target in [Target::Ecp5, Target::Xc7] {
            assert_within_bound(&graph(&planned, target), "y", &table, 0);
        }
        // Count the 18x18 multipliers that whole products would take, even with 3 rows in logic.
        let TableDesign::Polynomial(design) = table.design() else { unreachable!() };
        let tiles = |bits: u32| bits.saturating_sub(3).div_ceil(18);
        let whole = (0..degree).map(|j| {
            let offset = design.scheme.steps[j].offset_bits - design.segmentation.index_bits().0;
            tiles(offset) * tiles(design.columns[j + 1].width())
        });
        let dsps = Device::of(Target::Ecp5).area(&graph(&planned, Target::Ecp5).nodes).dsps;
        assert!(dsps < whole.sum(), "{dsps}: {}", table.describe());
    }
}

#[test]
fn higher_degrees_are_within_their_bounds_alone_and_on_one_interpolator() {
    let tables = higher_degrees().map(|table| PlannedTable::Fitted(Arc::new(table)));
    for (table, target) in iproduct!(&tables, [Target::Ecp5, Target::Xc7]) {
        assert_within_bound(&graph(table, target), "y", table.fitted().unwrap(), 0);
    }
    // Share one interpolator, first with separate memories and then with one for all the tables.
    for is_stacked in [false, true] {
        let circuit = Circuit::new(Device::of(Target::Ecp5));
        let [fraction, odd, turn] = [("fraction", 52), ("binade", 1), ("turn", 2)]
            .map(|(name, bits)| circuit.input(name, bits));
        let uses = tables.iter().zip(0u64..).map(|(table, at)| {
            let odd = table.kernel().has_parity().then_some(odd);
            TableUse { table, asked: turn.is(at), fraction, odd }
        });
        for (at, result) in shared_results(&uses.collect::<Vec<_>>(), is_stacked).iter().enumerate()
        {
            circuit.output(&format!("y{at}"), result.bits);
        }
        let graph = circuit.finish().pruned();
        for (at, table) in tables.iter().enumerate() {
            assert_within_bound(&graph, &format!("y{at}"), table.fitted().unwrap(), at);
        }
    }
}

#[test]
fn searched_and_compressed_tables_have_datapaths_too() {
    let families = [Family::Table, Family::Multipartite, Family::Linear, Family::Quadratic];
    let mut unequal = 0;
    for (kernel, family, bits) in iproduct!(KERNELS, families, [2, 5, 9, 12, 15]) {
        let request = TableRequest { smallest: true, ..faithful(kernel, family, bits, bits + 1) };
        for layout in layouts(&request).iter().filter(|layout| layout.entries() <= 8192) {
            let table = fit(layout).unwrap();
            unequal += usize::from(table.describe().contains("unequal"));
            assert_equal(&table, Target::Ecp5);
        }
    }
    // Make sure that several of those tables had segments of unequal length.
    assert!(unequal >= 6, "{unequal}");
}

#[test]
fn binary32_takes_two_multipliers_and_two_block_memories() {
    let device = Device::of(Target::Ecp5);
    for kernel in [Kernel::Recip, Kernel::Rsqrt] {
        let request =
            TableRequest { monotonic: true, ..faithful(kernel, Family::Quadratic, 23, 24) };
        let layout = layouts(&request).into_iter().find(|s| s.entries() == 512).unwrap();
        for table in [
            PlannedTable::Fitted(Arc::new(fit(&layout).unwrap())),
            PlannedTable::Unfitted(Arc::new(layout)),
        ] {
            let area = device.area(&graph(&table, Target::Ecp5).nodes);
            assert!(area.dsps <= 2 && area.brams == 2, "{area:?}");
        }
    }
}
