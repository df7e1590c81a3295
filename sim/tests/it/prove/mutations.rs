//! Seeded changes to the Verilog of each architecture. Icarus says which of them change what the unit does,
//! and none of those may be proved.

use super::timing::first_failure;
use crate::unit;
use itertools::{Itertools, chain};
use quorad_hdl::{Arch, Unit};
use quorad_sim::external::{ICARUS, VVP};
use quorad_sim::operands::Random;
use quorad_sim::prove::Status;
use quorad_sim::synth::YOSYS;
use regex::Regex;
use std::fs;

/// Every unit has these options, so that one bench fits them all.
const PORTS: &str = "--op div,sqrt --format e4m7 --interface stream --tag-bits 2";

const PIPELINES: [&str; 2] =
    ["--method newton --latency 3", "--method recurrence --radix 4 --target asic --latency 3"];
const LOOPS: [&str; 2] = ["--arch iterative", "--arch iterative --radix 4 --bits-per-cycle 4"];
const SHARED: [&str; 1] = ["--arch shared --method newton --seed-bits 6"];

/// The operands of one operation that the bench offers.
const PAIR: &str = "a == 12'h3a5 && b == 12'h4c3";

/// Offers scattered operands, and prints each result with its cycle. Unless it is `sparse`, it mostly offers
/// them back to back, and sometimes refuses a result.
const BENCH: &str = r#"
module bench;
    reg clk = 0, rst = 1, in_valid = 0, out_ready = 1;
    reg [31:0] taken = 0, given = 0, cycle = 0, noise = 1;
    wire [31:0] bits = taken == 7 ? 32'h3a54c300 : taken * 32'h9e3779b1 ^ taken * taken * 32'h85ebca6b;
    wire in_ready, out_valid;
    wire [11:0] y;
    wire [4:0] flags;
    wire [1:0] tag;
    unit unit(.clk(clk), .rst(rst), .flush(1'b0), .in_valid(in_valid), .in_ready(in_ready),
        .a({bits[31] & bits[7], bits[30:20]}), .b(bits[19:8]), .op({1'b0, bits[6] & bits[5]}), .in_tag(bits[4:3]),
        .out_valid(out_valid), .out_ready(out_ready), .y(y), .flags(flags), .out_tag(tag));
    always @(posedge clk) begin
        {rst, cycle, noise} <= {cycle < 32'd2, cycle + 32'd1, noise * 32'd1664525 + 32'd1013904223};
        if (!rst) begin
            in_valid <= $test$plusargs("sparse") ? !in_valid && given == taken : noise[31:29] != 0;
            out_ready <= noise[28:26] != 0;
            taken <= taken + (in_valid && in_ready);
            given <= given + (out_valid && out_ready);
            if (out_valid !== 0 && out_ready && given !== 2000) $display("%h %b %b at %0d", y, flags, tag, cycle);
        end
        if (given === 2000 || cycle == 60000) $finish(0);
    end
    always #1 clk = !clk;
endmodule
"#;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Threshold,
    TableBit,
    Operator,
    Constant,
    DroppedRegister,
}

const CHANGES: [Change; 5] = [
    Change::Threshold,
    Change::TableBit,
    Change::Operator,
    Change::Constant,
    Change::DroppedRegister,
];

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
        let (is_table, is_threshold) = (line.contains("_lookup = "), line.contains("thresholds"));
        match self {
            Self::Threshold if is_table && is_threshold => with_a_bit_flipped(line, "'h", 16),
            Self::TableBit if is_table && !is_threshold => with_a_bit_flipped(line, "'h", 16),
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
            _ => Vec::new(),
        }
    }

    /// Each file in which one such change has been made, with the changed line, in a seeded order.
    fn mutants(self, verilog: &str) -> impl Iterator<Item = (String, String)> {
        let (lines, mut random) = (verilog.lines().collect_vec(), Random::new(1, self as u64));
        let code = lines.iter().enumerate().filter(|(_, line)| !line.trim().starts_with("//"));
        let ways = code.flat_map(|(at, line)| self.of(line).into_iter().map(move |new| (at, new)));
        let ways = ways.sorted_by_cached_key(|_| random.word());
        let edited = ways.map(move |(at, new)| {
            ([&lines[..at], &[new.as_str()], &lines[at + 1..]].concat().join("\n"), new)
        });
        chain!(
            edited,
            (self == Self::DroppedRegister).then(|| bypassed(verilog)).into_iter().flatten()
        )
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

/// For each register that only copies a signal, the file in which it is a wire.
fn bypassed(verilog: &str) -> impl Iterator<Item = (String, String)> {
    let (copies, mut random) = (Regex::new(r"(?m)^ +(\w+) <= (\w+);$").unwrap(), Random::new(1, 0));
    let each = copies.captures_iter(verilog).filter_map(|copy| {
        let (line, [name, value]) = copy.extract();
        let declares = |line: &&str| line.contains(" reg ") && line.ends_with(&format!(" {name};"));
        let (declaration, wire) =
            (verilog.lines().find(declares)?, format!("assign {name} = {value};"));
        let text = verilog.replace(line, "").replace("endmodule", &format!("{wire}\nendmodule"));
        let is_alone = !text.contains(&format!(" {name} <="));
        is_alone.then(|| (text.replace(declaration, &declaration.replace(" reg ", " wire ")), wire))
    });
    each.sorted_by_cached_key(|_| random.word()).filter(|(text, _)| has_no_loop(text))
}

/// Icarus may never finish with logic that has a loop.
fn has_no_loop(verilog: &str) -> bool {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("unit.v"), verilog).unwrap();
    YOSYS.run(folder.path(), &["-q", "-p", "read_verilog unit.v; proc; check -assert"]).is_ok()
}

/// The file in which the operand `a` loses its last bits under a `condition`. That may read `was_offered`.
fn with_a_bent_operand(verilog: &str, condition: &str) -> String {
    let (ports, body) = verilog.split_at(verilog.find("    // ---- Stage 0").unwrap());
    let body = Regex::new(r"\ba\b").unwrap().replace_all(body, "bent");
    let body = body.replace(
        "endmodule",
        "always @(posedge clk) if (running) was_offered <= in_valid;\nendmodule",
    );
    format!("{ports}reg was_offered; wire [11:0] bent = {condition} ? a ^ 12'd3 : a;\n{body}")
}

/// What the unit does. A shared unit may take any time within its stated bounds, so only its results count.
fn behaviour(unit: &Unit, verilog: &str, traffic: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bench.v"), [verilog, BENCH].concat()).unwrap();
    ICARUS.run(folder.path(), &["-o", "bench", "bench.v"]).unwrap();
    let end = if unit.options.arch == Arch::Shared { " at " } else { "\n" };
    let printed = VVP.run(folder.path(), &["bench", traffic]).unwrap();
    printed.lines().map(|line| line.split(end).next().unwrap().to_owned()).collect()
}

fn assert_not_proved(unit: &Unit, (verilog, change): (String, String)) -> Status {
    let failure = first_failure(unit, &verilog).unwrap_or_else(|| panic!("proved: {change}"));
    // A file that is not even read would show nothing about the other claims.
    assert_ne!(failure.name, "reading", "{change}: {failure:?}");
    println!("{} {:18} {}", failure.status.name(), failure.name, change.trim());
    failure.status
}

/// Makes two faults that few operations show, and `count` seeded ones that take turns at each kind.
fn check_changes(options: &str, count: usize) -> Vec<Status> {
    let unit = &unit(&format!("{PORTS} {options}"));
    let verilog = &quorad_hdl::verilog(unit, "unit");
    let [right, right_if_sparse] =
        ["+dense", "+sparse"].map(|traffic| behaviour(unit, verilog, traffic));
    assert_eq!(right.len(), 2000);
    assert!(first_failure(unit, verilog).is_none());
    let is_harmful = |(mutant, _): &(String, String)| behaviour(unit, mutant, "+dense") != right;

    let rare =
        [PAIR, "was_offered"].map(|fault| (with_a_bent_operand(verilog, fault), fault.to_owned()));
    assert!(rare.iter().all(is_harmful));
    assert_eq!(behaviour(unit, &rare[1].0, "+sparse"), right_if_sparse);

    let mut kinds = CHANGES.map(|change| change.mutants(verilog).filter(is_harmful).fuse());
    let turns = (0..CHANGES.len() * count).filter_map(|turn| kinds[turn % CHANGES.len()].next());
    let seeded = turns.take(count).collect_vec();
    assert_eq!(seeded.len(), count);
    assert_eq!(seeded[0].1.contains("thresholds"), options.contains("--radix 4"));
    chain!(rare, seeded).map(|mutant| assert_not_proved(unit, mutant)).collect()
}

#[test]
#[ignore = "slow"]
fn a_wrong_threshold_and_rare_faults_in_a_loop_are_refuted() {
    assert_eq!(check_changes(LOOPS[1], 1), [Status::Refuted; 3]);
}

fn check_forty_changes(units: &[&str]) {
    let statuses = units.iter().flat_map(|options| check_changes(options, 40 / units.len()));
    println!("{:?}", statuses.map(Status::name).counts());
}

#[test]
#[ignore = "sweep"]
fn sweep_no_harmful_change_to_a_pipeline_is_proved() {
    check_forty_changes(&PIPELINES);
}

#[test]
#[ignore = "sweep"]
fn sweep_no_harmful_change_to_a_loop_is_proved() {
    check_forty_changes(&LOOPS);
}

#[test]
#[ignore = "sweep"]
fn sweep_no_harmful_change_to_a_shared_unit_is_proved() {
    check_forty_changes(&SHARED);
}
