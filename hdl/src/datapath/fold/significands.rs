//! The loop of floats, which has no shifter and compares no operands.
//!
//! 1. A subnormal divisor moves left until it is normal, and a radicand once if its exponent is odd.
//! 2. Steps run until the result's leading one arrives. So a dividend that is subnormal, or only
//!    smaller than the divisor, just takes more of them.
//! 3. The digits move right while there are too many, or the result is below the normal range.
//!
//! Throughout, the exponent is that of the place where the leading one belongs.

use super::folded::{Duration, Registers};
use super::operands::{Unnormalized, most_leading_zeros};
use super::steps::Steps;
use crate::build::{Fixed, Wire, one_of};
use crate::datapath::float::{
    Class, Denormalized, Packed, RawResult, RoundingSpec, Unrounded, pack, pack_denormalized,
};
use crate::datapath::method::Partial;
use crate::datapath::request::Request;
use crate::datapath::widening::Endings;
use crate::spec::{Float, Format, Function, Options, Subnormals};
use itertools::{Itertools, iproduct};
use quorad_tables::Interval;

/// How the loop treats one format.
struct Lane<'a> {
    spec: &'a RoundingSpec,
    pace: u32,
}

/// What an operation loads.
struct Start<'g> {
    class: Class<'g>,
    exponent: Fixed<'g>,
    dividend: Wire<'g>,
    /// The divisor or the radicand.
    x: Wire<'g>,
    odd: Wire<'g>,
}

/// The registers, once they are finished.
struct End<'g> {
    class: Class<'g>,
    exponent: Fixed<'g>,
    /// The digits, and below them the last to have been shifted out.
    digits: Wire<'g>,
    /// Anything below those is not zero.
    sticky: Wire<'g>,
    mode: Option<Wire<'g>>,
}

impl Lane<'_> {
    /// The digits from the leading one down. With the one that a smaller dividend wastes, they fill
    /// whole cycles.
    fn length(&self) -> u32 {
        (self.spec.places() + 2).next_multiple_of(self.pace) - 1
    }

    /// The result's format, if it has subnormals that the loop shifts. Any others need a shifter.
    fn denormalized(&self) -> Option<Float> {
        let Format::Float(float) = self.spec.result else { return None };
        (self.spec.shifts() && self.spec.bits == float.fraction_bits).then_some(float)
    }

    /// The most that the dividend has, and the divisor or the radicand.
    fn leading_zeros(&self) -> [u32; 2] {
        let RoundingSpec { format, divisor, subnormals, promise, .. } = *self.spec;
        [(format, None), (divisor, promise)]
            .map(|(own, promise)| most_leading_zeros(own, subnormals, promise))
    }

    fn start<'g>(
        &self,
        [a, x]: [Wire<'g>; 2],
        [is_root, inverts]: [Wire<'g>; 2],
        width: u32,
    ) -> Start<'g> {
        let RoundingSpec { format, divisor, subnormals, promise, .. } = *self.spec;
        let n = Unnormalized::unpack("a", a, format, subnormals, None).or_one(inverts);
        let x = Unnormalized::unpack("x", x, divisor, subnormals, promise);
        let (own, offset) = (&x.operand, self.spec.bias() + self.length() as i32);
        let twice = own.true_exponent().plus(2 * offset).exact();
        let of_quotient = (n.operand.true_exponent() - own.true_exponent()).plus(offset).exact();
        Start {
            class: Class::choose(
                is_root,
                Class::root(own, false),
                Class::quotient(&n.operand, own),
            )
            .named(),
            exponent: Fixed::choose(is_root, &twice.scaled(-1).floor(0), &of_quotient),
            dividend: n.significand(width).gated_by(!is_root),
            x: x.significand(width),
            odd: twice.field(0, 1) & is_root,
        }
    }

    fn end<'g>(&self, End { class, exponent, digits, sticky, mode }: &End<'g>) -> Packed<'g> {
        let (circuit, spec) = (sticky.circuit, self.spec);
        let (fraction, leading) = (digits.resized(self.length()), digits.bit(self.length()));
        let below = fraction.resized(self.length() - spec.places());
        let significand = Unrounded {
            two: circuit.flag(false),
            fraction: fraction.top(spec.places()).top(spec.bits + 1),
            over: circuit.flag(false),
            inexact: (below.any() | *sticky).named("not_exact"),
        };
        // An exponent is one higher than the function's where that one has a significand of 2, and
        // denormalizing raises it to 1.
        let mut range = spec.exponents().biased(spec.bias()) + Interval::integers(0, 1);
        range = self.denormalized().map_or(range.clone(), |_| range.hull(&Interval::one()));
        let result =
            RawResult { class: *class, exponent: exponent.assume_range(&range), significand };
        let shifted = Denormalized { is_normal: leading, next: below.msb() };
        match self.denormalized() {
            Some(float) => pack_denormalized(&result, shifted, *mode, (float, spec)),
            None => pack(&result, *mode, spec),
        }
    }

    /// The most cycles for operands with these leading zeros. `lowest` is the result's least exponent.
    fn cycles(&self, waits: u32, zeros: u32, lowest: i32) -> u32 {
        let (length, pace) = (self.length(), self.pace);
        let runs = (length + zeros).div_ceil(pace);
        let too_many = runs * pace - length - zeros;
        let too_small =
            self.denormalized().map_or(0, |float| (float.min_exponent() - lowest).max(0) as u32);
        waits + runs + too_many + too_small.min(length)
    }

    fn duration(&self, function: Function) -> Duration {
        let (format, [n_zeros, x_zeros]) = (self.spec.format, self.leading_zeros());
        // The exponents of normal numbers.
        let [n, x] = [format, self.spec.divisor].map(|own| own.exponents(Subnormals::Flush));
        let longest = |n_most: u32, x_most: u32, floor: i32| {
            let each = iproduct!(0..=n_most, 0..=x_most, 0..=1).map(|(in_n, in_x, one)| {
                let (n_low, x_low) = (n.low - in_n as i32, x.low - in_x as i32);
                let x_high = if in_x > 0 { x_low } else { x.high };
                // `one` is a smaller dividend, or an odd exponent.
                let (waits, zeros, lowest) = match function {
                    Function::Sqrt => (one, (in_x + 1 - one) / 2, x_low >> 1),
                    Function::Recip => (in_x, one, -x_high - one as i32),
                    _ => (in_x, in_n + one, n_low - x_high - one as i32),
                };
                self.cycles(waits, zeros, lowest.max(floor))
            });
            each.fold(0, u32::max)
        };
        let (usual, worst) = (longest(0, 0, i32::MAX / 2), longest(n_zeros, x_zeros, i32::MIN));
        Duration { function, format, usual, worst }
    }
}

/// The results, whether they are finished, and how long that takes.
pub fn build<'g>(
    options: &Options,
    request: &Request<'g>,
    pace: u32,
    registers: &mut Registers,
) -> (Packed<'g>, Wire<'g>, Vec<Duration>) {
    let (circuit, asks) = (request.a.circuit, |function| request.asks(function, options));
    let (never, endings) = (circuit.flag(false), Endings::new(options));
    let lanes = endings.formats.iter().map(|spec| Lane { spec, pace }).collect_vec();
    let scope = |lane: &Lane<'_>| options.format_scope(lane.spec.format);
    let operands = lanes.iter().flat_map(|lane| [lane.spec.format, lane.spec.divisor]);
    let precision = 1 + operands.map(|own| own.normalized_fraction_bits()).fold(0, u32::max);
    let digit_bits = lanes.iter().map(Lane::length).fold(0, u32::max) + pace - 1;
    let has_root = !asks(Function::Sqrt).is_never();

    let x_port =
        request.b.map_or(request.a, |b| asks(Function::Div).mux(b, request.a.resized(b.width())));
    let (ports, kind) =
        ([request.a, x_port.named("x_port")], [asks(Function::Sqrt), asks(Function::Recip)]);
    let starts = lanes
        .iter()
        .map(|lane| circuit.scoped(scope(lane).as_deref(), || lane.start(ports, kind, precision)));
    let starts = request.formats.iter().copied().zip(starts);
    let (_, first) = starts
        .reduce(|(_, low), (asked, high)| (asked, Start::choose(asked, &high, &low)))
        .expect("a unit has a format");

    // A step doubles the remainder first, so the dividend goes in at half of the divisor's scale.
    let remainder_bits = (precision + 1).max(if has_root { digit_bits + 1 } else { 0 });
    let remainder = registers.variable("remainder", first.dividend.resized(remainder_bits));
    let x = registers.variable("x", first.x.resized(precision + 1));
    let digits = registers.variable("digits", circuit.zeros(digit_bits));
    let shifted_out = registers.variable("shifted_out", circuit.zeros(2));
    let odd = registers.variable("odd", first.odd);
    let was_found = registers.variable("was_found", first.class.is_special());
    let zeros = lanes.iter().flat_map(Lane::leading_zeros).fold(0, u32::max) as i32;
    let range = &first.exponent.range + Interval::integers(-(digit_bits as i32) - zeros - 1, zeros);
    let first_exponent = first.exponent.widened(&range.hull(&Interval::one()));
    let exponent =
        Fixed { bits: registers.variable("exponent", first_exponent.bits), ..first_exponent };
    let is_root = registers.held("is_root", asks(Function::Sqrt));
    let asked = registers
        .held("format", circuit.concat(&request.formats.iter().rev().copied().collect_vec()));
    let by_format = |test: &dyn Fn(&Lane<'_>) -> Wire<'g>| {
        one_of((0..).zip(&lanes).map(|(at, lane)| (asked.bit(at), test(lane))))
    };

    let reaches = |lane: &Lane<'_>, from: u32| {
        digits.slice(lane.length() - from..lane.length() + pace - 1).any()
    };
    let found = (was_found | by_format(&|lane| reaches(lane, 1)))
        .described("found", "the leading one has arrived");
    let is_subnormal = !x.bit(precision - 1)
        & circuit.flag(lanes.iter().any(|lane| lane.leading_zeros()[1] > 0))
        & !is_root;
    let waits = (is_subnormal | odd & is_root).described("waits", "x must move left first");
    let runs = (!found & !waits).named("runs");
    let is_tiny = (!exponent.at_least(1) & digits.any()).named("is_tiny");
    let moves =
        |lane: &Lane<'_>| reaches(lane, 0) | is_tiny & circuit.flag(lane.denormalized().is_some());
    let moves_right = (found & by_format(&moves)).named("moves_right");

    let divisor = x.resized(precision).concat(never).resized(remainder_bits);
    let next = Steps { pace, is_root, divisor, dividend: never, radicand: x }
        .after(Partial { digits, remainder });
    let moved = |places: u32| x.concat(circuit.zeros(places)).resized(x.width());
    let change = runs.mux(
        circuit.signed_constant(-i64::from(pace), exponent.bits.width()),
        circuit.signed_constant(1, exponent.bits.width()),
    );
    registers.update("remainder", next.remainder, runs);
    registers.update(
        "x",
        (is_root & !odd).mux(moved(2 * pace), moved(1)),
        !found & (is_root | waits),
    );
    registers.update(
        "digits",
        found.mux(digits.window(1..1 + digit_bits as i32), next.digits.resized(digit_bits)),
        runs | moves_right,
    );
    registers.update("shifted_out", digits.bit(0).concat(shifted_out.any()), moves_right);
    registers.update("odd", never, !never);
    registers.update("was_found", found, !never);
    registers.update(
        "exponent",
        exponent.bits + change,
        runs | moves_right | !found & is_subnormal,
    );

    // Normal numbers always take as long, and nothing is quicker.
    let kinds = iproduct!(request.formats.iter().zip(&lanes), options.functions().collect_vec());
    let kinds = kinds
        .map(|((&asked, lane), function)| (asked & asks(function), lane.duration(function)))
        .collect_vec();
    let is_due = registers.countdown(
        "cycles_left",
        &kinds.iter().map(|(asked, own)| (*asked, own.usual)).collect_vec(),
    );

    // A short root leaves some of its radicand unread.
    let read = lanes.iter().map(|lane| 2 * lane.length()).fold(x.width(), u32::min);
    let unread = x.top(x.width() - read).any() & is_root;
    let end = End {
        class: first.class.map(|name, wire| registers.held(name, wire)),
        exponent,
        digits: digits.concat(shifted_out.msb()),
        sticky: circuit.concat(&[remainder, unread, shifted_out.bit(0)]).any().named("sticky"),
        mode: request.mode.map(|mode| registers.held("mode", mode)),
    };
    let packed = (0..).zip(&lanes).map(|(at, lane)| {
        (asked.bit(at), circuit.scoped(scope(lane).as_deref(), || lane.end(&end)))
    });
    let durations = kinds.into_iter().map(|(_, duration)| duration).collect();
    (Packed::one_of(&packed.collect_vec()), is_due & found & !moves_right, durations)
}

impl<'g> Start<'g> {
    fn choose(select: Wire<'g>, high: &Self, low: &Self) -> Self {
        Self {
            class: Class::choose(select, high.class, low.class).named(),
            exponent: Fixed::choose(select, &high.exponent, &low.exponent),
            dividend: select.mux(high.dividend, low.dividend),
            x: select.mux(high.x, low.x),
            odd: select.mux(high.odd, low.odd),
        }
    }
}
