//! Makes the claims about a pipeline's machine. Both hold from any state and whatever follows, so they
//! cover every operation.

use super::design::{ORDER, SAT, SAT_AND_SWEEPING, after_sweeping, mistimed};
use super::reading::UnitFile;
use crate::prove::{Claim, ModelCase};

pub fn claims(file: &UnitFile<'_>, cases: &[ModelCase<'_>]) -> Vec<Claim> {
    let order = Claim::new("order", ORDER, file.script(include_str!("order.v"), SAT, mistimed));
    let cycles = quorad_hdl::counted(file.unit.latency, "cycle");
    let statement = format!("from any state, the result after {cycles} is the model's");
    let results = cases.iter().map(|case| {
        let verilog =
            file.model_verilog("model", case.graph).map(|model| model + include_str!("result.v"));
        file.about(case, ["result", &statement], verilog, &after_sweeping(SAT_AND_SWEEPING))
    });
    [order].into_iter().chain(results).collect()
}
