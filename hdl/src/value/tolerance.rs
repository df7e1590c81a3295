//! Widens the windows of faithful results to all that `--accuracy Nbits` and `--abs-error` allow. A
//! *window* is the run of codes that one operand may give. Nothing is added beyond the function's
//! own extremes, so that a sigmoid, for example, stays at most 1.

use super::allowed::{AllowedCodes, Results};
use super::grid::CodeGrid;
use crate::spec::{Accuracy, Operation, Options};
use itertools::Itertools;

impl AllowedCodes {
    /// Adds the ranks from `low` to `high` of one sign, if there are any. They must touch the window.
    fn extend(&mut self, grid: &CodeGrid, negative: bool, [low, high]: [i64; 2]) {
        if low <= high {
            let wide = Self { low, high, nearest: low }.map(|rank| grid.code(negative, rank));
            (self.low, self.high) = (self.low.min(wide.low), self.high.max(wide.high));
        }
    }
}

/// A bound on the error of a stored value of this magnitude.
fn value_error(grid: &CodeGrid, magnitude: f64) -> f64 {
    2.0 * CodeGrid::RESOLUTION * grid.ulp(magnitude)
}

impl Results {
    /// Returns these results of `op` as widened by each subset of the tolerances that the options
    /// give, the widest first. Each meets the options. Wider windows nearly always give a cheaper
    /// table, but the planner's search is not exhaustive.
    pub fn with_each_tolerance(self, options: &Options, op: Operation) -> Vec<Self> {
        let (operand, mut variants) = (CodeGrid::new(self.operand, options), vec![self]);
        let mut add = |widen: &dyn Fn(&mut Self)| {
            let mut wider = variants.clone();
            wider.iter_mut().for_each(widen);
            variants.splice(..0, wider);
        };
        if let Accuracy::Bits(bits) = options.accuracy {
            add(&|results| results.allow_relative_error(bits));
        }
        if let Some(bits) = options.abs_error {
            // An elementary function's exact results are exact whichever way it is built.
            let is_elementary =
                op.transcendental().is_some_and(|function| function.is_elementary());
            let stays_exact = |a| is_elementary || !operand.decode(a as u64).is_normal();
            add(&|results| results.allow_absolute_error(bits, stays_exact));
        }
        variants
    }

    /// The greatest rank that the function reaches and the format has, for each sign, positive first.
    fn greatest_ranks(&self) -> [i64; 2] {
        [(false, 1.0), (true, -1.0)].map(|(negative, sign): (bool, f64)| {
            let extreme = self.values.iter().fold(0.0, |most, y| (sign * y).max(most));
            self.grid.largest(negative).min(self.grid.locate(extreme).0)
        })
    }

    /// Widens each window to every result within a relative error of 2^-bits.
    fn allow_relative_error(&mut self, bits: u32) {
        let (grid, tolerance) = (self.grid, libm::scalbn(1.0, -(bits as i32)));
        let (least, greatest) = (grid.least_nonzero(), self.greatest_ranks());
        for (window, &value) in self.windows.iter_mut().zip(&self.values) {
            let (negative, magnitude) = (value < 0.0, value.abs());
            let Some(window) = window.as_mut().filter(|_| value.is_finite()) else { continue };
            let most = greatest[usize::from(negative)];
            if !(least..=most).contains(&grid.locate(magnitude).0) {
                continue;
            }
            // The stored value is not exact, so each limit is moved inward by a bound on its error.
            let value_error = value_error(&grid, magnitude);
            let below = grid.locate((magnitude + value_error) * (1.0 - tolerance)).0;
            let above = grid.locate((magnitude - value_error) * (1.0 + tolerance)).0;
            // A fixed-point result may err by one more ulp on each side.
            let extra_ulps = i64::from(!grid.format.is_float());
            let ranks = [(below + 1 - extra_ulps).max(least), (above + extra_ulps).min(most)];
            window.extend(&grid, negative, ranks);
        }
    }

    /// Widens each window to every result within 2^-bits of the value. An exact result stays exact
    /// at the operands for which `stays_exact` holds.
    fn allow_absolute_error(&mut self, bits: u32, stays_exact: impl Fn(usize) -> bool) {
        let (grid, tolerance) = (self.grid, libm::scalbn(1.0, -(bits as i32)));
        let (operand, greatest) = (self.operand, self.greatest_ranks());
        let outward = (0..self.windows.len()).sorted_by_key(|&a| operand.decode(a as u128));
        // A float's window has one sign. All through a run of operands whose results may be zero,
        // that is the sign of the first, so that one constant can serve an oscillating tail.
        let mut sign_of_run = None;
        for a in outward {
            let (value, magnitude) = (self.values[a], self.values[a].abs());
            let Some(window) = self.windows[a].as_mut().filter(|_| value.is_finite()) else {
                sign_of_run = None;
                continue;
            };
            let (floor, fraction) = grid.locate(magnitude);
            let reach = tolerance - value_error(&grid, magnitude);
            let may_vanish = magnitude < reach;
            sign_of_run = sign_of_run.filter(|_| may_vanish);
            if reach <= 0.0
                || floor > grid.largest(value < 0.0)
                || fraction == 0.0 && stays_exact(a)
            {
                continue;
            }
            // This gives the greatest rank within reach that has this sign.
            let top = |negative: bool| {
                let farthest = if negative { reach - value } else { reach + value };
                grid.locate(farthest).0.min(greatest[usize::from(negative)])
            };
            // The one zero of a float with no -0 has a code next to those of the positive numbers.
            let is_zero_apart = grid.format.is_float() && !grid.format.has_minus_zero();
            if !may_vanish && is_zero_apart && value < 0.0 && window.low == 0 {
                continue;
            }
            if !may_vanish {
                let bottom = (grid.locate(magnitude - reach).0 + 1).max(grid.least_nonzero());
                window.extend(&grid, value < 0.0, [bottom, top(value < 0.0)]);
            } else if grid.format.is_float() {
                let negative =
                    *sign_of_run.get_or_insert(value.is_sign_negative() && !is_zero_apart);
                *window = AllowedCodes::only(grid.code(negative, 0));
                window.extend(&grid, negative, [0, if grid.flushes { 0 } else { top(negative) }]);
            } else {
                [false, true]
                    .into_iter()
                    .for_each(|side| window.extend(&grid, side, [0, top(side)]));
            }
        }
    }
}
