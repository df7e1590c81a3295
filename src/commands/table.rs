//! `quorad table` fits one table outside any unit, and prints it with its error.
//!
//! Usually the table holds a kernel, which is a function on a reduced range, such as 1/x on [1, 2).
//! This file lists the layouts that might meet the request and fits the smallest, and `report`
//! prints the result. With `--format`, a whole unit is generated for an activation or a formula,
//! and `pieces` lists its piecewise table.

mod pieces;
mod report;

use super::output::Output;
use crate::{Error, ErrorKind};
use itertools::Itertools;
use quorad_hdl::{
    Accuracy, Choice, Device, Operation, Optimize, Options, Target, Transcendental, kernel_of,
};
use quorad_tables::{
    Dyadic, Family, Interval, MAX_INPUT_BITS, Measure, Segments, Table, TableRefusal, TableRequest,
    direct_table, fit, layouts,
};
use report::TableReport;

/// The most fraction bits of a result. The command stops at degree 2, which cannot give more.
const MOST_RESULT_BITS: u32 = 56;

/// The most bits that `--accuracy` may ask for. It leaves room in a result for up to 8 guard bits.
const MAX_ACCURACY: u32 = MOST_RESULT_BITS - 8;

/// How many layouts are fitted, from the smallest up, before the command gives up.
const ATTEMPTS: usize = 3;

/// Fit one lookup table, and print its entries and its error
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quorad table --op recip --method table --in-bits 8 --out-bits 8 --emit hex > recip.hex
  quorad table --op rsqrt --method linear --accuracy 14bits
  quorad table --op recip --method quadratic --in-bits 23 --out-bits 23 --optimize table
  quorad table --op gelu --format sq4.12 --method linear")]
pub struct TableArgs {
    /// Fit this function. recip is fitted on [1, 2), and rsqrt and sqrt on [1, 4). exp2, log2, log
    /// and sinpi are fitted on the short range to which a unit reduces its operand. An activation,
    /// such as gelu, needs --format
    #[arg(long, required_unless_present = "function")]
    op: Option<Operation>,
    /// Fit this formula in x, in place of an --op. It needs --format
    #[arg(
        long,
        value_name = "EXPR",
        conflicts_with = "op",
        requires = "format",
        allow_hyphen_values = true
    )]
    function: Option<String>,
    /// Fit an activation or a formula to every operand of this format, and list how each range of
    /// operands gets its result
    #[arg(long, conflicts_with_all = ["in_bits", "out_bits", "monotonic"])]
    format: Option<String>,
    /// Give results in this format [default: that of --format]
    #[arg(long, value_name = "FORMAT", requires = "format")]
    out_format: Option<String>,
    /// Store every value ('table'), add up small tables ('multipartite'), or store a line
    /// ('linear') or a parabola ('quadratic') for each segment
    #[arg(long, value_parser = Family::from_name)]
    method: Family,
    /// Take operands with K bits after the leading one
    #[arg(long, value_name = "K", requires = "out_bits", required_unless_present_any = ["accuracy", "format"],
          value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_INPUT_BITS)))]
    in_bits: Option<u32>,
    /// Give results with J bits after the leading one. --method table then stores the values that
    /// suit all real operands best. The other methods are within one unit in the last place for
    /// operands of K bits
    #[arg(long, value_name = "J", requires = "in_bits",
          value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_RESULT_BITS - 1)))]
    out_bits: Option<u32>,
    /// Keep the relative error below 2^-N for every real operand, as in 14bits. This takes the
    /// place of --in-bits and --out-bits
    #[arg(long, value_name = "Nbits", conflicts_with_all = ["in_bits", "out_bits"])]
    accuracy: Option<Accuracy>,
    /// With 'table', search for the table that stores the fewest bits [default: table for --method
    /// multipartite, and otherwise balanced]
    #[arg(long, value_name = "GOAL")]
    optimize: Option<Optimize>,
    /// Cut a linear or quadratic table into segments of 'equal' or of 'unequal' length
    #[arg(long, value_name = "KIND", default_value = "auto", value_parser = Segments::from_name)]
    segments: Segments,
    /// Accept only a table whose results rise or fall steadily, as the function does
    #[arg(long)]
    monotonic: bool,
    /// Fit the products to this device's multipliers, and estimate the logic for it
    #[arg(long, default_value = "generic")]
    target: Target,
    /// Print the table in this form
    #[arg(long, value_name = "FORM", default_value = "text", ignore_case = true)]
    emit: TableForm,
    /// With --emit hex, print only the memory of this name, starting at address 0
    #[arg(long, value_name = "NAME")]
    memory: Option<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum TableForm {
    Text,
    Csv,
    /// A file for Verilog's $readmemh
    #[value(alias = "readmemh")]
    Hex,
    Json,
}

pub fn run(args: TableArgs, output: Output) -> Result<(), Error> {
    let form = args.emit;
    if output.json && matches!(form, TableForm::Csv | TableForm::Hex) {
        return Err(Error::invalid("--json and --emit ask for different forms: give one"));
    }
    let output = Output { json: output.json || form == TableForm::Json };
    if args.memory.is_some() && form != TableForm::Hex {
        return Err(Error::invalid("--memory picks one memory of the hex output: add --emit hex"));
    }
    let op = args.op.unwrap_or(Operation::FORMULA);
    if matches!(op, Operation::Row(_)) {
        let kernels = if op == Operation::SOFTMAX { "exp2 or --op recip" } else { "rsqrt" };
        return Err(Error::invalid(format!(
            "{op} works on whole rows, so no one table holds it: use --op {kernels}"
        )));
    }
    if args.format.is_some() {
        return pieces::print(&args.unit_options(op)?, form == TableForm::Csv, output);
    }
    let device = Device::of(args.target);
    let table = args.table(op, &device)?;
    let report = TableReport::new(op, &table, &device);
    match form {
        // `&()` stands for the JSON form where only the text will be printed.
        TableForm::Csv => output.print(&(), report.csv()),
        TableForm::Hex => output.print(&(), report.hex(args.memory.as_deref())?),
        _ if output.json => output.print(&report.json(), ""),
        _ => output.print(&(), report.text()),
    }
}

impl TableArgs {
    /// Returns the options of the unit whose piecewise table is asked for.
    fn unit_options(&self, op: Operation) -> Result<Options, Error> {
        if op.transcendental().is_none_or(Transcendental::is_elementary) {
            return Err(Error::invalid(format!(
                "--format is for an activation or a formula: for {op}, give --in-bits and --out-bits"
            )));
        }
        let settings = [
            ("op", self.op.map(|value| value.to_string())),
            ("function", self.function.clone()),
            ("format", self.format.clone()),
            ("out-format", self.out_format.clone()),
            ("accuracy", self.accuracy.map(|value| value.to_string())),
            ("method", Some(self.method.to_string())),
            ("optimize", self.optimize.map(|value| value.to_string())),
            ("segments", Some(self.segments.name().to_owned())),
            ("target", Some(self.target.to_string())),
        ];
        let mut options = Options::default();
        for (key, value) in settings {
            if let Some(value) = value {
                options.set(key, &value)?;
            }
        }
        if self.emit == TableForm::Hex {
            return Err(Error::invalid(
                "a table that is fitted to a --format has no hex form: use --emit csv, or find its \
                 memories in the Verilog of `quorad gen`",
            ));
        }
        Ok(options)
    }

    /// Fits the kernel's table. A direct table of given widths is built at once. Otherwise the
    /// smallest layouts are fitted in turn, and the first that succeeds is returned.
    fn table(&self, op: Operation, device: &Device) -> Result<Table, Error> {
        let requests = self.requests(op, device)?;
        // The middle request is the one that a refusal describes. Given widths make only one
        // request.
        let typical = &requests[requests.len() / 2];
        if self.method == Family::Table && self.accuracy.is_none() {
            let TableRequest { kernel, input_bits, output_bits, smallest, .. } = *typical;
            let table = direct_table(kernel, input_bits, output_bits, smallest);
            return table.ok_or_else(|| refused(TableRefusal::of_direct(typical)));
        }
        let by_size = requests.iter().flat_map(layouts).sorted_by_key(|layout| layout.bits());
        let table = by_size.take(ATTEMPTS).find_map(|layout| fit(&layout).ok());
        table.ok_or_else(|| refused(TableRefusal::new(typical)))
    }

    /// Returns one request if the widths are given. For an accuracy, it returns a request for each
    /// width of result that might reach it.
    fn requests(&self, op: Operation, device: &Device) -> Result<Vec<TableRequest>, Error> {
        let Some(kernel) = kernel_of(op) else {
            let mut others = Operation::all().filter(|&op| kernel_of(op).is_some()).collect_vec();
            let last = others.pop().expect("some function is a table");
            let others = others.iter().join(", ");
            return Err(Error::invalid(match op.transcendental() {
                Some(_) => format!(
                    "the table of {op} depends on the format of its operand: add --format binary16"
                ),
                None => format!("no one table holds {op}: use --op {others} or {last}"),
            }));
        };
        if self.segments == Segments::Unequal && self.method.degree() == 0 {
            return Err(Error::invalid("--segments unequal needs --method linear or quadratic"));
        }
        let searches_by_default = self.method == Family::Multipartite;
        // Makes a request whose error must be below 2^-bits in magnitude.
        let request = |input_bits, output_bits, measure, bits: u32| TableRequest {
            kernel,
            family: self.method,
            input_bits,
            output_bits,
            measure,
            window: Interval::new(-Dyadic::one(), Dyadic::one()).scaled(-(bits as i32)),
            multiplier: device.multiplier,
            monotonic: self.monotonic,
            smallest: self.optimize.map_or(searches_by_default, |goal| goal == Optimize::Table),
            segments: self.segments,
        };
        match (self.in_bits.zip(self.out_bits), self.accuracy) {
            (Some((input_bits, out_bits)), _) => {
                // A decreasing kernel's results are below 1, so their leading one is a fraction bit
                // too.
                let output_bits = out_bits + u32::from(kernel.is_decreasing());
                Ok(vec![request(input_bits, output_bits, Measure::Absolute, output_bits)])
            }
            (_, Some(Accuracy::Bits(bits @ 1..=MAX_ACCURACY))) => {
                // Guard bits are the result's bits beyond the accuracy that is asked for.
                let guard_bits = if self.method == Family::Table { 0..=8 } else { 1..=4 };
                let relative =
                    |guard| request(MAX_INPUT_BITS, bits + guard, Measure::Relative, bits);
                Ok(guard_bits.map(relative).collect())
            }
            _ => Err(Error::invalid(format!(
                "a table's --accuracy is from 1bits to {MAX_ACCURACY}bits; for a faithful table, \
                 give --in-bits and --out-bits"
            ))),
        }
    }
}

/// Turns a refusal into an error that gives its reason and suggests what to try instead.
fn refused(refusal: TableRefusal) -> Error {
    let advice = match refusal.alternative {
        Some((family, bits)) => format!("--method {family} does it in about {bits} bits"),
        None => "ask for fewer bits, or refine a table with `quorad gen --method newton`".into(),
    };
    Error::new(ErrorKind::Impossible, format!("{}; {advice}", refusal.reason))
}
