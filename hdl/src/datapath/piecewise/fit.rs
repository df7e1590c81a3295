//! Finds integer coefficients with which the hardware's own truncated polynomial passes through
//! every operand's *window*, the range of result encodings that it may give. The polynomial is
//! c0 + t*(c1 + t*c2). A *segment* is a run of operands that share one set of coefficients, and t
//! is an operand's offset in it.
//!
//! A least-squares parabola suggests a few values of c2. For each, c1 is moved until some c0 fits.
//! This fitter finds degrees up to 2, which is enough for short operands.

use crate::spec::Float;
use crate::value::AllowedCodes;
use quorad_tables::{Scheme, SchemeStep};

/// No product of a coefficient and an offset has more bits, so that sums fit an `i64`.
const MOST_PRODUCT_BITS: u32 = 60;
/// How many values of c1 are tried for each c2.
const MOST_STEPS: usize = 24;

/// What kind of polynomial a table holds.
#[derive(Clone, Copy, Debug)]
pub struct Polynomials {
    pub degree: u32,
    /// With `Some` format, the table stores the result's sign and exponent for each segment, and the
    /// polynomial gives a significand that may reach into the next binade. With `None`, it gives
    /// the whole encoding, whose slope halves at each power of two.
    pub float: Option<Float>,
}

/// The bits that the fitter may use for each coefficient.
#[derive(Clone, Copy, Debug)]
pub struct CoefficientBits {
    /// The bits of c0 below the result's last, and how many more each later coefficient has.
    pub fraction_bits: [u32; 3],
    /// The magnitudes of c1 and c2 are at most 2 to these powers, in ulps.
    pub limits: [i32; 2],
}

/// One segment's polynomial. With t the offset, its value is `c0 + t*(c1 + t*c2)`, each sum rounded
/// down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FittedSegment {
    pub coefficients: [i64; 3],
    /// A float's sign and exponent field, less the significand's integer part, which the hardware
    /// adds to it. For a normal result that is the field minus 1.
    pub binade: i64,
}

impl CoefficientBits {
    /// Returns enough bits that hardly any segment of 2^size operands fails to fit for lack of
    /// them. c0 gets 4 guard bits, each later coefficient `size` more, and the limits are too large
    /// to matter.
    pub fn ample(degree: u32, size: u32) -> Self {
        let bits = |least, bits| if degree >= least { bits } else { 0 };
        Self { fraction_bits: [bits(1, 4), bits(1, size), bits(2, size)], limits: [40; 2] }
    }

    /// The log2 weight, in ulps, of the last bit of the coefficient of t^power.
    pub fn lsb(&self, power: usize) -> i32 {
        -(self.fraction_bits[..=power].iter().sum::<u32>() as i32)
    }

    /// How hardware evaluates these coefficients, for an offset that is an integer.
    pub fn scheme(&self, degree: usize) -> Scheme {
        let step = |power| SchemeStep::of_width(self.lsb(power).unsigned_abs());
        // The offset and the result are integers, so neither has fraction bits. Each step rounds
        // once, after its sum, which is what `is_fused` says.
        Scheme { is_fused: true, ..Scheme::horner(0, 0, (0..=degree).map(step).collect()) }
    }

    /// The largest magnitude of c1 or c2 for offsets below 2^size.
    fn largest(&self, power: usize, size: u32) -> i64 {
        let room = MOST_PRODUCT_BITS as i32 - (power as u32 * size) as i32;
        (1 << (self.limits[power - 1] - self.lsb(power)).clamp(0, room.max(0))) - 1
    }
}

impl FittedSegment {
    /// Whether its polynomial is a constant.
    pub fn is_flat(&self) -> bool {
        self.coefficients[1..] == [0, 0]
    }
}

/// Fits one segment after another, and reuses its buffers.
pub struct Fitter {
    kind: Polynomials,
    /// Each offset that is read, and the values that the polynomial may have there.
    points: Vec<(i64, AllowedCodes)>,
    /// For each point, its offset and the ends of its window minus the quadratic term, in units of
    /// c1's last bit.
    band: Vec<[i64; 3]>,
}

impl Fitter {
    pub fn new(kind: Polynomials) -> Self {
        Self { kind, points: Vec::new(), band: Vec::new() }
    }

    /// Fits a segment, if it can. The windows must be a power of two in number, and not all `None`.
    pub fn fit(
        &mut self,
        windows: &[Option<AllowedCodes>],
        precision: &CoefficientBits,
    ) -> Option<FittedSegment> {
        let (binade, size) = (self.gather(windows)?, windows.len().ilog2());
        // If all the windows have a value in common, a constant fits.
        let (mut low, mut high, mut sum) = (i64::MIN, i64::MAX, 0);
        for (_, point) in &self.points {
            (low, high, sum) = (low.max(point.low), high.min(point.high), sum + point.nearest);
        }
        if low <= high {
            let count = self.points.len() as i64;
            let mean = (sum + count / 2).div_euclid(count).clamp(low, high);
            return Some(FittedSegment {
                coefficients: [mean << precision.fraction_bits[0], 0, 0],
                binade,
            });
        }
        if self.kind.degree == 0 {
            return None;
        }
        let [middle, slope, curvature] = self.least_squares();
        let largest_c2 = precision.largest(2, size) as f64;
        // Try the least-squares c2, and one step to either side. A step bends the segment by about
        // a tenth of an ulp: 0.4 (t / 2^size)^2 departs from its chord by 0.1.
        let scale = libm::scalbn(1.0, -precision.lsb(2));
        let step = libm::scalbn(0.4 * scale, -2 * size as i32).max(1.0);
        let tries = if self.kind.degree == 2 { 3 } else { 0 };
        let candidates = [0.0, 1.0, -1.0]
            .map(|k| (curvature * scale + k * step).round().clamp(-largest_c2, largest_c2));
        // Try c2 = 0 first, because a straight segment keeps the table's column for c2 narrow.
        [0.0].iter().chain(&candidates[..tries]).find_map(|&c2| {
            let guess = libm::scalbn(slope - 2.0 * middle * c2 / scale, -precision.lsb(1));
            let [c0, c1] = self.line(c2 as i64, guess.round() as i64, precision, size)?;
            Some(FittedSegment { coefficients: [c0, c1, c2 as i64], binade })
        })
    }

    /// Turns the windows into points, and returns their binade. If the polynomial gives a float's
    /// significand, each window is converted from encodings to significands in that binade. Returns
    /// `None` if a window lies outside that binade and the next.
    ///
    /// With 2 fraction bits and the exponent field 5, `binade` is 4, and 4 · 2^2 is subtracted from
    /// each encoding. The encodings 20 to 23 become the significands 4 to 7, which count quarters.
    /// The next binade's 24 to 27 become 8, 10, 12 and 14, since its numbers are twice as far apart.
    fn gather(&mut self, windows: &[Option<AllowedCodes>]) -> Option<i64> {
        self.points.clear();
        self.points.extend((0..).zip(windows).filter_map(|(t, &window)| Some((t, window?))));
        let Some(float) = self.kind.float else { return Some(0) };
        let one = 1 << float.fraction_bits;
        // `field` is the sign and exponent of the lowest binade that every window reaches.
        let field = self.points.iter().map(|(_, point)| point.high).min()? >> float.fraction_bits;
        let is_subnormal = field % (1 << float.exponent_bits) == 0;
        let binade = field - i64::from(!is_subnormal);
        // Less `binade * one`, this binade's encodings end at `2 * one` and the next one's at
        // `3 * one`. They end sooner if the encodings of this sign do.
        let side_end = ((field >> float.exponent_bits) + 1) << float.exponent_bits;
        let (least, end) = (if is_subnormal { 0 } else { one }, (side_end - binade).min(3) * one);
        // From `2 * one` upward a result is in the next binade, where each encoding counts double.
        let significand = |offset: i64| offset + (offset - 2 * one).max(0);
        for (_, point) in &mut self.points {
            let base = binade * one;
            let (low, high) = ((point.low - base).max(least), (point.high - base).min(end - 1));
            if low > high {
                return None;
            }
            point.nearest = significand((point.nearest - base).clamp(low, high));
            (point.low, point.high) = (significand(low), significand(high + 1) - 1);
        }
        Some(binade)
    }

    /// Fits a parabola to the points. Returns the middle offset, the parabola's slope there, and
    /// half its second derivative.
    fn least_squares(&self) -> [f64; 3] {
        let ((first, origin), (last, _)) = (self.points[0], self.points[self.points.len() - 1]);
        let middle = (first + last) as f64 / 2.0;
        // Sum the powers of u, the offset from the middle, and solve the normal equations.
        let (mut s1, mut s2, mut s3, mut s4) = (0.0, 0.0, 0.0, 0.0);
        let (mut y0, mut y1, mut y2) = (0.0, 0.0, 0.0);
        for &(t, point) in &self.points {
            let (u, y) = (t as f64 - middle, (point.nearest - origin.nearest) as f64);
            (s1, s2, s3, s4) = (s1 + u, s2 + u * u, s3 + u * u * u, s4 + u * u * u * u);
            (y0, y1, y2) = (y0 + y, y1 + u * y, y2 + u * u * y);
        }
        // Without the constant term, a·slope + b·curve = p and b·slope + c·curve = q.
        let n = self.points.len() as f64;
        let (a, b, c) = (s2 - s1 * s1 / n, s3 - s1 * s2 / n, s4 - s2 * s2 / n);
        let (p, q) = (y1 - s1 * y0 / n, y2 - s2 * y0 / n);
        let curve = if self.points.len() > 2 { (a * q - b * p) / (a * c - b * b) } else { 0.0 };
        [middle, (p - b * curve) / a, curve]
    }

    /// Finds c0 and c1 for a given c2, starting from c1 = `guess`. For each c1, the points give c0
    /// a floor and a ceiling. If no c0 lies between them, the two points that set them say which
    /// way c1 must move, and how far. The search fails once it has ruled out both directions.
    fn line(
        &mut self,
        c2: i64,
        guess: i64,
        precision: &CoefficientBits,
        size: u32,
    ) -> Option<[i64; 2]> {
        let ([guard, c1_extra, c2_extra], origin) = (precision.fraction_bits, self.points[0].1.low);
        // Subtract the quadratic term from each window, so that a line must pass through the rest.
        self.band.clear();
        for &(t, AllowedCodes { low, high, .. }) in &self.points {
            let bend = ((c2 * t) >> c2_extra) * t;
            let [low, end] =
                [low - origin, high + 1 - origin].map(|code| code << (guard + c1_extra));
            self.band.push([t, low - bend, end - 1 - bend]);
        }
        let (unit, largest) = (1i64 << c1_extra, precision.largest(1, size));
        let (mut least, mut most) = (-largest, largest);
        let mut c1 = guess.clamp(least, most);
        for _ in 0..MOST_STEPS {
            // `span` holds the offsets of the points that set the floor and the ceiling.
            let (mut floor, mut ceiling, mut span) = (i64::MIN, i64::MAX, [0, 0]);
            for &[t, low, high] in &self.band {
                if low - c1 * t > floor {
                    (floor, span[0]) = (low - c1 * t, t);
                }
                if high - c1 * t < ceiling {
                    (ceiling, span[1]) = (high - c1 * t, t);
                }
            }
            let (first, last) = ((floor + unit - 1) >> c1_extra, ceiling >> c1_extra);
            if first <= last {
                return Some([((first + last) >> 1) + (origin << guard), c1]);
            }
            // Move c1 far enough to close the gap. If the floor is below the ceiling, but no
            // multiple of c0's last bit lies between them, move it enough to gain an eighth of that
            // bit.
            let (run, lack) = (span[0] - span[1], (floor - ceiling).max(unit / 8).max(1));
            let change = (lack + run.abs() - 1).checked_div(run.abs())?;
            c1 = if run > 0 { c1 + change } else { c1 - change };
            *(if run > 0 { &mut least } else { &mut most }) = c1;
            if least > most {
                return None;
            }
        }
        None
    }
}
