//! Holds a unit's exported Verilog, or the reference itself, to what MPFR says of a formula.

use super::judge::{admits, enclosures};
use itertools::{Itertools, izip};
use quorad_hdl::{Options, Unit};
use quorad_sim::operands::Samples;
use quorad_sim::reference::Reference;
use quorad_sim::verify::{Dut, Failure, Fault, Simulator, describe_case};
use quorad_sim::{Case, Outcome};

/// How many results were judged, and how many of them MPFR or the reference left in doubt.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub results: usize,
    pub unsettled: usize,
    pub unjudged: usize,
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            results: a.results + b.results,
            unsettled: a.unsettled + b.unsettled,
            unjudged: a.unjudged + b.unjudged,
        })
    }
}

/// Runs cases through the unit's exported Verilog in Icarus.
pub fn exported(unit: &Unit, cases: &[Case]) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    unit.engines(Simulator::Icarus, 1).unwrap()[0].run(cases, &mut outcomes).unwrap();
    outcomes
}

/// Runs cases through the exported Verilog, and holds each outcome to MPFR and to the reference.
/// The error describes the first wrong one.
pub fn check(unit: &Unit, cases: &[Case]) -> Result<Counts, String> {
    let (options, reference) = (&unit.options, Reference::new(&unit.options));
    let judged = izip!(cases, enclosures(options, cases), exported(unit, cases));
    let counts = judged.map(|(case, results, outcome)| {
        let (by_mpfr, verdict) =
            (admits(options, case, &results, outcome), reference.allows(case, outcome));
        let failure = Failure { case: *case, outcome, fault: Fault::Wrong };
        if !by_mpfr || verdict == Some(false) {
            return Err(format!(
                "MPFR {} and the reference says {verdict:?}: {}\n    {}",
                if by_mpfr { "has no objection" } else { "objects" },
                failure.describe(options),
                failure.command(options, Simulator::Icarus)
            ));
        }
        let unsettled = results.iter().filter(|result| !result.is_settled(options)).count();
        Ok(Counts { results: results.len(), unsettled, unjudged: verdict.is_none().into() })
    });
    counts.sum()
}

/// Works as [`check`] does, on `count` random, special and nearly cancelling operands.
pub fn check_samples(unit: &Unit, count: u64) -> Result<Counts, String> {
    check(unit, &Samples::new(&unit.options, 1).take(count))
}

/// Holds the reference itself to MPFR, with no hardware. MPFR must admit both ends of each range that
/// the reference lists, and the reference must reject what MPFR does just beyond those.
pub fn check_reference(options: &Options, count: u64) -> Counts {
    let (reference, cases) = (Reference::new(options), Samples::new(options, 1).take(count));
    let counts = cases.iter().zip_eq(enclosures(options, &cases)).map(|(case, results)| {
        let context = || format!("{}: {}", options.command_line(), describe_case(case, options));
        let (expected, flags) = reference.expect_all(case);
        let Some(right) = reference.outcomes(case).next() else {
            println!("not judged: {}", context());
            return Counts { results: results.len(), unsettled: 0, unjudged: 1 };
        };
        for flags in [flags.required, flags.possible] {
            let outcome = Outcome { flags, ..right };
            assert!(admits(options, case, &results, outcome), "{}: {outcome:x?}", context());
        }
        for (at, (expected, result)) in expected.iter().zip_eq(&results).enumerate() {
            for range in expected.ranges() {
                for (end, step) in [(*range.start(), -1), (*range.end(), 1)] {
                    assert!(result.admits(options, case.mode, end), "{}: {end:x}", context());
                    let mut beyond = right;
                    beyond.results[at] = end.wrapping_add_signed(step) & result.format.mask();
                    let is_wrong = !result.admits(options, case.mode, beyond.results[at]);
                    assert!(
                        !is_wrong || reference.allows(case, beyond) != Some(true),
                        "{}",
                        context()
                    );
                }
            }
        }
        let unsettled = results.iter().filter(|result| !result.is_settled(options)).count();
        Counts { results: results.len(), unsettled, unjudged: 0 }
    });
    counts.sum()
}
