//! The kinds of operand that find faults, and how often each is drawn.

use crate::draw::{Draw, landmarks};
use crate::function::{self, factors};
use num_bigint::BigUint;
use quorad_hdl::{Function, Instruction, Operation};

#[derive(Clone, Copy)]
enum Kind {
    Uniform,
    Patterned,
    /// A landmark of the format, with a patterned rank.
    Landmark,
    Aimed(Aim),
}

/// What the result is to be.
#[derive(Clone, Copy)]
enum Aim {
    Uniform,
    Hard,
    Exact,
    Threshold,
    /// A patterned number, or the midpoint above it.
    Patterned,
}

/// The ranks of one operation's operands.
pub fn ranks(op: Operation, draw: &mut Draw<'_>) -> (u128, u128) {
    let kind = match draw.random.up_to(15) {
        0..=2 => Kind::Uniform,
        3..=4 => Kind::Aimed(Aim::Uniform),
        5..=7 => Kind::Patterned,
        8..=10 => Kind::Aimed(Aim::Hard),
        11 => Kind::Aimed(Aim::Exact),
        12..=13 => Kind::Aimed(Aim::Threshold),
        14 => Kind::Aimed(Aim::Patterned),
        _ => Kind::Landmark,
    };
    match kind {
        Kind::Uniform => (draw.uniform(draw.operand), draw.uniform(draw.divisor)),
        Kind::Patterned => (draw.patterned(draw.operand), draw.patterned(draw.divisor)),
        Kind::Landmark if draw.divisor.format != draw.operand.format && draw.random.one_in(2) => {
            (draw.patterned(draw.operand), draw.random.pick(&landmarks(draw.divisor)))
        }
        Kind::Landmark if draw.divisor.format != draw.operand.format => {
            (draw.random.pick(&landmarks(draw.operand)), draw.patterned(draw.divisor))
        }
        Kind::Landmark => {
            let pair = (draw.random.pick(&landmarks(draw.operand)), draw.patterned(draw.operand));
            if op.is_binary() && draw.random.one_in(2) { (pair.1, pair.0) } else { pair }
        }
        Kind::Aimed(aim) => match op {
            Operation::Function(function) => aimed(function, aim, draw),
            Operation::Transcendental(_) => todo!(),
            Operation::Instruction(Instruction::Estimate(op)) => aimed(op.function(), aim, draw),
            Operation::Instruction(Instruction::Step(op)) => factors(op, draw),
        },
    }
}

fn aimed(function: Function, aim: Aim, draw: &mut Draw<'_>) -> (u128, u128) {
    let (integer, scale) = match aim {
        Aim::Hard => return function::hard_case(function, draw),
        Aim::Exact => return function::exact_case(function, draw),
        Aim::Uniform => draw.result.scaled(draw.uniform(draw.result)),
        Aim::Threshold => draw.threshold(),
        Aim::Patterned => {
            let (integer, scale) = draw.result.scaled(draw.patterned(draw.result));
            (2 * integer + draw.random.bits(1), scale - 1)
        }
    };
    let (a, b) = function::giving(function, &BigUint::from(integer.max(1)), scale, draw);
    let nudge = draw.random.pick(&[0, 0, 0, 1, -1, 2, -2]);
    (a.saturating_add_signed(nudge).min(draw.operand.largest(false)), b)
}
