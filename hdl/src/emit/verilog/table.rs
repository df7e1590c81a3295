//! Tables, as `case` statements: every tool infers a ROM from one, and none needs `initial`.

use super::text::{Text, padded_literal, range};
use crate::emit::rtl::rom_style;
use crate::ir::{Rom, Storage};
use crate::spec::Target;
use itertools::Itertools;
use num_bigint::BigUint;

/// The vendors' tools read the attributes of the signal that a `case` assigns. This is what stands
/// before that signal's declaration.
fn signal_attributes(target: Target, storage: Storage) -> String {
    let attributes = rom_style(target, storage);
    let list = attributes.iter().map(|(name, value)| format!("{name} = \"{value}\"")).join(", ");
    if attributes.is_empty() { list } else { format!("(* {list} *) ") }
}

/// Yosys reads the attributes of the `case` itself, and also those of its word and its address. It
/// ranks `ram_style` first, then `rom_style`, and the `case` above the signals, so no vendor's
/// value can mislead it.
fn case_attribute(storage: Storage) -> &'static str {
    match storage {
        Storage::Block => r#"(* rom_style = "block" *)"#,
        Storage::Logic => r#"(* ram_style = "registers" *)"#,
    }
}

/// A table whose words are `width` bits wide, read into the signal `word`.
pub struct RomText<'a> {
    pub rom: &'a Rom,
    pub width: u32,
    pub word: &'a str,
    /// A free name for the address.
    pub index: &'a str,
}

impl RomText<'_> {
    /// Declares and drives `word` through a function, which unlike `always @*` has its value at
    /// time 0. Without a register it cannot be a block RAM.
    pub fn call(&self, text: &mut Text, function: &str, address: &str, target: Target) {
        let (word, attributes) = (self.word, signal_attributes(target, Storage::Logic));
        text.line(0, &format!("{attributes}wire {}{word};", range(self.width)));
        text.line(0, &format!("assign {word} = {function}({address});"));
    }

    /// Defines the function of [`Self::call`].
    pub fn function(&self, text: &mut Text, function: &str) {
        let argument = format!("input {}{}", range(self.address_bits()), self.index);
        text.blank();
        text.line(0, &format!("function {}{function}({argument});", range(self.width)));
        self.case(text, Storage::Logic, &format!("{function} ="));
        text.line(0, "endfunction");
    }

    /// Declares the register that [`Self::clocked`] loads.
    pub fn declare_register(text: &mut Text, rom: &Rom, width: u32, word: &str, target: Target) {
        let attributes = signal_attributes(target, rom.storage);
        text.line(0, &format!("{attributes}reg {}{word};", range(width)));
    }

    /// Declares the address that [`Self::clocked`] reads.
    pub fn declare_index(&self, text: &mut Text, address: &str) {
        text.line(0, &format!("wire {}{} = {address};", range(self.address_bits()), self.index));
    }

    /// Loads `word` in a block that begins with `opening`.
    pub fn clocked(&self, text: &mut Text, opening: &str) {
        text.blank();
        text.line(0, &format!("{opening} begin"));
        self.case(text, self.rom.storage, &format!("{} <=", self.word));
        text.line(0, "end");
    }

    fn address_bits(&self) -> u32 {
        self.rom.words.len().ilog2()
    }

    /// The last word is the default, so that no tool sees a missing case.
    fn case(&self, text: &mut Text, storage: Storage, assignment: &str) {
        let mask = (BigUint::from(1u8) << self.width) - 1u8;
        let assign =
            |word| format!("{assignment} {};", padded_literal(&(word & &mask), self.width));
        let (last, others) = self.rom.words.split_last().expect("the table is fitted");
        let (bits, digits) = (self.address_bits(), others.len().to_string().len());
        let arm = |(at, word)| format!("{bits}'d{at:0digits$}: {}", assign(word));
        text.line(1, &format!("{} case ({})", case_attribute(storage), self.index));
        text.packed(2, others.iter().enumerate().map(arm));
        text.line(2, &format!("default: {}", assign(last)));
        text.line(1, "endcase");
    }
}
