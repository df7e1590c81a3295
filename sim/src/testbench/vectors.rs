//! Builds the table of test vectors for an exported test bench, and the other values that the
//! Verilog and the VHDL templates both need.
//!
//! There is a row for each test case. It holds the operands, the codes of the operation, format and
//! rounding mode, and the range of results that are allowed. A unit may have several lanes, which
//! are parallel copies of the arithmetic. The row's other lanes then hold the next cases that have
//! the same codes, so every lane meets many cases and neighbouring lanes differ.

use crate::{Boxing, Case, Outcome};
use itertools::{Itertools, chain};
use minijinja::{Value, context};
use num_bigint::BigUint;
use quorad_hdl::{Place, Ports, Role, Signature, Terminal, Unit, range};

/// A case, and at least one outcome that it may have. A result between two of them is allowed too.
/// Under `--abs-error`, each sign has a range of its own.
pub type AllowedOutcomes = (Case, Vec<Outcome>);

/// The lowest and the highest allowed outcome, and then those of the second range, which is for
/// negative results.
type RangeEnds = [Outcome; 4];

/// One column of the table.
struct TableField<'p> {
    name: &'static str,
    /// The signal that it drives or is compared with.
    place: &'p Place,
    /// For an output, this is the index in [`RangeEnds`] of the outcome that the column holds.
    end: usize,
}

impl TableField<'_> {
    /// Returns the column's value in one lane.
    fn value(&self, case: &Case, ends: &RangeEnds) -> u128 {
        match self.place.role {
            Role::Result(at) => ends[self.end].results[at],
            Role::Flags => ends[self.end].flags.into(),
            input => case.input(input).unwrap_or(0),
        }
    }
}

/// The values for a template. `literal` writes a number of some width in the template's language.
pub fn template_values(
    unit: &Unit,
    name: &str,
    vectors: &[AllowedOutcomes],
    literal: fn(&BigUint, u32) -> String,
) -> Value {
    let (ports, signature) = (unit.ports(), Signature::of_function(&unit.options));
    let has_two_ranges = unit.options.abs_error.is_some();
    let (fields, boxing) = (fields(&ports, &signature, has_two_ranges), Boxing::new(&unit.options));
    // The table holds numbers as the ports carry them, which is with any NaN-boxing.
    let on_ports = |(case, allowed): &AllowedOutcomes| {
        let ends = extremes(unit, case, allowed);
        (boxing.case(case), ends.map(|end| boxing.outcome(case, end)))
    };
    let vectors = vectors.iter().map(on_ports).collect_vec();
    // This prints the row that has the case with the index `first` in lane 0.
    let row = |first: usize| {
        let codes = |case: &Case| (case.op, case.format, case.mode);
        let alike = vectors.iter().cycle().skip(first);
        let alike = alike.filter(|(case, _)| codes(case) == codes(&vectors[first].0));
        let cell = |field @ TableField { place, .. }: &TableField<'_>| {
            let lanes = (0..place.lanes).zip(alike.clone());
            let lanes = lanes.map(|(lane, (case, ends))| {
                BigUint::from(field.value(case, ends)) << (lane * place.width)
            });
            literal(&lanes.sum(), bits(place))
        };
        fields.iter().map(cell).join(", ")
    };

    let is_async = unit.options.reset_style().is_async();
    let signal = |place: &Place| {
        // `start` is the signal's initial level.
        let start =
            matches!(place.role, Role::Ce | Role::OutReady) || place.role == Role::Rst && !is_async;
        let (name, is_control) = (place.role.name(), is_control(place.role));
        context! { name, bits => bits(place), range => range(bits(place)), start, is_control }
    };
    let usual_name = |terminal: &Terminal| terminal.role.name();
    let places = ports.inputs.iter().chain(&ports.outputs);
    let quickest = unit.timetables.iter().map(|timetable| timetable.latency).min();
    context! {
        name, is_async, has_two_ranges,
        latency => unit.latency,
        least_latency => quickest.unwrap_or(unit.latency),
        interval => unit.interval,
        lanes => ports.lanes(),
        bits => Value::from_pairs(places.map(|place| (place.role.name(), bits(place)))),
        inputs => Value::from_iter(ports.inputs.iter().map(signal)),
        outputs => Value::from_iter(ports.outputs.iter().map(signal)),
        operands => Value::from_iter(signature.inputs.iter().map(usual_name)),
        exact_results => Value::from_iter(signature.results().skip(1).map(usual_name)),
        columns => Value::from_iter(fields.iter().map(|field| (field.name, bits(field.place)))),
        rows => Value::from_iter((0..vectors.len()).map(row)),
    }
}

/// The inputs come first, then the results that must be exact, the ends of the first result's
/// ranges, and the flags.
fn fields<'p>(
    ports: &'p Ports,
    signature: &Signature,
    has_two_ranges: bool,
) -> Vec<TableField<'p>> {
    // Each entry has a column's name, the role of its signal, and its index in `RangeEnds`.
    let exact = chain!(&signature.inputs, signature.results().skip(1));
    let exact = exact.map(|terminal| (terminal.role.name(), terminal.role, 0));
    let second_range = [("or_lowest", Role::Y, 2), ("or_highest", Role::Y, 3)];
    let second_range = second_range.into_iter().filter(|_| has_two_ranges);
    let last = [("lowest", Role::Y, 0), ("highest", Role::Y, 1), ("flags", Role::Flags, 0)];
    let field = |(name, role, end)| Some(TableField { name, place: ports.find(role)?, end });
    chain!(exact, second_range, last).filter_map(field).collect()
}

/// The width of a signal inside a bench, where its lanes lie side by side with no padding.
pub fn bits(place: &Place) -> u32 {
    place.lanes * place.width
}

/// Whether a signal is part of the handshake or steers it.
pub fn is_control(role: Role) -> bool {
    use Role::*;
    matches!(role, Rst | Ce | Flush | InValid | InReady | OutValid | OutReady)
}

/// Returns the lowest and the highest allowed outcome, ordered by their encodings. Under
/// `--abs-error` there is a range for each sign, and otherwise the two ranges are the same.
fn extremes(unit: &Unit, case: &Case, allowed: &[Outcome]) -> RangeEnds {
    let format = case.result_format(&unit.options);
    let is_complement = format.is_signed() && !format.is_float();
    // Flipping the sign bit makes two's complement numbers sort by their values.
    let sign = u128::from(is_complement) << (format.width() - 1);
    let ends = |negative| {
        let is_of_side = |y| unit.options.abs_error.is_none() || format.decode(y).0 == negative;
        let side = allowed.iter().copied().filter(|outcome| is_of_side(outcome.results[0]));
        side.minmax_by_key(|outcome| outcome.results[0] ^ sign).into_option()
    };
    // A sign that has no allowed outcome takes the other sign's range.
    let [(lowest, highest), (or_lowest, or_highest)] = [false, true].map(|negative| {
        ends(negative).or(ends(!negative)).expect("every case has an allowed outcome")
    });
    [lowest, highest, or_lowest, or_highest]
}
