//! Lets several formats share one *core*, the logic that computes the significand. Each operand is
//! widened to the core's precision, and each format's result is rounded from the core's result.
//!
//! Nothing is rounded twice. The core says whether the exact result is below, at or above its own,
//! and the dropped bits then tell the same for a shorter result. A faithful result stays faithful
//! when it is truncated.

use super::pack::{Denormalized, pack, pack_float};
use super::packed::Packed;
use super::spec::{RangeRule, RoundingSpec};
use super::unpack::unpack;
use crate::build::{Sum, Wire, last_selected};
use crate::datapath::real::{Real, Significand};
use crate::spec::{Format, Options};
use itertools::Itertools;
use quorad_tables::{Dyadic, Interval};

/// The rounding spec that the core must meet, and the spec of each format that it serves.
#[derive(Clone)]
pub struct RoundingSpecs {
    pub core: RoundingSpec,
    pub formats: Vec<RoundingSpec>,
}

impl RoundingSpecs {
    /// Returns the specs of one core that serves every format of a unit. `rules` has the range
    /// rule of each operation.
    pub fn new(options: &Options, rules: &[&dyn RangeRule]) -> Self {
        let specs = options.formats.iter().map(|&format| RoundingSpec::new(options, format, rules));
        Self::common(specs.collect(), rules, |_| true)
    }

    /// Returns the specs of one core that serves all of `formats`. Only those for which
    /// `needs_core` holds set the core's precision. The others always saturate, so their
    /// significands do not matter.
    pub fn common(
        mut formats: Vec<RoundingSpec>,
        rules: &[&dyn RangeRule],
        needs_core: impl Fn(Format) -> bool,
    ) -> Self {
        if let [only] = &formats[..] {
            return Self::of(only);
        }
        let mut served =
            formats.iter().filter(|spec| needs_core(spec.format)).cloned().collect_vec();
        if served.is_empty() {
            served.push(formats[0].clone());
        }
        Self { core: RoundingSpec::common(&served, &mut formats, rules), formats }
    }

    /// The specs of a core that serves one format.
    pub fn of(spec: &RoundingSpec) -> Self {
        Self { core: spec.clone(), formats: vec![spec.clone()] }
    }

    /// Unpacks `bits` in the format that the one-hot wires `asked` select, and widens the number to
    /// the core's precision. `--range` and `--b-format` apply to every operand but a dividend.
    pub(super) fn unpack<'g>(
        &self,
        port: &str,
        bits: Wire<'g>,
        asked: &[Wire<'g>],
        is_dividend: bool,
    ) -> Real<'g> {
        let read = |name: &str, spec: &RoundingSpec| match is_dividend {
            true => unpack(name, bits, spec.format, spec.subnormals, None),
            false => unpack(name, bits, spec.divisor, spec.subnormals, spec.promise),
        };
        let fraction_bits = match is_dividend {
            true => self.core.format.normalized_fraction_bits(),
            false => self.core.operand_bits(),
        };
        self.in_asked_format(port, asked, fraction_bits, read)
    }

    /// Returns the number that `read` unpacks in the format that the one-hot wires `asked` select. If
    /// there are several formats, its fraction is cut or padded to `fraction_bits`.
    pub fn in_asked_format<'g>(
        &self,
        port: &str,
        asked: &[Wire<'g>],
        fraction_bits: u32,
        read: impl Fn(&str, &RoundingSpec) -> Real<'g>,
    ) -> Real<'g> {
        if let [only] = &self.formats[..] {
            return read(port, only);
        }
        // Unpack the bits in every format, and bring the numbers to one bias and one precision.
        let operands = self
            .formats
            .iter()
            .map(|spec| read(&format!("{}_{port}", spec.format.identifier()), spec));
        let operands = operands.collect_vec();
        let bias = operands.iter().map(|operand| operand.bias).max().unwrap_or(0);
        let widened = operands.into_iter().map(|operand| {
            let significand = Significand::one_point(operand.fraction().top(fraction_bits));
            Real::new(
                operand.class,
                (operand.true_exponent().plus(bias).exact(), bias),
                significand,
            )
        });
        let choose = |asked, high, low| Real::choose(asked, &high, &low);
        let chosen = last_selected(asked.iter().copied().zip(widened), choose);
        chosen.expect("a unit has a format").named(port)
    }

    /// Rounds and encodes the core's `result` in the format that the one-hot wires `asked` select.
    /// `shifted` is given if the results are floats, and a subnormal one is in place already.
    pub fn pack<'g>(
        &self,
        result: &Real<'g>,
        shifted: Option<Denormalized<'g>>,
        mode: Option<Wire<'g>>,
        asked: &[Wire<'g>],
    ) -> Packed<'g> {
        let core = &self.core;
        let pack = |result: &Real<'g>, mode, spec: &RoundingSpec| match spec.result {
            // Among several formats, some may have no subnormal result.
            Format::Float(float) => {
                pack_float(result, shifted.filter(|_| spec.shifts()), mode, float, spec)
            }
            Format::Fixed(_) => pack(result, mode, spec),
        };
        // A lone fixed-point format needs no normalized significand.
        if self.formats.len() == 1 && !core.result.is_float() {
            return pack(result, mode, core);
        }
        let result = result.normalized(core.bits, core.bias(), core.exponents());
        // If every result has the same float format, one rounder serves them all.
        if self.formats.iter().all(|spec| spec.result == core.result && core.result.is_float()) {
            return pack(&result, mode, core);
        }
        let packed = self.formats.iter().map(|spec| {
            let build = || pack(&self.narrowed(&result, spec), mode, spec);
            result.circuit().scoped(Some(&spec.format.identifier()), build)
        });
        Packed::one_of(&asked.iter().copied().zip(packed).collect_vec())
    }

    /// Returns the core's result with the exponent bias of one format, truncated to that format's
    /// fraction bits and a guard bit.
    fn narrowed<'g>(&self, result: &Real<'g>, spec: &RoundingSpec) -> Real<'g> {
        let exponent = Sum::of(&result.exponent).plus(spec.bias() - result.bias);
        let exponent = exponent.assume_range(&spec.exponents().biased(spec.bias())).exact();
        let (wide, fraction) = (&result.significand, result.fraction().top(self.core.bits + 1));
        let lost = fraction.resized(self.core.bits.saturating_sub(spec.bits)).any();
        // If truncation drops a set bit, what is left is below the exact value, and so is inexact
        // and no longer too high.
        let over = (wide.over & !lost.named("beyond_guard")).named("narrowed_too_high");
        let significand = Significand::carrying(wide.is_two(), fraction.top(spec.bits + 1))
            .with_remainder(over, (wide.inexact | lost).named("narrowed_not_exact"));
        Real::new(result.class, (exponent.named("exponent"), spec.bias()), significand)
    }

    /// Converts an `error` in the core's ulps to the ulps of one format, and adds the error of
    /// truncating to that format.
    pub fn narrowed_error(&self, error: &Interval, spec: &RoundingSpec) -> Interval {
        let shift = -(self.core.bits.saturating_sub(spec.bits) as i32);
        error.scaled(shift) + Interval::new(Dyadic::pow2(shift) - Dyadic::one(), Dyadic::zero())
    }
}
