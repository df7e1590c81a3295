//! Splits a run over many inputs into *shards*, and makes the script for each. A shard is a claim of
//! its own, so each ends within the time limit, and the threads share the work.

use crate::prove::{CC, ProofScript, Verdict};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// A shard of more inputs than this repays the time that the compiler takes to vectorize it.
const FEW_INPUTS: u64 = 1 << 22;

/// Cuts a range at each multiple of `size`.
pub fn split(range: RangeInclusive<u64>, size: u64) -> impl Iterator<Item = RangeInclusive<u64>> {
    let (first, last) = range.into_inner();
    (first / size..=last / size)
        .map(move |at| first.max(at * size)..=last.min(at * size + size - 1))
}

/// The name of one of `count` shards. They are numbered from 1, unless there is only one.
pub fn shard_name(name: &str, index: usize, count: usize) -> String {
    if count == 1 { name.to_owned() } else { format!("{name}-{}", index + 1) }
}

/// A C program that tries every input of a shard.
///
/// It reads the bounds of each of its counters from the arrays `FIRST` and `LAST` of `shard.h`. It
/// prints one line: `holds for N inputs`, or else `fails:` or `undecided:` and the input.
pub struct ShardProgram {
    /// Whether it needs MPFR as well as GMP.
    pub uses_mpfr: bool,
    /// The file `check.c`, and all that it includes apart from `shard.h`.
    pub files: Vec<(&'static str, String)>,
}

impl ShardProgram {
    /// The script for the shard in which the counters have these ranges.
    pub fn script(&self, ranges: &[RangeInclusive<u64>]) -> ProofScript {
        let count: u64 = ranges.iter().map(|range| range.end() - range.start() + 1).product();
        let judge = move |printed: &str, _: &_| match printed.trim().split_once(": ") {
            Some(("fails", input)) => Verdict::Refuted(input.to_owned()),
            Some(("undecided", why)) => Verdict::Open(why.to_owned()),
            _ if printed.trim() == format!("holds for {count} inputs") => Verdict::Proved,
            _ => Verdict::unclear(printed),
        };
        macro_rules! compile {
            ($($word:literal),*) => {
                match count > FEW_INPUTS {
                    true => &[
                        "-O3", "-march=native", "-fno-trapping-math", "-w", "-o", "check",
                        "check.c", $($word),*
                    ],
                    false => &["-O0", "-w", "-o", "check", "check.c", $($word),*],
                }
            };
        }
        let (by, arguments): (_, &[&str]) = match self.uses_mpfr {
            true => ("C, MPFR", compile!("-lmpfr", "-lgmp", "-lm")),
            false => ("C, GMP", compile!("-lgmp")),
        };
        let firsts = ranges.iter().map(|range| format!("{:#x}", range.start())).join(", ");
        let lasts = ranges.iter().map(|range| format!("{:#x}", range.end())).join(", ");
        let bounds =
            format!("static const uint64_t FIRST[] = {{{firsts}}}, LAST[] = {{{lasts}}};\n");
        let script = ProofScript::new(by, "the program prints that it holds", judge);
        let script = (self.files.iter()).fold(script, |all, (name, text)| all.file(name, &**text));
        script.file("shard.h", bounds).run(CC, arguments).run(None, &["./check"])
    }
}
