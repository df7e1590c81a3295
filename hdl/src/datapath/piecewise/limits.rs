//! Refuses options that a piecewise table cannot meet. Such a table is fitted by trying every
//! operand, so operands must be short. Each refusal carries changed options as advice.

use crate::spec::{
    Accuracy, ByPort, Conflict, Family, FixedPoint, Float, Format, Method, Operation, Options,
    require,
};
use itertools::Itertools;

/// The width of the widest operand.
const MOST_BITS: u32 = 20;
/// The widest operand of a correctly rounded table, which stores a correction for each operand.
const MOST_CORRECT_BITS: u32 = 16;

/// Whether the unit has a function that only a piecewise table can give.
pub fn is_needed(options: &Options) -> bool {
    let mut functions = options.ops.iter().filter_map(|op| op.transcendental());
    functions.any(|function| !function.is_elementary() || options.accuracy == Accuracy::Correct)
}

/// Refuses a unit that cannot be made of piecewise tables.
pub fn check(options: &Options) -> Result<(), Conflict> {
    // The message names a function that has no other way to be built, if there is one.
    let functions = options.ops.iter().filter_map(|op| op.transcendental());
    let op =
        functions.min_by_key(|function| function.is_elementary()).map(Operation::Transcendental);
    let op = op.filter(|&op| op != Operation::FORMULA);
    let op = op.map_or("a formula".to_owned(), |op| op.to_string());
    require!(
        (options.operand_ports(), options.result_count()) == (1, 1),
        "a function that is read from a table can have only one operand and one result"
    );
    let within = |bits| {
        let formats = options.formats.iter().map(|&format| shortened(format, bits));
        let operand = |(name, format): &(String, Format)| match options.operand_position(name) {
            Some(_) => (name.clone(), shortened(*format, bits)),
            None => (name.clone(), *format),
        };
        let named = options.port_formats.iter().flat_map(ByPort::named).map(operand);
        options.with(|o| {
            (o.formats, o.port_formats) = (formats.unique().collect(), ByPort::from_entries(named));
        })
    };
    let fits = |bits| options.operand_formats().all(|format| format.width() <= bits);
    require!(
        options.accuracy != Accuracy::Correct || fits(MOST_CORRECT_BITS),
        [options.with(|o| o.accuracy = Accuracy::Faithful), within(MOST_CORRECT_BITS)],
        "{op} is correctly rounded only for operands of up to {MOST_CORRECT_BITS} bits"
    );
    require!(
        fits(MOST_BITS),
        [within(MOST_BITS)],
        "the table of {op} is fitted to every possible operand, so an operand may have at most \
         {MOST_BITS} bits, though an --out-format may have 32"
    );
    require!(
        options.method != Method::Direct(Family::Multipartite),
        [options.with(|o| o.method = Method::Direct(Family::Linear))],
        "{op} has no multipartite table"
    );
    Ok(())
}

/// The nearest format of at most `bits` bits. A float loses fraction bits. Fixed point loses
/// integer bits first, until they leave up to half the width to the fraction, and then fraction
/// bits.
pub fn shortened(format: Format, bits: u32) -> Format {
    match format {
        _ if format.width() <= bits => format,
        Format::Float(float) if bits >= Format::TF32.width() && float.exponent_bits == 8 => {
            Format::TF32
        }
        Format::Float(Float { exponent_bits, .. }) => {
            Format::Float(Float::ieee(exponent_bits, bits - 1 - exponent_bits))
        }
        Format::Fixed(fixed) => {
            let integer_bits = fixed.integer_bits.min(bits - fixed.fraction_bits.min(bits / 2));
            Format::Fixed(FixedPoint { integer_bits, fraction_bits: bits - integer_bits, ..fixed })
        }
    }
}
