//! Says which options each adapter requires of the unit inside it, and sets and checks them.
//!
//! An *adapter* is a wrapper that gives a unit the ports of an existing design: the divider of
//! CVFPU or of Berkeley HardFloat, PicoRV32's coprocessor port (PCPI), or AMD's Floating-Point
//! Operator. `emit/adapter/` writes the adapters themselves. `require_unchanged_by(cause, fix)`
//! refuses the options if `fix` would change them.

use super::table::are_rivals;
use crate::spec::{
    Adapter, Arch, Conflict, Format, Mode, Operation, Options, Reset, Rounding, Subnormals, require,
};

/// What one adapter asks. Options are given by key and value, as in a config file.
struct Requirements {
    /// The adapter works with no other value of these options.
    needs: &'static [(&'static str, &'static str)],
    /// These values suit the adapter, and it sets them unless the user gives others.
    prefers: &'static [(&'static str, &'static str)],
    /// Checks any further conditions.
    check: fn(&Options) -> Result<(), Conflict>,
}

/// Checks a unit that replaces the divider of the floating-point unit `host`. It must take any operands
/// of those formats that the host `supports`, and give flags. `formats` describes those formats.
fn check_ieee_divider(
    options: &Options,
    host: &str,
    (supports, formats): (fn(Format) -> bool, &str),
) -> Result<(), Conflict> {
    let (supported, others): (Vec<Format>, Vec<Format>) =
        options.formats.iter().partition(|&&format| supports(format));
    let supported = if supported.is_empty() { vec![Format::BINARY32] } else { supported };
    require!(
        others.is_empty(),
        [options.with(|o| o.formats = supported)],
        "{host}'s formats are {formats}, and {} is not",
        others[0]
    );
    let only = |cause: String, fix: fn(&mut Options)| options.require_unchanged_by(&cause, fix);
    only(format!("in {host}, a result and its operands have one format"), |o| {
        (o.b_format, o.out_format) = (None, None);
    })?;
    only(format!("{host}'s operands can be any numbers, so there is no --range"), |o| {
        o.range = None
    })?;
    only(format!("{host} reads the flags of every result"), |o| o.no_flags = false)?;
    only(format!("{host} has no clock enable"), |o| o.clock_enable = false)
}

fn check_cvfpu(options: &Options) -> Result<(), Conflict> {
    let formats = "floats with infinities and NaNs";
    check_ieee_divider(options, "CVFPU", (Format::has_infinity, formats))?;
    let cause = "the cvfpu adapter does its own NaN-boxing, as CVFPU's vectors have none";
    options.require_unchanged_by(cause, |o| o.nan_box = false)?;
    let cause = "the cvfpu adapter keeps tags of any type, outside the unit";
    options.require_unchanged_by(cause, |o| o.tag_bits = 0)
}

/// HardFloat's recoded exponent has one more bit than IEEE 754's, which must be enough to normalize
/// every subnormal number. With at least 4 exponent bits, no root of such a format is tiny. A quotient
/// is tiny before rounding only if it is so afterwards, so the adapter can ignore HardFloat's choice
/// between those two rules.
fn is_recodable(format: Format) -> bool {
    let Format::Float(float) = format else { return false };
    format.has_infinity()
        && float.exponent_bits >= 4
        && (2..=(1 << (float.exponent_bits - 2)) + 2).contains(&float.fraction_bits)
}

fn check_hardfloat(options: &Options) -> Result<(), Conflict> {
    let formats =
        "floats with infinities, E >= 4 exponent bits and from 2 to 2^(E-2) + 2 fraction bits";
    check_ieee_divider(options, "HardFloat", (is_recodable, formats))?;
    let cause = "a module that Chisel generates has one format, so generate an adapter for each";
    let has_parameters = options.adapter == Some(Adapter::Hardfloat);
    options.require_unchanged_by(cause, |o| {
        if !has_parameters {
            o.formats.truncate(1);
        }
    })
}

/// PicoRV32 needs exactly div and rem, on s32 and u32, in either order.
fn check_pcpi(options: &Options) -> Result<(), Conflict> {
    fn is_pair<T: PartialEq>(list: &[T], pair: &[T; 2]) -> bool {
        list.len() == 2 && pair.iter().all(|item| list.contains(item))
    }
    let ops = [Operation::DIV, Operation::REM];
    require!(
        is_pair(&options.ops, &ops),
        [options.with(|o| o.set_ops(ops.into()))],
        "the pcpi adapter is for RV32M's quotients and remainders"
    );
    let formats = [true, false].map(|signed| Format::integer(signed, 32));
    require!(
        is_pair(&options.formats, &formats) && options.b_format.is_none(),
        [options.with(|o| (o.formats, o.b_format) = (formats.into(), None))],
        "the pcpi adapter divides signed and unsigned integers of 32 bits"
    );
    options.require_unchanged_by("the pcpi adapter gives its unit any divisor", |o| o.range = None)
}

/// AMD's operator does one operation, on one format, in one rounding mode. The adapter has
/// channels for up to three operands and one result.
fn check_amd(options: &Options) -> Result<(), Conflict> {
    require!(
        options.operand_ports() <= 3 && options.result_count() == 1,
        [options.with(|o| o.adapter = None)],
        "AMD's operator has channels for three operands and one result"
    );
    let op = options.ops[0];
    let no_port = |what| format!("an adapter for AMD's operator has no port to choose {what}");
    if options.ops.len() > 1 {
        options.require_unchanged_by(&no_port("an operation"), |o| o.set_ops(vec![op]))?;
    }
    options.require_unchanged_by(&no_port("a format"), |o| o.formats.truncate(1))?;
    if options.rounding == Rounding::Dynamic {
        options.require_unchanged_by(&no_port("a rounding mode"), |o| {
            o.rounding = Rounding::Static(Mode::Rne)
        })?;
    }
    if op.is_instruction() {
        let cause = format!("AMD's operator flushes subnormals, and {op} keeps them");
        options.require_unchanged_by(&cause, |o| o.subnormals = Subnormals::Keep)?;
    }
    Ok(())
}

/// In its non-blocking mode, AMD's operator has no reset unless one is asked for.
fn check_amd_nonblocking(options: &Options) -> Result<(), Conflict> {
    check_amd(options)?;
    let cause = "the reset of AMD's operator, if it has one, is synchronous and active low";
    options.require_unchanged_by(cause, |o| o.reset = o.reset.and(Some(Reset::SyncLow)))
}

/// What both HardFloat adapters need. They take one operation at a time, and never stall its result.
const HARDFLOAT_NEEDS: &[(&str, &str)] = &[
    ("op", "div,sqrt"),
    ("accuracy", "correct"),
    ("rounding", "dynamic"),
    ("subnormals", "keep"),
    ("saturate", "false"),
    ("interface", "valid"),
    ("nan-box", "false"),
    ("tag-bits", "0"),
    ("tlast", "false"),
];

impl Adapter {
    /// The dividers of CVFPU. The first has only binary32, and no ports for formats or vectors.
    pub const CVFPU_MODULES: [&str; 3] =
        ["fpnew_divsqrt_th_32", "fpnew_divsqrt_multi", "fpnew_divsqrt_th_64_multi"];

    /// Whether its module has the name that the user gave, so that it can replace a module of that name.
    pub fn takes_the_name(self) -> bool {
        matches!(self, Self::AmdNonblocking | Self::Hardfloat | Self::HardfloatChisel)
    }

    /// The modules that it may write for a unit that the user called `name`, each in a file of its own.
    pub fn modules(self, name: &str) -> Vec<String> {
        match self {
            Self::Cvfpu => Self::CVFPU_MODULES.map(str::to_owned).into(),
            _ if self.takes_the_name() => vec![name.to_owned()],
            _ => vec![format!("{name}_{self}")],
        }
    }

    fn requirements(self) -> Requirements {
        match self {
            Self::Cvfpu => Requirements {
                needs: &[
                    ("op", "div,sqrt"),
                    ("accuracy", "correct"),
                    ("rounding", "dynamic"),
                    ("interface", "stream"),
                    // CV32E40P stops its FPU's clock during reset, so the reset must work without
                    // a clock.
                    ("reset", "async-low"),
                ],
                prefers: &[("format", "binary32"), ("arch", "shared")],
                check: check_cvfpu,
            },
            Self::Pcpi => Requirements {
                // The processor always takes a result at once, and has no inputs for tags or flags.
                needs: &[
                    ("interface", "valid"),
                    ("reset", "sync-low"),
                    ("ce", "false"),
                    ("tag-bits", "0"),
                    ("tlast", "false"),
                    ("flags", "false"),
                    ("remainder", "false"),
                ],
                prefers: &[("op", "div,rem"), ("format", "s32,u32"), ("arch", "iterative")],
                check: check_pcpi,
            },
            Self::Amd => Requirements {
                needs: &[("interface", "axis"), ("reset", "sync-low"), ("remainder", "false")],
                // AMD's operator has no subnormal numbers.
                prefers: &[("subnormals", "flush"), ("tlast", "true")],
                check: check_amd,
            },
            // A pipeline's results do not depend on its registers' first values, so it needs no reset.
            Self::AmdNonblocking => Requirements {
                needs: &[("interface", "valid"), ("arch", "pipelined"), ("remainder", "false")],
                prefers: &[("subnormals", "flush")],
                check: check_amd_nonblocking,
            },
            Self::Hardfloat => Requirements {
                needs: HARDFLOAT_NEEDS,
                prefers: &[("format", "binary32"), ("arch", "iterative"), ("reset", "async-low")],
                check: check_hardfloat,
            },
            Self::HardfloatChisel => Requirements {
                needs: HARDFLOAT_NEEDS,
                prefers: &[("format", "binary32"), ("arch", "iterative")],
                check: check_hardfloat,
            },
        }
    }
}

impl Options {
    /// Sets the adapter. If that changes it, this also sets the options that the adapter needs. It
    /// sets those that the adapter prefers too, unless `given`, the keys that the user set, has the
    /// same key or one that excludes it.
    pub fn set_adapter(&mut self, adapter: Option<Adapter>, given: &[String]) {
        let is_new = std::mem::replace(&mut self.adapter, adapter) != adapter;
        let Some(adapter) = adapter.filter(|_| is_new) else { return };
        let Requirements { needs, prefers, .. } = adapter.requirements();
        let is_given = |key| given.iter().any(|other| other == key || are_rivals(key, other));
        let prefers = prefers.iter().filter(|&&(key, _)| !is_given(key));
        for setting @ (key, _) in needs.iter().chain(prefers) {
            self.apply_setting(setting);
            if *key == "arch" {
                self.set_arch(self.arch, true);
            }
        }
    }

    /// The name of the unit's own module, if the user calls the unit `name`. An adapter may take that name
    /// for its wrapper.
    pub fn unit_module(&self, name: &str) -> String {
        let is_taken = self.adapter.is_some_and(Adapter::takes_the_name);
        if is_taken { format!("{name}_unit") } else { name.to_owned() }
    }

    /// The name of the module that the adapter replaces, if that is the same in most designs.
    pub(super) fn replaced_module(&self) -> Option<String> {
        match (self.adapter?, self.formats.first()?) {
            (Adapter::Hardfloat, _) => Some("divSqrtRecFN_small".to_owned()),
            // "FM" is HardFloat's own spelling.
            (Adapter::HardfloatChisel, Format::Float(float)) => {
                let (exponent, significand) = (float.exponent_bits, float.fraction_bits + 1);
                Some(format!("DivSqrtRecFM_small_e{exponent}_s{significand}"))
            }
            _ => None,
        }
    }

    /// Whether the unit replaces AMD's exponential or logarithm. Those have flags, though they are not
    /// correctly rounded.
    pub fn replaces_amd_function(&self) -> bool {
        matches!(self.adapter, Some(Adapter::Amd | Adapter::AmdNonblocking))
            && matches!(self.ops[..], [Operation::EXP | Operation::LOG])
    }

    /// Whether the unit replaces CVFPU's divider on a chip. A multiplier is large there, so a loop is
    /// preferred.
    pub(super) fn is_for_cvfpu_chip(&self) -> bool {
        self.adapter == Some(Adapter::Cvfpu) && self.target.has_gates()
    }

    /// The unit should take fewer cycles than this, to be quicker than the divider that it replaces.
    /// CVFPU's takes 18 for binary32, and 20 for binary64. HardFloat's takes at least one for each bit of
    /// the significand, and the adapter spends two of those.
    pub fn cycles_to_beat(&self) -> Option<u32> {
        let fraction_bits =
            self.formats.iter().map(|format| format.normalized_fraction_bits()).max()?;
        match self.adapter? {
            Adapter::Hardfloat | Adapter::HardfloatChisel => Some(fraction_bits - 1),
            _ if !self.is_for_cvfpu_chip() => None,
            _ if self.formats.iter().any(|it| it.width() > Format::BINARY32.width()) => Some(20),
            _ => Some(18),
        }
    }

    /// Settles an architecture that the adapter prefers, now that the target is known. Any option that
    /// only a shared unit has keeps that.
    pub(super) fn with_preferred_arch(mut self) -> Self {
        let is_open =
            self.arch_is_preferred.0 && self.arch == Arch::Shared && self.multiplier.is_none();
        if is_open && self.is_for_cvfpu_chip() && self.with_any_method() == self {
            self.set_arch(Arch::Iterative, false);
        }
        self
    }

    fn apply_setting(&mut self, (key, value): &(&str, &str)) {
        self.set(key, value).expect("an adapter's settings are valid");
    }

    /// Refuses options that the adapter, if there is one, cannot wrap.
    pub(crate) fn check_adapter(&self) -> Result<(), Conflict> {
        let Some(adapter) = self.adapter else { return Ok(()) };
        let cause = format!("the {adapter} adapter has ports for one operation at a time");
        self.require_unchanged_by(&cause, |o| o.lanes = 1)?;
        let Requirements { needs, check, .. } = adapter.requirements();
        for need @ (key, value) in needs {
            let cause = format!("the {adapter} adapter needs {key} to be {value}");
            self.require_unchanged_by(&cause, |o| o.apply_setting(need))?;
        }
        check(self)
    }
}
