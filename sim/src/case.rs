//! One operation and its result, as every simulator sees them.

use quorad_hdl::{Mode, Operation, Role};

/// The inputs of one operation. Fields for which a unit has no port still say what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub op: Operation,
    /// An index into the unit's formats.
    pub format: u8,
    pub mode: Mode,
    pub a: u128,
    pub b: u128,
}

impl Case {
    /// What it puts on an input of the untimed function. It has nothing for any other signal.
    #[inline(always)]
    pub(crate) fn input(&self, role: Role) -> Option<u128> {
        use Role::*;
        match role {
            A => Some(self.a),
            B => Some(self.b),
            Op => Some(self.op.code().into()),
            Fmt => Some(self.format.into()),
            Rm => Some(self.mode as u128),
            Y | R | Flags | InTag | OutTag | InLast | OutLast => None,
            Clk | Rst | Ce | Flush | InValid | InReady | OutValid | OutReady => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub y: u128,
    /// Zero where the unit has no port for a remainder.
    pub r: u128,
    /// Zero where the unit has no flags.
    pub flags: u8,
}

/// Something that runs operations through a unit.
pub trait Engine: Send {
    /// Replaces the contents of `outcomes` with one outcome for each case, in order.
    fn run(&mut self, cases: &[Case], outcomes: &mut Vec<Outcome>) -> Result<(), crate::Error>;
}
