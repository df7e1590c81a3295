//! Writes the section of a unit's Markdown datasheet on its results. It lists the rules that they
//! follow, chosen from the unit's options. It then adds a table of examples, which it gets by
//! running special operands, such as zero and infinity, through the exact reference model.

use super::markdown::{list, table};
use super::rows;
use itertools::{Itertools, chain};
use quorad_hdl::{Accuracy, ByPort, Format, Operation, Options, Role, Signature, Subnormals};
use quorad_sim::Case;
use quorad_sim::function::facts;
use quorad_sim::reference::{Reference, flag};
use quorad_sim::text::{Notation, decimal, parse_number};

/// Whether a named operation is defined by nothing but the formula that it is short for.
fn is_only_shorthand(op: Operation) -> bool {
    op > Operation::FORMULA && !op.is_instruction()
}

/// Says what one operation computes, as a mathematical expression.
fn formula(op: Operation, options: &Options) -> String {
    if let Some(formula) = &options.formula {
        let renamed = if formula.variables() == formula.inputs() { "" } else { ", where x is `a`" };
        return match formula.is_lone_expression() {
            true => format!("`y` is `{formula}`{renamed}"),
            false => format!("The results are those of `{formula}`, taken in real numbers"),
        };
    }
    if let Operation::Row(op) = op {
        return rows::definition(op, options);
    }
    if let Some(shorthand) = options.formula_of(op).filter(|_| is_only_shorthand(op)) {
        return format!("`{op}` is `{shorthand}`");
    }
    let verb = if op.estimated().is_some() { "estimates" } else { "is" };
    format!("`{op}` {verb} {}", facts(op).formula)
}

/// Writes the whole section. Integer units have rules of their own.
pub fn results(options: &Options) -> String {
    if let [others, integers] = &options.parts()[..] {
        let ports = "Integers ignore the rounding mode.";
        let ports = match options.ops.contains(&Operation::REM) {
            true => &format!(
                "{ports} Only integers have `rem`. On another format, its code gives `{}`.",
                others.ops[0]
            ),
            false => ports,
        };
        let [others, integers] = [others, integers].map(results);
        return format!(
            "{ports}\n\n### Floats and fixed point\n\n{others}\n\n### Integers\n\n{integers}"
        );
    }
    if options.is_integer() {
        return integer_results(options);
    }
    let result_formats = options.result_formats().collect_vec();
    let has_float = options.operand_formats().chain(options.result_formats()).any(Format::is_float);
    let formulas = options.ops.iter().map(|&op| formula(op, options)).join("; ") + ".";
    let accuracy_rule = match options.accuracy {
        Accuracy::Correct => "Each result is the exact one, rounded once.",
        Accuracy::Faithful => {
            "Each result is the exact one, rounded either down or up. If the format holds the \
             exact result, that is the result."
        }
        Accuracy::Bits(bits) => &format!(
            "The relative error is below 2^-{bits}. A subnormal or fixed-point result may be one ulp further off."
        ),
    };
    let encodings = result_formats.iter().map(|&result| match result {
        Format::Float(float) if !float.has_nan() => {
            "Results in e3m2fn, e2m3fn or e2m1fn saturate, and are -0 in place of a NaN."
        }
        Format::E4M3FN if options.saturate => "In e4m3fn every NaN result is `7f`.",
        Format::E4M3FN => "In e4m3fn every NaN result, and whatever would be an infinity, is `7f`.",
        Format::E4M3FNUZ | Format::E5M2FNUZ if options.saturate => {
            "In e4m3fnuz and e5m2fnuz every zero result is `00`, and every NaN result is `80`."
        }
        Format::E4M3FNUZ | Format::E5M2FNUZ => {
            "In e4m3fnuz and e5m2fnuz every zero result is `00`. Every NaN result, and whatever would be an infinity, is `80`."
        }
        Format::E8M0 if options.saturate => {
            "In e8m0 a tie rounds up, and a result that is zero or tiny is 2^-127. A NaN result is `ff`, and so is a negative one, which is invalid."
        }
        Format::E8M0 => {
            "In e8m0 a tie rounds up, and a tiny result is 2^-127. Whatever would be a NaN, a zero or an infinity is `ff`, and so is a negative result, which is invalid."
        }
        Format::Float(_) => {
            "Every NaN result of an IEEE format is the positive quiet NaN with an empty payload."
        }
        Format::Fixed(fixed) if fixed.is_integer => "Integer results saturate.",
        Format::Fixed(_) => "Fixed-point results saturate.",
    });
    let encodings = encodings.unique().join(" ");
    let absolute = options
        .abs_error
        .map(|bits| format!("A result may instead be anything within 2^-{bits} of the exact one."));
    let rules = list([
        Some(&*formulas),
        range_rule(options).as_deref(),
        // A processor's instruction is described by its specification instead of by an accuracy.
        facts(options.ops[0]).specification.or(Some(accuracy_rule)),
        absolute.as_deref(),
        options.row_op().and_then(|op| rows::special_values(op, options)).as_deref(),
        has_float.then_some(match options.subnormals {
            Subnormals::Keep => "Subnormal operands and results are kept.",
            Subnormals::Flush => "A subnormal operand is read as a zero of the same sign. A result that is below \
                 the normal range after rounding also becomes such a zero.",
        }),
        flag_rules(options).as_deref(),
        options.saturate.then_some("A float result that overflows, or would be an infinity, is the largest finite number of its sign."),
        Some(&*encodings),
    ]);

    if options.row_op().is_some() {
        return rules;
    }

    // The examples follow the rules.
    let signature = Signature::of_function(options);
    let cases = special_cases(options, [options.operand_ports(), options.result_count()], |op| {
        // Where the operation has more operands than the special case lists, as a formula may, the
        // special ones take each position in turn and the other operands are 1.
        let placed = facts(op).special_operands.iter().flat_map(|special| {
            let ones = options.operand_count(op) - special.len();
            (0..=ones).map(move |at| [&vec!["1"; at], *special, &vec!["1"; ones - at]].concat())
        });
        placed.collect()
    });
    if cases.is_empty() {
        return rules;
    }
    let numbers = signature.operands().chain(signature.results()).map(|port| &*port.name);
    let cases = table(&chain!(["operation"], numbers, ["flags"]).collect_vec(), cases);
    let format =
        if options.port_formats.is_some() { "" } else { &format!(" of {}", options.formats[0]) };
    format!("{rules}\n\nWhat these rules give for special operands{format}:\n\n{cases}")
}

/// States when the flags are raised, where that is not plain from IEEE 754 or an instruction's
/// specification.
fn flag_rules(options: &Options) -> Option<String> {
    let has_result = |is_of_kind: fn(Format) -> bool| options.result_formats().any(is_of_kind);
    let is_correct = options.accuracy == Accuracy::Correct;
    let rules = [
        (
            options.result_count() > 1,
            "A flag is raised if any result raises it. An input can raise a flag only through the \
             results whose formulas read it.",
        ),
        (
            !is_correct,
            "The inexact flag is never raised. The overflow and underflow flags follow the exact \
             result. Where some allowed results lie beyond such a limit and others do not, its \
             flag may have either value.",
        ),
        (
            is_correct && has_result(Format::is_float),
            "For the underflow flag, tininess is detected after rounding.",
        ),
        (
            has_result(|format| !format.is_float() && !format.is_integer()),
            match is_correct {
                true => {
                    "A finite result that saturates raises overflow and inexact. Fixed point never underflows."
                }
                false => {
                    "A finite result that saturates raises overflow. Fixed point never underflows."
                }
            },
        ),
        (
            has_result(Format::is_integer),
            "An integer result that is a NaN, infinite or out of range raises invalid and no other flag.",
        ),
    ];
    let mut rules = rules.into_iter().filter_map(|(applies, rule)| applies.then_some(rule));
    (options.has_flags() && !options.ops[0].is_instruction()).then(|| rules.join(" "))
}

/// Writes the section for a unit on integers.
fn integer_results(options: &Options) -> String {
    let has = |op| options.ops.contains(&op);
    let (divides, roots) = (has(Operation::DIV), has(Operation::SQRT));
    let gives_remainder = has(Operation::REM) || divides && options.remainder;
    let signed = options.formats.iter().any(|format| format.is_signed());
    let has_narrower = !options.formats.iter().map(|format| format.width()).all_equal();
    let remainders = options.ops.iter().map(|&op| match op {
        Operation::SQRT if signed => "a - y * y under `sqrt`, or 0 if a is negative",
        Operation::SQRT => "a - y * y under `sqrt`",
        _ => "the remainder of a division",
    });
    let remainders = format!("`r` is {}.", remainders.unique().format(", and "));
    let flags = [
        (roots && signed).then_some("invalid for the root of a negative number"),
        (divides || gives_remainder).then_some("divide by zero for any zero divisor"),
        (divides && signed).then_some("overflow for `div` of the most negative number by -1"),
        (divides || roots).then_some("inexact for a quotient or a root that leaves a remainder"),
    ];
    let flags = format!("The flags are {}.", flags.iter().flatten().format("; "));
    let rules = list([
        range_rule(options).as_deref(),
        Some("Every result is exact, and division is as in RISC-V's M extension."),
        divides.then_some("`div` is a / b, truncated toward zero. x / 0 is all ones."),
        (divides && signed).then_some("The most negative number over -1 is itself."),
        has(Operation::REM).then_some("`rem` is the remainder of a / b."),
        gives_remainder.then_some("A remainder has the dividend's sign. That of x / 0 is x."),
        roots.then_some("`sqrt` is the square root, rounded down."),
        (roots && signed).then_some("The root of a negative number is 0."),
        options.remainder.then_some(&*remainders),
        options.has_flags().then_some(&*flags),
        options.has_flags().then_some("A RISC-V core must not copy these flags to `fflags`."),
        has_narrower.then_some("A narrower format's result has zeros above it, whatever its sign."),
    ]);

    // The examples cover negative operands, a zero divisor, and the one quotient that overflows.
    let most_negative = format!("-{}", 1u128 << (options.formats[0].width() - 1));
    let pairs =
        [["7", "2"], ["-7", "2"], ["7", "-2"], ["1", "0"], ["-7", "0"], [&most_negative, "-1"]];
    let results = if options.remainder { &["y", "r"][..] } else { &["y"] };
    let cases = special_cases(options, [2, results.len()], |op| match op.is_binary() {
        true => pairs.map(Vec::from).into(),
        false => vec![vec!["1"], vec!["7"], vec!["-1"]],
    });
    let cases = table(&[&["operation", "a", "b"], results, &["flags"]].concat(), cases);
    format!("{rules}\n\nWhat these rules give in {}:\n\n{cases}", options.formats[0])
}

/// States the ranges in which `--range` requires the operands to stay, if it was given.
fn range_rule(options: &Options) -> Option<String> {
    let (promise, meaning) = match options.range.as_ref()? {
        ByPort::Named(ranges) => {
            let mut promises =
                ranges.iter().map(|(name, range)| range.inequality(&format!("`{name}`")));
            (promises.join(" and "), String::new())
        }
        ByPort::Unnamed(range) => {
            let x = match options.ops.iter().map(|op| op.is_binary()).all_equal_value() {
                Ok(true) => "the divisor `b`",
                Ok(false) => &format!("the operand `{}`", Role::A.name_in(options)),
                Err(_) => "the divisor `b`, or the only operand `a`",
            };
            (range.inequality("x"), format!(", where x is {x}"))
        }
    };
    Some(format!(
        "**The design around this unit must keep {promise}**{meaning}. Outside that range only the handshake is defined: the results are not."
    ))
}

/// Makes a row of the reference's results for each list of operands that `operands_of` gives. It
/// skips operands that the unit's first format cannot hold, that allow several results, or that are
/// outside the `--range`. Rows are padded to `operand_columns` and `result_columns`.
fn special_cases<'t>(
    options: &Options,
    [operand_columns, result_columns]: [usize; 2],
    operands_of: impl Fn(Operation) -> Vec<Vec<&'t str>>,
) -> Vec<Vec<String>> {
    let (mode, reference) = (options.modes()[0], Reference::new(options));
    let row = |op: Operation, operands: Vec<&str>| {
        // 0 selects the unit's first format. The operands are filled in below.
        let mut case = Case::new(op, 0, mode, &[]);
        for (at, (text, format)) in operands.iter().zip(case.formats(options)).enumerate() {
            case.operands[at] = parse_number(text, format, Notation::Decimal).ok()?;
        }
        if !case.is_in_range(options) {
            return None;
        }
        let outcome = reference.outcomes(&case).exactly_one().ok()?;
        let mut cells = vec![op.to_string()];
        cells.extend(case.numbers(options).map(|(bits, format)| decimal(bits, format)));
        cells.resize(1 + operand_columns, String::new());
        let results = outcome.numbers(&case, options).into_iter();
        cells.extend(results.map(|(bits, format)| decimal(bits, format)));
        cells.resize(1 + operand_columns + result_columns, String::new());
        cells.push(flag::names(outcome.flags).join(", "));
        Some(cells)
    };
    let rows = |&op| operands_of(op).into_iter().filter_map(move |operands| row(op, operands));
    options.ops.iter().flat_map(rows).unique().collect()
}
