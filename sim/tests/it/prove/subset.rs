//! What a simulator and a synthesizer may read differently leaves `reading` open.

use crate::unit;
use itertools::Itertools;
use quorad_hdl::verilog;
use quorad_sim::prove::{ProofSettings, Source, claims, subset};
use std::fs;
use std::path::Path;

const UNIT: &str = "--op recip --format e3m7 --method newton --latency 2";
const OUTPUT: &str = "assign y = ";
const CLOCKED: &str = "always @(posedge clk) begin";
const CASE: &str = r#"(* ram_style = "registers" *) case"#;

/// Each edit replaces the first `old` with `new`, and must leave no claim about the file to be run.
fn assert_left_open(edits: &[(&str, &str, &str)]) {
    let unit = unit(UNIT);
    let text = verilog(&unit, "unit");
    for &(old, new, cause) in edits {
        assert!(text.contains(old), "{old}");
        let edited = text.replacen(old, &new.replace("@OLD", old), 1);
        let all = claims(
            &unit,
            Source { text: edited.as_bytes(), module: "unit" },
            ProofSettings::default().time_limit,
        );
        let why = |name: &str| {
            let claim = all.iter().find(|claim| claim.name == name).unwrap();
            claim.script.as_ref().err().unwrap_or_else(|| panic!("{name} runs with {new}"))
        };
        let reading = why("reading");
        assert!(reading.starts_with("line ") && reading.contains(cause), "{new}: {reading}");
        assert!(["stalls", "order", "result"].iter().all(|name| why(name).starts_with("not run")));
    }
}

#[test]
fn an_array_must_be_filled_and_read_at_its_own_addresses() {
    let filled = "reg [1:0] m [0:1]; initial begin m[0] = 2'd1; m[1] = 2'd2; end";
    let module = |items: &str| {
        format!("module u(input clk, input i, input [1:0] j, output [1:0] y); {items} endmodule")
    };
    assert_eq!(subset::check(module(&format!("{filled} assign y = m[i];")).as_bytes()), Ok(()));
    for (items, cause) in [
        (format!("{filled} assign y = m[j];"), "as wide as"),
        (format!("{filled} assign y = m;"), "`[`"),
        (format!("{filled} always @(posedge clk) m[0] <= j;"), "cannot load"),
        (filled.replace("m[1] = 2'd2;", ""), "m[1] = a number"),
        (filled.replace("2'd2", "j"), "m[1] = a number"),
        (filled.replace("[0:1]", "[0:2]"), "power of two"),
        ("reg [1:0] m [0:1]; assign y = m[i];".to_owned(), "fills the array"),
    ] {
        let why = subset::check(module(&items).as_bytes()).unwrap_err();
        assert!(why.contains(cause), "{items}: {why}");
    }
}

#[test]
fn conditional_compilation_and_macros_are_left_open() {
    assert_left_open(&[
        (
            OUTPUT,
            "\n`ifdef SYNTHESIS\nwire w = 1;\n`else\nwire w = 0;\n`endif\n@OLD w ^ ",
            "`ifdef",
        ),
        (OUTPUT, "\n`ifdef YOSYS\nwire w = 0;\n`else\nwire w = 1;\n`endif\n@OLD w ^ ", "`ifdef"),
        (OUTPUT, "@OLD `ZERO ^ ", "`ZERO"),
        (OUTPUT, "\n`include \"more.vh\"\n@OLD", "`include"),
        (OUTPUT, "\n`default_nettype wand\n@OLD", "`default_nettype"),
    ]);
}

#[test]
fn pragmas_are_left_open() {
    let hidden = "@OLD\n// synthesis translate_off\n~\n// synthesis translate_on\n";
    assert_left_open(&[
        (OUTPUT, hidden, "pragma"),
        (OUTPUT, "/*synopsystranslate_off*/ @OLD", "pragma"),
        (OUTPUT, "// ACME Translate_Off\n@OLD", "pragma"),
        (OUTPUT, "// altera message_off 10230\n@OLD", "pragma"),
        (OUTPUT, "/* verilator public */ @OLD", "pragma"),
        (OUTPUT, "// a lone return\rassign y = 0;\n@OLD", "comment ends"),
        (OUTPUT, "// a continued line \\\n@OLD", "comment ends"),
        (CASE, "(* full_case *) case", "`full_case`"),
        (CASE, "(* keep, parallel_case *) case", "`parallel_case`"),
        ("module unit", "(* blackbox *) @OLD", "`blackbox`"),
    ]);
}

#[test]
fn blocks_that_a_simulator_runs_at_other_times_are_left_open() {
    let reset = "reg r; always @(posedge clk or posedge rst)";
    assert_left_open(&[
        (OUTPUT, "wire p = a[0], q = a[1]; reg r; always @(p) r = p | q; @OLD", "clock edge"),
        (OUTPUT, "reg r; always @* r = 1'b0; @OLD", "clock edge"),
        (OUTPUT, "reg r; always @(*) r = 1'b0; @OLD", "clock edge"),
        (" <= ", " = ", "blocking"),
        (" <= ", " <= #1 ", "`#`"),
        (OUTPUT, "assign #1 y = ", "`#`"),
        (CLOCKED, "wire c = clk; always @(posedge c) begin", "input port"),
        (OUTPUT, &format!("{reset} r <= a[0]; @OLD"), "asynchronous reset"),
        (OUTPUT, &format!("{reset} if (!rst) r <= 0; @OLD"), "level"),
        (OUTPUT, &format!("{reset} begin if (rst) r <= 0; r <= 1; end @OLD"), "asynchronous reset"),
        (OUTPUT, "reg r; initial r = 1; @OLD", "`initial`"),
        (OUTPUT, "reg r = 1; @OLD", "initial value"),
        (CLOCKED, "@OLD force y = 0;", "force"),
        (CLOCKED, "@OLD $finish;", "`$`"),
    ]);
}

#[test]
fn unknown_bits_are_left_open() {
    assert_left_open(&[
        (OUTPUT, "@OLD 1'bx & ", "no x"),
        (OUTPUT, "@OLD 4'hz & ", "no x"),
        (OUTPUT, "@OLD 2'b1? & ", "no x"),
        (OUTPUT, "@OLD a === 0 ? 0 : ", "`===`"),
        (OUTPUT, "@OLD a / a & ", "`/`"),
        (OUTPUT, "@OLD a[a] & ", "decimal number"),
        (OUTPUT, "@OLD a[11] & ", "does not have"),
        (OUTPUT, "@OLD undeclared & ", "declared above"),
        (OUTPUT, "@OLD {1, a} & ", "width"),
        (OUTPUT, "tri1 w; @OLD", "`tri1`"),
        (OUTPUT, "assign a = 0; @OLD", "not a wire"),
        (CASE, "casex", "`casex`"),
        (CASE, "casez", "`casez`"),
    ]);
}

#[test]
fn impure_functions_and_other_modules_are_left_open() {
    let deep = format!("@OLD {}", "(".repeat(100_000));
    assert_left_open(&[
        (OUTPUT, "function f(input p); f = p | a[0]; endfunction @OLD", "only its inputs"),
        (OUTPUT, "function f(input p); if (p) f = 1; endfunction @OLD", "`else`"),
        (OUTPUT, "function f(input p); f = f | p; endfunction @OLD", "only its inputs"),
        ("default:", "99:", "`default`"),
        (OUTPUT, "parameter P = 0; @OLD", "`parameter`"),
        (OUTPUT, "wire signed [1:0] w = 0; @OLD", "unsigned"),
        (OUTPUT, "other inner(); @OLD", "`other`"),
        ("endmodule", "@OLD module more(input p); endmodule", "one module"),
        ("endmodule", "", "the end of the file"),
        (OUTPUT, &deep, "nests"),
    ]);
}

#[test]
fn harmless_edits_stay_in_the_subset() {
    let text = verilog(&unit(UNIT), "unit");
    for (old, new) in [
        ("\n", "\r\n"),
        ("module unit", "`timescale 1ns / 1ps\n`default_nettype none\nmodule unit"),
        (
            OUTPUT,
            "/* Größe, before synthesis */ (* keep *) wire w = ~(a[0] ^ a[0]); assign y = !w + ",
        ),
    ] {
        assert_eq!(subset::check(text.replace(old, new).as_bytes()), Ok(()), "{new}");
    }
    let ansi = "module m(input wire clk, rst_n, input [1:0] a, output reg [1:0] y);
        always @(negedge rst_n, posedge clk) begin if (~rst_n) y <= 0; else y[0] <= a << 1; end
        endmodule";
    assert_eq!(subset::check(ansi.as_bytes()), Ok(()));
}

/// The catalog stands for every architecture and interface, and for files of earlier releases.
#[test]
fn every_unit_of_the_catalog_is_in_the_subset() {
    let catalog = Path::new(env!("CARGO_MANIFEST_DIR")).join("../out/catalog");
    let paths = fs::read_dir(catalog).unwrap().map(|entry| entry.unwrap().path());
    let units = paths.filter(|path| path.extension().unwrap() == "json").collect_vec();
    assert!(units.len() >= 8);
    for manifest in units {
        let text = fs::read(manifest.with_extension("v")).unwrap();
        assert_eq!(subset::check(&text), Ok(()), "{manifest:?}");
    }
}
