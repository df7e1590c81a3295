//! Parses the one kind of array that is in the subset of Verilog that `prove` accepts. It is a table that
//! an `initial` block fills word by word, and that every address reads. So no word of it is undefined.

use super::cursor::{Accepted, Cursor, SignalKind};
use super::tokens::TokenKind;

impl<'t> Cursor<'t> {
    /// Reads what follows `reg NAME [`: the range of addresses, and the block that fills every word in order.
    pub fn array(&mut self, name: &'t str) -> Accepted {
        self.require("0", "an array whose first word is 0")?;
        self.expect(":")?;
        let words = u64::from(self.integer()?) + 1;
        if words == 1 || !words.is_power_of_two() {
            return Err(self.fault("an array must have 2, 4, 8 or another power of two of words"));
        }
        let filling = "the `initial begin` that fills the array just after it is declared";
        ["]", ";", "initial", "begin"].iter().try_for_each(|text| self.require(text, filling))?;
        for address in 0..words {
            let wanted = format!("{name}[{address}] = a number such as 8'hff");
            let start = [name, "[", &address.to_string(), "]", "="];
            start.iter().try_for_each(|text| self.require(text, &wanted))?;
            self.take_kind(TokenKind::Sized).ok_or_else(|| self.unexpected(&wanted))?;
            self.expect(";")?;
        }
        self.signals.insert(name, (SignalKind::Array, Some((0, words.ilog2() - 1))));
        self.expect("end")
    }

    /// Reads the `[ADDRESS]` after an array's name. It must be a whole signal with these `bits`.
    pub fn address(&mut self, bits: Option<(u32, u32)>) -> Accepted {
        self.expect("[")?;
        let name = self.name()?;
        match self.signals.get(name) {
            Some(&(kind, own)) if kind != SignalKind::Array && own.or(Some((0, 0))) == bits => {
                self.expect("]")
            }
            _ => {
                Err(self.fault(&format!("{name} is not a signal as wide as the array's addresses")))
            }
        }
    }
}
