//! Units with several lanes: each lane is right, they move together, and they share what they can.

use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Bit, Role, Unit};
use quorad_sim::operands::Samples;
use quorad_sim::reference::Reference;
use quorad_sim::{Case, CycleEngine, Engine};

/// Formats this short have many subnormal numbers, on which shared and iterative lanes differ in time.
const FLOATS: &str = "--op div,sqrt --format e3m5,e2m4 --rounding dynamic --tag-bits 9 --lanes 3";
const EXP: &str = "--op exp --format bfloat16";

/// Samples in runs of one kind, so that the lanes of a transfer get different operands.
fn cases_in_runs(unit: &Unit, count: u64) -> Vec<Case> {
    let mut cases = Samples::new(&unit.options, 5).take(count);
    for window in cases.chunks_mut(200) {
        window.sort_by_key(|case| (case.op, case.format, case.mode as u8));
    }
    cases
}

/// The bench stalls and flushes at random, and fails a result that is late, lost or out of order.
fn check(unit: &Unit) -> Result<(), String> {
    let (cases, mut outcomes) = (cases_in_runs(unit, 2000), Vec::new());
    CycleEngine::new(unit).run(&cases, &mut outcomes).map_err(|error| error.to_string())?;
    let reference = Reference::new(&unit.options);
    match cases
        .iter()
        .zip_eq(outcomes)
        .find(|(case, got)| reference.allows(case, *got) != Some(true))
    {
        Some(wrong) => Err(format!("{wrong:x?}")),
        None => Ok(()),
    }
}

#[test]
#[ignore = "slow"]
fn every_architecture_and_interface_gives_each_lane_its_result() {
    let architectures = ["pipelined", "shared", "iterative"];
    let interfaces = ["valid", "stream --reset async-low", "axis --ce --tlast"];
    let floats = iproduct!(architectures, interfaces)
        .map(|(arch, interface)| format!("{FLOATS} --arch {arch} --interface {interface}"));
    let integers = architectures.map(|arch| {
        format!("--op div,sqrt --format s9,u7 --remainder --lanes 2 --interface axis --arch {arch}")
    });
    let widest = "--op recip --format e4m3 --arch iterative --lanes 64".to_owned();
    for line in floats.chain(integers).chain([widest]) {
        assert_eq!(check(&unit(&line)), Ok(()), "{line}");
    }
}

#[test]
#[ignore = "slow"]
fn lanes_that_do_not_wait_for_each_other_fail() {
    for arch in ["shared", "iterative"] {
        let mut hasty = unit(&format!("{FLOATS} --arch {arch} --interface stream"));
        let join = hasty.netlist.nodes.iter_mut().find(|node| node.name == "every_lane_is_ready");
        join.unwrap().inputs[0][2] = Bit::One;
        assert!(check(&hasty).is_err(), "{arch}");
    }
}

#[test]
#[ignore = "slow"]
fn lanes_keep_the_cycles_and_the_control_registers_of_one_lane() {
    let control = |unit: &Unit| {
        let registers = unit.netlist.nodes.iter().filter(|node| node.op.is_clocked());
        let words = ["valid", "token", "waiting", "blocked", "busy", "cycles", "tag"];
        let control =
            registers.filter(|node| node.name.split('_').any(|word| words.contains(&word)));
        control.map(|node| node.width).sum::<u32>()
    };
    for arch in ["pipelined", "shared", "iterative"] {
        let line = format!("{FLOATS} --arch {arch} --interface stream");
        let (three, one) = (unit(&line), unit(&format!("{line} --lanes 1")));
        assert_eq!((three.cycles(), control(&three)), (one.cycles(), control(&one)), "{arch}");
        assert!(three.area.ffs > 2 * one.area.ffs && control(&one) > 9, "{arch}");
    }
}

#[test]
fn axis_pads_each_lane_of_a_number_to_bytes_but_not_the_flags() {
    let unit = unit("--op div --format e2m2 --interface axis --lanes 3");
    let place = |role| unit.ports().find(role).map(|place| (place.low, place.stride()));
    assert_eq!([Role::A, Role::B, Role::Flags].map(place), [(0, 8), (24, 8), (0, 5)].map(Some));
    let width = |port| unit.netlist.output(port).unwrap().len();
    assert_eq!(["m_axis_tdata", "m_axis_tuser", "m_axis_tvalid"].map(width), [24, 15, 1]);
}

#[test]
#[ignore = "slow"]
fn lanes_share_rams_only_in_pairs_and_where_a_ram_has_two_ports() {
    for (target, lanes, copies) in [("ecp5", 8, 4), ("xc7", 3, 2), ("ice40", 2, 2)] {
        let line = format!("{EXP} --target {target}");
        let (one, several) = (unit(&line), unit(&format!("{line} --lanes {lanes}")));
        assert!(one.area.brams > 0);
        assert_eq!(several.area.brams, copies * one.area.brams, "{target}");
        assert_eq!(check(&several), Ok(()), "{target}");
    }
}

#[test]
#[ignore = "slow"]
fn a_budget_holds_for_all_lanes_and_counts_a_shared_ram_once() {
    let limited =
        |target, most| unit(&format!("{EXP} --target {target} --lanes 4 --max-brams {most}"));
    // A lane takes 2 RAMs of the ECP5, which it shares, or 1 of the iCE40, which it cannot.
    let (shared, apart) = (limited("ecp5", 4), limited("ice40", 3));
    assert_eq!((shared.area.brams, shared.options.max_brams), (4, Some(4)));
    assert_eq!((apart.area.brams, apart.options.max_brams), (0, Some(3)));
    let line = "--op div --format binary16 --method newton --target ecp5 --lanes 3";
    assert!(unit(line).area.dsps > 5);
    assert_eq!(unit(&format!("{line} --max-dsps 5")).area.dsps, 3);
}
