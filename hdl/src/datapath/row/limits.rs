//! Refuses the options that a row unit cannot have, and those that only a row unit has.

use crate::spec::{
    Accuracy, Conflict, FixedPoint, Float, Format, Interface, Operation, Options, RowOp, Speed,
    Subnormals, require,
};

/// The widest operand or result in fixed point.
const MOST_FIXED_BITS: u32 = 32;

pub fn check(options: &Options) -> Result<(), Conflict> {
    let Some(kind) = options.row_op() else {
        let cause = "--row and --epsilon are for softmax, rmsnorm and layernorm";
        return options.require_unchanged_by(cause, |o| (o.row, o.epsilon) = (None, None));
    };
    let op = Operation::Row(kind);
    let only = |cause: &str, fix: &dyn Fn(&mut Options)| {
        options.require_unchanged_by(&format!("{op} {cause}"), fix)
    };
    only("cannot share a unit with another operation", &|o| o.ops = vec![op])?;
    only("takes only one format", &|o| o.formats.truncate(1))?;
    only("takes and gives floats up to binary32, and other numbers up to 32 bits", &|o| {
        (o.formats[0], o.out_format) = (narrowed(o.formats[0]), o.out_format.map(narrowed));
    })?;
    only("has results at or near zero, which e8m0 cannot hold", &|o| {
        if o.result_formats().any(Format::is_scale) {
            o.out_format = Some(Format::BFLOAT16);
        }
    })?;
    only("cannot be correctly rounded", &|o| {
        if o.accuracy == Accuracy::Correct {
            o.accuracy = Accuracy::Faithful;
        }
    })?;
    only("has no flags and no remainder", &|o| (o.flags, o.remainder) = (false, false))?;
    only("has no adapter", &|o| o.adapter = None)?;
    only("is always pipelined", &Options::make_pipelined)?;
    only("takes each row as an AXI4-Stream packet", &|o| {
        (o.interface, o.tlast) = (Interface::Axis, true)
    })?;
    only(
        "has a latency that depends on the row's length, so only --mhz can set its speed",
        &|o| {
            if let Speed::Latency(_) = o.speed {
                o.speed = Speed::Natural;
            }
        },
    )?;

    let (row, lanes) = (options.longest_row(), options.lanes);
    let whole = row.next_multiple_of(lanes).min(Options::LONGEST_ROW / lanes * lanes);
    require!(
        row == whole,
        [options.with(|o| o.row = Some(whole))],
        "--row {row} is not a multiple of --lanes {lanes}, so the longest row would not fill its \
         last transfer"
    );
    match kind {
        RowOp::Softmax => only("has no epsilon", &|o| o.epsilon = None),
        RowOp::RmsNorm => Ok(()),
        RowOp::LayerNorm => {
            only(
                "needs an epsilon above 0, or it would divide by zero when a row's elements are \
                 all equal",
                &|o| {
                    o.epsilon.take_if(|epsilon| epsilon.0.digits == 0);
                },
            )?;
            check_flushing(options)
        }
    }
}

/// A LayerNorm of floats needs its absolute error, which a result that is flushed must not exceed.
fn check_flushing(options: &Options) -> Result<(), Conflict> {
    let format = options.formats[0];
    let (Format::Float(result), Some(bits)) = (options.result_format(format), options.abs_error)
    else {
        return Ok(());
    };
    let least = result.min_exponent();
    require!(
        !format.is_float() || options.subnormals == Subnormals::Keep || -(bits as i32) > least,
        [options.with(|o| o.abs_error = None), options.with(|o| o.subnormals = Subnormals::Keep)],
        "layernorm cannot keep within 2^-{bits} if it flushes its results below 2^{least}"
    );
    Ok(())
}

/// The format itself if it is within the limits, and otherwise one of its kind that is.
fn narrowed(format: Format) -> Format {
    match format {
        Format::Float(Float { exponent_bits: ..=8, fraction_bits: ..=23, .. }) => format,
        Format::Float(_) => Format::BINARY32,
        Format::Fixed(fixed) => {
            let integer_bits = fixed.integer_bits.min(MOST_FIXED_BITS);
            let fraction_bits = fixed.fraction_bits.min(MOST_FIXED_BITS - integer_bits);
            Format::Fixed(FixedPoint { integer_bits, fraction_bits, ..fixed })
        }
    }
}
