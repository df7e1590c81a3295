//! Builds a sine and a cosine together, to an absolute error. Their angle, in quarter turns, is
//! t = a + b, where a is its leading bits. With S and C the sine and the cosine of a:
//!
//! ```text
//! sine   = S + (π/2) C · odd - (π²/8) S · even          odd  = sin(π b / 2) / (π/2)
//! cosine = C - (π/2) S · odd - (π²/8) C · even          even = (1 - cos(π b / 2)) / (π²/8)
//! ```
//!
//! One memory holds all six coefficients. The two results share it, and also `odd` and `even`,
//! which are short series that begin with b and with b².
//!
//! A negative result has one last place taken off its magnitude, early in the sum. Inverting its
//! bits then negates it, with no further carry.

use super::series::{PowerSeries, inverse, raised, with_fewest_guard_bits};
use crate::bound::{Bound, Derivation, Tracked, TrackedTerm, Unproved};
use crate::build::{Fixed, Wire, constant_table};
use crate::datapath::real::Faithful;
use itertools::Itertools;
use quorad_tables::{Constant, Dyadic, Interval, PointFunction};

/// Each value keeps at least this many bits below the results' last place.
const LEAST_GUARD_BITS: i32 = 3;

/// The angle within its quadrant, and the signs that its quadrant gives to the results.
pub struct Angle<'g> {
    /// The fraction bits of t.
    pub fraction: Wire<'g>,
    /// How far t is above the exact angle.
    pub error: Bound,
    /// Whether the sine is negative, and whether the cosine is.
    pub signs: [Wire<'g>; 2],
}

/// A sine or a cosine.
pub struct Projection<'g> {
    pub magnitude: Fixed<'g>,
    /// The same number with its sign, in two's complement.
    pub signed: Fixed<'g>,
    pub error: Faithful,
    pub derivation: Derivation,
}

/// How many leading bits of the angle address the memory, if it can have up to `most`. More than
/// half of the results' bits would save nothing.
pub fn address_bits(bits: i32, most: u32) -> u32 {
    (bits as u32 / 2 + 2).min(most)
}

/// Builds the sine and the cosine of `angle`, both faithful to `bits` fraction bits.
pub fn rotate<'g>(
    angle: &Angle<'g>,
    bits: i32,
    address_bits: u32,
    derivation: &mut Derivation,
) -> Result<[Projection<'g>; 2], Unproved> {
    let (t, step) = (angle.fraction, -(address_bits as i32));
    let b = Fixed::unsigned(t.resized(t.width() - address_bits), -(t.width() as i32));
    with_fewest_guard_bits(LEAST_GUARD_BITS, derivation, |guard, derivation| {
        let unit = -bits - guard;
        let b = derivation.given("b", "the bits of t that no table reads", &b, angle.error.clone());
        derivation.reduced_to(&b.stored);
        let [odd, even] = series(&b.into(), &Dyadic::pow2(unit - 1), derivation);
        let [s, c, odd_s, odd_c, even_s, even_c] = coefficients(t.top(address_bits), step, unit);
        let project = |name: &str, sign, slope_sign: bool, coefficients: [_; 3]| {
            let mut derivation = derivation.clone();
            let mut names = ["start", "slope", "bend"].into_iter();
            let [start, slope, bend] = coefficients.map(|(value, error): (Fixed<'g>, Interval)| {
                let name = names.next().expect("there are three");
                let error = derivation.assume(&format!("{name}_cut"), &error);
                Tracked::from(derivation.given(name, "from the table", &value, error))
            });
            let turned = if slope_sign { -(&slope * &odd) } else { &slope * &odd };
            let term = TrackedTerm::from(&start) + turned - &bend * &even;
            t.circuit.scoped(Some(name), || signed(term, sign, bits, derivation))
        };
        Ok([
            project("sine", angle.signs[0], false, [s, odd_c, even_s])?,
            project("cosine", angle.signs[1], true, [c, odd_s, even_c])?,
        ])
    })
}

/// Builds `odd` and `even`.
fn series<'g>(
    b: &Tracked<'g>,
    tolerance: &Dyadic,
    derivation: &mut Derivation,
) -> [Tracked<'g>; 2] {
    let mut square = b * b;
    square.exact = b.exact.square();
    let square = derivation.track("b_squared", square, tolerance);
    let (t, quarter_turn) = (-square.clone(), Constant::Pi.enclosure().scaled(-1));
    // The term of degree 2k + first in each series, over its first term.
    [("odd", b, 1), ("even", &square, 2)].map(|(name, factor, first)| {
        let coefficient = |k| raised(&quarter_turn, 2 * k) * inverse(first + 1..=first + 2 * k);
        let series = PowerSeries { name, t: &t, coefficient: &coefficient };
        let term = series.times(factor, 0, tolerance, derivation);
        derivation.track(name, term, tolerance)
    })
}

/// Reads S and C, then each times π/2, and then each times π²/8, with their errors. The angle a is
/// `address` times 2^step.
fn coefficients(address: Wire<'_>, step: i32, unit: i32) -> [(Fixed<'_>, Interval); 6] {
    let sine =
        |index: i32| PointFunction::SinPi.at(&Dyadic::new(index, step - 1), (8 - unit) as u32);
    let sines = (0..=1 << address.width()).map(sine).collect_vec();
    let quarter_turn = Constant::Pi.enclosure().scaled(-1).rounded_out((8 - unit) as u32);
    let columns = std::array::from_fn(|column| {
        let (power, is_cosine) = (column as u32 / 2, column % 2 == 1);
        let factor = raised(&quarter_turn, power) * inverse(1..=power);
        let entry =
            |index| &sines[if is_cosine { sines.len() - 1 - index } else { index }] * &factor;
        // A coefficient that multiplies a smaller number needs fewer bits.
        let lsb = if power == 0 { unit - 1 } else { unit - power as i32 * step };
        ((0..sines.len() - 1).map(entry).collect(), lsb.min(-1))
    });
    constant_table(address, columns, "coefficients")
}

/// Rounds the magnitude `term`, and gives it the sign `is_negative`.
fn signed<'g>(
    term: TrackedTerm<'g>,
    is_negative: Wire<'g>,
    bits: i32,
    mut derivation: Derivation,
) -> Result<Projection<'g>, Unproved> {
    let place = Fixed::flag(is_negative).scaled(-bits);
    let place =
        derivation.given("place", "a last place, if the result is negative", &place, 0.into());
    let exact = derivation.exact_result("the exact magnitude", term.exact.clone());
    let mut lowered = exact.clone();
    lowered.bound = derivation.define("Y_lowered", &exact.bound - place.bound());
    let error = term.error.clone();
    let term = term - &Tracked::from(place.clone());
    let lowered = derivation.faithful("lowered", term, &lowered, bits)?;
    let magnitude = derivation.truncate("magnitude", &lowered + &place, &Dyadic::zero());
    derivation.compare(&exact, [("the steps before", error + &lowered.cut)]);
    let error = Faithful::on_grid(bits, &mut derivation)?;

    // The magnitude is faithful to the function of t too, which is in [0, 1].
    let magnitude = magnitude.stored.assume_range(&Interval::integers(0, 1));
    let inverted = lowered.stored.field(-bits..2).inverted_if(is_negative).named("signed");
    let signed = Fixed { bits: inverted, lsb: -bits, range: Interval::integers(-1, 1) };
    Ok(Projection { magnitude, signed, error, derivation })
}
