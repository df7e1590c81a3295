//! `--function`.

use super::Desk;

#[test]
fn a_formula_is_rebuilt_from_its_header_its_manifest_and_a_config_file() {
    let desk = Desk::new();
    desk.shell("quorad gen --function '-x *\n max(x, 0.5)' --format sq3.5 --name u");
    let files = desk.files("out");
    assert!(
        files["u.md"].contains("`-x * max(x, 0.5)`") && files["u.json"].contains("every_input")
    );
    let header = files["u.v"].lines().find(|line| line.contains("quorad gen")).unwrap();
    desk.write("u.toml", "name = 'u'\nfunction = '-x * max(x, 0.5)'\nformat = 'sq3.5'");
    for command in [&header[2..], "quorad gen --config u.toml", "quorad gen --config u.json"] {
        desk.write("u.json", &files["u.json"]);
        desk.shell(&format!("rm -r out; {command}"));
        assert_eq!(desk.files("out")["u.v"], files["u.v"], "{command}");
    }
    desk.write("both.toml", "op = 'tanh'\nfunction = 'x'");
    desk.assert_refused("gen --config both.toml", "keep one");
    desk.assert_refused("gen --op tanh --function x", "cannot be used with");
}

#[test]
fn a_trace_gives_the_coefficients_that_make_the_result() {
    let desk = Desk::new();
    let trace = desk.json("trace --op gelu --format sq4.12 --method linear 1.3", "");
    let (piece, y) = (&trace["piece"], trace["y_hex"].as_str().unwrap());
    let c = |at: usize| piece["coefficients"][at].as_str().unwrap().parse::<f64>().unwrap();
    let value = c(0) + c(1) * piece["offset"].as_f64().unwrap();
    assert_eq!(value as u32, u32::from_str_radix(y, 16).unwrap());
    let printed = desk.printed("trace --op tanh --format bfloat16 100", "");
    assert!(printed.contains("where the result is 1."), "{printed}");
}
