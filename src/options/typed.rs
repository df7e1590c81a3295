//! The options, set by type.

use super::values::*;
use super::{NumberFormat, Options};
use crate::Error;
use quorad_hdl::{Multiplier, Rounding, Speed};
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

/// Each of these does what [`Options::with`] does for the option that it names. Limits and
/// conflicts are checked when the unit is generated.
///
/// ```
/// use quorad::{AccuracyLevel, NumberFormat, Opcode, Options, TargetFamily};
///
/// let options = Options::default()
///     .with_op(Opcode::Rsqrt)
///     .with_format(NumberFormat::BFLOAT16)
///     .with_accuracy(AccuracyLevel::Faithful)
///     .with_target(TargetFamily::Ecp5);
/// assert_eq!(options, "--op rsqrt --format bf16 --accuracy faithful --target ecp5".parse()?);
/// # Ok::<(), quorad::Error>(())
/// ```
impl Options {
    /// `--op`
    #[must_use]
    pub fn with_op(self, op: Opcode) -> Self {
        self.changed("op", |own| own.set_ops(vec![op.inner()]))
    }

    /// `--op`, for one unit that does several.
    #[must_use]
    pub fn with_ops(self, ops: impl IntoIterator<Item = Opcode>) -> Self {
        self.changed("op", |own| own.set_ops(ops.into_iter().map(Opcode::inner).collect()))
    }

    /// `--function`, as in `with_function("log(1+exp(x))")`. Fails if that is not a formula.
    pub fn with_function(self, formula: &str) -> Result<Self, Error> {
        self.with("function", formula)
    }

    /// `--format`
    #[must_use]
    pub fn with_format(self, format: NumberFormat) -> Self {
        self.changed("format", |own| own.formats = vec![format.0])
    }

    /// `--format`, for one unit that takes several.
    #[must_use]
    pub fn with_formats(self, formats: impl IntoIterator<Item = NumberFormat>) -> Self {
        self.changed("format", |own| {
            own.formats = formats.into_iter().map(|format| format.0).collect()
        })
    }

    /// `--b-format`
    #[must_use]
    pub fn with_b_format(self, format: NumberFormat) -> Self {
        self.changed("b-format", |own| own.b_format = Some(format.0))
    }

    /// `--out-format`
    #[must_use]
    pub fn with_out_format(self, format: NumberFormat) -> Self {
        self.changed("out-format", |own| own.out_format = Some(format.0))
    }

    /// `--range LO:<HI`, as in `with_range(1.0..1.5)`. Each bound is the decimal that it prints as,
    /// so a string can give more digits. Fails if one is not a number, or the range is empty.
    pub fn with_range(self, range: Range<impl Display>) -> Result<Self, Error> {
        self.with("range", format!("{}:<{}", range.start, range.end))
    }

    /// `--range LO:HI`, which holds both its ends, as in `with_closed_range(-20.0..=0.0)`.
    pub fn with_closed_range(self, range: RangeInclusive<impl Display>) -> Result<Self, Error> {
        self.with("range", format!("{}:{}", range.start(), range.end()))
    }

    /// `--accuracy`
    #[must_use]
    pub fn with_accuracy(self, accuracy: AccuracyLevel) -> Self {
        self.changed("accuracy", |own| own.set_accuracy(accuracy.inner()))
    }

    /// `--abs-error`
    #[must_use]
    pub fn with_abs_error(self, bits: u32) -> Self {
        self.changed("abs-error", |own| own.abs_error = Some(bits))
    }

    /// `--rounding`, in one mode.
    #[must_use]
    pub fn with_rounding(self, mode: RoundingMode) -> Self {
        self.changed("rounding", |own| own.rounding = Rounding::Static(mode.inner()))
    }

    /// `--rounding dynamic`: the mode is an input.
    #[must_use]
    pub fn with_dynamic_rounding(self) -> Self {
        self.changed("rounding", |own| own.rounding = Rounding::Dynamic)
    }

    /// `--subnormals`
    #[must_use]
    pub fn with_subnormals(self, mode: SubnormalMode) -> Self {
        self.changed("subnormals", |own| own.subnormals = mode.inner())
    }

    /// `--saturate`
    #[must_use]
    pub fn with_saturation(self) -> Self {
        self.changed("saturate", |own| own.saturate = true)
    }

    /// `--no-flags`
    #[must_use]
    pub fn without_flags(self) -> Self {
        self.changed("no-flags", |own| own.no_flags = true)
    }

    /// `--flags`
    #[must_use]
    pub fn with_flags(self) -> Self {
        self.changed("flags", |own| own.flags = true)
    }

    /// `--remainder`
    #[must_use]
    pub fn with_remainder(self) -> Self {
        self.changed("remainder", |own| own.remainder = true)
    }

    /// `--method`
    #[must_use]
    pub fn with_method(self, method: MethodKind) -> Self {
        self.changed("method", |own| own.method = method.inner())
    }

    /// `--seed`
    #[must_use]
    pub fn with_seed(self, seed: SeedKind) -> Self {
        self.changed("seed", |own| own.seed = Some(seed.inner()))
    }

    /// `--seed-bits`
    #[must_use]
    pub fn with_seed_bits(self, bits: u32) -> Self {
        self.changed("seed-bits", |own| own.seed_bits = Some(bits))
    }

    /// `--iterations`
    #[must_use]
    pub fn with_iterations(self, steps: u32) -> Self {
        self.changed("iterations", |own| own.iterations = Some(steps))
    }

    /// `--segments`
    #[must_use]
    pub fn with_segments(self, segments: SegmentKind) -> Self {
        self.changed("segments", |own| own.segments = segments.inner())
    }

    /// `--radix`
    #[must_use]
    pub fn with_radix(self, radix: u32) -> Self {
        self.changed("radix", |own| own.radix = Some(radix))
    }

    /// `--optimize`
    #[must_use]
    pub fn with_optimize(self, goal: OptimizeFor) -> Self {
        self.changed("optimize", |own| own.optimize = goal.inner())
    }

    /// `--arch`
    #[must_use]
    pub fn with_arch(self, arch: Architecture) -> Self {
        self.changed("arch", |own| own.arch = arch.inner())
    }

    /// `--multiplier`
    #[must_use]
    pub fn with_multiplier(self, width: u32, height: u32, stages: u32) -> Self {
        self.changed("multiplier", |own| {
            own.multiplier = Some(Multiplier { width, height, stages })
        })
    }

    /// `--bits-per-cycle`
    #[must_use]
    pub fn with_bits_per_cycle(self, bits: u32) -> Self {
        self.changed("bits-per-cycle", |own| own.bits_per_cycle = Some(bits))
    }

    /// `--latency`, in place of any `--mhz`.
    #[must_use]
    pub fn with_latency(self, cycles: u32) -> Self {
        self.changed("latency", |own| own.speed = Speed::Latency(cycles))
    }

    /// `--mhz`, in place of any `--latency`.
    #[must_use]
    pub fn with_mhz(self, mhz: f64) -> Self {
        self.changed("mhz", |own| own.speed = Speed::Mhz(mhz))
    }

    /// `--target`
    #[must_use]
    pub fn with_target(self, target: TargetFamily) -> Self {
        self.changed("target", |own| own.target = target.inner())
    }

    /// `--max-dsps`
    #[must_use]
    pub fn with_max_dsps(self, most: u32) -> Self {
        self.changed("max-dsps", |own| own.max_dsps = Some(most))
    }

    /// `--max-brams`
    #[must_use]
    pub fn with_max_brams(self, most: u32) -> Self {
        self.changed("max-brams", |own| own.max_brams = Some(most))
    }

    /// `--interface`
    #[must_use]
    pub fn with_interface(self, interface: InterfaceKind) -> Self {
        self.changed("interface", |own| own.interface = interface.inner())
    }

    /// `--ce`
    #[must_use]
    pub fn with_clock_enable(self) -> Self {
        self.changed("ce", |own| own.clock_enable = true)
    }

    /// `--tag-bits`
    #[must_use]
    pub fn with_tag_bits(self, bits: u32) -> Self {
        self.changed("tag-bits", |own| own.tag_bits = bits)
    }

    /// `--tlast`
    #[must_use]
    pub fn with_tlast(self) -> Self {
        self.changed("tlast", |own| own.tlast = true)
    }

    /// `--reset`
    #[must_use]
    pub fn with_reset(self, style: ResetStyle) -> Self {
        self.changed("reset", |own| own.reset = Some(style.inner()))
    }

    /// `--nan-box`
    #[must_use]
    pub fn with_nan_boxing(self) -> Self {
        self.changed("nan-box", |own| own.nan_box = true)
    }

    /// `--language`
    #[must_use]
    pub fn with_language(self, language: OutputLanguage) -> Self {
        self.changed("language", |own| own.language = language.inner())
    }

    /// `--adapter`. It sets the options that the adapter needs, so change any others after it.
    #[must_use]
    pub fn with_adapter(self, kind: AdapterKind) -> Self {
        self.changed("adapter", |own| own.set_adapter(Some(kind.inner())))
    }

    fn changed(mut self, key: &str, change: impl FnOnce(&mut quorad_hdl::Options)) -> Self {
        let mut options = self.0.options.clone();
        change(&mut options);
        self.0.replace(key, options);
        self
    }
}
