//! Prints the C model of a row unit: a function for each step, and one that runs them on a row.
//!
//! The model stores only one transfer's signals. Each pass over the row computes again what it needs
//! of the earlier passes, so a row of any length needs no buffer, and the results may replace it.

use super::c_text::{c_assignments, c_files, integer_type, is_read, tables};
use super::listing::{numbered_input, variable};
use super::rows::{ModelStep, WordRead, element_ports, model_steps, word_name};
use crate::emit::verilog::Text;
use crate::ir::{Extent, RowFunction};
use crate::unit::Unit;
use itertools::Itertools;

/// Returns the files `{name}.h` and `{name}.c`, which declare and define `{name}_eval`.
pub fn c_row_model(unit: &Unit, function: &RowFunction, name: &str) -> [String; 2] {
    let [operand, result] =
        element_ports(&unit.options).map(|port| integer_type(&port).expect("an element is short"));
    let signature = format!("int {name}_eval(const {operand} *a, {result} *y, uint32_t length)");
    let (lanes, longest) = (function.lanes, unit.options.longest_row());

    let mut header = Text::at_depth(0);
    let whole =
        if lanes > 1 { format!(", or is not a multiple of {lanes}") } else { String::new() };
    header.comment(
        0,
        &format!(
            "Writes to y what the unit gives for the row a of this length, and returns 0. The elements \
             are bit patterns, and y may be a. If the length is above {longest}{whole}, it writes \
             nothing and returns -1."
        ),
    );
    header.line(0, &format!("{signature};"));

    let (steps, mut source) = (model_steps(function), Text::at_depth(0));
    source.line(0, &format!("#define LANES {lanes}u"));
    source.blank();
    for (index, step) in steps.iter().enumerate() {
        step_function(index, step, &mut source);
    }
    source.line(0, &format!("{signature} {{"));
    source
        .line(1, &format!("uint32_t first, lane, {}[LANES];", word_name(RowFunction::OPERAND, 0)));
    for step in &steps {
        let declared = if step.extent == Extent::Element { "[LANES]" } else { " = 0" };
        let words = step.writes.iter().map(|word| format!("{word}{declared}"));
        source.line(1, &format!("uint32_t {};", words.format(", ")));
    }
    source.line(1, &format!("if (length > {longest}u || length % LANES != 0) return -1;"));
    for pass in 0..function.passes() {
        let store =
            format!("y[first + lane] = ({result}){}[lane]", word_name(RowFunction::RESULT, 0));
        write_pass(&steps, pass, (pass + 1 == function.passes()).then_some(&store), &mut source);
    }
    source.line(1, "return 0;");
    source.line(0, "}");
    c_files(unit, name, header, source)
}

/// Writes a step as a function, which takes words and stores words. A scan may store what it took.
fn step_function(index: usize, step: &ModelStep, source: &mut Text) {
    let (program, label) = (&step.program, format!("_{index}"));
    tables(program, &label, source);
    let inputs = (0..step.reads.len()).map(|word| format!("uint32_t in{word}"));
    let outputs = (0..step.writes.len()).map(|word| format!("uint32_t *out{word}"));
    source.line(0, &format!("static void step{label}({}) {{", inputs.chain(outputs).format(", ")));
    c_assignments(program, &label, numbered_input, source);
    for word in (0..step.reads.len()).filter(|&word| !is_read(program, &(word..word + 1))) {
        source.line(1, &format!("(void)in{word};"));
    }
    for (word, &held) in program.results.iter().enumerate() {
        source.line(1, &format!("*out{word} = {};", variable(held)));
    }
    source.line(0, "}");
    source.blank();
}

/// Writes a pass's loop over the transfers, and then the steps that it runs once. `store` is the
/// statement that stores one result.
fn write_pass(steps: &[ModelStep], pass: u32, store: Option<&String>, source: &mut Text) {
    const EACH_LANE: &str = "for (lane = 0; lane < LANES; lane++)";
    source.comment(1, &format!("Pass {} over the row.", pass + 1));
    let looped = looped_steps(steps, pass);
    let scans =
        looped.iter().map(|&index| &steps[index]).filter(|step| step.extent == Extent::Scan);
    for scan in scans {
        source.line(1, &format!("{} = 0;", scan.writes.join(" = ")));
    }
    source.line(1, "for (first = 0; first < length; first += LANES) {");
    let operand = word_name(RowFunction::OPERAND, 0);
    source.line(2, &format!("{EACH_LANE} {operand}[lane] = a[first + lane];"));
    for index in looped {
        let call = call(index, &steps[index]);
        match steps[index].extent {
            Extent::Element => source.line(2, &format!("{EACH_LANE} {call}")),
            _ => source.line(2, &call),
        }
    }
    if let Some(store) = store {
        source.line(2, &format!("{EACH_LANE} {store};"));
    }
    source.line(1, "}");
    for (index, step) in steps.iter().enumerate() {
        if step.extent == Extent::Row && step.pass == pass {
            source.line(1, &call(index, step));
        }
    }
}

/// Lists, in order, the steps that a pass runs on each transfer: its own, and those that they read.
fn looped_steps(steps: &[ModelStep], pass: u32) -> Vec<usize> {
    let mut looped: Vec<usize> = Vec::new();
    for (index, step) in steps.iter().enumerate().rev() {
        let mut reads = looped.iter().flat_map(|&later| &steps[later].reads);
        let is_needed = step.pass == pass || reads.any(|read| step.writes.contains(&read.name));
        if is_needed && step.extent != Extent::Row {
            looped.insert(0, index);
        }
    }
    looped
}

/// The statement that runs a step once.
fn call(index: usize, step: &ModelStep) -> String {
    let at_lane = |extent| if extent == Extent::Element { "[lane]" } else { "" };
    let inputs = step.reads.iter().map(|WordRead { name, extent, lane }| match lane {
        Some(lane) => format!("{name}[{lane}]"),
        None => format!("{name}{}", at_lane(*extent)),
    });
    let outputs = step.writes.iter().map(|name| format!("&{name}{}", at_lane(step.extent)));
    format!("step_{index}({});", inputs.chain(outputs).format(", "))
}
