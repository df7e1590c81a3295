//! One operation and its result, as every simulator sees them.

use quorad_hdl::{Format, Mode, Operation, Options, Role};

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
    /// Of `a` and of `b`.
    pub fn formats(&self, options: &Options) -> [Format; 2] {
        let format = options.formats[usize::from(self.format)];
        [format, options.divisor_format(format)]
    }

    /// `a`, and `b` if the operation takes it, each with its format.
    pub fn operands(&self, options: &Options) -> impl Iterator<Item = (u128, Format)> + use<> {
        let count = 1 + usize::from(self.op.is_binary());
        [self.a, self.b].into_iter().zip(self.formats(options)).take(count)
    }

    /// The operand that `--range` speaks of: the divisor, or the only one.
    pub fn x(&self) -> u128 {
        if self.op.is_binary() { self.b } else { self.a }
    }

    pub(crate) fn with_x(self, x: u128) -> Self {
        if self.op.is_binary() { Self { b: x, ..self } } else { Self { a: x, ..self } }
    }

    /// Does it keep the promise of `--range`, if there is one?
    pub fn is_in_range(&self, options: &Options) -> bool {
        options.span(self.formats(options)[0]).is_none_or(|span| span.contains(self.x()))
    }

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
