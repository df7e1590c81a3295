//! Defines a conflict among options, which carries its cause and some changed options that avoid
//! it. Rules report one with the macro `require!` or with the method `require_unchanged_by`.

use crate::spec::{Error, Options};

/// Options that are out of range or at odds with each other.
#[derive(Clone, Debug)]
pub struct Conflict {
    pub cause: String,
    /// Changed options that do not have this fault, the nearest first. They may have other faults.
    pub fixes: Vec<Options>,
}

impl From<Error> for Conflict {
    fn from(error: Error) -> Self {
        Self { cause: error.to_string(), fixes: Vec::new() }
    }
}

/// `require!(condition, [fixes], "cause")` returns a [`Conflict`] unless the condition holds. The
/// fixes may be left out, and the cause is formatted as by `format!`.
macro_rules! require {
    ($condition:expr, [$($fix:expr),* $(,)?], $($cause:tt)+) => {
        if !$condition {
            return Err(Conflict { cause: format!($($cause)+), fixes: vec![$($fix),*] });
        }
    };
    ($condition:expr, $($cause:tt)+) => { require!($condition, [], $($cause)+) };
}

pub(crate) use require;

impl Options {
    /// Returns a copy to which `change` has been applied.
    pub(crate) fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    /// Applies `fix` to a copy of the options, and refuses them if that changed anything. The copy
    /// becomes the advice, so one closure both states the rule and repairs a breach of it.
    pub(crate) fn require_unchanged_by(
        &self,
        cause: &str,
        fix: impl FnOnce(&mut Self),
    ) -> Result<(), Conflict> {
        let fixed = self.with(fix);
        require!(fixed == *self, [fixed], "{cause}");
        Ok(())
    }
}
