//! What the cvfpu adapter asks of its unit.

use super::Demands;
use crate::spec::options::conflict::{Conflict, require};
use crate::spec::{Format, Options};

pub const DEMANDS: Demands = Demands {
    needs: &[
        ("op", "div,sqrt"),
        ("accuracy", "correct"),
        ("rounding", "dynamic"),
        ("interface", "stream"),
        // CV32E40P stops its FPU's clock in reset.
        ("reset", "async-low"),
    ],
    prefers: &[("format", "binary32"), ("arch", "shared")],
    check,
};

fn check(options: &Options) -> Result<(), Conflict> {
    let is_ieee = |format: &Format| matches!(format, Format::Float(float) if !float.finite);
    let (mut kept, others): (Vec<_>, Vec<_>) = options.formats.iter().copied().partition(is_ieee);
    if kept.is_empty() {
        kept.push(Format::BINARY32);
    }
    require!(
        others.is_empty(),
        [options.with(|o| o.formats = kept)],
        "CVFPU's formats are floats with infinities and NaNs, and {} is not",
        others[0]
    );
    require!(
        options.b_format.is_none() && options.out_format.is_none(),
        [options.with(|o| (o.b_format, o.out_format) = (None, None))],
        "in CVFPU, a result and its operands have one format"
    );
    require!(
        options.range.is_none(),
        [options.with(|o| o.range = None)],
        "CVFPU keeps its operands to no --range"
    );
    require!(
        !options.no_flags,
        [options.with(|o| o.no_flags = false)],
        "CVFPU reads the flags of every result"
    );
    require!(
        !options.nan_box,
        [options.with(|o| o.nan_box = false)],
        "the cvfpu adapter does its own NaN-boxing, as CVFPU's vectors have none"
    );
    require!(
        options.tag_bits == 0,
        [options.with(|o| o.tag_bits = 0)],
        "the cvfpu adapter keeps tags of any type, outside the unit"
    );
    require!(
        !options.clock_enable,
        [options.with(|o| o.clock_enable = false)],
        "CVFPU has no clock enable"
    );
    Ok(())
}
