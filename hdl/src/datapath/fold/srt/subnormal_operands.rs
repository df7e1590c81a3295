//! Keeps the normalizer off the way of normal operands. An operation with a subnormal operand first
//! takes a *detour*, which normalizes it. The operation then enters as any other does, with a count of
//! places that its exponent must go down.

use crate::build::{Circuit, Fixed, Sum, any_of, normalize, one_of};
use crate::datapath::real::Real;
use crate::datapath::recurrence::Detour;
use crate::datapath::shell::{RoundingSpecs, Shell};
use crate::ir::Graph;
use crate::spec::{Float, Format, Function, Options, Signature, Subnormals};
use crate::target::Device;
use itertools::Itertools;

/// Whether a unit can have a detour. Its operands must be floats that may be subnormal, or integers.
pub fn can_detour(options: &Options) -> bool {
    let is_plain = |format: Format| format.is_float() || options.is_integer_on(format);
    options.subnormals == Subnormals::Keep
        && options.range.is_none()
        && !options.is_integer()
        && options.operand_formats().all(is_plain)
}

/// The format of one operand under each code of `fmt`, if that is a float.
fn floats(options: &Options, position: usize) -> impl Iterator<Item = Option<Float>> {
    options.formats.iter().map(move |&format| match options.operand_format(position, format) {
        Format::Float(float) => Some(float),
        Format::Fixed(_) => None,
    })
}

/// The longest fraction of one operand.
fn fraction_bits(options: &Options, position: usize) -> u32 {
    floats(options, position).flatten().map(|float| float.fraction_bits).fold(0, u32::max)
}

/// Builds the detour. It gives a subnormal operand the encoding of its normalized significand with the
/// least normal exponent, and passes every other input on as it is.
pub fn detour(options: &Options) -> Detour {
    let circuit = Circuit::new(Device::for_options(options));
    let shell = Shell::new(&circuit, options, &options.formats);
    let mut subnormals = Vec::new();
    for (position, (name, &port)) in shell.names.iter().zip(&shell.operands).enumerate() {
        let formats = shell.formats.iter().copied().zip(floats(options, position)).collect_vec();
        let fields = |float: Float| {
            let fraction = port.resized(float.fraction_bits);
            (port.slice(fraction.width()..fraction.width() + float.exponent_bits), fraction)
        };
        // All formats share one normalizer.
        let significands = formats.iter().filter_map(|&(asked, float)| {
            let (exponent, fraction) = fields(float?);
            Some((asked, exponent.any().concat(fraction.top(fraction_bits(options, position)))))
        });
        let (significand, zeros) = normalize(one_of(significands), name);
        let is_read = if position == 0 { circuit.flag(true) } else { shell.asks(Function::Div) };
        let encodings = formats.iter().map(|&(asked, float)| {
            let Some((exponent, fraction)) = float.map(fields) else { return (asked, port) };
            let is_subnormal = !exponent.any() & fraction.any();
            subnormals.push(asked & is_read & is_subnormal);
            let above = port.top(port.width() - exponent.width() - fraction.width());
            let fraction = significand.top(fraction.width() + 1).resized(fraction.width());
            let exponent = exponent | is_subnormal.resized(exponent.width());
            (asked, circuit.concat(&[above, exponent, fraction]))
        });
        circuit.output(name, one_of(encodings).named(&format!("{name}_normalized")));
        circuit.output(&format!("{name}_shift"), zeros);
    }
    for code in Signature::of_function(options).inputs.iter().filter(|port| !port.role.is_number())
    {
        circuit.output(&code.name, shell.input(&code.name));
    }
    circuit.output("has_subnormal", any_of(&circuit, subnormals).named("has_subnormal"));
    let Graph { nodes, mut outputs } = circuit.finish();
    let is_taken = Graph { nodes: nodes.clone(), outputs: outputs.pop().into_iter().collect() };
    Detour { is_taken: is_taken.pruned(), graph: Graph { nodes, outputs }.pruned() }
}

/// Unpacks operands that are not subnormal, and lowers each exponent by the shift that the detour made.
pub fn unpack_after_detour<'g>(shell: &Shell<'g>, specs: &RoundingSpecs) -> Vec<Real<'g>> {
    let mut specs = specs.clone();
    specs.formats.iter_mut().for_each(|spec| spec.subnormals = Subnormals::Flush);
    let lowered = |(position, operand): (usize, Real<'g>)| {
        let (name, bits) =
            (&shell.names[position], fraction_bits(shell.options, position).ilog2() + 1);
        let shift = Fixed::unsigned(shell.circuit.input(&format!("{name}_shift"), bits), 0);
        let exponent = (Sum::of(&operand.exponent) - Sum::of(&shift)).exact();
        Real { exponent: exponent.named(&format!("{name}_scale")), ..operand }
    };
    shell.unpack(&specs).into_iter().enumerate().map(lowered).collect()
}
