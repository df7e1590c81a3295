//! Makes the claims that a model gives an allowed result on every input, by trying them all. It
//! serves functions and formulas of few input bits, which have no specification in SMT-LIB.
//!
//! `steps` turns the formula into a list of MPFR's functions, and `rules` states what the unit
//! promises. The checker in `checker/` is the same C for every unit, and reads those two and the
//! model from headers. Its `check.c` says how it works.

mod functions;
mod rules;
mod steps;

use super::c::{CModel, Feed, ShardProgram, WORD_BITS, shard_name, split};
use super::{Claim, ModelCase};
use crate::operands::allowed_encodings;
use itertools::Itertools;
use quorad_hdl::{Bit, Formula, MOST_OPERANDS, Role, Rounding};
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// The most bits that a lone operand may have, and that several may have together.
pub(super) const MOST_BITS: u32 = 32;
pub(super) const MOST_BITS_OF_SEVERAL: u32 = 20;
/// The checker's integers hold a result of this many bits.
const MOST_RESULT_BITS: u32 = 64;

const CHECKER: [(&str, &str); 8] = [
    ("check.c", include_str!("checker/check.c")),
    ("format.h", include_str!("checker/format.h")),
    ("interval.h", include_str!("checker/interval.h")),
    ("fraction.h", include_str!("checker/fraction.h")),
    ("formula.h", include_str!("checker/formula.h")),
    ("judge.h", include_str!("checker/judge.h")),
    ("filter.h", include_str!("checker/filter.h")),
    ("block.h", include_str!("checker/block.h")),
];

/// The formula that a case computes, or that it estimates if it is an instruction.
fn formula(case: &ModelCase<'_>) -> Option<Formula> {
    case.options.formula_of(case.op.estimated().unwrap_or(case.op))
}

/// Whether a case is a formula with few enough inputs to try them all.
pub fn suits(case: &ModelCase<'_>) -> bool {
    let count = case.options.operand_count(case.op);
    let bits: u32 = case.operand_formats().map(|format| format.width()).sum();
    formula(case).is_some()
        && !case.is_integer()
        && bits <= if count == 1 { MOST_BITS } else { MOST_BITS_OF_SEVERAL }
        && case.result_formats().all(|format| format.width() <= MOST_RESULT_BITS)
}

/// Returns the claims about a case that [`suits`]. There is one for each of its [`shards`].
pub fn claims(case: &ModelCase<'_>) -> Vec<Claim> {
    let formula = formula(case).expect("the case suits");
    let promise = match case.op.is_instruction() {
        true => "the model's result is within the stated bound",
        false => "the model meets the specification",
    };
    let checker = match checker(case, &formula) {
        Ok(checker) => checker,
        Err(why) => return vec![case.claim("inputs", promise, Err(why))],
    };
    let shards = shards(case);
    let claims = shards.iter().enumerate().map(|(index, shard)| {
        let ranges = shard.iter().enumerate().map(|(at, range)| {
            let name = case.options.operand_name(at);
            format!("{name} from {:#x} to {:#x}", range.start(), range.end())
        });
        let statement = format!("{promise} on every {}", ranges.format(" and "));
        case.claim(
            &shard_name("inputs", index, shards.len()),
            &statement,
            Ok(checker.script(shard)),
        )
    });
    let bits = case.op.is_instruction().then(|| {
        let why = format!("prove has no copy of the definition of {}", case.op);
        case.claim("bits", "the model's result and flags are the instruction's", Err(why))
    });
    claims.chain(bits).collect()
}

/// Splits the inputs that `--range` allows. Each shard has a range of encodings for each operand.
pub fn shards(case: &ModelCase<'_>) -> Vec<Vec<RangeInclusive<u64>>> {
    let (ModelCase { options, op, format, .. }, size) = (*case, shard_size(case));
    let pieces = |at| {
        let runs = allowed_encodings(options, op, at, format).into_iter();
        runs.flat_map(|run| split(*run.start() as u64..=*run.end() as u64, size)).collect_vec()
    };
    (0..options.operand_count(op)).map(pieces).multi_cartesian_product().collect()
}

/// How many encodings of an operand a shard may have, so that it ends well within the time limit.
fn shard_size(case: &ModelCase<'_>) -> u64 {
    let op = case.op.estimated().unwrap_or(case.op);
    let is_simple = op.transcendental().is_none_or(|function| function.is_elementary());
    // Doubles pass nearly every result of a root or an elementary function. Of another formula they
    // may pass none in a whole shard, and MPFR then takes some microseconds for each.
    match (is_simple && rules::has_filter(case), case.options.rounding) {
        (true, Rounding::Static(_)) => 1 << 29,
        (true, _) => 1 << 27,
        (false, _) => 1 << 24,
    }
}

/// Writes the checker for a case. The model's arguments are a word for each operand, and then `rm`.
/// Its outputs are the same number of words for each result, and then the flags.
fn checker(case: &ModelCase<'_>, formula: &Formula) -> Result<ShardProgram, String> {
    let (options, graph) = (case.options, case.whole_graph());
    let mut feeds = HashMap::new();
    for (id, port) in graph.inputs() {
        let code = case.codes().into_iter().find(|(role, _)| role.name() == port.name);
        let operands = 0..options.operand_count(case.op);
        let operand = operands.into_iter().find(|&at| options.operand_name(at) == port.name);
        let argument = |word: usize, bit| Feed::Argument((word * WORD_BITS) as u32 + bit);
        let feed = |bit: u32| match (code, operand) {
            (Some((_, code)), _) => Some(Feed::Constant(code >> bit & 1 == 1)),
            (_, Some(at)) => {
                (bit < options.operand_format(at, case.format).width()).then(|| argument(at, bit))
            }
            _ => (port.name == Role::Rm.name()).then(|| argument(MOST_OPERANDS, bit)),
        };
        feeds.extend((0..port.width).filter_map(|bit| Some((Bit::of(id, bit), feed(bit)?))));
    }
    let port = |name: &str| graph.output(name).ok_or(format!("the model has no port {name}"));
    let results: Vec<_> =
        (0..options.result_count()).map(|at| port(options.result_name(at))).try_collect()?;
    let words = results.iter().map(|bits| bits.len().div_ceil(WORD_BITS)).fold(1, usize::max);
    let word = |bits: &[Bit], at: usize| bits.chunks(WORD_BITS).nth(at).unwrap_or(&[]).to_vec();
    let mut outputs =
        results.iter().flat_map(|bits| (0..words).map(|at| word(bits, at))).collect_vec();
    if rules::checks_flags(case) {
        outputs.push(port(Role::Flags.name())?.clone());
    }
    let model = CModel::new(&graph, &feeds, &outputs)
        .ok_or("the model may read bits beside its operands, such as a NaN box")?;
    let reads_mode = model.read.last() >= Some(&((MOST_OPERANDS * WORD_BITS) as u32));
    let headers = [
        ("model.h", model.text),
        ("rules.h", rules::header(case, formula, words, reads_mode)),
        ("steps.h", steps::header(formula, rules::has_filter(case))),
    ];
    let files = CHECKER.map(|(name, text)| (name, text.to_owned())).into_iter().chain(headers);
    Ok(ShardProgram { uses_mpfr: true, files: files.collect() })
}
