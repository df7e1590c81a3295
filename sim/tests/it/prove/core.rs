//! The core's contract: its table, its sums, Gappa's bound and the remainder's sign.

use super::faults::unproved;
use super::reports;
use crate::accuracy::random_units::request;
use crate::unit;
use itertools::Itertools;
use quorad_hdl::{Bit, Graph, Op, Options, Rom, StepSource, Unit, drivers, generate};
use quorad_sim::operands::Random;
use quorad_sim::prove::{Claim, ModelCase, ModelKind, Status, core, shell};
use quorad_tables::{Dyadic, Interval};
use std::sync::Arc;

fn assert_all_proved(units: impl Iterator<Item = Unit>) {
    let mut faults = units.flat_map(|unit| {
        let faults = unproved(&ModelCase::all(&unit).iter().flat_map(core::claims).collect_vec());
        faults.into_iter().map(move |fault| format!("{}: {fault}", unit.options.command_line()))
    });
    assert_eq!(faults.join("\n"), "");
}

#[test]
#[ignore = "slow"]
fn each_way_of_building_a_sum_is_proved() {
    let units = [
        "--op div --format binary32 --method newton --no-flags --subnormals flush",
        "--op rsqrt --format binary16 --method goldschmidt --seed multipartite",
        "--op sqrt --format e8m17 --method newton --target xc7 --mhz 350",
        "--op div --format binary16 --method newton --target asic",
        "--op recip --format binary16 --method newton --arch shared --multiplier 8x6:2",
    ];
    assert_all_proved(units.into_iter().map(unit));
}

/// Seeded random units that have a contract. Half have a pinned seed or count of steps.
fn random_units(seeds: impl Iterator<Item = u64>) -> impl Iterator<Item = Unit> {
    seeds.filter_map(|seed| {
        let random = &mut Random::new(seed, 1);
        let line = request(random, seed.is_multiple_of(4));
        let pinned = match random.up_to(5) {
            0 | 1 => format!("--seed-bits {}", random.between(3, 20)),
            2 => format!("--iterations {}", random.between(1, 3)),
            _ => String::new(),
        };
        let unit = generate(&Options::from_command_line(&format!("{line} {pinned}")).ok()?).ok()?;
        unit.proofs.iter().any(|proof| quorad_hdl::gappa(proof).is_some()).then_some(unit)
    })
}

#[test]
fn a_core_that_saturation_hides_has_no_contract_to_assume() {
    let unit = unit("--op rsqrt --format uq0.8 --method newton");
    let case = ModelCase::all(&unit)[0];
    assert!(case.core().is_none());
    let claims = shell::claims(&case);
    assert_eq!(claims.iter().map(|claim| &claim.name).collect_vec(), ["function"]);
    assert_eq!(unproved(&claims), Vec::<String>::new());
}

#[test]
#[ignore = "slow"]
fn random_cores_are_proved() {
    assert_all_proved(random_units(0..).take(5));
}

/// A table is checked on every operand that it reads, which takes minutes beyond binary32.
#[test]
#[ignore = "sweep"]
fn sweep_more_random_cores_are_proved() {
    let is_short = |unit: &Unit| {
        unit.options.formats.iter().all(|format| format.normalized_fraction_bits() <= 23)
    };
    assert_all_proved(random_units(100..).filter(is_short).take(30));
}

const DIVIDER: &str = "--op div --format binary16 --method newton --seed linear";

/// Its operand is too wide for the checker's quicker words, and for a double.
const WIDE_ROOT: &str =
    "--op rsqrt --format e8m70 --accuracy faithful --seed linear --seed-bits 12";

fn claim_on(case: ModelCase<'_>, graph: &Graph, name: &str) -> Vec<Claim> {
    core::claims(&ModelCase { graph, ..case })
        .into_iter()
        .filter(|claim| claim.name == name)
        .collect()
}

#[test]
fn a_wrong_entry_in_the_table_is_refuted() {
    let unit = unit(DIVIDER);
    let case = ModelCase::all(&unit)[0];
    let mut graph = case.graph.clone();
    let node = graph.nodes.iter_mut().find(|node| matches!(node.op, Op::Rom(_))).unwrap();
    let Op::Rom(rom) = &node.op else { unreachable!() };
    let mut words = rom.words.clone();
    words[1] ^= (num_bigint::BigUint::from(1u8) << node.width) - 1u8;
    node.op = Op::Rom(Arc::new(Rom { words, ..**rom }));
    let report = &reports(&claim_on(case, &graph, "table"))[0];
    assert_eq!(report.status, Status::Refuted);
    assert!(report.detail.as_ref().unwrap().starts_with("x = 0x"), "{report:?}");
}

#[test]
fn a_table_meets_its_bound_but_not_a_narrower_one() {
    for options in [DIVIDER, "--op sqrt --format binary16 --method linear", WIDE_ROOT] {
        let unit = unit(options);
        let case = ModelCase::all(&unit)[0];
        let (function, derivation) = case.core().unwrap();
        assert_eq!(unproved(&claim_on(case, case.graph, "table")).join("\n"), "");
        for end in 0..4 {
            let mut derivation = derivation.clone();
            let seed = &mut derivation.steps[0];
            let StepSource::Table { relative } = &mut seed.origin else { unreachable!() };
            let range = if end < 2 { &mut seed.error } else { relative };
            let middle = range.midpoint();
            *[&mut range.lo, &mut range.hi][end % 2] = middle;
            let case = ModelCase { kind: ModelKind::Core(function, &derivation), ..case };
            let report = &reports(&claim_on(case, case.graph, "table"))[0];
            assert_eq!(report.status, Status::Refuted, "end {end} of {options}");
        }
    }
}

#[test]
fn a_sum_with_a_bit_cut_from_its_last_adder_is_not_proved() {
    let unit = unit(DIVIDER);
    let case = ModelCase::all(&unit)[0];
    let steps = &case.core().unwrap().1.steps;
    assert!(steps.len() >= 4);
    for step in &steps[1..] {
        let mut graph = case.graph.clone();
        let last = &mut graph.nodes[drivers(&step.tap.signal).max().unwrap()];
        *last.inputs[0].iter_mut().rfind(|bit| bit.source().is_some()).unwrap() = Bit::Zero;
        assert_eq!(unproved(&claim_on(case, &graph, &format!("sum-{}", step.name))).len(), 1);
    }
}

#[test]
fn a_sum_that_omits_more_than_its_budget_is_not_proved() {
    let unit = unit("--op div --method newton");
    let case = ModelCase::all(&unit)[0];
    let (function, derivation) = case.core().unwrap();
    let mut derivation = derivation.clone();
    let StepSource::Sum { truncation, .. } = &mut derivation.steps[1].origin else { panic!() };
    assert!(truncation.omitted.lo < Dyadic::zero());
    truncation.omitted = truncation.omitted.scaled(-1);
    let case = ModelCase { kind: ModelKind::Core(function, &derivation), ..case };
    assert_eq!(unproved(&claim_on(case, case.graph, "sum-q0")).len(), 1);
}

#[test]
fn a_remainder_of_the_wrong_sign_is_not_proved() {
    let unit = unit(DIVIDER);
    let case = ModelCase::all(&unit)[0];
    let (function, derivation) = case.core().unwrap();
    let mut derivation = derivation.clone();
    let remainder = derivation.steps.last_mut().unwrap();
    let StepSource::Sum { expr, .. } = &mut remainder.origin else { panic!() };
    *expr = -expr.clone();
    let case = ModelCase { kind: ModelKind::Core(function, &derivation), ..case };
    assert_eq!(unproved(&claim_on(case, case.graph, "sign")).len(), 1);
}

#[test]
fn an_impossible_premise_proves_no_bound() {
    let unit = unit(DIVIDER);
    let case = ModelCase::all(&unit)[0];
    let (function, derivation) = case.core().unwrap();
    // The seed is near the exact result by one premise, and twice it by the other.
    let mut derivation = derivation.clone();
    derivation.steps[0].origin = StepSource::Table { relative: Interval::point(Dyadic::one()) };
    let case = ModelCase { kind: ModelKind::Core(function, &derivation), ..case };
    let report = &reports(&claim_on(case, case.graph, "bound"))[0];
    assert_eq!(report.status, Status::Open);
    assert!(report.detail.as_ref().unwrap().contains("premises"), "{report:?}");
}

#[test]
fn the_premises_of_a_bound_hold_where_no_result_is_rational() {
    for options in [
        "--op rsqrt,recip --format binary16 --method newton --range 2.5:3",
        "--op sqrt,rem --format s12 --method newton",
        "--op div,sqrt --format e5m6,binary16 --nan-box --method goldschmidt --arch shared",
    ] {
        let unit = unit(options);
        let cases = ModelCase::all(&unit);
        let bounds =
            cases.iter().flat_map(core::claims).filter(|claim| claim.name.ends_with("bound"));
        assert_eq!(unproved(&bounds.collect_vec()), Vec::<String>::new(), "{options}");
    }
}

#[test]
#[ignore = "slow"]
fn the_premises_of_random_cores_hold() {
    for unit in random_units(5..).take(20) {
        let mut claims = ModelCase::all(&unit).iter().flat_map(core::claims).collect_vec();
        claims.retain(|claim| claim.name.ends_with("bound"));
        // Only z3's part is run, since Gappa can take minutes.
        claims.iter_mut().for_each(|claim| claim.script.as_mut().unwrap().commands.truncate(1));
        assert_eq!(unproved(&claims), Vec::<String>::new(), "{}", unit.options.command_line());
    }
}
