//! Says what one result port asks of a formula's value, and then rounds that value and raises its
//! flags.
//!
//! A value that errs by less than half a last place rounds to one of the exact result's two
//! neighbours, so it is faithful. If it errs by more, rounding at most doubles the error. A value
//! that is rounded to odd, two bits below the last place, rounds as the exact one does in any mode.

use super::step::BuiltValue;
use crate::build::{Fixed, Sum, Wire};
use crate::datapath::analysis::{Demand, ErrorBound, Extended, LastPlace};
use crate::datapath::real::{Class, Encoding, Number, Real, Significand};
use crate::datapath::shell::{
    Aligned, Denormalized, Direction, Packed, ResultRange, RoundingSpec, Shell, pack_fixed,
    pack_float, saturated,
};
use crate::spec::{
    Accuracy, FixedPoint, Float, Format, MODE_BITS, Mode, Operation, Options, Subnormals, Tree,
};
use quorad_tables::Dyadic;

#[derive(Clone)]
pub struct ResultPort {
    pub format: Format,
    accuracy: Accuracy,
    /// The result may also be anything within 2^-this of the exact one.
    abs_error: Option<i32>,
    subnormals: Subnormals,
    /// The accuracy leaves room to truncate the value, which saves an adder.
    truncates: bool,
    /// The formula computes `exact / (1 - raise)`. That is a little too large, so that its error cannot
    /// make it too small.
    raise: f64,
    /// The last place at which an operator may finish the value.
    last_place: Option<LastPlace>,
    /// It is a correctly rounded sum of products of several inputs. As in IEEE 754's additions, terms
    /// that cancel give -0 when rounding down. As in RISC-V's fused multiply-add, zero times infinity
    /// is invalid even beside a quiet NaN.
    pub is_fused_sum: bool,
    /// The operation has exceptions of its own, which hold in place of those of a formula.
    has_own_exceptions: bool,
    /// Some operand is a float, in the format that this port serves.
    reads_floats: bool,
}

impl ResultPort {
    /// The result at `position` of an operation on `served`, which is one of the unit's formats.
    pub fn new(
        options: &Options,
        op: Operation,
        served: Format,
        position: usize,
        tree: &Tree,
    ) -> Self {
        let format = options.result_format_at(position, served);
        let reads_floats =
            (0..options.operand_ports()).any(|at| options.operand_format(at, served).is_float());
        let Options { accuracy, subnormals, .. } = *options;
        let abs_error = options.abs_error.map(|bits| bits as i32).and_then(|bits| match format {
            // Flushing a result to zero must not take it further than the error allows, and the
            // error must not make the largest number overflow.
            Format::Float(float) => (subnormals == Subnormals::Keep
                || -bits > float.min_exponent())
            .then_some(bits.max(float.fraction_bits as i32 - float.max_exponent())),
            Format::Fixed(_) => Some(bits),
        });
        let truncates = matches!((accuracy, format), (Accuracy::Bits(bits), Format::Float(float))
            if bits + 2 <= float.fraction_bits && abs_error.is_none() && !options.has_flags());
        let last_place = match format {
            Format::Float(float) => LastPlace::Float(float.fraction_bits),
            Format::Fixed(fixed) => LastPlace::Fixed(-(fixed.fraction_bits as i32)),
        };
        let is_plain =
            accuracy == Accuracy::Faithful && abs_error.is_none() && !options.has_flags();
        // No operator finishes a result that has no fraction.
        let last_place = (is_plain && !format.is_scale()).then_some(last_place);
        let inputs = (0..options.operand_count(op)).filter(|&input| tree.reads(input)).count();
        let is_fused_sum = accuracy == Accuracy::Correct && tree.is_polynomial() && inputs > 1;
        let has_own_exceptions =
            op.function().is_some() || op.transcendental().is_some_and(|op| op.is_elementary());
        Self {
            format,
            accuracy,
            abs_error,
            subnormals,
            truncates,
            raise: 0.0,
            last_place,
            is_fused_sum,
            has_own_exceptions,
            reads_floats,
        }
    }

    /// Lets a faithful float be truncated in place of rounded. The caller must then divide its formula by
    /// the number that this returns, which is 1 for any other kind of result.
    ///
    /// With u half of the smallest relative ulp, that number is 1 - u. A relative error below u (1 - 2u)
    /// then leaves the value above the exact result, by less than an ulp. A factor that many results share
    /// needs that division only once, while rounding would take an adder for each result.
    pub fn take_raised(&mut self) -> f64 {
        if let Some(LastPlace::Float(bits)) =
            self.last_place.take_if(|place| matches!(place, LastPlace::Float(_)))
        {
            (self.truncates, self.raise) = (true, 0.5f64.powi(bits as i32 + 2));
        }
        1.0 - self.raise
    }

    pub fn is_raised(&self) -> bool {
        self.raise > 0.0
    }

    /// About how many bits the value needs.
    pub fn precision(&self) -> u32 {
        2 + match self.accuracy {
            Accuracy::Bits(bits) => bits,
            Accuracy::Correct | Accuracy::Faithful => self.format.normalized_fraction_bits(),
        }
    }

    pub fn demand(&self) -> Demand {
        let exponents = self.format.exponents(self.subnormals);
        let half_of = |bits: i32| Extended::pow2(-bits - 1);
        let mut error = match (self.format, self.accuracy) {
            (Format::Float(float), Accuracy::Correct) => {
                return Demand::odd(float.fraction_bits + 2);
            }
            (Format::Fixed(_), Accuracy::Correct) => return Demand::odd(self.format.width() + 2),
            (Format::Float(float), _) => ErrorBound::relative(
                half_of(float.fraction_bits as i32 + 1) * (1.0 - 2.0 * self.raise),
            ),
            (Format::Fixed(fixed), _) => ErrorBound::absolute(half_of(fixed.fraction_bits as i32)),
        };
        if let Accuracy::Bits(bits) = self.accuracy {
            // Truncating loses less than a quarter of the allowed error.
            error.relative = half_of(bits as i32) * if self.truncates { 1.48 } else { 1.0 };
        }
        error.absolute =
            self.abs_error.map(half_of).into_iter().fold(error.absolute, Extended::max);
        let floor =
            if self.format.is_float() { Extended::pow2(exponents.low - 2) } else { 0.0.into() };
        let demand = Demand::of(error).between(floor, Extended::pow2(exponents.high + 2));
        Demand { last_place: self.last_place, ..demand }
    }

    /// A bound on the result's error in ulps, if the value made this `part` of its allowed error.
    pub fn error_ulp(&self, part: Extended) -> f64 {
        match self.accuracy {
            Accuracy::Bits(bits) => {
                2f64.powi((self.format.normalized_fraction_bits() + 1).saturating_sub(bits) as i32)
                    + 1.0
            }
            _ if self.abs_error.is_some() || self.is_raised() => 1.0,
            _ => 0.5 + 0.5 * part.finite().map_or(1.0, Dyadic::to_f64).min(1.0),
        }
    }

    /// Shifts a value in floating point to the guard bit of a result in fixed point that is not
    /// correctly rounded. Returns it with the error that this adds, though rounding drops that too.
    pub fn aligned<'g>(&self, value: &Number<'g>) -> Option<(Number<'g>, ErrorBound)> {
        let (Format::Fixed(format), Encoding::Floating { .. }) = (self.format, &value.encoding)
        else {
            return None;
        };
        (self.accuracy != Accuracy::Correct).then_some(())?;
        let lsb = -(format.fraction_bits as i32) - 1;
        let (magnitude, _) = value.truncated(lsb, Some(format.integer_bits as i32));
        let aligned = Number { encoding: Encoding::Magnitude(magnitude), ..*value };
        Some((aligned, ErrorBound::absolute(Extended::pow2(lsb))))
    }

    /// Rounds and encodes `built`, which is a function of these `inputs`. If the formula
    /// `passes_subnormals`, a subnormal value has its fraction in place already.
    pub fn encoded<'g>(
        &self,
        built: &BuiltValue<'g>,
        inputs: &[Class<'g>],
        passes_subnormals: bool,
        shell: &Shell<'g>,
    ) -> Packed<'g> {
        let (value, truncates) = (&built.number, self.truncates || built.is_finished);
        let class =
            if self.has_own_exceptions { value.class } else { self.exceptions(value, inputs) };
        let value = Number { class, ..value.clone() };
        let Packed { y, flags, .. } = match self.format {
            Format::Float(float) => {
                floating_point(&value, float, truncates, passes_subnormals, shell)
            }
            Format::Fixed(fixed) => {
                let follows_fixed_point = self.has_own_exceptions && !self.reads_floats;
                let class =
                    if follows_fixed_point { class.of_operands(self.format) } else { class };
                fixed_point(&Number { class, ..value }, fixed, shell.mode)
            }
        };
        // Only a correctly rounded result knows whether it is exact.
        let circuit = shell.circuit;
        let flags = flags.top(4).concat(flags.bit(0) & circuit.flag(shell.mode.is_some()));
        let is_invalid = class.nan | class.infinite | flags.bit(2);
        let as_invalid = is_invalid.mux(circuit.flag(true).top(5), flags);
        Packed::new(y, if self.format.is_integer() { as_invalid } else { flags })
    }

    /// The value's class with a formula's exceptions, which follow from its inputs and its result.
    fn exceptions<'g>(&self, value: &Number<'g>, inputs: &[Class<'g>]) -> Class<'g> {
        let (circuit, class) = (value.circuit(), value.class);
        let any = |is: fn(&Class<'g>) -> Wire<'g>| {
            inputs.iter().fold(circuit.flag(false), |any, x| any | is(x))
        };
        let (signalling, has_nan) = (any(|x| x.invalid), any(|x| x.nan));
        let has_no_value = (class.nan & !has_nan).named("has_no_value");
        let of_terms = class.invalid & circuit.flag(self.is_fused_sum);
        Class {
            zero: class.zero & !signalling,
            infinite: class.infinite & !signalling,
            nan: class.nan | signalling,
            invalid: signalling | has_no_value | of_terms,
            divide_by_zero: class.infinite & !has_nan & !any(|x| x.infinite),
            imaginary: has_no_value,
            ..class
        }
    }
}

/// Rounds `value` to a float: in the unit's mode if it has one, and otherwise to nearest, unless it
/// `truncates`.
fn floating_point<'g>(
    value: &Number<'g>,
    float: Float,
    truncates: bool,
    passes_subnormals: bool,
    shell: &Shell<'g>,
) -> Packed<'g> {
    let (circuit, real) = (shell.circuit, value.for_rounding(float.bias()));
    let (fraction, bits) = (real.fraction(), float.fraction_bits + 1);
    // A value that is not correctly rounded counts as inexact, so that a tiny one underflows.
    let lost = fraction.resized(fraction.width().saturating_sub(bits)).any();
    let inexact = (lost | circuit.flag(shell.mode.is_none())).named("sticky");
    let significand = Significand::carrying(real.significand.is_two(), fraction.top(bits));
    let rounded =
        Real { class: value.class, significand: Significand { inexact, ..significand }, ..real };

    let nearest = (!truncates).then(|| circuit.constant(Mode::Rne as u8, MODE_BITS));
    let guarded = shell.mode.is_some() || shell.options.has_flags();
    let carries = !truncates || !rounded.significand.is_two().is_never();
    let range = ResultRange { exponents: rounded.exponents(), carries };
    let spec = RoundingSpec::of_result(shell.options, float, range, guarded);
    let in_place = passes_subnormals.then(|| Denormalized {
        is_normal: rounded.exponent.at_least(1),
        next: fraction.top(bits + 1).bit(0),
    });
    pack_float(&rounded, in_place, shell.mode.or(nearest), float, &spec)
}

/// Rounds `value` to a fixed-point format, in this `mode` or else to nearest.
fn fixed_point<'g>(value: &Number<'g>, format: FixedPoint, mode: Option<Wire<'g>>) -> Packed<'g> {
    let (class, lsb) = (value.class, -(format.fraction_bits as i32));
    let guard_of = |x: &Fixed<'g>| x.field(lsb - 1..lsb);
    if let (Encoding::Signed(signed), None) = (&value.encoding, mode) {
        if signed.lsb >= lsb {
            return saturated(class, signed, format);
        }
        let rounded = Sum::of(&signed.floor(lsb)) + Sum::flag(guard_of(signed)).scaled(lsb);
        return saturated(class, &rounded.exact().named("rounded"), format);
    }
    let (magnitude, lost) = value.truncated(lsb - 1, Some(format.integer_bits as i32));
    let (kept, guard) = (magnitude.floor(lsb), guard_of(&magnitude));
    if mode.is_some() {
        let candidate = Aligned::truncated(kept.bits.resized(kept.bits.width() + 1), guard, lost);
        let never = value.circuit().flag(false);
        return pack_fixed(class, candidate, never, Direction::new(mode, class.sign), format);
    }
    // One adder both rounds and negates, since -(m + guard) is the inverse of m, plus 1 - guard.
    let rounded =
        Sum::of(&kept.inverted_if(class.sign)) + Sum::flag(guard ^ class.sign).scaled(lsb);
    saturated(class, &rounded.exact().named("rounded"), format)
}
