//! What the tables hold, in a form that a person can read.

use itertools::iproduct;
use quorad_tables::*;

use crate::support::*;

fn snapshot(name: &str, table: &Table) {
    let budget = table.budget().into_iter().map(|(source, error)| format!("{source}: {error}\n"));
    let text =
        format!("{}\n\n{}\n{}", table.describe(), budget.collect::<String>(), table.listing());
    insta::assert_snapshot!(name, text, &table.describe());
}

#[test]
fn each_family_has_a_snapshot() {
    for (kernel, name) in [(Kernel::Recip, "recip"), (Kernel::Rsqrt, "rsqrt")] {
        snapshot(&format!("{name}_direct"), &direct_table(kernel, 5, 6, false).unwrap());
        let requests = [
            ("multipartite", faithful(kernel, Family::Multipartite, 8)),
            ("linear", seed(kernel, Family::Linear, 23, 11, false)),
            ("quadratic", seed(kernel, Family::Quadratic, 52, 17, true)),
            (
                "smallest",
                TableRequest { smallest: true, ..faithful(kernel, Family::Quadratic, 16) },
            ),
        ];
        for (kind, request) in requests {
            snapshot(&format!("{name}_{kind}"), &fitted(&request));
        }
    }
    snapshot("sqrt_quadratic", &fitted(&faithful(Kernel::Sqrt, Family::Quadratic, 16)));
}

#[test]
fn each_series_has_a_snapshot() {
    let names = ["exp2", "log2", "ln", "sine", "log2ratio", "lnratio", "sineratio"];
    for (kernel, name) in SERIES.into_iter().zip(names) {
        let name = format!("{name}_quadratic");
        snapshot(&name, &fitted(&faithful(kernel, Family::Quadratic, 14)));
    }
}

#[test]
fn a_direct_reciprocal_is_the_rounded_reciprocal_of_the_midpoint() {
    for (k, j) in iproduct!(1..=9u32, 1..=12u32) {
        let rows = direct_table(Kernel::Recip, k, j + 1, false).unwrap().rows();
        for (row, index) in rows.iter().zip(1u64 << k..) {
            let twice = (1 << (k + j + 3)) / (2 * index + 1);
            assert_eq!(
                row.values,
                [u64::div_ceil(twice, 2).into()],
                "{k} in, {j} out, entry {index}"
            );
        }
    }
}

#[test]
fn direct_reciprocals_reach_the_published_precisions() {
    for (k, j, expected) in [(5, 5, 5.573), (5, 6, 5.850), (8, 8, 8.453)] {
        let table = direct_table(Kernel::Recip, k, j + 1, false).unwrap();
        let proved = -table.relative_error().magnitude().to_f64().log2();
        assert!((table.precision().bits - expected).abs() < 1e-3, "{:?}", table.precision());
        assert!((table.precision().bits - proved).abs() < 1e-9);
        assert_eq!(table.bits(), u64::from(j) << k);
    }
}

#[test]
fn the_budget_adds_up_to_at_least_the_error() {
    let families = [Family::Table, Family::Multipartite, Family::Linear, Family::Quadratic];
    let plain = iproduct!(KERNELS, families, [6, 14, 52])
        .map(|(kernel, family, input_bits)| fitted(&seed(kernel, family, input_bits, 9, true)));
    let squared = |kernel| squarer_layouts(&seed(kernel, Family::Quadratic, 52, 15, true));
    let plain =
        plain.chain([3, 5].map(|d| fitted(&faithful(Kernel::Ln, Family::Polynomial(d), 30))));
    for table in plain.chain(KERNELS.map(|kernel| fit(&squared(kernel)[0]).unwrap())) {
        let total =
            table.budget().into_iter().fold(Interval::zero(), |sum, (_, error)| sum + error);
        // The two are enclosed in different ways, each with its own slack.
        let slack = table.absolute_error().width().scaled(-5);
        let widened = &total + Interval::new(-&slack, slack);
        assert!(widened.contains(&table.absolute_error()), "{total}: {}", table.describe());
    }
}
