//! The reasons for which the generator refuses a request. They are data and not just text, so that
//! advice can be worked out from them.

use super::{Accuracy, Conflict, Cycles, Error, Format, MultiplierSize, Operation, Options};

/// The cause of a refusal, without advice. `fewest`, `fastest` and `quickest` estimate the best
/// that could be asked for instead. They come from one algorithm, and a changed request may get
/// another, so [`crate::explain`] tries them before it tells the user.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{}", .0.cause)]
    Conflict(Conflict),
    #[error("cannot prove {accuracy} {op} on {format}: {cause}")]
    Unproved { accuracy: Accuracy, op: Operation, format: Format, cause: String },
    #[error("a latency of {asked} {need}")]
    Latency { asked: u32, fewest: u32, need: Need },
    #[error("--mhz {asked} is too fast for this unit on this target, however many stages it gets")]
    Clock { asked: f64, fastest: f64 },
    #[error("no schedule was found that is as quick as --cycles {asked}")]
    Cycles { asked: Cycles, quickest: Cycles },
}

/// What needs more cycles than the latency that was asked for.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Need {
    #[error("leaves no cycle to read the tables")]
    Tables,
    #[error("is too short for all the products to pass through --multiplier {0}")]
    Passes(MultiplierSize),
    #[error("is too short for the recurrence's steps")]
    Steps,
}

impl Refusal {
    /// The refusal of `op` on `format`, for which the accuracy of `options` could not be proved.
    pub(crate) fn unproved(
        options: &Options,
        op: Operation,
        format: Format,
        cause: String,
    ) -> Self {
        Self::Unproved { accuracy: options.accuracy, op, format, cause }
    }

    /// As [`Self::unproved`], where the cause concerns the whole unit. It names the first operation
    /// and the first format.
    pub(crate) fn unproved_unit(options: &Options, cause: String) -> Self {
        Self::unproved(options, options.ops[0], options.formats[0], cause)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Conflict(conflict) => Self::Invalid(conflict.cause),
            _ => Self::Impossible(refusal.to_string()),
        }
    }
}
