//! Defines `Pin`, a port of a `GraphBlock`. rust-hdl's own signals have their widths in their
//! types, but a netlist's widths are known only at run time. So a pin keeps its value as a list of
//! 32-bit words, and implements rust-hdl's `Atom` trait itself.

use crate::ir::{Port, WORD_BITS};
use rust_hdl::core::signal::get_signal_id;
use rust_hdl::prelude::{
    Atom, AtomKind, PinConstraint, TypeDescriptor, TypeKind, VCDValue, VerilogLiteral,
};

/// Like rust-hdl's `Signal`, it takes its `next` value when the simulator updates it.
pub struct Pin {
    pub port: Port,
    /// Least significant word first.
    pub next: Vec<u32>,
    value: Vec<u32>,
    kind: AtomKind,
    changed: bool,
    id: usize,
}

impl Pin {
    pub(super) fn new(port: Port, kind: AtomKind) -> Self {
        let value = vec![0; port.words.len()];
        Self { port, next: value.clone(), value, kind, changed: false, id: get_signal_id() }
    }

    pub fn val(&self) -> &[u32] {
        &self.value
    }

    /// Makes `next` the pin's value, and notes whether that changed it.
    pub(super) fn update(&mut self) {
        self.changed = !self.value.iter().eq(&self.next);
        if self.changed {
            self.value.copy_from_slice(&self.next);
        }
    }
}

impl Atom for Pin {
    fn bits(&self) -> usize {
        self.port.width as usize
    }

    /// Only an input counts as unconnected, since the block drives its other pins itself.
    fn connected(&self) -> bool {
        self.kind != AtomKind::InputParameter
    }

    fn changed(&self) -> bool {
        self.changed
    }

    fn kind(&self) -> AtomKind {
        self.kind
    }

    fn descriptor(&self) -> TypeDescriptor {
        let bits = self.bits();
        TypeDescriptor { name: format!("Bits::<{bits}>"), kind: TypeKind::Bits(bits) }
    }

    fn vcd(&self) -> VCDValue {
        let bit = |at: u32| self.value[(at / WORD_BITS) as usize] >> (at % WORD_BITS) & 1 == 1;
        VCDValue::Vector((0..self.port.width).rev().map(|at| bit(at).into()).collect())
    }

    fn id(&self) -> usize {
        self.id
    }

    /// Returns a dummy value. rust-hdl calls this only on constants, and a pin is never one.
    fn verilog(&self) -> VerilogLiteral {
        false.into()
    }

    fn constraints(&self) -> Vec<PinConstraint> {
        Vec::new()
    }
}
