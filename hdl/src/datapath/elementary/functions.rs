//! Prepares the elementary functions of one unit, before their tables are chosen. It decides how
//! accurate they must be, unpacks the operand that they share, and builds each function's range
//! reduction, which says what table it needs.

use super::argument::{AccuracyTarget, Alignment, Argument, NARROW_BITS};
use super::reduced::{Begun, Reduced, Reducible, TableSpec};
use super::reductions::reducible;
use super::series::{LOGIC_INDEX_BITS, index_bits};
use crate::bound::Unproved;
use crate::build::{Circuit, Fixed};
use crate::datapath::shell::{Domain, RangeRule, RoundingSpec, RoundingSpecs, Shell, unpack};
use crate::spec::{Accuracy, Exponents, Format, Optimize, Options, Subnormals};
use crate::target::Device;
use itertools::Itertools;
use std::cell::OnceCell;

/// `--abs-error` is ignored if it asks for more than this many bits beyond a result's fraction
/// bits.
const ABSOLUTE_MARGIN: u32 = 3;
/// Some functions, such as exp, give the same result for a tiny operand as for zero. An operand is
/// that tiny if it lies this many bits below the result's last place.
const TINY_MARGIN: i32 = 16;

/// A unit of elementary functions, before its tables are chosen.
pub struct Elementary {
    /// One for each of the unit's operations.
    functions: Vec<&'static dyn Reducible>,
    pub specs: RoundingSpecs,
    target: AccuracyTarget,
}

/// A function, and the most fraction bits that its operands and results have once normalized.
struct AtPrecision(&'static dyn Reducible, i32);

impl RangeRule for AtPrecision {
    fn exponents(&self, domain: &Domain, _: bool) -> Exponents {
        self.0.exponents(domain.operand, self.1)
    }
}

impl Elementary {
    /// Returns `None` unless every function has a range reduction. It also does so if results must
    /// be correctly rounded, which these tables cannot guarantee.
    pub fn new(options: &Options) -> Option<Self> {
        let functions: Vec<_> =
            options.ops.iter().map(|&op| reducible(op)).collect::<Option<_>>()?;
        let formats = options.formats.iter().flat_map(|&one| [one, options.result_format(one)]);
        let precision = formats.map(Format::normalized_fraction_bits).max()? as i32;
        let rules =
            functions.iter().map(|&function| AtPrecision(function, precision)).collect_vec();
        let ranges = rules.iter().map(|rule| rule as &dyn RangeRule).collect_vec();
        let specs = RoundingSpecs::new(options, &ranges);
        let results = specs.formats.iter().map(|spec| spec.result.exponents(options.subnormals));
        let target = AccuracyTarget {
            bits: specs.core.bits as i32,
            absolute: absolute_bits(options.abs_error, &specs),
            results: results.reduce(Exponents::hull)?,
        };
        (options.accuracy != Accuracy::Correct).then_some(Self { functions, specs, target })
    }

    /// The tables that the unit needs. Functions that need the same table share it.
    pub fn table_specs(&self, options: &Options) -> Vec<TableSpec> {
        let circuit = Circuit::new(Device::for_options(options));
        let begun = self.begin(&Shell::new(&circuit, options, &options.formats));
        distinct_tables(&begun.unwrap_or_default())
    }

    /// Builds each function as far as its polynomial table.
    pub(super) fn begin<'g>(&self, shell: &Shell<'g>) -> Result<Vec<Begun<'g>>, Unproved> {
        let (x, each) = (self.argument(shell), self.functions.iter().zip(&shell.options.ops));
        each.map(|(function, &op)| shell.scoped(op, || function.begin(&x))).collect()
    }

    /// Unpacks the operand, and sizes the shifter that the functions share.
    fn argument<'g>(&self, shell: &Shell<'g>) -> Argument<'g> {
        let (options, target, bits) = (shell.options, self.target, shell.operands[0]);
        let (mut fixed, mut operand) = (None, None);
        match options.formats[..] {
            [format @ Format::Fixed(point)] => {
                let whole = Fixed::in_format(bits, point);
                let declared_range = options.span(format).and_then(|span| span.values());
                fixed = Some(whole.assume_range(declared_range.as_ref().unwrap_or(&whole.range)));
            }
            // Flush subnormals to zero if they are too small to change any result. That saves the
            // normalizer. Under `--range`, the shell decides that itself.
            [format @ Format::Float(float)] if self.specs.core.promise.is_none() => {
                let finest = target.bits.max(target.absolute.unwrap_or(0));
                let is_flat =
                    self.functions.iter().all(|function| function.is_flat_at_zero(target));
                operand = (is_flat && float.min_exponent() < -finest - TINY_MARGIN)
                    .then(|| unpack(&shell.names[0], bits, format, Subnormals::Flush, None));
            }
            _ => {}
        }
        let operand = operand.unwrap_or_else(|| shell.unpack(&self.specs).remove(0));
        let fraction_bits = operand.fraction().width() as i32;
        let alignments =
            self.functions.iter().filter_map(|function| function.alignment(target, fraction_bits));
        let alignment = alignments.reduce(Alignment::hull);
        let lowest = self.specs.formats.iter().map(|spec| spec.exponents().low);
        let least_exponent = lowest.max().expect("a unit has a format");
        let spares_memory = options.optimize == Optimize::Table || options.max_brams == Some(0);
        Argument {
            operand,
            fixed,
            alignment,
            target,
            least_exponent,
            index_bits: if spares_memory {
                LOGIC_INDEX_BITS
            } else {
                index_bits(&bits.circuit.device)
            },
            is_table_pinned: options.table_family().is_some(),
            shared_angle: (target.bits.max(fraction_bits) > NARROW_BITS).then(OnceCell::new),
        }
    }
}

/// Returns n if an absolute error below 2^-n is enough for a logarithm or a sine. That is always so
/// for a unit with one fixed-point result, and otherwise only under `--abs-error`.
fn absolute_bits(asked: Option<u32>, specs: &RoundingSpecs) -> Option<i32> {
    if let [RoundingSpec { result: Format::Fixed(only), .. }] = &specs.formats[..] {
        return Some(only.fraction_bits.min(asked.unwrap_or(u32::MAX)) as i32);
    }
    let asked = asked.filter(|&bits| bits <= specs.core.bits + ABSOLUTE_MARGIN)?;
    // The allowed error must not exceed one last place of the largest float, or a result might
    // overflow. So n is raised to the fraction bits of that place.
    let top_places = specs.formats.iter().filter_map(|spec| match spec.result {
        Format::Float(float) => Some(float.fraction_bits as i32 - float.max_exponent()),
        Format::Fixed(_) => None,
    });
    Some(top_places.fold(asked as i32, i32::max))
}

/// The tables that these reductions need, each listed once.
pub(super) fn distinct_tables(begun: &[Begun]) -> Vec<TableSpec> {
    let mut tables = Vec::new();
    for Reduced { table, .. } in begun.iter().filter_map(Begun::reduced) {
        if !tables.contains(table) {
            tables.push(table.clone());
        }
    }
    tables
}
