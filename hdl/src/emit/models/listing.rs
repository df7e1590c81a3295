//! Prints a unit's program as the statements that C and NumPy have in common.
//!
//! The *program* is the unit's function as straight-line steps on 32-bit words. Each step becomes
//! one assignment. A single bit is held as a word of all zeros or all ones, which `mask` makes.

use crate::ir::{Code, Extraction, Port, Program, Step, WORD_BITS};
use crate::spec::{Signature, Terminal};
use crate::unit::Unit;

/// The name of one of a program's variables.
pub fn variable(index: u32) -> String {
    format!("v{index}")
}

/// The variables that end up holding the words of an output port, lowest first.
pub fn result_words(program: &Program, port: &Port) -> Vec<String> {
    program.results[port.words.clone()].iter().copied().map(variable).collect()
}

/// Spells a word of an input, in a function that takes each word as a parameter of its own.
pub fn numbered_input(port: &Port, word: usize) -> String {
    format!("in{}", port.words.start + word)
}

/// The widths of a port's words, lowest first.
pub fn word_widths(port: &Port) -> impl Iterator<Item = u32> {
    (0..port.width).step_by(WORD_BITS as usize).map(|low| WORD_BITS.min(port.width - low))
}

/// What differs between the statements of one model and those of another.
pub struct Spelling<'l> {
    /// This follows each hexadecimal literal, as `u` does in C.
    pub suffix: &'static str,
    /// This follows `TABLE` in a table's name, and tells the programs of one model apart.
    pub label: &'l str,
    /// Spells the word of a port that has the given index.
    pub input: fn(&Port, usize) -> String,
    pub constant: fn(u32) -> String,
}

/// Returns one assignment for each step. C and NumPy spell the operators alike, and each model
/// defines the same helper functions.
pub fn assignments(program: &Program, spelling: &Spelling) -> Vec<String> {
    let Spelling { suffix, label, input, constant } = spelling;
    let extracted = |value: &str, Extraction { shift, keep }| match shift {
        0 => format!("{value} & 0x{keep:X}{suffix}"),
        1.. => format!("({value} << {shift}) & 0x{keep:X}{suffix}"),
        _ => format!("({value} >> {}) & 0x{keep:X}{suffix}", -shift),
    };
    let expression = |step: &Step| {
        let [a, b, c] = step.operands.map(variable);
        match step.code {
            Code::Input(word) => {
                let word = word as usize;
                let ports = &program.layout.inputs;
                let port = &ports[ports.partition_point(|port| port.words.end <= word)];
                input(port, word - port.words.start)
            }
            Code::Constant(word) => constant(word),
            Code::Extract(field) => extracted(&a, field),
            Code::Insert(field) => format!("({}) | {b}", extracted(&a, field)),
            Code::Spread(bit) => format!("mask(({a} & 0x{:X}{suffix}) != 0)", 1u32 << bit),
            Code::Not => format!("~{a}"),
            Code::And => format!("{a} & {b}"),
            Code::Or => format!("{a} | {b}"),
            Code::Xor => format!("{a} ^ {b}"),
            Code::Select => format!("{c} ^ ({a} & ({b} ^ {c}))"),
            Code::NonZero => format!("mask({a} != 0)"),
            Code::Equal => format!("mask({a} == {b})"),
            Code::Less => format!("mask({a} < {b})"),
            Code::Add => format!("{a} + {b}"),
            Code::Sub => format!("{a} - {b}"),
            // The carry `c` is 0 or all ones, which is -1, so subtracting it adds the carry.
            Code::AddCarry => format!("{a} + {b} - {c}"),
            // `c` is the sum here, and the carry out follows from the top bits of all three.
            Code::Carry => format!("mask((({a} & {b}) | (({a} | {b}) & ~{c})) >> 31 != 0)"),
            Code::Mul => format!("{a} * {b}"),
            Code::MulHigh => format!("product_high({a}, {b})"),
            Code::Lookup(table) => format!("TABLE{label}_{table}[{a}]"),
        }
    };
    program.steps.iter().map(|(to, step)| format!("v{to} = {}", expression(step))).collect()
}

/// The width of the narrowest machine integer that holds a port, if there is one.
pub fn integer_bits(port: &Port) -> Option<u32> {
    (port.width <= u64::BITS).then(|| port.width.next_power_of_two().max(u8::BITS))
}

/// A port of a model.
pub struct ModelPort {
    /// The name that the model's user knows it by.
    pub name: String,
    /// The program's port.
    pub port: Port,
}

/// Returns the unit's program, and its inputs and outputs in the order in which a model has them.
/// Inside the program the ports have their usual names, such as `a`, `b` and `y`, so that no port of
/// a formula can hide one of the model's variables.
pub fn model_program(unit: &Unit) -> (Program, [Vec<ModelPort>; 2]) {
    let mut program = Program::new(&unit.function);
    let renamed = |ports: &mut [Port], terminals: Vec<Terminal>| {
        let original = ports.to_vec();
        let rename = |Terminal { name, role, .. }| {
            let port = &mut ports[original.iter().position(|port| port.name == name)?];
            port.name = role.to_string();
            Some(ModelPort { name, port: port.clone() })
        };
        terminals.into_iter().filter_map(rename).collect()
    };
    let (Signature { inputs, outputs }, layout) =
        (Signature::of_function(&unit.options), &mut program.layout);
    let ports = [renamed(&mut layout.inputs, inputs), renamed(&mut layout.outputs, outputs)];
    (program, ports)
}
