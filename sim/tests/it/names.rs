//! The Verilog's names say what its signals are.

use crate::accuracy::random_units::requests;
use crate::unit;
use itertools::Itertools;
use quorad_hdl::{Graph, generate, value_of, verilog};
use rayon::prelude::*;
use std::collections::HashSet;
use std::fs;
use std::path::Path;

const GATES: [&str; 14] = [
    "not", "and", "or", "xor", "mux", "any", "all", "equal", "less", "add", "sub", "mul", "pass",
    "register",
];

/// The statements, each on one line and without comments.
fn statements(verilog: &str) -> Vec<String> {
    let code = verilog.lines().filter_map(|line| line.split("//").next()).join(" ");
    code.split(';').map(|statement| statement.split_whitespace().join(" ")).collect()
}

fn declared(statement: &str) -> Option<&str> {
    let words = statement.split(' ').skip_while(|word| !["wire", "reg"].contains(word));
    words.skip(1).find(|word| !word.starts_with('['))
}

fn faults(verilog: &str) -> Vec<String> {
    let statements = statements(verilog);
    let names: HashSet<&str> =
        statements.iter().filter_map(|statement| declared(statement)).collect();
    assert!(names.contains("clk") || names.contains("aclk"));
    let is_poor = |name: &&&str| {
        let (stem, last) = name.rsplit_once('_').unwrap_or(("", name));
        let is_repeat = last.parse::<u32>().is_ok() && names.contains(stem);
        let is_stage =
            |word: &&str| word.starts_with('q') && word[1..].chars().all(char::is_numeric);
        let noun = name.rsplit('_').find(|word| !is_stage(word)).unwrap_or("value");
        is_repeat || GATES.contains(&noun.trim_end_matches(char::is_numeric))
    };
    let is_constant_choice = |statement: &&String| {
        let arms = ["? 1'b0 :", "? 1'b1 :"].iter().any(|arm| statement.contains(arm));
        arms || [": 1'b0", ": 1'b1", "^ 1'b1"].iter().any(|end| statement.ends_with(end))
    };
    let after_table = statements.iter().skip_while(|statement| !statement.contains(" case ("));
    (names.iter().filter(is_poor).map(|name| name.to_string()))
        .chain(statements.iter().filter(is_constant_choice).cloned())
        .chain(after_table.filter(|statement| declared(statement).is_some()).cloned())
        .sorted()
        .collect()
}

#[test]
fn each_kind_of_fault_is_seen() {
    for fault in [
        "wire and_3 = a; wire and_3_2 = a;",
        "wire rm_and = a;",
        "reg [3:0] x_mux_q4;",
        "wire x = a ? 1'b0 : 1'b1;",
        "always case (a) default: x <= 0; endcase wire late = x;",
    ] {
        assert_eq!(faults(&format!("input wire clk; {fault}")).len(), 1, "{fault}");
    }
}

#[test]
fn the_catalog_reads_well() {
    let catalog = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../out/catalog"));
    let paths = catalog.unwrap().map(|entry| entry.unwrap().path().display().to_string());
    // Each unit has a bench. An adapter has none, and its names come from a template.
    let modules = paths.filter_map(|path| Some(format!("{}.v", path.strip_suffix("_tb.v")?)));
    let modules = modules.collect_vec();
    assert!(modules.len() >= 8);
    for path in modules {
        assert_eq!(faults(&fs::read_to_string(&path).unwrap()), [""; 0], "{path}");
    }
}

#[test]
fn row_units_read_well() {
    for op in ["softmax", "rmsnorm"] {
        for rest in
            ["--format bfloat16 --lanes 4 --target ecp5", "--format sq4.4 --row 12 --tag-bits 2"]
        {
            let unit = unit(&format!("--op {op} {rest}"));
            assert_eq!(faults(&verilog(&unit, "unit")), [""; 0], "{op} {rest}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn random_units_read_well() {
    let requests = [requests(0..40, false), requests(0..15, true)].concat();
    let units: Vec<_> = requests.par_iter().filter_map(|options| generate(options).ok()).collect();
    assert!(2 * units.len() > requests.len());
    let found = units.iter().map(|unit| (unit, faults(&verilog(unit, "unit"))));
    let report = (found.filter(|(_, faults)| !faults.is_empty()))
        .map(|(unit, faults)| format!("{}\n    {}", unit.options.command_line(), faults.join(" ")))
        .join("\n");
    assert!(report.is_empty(), "{report}");
}

/// The value of the node called `name`, when the operand is `a` and the operation's code `op`.
fn value(function: &Graph, name: &str, a: u32, op: u32) -> u32 {
    let values = function.evaluate(|port| if port == "op" { op.into() } else { a.into() });
    let id = function.nodes.iter().position(|node| node.name == name).expect(name);
    let signal = (0..function.nodes[id].width).map(|at| quorad_hdl::Bit::of(id, at)).collect_vec();
    value_of(&signal, &values).try_into().unwrap()
}

#[test]
fn conditions_are_true_of_what_they_name() {
    let kept = unit("--op div,sqrt --format binary16").function;
    assert_eq!([0, 1].map(|op| value(&kept, "is_sqrt", 0, op)), [0, 1]);
    let [zero, subnormal, one] = [0, 1, 0x3c00];
    assert_eq!([zero, subnormal, one].map(|a| value(&kept, "a_is_zero", a, 0)), [1, 0, 0]);

    let shared = unit("--op div,sqrt --format binary16 --arch shared");
    let names = shared.netlist.nodes.iter().map(|node| node.name.as_str()).collect_vec();
    assert!(names.contains(&"x_port_is_zero_or_subnormal") && !names.contains(&"x_port_is_zero"));
    assert!(names.contains(&"result_sign") && !names.contains(&"result"));
}
