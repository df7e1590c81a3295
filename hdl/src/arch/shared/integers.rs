//! Builds the arithmetic of a shared unit of integers, as one *core* for each function and one
//! *ending* that follows them all.
//!
//! The operands are latched unchanged: `x` is the divisor or the radicand, and `n` the dividend. A
//! core serves every format. It computes an unsigned quotient or root and a remainder from the
//! magnitudes, and passes the signs on beside them. The ending puts the signs back. It is scheduled
//! where a unit of floats has its rounder.

use super::latch::LatchedOperand;
use super::rounder::{CoreOutputs, finish_rounder, rounder_input};
use crate::bound::Unproved;
use crate::build::{Circuit, asked_formats};
use crate::datapath::Cores;
use crate::datapath::integer::{
    SignMagnitude, Signs, divisor_lines, format_lines, remainder, shows_remainder, unsigned_core,
};
use crate::datapath::shell::{is_asked, pack, rounding_mode, unpack};
use crate::ir::Graph;
use crate::spec::{Function, Options, Role, Signature};
use itertools::Itertools;

/// The names of the ending's two inputs that carry magnitudes. Its others carry signs and codes.
const RESULTS: [&str; 2] = ["quotient_or_root", "remainder"];

/// Builds each function on the latched operands. Returns them, and the graph of the ending.
pub fn integer_cores<'g>(
    options: &Options,
    Cores { specs, ops }: &Cores,
    [x, n]: [LatchedOperand<'g>; 2],
) -> Result<(Vec<CoreOutputs<'g>>, Graph), Unproved> {
    let (circuit, signature) = (x.fraction.circuit, Signature::of_function(options));
    let [code, format] = [Role::Op, Role::Fmt]
        .map(|role| Some(circuit.input(role.name(), signature.find(role)?.width)));
    // Decode `fmt` into one select wire for each format.
    let formats = format_lines(asked_formats(circuit, format, options.formats.len()), options);
    let x = SignMagnitude::read("x", x.fraction, &divisor_lines(&formats, options));
    let n = SignMagnitude::read("n", n.fraction, &formats);
    let spec = &specs.core;
    let read =
        |name, x: SignMagnitude<'g>| unpack(name, x.bits, spec.format, spec.subnormals, None);
    let mode = rounding_mode(circuit, &unsigned_core(options));

    let (mut cores, mut all_signs) = (Vec::new(), Vec::new());
    for plan in ops {
        let (name, a) = if plan.function.is_binary() { ("n", n) } else { ("x", x) };
        let (result, derived) = plan.build([&read(name, a), &read("x", x)], spec, None)?;
        let packed = pack(&result, mode, spec);
        let is_root = circuit.flag(!plan.function.is_binary());
        let remainder = remainder(options, [a, x], is_root, [packed.y, packed.flags]);
        let is_rem = is_asked(circuit, code, Function::Rem, options) & !is_root;
        let signs = Signs::new(a, x, is_rem, is_root);

        let results = [packed.y, remainder].map(|bits| bits.resized(a.bits.width()));
        let mut fields = RESULTS.into_iter().zip(results).collect_vec();
        fields.extend(format.map(|code| (Role::Fmt.name(), code)));
        // `map` serves here only to visit each named wire of the signs.
        signs.map(|name, wire| {
            fields.push((name, wire));
            wire
        });
        // A remainder that the unit outputs is listed as one more step, after those of the proof.
        let mut core = CoreOutputs::new(fields, derived.derivation);
        core.steps
            .extend(shows_remainder(options).then(|| (Role::R.to_string(), remainder.signal())));
        cores.push(core);
        all_signs.push(signs);
    }

    // The ending takes the fields of whichever core has finished.
    let ending = Circuit::new(circuit.device.clone());
    let field = |name: &str| {
        let fields = cores.iter().flat_map(|core| &core.fields).filter(|field| field.0 == name);
        rounder_input(&ending, name, &fields.map(|field| field.1).collect_vec())
    };
    let code = format.map(|_| field(Role::Fmt.name()));
    let formats = format_lines(asked_formats(&ending, code, options.formats.len()), options);
    // Any core's signs will do here: `map` replaces each of their wires by an input of the ending.
    all_signs[0].map(|name, _| field(name)).restore(RESULTS.map(field), &formats).output(options);
    Ok((cores, finish_rounder(ending, options.sideband_bits())))
}
