//! Draws test operands for the named operations. It chooses at random among the kinds of operand
//! that find faults, and hands those that aim at a result to the file for the operation.
//!
//! Operands are returned as ranks, which index a format's magnitudes from zero. A *landmark* is an
//! edge value such as zero or infinity, and a *patterned* number ends in nearly all zeros or all
//! ones.

use super::aim::{Aim, WantedResult};
use super::{algebraic, step, transcendental};
use crate::draw::{Draw, landmarks};
use crate::function::transcendental::definition;
use quorad_hdl::{Instruction, Operation};

/// Draws the ranks of one operation's operands. An operation of one operand ignores the second.
pub fn ranks(op: Operation, draw: &mut Draw<'_>) -> (u128, u128) {
    let aim = match draw.random.up_to(15) {
        0..=2 => return (draw.uniform(draw.operand), draw.uniform(draw.divisor)),
        3..=4 => Aim::Result(WantedResult::Uniform),
        5..=7 => return (draw.patterned(draw.operand), draw.patterned(draw.divisor)),
        8..=10 => Aim::Hard,
        11 => Aim::Exact,
        12..=13 => Aim::Result(WantedResult::Threshold),
        14 => Aim::Result(WantedResult::Patterned),
        _ => return with_landmark(op, draw),
    };
    match op {
        Operation::Function(function) => algebraic::aimed(function, aim, draw),
        Operation::Transcendental(function) => {
            (transcendental::aimed(definition(function).expect("it is no formula"), aim, draw), 0)
        }
        Operation::Instruction(Instruction::Estimate(op)) => {
            algebraic::aimed(op.function(), aim, draw)
        }
        Operation::Instruction(Instruction::Step(op)) => step::factors(op, draw),
        Operation::Row(_) => unreachable!("a row is drawn whole"),
    }
}

/// Draws one operand that is a landmark of its format, and another that is patterned.
fn with_landmark(op: Operation, draw: &mut Draw<'_>) -> (u128, u128) {
    let is_mixed = draw.divisor.format != draw.operand.format;
    if is_mixed && draw.random.one_in(2) {
        return (draw.patterned(draw.operand), draw.random.pick(&landmarks(draw.divisor)));
    }
    let (a, b) = (draw.random.pick(&landmarks(draw.operand)), draw.patterned(draw.divisor));
    if !is_mixed && op.is_binary() && draw.random.one_in(2) { (b, a) } else { (a, b) }
}
