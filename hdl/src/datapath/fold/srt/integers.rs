//! Prepares integers for the loop, and makes their results from its last state.
//!
//! SRT needs a normalized divisor, so the magnitudes are written as |a| = n 2^i and |b| = x 2^j, with x
//! in [1, 2] and n below 2. The quotient is then (n / x) 2^E, where E = i - j.
//!
//! The remainder is exact only if the steps stop at the quotient's last bit. With B bits a cycle, the
//! loop therefore runs for c = ⌈(E + 2) / B⌉ cycles from the residual n 2^(E - B c), which is below 1/2.
//! Its last residual, times 2^j, is the remainder. If E is negative, or b is zero, no step is taken, and
//! n 2^i is the remainder.
//!
//! A root is found from the normalized radicand, and is shifted to its place as a remainder is.

use super::job::{Course, Job, Stepped};
use crate::bound::{Induction, Scaling, Tap, taps};
use crate::build::{
    Fixed, Sum, Wire, count_leading_zeros, normalize, one_of, shift_left, shift_right,
};
use crate::datapath::integer::{FormatLines, IntegerOperands, SignMagnitude, Signs, by_format};
use crate::datapath::real::Significand;
use crate::datapath::recurrence::{CarrySave, Complemented, LoopCycles, LoopRegisters};
use crate::datapath::shell::Shell;
use crate::spec::{Format, Function};
use itertools::Itertools;
use num_bigint::BigUint;
use quorad_tables::{Dyadic, Interval};

/// A magnitude that has been shifted left.
struct Raised<'g> {
    significand: Complemented<'g>,
    /// How far it must move right again from the top of the widest operand.
    distance: Fixed<'g>,
}

impl<'g> Raised<'g> {
    /// Takes `bits` that have moved left by `zeros`, of which the top one has the weight 1.
    fn new((bits, zeros): (Wire<'g>, Wire<'g>), lacks_one: Wire<'g>, widest: u32) -> Self {
        let value = Fixed::unsigned(bits, 1 - bits.width() as i32);
        let distance = Sum::of(&Fixed::unsigned(zeros, 0)).plus((widest - bits.width()) as i32);
        Self { significand: Complemented { value, lacks_one }, distance: distance.exact() }
    }

    /// Only moves a dividend to the top of its word, as far as its format says.
    fn by_format(a: SignMagnitude<'g>, formats: &FormatLines<'g>, widest: u32) -> Self {
        let (circuit, width) = (a.bits.circuit, a.bits.width());
        let bits = by_format(formats, |of| {
            a.complement.resized(of.width()).concat(a.negative.repeated(width - of.width()))
        });
        let zeros =
            by_format(formats, |of| circuit.constant(width - of.width(), width.ilog2() + 1));
        Self::new((bits.named("a_at_top"), zeros), a.negative, widest)
    }

    /// Normalizes a divisor's complement. So a negative power of two comes out as 2, but -1 as 1.
    fn divisor(b: SignMagnitude<'g>, widest: u32) -> Self {
        let width = b.bits.width();
        let zeros = count_leading_zeros(b.complement, width - 1, "b");
        let x = shift_left(b.complement.concat(b.negative.repeated(width)), zeros, "b").top(width);
        Self::new((x.named("divisor"), zeros), b.negative, widest)
    }

    /// The significand, moved right by the selected one of `shifts`, of which `longest` is the longest.
    fn lowered(
        &self,
        shifts: impl Iterator<Item = (Wire<'g>, u32)>,
        longest: u32,
    ) -> Complemented<'g> {
        let Complemented { value: Fixed { bits, lsb, .. }, lacks_one } = self.significand;
        let each =
            shifts.map(|(asked, shift)| (asked, bits.concat(lacks_one.repeated(longest - shift))));
        let value = Fixed::unsigned(one_of(each).named("first_residual"), lsb - longest as i32);
        Complemented { value, lacks_one }
    }
}

/// What must be added to the result's exponent so that a division by B gives the count of cycles. For a
/// quotient that is B + 1. A root starts with digits from a table, and needs less.
const fn rounding_up(is_root: bool, bits_per_cycle: u32) -> i32 {
    bits_per_cycle as i32 + if is_root { -2 } else { 1 }
}

/// The most cycles that an operation on `format` takes.
fn most_cycles(format: Format, is_root: bool, bits_per_cycle: u32) -> u32 {
    let exponent = (format.width() as i32 - 1) / if is_root { 2 } else { 1 };
    (exponent + rounding_up(is_root, bits_per_cycle)) as u32 / bits_per_cycle
}

/// Divides by a small constant. Returns the quotient and the remainder.
fn divided(value: Wire<'_>, divisor: u32) -> [Wire<'_>; 2] {
    let (twos, odd) = (divisor.trailing_zeros(), divisor >> divisor.trailing_zeros());
    let (high, low) = (value.top(value.width().saturating_sub(twos)), value.resized(twos));
    if odd == 1 {
        return [high, low];
    }
    let rest_bits = odd.next_power_of_two().ilog2();
    let words =
        (0..1u32 << high.width()).map(|x| BigUint::from((x / odd) << rest_bits | (x % odd)));
    let word = value.circuit.logic_rom(high, words.collect(), high.width() + rest_bits);
    word.described("cycles_and_rest", "a quotient and a remainder by the steps of a cycle");
    [word.top(high.width()), word.resized(rest_bits).concat(low)]
}

/// Returns the job of a shell whose formats are integers, for a loop of `steps` steps a cycle.
pub fn job<'g>(shell: &'g Shell<'g>, steps: u32, registers: &mut LoopRegisters) -> Job<'g> {
    let (circuit, options, bits_per_cycle) = (shell.circuit, shell.options, 2 * steps);
    let IntegerOperands { formats, is_rem, is_root, a, b } = IntegerOperands::read(shell);
    let widest = a.bits.width().max(b.bits.width());
    let longest = move |is_root| {
        options.formats.iter().map(|&of| most_cycles(of, is_root, bits_per_cycle)).fold(0, u32::max)
    };

    // The dividend's leading zeros are counted only if a root or `--early-out` needs them.
    let n = match options.early_out || !is_root.is_never() {
        true => Raised::new(normalize(a.bits, "a"), circuit.flag(false), widest),
        false => Raised::by_format(a, &formats, widest),
    };
    let x = Raised::divisor(b, widest);

    // Find how many cycles the steps run for.
    let quotient_exponent = Sum::of(&x.distance) - Sum::of(&n.distance);
    let is_below_one = quotient_exponent.clone().exact().named("quotient_exponent").is_negative();
    let skips = ((is_below_one | b.is_zero) & !is_root).named("takes_no_step");
    let root_distance = Sum::of(&n.distance).plus(widest as i32).exact().scaled(-1).floor(0);
    let root_exponent = (-Sum::of(&root_distance)).plus(widest as i32 - 1);
    let [of_root, of_quotient] =
        [(true, root_exponent), (false, quotient_exponent)].map(|(is_root, exponent)| {
            let range = Interval::integers(0, ((longest(is_root) + 1) * bits_per_cycle - 1) as i32);
            exponent.plus(rounding_up(is_root, bits_per_cycle)).modulo(&range).exact()
        });
    let bits = Fixed::choose(is_root, &of_root, &of_quotient).named("bits_to_find");
    let [count, rest] = divided(bits.field(0..bits.end()), bits_per_cycle);
    let runs_for = |cycles: u32| match cycles {
        0 => skips | count.is(0),
        _ => !skips & count.is(cycles.into()),
    };
    let runs =
        (0..=longest(is_root.constant() == Some(true))).map(|cycles| (runs_for(cycles), cycles));

    // A quotient's first digit lies as far above its last as the steps will move.
    let places = bits_per_cycle * longest(false);
    let place = (1..=longest(false)).fold(circuit.zeros(0), |low, cycles| {
        circuit.concat(&[runs_for(cycles).resized(2), circuit.zeros(bits_per_cycle - 2), low])
    });
    let shifts =
        (0..bits_per_cycle).map(|left| (!skips & rest.is(left.into()), bits_per_cycle + 1 - left));
    let w = n.lowered(shifts.chain([(skips, 0)]), bits_per_cycle + 1);
    let quotient = CarrySave::fraction(&w, &x.significand, place.resized(places + 2));
    let is_odd = n.distance.field(0..1) ^ circuit.flag(widest.is_multiple_of(2));
    let radicand =
        Significand::one_point(n.significand.value.bits.resized(a.bits.width() - 1)).value;
    let radicand = Fixed::choose(is_odd, &radicand.scaled(1), &radicand).named("radicand");
    let root = CarrySave::root(&radicand, steps * longest(true));
    let recurrence = match is_root.constant() {
        Some(true) => root,
        Some(false) => quotient,
        None => CarrySave::choose(is_root, root, quotient),
    };

    // Keep what the results need.
    let distance =
        Fixed::choose(is_root, &root_distance, &Fixed::choose(skips, &n.distance, &x.distance));
    let distance = distance.field(0..widest.next_power_of_two().ilog2() as i32);
    let scaling = Scaling::Shifted {
        shift: Tap::new(&Fixed::unsigned(distance, 0)),
        bias: widest as i32 - 1,
    };
    let no_steps = is_root.mux(a.is_zero, skips).signal()[0];
    let distance = registers.hold("distance", distance);
    let signs = Signs::new(a, b, is_rem, is_root).map(|name, wire| registers.hold(name, wire));
    let is_zero = registers.hold("radicand_is_zero", a.is_zero & is_root);
    let is_root = registers.hold("is_root", is_root);
    let formats =
        formats.into_iter().map(|(asked, of)| (registers.hold("format", asked), of)).collect_vec();
    Job {
        recurrence,
        runs: runs.collect(),
        course: Box::new(move |_, function| {
            let is_root = function == Function::Sqrt;
            let Complemented { value, lacks_one } = &x.significand;
            let (operand, operands, results) = match is_root {
                true => {
                    let most = Dyadic::from(2) - Dyadic::pow2(-(widest as i32));
                    (
                        taps(std::slice::from_ref(&radicand)),
                        [1, 4],
                        Interval::new(Dyadic::one(), most),
                    )
                }
                false => {
                    let terms = [value.clone(), Fixed::unsigned(*lacks_one, value.lsb)];
                    (taps(&terms), [1, 2], Interval::integers(0, 1).scaled(places as i32 - 1))
                }
            };
            let induction = Induction {
                is_srt: true,
                scaling: scaling.clone(),
                operand,
                operands: Interval::integers(operands[0], operands[1]),
                results,
                skips: no_steps,
                bypass: a.negative.concat(b.negative).signal(),
                states: Vec::new(),
            };
            let scale = if is_root { 0 } else { places as i32 };
            Course {
                induction,
                most_cycles: longest(is_root),
                ends_in_place: !is_root,
                scale,
                exponent: None,
            }
        }),
        cycles: Box::new(move |format, function| {
            let cycles = most_cycles(format, function == Function::Sqrt, bits_per_cycle);
            LoopCycles {
                least: if options.early_out { 0 } else { cycles },
                ..LoopCycles::always(cycles)
            }
        }),
        finish: Box::new(move |&Stepped { recurrence, state, .. }, _| {
            let (last, remainder) =
                (recurrence.last_digits(state, true), recurrence.remainder(state));
            let [root, remainder] = [&last.q, &remainder].map(|of| of.field(1 - widest as i32..1));
            let unshifted = is_root.mux(root, remainder).named("unshifted");
            let shifted = shift_right(unshifted, distance, "magnitude").0;
            let quotient = last.q.field(-(places as i32)..widest as i32 - places as i32);
            let quotient = (quotient | signs.by_zero.repeated(widest)).named("quotient");
            let result = is_root.mux(shifted.gated_by(!is_zero), quotient);
            // A root's remainder is not built. It only matters whether that is zero.
            let remainder = is_root.mux((last.has_rest & !is_zero).resized(widest), shifted);
            (signs.restore([result, remainder], &formats), circuit.flag(false))
        }),
    }
}
