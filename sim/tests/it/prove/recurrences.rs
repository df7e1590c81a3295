//! The induction on a recurrence's steps, in pipelines and in loops.

use super::faults::{assert_faults_found, assert_models_proved, first_unproved};
use super::{assert_all_proved, reports};
use crate::unit;
use num_bigint::BigUint;
use quorad_hdl::{Graph, Op, Options, Rom, generate};
use quorad_sim::operands::Random;
use quorad_sim::prove::{ModelCase, ModelKind, Status, model_claims};
use std::sync::Arc;

const SRT_LOOP: &str = "--op div --format e4m7 --arch iterative --radix 4 --bits-per-cycle 2";
const SRT_PIPELINE: &str = "--op div --format e4m7 --method recurrence --radix 4 --target asic";

#[test]
fn a_long_division_is_proved_at_full_width() {
    assert_all_proved(&unit("--op div,rem --format s32 --arch iterative"));
}

#[test]
#[ignore = "slow"]
fn each_kind_of_loop_and_step_is_proved() {
    let units = [
        SRT_PIPELINE,
        "--op sqrt --format e4m5 --method recurrence --rounding dynamic",
        "--op div,sqrt --format e3m2,e4m5 --arch iterative --bits-per-cycle 3",
        "--op sqrt --format e4m5 --arch iterative --radix 4 --bits-per-cycle 8 --early-out",
        // Only the first of these formats has subnormal roots.
        "--op sqrt --format e3m3,e5m6 --arch iterative --radix 4",
        "--op sqrt --format s7 --arch iterative --radix 4",
        "--op div --format s6,e3m3 --arch iterative --radix 4 --flags",
    ];
    assert_models_proved(units.map(unit));
}

/// Flips a bit that moves a threshold of one column by several places.
fn with_a_wrong_threshold(graph: &Graph) -> Graph {
    let mut graph = graph.clone();
    let node = graph.nodes.iter_mut().find(|node| matches!(node.op, Op::Rom(_))).unwrap();
    let Op::Rom(rom) = &node.op else { unreachable!() };
    let mut words = rom.words.clone();
    words[3] ^= BigUint::from(4u8);
    node.op = Op::Rom(Arc::new(Rom { words, ..**rom }));
    graph
}

#[test]
fn a_wrong_threshold_in_the_model_breaks_a_step() {
    let pipeline = unit(SRT_PIPELINE);
    let case = ModelCase::all(&pipeline)[0];
    let graph = &with_a_wrong_threshold(case.graph);
    assert_eq!(first_unproved(&case, &ModelCase { graph, ..case }).unwrap(), "steps");

    let iterative = unit(SRT_LOOP);
    let case = ModelCase::all(&iterative)[0];
    let mut looped = case.looped().unwrap();
    let mut model = looped.model.clone();
    model.graph = with_a_wrong_threshold(&model.graph);
    looped.model = &model;
    assert_eq!(
        first_unproved(&case, &ModelCase { kind: ModelKind::Loop(looped), ..case }).unwrap(),
        "steps"
    );
}

#[test]
fn a_loop_that_is_stated_a_cycle_too_quick_or_too_slow_is_refuted() {
    let unit = unit("--op div --format e4m5 --arch iterative");
    let case = ModelCase::all(&unit)[0];
    for (figure, change) in [(0, 1), (1, -1), (2, -1)] {
        let mut looped = case.looped().unwrap();
        let cycles = &mut looped.cycles;
        let stated = [&mut cycles.least, &mut cycles.usual, &mut cycles.worst];
        *stated[figure] = stated[figure].saturating_add_signed(change);
        let mut claims = model_claims(&ModelCase { kind: ModelKind::Loop(looped), ..case });
        claims.retain(|claim| claim.name == "time");
        assert_eq!(reports(&claims)[0].status, Status::Refuted, "figure {figure}");
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_faults_in_unrolled_steps_are_found() {
    for options in
        [SRT_PIPELINE, "--op sqrt --format e4m7 --method recurrence", "--op rem --format s8"]
    {
        let found = assert_faults_found(&unit(options), 20);
        assert!(found.iter().any(|claim| claim.contains("steps")), "{found:?}");
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_random_loops_and_recurrences_are_proved() {
    let random = &mut Random::new(1, 1);
    let choices: [&[&str]; 8] = [
        &["--op div", "--op sqrt", "--op div,sqrt", "--op div,recip", "--op div,rem"],
        &[
            "e3m2",
            "e4m5",
            "e5m9",
            "e4m3fn",
            "e3m3,e5m6",
            "s7",
            "u10",
            "s5,u9",
            "sq3.4",
            "uq5.2",
            "s8,e4m4",
        ],
        &[
            "--arch iterative",
            "--arch iterative",
            "--arch iterative --early-out",
            "--method recurrence",
        ],
        &["", "--radix 2", "--radix 4"],
        &[
            "",
            "--bits-per-cycle 2",
            "--bits-per-cycle 3",
            "--bits-per-cycle 4",
            "--bits-per-cycle 6",
        ],
        &["", "--rounding dynamic", "--rounding rup", "--accuracy faithful", "--flags"],
        &["", "", "--subnormals flush", "--lanes 2", "--remainder", "--nan-box", "--range 0.25:3"],
        &[
            "",
            "--target asic",
            "--interface stream --tag-bits 2",
            "--optimize latency",
            "--latency 20",
        ],
    ];
    let units = std::iter::repeat_with(|| {
        let [op, format, rest @ ..] = choices.map(|options| random.pick(options));
        let line = format!("{op} --format {format} {}", rest.join(" "));
        generate(&Options::from_command_line(&line).ok()?).ok()
    });
    for unit in units.flatten().take(40) {
        println!("{}", unit.options.command_line());
        assert_all_proved(&unit);
    }
}
