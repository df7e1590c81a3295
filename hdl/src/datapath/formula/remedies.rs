//! Finds options near those of a formula that has no bound, with which it has one. Analysing a formula
//! is quick, so this tries many: an absolute error, and ranges from wide to narrow. It then takes back
//! each change that was not needed.

use super::bounding::FormulaRequest;
use super::composition::Composition;
use crate::datapath::elementary::limits::narrow_formats;
use crate::spec::{Accuracy, ByPort, Format, Formula, Mode, OperandRange, Options, Rounding, Tree};
use itertools::{Itertools, iproduct};

/// The ranges that are tried for all the inputs at once, the widest first.
const WIDE_RANGES: [&str; 12] = [
    "0:inf",
    "-65536:65536",
    "-1024:1024",
    "0.001:1000",
    "-64:64",
    "-8:8",
    "2:1000",
    "0:64",
    "-1:1",
    "-0.5:0.5",
    "0.125:8",
    "0:0.5",
];
/// The ranges that are then tried in every combination. They keep clear of each other and of the
/// small integers, where most functions have their zeros and jumps.
const NARROW_RANGES: [&str; 5] =
    ["0.25:0.4", "1.125:1.375", "9.625:9.875", "-0.875:-0.625", "40:40.5"];
/// The most combinations of narrow ranges.
const MOST_COMBINATIONS: usize = 64;

/// Whether every formula has a bound, and some value that is neither a NaN nor an infinity.
fn works(options: &Options) -> bool {
    let is_useful = |composition: Composition| {
        let values = |(_, id): (_, usize)| &composition.vertices[id].values;
        composition.results().map(values).all(|values| values.has_ordinary() || values.has_zero())
    };
    let mut kinds = iproduct!(&options.formats, &options.ops);
    options.check_range().is_ok()
        && kinds.all(|(&format, &op)| {
            FormulaRequest::new(options, op, format).bounded_by_ranges().is_ok_and(is_useful)
        })
}

/// Returns options that work, if any are found, and what to add to the refusal about them.
/// `culprit` is the part of `formula` that is at fault.
pub fn remedy(
    options: &Options,
    formula: &Formula,
    culprit: &Tree,
) -> (Option<Options>, &'static str) {
    if options.accuracy == Accuracy::Correct {
        let faithful = options.with(|o| {
            o.rounding = Rounding::Static(Mode::Rne);
            o.set_accuracy(Accuracy::Faithful);
        });
        return (Some(faithful), "");
    }
    let narrowed = options.with(|o| narrow_formats(o, Format::BINARY64));
    if narrowed != *options && works(&narrowed) {
        return (Some(narrowed), "");
    }
    let Some(found) = candidates(options, formula).find(works) else {
        // The operands of the culprit can always be ports of a unit of their own.
        let operand = culprit
            .operands()
            .iter()
            .max_by_key(|operand| (!operand.is_constant(), operand.size()));
        let alone = operand.and_then(|operand| formula.part(operand));
        let alone = alone.map(|formula| {
            options.with(|o| {
                o.set_formula(formula);
                (o.range, o.port_formats) = (None, None);
            })
        });
        return (alone, ". Round its operand in a unit of its own");
    };

    // Take back each range, and then the absolute error, if the rest is enough.
    let given = given_ranges(options, formula);
    let found = (0..given.len()).fold(found, |found, input| {
        let mut ranges = given_ranges(&found, formula);
        ranges[input].clone_from(&given[input]);
        Some(with_ranges(&found, formula, ranges)).filter(works).unwrap_or(found)
    });
    let relative = found.with(|o| o.abs_error = options.abs_error);
    (Some(if works(&relative) { relative } else { found }), "")
}

fn given_ranges(options: &Options, formula: &Formula) -> Vec<Option<OperandRange>> {
    let of_input = |input| options.ops.iter().find_map(|&op| options.operand_range(op, input));
    (0..formula.inputs().len()).map(|input| of_input(input).cloned()).collect()
}

fn with_ranges(options: &Options, formula: &Formula, ranges: Vec<Option<OperandRange>>) -> Options {
    let range = match &ranges[..] {
        [only] if options.operand_ports() == 1 => only.clone().map(ByPort::Unnamed),
        _ => {
            let named = formula.variables().iter().cloned().zip(ranges);
            ByPort::from_entries(named.filter_map(|(name, range)| Some((name, range?))))
        }
    };
    Options { range, ..options.clone() }
}

/// The options to try, those that change least first. Each allows an absolute error as small as the
/// last place of a result near 1.
fn candidates<'a>(
    options: &'a Options,
    formula: &'a Formula,
) -> impl Iterator<Item = Options> + 'a {
    let floats = options.result_formats().filter(|format| format.is_float());
    let last_place = floats.map(|format| format.normalized_fraction_bits() + 1).max();
    let loosened = options.with(|o| o.abs_error = o.abs_error.or(last_place));
    let (given, count) = (given_ranges(options, formula), formula.inputs().len());

    let wide = WIDE_RANGES.map(|range| vec![range; count]);
    let narrow = vec![NARROW_RANGES; count].into_iter().multi_cartesian_product();
    // Inputs that all have different ranges are the least likely to cancel.
    let narrow = narrow.take(5 * MOST_COMBINATIONS * MOST_COMBINATIONS);
    let narrow =
        narrow.sorted_by_key(|ranges| ranges.iter().duplicates().count()).take(MOST_COMBINATIONS);
    let unchanged = loosened.clone();
    let ranged = wide.into_iter().chain(narrow).map(move |texts| {
        // A range that the user gave is only ever narrowed, and each must hold a number.
        let range = |(input, (text, given)): (usize, (&str, &Option<OperandRange>))| {
            let range: OperandRange = text.parse().expect("it is a range");
            let format = options.operand_format(input, options.formats[0]);
            let [new, old] =
                [Some(&range), given.as_ref()].map(|range| range?.span(format).values());
            let is_inside = new.is_some_and(|new| {
                !new.magnitude().is_zero() && old.is_none_or(|old| old.contains(&new))
            });
            if is_inside { Some(range) } else { given.clone() }
        };
        with_ranges(
            &loosened,
            formula,
            texts.into_iter().zip(&given).enumerate().map(range).collect(),
        )
    });
    [unchanged].into_iter().chain(ranged)
}
