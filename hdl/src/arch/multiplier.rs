//! Builds the untimed graph of one plain product, for a shared unit and for `quorad multiplier`.

use crate::build::{Circuit, Fixed, Sum};
use crate::ir::Graph;
use crate::spec::Role;
use crate::target::Device;
use quorad_tables::{Dyadic, Interval};

/// The untimed product of inputs `a` and `b`; its low `columns` bits are the output `y`.
pub fn product_graph(device: &Device, [width, height]: [u32; 2], columns: u32) -> Graph {
    let circuit = Circuit::new(device.clone());
    let factor = |port, width| Fixed::unsigned(circuit.input(port, width), 0);
    // Declare the range [0, 2^columns - 1], so that no higher column is built and the product
    // wraps.
    let output_range = Interval::new(Dyadic::zero(), Dyadic::pow2(columns as i32) - Dyadic::one());
    let product = Sum::product(&factor(Role::A.name(), width), &factor(Role::B.name(), height))
        .unshared()
        .assume_range(&output_range)
        .exact();
    circuit.output(Role::Y.name(), product.named("product").field(0..columns as i32));
    circuit.finish().pruned()
}
