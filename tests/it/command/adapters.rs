//! Tests that `--adapter` works from flags, config files and manifests.

use super::Desk;

#[test]
fn flags_config_files_and_manifests_give_the_same_files_in_any_order() {
    for (adapter, flags, keys) in [
        (
            "pcpi",
            "--arch pipelined --method recurrence --latency 2",
            "arch = 'pipelined'\nmethod = 'recurrence'\nlatency = 2",
        ),
        (
            "amd",
            "--op div --format e4m3 --method recurrence --subnormals keep --tlast=false",
            "op = 'div'\nformat = 'e4m3'\nmethod = 'recurrence'\n\
             subnormals = 'keep'\ntlast = false",
        ),
    ] {
        let (desk, key) = (Desk::new(), format!("adapter = '{adapter}'"));
        let manifest = desk.json(&format!("gen --adapter {adapter} {flags} --name u"), "");
        let files = desk.files("out");
        assert!(files[&format!("u_{adapter}.v")].contains(&format!("module u_{adapter}(")));
        assert!(files["u.md"].contains(&format!("`u_{adapter}.v`")));
        desk.write("last.toml", format!("{keys}\n{key}"));
        desk.write("above.toml", format!("{key}\n[[unit]]\n{keys}"));
        desk.write("below.toml", format!("{keys}\n[[unit]]\n{key}"));
        desk.write("others.toml", keys);
        desk.write("alone.toml", key);
        let ways = [
            format!("{flags} --adapter {adapter}"),
            manifest["command"].as_str().unwrap().to_owned(),
            "--config out/u.json".to_owned(),
            format!("--config out/u.json --adapter {adapter}"),
            "--config last.toml".to_owned(),
            "--config above.toml".to_owned(),
            "--config below.toml".to_owned(),
            format!("--config others.toml --adapter {adapter}"),
            format!("--config alone.toml {flags}"),
        ];
        for (index, way) in ways.iter().enumerate() {
            desk.printed(&format!("gen {way} --name u --out way{index}"), "");
            assert!(desk.files(&format!("way{index}")) == files, "{way}");
        }
    }
}

#[test]
fn a_wrapper_that_replaces_a_module_has_its_name_and_every_command_finds_the_unit_inside() {
    for (flags, name) in [
        ("amd-nonblocking --op sqrt --format e4m3 --latency 5 --tlast --name theirs", "theirs"),
        ("hardfloat --format e4m3", "divSqrtRecFN_small"),
        ("hardfloat-chisel --format e5m2", "DivSqrtRecFM_small_e5_s3"),
    ] {
        let desk = Desk::new();
        let manifest = desk.json(&format!("gen --adapter {flags} --out ."), "");
        assert_eq!(manifest["module"], name);
        assert_eq!(manifest["unit_module"], format!("{name}_unit"));
        let files = desk.files(".");
        assert!(files[&format!("{name}.v")].contains(&format!("module {name}")));
        let prove = format!("quorad prove --config {name}.json --verilog {name}_unit.v");
        assert!(files[&format!("{name}.md")].contains(&prove));
        let printed = desk.shell(&format!(
            "iverilog -s {name} -o wrapped {name}.v {name}_unit.v && {prove} \
             && iverilog -o bench {name}_tb.v {name}_unit.v && vvp bench \
             && quorad verify --config {name}.json --simulator icarus --samples 200 \
             && quorad gen --config {name}.json --out again"
        ));
        assert_eq!(printed.matches("PASS").count(), 2, "{printed}");
        assert!(desk.files("again") == files, "{flags}");
    }
}

#[test]
fn the_hardfloat_adapter_takes_fewer_cycles_than_hardfloat_on_any_operand() {
    for (format, significand_bits) in [("binary32", 24), ("binary64", 53)] {
        let manifest = Desk::new().json(&format!("gen --adapter hardfloat --format {format}"), "");
        assert!(manifest["latency"].as_u64().unwrap() + 2 < significand_bits, "{format}");
    }
}

#[test]
fn amds_exp_has_flags_unless_a_stored_manifest_has_no_such_port() {
    let (desk, line) = (Desk::new(), "gen --adapter amd --op exp --format e5m4 --name u");
    let has_flags =
        |manifest: &serde_json::Value| manifest["ports"].to_string().contains("m_axis_tuser");
    assert!(has_flags(&desk.json(line, "")));
    assert!(has_flags(&desk.json("gen --config out/u.json", "")));
    // A manifest of version 0.3.0 has these ports without asking for them.
    let mut stored = desk.json(&format!("{line} --no-flags"), "");
    stored["options"]["no_flags"] = false.into();
    stored["command"] = stored["command"].as_str().unwrap().replace(" --no-flags", "").into();
    desk.write("stored.json", stored.to_string());
    let rebuilt = desk.json("gen --config stored.json", "");
    assert!(!has_flags(&rebuilt));
    assert_eq!([&rebuilt["ports"], &rebuilt["latency"]], [&stored["ports"], &stored["latency"]]);
}

#[test]
fn pcpi_alone_is_an_iterative_divider_for_rv32m() {
    let desk = Desk::new();
    let options = &desk.json("gen --adapter pcpi --timescale 1ns/1ps --name u", "")["options"];
    let chosen = ["op", "format", "arch"].map(|key| options[key].as_str().unwrap());
    assert_eq!(chosen, ["div,rem", "s32,u32", "iterative"]);
    let wrapper = &desk.files("out")["u_pcpi.v"];
    assert!(
        wrapper.starts_with("// Generated by quorad") && wrapper.contains("`timescale 1ns/1ps")
    );
}

#[test]
fn cvfpu_prefers_a_quick_loop_on_a_chip_unless_it_is_told_otherwise() {
    let desk = Desk::new();
    desk.write("chip.toml", "target = 'asic'\nadapter = 'cvfpu'");
    for (flags, arch, most_cycles) in [
        ("--adapter cvfpu --target asic", "iterative", 17),
        ("--config chip.toml --format binary32,binary64", "iterative", 19),
        ("--config chip.toml --format e5m2 --arch shared", "shared", 17),
        ("--adapter cvfpu --target asic --format e5m2 --multiplier 8x8:2", "shared", 17),
        ("--config chip.toml --format e5m2 --target ecp5", "shared", 17),
    ] {
        let manifest = desk.json(&format!("gen {flags} --name u"), "");
        assert_eq!(manifest["options"]["arch"], arch, "{flags}");
        let operations = manifest["operations"].as_array().unwrap();
        assert!(
            operations.iter().all(|op| op["latency"].as_u64().unwrap() <= most_cycles),
            "{flags}"
        );
        let command = manifest["command"].as_str().unwrap();
        assert_eq!(desk.json(&format!("gen {command} --name u"), ""), manifest, "{flags}");
    }
}

#[test]
fn an_adapter_over_a_manifest_changes_only_what_it_needs() {
    let desk = Desk::new();
    desk.printed("gen --op sqrt --format e4m3 --name u", "");
    let options = &desk.json("gen --config out/u.json --adapter amd", "")["options"];
    assert_eq!(["interface", "subnormals"].map(|key| &options[key]), ["axis", "keep"]);
}

#[test]
fn a_conflict_is_refused_with_a_fix_that_works() {
    let desk = Desk::new();
    for (adapter, wrong, fix) in [
        ("pcpi", "--op div", "--op div,rem"),
        ("pcpi", "--format s64,u64", "--format s32,u32"),
        ("pcpi", "--range 1:100", "--range auto"),
        ("pcpi", "--interface stream", "--interface valid"),
        ("pcpi", "--reset async-low", "--reset sync-low"),
        ("pcpi", "--ce", "--ce=false"),
        ("amd --format e4m3", "--op div,sqrt", "--op div"),
        ("amd", "--format e4m3,e5m2", "--format e4m3"),
        ("amd --format e4m3", "--rounding dynamic", "--rounding rne"),
        ("amd --format e4m3", "--interface valid", "--interface axis"),
        ("amd --op div --format u8", "--remainder", "--remainder=false"),
        ("amd-nonblocking --format e4m3", "--arch iterative", "--arch pipelined"),
        ("amd-nonblocking --format e4m3", "--reset async-low", "--reset sync-low"),
        ("hardfloat", "--format e3m2", "--format binary32"),
        ("hardfloat", "--format e5m11", "--format binary32"),
        ("hardfloat --format e4m3", "--subnormals flush", "--subnormals keep"),
        ("hardfloat --format e4m3", "--tlast", "--tlast=false"),
        ("hardfloat-chisel", "--format e4m3,e5m2", "--format e4m3"),
        ("amd --op frecpe --format binary16", "", "--subnormals keep"),
    ] {
        desk.assert_refused(&format!("gen --adapter {adapter} {wrong}"), &format!("use {fix}\n"));
        desk.printed(&format!("gen --adapter {adapter} {fix}"), "");
    }
    desk.write("two.toml", "[[unit]]\nname = 'u'\nadapter = 'pcpi'\n[[unit]]\nname = 'u_pcpi'");
    desk.assert_refused("gen --config two.toml", "both write u_pcpi.v");
    desk.assert_refused("gen --adapter cvfpu --name fpnew_divsqrt_multi", "try --name fdivsqrt");
}
