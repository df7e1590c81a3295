//! Tests the files of a unit whose formula has several inputs and results, in mixed formats.

use super::Desk;
use serde_json::json;

/// Its ports have names that the models use for other things, or for other ports.
const UNIT: &str = "--function 't = if(y <= v0, y, v0); a = t*results; v1 = y + v0' --format e5m2 \
    --port-format v0=sq4.6,results=u4,v1=binary16 --range 'y=-8:8,v0=-4:<4' --flags --name u";

#[test]
fn it_is_rebuilt_from_its_header_its_manifest_and_a_config_file() {
    let desk = Desk::new();
    desk.shell(&format!("quorad gen {UNIT}"));
    let files = desk.files("out");
    let header = files["u.v"].lines().find(|line| line.contains("quorad gen")).unwrap();
    desk.write("u.json", &files["u.json"]);
    let config = "name = 'u'\nformat = 'e5m2'\nflags = true\n\
        function = ['t = if(y <= v0, y, v0)', 'a = t*results', 'v1 = y + v0']\n\
        range = ['y=-8:8', 'v0=-4:<4']\n\
        [port_format]\nv0 = 'sq4.6'\nresults = 'u4'\nv1 = 'half'";
    desk.write("u.toml", config);
    for command in [&header[2..], "quorad gen --config u.toml", "quorad gen --config u.json"] {
        desk.shell(&format!("rm -r out; {command}"));
        assert_eq!(desk.files("out"), files, "{command}");
    }
    let manifest: serde_json::Value = serde_json::from_str(&files["u.json"]).unwrap();
    let operation = &manifest["operations"][0];
    assert_eq!(operation["operand_formats"], json!(["e5m2", "sq4.6", "u4"]));
    assert_eq!(operation["results"], json!(["a", "v1"]));
    assert_eq!(operation["result_formats"], json!(["e5m2", "binary16"]));
    assert!(files["u.md"].contains("must keep -8 <= `y` <= 8 and -4 <= `v0` < 4"));

    desk.write("bad.toml", "op = 'add'\nrange = { a = [0, 1] }");
    desk.assert_refused("gen --config bad.toml", "line 2: range must be a string");
    desk.assert_refused("gen --config u.toml --name v1", "v1 is a result of the formula");
}

#[test]
fn its_c_model_returns_the_first_result_and_stores_the_others() {
    let desk = Desk::new();
    // min(2, 1.5) * 4 is 6 in e5m2, and 2 + 1.5 is 3.5 in binary16.
    let program = "#include \"u.h\"\nint main(void) {\n uint16_t v1; uint8_t flags = 1;\n\
        return u_eval(0x40, 96, 4, &v1, &flags) != 0x46 || v1 != 0x4300 || flags;\n}\n";
    desk.write("main.c", program);
    desk.shell(&format!(
        "quorad gen {UNIT} --model c; cc -std=c99 -Wall -Wextra -Werror -Iout main.c out/u.c; ./a.out"
    ));
}

#[test]
fn axi_stream_holds_every_lane_of_each_port_in_turn() {
    let desk = Desk::new();
    let unit = format!("{UNIT} --interface axis --lanes 2 --tag-bits 3 --tlast");
    desk.shell(&format!("quorad gen {unit}"));
    let datasheet = &desk.files("out")["u.md"];
    for field in [
        "Bits 7:0 are `y` of lane 0, and each lane is 8 bits higher",
        "Bits 25:16 are `v0` of lane 0, and each lane is 16 bits higher",
        "Bits 51:48 are `results` of lane 0, and each lane is 8 bits higher",
        "Bits 31:16 are `v1` of lane 0, and each lane is 16 bits higher",
    ] {
        assert!(datasheet.contains(field), "{field}");
    }
    let printed = desk.shell(&format!("quorad verify {unit} --simulator icarus --samples 500"));
    assert!(printed.starts_with("PASS"), "{printed}");
}
