//! Holds the interval of errors that a table may have, called its *window*, and the errors that it
//! has.
//!
//! There are three nested intervals. The request gives an open window. A layout, which is a table
//! not yet filled, guarantees a slightly smaller one, its *promise*. The fitter aims at a smaller
//! one still. So rounding the proved bounds outward cannot break the request.

use std::ops::RangeInclusive;

use num_traits::ToPrimitive;

use super::request::{Measure, TableError, TableRequest};
use crate::exact::{Dyadic, Interval, lsb_weight};
use crate::kernel::Binade;

/// A layout promises the open window less `2^-PROMISE_MARGIN_BITS` of its width at each end.
const PROMISE_MARGIN_BITS: i32 = 32;

/// The significant bits of a relative error's ends while it is computed, and of a proved error's.
const WORKING_BITS: u32 = 64;
const PROVED_BITS: u32 = 48;

/// Enclosures of one error, as an absolute and as a relative error.
#[derive(Clone, Debug)]
pub struct ErrorBounds {
    pub absolute: Interval,
    pub relative: Interval,
}

impl ErrorBounds {
    /// Derives the relative error from an absolute one and the exact results that it applies to.
    pub fn new(absolute: Interval, exact: &Interval) -> Self {
        Self { relative: (&absolute * exact.recip()).rounded_out(WORKING_BITS), absolute }
    }

    /// Returns the bounds that a layout promises, and that its fitted table must keep to.
    pub fn promised(request: &TableRequest) -> Self {
        let (promise, range) =
            (shrunk(&request.window, PROMISE_MARGIN_BITS), request.kernel.range());
        match request.measure {
            Measure::Absolute => Self::new(promise, &range),
            Measure::Relative => Self { absolute: &promise * range, relative: promise },
        }
    }

    pub fn hull(&self, other: &Self) -> Self {
        Self {
            absolute: self.absolute.hull(&other.absolute),
            relative: self.relative.hull(&other.relative),
        }
    }

    /// Fails if this proved error breaks the layout's promise. Otherwise returns it with its ends
    /// rounded outward to shorter numbers, but not past the promise. Every fit ends with this
    /// check.
    pub fn checked(self, request: &TableRequest) -> Result<Self, TableError> {
        let promise = Self::promised(request);
        let kept = match request.measure {
            Measure::Absolute => promise.absolute.contains(&self.absolute),
            Measure::Relative => promise.relative.contains(&self.relative),
        };
        if !kept {
            return Err(request.outside_window());
        }
        Ok(Self {
            absolute: self.absolute.rounded_out(PROVED_BITS).intersect(&promise.absolute),
            relative: self.relative.rounded_out(PROVED_BITS).intersect(&promise.relative),
        })
    }
}

/// The window less a share `2^-bits` of its width at each end.
fn shrunk(window: &Interval, bits: i32) -> Interval {
    window.widened(&-window.width().scaled(-bits))
}

/// The closed window that a fit aims at: enough inside the promise to absorb outward rounding.
pub struct FitWindow<'a> {
    pub request: &'a TableRequest,
    /// The window's exact ends. `lo` and `hi` are the same ends as doubles.
    pub exact: Interval,
    lo: f64,
    hi: f64,
}

impl<'a> FitWindow<'a> {
    pub fn new(request: &'a TableRequest) -> Self {
        let exact = shrunk(&request.window, PROMISE_MARGIN_BITS - 1);
        Self { request, lo: exact.lo.to_f64(), hi: exact.hi.to_f64(), exact }
    }

    /// The least and greatest absolute error that suit every exact result from `a` to `b`.
    pub fn limits(&self, a: f64, b: f64) -> (f64, f64) {
        match self.request.measure {
            Measure::Absolute => (self.lo, self.hi),
            Measure::Relative => ((self.lo * a).max(self.lo * b), (self.hi * a).min(self.hi * b)),
        }
    }

    /// Returns the width of the window that is left for the error, over the fractions `from` to
    /// `to`, when truncating the result loses up to `lost`.
    ///
    /// A monotonic table's results must stay between the exact results at the two ends of the
    /// domain. So at those ends, the error may be confined to one side of zero, which leaves less
    /// room.
    pub fn room(&self, binade: &Binade, (from, to): (f64, f64), lost: f64) -> f64 {
        let TableRequest { kernel, input_bits, monotonic, .. } = *self.request;
        let (lo, hi) = self.limits(binade.estimate(0, from), binade.estimate(0, to));
        let (at_first, at_last) = if kernel.is_decreasing() { (-lo, hi) } else { (hi, -lo) };
        let mut room = hi - lo - lost;
        if monotonic && from == 0.0 && binade.index == 0 {
            room = room.min(at_first);
        }
        let is_last_binade = binade.index as usize + 1 == kernel.binades().len();
        if monotonic && to + lsb_weight(input_bits) >= 1.0 && is_last_binade {
            // The last operand is one step short of the domain's end, which adds a step of the
            // function.
            room = room.min(at_last + binade.estimate(1, 1.0).abs() * lsb_weight(input_bits));
        }
        room
    }

    /// Returns the results, in ulps, that lie between the exact ones at the two ends of the domain.
    pub fn ends(&self) -> RangeInclusive<i128> {
        let (range, lsb) = (self.request.kernel.range(), -(self.request.output_bits as i32));
        let units = |end: Dyadic| end.units(lsb).to_i128().expect("a result fits 128 bits");
        units(range.lo.ceil_to(lsb))..=units(range.hi)
    }
}
