//! The kinds of operand that find faults, and how often each is drawn.

use crate::draw::{Draw, landmarks};
use crate::function::transcendental::{Definition, definition};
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

#[derive(Clone, Copy)]
enum Aim {
    Hard,
    Exact,
    Result(Target),
}

/// What the result is to be.
#[derive(Clone, Copy)]
enum Target {
    Uniform,
    Threshold,
    /// A patterned number, or the midpoint above it.
    Patterned,
}

/// The ranks of one operation's operands.
pub fn ranks(op: Operation, draw: &mut Draw<'_>) -> (u128, u128) {
    let kind = match draw.random.up_to(15) {
        0..=2 => Kind::Uniform,
        3..=4 => Kind::Aimed(Aim::Result(Target::Uniform)),
        5..=7 => Kind::Patterned,
        8..=10 => Kind::Aimed(Aim::Hard),
        11 => Kind::Aimed(Aim::Exact),
        12..=13 => Kind::Aimed(Aim::Result(Target::Threshold)),
        14 => Kind::Aimed(Aim::Result(Target::Patterned)),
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
            Operation::Transcendental(function) => match definition(function) {
                Some(own) => (aimed_at(own, aim, draw), 0),
                None => (draw.uniform(draw.operand), 0),
            },
            Operation::Instruction(Instruction::Estimate(op)) => aimed(op.function(), aim, draw),
            Operation::Instruction(Instruction::Step(op)) => factors(op, draw),
        },
    }
}

fn aimed(function: Function, aim: Aim, draw: &mut Draw<'_>) -> (u128, u128) {
    match aim {
        Aim::Hard => function::hard_case(function, draw),
        Aim::Exact => function::exact_case(function, draw),
        Aim::Result(target) => {
            let (integer, scale) = result(target, draw);
            let (a, b) = function::giving(function, &BigUint::from(integer), scale, draw);
            (nudged(a, draw), b)
        }
    }
}

fn aimed_at(function: &Definition, aim: Aim, draw: &mut Draw<'_>) -> u128 {
    match aim {
        Aim::Hard => function.hard_rank(draw),
        Aim::Exact => function.exact_rank(draw),
        Aim::Result(target) => {
            let (integer, scale) = result(target, draw);
            nudged(function.giving(libm::scalbn(integer as f64, scale), draw), draw)
        }
    }
}

/// A positive `integer · 2^scale`.
fn result(target: Target, draw: &mut Draw<'_>) -> (u128, i32) {
    let (integer, scale) = match target {
        Target::Uniform => draw.result.scaled(draw.uniform(draw.result)),
        Target::Threshold => draw.threshold(),
        Target::Patterned => {
            let (integer, scale) = draw.result.scaled(draw.patterned(draw.result));
            (2 * integer + draw.random.bits(1), scale - 1)
        }
    };
    (integer.max(1), scale)
}

fn nudged(rank: u128, draw: &mut Draw<'_>) -> u128 {
    let nudge = draw.random.pick(&[0, 0, 0, 1, -1, 2, -2]);
    rank.saturating_add_signed(nudge).min(draw.operand.largest(false))
}
