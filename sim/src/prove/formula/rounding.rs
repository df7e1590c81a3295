//! Makes the claims that a formula's model gives a right output for one result. The solver chooses the
//! exact magnitude t freely, as near to the last core's exact result as `errors.rs` has proved it to be.
//!
//! Like that result, t is held rounded to odd. Both are compared only with coarser numbers, so what holds
//! of the real ones holds of them.

use super::errors::Nearness;
use super::held::{Holdings, finest_of, with_usual_ports};
use super::stage::leading;
use super::stages::{Stages, Supplier};
use super::sum::WrittenSum;
use super::text::Written;
use crate::prove::number::{Binary, SmtNumber, end_lsbs};
use crate::prove::shell::formats::{Sort, precision};
use crate::prove::shell::{ExactResult, Replay, by_exponent, exceptions, ports};
use crate::prove::smt::{all_of, any_of};
use crate::prove::{Claim, ModelCase};
use itertools::Itertools;
use quorad_hdl::{Accuracy, Factor, Format, Function, Options};
use quorad_tables::{Dyadic, Interval};

/// A relative error is multiplied by only this many leading bits of a number, rounded up.
const FACTOR_BITS: i32 = 8;
/// The exact magnitude has at least this many bits more than the result.
const GUARD_BITS: i32 = 12;

/// The exact magnitude, as `digits · 2^scale`, while the query is written.
struct ExactValue<'s> {
    holdings: Holdings<'s>,
    digits: Binary,
    range: Interval,
    scale: Binary,
    /// The digits are rounded to odd just below 2 to this power.
    finest: i32,
    wide: Sort,
    format: Format,
}

/// Returns the parts of the claim `shell`, for the result at a position and with a prefix for their names.
pub fn claims(
    case: &ModelCase<'_>,
    stages: &Stages<'_>,
    (at, prefix): (usize, &str),
    (text, sums): (&Written, &[WrittenSum]),
    Nearness { factor, relative, absolute, .. }: &Nearness<'_>,
) -> Vec<Claim> {
    let (graph, format) =
        (&with_usual_ports(case, at), case.options.result_format_at(at, case.format));

    // Choose numbers that are fine enough and wide enough.
    let (digits, lsb, exponents) = extent(case, stages, factor);
    let (low, high) = (leading(&digits.lo) - 1, leading(&digits.hi) + 1);

    let of_relative = end_lsbs(relative).map(|lsb| lsb + low - FACTOR_BITS);
    let of_result = low - precision(format) as i32 - GUARD_BITS;
    let finest = of_relative.chain(end_lsbs(absolute)).fold(lsb.min(of_result), i32::min);
    let formats = [&stages.formats[..], &[format]].concat();
    let reach = exponents.magnitude().to_f64() as i32 + high.max(-low) + stages.reach();
    let wide = Sort::holding(&formats, (high + 1 - finest) as u32, reach);

    let mut holdings = Holdings::new(graph, stages, std::slice::from_ref(*factor), wide, finest);
    holdings.inputs.extend(&text.inputs);
    text.sums.iter().for_each(|&index| holdings.add_sum(&sums[index]));
    let held = match stages.supplier(factor) {
        // The last adder is not cut out, and the exact result is the sum itself.
        Supplier::Adder(adder) => {
            holdings.add_sum(adder.sum);
            holdings.text += &adder.sum.rounded_to_odd(wide, finest.unsigned_abs());
            holdings.parts_of(&adder.sum.name, adder.sum.format()).scaled(factor.scale)
        }
        _ => holdings.held(factor),
    };
    let core = match stages.supplier(factor) {
        Supplier::Stage(at, _) => holdings.exact[&at].clone(),
        _ => held.digits,
    };
    let range = Interval::new(Dyadic::pow2(low), Dyadic::pow2(high + 1) - Dyadic::pow2(finest - 1));
    let digits = holdings.declared("t", &range, finest);
    let unit = low - FACTOR_BITS;
    let above = core.floor(unit).plus(&Binary::power_of_two(unit));
    let [least, most] =
        [(&relative.lo, &absolute.lo), (&relative.hi, &absolute.hi)].map(|(part, more)| {
            core.plus(&above.times(&Binary::constant(part))).plus(&Binary::constant(more))
        });
    let is_near = all_of([least.at_most(&digits), digits.at_most(&most)]);
    holdings.text +=
        &format!("; What is proved of the errors.\n(assert (=> ordinary {is_near}))\n");
    holdings.obligations.push(held.is_live);

    // The specification is that of a quotient, once `exact` and `special` are the formula's.
    let mut value = ExactValue { holdings, digits, range, scale: held.scale, finest, wide, format };
    let exponent = value.float("exact", &value.digits.clone());
    let options = &Options { out_format: Some(format), port_formats: None, ..case.options.clone() };
    let exact = ExactResult { wide, ..ExactResult::new(options, Function::Div, case.format, 0) };
    let ExactValue { holdings, .. } = &mut value;
    holdings.text +=
        &format!("(define-fun E () Exponent {})\n", exponent.bits(0, wide.exponent_bits));
    holdings.text += &exact.specification();
    let is_right = format!("(ite ordinary {} y_is_special)", value.allowed(case));

    let classes = value.holdings.classes(case.options);
    let Holdings { text: held, roots, free, obligations, .. } = value.holdings;
    let inputs =
        text.inputs.iter().map(|&at| (ports::OPERANDS[at], stages.formats[at])).collect_vec();
    let premises = [
        ports::all(case, graph, &roots, &free),
        classes,
        exceptions(&inputs, &text.classes(), &text.is_indeterminate()),
        held,
    ];
    let outputs = ports::are_right(&ModelCase { graph, options, ..*case });
    let goal = all_of([
        format!("(let ((y_is_right {is_right})) {outputs})"),
        format!("(=> ordinary {})", all_of(obligations)),
    ]);
    let [first, last] = [&exponents.lo, &exponents.hi].map(|end| end.to_f64() as i32);
    let statement = "with those errors, the output meets the specification and the stated bound";
    let claim = [&format!("{prefix}shell"), statement, &premises.concat(), &goal];
    // The range of a tap may be much wider than that of the results.
    by_exponent(case, &exact, (first + low..=last + low, false), claim, || Replay::refuter(case))
}

/// Returns the range of the digits that the rounder's source has, their lowest bit, and the range of
/// their scale.
fn extent(case: &ModelCase<'_>, stages: &Stages<'_>, factor: &Factor) -> (Interval, i32, Interval) {
    let of_float = |format: Format, bits: u32| {
        let exponents = format.exponents(case.options.subnormals);
        (Interval::one(), -(bits as i32), Interval::integers(exponents.low, exponents.high))
    };
    let (digits, lsb, scales) = match stages.supplier(factor) {
        Supplier::Input(_, format) => of_float(format, precision(format)),
        Supplier::Constant(value) => {
            (value.clone().into(), value.lsb().unwrap_or(0), Interval::zero())
        }
        Supplier::Adder(adder) => {
            let longest =
                adder.sum.inputs.iter().map(|&(_, format)| precision(format)).fold(0, u32::max);
            // An input can cancel the leading bits of a constant.
            let bits =
                adder.sum.constants().fold(longest, |bits, _| 2 * (bits + GUARD_BITS as u32));
            of_float(adder.sum.format(), bits)
        }
        Supplier::Stage(_, stage) => {
            let (tap, bias) = stage.model.exponent;
            (stage.exact.clone(), finest_of(stage), &tap.range - Interval::integers(*bias, *bias))
        }
    };
    (digits, lsb, scales + Interval::integers(factor.scale, factor.scale))
}

impl ExactValue<'_> {
    /// Defines the float `name` as these digits on the exact value's scale, and with its sign. Returns its
    /// exponent.
    fn float(&mut self, name: &str, digits: &Binary) -> Binary {
        self.holdings.float(name, (digits, &self.range), &self.scale, "negative", self.format)
    }

    /// Defines the floats `least` and `most`, which are `distance` below and above the exact value.
    fn limits(&mut self, distance: &Binary) {
        let distance = self.holdings.defined("distance", distance);
        self.float("least", &self.digits.minus(&distance));
        self.float("most", &self.digits.plus(&distance));
    }

    /// States that `y` is an ordinary result that the accuracy and the stated bound allow.
    fn allowed(&mut self, case: &ModelCase<'_>) -> String {
        let is_neighbour =
            |of: &str| format!("(or (y_is_rounded RTZ {of}) (y_is_rounded outward {of}))");
        let unit = Binary::power_of_two(self.finest);
        match (case.options.accuracy, case.proof.error_bound_ulp) {
            (Accuracy::Correct, _) => "(y_is_rounded mode exact)".to_owned(),
            (Accuracy::Faithful, 1.0..) => is_neighbour("exact"),
            // Rounding to nearest adds half an ulp to the error of the number that is rounded.
            (Accuracy::Faithful, ..0.5) => "false".to_owned(),
            (Accuracy::Faithful, bound) => {
                let excess = Dyadic::from_f64(bound - 0.5).floor_to(-GUARD_BITS);
                let excess = Binary::constant(&excess.scaled(1 - precision(self.format) as i32));
                let binades = leading(&self.range.lo)..=leading(&self.range.hi);
                let log = self.holdings.normalized("binade", &self.digits, &self.range)[0].clone();
                self.limits(&excess.shifted(&log, binades));
                let nearest = ["least", "exact", "most"].map(|v| format!("(y_is_rounded RNE {v})"));
                all_of([is_neighbour("exact"), any_of(nearest)])
            }
            // The limits are strictly within the relative error. `y` must be between them, but a result
            // that is out of the normal range may also be a neighbour of the nearer one.
            (Accuracy::Bits(bits), _) => {
                let stated =
                    case.proof.relative_error_bound.map_or(0, |bound| -bound.log2().floor() as i32);
                let share = self.digits.scaled(-stated.max(bits as i32)).floor(self.finest);
                self.limits(&share.minus(&unit.scaled(1)));
                let clamped = "(ite (fp.lt (fp.abs given) (fp.abs least)) least \
                               (ite (fp.leq (fp.abs given) (fp.abs most)) given most))";
                let is_exempt = "(or (= v given) (is_tiny RTZ v) (overflows outward v))";
                format!(
                    "(let ((given ((_ to_fp {}) RNE y_value))) (let ((v {clamped}))\n  \
                     (or {} (and (= (fp.isNegative v) negative) {is_exempt} {}))))",
                    self.wide.indices(),
                    is_neighbour("exact"),
                    is_neighbour("v"),
                )
            }
        }
    }
}
