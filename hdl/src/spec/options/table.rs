//! Declares every option, each in one row of a table.
//!
//! A row gives a field of [`Options`] with its type and default, and then its flag: the key, the
//! name of its value in the help, its [`HelpSection`], and the help, which ends with the default.
//! From the row come the command's flag and its completion, the key of config files and manifests,
//! and the library's `Options::with`. The field's type says how its text is read and written; see
//! `setting.rs`. Manifests and command lines list the options in the order of the rows.

use super::declaration::{Declaration, HelpSection, declare_options};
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
        flag("adapter", "KIND", Ports,
            "Also write a wrapper that gives the unit another design's ports, and set the options \
             that this wrapper needs [default: none]")
        .set_by(|options, text| Option::parse("adapter", text).map(|kind| options.set_adapter(kind, &[])));

    // What is computed.
    ops: Vec<Operation> = vec![Operation::RECIP],
        flag("op", "OP", Operation,
            "Compute this operation. A comma list, such as div,sqrt, gives one unit that does \
             each of them [default: recip]")
        .offers(Operation::all().filter(|&op| op != Operation::FORMULA).map(Operation::name))
        .set_by(|options, text| Vec::parse("op", text).map(|ops| options.set_ops(ops)))
        .listed_if(|options| options.formula.is_none());
    /// What [`Operation::FORMULA`] computes.
    formula: Option<Formula> = None,
        flag("function", "TEXT", Operation,
            "Compute this formula in place of an --op, as in 'log(1+exp(x))', 'a*rsqrt(b)' or 't \
             = x*pi; s = sin(t); c = cos(t)' [default: none]")
        .allows_minus()
        .set_by(|options, text| text.parse().map(|formula| options.set_formula(formula)));
    /// See [`Options::longest_row`] and [`Options::epsilon`] for their defaults.
    row: Option<u32> = None,
        flag("row", "N", Rows, "Take rows of up to N elements [default: 1024]")
        .within(1..=Options::LONGEST_ROW);
    epsilon: Option<Epsilon> = None,
        flag("epsilon", "E", Rows,
            "Add E under the square root of rmsnorm or layernorm [default: 1e-5]")
        .allows_minus();
    formats: Vec<Format> = vec![Format::BINARY32],
        flag("format", "FORMAT", Format,
            "Take operands in this format. The floats are binary16, binary32, binary64, \
             binary128, bfloat16, tf32, e4m3fn, e3m2fn, e2m3fn, e2m1fn, e4m3fnuz, e5m2fnuz, e8m0, \
             and eXmY with X exponent bits and Y fraction bits. Unsigned and signed fixed point \
             are uqI.F and sqI.F, with I integer bits and F fraction bits. Integers of N bits are \
             uN and sN. With a comma list, the port fmt chooses the format of each operation \
             [default: binary32]")
        .completes(USUAL_FORMATS);
    b_format: Option<Format> = None,
        flag("b-format", "FORMAT", Numbers,
            "Take the divisor in this format [default: that of --format]")
        .completes(USUAL_FORMATS);
    out_format: Option<Format> = None,
        flag("out-format", "FORMAT", Format,
            "Give results in this format [default: that of --format]")
        .completes(USUAL_FORMATS);
    port_formats: Option<ByPort<Format>> = None,
        flag("port-format", "NAME=FORMAT,...", Numbers,
            "Give each named input or result a format of its own, as in a=binary16,y=binary32 \
             [default: those of --format and --out-format]");
    range: Option<ByPort<OperandRange>> = None,
        flag("range", "[NAME=]LO:HI,...", Numbers,
            "Promise that an input stays from LO to HI, which can make the unit smaller. With no \
             NAME, that input is the only operand or the divisor. LO may be -inf and HI may be \
             inf, and 'LO:<HI' leaves HI out [default: any number]")
        .allows_minus();
    accuracy: Accuracy = Accuracy::Correct,
        flag("accuracy", "ACCURACY", Accuracy,
            "Say how near each result must be to the exact one. 'correct' is the exact result, \
             rounded as --rounding says. 'faithful' is the exact result, rounded either down or \
             up. 'Nbits', as in 14bits, is a relative error below 2^-N [default: correct for \
             quotients, roots, add, sub, mul, fma and convert, and otherwise faithful]")
        .completes(&["correct", "faithful"])
        .set_by(|options, text| text.parse().map(|accuracy| options.set_accuracy(accuracy)));
    /// Until the accuracy is given, it follows the operations.
    accuracy_is_given: Given = Given(false);
    abs_error: Option<u32> = None,
        flag("abs-error", "N", Accuracy,
            "Also allow any result that is within 2^-N of the exact one. This does not go with \
             --accuracy correct [default: none]")
        .within(1..=160);
    rounding: Rounding = Rounding::Static(Mode::Rne),
        flag("rounding", "MODE", Accuracy,
            "Round correct results to nearest with ties to even (rne), toward zero (rtz), down \
             (rdn), up (rup), or to nearest with ties away from zero (rmm). With dynamic, the \
             port rm chooses the mode of each operation [default: rne]");
    subnormals: Subnormals = Subnormals::Keep,
        flag("subnormals", "RULE", Numbers,
            "Keep subnormal operands and results, or flush them to zero, which takes less logic \
             [default: keep]");
    saturate: bool = false,
        flag("saturate", "BOOL", Numbers,
            "Give the largest finite float in place of an infinity [default: false]");
    /// A float that is narrower than its port has ones above it.
    nan_box: bool = false,
        flag("nan-box", "BOOL", Numbers,
            "Fill the bits above a float that is narrower than its port with ones, as RISC-V does \
             [default: false]");
    no_flags: bool = false,
        flag("no-flags", "BOOL", Ports,
            "Leave out the port of IEEE 754's exception flags [default: false]")
        .only_surrounds();
    flags: bool = false,
        flag("flags", "BOOL", Ports,
            "Add the port of IEEE 754's exception flags. A unit that rounds floats correctly has \
             it anyway [default: false]");
    remainder: bool = false,
        flag("remainder", "BOOL", Ports,
            "Add the port r, for the remainder of an integer division or square root [default: \
             false]");

    // How it is computed.
    method: Method = Method::Auto,
        flag("method", "METHOD", Algorithm,
            "Read the result from tables (table, multipartite, linear, quadratic), refine a \
             table's estimate by iterations (newton, goldschmidt), or find one digit at a time \
             with no multiplier (recurrence) [default: auto]");
    seed: Option<Family> = None,
        flag("seed", "TABLE", Algorithm,
            "Read the seed from this kind of table. The seed is the first estimate, which the \
             iterations refine [default: auto]");
    seed_bits: Option<u32> = None,
        flag("seed-bits", "N", Algorithm,
            "Keep the seed's relative error below 2^-N [default: auto]")
        .within(2..=40);
    iterations: Option<u32> = None,
        flag("iterations", "N", Algorithm, "Refine the seed N times [default: auto]")
        .within(0..=Method::MOST_STEPS);
    segments: Segments = Segments::Auto,
        flag("segments", "KIND", Algorithm,
            "Cut a linear or quadratic table into segments of equal or of unequal length \
             [default: auto]");
    radix: Option<u32> = None,
        flag("radix", "N", Algorithm,
            "Make each step of a digit recurrence find one bit (radix 2), or two bits by the SRT \
             method (radix 4) [default: auto]");
    optimize: Optimize = Optimize::Balanced,
        flag("optimize", "GOAL", Speed,
            "Favour a short latency, a small area, or few bits in tables, or balance latency \
             against area [default: balanced]");

    // How it is laid out in time, and on which device.
    arch: Arch = Arch::Pipelined,
        flag("arch", "ARCH", Speed,
            "Trade speed for size. A pipelined unit takes a new operation in every cycle. A \
             shared unit reuses one multiplier for all of its products. An iterative unit is a \
             small loop that does one operation at a time. The last two serve only quotients and \
             roots [default: pipelined]")
        .set_by(|options, text| Arch::parse("arch", text).map(|arch| options.set_arch(arch, false)));
    /// An adapter chose the architecture, and may choose again for the target.
    arch_is_preferred: Given = Given(false);
    multiplier: Option<MultiplierSize> = None,
        flag("multiplier", "WxH:STAGES", Algorithm,
            "Give a shared unit a multiplier of W by H bits with this many pipeline stages, as in \
             55x55:3 [default: auto]");
    bits_per_cycle: Option<u32> = None,
        flag("bits-per-cycle", "N", Algorithm,
            "Make an iterative unit find N bits of the result in each cycle, from 1 to 8 \
             [default: auto]")
        .within(1..=Options::MOST_BITS_PER_CYCLE);
    early_out: bool = false,
        flag("early-out", "BOOL", Algorithm,
            "Let an iterative unit finish sooner on easy operands, such as a zero or a small \
             integer quotient [default: false]")
        .listed_if(|options| options.early_out);
    speed: Speed = Speed::Natural,
        flag("latency", "N", Speed,
            "Give each result exactly N cycles after its operands. With 0 the unit is \
             combinational [default: as many cycles as the clock needs]")
        .within(0..=Speed::MOST_CYCLES),
        flag("mhz", "F", Speed,
            "Reach a clock of F MHz. Add --optimize latency for the fewest cycles. Give this or \
             --latency, and not both [default: a clock that suits the target]")
        .within(1..=2000);
    /// The unit keeps these cycles even if it then misses its `speed`.
    cycles: Option<Cycles> = None,
        flag("cycles", "N", Algorithm,
            "Keep a latency of N cycles even if the unit then misses --mhz, so that it fits where \
             an earlier unit did. For a shared or an iterative unit, give LATENCY/INTERVAL, as in \
             26/16 [default: auto]");
    target: Target = Target::Generic,
        flag("target", "TARGET", Speed,
            "Design the unit for this family of devices. You may also describe your own device in \
             FILE.toml, or give standard cells as a liberty file, FILE.lib [default: generic]")
        .set_by(|options, text| text.parse().map(|target| options.target = target))
        .printed_by(|options| Some(Setting::Text(options.target.spelling())));
    max_dsps: Option<u32> = None,
        flag("max-dsps", "N", Speed,
            "Use at most N hardware multipliers (DSP blocks), and build any other products from \
             logic [default: no limit]");
    max_brams: Option<u32> = None,
        flag("max-brams", "N", Speed,
            "Use at most N block RAMs, and shrink any other tables or build them from logic \
             [default: no limit]");

    // What surrounds the arithmetic.
    lanes: u32 = 1,
        flag("lanes", "N", Speed,
            "Do N operations side by side, with one handshake for all of them [default: 1]")
        .within(1..=64)
        .listed_if(|options| options.lanes != 1).only_surrounds();
    interface: Interface = Interface::Valid,
        flag("interface", "KIND", Ports,
            "Choose the handshake. 'valid' marks each operation and each result, and a result \
             cannot wait. 'stream' adds ready signals and a flush. 'axis' is AXI4-Stream \
             [default: valid, or axis for softmax and the norms]")
        .only_surrounds()
        .set_by(|options, text| Interface::parse("interface", text)
            .map(|kind| (options.interface, options.interface_is_given) = (kind, Given(true))));
    /// A row unit has AXI4-Stream with `tlast`, and refuses to be given anything else.
    interface_is_given: Given = Given(false);
    tlast_is_given: Given = Given(false);
    clock_enable: bool = false,
        flag("ce", "BOOL", Ports,
            "Add a clock enable, which stops the unit while it is low [default: false]")
        .only_surrounds();
    tag_bits: u32 = 0,
        flag("tag-bits", "N", Ports,
            "Add a tag of N bits, which enters with each operation and leaves with its result \
             [default: 0]")
        .within(0..=64).only_surrounds();
    tlast: bool = false,
        flag("tlast", "BOOL", Ports,
            "Carry tlast from the input to the output. This needs --interface axis or an AMD \
             adapter [default: false]")
        .only_surrounds()
        .set_by(|options, text| bool::parse("tlast", text)
            .map(|has| (options.tlast, options.tlast_is_given) = (has, Given(true))));
    /// `None` leaves it to the interface; see [`Options::reset_style`].
    reset: Option<Reset> = None,
        flag("reset", "STYLE", Ports,
            "Make the reset synchronous or asynchronous, and active high or low [default: \
             sync-high, or sync-low with --interface axis]")
        .only_surrounds();
    timescale: Option<Timescale> = None,
        flag("timescale", "T", Files,
            "Begin the Verilog with this `timescale directive, as in 1ns/1ps [default: none]")
        .only_surrounds();
    language: Language = Language::Verilog,
        flag("language", "LANGUAGE", Files,
            "Write the module and its test bench in this language [default: verilog]")
        .only_surrounds();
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
