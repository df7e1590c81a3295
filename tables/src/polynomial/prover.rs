//! For one segment and given `c1` and `c2`: which `c0` keep the error in the window, and the error
//! that one of them gives.

use num_traits::ToPrimitive;

use crate::analysis::exhaustive;
use crate::analysis::sampled::SampledSegment;
use crate::exact::{Dyadic, Interval, step};
use crate::kernel::Kernel;
use crate::layout::{Coefficients, Scheme, TableSegment};
use crate::spec::{ErrorBounds, FitWindow, Measure};

/// The significant bits of the best `c0` before it is rounded.
const CENTRE_BITS: u32 = 80;

/// The proofs for the segments of one table.
pub(super) struct Prover<'a> {
    pub kernel: Kernel,
    pub scheme: &'a Scheme,
    pub window: &'a FitWindow<'a>,
    /// Operands up to this long are tried one by one, which is tighter than the analysis.
    pub exhaustive_bits: u32,
}

/// A segment whose `c0` may be anything from `least` to `greatest`.
pub(super) struct SegmentFit {
    pub segment: TableSegment,
    /// With the `c0` that centres the error.
    pub coefficients: Coefficients,
    pub least: i64,
    pub greatest: i64,
    /// Empty if every operand was tried.
    pieces: Vec<ErrorPiece>,
}

/// Where the exact result is in `exact`, `result - c0 - exact` is in `error`.
struct ErrorPiece {
    exact: Interval,
    error: Interval,
}

impl Prover<'_> {
    pub fn is_exhaustive(&self) -> bool {
        self.scheme.degree() > 0
            && self.scheme.input_bits <= self.exhaustive_bits
            && self.scheme.output_bits <= exhaustive::MAX_OUTPUT_BITS
    }

    /// `None` if no `c0` will do.
    pub fn candidate(
        &self,
        segment: TableSegment,
        mut coefficients: Coefficients,
    ) -> Option<SegmentFit> {
        if !self.scheme.is_unsigned(&coefficients, segment.last_offset(self.scheme.input_bits)) {
            return None;
        }
        let (pieces, [least, best, greatest]) = if self.is_exhaustive() {
            let operands = self.operands(segment, &coefficients);
            (
                Vec::new(),
                exhaustive::feasible_constants(self.scheme.last_sum(), self.window, operands)?,
            )
        } else {
            let pieces = self.pieces(segment, &coefficients);
            let c0 = self.c0_by_analysis(&pieces)?;
            (pieces, c0)
        };
        let least = least.max(0);
        coefficients[0] = best.max(least).min(greatest);
        (least <= greatest).then_some(SegmentFit { segment, coefficients, least, greatest, pieces })
    }

    pub fn errors(&self, candidate: &SegmentFit) -> ErrorBounds {
        let (scheme, coefficients) = (self.scheme, &candidate.coefficients);
        let c0 = Dyadic::new(coefficients[0], -(scheme.steps[0].coefficient_bits as i32));
        let errors = |piece: &ErrorPiece| {
            ErrorBounds::new(&piece.error + Interval::point(c0.clone()), &piece.exact)
        };
        candidate.pieces.iter().map(errors).reduce(|a, b| a.hull(&b)).unwrap_or_else(|| {
            exhaustive::errors(
                scheme.last_sum(),
                coefficients[0],
                self.operands(candidate.segment, coefficients),
            )
        })
    }

    /// The datapath's tail and the function's value at every operand of a segment.
    fn operands(
        &self,
        segment: TableSegment,
        coefficients: &Coefficients,
    ) -> impl Iterator<Item = (i64, f64)> {
        let (binade, start) = (segment.binade(self.kernel), segment.start());
        let input_bits = self.scheme.input_bits;
        (0..segment.last_offset(input_bits) as u32 + 1).map(move |offset| {
            let exact = binade.estimate(0, start + f64::from(offset) * step(input_bits));
            (self.scheme.tail(coefficients, offset.into()), exact)
        })
    }

    fn pieces(&self, segment: TableSegment, coefficients: &Coefficients) -> Vec<ErrorPiece> {
        let input_bits = self.scheme.input_bits;
        if self.scheme.degree() > 0 {
            let samples = SampledSegment::new(self.kernel, segment, input_bits);
            let error = samples.error(self.scheme, coefficients, segment.last_offset(input_bits));
            return vec![ErrorPiece { exact: samples.range(), error }];
        }
        // Both errors of a constant peak at the ends of the segment.
        let (start, span) = (Dyadic::from_f64(segment.start()), segment.span(input_bits));
        let end = (!span.is_zero()).then(|| &start + span);
        let values =
            [Some(start), end].into_iter().flatten().map(|t| segment.binade(self.kernel).value(&t));
        values.map(|exact| ErrorPiece { error: -&exact, exact }).collect()
    }

    /// The least, best and greatest `c0`. The best leaves equal margins in the window's measure,
    /// so for a constant and `1/x` it is the reciprocal of the midpoint, rounded to nearest.
    fn c0_by_analysis(&self, pieces: &[ErrorPiece]) -> Option<[i64; 3]> {
        let scale = |piece: &ErrorPiece| match self.window.measure {
            Measure::Absolute => Interval::one(),
            Measure::Relative => piece.exact.clone(),
        };
        let limit = |end: &Dyadic, piece| Interval::point(end.clone()) * scale(piece);
        let window = &self.window.exact;
        let floors = pieces.iter().map(|p| (limit(&window.lo, p).hi - &p.error.lo, scale(p).lo));
        let ceilings = pieces.iter().map(|p| (limit(&window.hi, p).lo - &p.error.hi, scale(p).lo));
        let ((lo, lo_scale), (hi, hi_scale)) = (floors.max()?, ceilings.min()?);
        let best =
            (&lo * &hi_scale + &hi * &lo_scale).div_floor(&(lo_scale + hi_scale), CENTRE_BITS);
        let lsb = -(self.scheme.steps[0].coefficient_bits as i32);
        let units = |value: Dyadic| value.units(lsb).to_i64();
        Some([units(lo.ceil_to(lsb))?, units(best + Dyadic::pow2(lsb - 1))?, units(hi)?])
    }
}
