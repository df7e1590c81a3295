//! The model's shell.

use super::{Case, Claim};

pub fn claims(case: &Case<'_>) -> Vec<Claim> {
    vec![Claim::open(case.name("shell"), "the shell is right", "it has no script")]
}
