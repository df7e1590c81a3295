//! Defines what one kind of number asks of the loop.

use crate::bound::{Induction, Tap};
use crate::build::Wire;
use crate::datapath::recurrence::{CarrySave, LoopCycles, LoopRegisters, SrtState};
use crate::datapath::shell::Packed;
use crate::spec::{Format, Function};

/// The work that the operands on the ports give to the loop.
pub struct Job<'g> {
    pub recurrence: CarrySave<'g>,
    /// One-hot select wires, each with a count of cycles for which the steps must run.
    pub runs: Vec<(Wire<'g>, u32)>,
    /// The cycles that are stated for a function on a format.
    pub cycles: Box<dyn Fn(Format, Function) -> LoopCycles + 'g>,
    /// What a prover must know of the steps of a function on a format.
    pub course: Box<dyn Fn(Format, Function) -> Course + 'g>,
    pub finish: Finish<'g>,
}

/// The steps of one function on one format.
pub struct Course {
    /// It has no states yet, since those are in the loop's registers.
    pub induction: Induction,
    pub most_cycles: u32,
    /// The last step's digit always has the same weight, and the operands decide where the first one
    /// lies. Otherwise it is the first step's digit that has a fixed weight.
    pub ends_in_place: bool,
    /// The digits stand for their value times 2 to this power, and a quotient's residual too.
    pub scale: i32,
    pub exponent: Option<(Tap, i32)>,
}

/// Makes a job's results from the loop, and returns them with a wire that is set while they are still
/// not ready.
pub type Finish<'g> =
    Box<dyn FnOnce(&Stepped<'g>, &mut LoopRegisters) -> (Packed<'g>, Wire<'g>) + 'g>;

/// The loop, as one job sees it.
pub struct Stepped<'g> {
    /// Its operands are in registers.
    pub recurrence: CarrySave<'g>,
    pub state: SrtState<'g>,
    /// This job is the one in the loop, and its last step has been taken.
    pub has_ended: Wire<'g>,
}
