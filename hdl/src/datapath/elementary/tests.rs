//! Checks the steps of a formula against `dashu-float`, on seeded random calls and operands.

use super::{AccuracyTarget, FunctionCall, FunctionValue, TableSpec, evaluate, sine_and_cosine};
use crate::bound::Tap;
use crate::build::{Circuit, Fixed};
use crate::datapath::real::{Class, Real, Significand};
use crate::datapath::shell::unpack;
use crate::datapath::table::PlannedTable;
use crate::ir::value_of;
use crate::spec::{Exponents, Family, Format, Operation, Segments, Subnormals, Target};
use crate::target::Device;
use dashu_float::round::mode::HalfEven;
use dashu_float::{ConstCache, Context, Repr};
use itertools::iproduct;
use num_bigint::{BigInt, BigUint};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use quorad_tables::{Dyadic, Interval, MAX_DEGREE, TableRequest, layouts};
use std::ops::Range;

/// The reference is computed to this many bits.
const REFERENCE_BITS: usize = 400;
/// How many operands each call is tried on.
const OPERANDS: usize = 60;

/// The first table that fits and is not long. Unless it `is_fitted` it is left empty, and then has
/// the largest error that its spec allows.
fn table_for(spec: &TableSpec, is_fitted: bool) -> Option<PlannedTable> {
    let request = |degree| TableRequest {
        kernel: spec.kernel,
        family: Family::Polynomial(degree),
        input_bits: spec.input_bits,
        output_bits: spec.output_bits[spec.output_bits.len() - 1],
        measure: spec.measure,
        window: spec.window.clone(),
        multiplier: None,
        monotonic: false,
        smallest: false,
        segments: Segments::Equal,
    };
    let direct = layouts(&TableRequest { family: Family::Table, ..request(1) });
    let polynomials = (1..=MAX_DEGREE).flat_map(|degree| layouts(&request(degree)));
    let short = direct.into_iter().chain(polynomials).filter(|layout| layout.entries() <= 256);
    short
        .map(PlannedTable::unfitted)
        .find_map(|layout| if is_fitted { layout.fit() } else { Some(layout) })
}

fn reference(op: Operation, x: &Dyadic) -> Dyadic {
    let exact = |x: &Dyadic, function: fn(&_, &Repr<2>, Option<&mut ConstCache>) -> _| {
        let lsb = x.lsb().unwrap_or(0);
        let x = Repr::new(x.units(lsb).to_string().parse().unwrap(), lsb as isize);
        let y: dashu_float::FpResult<dashu_float::FBig<HalfEven>> =
            function(&Context::<HalfEven>::new(REFERENCE_BITS), &x, None);
        let y = y.unwrap().value().into_repr();
        Dyadic::new(y.significand().to_string().parse::<BigInt>().unwrap(), y.exponent() as i32)
    };
    let ln2 = || exact(&Dyadic::from(2), Context::ln);
    match op {
        Operation::EXP => exact(x, Context::exp),
        Operation::EXP2 => exact(&(x * ln2()), Context::exp),
        Operation::LOG => exact(x, Context::ln),
        Operation::LOG2 => exact(x, Context::ln).div_floor(&ln2(), REFERENCE_BITS as u32),
        Operation::SIN => exact(x, Context::sin),
        Operation::COS => exact(x, Context::cos),
        Operation::SINPI => exact(x, Context::sin_pi),
        _ => exact(x, Context::cos_pi),
    }
}

struct Draws(TestRng);

impl Draws {
    fn below(&mut self, end: usize) -> usize {
        self.0.next_u64() as usize % end
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as usize) as i32
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Random bits, often with a long run of zeros or ones at either end.
    fn bits(&mut self, width: u32) -> BigUint {
        let [low, high] = [(); 2].map(|()| self.below(2) * self.below(width as usize + 1));
        let ends = [self.below(2), self.below(2)];
        (0..width as usize).rev().fold(BigUint::ZERO, |all, at| {
            let is_high = at + high >= width as usize;
            all * 2u8
                + if is_high {
                    ends[0]
                } else if at < low {
                    ends[1]
                } else {
                    self.below(2)
                }
        })
    }
}

/// Checks one result against the exact one, given the value of every node.
fn check(value: &FunctionValue<'_>, target: AccuracyTarget, exact: &Dyadic, nodes: &[BigUint]) {
    let read = |number: &Fixed<'_>| {
        let value = Tap::new(number).read(nodes);
        assert!(number.range.contains(&value.clone().into()), "{value} in {}", number.range);
        value
    };
    let Class { sign, zero, infinite, nan, .. } = value.real.class;
    let [sign, zero, infinite, nan] =
        [sign, zero, infinite, nan].map(|wire| value_of(&wire.signal(), nodes) != BigUint::ZERO);
    assert!(!infinite && !nan);
    let magnitude = match zero {
        true => Dyadic::zero(),
        false => {
            let scale = read(&value.real.exponent).to_f64() as i32 - value.real.bias;
            read(&value.real.significand.value).scaled(scale)
        }
    };
    let slop = exact.abs().scaled(50 - REFERENCE_BITS as i32);
    if let Some(bound) = &value.absolute {
        let (computed, bits) =
            (if sign { -magnitude } else { magnitude }, target.absolute.unwrap());
        assert_eq!(read(value.fixed.as_ref().unwrap()), computed);
        assert_eq!(computed.floor_to(-bits), computed);
        assert!(Interval::integers(-1, 1).scaled(-bits).strictly_contains(bound));
        let error = computed - exact;
        return assert!(bound.widened(&slop).contains(&error.clone().into()), "{error} in {bound}");
    }
    let bound = value.relative.as_ref().unwrap();
    assert!(Interval::integers(-1, 1).scaled(-target.bits).contains(bound));
    assert!(zero == exact.is_zero() && (zero || sign == exact.is_negative()));
    let Exponents { low, high } = target.results;
    let [least, most] = [low, high + 1].map(Dyadic::pow2);
    let is_beyond =
        exact.abs() >= most && magnitude >= most || exact.abs().max(magnitude.clone()) <= least;
    let allowed = (bound * Interval::point(exact.abs())).widened(&slop);
    let error = magnitude - exact.abs();
    assert!(is_beyond || allowed.contains(&error.clone().into()), "{error} in {allowed}");
}

/// Builds a random call that asks for at most `most_bits`. If its table `is_fitted`, it also checks
/// it on random operands.
fn check_call(seed: u8, ops: &[Operation], most_bits: i32, is_fitted: bool) {
    let random = &mut Draws(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
    let op = ops[usize::from(seed) % ops.len()];
    let is_exponential = [Operation::EXP, Operation::EXP2].contains(&op);
    let is_logarithm = [Operation::LOG, Operation::LOG2].contains(&op);
    let is_pair = [Operation::SIN, Operation::SINPI].contains(&op) && random.below(3) > 0;
    let reach = if is_exponential { random.pick(&[3, 150, 1100, 16384]) } else { 60000 };
    let target = AccuracyTarget {
        bits: random.between(6, most_bits),
        absolute: (random.below(2) == 0).then(|| random.between(2, most_bits)),
        results: Exponents { low: -reach, high: reach },
    };
    let circuit = Circuit::new(Device::of(random.pick(&[Target::Ecp5, Target::Asic, Target::Xc7])));

    // The operand is a fixed-point number, or a float whose exponents start at `low`.
    let (width, count) = (random.pick(&[1, 7, 23, 52, 75, 200]), random.pick(&[0, 1, 3, 6]));
    let low =
        random.pick(&[0, -1, -1, -4, -8, -30, 3, -900, 900]) - random.pick(&[0, 1 << count >> 1]);
    let low = if is_exponential { low.min(18 - (1 << count)) } else { low };
    let format =
        (random.below(3) == 0).then(|| random.pick(&["sq1.23", "uq8.8", "sq12.52", "sq9.0"]));
    let format = format.map(|name| name.parse::<Format>().unwrap());
    let port = circuit.input("x", format.map_or(width + count + 1, Format::width));
    let (operand, fixed) = match format {
        Some(format @ Format::Fixed(point)) => {
            let whole = Fixed::unsigned(port, -(point.fraction_bits as i32));
            let offset = if point.signed { -Dyadic::pow2(whole.end() - 1) } else { Dyadic::zero() };
            let range = &whole.range + Interval::point(offset);
            (unpack("x", port, format, Subnormals::Keep, None), Some(Fixed { range, ..whole }))
        }
        _ => {
            let sign = if random.below(3) == 0 { circuit.flag(false) } else { port.msb() };
            let exponent =
                Fixed::unsigned(port.slice(width..width + count).resized(count.max(1)), 0);
            let exponent = exponent.assume_range(&Interval::integers(0, (1 << count) - 1));
            let class = Class { sign, ..Class::positive(&circuit) };
            (Real::new(class, (exponent, -low), Significand::one_point(port.resized(width))), None)
        }
    };
    let call = FunctionCall { op, operand: &operand, fixed: fixed.as_ref(), target };
    let AccuracyTarget { bits, absolute, .. } = target;
    println!("{seed}: {op} {is_pair} {bits} {absolute:?} of {format:?} {width} {count} {low}");
    let cosine = if op == Operation::SIN { Operation::COS } else { Operation::COSPI };
    let tables = |spec: &TableSpec| table_for(spec, is_fitted);
    let values = match is_pair {
        true => Vec::from(sine_and_cosine(call, &tables).unwrap()),
        false => vec![evaluate(call, &tables).unwrap()],
    };

    if !is_fitted {
        return;
    }
    let graph = circuit.snapshot();
    for _ in 0..OPERANDS {
        let fields = [width, count, 1].map(|width| random.bits(width));
        let input = match format {
            Some(format) => random.bits(format.width()),
            None => &fields[0] + (&fields[1] << width) + (&fields[2] << (width + count)),
        };
        let nodes = graph.evaluate(|_| input.clone());
        let x = match &fixed {
            Some(fixed) => Tap::new(fixed).read(&nodes),
            None => {
                let scale = Tap::new(&operand.exponent).read(&nodes).to_f64() as i32 + low;
                let magnitude = Tap::new(&operand.significand.value).read(&nodes).scaled(scale);
                let is_negative = value_of(&operand.class.sign.signal(), &nodes) != BigUint::ZERO;
                if is_negative { -magnitude } else { magnitude }
            }
        };
        for (value, op) in values.iter().zip([op, cosine]) {
            if !is_logarithm || x.is_positive() {
                println!("  {op} of {x:?}");
                check(value, target, &reference(op, &x), &nodes);
            }
        }
    }
}

fn check_calls(seeds: Range<u8>, ops: &[Operation], most_bits: i32) {
    for (seed, is_fitted) in iproduct!(seeds, [false, true]) {
        check_call(seed, ops, most_bits, is_fitted);
    }
}

const EXPONENTIALS_AND_LOGARITHMS: [Operation; 4] =
    [Operation::EXP, Operation::EXP2, Operation::LOG, Operation::LOG2];
const SINES: [Operation; 4] = [Operation::SIN, Operation::SINPI, Operation::COS, Operation::COSPI];

#[test]
fn exponentials_and_logarithms_keep_their_bounds() {
    check_calls(0..24, &EXPONENTIALS_AND_LOGARITHMS, 100);
}

#[test]
fn sines_keep_their_bounds() {
    check_calls(0..24, &SINES, 30);
}

#[test]
#[ignore = "slow"]
fn many_exponentials_and_logarithms_keep_their_bounds() {
    check_calls(24..250, &EXPONENTIALS_AND_LOGARITHMS, 110);
}

#[test]
#[ignore = "slow"]
fn many_narrow_sines_keep_their_bounds() {
    check_calls(24..200, &SINES, 30);
}

#[test]
#[ignore = "slow"]
fn wide_sines_keep_their_bounds() {
    check_calls(200..240, &SINES, 100);
}

#[test]
fn a_fixed_point_sine_and_cosine_share_one_memory_and_five_multipliers() {
    let (device, format) = (Device::of(Target::Ecp5), "sq1.23".parse().unwrap());
    let circuit = Circuit::new(device.clone());
    let bits = circuit.input("x", 24);
    let operand = &unpack("x", bits, format, Subnormals::Keep, None);
    let range = Interval::of_units([-(1 << 23), (1 << 23) - 1], -23);
    let fixed = Some(&Fixed { bits, lsb: -23, range });
    let target = AccuracyTarget { bits: 23, absolute: Some(23), results: operand.exponents() };
    let call = FunctionCall { op: Operation::SINPI, operand, fixed, target };
    for (name, value) in ["s", "c"].into_iter().zip(sine_and_cosine(call, &|_| None).unwrap()) {
        circuit.output(name, value.fixed.unwrap().bits);
    }
    let area = device.area(&circuit.snapshot().pruned().nodes);
    assert!(area.luts <= 320 && area.dsps <= 5 && area.brams <= 3, "{area:?}");
}
