//! What the fitter needs to know about a function.

use crate::exact::Interval;

/// A positive function on [1, 4] whose first three derivatives each keep one sign, so that the
/// datapath can be unsigned. It must be at least 1/2, which the exhaustive proofs' margin assumes.
pub(crate) trait Smooth: Sync {
    /// Encloses the Taylor coefficient `f^(order)(x) / order!` for every member `x`.
    fn taylor(&self, order: u32, x: &Interval) -> Interval;

    /// The same in floating point. At order 0 it must be within `2^-50` of the truth, and relatively too, because
    /// the exhaustive proofs rely on that.
    fn estimate(&self, order: u32, x: f64) -> f64;
}
