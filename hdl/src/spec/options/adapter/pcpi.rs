//! What the pcpi adapter asks of its unit.

use super::Demands;
use crate::spec::options::conflict::{Conflict, require};
use crate::spec::{Format, Operation, Options};

pub const DEMANDS: Demands = Demands {
    // The core always takes a result, and has nowhere to put anything else.
    needs: &[
        ("interface", "valid"),
        ("reset", "sync-low"),
        ("ce", "false"),
        ("tag-bits", "0"),
        ("tlast", "false"),
        ("flags", "false"),
        ("remainder", "false"),
    ],
    prefers: &[("op", "div,rem"), ("format", "s32,u32"), ("arch", "iterative")],
    check,
};

fn check(options: &Options) -> Result<(), Conflict> {
    fn is_pair<T: PartialEq>(list: &[T], pair: &[T; 2]) -> bool {
        list.len() == 2 && pair.iter().all(|item| list.contains(item))
    }
    let ops = [Operation::DIV, Operation::REM];
    require!(
        is_pair(&options.ops, &ops),
        [options.with(|o| o.set_ops(ops.into()))],
        "the pcpi adapter is for RV32M's quotients and remainders"
    );
    let formats = [true, false].map(|signed| Format::integer(signed, 32));
    require!(
        is_pair(&options.formats, &formats) && options.b_format.is_none(),
        [options.with(|o| (o.formats, o.b_format) = (formats.into(), None))],
        "the pcpi adapter divides signed and unsigned integers of 32 bits"
    );
    require!(
        options.range.is_none(),
        [options.with(|o| o.range = None)],
        "the pcpi adapter gives its unit any divisor"
    );
    Ok(())
}
