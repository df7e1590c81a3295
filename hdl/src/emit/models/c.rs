//! Prints the C model: one function in C99, which needs no library and gives the unit's exact bits.
//!
//! The function is straight-line code on 32-bit words, printed from the program that quorad's own
//! evaluator runs. It returns the first output, and writes any others through pointers.

use super::listing::{ModelPort, assignments, integer_bits, model_program, result_words, variable};
use crate::emit::header;
use crate::emit::verilog::{Text, commented};
use crate::ir::{Code, Port, Program, WORD_BITS};
use crate::unit::Unit;
use itertools::Itertools;

/// Returns the files `{name}.h` and `{name}.c`, which declare and define `{name}_eval`.
pub fn c_model(unit: &Unit, name: &str) -> [String; 2] {
    let (program, [inputs, outputs]) = model_program(unit);
    let (returned, pointers) = outputs.split_first().expect("every unit has a result");
    let wide = format!("{name}_wide");
    let type_of =
        |port: &Port| integer_bits(port).map_or(wide.clone(), |bits| format!("uint{bits}_t"));
    // The header names the parameters as the user does, and the source as the program does.
    let signature = |parameter: fn(&ModelPort) -> &String| {
        let declared =
            |each: &ModelPort, star| format!("{} {star}{}", type_of(&each.port), parameter(each));
        let values = inputs.iter().map(|input| declared(input, ""));
        let pointers = pointers.iter().map(|output| declared(output, "*"));
        format!("{} {name}_eval({})", type_of(&returned.port), values.chain(pointers).format(", "))
    };
    let banner = commented(&header(unit, name), "//");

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
    let header = format!(
        "{banner}\n#ifndef QUORAD_{name}_H\n#define QUORAD_{name}_H\n\n#include <stdint.h>\n\n\
         #ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{}\n#ifdef __cplusplus\n}}\n#endif\n\n#endif\n",
        header.finish()
    );

    // Write the source file.
    let mut source = Text::at_depth(0);
    definitions(&program, &mut source);
    source.line(0, &format!("{} {{", signature(|each| &each.port.name)));
    let variables = (0..program.variable_count).map(variable).join(", ");
    source.line(1, &format!("uint32_t {variables};"));
    for port in inputs.iter().map(|input| &input.port).filter(|port| !is_read(&program, port)) {
        source.line(1, &format!("(void){};", port.name));
    }
    for assignment in assignments(&program, "u", input_word, |word| format!("0x{word:X}u")) {
        source.line(1, &format!("{assignment};"));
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
    [header, format!("{banner}\n#include \"{name}.h\"\n\n{}", source.finish())]
}

/// Does any step read a word of this input port?
fn is_read(program: &Program, port: &Port) -> bool {
    let reads = |code| matches!(code, Code::Input(word) if port.words.contains(&(word as usize)));
    program.steps.iter().any(|(_, step)| reads(step.code))
}

/// Spells one 32-bit word of an input in C. A port of over 64 bits is a struct of two halves.
fn input_word(port: &Port, word: usize) -> String {
    let half = if integer_bits(port).is_some() { "" } else { [".low", ".high"][word / 2] };
    match word % 2 {
        0 => format!("(uint32_t){}{half}", port.name),
        _ => format!("(uint32_t)({}{half} >> {WORD_BITS})", port.name),
    }
}

/// Writes the helpers and the tables. The helpers are macros, since compilers warn of functions
/// that a small unit leaves unused.
fn definitions(program: &Program, source: &mut Text) {
    source.comment(0, "Wide values are split into 32-bit words. A single bit fills a whole word.");
    source.line(0, "#define mask(condition) ((condition) ? 0xFFFFFFFFu : 0u)");
    source.line(0, "#define product_high(a, b) ((uint32_t)((uint64_t)(a) * (b) >> 32))");
    source.blank();
    for (index, table) in program.tables.iter().enumerate() {
        source.line(0, &format!("static const uint32_t TABLE_{index}[{}] = {{", table.len()));
        source.packed(1, table.iter().map(|word| format!("0x{word:08X},")));
        source.line(0, "};");
        source.blank();
    }
}
