//! The operator that adds up the squares of a row's floats. Each float is shifted before it is squared,
//! while it has half the bits and half as far to go.

use super::accumulator::{RowShape, sum_of_lanes};
use super::alignment::{FloatingTotal, TransferExponents, last_place};
use crate::bound::Unproved;
use crate::build::{Fixed, Sum};
use crate::datapath::analysis::Extended::{self, Infinity};
use crate::datapath::analysis::{Demand, ErrorBound, ValueRange, ValueSet};
use crate::datapath::operator::{Context, Influence, Operator, Site};
use crate::datapath::real::{Class, Number, Real};
use quorad_tables::{Dyadic, Interval};

/// The parts of what is left of the budget that go to each step in turn: the lanes' shifters, whose bits
/// cost the most, their squares, and the sum of the transfers.
const SHIFTER_SHARE: f64 = 0.5;
const SQUARE_SHARE: f64 = 0.7;
const TOTAL_SHARE: f64 = 0.7;

/// Adds up the square of the first operand at each element, and any second operand, which is a constant,
/// at each transfer.
#[derive(Debug)]
pub struct SumOfSquares(pub RowShape);

impl Operator for SumOfSquares {
    fn name(&self) -> &'static str {
        "squares"
    }

    fn spelled(&self, operands: &[String]) -> String {
        let extra = operands.get(1).map(|extra| format!(" + {extra} for each transfer"));
        format!("total({}^2){}", operands[0], extra.unwrap_or_default())
    }

    /// Each lane has a shifter, a product and an adder.
    fn effort(&self) -> f64 {
        6.0
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let several =
            |terms: &ValueSet, most: u32| terms.times(ValueRange::new(1.0, f64::from(most)));
        let of_lanes = several(&operands[0].map(|x| x.abs().times(&x.abs())), self.0.lanes);
        let of_transfer =
            operands[1..].iter().fold(of_lanes, |sum, x| sum.combine(x, ValueRange::plus));
        several(&of_transfer, self.0.transfers)
    }

    /// A square doubles a relative error. A number is negligible if its square is, in every element.
    fn needs(&self, &Site { ref operands, demand, .. }: &Site) -> Vec<Demand> {
        let square = demand.negligible_beside(Infinity) / f64::from(self.0.elements());
        let of_root = Demand::of(ErrorBound::relative(demand.error.relative.scaled(-1)));
        let of_root = of_root.between(ValueRange::point(square).sqrt().lo, Infinity);
        [of_root, Demand::of(ErrorBound::relative(&demand.error.relative))][..operands.len()]
            .to_vec()
    }

    fn influence(&self, _: usize) -> Influence {
        Influence::Competes
    }

    /// Each error is counted as a part of its transfer's largest square, or of the row's.
    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (x, shape, lanes) = (operands[0].real(), self.0, f64::from(self.0.lanes));
        let extra = operands.get(1).map(with_half_exponent);
        let exponents = TransferExponents::new(shape, &x, extra.as_ref());

        // A number that loses less than 2^lsb moves its square by less than twice itself times that. It
        // loses nothing until it has been shifted down to its own last place.
        let (significand, allowed) = (&x.significand.value, cx.left().relative * SHIFTER_SHARE);
        let loss = |lsb: i32| Extended::pow2(lsb + 1 + (lsb - significand.lsb).min(1)) * lanes;
        let coarsest = last_place(allowed.clone(), 1)?.max(significand.lsb);
        let lsb = (i32::MIN..=coarsest)
            .rev()
            .find(|&lsb| loss(lsb) <= allowed)
            .expect("the loss falls to zero");
        cx.spend(&ErrorBound::relative(loss(lsb)));
        let roots = shape
            .in_lanes(significand)
            .enumerate()
            .map(|(at, x)| exponents.aligned(at, &x, 1, lsb));

        // A square may omit a quarter of its last place.
        let count = shape.lanes + u32::from(extra.is_some());
        let place = last_place(cx.left().relative * SQUARE_SHARE / 1.25, count)?;
        cx.spend(&ErrorBound::relative(Extended::pow2(place) * 1.25 * f64::from(count)));
        let squares = roots.enumerate().map(|(at, root)| {
            let square = Sum::square(&root)
                .truncated(Some(place.max(2 * root.lsb)), &Dyadic::pow2(place - 2));
            square.build().named(&format!("square{at}"))
        });
        let of_extra = extra
            .iter()
            .map(|x| exponents.aligned(shape.lanes as usize, &x.significand.value, 2, place));
        let of_lanes = sum_of_lanes(squares.chain(of_extra));

        let FloatingTotal { value, exponent, bias, largest_term, error } =
            exponents.total(&of_lanes, 2, cx.left().relative * TOTAL_SHARE)?;
        cx.spend(&ErrorBound::relative(error));
        cx.method = "an accumulator that follows the largest exponent".into();
        let nan = shape.any("has_nan", x.class.nan);
        let infinite = shape.any("has_infinity", x.class.infinite) & !nan;
        let zero = !shape.any("has_nonzero", !x.class.zero | cx.circuit.flag(extra.is_some()));
        let class = Class { zero, infinite, nan, ..Class::positive(cx.circuit) };
        let value = value.assume_range(&Interval::new(largest_term, value.range.hi.clone()));
        Ok(Real::new(class, (exponent, bias), value.into()).into())
    }
}

/// Writes a positive constant as s 4^k, with s in [1, 4). Returns s 2^k, which ranks as its root does.
fn with_half_exponent<'g>(constant: &Number<'g>) -> Real<'g> {
    let (real, circuit) = (constant.real(), constant.circuit());
    let (exponent, zero) = (real.exponents().low, Fixed::integer(circuit, 0));
    let significand = real.significand.value.scaled(exponent & 1);
    Real::new(Class::positive(circuit), (zero, -(exponent >> 1)), significand.into())
}
