//! Makes the claims about a shared unit's machine, in which several operations are in flight. An operation
//! is taken into latches, waits there, and then *starts* on a fixed schedule.
//!
//! - `order` is the control's invariant. In every state that traffic can reach, an operation starts in time,
//!   and the control then has a known pattern. That says, among other things, that no other operation holds
//!   or can get the multiplier in its slots. Its result comes a fixed time later, and nothing else comes.
//! - `latch`: when an operation starts, the latches hold what they would if it were alone.
//! - `result`: from any state with that pattern and those latches, the result is the model's, with its tag.
//! - `pass-N`: the multiplier multiplies.

mod aiger;
mod passes;
mod patterns;

use super::design::{ORDER, SWEEPING, defined, mistimed, with_registers};
use super::reading::UnitFile;
use crate::prove::{Claim, ModelCase};
use aiger::Aiger;
use itertools::{Itertools, chain, izip};
use patterns::{Offers, Pattern, Probe};
use quorad_hdl::{Graph, Role, Timetable};

/// The simulation draws on this many operations of each case.
const SAMPLES: usize = 1024;
/// The latches and the model normalize in different ways. These commands let ABC try hard to merge those
/// gates, by looking only at gates that are too shallow to be in the multiplier.
const NEAR_INPUTS: &str = "&get; &fraig -x -L 120 -C 5000; &fraig -x -L 200 -C 1000; &put";

/// Writes bits as a Verilog number. The first is the lowest.
fn number(bits: impl DoubleEndedIterator<Item = bool> + ExactSizeIterator) -> String {
    format!("{}'b{}", bits.len(), bits.rev().map(u8::from).format(""))
}

/// Writes the mask of a pattern's constant bits, and their values.
fn mask_and_value(pattern: &Pattern) -> [String; 2] {
    [
        number(pattern.iter().map(Option::is_some)),
        number(pattern.iter().map(|&bit| bit == Some(true))),
    ]
}

/// What is guessed of the unit's registers.
struct Guesses {
    ready: Pattern,
    /// For each case, the pattern at its start, and the bits that its result then depends on.
    starts: Vec<(Pattern, Vec<bool>)>,
}

fn guesses(file: &UnitFile<'_>, cases: &[ModelCase<'_>], steps: &[u32]) -> Result<Guesses, String> {
    let circuit =
        Aiger::parse(&file.circuit(include_str!("probe.v"))?).ok_or("Yosys wrote no circuit")?;
    let probe = Probe { state_bits: circuit.inputs - 1 - file.request.bits as usize, circuit };
    let offers = izip!(cases, steps).map(|(case, &steps)| {
        let codes = file.all_codes(case).into_iter().cycle().take(SAMPLES);
        let requests = izip!(case.samples(), codes).map(|(ports, codes)| {
            file.request.carrying(chain!(ports, codes.map(|(role, code)| (role, code.into()))))
        });
        Offers { requests: requests.collect(), steps: steps as usize }
    });
    let codes = file.request.carrying([Role::Op, Role::Fmt].map(|role| (role, u128::MAX)));
    let (ready, starts) = probe.patterns(&probe.control(&codes), &offers.collect_vec());
    let starts =
        izip!(starts, steps).map(|(pattern, &steps)| probe.deciding(&pattern, steps as usize));
    Ok(Guesses { ready, starts: starts.collect() })
}

/// No operation starts sooner than `start` steps after it is taken.
pub fn claims(
    file: &UnitFile<'_>,
    cases: &[ModelCase<'_>],
    start: u32,
    multiplier: Option<&Graph>,
) -> Vec<Claim> {
    let tables = cases.iter().map(|case| file.timetable(case)).collect_vec();
    let steps = tables.iter().map(|table| table.latency - 1 - start).collect_vec();
    let guesses = guesses(file, cases, &steps);
    let last_start = |table: &Timetable| start + table.worst_latency - table.latency;
    let common = |guesses: &Guesses| {
        let [mask, value] = mask_and_value(&guesses.ready);
        defined([("START", start.to_string()), ("READY_MASK", mask), ("READY", value)])
    };

    let order = guesses.as_ref().map_err(String::clone).and_then(|guesses| {
        // This macro looks up what the monitor must know of the operation that waits.
        let rows = izip!(cases, &tables, &steps, &guesses.starts).map(
            |(case, table, steps, (pattern, _))| {
                let [mask, value] = mask_and_value(pattern);
                let row = format!("{{{mask}, {value}, 32'd{steps}, 32'd{}}}", last_start(table));
                format!("{} ? {row} : ", file.asks_for(case, "codes"))
            },
        );
        let schedule = defined([("SCHEDULE", format!("({}0)", rows.format("")))]);
        // These are the bits of the fields of `state` in order.v.
        let (unit, core) = (file.unit, guesses.ready.len() as u32);
        let (state, search) =
            with_registers(1 + core + 2 * (unit.latency + 1) + unit.interval + file.request.bits);
        let claim = [common(guesses), schedule, state].concat();
        file.script(&(claim + include_str!("order.v")), &search, mistimed)
    });
    let of_case = |(at, case): (usize, &ModelCase<'_>)| {
        let macros = guesses.as_ref().map_err(String::clone).map(|guesses| {
            let (pattern, latched) = &guesses.starts[at];
            let [mask, value] = mask_and_value(pattern);
            let (steps, last_start) = (steps[at].to_string(), last_start(tables[at]).to_string());
            let latched = number(latched.iter().copied());
            let own = [
                ("MASK", mask),
                ("PATTERN", value),
                ("LATCHED", latched),
                ("AFTER_START", steps),
                ("LAST_START", last_start),
            ];
            common(guesses) + &defined(own) + include_str!("alone.v")
        });
        let latch = macros.clone().map(|macros| macros + include_str!("latch.v"));
        let pruned = case.graph.pruned();
        let model = file.model_verilog("model", &passes::with_multiplier(&pruned, multiplier));
        let result = macros.and_then(|macros| Ok(macros + &model? + include_str!("result.v")));
        chain!(
            [file.about(
                case,
                ["latch", "an operation starts with the operands that it was taken with"],
                latch,
                SWEEPING
            )],
            [file.about(
                case,
                ["result", "once it has started, it gives the model's result among any others"],
                result,
                &format!("{NEAR_INPUTS}; {SWEEPING}")
            )],
            multiplier
                .into_iter()
                .flat_map(|multiplier| passes::claims(case, &pruned, multiplier))
                .collect_vec(),
        )
    };
    chain!([Claim::new("order", ORDER, order)], cases.iter().enumerate().flat_map(of_case))
        .collect()
}
