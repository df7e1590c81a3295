//! Prints the C model: one function in C99, which needs no library and gives the unit's exact bits.
//!
//! The function is straight-line code on 32-bit words, printed from the program that quorad's own
//! evaluator runs. It returns the first output, and writes any others through pointers.

use super::c_rows::c_row_model;
use super::c_text::{c_assignments, c_files, integer_type, is_read, tables};
use super::listing::{ModelPort, integer_bits, model_program, result_words};
use crate::emit::verilog::Text;
use crate::ir::{Port, WORD_BITS};
use crate::unit::Unit;
use itertools::Itertools;

/// Returns the files `{name}.h` and `{name}.c`, which declare and define `{name}_eval`.
pub fn c_model(unit: &Unit, name: &str) -> [String; 2] {
    if let Some(function) = &unit.rows {
        return c_row_model(unit, function, name);
    }
    let (program, [inputs, outputs]) = model_program(unit);
    let (returned, pointers) = outputs.split_first().expect("every unit has a result");
    let wide = format!("{name}_wide");
    let type_of = |port: &Port| integer_type(port).unwrap_or_else(|| wide.clone());
    // The header names the parameters as the user does, and the source as the program does.
    let signature = |parameter: fn(&ModelPort) -> &String| {
        let declared =
            |each: &ModelPort, star| format!("{} {star}{}", type_of(&each.port), parameter(each));
        let values = inputs.iter().map(|input| declared(input, ""));
        let pointers = pointers.iter().map(|output| declared(output, "*"));
        format!("{} {name}_eval({})", type_of(&returned.port), values.chain(pointers).format(", "))
    };

    // Write the header file.
    let mut header = Text::at_depth(0);
    if inputs.iter().chain(&outputs).any(|each| integer_bits(&each.port).is_none()) {
        header.line(0, &format!("typedef struct {{ uint64_t low, high; }} {wide};"));
        header.blank();
    }
    header.comment(0, "What the unit gives for one operation. All are the ports' bit patterns.");
    if returned.name != returned.port.name {
        header.comment(0, &format!("It returns {}.", returned.name));
    }
    if !pointers.is_empty() {
        let names = pointers.iter().map(|output| &output.name).join(" and ");
        header.comment(0, &format!("{names} may be null."));
    }
    header.line(0, &format!("{};", signature(|each| &each.name)));

    // Write the source file.
    let mut source = Text::at_depth(0);
    tables(&program, "", &mut source);
    source.line(0, &format!("{} {{", signature(|each| &each.port.name)));
    c_assignments(&program, "", input_word, &mut source);
    for port in
        inputs.iter().map(|input| &input.port).filter(|port| !is_read(&program, &port.words))
    {
        source.line(1, &format!("(void){};", port.name));
    }
    // Join the words of each result. A 64-bit half takes two of them.
    let joined = |words: &[String]| match words {
        [low, high] => format!("(uint64_t){high} << {WORD_BITS} | {low}"),
        _ => words[0].clone(),
    };
    // Go backwards, so that the first output's `return` comes last.
    for ModelPort { port, .. } in outputs.iter().rev() {
        let (c_type, name) = (type_of(port), &port.name);
        let halves = result_words(&program, port).chunks(2).map(joined).join(", ");
        let mut value = format!("({c_type})({halves})");
        // A wide value needs a variable, since C++ has no compound literals.
        if integer_bits(port).is_none() {
            value = format!("wide_{name}");
            source.line(1, &format!("{c_type} {value} = {{{halves}}};"));
        }
        let target =
            if *port == returned.port { "return" } else { &format!("if ({name}) *{name} =") };
        source.line(1, &format!("{target} {value};"));
    }
    source.line(0, "}");
    c_files(unit, name, header, source)
}

/// Spells one 32-bit word of an input in C. A port of over 64 bits is a struct of two halves.
fn input_word(port: &Port, word: usize) -> String {
    let half = if integer_bits(port).is_some() { "" } else { [".low", ".high"][word / 2] };
    match word % 2 {
        0 => format!("(uint32_t){}{half}", port.name),
        _ => format!("(uint32_t)({}{half} >> {WORD_BITS})", port.name),
    }
}
