//! The *direct path* runs a restoring recurrence on the encodings of integers and fixed-point
//! numbers themselves, with no normalizer and no shifter. This file prepares the operands for the
//! recurrence and finishes its results, both for a pipeline and for a loop.
//!
//! Let the operands have Fa and Fb fraction bits, and the result F, counting any guard bit. Then
//! the result's encoding is the integer quotient |a| 2^(F + Fb - Fa) / |b|, or the integer root of
//! |a| 2^(2 F - Fa).

use super::magnitude::{SignMagnitude, range_sides};
use super::signs::Signs;
use super::unsigned_core::divisor_lines;
use crate::bound::{Induction, Progress, Scaling, taps};
use crate::build::{Fixed, Wire, one_of};
use crate::datapath::real::Class;
use crate::datapath::shell::{Aligned, Direction, Packed, Shell, pack_fixed};
use crate::ir::Bit;
use crate::spec::{Accuracy, FixedPoint, Format, Function, Mode, Options};
use itertools::{Itertools, iproduct};
use quorad_tables::{Dyadic, Interval};

/// One operation on one format, as a quotient or a root of unsigned integers.
#[derive(Clone, Copy)]
pub struct Problem<'g> {
    pub is_root: bool,
    /// Is set when the ports ask for this operation and format.
    pub asked: Wire<'g>,
    /// The scaled dividend or radicand.
    pub operand: Wire<'g>,
    /// The low bits that scaling has dropped from the operand. They change no digit, only whether the
    /// digits are exact.
    dropped: Wire<'g>,
    /// Some of those are set.
    lost: Wire<'g>,
    /// The last bits of the operand's encoding and of the divisor's have the weights 2 to these powers.
    lsbs: [i32; 2],
    /// How many bits the result has, counting any guard bit.
    pub bits: u32,
    /// The last of those bits has the weight 2^lsb.
    pub lsb: i32,
    /// How many steps the recurrence takes.
    pub steps: u32,
}

/// The operands of a unit whose formats are all integers or fixed point.
pub struct DirectPath<'g> {
    /// One problem for each function on the first format, then the same for the next format.
    pub problems: Vec<Problem<'g>>,
    pub is_root: Wire<'g>,
    pub divisor: SignMagnitude<'g>,
    /// The magnitude of the first operand.
    magnitude: Wire<'g>,
    /// The divisor is zero, or the radicand is negative.
    pub is_special: Wire<'g>,
    /// The sign and the special cases of a fixed-point result.
    class: Class<'g>,
    /// For integers, the signs and special cases, which are used instead of `class`.
    signs: Option<Signs<'g>>,
}

/// Unwraps a format of the direct path, which is never a float.
fn fixed_point(format: Format) -> FixedPoint {
    let Format::Fixed(fixed) = format else { unreachable!("a float has no direct path") };
    fixed
}

/// Returns 1 if results may be rounded to nearest, and otherwise 0. The remainder alone decides a
/// directed rounding.
fn guard_bits(options: &Options) -> u32 {
    let is_nearest = |mode: &Mode| matches!(mode, Mode::Rne | Mode::Rmm);
    let rounds = options.accuracy == Accuracy::Correct && !options.is_integer();
    u32::from(rounds && options.rounding.modes().iter().any(is_nearest))
}

impl<'g> DirectPath<'g> {
    /// Whether the direct path can give all of a unit's results.
    pub fn serves(options: &Options) -> bool {
        let mut formats =
            options.formats.iter().chain(&options.b_format).chain(&options.out_format);
        let functions = [Function::Div, Function::Rem, Function::Recip, Function::Sqrt];
        !formats.any(|format| format.is_float())
            && options.functions().all(|function| functions.contains(&function))
    }

    /// Splits the shell's operands into signs and magnitudes, and scales them for each format and
    /// function.
    pub fn new(shell: &Shell<'g>) -> Self {
        let (circuit, options, asks) =
            (shell.circuit, shell.options, |function| shell.asks(function));
        let formats = shell.formats.iter().copied().zip(options.formats.clone()).collect_vec();
        let [is_root, inverts] = [Function::Sqrt, Function::Recip].map(asks);
        let a = SignMagnitude::read("a", shell.operands[0], &formats);
        let divisor = shell.operands.get(1).copied().map_or(a, |b| {
            let port = inverts.mux(shell.operands[0].resized(b.width()), b);
            SignMagnitude::read("divisor", port, &divisor_lines(&formats, options))
        });
        // `--range` applies to the divisor, or to the only operand.
        let sides = range_sides(options).collect_vec();
        let divisor = divisor.within(&sides);
        let a = if shell.operands.len() > 1 { a } else { divisor };
        // If no divisor is below 2^k, the quotient's top k bits are zero and need no steps.
        let zeros = sides.iter().map(|(_, ranks)| ranks.start().checked_ilog2().unwrap_or(0));
        let (zeros, guard) = (zeros.min().unwrap_or(0), guard_bits(options));

        // Scale the dividend or the radicand, as the top of this file says.
        let problem = |(&(asked, format), function): (&(Wire<'g>, Format), Function)| {
            let (result, is_root) = (options.result_format(format), function == Function::Sqrt);
            let [f_a, f_b, f_y] = [format, options.divisor_format(format), result]
                .map(|format| fixed_point(format).fraction_bits as i32);
            let (places, bits) = (f_y + guard as i32, result.width() + guard);
            // A radicand is not negative, so it does not reach a signed format's top bit.
            let width = format.width() - u32::from(is_root && format.is_signed());
            let magnitude = a.bits.resized(width.min(a.bits.width()));
            let (unscaled, shift) = match function {
                Function::Sqrt => (magnitude, 2 * places - f_a),
                Function::Recip => (circuit.flag(true), places + f_a),
                _ => (magnitude, places + f_b - f_a),
            };
            // This multiplies by 2^shift, and keeps at least one bit.
            let operand = unscaled.window(-shift..(unscaled.width() as i32).max(1 - shift));
            // A quotient that may be too large takes one step more, whose bit says so.
            let steps = match is_root {
                true => operand.width().div_ceil(2).min(bits),
                false => operand.width().saturating_sub(zeros).clamp(1, bits + 1),
            };
            let asked = asked & asks(function);
            let dropped = unscaled.resized((-shift).max(0) as u32);
            let lsbs = [-f_a, if function.is_binary() { -f_b } else { -f_a }];
            let lost = dropped.any();
            Problem { is_root, asked, operand, dropped, lost, lsbs, bits, lsb: -places, steps }
        };

        // Find the result's sign and special cases.
        let (by_zero, imaginary) = (divisor.is_zero & !is_root, a.negative & is_root);
        let class = Class {
            sign: (a.negative & !inverts ^ divisor.negative) & !is_root,
            zero: circuit.flag(false),
            infinite: by_zero,
            nan: imaginary,
            invalid: imaginary,
            divide_by_zero: by_zero,
            imaginary,
        };
        let problems =
            iproduct!(&formats, options.functions().collect_vec()).map(problem).collect();
        let (is_special, is_rem) = (by_zero | imaginary, asks(Function::Rem));
        let signs = options.is_integer().then(|| Signs::new(a, divisor, is_rem, is_root));
        let class = if signs.is_some() { class } else { class.named() };
        Self { problems, is_root, divisor, magnitude: a.bits, is_special, class, signs }
    }

    /// Describes a problem's steps to a prover. `states` has the first state and the one after each
    /// step, with whole digits, and `divisor` is the wire from which the steps read that.
    pub fn induction(
        &self,
        problem: &Problem<'g>,
        divisor: Wire<'g>,
        states: Vec<Progress>,
    ) -> Induction {
        let &Problem { is_root, dropped, lsbs: [a_lsb, b_lsb], lsb, steps, .. } = problem;
        let last = states.len() - 1;
        let placed = states.into_iter().enumerate().map(|(at, state)| {
            let state = state.at(lsb + (last - at) as i32, is_root);
            state
                .scaled(0, if is_root { 0 } else { b_lsb })
                .with_unread(&Fixed::unsigned(dropped, a_lsb))
        });
        let radicand = Fixed::unsigned(self.magnitude, a_lsb);
        let x = if is_root { radicand } else { Fixed::unsigned(divisor, b_lsb) };
        let largest = Fixed::unsigned(self.divisor.bits, b_lsb).range.hi;
        Induction {
            is_srt: false,
            scaling: Scaling::Magnitudes,
            operands: if is_root {
                x.range.clone()
            } else {
                Interval::new(Dyadic::pow2(b_lsb), largest)
            },
            operand: if is_root { Vec::new() } else { taps(&[x]) },
            results: Interval::integers(0, 1).scaled(lsb + steps as i32),
            skips: Bit::Zero,
            bypass: self.class.signal(),
            states: placed.collect(),
        }
    }

    /// Builds a multiplexer that gives `part` of whichever problem the ports select.
    pub fn chosen(problems: &[Problem<'g>], part: impl Fn(&Problem<'g>) -> Wire<'g>) -> Wire<'g> {
        one_of(problems.iter().map(|problem| (problem.asked, part(problem))))
    }

    /// Makes the results from the last step's digits and remainder. `beyond` says that the result
    /// has more bits than there were steps. Every other signal that comes from the input ports
    /// first passes through `hold`, so that a loop can keep it in a register.
    pub fn finish(
        &self,
        shell: &Shell<'g>,
        [digits, remainder, beyond]: [Wire<'g>; 3],
        mut hold: impl FnMut(&str, Wire<'g>) -> Wire<'g>,
    ) -> Packed<'g> {
        let (options, lines) = (shell.options, hold("format", shell.format_bits()));
        let formats =
            (0..lines.width()).map(|at| lines.bit(at)).zip(options.formats.clone()).collect_vec();
        if let Some(signs) = self.signs {
            return signs.map(hold).restore([digits, remainder], &formats);
        }

        // A fixed-point result goes through the shell's rounder.
        let class = self.class.map(&mut hold);
        let (beyond, guard) = (hold("beyond", beyond), guard_bits(options));
        let lost = hold("lost", Self::chosen(&self.problems, |problem| problem.lost));
        let inexact =
            remainder.concat(lost).any().described("not_exact", "the remainder is not zero");
        let direction = Direction::new(shell.mode.map(|mode| hold("mode", mode)), class.sign);
        let pack = |result: Format| {
            let bits = result.width() + guard;
            let kept = digits.window(guard as i32..bits as i32).resized(result.width() + 1);
            let candidate = Aligned::truncated(kept, digits.resized(guard).any(), inexact);
            let beyond = beyond | digits.top(digits.width().saturating_sub(bits)).any();
            pack_fixed(class, candidate, beyond.named("too_large"), direction, fixed_point(result))
        };
        let packed = formats.iter().map(|&(asked, format)| {
            (asked, shell.in_format(format, || pack(options.result_format(format))))
        });
        Packed::one_of(&packed.collect_vec())
    }
}

/// Splits a dividend or a radicand into three: the first residual, the low bits that `steps` steps
/// bring down, and a flag for any set bit above those two. A root has no `divisor_bits`, and begins
/// with no residual.
///
/// A quotient's first residual has one bit less than the divisor. So the first step is sound even
/// if the quotient is too large, and that step's bit then says so.
pub fn split(operand: Wire<'_>, steps: u32, divisor_bits: Option<u32>) -> [Wire<'_>; 3] {
    let (rest, room) = divisor_bits.map_or((2 * steps, 0), |bits| (steps, bits - 1));
    let head = operand.top(operand.width().saturating_sub(rest));
    let kept = head.width().min(room);
    [head.resized(kept), operand.resized(rest), head.bits_from(kept).any()]
}
