//! Describes cases and failures for the report of a check. A failure's text gives the operands, the
//! result and what was expected. It can also be printed as a shell command that repeats it.

use super::{Contract, Failure, Fault, RowFault, Simulator};
use crate::reference::Expected;
use crate::text::{decimal, hex, outcome_columns, vector_row};
use crate::{Breach, Case, Outcome};
use itertools::Itertools;
use quorad_hdl::{Choice, Format, Options, Rounding};

/// Prints a number as its encoding and its value, as in `3f800000 (1)`.
fn number(bits: u128, format: Format) -> String {
    format!("{} ({})", hex(bits, format), decimal(bits, format))
}

/// Lists the values that a result may have, unless the reference knows none.
fn allowed_values(expected: &Expected<'_>) -> Option<String> {
    let mut ranges = expected.ranges().into_iter().map(|range| {
        let ends = [*range.start(), *range.end()].into_iter().dedup();
        ends.map(|y| number(y, expected.grid.format)).join(" to ")
    });
    Some(ranges.join(" or ")).filter(|listed| !listed.is_empty())
}

/// Describes a case, as in `div binary32 a=3f800000 (1) b=40400000 (3)`.
pub fn describe_case(case: &Case, options: &Options) -> String {
    let format = case.format_in(options);
    let mode = (options.rounding == Rounding::Dynamic).then(|| format!(" {}", case.mode));
    let mut operands = case.numbers(options).enumerate().map(|(at, (bits, format))| {
        format!("{}={}", options.operand_name(at), number(bits, format))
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
        // This joins the texts of the results, and of the flags if the unit has them.
        let joined = |results: Vec<String>, flags: String| {
            let named = results.into_iter().enumerate().map(|(at, text)| match at {
                1 if options.remainder => format!("remainder {text}"),
                _ if options.remainder || options.result_count() == 1 => text,
                _ => format!("{}={text}", options.result_name(at)),
            });
            named.chain(options.has_flags().then(|| format!("with flags {flags}"))).join(" ")
        };
        let in_full = |outcome: Outcome| {
            let results = outcome.numbers(&self.case, options).into_iter();
            let results = results.map(|(y, format)| number(y, format)).collect();
            joined(results, format!("{:02x}", outcome.flags))
        };
        let expected = || {
            let reference = contract.reference();
            let (results, flags) = reference.expect_all(&self.case);
            let flags = [flags.required, flags.possible].into_iter().dedup();
            let flags = flags.map(|flags| format!("{flags:02x}")).join(" to ");
            match results.iter().map(allowed_values).collect() {
                _ if contract.excuses(&self.case, self.outcome.flags) => {
                    format!("expected any result with flags {flags}")
                }
                Some(results) => format!("expected {}", joined(results, flags)),
                None => "the formula's value there rules that out".into(),
            }
        };
        let complaint = match self.fault {
            Fault::Wrong => expected(),
            Fault::LostPayload => "expected the payload of a NaN operand".to_owned(),
            Fault::Protocol(breach @ Breach::ReadsIgnored) => {
                let ports = self.case.operands.iter().take(options.operand_ports()).enumerate();
                let mut ports =
                    ports.map(|(at, bits)| format!("{}={bits:x}", options.operand_name(at)));
                format!("{}; {breach}, and the ports had {}", expected(), ports.join(" "))
            }
            Fault::Protocol(breach) if breach.explains_result() => {
                format!("{}; {breach}", expected())
            }
            Fault::Protocol(breach) => {
                return format!("{}: {breach}", describe_case(&self.case, options));
            }
            Fault::InRow(RowFault { allowed, above_bound: None, .. }) => {
                let format = self.case.result_format(options, 0);
                let ends = allowed.map(|ends| ends.map(|y| number(y, format)));
                ends.map_or("the row's value there rules that out".into(), |ends| {
                    format!("expected {}", ends.iter().dedup().join(" to "))
                })
            }
            Fault::AboveBound { error_ulp }
            | Fault::InRow(RowFault { above_bound: Some(error_ulp), .. }) => {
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
        let place = match self.fault {
            Fault::InRow(row) => format!(", element {} of {},", row.position + 1, row.length),
            _ => String::new(),
        };
        format!("{}{place} gave {result}; {complaint}", describe_case(&self.case, options))
    }

    /// Returns a shell command that checks this case alone. An element of a row needs the rest of its
    /// row, which an [`Example`](super::Example) has.
    pub fn command(&self, options: &Options, simulator: Simulator) -> String {
        let rows = match &self.fault {
            Fault::NotMonotonic { before } => vec![(before, None), (&self.case, None)],
            Fault::Contradicted { given } => vec![(&self.case, Some(given))],
            _ => vec![(&self.case, None)],
        };
        command(&rows, options, simulator)
    }
}

/// Returns a shell command that pipes these cases into `quorad verify`, each with any outcome that a
/// file gave for it.
pub(super) fn command(
    rows: &[(&Case, Option<&Outcome>)],
    options: &Options,
    simulator: Simulator,
) -> String {
    let has_rows = options.row_op().is_some();
    let print = if rows.len() == 1 || has_rows { "echo" } else { "printf '%s\\n'" };
    // A row unit's cases are the elements of one line.
    let element = |case: &Case| hex(case.operands[0], case.formats(options)[0]);
    let row = |&(case, given)| match has_rows {
        true => element(case),
        false => format!("'{} {}'", vector_row(case, options), outcome_columns(given, options)),
    };
    let (rows, unit) = (rows.iter().map(row).join(" "), options.command_line());
    format!("{print} {rows} | quorad verify {unit} --simulator {} --vectors -", simulator.name())
}
