//! Proves the error of one segment of a polynomial table. Given every coefficient but the constant
//! `c0`, it finds which values of `c0` keep the error in the allowed interval, the *window*. It
//! then bounds the error for the chosen `c0`.
//!
//! Short operands are all tried. For longer ones, the error is enclosed by interval analysis.

use num_traits::ToPrimitive;

use crate::analysis::deviation::{deviation, truncated_terms};
use crate::analysis::exhaustive;
use crate::exact::{Dyadic, Interval, lsb_weight};
use crate::layout::{Scheme, TableSegment};
use crate::spec::{ErrorBounds, FitWindow, Measure};

/// The proofs for the segments of one table.
pub struct Prover<'a> {
    pub scheme: &'a Scheme,
    pub window: &'a FitWindow<'a>,
    /// Operands up to this long are tried one by one, which is tighter than the analysis.
    pub exhaustive_bits: u32,
}

/// A segment whose `c0` may be anything from `least` to `greatest`.
pub struct SegmentFit {
    pub segment: TableSegment,
    /// Its `c0` is at first the one that centres the error.
    pub coefficients: Vec<i128>,
    pub least: i128,
    pub greatest: i128,
    /// The enclosures that the analysis found. It is empty if every operand was tried.
    pieces: Vec<ErrorPiece>,
}

/// Where the exact result is in `exact`, `result - c0 - exact` is in `error`.
struct ErrorPiece {
    exact: Interval,
    error: Interval,
}

impl Prover<'_> {
    /// Whether the proof tries every operand, instead of using interval analysis.
    pub fn is_exhaustive(&self) -> bool {
        self.scheme.degree() > 0
            && !self.scheme.is_lean()
            && self.scheme.steps[0].sum_bits <= exhaustive::MAX_TAIL_BITS
            && self.scheme.input_bits <= self.exhaustive_bits
            && exhaustive::can_judge(self.window.request.kernel, self.scheme.output_bits)
    }

    /// Completes `coefficients` with the best `c0`. Returns `None` if no `c0` keeps the error in
    /// the window.
    pub fn candidate(
        &self,
        segment: TableSegment,
        mut coefficients: Vec<i128>,
    ) -> Option<SegmentFit> {
        // No unsigned sum may go below zero.
        let last_offset = segment.last_offset(self.scheme.input_bits);
        let least_sum = |j| self.scheme.sum_range(j, &coefficients, last_offset)[0];
        if (1..coefficients.len()).any(|j| !self.scheme.steps[j].is_signed && least_sum(j) < 0) {
            return None;
        }
        let mut pieces = Vec::new();
        let [least, best, greatest] = if self.is_exhaustive() {
            let operands = self.operands(segment, &coefficients);
            exhaustive::feasible_constants(self.scheme.last_sum(), self.window, operands)?
        } else {
            pieces = self.pieces(segment, &coefficients);
            self.c0_by_analysis(&pieces)?
        };
        let least = least.max(0);
        coefficients[0] = best.max(least).min(greatest);
        (least <= greatest).then_some(SegmentFit { segment, coefficients, least, greatest, pieces })
    }

    /// Returns the proved error of a segment, with the `c0` that it now has.
    pub fn errors(&self, fit: &SegmentFit) -> ErrorBounds {
        let (scheme, coefficients) = (self.scheme, &fit.coefficients);
        let c0 = scheme.term(0, coefficients[0]);
        let errors = |piece: &ErrorPiece| {
            ErrorBounds::new(&piece.error + Interval::point(c0.clone()), &piece.exact)
        };
        fit.pieces.iter().map(errors).reduce(|a, b| a.hull(&b)).unwrap_or_else(|| {
            let operands = self.operands(fit.segment, coefficients);
            exhaustive::errors(scheme.last_sum(), coefficients[0], operands)
        })
    }

    /// Returns, for every operand of a segment, the datapath's sum without `c0` and the function's
    /// value.
    fn operands(
        &self,
        segment: TableSegment,
        coefficients: &[i128],
    ) -> impl Iterator<Item = (i64, f64)> {
        let (binade, start) = (segment.binade(self.window.request.kernel), segment.start());
        let input_bits = self.scheme.input_bits;
        (0..segment.last_offset(input_bits) as u32 + 1).map(move |offset| {
            let exact = binade.estimate(0, start + f64::from(offset) * lsb_weight(input_bits));
            (self.scheme.tail(coefficients, offset.into()) as i64, exact)
        })
    }

    /// Encloses a segment's error without `c0`. A constant gets one enclosure for each end of the
    /// segment, and any other polynomial one for the whole.
    fn pieces(&self, segment: TableSegment, coefficients: &[i128]) -> Vec<ErrorPiece> {
        let (binade, input_bits) =
            (segment.binade(self.window.request.kernel), self.scheme.input_bits);
        let fractions = segment.fractions(input_bits);
        let exact = binade.taylor(0, &fractions, self.scheme.kernel_bits());
        if self.scheme.degree() == 0 {
            // Both errors of a constant peak where the function does.
            let ends = [exact.lo, exact.hi].map(Interval::point);
            return ends.map(|exact| ErrorPiece { error: -&exact, exact }).into();
        }
        let terms = truncated_terms(self.scheme, coefficients, segment.last_offset(input_bits));
        vec![ErrorPiece { exact, error: deviation(binade, self.scheme, &fractions, &terms) }]
    }

    /// The least, best and greatest `c0`. The best leaves equal margins in the window's measure,
    /// so for a constant and `1/x` it is the reciprocal of the midpoint, rounded to nearest.
    fn c0_by_analysis(&self, pieces: &[ErrorPiece]) -> Option<[i128; 3]> {
        let scale = |piece: &ErrorPiece| match self.window.request.measure {
            Measure::Absolute => Interval::one(),
            Measure::Relative => piece.exact.clone(),
        };
        let limit = |end: &Dyadic, piece| Interval::point(end.clone()) * scale(piece);
        let window = &self.window.exact;
        // Each piece gives a lower and an upper limit on `c0`, paired with the scale of its error.
        let floors = pieces.iter().map(|p| (limit(&window.lo, p).hi - &p.error.lo, scale(p).lo));
        let ceilings = pieces.iter().map(|p| (limit(&window.hi, p).lo - &p.error.hi, scale(p).lo));
        let ((lo, lo_scale), (hi, hi_scale)) = (floors.max()?, ceilings.min()?);
        let best = (&lo * &hi_scale + &hi * &lo_scale)
            .div_floor(&(lo_scale + hi_scale), self.scheme.kernel_bits());
        let lsb = -(self.scheme.steps[0].coefficient_bits as i32);
        let units = |value: Dyadic| value.units(lsb).to_i128();
        Some([units(lo.ceil_to(lsb))?, units(best + Dyadic::pow2(lsb - 1))?, units(hi)?])
    }
}
