//! A wrapper's file, from a template whose lines may depend on the unit.

use crate::emit::header;
use crate::emit::verilog::source_file;
use crate::unit::Unit;
use itertools::Itertools;

/// The name and text of the file of an adapter that is named after its unit.
pub fn wrapper_file(
    unit: &Unit,
    name: &str,
    module: &str,
    features: &[(&str, bool)],
) -> (String, String) {
    let adapter = unit.options.adapter.expect("the unit has an adapter");
    (format!("{name}_{adapter}.v"), wrapper_text(unit, name, module, features))
}

/// A line of `module` that ends in `//? x !y` is kept only if the feature x is present and y is not.
pub fn wrapper_text(unit: &Unit, name: &str, module: &str, features: &[(&str, bool)]) -> String {
    let holds = |condition: &str| {
        let feature = features.iter().find(|own| own.0 == condition.trim_start_matches('!'));
        feature.expect("a template names known features").1 != condition.starts_with('!')
    };
    let lines = module.lines().filter_map(|line| {
        let (code, conditions) = line.split_once(" //? ").unwrap_or((line, ""));
        conditions.split_whitespace().all(holds).then_some(code)
    });
    let module = lines.dedup_by(|a, b| a.is_empty() && b.is_empty()).join("\n") + "\n";
    let module = module.replace("\n\nendmodule", "\nendmodule");
    source_file(&header(unit, name), unit.options.timescale, &module)
}
