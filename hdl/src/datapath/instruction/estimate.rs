//! Builds the estimates of 1/x and 1/sqrt(x) that RISC-V (`vfrec7`, `vfrsqrt7`) and Arm (`frecpe`,
//! `frsqrte`) define, and bounds their errors. RISC-V lists its entries and Arm gives a program for
//! them, but all four tables hold the function at each segment's midpoint, rounded to nearest. So
//! one formula computes them all.

use crate::build::Wire;
use crate::datapath::real::{Class, Real, Significand};
use crate::datapath::shell::{Domain, RangeRule, RoundingSpec, RoundingSpecs, Shell, unpack};
use crate::spec::{Exponents, Float, Format, Operation, Subnormals};
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use quorad_tables::{Dyadic, Kernel};

/// The fraction bits to which the function is enclosed, to bound a table's error.
const ENCLOSURE_BITS: u32 = 40;

/// The table of one instruction.
pub struct EstimateTable {
    kernel: Kernel,
    /// The bits of the address, which for a root include the exponent's parity. Each entry has the
    /// same number of bits after its leading one.
    width: u32,
}

/// Each entry is in (1/2, 1), and is doubled to make a significand. So it never reaches 2.
impl RangeRule for EstimateTable {
    fn carries(&self, _: &Domain) -> bool {
        false
    }

    fn exponents(&self, Domain { operand, .. }: &Domain, _: bool) -> Exponents {
        let inverse = |exponent: i32| -(exponent >> u32::from(self.kernel.has_parity())) - 1;
        Exponents { low: inverse(operand.high), high: inverse(operand.low) }
    }
}

impl EstimateTable {
    /// Returns the table of `op`, if that is an estimate.
    pub fn of(op: Operation) -> Option<Self> {
        let (kernel, width) = match op {
            Operation::VFREC7 => (Kernel::Recip, 7),
            Operation::VFRSQRT7 => (Kernel::Rsqrt, 7),
            Operation::FRECPE => (Kernel::Recip, 8),
            Operation::FRSQRTE => (Kernel::Rsqrt, 8),
            _ => return None,
        };
        Some(Self { kernel, width })
    }

    /// How many of the address's bits come from the operand's fraction.
    fn index_bits(&self) -> u32 {
        self.width - u32::from(self.kernel.has_parity())
    }

    /// Returns the function at the start, middle or end of a segment, for `halves` of 0, 1 or 2.
    /// The value is rounded down, in units of 2^-bits.
    fn value_at(&self, address: u32, halves: u32, bits: u32) -> BigUint {
        let (index, odd) = (address % (1 << self.index_bits()), address >> self.index_bits() == 1);
        self.kernel.floor(&(2 * index + halves).into(), self.index_bits() + 1, odd, bits).0
    }

    /// Returns the entries in the order of their addresses, in units of 2^-(width + 1). Each is in
    /// (1/2, 1), and is rounded to nearest from a value with one more bit.
    fn entries(&self) -> impl Iterator<Item = BigUint> {
        (0..1 << self.width).map(|address| (self.value_at(address, 1, self.width + 2) + 1u8) >> 1u8)
    }

    /// Returns a pair for each end of every segment: the magnitude of the error, rounded up, and
    /// the function, rounded down. The function is monotonic, so both the absolute and the relative
    /// error peak at those ends.
    fn errors_at_ends(&self) -> impl Iterator<Item = (Dyadic, Dyadic)> {
        iproduct!(self.entries().zip(0..), [0, 2]).map(|((entry, address), halves)| {
            let lsb = -(ENCLOSURE_BITS as i32);
            let exact = Dyadic::new(self.value_at(address, halves, ENCLOSURE_BITS), lsb);
            let error = Dyadic::new(entry, -(self.width as i32 + 1)) - &exact;
            ((Dyadic::pow2(lsb) - &error).max(error), exact)
        })
    }

    /// Returns the largest absolute error of any entry.
    fn error(&self) -> Dyadic {
        self.errors_at_ends().map(|(error, _)| error).fold(Dyadic::zero(), Dyadic::max)
    }

    /// Returns the largest error, in ulps of a result in `format`.
    pub fn error_ulp(&self, format: Format) -> f64 {
        self.error().scaled(format.normalized_fraction_bits() as i32 + 1).to_f64()
    }

    pub fn relative_error(&self) -> f64 {
        let ratios = self.errors_at_ends().map(|(error, exact)| error.div_ceil(&exact, 32));
        ratios.fold(Dyadic::zero(), Dyadic::max).to_f64()
    }

    pub fn is_monotonic(&self) -> bool {
        self.entries().tuple_windows().all(|(entry, next)| entry >= next)
    }

    pub fn summary(&self) -> String {
        let Self { kernel, width } = self;
        format!("the instruction's table of {kernel}: {} entries of {width} bits", 1 << width)
    }

    /// Says for the datasheet why the error bound holds.
    pub fn conclusion(&self) -> String {
        let error = self.error().scaled(self.width as i32 + 1).to_f64();
        format!(
            "Each entry is the function at its segment's midpoint, rounded to nearest. At both ends \
             of every segment, and so between them, it is within {} units of its own last place. \
             The result's lower bits are zero, and a subnormal result loses none.",
            (error * 1e4).ceil() / 1e4
        )
    }

    /// Builds the unrounded estimate for the normalized operand `a`.
    fn result<'g>(&self, a: &Real<'g>) -> Real<'g> {
        let (index, bias) = (a.fraction().top(self.index_bits()), a.bias);
        // An entry is doubled to make a significand, so 2^E gives 2^(-E - 1).
        let inverted = |bias: i32| (-a.true_exponent()).plus(bias - 1).exact();
        let (address, class, exponent) = if self.kernel.has_parity() {
            let (address, class) = (a.radicand().1.concat(index), Class::root(a.class, true));
            (address, class, inverted(2 * bias).scaled(-1).floor(0))
        } else {
            (index, Class::reciprocal(a.class), inverted(bias))
        };
        let words = self.entries().map(|entry| entry - (1u32 << self.width)).collect();
        let entry = a.circuit().rom(address, words, self.width);
        let significand = Significand::one_point(entry.described("entry", "after its leading one"));
        Real::new(class, (exponent.named("exponent"), bias), significand)
    }

    /// Unpacks a reciprocal's operand with a shorter fraction, to make the normalizer small. The
    /// result overflows if normalizing shifts by more than two places. So the table reads at most
    /// the top `width + 2` bits, and the rest are ORed into one.
    fn shortened<'g>(&self, port: &str, bits: Wire<'g>, format: Format) -> Real<'g> {
        let Format::Float(float) = format else { unreachable!("instructions take IEEE formats") };
        let fraction_bits = float.fraction_bits.min(self.width + 3);
        let tail = float.fraction_bits - fraction_bits + 1;
        let has_tail = bits.resized(tail).any().named(&format!("{port}_tail"));
        let short = bits.slice(tail..format.width()).concat(has_tail);
        unpack(port, short, Format::Float(Float { fraction_bits, ..float }), Subnormals::Keep, None)
    }
}

/// Builds the unrounded result of each of the unit's estimates, whose `tables` are in the order of its
/// operations. They all read one normalized operand.
pub fn estimates<'g>(
    shell: &Shell<'g>,
    specs: &RoundingSpecs,
    tables: &[EstimateTable],
) -> Vec<Real<'g>> {
    let a = match tables {
        [reciprocal] if !reciprocal.kernel.has_parity() => {
            let read = |name: &str, spec: &RoundingSpec| {
                reciprocal.shortened(name, shell.operands[0], spec.format)
            };
            specs.in_asked_format(&shell.names[0], &shell.formats, reciprocal.width, read)
        }
        _ => shell.unpack(specs).remove(0),
    };
    let each = shell.options.ops.iter().zip_eq(tables);
    each.map(|(&op, table)| shell.scoped(op, || table.result(&a))).collect()
}
