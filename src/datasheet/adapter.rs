//! The section on the wrapper that `--adapter` adds.

use crate::Unit;
use itertools::Itertools;
use quorad_hdl::{Adapter, adapter_files};

pub(super) fn adapter(unit: &Unit) -> String {
    let Unit { name, hardware } = unit;
    let Some(adapter) = hardware.options.adapter else { return String::new() };
    let purpose = match adapter {
        Adapter::Cvfpu => "takes the place of CVFPU's divider",
        Adapter::Pcpi => {
            "goes on the coprocessor port of a PicoRV32 with `ENABLE_PCPI = 1` and `ENABLE_DIV = 0`"
        }
        Adapter::Amd => "has the port names of AMD's Floating-Point Operator",
    };
    let files = adapter_files(hardware, name).into_iter().map(|(file, _)| format!("`{file}`"));
    format!(
        "The `{adapter}` adapter {purpose}. Compile {} together with `{name}.v`. The rest of this \
         datasheet, the test bench and the proofs are about the unit inside it.",
        files.format(" or ")
    )
}
