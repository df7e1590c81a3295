//! Builds the estimates of 1/x and 1/sqrt(x) that RISC-V (`vfrec7`, `vfrsqrt7`) and Arm (`frecpe`,
//! `frsqrte`) define, and bounds their errors. RISC-V lists its entries and Arm gives a program for
//! them, but all four tables hold the function at each segment's midpoint, rounded to nearest. So
//! one formula computes them all.

use crate::build::Wire;
use crate::datapath::real::{Class, Real, Significand};
use crate::datapath::shell::{Domain, RangeRule, unpack};
use crate::spec::{EstimateOp, Exponents, Float, Format, Subnormals};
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
    pub fn of(op: EstimateOp) -> Self {
        let (kernel, width) = match op {
            EstimateOp::Vfrec7 => (Kernel::Recip, 7),
            EstimateOp::Vfrsqrt7 => (Kernel::Rsqrt, 7),
            EstimateOp::Frecpe => (Kernel::Recip, 8),
            EstimateOp::Frsqrte => (Kernel::Rsqrt, 8),
        };
        Self { kernel, width }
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

    /// Builds the unrounded estimate for the operand `bits`, whose signals are named after `port`.
    pub fn result<'g>(&self, port: &str, bits: Wire<'g>, float: Float) -> Real<'g> {
        let (circuit, bias) = (bits.circuit, float.bias());
        let (a, class, address, exponent);
        // An entry is doubled to make a significand, so 2^E gives 2^(-E - 1).
        let inverted = |a: &Real<'g>, bias: i32| (-a.true_exponent()).plus(bias - 1).exact();
        if self.kernel.has_parity() {
            a = unpack(port, bits, Format::Float(float), Subnormals::Keep, None);
            address = a.radicand().1.concat(a.fraction().top(self.index_bits()));
            class = Class::root(a.class, true);
            exponent = inverted(&a, 2 * bias).scaled(-1).floor(0);
        } else {
            a = self.shortened(port, bits, float);
            address = a.fraction().top(self.index_bits());
            (class, exponent) = (Class::quotient(a.one().class, a.class), inverted(&a, bias));
        }
        let words = self.entries().map(|entry| entry - (1u32 << self.width)).collect();
        let entry =
            circuit.rom(address, words, self.width).described("entry", "after its leading one");
        Real::new(class, (exponent.named("exponent"), bias), Significand::one_point(entry))
    }

    /// Unpacks a reciprocal's operand with a shorter fraction, to make the normalizer small. The
    /// result overflows if normalizing shifts by more than two places. So the table reads at most
    /// the top `width + 2` bits, and the rest are ORed into one.
    fn shortened<'g>(&self, port: &str, bits: Wire<'g>, float: Float) -> Real<'g> {
        let fraction_bits = float.fraction_bits.min(self.width + 3);
        let tail = float.fraction_bits - fraction_bits + 1;
        let short = bits.slice(tail..bits.width()).concat(bits.resized(tail).any().named("a_tail"));
        unpack(port, short, Format::Float(Float { fraction_bits, ..float }), Subnormals::Keep, None)
    }
}
