//! Refuses a name that a Verilog module cannot have, and says why.

use crate::spec::keywords::{CONTROL_PORTS, VERILOG_KEYWORDS, is_among};
use crate::spec::{Error, Options};

/// Checks that `name` can name a Verilog module and its files. The error says what is wrong.
pub fn check_module_name(name: &str) -> Result<(), Error> {
    let cause = if name.contains(['/', '\\']) {
        "is a path; give the folder with --out, and"
    } else if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        "is not an identifier (letters, digits and _, with no digit first);"
    } else if name.len() > Options::LONGEST_NAME {
        &format!("is longer than {} characters;", Options::LONGEST_NAME)
    } else if is_among(name, VERILOG_KEYWORDS) {
        "is a Verilog or SystemVerilog keyword;"
    } else if is_among(name, CONTROL_PORTS) || is_among(name, "a b y") {
        // Verilator refuses a top module that has the name of one of its ports.
        "is taken by a port or signal of the unit;"
    } else {
        return Ok(());
    };
    Err(Error::Invalid(format!("the module name {name:?} {cause} use a name such as my_unit")))
}
