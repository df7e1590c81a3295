//! A unit's signature: the signals that it takes and gives, as its options decide them.

use super::format::Format;
use super::options::{Accuracy, Arch, Interface, Options, Rounding};
use std::fmt;

/// The width of a rounding mode's code.
pub const MODE_BITS: u32 = 3;
const LEAST_OP_BITS: u32 = 2;
const FLAG_BITS: u32 = 5;

/// What a signal is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    A,
    B,
    Op,
    Fmt,
    Rm,
    Y,
    R,
    Flags,
    InTag,
    OutTag,
    InLast,
    OutLast,
    Clk,
    Rst,
    Ce,
    Flush,
    InValid,
    InReady,
    OutValid,
    OutReady,
}

impl Role {
    /// Its name in a graph, and its port on every interface but AXI4-Stream.
    pub const fn name(self) -> &'static str {
        self.names().0
    }

    /// The AXI4-Stream port that it shares with others of its kind, if it has one.
    const fn axis_port(self) -> Option<&'static str> {
        self.names().1
    }

    const fn names(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::A => ("a", Some("s_axis_tdata")),
            Self::B => ("b", Some("s_axis_tdata")),
            Self::Op => ("op", Some("s_axis_tuser")),
            Self::Fmt => ("fmt", Some("s_axis_tuser")),
            Self::Rm => ("rm", Some("s_axis_tuser")),
            Self::Y => ("y", Some("m_axis_tdata")),
            Self::R => ("r", Some("m_axis_tdata")),
            Self::Flags => ("flags", Some("m_axis_tuser")),
            Self::InTag => ("in_tag", Some("s_axis_tid")),
            Self::OutTag => ("out_tag", Some("m_axis_tid")),
            Self::InLast => ("in_last", Some("s_axis_tlast")),
            Self::OutLast => ("out_last", Some("m_axis_tlast")),
            Self::Clk => ("clk", Some("aclk")),
            Self::Rst => ("rst", None),
            Self::Ce => ("ce", None),
            Self::Flush => ("flush", None),
            Self::InValid => ("in_valid", Some("s_axis_tvalid")),
            Self::InReady => ("in_ready", Some("s_axis_tready")),
            Self::OutValid => ("out_valid", Some("m_axis_tvalid")),
            Self::OutReady => ("out_ready", Some("m_axis_tready")),
        }
    }

    /// Whether its port carries its complement.
    pub fn is_inverted(self, options: &Options) -> bool {
        self == Self::Rst && options.reset_style().is_active_low()
    }

    /// The port of the module that carries it.
    pub fn port(self, options: &Options) -> &'static str {
        match (self.is_inverted(options), options.interface == Interface::Axis) {
            (true, true) => "aresetn",
            (true, false) => "rst_n",
            (false, true) => self.axis_port().unwrap_or(self.name()),
            (false, false) => self.name(),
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
    pub role: Role,
    pub width: u32,
    /// Of a number: its format under each code of `fmt`. A narrower one lies in the low bits.
    pub formats: Vec<Format>,
}

impl Terminal {
    fn number(role: Role, formats: Vec<Format>, options: &Options) -> Self {
        let width =
            formats.iter().map(|&own| own.width() + options.box_bits(own)).fold(0, u32::max);
        Self { role, width, formats }
    }

    /// Nothing if it has no bits.
    fn plain(role: Role, width: u32) -> Option<Self> {
        (width > 0).then_some(Self { role, width, formats: Vec::new() })
    }
}

/// Inputs and outputs, each in the order of their ports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub inputs: Vec<Terminal>,
    pub outputs: Vec<Terminal>,
}

impl Signature {
    /// Of the untimed function: the operands, the codes that choose what is done, and the results.
    pub fn of_function(options: &Options) -> Self {
        Self::on_formats(options, &options.formats)
    }

    /// Of the part of the function that serves some of the formats.
    pub fn on_formats(options: &Options, formats: &[Format]) -> Self {
        let operand = |role| Terminal::number(role, formats.to_vec(), options);
        let divisors = formats.iter().map(|&format| options.divisor_format(format));
        let code_bits = options.ops.iter().map(|op| u8::BITS - op.code().leading_zeros());
        let code = |role, width, present: bool| Terminal::plain(role, width).filter(|_| present);
        let reads_mode =
            (options.accuracy, options.rounding) == (Accuracy::Correct, Rounding::Dynamic);
        let inputs = [
            Some(operand(Role::A)),
            options
                .ops
                .iter()
                .any(|op| op.is_binary())
                .then(|| Terminal::number(Role::B, divisors.collect(), options)),
            code(Role::Op, code_bits.fold(LEAST_OP_BITS, u32::max), options.ops.len() > 1),
            Terminal::plain(Role::Fmt, formats.len().next_power_of_two().ilog2()),
            code(Role::Rm, MODE_BITS, reads_mode),
        ];
        let results = formats.iter().map(|&format| options.result_format(format));
        let outputs = [
            Some(Terminal::number(Role::Y, results.collect(), options)),
            options.remainder.then(|| operand(Role::R)),
            code(Role::Flags, FLAG_BITS, options.has_flags()),
        ];
        Self {
            inputs: inputs.into_iter().flatten().collect(),
            outputs: outputs.into_iter().flatten().collect(),
        }
    }

    /// Of the module: the function's signals, with the handshake and the sideband around them. The
    /// clock is left out, as it is from a netlist.
    pub fn of_module(options: &Options) -> Self {
        let Self { inputs, outputs } = Self::of_function(options);
        let streams = options.interface != Interface::Valid;
        let bit = |role, present: bool| Terminal::plain(role, present.into());
        let tag = |role| Terminal::plain(role, options.tag_bits);
        let inputs =
            [bit(Role::Rst, true), bit(Role::InValid, true), bit(Role::Ce, options.clock_enable)]
                .into_iter()
                .chain(inputs.into_iter().map(Some))
                .chain([tag(Role::InTag), bit(Role::InLast, options.tlast)])
                .chain([bit(Role::OutReady, streams), bit(Role::Flush, streams)]);
        let has_ready = streams || options.arch != Arch::Pipelined;
        let outputs = [bit(Role::InReady, has_ready), bit(Role::OutValid, true)]
            .into_iter()
            .chain(outputs.into_iter().map(Some))
            .chain([tag(Role::OutTag), bit(Role::OutLast, options.tlast)]);
        Self { inputs: inputs.flatten().collect(), outputs: outputs.flatten().collect() }
    }

    pub fn find(&self, role: Role) -> Option<&Terminal> {
        self.inputs.iter().chain(&self.outputs).find(|terminal| terminal.role == role)
    }
}
