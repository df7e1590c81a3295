//! When a row unit takes and gives its transfers, and what a reset, a flush or a packet that is too
//! long leaves behind.

use super::{SMALL, of_lengths, results, transfers_in_row};
use itertools::{Itertools, chain, iproduct};
use quorad_hdl::Unit;
use quorad_sim::bench::{Bench, Controls, NetlistSimulator, Transfer};
use quorad_sim::external::{Design, Icarus};
use quorad_sim::operands::{Random, RowPattern, RowSamples};
use quorad_sim::packet::packet;
use quorad_sim::{BatchEngine, IcarusEngine};
use std::iter::repeat_n;

/// Runs packets of these lengths, and returns the cycles in which each transfer entered and left,
/// counted from the first. The results must be those of the untimed function.
fn cycles<S: NetlistSimulator>(
    unit: &Unit,
    bench: &mut Bench<S>,
    lengths: impl IntoIterator<Item = u32>,
) -> Vec<(u64, u64)> {
    let (options, cases) = (&unit.options, of_lengths(&unit.options, lengths));
    let evaluated = results(&mut BatchEngine::new(unit), options, &cases);
    assert!(results(bench, options, &cases) == evaluated, "{}", options.command_line());
    let (timings, start) = (bench.timings().iter(), bench.timings()[0].entered);
    let transfers = timings.step_by(options.lanes as usize);
    transfers.map(|timing| (timing.entered - start, timing.left - start)).collect()
}

pub fn assert_full_rows_stream<S: NetlistSimulator>(unit: &Unit, bench: &mut Bench<S>) {
    let cycles = cycles(unit, bench, repeat_n(transfers_in_row(&unit.options), 20));
    let (transfers, taken) = (cycles.len() as u64, cycles[cycles.len() - 1].1 + 1);
    assert!(taken <= transfers * 105 / 100 + u64::from(unit.latency), "{taken} for {transfers}");
    assert!(cycles.iter().all(|(entered, left)| left - entered == u64::from(unit.latency)));
}

/// Among the rows are full ones with as many rows of one transfer behind them as can wait there.
pub fn assert_mixed_rows_enter_with_no_gap<S: NetlistSimulator>(unit: &Unit, bench: &mut Bench<S>) {
    let (full, mut random) = (transfers_in_row(&unit.options), Random::new(1, 0));
    let any = (0..30).map(|_| 1 + random.up_to(full - 1));
    let short = |length| repeat_n(length, unit.latency as usize + 2);
    let cycles = cycles(unit, bench, chain!(any, [full], short(1), [full, full], short(2), [full]));
    assert!(cycles.iter().map(|&(entered, _)| entered).eq(0..cycles.len() as u64));
    assert!(cycles.iter().all(|(entered, left)| left - entered <= u64::from(unit.latency)));
}

#[test]
fn rows_enter_with_no_gap_and_have_their_stated_latency() {
    for unit in SMALL.iter() {
        let bench = &mut Bench::undisturbed(Icarus::new(&Design::of(unit)).unwrap(), unit);
        assert_full_rows_stream(unit, bench);
        assert_mixed_rows_enter_with_no_gap(unit, bench);
        let lengths = 1..=transfers_in_row(&unit.options);
        let stated = lengths.clone().flat_map(|t| repeat_n(unit.row_latency(t).into(), t as usize));
        let seen = cycles(unit, bench, lengths).into_iter().map(|(entered, left)| left - entered);
        assert_eq!(seen.collect_vec(), stated.collect::<Vec<u64>>());
    }
}

/// The bench's monitor sees that `tlast` leaves only with a packet's last transfer.
#[test]
fn a_packet_that_is_too_long_gives_the_results_of_its_parts_and_the_next_is_right() {
    for unit @ Unit { options, .. } in SMALL.iter() {
        let full = transfers_in_row(options);
        let lengths = [full + 1, 2, 2 * full, 1, 3 * full + 2, full, full + 1, full + 1, 3];
        let (mut parts, mut bench) = (Vec::new(), IcarusEngine::new(unit).unwrap());
        let whole = of_lengths(options, lengths);
        for row in whole.split_inclusive(|case| case.is_last).flat_map(|all| all.chunks(12)) {
            parts.extend(packet(options, row.iter().map(|case| case.operands[0])));
        }
        assert_eq!(parts.iter().filter(|case| case.is_last).count(), 16);
        assert_eq!(results(&mut bench, options, &whole), results(&mut bench, options, &parts));
    }
}

#[test]
#[ignore = "slow"]
fn a_reset_or_a_flush_at_any_place_in_a_row_leaves_nothing_behind() {
    for unit @ Unit { options, .. } in SMALL.iter() {
        let (full, lanes) = (transfers_in_row(options), options.lanes as usize);
        // Anything that these leave in a sum, a maximum or a flag would spoil the rows after them.
        let (samples, patterns) =
            (RowSamples::new(options, 1), [RowPattern::AllHuge, RowPattern::Special]);
        let spoiling =
            [full, 1, 2, full + 2].into_iter().cartesian_product(patterns).cycle().zip(0..40);
        let spoiling =
            spoiling.flat_map(|((t, pattern), stream)| samples.packet(pattern, t, stream));
        let probes = of_lengths(options, [2, full + 1, 1]);
        let wanted = results(&mut BatchEngine::new(unit), options, &probes);
        let cases = chain!(probes.clone(), spoiling).collect_vec();
        let transfer = |at: usize| Transfer {
            cases: at * lanes..(at + 1) * lanes,
            codes: [0; 3],
            tag: at as u64,
        };
        let (mut bench, count) = (IcarusEngine::new(unit).unwrap(), probes.len() / lanes);
        for (delay, reset) in iproduct!(0..(unit.latency + full) as usize, [false, true]) {
            // In every third try, the unit is stalled when it is cleared.
            let stalled = |cycle| Controls {
                out_ready: delay % 3 != 0 || cycle + 3 < delay,
                ..Controls::RUN
            };
            let clearing = Controls { reset, flush: !reset, ..stalled(delay) };
            let before = (0..delay).map(|cycle| (stalled(cycle), Some(transfer(count + cycle))));
            let after = (0..count).map(|at| (Controls::RUN, Some(transfer(at))));
            let script = chain!(before, [(clearing, Some(transfer(count + delay)))], after);
            let context = format!("{}, {delay} cycles in", options.command_line());
            let deliveries = bench.play(&cases, &script.collect_vec());
            let deliveries = deliveries.unwrap_or_else(|error| panic!("{context}: {error}"));
            let probed = deliveries.iter().filter(|done| done.index < probes.len());
            assert_eq!(
                probed.map(|done| done.outcome.results[0]).collect_vec(),
                wanted,
                "{context}"
            );
        }
    }
}
