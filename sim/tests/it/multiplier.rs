//! The pipelined multiplier on its own, as Verilog.

use num_bigint::BigUint;
use quorad_hdl::{Layout, PipelinedMultiplier, Target};
use quorad_sim::bench::{Frames, NetlistSimulator};
use quorad_sim::external::{Design, Icarus, lint};
use quorad_sim::operands::Random;
use std::collections::VecDeque;

/// Random bits, all ones, or a run of ones: the longest carries come from the last two.
fn operand(random: &mut Random, width: u32) -> BigUint {
    let ones = |count: u32| (BigUint::from(1u8) << count) - 1u8;
    match random.up_to(3) {
        0 => ones(width),
        1 => ones(random.up_to(width)) ^ ones(random.up_to(width)),
        _ => {
            (BigUint::from(random.bits(128)) << 128u8 | BigUint::from(random.bits(128)))
                & ones(width)
        }
    }
}

fn assert_multiplies(size: &str, target: Target, clock_enable: bool, cycles: usize) {
    let multiplier = PipelinedMultiplier::new(size.parse().unwrap(), target, clock_enable).unwrap();
    let (size, layout) = (multiplier.size, Layout::of(&multiplier.netlist));
    let (module, clock) = ("multiplier".to_owned(), "clk".to_owned());
    let design = Design {
        verilog: quorad_hdl::multiplier_verilog(&multiplier, &module),
        module,
        clock,
        layout,
    };
    lint(&design).unwrap();

    let (mut random, layout) = (Random::new(1, 0), &design.layout);
    let (mut inputs, mut outputs) = (Frames::inputs(layout), Frames::outputs(layout));
    let (mut in_flight, mut expected) = (VecDeque::from(vec![None; size.stages as usize]), vec![]);
    for _ in 0..cycles {
        let (a, b) = (operand(&mut random, size.width), operand(&mut random, size.height));
        let enabled = !clock_enable || !random.one_in(4);
        let frame = inputs.push();
        for (port, value) in [("a", &a), ("b", &b), ("ce", &BigUint::from(enabled))] {
            let words = layout.input(port).into_iter().flat_map(|port| port.words.clone());
            words.zip(value.iter_u32_digits()).for_each(|(at, word)| frame[at] = word);
        }
        expected.push(in_flight[0].clone());
        if enabled {
            in_flight.pop_front();
            in_flight.push_back(Some(a * b));
        }
    }
    Icarus::new(&design).unwrap().cycles(&inputs, &mut outputs).unwrap();
    for (cycle, (frame, expected)) in outputs.iter().zip(expected).enumerate() {
        let (unknown, y) = frame.split_last().unwrap();
        assert_eq!((*unknown == 0).then(|| BigUint::from_slice(y)), expected, "{size}, {cycle}");
    }
}

#[test]
fn the_55x55_multiplier_is_exact_after_three_cycles() {
    assert_multiplies("55x55:3", Target::Ecp5, false, 5_000);
    let multiplier = PipelinedMultiplier::new("55x55:3".parse().unwrap(), Target::Ecp5, false);
    assert_eq!(multiplier.unwrap().area.dsps, 9);
}

#[test]
fn any_size_and_depth_is_exact_on_every_target() {
    for (size, target, clock_enable) in [
        ("4x4:1", Target::Generic, false),
        ("4x256:16", Target::Ecp5, true),
        ("18x18:2", Target::Ecp5, true),
        ("25x17:5", Target::Xc7, false),
        ("33x47:4", Target::Ice40, true),
        ("13x21:3", Target::Ice40Hx, false),
        ("256x256:7", Target::Xc7, true),
    ] {
        assert_multiplies(size, target, clock_enable, 200);
    }
}
