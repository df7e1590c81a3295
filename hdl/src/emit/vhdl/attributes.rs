//! What synthesis tools are told of a signal.

use crate::emit::verilog::Text;

/// Names and values.
pub type Attributes = &'static [(&'static str, &'static str)];

/// For Vivado and Lattice. Quartus has no value for a block RAM of any family, and picks one unasked.
pub const IN_BLOCK_RAM: Attributes = &[("rom_style", "block"), ("syn_romstyle", "EBR")];
/// For Quartus and Lattice.
pub const IN_LOGIC: Attributes = &[("romstyle", "logic"), ("syn_romstyle", "logic")];
/// For Vivado: the register joins no shift register.
pub const IN_FLIP_FLOPS: Attributes = &[("shreg_extract", "no")];

/// The attributes that an architecture has declared so far.
#[derive(Default)]
pub struct Declared(Vec<&'static str>);

impl Declared {
    /// Gives `signal` its attributes, and declares any that is new.
    pub fn specify(&mut self, text: &mut Text, signal: &str, attributes: Attributes) {
        for (name, value) in attributes {
            if !self.0.contains(name) {
                self.0.push(name);
                text.line(1, &format!("attribute {name} : string;"));
            }
            text.line(1, &format!("attribute {name} of {signal} : signal is \"{value}\";"));
        }
    }
}
