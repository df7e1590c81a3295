//! Checks a unit against exact arithmetic, for users of the library. A `Check` says which inputs to
//! try, and runs them through `quorad_sim`'s verifier. A wrong result becomes an `Error`, and
//! otherwise a `Verification` holds the errors that were measured.

use crate::{Error, ErrorKind, SimulatorKind};
use quorad_sim::verify::{Inputs, Plan, Tally, verify};

/// The inputs that [`Unit::verify`](crate::Unit::verify) tries, and the simulator that runs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    inputs: Inputs,
    simulator: SimulatorKind,
}

/// What was measured in a check that passed. Unless the check was exhaustive, an input that was not
/// tried may have a larger error than any here.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verification {
    /// The number of inputs that were tried.
    pub checked: u64,
    /// The number of results whose error was measured in ulps. Those are the results that are
    /// finite, in range and not flushed to zero.
    pub measured: u64,
    /// The largest measured error, in units of the exact result's last place.
    pub max_error_ulp: f64,
    /// The mean of the measured errors, in the same units.
    pub mean_error_ulp: f64,
}

impl Check {
    /// Tries every input, in each of the unit's operations, formats and modes. There may be at most
    /// 2^40 in all. A row unit, such as softmax, refuses this.
    pub fn exhaustive() -> Self {
        Self { inputs: Inputs::Exhaustive, simulator: SimulatorKind::Builtin }
    }

    /// Tries `count` inputs, which must be from 1 to 2^40. They mix random values, edge cases and
    /// cases that are hard to round. The same `seed` always gives the same inputs. Those of a row
    /// unit are elements, in rows of many lengths, and the last row is run to its end.
    pub fn samples(count: u64, seed: u64) -> Self {
        Self { inputs: Inputs::Samples { count, seed }, ..Self::exhaustive() }
    }

    /// Runs the check on `simulator` instead of the built-in one.
    #[must_use]
    pub fn on(self, simulator: SimulatorKind) -> Self {
        Self { simulator, ..self }
    }

    /// Runs the check, and returns the measured errors if every result was judged to be right.
    pub(crate) fn run(self, unit: &quorad_hdl::Unit) -> Result<Verification, Error> {
        if matches!(self.inputs, Inputs::Samples { count: 0, .. }) {
            return Err(Error::invalid("0 samples check nothing: use 1 or more, such as 100000"));
        }
        let tally = verify(unit, &Plan::new(self.inputs).on(self.simulator.inner()))?;
        if let Some(first) = tally.examples().next() {
            let (Tally { failures, checked, .. }, first) = (&tally, first.describe(&unit.options));
            let message = format!("{failures} of {checked} inputs failed; the first: {first}");
            return Err(Error::new(ErrorKind::CheckFailed, message));
        }
        // The check also fails if the reference could not evaluate a formula precisely enough to
        // judge some of the results.
        if let Some(unjudged_message) = tally.doubt(&unit.options) {
            return Err(Error::new(ErrorKind::Impossible, unjudged_message));
        }
        Ok(Verification {
            checked: tally.checked,
            measured: tally.measured,
            max_error_ulp: tally.max_error_ulp,
            mean_error_ulp: tally.mean_error_ulp(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_result_is_an_error() {
        let options = quorad_hdl::Options::from_command_line("--op recip --format e5m2").unwrap();
        let mut unit = quorad_hdl::generate(&options).unwrap();
        assert_eq!(Check::exhaustive().run(&unit).unwrap().checked, 256);
        unit.function.outputs[0].signal.swap(0, 1);
        let error = Check::exhaustive().run(&unit).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::CheckFailed);
        assert!(error.to_string().contains("of 256 inputs failed; the first: "), "{error}");
    }
}
