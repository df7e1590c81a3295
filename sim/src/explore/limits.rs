//! Checks units against a user's limits on error, timing and area, such as `--max-luts 500`. A
//! `Point` is the record of one unit, and a figure is one of its numbers. If no unit meets all the
//! limits, this file explains which ones are too tight, and suggests values that would admit a unit.

use super::{Measured, Point, Rejected};
use itertools::Itertools;
use quorad_hdl::{Options, Speed, build, generate, remedy};
use std::fmt;

/// A number of a unit that a user can limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LimitedFigure {
    /// The proved bound, in ulps.
    Error,
    Latency,
    Interval,
    Luts,
    Dsps,
    Brams,
    TableBits,
    /// The clock in MHz. It is the one figure whose limit is a floor.
    Clock,
}

/// A limit on one figure. It prints as the option that sets it, such as `--max-luts 500`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    pub figure: LimitedFigure,
    pub value: f64,
}

impl LimitedFigure {
    /// The option that limits this figure, and how to read the figure from a point.
    fn definition(self) -> (&'static str, fn(&Point) -> f64) {
        match self {
            Self::Error => ("--max-ulp", |point| point.error_bound_ulp),
            Self::Latency => ("--max-latency", |point| point.latency.into()),
            Self::Interval => ("--max-interval", |point| point.interval.into()),
            Self::Luts => ("--max-luts", |point| point.estimates.area.luts.into()),
            Self::Dsps => ("--max-dsps", |point| point.estimates.area.dsps.into()),
            Self::Brams => ("--max-brams", |point| point.estimates.area.brams.into()),
            Self::TableBits => ("--max-table-bits", |point| point.table_bits as f64),
            Self::Clock => ("--mhz", |point| point.estimates.mhz),
        }
    }

    fn of(self, point: &Point) -> f64 {
        self.definition().1(point)
    }
}

impl Limit {
    /// Whether the point's proved or estimated figure meets the limit.
    pub(super) fn admits(&self, point: &Point) -> bool {
        match self.figure {
            // The limit is rounded, because estimated clocks are whole numbers.
            LimitedFigure::Clock => self.figure.of(point) >= self.value.round(),
            _ => self.figure.of(point) <= self.value,
        }
    }

    /// Whether the tools' figures meet the limit. One that the tools do not measure always does.
    pub(super) fn admits_measured(&self, measured: &Measured) -> bool {
        match self.figure {
            LimitedFigure::Luts => f64::from(measured.luts) <= self.value,
            LimitedFigure::Dsps => f64::from(measured.dsps) <= self.value,
            LimitedFigure::Brams => f64::from(measured.brams) <= self.value,
            LimitedFigure::Clock => measured.fmax_mhz.is_none_or(|mhz| mhz >= self.value),
            _ => true,
        }
    }

    /// The tightest limit of this kind that admits the point, rounded up to four decimals.
    fn eased_for(&self, point: &Point) -> Self {
        Self { value: (self.figure.of(point) * 1e4).ceil() / 1e4, ..*self }
    }

    /// How far a point is from the limit, as the logarithm of a ratio. Adding 1 keeps a zero
    /// finite.
    fn shortfall(&self, point: &Point) -> f64 {
        ((self.figure.of(point) + 1.0) / (self.value + 1.0)).ln().abs()
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.figure.definition().0, self.value)
    }
}

/// Names the fewest limits that stand in the way, and values that would let a unit in. Each of
/// `points` misses a limit.
pub fn explain(limits: &[Limit], points: &[Point], refusals: &[Rejected]) -> String {
    let missed = |point| limits.iter().filter(move |limit| !limit.admits(point));
    let distance = |point| missed(point).map(|limit| limit.shortfall(point)).sum::<f64>();
    // Among the points that miss the fewest limits, the nearest one speaks for each set of limits.
    let closest = points.iter().min_set_by_key(|point| missed(point).count());
    let closest = closest.into_iter().sorted_by(|a, b| distance(a).total_cmp(&distance(b)));
    let mut causes = closest
        .unique_by(|point| missed(point).map(|limit| limit.figure).collect_vec())
        .map(|point| {
            let eased = missed(point).map(|limit| limit.eased_for(point)).join(" ");
            let verb =
                if missed(point).count() == 1 { "is too tight" } else { "are too tight together" };
            let names = missed(point).join(" and ");
            format!("{names} {verb}: {eased} lets in {}", point.command)
        })
        .collect_vec();

    let clock = limits.iter().find(|limit| limit.figure == LimitedFigure::Clock);
    // Of the units whose clock was refused, only the fastest is tried at other clocks, because that
    // takes trial builds.
    let slower =
        refusals.iter().filter_map(|refusal| Some((refusal.likely_mhz?, refusal))).collect_vec();
    let fastest = slower.iter().max_by(|a, b| a.0.total_cmp(&b.0));
    if let (Some(clock), Some(most)) = (clock, fastest.and_then(|slow| reachable_mhz(slow.1))) {
        let verb = if points.is_empty() { "is too tight" } else { "may be too tight" };
        let count = slower.len();
        causes.push(format!(
            "{clock} {verb}: {count} units are slower, and the fastest of them reaches --mhz \
                 {most}"
        ));
    }
    if causes.is_empty() {
        let reason = refusals.first().and_then(with_advice).unwrap_or_default();
        return format!("no unit can be built with these options: {reason}");
    }
    if causes.iter().any(|cause| cause.contains(LimitedFigure::Latency.definition().0)) {
        causes.push("a slower clock takes fewer cycles: lower --mhz, or give --latency".to_owned());
    }
    format!("no unit meets {}\n  {}", limits.iter().join(" "), causes.join("\n  "))
}

/// The nearest clock at which a refused unit can be built.
fn reachable_mhz(refusal: &Rejected) -> Option<f64> {
    let options = Options::from_command_line(&refusal.command).ok()?;
    let Speed::Mhz(mhz) = remedy(&options, &build(&options).err()?)?.speed else { return None };
    Some(mhz)
}

/// The reason for a refusal, together with the generator's advice.
fn with_advice(refusal: &Rejected) -> Option<String> {
    let built = Options::from_command_line(&refusal.command).and_then(|unit| generate(&unit));
    built.err().map(|error| error.to_string())
}
