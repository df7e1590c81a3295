//! Prints tables in Verilog. A table is a `case` statement, since every tool infers a ROM from one,
//! even a tool that ignores `initial`. A dual-port RAM is an initialized array instead, because a
//! `case` can be read at only one address.

use super::text::{Text, padded_literal, range};
use crate::emit::rtl::rom_style;
use crate::ir::{Rom, Storage};
use crate::spec::Target;
use itertools::Itertools;

/// Spells attributes, to stand before a declaration or a statement. The vendors' tools read those
/// of the signal that a `case` assigns.
pub fn attribute_list(attributes: &[(&str, &str)]) -> String {
    let list = attributes.iter().map(|(name, value)| format!("{name} = \"{value}\"")).join(", ");
    if attributes.is_empty() { list } else { format!("(* {list} *) ") }
}

/// Returns the attribute that tells Yosys where to put a table, to stand on the `case` itself.
/// Yosys also reads the vendors' attributes on the word and the address. But it ranks `ram_style`
/// above `rom_style`, and the `case` above the signals, so this one wins.
fn yosys_attribute(storage: Storage) -> (&'static str, &'static str) {
    if storage == Storage::Logic { ("ram_style", "registers") } else { ("rom_style", "block") }
}

/// A table whose words are `width` bits wide.
pub struct RomText<'a> {
    pub rom: &'a Rom,
    pub width: u32,
    /// The name of the signal or the argument that holds the address.
    pub index: &'a str,
}

impl RomText<'_> {
    /// Defines a function that returns the word at an address.
    pub fn function(&self, text: &mut Text, function: &str) {
        let argument = format!("input {}{}", range(self.address_bits()), self.index);
        text.blank();
        text.line(0, &format!("function {}{function}({argument});", range(self.width)));
        self.case(text, Storage::Logic, &format!("{function} ="));
        text.line(0, "endfunction");
    }

    /// Loads the register `word` from the table, in a block that begins with `opening`.
    pub fn clocked(&self, text: &mut Text, opening: &str, word: &str) {
        text.blank();
        text.line(0, &format!("{opening} begin"));
        self.case(text, self.rom.storage, &format!("{word} <="));
        text.line(0, "end");
    }

    /// Declares and fills the array that both ports of a dual-port RAM read.
    pub fn array(&self, text: &mut Text, array: &str, target: Target) {
        let Rom { words, storage, .. } = self.rom;
        let mut attributes = vec![yosys_attribute(*storage)];
        attributes.extend(rom_style(target, *storage));
        attributes.dedup();
        let (attributes, last) = (attribute_list(&attributes), words.len() - 1);
        let digits = last.to_string().len();
        let entry = |at| format!("{array}[{at:digits$}] = {};", self.literal(at));
        text.blank();
        text.line(0, &format!("{attributes}reg {}{array} [0:{last}];", range(self.width)));
        text.line(0, "initial begin");
        text.packed(1, (0..=last).map(entry));
        text.line(0, "end");
    }

    fn literal(&self, address: usize) -> String {
        padded_literal(&self.rom.words[address], self.width)
    }

    pub fn address_bits(&self) -> u32 {
        self.rom.words.len().ilog2()
    }

    /// Writes the `case` statement, with `assignment` before each word. The last word is the
    /// default, so that no tool sees a missing case.
    fn case(&self, text: &mut Text, storage: Storage, assignment: &str) {
        let assign = |at| format!("{assignment} {};", self.literal(at));
        let last = self.rom.words.len() - 1;
        let (bits, digits) = (self.address_bits(), last.to_string().len());
        let attribute = attribute_list(&[yosys_attribute(storage)]);
        text.line(1, &format!("{attribute}case ({})", self.index));
        text.packed(2, (0..last).map(|at| format!("{bits}'d{at:0digits$}: {}", assign(at))));
        text.line(2, &format!("default: {}", assign(last)));
        text.line(1, "endcase");
    }
}
