//! Tests of the table mathematics, through the crate's public interface.

mod bounds;
mod contents;
mod kernels;
mod numbers;
mod reference;
mod sizes;
mod support;
