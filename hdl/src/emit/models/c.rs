//! The C model: C99 that needs no library.

use super::listing::{Leaf, Listing, integer_bits, model_program};
use crate::emit::header;
use crate::emit::verilog::{Text, commented};
use crate::ir::{Code, Port, Program, WORD_BITS};
use crate::spec::Role;
use crate::unit::Unit;
use itertools::Itertools;

/// The files `{name}.h` and `{name}.c`, which declare and define `{name}_eval`.
pub fn c_model(unit: &Unit, name: &str) -> [String; 2] {
    let (program, inputs) = model_program(unit);
    let outputs = &program.layout.outputs;
    let y = &outputs[0];
    let [r, flags] = [Role::R, Role::Flags].map(|role| program.layout.output(role.name()));
    let wide = format!("{name}_wide");
    let type_of =
        |port: &Port| integer_bits(port).map_or(wide.clone(), |bits| format!("uint{bits}_t"));
    let mut parameters = (inputs.iter().map(|port| format!("{} {}", type_of(port), port.name)))
        .chain(r.map(|r| format!("{} *r", type_of(r))))
        .chain(flags.map(|_| "uint8_t *flags".to_owned()));
    let signature = format!("{} {name}_eval({})", type_of(y), parameters.join(", "));
    let banner = commented(&header(unit, name), "//");

    let mut header = Text::at_depth(0);
    if inputs.iter().chain(outputs).any(|port| integer_bits(port).is_none()) {
        header.line(0, &format!("typedef struct {{ uint64_t low, high; }} {wide};"));
        header.blank();
    }
    header.comment(0, "What the unit gives for one operation. All are the ports' bit patterns.");
    if outputs.len() > 1 {
        let pointers = outputs[1..].iter().map(|port| &port.name).join(" and ");
        header.comment(0, &format!("{pointers} may be null."));
    }
    header.line(0, &format!("{signature};"));
    let header = format!(
        "{banner}\n#ifndef QUORAD_{name}_H\n#define QUORAD_{name}_H\n\n#include <stdint.h>\n\n\
         #ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{}\n#ifdef __cplusplus\n}}\n#endif\n\n#endif\n",
        header.finish()
    );

    let listing = Listing::new(&program, "u", leaf);
    let mut source = Text::at_depth(0);
    definitions(&program, &mut source);
    source.line(0, &format!("{signature} {{"));
    let variables = (0..listing.variable_count).map(|index| format!("v{index}")).join(", ");
    source.line(1, &format!("uint32_t {variables};"));
    for port in inputs.iter().filter(|port| !is_read(&program, port)) {
        source.line(1, &format!("(void){};", port.name));
    }
    listing.assignments.iter().for_each(|line| source.line(1, &format!("{line};")));
    if let Some(flags) = flags {
        source.line(
            1,
            &format!("if (flags) *flags = (uint8_t){};", listing.results[flags.words.start]),
        );
    }
    let joined = |words: &[String]| match words {
        [low, high] => format!("(uint64_t){high} << {WORD_BITS} | {low}"),
        _ => words[0].clone(),
    };
    // A wide value needs a variable, since C++ has no compound literals.
    let value = |port: &Port, variable: &str, source: &mut Text| {
        let kind = type_of(port);
        let halves = listing.results[port.words.clone()].chunks(2).map(joined).join(", ");
        if integer_bits(port).is_some() {
            return format!("({kind})({halves})");
        }
        source.line(1, &format!("{kind} {variable} = {{{halves}}};"));
        variable.to_owned()
    };
    if let Some(r) = r {
        let r = value(r, "rest", &mut source);
        source.line(1, &format!("if (r) *r = {r};"));
    }
    let y = value(y, "y", &mut source);
    source.line(1, &format!("return {y};"));
    source.line(0, "}");
    [header, format!("{banner}\n#include \"{name}.h\"\n\n{}", source.finish())]
}

fn is_read(program: &Program, port: &Port) -> bool {
    let reads = |code| matches!(code, Code::Input(word) if port.words.contains(&(word as usize)));
    program.steps.iter().any(|step| reads(step.code))
}

fn leaf(leaf: Leaf<'_>) -> String {
    let (port, word) = match leaf {
        Leaf::Constant(word) => return format!("0x{word:X}u"),
        Leaf::Input(port, word) => (port, word),
    };
    let half = if integer_bits(port).is_some() { "" } else { [".low", ".high"][word / 2] };
    match word % 2 {
        0 => format!("(uint32_t){}{half}", port.name),
        _ => format!("(uint32_t)({}{half} >> {WORD_BITS})", port.name),
    }
}

/// The helpers are macros, since compilers warn of functions that a small unit leaves unused.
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
