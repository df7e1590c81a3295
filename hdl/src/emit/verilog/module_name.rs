//! The names that a module may have.

use crate::emit::rtl::VERILOG_KEYWORDS;
use crate::spec::Error;

/// Verilator refuses a top module that has the name of one of its ports.
const PORTS: &str = "\
    a aclk aresetn b ce clk flags flush fmt in_ready in_tag in_valid m_axis_tdata m_axis_tid \
    m_axis_tlast m_axis_tready m_axis_tuser m_axis_tvalid op out_ready out_tag out_valid rm rst \
    rst_n s_axis_tdata s_axis_tid s_axis_tlast s_axis_tready s_axis_tuser s_axis_tvalid unused y";

const LONGEST_MODULE_NAME: usize = crate::Options::LONGEST_NAME;

/// Can `name` name a Verilog module, and the files that go with it?
pub fn check_module_name(name: &str) -> Result<(), Error> {
    let is_among = |words: &str| words.split(' ').any(|word| word == name);
    let cause = if name.contains(['/', '\\']) {
        "is a path; give the folder with --out, and".to_owned()
    } else if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        "is not an identifier (letters, digits and _, with no digit first);".to_owned()
    } else if name.len() > LONGEST_MODULE_NAME {
        format!("is longer than {LONGEST_MODULE_NAME} characters;")
    } else if is_among(VERILOG_KEYWORDS) {
        "is a Verilog or SystemVerilog keyword;".to_owned()
    } else if is_among(PORTS) {
        "is taken by a port or signal of the unit;".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::Invalid(format!("the module name {name:?} {cause} use a name such as my_unit")))
}
