//! Everything that a user can ask of a unit.

mod adapter;
mod conflict;
mod cycles;
mod names;
mod range;
mod settings;
mod timescale;
mod validate;
mod validate_numbers;
mod validate_piecewise;
mod validate_recurrence;
mod validate_transcendental;

pub use adapter::Adapter;
pub use conflict::Conflict;
pub use cycles::{Cycles, Pace};
pub use range::OperandRange;
pub use settings::KEYS;
pub use timescale::Timescale;

use crate::spec::{Choice, Format, Formula, Function, Operation, Subnormals, Target};

pub use quorad_tables::{Family, Segments};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Accuracy {
    Correct,
    Faithful,
    /// A relative error below 2^-N on normal results. A result below the normal range, or in
    /// fixed point, may be one unit in its last place further off.
    Bits(u32),
}

/// The discriminants are the codes on the `rm` port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Rne,
    Rtz,
    Rdn,
    Rup,
    Rmm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    Static(Mode),
    Dynamic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    Auto,
    /// One table, and no iteration.
    Direct(Family),
    Newton,
    Goldschmidt,
    /// A digit of the result at a time, with no multiplier.
    Recurrence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Optimize {
    Balanced,
    Latency,
    Area,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arch {
    Pipelined,
    Shared,
    Iterative,
}

/// `WxH:STAGES`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Multiplier {
    pub width: u32,
    pub height: u32,
    pub stages: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    Natural,
    Latency(u32),
    Mhz(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Interface {
    Valid,
    Stream,
    Axis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reset {
    SyncHigh,
    SyncLow,
    AsyncHigh,
    AsyncLow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    Verilog,
    Vhdl,
}

impl Language {
    /// Of its source files.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Verilog => "v",
            Self::Vhdl => "vhd",
        }
    }
}

/// Whether an option was set, and so no longer follows the others. It is no part of what a unit is.
#[derive(Clone, Copy, Debug)]
pub struct Given(bool);

impl PartialEq for Given {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// A wrapper with another design's interface; see [`Options::set_adapter`].
    pub adapter: Option<Adapter>,
    pub ops: Vec<Operation>,
    /// Of [`Operation::FORMULA`].
    pub formula: Option<Formula>,
    pub formats: Vec<Format>,
    /// The divisor's, where it is not the dividend's.
    pub b_format: Option<Format>,
    pub out_format: Option<Format>,
    /// A promise about the operand, or the divisor.
    pub range: Option<OperandRange>,
    pub accuracy: Accuracy,
    pub accuracy_is_given: Given,
    /// A logarithm, sine or cosine may also be any number within 2^-N of the exact result.
    pub abs_error: Option<u32>,
    pub rounding: Rounding,
    pub subnormals: Subnormals,
    /// A float result is never an infinity, but the largest finite number of its sign.
    pub saturate: bool,
    /// Above a float that is narrower than its port are ones, as in RISC-V's registers.
    pub nan_box: bool,
    pub no_flags: bool,
    /// Fixed-point and integer results have flags too.
    pub flags: bool,
    /// An integer unit has the port `r`.
    pub remainder: bool,
    pub method: Method,
    pub seed: Option<Family>,
    /// The seed's relative error is below 2^-N.
    pub seed_bits: Option<u32>,
    /// The steps that refine an estimate after the seed.
    pub iterations: Option<u32>,
    pub segments: Segments,
    /// Of a recurrence: 2 or 4.
    pub radix: Option<u32>,
    pub optimize: Optimize,
    pub arch: Arch,
    pub multiplier: Option<Multiplier>,
    pub bits_per_cycle: Option<u32>,
    pub speed: Speed,
    /// These hold even where `speed` then cannot.
    pub cycles: Option<Cycles>,
    pub target: Target,
    /// The most hardware multipliers and block RAMs in the whole unit.
    pub max_dsps: Option<u32>,
    pub max_brams: Option<u32>,
    pub interface: Interface,
    pub clock_enable: bool,
    pub tag_bits: u32,
    pub tlast: bool,
    /// `None` leaves it to the interface; see [`Options::reset_style`].
    pub reset: Option<Reset>,
    pub timescale: Option<Timescale>,
    pub language: Language,
}

impl Default for Options {
    fn default() -> Self {
        Self::new(Operation::RECIP, Format::BINARY32)
    }
}

impl Options {
    /// One operation on one format, with every other option at its default.
    pub fn new(op: Operation, format: Format) -> Self {
        Self {
            adapter: None,
            ops: vec![op],
            formula: None,
            formats: vec![format],
            b_format: None,
            out_format: None,
            range: None,
            accuracy: Accuracy::usual_for(&[op]),
            accuracy_is_given: Given(false),
            abs_error: None,
            rounding: Rounding::Static(Mode::Rne),
            subnormals: Subnormals::Keep,
            saturate: false,
            nan_box: false,
            no_flags: false,
            flags: false,
            remainder: false,
            method: Method::Auto,
            seed: None,
            seed_bits: None,
            iterations: None,
            segments: Segments::Auto,
            radix: None,
            optimize: Optimize::Balanced,
            arch: Arch::Pipelined,
            multiplier: None,
            bits_per_cycle: None,
            speed: Speed::Natural,
            cycles: None,
            target: Target::Generic,
            max_dsps: None,
            max_brams: None,
            interface: Interface::Valid,
            clock_enable: false,
            tag_bits: 0,
            tlast: false,
            reset: None,
            timescale: None,
            language: Language::Verilog,
        }
    }

    /// Sets the operations, and with them an accuracy that was not given.
    pub fn set_ops(&mut self, ops: Vec<Operation>) {
        if !self.accuracy_is_given.0 {
            self.accuracy = Accuracy::usual_for(&ops);
        }
        self.formula.take_if(|_| ops != [Operation::FORMULA]);
        self.ops = ops;
    }

    /// Puts a formula in place of the operations.
    pub fn set_formula(&mut self, formula: Formula) {
        self.set_ops(vec![Operation::FORMULA]);
        self.formula = Some(formula);
    }

    pub fn set_accuracy(&mut self, accuracy: Accuracy) {
        (self.accuracy, self.accuracy_is_given) = (accuracy, Given(true));
    }

    pub fn is_transcendental(&self) -> bool {
        self.ops.iter().any(|op| op.transcendental().is_some())
    }

    /// Does a result in this format stop at the largest finite number?
    pub fn saturates(&self, result: Format) -> bool {
        match result {
            Format::Float(float) => self.saturate || !float.has_nan(),
            Format::Fixed(_) => true,
        }
    }

    /// The format of the result of an operation on `format`.
    pub fn result_format(&self, format: Format) -> Format {
        self.out_format.unwrap_or(format)
    }

    /// The format of `b`, where that of `a` is `format`.
    pub fn divisor_format(&self, format: Format) -> Format {
        self.b_format.unwrap_or(format)
    }

    /// What tells a format's signals from another's, if the unit has several.
    pub fn format_scope(&self, format: Format) -> Option<String> {
        (self.formats.len() > 1).then(|| format.to_string().replace('.', "_"))
    }

    /// Integers share a unit with no other numbers.
    pub fn is_integer(&self) -> bool {
        self.formats.iter().any(|format| format.is_integer())
    }

    /// The modes that results are rounded in. Integers are always truncated.
    pub fn modes(&self) -> Vec<Mode> {
        if self.is_integer() { vec![Mode::Rtz] } else { self.rounding.modes() }
    }

    /// Is every result computed a digit at a time, whatever that costs?
    pub fn pins_recurrence(&self) -> bool {
        self.method == Method::Recurrence || self.arch == Arch::Iterative
    }

    /// May a recurrence of this radix be used? A shared unit is one that multiplies, unless told not to.
    /// `--optimize table` asks for a small table, and would always settle for none.
    pub fn allows_radix(&self, radix: u32) -> bool {
        let is_free = self.method == Method::Auto
            && self.optimize != Optimize::Table
            && self.arch == Arch::Pipelined
            && self.segments == Segments::Auto
            && (self.seed, self.seed_bits, self.iterations) == (None, None, None);
        is_free || self.pins_recurrence() && self.radix.is_none_or(|own| own == radix)
    }

    /// The multiplier of a shared unit. By default it takes any estimate of a significand whole,
    /// and has a stage more each time that its side doubles.
    pub fn shared_multiplier(&self) -> Option<Multiplier> {
        let side = self.widest_fraction() + 3;
        let stages = 1 + side.div_ceil(18).next_power_of_two().ilog2().max(1);
        let default = Multiplier { width: side, height: side, stages };
        (self.arch == Arch::Shared).then_some(self.multiplier.unwrap_or(default))
    }

    /// What a pipeline's stages are cut for.
    pub fn pipeline_speed(&self) -> Speed {
        self.cycles.as_ref().map_or(self.speed, |cycles| Speed::Latency(cycles.worst.latency))
    }

    /// The most fraction bits of any operand or result, once it is normalized.
    fn widest_fraction(&self) -> u32 {
        let formats = self.formats.iter().chain(&self.b_format).chain(&self.out_format);
        formats.map(|&format| format.normalized_fraction_bits()).max().unwrap_or(1)
    }

    /// Unless asked otherwise it is synchronous, and active low only on AXI4-Stream.
    pub fn reset_style(&self) -> Reset {
        let is_axis = self.interface == Interface::Axis;
        self.reset.unwrap_or(if is_axis { Reset::SyncLow } else { Reset::SyncHigh })
    }

    /// The bits that travel with each operation: its tag, and `tlast` above that.
    pub(crate) fn sideband_bits(&self) -> u32 {
        self.tag_bits + u32::from(self.tlast)
    }

    /// Its quotients and roots, in order.
    pub fn functions(&self) -> impl Iterator<Item = Function> {
        self.ops.iter().filter_map(|op| op.function())
    }

    /// A divider gives reciprocals too, with a dividend of 1.
    pub fn divider_inverts(&self) -> bool {
        self.ops.contains(&Operation::DIV) && self.ops.contains(&Operation::RECIP)
    }

    /// The function whose core computes `function`.
    pub fn core_of(&self, function: Function) -> Function {
        match function {
            Function::Recip if self.divider_inverts() => Function::Div,
            Function::Rem => Function::Div,
            _ => function,
        }
    }

    /// Which of a shared unit's sets of cores serves the format with this index. Integers have one.
    pub fn cores_for(&self, format: usize) -> usize {
        if self.is_integer() { 0 } else { format }
    }

    /// The functions that have a core of their own. `rem` brings in that of `div`.
    pub fn cores(&self) -> impl Iterator<Item = Function> {
        self.functions().filter_map(|function| {
            let core = self.core_of(function);
            (core == function || !self.ops.contains(&core.into())).then_some(core)
        })
    }

    /// The family that a table must be of, if one is pinned.
    pub fn table_family(&self) -> Option<Family> {
        if let Method::Direct(family) = self.method { Some(family) } else { self.seed }
    }

    /// May a table give the result with nothing after it?
    pub fn allows_table_alone(&self) -> bool {
        matches!(self.method, Method::Auto | Method::Direct(_))
            && self.iterations.unwrap_or(0) == 0
            && self.seed_bits.is_none()
    }

    pub fn has_flags(&self) -> bool {
        let are_floats = self.formats.iter().all(|&own| self.result_format(own).is_float());
        self.accuracy == Accuracy::Correct && !self.no_flags && (self.flags || are_floats)
    }
}

impl Accuracy {
    fn usual_for(ops: &[Operation]) -> Self {
        if ops.iter().any(|op| op.transcendental().is_some()) {
            Self::Faithful
        } else {
            Self::Correct
        }
    }
}

impl Reset {
    pub fn is_async(self) -> bool {
        matches!(self, Self::AsyncHigh | Self::AsyncLow)
    }

    pub fn is_active_low(self) -> bool {
        matches!(self, Self::SyncLow | Self::AsyncLow)
    }
}

impl Multiplier {
    /// Its operands' widths, the wider first.
    pub fn shape(self) -> (u32, u32) {
        (self.width.max(self.height), self.width.min(self.height))
    }
}

impl Rounding {
    /// The largest error of a correctly rounded result.
    pub(crate) fn error_bound_ulp(self) -> f64 {
        if matches!(self, Self::Static(Mode::Rne | Mode::Rmm)) { 0.5 } else { 1.0 }
    }

    /// The modes that a unit with this rounding can be asked for.
    pub fn modes(self) -> Vec<Mode> {
        match self {
            Self::Static(mode) => vec![mode],
            Self::Dynamic => Mode::all().collect(),
        }
    }
}
