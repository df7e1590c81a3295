//! Softmax, RMSNorm and LayerNorm, through the command and the library.

use super::Desk;
use itertools::Itertools;
use quorad::{Check, ErrorKind, Operands, SimulatorKind, Unit};
use serde_json::json;

const SOFTMAX: &str = "--op softmax --format e5m4 --lanes 2 --row 8";
const RMSNORM: &str = "--op rmsnorm --format e5m4 --lanes 2 --row 8 --epsilon 0";

#[test]
fn eval_reads_a_row_from_each_line() {
    let (desk, eval) = (Desk::new(), format!("eval {SOFTMAX}"));
    let rows = "# scores\n3 3\n\n[7, -inf, 7, -inf]\nnan, 1, # a comment\n";
    assert_eq!(desk.printed(&eval, rows), "0.5 0.5\n0.5 0 0.5 0\nnan nan\n");
    assert_eq!(desk.printed(&format!("{eval} --hex"), "0f0 0f0"), "0e0 0e0\n");
    let report = desk.json(&format!("eval {RMSNORM}"), "0 -3 0 0\n5 5\n");
    assert_eq!(report["results"][0]["y"], json!(["0", "-2", "0", "0"]));
    assert_eq!(report["results"][1]["a"], json!(["5", "5"]));

    let ran = desk.run(&eval, &["1"; 10].join(" "));
    assert_eq!(ran.stdout, format!("{} 0.5 0.5\n", ["0.125"; 8].join(" ")));
    assert!(ran.stderr.contains("line 1 has 10 elements, so the unit cuts it"), "{}", ran.stderr);
}

#[test]
fn a_line_may_hold_a_row_of_more_than_64_kib() {
    let unit = "--op rmsnorm --format e5m4 --row 8192 --epsilon 0";
    let printed = Desk::new().printed(&format!("eval {unit}"), &"-2.50000000 ".repeat(8192));
    assert_eq!(printed, ["-1"; 8192].join(" ") + "\n");
}

#[test]
fn a_bad_row_ends_the_run_after_the_rows_before_it() {
    let desk = Desk::new();
    for (options, row, cause) in [
        ("", "1 2 3", "3 elements does not fill whole transfers of --lanes 2: give it 2 or 4"),
        ("", "1", "1 element does not fill whole transfers of --lanes 2: give it 2\n"),
        ("", "1,,2", "an operand is missing"),
        ("", "1 two", "\"two\" is not a number"),
        ("--range 0:4", "1 5", "a = 5 is outside --range 0:4"),
    ] {
        for command in ["eval", "sim"] {
            let ran = desk.run(&format!("{command} {RMSNORM} {options}"), &format!("2 2\n{row}\n"));
            assert!(
                ran.status == Some(2) && ran.stdout.ends_with("1 1\n"),
                "{row}: {}",
                ran.stdout
            );
            assert!(
                ran.stderr.contains("line 2: ") && ran.stderr.contains(cause),
                "{}",
                ran.stderr
            );
        }
    }
}

#[test]
fn sim_gives_the_cycles_of_each_transfer() {
    let (desk, rows) = (Desk::new(), "2 2 2 2 2 2 2 2\n-3 3\n");
    let latency = Unit::generate(&RMSNORM.parse().unwrap()).unwrap().latency();
    let (end, next) = (latency + 3, latency + 4);
    assert_eq!(
        desk.printed(&format!("sim {RMSNORM} --vcd w.vcd"), rows),
        format!(
            "cycles 0 to 3: rmsnorm 2 2 2 2 2 2 2 2 -> cycles {latency} to {end}: 1 1 1 1 1 1 1 1\n\
             cycle 4: rmsnorm -3 3 -> cycle {next}: -1 1\n"
        )
    );
    assert!(desk.files("")["w.vcd"].contains("m_axis_tlast"));
    let first = &desk.json(&format!("sim {RMSNORM}"), rows)["results"][0];
    assert_eq!(first["taken"], json!([0, 1, 2, 3]));
    assert_eq!(first["delivered"], json!((latency..=end).collect_vec()));
}

#[test]
fn verify_checks_samples_shards_and_files_of_rows() {
    let (desk, verify) = (Desk::new(), "verify --op layernorm --format e5m4 --lanes 2 --row 8");
    let report = |more: &str, input| desk.json(&format!("{verify} {more}"), input);
    let checked = |more: &str, input| report(more, input)["checked"].as_u64().unwrap();
    let whole = report("--samples 9000 --threads 1", "");
    assert_eq!(whole, report("--samples 9000 --threads 2", ""));
    assert!(whole["rows"].as_u64().unwrap() > 1000 && whole["max_absolute_error"].is_number());
    let shards = (1..=3).map(|part| checked(&format!("--samples 9000 --shard {part}/3"), ""));
    assert_eq!(whole["checked"], shards.sum::<u64>());
    for simulator in ["cycle", "icarus"] {
        assert!(checked(&format!("--samples 500 --simulator {simulator}"), "") >= 500);
    }
    let rows = "0f0 100\n0f0 100 108 2f0\n";
    assert_eq!(checked("--vectors - --shard 2/2", rows), 4);
    let printed = desk.printed(&format!("{verify} --vectors - --simulator icarus"), rows);
    assert!(printed.contains("6 elements in 2 rows (from the file)"), "{printed}");
}

#[test]
fn what_cannot_serve_a_row_says_what_can() {
    let desk = Desk::new();
    desk.write("mine.v", "module mine; endmodule");
    for (command, advice) in [
        ("verify --exhaustive", "too many rows for --exhaustive: use --samples"),
        ("verify --samples 30 --shard 1/4", "use more samples, or fewer shards"),
        ("verify --verilog mine.v", "leave out --verilog"),
        ("trace 1 2", "use `quorad sim --vcd FILE`"),
        ("prove", "use `quorad verify --simulator verilator`"),
    ] {
        desk.assert_refused(&format!("{command} {SOFTMAX}"), advice);
    }
    desk.assert_refused("table --op rmsnorm --method linear --format e5m4", "use --op rsqrt");
    desk.assert_refused("table --op softmax --method linear --accuracy 8bits", "use --op exp2");
}

#[test]
fn the_exported_benches_pass_in_both_languages() {
    let desk = Desk::new();
    for unit in [
        format!("{SOFTMAX} --tag-bits 3 --reset async-low"),
        "--op rmsnorm --format sq3.5 --out-format e4m3 --row 1".to_owned(),
        "--op layernorm --format e5m4 --lanes 3 --row 300 --ce --target ecp5".to_owned(),
    ] {
        let printed = desk.shell(&format!(
            "quorad gen {unit} --name u --out . > /dev/null && iverilog -g2005 u.v u_tb.v && vvp a.out
             quorad gen {unit} --name v --out . --language vhdl > /dev/null
             ghdl -a v.vhd v_tb.vhd && ghdl --elab-run v_tb"
        ));
        assert_eq!(printed.matches("PASS: ").count(), 2, "{unit}: {printed}");
    }
    // The last bench must fail a unit with another epsilon.
    let printed = desk.shell(
        "quorad gen --config v.json --epsilon 1 --out other > /dev/null
         ghdl -a other/v.vhd v_tb.vhd && ! ghdl --elab-run v_tb",
    );
    assert!(printed.contains("FAIL: "), "{printed}");
}

#[test]
#[ignore = "slow"]
fn explore_compares_row_units_and_synth_measures_one() {
    let (desk, unit) = (Desk::new(), "--op rmsnorm --format e4m3 --row 16 --target ecp5");
    let report = desk.json(&format!("explore {unit} --accuracy faithful,2bits --out study"), "");
    let points = report["points"].as_array().unwrap();
    assert!(points.iter().map(|point| &point["accuracy"]).dedup().count() == 2, "{report}");
    for point in points {
        assert_eq!(
            point["simulated"]["worst"],
            json!({ "latency": point["latency"], "interval": 1 })
        );
        assert!(point["observed_error_ulp"].as_f64() <= point["error_bound_ulp"].as_f64());
    }
    assert!(desk.files("study")["errors.csv"].lines().count() > 20);
    assert!(desk.json(&format!("synth {unit}"), "")["luts"].as_u64().unwrap() > 50);
}

#[test]
fn the_library_evaluates_and_checks_rows() {
    let unit = Unit::generate(&RMSNORM.parse().unwrap()).unwrap();
    let rows = unit.eval_rows([vec![0x108u16, 0x308], vec![0, 0, 0x108, 0]]).unwrap();
    assert_eq!(rows, [vec![0x0f0, 0x2f0], vec![0, 0, 0x100, 0]]);
    for (row, cause) in [
        (vec![], "row 1: the row is empty"),
        (vec![1; 3], "row 1: a row of 3 elements does not fill"),
        (vec![1; 10], "row 1: it has 10 elements, and the unit takes at most 8"),
        (vec![1, 0x400u16], "row 1: 0x400 has more than the 10 bits"),
    ] {
        let error = unit.eval_rows([vec![1, 1], row]).unwrap_err();
        assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains(cause), "{error}");
    }
    assert!(
        unit.eval([Operands::unary(1u8)]).unwrap_err().to_string().contains("use Unit::eval_rows")
    );
    let other = Unit::generate(&"--op sqrt --format e4m3".parse().unwrap()).unwrap();
    assert!(other.eval_rows([[1u8]]).unwrap_err().to_string().ends_with("use Unit::eval"));

    let seen = unit.verify(Check::samples(2000, 3).on(SimulatorKind::Cycle)).unwrap();
    assert!(seen.checked >= 2000 && (0.4..=unit.error_bound_ulp()).contains(&seen.max_error_ulp));
    assert_eq!(unit.verify(Check::exhaustive()).unwrap_err().kind(), ErrorKind::Invalid);
}
