//! Tables, as arrays.

use super::syntax::{literal, subtype};
use crate::emit::verilog::Text;
use crate::ir::Rom;
use itertools::{Itertools, Position};
use num_bigint::BigUint;

/// A table whose words are `width` bits wide.
pub struct Array<'a> {
    pub rom: &'a Rom,
    pub width: u32,
    pub name: &'a str,
    pub type_name: &'a str,
}

impl Array<'_> {
    /// It is a constant, since synthesis for chips ignores a signal's initial value. It descends,
    /// or GHDL would subtract each address from the last.
    pub fn declare(&self, text: &mut Text) {
        let Self { rom, width, name, type_name } = *self;
        let (last, word) = (rom.words.len() - 1, subtype("unsigned", width - 1, 0));
        let mask = (BigUint::from(1u8) << width) - 1u8;
        let element = |(position, word): (Position, &BigUint)| {
            let text = match literal(&(word & &mask), width) {
                // Joined pieces could also be several words.
                pieces if pieces.contains('&') => format!("unsigned'({pieces})"),
                whole => whole,
            };
            text + if position == Position::Last { "" } else { "," }
        };
        text.blank();
        text.line(1, &format!("type {type_name} is array ({last} downto 0) of {word};"));
        text.comment(1, "The last word comes first.");
        text.line(1, &format!("constant {name} : {type_name} := ("));
        text.packed(2, rom.words.iter().rev().with_position().map(element));
        text.line(1, ");");
    }
}
