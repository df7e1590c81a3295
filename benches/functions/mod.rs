//! Measures the elementary functions, activations and formulas for their table in docs/results.md.

use super::formulas::{FORMULAS, PAIR_FORCE};
use super::{FIGURES, Goal, ThreadResult, Verdict, figures, measure, meets, table};

/// Each unit's options, its goal, and FloPoCo 5.0's LUTs, DSPs and ns.
const UNITS: [(&str, Goal, &str); 9] = [
    ("--op exp2", [400, 3, 2, 160, 55], ""),
    ("--op exp", [560, 4, 2, 130, 62], "697, 1, 63"),
    ("--op log2", [700, 6, 2, 160, 72], ""),
    ("--op log", [800, 6, 3, 130, 72], "1061, 5, 74"),
    ("--op sin", [1500, 14, 3, 150, 130], ""),
    (
        "--op sinpi --format sq1.23 --out-format sq2.23",
        [200, 3, 2, 160, 42],
        "[with the cosine](#formulas)",
    ),
    ("--op sigmoid --format sq4.12 --out-format uq0.16", [130, 2, 1, 160, 37], "294, 2, 53"),
    ("--op gelu --format sq4.12", [130, 2, 1, 160, 34], "395, 2, 34"),
    (
        "--op recip,rsqrt,sqrt,exp2,log2,sinpi,cospi --abs-error 22",
        [1250, 3, 6, 160, 80],
        "has none",
    ),
];

/// The pair force as single operations: each, how many there are, and how many lie on the longest path.
const CHAIN: [(&str, u32, f64); 3] = [("mul", 9, 4.0), ("add", 3, 2.0), ("rsqrt", 1, 1.0)];

const ON_ECP5: &str = "--subnormals flush --target ecp5";

fn row(&(options, goal, peer): &(&str, Goal, &str)) -> ThreadResult<Verdict> {
    let (_, routed) = measure(&format!("{options} {ON_ECP5}"))?;
    Ok(Verdict(format!("`{options}` | {} | {peer}", figures(&routed)), meets(&routed, goal)))
}

/// Compares the fused pair force with the same formula as a chain of faithful single operations.
/// The chain pays for no delay lines, and each of its units runs at its own best clock.
fn against_chain(&fused: &&str) -> ThreadResult<Verdict> {
    let (mut luts, mut ns) = (0, 0.0);
    for (op, count, in_series) in CHAIN {
        let (_, routed) = measure(&format!("--op {op} --accuracy faithful {ON_ECP5}"))?;
        luts += count * routed.luts;
        ns += in_series * routed.latency_ns;
    }
    let (_, fused) = measure(&format!("{fused} {ON_ECP5}"))?;
    let ratios = [f64::from(fused.luts) / f64::from(luts), fused.latency_ns / ns];
    let line = format!("{luts} | {ns:.0} | {:.2} | {:.2}", ratios[0], ratios[1]);
    Ok(Verdict(line, ratios.iter().all(|&ratio| ratio <= 2.0 / 3.0)))
}

/// Prints the tables that were asked for, and returns how many rows miss their goal.
pub fn tables() -> ThreadResult<usize> {
    let header = format!("unit | {FIGURES} | FloPoCo's LUT, DSP, ns");
    let chain = "the chain's LUT | the chain's ns | fused LUT, as a ratio | fused ns, as a ratio";
    Ok(table("functions", &header, &UNITS, row)?
        + table("formulas", &format!("unit | {FIGURES} | a peer"), &FORMULAS, row)?
        + table("chain", chain, &[PAIR_FORCE], against_chain)?)
}
