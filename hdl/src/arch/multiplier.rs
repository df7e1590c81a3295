//! Builds the untimed graph of one product, for a shared unit and for `quorad multiplier`.

use crate::build::{Circuit, Fixed, Sum, Wire};
use crate::ir::Graph;
use crate::spec::Role;
use crate::target::Device;
use quorad_tables::{Dyadic, Interval};

/// The name of the input that [`multiply_add_graph`] adds.
pub const ADDEND: &str = "addend";

/// The untimed product of inputs `a` and `b`; its low `columns` bits are the output `y`.
pub fn product_graph(device: &Device, factor_bits: [u32; 2], columns: u32) -> Graph {
    let circuit = Circuit::new(device.clone());
    circuit.output(Role::Y.name(), low_columns(product(&circuit, factor_bits), "product", columns));
    circuit.finish().pruned()
}

/// The low `columns` of `a * b` plus an input of `addend_bits`. Beyond `product_columns`, the sum is
/// right only if the product has no bit there. If the DSP blocks are pipelined, at most `cascade` of
/// them add to each other in a row.
pub fn multiply_add_graph(
    device: &Device,
    [width, height, addend_bits]: [u32; 3],
    [product_columns, columns]: [u32; 2],
    cascade: usize,
) -> Graph {
    let circuit = Circuit::new(device.clone());
    let addend = circuit.input(ADDEND, addend_bits.max(1)).resized(addend_bits).resized(columns);
    let low_addend = addend.resized(product_columns.min(addend_bits).max(1));
    let sum = product(&circuit, [width, height]) + Sum::of(&Fixed::unsigned(low_addend, 0));
    // One more column holds the carry into the addend's higher bits.
    let low = low_columns(sum.in_cascades_of(cascade), "sum", columns.min(product_columns + 1));
    let high_addend = addend.slice(product_columns..columns).concat(circuit.zeros(product_columns));
    let y = match high_addend.is_never() {
        true => low.resized(columns),
        false => (low.resized(columns) + high_addend).named("whole_sum"),
    };
    circuit.output(Role::Y.name(), y);
    circuit.finish().pruned()
}

fn product(circuit: &Circuit, [width, height]: [u32; 2]) -> Sum<'_> {
    let factor = |port, width| Fixed::unsigned(circuit.input(port, width), 0);
    Sum::product(&factor(Role::A.name(), width), &factor(Role::B.name(), height)).unshared()
}

/// Builds the low `columns` of `sum`.
fn low_columns<'g>(sum: Sum<'g>, name: &str, columns: u32) -> Wire<'g> {
    // Declare the range [0, 2^columns - 1], so that no higher column is built and the sum wraps.
    let range = Interval::new(Dyadic::zero(), Dyadic::pow2(columns as i32) - Dyadic::one());
    sum.assume_range(&range).exact().named(name).field(0..columns as i32)
}
