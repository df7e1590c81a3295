//! Declares every option, each in one row of a table.
//!
//! A row gives a field of [`Options`] with its type and default, and then its flag: the key, the
//! name of its value in the help, and the help. From the row come the command's flag and its
//! completion, the key of config files and manifests, and the library's `Options::with`. The field's
//! type says how its text is read and written; see `setting.rs`. Manifests and command lines list
//! the options in the order of the rows.

use super::declaration::{Declaration, declare_options};
use super::setting::Setting;
use super::values::Given;
use crate::spec::{
    Accuracy, Adapter, Arch, ByPort, Choice, Cycles, Epsilon, Family, Format, Formula, Interface,
    Language, Method, Mode, MultiplierSize, OperandRange, Operation, Optimize, OptionValue, Reset,
    Rounding, Segments, Speed, Subnormals, Target, Timescale,
};
use std::sync::LazyLock;

declare_options! {
    /// A wrapper with another design's interface. [`Options::set`] lets it set other options too, so
    /// it is always read first.
    adapter: Option<Adapter> = None,
        flag("adapter", "KIND", "Also write this wrapper (none by default), and set the options that it needs")
        .set_by(|options, text| Option::parse("adapter", text).map(|kind| options.set_adapter(kind, &[])));

    // What is computed.
    ops: Vec<Operation> = vec![Operation::RECIP],
        flag("op", "OP", "The operation, or a comma list for one unit that does several")
        .offers(Operation::all().filter(|&op| op != Operation::FORMULA).map(Operation::name))
        .set_by(|options, text| Vec::parse("op", text).map(|ops| options.set_ops(ops)))
        .listed_if(|options| options.formula.is_none());
    /// What [`Operation::FORMULA`] computes.
    formula: Option<Formula> = None,
        flag("function", "TEXT", "In place of --op: a formula, as in 'log(1+exp(x))', 'a*rsqrt(b)' or \
            't = x*pi; s = sin(t); c = cos(t)'")
        .allows_minus()
        .set_by(|options, text| text.parse().map(|formula| options.set_formula(formula)));
    /// See [`Options::longest_row`] and [`Options::epsilon`] for their defaults.
    row: Option<u32> = None,
        flag("row", "N", "The most elements in a row of softmax, rmsnorm or layernorm (1024 by default)")
        .within(1..=Options::LONGEST_ROW);
    epsilon: Option<Epsilon> = None,
        flag("epsilon", "E", "What rmsnorm and layernorm add under their root (1e-5 by default)")
        .allows_minus();
    formats: Vec<Format> = vec![Format::BINARY32],
        flag("format", "FORMAT", "binary32 (default), binary16, binary64, binary128, bfloat16, tf32, \
            e4m3fn, e3m2fn, e2m3fn, e2m1fn, e4m3fnuz, e5m2fnuz, e8m0, any eXmY, fixed point uqI.F and \
            sqI.F, or integers uN and sN; a comma list adds the fmt port")
        .completes(USUAL_FORMATS);
    b_format: Option<Format> = None,
        flag("b-format", "FORMAT", "The divisor's format, if not the dividend's").completes(USUAL_FORMATS);
    out_format: Option<Format> = None,
        flag("out-format", "FORMAT", "The result's format, if not the operands'").completes(USUAL_FORMATS);
    port_formats: Option<ByPort<Format>> = None,
        flag("port-format", "NAME=FORMAT,...", "The formats of single inputs and results; --format and \
            --out-format serve the rest");
    range: Option<ByPort<OperandRange>> = None,
        flag("range", "[NAME=]LO:HI,...", "Promise that LO <= x <= HI, where x is the input NAME, or else \
            the only operand or the divisor. The ends may be -inf and inf, and 'LO:<HI' leaves HI out")
        .allows_minus();
    accuracy: Accuracy = Accuracy::Correct,
        flag("accuracy", "ACCURACY", "correct (default for quotients, roots, add, sub, mul, fma and convert), faithful, or Nbits as in 14bits")
        .completes(&["correct", "faithful"])
        .set_by(|options, text| text.parse().map(|accuracy| options.set_accuracy(accuracy)));
    /// Until the accuracy is given, it follows the operations.
    accuracy_is_given: Given = Given(false);
    abs_error: Option<u32> = None,
        flag("abs-error", "N", "A result may also be anything within 2^-N of the exact one").within(1..=160);
    rounding: Rounding = Rounding::Static(Mode::Rne),
        flag("rounding", "MODE", "For correct results; dynamic adds the rm port");
    subnormals: Subnormals = Subnormals::Keep,
        flag("subnormals", "RULE", "Whether subnormal operands and results become zero");
    saturate: bool = false,
        flag("saturate", "BOOL", "Give the largest finite float in place of an infinity");
    /// A float that is narrower than its port has ones above it.
    nan_box: bool = false,
        flag("nan-box", "BOOL", "Keep narrower floats NaN-boxed in their ports, as RISC-V does");
    no_flags: bool = false,
        flag("no-flags", "BOOL", "Drop the flags port").only_surrounds();
    flags: bool = false,
        flag("flags", "BOOL", "Add the flags port, which only correctly rounded floats have by default");
    remainder: bool = false,
        flag("remainder", "BOOL", "Add the port r to an integer unit");

    // How it is computed.
    method: Method = Method::Auto,
        flag("method", "METHOD", "One table, a seed and iterations, or a digit at a time");
    seed: Option<Family> = None,
        flag("seed", "TABLE", "Pin the kind of seed table; the planner chooses otherwise");
    seed_bits: Option<u32> = None,
        flag("seed-bits", "N", "Pin the seed's relative error below 2^-N").within(2..=40);
    iterations: Option<u32> = None,
        flag("iterations", "N", "Pin the number of refinement steps").within(0..=Method::MOST_STEPS);
    segments: Segments = Segments::Auto,
        flag("segments", "KIND", "The segments of linear and quadratic tables");
    radix: Option<u32> = None,
        flag("radix", "N", "Pin a recurrence's radix: 2, or 4 for SRT");
    optimize: Optimize = Optimize::Balanced,
        flag("optimize", "GOAL", "What the planner favours");

    // How it is laid out in time, and on which device.
    arch: Arch = Arch::Pipelined,
        flag("arch", "ARCH", "One result a cycle, one multiplier reused, or one small loop")
        .set_by(|options, text| Arch::parse("arch", text).map(|arch| options.set_arch(arch, false)));
    /// An adapter chose the architecture, and may choose again for the target.
    arch_is_preferred: Given = Given(false);
    multiplier: Option<MultiplierSize> = None,
        flag("multiplier", "WxH:STAGES", "The shared multiplier, as in 55x55:3");
    bits_per_cycle: Option<u32> = None,
        flag("bits-per-cycle", "N", "Pin how many result bits an iterative unit finds in a cycle, from 1 to 8")
        .within(1..=Options::MOST_BITS_PER_CYCLE);
    early_out: bool = false,
        flag("early-out", "BOOL", "Let an iterative unit finish sooner on easy operands")
        .listed_if(|options| options.early_out);
    speed: Speed = Speed::Natural,
        flag("latency", "N", "Exactly N cycles; 0 is combinational").within(0..=Speed::MOST_CYCLES),
        flag("mhz", "F", "As few cycles as reach this clock").within(1..=2000);
    /// The unit keeps these cycles even if it then misses its `speed`.
    cycles: Option<Cycles> = None,
        flag("cycles", "N", "Keep a latency, or a shared unit's LATENCY/INTERVAL, at any clock");
    target: Target = Target::Generic,
        flag("target", "TARGET", "The device that shapes the unit: a family, your own as FILE.toml, or cells as FILE.lib")
        .set_by(|options, text| text.parse().map(|target| options.target = target))
        .printed_by(|options| Some(Setting::Text(options.target.spelling())));
    max_dsps: Option<u32> = None,
        flag("max-dsps", "N", "The most hardware multipliers; other products go to logic");
    max_brams: Option<u32> = None,
        flag("max-brams", "N", "The most block RAMs; other tables go to logic, or get smaller");

    // What surrounds the arithmetic.
    lanes: u32 = 1,
        flag("lanes", "N", "Do N operations side by side, behind one handshake").within(1..=64)
        .listed_if(|options| options.lanes != 1).only_surrounds();
    interface: Interface = Interface::Valid,
        flag("interface", "KIND", "The handshake").only_surrounds()
        .set_by(|options, text| Interface::parse("interface", text)
            .map(|kind| (options.interface, options.interface_is_given) = (kind, Given(true))));
    /// A row unit has AXI4-Stream with `tlast`, and refuses to be given anything else.
    interface_is_given: Given = Given(false);
    tlast_is_given: Given = Given(false);
    clock_enable: bool = false,
        flag("ce", "BOOL", "Add a clock enable").only_surrounds();
    tag_bits: u32 = 0,
        flag("tag-bits", "N", "Add a tag that travels with each operation").within(0..=64).only_surrounds();
    tlast: bool = false,
        flag("tlast", "BOOL", "With axis, carry s_axis_tlast to m_axis_tlast").only_surrounds()
        .set_by(|options, text| bool::parse("tlast", text)
            .map(|has| (options.tlast, options.tlast_is_given) = (has, Given(true))));
    /// `None` leaves it to the interface; see [`Options::reset_style`].
    reset: Option<Reset> = None,
        flag("reset", "STYLE", "The reset's timing and polarity; with axis the default is sync-low")
        .only_surrounds();
    timescale: Option<Timescale> = None,
        flag("timescale", "T", "Begin the Verilog with a `timescale, as in 1ns/1ps").only_surrounds();
    language: Language = Language::Verilog,
        flag("language", "LANGUAGE", "That of the module and its test bench").only_surrounds();
}

/// Pairs of mutually exclusive options, and what to tell a user who gives both.
pub const RIVALS: [([&str; 2], &str); 2] = [
    (["latency", "mhz"], "latency and mhz both set the speed: keep one"),
    (["function", "op"], "op and function both say what is computed: keep one"),
];

/// Are these two options mutually exclusive?
pub(super) fn are_rivals(key: &str, other: &str) -> bool {
    RIVALS.iter().any(|(pair, _)| *pair == [key, other] || *pair == [other, key])
}

/// The formats that the shell's completion offers.
#[rustfmt::skip]
const USUAL_FORMATS: &[&str] = &[
    "binary16", "binary32", "binary64", "binary128", "bfloat16", "tf32",
    "e5m2", "e4m3fn", "e3m2fn", "e2m3fn", "e2m1fn", "e4m3fnuz", "e5m2fnuz", "e8m0",
];

impl Options {
    pub const MOST_BITS_PER_CYCLE: u32 = 8;

    /// Sets the operations. If no accuracy was given, it becomes their default one.
    pub fn set_ops(&mut self, ops: Vec<Operation>) {
        self.formula.take_if(|_| ops != [Operation::FORMULA]);
        self.ops = ops;
        if !self.accuracy_is_given.0 {
            self.accuracy = self.default_accuracy();
        }
    }

    /// The accuracy of its operations unless the user gives another.
    pub(super) fn default_accuracy(&self) -> Accuracy {
        let are_correct = self.ops.iter().all(|op| op.is_correct_by_default());
        if are_correct { Accuracy::Correct } else { Accuracy::Faithful }
    }

    pub(super) fn set_arch(&mut self, arch: Arch, is_preferred: bool) {
        (self.arch, self.arch_is_preferred) = (arch, Given(is_preferred));
    }

    /// Puts a formula in place of the operations.
    pub fn set_formula(&mut self, formula: Formula) {
        self.set_ops(vec![Operation::FORMULA]);
        self.formula = Some(formula);
    }

    /// Sets the accuracy, which from then on no longer follows the operations.
    pub fn set_accuracy(&mut self, accuracy: Accuracy) {
        (self.accuracy, self.accuracy_is_given) = (accuracy, Given(true));
    }
}
