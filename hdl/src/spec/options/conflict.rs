//! A fault in a set of options, and the nearest sets without it.

use super::Options;
use crate::spec::Error;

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
