//! Prints the Python model, which works on NumPy arrays. Most of its text is in `python.py.in`.
//!
//! This file supplies the ports, the tables and the statements, which are the steps on 32-bit words
//! that quorad's own evaluator runs.

use super::listing::{ModelPort, assignments, integer_bits, model_program, result_words};
use crate::emit::verilog::{Text, commented};
use crate::emit::{header, render};
use crate::ir::Port;
use crate::spec::Options;
use crate::unit::Unit;
use itertools::{Itertools, iproduct};
use minijinja::{Value, context};

/// Returns the module `{name}.py`, which defines `evaluate`.
pub fn python_model(unit: &Unit, name: &str) -> String {
    let (program, [inputs, outputs]) = model_program(unit);
    let input_word = |port: &Port, word| format!("{}[{word}]", port.name);
    let constant = |word| format!("np.full_like(a[0], 0x{word:X})");
    let table = |words: &Vec<u32>| {
        let mut text = Text::at_depth(0);
        text.packed(1, words.iter().map(|word| format!("{word:08X}")));
        text.finish()
    };
    let input = |ModelPort { name, port }: &ModelPort| context! { name, words => &port.name, width => port.width };
    let output = |ModelPort { name, port }: &ModelPort| {
        let dtype = integer_bits(port).map_or("np.object_".into(), |n| format!("np.uint{n}"));
        let words = result_words(&program, port).join(", ");
        context! { name, dtype, words }
    };
    let values = context! {
        name,
        banner => commented(&header(unit, name), "#"),
        inputs => inputs.iter().map(input).collect::<Value>(),
        outputs => outputs.iter().map(output).collect::<Value>(),
        range_check => range_check(&unit.options),
        variable_count => program.variable_count,
        steps => assignments(&program, "", input_word, constant),
        tables => program.tables.iter().map(table).collect::<Value>(),
    };
    render(include_str!("python.py.in"), values)
}

/// Returns the lines of the model's `evaluate` that refuse an operand outside `--range`. For each
/// operation and format, each operand with a range gets one call of the template's `check_range`.
fn range_check(options: &Options) -> Option<String> {
    options.range.as_ref()?;
    let cases =
        iproduct!(&options.ops, options.formats.iter().enumerate(), 0..options.operand_ports());
    let lines = cases.filter_map(|(&op, (index, &format), position)| {
        let (range, port) = (options.operand_range(op, position)?, options.operand_name(position));
        let span = options.operand_span(op, position, format)?;
        let runs = span.encodings().map(|run| format!("({:#X}, {:#X})", run.start(), run.end()));
        let selectors = [
            (options.ops.len() > 1).then(|| format!("\"op\": {}", op.code())),
            (options.formats.len() > 1).then(|| format!("\"fmt\": {index}")),
        ];
        Some(format!(
            "    selected = {{{}}}\n    runs = [{}]\n    check_range(ports, selected, \"{port}\", {}, runs, \"{}\")\n",
            selectors.iter().flatten().format(", "),
            runs.format(", "),
            span.format.width(),
            range.inequality(port),
        ))
    });
    Some(format!("    selected: dict[str, int]\n{}", lines.format("")))
}
