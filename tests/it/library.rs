//! The `quorad` crate, as another crate uses it.

use quorad::*;
use serde_json::{Value, json};

/// It was written for the released library: never edit it.
#[path = "../fixtures/release-0.2.0/program.rs"]
mod released;

#[test]
fn a_program_for_version_0_2_prints_what_it_printed() {
    let folder = tempfile::tempdir().unwrap();
    let report = released::report(folder.path()).unwrap();
    assert_eq!(report, include_str!("../fixtures/release-0.2.0/program.txt"));
}

fn unit(line: &str) -> Unit {
    Unit::generate(&line.parse().unwrap()).unwrap()
}

#[test]
fn typed_options_are_those_of_the_command_line() {
    let typed = Options::default()
        .with_ops([Opcode::Div, Opcode::Sqrt])
        .with_formats([NumberFormat::BINARY16, NumberFormat::TF32])
        .with_out_format(NumberFormat::BFLOAT16)
        .with_accuracy(AccuracyLevel::Bits(7))
        .with_rounding(RoundingMode::Up)
        .with_subnormals(SubnormalMode::Flush)
        .with_saturation()
        .without_flags()
        .with_method(MethodKind::Goldschmidt)
        .with_seed(SeedKind::Linear)
        .with_seed_bits(6)
        .with_iterations(2)
        .with_segments(SegmentKind::Unequal)
        .with_optimize(OptimizeFor::Area)
        .with_arch(Architecture::Shared)
        .with_multiplier(18, 17, 2)
        .with_mhz(90.0)
        .with_target(TargetFamily::Xc7)
        .with_max_dsps(4)
        .with_max_brams(0)
        .with_interface(InterfaceKind::Axis)
        .with_clock_enable()
        .with_tag_bits(3)
        .with_tlast()
        .with_lanes(2)
        .with_reset(ResetStyle::AsyncLow);
    let line = "--op div,sqrt --format half,tf32 --out-format bf16 --accuracy 7bits --rounding rup \
        --subnormals flush --saturate --no-flags --method goldschmidt --seed linear --seed-bits 6 \
        --iterations 2 --segments unequal --optimize area --arch shared --multiplier 18x17:2 \
        --mhz 90 --target xc7 --interface axis --ce --tag-bits 3 --tlast --reset async-low \
        --max-dsps 4 --max-brams 0 --lanes 2";
    // Set one at a time, since a whole line is also checked for conflicts.
    let spelt = line.split("--").skip(1).fold(Options::default(), |options, setting| {
        let (key, value) = setting.trim().split_once(' ').unwrap_or((setting.trim(), "true"));
        options.with(key, value).unwrap()
    });
    assert_eq!(typed, spelt);
    assert_eq!(
        typed.clone().with_latency(9).with_dynamic_rounding(),
        typed.with("latency", 9).unwrap().with("rounding", "dynamic").unwrap()
    );
    for empty in [Options::default().with_ops([]), Options::default().with_formats([])] {
        assert!(Unit::generate(&empty).unwrap_err().to_string().contains("is empty"));
    }
}

#[test]
fn eval_and_the_typed_block_give_an_integers_remainder() {
    let unit = unit("--op div,rem --format s8 --remainder");
    let result = unit.eval([Operands::binary(-7i8 as u8, 2u8).with_op(Opcode::Div)]).unwrap()[0];
    assert_eq!((result.y as i8, result.r.map(|r| r as i8), result.flags), (-3, Some(-1), None));

    let refusal = unit.block::<8, 8, 1, 1>().err().unwrap().to_string();
    assert!(refusal.contains("UnitBlock<8, 8, 1, 1, 3, 8>"), "{refusal}");
    assert!(unit.block_with::<8, 8, 1, 1, 3, 8>().is_ok());
}

#[test]
fn a_typed_block_has_every_lane_and_eval_has_one() {
    let unit = unit("--op sqrt --format e4m3 --lanes 3");
    assert_eq!(unit.eval([Operands::unary(0x48u8)]).unwrap()[0].y, 0x40);
    let refusal = unit.block::<24, 24, 1, 1>().err().unwrap().to_string();
    assert!(refusal.contains("UnitBlock<24, 24, 1, 1, 2, 24, 15>"), "{refusal}");
    assert!(unit.block_with_lanes::<24, 24, 1, 1, 2, 24, 15>().is_ok());
}

#[test]
fn eval_takes_each_operation_format_and_mode_and_refuses_others() {
    let unit = unit("--op div,sqrt,recip --format half,e5m2 --arch shared --rounding dynamic");
    let third = Operands::binary(0x3c00u16, 0x4200u16);
    let root = Operands::unary(0x44u8).with_op(Opcode::Sqrt).with_format("e5m2".parse().unwrap());
    let pole = Operands::unary(0u8).with_op(Opcode::Recip);
    let results = unit.eval([third, third.with_rounding(RoundingMode::Up), root, pole]).unwrap();
    let results: Vec<_> = results.iter().map(|result| (result.y, result.flags.unwrap())).collect();
    assert_eq!(results, [(0x3555, 1), (0x3556, 1), (0x40, 0), (0x7c00, 8)]);

    for (operands, message) in [
        (
            Operands::unary(1u8),
            "name the operation with Operands::with_op: the unit has sqrt, recip",
        ),
        (third.with_op(Opcode::Sqrt), "use Operands::unary for sqrt"),
        (root.with_op(Opcode::Rsqrt), "the unit has no rsqrt, only div, sqrt, recip"),
        (third.with_format(NumberFormat::TF32), "the unit has no tf32, only binary16, e5m2"),
        (Operands::binary(1u8, 0x10000u32), "0x10000 has more than the 16 bits of binary16"),
    ] {
        let error = unit.eval([third, operands]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid);
        assert_eq!(error.to_string(), format!("operation 1: {message}"));
    }
}

#[test]
fn eval_keeps_to_the_divisors_format_and_range() {
    let options = Options::default().with_op(Opcode::Div).with_format("uq4.4".parse().unwrap());
    let options = options.with_b_format("uq2.10".parse().unwrap()).with_flags();
    let unit = Unit::generate(&options.with_range(1.0..2.5).unwrap()).unwrap();
    let half = unit.eval([Operands::binary(0x30u8, 0x800u16)]).unwrap()[0];
    assert_eq!((half.y, half.flags), (0x18, Some(0)));
    let refusal = unit.eval([Operands::binary(0x30u8, 0xa00u16)]).unwrap_err().to_string();
    assert!(refusal.contains("b = 2.5 is outside --range 1:<2.5"), "{refusal}");
}

#[test]
fn verify_counts_its_inputs_and_refuses_none_or_too_many() {
    let unit = unit("--op div --format binary32 --accuracy faithful");
    let seen = unit.verify(Check::samples(300, 7)).unwrap();
    assert!(seen.checked == 300 && 0.0 < seen.mean_error_ulp && seen.max_error_ulp < 1.0);
    assert_eq!(unit.verify(Check::samples(300, 7).on(SimulatorKind::Cycle)).unwrap(), seen);
    assert_ne!(unit.verify(Check::samples(300, 8)).unwrap(), seen);
    for check in [Check::samples(0, 1), Check::exhaustive()] {
        assert_eq!(unit.verify(check).unwrap_err().kind(), ErrorKind::Invalid);
    }
}

#[test]
fn ports_and_estimates_are_the_verilogs_and_the_manifests() {
    let unit = unit("--op div --format half --interface axis --tag-bits 3");
    let verilog = unit.verilog();
    for UnitPort { name, direction, width, .. } in unit.ports() {
        let keyword = if direction == PortDirection::Input { "input" } else { "output" };
        let declares = |line: &str| {
            let words: Vec<_> = line.split([' ', ',', ';']).collect();
            let range = format!("[{}:0]", width - 1);
            words.contains(&keyword)
                && words.contains(&&*name)
                && (width == 1 || words.contains(&&*range))
        };
        assert!(verilog.lines().any(declares), "{name}");
    }
    let folder = tempfile::tempdir().unwrap();
    unit.write(&folder).unwrap();
    let manifest = std::fs::read(folder.path().join("div_binary16.json")).unwrap();
    let manifest: Value = serde_json::from_slice(&manifest).unwrap();
    let Estimates { luts, ffs, dsps, brams, mhz, .. } = unit.estimates();
    let area = json!({ "luts": luts, "ffs": ffs, "dsps": dsps, "brams": brams });
    assert_eq!(manifest["estimates"], json!({ "area": area, "mhz": mhz.round() }));
}

#[test]
fn a_formula_keeps_the_name_of_its_input() {
    let line = "--function v0*v0 --format e4m3";
    let square = unit(line);
    assert!(square.ports().iter().any(|port| port.name == "v0"));
    assert_eq!(square.eval([Operands::new([0x40u8])]).unwrap()[0].y, 0x48);
    let refusal = square.eval([Operands::new([0u8; 9])]).unwrap_err().to_string();
    assert!(refusal.contains("use Operands::unary"), "{refusal}");
    assert!(square.block::<8, 8, 1, 1>().is_ok());
    let clash = Unit::generate(&line.parse::<Options>().unwrap().named("v0")).unwrap_err();
    assert!(clash.to_string().contains("v0 is an input of the formula"));
}

#[test]
fn a_formulas_ports_are_known_by_name_and_fit_a_block() {
    use rust_hdl::prelude::{Block, ToBits, generate_verilog_unchecked, simulate};

    let options = Options::default()
        .with_function("product = u*y; a = y - w")
        .and_then(|options| options.with_port_format("u", NumberFormat::BINARY32))
        .and_then(|options| options.with_port_format("a", NumberFormat::BINARY16))
        .and_then(|options| options.with_port_format("U", NumberFormat::BINARY16))
        .and_then(|options| options.with_input_range("y", 1..=4));
    let unit = Unit::generate(&options.unwrap().with_format(NumberFormat::E4M3FN)).unwrap();
    let ports = [unit.inputs(), unit.results()].concat();
    let widths = ports.iter().map(|port| (&*port.name, port.formats[0].width()));
    assert!(widths.eq([("u", 16), ("y", 8), ("w", 8), ("product", 8), ("a", 16)]));

    // 3 * 2 is 6, and 2 - 1 is 1.
    let operands = unit.named_operands([("w", 0x38u16), ("u", 0x4200), ("y", 0x40)]).unwrap();
    let evaluation = unit.eval([operands]).unwrap()[0];
    assert_eq!(evaluation.results(), [0x4c, 0x3c00]);
    assert_eq!(unit.named_result(&evaluation, "a").unwrap(), 0x3c00);
    assert!(unit.named_result(&evaluation, "y").is_err());
    for names in [&["u", "y"][..], &["u", "y", "y"], &["u", "y", "x"]] {
        assert!(unit.named_operands(names.iter().map(|&name| (name, 0u8))).is_err());
    }

    let refusal = unit.block::<16, 16, 1, 1>().err().unwrap().to_string();
    assert!(refusal.contains("UnitBlock<16, 16, 1, 1, 2, 8>"), "{refusal}");
    let mut block: UnitBlock<16, 16, 1, 1, 2, 8> = unit.block_with().unwrap();
    block.connect_all();
    assert!(generate_verilog_unchecked(&block).contains("[15:0] y1"));
    // The field `c` is wider than `w`, and its other bits are ignored.
    (block.a.next, block.c.next) = (0x4200u16.to_bits(), 0xff38u16.to_bits());
    (block.b.next, block.in_valid.next) = (0x40u8.to_bits(), true);
    for level in [false, true].repeat(1 + unit.latency() as usize) {
        block.clk.next = level.into();
        assert!(simulate(&mut block, 10));
    }
    assert_eq!([block.y.val().to_u64(), block.y1.val().to_u64()], [0x4c, 0x3c00]);
}
