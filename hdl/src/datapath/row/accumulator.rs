//! Adds up one term for each element of a row, at a transfer a cycle.
//!
//! The lanes' terms are added first, and a scan then adds up the transfers. The loop of that scan must
//! fit in one cycle. So a sum in floating point is never normalized there. It follows the largest
//! exponent so far in coarse steps, which leaves a short shifter before the loop's adder.

use crate::build::{Fixed, Sum, Wire, shifted_right};
use crate::datapath::real::Real;
use crate::spec::Options;
use itertools::Itertools;
use quorad_tables::{Dyadic, Interval};

/// The exponent of a floating-point sum moves in steps of 2^this.
const COARSE_BITS: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub struct RowShape {
    pub lanes: u32,
    /// The transfers of the longest row.
    pub transfers: u32,
}

/// A sum that is `value * 2^(exponent - bias)`.
pub struct FloatingTotal<'g> {
    pub value: Fixed<'g>,
    pub exponent: Fixed<'g>,
    pub bias: i32,
    /// Some term that is not zero adds at least this to `value`.
    pub largest_term: Dyadic,
}

impl RowShape {
    pub fn of(options: &Options) -> Self {
        Self { lanes: options.lanes, transfers: options.longest_row() / options.lanes }
    }

    pub fn elements(self) -> u32 {
        self.lanes * self.transfers
    }

    /// Whether a bit is set at any element of the row.
    pub fn any<'g>(self, name: &str, bit: Wire<'g>) -> Wire<'g> {
        if bit.constant().is_some() {
            return bit;
        }
        let lanes = (0..self.lanes).map(|lane| bit.in_lane(lane)).collect_vec();
        let in_transfer = bit.circuit.concat(&lanes).any().named(&format!("{name}_in_lanes"));
        bit.circuit.scan(name, 1, |seen| seen | in_transfer).at_row_end()
    }

    /// The exact sum of terms in fixed point.
    pub fn fixed_total<'g>(self, term: &Fixed<'g>) -> Fixed<'g> {
        let terms = (0..self.lanes).map(|lane| in_lane(term, lane));
        self.accumulated(&sum_of_lanes(terms), term.lsb, Fixed::clone)
    }

    /// The sum of terms in floating point, each with a significand in [1, 4). It errs by at most
    /// 2^-`bits` of the sum of their magnitudes.
    pub fn floating_total<'g>(self, term: &Real<'g>, bits: u32) -> FloatingTotal<'g> {
        // Half of that error goes to aligning the lanes. The rest goes to aligning each transfer, and to
        // shifting the sum, where each loss is far larger than the one before.
        let lsb_for = |losses: u32| -((bits + 1 + losses.next_power_of_two().ilog2()) as i32);
        let spread = (1 << COARSE_BITS) - 1;
        let (lane_lsb, lsb) = (lsb_for(self.lanes), lsb_for(self.transfers + 2) - spread);

        let (circuit, is_ordinary) = (term.circuit(), !term.class.zero);
        let (exponents, bias) = Real::common_exponents(std::slice::from_ref(term));
        // A bit above the exponent puts a zero below every other term.
        let width = exponents[0].width().max(COARSE_BITS + 1);
        let exponent = is_ordinary.concat(exponents[0].resized(width));
        let (significand, sign) = (&term.significand.value, term.class.sign & is_ordinary);
        let never = circuit.flag(false);

        let exponents = (0..self.lanes).map(|lane| exponent.in_lane(lane)).collect_vec();
        let largest = exponents.iter().copied().tree_reduce(larger).expect("there is a lane");
        let largest = largest.named("largest_exponent");
        let aligned = exponents.iter().zip(0..).map(|(&exponent, lane)| {
            let distance = if self.lanes > 1 {
                largest.resized(width) - exponent.resized(width)
            } else {
                never
            };
            let (name, term) = (format!("term{lane}"), in_lane(significand, lane));
            let distance = Fixed::unsigned(distance.named(&format!("{name}_distance")), 0);
            let magnitude =
                shifted_right(&term, (&distance, !exponent.msb()), lane_lsb, &name).named(&name);
            // Inverting the bits of a negative term loses at most one last place too.
            let padded = if sign.is_never() { magnitude } else { magnitude.floor(lane_lsb) };
            padded.inverted_if(sign.in_lane(lane))
        });
        let of_lanes = sum_of_lanes(aligned);

        // The scale is the coarse part of the largest exponent so far. Its scan also keeps the last one.
        let (coarse, fine) = (largest.top(width + 1 - COARSE_BITS), largest.resized(COARSE_BITS));
        let scales = circuit.scan("scales", 2 * coarse.width(), |scales| {
            let before = scales.resized(coarse.width());
            before.concat(larger(before, coarse))
        });
        let (scale, before) = (scales.resized(coarse.width()), scales.top(coarse.width()));
        let distance = Fixed::unsigned((scale - coarse).named("below_scale").concat(!fine), 0);
        let addend = shifted_right(&of_lanes, (&distance, never), lsb, "addend").named("addend");
        let rise = Fixed::unsigned((scale - before).named("rise"), COARSE_BITS as i32);
        FloatingTotal {
            value: self
                .accumulated(&addend, lsb, |sum| shifted_right(sum, (&rise, never), lsb, "kept")),
            exponent: Fixed::unsigned(
                scale.resized(width - COARSE_BITS).at_row_end(),
                COARSE_BITS as i32,
            ),
            bias: bias - spread,
            largest_term: Dyadic::pow2(-spread),
        }
    }

    /// Adds each transfer's `addend` to what is `kept` of the sum so far.
    fn accumulated<'g>(
        self,
        addend: &Fixed<'g>,
        lsb: i32,
        kept: impl FnOnce(&Fixed<'g>) -> Fixed<'g>,
    ) -> Fixed<'g> {
        let range = &addend.range * Interval::integers(0, self.transfers as i32);
        let shape = addend.floor(lsb).widened(&range);
        let weights = lsb..shape.end();
        let sum = addend.circuit().scan("sum", shape.bits.width(), |bits| {
            kept(&Fixed { bits, ..shape.clone() }).field(weights.clone()) + addend.field(weights)
        });
        Fixed { bits: sum.at_row_end(), ..shape }
    }
}

fn in_lane<'g>(x: &Fixed<'g>, lane: u32) -> Fixed<'g> {
    Fixed { bits: x.bits.in_lane(lane), ..x.clone() }
}

fn sum_of_lanes<'g>(terms: impl Iterator<Item = Fixed<'g>>) -> Fixed<'g> {
    let sum = terms.map(|term| Sum::of(&term)).reduce(|a, b| a + b);
    sum.expect("there is a lane").exact().named("of_lanes")
}

fn larger<'g>(a: Wire<'g>, b: Wire<'g>) -> Wire<'g> {
    a.less(b).mux(b, a)
}
