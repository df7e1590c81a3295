//! The model's core.

use super::{Case, Claim};

pub fn claims(case: &Case<'_>) -> Vec<Claim> {
    vec![Claim::open(case.name("core"), "the core is right", "it has no script")]
}
