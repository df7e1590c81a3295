//! Tests of the table mathematics, through the crate's public interface.

mod bounds;
mod contents;
mod kernels;
mod numbers;
mod reference;
mod selection;
mod sizes;
mod support;
