//! The test bench in Verilog.

use super::vectors::Vectors;
use itertools::Itertools;
use quorad_hdl::{
    Layout, NO_CONDITIONS, Place, Port, Role, Text, Unit, concatenation, range, source_file,
};

pub fn bench(unit: &Unit, name: &str, vectors: &Vectors) -> String {
    let (signals, Vectors { columns, rows, .. }) = (unit.ports(), vectors);
    let result_bits = signals.find(Role::Y).map_or(1, |port| port.width);
    let flag_bits = signals.find(Role::Flags).map_or(0, |port| port.width);
    let has_flags = flag_bits > 0;
    let has_tag = signals.find(Role::InTag).is_some();
    let operand_bits: u32 = vectors.operands().iter().map(|(_, width)| width).sum();
    let has_r = unit.options.remainder;
    let has_two_ranges = unit.options.abs_error.is_some();

    let mut table = Text::at_depth(0);
    table.comment(2, &columns.iter().map(|(name, _)| name).join(", "));
    for (index, values) in rows.iter().enumerate() {
        let literal = |(&(_, width), value): (&(&str, u32), &u128)| {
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
        include_str!("bench.v.in"),
        reset = reset,
        drive_last = only_if(has_last, "\n            in_last <= sent % 3 == 2;"),
        check_last = only_if(has_last, "\n                && out_last === (seen % 3 == 2)"),
        name = name,
        count = rows.len(),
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
        operands = concatenation(
            &vectors.operands().iter().map(|(name, _)| name.to_string()).collect_vec()
        ),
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
