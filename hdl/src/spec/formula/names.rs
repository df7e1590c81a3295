//! Keeps the names of a formula while it is read: its inputs, and the statements so far. It refuses
//! a name that is defined twice, is used before its definition, or cannot be a port.

use super::tree::{Builtin, Infix, Statement, Tree};
use crate::spec::keywords::{
    C_KEYWORDS, CONTROL_PORTS, PYTHON_KEYWORDS, USED_BY_MODELS_AND_JSON, VERILOG_KEYWORDS,
    VHDL_IN_USE, VHDL_KEYWORDS, is_among,
};

/// The most inputs of a formula, and so the most operands of any unit.
pub const MOST_OPERANDS: usize = 8;
/// The most results of a formula, and so of any unit.
pub const MOST_RESULTS: usize = 8;
const MOST_STATEMENTS: usize = 64;
const LONGEST_NAME: usize = 128;
/// The result of an expression that is given no name.
pub const UNNAMED_RESULT: &str = "y";
const CONSTANTS: [&str; 2] = ["pi", "e"];

/// The names that a port cannot have, and why.
const RESERVED_NAMES: [(&str, &str); 8] = [
    (CONTROL_PORTS, "the name of a control signal"),
    (
        "inf infinity nan",
        "not a constant that a formula may have, and a file of operands would read that name as a \
         number",
    ),
    (VERILOG_KEYWORDS, "a keyword of Verilog or SystemVerilog"),
    (VHDL_KEYWORDS, "a reserved word of VHDL"),
    (VHDL_IN_USE, "a name that the unit's VHDL uses"),
    (C_KEYWORDS, "a keyword of C or C++"),
    (PYTHON_KEYWORDS, "a keyword of Python"),
    (USED_BY_MODELS_AND_JSON, "a name that the unit's software models or JSON reports use"),
];

/// The names of the language's constants and functions.
pub fn built_in_names() -> Vec<&'static str> {
    let (unary, binary) =
        (Builtin::NAMES.map(|(name, _)| name), Infix::CALLS.map(|(name, _)| name));
    [&CONSTANTS[..], &unary, &binary, &["if"]].concat()
}

/// Refuses a name that no signal can have.
fn check_spelling(name: &str) -> Result<(), String> {
    if name.split('_').any(str::is_empty) {
        return Err("VHDL allows an underscore only between letters or digits, as in x_0".into());
    }
    if name.starts_with("verilator") {
        return Err("Verilator reads a comment that starts with its name as a directive".into());
    }
    if name.len() > LONGEST_NAME {
        return Err(format!("a name has at most {LONGEST_NAME} characters"));
    }
    Ok(())
}

/// Refuses a name that a port cannot have. `port` is "input" or "result".
pub fn check_port(name: &str, port: &str) -> Result<(), String> {
    let Some((_, why)) = RESERVED_NAMES.iter().find(|(words, _)| is_among(name, words)) else {
        return Ok(());
    };
    let suffix = if port == "input" { "in" } else { "out" };
    Err(format!("{name} is {why}: give the {port} another name, such as {name}_{suffix}"))
}

/// The names that have appeared so far.
#[derive(Default)]
pub struct FormulaNames {
    pub inputs: Vec<String>,
    /// A statement counts as a result until a later one uses it.
    pub statements: Vec<Statement>,
}

impl FormulaNames {
    /// Returns a copy of the tree of the statement of this name, if there is one, and notes that the
    /// statement is used.
    pub fn use_statement(&mut self, name: &str) -> Option<Tree> {
        let statement = self.statements.iter_mut().find(|statement| statement.name == name)?;
        statement.is_result = false;
        Some(statement.tree.clone())
    }

    /// The position of the input of this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.inputs.iter().position(|input| input == name)
    }

    /// Returns the position of the input of this name, which is added if it is new.
    pub fn input(&mut self, name: &str) -> Result<usize, String> {
        if let Some(position) = self.position(name) {
            return Ok(position);
        }
        check_port(name, "input")?;
        check_spelling(name)?;
        if self.inputs.len() == MOST_OPERANDS {
            return Err(format!(
                "a formula has at most {MOST_OPERANDS} inputs, and {name} is one more"
            ));
        }
        self.inputs.push(name.to_owned());
        Ok(self.inputs.len() - 1)
    }

    /// Adds a statement. `is_named` says whether the text gives it its name.
    pub fn define(&mut self, name: &str, is_named: bool, tree: Tree) -> Result<(), String> {
        let is_input = self.position(name).is_some();
        check_spelling(name)?;
        let is_defined = self.statements.iter().any(|statement| statement.name == name);
        let cause = if built_in_names().contains(&name) {
            let kind = if CONSTANTS.contains(&name) { "constant" } else { "function" };
            format!("{name} is a {kind} of the language: use another name, such as {name}_x")
        } else if !is_named && is_input {
            format!(
                "{name} is the name of the result: give the input another name, such as {name}_in, \
                 or name the result, as in z = ..."
            )
        } else if !is_named && is_defined {
            format!(
                "an expression with no name is called {name}, which is already defined: name it, \
                 as in z = ..."
            )
        } else if is_defined {
            format!("{name} is defined twice: give each value a name of its own, such as {name}2")
        } else if is_input {
            format!(
                "{name} is used before it is defined: define it first, or give this value another \
                 name, such as {name}2"
            )
        } else if self.statements.len() == MOST_STATEMENTS {
            format!("a formula has at most {MOST_STATEMENTS} statements")
        } else {
            self.statements.push(Statement { name: name.to_owned(), tree, is_result: true });
            return Ok(());
        };
        Err(cause)
    }
}
