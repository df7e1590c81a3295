//! Places and routes each unit on the Pareto front, and notes the limits that it then misses.

use super::jobs::Jobs;
use super::{Limit, Measured, Point};
use crate::Error;
use crate::synth::{Settings, Synthesis, synthesize};
use itertools::Itertools;
use quorad_hdl::{Options, Target};

/// Fills in `measured` or `synth_failure` of each point on the front. `target` is that of every point,
/// with any liberty file, which their commands do not name.
pub fn route_front(
    points: &mut [Point],
    target: Target,
    limits: &[Limit],
    jobs: &Jobs<'_>,
) -> Result<(), Error> {
    let front = points.iter_mut().filter(|point| point.pareto).collect_vec();
    let units = front.iter().map(|point| Options::from_command_line(&point.command));
    let units: Vec<_> = units.map_ok(|options| Options { target, ..options }).try_collect()?;
    // A failure is not stored: the tool may only have been interrupted.
    let results = jobs.run("routed", &units, route, Result::is_ok)?;
    for (point, result) in front.into_iter().zip(results) {
        match result {
            Ok(measured) => {
                let missed = limits.iter().filter(|limit| !limit.admits_measured(&measured));
                let misses = missed.map(Limit::to_string).collect();
                point.measured = Some(Measured { misses, ..measured });
            }
            Err(message) => point.synth_failure = Some(message),
        }
    }
    Ok(())
}

/// Synthesizes one unit. A tool's failure is returned as the inner error, so that the other units
/// are still routed.
fn route(options: &Options) -> Result<Result<Measured, String>, Error> {
    let synthesis = match synthesize(&quorad_hdl::generate(options)?, Settings::default()) {
        Err(Error::Tool(message)) => return Ok(Err(message)),
        result => result?,
    };
    let fmax_mhz = (!synthesis.fmax_is_estimate).then_some(synthesis.fmax_mhz);
    let Synthesis { device, luts, ffs, dsps, brams, notes, .. } = synthesis;
    let (device, misses) = (device.to_owned(), Vec::new());
    Ok(Ok(Measured { device, luts, ffs, dsps, brams, fmax_mhz, misses, notes }))
}
