//! Holds everything that a user can ask of a unit. `table.rs` declares the options, and this file
//! derives what follows from them, such as the module's name and which algorithms are allowed.
//!
//! A *core* is the hardware that computes the significand of a quotient or a root. A *shared* unit
//! passes all its products through one multiplier. A choice is *pinned* if the user has fixed it,
//! so that the planner may not make it.

mod adapter;
mod by_port;
mod choices;
mod conflict;
mod cycles;
mod declaration;
mod flags;
mod port_rules;
mod ports;
mod range;
mod rows;
pub mod rules;
mod setting;
mod table;
mod timescale;
mod values;

pub use by_port::ByPort;
pub use choices::{Adapter, Arch, Interface, Language, Optimize, Reset};
pub use conflict::Conflict;
pub(crate) use conflict::require;
pub use cycles::{CycleCounts, Cycles};
pub use declaration::HelpSection;
pub use flags::canonical_key;
pub(super) use ports::{OPERAND_NAMES, RESULT_NAMES};
pub use quorad_tables::{Family, Segments};
pub use range::OperandRange;
pub use rows::Epsilon;
pub use setting::OptionValue;
pub use table::{DECLARATIONS, KEYS, Options, RIVALS};
pub use timescale::Timescale;
pub use values::{Accuracy, Method, Mode, MultiplierSize, Rounding, Speed};

use crate::spec::{Format, Function, Operation};
use itertools::Itertools;

impl Options {
    /// The most characters in a module's name.
    pub const LONGEST_NAME: usize = 64;

    /// The module's name unless the user gives one, as in `rsqrt_binary32`. One that would be too
    /// long ends in `_etc`.
    pub fn default_name(&self) -> String {
        if let Some(name) = self.replaced_module() {
            return name;
        }
        let Self { ops, formats, b_format, out_format, .. } = self.with_usual_formats();
        let (ops, formats) = (ops.iter().join(" "), formats.iter().join(" "));
        let result = out_format.map_or(String::new(), |format| format!(" to_{format}"));
        let divisor = b_format.map_or(String::new(), |format| format!(" by_{format}"));
        let mut name = format!("{ops} {formats}{divisor}{result}");
        if name.len() > Self::LONGEST_NAME {
            let end = name[..=Self::LONGEST_NAME - " etc".len()].rfind(' ');
            name.replace_range(end.expect("no operation's name is that long").., " etc");
        }
        name.replace([' ', '.'], "_")
    }

    /// Returns options for the same unit, in which all that depends on other options has been settled.
    #[must_use]
    pub fn settled(&self) -> Self {
        self.with_usual_formats().with_preferred_arch().with_row_defaults()
    }

    /// Has the unit a function that is neither a quotient, a root nor an instruction?
    pub fn is_transcendental(&self) -> bool {
        self.ops.iter().any(|op| op.transcendental().is_some())
    }

    /// Does a result in this format stop at the largest finite number?
    pub fn saturates(&self, result: Format) -> bool {
        self.saturate || !result.has_nan()
    }

    /// How many ones `--nan-box` puts above a number in this format.
    pub fn box_bits(&self, format: Format) -> u32 {
        let is_boxed = self.nan_box && format.is_float();
        let widths = self.formats.iter().filter(|_| is_boxed).map(|other| other.width());
        widths.fold(format.width(), u32::max) - format.width()
    }

    /// The ones that `--nan-box` puts above a number in this format, as a mask of the port.
    pub fn box_mask(&self, format: Format) -> u128 {
        (0..self.box_bits(format)).fold(0, |ones, at| ones | 1 << (format.width() + at))
    }

    /// The code that selects `format` on the `fmt` port. It is 0 for a format that is not listed.
    pub fn format_code(&self, format: Format) -> usize {
        self.formats.iter().position(|&listed| listed == format).unwrap_or(0)
    }

    /// In a unit of several formats, the word that marks the names of this format's signals.
    pub fn format_scope(&self, format: Format) -> Option<String> {
        (self.formats.len() > 1).then(|| format.identifier())
    }

    /// Does it divide integers or take their roots, which follows RISC-V's rules? In any other unit an
    /// integer is fixed point with no fraction bits.
    pub fn divides_integers(&self) -> bool {
        self.formats.iter().any(|&format| self.is_integer_on(format))
    }

    /// Whether operations on this format, which is one of the unit's, follow those rules.
    pub fn is_integer_on(&self, format: Format) -> bool {
        format.is_integer() && !self.is_transcendental() && self.row_op().is_none()
    }

    /// Whether all of its operations follow those rules.
    pub fn is_integer(&self) -> bool {
        self.formats.iter().all(|&format| self.is_integer_on(format))
    }

    /// Whether the unit does `op` on `format`. Only integers have a remainder.
    pub fn serves(&self, op: Operation, format: Format) -> bool {
        op != Operation::REM || format.is_integer()
    }

    /// Each format with each operation that the unit does on it.
    pub fn kinds(&self) -> impl Iterator<Item = (Format, Operation)> + Clone {
        let all = self.formats.iter().copied().cartesian_product(self.ops.iter().copied());
        all.filter(|&(format, op)| self.serves(op, format))
    }

    /// Splits a unit that divides both integers and other numbers into a unit for each, the integers
    /// last. Any other unit is its own only part.
    pub fn parts(&self) -> Vec<Self> {
        if self.is_integer() || !self.divides_integers() {
            return vec![self.clone()];
        }
        let (integers, others) = self.formats.iter().partition(|format| format.is_integer());
        let both = Self { flags: self.has_flags(), ..self.clone() };
        let ops = self.ops.iter().copied().filter(|&op| op != Operation::REM).collect();
        let of_others = Self { formats: others, ops, ..both.clone() };
        let rounding = Rounding::Static(Mode::Rtz);
        vec![
            of_others,
            Self { formats: integers, rounding, saturate: false, nan_box: false, ..both },
        ]
    }

    /// Makes it a pipeline, and drops the options that only another architecture has.
    pub(crate) fn make_pipelined(&mut self) {
        (self.arch, self.multiplier) = (Arch::Pipelined, None);
        (self.bits_per_cycle, self.early_out) = (None, false);
    }

    /// The modes that results are rounded in. An integer quotient or root is always truncated.
    pub fn modes(&self) -> Vec<Mode> {
        if self.is_integer() { vec![Mode::Rtz] } else { self.rounding.modes() }
    }

    /// Whether the options force a digit recurrence, which computes a result one digit at a time.
    pub fn pins_recurrence(&self) -> bool {
        self.method == Method::Recurrence || self.arch == Arch::Iterative
    }

    /// Whether the planner may use a digit recurrence of this radix. If none was asked for, it may
    /// do so only in a pipeline whose options do not ask for a table. `--optimize table` counts as
    /// asking for a table, since a recurrence has none and so would always win.
    pub fn allows_radix(&self, radix: u32) -> bool {
        let planner_may_choose = self.method == Method::Auto
            && self.optimize != Optimize::Table
            && self.arch == Arch::Pipelined
            && self.segments == Segments::Auto
            && (self.seed, self.seed_bits, self.iterations) == (None, None, None);
        planner_may_choose
            || self.pins_recurrence() && self.radix.is_none_or(|pinned| pinned == radix)
    }

    /// Returns these options with the method, the seed, the iterations and the segments all left to
    /// the planner.
    pub(crate) fn with_any_method(&self) -> Self {
        Self {
            method: Method::Auto,
            seed: None,
            seed_bits: None,
            iterations: None,
            segments: Segments::Auto,
            ..self.clone()
        }
    }

    /// Returns the multiplier of a shared unit, or `None` for another architecture. The default one
    /// is square, and wide enough to multiply two estimates of a significand at once. It has 2
    /// stages up to 36 bits, and one more each time that the width doubles.
    pub fn shared_multiplier(&self) -> Option<MultiplierSize> {
        let side = self.widest_estimate();
        // 18 bits is the usual width of one hardware multiplier.
        let stages = 1 + side.div_ceil(18).next_power_of_two().ilog2().max(1);
        let default = MultiplierSize { width: side, height: side, stages };
        (self.arch == Arch::Shared).then_some(self.multiplier.unwrap_or(default))
    }

    /// Returns the speed for which a pipeline is divided into stages. `--cycles` overrides `--mhz`.
    pub fn pipeline_speed(&self) -> Speed {
        self.cycles.as_ref().map_or(self.speed, |cycles| Speed::Latency(cycles.worst.latency))
    }

    /// The bits of an estimate of the widest significand: its fraction's bits, its leading one, and
    /// two more.
    pub(crate) fn widest_estimate(&self) -> u32 {
        let formats = self.formats.iter().chain(&self.b_format).chain(&self.out_format);
        formats.map(|&format| format.normalized_fraction_bits()).max().unwrap_or(1) + 3
    }

    /// The style of reset. Unless asked otherwise it is synchronous, and active low only on
    /// AXI4-Stream.
    pub fn reset_style(&self) -> Reset {
        let is_axis = self.interface == Interface::Axis;
        self.reset.unwrap_or(if is_axis { Reset::SyncLow } else { Reset::SyncHigh })
    }

    /// Whether the receiver can refuse a result, as it can on every interface but `valid`.
    pub fn has_back_pressure(&self) -> bool {
        self.interface != Interface::Valid
    }

    /// The bits that travel with each operation: its tag, and `tlast` above that.
    pub(crate) fn sideband_bits(&self) -> u32 {
        self.tag_bits + u32::from(self.tlast)
    }

    /// The quotients and roots among its operations, in order.
    pub fn functions(&self) -> impl Iterator<Item = Function> + Clone {
        self.ops.iter().filter_map(|op| op.function())
    }

    /// Does the divider also give the reciprocals, by dividing 1?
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

    /// A shared unit has a set of cores for each format, except that all integer formats use the
    /// first set. Returns the index of the set for the format with index `format`.
    pub fn cores_for(&self, format: usize) -> usize {
        if self.is_integer() { 0 } else { format }
    }

    /// The functions that the unit needs a core for. A unit with `rem` needs the core of `div`.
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

    /// Whether a table may give the result directly, with no iteration to refine it.
    pub fn allows_table_alone(&self) -> bool {
        matches!(self.method, Method::Auto | Method::Direct(_))
            && self.iterations.unwrap_or(0) == 0
            && self.seed_bits.is_none()
    }

    /// Has the unit the `flags` port?
    pub fn has_flags(&self) -> bool {
        // Floats keep their flags in a unit that also divides integers.
        let others = || self.result_formats().filter(|&format| !self.is_integer_on(format));
        let are_floats = || !self.is_integer() && others().all(Format::is_float);
        let is_usual = self.accuracy == Accuracy::Correct || self.replaces_amd_function();
        !self.no_flags && (self.flags || is_usual && are_floats())
    }
}
