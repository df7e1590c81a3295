//! Computes integer quotients and roots with the algorithms that fixed point uses. The operands'
//! magnitudes go through the *unsigned core*, which is an inner unit of unsigned fixed point that
//! truncates, and whose x / 0 saturates to all ones. One product then gives the remainder, and the
//! signs are put back.

use super::magnitude::{FormatLines, SignMagnitude, range_sides};
use super::signs::Signs;
use crate::bound::Unproved;
use crate::build::{Circuit, Fixed, InnerGraph, Sum, Wire};
use crate::datapath::shell::{Datapath, Packed, Shell};
use crate::ir::{Graph, Signal};
use crate::spec::{FixedPoint, Format, Function, Mode, Operation, Options, Role, Rounding};
use crate::target::Device;
use std::collections::HashMap;

/// Returns the options of the unsigned core for the integer unit that `options` describe.
pub fn unsigned_core(options: &Options) -> Options {
    let widths = options.formats.iter().chain(&options.b_format).map(|format| format.width());
    let integer_bits = widths.fold(0, u32::max);
    let fixed = FixedPoint { signed: false, integer_bits, fraction_bits: 0, is_integer: false };
    // The core sees magnitudes, so `--range` is dropped if it has negative numbers.
    let has_negatives = range_sides(options).any(|(negative, _)| negative);
    Options {
        range: options.range.clone().filter(|_| !has_negatives),
        ops: options.cores().map(Operation::from).collect(),
        formats: vec![Format::Fixed(fixed)],
        b_format: None,
        rounding: Rounding::Static(Mode::Rtz),
        remainder: false,
        flags: options.has_flags() && !shows_remainder(options),
        ..options.clone()
    }
}

/// Can any result be a remainder?
pub fn shows_remainder(options: &Options) -> bool {
    options.remainder || options.ops.contains(&Operation::REM)
}

/// Pairs each format with its one-hot select wire from `asked`, and names those wires.
pub fn format_lines<'g>(asked: Vec<Wire<'g>>, options: &Options) -> Vec<(Wire<'g>, Format)> {
    let lines = asked.into_iter().zip(&options.formats);
    lines.map(|(line, &format)| (line.named(&format!("is_{format}")), format)).collect()
}

/// Pairs each select wire of `lines` with the divisor's format in place of the dividend's.
pub fn divisor_lines<'g>(lines: &FormatLines<'g>, options: &Options) -> Vec<(Wire<'g>, Format)> {
    lines.iter().map(|&(line, format)| (line, options.divisor_format(format))).collect()
}

/// What the ports of a unit of integers ask for.
pub struct IntegerOperands<'g> {
    /// Each format, with its one-hot select wire.
    pub formats: Vec<(Wire<'g>, Format)>,
    pub is_rem: Wire<'g>,
    pub is_root: Wire<'g>,
    pub a: SignMagnitude<'g>,
    /// The divisor. In a unit that has only roots, this is `a` again.
    pub b: SignMagnitude<'g>,
}

impl<'g> IntegerOperands<'g> {
    pub fn read(shell: &Shell<'g>) -> Self {
        let formats = format_lines(shell.formats.clone(), shell.options);
        let [is_rem, is_root] =
            [Function::Rem, Function::Sqrt].map(|function| shell.asks(function));
        let a = SignMagnitude::read("a", shell.operands[0], &formats);
        let read_b = |&b| SignMagnitude::read("b", b, &divisor_lines(&formats, shell.options));
        let b = shell.operands.get(1).map_or(a, read_b);
        Self { formats, is_rem, is_root, a, b }
    }
}

/// Returns the remainder `a - y b`, or `a - y^2` for a root, from the core's `y` and `flags`. If
/// the unit outputs no remainder, it only matters whether that is zero, so the core's inexact flag
/// is returned instead.
pub fn remainder<'g>(
    options: &Options,
    [a, b]: [SignMagnitude<'g>; 2],
    is_root: Wire<'g>,
    [y, flags]: [Wire<'g>; 2],
) -> Wire<'g> {
    if !shows_remainder(options) {
        // The inexact flag is bit 0. This keeps that one bit, or no bits if the unit has no flags.
        return flags.resized(options.has_flags().into());
    }
    remainder_product([a, b], is_root, y)[2]
}

/// Returns the two factors of the remainder's product, and then the remainder.
fn remainder_product<'g>(
    [a, b]: [SignMagnitude<'g>; 2],
    is_root: Wire<'g>,
    y: Wire<'g>,
) -> [Wire<'g>; 3] {
    // Only the low `width` bits are computed. A quotient and its remainder are at most a. A root
    // has half of a's bits, and its remainder is at most 2y.
    let (mut y, mut width) = (y.resized(a.bits.width()), a.bits.width());
    let factor = if is_root.is_never() {
        b.bits
    } else if (!is_root).is_never() {
        // `is_root` is constantly set, so the unit has only roots and can be narrower.
        y = y.resized(width.div_ceil(2));
        width = width.min(y.width() + 1);
        y
    } else {
        is_root.mux(y, b.bits).named("root_or_divisor")
    };
    let whole = |bits| Fixed::unsigned(bits, 0);
    let difference = Sum::of(&whole(a.bits)) - Sum::product(&whole(y), &whole(factor));
    let difference = difference.assume_range(&whole(a.bits.resized(width)).range).exact();
    let magnitude = difference.field(0..width as i32);
    [y, factor, magnitude.described("remainder_magnitude", "from a product's low bits")]
}

/// The datapath of a unit of integers, around the function of its [`unsigned_core`].
pub struct AroundCore<'a>(pub &'a Graph);

impl Datapath for AroundCore<'_> {
    type Proved = ();

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, ()), Unproved> {
        Ok((around(shell, |input| shell.circuit.instance(self.0, input)).0, ()))
    }
}

impl AroundCore<'_> {
    /// Builds the same function for a prover, with the core's graph left as it is. Returns it with the
    /// core's place in it, and with any remainder's factors and magnitude.
    pub fn model(&self, options: &Options) -> (Graph, InnerGraph, Option<[Signal; 3]>) {
        let (circuit, mut place) = (Circuit::new(Device::for_options(options)), None);
        let shell = Shell::new(&circuit, options, &options.formats);
        let (results, product) = around(&shell, |input| {
            let (outputs, enclosed) = circuit.enclose(self.0, input);
            place = Some(enclosed);
            outputs
        });
        results.output(options);
        let product = product.map(|wires| wires.map(Wire::signal));
        (circuit.finish(), place.expect("the core is built"), product)
    }
}

/// Builds the logic around a `core`, which is given the wire for each of its inputs and returns its
/// outputs. Returns the results, and any [`remainder_product`].
fn around<'g, 'a>(
    shell: &Shell<'g>,
    core: impl FnOnce(&dyn Fn(&str) -> Wire<'g>) -> HashMap<&'a str, Wire<'g>>,
) -> (Packed<'g>, Option<[Wire<'g>; 3]>) {
    let (circuit, options) = (shell.circuit, shell.options);
    let IntegerOperands { formats, is_rem, is_root, a, b } = IntegerOperands::read(shell);

    // `is_root` serves as the core's `op` port, where div has the code 0 and sqrt the code 1.
    let inputs = [(Role::A, a.bits), (Role::B, b.bits), (Role::Op, is_root)];
    let input = |name: &str| inputs.iter().find(|(role, _)| role.name() == name);
    let outputs = core(&|name| input(name).expect("a core's port").1);
    let Packed { y, flags, .. } = Packed::from_ports(circuit, &outputs);
    let product = shows_remainder(options).then(|| remainder_product([a, b], is_root, y));
    let remainder =
        product.map_or_else(|| remainder(options, [a, b], is_root, [y, flags]), |it| it[2]);
    (Signs::new(a, b, is_rem, is_root).restore([y, remainder], &formats), product)
}
