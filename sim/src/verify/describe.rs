//! Describes cases and failures for the report of a check. A failure's text gives the operands, the
//! result and what was expected. It can also be printed as a shell command that repeats it.

use super::{Contract, Failure, Fault, Simulator};
use crate::text::{decimal, hex, vector_row};
use crate::{Case, Outcome};
use itertools::Itertools;
use quorad_hdl::{Choice, Format, Options, Role, Rounding};

/// Prints a number as its encoding and its value, as in `3f800000 (1)`.
fn number(bits: u128, format: Format) -> String {
    format!("{} ({})", hex(bits, format), decimal(bits, format))
}

/// Describes a case, as in `div binary32 a=3f800000 (1) b=40400000 (3)`.
pub fn describe_case(case: &Case, options: &Options) -> String {
    let format = options.formats[usize::from(case.format)];
    let mode = (options.rounding == Rounding::Dynamic).then(|| format!(" {}", case.mode));
    let mut operands = case.numbers(options).enumerate().map(|(at, (bits, format))| {
        format!("{}={}", Role::Operand(at).name_in(options), number(bits, format))
    });
    format!("{} {format}{} {}", case.op, mode.unwrap_or_default(), operands.join(" "))
}

impl Failure {
    /// Gives the operands and the result, and says what is wrong with it.
    pub fn describe(&self, options: &Options) -> String {
        self.describe_under(&Contract::new(options))
    }

    /// Works as [`Self::describe`] does, but takes the expected result from a full contract.
    /// Someone else's module may lack some flags, or detect tininess before rounding.
    pub fn describe_under(&self, contract: &Contract) -> String {
        let options = &contract.options;
        let format = self.case.result_format(options);
        // This appends the remainder and the flags to the text of a result, if the unit has them.
        let with_other_outputs = |y: String, Outcome { results: [_, r, ..], flags }| {
            let r = options.remainder.then(|| format!(" remainder {}", number(r, format)));
            let flags = options.has_flags().then(|| format!(" with flags {flags:02x}"));
            y + &r.unwrap_or_default() + &flags.unwrap_or_default()
        };
        let in_full =
            |outcome: Outcome| with_other_outputs(number(outcome.results[0], format), outcome);
        let complaint = match self.fault {
            Fault::Wrong => {
                let reference = contract.reference();
                let expected = reference.expect(&self.case);
                let mut ranges = expected.ranges().into_iter().map(|range| {
                    let ends = [*range.start(), *range.end()].into_iter().dedup();
                    ends.map(|y| number(y, format)).join(" to ")
                });
                // Only the remainder and the flags of this outcome are printed, so its result is a
                // dummy 0.
                let others =
                    Outcome { flags: expected.flags() & contract.flags, ..expected.with(0) };
                match ranges.join(" or ") {
                    listed if listed.is_empty() => {
                        "the formula's value there rules that out".into()
                    }
                    listed => format!("expected {}", with_other_outputs(listed, others)),
                }
            }
            Fault::LostPayload => "expected the payload of a NaN operand".to_owned(),
            Fault::Protocol(breach) => {
                return format!("{}: {breach}", describe_case(&self.case, options));
            }
            Fault::AboveBound { error_ulp } => {
                format!("its error of {error_ulp:.6} ulp is above the proved bound")
            }
            Fault::NotMonotonic { before } => {
                let before = describe_case(&before, options);
                format!("it moves the wrong way from the result of {before}")
            }
            Fault::Contradicted { given } => {
                format!("exact arithmetic allows that, but not the file's {}", in_full(given))
            }
        };
        let result = in_full(self.outcome);
        format!("{} gave {result}; {complaint}", describe_case(&self.case, options))
    }

    /// Returns a shell command that checks this case alone.
    pub fn command(&self, options: &Options, simulator: Simulator) -> String {
        // The command pipes test vectors into `quorad verify`. A `-` leaves out a result or its
        // flags.
        let row = vector_row(&self.case, options);
        let rows = match self.fault {
            Fault::NotMonotonic { before } => {
                format!("printf '%s\\n' '{} - -' '{row} - -'", vector_row(&before, options))
            }
            Fault::Contradicted { given: Outcome { results: [y, r, ..], flags } } => {
                let r = if options.remainder { format!(" {r:x}") } else { String::new() };
                format!("echo '{row} {y:x} {flags:02x}{r}'")
            }
            _ => format!("echo '{row} - -'"),
        };
        let (unit, simulator) = (options.command_line(), simulator.name());
        format!("{rows} | quorad verify {unit} --simulator {simulator} --vectors -")
    }
}
