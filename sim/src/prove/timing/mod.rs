//! The Verilog equals the model.

use super::{Case, Claim, Source};
use quorad_hdl::Unit;

pub fn claims(_: &Unit, _: &[Case<'_>], _: Source<'_>) -> Vec<Claim> {
    vec![Claim::open("timing".into(), "the Verilog equals the model", "it has no script")]
}
