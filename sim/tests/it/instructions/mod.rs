//! The instructions' units, and the reference, against the real instructions under QEMU.

mod processor;

use crate::unit;
use itertools::{Itertools, iproduct};
use processor::Processor;
use quorad_hdl::{Mode, Operation, Unit};
use quorad_sim::external::{Design, lint};
use quorad_sim::operands::Samples;
use quorad_sim::reference::Reference;
use quorad_sim::verify::{Dut, Inputs, Plan, Simulator, verify};
use quorad_sim::{Case, Engine, Outcome};
use rayon::prelude::*;

const ESTIMATES: [&str; 4] = ["vfrec7", "vfrsqrt7", "frecpe", "frsqrte"];
const STEPS: [&str; 2] = ["frecps", "frsqrts"];
const FORMATS: [&str; 3] = ["binary16", "binary32", "binary64"];

/// One unit with dynamic rounding, beside the processor.
struct Comparison {
    unit: Unit,
    engine: Box<dyn Engine>,
    processor: Processor,
}

impl Comparison {
    fn new(op: &str, format: &str, simulator: Simulator) -> Self {
        let unit = unit(&format!("--op {op} --format {format} --rounding dynamic"));
        let processor = Processor::new(unit.options.ops[0], unit.options.formats[0]);
        Self { engine: unit.engines(simulator, 1).unwrap().remove(0), unit, processor }
    }

    /// Returns every flag that was raised.
    fn check(&mut self, cases: &[Case]) -> u8 {
        let (reference, mut outcomes) = (Reference::new(&self.unit.options), Vec::new());
        self.engine.run(cases, &mut outcomes).unwrap();
        for (case, (&outcome, real)) in
            cases.iter().zip_eq(outcomes.iter().zip(self.processor.run(cases)))
        {
            assert_eq!(outcome, real, "the unit and the processor on {case:x?}");
            assert_eq!(
                reference.allows(case, real),
                Some(true),
                "the reference on {case:x?}: {real:x?}"
            );
        }
        outcomes.iter().fold(0, |all, outcome| all | outcome.flags)
    }

    fn check_samples(&mut self, count: u64) -> u8 {
        let (mut cases, modes) =
            (Samples::new(&self.unit.options, 1).take(count), self.processor.modes());
        cases.retain(|case| modes.contains(&case.mode));
        self.check(&cases)
    }

    /// Every binary16 `a` in every mode, each with the `b` that `partner` gives it.
    fn check_every_a(&mut self, mut partner: impl FnMut(u128) -> u128) {
        let op = self.unit.options.ops[0];
        let case = |(mode, a)| Case::new(op, 0, mode, &[a, partner(a)]);
        self.check(&iproduct!(self.processor.modes(), 0..1 << 16).map(case).collect_vec());
    }
}

/// The flags that an instruction can raise, so that samples must.
fn possible_flags(op: &str) -> u8 {
    match op {
        "vfrec7" | "frecpe" => 0b11101,
        "vfrsqrt7" | "frsqrte" => 0b11000,
        _ => 0b10101,
    }
}

#[test]
#[ignore = "slow"]
fn estimates_are_the_processors_on_every_binary16_input() {
    for op in ESTIMATES {
        Comparison::new(op, "binary16", Simulator::Verilator).check_every_a(|_| 0);
    }
}

#[test]
#[ignore = "slow"]
fn steps_are_the_processors_on_every_binary16_operand() {
    for op in STEPS {
        let mut comparison = Comparison::new(op, "binary16", Simulator::Verilator);
        // Subtracting an encoding from a constant roughly inverts it, so these nearly cancel.
        let constant: u128 = if op == "frecps" { 0x7bc0 } else { 0x7da0 };
        comparison.check_every_a(|a| constant.wrapping_sub(a) & 0xffff);
        let mut random = quorad_sim::operands::Random::new(1, 0);
        comparison.check_every_a(|_| random.bits(16));
        assert_eq!(comparison.check_samples(200_000), possible_flags(op));
    }
}

#[test]
#[ignore = "slow"]
fn wider_instructions_are_the_processors_on_samples() {
    for (op, format) in iproduct!(ESTIMATES.into_iter().chain(STEPS), &FORMATS[1..]) {
        Comparison::new(op, format, Simulator::Icarus).check_samples(2_000);
        let raised = Comparison::new(op, format, Simulator::Builtin).check_samples(100_000);
        assert_eq!(raised, possible_flags(op), "{op} {format}");
    }
}

#[test]
#[ignore = "slow"]
fn every_mode_lints_and_keeps_the_stated_bound() {
    let roundings = ["dynamic", "rne --no-flags", "rtz", "rdn", "rup", "rmm"];
    for (op, format, rounding) in iproduct!(ESTIMATES.into_iter().chain(STEPS), FORMATS, roundings)
    {
        let options = format!("--op {op} --format {format} --rounding {rounding}");
        let unit = unit(&options);
        if rounding == "dynamic" {
            lint(&Design::of(&unit)).unwrap_or_else(|error| panic!("{options}: {error}"));
        }
        let tally = verify(&unit, &Plan::new(Inputs::Samples { count: 8_000, seed: 2 })).unwrap();
        assert_eq!((tally.failures, tally.reversals), (0, 0), "{options}");
        assert!(tally.max_error_ulp > 0.9 * unit.error_bound_ulp, "{options}");
    }
}

/// A vector lane's unit has both estimates, in every element width.
#[test]
#[ignore = "slow"]
fn a_unit_of_several_instructions_and_formats_is_the_processor_on_each() {
    for options in [
        "--op vfrec7,vfrsqrt7 --format binary16,binary32,binary64",
        "--op vfrsqrt7,vfrec7 --format binary32",
        "--op vfrec7 --format binary64,binary16",
        "--op frsqrte,frecpe --format binary32,binary16,binary64",
        "--op frecps --format binary16,binary32,binary64",
        "--op frsqrts --format binary32,binary16",
    ] {
        let unit = unit(&format!("{options} --rounding dynamic"));
        let mut engine = unit.engines(Simulator::Verilator, 1).unwrap().remove(0);
        let (samples, formats) =
            (Samples::new(&unit.options, 1).take(120_000), &unit.options.formats);
        for (&op, (index, &format)) in iproduct!(&unit.options.ops, (0u8..).zip(formats)) {
            let processor = Processor::new(op, format);
            let every_short = iproduct!(processor.modes(), 0..1 << 16)
                .filter(|_| format.width() == 16 && op.estimated().is_some())
                .map(|(mode, a)| Case::new(op, index, mode, &[a]));
            let sampled = samples.iter().copied().filter(|case| {
                (case.op, case.format) == (op, index) && processor.modes().contains(&case.mode)
            });
            let (mut cases, mut outcomes) = (sampled.chain(every_short).collect_vec(), Vec::new());
            assert!(cases.len() > 10_000, "{options}: {op} on {format}");
            engine.run(&cases, &mut outcomes).unwrap();
            // The unit ignores the bits above a narrow operand, and the processor gets none.
            cases.iter_mut().flat_map(|case| &mut case.operands).for_each(|a| *a &= format.mask());
            for (case, (outcome, real)) in
                cases.iter().zip_eq(outcomes.into_iter().zip(processor.run(&cases)))
            {
                assert_eq!(outcome, real, "{options}: {case:x?}");
            }
        }
    }
}

#[test]
fn random_units_of_several_instructions_and_formats_pass() {
    for seed in 0..8 {
        let random = &mut quorad_sim::operands::Random::new(seed, 0);
        let choices: [&[&str]; 5] = [
            &["--op vfrec7,vfrsqrt7", "--op frsqrte,frecpe", "--op vfrsqrt7", "--op frecps"],
            &["--format binary32,binary64", "--format binary32,binary16"],
            &["--rounding dynamic", "--rounding rtz", "--no-flags"],
            &["--nan-box", "--lanes 2", "--latency 1", "--target asic"],
            &["--interface valid", "--interface stream --ce", "--interface axis --tag-bits 3"],
        ];
        let options = choices.map(|values| random.pick(values)).join(" ");
        let samples = Plan::new(Inputs::Samples { count: 400, seed });
        let tally = verify(&unit(&options), &Plan { simulator: Simulator::Icarus, ..samples });
        assert_eq!(tally.unwrap().failures, 0, "{options}");
    }
}

/// The tables that the RISC-V specification prints, in the folder that `QUORAD_VECTORS` names.
#[test]
#[ignore = "needs QUORAD_VECTORS"]
fn supplied_vectors_match_the_riscv_tables() {
    let folder = std::env::var_os("QUORAD_VECTORS").expect("QUORAD_VECTORS names a folder");
    let path = std::path::Path::new(&folder).join("riscv-estimate-tables.txt");
    let text = std::fs::read_to_string(path).unwrap();
    let number = |word: &str| word.parse::<u128>().unwrap();
    let rows =
        text.lines().skip(1).map(|row| row.split('\t').map(number).collect_vec()).collect_vec();
    assert_eq!(rows.len(), 128);
    // In binary32, the index lies at bit 16, or takes in the exponent's last bit from bit 17.
    for (op, column, shift) in [(Operation::VFREC7, 1, 16), (Operation::VFRSQRT7, 2, 17)] {
        let case = |row: &Vec<u128>| Case::new(op, 0, Mode::Rne, &[1 << 30 | row[0] << shift]);
        let mut engine = unit(&format!("--op {op}")).engines(Simulator::Icarus, 1).unwrap();
        let mut outcomes: Vec<Outcome> = Vec::new();
        engine[0].run(&rows.iter().map(case).collect_vec(), &mut outcomes).unwrap();
        let fractions = outcomes.iter().map(|outcome| outcome.results[0] % (1 << 23));
        itertools::assert_equal(fractions, rows.iter().map(|row| row[column] << 16));
    }
}

#[test]
#[ignore = "sweep"]
fn sweep_wider_instructions_are_the_processors_on_many_samples() {
    for (op, format) in iproduct!(ESTIMATES.into_iter().chain(STEPS), &FORMATS[1..]) {
        Comparison::new(op, format, Simulator::Verilator).check_samples(300_000);
    }
}

/// Swapping and negating both operands makes four pairs with one product: each gets its own mode.
#[test]
#[ignore = "sweep"]
fn sweep_steps_are_the_processors_on_millions_of_binary16_pairs() {
    STEPS.par_iter().for_each(|op| {
        let mut comparison = Comparison::new(op, "binary16", Simulator::Verilator);
        let (op, modes) = (comparison.unit.options.ops[0], comparison.processor.modes());
        let case = |pair: u128| {
            let (a, b) = (pair & 0xffff, pair >> 16);
            let mode = modes[2 * (a >> 15) as usize + usize::from(a & 0x7fff < b & 0x7fff)];
            Case::new(op, 0, mode, &[a, b])
        };
        // A block pairs 16 values of b with every a.
        for block in (0..1 << 12).step_by(257) {
            comparison.check(&(block << 20..(block + 1) << 20).map(case).collect_vec());
        }
    });
}
