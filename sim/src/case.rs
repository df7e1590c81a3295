//! Defines one operation (`Case`), its results (`Outcome`), and the `Engine` trait by which every
//! simulator turns the first into the second.
//!
//! Operands and results are listed in the order of the unit's ports. The lists have a fixed length
//! and end in zeros, so that a sweep of billions of cases allocates nothing for each.

use crate::{Breach, Error};
use quorad_hdl::{Format, MOST_OPERANDS, MOST_RESULTS, Mode, Operation, Options, Role, Span};

/// The inputs of one operation. Every field is filled in, even if the unit has no port for it
/// because it has only one operation, format or mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub op: Operation,
    /// An index into the unit's formats.
    pub format: u8,
    pub mode: Mode,
    /// In a row unit each case is one element, and this says that it ends its packet.
    pub is_last: bool,
    pub operands: [u128; MOST_OPERANDS],
}

impl Case {
    #[inline]
    pub fn new(op: Operation, format: u8, mode: Mode, operands: &[u128]) -> Self {
        let blank = Self { op, format, mode, is_last: false, operands: [0; MOST_OPERANDS] };
        blank.with_operands(operands)
    }

    /// Replaces as many of the leading operands as are given.
    #[inline]
    pub fn with_operands(mut self, operands: &[u128]) -> Self {
        self.operands[..operands.len()].copy_from_slice(operands);
        self
    }

    /// Its operation, format and mode. The cases in the lanes of one transfer must agree in these.
    #[inline]
    pub fn kind(&self) -> (Operation, u8, Mode) {
        (self.op, self.format, self.mode)
    }

    /// The one of the unit's formats that the case is an operation on.
    #[inline]
    pub fn format_in(&self, options: &Options) -> Format {
        options.formats[usize::from(self.format)]
    }

    /// The format of each operand.
    pub fn formats(&self, options: &Options) -> [Format; MOST_OPERANDS] {
        let format = self.format_in(options);
        std::array::from_fn(|position| options.operand_format(position, format))
    }

    /// The format of the result at this position.
    pub fn result_format(&self, options: &Options, position: usize) -> Format {
        options.result_format_at(position, self.format_in(options))
    }

    /// The operands that the operation reads, each with its format.
    pub fn numbers(&self, options: &Options) -> impl Iterator<Item = (u128, Format)> + use<> {
        self.operands.into_iter().zip(self.formats(options)).take(options.operand_count(self.op))
    }

    /// Returns the position of x, which is the divisor, or else the first operand.
    pub fn x_position(&self) -> usize {
        self.op.is_binary().into()
    }

    /// The numbers that `--range` allows each operand that the operation reads.
    pub fn spans(&self, options: &Options) -> Vec<Option<Span>> {
        let format = self.format_in(options);
        let positions = 0..options.operand_count(self.op);
        positions.map(|position| options.operand_span(self.op, position, format)).collect()
    }

    /// Returns the position of the first operand that is outside its `--range`.
    pub fn stray_operand(&self, options: &Options) -> Option<usize> {
        options.range.as_ref()?;
        let mut operands = self.spans(options).into_iter().zip(self.operands);
        operands.position(|(span, bits)| span.is_some_and(|span| !span.contains(bits)))
    }

    /// Whether every operand is within its `--range`. This is true if the option is not given.
    pub fn is_in_range(&self, options: &Options) -> bool {
        self.stray_operand(options).is_none()
    }

    /// Returns the value that the case puts on the input with this role, or `None` for a signal
    /// that is no input of the arithmetic, such as a handshake.
    #[inline(always)]
    pub(crate) fn input(&self, role: Role) -> Option<u128> {
        match role {
            Role::Operand(position) => Some(self.operands[position]),
            Role::Op => Some(self.op.code().into()),
            Role::Fmt => Some(self.format.into()),
            Role::Rm => Some(self.mode as u128),
            _ => None,
        }
    }
}

/// The width of the unit's widest format. A case of a narrower one may have noise or a NaN box up to here.
pub(crate) fn widest_format_bits(options: &Options) -> u32 {
    options.formats.iter().map(|format| format.width()).fold(0, u32::max)
}

/// The outputs of one operation. Those for which a unit has no port are zero.
// The order is fixed, so that a sweep finds the flags and the first result in one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Outcome {
    pub flags: u8,
    pub results: [u128; MOST_RESULTS],
}

impl Outcome {
    #[inline]
    pub fn new(results: &[u128], flags: u8) -> Self {
        Self { flags, ..Self::default() }.with_results(results)
    }

    /// Replaces as many of the leading results as are given.
    #[inline]
    pub fn with_results(mut self, results: &[u128]) -> Self {
        self.results[..results.len()].copy_from_slice(results);
        self
    }

    /// The results that the unit has, each with its format in this case.
    pub fn numbers(&self, case: &Case, options: &Options) -> Vec<(u128, Format)> {
        let positions = 0..options.result_count();
        positions.map(|at| (self.results[at], case.result_format(options, at))).collect()
    }
}

/// Something that runs operations through a unit.
pub trait Engine: Send {
    /// Replaces the contents of `outcomes` with one outcome for each case, in order. A row unit
    /// takes only whole packets.
    fn run(&mut self, cases: &[Case], outcomes: &mut Vec<Outcome>) -> Result<(), Error>;

    /// Looks for the faults that the last run's outcomes do not show, and for the causes of the
    /// wrong ones. It is given those outcomes and their cases. Only a user's module needs this.
    fn inspect(&mut self, _: &[Case], _: &[Outcome]) -> Result<Vec<Incident>, Error> {
        Ok(Vec::new())
    }

    /// Flushes some of those cases at various times, where the run itself did not. Returns how many
    /// flushes it tried, and the fault that ended them.
    fn flush(&mut self, _: &[Case], _: &[Outcome]) -> Result<(u64, Option<Incident>), Error> {
        Ok((0, None))
    }
}

/// A breach that does not end a check, after the index of the case that it is blamed on.
pub type Incident = (usize, Breach);
