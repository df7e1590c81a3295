//! Checks that a file keeps to the subset of Verilog that simulators and synthesizers read alike.
//!
//! Yosys shows what a synthesizer makes of a file. That says nothing about another tool unless the
//! file has only one meaning, so `prove` accepts what quorad writes and little more: one module of
//! wires, clocked blocks and pure functions. Anything else is outside the subset, harmless or not.
//! Yosys then checks the rules that are about the circuit, such as that no wire has two drivers.
//!
//! `tokens` splits the text, and `cursor` walks through the tokens. `module`, `array`, `statement`
//! and `expression` give the cursor one method for each rule of the grammar.

mod array;
mod cursor;
mod expression;
mod module;
mod statement;
mod tokens;

/// Says where and why a file leaves the subset.
pub fn check(source: &[u8]) -> Result<(), String> {
    let text = String::from_utf8_lossy(source);
    cursor::Cursor::new(tokens::split(&text)?).file()
}
