//! Defines what one kind of number asks of the loop.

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
    pub finish: Finish<'g>,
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
