//! The row units of docs/results.md: bfloat16 rows of up to 1,024 elements on the ECP5.

use crate::{FIGURES, ThreadResult, Verdict, figures, measure, table};
use quorad_sim::synth::Synthesis;

const MHZ: u32 = 140;

/// Each unit with 4 lanes, and the most LUTs, DSPs and RAMs that it may have.
const UNITS: [(&str, [u32; 3]); 3] = [
    ("rmsnorm --max-dsps 10 --max-brams 4", [1500, 10, 4]),
    ("softmax --max-dsps 10 --max-brams 10", [2400, 10, 10]),
    ("layernorm", [10_000, 24, 10]),
];
const LANES: [u32; 5] = [1, 2, 4, 8, 16];

fn routed(unit: &str, lanes: u32) -> ThreadResult<Synthesis> {
    let shared = "--format bfloat16 --subnormals flush --row 1024 --target ecp5";
    Ok(measure(&format!("--op {unit} {shared} --mhz {MHZ} --lanes {lanes}"))?.1)
}

fn with_four_lanes(&(unit, [luts, dsps, brams]): &(&str, [u32; 3])) -> ThreadResult<Verdict> {
    let found = routed(unit, 4)?;
    let fits = found.luts <= luts && found.dsps <= dsps && found.brams <= brams;
    Ok(Verdict(format!("`{unit}` | {}", figures(&found)), fits && found.fmax_mhz >= MHZ.into()))
}

/// Twice the lanes may take at most twice the LUTs, the DSPs and the RAMs.
fn by_lanes(op: &&str) -> ThreadResult<Verdict> {
    let cells = |lanes| routed(op, lanes).map(|found| [found.luts, found.dsps, found.brams]);
    let sizes = LANES.into_iter().map(cells).collect::<ThreadResult<Vec<_>>>()?;
    let grows_slowly = sizes.windows(2).all(|pair| (0..3).all(|at| pair[1][at] <= 2 * pair[0][at]));
    let cells: Vec<_> =
        sizes.iter().map(|[luts, dsps, brams]| format!("{luts}, {dsps}, {brams}")).collect();
    Ok(Verdict(format!("`{op}` | {}", cells.join(" | ")), grows_slowly))
}

/// Prints the tables that were asked for, and returns how many of their rows miss their goal.
pub fn tables() -> ThreadResult<usize> {
    let misses = table("rows", &format!("unit | {FIGURES}"), &UNITS, with_four_lanes)?;
    let header =
        format!("LUT, DSP, RAM | {}", LANES.map(|lanes| format!("`--lanes {lanes}`")).join(" | "));
    Ok(misses + table("lanes", &header, &["rmsnorm", "softmax"], by_lanes)?)
}
