//! The amd adapter.

use crate::unit::Unit;

pub fn files(_: &Unit, _: &str) -> Vec<(String, String)> {
    Vec::new()
}
