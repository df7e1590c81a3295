//! Gives the nodes of a circuit the names that they will have in the generated source.
//!
//! A value may be made of several nodes, or of only some bits of one. Its name goes on the nodes
//! that exist in order to compute it, and on no others. A node keeps the first name that it gets.

use super::circuit::{Circuit, Wire};
use crate::ir::{Bit, Naming, Node, Op, drivers};
use itertools::Itertools;

impl Circuit {
    /// Puts `scope`, if there is one, before each name that `build` gives.
    pub fn scoped<T>(&self, scope: Option<&str>, build: impl FnOnce() -> T) -> T {
        let Some(scope) = scope else { return build() };
        let outer = self.prefix.replace_with(|outer| format!("{outer}{scope}_"));
        let built = build();
        self.prefix.replace(outer);
        built
    }

    /// Returns `name` after every open scope.
    fn prefixed(&self, name: &str) -> String {
        self.prefix.borrow().clone() + name
    }

    /// Marks the last node that drives `signal`, so that a trace can find it in the netlist.
    pub fn mark(&self, signal: &[Bit]) {
        if let Some(id) = drivers(signal).max() {
            self.nodes_mut()[id].origins = vec![id];
        }
    }
}

impl Wire<'_> {
    pub fn named(self, name: &str) -> Self {
        self.described(name, "")
    }

    /// Gives `name` to the unnamed nodes that exist to compute this value, and the comment `note`
    /// to the newest. If there are several, each is marked as the high part, the low part or a
    /// helper.
    pub fn described(self, name: &str, note: &str) -> Self {
        let signal = self.signal();
        let (lowest, highest) = (drivers(&signal).next(), drivers(&signal).last());
        let (newest, is_one_node) = (drivers(&signal).max(), drivers(&signal).all_equal());
        for id in drivers(&signal) {
            let node = &mut self.circuit.nodes_mut()[id];
            if node.naming != Naming::Unnamed {
                continue;
            }
            let used = signal.iter().filter_map(|bit| bit.source()).filter(|bit| bit.0 == id);
            let (low, high) =
                used.map(|(_, index)| index).minmax().into_option().unwrap_or_default();
            // Leave a node unnamed if the value only borrows from it, as when it takes a single bit
            // of a wider node, or only the low bits of an older node, such as an earlier adder. The
            // 2 lets the value leave out an older node's top bit, which is often a carry.
            let is_newest = Some(id) == newest;
            let is_its_purpose = match is_one_node {
                true => high > low || node.width == 1 && signal.len() == 1,
                false if is_newest => high > low || matches!(node.op, Op::Add | Op::Sub),
                false => high > low && high + 2 >= node.width,
            };
            if !is_its_purpose {
                continue;
            }
            node.name = self.circuit.prefixed(name);
            node.naming = match Some(id) {
                _ if is_one_node => Naming::Value,
                id if id == highest => Naming::High,
                id if id == lowest => Naming::Low,
                _ => Naming::Helper,
            };
            if is_newest {
                node.note = note.to_owned();
            }
        }
        self
    }

    /// Labels this node as a rebuilt copy of `original`. It gets that node's origins, and also its
    /// name and note if it has none yet.
    pub fn standing_for(self, original: &Node) -> Self {
        self.label_node(|node| {
            node.origins.extend(&original.origins);
            if node.naming == Naming::Unnamed && original.naming != Naming::Unnamed {
                node.name = self.circuit.prefixed(&original.name);
                (node.naming, node.note) = (original.naming, original.note.clone());
            }
        })
    }

    /// Labels this register as one that only keeps bits of another node, whose name it will have.
    /// If it turns out to read several nodes, it is called `name` instead.
    pub fn keeping(self, name: &str) -> Self {
        self.label_node(|register| {
            if register.naming == Naming::Unnamed {
                (register.name, register.naming) = (self.circuit.prefixed(name), Naming::Copy);
            }
        })
    }

    /// Labels this register as holding the value `tenant`. A register with one tenant takes that
    /// value's name. One that holds other values for other operations lists them all in its note.
    pub fn holding(self, tenant: &Node) -> Self {
        let mut by_register = self.circuit.tenants.borrow_mut();
        let tenants = by_register.entry(self.signal()).or_default();
        if tenants.contains(&tenant.name) {
            return self;
        }
        tenants.push(tenant.name.clone());
        match tenants.len() {
            1 => self.standing_for(tenant),
            _ => self.label_node(|register| {
                (register.naming, register.note) = (Naming::Copy, tenants.join(", or "))
            }),
        }
    }

    /// Labels the one node that this wire is. It does nothing if the wire was folded to a constant.
    fn label_node(self, label: impl FnOnce(&mut Node)) -> Self {
        if let Some(id) = self.with_signal(|signal| drivers(signal).next()) {
            label(&mut self.circuit.nodes_mut()[id]);
        }
        self
    }
}
