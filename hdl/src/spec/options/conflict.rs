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

/// Returns a conflict unless the condition holds. Its fixes, in brackets, come before its cause.
macro_rules! require {
    ($condition:expr, [$($fix:expr),* $(,)?], $($cause:tt)+) => {
        if !$condition {
            return Err(Conflict { cause: format!($($cause)+), fixes: vec![$($fix),*] });
        }
    };
    ($condition:expr, $($cause:tt)+) => { require!($condition, [], $($cause)+) };
}

pub(super) use require;

impl Options {
    pub(super) fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }
}
