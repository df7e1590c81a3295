//! Checks a request before anything is built, by asking each part of the generator what it cannot do.

use crate::arch::{iterative, shared};
use crate::datapath::formula;
use crate::datapath::{elementary, instruction, integer, method, piecewise, row, table};
use crate::spec::{Accuracy, Conflict, Error, Operation, Options, rules};

type Rule = fn(&Options) -> Result<(), Conflict>;

/// The user is told of the first rule that fails, and each rule may assume those before it.
const RULES: &[Rule] = &[
    // This is first because the others compare options, and `--mhz nan` is not equal to itself.
    rules::check_numbers,
    rules::check_lists,
    Options::check_port_formats,
    row::limits::check,
    Options::check_adapter,
    rules::check_language,
    instruction::limits::check,
    integer::limits::check,
    check_table_functions,
    rules::check_divisor_format,
    rules::check_switches,
    rules::check_nan_boxing,
    Options::check_range,
    iterative::limits::check,
    method::limits::check_recurrence,
    shared::limits::check,
    rules::check_cycles,
    rules::check_accuracy,
    method::limits::check_iterations,
    table::limits::check_segments,
];

/// Checks a formula, or a unit with a function that only a table can give, such as exp or tanh.
fn check_table_functions(options: &Options) -> Result<(), Conflict> {
    match options.ops.iter().find(|op| op.transcendental().is_some()) {
        _ if needs_operators(options) => formula::limits::check(options),
        Some(&op) => check_tables(options, op),
        None => Ok(()),
    }
}

/// Whether the unit must be built as a formula of operators, because no datapath of its own serves
/// it. A quotient, a root or an elementary function has one, though not with the flags of a faithful
/// result, nor on a scale. Any other function has one only if its one operand is short enough for a table.
pub fn needs_operators(options: &Options) -> bool {
    let is_apart = |op: &Operation| matches!(op, Operation::Instruction(_) | Operation::Row(_));
    if options.is_integer() || options.ops.iter().any(is_apart) {
        return false;
    }
    if piecewise::limits::is_needed(options) {
        return check_tables(options, options.ops[0]).is_err();
    }
    options.is_transcendental() && options.operand_ports() > 1
        || options.accuracy != Accuracy::Correct && options.has_flags()
        || formula::limits::scale_among_ports(options).is_some()
}

/// Refuses options with which `op` cannot be computed from a table.
fn check_tables(options: &Options, op: Operation) -> Result<(), Conflict> {
    table::limits::check_without_iteration(options, op)?;
    // The piecewise limit on the operand is checked first, because it is the tighter one.
    if piecewise::limits::is_needed(options) {
        piecewise::limits::check(options)?;
    }
    elementary::limits::check_formats(options, op)
}

impl Options {
    /// Refuses options that are out of range or at odds with each other.
    pub fn check(&self) -> Result<(), Conflict> {
        let usual = self.settled();
        RULES.iter().try_for_each(|rule| rule(&usual))
    }

    /// As [`Self::check`], with the nearest fix in the message. That fix has not been built, so it
    /// may still fail; [`crate::explain`] gives advice that has been.
    pub fn validate(&self) -> Result<(), Error> {
        self.check().map_err(|Conflict { cause, fixes }| {
            Error::Invalid(match fixes.iter().find(|fix| fix.check().is_ok()).or(fixes.first()) {
                Some(fix) => format!("{cause}: try {}", self.flags_for(fix)),
                None => cause,
            })
        })
    }

    /// Reads what [`Options::command_line`] writes, and validates it.
    pub fn from_command_line(line: &str) -> Result<Self, Error> {
        let options = Self::from_flags(line)?;
        options.validate().map(|()| options.settled())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_refusal_names_what_would_work() {
        for (line, advice) in [
            ("--op div,sqrt,div", "--op div,sqrt"),
            ("--op sqtr", "did you mean sqrt"),
            ("--max-dsps -1", "whole number"),
            ("--format f32,single --arch shared", "--format binary32"),
            ("--multiplier 18x18:2", "--arch shared"),
            ("--arch shared --multiplier 18x18", "55x55:3"),
            ("--arch shared --multiplier 18x1800:2", "4 to 256"),
            ("--arch shared --format f64 --multiplier 4x4:2", "--multiplier 7x7:2"),
            ("--latency 99999999", "0 to 256"),
            ("--latency -1", "whole number"),
            ("--mhz nan", "1 to 2000"),
            ("--accuracy 24bits", "23bits"),
            ("--accuracy 8bits --out-format bf16", "7bits"),
            ("--accuracy 16bits --format uq8.8", "15bits"),
            ("--accuracy 0bits", "1bits"),
            ("--accuracy faithful --rounding rtz", "--accuracy correct"),
            ("--method linear --iterations 1", "--method newton"),
            ("--method newton --iterations 0", "--iterations 1"),
            ("--method table --segments unequal", "--segments auto"),
            ("--op rem", "--format s32"),
            ("--op recip --format u16", "--format uq16.0"),
            ("--op div --format u16,binary16", "--arch iterative"),
            ("--op rem --format u16,binary16 --arch iterative", "--op div,rem"),
            ("--op div --format u16,binary16 --arch iterative --radix 2", "--radix 4"),
            ("--op div --format u16,binary16 --arch iterative --remainder", "--remainder=false"),
            ("--op div --early-out", "--arch iterative"),
            ("--op div --arch iterative --early-out --latency 20", "--early-out=false"),
            ("--op div --arch iterative --radix 4 --bits-per-cycle 3", "--bits-per-cycle 4"),
            ("--op sqrt --format u16 --remainder --arch iterative --radix 4", "--remainder=false"),
            ("--op div --format s16 --out-format s8", "--out-format auto"),
            ("--op div --format s16 --rounding dynamic", "--rounding rtz"),
            ("--op div --format s16 --accuracy faithful", "--accuracy correct"),
            ("--op div --format u16 --b-format s8", "--b-format u8"),
            ("--op div --remainder", "--remainder=false"),
            ("--op div,sqrt --b-format binary16", "--op div"),
            ("--op div --abs-error 8", "--accuracy faithful"),
            ("--op rsqrt --method recurrence", "--method auto"),
            ("--op div,rsqrt --arch iterative", "--op div"),
            ("--op div --arch iterative --method newton", "--method auto"),
            ("--op div --method recurrence --iterations 2", "--iterations auto"),
            ("--op div --b-format e8m0 --arch shared", "--arch pipelined"),
            ("--op sqrt --format e8m0 --arch iterative", "--arch pipelined"),
            ("--op exp --out-format e8m0 --accuracy 1bits", "--accuracy faithful"),
            ("--op exp --out-format e8m0 --abs-error 8", "--abs-error auto"),
            ("--op div --radix 4", "--method recurrence"),
            ("--op div --radix 8 --method recurrence", "--radix 4"),
            ("--op div --bits-per-cycle 2", "--arch iterative"),
            ("--op div --arch iterative --bits-per-cycle 0", "1 to 8"),
            ("--op add --range 1:2", "--range a=1:2,b=1:2"),
            ("--op div --range 0:1,b=1:2", "\"0:1\" does not"),
            ("--function dx*dy --range dz=1:2", "(inputs: dx, dy)"),
            ("--function x*x --format f16 --range x=1:2,a=1:2", "names a twice"),
            ("--op mul --port-format b=uq1.7 --range a=0:1,b=2:4", "--range a=0:1"),
            ("--op mul --port-format f16", "--port-format a=binary16"),
            ("--op mul --port-format c=f16", "(ports: a, b, y)"),
            ("--op mul --b-format f16", "--port-format b=binary16"),
            ("--op exp --format f16,bf16 --port-format a=f32", "--format binary16"),
            ("--op add,div --format s8", "--op add"),
            ("--function p*q+r*s --adapter amd", "three operands and one result"),
            ("--range 1", "--range 1:2"),
            ("--range 1:nan", "decimal number"),
            ("--range 1:1e5001", "±5000"),
            ("--range 2:-1", "--range -1:2"),
            ("--format uq1.15 --range 2:4", "below 2^1"),
            ("--format uq8.0 --range 0:<1", "flushed to zero"),
            ("--op frecpe --range 1:2", "leave out --range"),
            ("--op frecpe,div", "--op frecpe"),
            ("--op vfrec7 --format bf16", "binary16"),
            ("--op vfrec7 --accuracy faithful", "leave out --accuracy"),
            ("--op exp --row 64", "--row auto"),
            ("--op softmax,exp", "--op softmax"),
            ("--op softmax --epsilon 1e-6", "--epsilon auto"),
            ("--op softmax --interface valid", "--interface axis"),
            ("--op softmax --tlast=false", "--tlast=true"),
            ("--op softmax --row 10 --lanes 4", "--row 12"),
            ("--op softmax --format e8m0", "--out-format bfloat16"),
            ("--op softmax --row 0", "1 to 65536"),
            ("--op softmax --latency 30", "--mhz"),
            ("--op rmsnorm --format binary64", "--format binary32"),
            ("--op rmsnorm --out-format s64", "--out-format s32"),
            ("--op rmsnorm --accuracy correct", "--accuracy faithful"),
            ("--op rmsnorm --flags", "--flags=false"),
            ("--op rmsnorm --arch shared", "--arch pipelined"),
            ("--op rmsnorm --epsilon -1", "such as 1e-6"),
            ("--op layernorm --epsilon 0", "--epsilon 0.00001"),
            ("--op layernorm --format e4m3 --subnormals flush --abs-error 9", "--abs-error 5"),
            ("--op layernorm --format e2m3 --subnormals flush", "--subnormals keep"),
            ("--tag-bits 65", "0 to 64"),
            ("--tlast --interface stream", "--interface axis"),
            ("--reset async_low", "did you mean async-low"),
            ("--timescale 1ps/10ns", "--timescale 10ns/1ps"),
            ("--timescale 2ns/1ps", "--timescale 1ns/1ps"),
            ("--fromat f32", "did you mean format"),
        ] {
            let message = Options::from_command_line(line).unwrap_err().to_string();
            assert!(message.contains(advice), "{line}: {message}");
        }
    }
}
