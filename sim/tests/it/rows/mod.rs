//! Softmax, RMSNorm and LayerNorm: their reference, their results and their timing.

mod against_mpfr;
mod faults;
mod reference;
mod resources;
mod timing;

use crate::formulas::judge::{Enclosed, oracle_text};
use crate::reference::Oracle;
use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Mode, Operation, Options, Unit};
use quorad_sim::operands::{RowPattern, RowSamples};
use quorad_sim::packet::packets;
use quorad_sim::{Case, Engine};
use std::sync::LazyLock;

const OPS: [&str; 3] = ["softmax", "rmsnorm", "layernorm"];

static ORACLE: LazyLock<Oracle> = LazyLock::new(|| Oracle::build("rows/oracle.c"));

/// A unit of each operation that simulates quickly, and has every optional port.
static SMALL: LazyLock<[Unit; 3]> = LazyLock::new(|| {
    OPS.map(|op| unit(&format!("--op {op} --format e5m4 --lanes 2 --row 12 --ce --tag-bits 5")))
});

fn transfers_in_row(options: &Options) -> u32 {
    options.longest_row() / options.lanes
}

/// Rows of every pattern, at one transfer, at three and at the full length, and then `count` elements
/// of the usual samples.
fn hard_and_random(options: &Options, count: u64) -> Vec<Case> {
    let (samples, full) = (RowSamples::new(options, 7), transfers_in_row(options));
    let hard = iproduct!([1, 1, full.min(3), full.min(3), full], RowPattern::ALL).zip(1 << 40..);
    let hard = hard.flat_map(|((length, pattern), stream)| samples.packet(pattern, length, stream));
    hard.chain(samples.take(count)).collect()
}

/// Packets of these many transfers, with typical elements.
fn of_lengths(options: &Options, lengths: impl IntoIterator<Item = u32>) -> Vec<Case> {
    let samples = RowSamples::new(options, 1);
    let packet = |(length, stream)| samples.packet(RowPattern::Bell, length, stream);
    lengths.into_iter().zip(0..).flat_map(packet).collect()
}

fn results(engine: &mut impl Engine, options: &Options, cases: &[Case]) -> Vec<u128> {
    let mut outcomes = Vec::new();
    let ran = engine.run(cases, &mut outcomes);
    ran.unwrap_or_else(|error| panic!("{}: {error}", options.command_line()));
    assert_eq!(outcomes.len(), cases.len());
    outcomes.iter().map(|outcome| outcome.results[0]).collect()
}

/// Asks MPFR for the result of each element. A packet that is too long is cut as the manual says.
fn enclosures(options: &Options, cases: &[Case]) -> Vec<Enclosed> {
    let element = |case: &Case| oracle_text(options.formats[0], case.operands[0], options);
    let rows = packets(cases).flat_map(|packet| packet.chunks(options.longest_row() as usize));
    let lines = rows.map(|row| format!("{} {}\n", row.len(), row.iter().map(element).join(" ")));
    let arguments = [options.ops[0].to_string(), options.epsilon().to_string()];
    let answers = ORACLE.run(arguments, &lines.collect::<String>());
    let format = options.result_format(options.formats[0]);
    answers.lines().map(|answer| Enclosed::parse(answer, Vec::new(), format)).collect()
}

/// Whether MPFR leaves room for a result. LayerNorm's zero may have either sign.
fn admits(options: &Options, enclosed: &Enclosed, y: u128) -> bool {
    let is_free_zero = options.ops[0] == Operation::LAYERNORM && enclosed.format.decode(y).1 == 0;
    let zeros = [false, true].map(|sign| enclosed.format.encode(sign, 0).filter(|_| is_free_zero));
    zeros.into_iter().flatten().chain([y]).any(|y| enclosed.admits(options, Mode::Rne, y))
}
