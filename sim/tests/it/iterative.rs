//! Iterative units: their timetables are what the hardware does, at any speed that is asked for.

use crate::accuracy::assert_passes;
use crate::{options, unit};
use itertools::{Itertools, iproduct};
use quorad_hdl::{Format, Mode, Operation, Timetable, Unit};
use quorad_sim::operands::Samples;
use quorad_sim::verify::Plan;
use quorad_sim::verify::Simulator::Cycle;
use quorad_sim::{Case, CycleEngine, Engine};

const HALF: &str = "--op div,sqrt --format binary16 --arch iterative";

/// The latency of each case but the last, and the cycles until the next was taken.
fn timings(unit: &Unit, cases: &[Case]) -> Vec<[u32; 2]> {
    let mut engine = CycleEngine::back_to_back(unit);
    engine.run(cases, &mut Vec::new()).unwrap();
    let pairs = engine.timings().iter().tuple_windows();
    pairs
        .map(|(this, next)| [this.left, next.entered].map(|at| (at - this.entered) as u32))
        .collect()
}

/// The latency and the interval of every pair of `operands`.
fn timings_of(unit: &Unit, table: &Timetable, operands: &[u128]) -> Vec<[u32; 2]> {
    let format = unit.options.formats.iter().position(|&format| format == table.format).unwrap();
    let case = |(&a, &b)| Case::new(table.op, format as u8, Mode::Rne, &[a, b]);
    let divisors = if table.op.is_binary() { operands } else { &[0] };
    let cases = iproduct!(operands, divisors).map(case).collect_vec();
    timings(unit, &[&cases[..], &cases[..1]].concat())
}

/// Numbers near 1 take exactly the usual cycles, and the extremes reach the worst.
fn assert_keeps_time(unit: &Unit) {
    for table in &unit.timetables {
        let Format::Float(float) = table.format else { panic!("{} is no float", table.format) };
        let (context, bits) =
            (format!("{}: {table:?}", unit.options.command_line()), float.fraction_bits);
        let ends = |field: i32| [0, (1 << bits) - 1].map(|low| (field as u128) << bits | low);
        let near_one = [float.bias(), float.bias() + 1].map(ends).concat();
        let usual = timings_of(unit, table, &near_one);
        assert!(usual.iter().all(|&seen| seen == [table.latency, table.interval]), "{context}");

        let subnormals = (0..bits).flat_map(|bit| [1 << bit, (2 << bit) - 1]);
        let extremes = subnormals.chain([1, 2 * float.bias()].map(ends).concat()).chain(near_one);
        let seen = timings_of(unit, table, &extremes.collect_vec()).into_iter().minmax();
        let (least, most) = seen.into_option().unwrap();
        assert_eq!(least, [table.latency, table.interval], "{context}");
        let slack = [table.worst_latency - most[0], table.worst_interval - most[1]];
        assert!(slack[0] <= 1 && slack[1] <= 1, "{context}: {most:?}");
    }
}

#[test]
fn the_usual_and_the_worst_cycles_are_reached() {
    let line = "--op div,sqrt,recip --format binary16,e4m3 --arch iterative --bits-per-cycle";
    for rest in ["1", "2 --no-flags", "3 --accuracy faithful", "4 --subnormals flush", "8"] {
        assert_keeps_time(&unit(&format!("{line} {rest}")));
    }
}

#[test]
fn srt_takes_subnormals_in_at_most_three_more_cycles() {
    let line = "--op div,sqrt,recip --format binary16,e4m3 --arch iterative --radix 4";
    for rest in ["", "--optimize latency --target asic", "--bits-per-cycle 2 --optimize latency"] {
        let unit = unit(&format!("{line} {rest}"));
        assert!(unit.timetables.iter().all(|table| table.worst_latency <= table.latency + 3));
        assert_keeps_time(&unit);
    }
}

#[test]
fn early_out_takes_the_cycles_that_the_datasheet_states() {
    for bits in [2, 4, 6] {
        let unit = unit(&format!(
            "--op div,rem,sqrt --format s16,u8 --arch iterative --early-out --bits-per-cycle {bits}"
        ));
        let least = unit.least_latency() as i32;
        let length = |magnitude: u32| (u32::BITS - magnitude.leading_zeros()).max(1) as i32;
        let steps = |bits_to_find: i32| (bits_to_find.max(0) as u32).div_ceil(bits) as i32;
        let values: [i16; 12] = [0, 1, -1, 2, -2, 3, 10, -64, 65, 1000, i16::MAX, i16::MIN];
        let operands = values.map(|value| u128::from(value as u16));
        for table in unit.timetables.iter().filter(|table| table.format.is_signed()) {
            let stated = |(a, b): (i16, i16)| {
                let a = u32::from(a.unsigned_abs());
                let is_short = b < -1 && b.unsigned_abs().is_power_of_two();
                let exponent = length(a) - length(b.unsigned_abs().into()) + i32::from(is_short);
                least
                    + match table.op.is_binary() {
                        true if exponent < 0 || b == 0 => 0,
                        true => steps(exponent + 2),
                        false => steps(length(a.isqrt()) - 2),
                    }
            };
            let divisors = if table.op.is_binary() { &values[..] } else { &[0] };
            let stated = iproduct!(values, divisors.iter().copied()).map(stated).collect_vec();
            let seen =
                timings_of(&unit, table, &operands).into_iter().map(|[latency, _]| latency as i32);
            assert_eq!(seen.collect_vec(), stated, "{table:?}");
            assert_eq!(stated.iter().max(), Some(&(table.worst_latency as i32)));
        }
    }
}

#[test]
fn early_out_divides_a_thousand_by_ten_in_eight_cycles() {
    for rest in
        ["--optimize latency --target asic", "--target asic", "--optimize latency --target ecp5"]
    {
        let unit =
            unit(&format!("--op div,rem --format s64,u64 --arch iterative --early-out {rest}"));
        let case = Case::new(Operation::DIV, 0, Mode::Rtz, &[1000, 10]);
        let [latency, _] = timings(&unit, &[case; 2])[0];
        assert!(latency <= 8, "{rest}: {latency}");
    }
}

#[test]
fn early_out_finishes_special_and_trivial_floats_at_once() {
    let unit = unit(&format!("{HALF} --early-out"));
    let [zero, infinity, nan, three, four] = [0, 0x7c00, 0x7e00, 0x4200, 0x4400];
    let latency =
        |op, operands: &[u128]| timings(&unit, &[Case::new(op, 0, Mode::Rne, operands); 2])[0][0];
    for operands in [[zero, three], [three, zero], [infinity, three], [three, nan], [three, four]] {
        assert_eq!(latency(Operation::DIV, &operands), unit.least_latency());
    }
    for operand in [zero, infinity, nan, four, three | 0x8000] {
        assert_eq!(latency(Operation::SQRT, &[operand]), unit.least_latency());
    }
    assert_eq!(latency(Operation::DIV, &[four, three]), unit.timetables[0].latency);
    assert!(unit.least_latency() < unit.timetables[0].latency);
}

#[test]
fn integers_and_fixed_point_always_take_their_cycles() {
    let lines = ["--op div,rem,sqrt --format s16,u8", "--op div,recip --format sq4.8"];
    for (line, steps) in iproduct!(lines, ["--bits-per-cycle 3", "--radix 4 --bits-per-cycle 4"]) {
        let unit = unit(&format!("{line} --arch iterative {steps}"));
        for table in &unit.timetables {
            let stated = [table.latency, table.interval];
            assert_eq!([table.worst_latency, table.worst_interval], stated);
            assert!(timings_of(&unit, table, &[0, 1, 77, 255]).iter().all(|&seen| seen == stated));
        }
    }
}

#[test]
fn a_latency_is_met_exactly_with_the_fewest_bits_per_cycle_that_can() {
    for (cycles, bits) in [(40, ", 1 bit a"), (13, ", 2 bits a"), (7, " bits a")] {
        let unit = unit(&format!("{HALF} --latency {cycles}"));
        assert!(
            unit.timetables.iter().all(|table| table.latency == cycles),
            "{:?}",
            unit.timetables
        );
        assert!(unit.proofs[0].summary.contains(bits), "{}", unit.proofs[0].summary);
        assert_keeps_time(&unit);
    }
}

/// The counter that pads these can be the loop's longest path.
#[test]
fn every_latency_of_a_short_format_is_exact() {
    for (format, cycles) in iproduct!(["e4m3fn", "e2m1", "u4"], [12, 18, 19, 20, 35, 70]) {
        let unit = unit(&format!("--op div --format {format} --arch iterative --latency {cycles}"));
        assert_eq!(unit.timetables[0].latency, cycles, "{format}");
        assert_passes(&unit, Plan::samples(30).on(Cycle));
    }
}

#[test]
fn a_slower_clock_takes_fewer_cycles() {
    let [slow, fast] = [40, 150].map(|mhz| {
        let unit = unit(&format!("{HALF} --target ecp5 --optimize latency --mhz {mhz}"));
        assert!(unit.mhz >= mhz.into());
        assert_passes(&unit, Plan::samples(300).on(Cycle));
        unit.timetables[0].latency
    });
    assert!(slow < fast, "{slow}, {fast}");
}

#[test]
fn the_cycles_of_more_bits_per_cycle_are_kept() {
    let old = unit(&format!("{HALF} --bits-per-cycle 3")).cycles();
    for pinned in [old.to_string(), old.worst.to_string()] {
        let unit = unit(&format!("{HALF} --cycles {pinned}"));
        assert!(unit.options.cycles.as_ref().unwrap().allows(&unit.cycles()), "{pinned}");
        assert_passes(&unit, Plan::samples(300).on(Cycle));
    }
}

#[test]
fn the_handshake_holds_outside_the_range() {
    let formats = ["binary16", "sq4.8", "uq4.8 --out-format binary16", "uq4.8 --out-format e3m4"];
    for (formats, range, radix) in iproduct!(formats, ["1:<2", "1:2", "0.1:7"], [2, 4]) {
        let line =
            format!("--op div,sqrt,recip --format {formats} --arch iterative --radix {radix}");
        let unit = unit(&format!("{line} --range {range}"));
        let seen = timings(&unit, &Samples::new(&options(&line), 1).take(600));
        assert!(seen.len() == 599 && seen.iter().all(|seen| seen[0] <= unit.latency), "{line}");
    }
}
