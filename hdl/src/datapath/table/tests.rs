use super::evaluate::table_result;
use super::seed::SeedTable;
use crate::build::Circuit;
use crate::ir::{Graph, value_of};
use crate::spec::{Family, Segments, Target};
use crate::target::Device;
use itertools::iproduct;
use quorad_tables::*;
use std::sync::Arc;

const KERNELS: [Kernel; 3] = [Kernel::Recip, Kernel::Rsqrt, Kernel::Sqrt];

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

fn graph(table: &SeedTable, target: Target) -> Graph {
    let circuit = Circuit::new(Device::of(target));
    let (fraction, odd) = (circuit.input("fraction", table.input_bits()), circuit.input("odd", 1));
    let result = table_result(&circuit, table, fraction, Some(odd));
    assert_eq!(result.lsb, -(table.output_bits() as i32));
    circuit.output("y", result.bits);
    circuit.finish().pruned()
}

/// On every operand if there are at most 512 a binade, else on that many.
fn assert_equal(table: &Table, target: Target) {
    let (graph, bits) =
        (graph(&SeedTable::Fitted(Arc::new(table.clone())), target), table.input_bits());
    let fraction = |i: u128| match bits {
        ..=9 => i,
        _ if i == 1 => (1 << bits) - 1,
        _ => i.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835) >> (128 - bits),
    };
    for (fraction, odd) in iproduct!((0..1 << bits.min(9)).map(fraction), [false, true]) {
        let values =
            graph.evaluate(|port| if port == "odd" { odd.into() } else { fraction.into() });
        let result = value_of(graph.output("y").unwrap(), &values);
        let expected = table.evaluate(fraction, odd).into();
        assert_eq!(result, expected, "{fraction:#x}, {odd}: {}\n{graph}", table.describe());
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
            graph(&SeedTable::Unfitted(Arc::new(layout.clone())), target);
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
            SeedTable::Fitted(Arc::new(fit(&layout).unwrap())),
            SeedTable::Unfitted(Arc::new(layout)),
        ] {
            let area = device.area(&graph(&table, Target::Ecp5).nodes);
            assert!(area.dsps <= 2 && area.brams == 2, "{area:?}");
        }
    }
}
