//! The self-checking Verilog test bench that goes with each unit.

use crate::{Boxing, Case, Outcome};
use itertools::Itertools;
use quorad_hdl::{
    Layout, NO_CONDITIONS, Place, Port, Role, Signature, Text, Unit, concatenation, range,
    source_file,
};

/// The module `{name}_tb`, which runs `vectors` through the module `name` and prints PASS, or FAIL
/// with a non-zero exit status. Each case comes with its allowed outcomes, at least one; a result
/// between two of them is allowed too. Under `--abs-error` each sign has a range of its own.
pub fn testbench(unit: &Unit, name: &str, vectors: &[(Case, Vec<Outcome>)]) -> String {
    let signals = unit.ports();
    let operands = Signature::of_function(&unit.options).inputs;
    let result_bits = signals.find(Role::Y).map_or(1, |port| port.width);
    let flag_bits = signals.find(Role::Flags).map_or(0, |port| port.width);
    let has_flags = flag_bits > 0;
    let has_tag = signals.find(Role::InTag).is_some();
    let mut columns = operands.iter().map(|port| (port.role.name(), port.width)).collect_vec();
    let operand_bits: u32 = columns.iter().map(|(_, width)| width).sum();
    let has_r = unit.options.remainder;
    columns.extend(has_r.then_some((Role::R.name(), result_bits)));
    let has_two_ranges = unit.options.abs_error.is_some();
    if has_two_ranges {
        columns.extend([("or_lowest", result_bits), ("or_highest", result_bits)]);
    }
    columns.extend([("lowest", result_bits), ("highest", result_bits)]);
    columns.extend(has_flags.then_some((Role::Flags.name(), flag_bits)));

    let (mut table, boxing) = (Text::at_depth(0), Boxing::new(&unit.options));
    table.comment(2, &columns.iter().map(|(name, _)| name).join(", "));
    for (index, (case, allowed)) in vectors.iter().enumerate() {
        let boxed = |(low, high)| (boxing.outcome(case, low), boxing.outcome(case, high));
        let [(lowest, highest), (or_lowest, or_highest)] = extremes(unit, case, allowed).map(boxed);
        let case = boxing.case(case);
        let values = operands.iter().filter_map(|port| case.input(port.role));
        let values = values.chain(has_r.then_some(lowest.r));
        let values =
            values.chain([or_lowest.y, or_highest.y].into_iter().filter(|_| has_two_ranges));
        let values = values.chain([lowest.y, highest.y, lowest.flags.into()]);
        let literal = |(&(_, width), value): (&(&str, u32), u128)| {
            format!("{width}'h{value:0digits$x}", digits = width.div_ceil(4) as usize)
        };
        let row = concatenation(&columns.iter().zip(values).map(literal).collect_vec());
        table.line(2, &format!("vectors[{index}] = {row};"));
    }

    let header = format!(
        "Checks {name} against results of exact arithmetic, and prints PASS or FAIL. To run it:\n   \
         iverilog -g2005 -o {name}_tb.vvp {name}_tb.v {name}.v && vvp {name}_tb.vvp\n\n{NO_CONDITIONS}"
    );
    let only_if = |present: bool, text: &str| if present { text.to_owned() } else { String::new() };
    let tag_bits = signals.find(Role::InTag).map_or(0, |port| port.width);
    let reset = match unit.options.reset_style().is_async() {
        true => {
            "\n    // The reset is over before the first clock edge.\n    initial begin #1 rst = 1; #2 rst = 0; end"
        }
        false => "\n    // One cycle of reset.\n    always @(posedge clk) rst <= 0;",
    };
    let has_last = signals.find(Role::InLast).is_some();
    let r = "vector[FLAG_BITS + 2 * RESULT_BITS +: RESULT_BITS]";
    let module = format!(
        include_str!("testbench.v.in"),
        reset = reset,
        drive_last = only_if(has_last, "\n            in_last <= sent % 3 == 2;"),
        check_last = only_if(has_last, "\n                && out_last === (seen % 3 == 2)"),
        name = name,
        count = vectors.len(),
        latency = unit.latency,
        operand_bits = operand_bits,
        result_bits = result_bits,
        flag_bits = flag_bits,
        ports = instance(unit, name),
        least_latency = unit.timetables.iter().map(|t| t.latency).min().unwrap_or(unit.latency),
        interval = unit.interval,
        drive_ready = only_if(
            signals.find(Role::OutReady).is_some(),
            "\n        // Now and then, results are refused for long enough to fill the unit.\n        \
             out_ready <= cycle / (2 * LATENCY + 4) % 3 != 2;"
        ),
        table = table.finish(),
        operands = concatenation(&operands.iter().map(|port| port.role.to_string()).collect_vec()),
        drive_tag =
            only_if(has_tag, &format!("\n            in_tag <= sent[{}:0];", tag_bits.max(1) - 1)),
        counter_bits = tag_bits.max(32),
        check_tag = only_if(
            has_tag,
            &format!("\n                && out_tag === seen[{}:0]", tag_bits.max(1) - 1)
        ),
        results = 2 + u32::from(has_r) + 2 * u32::from(has_two_ranges),
        ends = if has_two_ranges {
            "lowest, highest, or_lowest, or_highest"
        } else {
            "lowest, highest"
        },
        load_or = only_if(
            has_two_ranges,
            "\n            {or_lowest, or_highest} = vector[FLAG_BITS + 2 * RESULT_BITS +: 2 * RESULT_BITS];"
        ),
        check_y = match has_two_ranges {
            true => "(y - lowest <= highest - lowest || y - or_lowest <= or_highest - or_lowest)",
            false => "y - lowest <= highest - lowest",
        },
        check_r = only_if(has_r, &format!("\n                && r === {r}")),
        show_r = only_if(
            has_r,
            &format!("\n                $display(\"    r is %h, expected %h\", r, {r});")
        ),
        check_flags = only_if(has_flags, "\n                && flags === vector[4:0]"),
        show_flags = only_if(
            has_flags,
            "\n                $display(\"    flags %b, expected %b\", flags, vector[4:0]);"
        ),
    );
    source_file(&header, unit.options.timescale, &module)
}

/// Declares each signal under its `stream` name, and connects them all to the unit.
fn instance(unit: &Unit, name: &str) -> String {
    let (signals, layout, mut text) = (unit.ports(), Layout::of(&unit.netlist), Text::at_depth(0));
    let declare = |kind, place: &Place| format!("{kind} {}{}", range(place.width), place.role);
    for place in &signals.inputs {
        let start = u8::from(match place.role {
            Role::Rst => !unit.options.reset_style().is_async(),
            role => matches!(role, Role::Ce | Role::OutReady),
        });
        text.line(1, &format!("{} = {start};", declare("reg", place)));
    }
    signals.outputs.iter().for_each(|place| text.line(1, &format!("{};", declare("wire", place))));
    for absent in
        [Role::InReady, Role::OutReady].into_iter().filter(|&role| signals.find(role).is_none())
    {
        text.line(1, &format!("wire {absent} = 1;"));
    }
    let mut connect = |port: &Port| {
        let (mut parts, mut end) = (Vec::new(), port.width);
        let places = signals.inputs.iter().chain(&signals.outputs);
        for place in places.filter(|place| place.port == port.name).rev() {
            let padding = std::mem::replace(&mut end, place.low) - place.low - place.width;
            if padding > 0 && layout.output(&port.name).is_some() {
                text.line(1, &format!("wire {}{}_padding;", range(padding), place.role));
                parts.push(format!("{}_padding", place.role));
            } else if padding > 0 {
                parts.push(format!("{padding}'h0"));
            }
            parts.push(format!("{}{}", if place.inverted { "~" } else { "" }, place.role));
        }
        format!(".{}({})", port.name, concatenation(&parts))
    };
    let connections = layout.inputs.iter().chain(&layout.outputs).map(&mut connect).join(", ");
    text.line(1, &format!("{name} dut(.{}(clk), {connections});", unit.clock()));
    text.finish()
}

/// The ends of the allowed range, in the order in which counting up the encoding meets them: twice,
/// or under `--abs-error` once for each sign.
fn extremes(unit: &Unit, case: &Case, allowed: &[Outcome]) -> [(Outcome, Outcome); 2] {
    let format = unit.options.result_format(unit.options.formats[usize::from(case.format)]);
    let is_complement = format.is_signed() && !format.is_float();
    let sign = u128::from(is_complement) << (format.width() - 1);
    let ends = |negative| {
        let is_of_side = |y| unit.options.abs_error.is_none() || format.decode(y).0 == negative;
        let side = allowed.iter().copied().filter(|outcome| is_of_side(outcome.y));
        side.minmax_by_key(|outcome| outcome.y ^ sign).into_option()
    };
    [false, true].map(|own| ends(own).or(ends(!own)).expect("every case has an allowed outcome"))
}
