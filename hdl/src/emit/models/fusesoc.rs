//! Prints the FuseSoC core file, which tells that tool how to lint and simulate a unit.

use crate::emit::adapter::adapter_files;
use crate::emit::verilog::commented;
use crate::emit::{header, render};
use crate::spec::Language;
use crate::unit::Unit;
use minijinja::{Value, context};

/// The file `{name}.core`, with the targets `default`, `lint` and `sim`. It expects the module, its
/// test bench and any adapter beside it.
pub fn fusesoc_core(unit: &Unit, name: &str) -> String {
    let typed = |file: String| context! { kind => file_type(&file), file };
    let source = |stem: &str| typed(format!("{stem}.{}", unit.options.language.extension()));
    let unit_module = &unit.options.unit_module(name);
    let adapters = adapter_files(unit, name).into_iter().map(|(file, _)| typed(file));
    let values = context! {
        name, unit_module,
        banner => commented(&header(unit, name), "#"),
        version => env!("CARGO_PKG_VERSION"),
        options => unit.options.command_line(),
        module => source(unit_module),
        bench => source(&format!("{name}_tb")),
        adapters => adapters.collect::<Value>(),
        is_vhdl => unit.options.language == Language::Vhdl,
    };
    render(include_str!("fusesoc.core.in"), values)
}

/// Returns FuseSoC's name for the language of a file.
fn file_type(file: &str) -> &'static str {
    match file.rsplit('.').next() {
        Some("v") => "verilogSource-2005",
        Some("sv") => "systemVerilogSource",
        Some("vhd") => "vhdlSource",
        _ => "user",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_adapter_is_among_the_rtl_but_not_in_the_bench() {
        let options = crate::Options::from_flags("--adapter pcpi").unwrap();
        let core = fusesoc_core(&crate::generate(&options).unwrap(), "u");
        assert!(core.contains(r#"["u.v", {"u_pcpi.v": {file_type: verilogSource-2005}}]"#));
        assert_eq!(file_type("u_host.sv"), "systemVerilogSource");
        assert!(core.contains("filesets: [module, testbench]"));
    }
}
