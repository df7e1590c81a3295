//! The amd adapter against cocotbext-axi, with pauses on each channel.

use super::{DIVIDE_BY_ZERO, INVALID, OVERFLOW, UNDERFLOW, checked_samples, lint, write};
use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_sim::Tool;
use serde_json::{Map, Value, json};
use std::fs;
use std::process::Command;

const COCOTB: Tool = Tool { names: &["cocotb-config"], install: "scripts/setup --all" };
const TRANSFERS: u64 = 300;

/// An adapter, and what the manual says of its ports.
#[derive(Clone, Copy)]
struct Bench {
    options: &'static str,
    parameters: &'static [(&'static str, &'static str)],
    /// In `m_axis_result_tuser`, from bit 0.
    flags: &'static [u8],
    /// The widths of the `tuser` of b and of c.
    tuser_bits: [u32; 2],
    /// The result's `tlast`, from those of a, b and c.
    last: fn([bool; 3]) -> bool,
    fault: Option<(&'static str, &'static str)>,
}

/// Its 11 bits leave room for the sign, and often overflow.
const DIVIDER: Bench = Bench {
    options: "--op div --format e4m6 --method recurrence --ce --tag-bits 7",
    parameters: &[],
    flags: &[UNDERFLOW, OVERFLOW, INVALID, DIVIDE_BY_ZERO],
    tuser_bits: [0, 0],
    last: |[a, _, _]| a,
    fault: None,
};

impl Bench {
    fn assert_verdict(self, verdict: &str) {
        let unit = unit(&format!("--adapter amd {}", self.options));
        let options = &unit.options;
        let (bits, [b_bits, c_bits]) = (options.formats[0].width(), self.tuser_bits);
        let a_bits = options.tag_bits - b_bits - c_bits;
        let sign_bits = (1 << bits.next_multiple_of(8)) - (1 << bits);
        let ((cases, outcomes), mut raised) = (checked_samples(&unit, TRANSFERS), 0);
        let transfers = (0..TRANSFERS).map(|index| {
            let case = cases[index as usize];
            let result = outcomes[index as usize];
            raised |= result.flags;
            let tag = index * 37 % (1 << options.tag_bits);
            let last = [4, 6, 5].map(|length| !options.tlast || (index + 1) % length == 0);
            let append = |tuser, place: &u8| tuser << 1 | u64::from(result.flags >> place & 1);
            let y = result.results[0] | (sign_bits * (result.results[0] >> (bits - 1)));
            (
                (case.operands[0] | sign_bits, tag % (1 << a_bits), last[0]),
                (case.operands[1], (tag >> a_bits) % (1 << b_bits), last[1]),
                (case.operands[2], tag >> (a_bits + b_bits), last[2]),
                (y, self.flags.iter().rev().fold(tag, append), (self.last)(last)),
            )
        });
        let (a, b, c, result): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = transfers.multiunzip();
        assert!(self.flags.iter().all(|place| raised >> place & 1 == 1), "{raised:05b}");
        let value = |text: &str| text.parse::<u32>().map_or(json!(text), Value::from);
        let parameters: Map<_, _> =
            self.parameters.iter().map(|&(key, text)| (key.to_owned(), value(text))).collect();
        let bench = json!({ "parameters": parameters, "a": a, "b": b, "c": c, "result": result });

        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), &unit, "unit", self.fault);
        fs::write(folder.path().join("bench.json"), bench.to_string()).unwrap();
        fs::write(folder.path().join("bench.py"), include_str!("amd_bench.py")).unwrap();
        let python = COCOTB.find().unwrap().with_file_name("python3");
        let ran = Command::new(python).arg("bench.py").current_dir(folder.path()).output().unwrap();
        let printed = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
        let ending = printed.lines().tail(40).join("\n");
        assert!(printed.contains(verdict), "{} {:?}: {ending}", self.options, self.parameters);
        assert_eq!(ran.status.success(), verdict == "PASS=1");
    }
}

#[test]
#[ignore = "slow"]
fn a_divider_passes_with_each_choice_of_its_parameters() {
    let benches = [
        DIVIDER,
        Bench {
            options: "--op div --format e4m6 --arch iterative --bits-per-cycle 4 --tag-bits 7",
            parameters: &[
                ("RESULT_TLAST", "\"OR_all_TLASTs\""),
                ("B_TUSER_WIDTH", "3"),
                ("HAS_OVERFLOW", "0"),
            ],
            flags: &[UNDERFLOW, INVALID, DIVIDE_BY_ZERO],
            tuser_bits: [3, 0],
            last: |[a, b, _]| a || b,
            ..DIVIDER
        },
        Bench {
            parameters: &[("RESULT_TLAST", "\"AND_all_TLASTs\""), ("BLOCKING", "0")],
            last: |[a, b, _]| a && b,
            ..DIVIDER
        },
        Bench {
            options: "--op div --format e4m6 --latency 0 --no-flags --tag-bits 7",
            parameters: &[("RESULT_TLAST", "\"Pass_B_TLAST\""), ("B_TUSER_WIDTH", "7")],
            flags: &[],
            tuser_bits: [7, 0],
            last: |[_, b, _]| b,
            ..DIVIDER
        },
    ];
    benches.into_iter().for_each(|bench| bench.assert_verdict("PASS=1"));
}

#[test]
#[ignore = "slow"]
fn operations_of_one_operand_pass_with_their_own_flags() {
    for (options, flags) in [
        ("--op sqrt --format e4m6 --ce --tag-bits 4", &[INVALID][..]),
        ("--op rsqrt --format binary16 --tlast=false", &[INVALID, DIVIDE_BY_ZERO]),
    ] {
        Bench { options, flags, ..DIVIDER }.assert_verdict("PASS=1");
    }
}

#[test]
#[ignore = "slow"]
fn sums_products_exponentials_and_logarithms_pass_with_their_own_flags() {
    let arithmetic = &[UNDERFLOW, OVERFLOW, INVALID][..];
    for (options, flags) in [
        ("--op add --format e4m6 --tag-bits 3", arithmetic),
        ("--op mul --format e4m6 --ce", arithmetic),
        ("--op exp --format e5m6 --tag-bits 3", &[UNDERFLOW, OVERFLOW]),
        ("--op log --format binary32", &[INVALID, DIVIDE_BY_ZERO]),
    ] {
        Bench { options, flags, ..DIVIDER }.assert_verdict("PASS=1");
    }
    let fma = Bench {
        options: "--op fma --format e4m6 --ce --tag-bits 7",
        parameters: &[
            ("RESULT_TLAST", "\"Pass_C_TLAST\""),
            ("B_TUSER_WIDTH", "2"),
            ("C_TUSER_WIDTH", "4"),
        ],
        flags: arithmetic,
        tuser_bits: [2, 4],
        last: |[_, _, c]| c,
        ..DIVIDER
    };
    fma.assert_verdict("PASS=1");
    let parameters = &[("RESULT_TLAST", "\"OR_all_TLASTs\""), ("BLOCKING", "0")];
    Bench { parameters, tuser_bits: [0, 0], last: |[a, b, c]| a || b || c, ..fma }
        .assert_verdict("PASS=1");
}

#[test]
#[ignore = "slow"]
fn a_faulty_wrapper_fails() {
    for fault in [("b_waits ? b_tdata_q : ", ""), ("else if (running) ", "else ")] {
        Bench { fault: Some(fault), ..DIVIDER }.assert_verdict("FAIL=1");
    }
}

#[test]
fn the_wrapper_lints_with_and_without_each_port() {
    let sidebands = ["--tlast=false", "--tlast=false --tag-bits 1", "--timescale 1ns/1ps"];
    let ops = ["div --arch iterative", "sqrt --arch iterative", "fma"];
    for (op, flags, sideband) in iproduct!(ops, ["", "--no-flags --ce"], sidebands) {
        let line = format!("--adapter amd --op {op} --format e4m6 {flags} {sideband}");
        lint(&unit(&line), &[]).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
    lint(&unit("--adapter amd --op div --format uq4.5 --b-format uq2.2"), &[]).unwrap();
    lint(&unit("--adapter amd --op sqrt --format e4m3"), &["HAS_INVALID_OP=0"]).unwrap();
}

#[test]
fn a_wrong_parameter_is_named() {
    let divider = unit(&format!("--adapter amd {}", DIVIDER.options));
    for (parameter, advice) in
        [("RESULT_TLAST=\"A\"", "Pass_A_TLAST"), ("B_TUSER_WIDTH=8", "must_be_from_0_to_7")]
    {
        let folder = tempfile::tempdir().unwrap();
        let [wrapper, inner] = write(folder.path(), &divider, "unit", None);
        let arguments = [format!("-Punit_amd.{parameter}"), wrapper, inner];
        let error = quorad_sim::external::ICARUS.run(folder.path(), &arguments).unwrap_err();
        assert!(error.to_string().contains(advice), "{error}");
    }
}

/// Vivado's IP packager reads a port's width from the parameters alone.
#[test]
fn no_port_is_sized_by_a_localparam() {
    for (op, rest) in
        iproduct!(["div", "sqrt", "fma"], ["", "--tag-bits 8", "--tag-bits 8 --no-flags"])
    {
        let unit = unit(&format!("--adapter amd --op {op} --format e4m3 {rest}"));
        let [(_, text)] = quorad_hdl::adapter_files(&unit, "unit").try_into().unwrap();
        let code = text.lines().filter(|line| !line.trim().starts_with("//")).join(" ");
        let statements = code.split(';').map(|statement| {
            statement
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| !word.is_empty())
                .collect_vec()
        });
        let statements = statements.collect_vec();
        let starting = |word| statements.iter().filter(move |words| words.first() == Some(&word));
        let locals = starting("localparam").map(|words| words[1]).collect_vec();
        let ports = starting("input").chain(starting("output")).collect_vec();
        assert!(ports.iter().any(|words| words.contains(&"m_axis_result_tuser")));
        assert_eq!(ports.iter().find(|words| locals.iter().any(|name| words.contains(name))), None);
    }
}
