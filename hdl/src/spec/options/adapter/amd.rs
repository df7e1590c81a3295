//! What the amd adapter asks of its unit.

use super::Demands;
use crate::spec::options::conflict::{Conflict, require};
use crate::spec::{Mode, Options, Rounding, Subnormals};

pub const DEMANDS: Demands = Demands {
    needs: &[("interface", "axis"), ("reset", "sync-low"), ("remainder", "false")],
    // AMD's operator has no subnormal numbers.
    prefers: &[("subnormals", "flush"), ("tlast", "true")],
    check,
};

fn check(options: &Options) -> Result<(), Conflict> {
    require!(
        options.ops.len() == 1,
        [options.with(|o| o.set_ops(vec![options.ops[0]]))],
        "the amd adapter has no port to choose an operation"
    );
    require!(
        options.formats.len() == 1,
        [options.with(|o| o.formats.truncate(1))],
        "the amd adapter has no port to choose a format"
    );
    require!(
        options.rounding != Rounding::Dynamic,
        [options.with(|o| o.rounding = Rounding::Static(Mode::Rne))],
        "the amd adapter has no port to choose a rounding mode"
    );
    require!(
        !options.ops[0].is_instruction() || options.subnormals == Subnormals::Keep,
        [options.with(|o| o.subnormals = Subnormals::Keep)],
        "the amd adapter flushes subnormals by default, and {} keeps them",
        options.ops[0]
    );
    Ok(())
}
