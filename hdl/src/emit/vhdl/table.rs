//! Tables, as arrays.

use super::syntax::{bit_string, literal, subtype};
use crate::emit::verilog::{Text, WIDEST_LITERAL};
use crate::ir::Rom;
use itertools::{Itertools, Position};
use num_bigint::BigUint;

/// Turns an address into an array's index.
pub const TO_INDEX: &str = "\
    -- An idle stage may hold metavalues, of which to_integer would warn in every cycle.
    function to_index(table_address : unsigned) return natural is
    begin
        -- synthesis translate_off
        if is_x(table_address) then
            return 0;
        end if;
        -- synthesis translate_on
        return to_integer(table_address);
    end function to_index;";

/// A table whose words are `width` bits wide.
pub struct Array<'a> {
    pub rom: &'a Rom,
    pub width: u32,
    pub name: &'a str,
    pub type_name: &'a str,
}

impl Array<'_> {
    /// As a `constant` or a `signal`. It descends, or GHDL would subtract each address from the last.
    pub fn declare(&self, text: &mut Text, class: &str) {
        let Self { rom, width, name, type_name } = *self;
        let (last, word) = (rom.words.len() - 1, subtype("unsigned", width - 1, 0));
        let mask = (BigUint::from(1u8) << width) - 1u8;
        let element = |(position, word): (Position, &BigUint)| {
            let text = match width {
                1 => literal(&(word & &mask), width),
                ..=WIDEST_LITERAL => bit_string(&(word & &mask), width),
                // Joined pieces could also be several words.
                _ => format!("unsigned'({})", bit_string(&(word & &mask), width)),
            };
            text + if position == Position::Last { "" } else { "," }
        };
        text.blank();
        text.line(1, &format!("type {type_name} is array ({last} downto 0) of {word};"));
        text.comment(1, "The last word comes first.");
        text.line(1, &format!("{class} {name} : {type_name} := ("));
        text.packed(2, rom.words.iter().rev().with_position().map(element));
        text.line(1, ");");
    }
}
