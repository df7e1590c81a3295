//! Builds one operator of a formula, and proves its error.
//!
//! The errors that its operands really have use up some part of its allowed error, and it may spend
//! what is left. Building fails unless the whole stays within the demand.

use super::confine::confined;
use super::dataflow::Vertex;
use crate::bound::{Unproved, fits};
use crate::build::Fixed;
use crate::datapath::analysis::{Demand, ErrorBound, Extended};
use crate::datapath::operator::Context;
use crate::datapath::real::{Class, Encoding, Number};
use quorad_tables::Dyadic;

/// No exponent may be further from zero than this, so that its arithmetic fits an `i32`.
const MOST_EXPONENT: i32 = 1 << 24;

/// A value that has been built.
#[derive(Clone)]
pub struct BuiltValue<'g> {
    pub number: Number<'g>,
    /// Its proved error, with those of its operands.
    pub error: ErrorBound,
    /// Truncating it at the last place of its demand gives a faithful result.
    pub is_finished: bool,
}

/// Builds the operator of `vertex`, drops the bits of its result that its allowance can spare, and
/// narrows the result to what the analysis knows.
pub fn step<'g>(
    vertex: &Vertex,
    operands: &[&BuiltValue<'g>],
    cx: &mut Context<'_, 'g>,
) -> Result<BuiltValue<'g>, Unproved> {
    let numbers: Vec<_> = operands.iter().map(|operand| operand.number.clone()).collect();
    let (mut number, demand) = (vertex.operator.build(&numbers, cx)?, cx.site.demand);
    // Only an operator that passes its first operand on asks that operand to finish.
    let is_finished = cx.is_finished || operands.first().is_some_and(|first| first.is_finished);
    let adds_error = vertex.operator.effort() > 0.0;
    if adds_error && !is_finished && !operands.is_empty() {
        number = trimmed(number, cx);
    }

    let first_order = &cx.inherited + &cx.spent;
    let part = match adds_error {
        true => first_order * (1.0 + 2f64.powi(-6)) + 2f64.powi(-8),
        false => first_order,
    };
    let (error, demand) = match demand.last_place.filter(|_| is_finished) {
        Some(place) => (place.ulp(), &Demand { error: place.ulp(), ..demand.clone() }),
        None if !vertex.values.has_ordinary() => (ErrorBound::relative(0.0), demand),
        None if part <= Extended::pow2(0) => (demand.error.times(part.rounded_up()), demand),
        None => return Err(Unproved::OutsideWindow),
    };
    let number = confined(&number, &vertex.values, demand);

    // Its other forms are built here, so that they get its name if a later operator reads them.
    let exponents = number.real().exponents();
    number.signed();
    fits(-MOST_EXPONENT < exponents.low && exponents.high < MOST_EXPONENT)?;
    Ok(BuiltValue { number, error, is_finished })
}

fn trimmed<'g>(number: Number<'g>, cx: &mut Context<'_, 'g>) -> Number<'g> {
    let (spare, is_odd) = (cx.left(), cx.site.demand.is_odd);
    let is_floating = matches!(number.encoding, Encoding::Floating { .. });
    let lsb =
        if is_floating { spare.relative.floor_log2() } else { spare.lsb().filter(|_| !is_odd) };
    let digits = number.digits();
    let Some(lsb) = lsb.filter(|&lsb| lsb > digits.lsb) else { return number };

    let (kept, loss) = (digits.floor(lsb), Extended::pow2(lsb));
    cx.spend(&if is_floating { ErrorBound::relative(loss) } else { ErrorBound::absolute(loss) });
    let class = Class { zero: cx.circuit.flag(false), ..number.class };
    match number.encoding.clone() {
        Encoding::Floating { exponent, bias, .. } => {
            let sticky = digits.field(digits.lsb..lsb).any() & cx.circuit.flag(is_odd);
            // A sticky bit makes an even significand one last place larger.
            let largest_odd = kept.range.hi.floor_to(lsb + 1) + Dyadic::pow2(lsb);
            let range =
                if is_odd { kept.range.hull(&largest_odd.into()) } else { kept.range.clone() };
            let significand =
                Fixed { bits: kept.bits | sticky.resized(kept.bits.width()), lsb, range };
            Number { encoding: Encoding::Floating { exponent, bias, significand }, ..number }
        }
        Encoding::Magnitude(_) => Number::of_magnitude(class, &kept),
        Encoding::Signed(_) => Number::of_signed(class, &kept),
    }
}
