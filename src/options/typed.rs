//! Defines the library's typed setters of `Options`, such as `with_latency(12)`. Most are rows of a
//! macro, and print their value as text for `Options::with` to parse. So a setter always means the
//! same as the flag that it names.

use super::values::*;
use super::{NumberFormat, Options};
use crate::Error;
use quorad_hdl::{ByPort, Choice, MultiplierSize};
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

/// Defines a setter from each row `name(parameters): "key" = value;`. It passes the value on as
/// text.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($($parameter:ident: $type:ty),*): $key:literal = $value:expr;)+) => {$(
        #[doc = concat!("Sets `--", $key, "`.")]
        $(#[$doc])*
        #[must_use]
        pub fn $name(self, $($parameter: $type),*) -> Self {
            self.with($key, $value).expect("a typed value prints as valid text")
        }
    )+};
}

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
    setters! {
        with_op(op: Opcode): "op" = op.inner();
        with_format(format: NumberFormat): "format" = format;
        with_b_format(format: NumberFormat): "b-format" = format;
        with_out_format(format: NumberFormat): "out-format" = format;
        with_accuracy(accuracy: AccuracyLevel): "accuracy" = accuracy.inner();
        with_abs_error(bits: u32): "abs-error" = bits;
        /// Every result is rounded in this one mode.
        with_rounding(mode: RoundingMode): "rounding" = mode.inner();
        /// The value is `dynamic`, so the unit reads the rounding mode from an input port.
        with_dynamic_rounding(): "rounding" = "dynamic";
        with_subnormals(mode: SubnormalMode): "subnormals" = mode.inner();
        with_saturation(): "saturate" = true;
        with_nan_boxing(): "nan-box" = true;
        without_flags(): "no-flags" = true;
        with_flags(): "flags" = true;
        with_remainder(): "remainder" = true;
        with_method(method: MethodKind): "method" = method.inner();
        with_seed(seed: SeedKind): "seed" = seed.inner().name();
        with_seed_bits(bits: u32): "seed-bits" = bits;
        with_iterations(steps: u32): "iterations" = steps;
        with_segments(segments: SegmentKind): "segments" = segments.inner().name();
        with_radix(radix: u32): "radix" = radix;
        with_optimize(goal: OptimizeFor): "optimize" = goal.inner();
        with_arch(arch: Architecture): "arch" = arch.inner();
        with_multiplier(width: u32, height: u32, stages: u32): "multiplier" = MultiplierSize { width, height, stages };
        with_bits_per_cycle(bits: u32): "bits-per-cycle" = bits;
        with_early_out(): "early-out" = true;
        /// This clears any `--mhz`, since the two are mutually exclusive.
        with_latency(cycles: u32): "latency" = cycles;
        /// This clears any `--latency`, since the two are mutually exclusive.
        with_mhz(mhz: f64): "mhz" = mhz;
        with_target(target: TargetFamily): "target" = target.inner();
        with_max_dsps(most: u32): "max-dsps" = most;
        with_max_brams(most: u32): "max-brams" = most;
        with_row(elements: u32): "row" = elements;
        with_lanes(count: u32): "lanes" = count;
        with_interface(interface: InterfaceKind): "interface" = interface.inner();
        with_clock_enable(): "ce" = true;
        with_tag_bits(bits: u32): "tag-bits" = bits;
        with_tlast(): "tlast" = true;
        with_reset(style: ResetStyle): "reset" = style.inner();
        with_language(language: OutputLanguage): "language" = language.inner();
    }

    /// Sets `--op`, for one unit that does several.
    #[must_use]
    pub fn with_ops(self, ops: impl IntoIterator<Item = Opcode>) -> Self {
        self.edit("op", |options| options.set_ops(ops.into_iter().map(Opcode::inner).collect()))
    }

    /// Sets `--format`, for one unit that takes several.
    #[must_use]
    pub fn with_formats(self, formats: impl IntoIterator<Item = NumberFormat>) -> Self {
        let formats = formats.into_iter().map(|format| format.0).collect();
        self.edit("format", |options| options.formats = formats)
    }

    /// Sets `--adapter`, and with it the options that the adapter needs. Change any others after it.
    #[must_use]
    pub fn with_adapter(self, kind: AdapterKind) -> Self {
        self.edit("adapter", |options| options.set_adapter(Some(kind.inner()), &[]))
    }

    /// Sets `--function`, as in `with_function("log(1+exp(x))")`. Fails if that is not a formula.
    pub fn with_function(self, formula: &str) -> Result<Self, Error> {
        self.with("function", formula)
    }

    /// Sets `--epsilon` to the decimal that it prints as, as in `with_epsilon(1e-6)`. Fails if that is
    /// not a number, or is out of range.
    pub fn with_epsilon(self, epsilon: impl Display) -> Result<Self, Error> {
        self.with("epsilon", epsilon)
    }

    /// Sets `--range LO:<HI`, as in `with_range(1.0..1.5)`. Each bound is the decimal that it prints
    /// as, so a string can give more digits. Fails if one is not a number, or the range is empty.
    pub fn with_range(self, range: Range<impl Display>) -> Result<Self, Error> {
        self.with("range", format!("{}:<{}", range.start, range.end))
    }

    /// Sets `--range LO:HI`, which holds both its ends, as in `with_closed_range(-20.0..=0.0)`.
    pub fn with_closed_range(self, range: RangeInclusive<impl Display>) -> Result<Self, Error> {
        self.with("range", format!("{}:{}", range.start(), range.end()))
    }

    /// Sets the format of one input or result in `--port-format`, and keeps those of other ports.
    /// Fails if `port` cannot be a port's name.
    ///
    /// ```
    /// use quorad::{NumberFormat, Options};
    ///
    /// let options = Options::default()
    ///     .with_function("x * rsqrt(s)")?
    ///     .with_port_format("x", NumberFormat::BFLOAT16)?
    ///     .with_input_range("s", 1..=1000)?;
    /// let flags = "--function 'x * rsqrt(s)' --port-format x=bf16 --range s=1:1000";
    /// assert_eq!(options, flags.parse()?);
    /// # Ok::<(), quorad::Error>(())
    /// ```
    pub fn with_port_format(self, port: &str, format: NumberFormat) -> Result<Self, Error> {
        let formats = ByPort::with_entry(self.hardware.port_formats.clone(), port, format.0);
        self.with("port-format", formats)
    }

    /// Sets the range of one input in `--range`, with both its ends, and keeps the named ranges of
    /// other inputs. Fails as [`Self::with_range`] does, or if `input` cannot be a port's name.
    pub fn with_input_range(
        self,
        input: &str,
        range: RangeInclusive<impl Display>,
    ) -> Result<Self, Error> {
        let range = format!("{}:{}", range.start(), range.end()).parse()?;
        let ranges = ByPort::with_entry(self.hardware.range.clone(), input, range);
        self.with("range", ranges)
    }

    /// Sets the option `key` by editing the options directly, for a value that may have no text,
    /// such as an empty list. As any override does, it may drop the cycle counts that a manifest
    /// fixed.
    fn edit(mut self, key: &str, change: impl FnOnce(&mut quorad_hdl::Options)) -> Self {
        let before = self.hardware.clone();
        change(&mut self.hardware);
        self.after_override(key, &before)
    }
}
