//! Tests the notes and refusals that keep a user from a wrong choice, and that they stay short.

use super::Desk;
use quorad::Options;

#[test]
fn every_name_that_ml_dtypes_gives_a_format_of_quorads_is_accepted() {
    let floats = [
        "float8_e3m4",
        "float8_e4m3",
        "float8_e4m3fn",
        "float8_e5m2",
        "float8_e4m3fnuz",
        "float8_e5m2fnuz",
        "float6_e2m3fn",
        "float6_e3m2fn",
        "float4_e2m1fn",
    ];
    let floats = floats.map(|name| (name, name.split_once('_').unwrap().1));
    let others = [
        ("bfloat16", "bfloat16"),
        ("float8_e8m0fnu", "e8m0"),
        ("int2", "s2"),
        ("int4", "s4"),
        ("uint2", "u2"),
        ("uint4", "u4"),
    ];
    for (name, format) in floats.into_iter().chain(others) {
        let options = Options::default().with("format", name).unwrap();
        assert_eq!(options.name(), format!("recip_{format}"));
    }
    Desk::new().assert_refused("gen --format float8_e4m3b11fnuz", "quorad has no such format");
}

#[test]
fn a_format_that_shares_its_name_with_one_of_ocps_says_how_they_differ() {
    let desk = Desk::new();
    let e4m3 = "e4m3 has infinities, and its largest number is 240. For OCP's E4M3, whose largest \
                is 448, write e4m3fn";
    assert!(desk.printed("gen --format e4m3", "").contains(e4m3));
    desk.write("unit.toml", "format = 'E4M3'");
    for unit in ["--format E4M3", "--format half --out-format E4M3", "--config unit.toml"] {
        assert_eq!(desk.run(&format!("eval {unit}"), "2").stderr, format!("note: {e4m3}\n"));
    }
    assert!(
        desk.run("eval --format E2M1", "2").stderr.contains("whose largest is 6, write e2m1fn")
    );
    for unit in ["--format E5M2", "--format E4M3FN", "--config unit.toml --format e4m3fn"] {
        assert_eq!(desk.run(&format!("eval {unit}"), "2").stderr, "");
    }
}

#[test]
fn a_unit_that_misses_the_speed_at_the_top_of_its_config_file_says_so() {
    let desk = Desk::new();
    let notes = |top: &str, unit: &str| {
        desk.write("unit.toml", format!("op = 'div'\nformat = 'half'\n{top}\n[[unit]]\n{unit}"));
        desk.run("gen --config unit.toml", "").stderr
    };
    let said = notes("mhz = 150", "latency = 1");
    assert!(said.contains("latency = 1 replaces the config file's mhz = 150"), "{said}");
    let said = notes("latency = 1", "mhz = 100");
    assert!(said.contains("mhz = 100 replaces the config file's latency = 1"), "{said}");
    assert!(!notes("mhz = 2", "latency = 1").contains("replaces"));
}

#[test]
fn a_huge_value_is_quoted_in_part() {
    let desk = Desk::new();
    let assert_short = |arguments: &[&str], cause: &str| {
        let output = desk.command("gen").args(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(message.len() < 3000 && message.contains(cause), "{cause}: {message:.3000}");
    };
    for piece in ["x", "é ", "x\\n"] {
        let value = piece.repeat(1_000_000 / piece.len());
        for (file, cause) in [
            (format!("op = \"{value}\""), "(values: recip"),
            (format!("format = \"{value}\""), "(formats: binary16"),
            (format!("\"{value}\" = 1"), "unknown key"),
            (format!("target = \"{value}.toml\""), "line 1"),
            (format!("op = {value}"), "is not TOML"),
        ] {
            desk.write("unit.toml", file);
            assert_short(&["--config", "unit.toml"], cause);
        }
        let value = piece.repeat(20_000);
        assert_short(&["--model", &value], "python");
        assert_short(&["--config", &value], "cannot read");
        assert!(Options::default().with("op", &value).unwrap_err().to_string().len() < 3000);
    }
}

#[test]
fn two_cvfpu_units_are_sent_to_separate_folders() {
    let desk = Desk::new();
    let shared = "adapter = 'cvfpu'\nformat = 'binary16'\narch = 'iterative'";
    desk.write("two.toml", format!("{shared}\n[[unit]]\nname = 'u'\n[[unit]]\nname = 'v'"));
    desk.assert_refused("gen --config two.toml", "both write fpnew_divsqrt_multi.sv,");
    desk.assert_refused("gen --config two.toml", "--name u --out u\n");
    desk.printed("gen --config two.toml --name u --out u", "");
    assert!(desk.path("u/fpnew_divsqrt_multi.sv").is_file());
}
