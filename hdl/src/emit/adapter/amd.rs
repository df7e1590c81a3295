//! The amd adapter: the ports of AMD's Floating-Point Operator.

use super::template::wrapper_file;
use crate::spec::{Operation, Role};
use crate::unit::Unit;

/// Whether AMD's operator offers underflow, overflow, invalid and divide by zero, as 0 or 1.
fn offered_flags(op: Operation) -> [u8; 4] {
    match op {
        Operation::SQRT => [0, 0, 1, 0],
        Operation::RECIP => [1, 0, 0, 1],
        Operation::RSQRT | Operation::LOG => [0, 0, 1, 1],
        Operation::EXP => [1, 1, 0, 0],
        _ => [1; 4],
    }
}

pub fn files(unit: &Unit, name: &str) -> Vec<(String, String)> {
    let (options, ports) = (&unit.options, unit.ports());
    let padded = |role| ports.find(role).map_or(0, |place| place.width.next_multiple_of(8));
    let msb = |role| padded(role).saturating_sub(1);
    let channel = |role: Role| {
        let (c, msb) = (role.name(), msb(role));
        format!(include_str!("amd_channel.v.in"), c = c, C = c.to_uppercase(), msb = msb)
    };
    let has_b = ports.find(Role::B).is_some();
    let join = has_b.then(|| {
        let (a, b) = (channel(Role::A), channel(Role::B));
        format!(include_str!("amd_join.v.in"), a = a, b = b, tag_bits = options.tag_bits)
    });
    let result = options.result_format(options.formats[0]);
    let padding = padded(Role::Y) - result.width();
    let [underflow, overflow, invalid_op, divide_by_zero] = offered_flags(options.ops[0]);
    let module = format!(
        include_str!("amd.v.in"),
        name = name,
        underflow = underflow,
        overflow = overflow,
        invalid_op = invalid_op,
        divide_by_zero = divide_by_zero,
        tag_bits = options.tag_bits,
        tag_msb = options.tag_bits.saturating_sub(1),
        flag_bits = "HAS_UNDERFLOW + HAS_OVERFLOW + HAS_INVALID_OP + HAS_DIVIDE_BY_ZERO",
        a_msb = msb(Role::A),
        b_msb = msb(Role::B),
        y_msb = msb(Role::Y),
        join = join.unwrap_or_default(),
        padding = padding,
        sign = result.width() - 1,
        y_bits = result.width(),
    );
    let has_tag = options.tag_bits > 0;
    let features = [
        ("b", has_b),
        ("ce", options.clock_enable),
        ("tag", has_tag),
        ("tlast", options.tlast),
        ("sideband", has_tag || options.tlast),
        ("flags", options.has_flags()),
        ("tuser", has_tag || options.has_flags()),
        ("extends", padding > 0 && result.is_signed()),
    ];
    vec![wrapper_file(unit, name, &module, &features)]
}
