//! Single changes to a unit's Verilog. Icarus says, on every operand, which of them change a result,
//! and none of those may be proved.

use super::timing::first_failure;
use crate::unit;
use itertools::Itertools;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use quorad_sim::external::{ICARUS, VVP};
use quorad_sim::prove::Status;
use std::fs;

/// It has a table, multipliers and a rounder, and few enough operands.
const UNIT: &str = "--op sqrt --format e4m9 --method newton --latency 3";

/// Gives every operand once, and prints what comes out in every cycle after the reset. The order is
/// scattered, since a dropped register shows only if neighbours differ.
const BENCH: &str = r#"
module bench;
    reg clk = 0, rst = 1;
    reg [14:0] count = 0;
    wire out_valid;
    wire [13:0] y;
    wire [4:0] flags;
    unit unit(.clk(clk), .rst(rst), .in_valid(!count[14]), .a(count[13:0] * 14'd10125),
        .out_valid(out_valid), .y(y), .flags(flags));
    initial repeat (16400) begin
        #1 clk = 1;
        #1 {clk, rst, count} = {2'b0, count + {14'd0, !rst}};
        #1 if (out_valid === 0) $display("idle"); else $display("%b %b %b", out_valid, y, flags);
    end
endmodule
"#;

#[derive(Clone, Copy, Debug)]
enum Change {
    TableBit,
    Operator,
    Constant,
    DroppedRegister,
}

const CHANGES: [Change; 4] =
    [Change::TableBit, Change::Operator, Change::Constant, Change::DroppedRegister];

const OPERATORS: [(&str, &str); 9] = [
    (" & ", " | "),
    (" | ", " ^ "),
    (" ^ ", " & "),
    (" + ", " - "),
    (" - ", " + "),
    (" * ", " + "),
    (" == ", " != "),
    (" < ", " > "),
    ("~", ""),
];

impl Change {
    /// Every way to make this change to one line.
    fn of(self, line: &str) -> Vec<String> {
        let is_table = line.contains("_lookup = ");
        match self {
            Self::TableBit if is_table => with_a_bit_flipped(line, "'h", 16),
            Self::Constant if !is_table => [("'h", 16), ("'d", 10), ("'b", 2)]
                .into_iter()
                .flat_map(|(mark, radix)| with_a_bit_flipped(line, mark, radix))
                .collect(),
            Self::Operator => (OPERATORS.iter())
                .flat_map(|&(old, new)| {
                    let replace = move |at| [&line[..at], new, &line[at + old.len()..]].concat();
                    line.match_indices(old).map(move |(at, _)| replace(at))
                })
                .collect(),
            // The register's block is closed and opened again around a plain assignment.
            Self::DroppedRegister
                if line.ends_with(';') && !line.contains("valid") && !line.contains(": ") =>
            {
                let parts = line.split_once(" <= ");
                let wire = |(name, value)| {
                    format!("end assign {name} = {value} always @(posedge clk) begin")
                };
                parts.map(wire).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }
}

/// For each bit of each literal such as `5'h1f`.
fn with_a_bit_flipped(line: &str, mark: &str, radix: u32) -> Vec<String> {
    let mut lines = Vec::new();
    for (at, _) in line.match_indices(mark) {
        let (before, after) = (&line[..at], &line[at + mark.len()..]);
        let width = before.rsplit(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap();
        let (digits, rest) = after.split_at(after.find(|c: char| !c.is_digit(radix)).unwrap());
        let value = u128::from_str_radix(digits, radix).unwrap();
        lines.extend((0..width).map(|bit: u32| format!("{before}'d{}{rest}", value ^ 1 << bit)));
    }
    lines
}

fn with_a_wire_for(register: &str, verilog: &str) -> String {
    let declares = |line: &&str| line.contains(" reg ") && line.ends_with(&format!(" {register};"));
    let declaration = verilog.lines().find(declares).unwrap();
    verilog.replace(declaration, &declaration.replace(" reg ", " wire "))
}

fn simulated(verilog: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bench.v"), [verilog, BENCH].concat()).unwrap();
    ICARUS.run(folder.path(), &["-o", "bench", "bench.v"]).unwrap();
    VVP.run(folder.path(), &["bench"]).unwrap()
}

/// Makes up to this many changes of each kind, and says of each whether it changed a result.
fn check_changes(each: usize) -> Vec<bool> {
    let unit = unit(UNIT);
    let verilog = quorad_hdl::verilog(&unit, "unit");
    let (right, lines) = (simulated(&verilog), verilog.lines().collect_vec());
    assert_eq!(right.lines().filter(|line| line.starts_with("1 ")).count(), 1 << 14);
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
    let mut harmful = Vec::new();
    for change in CHANGES {
        let code = lines.iter().enumerate().filter(|(_, line)| !line.trim().starts_with("//"));
        let ways =
            code.flat_map(|(at, line)| change.of(line).into_iter().map(move |new| (at, new)));
        let ways = ways.sorted_by_cached_key(|_| random.next_u64()).take(each).collect_vec();
        assert!(!ways.is_empty(), "{change:?}");
        for (at, new) in ways {
            let mut mutant = [&lines[..at], &[new.as_str()], &lines[at + 1..]].concat().join("\n");
            if let Change::DroppedRegister = change {
                mutant = with_a_wire_for(lines[at].split_whitespace().next().unwrap(), &mutant);
            }
            let (differs, failure) = (simulated(&mutant) != right, first_failure(&unit, &mutant));
            let status = failure.as_ref().map(|report| report.status);
            let expected = differs.then_some(Status::Refuted);
            assert_eq!(status, expected, "{change:?}\n{}\n{new}\n{failure:?}", lines[at]);
            harmful.push(differs);
        }
    }
    harmful
}

#[test]
#[ignore = "slow"]
fn a_change_of_each_kind_is_refuted_if_it_changes_a_result() {
    assert!(check_changes(1).contains(&true));
}

#[test]
#[ignore = "sweep"]
fn sweep_of_many_changes_just_those_that_change_a_result_are_refuted() {
    let changes = check_changes(10);
    let harmful = changes.iter().filter(|&&differs| differs).count();
    println!("{harmful} of {} changes changed a result", changes.len());
    assert!(changes.len() >= 30 && harmful >= changes.len() / 2);
}
