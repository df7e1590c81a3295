//! Tests `--target` with a file in which the user describes a device.

use super::Desk;
use std::fs;

const DEVICE: &str = "base = 'ice40'\nname = 'mine'\nmultiplier = 'none'\nram_shapes = []\n";

#[test]
fn a_manifest_rebuilds_its_unit_without_the_device_file() {
    let desk = Desk::new();
    desk.write("my device.toml", DEVICE);
    let printed = desk.shell("quorad gen --format binary16 --target 'my device.toml' --name u");
    assert!(
        printed.contains("0 DSP, 0 RAM") && printed.contains("MHz on the mine target"),
        "{printed}"
    );
    fs::remove_file(desk.path("my device.toml")).unwrap();
    desk.printed("gen --config out/u.json --out again", "");
    assert_eq!(desk.files("out"), desk.files("again"));
}

#[test]
fn a_config_file_finds_its_device_file_beside_it() {
    let desk = Desk::new();
    desk.shell("mkdir rtl");
    desk.write("rtl/mine.toml", DEVICE);
    desk.write("rtl/units.toml", "format = 'e4m3'\ntarget = 'mine.toml'\n");
    assert!(desk.printed("gen --config rtl/units.toml", "").contains("MHz on the mine target"));
}

#[test]
fn a_bad_device_file_is_refused() {
    let desk = Desk::new();
    desk.write("slow.toml", "base = 'xc7'\nlut_ns = -1\n");
    desk.write("huge.toml", "#".repeat(70_000));
    desk.assert_refused("gen --target slow.toml", "slow.toml: line 2: lut_ns takes");
    desk.assert_refused("multiplier 8x8:1 --target slow.toml", "try lut_ns = 0.7");
    desk.assert_refused("gen --target huge.toml", "64 KiB at most");
    desk.assert_refused("gen --target absent.toml", "cannot read the device file absent.toml");
    let bare = "custom,lut_inputs=4,ff_worth=1,register_ns=1,lut_ns=1,adder_ns=1,carry_ns=0.1,natural_ns=9";
    desk.assert_refused(&format!("synth --format e2m1 --target {bare}"), "base = \"ecp5\"");
}
