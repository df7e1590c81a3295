//! Prints the Python model, which works on NumPy arrays. Most of its text is in `python.py.in`, and
//! the part that only a row unit has is in `python_rows.py.in`.
//!
//! This file supplies the ports, the tables and the statements, which are the steps on 32-bit words
//! that quorad's own evaluator runs.

use super::exact::exact_results;
use super::listing::{
    ModelPort, Spelling, assignments, integer_bits, model_program, numbered_input, result_words,
    word_widths,
};
use super::rows::{ModelStep, element_ports, model_steps, word_name};
use crate::emit::verilog::{Text, commented};
use crate::emit::{header::model_header, render};
use crate::ir::{Port, Program, RowFunction};
use crate::spec::{Operation, Options};
use crate::unit::Unit;
use itertools::{Itertools, iproduct};
use minijinja::{Value, context};

/// Returns the module `{name}.py`, which defines `evaluate`.
pub fn python_model(unit: &Unit, name: &str) -> String {
    let options = &unit.options;
    let ([inputs, outputs], functions, rows) = match &unit.rows {
        None => {
            let (program, ports) = model_program(unit);
            let [inputs, outputs] =
                ports.each_ref().map(|ports| ports.iter().map(|p| p.port.clone()).collect_vec());
            (ports, vec![function(&program, "", &inputs, &outputs)], None)
        }
        Some(rows) => {
            let steps = model_steps(rows);
            let functions = steps.iter().enumerate().map(|(index, ModelStep { program, .. })| {
                let layout = &program.layout;
                function(program, &format!("_{index}"), &layout.inputs, &layout.outputs)
            });
            let ports = element_ports(options)
                .map(|port| vec![ModelPort { name: port.name.clone(), port }]);
            (ports, functions.collect(), Some(row_runner(options, rows, &steps)))
        }
    };
    let port = |ModelPort { name, port }: &ModelPort| {
        let dtype = integer_bits(port).map_or("np.object_".into(), |n| format!("np.uint{n}"));
        context! { name, dtype, width => port.width, words => port.words.len() }
    };
    let exact = |&op: &Operation| {
        let results = exact_results(options, op).into_iter().map(|words| packed(3, words));
        context! { op => op.to_string(), results => results.collect::<Value>() }
    };
    let values = context! {
        name,
        banner => commented(&model_header(unit, name, "python"), "#"),
        inputs => inputs.iter().map(port).collect::<Value>(),
        outputs => outputs.iter().map(port).collect::<Value>(),
        range_check => range_check(options),
        exact => options.ops.iter().map(exact).collect::<Value>(),
        functions,
        rows,
    };
    render(include_str!("python.py.in"), values)
}

/// Describes a program as a function from the words of `inputs` to those of `outputs`. The names of
/// the function and of its tables end in `label`.
fn function(program: &Program, label: &str, inputs: &[Port], outputs: &[Port]) -> Value {
    let spelling = Spelling {
        suffix: "",
        label,
        input: numbered_input,
        constant: |word| format!("np.array([0x{word:X}], np.uint32)"),
    };
    let table = |words: &Vec<u32>| packed(1, words.iter().map(|word| format!("{word:08X}")));
    let parameters = inputs.iter().flat_map(|port| port.words.clone());
    let widths = |ports: &[Port]| ports.iter().flat_map(word_widths).join(", ");
    context! {
        label,
        parameters => parameters.map(|word| format!("in{word}: Words")).join(", "),
        input_widths => widths(inputs),
        output_widths => widths(outputs),
        variable_count => program.variable_count,
        steps => assignments(program, &spelling),
        results => outputs.iter().flat_map(|port| result_words(program, port)).join(", "),
        tables => program.tables.iter().map(table).collect::<Value>(),
    }
}

/// Returns the part of a row unit's model that runs its steps.
fn row_runner(options: &Options, function: &RowFunction, steps: &[ModelStep]) -> String {
    let step = |step: &ModelStep| {
        let reads = step.reads.iter().map(|read| {
            let lane = read.lane.map_or("None".to_owned(), |lane| lane.to_string());
            format!("(\"{}\", {lane})", read.name)
        });
        context! {
            extent => format!("{:?}", step.extent).to_lowercase(),
            reads => reads.format(", ").to_string(),
            writes => step.writes.iter().map(|name| format!("\"{name}\"")).join(", "),
        }
    };
    let values = context! {
        lanes => function.lanes,
        longest => options.longest_row(),
        operand => word_name(RowFunction::OPERAND, 0),
        result => word_name(RowFunction::RESULT, 0),
        steps => steps.iter().map(step).collect::<Value>(),
    };
    render(include_str!("python_rows.py.in"), values)
}

/// Lays out words on lines of this depth.
fn packed(depth: usize, words: impl IntoIterator<Item = String>) -> String {
    let mut text = Text::at_depth(0);
    text.packed(depth, words.into_iter());
    text.finish()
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
