//! Tests `quorad gen`, the library call that writes the same files, the help and the completions.

use super::Desk;
use quorad::{ErrorKind, Options, Unit};
use quorad_sim::external::{ICARUS, VVP};
use serde_json::json;

#[test]
fn gen_writes_a_unit_and_prints_its_figures() {
    let desk = Desk::new();
    let printed = desk.printed("gen --op rsqrt --format FP32 --accuracy faithful", "");
    let files = desk.files("out");
    let endings = files.keys().map(|name| name.strip_prefix("rsqrt_binary32").unwrap());
    assert_eq!(endings.collect::<Vec<_>>(), [".core", ".json", ".md", ".v", "_tb.v"]);

    let manifest: serde_json::Value = serde_json::from_str(&files["rsqrt_binary32.json"]).unwrap();
    let bound = (manifest["error_bound_ulp"].as_f64().unwrap() * 1e4).ceil() / 1e4;
    for figure in [
        format!("{} cycles", manifest["latency"]),
        format!("{} bits", manifest["table_bits"]),
        format!("{bound} ulp"),
    ] {
        assert!(
            printed.contains(&figure) && files["rsqrt_binary32.md"].contains(&figure),
            "{figure}"
        );
    }
    assert_eq!((&manifest["manifest_version"], &manifest["interval"]), (&json!(1), &json!(1)));
    let ports = manifest["ports"].as_array().unwrap().iter();
    let ports: Vec<_> = ports
        .map(|port| format!("{} {} {}", port["dir"], port["name"], port["width"]).replace('"', ""))
        .collect();
    let expected = [
        "input clk 1",
        "input rst 1",
        "input in_valid 1",
        "input a 32",
        "output out_valid 1",
        "output y 32",
    ];
    assert_eq!(ports, expected);
    for part in ["## Error budget", "approximation `[", "| rsqrt | -0 | -inf |", "**Not proved**"] {
        assert!(files["rsqrt_binary32.md"].contains(part), "{part}");
    }
}

#[test]
fn written_test_benches_pass() {
    let desk = Desk::new();
    for options in [
        "--op div,sqrt --format binary16 --rounding dynamic",
        "--op div --format e4m3fn --accuracy faithful",
        "--op recip --format sq4.6 --accuracy 4bits --latency 0",
        "--op rsqrt --format binary64 --accuracy 8bits --subnormals flush",
        "--op div --format e5m2 --reset sync-low --timescale 1ns/1ps",
        "--op div --format e5m2 --reset async-high --interface stream --arch shared",
        "--op div --format e5m2 --reset async-low --interface axis --tlast --ce --tag-bits 64",
    ] {
        desk.printed(&format!("gen {options} --name u --out ."), "");
        ICARUS.run(&desk.path("."), &["-g2005", "-o", "u.vvp", "u_tb.v", "u.v"]).unwrap();
        let printed = VVP.run(&desk.path("."), &["u.vvp"]).unwrap();
        assert!(printed.contains("PASS: 256 vectors"), "{options}: {printed}");
    }
}

#[test]
fn the_library_writes_what_the_command_does() {
    let desk = Desk::new();
    let manifest = desk.json("gen --op div --format e5m2 --latency 2 --name tiny", "");
    let options = "--op div --format e5m2".parse::<Options>().unwrap().with("latency", 2).unwrap();
    let unit = Unit::generate(&options.clone().named("tiny")).unwrap();
    assert_eq!(
        unit.write(desk.path("deep/er")).unwrap().len(),
        manifest["files"].as_array().unwrap().len()
    );
    assert_eq!(desk.files("deep/er"), desk.files("out"));
    assert_eq!((unit.latency(), unit.error_bound_ulp()), (2, 0.5));
    assert_eq!(Unit::generate(&options.named("../tiny")).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn every_command_has_examples_and_completions() {
    let desk = Desk::new();
    let (help, script) = (desk.printed("--help", ""), desk.printed("completions bash", ""));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed
        .map_while(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert!(commands.contains(&"gen") && commands.contains(&"verify"), "{commands:?}");
    for command in commands {
        let help = desk.printed(&format!("{command} --help"), "");
        let examples = help.split_once("Examples:").unwrap_or_default().1;
        assert!(
            examples.contains(&format!("quorad {command} ")) && script.contains(command),
            "{command}"
        );
    }
}

#[test]
fn the_help_lists_the_common_options_first() {
    let common = [
        ("What to compute:", &["op", "function", "config"][..]),
        ("Number format:", &["format", "out-format"]),
        ("Accuracy:", &["accuracy", "rounding"]),
        ("Speed and target:", &["latency", "mhz", "target"]),
        ("Generated files:", &["name", "language"]),
    ];
    let expert = ["tag-bits", "port-format", "epsilon", "method", "seed-bits", "cycles"];
    for command in ["gen", "eval", "sim", "verify", "prove", "trace", "synth", "explore"] {
        let help = Desk::new().printed(&format!("{command} --help"), "");
        // Each section is a paragraph that starts with its heading.
        let sections = help.split("\n\n").skip_while(|text| !text.starts_with(common[0].0));
        let sections: Vec<_> = sections.collect();
        let lists = |section: &str, key| section.contains(&format!("\n      --{key} <"));
        for (section, (heading, keys)) in sections[..common.len()].iter().zip(common) {
            assert!(section.starts_with(heading), "{command}: {section}");
            assert!(keys.iter().all(|&key| lists(section, key)), "{command}: {section}");
        }
        for key in expert {
            assert!(sections[common.len()..].iter().any(|section| lists(section, key)), "{key}");
        }
        assert_eq!(lists(sections[common.len() - 1], "out"), command == "gen");
    }
}

#[test]
fn the_help_of_every_option_gives_its_default() {
    for option in quorad_hdl::DECLARATIONS.iter() {
        let help = option.argument.get_help().unwrap().to_string();
        // An option with no value of its own describes its default in words.
        let default = (option.value)(&quorad_hdl::Options::default());
        let default = default.map_or(String::new(), |value| value.to_string());
        assert!(help.contains(&format!("[default: {default}")), "--{}: {help}", option.key);
    }
}

#[test]
fn bash_completes_commands_options_and_values() {
    for (words, offered) in [
        ("quorad exp", "explore"),
        ("quorad gen --out-f", "--out-format"),
        ("quorad explore --method gold", "goldschmidt"),
    ] {
        let script = format!(
            "source <(quorad completions bash); COMP_WORDS=({words}); COMP_CWORD={}; \
             _quorad quorad \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo ${{COMPREPLY[@]}}",
            words.matches(' ').count()
        );
        assert_eq!(Desk::new().shell(&script).trim(), offered);
    }
}

#[test]
fn a_model_or_proof_of_another_unit_is_named_and_kept() {
    let desk = Desk::new();
    desk.printed("gen --name u --op div --format half --model c,python --proof", "");
    assert_eq!(desk.run("gen --name u --op div --format half", "").stderr, "");
    let notes = desk.run("gen --name u --op div --format f32 --model python", "").stderr;
    for (file, is_stale) in [("u.c", true), ("u.h", true), ("u.gappa", true), ("u.py", false)] {
        assert_eq!(notes.contains(&format!("out/{file} does not match")), is_stale, "{notes}");
        assert!(desk.files("out").contains_key(file));
    }
}

#[test]
fn a_link_is_written_through_and_a_pipe_is_not_replaced() {
    let desk = Desk::new();
    desk.shell("mkdir out; touch real.v; ln -s ../real.v out/u.v; mkfifo out/w.md");
    desk.printed("gen --name u --format e4m3", "");
    desk.assert_refused("gen --name w --format e4m3", "other than a file");
    desk.shell("test -L out/u.v; grep -q 'module u' real.v; test -p out/w.md; test ! -e out/w.v");
}

#[test]
fn a_recurrence_has_a_short_datasheet_and_says_that_it_has_no_script() {
    let desk = Desk::new();
    let ran = desk.run("gen --op div --format u32 --arch iterative --proof --name u", "");
    assert!(ran.stderr.contains("recurrence, which has no Gappa script"), "{}", ran.stderr);
    assert!(ran.stdout.contains("1 bit a cycle"), "{}", ran.stdout);
    let datasheet = &desk.files("out")["u.md"];
    for words in ["`q2`", "28 more steps", "`q31`", "do not depend on its operands"] {
        assert!(datasheet.contains(words), "{words}");
    }
    assert!(!datasheet.contains("`q3`") && !datasheet.contains("subnormal"));
}

#[test]
fn the_command_in_each_files_header_writes_that_file_again() {
    let desk = Desk::new();
    desk.printed("gen --op sqrt --format e4m3 --adapter amd --model c,python --name u", "");
    let files = desk.files("out");
    for name in ["u.v", "u_amd.v", "u.core", "u.c", "u.h", "u.py"] {
        let command = files[name].lines().find_map(|line| line.split_once("  quorad ")).unwrap().1;
        let again = Desk::new();
        again.printed(command, "");
        assert!(again.files("out").get(name) == Some(&files[name]), "{name}: {command}");
    }
}
