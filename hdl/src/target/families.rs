//! One record for each family.

use super::device::{Device, DspPipeline};
use crate::spec::Target;

const ECP5: Device = Device {
    multiplier: Some((18, 18)),
    shared: None,
    period_ns: None,
    least_product: 4,
    ram_shapes: &[(9, 36), (10, 18), (11, 9), (12, 4), (13, 2), (14, 1)],
    lut_inputs: 4,
    dsp_worth: 70.0,
    ram_worth: 110.0,
    ff_worth: 0.15,
    register_ns: 0.55,
    lut_ns: 1.0,
    adder_ns: 1.55,
    carry_ns: 0.031,
    merge_ns: 0.2,
    dsp_ns: 5.15,
    spread_ns: 0.085,
    broadcast_ns: 1.0,
    ram_ns: 4.6,
    natural_ns: 5.8,
    dsp_pipeline: None,
    registered_ram_ns: None,
    shift_register_luts: false,
};

const ICE40_ULTRAPLUS: Device = Device {
    multiplier: Some((16, 16)),
    shared: None,
    period_ns: None,
    least_product: 11,
    ram_shapes: &[(8, 16), (9, 8), (10, 4), (11, 2)],
    lut_inputs: 4,
    dsp_worth: 300.0,
    ram_worth: 80.0,
    ff_worth: 0.5,
    register_ns: 3.5,
    lut_ns: 3.6,
    adder_ns: 5.0,
    carry_ns: 0.35,
    merge_ns: 0.0,
    dsp_ns: 14.0,
    spread_ns: 0.0,
    broadcast_ns: 0.0,
    ram_ns: 2.0,
    natural_ns: 24.0,
    dsp_pipeline: None,
    registered_ram_ns: None,
    shift_register_luts: false,
};

const ICE40_HX: Device = Device {
    multiplier: None,
    register_ns: 1.2,
    lut_ns: 1.4,
    adder_ns: 1.9,
    carry_ns: 0.155,
    ram_ns: 2.2,
    natural_ns: 10.0,
    ..ICE40_ULTRAPLUS
};

const XC7: Device = Device {
    multiplier: Some((24, 17)),
    shared: None,
    period_ns: None,
    least_product: 9,
    ram_shapes: &[(9, 36), (10, 18), (11, 9), (12, 4), (13, 2), (14, 1)],
    lut_inputs: 6,
    dsp_worth: 100.0,
    ram_worth: 120.0,
    ff_worth: 0.15,
    register_ns: 0.6,
    lut_ns: 0.7,
    adder_ns: 1.2,
    carry_ns: 0.029,
    merge_ns: 0.0,
    dsp_ns: 4.3,
    spread_ns: 0.01,
    broadcast_ns: 0.0,
    ram_ns: 2.6,
    natural_ns: 5.0,
    dsp_pipeline: Some(DspPipeline {
        adder_bits: 48,
        factor_ns: 1.7,
        addend_ns: 1.55,
        sum_ns: 0.1,
    }),
    registered_ram_ns: Some(0.3),
    shift_register_luts: true,
};

impl Device {
    pub fn of(target: Target) -> Self {
        match target {
            // An 18-bit multiplier and an 18 kbit RAM are what most families have.
            Target::Generic | Target::Ecp5 => ECP5,
            Target::Ice40 => ICE40_ULTRAPLUS,
            Target::Ice40Hx => ICE40_HX,
            Target::Xc7 => XC7,
        }
    }
}
