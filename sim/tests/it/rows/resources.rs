//! What a row unit takes of a device, and how it keeps to limits and to pinned cycles.

use super::OPS;
use crate::unit;
use quorad_hdl::{Area, Unit, verilog};
use quorad_sim::synth::{Settings, synthesize};
use quorad_sim::verify::{Plan, Simulator, verify};

const BFLOAT16: &str = "--format bfloat16 --subnormals flush --target ecp5";

fn assert_right(unit: &Unit) {
    let plan = Plan { simulator: Simulator::Cycle, ..Plan::samples(1500) };
    assert_eq!(verify(unit, &plan).unwrap().failures, 0, "{}", unit.options.command_line());
}

#[test]
fn limits_hold_for_all_lanes_and_buffers_together() {
    for (op, (most_dsps, most_brams)) in OPS.into_iter().zip([(5, 7), (3, 3), (7, 6)]) {
        let free = format!("--op {op} {BFLOAT16} --lanes 4 --row 256");
        let limited = unit(&format!("{free} --max-dsps {most_dsps} --max-brams {most_brams}"));
        let Area { dsps, brams, .. } = limited.area;
        assert!((1..=most_dsps).contains(&dsps) && brams <= most_brams, "{op}: {:?}", limited.area);
        assert!(unit(&free).area.dsps > most_dsps, "{op}");
        assert_right(&limited);
    }
}

#[test]
fn pinned_cycles_are_kept_and_a_units_own_give_it_again() {
    for op in OPS {
        let options = format!("--op {op} {BFLOAT16} --lanes 2 --row 24 --mhz 120");
        let natural = unit(&options);
        let pinned = |cycles| unit(&format!("{options} --cycles {cycles}"));
        let again = Unit { options: natural.options.clone(), ..pinned(natural.latency) };
        assert!(verilog(&again, "unit") == verilog(&natural, "unit"), "{op}");
        for cycles in [natural.latency - 3, natural.latency + 5] {
            let other = pinned(cycles);
            assert_eq!(other.latency, cycles, "{op}");
            assert_right(&other);
        }
    }
}

#[test]
fn a_lower_accuracy_gives_no_larger_a_unit() {
    for op in ["softmax", "rmsnorm"] {
        let of = |accuracy| {
            unit(&format!("--op {op} {BFLOAT16} --lanes 4 --row 128 --accuracy {accuracy}"))
        };
        let (rough, faithful) = (of("4bits"), of("faithful"));
        assert!(rough.lut_equivalent() <= faithful.lut_equivalent(), "{op}");
        assert_right(&rough);
    }
}

#[test]
fn the_estimated_area_grows_no_faster_than_the_lanes() {
    for op in OPS {
        let size = |lanes| unit(&format!("--op {op} {BFLOAT16} --lanes {lanes}")).lut_equivalent();
        let sizes = [1, 2, 4, 8, 16].map(size);
        assert!(sizes.is_sorted_by(|half, whole| *whole <= 2.0 * half), "{op}: {sizes:?}");
    }
}

#[test]
#[ignore = "slow"]
fn synthesis_puts_the_buffers_in_block_ram() {
    for target in ["ecp5", "ice40", "xc7", "gowin", "cyclonev"] {
        let unit =
            unit(&format!("--op rmsnorm --format e4m3fn --lanes 2 --row 400 --target {target}"));
        let found = synthesize(&unit, Settings::default()).unwrap();
        // The elements alone have 3,200 bits.
        assert!(
            found.brams == unit.area.brams && found.ffs < 2000,
            "{target}: {:?}\n{found}",
            unit.area
        );
    }
}
