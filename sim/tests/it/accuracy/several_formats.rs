//! Several formats on the cores of one pipeline.

use super::{ALL, assert_exports, assert_passes, everything};
use crate::unit;
use quorad_hdl::{Format, Operation, trace};
use quorad_sim::verify::{Plan, Simulator};

#[test]
fn narrower_formats_take_no_multiplier_or_table_of_their_own() {
    let line = "--op div --rounding dynamic --method newton --seed linear --format binary32";
    let (alone, unit) = (unit(line), unit(&format!("{line},binary16,bfloat16")));
    assert!(unit.area.dsps <= alone.area.dsps && unit.table_bits <= alone.table_bits);
    assert_eq!((unit.interval, unit.proofs.len()), (1, 3));
    assert_passes(&unit, Plan::samples(20_000));
    assert_passes(&unit, Plan::samples(200).on(Simulator::Cycle));

    let traced = trace(&unit, Operation::DIV, Format::BINARY16, [0x4600, 0x3d00]).unwrap();
    assert_eq!((traced.n.unwrap().to_f64(), traced.x.to_f64(), traced.scale), (1.5, 1.25, 2));
}

#[test]
fn every_input_of_each_format_is_rounded_once() {
    for line in [
        "e3m2,e2m4,e4m1 --rounding dynamic",
        "e3m2,e2m4 --no-flags --subnormals flush",
        "e2m4,uq3.3,sq1.4,uq0.7 --rounding rup",
        "e4m1,e2m4,sq3.3 --accuracy faithful",
        "e3m3,uq2.4 --accuracy 2bits",
        "e2m4,e4m1,uq5.0 --out-format e3m2",
        "e2m4,uq0.7,sq3.0 --out-format uq0.5",
    ] {
        assert_passes(&unit(&format!("{ALL} --method newton --format {line}")), everything());
    }
}

#[test]
fn the_verilog_has_the_fmt_port_on_a_stream_too() {
    let line = "--op rsqrt --format binary16,bfloat16,e4m3fn --interface axis --accuracy faithful";
    assert_exports(line, everything());
}
