//! Derives a unit's *signature*, which lists its input and output signals, from its options.
//!
//! Simulators, test benches, models and emitters all read this list. They know an operand or a
//! result by its position, and take its name, width and formats from here.

use super::{Accuracy, Arch, Format, Interface, OPERAND_NAMES, Options, RESULT_NAMES, Rounding};
use itertools::concat;
use std::fmt;

/// The width of a rounding mode's code.
pub const MODE_BITS: u32 = 3;
/// The `op` port is never narrower than the codes of div, sqrt, recip and rsqrt need.
const LEAST_OP_BITS: u32 = 2;
/// IEEE 754 has five exception flags.
const FLAG_BITS: u32 = 5;

/// What a signal is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The operand at this position.
    Operand(usize),
    /// The code that selects the operation.
    Op,
    /// The code that selects the format.
    Fmt,
    /// The code that selects the rounding mode.
    Rm,
    /// The result at this position.
    Result(usize),
    Flags,
    /// The user's tag, which travels with an operation and comes out with its result.
    InTag,
    OutTag,
    /// AXI4-Stream's `tlast`, which travels as the tag does.
    InLast,
    OutLast,
    Clk,
    Rst,
    /// The clock enable.
    Ce,
    /// Discards the operations that are under way.
    Flush,
    InValid,
    InReady,
    OutValid,
    OutReady,
}

impl Role {
    /// The operands and results of the named operations, as in y = a / b with the remainder r.
    pub const A: Self = Self::Operand(0);
    pub const B: Self = Self::Operand(1);
    pub const Y: Self = Self::Result(0);
    pub const R: Self = Self::Result(1);

    /// Its usual name. A formula may give its ports other names; see [`Self::name_in`].
    pub const fn name(self) -> &'static str {
        match self {
            Self::Operand(position) => OPERAND_NAMES[position],
            Self::Op => "op",
            Self::Fmt => "fmt",
            Self::Rm => "rm",
            Self::Result(position) => RESULT_NAMES[position],
            Self::Flags => "flags",
            Self::InTag => "in_tag",
            Self::OutTag => "out_tag",
            Self::InLast => "in_last",
            Self::OutLast => "out_last",
            Self::Clk => "clk",
            Self::Rst => "rst",
            Self::Ce => "ce",
            Self::Flush => "flush",
            Self::InValid => "in_valid",
            Self::InReady => "in_ready",
            Self::OutValid => "out_valid",
            Self::OutReady => "out_ready",
        }
    }

    /// Its name in a unit's graphs, which is also its port on every interface but AXI4-Stream.
    pub fn name_in(self, options: &Options) -> &str {
        match self {
            Self::Operand(position) => options.operand_name(position),
            Self::Result(position) => options.result_name(position),
            _ => self.name(),
        }
    }

    /// Whether it is an operand or a result.
    pub fn is_number(self) -> bool {
        matches!(self, Self::Operand(_) | Self::Result(_))
    }

    /// Whether its port carries its complement.
    pub fn is_inverted(self, options: &Options) -> bool {
        self == Self::Rst && options.reset_style().is_active_low()
    }

    /// The port of the module that carries it. On AXI4-Stream, several signals may share a port.
    pub fn port(self, options: &Options) -> &str {
        if options.interface != Interface::Axis {
            return if self.is_inverted(options) { "rst_n" } else { self.name_in(options) };
        }
        match self {
            Self::Operand(_) => "s_axis_tdata",
            Self::Op | Self::Fmt | Self::Rm => "s_axis_tuser",
            Self::Result(_) => "m_axis_tdata",
            Self::Flags => "m_axis_tuser",
            Self::InTag => "s_axis_tid",
            Self::OutTag => "m_axis_tid",
            Self::InLast => "s_axis_tlast",
            Self::OutLast => "m_axis_tlast",
            Self::Clk => "aclk",
            Self::Rst if self.is_inverted(options) => "aresetn",
            Self::Rst | Self::Ce | Self::Flush => self.name(),
            Self::InValid => "s_axis_tvalid",
            Self::InReady => "s_axis_tready",
            Self::OutValid => "m_axis_tvalid",
            Self::OutReady => "m_axis_tready",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One signal of a signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terminal {
    /// Its name in the unit's graphs.
    pub name: String,
    pub role: Role,
    /// The bits of one lane.
    pub width: u32,
    /// How many values lie side by side on it, with lane 0 in the low bits. Only a module's
    /// operands, results and flags can have more than one.
    pub lanes: u32,
    /// An operand's or a result's format under each code of `fmt`. A narrower format lies in the
    /// low bits. Other signals have none.
    pub formats: Vec<Format>,
}

impl Terminal {
    /// Makes an operand or a result, as wide as its widest format with any NaN-boxing.
    fn number(role: Role, formats: Vec<Format>, options: &Options) -> Self {
        let widths = formats.iter().map(|&format| format.width() + options.box_bits(format));
        let (name, width) = (role.name_in(options).to_owned(), widths.fold(0, u32::max));
        Self { name, role, width, lanes: 1, formats }
    }

    /// Makes a signal with no number format of each role and width. A width of 0 leaves it out.
    fn controls(widths: &[(Role, u32)]) -> Vec<Self> {
        let present = widths.iter().filter(|(_, width)| *width > 0);
        let terminal = |&(role, width): &(Role, u32)| Self {
            name: role.name().to_owned(),
            role,
            width,
            lanes: 1,
            formats: Vec::new(),
        };
        present.map(terminal).collect()
    }
}

/// Inputs and outputs, each in the order of their ports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub inputs: Vec<Terminal>,
    pub outputs: Vec<Terminal>,
}

impl Signature {
    /// The signature of the untimed function, which always has one lane: the operands, the codes
    /// that choose what is done, the results and the flags.
    pub fn of_function(options: &Options) -> Self {
        Self::on_formats(options, &options.formats)
    }

    /// The signature of the part of the function that serves some of the formats.
    pub fn on_formats(options: &Options, formats: &[Format]) -> Self {
        let operand = |position| {
            let formats = formats.iter().map(|&format| options.operand_format(position, format));
            Terminal::number(Role::Operand(position), formats.collect(), options)
        };
        let result = |position| {
            let formats = formats.iter().map(|&format| options.result_format_at(position, format));
            Terminal::number(Role::Result(position), formats.collect(), options)
        };
        let code_bits = options.ops.iter().map(|op| u8::BITS - op.code().leading_zeros());
        let op_bits =
            if options.ops.len() > 1 { code_bits.fold(LEAST_OP_BITS, u32::max) } else { 0 };
        let reads_mode =
            (options.accuracy, options.rounding) == (Accuracy::Correct, Rounding::Dynamic);
        let codes = Terminal::controls(&[
            (Role::Op, op_bits),
            (Role::Fmt, formats.len().next_power_of_two().ilog2()),
            (Role::Rm, if reads_mode { MODE_BITS } else { 0 }),
        ]);
        let flags =
            Terminal::controls(&[(Role::Flags, if options.has_flags() { FLAG_BITS } else { 0 })]);
        Self {
            inputs: (0..options.operand_ports()).map(operand).chain(codes).collect(),
            outputs: (0..options.result_count()).map(result).chain(flags).collect(),
        }
    }

    /// The signature of the module: the function's signals, with the handshake, the tags and
    /// `tlast` around them. The clock is implicit, and is not listed.
    pub fn of_module(options: &Options) -> Self {
        use Role::*;
        let Self { mut inputs, mut outputs } = Self::of_function(options);
        let operands = inputs.iter_mut().filter(|input| input.role.is_number());
        operands.chain(&mut outputs).for_each(|terminal| terminal.lanes = options.lanes);
        let streams = options.has_back_pressure();
        let has_ready = streams || options.arch != Arch::Pipelined;
        // An optional signal of one bit gets a width of 1 if the unit has it, and otherwise 0.
        let (tag, last) = (options.tag_bits, options.tlast.into());
        let inputs = concat([
            Terminal::controls(&[(Rst, 1), (InValid, 1), (Ce, options.clock_enable.into())]),
            inputs,
            Terminal::controls(&[
                (InTag, tag),
                (InLast, last),
                (OutReady, streams.into()),
                (Flush, streams.into()),
            ]),
        ]);
        let outputs = concat([
            Terminal::controls(&[(InReady, has_ready.into()), (OutValid, 1)]),
            outputs,
            Terminal::controls(&[(OutTag, tag), (OutLast, last)]),
        ]);
        Self { inputs, outputs }
    }

    pub fn operands(&self) -> impl Iterator<Item = &Terminal> + Clone {
        self.inputs.iter().filter(|terminal| terminal.role.is_number())
    }

    pub fn results(&self) -> impl Iterator<Item = &Terminal> + Clone {
        self.outputs.iter().filter(|terminal| terminal.role.is_number())
    }

    pub fn find(&self, role: Role) -> Option<&Terminal> {
        self.inputs.iter().chain(&self.outputs).find(|terminal| terminal.role == role)
    }
}
