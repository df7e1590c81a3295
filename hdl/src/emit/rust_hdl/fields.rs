//! Says which field of a `UnitBlock` carries each operand and each result of a unit, and how wide it
//! is. The fields have fixed names and share a few widths, whatever a formula calls its ports.

use crate::ir::{Bit, Graph, Op};
use crate::spec::{Options, Role, Signature, Terminal};

/// The fields of one unit's block.
pub struct BlockFields {
    signature: Signature,
    /// Whether each operand has the field of its own name.
    keeps_names: bool,
    has_remainder: bool,
}

/// The width of a port, with all its lanes.
fn whole_width(port: &Terminal) -> u32 {
    port.width * port.lanes
}

impl BlockFields {
    pub fn new(options: &Options) -> Self {
        let signature = Signature::of_module(options);
        let keeps_names =
            signature.operands().all(|port| matches!(&*port.name, "a" | "b" | "c" | "d"));
        Self { signature, keeps_names, has_remainder: options.remainder }
    }

    fn name_of(&self, port: &Terminal) -> String {
        match port.role {
            Role::Operand(_) if self.keeps_names => port.name.clone(),
            Role::Result(position @ 1..) if !self.has_remainder => format!("y{position}"),
            role => role.to_string(),
        }
    }

    /// The width of the field `b`, and that of the other operands' fields, if the unit uses them.
    fn operand_widths(&self) -> [Option<u32>; 2] {
        [true, false].map(|is_b| {
            let operands = self.signature.operands();
            operands.filter(|port| (self.name_of(port) == "b") == is_b).map(whole_width).max()
        })
    }

    fn result_width(&self) -> u32 {
        self.signature.results().map(whole_width).fold(0, u32::max)
    }

    /// Gives the netlist's operands and results the names and the widths of their fields.
    pub fn fitted(&self, mut netlist: Graph) -> Graph {
        let [b, others] = self.operand_widths();
        for node in netlist.nodes.iter_mut().filter(|node| node.op == Op::Input) {
            if let Some(operand) = self.signature.operands().find(|port| port.name == node.name) {
                node.name = self.name_of(operand);
                node.width = if node.name == "b" { b } else { others }.unwrap_or(node.width);
            }
        }
        for output in &mut netlist.outputs {
            if let Some(result) = self.signature.results().find(|port| port.name == output.name) {
                output.name = self.name_of(result);
                output.signal.resize(self.result_width() as usize, Bit::Zero);
            }
        }
        netlist
    }

    /// Spells the type of block that fits. Trailing parameters are left out if they have their
    /// defaults, which are `OP = 2`, `B = A` and `FLAGS = 5`.
    pub fn block_type(&self) -> String {
        let width = |role| self.signature.find(role).map(whole_width);
        let [tag, fmt] = [Role::InTag, Role::Fmt].map(|role| width(role).unwrap_or(1));
        let ([b, others], y) = (self.operand_widths(), self.result_width());
        let a = others.or(b).expect("a unit has an operand");
        let (op, b) = (width(Role::Op).unwrap_or(2), b.unwrap_or(a));
        let rest = match width(Role::Flags).unwrap_or(5) {
            5 if (op, b) == (2, a) => ">".to_owned(),
            5 => format!(", {op}, {b}>, from Unit::block_with"),
            flags => format!(", {op}, {b}, {flags}>, from Unit::block_with_lanes"),
        };
        format!("UnitBlock<{a}, {y}, {tag}, {fmt}{rest}")
    }
}
