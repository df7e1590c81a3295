//! Builds many units for the same operations, measures each, and marks the Pareto front.
//!
//! `space` lists the options to try, and `jobs` builds them in parallel and keeps the results in
//! the `store`. Each unit becomes a `point`, with its errors from `probe` and its timing from
//! `cycles`. Then `limits` drops some points, `front` ranks the rest, and `routing` may route the
//! best.

mod cycles;
mod front;
mod jobs;
mod limits;
mod point;
mod probe;
mod routing;
mod space;
mod store;

pub use cycles::{PointCycles, Simulated};
pub use limits::{Limit, LimitedFigure};
pub use point::{Measured, Point, PointEstimates, Rejected, Style};
pub use probe::Profile;
pub use space::{AXES, Space};
pub use store::Store;

use crate::Error;
use itertools::Itertools;
use jobs::Jobs;
use probe::Probe;
use quorad_hdl::{Options, Speed};

/// What to explore, and how.
pub struct Study {
    pub space: Space,
    pub limits: Vec<Limit>,
    /// Whether to place and route the units on the Pareto front.
    pub route: bool,
    pub threads: usize,
    /// Whether to report progress on standard error.
    pub progress: bool,
}

/// The result of a [`Study`]. It does not depend on the threads, or on what was stored.
pub struct Exploration {
    /// The distinct units that meet the limits: at least one. The most accurate come first, and
    /// among those the smallest.
    pub points: Vec<Point>,
    /// How many more distinct units were built, and miss a limit.
    pub excluded: usize,
    pub refusals: Vec<Rejected>,
    /// The range of operands over which every point's errors are drawn.
    pub profile: Profile,
}

impl Study {
    /// Runs the study. Results already in `store` are not computed again, and each new one goes
    /// there at once.
    pub fn run(&self, store: &Store) -> Result<Exploration, Error> {
        let (base, limits) = (self.space.base(), self.all_limits());
        if self.route {
            crate::synth::find_tools(base.target)?;
        }
        let probe = Probe::new(base);
        let jobs = Jobs { store, threads: self.threads, progress: self.progress };
        let build = |candidates: &[Options]| {
            jobs.run("tried", candidates, |options| trial(options, &probe), |_| true)
        };
        let fits = |point: &Point| limits.iter().all(|limit| limit.admits(point));

        let (likely, too_inaccurate) = self.space.candidates(&limits)?;
        let mut trials = build(&likely)?;
        if !trials.iter().flatten().any(fits) {
            // Nothing fits, so the units that must exceed the error limit are built too. They may
            // show that this is the limit to relax.
            trials.extend(build(&too_inaccurate)?);
        }
        let (built, refusals): (Vec<_>, Vec<_>) = trials.into_iter().partition_result();
        let (mut points, excluded): (Vec<_>, Vec<_>) = front::distinct(built).partition(fits);
        if points.is_empty() {
            let message = limits::explain(&limits, &excluded, &refusals);
            return Err(quorad_hdl::Error::Impossible(message).into());
        }
        front::rank(&mut points, base);
        if self.route {
            routing::route_front(&mut points, base.target, &limits, &jobs)?;
        }
        Ok(Exploration { points, excluded: excluded.len(), refusals, profile: probe.profile })
    }

    /// The user's limits, together with the budgets and the clock that every unit is designed for.
    pub fn all_limits(&self) -> Vec<Limit> {
        let Options { speed, max_dsps, max_brams, .. } = *self.space.base();
        let designed = [
            (LimitedFigure::Dsps, max_dsps.map(f64::from)),
            (LimitedFigure::Brams, max_brams.map(f64::from)),
            (LimitedFigure::Clock, if let Speed::Mhz(mhz) = speed { Some(mhz) } else { None }),
        ];
        let designed = designed.map(|(figure, value)| Some(Limit { figure, value: value? }));
        self.limits.iter().copied().chain(designed.into_iter().flatten()).collect()
    }
}

/// Builds and measures one unit. A refusal is a result too, while a failed check is an error.
fn trial(options: &Options, probe: &Probe) -> Result<Result<Point, Rejected>, Error> {
    match quorad_hdl::build(options) {
        Ok(unit) => Point::measure(&unit, probe).map(Ok),
        Err(refusal) => Ok(Err(Rejected {
            command: options.command_line(),
            reason: refusal.to_string(),
            likely_mhz: match refusal {
                quorad_hdl::Refusal::Clock { fastest, .. } => Some(fastest),
                _ => None,
            },
        })),
    }
}
