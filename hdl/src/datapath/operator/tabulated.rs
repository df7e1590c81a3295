//! The operators that read a function straight from a table, with no range reduction to speak of.
//! The definitions of atan, erf and others are built around them. The function that a table holds
//! is its *kernel*.

use super::contract::{Context, Operator, Site};
use crate::bound::{Derivation, Unproved};
use crate::build::{Fixed, Sum, Wire};
use crate::datapath::analysis::Extended;
use crate::datapath::analysis::{Demand, ErrorBound, ValueRange, ValueSet};
use crate::datapath::elementary::TableSpec;
use crate::datapath::real::{Class, Number, Real};
use crate::datapath::shell::Derived;
use crate::datapath::table::{operand_value, table_result};
use memoize::memoize;
use quorad_tables::{Dyadic, Interval, Kernel, Measure};

const EFFORT: f64 = 3.0;
const MOST_BITS: u32 = 90;
/// Dropping the operand's low bits may cost this part of the budget, and the table the rest.
const OPERAND_SHARE: f64 = 0.125;

/// Reads `kernel` at `1.fraction` in this `binade`. The result is that value times 2^`exponent`.
fn read<'g>(
    (kernel, measure): (Kernel, Measure),
    (fraction, binade): (Wire<'g>, Option<Wire<'g>>),
    (class, exponent): (Class<'g>, (Fixed<'g>, i32)),
    cx: &mut Context<'_, 'g>,
) -> Result<Real<'g>, Unproved> {
    let ErrorBound { relative, absolute } = cx.left();
    let allowed = if measure == Measure::Relative { relative } else { absolute };
    // A result is finished if it is never too small, and is too large by less than a last place.
    let finishing =
        cx.float_to_finish().filter(|_| measure == Measure::Relative).and_then(|(bits, error)| {
            let (lo, hi) =
                (error.ceil_to(-bits - 8), (Dyadic::pow2(-bits - 1) - error).floor_to(-bits - 8));
            (lo < hi).then(|| Interval::new(lo, hi))
        });
    cx.is_finished = finishing.is_some();
    let around_zero =
        || Some(Interval::zero().widened(&allowed.finite()?.floor_to(allowed.floor_log2()? - 4)));
    let window = finishing.or_else(around_zero).ok_or(Unproved::NoSlack)?;
    // A kernel may be as small as 1/2, so a relative error needs one more bit.
    let log = window.width().floor_log2().ok_or(Unproved::NoSlack)?;
    let bits = log.unsigned_abs() + 1 + u32::from(measure == Measure::Relative);
    let output_bits = vec![bits, bits + 1];
    let spec = TableSpec { kernel, input_bits: fraction.width(), output_bits, measure, window };
    let table = cx.chooser.table(&spec).ok_or(Unproved::NoAlgorithm)?;
    cx.spend(&match measure {
        Measure::Relative => ErrorBound::relative(table.relative_error().magnitude()),
        Measure::Absolute => ErrorBound::absolute(table.absolute_error().magnitude()),
    });

    let (x, mut derivation) = (operand_value(&table, fraction, binade), Derivation::default());
    let value = derivation.table(&table, &x, table_result(&table, fraction, binade));
    let result = Real::new(class, exponent, value.stored.clone().into());
    let derived = Derived::new(&result, derivation, table.absolute_error());
    cx.method = table.describe();
    cx.derived = Some(Derived { table: Some(table), ..derived });
    Ok(result)
}

/// A smooth function of an operand u in a short range. The kernel is read at
/// 1 + (u - `origin`) 2^`scale`.
#[derive(Debug)]
pub struct NearZero {
    pub kernel: Kernel,
    pub origin: f64,
    pub scale: i32,
}

impl NearZero {
    fn slope(&self) -> Dyadic {
        steepest_slope(self.kernel).scaled(self.scale)
    }
}

/// A bound on a kernel's slope, a little way past the ends of the table too.
#[memoize(SharedCache)]
fn steepest_slope(kernel: Kernel) -> Dyadic {
    kernel.slope(&Interval::integers(1, 2).widened(&Dyadic::pow2(-5))).magnitude()
}

impl Operator for NearZero {
    fn name(&self) -> &'static str {
        "table"
    }

    fn effort(&self) -> f64 {
        EFFORT
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let at = |u: &Extended| {
            let offset = (u.finite()? - Dyadic::from_f64(self.origin)).scaled(self.scale);
            // The kernel is monotonic, and its operand's last bits cannot matter.
            let x = Interval::point(offset + Dyadic::one()).rounded_out(64);
            Some(self.kernel.at(&x.lo).hull(&self.kernel.at(&x.hi)))
        };
        let ends = operands[0].hull().and_then(|ValueRange { lo, hi }| at(&lo).zip(at(&hi)));
        ValueSet::new(ends.map(|(a, b)| a.hull(&b).into()))
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        vec![Demand::of(ErrorBound::absolute(&site.demand.error.absolute / self.slope()))]
    }

    fn most_bits(&self) -> u32 {
        MOST_BITS
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let u = &operands[0];
        if !cx.site.values.has_ordinary() {
            // The operand is always a NaN.
            return Ok(u.clone());
        }
        let unit = cx.budget(OPERAND_SHARE).absolute / self.slope();
        let lsb = unit.floor_log2().ok_or(Unproved::NoSlack)?.min(-self.scale - 1);
        let offset = Sum::of(&u.fixed(lsb, Some(0))).offset(&Dyadic::from_f64(-self.origin));
        let t = offset.exact().scaled(self.scale);
        // An operand at the very end of the table reads its last entry.
        let is_at_end = t.at_least(1);
        let last_bit =
            if is_at_end.is_never() { t.lsb.max(lsb + self.scale) } else { lsb + self.scale };
        let fraction = t.field(last_bit.min(-1)..0);
        let fraction = (fraction | is_at_end.repeated(fraction.width())).named("t");
        if lsb > u.lsb() || !is_at_end.is_never() {
            cx.spend(&ErrorBound::absolute(self.slope().scaled(lsb)));
        }

        let class = Class { nan: u.class.nan, ..Class::positive(cx.circuit) };
        let exponent = (Fixed::integer(cx.circuit, 0), 0);
        let result =
            read((self.kernel, Measure::Absolute), (fraction, None), (class, exponent), cx)?;
        Ok(Number::of_magnitude(class, &result.significand.value))
    }
}

/// Returns `x` with as few fraction bits as a function needs that multiplies relative errors by
/// `condition`.
fn shortened<'g>(
    x: &Number<'g>,
    condition: &Extended,
    cx: &mut Context<'_, 'g>,
) -> Result<Real<'g>, Unproved> {
    let unit = ErrorBound::relative(cx.budget(OPERAND_SHARE).relative / condition);
    Ok(cx.shortened(x, unit.bits().ok_or(Unproved::NoSlack)?, condition))
}

/// A monotonic function of an operand from 1 to below 256, with a part of the table for each binade.
/// An infinite operand gives an infinity.
#[derive(Debug)]
pub struct TailTable(pub Kernel);

impl TailTable {
    const BINADES: i32 = 8;

    /// A bound on the factor by which it multiplies the relative error of `x`.
    fn condition(&self, x: &ValueSet) -> Extended {
        let top = x.greatest().scaled(1).floor_log2().unwrap_or(0).min(Self::BINADES - 1);
        (0..=top).map(|binade| condition_in(self.0, binade)).max().unwrap_or_default().into()
    }
}

/// A bound on |x f'(x) / f(x)| in one binade of a kernel f, which is enclosed on each eighth of it.
#[memoize(SharedCache)]
fn condition_in(kernel: Kernel, binade: i32) -> Dyadic {
    let in_eighth = |eighth| {
        let ends = Interval::integers(eighth, eighth + 1).scaled(binade - 3);
        let x = Interval::new(ends.lo, ends.hi - Dyadic::pow2(-60));
        (kernel.slope(&x) * &x * kernel.at(&x.lo).hull(&kernel.at(&x.hi)).recip()).magnitude()
    };
    (8..16).map(in_eighth).max().unwrap_or_default()
}

impl Operator for TailTable {
    fn name(&self) -> &'static str {
        "table"
    }

    fn effort(&self) -> f64 {
        EFFORT
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let at = |x: Extended| {
            let last = Dyadic::pow2(Self::BINADES) - Dyadic::one();
            let x = x.finite().unwrap_or(&last).clone().clamp(Dyadic::one(), last.clone());
            self.0.at(&x).scaled(-self.0.scale(x.floor_log2().unwrap_or(0) as u32))
        };
        operands[0].map(|range| match range.clone() {
            infinite if infinite.is_infinite() => [infinite],
            ValueRange { lo, hi } => [at(lo).hull(&at(hi)).into()],
        })
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        let relative = &site.demand.error.relative / self.condition(site.operands[0]);
        vec![Demand::of(ErrorBound::relative(relative))]
    }

    fn most_bits(&self) -> u32 {
        MOST_BITS
    }

    fn can_cover(&self, site: &Site) -> bool {
        site.operands[0].greatest() < Extended::pow2(Self::BINADES) * 0.99
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let x = shortened(&operands[0], &self.condition(cx.site.operands[0]), cx)?;
        let exponent = x.true_exponent().exact();
        let binade = exponent.field(0..self.0.binade_bits() as i32).named("binade");
        // A small table undoes each binade's scale.
        let scales = (0..Self::BINADES as u32).map(|binade| self.0.scale(binade));
        let bias = scales.clone().fold(i32::MIN, i32::max);
        let words = scales.map(|scale| bias.abs_diff(scale).into()).collect();
        let exponent = Fixed::unsigned(cx.circuit.logic_rom(binade, words, binade.width()), 0);
        let address = (x.fraction(), Some(binade));
        Ok(read((self.0, Measure::Relative), address, (x.class, (exponent, bias)), cx)?.into())
    }
}

/// The power x^(halves / 2) of an operand with no sign, for an odd number of halves. It uses
/// (x 4^n)^(halves / 2) = x^(halves / 2) 2^(n halves), with x in [1, 4).
#[derive(Debug)]
pub struct HalfPower {
    pub halves: i32,
}

impl HalfPower {
    /// The most halves, of either sign, that have a kernel.
    pub const MOST_HALVES: i32 = 5;

    fn condition(&self) -> Extended {
        (f64::from(self.halves.abs()) / 2.0).into()
    }
}

impl Operator for HalfPower {
    fn name(&self) -> &'static str {
        "power"
    }

    fn effort(&self) -> f64 {
        EFFORT
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        operands[0].map(|range| {
            let root = if self.halves < 0 { range.sqrt().recip() } else { range.sqrt() };
            (1..self.halves.abs()).try_fold(root.clone(), |power, _| power.times(&root))
        })
    }

    fn needs(&self, Site { demand, .. }: &Site) -> Vec<Demand> {
        // The power is further from 1 than its operand is.
        let one = Extended::pow2(0);
        let [floor, ceiling] = [(&demand.floor).min(&one), (&demand.ceiling).max(&one)];
        let operand = Demand::of(ErrorBound::relative(&demand.error.relative / self.condition()));
        vec![match self.halves < 0 {
            true => operand.between((&one / ceiling).scaled(-1), (&one / floor).scaled(1)),
            false => operand.between(floor, ceiling),
        }]
    }

    fn most_bits(&self) -> u32 {
        MOST_BITS
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (x, kernel) =
            (shortened(&operands[0], &self.condition(), cx)?, Kernel::power(self.halves));
        let class = if self.halves < 0 { x.class.inverted() } else { x.class };

        // The exponent's last bit, with the bias, says what the binade adds to the result's exponent.
        let [if_even, if_odd] = [0, 1].map(|last_bit| {
            let rest = last_bit - x.bias;
            rest.div_euclid(2) * self.halves - kernel.scale(rest.rem_euclid(2) as u32)
        });
        let bias = -if_even.min(if_odd);
        let constant = |n| Fixed::integer(cx.circuit, n);
        let rest = Fixed::choose(
            x.exponent.field(0..1),
            &constant(if_odd + bias),
            &constant(if_even + bias),
        );
        // For a negative power the bits are inverted, which keeps the sum unsigned.
        let half = x.exponent.floor(1).scaled(-1);
        let (half, bias) = match self.halves < 0 && !half.is_signed() {
            true => {
                let (inverted, all_ones) = half.complement();
                (Sum::product(&inverted, &constant(-self.halves)), bias - all_ones * self.halves)
            }
            false => (Sum::product(&half, &constant(self.halves)), bias),
        };
        let exponent = ((half + Sum::of(&rest)).exact().named("exponent"), bias);
        let address = (x.fraction(), Some(x.radicand().1));
        Ok(read((kernel, Measure::Relative), address, (class, exponent), cx)?.into())
    }
}
