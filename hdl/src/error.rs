//! Why a unit could not be built.

use crate::Format;
use crate::options::{Accuracy, Cycles, Multiplier, Operation, Options};

/// Each message names the cause and a value that would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// An option is malformed, out of range, or at odds with another.
    #[error("{0}")]
    Invalid(String),
    /// The options are well formed, but no unit that meets them could be proved or scheduled.
    #[error("{0}")]
    Impossible(String),
}

/// The cause alone. Whoever refuses sees one recipe, and another request may get another, so
/// `fewest` and `fastest` are guesses that are not for the user: [`crate::explain`] tries them.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{}", .0.cause)]
    Conflict(Conflict),
    #[error("cannot prove {accuracy} {op} on {format}: {cause}")]
    Unproved { accuracy: Accuracy, op: Operation, format: Format, cause: String },
    #[error("a latency of {asked} {}", match multiplier {
        Some(size) => format!("is too short for the passes through --multiplier {size}"),
        None => "leaves no cycle to read the tables".to_owned(),
    })]
    Latency { asked: u32, fewest: u32, multiplier: Option<Multiplier> },
    #[error("--mhz {asked} is faster than this unit's slowest part can be on the target")]
    Clock { asked: f64, fastest: f64 },
    #[error("no schedule was found that is as quick as --cycles {asked}")]
    Cycles { asked: Cycles, quickest: Cycles },
}

/// Options that are out of range or at odds with each other.
#[derive(Clone, Debug)]
pub struct Conflict {
    pub cause: String,
    /// Options without this fault, the nearest first. They may have others.
    pub fixes: Vec<Options>,
}

impl From<Error> for Conflict {
    fn from(error: Error) -> Self {
        Self { cause: error.to_string(), fixes: Vec::new() }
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
