//! Builds the table of test vectors for an exported test bench, and the other values that the
//! Verilog and the VHDL templates both need.
//!
//! There is a row for each test case. It holds the operands, the codes of the operation, format and
//! rounding mode, and the range that is allowed for each result. A unit may have several lanes, which
//! are parallel copies of the arithmetic. The row's other lanes then hold the next cases that have
//! the same codes, so every lane meets many cases and neighbouring lanes differ.
//!
//! For a row unit, such as softmax, the table has a row for each transfer, with a column for `tlast`.

use crate::{Boxing, Case, Outcome};
use itertools::{Itertools, chain};
use minijinja::{Value, context};
use num_bigint::BigUint;
use quorad_hdl::{Accuracy, Options, Place, Ports, Role, Signature, Terminal, Unit, range};

/// A case, and at least one outcome that it may have. Each result may also lie between its values in
/// two of them, and each flag may be as any of them has it. Under `--abs-error`, each sign has a
/// range of its own.
pub type AllowedOutcomes = (Case, Vec<Outcome>);

/// The lowest and the highest allowed value of each result, and then those of the second range, which
/// is for negative results. The first has the flags that must be raised, and the second those that
/// may be.
type RangeEnds = [Outcome; 4];

/// What the columns that hold [`RangeEnds`] are called, after the name of their result.
const END_NAMES: [&str; 4] = ["lowest", "highest", "or_lowest", "or_highest"];

/// One column of the table.
struct TableField<'p> {
    name: String,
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
            Role::InLast => case.is_last.into(),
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
    let (ports, mut signature) = (unit.ports(), Signature::of_function(&unit.options));
    let last = Signature::of_module(&unit.options).find(Role::InLast).cloned();
    signature.inputs.extend(last.filter(|_| unit.rows.is_some()));
    // How many cases lie between those of one row of the table and the next.
    let step = if unit.rows.is_some() { ports.lanes() as usize } else { 1 };
    let has_two_ranges = unit.options.abs_error.is_some();
    let (fields, boxing) = (fields(&ports, &signature, &unit.options), Boxing::new(&unit.options));
    // The table holds numbers as the ports carry them, which is with any NaN-boxing.
    let on_ports = |(case, allowed): &AllowedOutcomes| {
        let ends = extremes(unit, case, allowed);
        (boxing.case(case), ends.map(|end| boxing.outcome(case, end)))
    };
    let vectors = vectors.iter().map(on_ports).collect_vec();
    // This prints the row that has the case with the index `first` in lane 0.
    let row = |first: usize| {
        let alike = vectors[first..].iter().chain(vectors.iter().cycle());
        let alike = alike.filter(|(case, _)| case.kind() == vectors[first].0.kind());
        let cell = |field @ TableField { place, .. }: &TableField<'_>| {
            // `tlast` is that of the transfer's last element.
            let skipped = if place.role == Role::InLast { step - 1 } else { 0 };
            let lanes = (0..place.lanes).zip(alike.clone().skip(skipped));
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
    context! {
        name, is_async, has_two_ranges,
        unit_module => unit.options.unit_module(name),
        latency => unit.latency,
        least_latency => unit.least_latency(),
        interval => unit.interval,
        row_transfers => unit.rows.as_ref().map_or(0, |rows| rows.transfers),
        row_waits => unit.rows.as_ref().map_or(0, |rows| rows.waits()),
        lanes => ports.lanes(),
        bits => Value::from_pairs(places.map(|place| (place.role.name(), bits(place)))),
        inputs => Value::from_iter(ports.inputs.iter().map(signal)),
        outputs => Value::from_iter(ports.outputs.iter().map(signal)),
        operands => Value::from_iter(signature.inputs.iter().map(usual_name)),
        results => Value::from_iter(signature.results().map(|port| (usual_name(port), &port.name))),
        has_free_flags => unit.options.accuracy != Accuracy::Correct,
        columns => Value::from_iter(fields.iter().map(|field| (&field.name, bits(field.place)))),
        rows => Value::from_iter((0..vectors.len()).step_by(step).map(row)),
    }
}

/// The inputs come first, then the ends of each result's ranges, and then the flags.
fn fields<'p>(ports: &'p Ports, signature: &Signature, options: &Options) -> Vec<TableField<'p>> {
    // Each entry has a column's name, the role of its signal, and its index in `RangeEnds`.
    let inputs = signature.inputs.iter().map(|input| (input.role.to_string(), input.role, 0));
    let end_count = if options.abs_error.is_some() { 4 } else { 2 };
    let ends = signature.results().cartesian_product(0..end_count);
    let ends =
        ends.map(|(port, end)| (format!("{}_{}", port.role, END_NAMES[end]), port.role, end));
    let flag_count = if options.accuracy == Accuracy::Correct { 1 } else { 2 };
    let flags = ["required_flags", "possible_flags"].into_iter().zip(0..flag_count);
    let flags = flags.map(|(name, end)| (name.to_owned(), Role::Flags, end));
    let field = |(name, role, end)| Some(TableField { name, place: ports.find(role)?, end });
    chain!(inputs, ends, flags).filter_map(field).collect()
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

/// Returns the lowest and the highest allowed value of each result, ordered by their encodings. Under
/// `--abs-error` there is a range for each sign, and otherwise the two ranges are the same.
fn extremes(unit: &Unit, case: &Case, allowed: &[Outcome]) -> RangeEnds {
    let mut extremes = RangeEnds::default();
    for at in 0..unit.options.result_count() {
        let format = case.result_format(&unit.options, at);
        let is_complement = format.is_signed() && !format.is_float();
        // Flipping the sign bit makes two's complement numbers sort by their values.
        let sign = u128::from(is_complement) << (format.width() - 1);
        let ends = |negative| {
            let is_of_side =
                |&y: &u128| unit.options.abs_error.is_none() || format.decode(y).0 == negative;
            let side = allowed.iter().map(|outcome| outcome.results[at]).filter(is_of_side);
            side.minmax_by_key(|y| y ^ sign).into_option()
        };
        // A sign that has no allowed value takes the other sign's range.
        for (negative, range) in [false, true].into_iter().zip(extremes.chunks_mut(2)) {
            (range[0].results[at], range[1].results[at]) =
                ends(negative).or(ends(!negative)).expect("every case has an allowed outcome");
        }
    }
    extremes[0].flags = allowed.iter().fold(u8::MAX, |flags, outcome| flags & outcome.flags);
    extremes[1].flags = allowed.iter().fold(0, |flags, outcome| flags | outcome.flags);
    extremes
}
