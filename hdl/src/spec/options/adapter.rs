//! Says which options each adapter requires of the unit inside it, and sets and checks them.
//!
//! An *adapter* is a wrapper that gives a unit the ports of an existing design: the divider of
//! CVFPU, PicoRV32's coprocessor port (PCPI), or AMD's Floating-Point Operator. `emit/adapter/`
//! writes the adapters themselves. `require_unchanged_by(cause, fix)` refuses the options if `fix`
//! would change them.

use super::table::are_rivals;
use crate::spec::{
    Adapter, Arch, Conflict, Format, Mode, Operation, Options, Rounding, Subnormals, require,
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

/// CVFPU needs IEEE-style floats with flags, and none of the ports that it has no use for.
fn check_cvfpu(options: &Options) -> Result<(), Conflict> {
    let (supported, others): (Vec<Format>, Vec<Format>) =
        options.formats.iter().partition(|format| format.has_infinity());
    let formats = if supported.is_empty() { vec![Format::BINARY32] } else { supported };
    require!(
        others.is_empty(),
        [options.with(|o| o.formats = formats)],
        "CVFPU's formats are floats with infinities and NaNs, and {} is not",
        others[0]
    );
    options.require_unchanged_by("in CVFPU, a result and its operands have one format", |o| {
        (o.b_format, o.out_format) = (None, None);
    })?;
    options.require_unchanged_by("CVFPU keeps its operands to no --range", |o| o.range = None)?;
    options
        .require_unchanged_by("CVFPU reads the flags of every result", |o| o.no_flags = false)?;
    let cause = "the cvfpu adapter does its own NaN-boxing, as CVFPU's vectors have none";
    options.require_unchanged_by(cause, |o| o.nan_box = false)?;
    let cause = "the cvfpu adapter keeps tags of any type, outside the unit";
    options.require_unchanged_by(cause, |o| o.tag_bits = 0)?;
    options.require_unchanged_by("CVFPU has no clock enable", |o| o.clock_enable = false)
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
/// channels for two operands and one result.
fn check_amd(options: &Options) -> Result<(), Conflict> {
    require!(
        options.operand_ports() <= 2 && options.result_count() == 1,
        [options.with(|o| o.adapter = None)],
        "the amd adapter has channels for two operands and one result"
    );
    let op = options.ops[0];
    let no_port = |what| format!("the amd adapter has no port to choose {what}");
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
        let cause = format!("the amd adapter flushes subnormals by default, and {op} keeps them");
        options.require_unchanged_by(&cause, |o| o.subnormals = Subnormals::Keep)?;
    }
    Ok(())
}

impl Adapter {
    /// The dividers of CVFPU. The first has only binary32, and no ports for formats or vectors.
    pub const CVFPU_MODULES: [&str; 3] =
        ["fpnew_divsqrt_th_32", "fpnew_divsqrt_multi", "fpnew_divsqrt_th_64_multi"];

    /// The modules that it may write around the module `unit`, each in a file of that name.
    pub fn modules(self, unit: &str) -> Vec<String> {
        match self {
            Self::Cvfpu => Self::CVFPU_MODULES.map(str::to_owned).into(),
            Self::Pcpi | Self::Amd => vec![format!("{unit}_{self}")],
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

    /// Whether the unit replaces CVFPU's divider on a chip. A multiplier is large there, so a loop is
    /// preferred.
    pub(super) fn is_for_cvfpu_chip(&self) -> bool {
        self.adapter == Some(Adapter::Cvfpu) && self.target.has_gates()
    }

    /// The cycles of a division in the design that the unit replaces, if it should take fewer. CVFPU's
    /// divider of binary32 takes 18, and that of binary64 takes 20.
    pub fn cycles_to_beat(&self) -> Option<u32> {
        let is_wide = self.formats.iter().any(|format| format.width() > Format::BINARY32.width());
        self.is_for_cvfpu_chip().then_some(if is_wide { 20 } else { 18 })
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
