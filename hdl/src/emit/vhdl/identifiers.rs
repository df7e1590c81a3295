//! Checks an entity's name, and makes the names of signals legal. VHDL's identifiers ignore letter
//! case, and may have an underscore only between two other characters.

use crate::emit::rtl::Scope;
use crate::emit::verilog::check_module_name;
use crate::ir::Graph;
use crate::spec::keywords::{VHDL_IN_USE, VHDL_KEYWORDS, is_among};
use crate::spec::{Error, Options};
use itertools::Itertools;

/// Checks that `name` is legal in VHDL, and also in Verilog, since `prove` reads the unit in that
/// language. The error suggests another name.
pub fn check_entity_name(name: &str) -> Result<(), Error> {
    check_module_name(name)?;
    let Some(cause) = objection(name) else { return Ok(()) };
    let works = |name: &String| check_module_name(name).is_ok() && objection(name).is_none();
    // Suggest the legal form of the name or, if that is refused too, that form with `_unit` added.
    let stem = legal(name);
    let longer = format!("{stem:.length$}_unit", length = Options::LONGEST_NAME - "_unit".len());
    let other = Some(stem).filter(works).unwrap_or_else(|| legal(&longer));
    Err(Error::Invalid(format!("the entity name {name:?} {cause}; use a name such as {other}")))
}

/// Returns why VHDL does not allow `name`, or `None` if it does.
fn objection(name: &str) -> Option<&'static str> {
    let lower = name.to_ascii_lowercase();
    if name.split('_').any(str::is_empty) {
        Some("has an underscore first, last or beside another, which VHDL forbids")
    } else if is_among(&lower, VHDL_KEYWORDS) {
        Some("is a reserved word of VHDL")
    } else if is_among(&lower, VHDL_IN_USE) {
        Some("would hide a name that the unit's VHDL uses")
    } else {
        None
    }
}

/// Returns a scope that hands out legal names for signals, avoiding VHDL's words and the ports.
pub fn scope(graph: &Graph, entity: &str, clock: &str) -> Scope {
    let entity = entity.to_ascii_lowercase();
    let words = VHDL_KEYWORDS.split(' ').chain(VHDL_IN_USE.split(' '));
    let mut scope = Scope::new(graph, &words.chain([&entity, clock]).collect_vec());
    scope.spell = legal;
    scope
}

/// Returns `name` in lower case with no stray underscores. It gets an `n` first if it needs a
/// letter.
fn legal(name: &str) -> String {
    let name = name.split('_').filter(|word| !word.is_empty()).join("_").to_ascii_lowercase();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("n{name}") }
}
