//! Says what the rounder needs from the core, and which of its cases can occur at all.
//!
//! The core is the part of an operator that computes the significand. A [`RoundingSpec`] tells it
//! how many bits to give and how near they must be. It also carries the operands' ranges forward to
//! the result, so that the packer can leave out the logic for a carry, an overflow or a subnormal
//! that cannot happen.

use crate::bound::Window;
use crate::spec::{
    Accuracy, Exponents, Float, Format, Mode, Optimize, Options, Promise, Rounding, Subnormals,
};
use quorad_tables::{Dyadic, Interval};

/// Where the core's last estimate must lie, and what the rounder learns about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FinalRounding {
    /// The estimate has the result's precision and is within one ulp. It needs no rounding.
    Faithful,
    /// The estimate is a midpoint between two results, and is within one ulp. The remainder's sign
    /// picks the nearer neighbour. The exponent is known without the remainder, so the fraction may
    /// wrap round from the midpoint below 1 or 2.
    Midpoint,
    /// The estimate has a guard bit and is within half an ulp. The remainder's sign, and whether it
    /// is zero, give the true guard and sticky bits. That serves every mode, every flag and
    /// subnormal results.
    Guarded,
}

/// What is known of an operation's operands, and of how its result is rounded.
#[derive(Clone, Copy, Debug)]
pub struct Domain {
    /// The exponents of the last operand, which is the divisor or the only one.
    pub operand: Exponents,
    /// The exponents of the first of two operands. They include 0 if the divider also computes
    /// reciprocals, whose dividend is 1.
    pub dividend: Exponents,
    /// The result has fewer fraction bits than the operands.
    pub narrows: bool,
    /// Every result is rounded to nearest.
    pub nearest: bool,
}

/// Gives the range of an operation's results from the range of its operands.
pub trait RangeRule: Sync {
    /// Can the significand come out as 2?
    fn carries(&self, _: &Domain) -> bool {
        true
    }

    /// The result's exponents, before any such carry.
    fn exponents(&self, domain: &Domain, carries: bool) -> Exponents;
}

/// What a [`RangeRule`] says of one domain.
#[derive(Clone, Copy, Debug)]
pub struct ResultRange {
    pub exponents: Exponents,
    pub carries: bool,
}

/// How the results on one format are rounded.
#[derive(Clone, Debug)]
pub struct RoundingSpec {
    /// The format of the first operand.
    pub format: Format,
    /// The format of x, which is the divisor or the only operand.
    pub divisor: Format,
    /// What `--range` guarantees about x.
    pub promise: Option<Promise>,
    pub result: Format,
    pub subnormals: Subnormals,
    /// The largest finite number is given in place of an infinity.
    pub saturates: bool,
    /// How many ones `--nan-box` puts above the result.
    pub box_bits: u32,
    pub rounding: FinalRounding,
    /// The fraction bits of the significand that the core computes.
    pub bits: u32,
    /// For a fixed-point result, the exponent at which the significand needs no shift.
    pub top: i32,
    /// The packer may spend a few more gates on a shorter path.
    pub optimizes_latency: bool,
    /// The core's estimate must stay this many ulps inside each end of its usual window, which leaves
    /// room for the errors of its operands.
    pub margin: Dyadic,
    /// The significand that is rounded is never above the exact one, so rounding only adds.
    pub is_never_above: bool,
    /// Some operation has a dividend.
    divides: bool,
    domain: Domain,
    /// The range of each operation's results.
    result_ranges: Vec<ResultRange>,
}

impl RoundingSpec {
    /// Returns the spec of `format`. `rules` has the range rule of each of the unit's operations.
    pub fn new(options: &Options, format: Format, rules: &[&dyn RangeRule]) -> Self {
        let correct = options.accuracy == Accuracy::Correct;
        let nearest =
            correct && matches!(options.rounding, Rounding::Static(Mode::Rne | Mode::Rmm));

        // Find the operands' exponents.
        let (divisor, promise) = (options.divisor_format(format), options.promise(format));
        let operand =
            promise.map_or(divisor.exponents(options.subnormals), |promise| promise.exponents);
        let mut dividend = format.exponents(options.subnormals);
        if options.divider_inverts() {
            dividend.high = dividend.high.max(0);
        }
        let domain = Domain { operand, dividend, narrows: false, nearest };

        // Find how many bits the core must compute.
        let result = options.result_format(format);
        let (mut bits, top) = match result {
            Format::Float(float) => (float.fraction_bits, 0),
            Format::Fixed(fixed) => {
                // The core computes as many bits as the largest result in range has below its
                // leading one.
                let largest = rules.iter().map(|rule| rule.exponents(&domain, false).high).max();
                // Without flags, a magnitude that reaches the sign bit simply saturates. With flags
                // that bit is computed, to tell the most negative number from an overflow.
                let sign_is_spare = fixed.signed && !options.has_flags();
                let room = fixed.integer_bits as i32 - 1 - i32::from(sign_is_spare);
                let bits = (largest.unwrap_or(0).min(room) + fixed.fraction_bits as i32).max(1);
                (bits as u32, bits - fixed.fraction_bits as i32)
            }
        };
        if let Accuracy::Bits(asked) = options.accuracy {
            bits = bits.min(asked);
        }
        let mut spec = Self {
            format,
            divisor,
            promise,
            result,
            subnormals: options.subnormals,
            saturates: options.saturates(result),
            box_bits: options.box_bits(result),
            rounding: if correct { FinalRounding::Guarded } else { FinalRounding::Faithful },
            bits,
            top,
            optimizes_latency: options.optimize == Optimize::Latency,
            divides: options.ops.iter().any(|op| op.is_binary()),
            domain,
            result_ranges: Vec::new(),
            margin: Dyadic::zero(),
            is_never_above: false,
        };
        spec.domain.narrows = spec.longest_operand() > bits;
        spec.result_ranges = rules.iter().map(|&rule| spec.result_range(rule)).collect();
        // Without ties or flags, the remainder's sign is enough to round to nearest. A tie can
        // occur only if an operand is longer than the result, or the result is shifted.
        if nearest && !spec.domain.narrows && !spec.shifts() && !options.has_flags() {
            spec.rounding = FinalRounding::Midpoint;
        }
        spec
    }

    /// Returns the spec of one core that is precise enough for each spec in `served`, and covers
    /// the exponents of `all`. The specs in `all` are changed to expect any carry that this core
    /// may give.
    pub fn common(served: &[Self], all: &mut [Self], rules: &[&dyn RangeRule]) -> Self {
        let formats = served.iter().map(|spec| spec.format);
        let format = formats.max_by_key(|format| format.normalized_fraction_bits());
        let finest = served.iter().max_by_key(|spec| (spec.bits, spec.bias()));
        let (format, finest) = format.zip(finest).expect("a core has a format");
        let promise = all.iter().filter_map(|spec| spec.promise).reduce(Promise::hull);
        // The core takes the longest operand, gives the finest result, and sees every exponent.
        let mut core = Self { format, divisor: format, promise, ..finest.clone() };
        core.domain.narrows =
            core.longest_operand() > core.bits || all.iter().any(|spec| spec.domain.narrows);
        for spec in all.iter() {
            core.domain.operand = core.domain.operand.hull(spec.domain.operand);
            core.domain.dividend = core.domain.dividend.hull(spec.domain.dividend);
        }
        let narrows = core.domain.narrows;
        for spec in all.iter_mut().chain([&mut core]) {
            spec.domain.narrows = narrows;
            spec.result_ranges = rules.iter().map(|&rule| spec.result_range(rule)).collect();
            // A narrower result has other midpoints than the core, so a guard bit is used instead.
            if spec.rounding == FinalRounding::Midpoint {
                spec.rounding = FinalRounding::Guarded;
            }
        }
        core
    }

    /// Returns the spec of a formula's result in `float`, whose significand is in [1, 2] and lies
    /// in `range`. If it is not `guarded`, nothing asks whether its rounding overflows.
    pub fn of_result(options: &Options, float: Float, range: ResultRange, guarded: bool) -> Self {
        let (format, exponents) = (Format::Float(float), range.exponents);
        Self {
            format,
            divisor: format,
            promise: None,
            result: format,
            subnormals: options.subnormals,
            saturates: options.saturates(format),
            box_bits: options.box_bits(format),
            rounding: if guarded { FinalRounding::Guarded } else { FinalRounding::Faithful },
            bits: float.fraction_bits,
            top: 0,
            optimizes_latency: false,
            divides: false,
            domain: Domain {
                operand: exponents,
                dividend: exponents,
                narrows: true,
                nearest: true,
            },
            result_ranges: vec![range],
            margin: Dyadic::zero(),
            is_never_above: true,
        }
    }

    /// Returns this spec with other exponent ranges, for operands that are results of other
    /// operators.
    pub fn on_operands(mut self, dividend: Exponents, operand: Exponents) -> Self {
        self.domain = Domain { dividend, operand, ..self.domain };
        self
    }

    /// The fraction bits of x, which is the divisor or the only operand.
    pub fn operand_bits(&self) -> u32 {
        let stored = self.divisor.normalized_fraction_bits();
        self.promise.map_or(stored, |promise| promise.fraction_bits.min(stored))
    }

    /// The fraction bits of x, or of a dividend that has more.
    fn longest_operand(&self) -> u32 {
        let dividend = if self.divides { self.format.normalized_fraction_bits() } else { 0 };
        self.operand_bits().max(dividend)
    }

    /// The exponents of every operation's results.
    pub fn exponents(&self) -> Exponents {
        let each = self.result_ranges.iter().map(|range| range.exponents);
        each.reduce(Exponents::hull).expect("a unit has an operation")
    }

    /// Applies one operation's `rule` to the operands that this spec describes.
    pub fn result_range(&self, rule: &dyn RangeRule) -> ResultRange {
        let carries = rule.carries(&self.domain);
        ResultRange { exponents: rule.exponents(&self.domain, carries), carries }
    }

    /// Returns the last bit's weight and the allowed error of the core's final estimate, for a
    /// number in [2^leading, 2^(leading + 1)].
    pub fn window(&self, leading: i32) -> Window {
        let guard = i32::from(self.rounding == FinalRounding::Guarded);
        let lsb = leading - self.bits as i32 - guard;
        let errors = match self.rounding {
            // The midpoint is the estimate plus half an ulp, so the errors are (-3/2, 1/2) ulp.
            FinalRounding::Midpoint => Interval::integers(-3, 1).scaled(-1),
            FinalRounding::Faithful | FinalRounding::Guarded => Interval::integers(-1, 1),
        };
        Window { lsb, errors: errors.widened(&-&self.margin).scaled(lsb) }
    }

    /// Returns how many fraction bits a digit recurrence must find: the result's, and any guard
    /// bit.
    pub fn places(&self) -> u32 {
        self.bits + u32::from(self.rounding != FinalRounding::Faithful)
    }

    /// Can a significand of 2 have exponents that satisfy `test`?
    pub fn carries_where(&self, test: impl Fn(Exponents) -> bool) -> bool {
        self.result_ranges.iter().any(|range| range.carries && test(range.exponents))
    }

    /// Returns whether a result may be shifted right, because it is fixed point or may be
    /// subnormal.
    pub fn shifts(&self) -> bool {
        !self.result.is_float()
            || self.result_ranges.iter().any(|range| self.may_be_subnormal(range))
    }

    /// Whether a result in `range` may be a subnormal float.
    pub fn may_be_subnormal(&self, range: &ResultRange) -> bool {
        let Format::Float(float) = self.result else { return false };
        self.subnormals == Subnormals::Keep && range.exponents.low < float.min_exponent()
    }

    /// The bias of the result's exponent; 0 for fixed point.
    pub fn bias(&self) -> i32 {
        match self.result {
            Format::Float(float) => float.bias(),
            Format::Fixed(_) => 0,
        }
    }

    /// The fraction bits of the significand that is packed; those past `bits` are zero.
    pub fn packed_bits(&self) -> u32 {
        match self.result {
            Format::Float(float) => float.fraction_bits,
            Format::Fixed(fixed) => (self.top + fixed.fraction_bits as i32) as u32,
        }
    }
}
