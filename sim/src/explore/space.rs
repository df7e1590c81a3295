//! Lists the options that an exploration tries: each accuracy, with each method and architecture
//! that may suit it. An axis is an option that is varied. The user may pin an axis to a list of
//! values, which then override those chosen here.
//!
//! The rules of thumb here only say what is worth trying. The generator proves each unit's
//! accuracy.

use super::{Limit, LimitedFigure};
use crate::Error;
use itertools::{Itertools, iproduct};
use quorad_hdl::{
    Accuracy, Arch, Device, Family, Format, Method, MultiplierSize, Optimize, Options, Speed,
    kernel_of,
};
use std::ops::RangeInclusive;

/// The options that take a comma list of values to try.
pub const AXES: [&str; 11] = [
    "accuracy",
    "method",
    "seed",
    "seed-bits",
    "iterations",
    "segments",
    "radix",
    "optimize",
    "arch",
    "multiplier",
    "bits-per-cycle",
];
/// Every combination of pinned values is tried with every design, so their number is limited.
const MAX_COMBINATIONS: usize = 256;
const REFINEMENTS: [Method; 2] = [Method::Newton, Method::Goldschmidt];
const RADICES: [u32; 2] = [2, 4];
/// The radix and the bits per cycle of each iterative unit that is tried.
const LOOPS: [(u32, u32); 5] = [(2, 1), (2, 2), (2, 4), (4, 2), (4, 4)];
/// The precisions, in bits, at which each kind of table is a sensible size.
const TABLE_PRECISIONS: [(Family, RangeInclusive<u32>); 4] = [
    (Family::Table, 3..=12),
    (Family::Multipartite, 7..=16),
    (Family::Linear, 6..=23),
    (Family::Quadratic, 11..=32),
];

/// A key of [`AXES`], and one value.
type Pinned = (&'static str, String);

/// The options that all units share, and the values that the user chose for some axes.
pub struct Space {
    base: Options,
    /// One list of values for each pinned axis.
    pins: Vec<Vec<Pinned>>,
}

impl Space {
    /// `lists` holds keys of [`AXES`], each with a comma list. The other axes are swept.
    pub fn new(base: Options, lists: &[Pinned]) -> Result<Self, Error> {
        if let Some(op) = base.ops.iter().find(|op| op.is_instruction()) {
            return Err(Error::Input(format!(
                "{op} is defined bit by bit, which leaves nothing to explore: use --op recip, \
                 rsqrt, sqrt or div"
            )));
        }
        let values = |(key, list): &Pinned| list.split(',').map(|v| (*key, v.to_owned())).collect();
        let pins: Vec<Vec<Pinned>> = lists.iter().map(values).collect();
        if pins.iter().map(Vec::len).fold(1, usize::saturating_mul) > MAX_COMBINATIONS {
            return Err(Error::Input(format!(
                "the lists make more than {MAX_COMBINATIONS} combinations: shorten one"
            )));
        }
        let space = Self { base, pins };
        space.check()?;
        Ok(space)
    }

    pub fn base(&self) -> &Options {
        &self.base
    }

    /// Fails unless each pinned value is part of at least one valid combination.
    fn check(&self) -> Result<(), Error> {
        let verdicts: Vec<_> = (self.combinations())
            .map(|pins| self.implied(&pins).map(|options| (pins, options.validate())))
            .try_collect()?;
        let is_used = |pin: &Pinned| verdicts.iter().any(|(p, v)| v.is_ok() && p.contains(pin));
        // A combination's error counts only if nothing is pinned, or one of its values is never
        // valid.
        let needed =
            verdicts.iter().filter(|(pins, _)| pins.is_empty() || !pins.iter().all(is_used));
        Ok(needed.map(|(_, verdict)| verdict.clone()).try_collect()?)
    }

    /// The base options with these pins, and with the architecture and the method that they imply.
    fn implied(&self, pins: &[Pinned]) -> Result<Options, quorad_hdl::Error> {
        let asked = pinned(&self.base, pins)?;
        let arch = match (asked.bits_per_cycle, asked.multiplier) {
            (Some(_), _) => Arch::Iterative,
            _ if asked.early_out || asked.parts().len() > 1 => Arch::Iterative,
            (None, Some(_)) => Arch::Shared,
            (None, None) => Arch::Pipelined,
        };
        let method = if asked.radix.is_some() { Method::Recurrence } else { asked.method };
        pinned(&Options { arch, method, ..asked }, pins)
    }

    /// Lists every way to choose one value of each pinned axis.
    fn combinations(&self) -> impl Iterator<Item = Vec<Pinned>> {
        self.pins.iter().cloned().multi_cartesian_product()
    }

    /// Returns two lists of valid options: those that may meet the limit on the error, and those
    /// that cannot. In each, the most accurate come first, as they are the slowest to build.
    pub(super) fn candidates(
        &self,
        limits: &[Limit],
    ) -> Result<(Vec<Options>, Vec<Options>), Error> {
        let most =
            |figure| limits.iter().find(|limit| limit.figure == figure).map(|limit| limit.value);
        let (most_ulp, mut all) = (most(LimitedFigure::Error), Vec::new());
        let mut goals = vec![Optimize::Balanced, Optimize::Latency, Optimize::Area];
        // Small tables are a goal only under a limit on table bits. That search is slow, and saves
        // bits rather than area.
        goals.extend(most(LimitedFigure::TableBits).map(|_| Optimize::Table));
        for (accuracy, pins) in
            iproduct!(self.accuracies(most_ulp), self.combinations().collect_vec())
        {
            let accuracy = pinned(&Options { accuracy, ..self.base.clone() }, &pins)?.accuracy;
            for design in self.designs(accuracy, &goals) {
                all.push(pinned(&design, &pins)?);
            }
        }
        let valid = all.into_iter().filter(|options| options.validate().is_ok());
        Ok(valid.unique_by(Options::command_line).partition(|options| {
            // A result with fewer bits errs by at least half of its last bit, whatever the method.
            let least_ulp = 2f64.powi((self.bits() - self.bits_at(options.accuracy)) as i32 - 1);
            let is_float = options.result_formats().all(Format::is_float);
            !is_float || most_ulp.is_none_or(|most| least_ulp <= most.max(0.5))
        }))
    }

    /// The bits after the leading one in each format of the results.
    fn precisions(&self) -> impl Iterator<Item = u32> {
        self.base.result_formats().map(|format| match format {
            Format::Float(float) => float.fraction_bits,
            fixed => fixed.width() - 1,
        })
    }

    /// The precision of the widest result format.
    fn bits(&self) -> u32 {
        self.precisions().max().unwrap_or(1)
    }

    /// The precision that an accuracy asks for.
    fn bits_at(&self, accuracy: Accuracy) -> u32 {
        if let Accuracy::Bits(bits) = accuracy { bits.min(self.bits()) } else { self.bits() }
    }

    /// The accuracies to try: correct, faithful, a handful of round numbers of bits, and the fewest
    /// bits that are sure to stay within `most_ulp`.
    fn accuracies(&self, most_ulp: Option<f64>) -> Vec<Accuracy> {
        let full = self.precisions().min().unwrap_or(1);
        // The step is the power of two nearest to a sixth of the precision.
        let step = (f64::from(full) / 6.0).log2().round().max(0.0).exp2() as u32;
        let just_enough = most_ulp.map(|ulp| self.bits().saturating_sub(ulp.log2() as u32).max(1));
        let counts = (2 * step..full).step_by(step as usize).chain(just_enough);
        let counts = counts.filter(|&bits| bits < full).sorted().rev().dedup();
        [Accuracy::Correct, Accuracy::Faithful]
            .into_iter()
            .chain(counts.map(Accuracy::Bits))
            .collect()
    }

    /// Lists the designs to try at one accuracy: the planner's choice for each goal, direct tables,
    /// iterations from each kind of seed, shared multipliers, and digit recurrences.
    fn designs(&self, accuracy: Accuracy, goals: &[Optimize]) -> Vec<Options> {
        let (base, bits) = (Options { accuracy, ..self.base.clone() }, self.bits_at(accuracy));
        let mut designs =
            goals.iter().map(|&optimize| Options { optimize, ..base.clone() }).collect_vec();

        // A table that is only a factor of the result, as of a quotient, needs more bits.
        let is_factor = base.functions().any(|function| kernel_of(function.into()).is_none());
        let table_bits = bits + 2 * u32::from(is_factor);
        for (family, precisions) in TABLE_PRECISIONS {
            if table_bits <= *precisions.end() && (family != Family::Quadratic || bits > 7) {
                designs.push(Options { method: Method::Direct(family), ..base.clone() });
            }
            for (method, steps) in iproduct!(REFINEMENTS, 1..=4) {
                // Each step doubles the bits, less one or so for its truncations.
                let seed_bits = 1 + (bits + 1).div_ceil(1 << steps);
                if precisions.contains(&seed_bits) && seed_bits >= 3 + u32::from(steps > 1) {
                    let (seed, iterations) = (Some(family), Some(steps));
                    designs.push(Options { method, seed, iterations, ..base.clone() });
                }
            }
        }
        for (method, multiplier) in iproduct!(REFINEMENTS, self.multipliers(bits)) {
            let multiplier = Some(multiplier);
            designs.push(Options { method, arch: Arch::Shared, multiplier, ..base.clone() });
        }
        for radix in RADICES.map(Some) {
            designs.push(Options { method: Method::Recurrence, radix, ..base.clone() });
        }
        for (radix, bits) in LOOPS {
            let (radix, bits_per_cycle) = ((radix > 2).then_some(radix), Some(bits));
            designs.push(Options { arch: Arch::Iterative, radix, bits_per_cycle, ..base.clone() });
        }
        designs
    }

    /// The multipliers to try in a shared unit: one of the target's, a row of them as long as an
    /// operand, and a square that computes any product at once. If an operand fits the target's,
    /// only that is tried, and not even that if a reduced accuracy would leave much of it unused.
    fn multipliers(&self, bits: u32) -> Vec<MultiplierSize> {
        let device = Device::of(self.base.target);
        // A target with no hardware multiplier is given one of 12 by 12 bits.
        let (width, height) = device.multiplier.unwrap_or((12, 12));
        // The multiplier gets as many stages as the clock needs. One stage reaches about 0.35 of a
        // pipeline's default clock, and two about 0.6.
        let stages = match self.base.speed {
            Speed::Mhz(mhz) => {
                let share = mhz * f64::from(device.natural_ns) / 1000.0;
                1 + u32::from(share > 0.33) + u32::from(share > 0.55)
            }
            _ => 2,
        };
        // An operand inside the unit has about three bits more than the result's precision.
        let (tile, side) = (MultiplierSize { width, height, stages }, bits + 3);
        let row = MultiplierSize { width: side.next_multiple_of(width), ..tile };
        let square = MultiplierSize { width: side, height: side, stages: stages + 1 };
        match side {
            _ if side > width => vec![tile, row, square],
            _ if 4 * side > 3 * height || bits == self.bits() => vec![tile],
            _ => Vec::new(),
        }
    }
}

/// Returns a copy of `options` with the pinned values set.
fn pinned(options: &Options, pins: &[Pinned]) -> Result<Options, quorad_hdl::Error> {
    let mut options = options.clone();
    pins.iter().try_for_each(|(key, value)| options.set(key, value)).map(|()| options)
}
