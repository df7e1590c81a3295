//! Requests, and a check of a table against integer arithmetic.

use itertools::Itertools;
use num_bigint::BigUint;
use quorad_tables::*;

pub const KERNELS: [Kernel; 3] = [Kernel::Recip, Kernel::Rsqrt, Kernel::Sqrt];

pub const SERIES: [Kernel; 7] = [
    Kernel::Exp2,
    Kernel::Log2,
    Kernel::Ln,
    Kernel::Sine,
    Kernel::Log2Ratio,
    Kernel::LnRatio,
    Kernel::SineRatio,
];

/// The kernels that serve only formulas.
pub const SPECIAL: [Kernel; 8] = [
    Kernel::Expm1Ratio,
    Kernel::Log1pRatio,
    Kernel::AtanRatio,
    Kernel::Atan,
    Kernel::ErfRatio,
    Kernel::ErfinvRatio,
    Kernel::ErfcTail,
    Kernel::ErfinvTail,
];

/// Each power of x, after twice its exponent.
pub fn powers() -> impl Iterator<Item = (i32, Kernel)> {
    (-6..=7).filter(|halves| ![0, 2].contains(halves)).map(|halves| (halves, Kernel::power(halves)))
}

/// An absolute window, with its ends in half ulps.
pub fn in_half_ulps(
    kernel: Kernel,
    family: Family,
    input_bits: u32,
    output_bits: u32,
    (lo, hi): (i64, i64),
) -> TableRequest {
    let end = |halves| Dyadic::new(halves, -1 - output_bits as i32);
    TableRequest {
        kernel,
        family,
        input_bits,
        output_bits,
        measure: Measure::Absolute,
        window: Interval::new(end(lo), end(hi)),
        multiplier: Some((18, 18)),
        monotonic: false,
        smallest: false,
        segments: Segments::Auto,
    }
}

/// A faithful unit for a float with this many fraction bits.
pub fn faithful(kernel: Kernel, family: Family, fraction_bits: u32) -> TableRequest {
    let output_bits = fraction_bits + u32::from([Kernel::Recip, Kernel::Rsqrt].contains(&kernel));
    in_half_ulps(kernel, family, fraction_bits, output_bits, (-2, 2))
}

/// A seed with a relative error below `2^-bits`, which may have to be negative.
pub fn seed(kernel: Kernel, family: Family, input_bits: u32, bits: u32, low: bool) -> TableRequest {
    let limit = Dyadic::pow2(-(bits as i32));
    TableRequest {
        measure: Measure::Relative,
        window: Interval::new(-&limit, if low { Dyadic::zero() } else { limit }),
        ..in_half_ulps(kernel, family, input_bits, bits + 2 + u32::from(low), (0, 0))
    }
}

/// The fit of the first layout.
pub fn fitted(request: &TableRequest) -> Table {
    let layout = layouts(request).into_iter().next();
    fit(&layout.unwrap_or_else(|| panic!("no layout: {request:?}"))).unwrap()
}

/// Every operand if there are at most `2^bits` a binade. Otherwise that many, in order: the two
/// ends of each of `2^(bits-2)` cells, and two scattered inside it.
fn fractions(input_bits: u32, bits: u32) -> Vec<u128> {
    if input_bits <= bits {
        return (0..1 << input_bits).collect();
    }
    let rest = input_bits - (bits - 2);
    let cell = |index: u128| {
        let scatter =
            (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835) >> (129 - rest);
        [0, scatter, scatter | 1 << (rest - 1), (1 << rest) - 1].map(|low| index << rest | low)
    };
    (0..1 << (bits - 2)).flat_map(cell).collect()
}

/// A reciprocal or a root comes from integers, and any other result from the kernel, which
/// `reference` checks.
fn exact(
    &TableRequest { kernel, input_bits, .. }: &TableRequest,
    fraction: u128,
    binade: u32,
) -> Interval {
    if !KERNELS.contains(&kernel) {
        let x = Dyadic::one() + Dyadic::new(fraction, -(input_bits as i32));
        return kernel.at(&x.scaled(binade as i32));
    }
    let (floor, inexact) = kernel.floor(&BigUint::from(fraction), input_bits, binade == 1, 120);
    Interval::new(Dyadic::new(floor.clone(), -120), Dyadic::new(floor + u8::from(inexact), -120))
}

/// Checks everything that a table states about itself, on about `2^bits` operands a binade.
pub fn check(request: &TableRequest, table: &Table, bits: u32) {
    let context = format!("{} for {request:?}", table.describe());
    let (absolute, relative, range) =
        (table.absolute_error(), table.relative_error(), table.result_range());
    let measured = if request.measure == Measure::Absolute { &absolute } else { &relative };
    assert!(request.window.strictly_contains(measured), "{measured}: {context}");
    assert!(table.is_monotonic() || !request.monotonic, "{context}");

    let kernel = request.kernel;
    let mut results = Vec::new();
    for binade in 0..1 << kernel.binade_bits() {
        for fraction in fractions(request.input_bits, bits) {
            let exact = exact(request, fraction, binade);
            let result =
                Dyadic::new(table.evaluate(fraction, binade), -(request.output_bits as i32));
            let error = Interval::point(result.clone()) - &exact;
            let overlaps = |bound: &Interval| bound.lo <= error.hi && error.lo <= bound.hi;
            assert!(overlaps(&absolute), "{error} at {fraction:#x}, {binade}: {context}");
            assert!(
                overlaps(&(&relative * exact)),
                "{error} at {fraction:#x}, {binade}: {context}"
            );
            assert!(range.contains(&result.clone().into()), "{result}: {context}");
            results.push(result);
        }
    }
    if table.is_monotonic() {
        if kernel.is_decreasing() {
            results.reverse();
        }
        let Interval { lo, hi } = kernel.range();
        let all = [lo].into_iter().chain(results).chain([hi]);
        assert!(all.tuple_windows().all(|(a, b)| a <= b), "not monotonic: {context}");
    }
}
