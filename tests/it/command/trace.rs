//! Tests that `quorad trace` shows the values, the correct bits and the cycles of one operation.

use super::Desk;

#[test]
fn each_value_is_traced_in_the_stage_of_its_verilog() {
    let desk = Desk::new();
    let unit = "--op div --format binary64 --method goldschmidt --iterations 3";
    let latency = desk.json(&format!("gen {unit} --name u"), "")["latency"].clone();
    let (trace, files) = (desk.json(&format!("trace {unit} 1 -3"), ""), desk.files("out"));
    assert_eq!((&trace["y_hex"], &trace["latency"]), (&"bfd5555555555555".into(), &latency));

    let (stages, mut bits): (Vec<_>, _) = (files["u.v"].split("-- Stage ").collect(), Vec::new());
    for value in trace["values"].as_array().unwrap().iter().skip(1) {
        let (name, cycle) = (value["name"].as_str().unwrap(), value["cycle"].as_u64().unwrap());
        let stage = stages.iter().find(|stage| stage.starts_with(&format!("{cycle} "))).unwrap();
        let declares = |part| stage.contains(&format!("] {name}{part} = "));
        assert!(declares("") || declares("_high"), "{name} in cycle {cycle}");
        if let Some(seen) = value["correct_bits"].as_f64() {
            let number: f64 = value["value"].as_str().unwrap().parse().unwrap();
            assert!((number - 4.0 / 3.0).abs() <= (-seen).exp2() + f64::EPSILON, "{value}");
            assert!(seen >= value["proved_bits"].as_f64().unwrap(), "{value}");
            bits.push(seen);
        }
    }
    assert!(bits.len() == 4 && bits[0] < 20.0 && bits[3] > 53.0, "{bits:?}");
}

#[test]
fn special_operands_stored_results_and_instructions_are_traced() {
    let desk = Desk::new();
    for (arguments, expected) in [
        ("--op rsqrt --format binary16 -0", "y = -inf (0xfc00), divide by zero"),
        ("--op rsqrt --format e4m3 4", "1/sqrt(x) * 2^-1, with x = 1."),
        ("--op recip --format binary16 --rounding rup 3", "1/x * 2^-1, with x = 1.5."),
        ("--op div,recip --format uq4.4 --seed table 4", "n/x * 2^-2, with n = 1 and x = 1."),
        ("--op vfrec7 --format binary16 --hex 3c00", "(0x3bf8)"),
    ] {
        let printed = desk.printed(&format!("trace {arguments}"), "");
        assert!(printed.contains(expected), "{printed}");
    }
    desk.assert_refused("trace --op div 1", "div takes A B");
}

#[test]
fn negative_operands_are_not_taken_for_flags() {
    let traced = Desk::new().json("trace -1e-3 -inf --op div --format binary16", "");
    assert_eq!(traced["operands"], serde_json::json!(["-0.001", "-inf"]));
}

#[test]
fn the_direct_path_is_traced_with_its_overflows() {
    let desk = Desk::new();
    for (arguments, expected) in [
        ("--op div --format uq4.4 15 0.0625", "too large for its format"),
        ("--op div --format uq4.4 15 0", "with no arithmetic"),
        ("--op sqrt,rem --format s16,u8 rem -7 2", "with n = 7 and x = 2."),
    ] {
        let printed = desk.printed(&format!("trace --arch iterative {arguments}"), "");
        assert!(printed.contains(expected), "{printed}");
    }
}
