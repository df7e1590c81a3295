//! Checks a unit of one short operand exhaustively. It runs every operand through the built graph
//! in every rounding mode, and compares each result with those allowed. On the way it measures the
//! largest error, and whether the results are monotonic or constant.

use crate::ir::{Evaluator, Program};
use crate::spec::{Format, Operation, Options, Role};
use crate::value::{CodeGrid, Results};
use itertools::Itertools;

/// How many operands the evaluator runs at once.
const LANES: usize = 256;

/// What was measured over all the operands.
pub struct Observed {
    pub operands: usize,
    /// The largest error of a finite result in range, in ulps of the exact result.
    pub error_ulp: f64,
    /// The largest relative error, after one ulp is taken off the error of a subnormal or a
    /// fixed-point result.
    pub relative_error: f64,
    /// From each operand to the next, the result never moves opposite to the exact function.
    pub is_monotonic: bool,
    pub is_constant: bool,
}

/// Runs `op` on every operand and returns the measurements. The error is the encoding of the first
/// operand whose result or flags are not allowed.
pub fn observe(
    options: &Options,
    program: &Program,
    (op, format): (Operation, Format),
    results: &Results,
) -> Result<Observed, usize> {
    let (grid, layout) = (&results.grid, &program.layout);
    let format_code = options.format_code(format);
    let [y, flags] = [Role::Y, Role::Flags]
        .map(|role| layout.output(role.name_in(options)).map(|port| port.words.start));
    let (mut evaluator, mask) = (Evaluator::<LANES>::new(program), grid.format.mask() as i64);
    let count = results.windows.len();
    let mut observed = Observed {
        operands: 0,
        error_ulp: 0.0,
        relative_error: 0.0,
        is_monotonic: true,
        is_constant: true,
    };
    let mut codes = Vec::with_capacity(count);
    for (mode_index, mode) in options.modes().into_iter().enumerate() {
        codes.clear();
        for first in (0..count).step_by(LANES) {
            // Each lane gets the next encoding as its operand, and all get the same codes.
            for port in &layout.inputs {
                *evaluator.input(port.words.start) = match &*port.name {
                    name if name == Role::Op.name() => [op.code().into(); LANES],
                    name if name == Role::Fmt.name() => [format_code as u32; LANES],
                    name if name == Role::Rm.name() => [mode as u32; LANES],
                    _ => std::array::from_fn(|lane| ((first + lane) % count) as u32),
                };
            }
            evaluator.run();
            let [y, flags] =
                [y, flags].map(|port| port.map_or(&[0; LANES], |index| evaluator.output(index)));
            for (a, lane) in (first..count).zip(0..LANES) {
                // The window is the range of allowed encodings. An operand outside `--range` has
                // none.
                let Some(window) = results.windows[a] else { continue };
                let code = i64::from(y[lane]);
                // A correctly rounded result must equal a base encoding plus this mode's
                // correction, and have this mode's flags. Any other must lie in the window, which
                // may wrap round, and have the operand's flags if the unit has flags.
                let is_allowed = match results.rounded.get(a) {
                    Some(&(base, correction_index)) => {
                        let (correction, expected_flags) =
                            results.corrections[correction_index][mode_index];
                        (code, flags[lane]) == ((base + correction) & mask, expected_flags.into())
                    }
                    None => {
                        code <= mask
                            && (code - window.low) & mask <= window.high - window.low
                            && results
                                .flags
                                .get(a)
                                .is_none_or(|&raised| flags[lane] == u32::from(raised))
                    }
                };
                codes.push(if is_allowed { (a, code) } else { return Err(a) });
            }
        }
        observed.include(results, &codes);
    }
    Ok(observed)
}

impl Observed {
    /// Adds the results of one rounding mode, given as pairs of operand and result encodings.
    fn include(&mut self, results: &Results, codes: &[(usize, i64)]) {
        let grid = &results.grid;
        self.operands = codes.len();
        self.is_constant &= codes.iter().map(|&(_, code)| code).all_equal();
        let (mut previous_exact, mut previous_y) = (f64::NAN, f64::NAN);
        // The first operand is visited again at the end, since in two's complement 0 follows -1.
        for &(a, code) in codes.iter().chain(codes.first()) {
            let (exact, y) = (results.values[a], grid.decode(code as u64));
            // The exact values are known only to a resolution, so two that are closer than this may
            // be in either order.
            let uncertainty = 2.0 * CodeGrid::RESOLUTION * grid.ulp(exact.abs().min(grid.limit));
            let may_reverse = y != previous_y
                && (exact - previous_exact) * (y - previous_y).signum() < uncertainty;
            self.is_monotonic &= results.is_correct() || !may_reverse;
            (previous_exact, previous_y) = (exact, y);

            // The error counts only if the exact result neither overflows nor is flushed to zero.
            let (floor, fraction) = grid.locate(exact.abs());
            let is_in_range =
                floor + i64::from(fraction > CodeGrid::RESOLUTION) <= grid.largest(exact < 0.0);
            let is_flushed = grid.flushes && floor < grid.least_normal();
            if exact.is_finite() && is_in_range && !is_flushed {
                let error = (y - exact).abs() / grid.ulp(exact.abs()) + CodeGrid::RESOLUTION;
                self.error_ulp = self.error_ulp.max(error);
                let is_normal = grid.format.is_float() && floor >= grid.least_normal();
                let excess = (error - f64::from(!is_normal)) * grid.ulp(exact.abs());
                self.relative_error = self.relative_error.max(excess / exact.abs());
            }
        }
    }
}
