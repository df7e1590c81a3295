//! The conflicts of integers, and of the ports and options that only some numbers have.

use super::conflict::{Conflict, require};
use super::{Accuracy, Mode, Options, Rounding};
use crate::spec::{FixedPoint, Format, Operation};

/// The fixed-point format that has an integer format's numbers, or as many as it can.
fn as_fixed_point(format: Format) -> Format {
    let Format::Fixed(fixed) = format else { return format };
    let integer_bits = fixed.integer_bits.min(64);
    Format::Fixed(FixedPoint { is_integer: false, integer_bits, ..fixed })
}

fn as_integer(format: Format) -> Format {
    Format::integer(format.is_signed(), format.width())
}

impl Options {
    pub(super) fn validate_integers(&self) -> Result<(), Conflict> {
        let recast = |recast: fn(Format) -> Format| {
            self.with(|o| {
                o.formats.iter_mut().chain(&mut o.b_format).for_each(|own| *own = recast(*own));
            })
        };
        if !self.is_integer() {
            require!(
                !self.ops.contains(&Operation::REM),
                [recast(as_integer)],
                "rem is for integers"
            );
            require!(
                !self.remainder,
                [self.with(|o| o.remainder = false)],
                "only an integer unit has a --remainder"
            );
            let others = [self.b_format, self.out_format];
            let [b_format, out_format] = others.map(|own| own.map(as_fixed_point));
            require!(
                [b_format, out_format] == others,
                [Self { b_format, out_format, ..self.clone() }],
                "an integer format is for a unit of integers"
            );
            return Ok(());
        }
        require!(
            self.formats.iter().all(|format| format.is_integer()),
            [self.with(|o| o.formats.retain(|format| format.is_integer()))],
            "integers have rules of their own, and share a unit with no other format"
        );
        require!(
            self.ops
                .iter()
                .all(|op| [Operation::DIV, Operation::REM, Operation::SQRT].contains(op)),
            [recast(as_fixed_point)],
            "integers have div, rem and sqrt only"
        );
        require!(
            self.out_format.is_none(),
            [self.with(|o| o.out_format = None)],
            "an integer result has the format of its operand"
        );
        require!(
            self.accuracy == Accuracy::Correct,
            [self.with(|o| o.accuracy = Accuracy::Correct)],
            "an integer result is exact"
        );
        require!(
            matches!(self.rounding, Rounding::Static(Mode::Rne | Mode::Rtz)),
            [self.with(|o| o.rounding = Rounding::Static(Mode::Rtz))],
            "an integer result is always truncated"
        );
        let Some(divisor) = self.b_format else { return Ok(()) };
        let signed = divisor.is_signed() && self.formats[0].is_signed();
        let fitting = Format::integer(signed, divisor.width());
        require!(
            divisor == fitting,
            [self.with(|o| o.b_format = Some(fitting))],
            "the divisor of an integer is an integer, and unsigned if that one is"
        );
        Ok(())
    }

    pub(super) fn validate_saturation(&self) -> Result<(), Conflict> {
        require!(
            !self.saturate || self.formats.iter().any(|&own| self.result_format(own).is_float()),
            [self.with(|o| o.saturate = false)],
            "--saturate is for float results: fixed point always saturates, and an integer never does"
        );
        Ok(())
    }

    pub(super) fn validate_boxing(&self) -> Result<(), Conflict> {
        if !self.nan_box {
            return Ok(());
        }
        let bare = || self.with(|o| o.nan_box = false);
        let is_ieee = |own: &Format| matches!(own, Format::Float(float) if !float.finite);
        require!(
            self.formats.iter().all(is_ieee)
                && self.formats.iter().any(|&own| self.box_bits(own) > 0),
            [bare()],
            "--nan-box is for floats with infinities, of several widths, as in --format binary32,binary64"
        );
        require!(
            self.ops.iter().all(|op| op.function().is_some()),
            [bare()],
            "--nan-box is for a processor's div, sqrt, recip and rsqrt"
        );
        require!(
            (self.out_format, self.b_format) == (None, None) && self.range.is_none(),
            [bare()],
            "--nan-box takes any number and gives one of the same format, so it has no --out-format, \
             --b-format or --range"
        );
        Ok(())
    }

    pub(super) fn validate_ports(&self) -> Result<(), Conflict> {
        let only_division = self.with(|o| o.ops.retain(|op| op.is_binary()));
        let with_one_format = self.with(|o| o.b_format = None);
        require!(
            self.b_format.is_none() || !only_division.ops.is_empty(),
            [with_one_format],
            "--b-format is the format of a divisor, and there is none"
        );
        require!(
            self.b_format.is_none() || only_division == *self,
            [only_division, with_one_format],
            "--b-format is for a unit that only divides"
        );
        require!(
            self.b_format.is_none() || self.formats.len() == 1,
            [self.with(|o| o.formats.truncate(1)), with_one_format],
            "--b-format goes with one --format"
        );
        require!(
            !self.flags || !self.no_flags,
            [self.with(|o| o.no_flags = false)],
            "--flags and --no-flags are both given"
        );
        require!(
            !self.flags || self.accuracy == Accuracy::Correct,
            [self.with(|o| o.accuracy = Accuracy::Correct), self.with(|o| o.flags = false)],
            "only a correctly rounded result is known to be exact or to overflow, as --flags needs"
        );
        Ok(())
    }
}
