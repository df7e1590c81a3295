//! Tests `--target` with a liberty file, on Debian's OSU library.

use super::Desk;
use serde_json::Value;
use std::fs;

const OSU: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";

/// The OSU library, renamed, with cells that are ten times as quick.
fn quick_library() -> String {
    let osu = fs::read_to_string(OSU).expect("apt-get install qflow-tech-osu018");
    osu.replace("\"1ns\"", "\"100ps\"").replace("osu018_stdcells", "quick.cells")
}

#[test]
fn the_built_in_cells_have_the_figures_of_the_osu_library() {
    let desk = Desk::new();
    desk.printed(&format!("gen --format e4m3 --name u --target {OSU}"), "");
    assert!(desk.files("out")["u.json"].contains("\"target\": \"asic,name=osu018_stdcells\""));
}

#[test]
fn a_manifest_rebuilds_its_unit_without_the_liberty_file() {
    let desk = Desk::new();
    desk.shell("mkdir rtl");
    desk.write("rtl/Cells.LIBERTY", quick_library());
    let config = "name = 'u'\nformat = 'binary16'\nmhz = 2000\ntarget = 'Cells.LIBERTY'\n";
    desk.write("rtl/units.toml", config);
    assert!(
        desk.printed("gen --config rtl/units.toml", "").contains("MHz on the quick_cells target")
    );
    assert!(desk.files("out")["u.json"].contains("register_ns=0.037,lut_ns=0.011"));
    fs::remove_file(desk.path("rtl/Cells.LIBERTY")).unwrap();
    desk.printed("gen --config out/u.json --out again", "");
    assert_eq!(desk.files("out"), desk.files("again"));
}

#[test]
fn a_bad_liberty_file_is_refused() {
    let desk = Desk::new();
    desk.write("archive.lib", b"!<arch>\n\xff\xfe\0");
    desk.write("latches.lib", quick_library().replace(" ff ", " latch "));
    desk.write("slow.lib", quick_library().replace("100ps", "1000ns"));
    fs::File::create(desk.path("huge.lib")).unwrap().set_len(1 << 28).unwrap();
    desk.assert_refused(
        "gen --target archive.lib",
        "archive.lib: it is not a liberty file: line 1",
    );
    desk.assert_refused("gen --target latches.lib", "has no rising-edge D flip-flop");
    desk.assert_refused("gen --target slow.lib", "check the library's time_unit");
    desk.assert_refused("gen --target huge.lib", "128 MiB at most");
    desk.assert_refused("gen --target absent.lib", "cannot read the liberty file absent.lib");
}

#[test]
fn a_stored_target_keeps_opening_whatever_its_delays() {
    for changes in ["adder_ns=0.45,carry_ns=0.012", "carry_ns=0.6", "register_ns=4.5"] {
        Desk::new().printed(&format!("gen --format e4m3 --target asic,{changes}"), "");
    }
}

#[test]
#[ignore = "slow"]
fn synth_maps_to_the_liberty_file_or_says_that_it_has_none() {
    let desk = Desk::new();
    desk.write("cells.lib", quick_library().replace("DFFPOSX1", "flop"));
    desk.printed("gen --op sqrt --format e4m3 --name u --target cells.lib", "");
    let [own, spelled] = ["--target cells.lib", ""].map(|target| {
        let printed = desk.printed(&format!("synth --config out/u.json {target} --json"), "");
        serde_json::from_str::<Value>(&printed).unwrap()
    });
    assert_eq!((&own["device"], &own["ffs"]), (&"quick.cells".into(), &own["cells"]["flop"]));
    let ratio = spelled["logic_ns"].as_f64().unwrap() / own["logic_ns"].as_f64().unwrap();
    assert!((8.0..12.0).contains(&ratio), "{own}\n{spelled}");
    let has_note = |report: &Value| report["notes"].to_string().contains("add --target FILE.lib");
    assert!(has_note(&spelled) && !has_note(&own));

    let explored = "explore --op sqrt --format e2m1 --target cells.lib --synth --json";
    assert!(desk.printed(explored, "").contains("\"quick.cells\""));
}
