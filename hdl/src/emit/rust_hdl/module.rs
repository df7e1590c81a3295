//! A netlist as a Verilog module, by rust-hdl's exporter.

use super::graph_block::GraphBlock;
use crate::emit::verilog::Text;
use crate::ir::Graph;
use itertools::Itertools;
use rust_hdl::core::block::Block;
use rust_hdl::core::module_defines::ModuleDefines;

pub fn exported_module(graph: &Graph, module_name: &str, clock_name: &str) -> String {
    let mut block = GraphBlock::new(graph, module_name, clock_name);
    block.connect_all();
    let mut defines = ModuleDefines::default();
    block.accept(module_name, &mut defines);
    tidied(&defines.defines())
}

/// rust-hdl's module without its notes to itself, and with a port list that fits the page.
fn tidied(module: &str) -> String {
    let mut head = Text::at_depth(0);
    let mut lines =
        module.lines().map(str::trim_end).skip_while(|line| !line.starts_with("module"));
    for line in lines.by_ref().take_while(|line| !line.contains("// Update code")) {
        let words = line.replace(',', ", ").split_whitespace().join(" ");
        if !words.is_empty() && !words.starts_with("//") {
            head.line(usize::from(line.starts_with(' ')), &words);
        }
    }
    let body = lines.take_while(|line| !line.starts_with("endmodule")).format("\n");
    format!("{}\n{body}\nendmodule\n", head.finish())
}
