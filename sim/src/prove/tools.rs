//! The provers.

use crate::Tool;

pub const ABC: Tool =
    Tool { names: &["berkeley-abc", "yosys-abc", "abc"], install: "apt-get install berkeley-abc" };
pub const CC: Tool = Tool { names: &["cc"], install: "apt-get install gcc libgmp-dev" };
pub const GAPPA: Tool = Tool { names: &["gappa"], install: "apt-get install gappa" };
pub const Z3: Tool = Tool { names: &["z3"], install: "pip install z3-solver==5.5.0.0" };
