//! The formulas and wide functions that are both routed and timed, for docs/results.md.

pub const PAIR_FORCE: &str = "--function 'k = m*(dx^2 + dy^2 + dz^2 + 1e-4)^-1.5; fx = k*dx; \
                              fy = k*dy; fz = k*dz' --max-brams 3 --latency 18";

/// Each unit's options; the most LUTs, DSPs and RAMs, the lowest MHz and the most ns; and a peer.
pub const FORMULAS: [(&str, [u32; 5], &str); 8] = [
    ("--function 'a*rsqrt(b)'", [400, 7, 2, 160, 65], ""),
    ("--function 'x^-1.5'", [280, 4, 2, 140, 55], ""),
    (PAIR_FORCE, [2200, 30, 3, 140, 140], ""),
    (
        "--function 'phase = atan2(y, x)/pi; magnitude = hypot(x, y)' --format sq1.15 \
         --out-format sq2.14",
        [800, 7, 3, 140, 100],
        "CORDIC: 2,205 LUT, 112 ns",
    ),
    (
        "--function 's = sinpi(x); c = cospi(x)' --format sq1.23 --out-format sq2.23 \
         --optimize latency",
        [350, 6, 3, 140, 29],
        "FloPoCo: 488 LUT, 6 DSP, 29 ns",
    ),
    ("--op silu", [1300, 12, 4, 140, 130], ""),
    ("--op exp --format binary64", [1800, 18, 6, 140, 140], "FloPoCo: 2,353 LUT, 16 DSP, 249 ns"),
    ("--op log --format binary64 --latency 21", [2600, 26, 8, 140, 170], ""),
];
