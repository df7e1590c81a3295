//! Prints the parts that every C model has: the frame of its two files, its tables and its
//! statements.

use super::listing::{Spelling, assignments, integer_bits, variable};
use crate::emit::header::model_header;
use crate::emit::verilog::{Text, commented};
use crate::ir::{Code, Port, Program};
use crate::unit::Unit;
use itertools::Itertools;
use std::ops::Range;

/// The narrowest of C's integer types that holds a port, if there is one.
pub fn integer_type(port: &Port) -> Option<String> {
    integer_bits(port).map(|bits| format!("uint{bits}_t"))
}

/// Returns the files `{name}.h` and `{name}.c`, around these declarations and definitions. The
/// helpers are macros, since compilers warn of functions that a small unit leaves unused.
pub fn c_files(unit: &Unit, name: &str, declarations: Text, definitions: Text) -> [String; 2] {
    let banner = commented(&model_header(unit, name, "c"), "//");
    let header = format!(
        "{banner}\n#ifndef QUORAD_{name}_H\n#define QUORAD_{name}_H\n\n#include <stdint.h>\n\n\
         #ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{}\n#ifdef __cplusplus\n}}\n#endif\n\n#endif\n",
        declarations.finish()
    );
    let mut helpers = Text::at_depth(0);
    helpers.comment(0, "Wide values are split into 32-bit words. A single bit fills a whole word.");
    helpers.line(0, "#define mask(condition) ((condition) ? 0xFFFFFFFFu : 0u)");
    helpers.line(0, "#define product_high(a, b) ((uint32_t)((uint64_t)(a) * (b) >> 32))");
    helpers.blank();
    let (helpers, definitions) = (helpers.finish(), definitions.finish());
    [header, format!("{banner}\n#include \"{name}.h\"\n\n{helpers}{definitions}")]
}

/// Whether any step reads one of these input words. Compilers warn of a parameter that none reads.
pub fn is_read(program: &Program, words: &Range<usize>) -> bool {
    let reads = |code| matches!(code, Code::Input(word) if words.contains(&(word as usize)));
    program.steps.iter().any(|(_, step)| reads(step.code))
}

/// Writes a program's tables, with `label` in their names.
pub fn tables(program: &Program, label: &str, source: &mut Text) {
    for (index, table) in program.tables.iter().enumerate() {
        source
            .line(0, &format!("static const uint32_t TABLE{label}_{index}[{}] = {{", table.len()));
        source.packed(1, table.iter().map(|word| format!("0x{word:08X},")));
        source.line(0, "};");
        source.blank();
    }
}

/// Declares a program's variables, and writes its steps. `input` spells a word of a port.
pub fn c_assignments(
    program: &Program,
    label: &str,
    input: fn(&Port, usize) -> String,
    source: &mut Text,
) {
    let variables = (0..program.variable_count).map(variable).join(", ");
    source.line(1, &format!("uint32_t {variables};"));
    let spelling = Spelling { suffix: "u", label, input, constant: |word| format!("0x{word:X}u") };
    for assignment in assignments(program, &spelling) {
        source.line(1, &format!("{assignment};"));
    }
}
