//! Checks the rules that every netlist must keep, such as the widths of operands and the order of
//! nodes. Each rule is a constant that states it in words. Debug builds, and so the tests, check
//! them after each transformation of a graph.

use super::graph::{Graph, Node};
use super::op::{Op, Storage};
use super::signal::{Bit, NodeId};
use itertools::Itertools;

/// Which further rules a graph must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// No further rules. The graph may be untimed, timed, or a part of either.
    Any,
    /// A function: no register and no stage.
    Untimed,
    /// Hardware: every table has its words, and no abstract multiply-add is left.
    Timed,
}

const NOT_EMPTY: &str = "a node and each of its operands have at least one bit";
const OPERANDS: &str = "the operands have the number and the widths that the operation takes";
const BITS_EXIST: &str = "every bit that is read exists";
const ORDER: &str = "only a clocked node reads itself or a later one";
const TABLE_SIZE: &str = "a table has a word for each address, and no more entries than words";
const TWO_PORTS: &str = "a dual-port RAM is read by two registers, which agree on its words";
const RESET_IS_PORT: &str = "an asynchronous reset is an input port";
const PORT_NAME: &str = "an input port has a name";
const LINKED: &str = "a finished graph has no link to another lane or transfer";
const UNTIMED: &str = "an untimed graph has no register and no stage";
const TIMED: &str = "a timed graph has no multiply-add and no unfitted table";

impl Graph {
    /// Finds the first place that breaks a rule, and returns that place and the rule.
    pub(super) fn validate(&self, form: Form) -> Result<(), (String, &'static str)> {
        for (id, node) in self.nodes.iter().enumerate() {
            let place = || format!("node {id} ({} {:?})", node.op.mnemonic(), node.name);
            self.validate_node(id, form).map_err(|rule| (place(), rule))?;
        }
        let broken =
            self.outputs.iter().find(|port| !port.signal.iter().all(|bit| self.has_bit(bit)));
        broken.map_or(Ok(()), |port| Err((format!("output {}", port.name), BITS_EXIST)))
    }

    /// Returns the graph. A debug build validates it first, and panics if it breaks a rule.
    #[track_caller]
    pub fn checked(self, form: Form) -> Self {
        if cfg!(debug_assertions)
            && let Err((place, rule)) = self.validate(form)
        {
            panic!("{place} breaks the rule that {rule}");
        }
        self
    }

    /// Returns the first rule that this node breaks, as an error.
    fn validate_node(&self, id: NodeId, form: Form) -> Result<(), &'static str> {
        let node @ Node { op, inputs, .. } = &self.nodes[id];
        let require = |holds: bool, rule| if holds { Ok(()) } else { Err(rule) };
        require(node.width > 0 && inputs.iter().all(|signal| !signal.is_empty()), NOT_EMPTY)?;
        require(has_its_operands(node), OPERANDS)?;
        require(inputs.iter().flatten().all(|bit| self.has_bit(bit)), BITS_EXIST)?;
        require(op.is_clocked() || node.fanin().all(|source| source < id), ORDER)?;
        match op {
            Op::Rom(rom) | Op::RomRegister(rom) if rom.words.is_empty() => {
                require(form != Form::Timed, TIMED)?;
            }
            Op::Rom(rom) | Op::RomRegister(rom) => {
                let is_full = Some(rom.words.len()) == 1usize.checked_shl(node.operand_width(0));
                require(is_full && rom.entries <= rom.words.len(), TABLE_SIZE)?;
                if let Storage::DualPort(_) = rom.storage {
                    let is_port = |other: &&Node| other.op == *op && other.width == node.width;
                    let ports = self.nodes.iter().filter(is_port).count();
                    require(op.is_clocked() && ports == 2, TWO_PORTS)?;
                }
            }
            Op::AsyncRegister { .. } => {
                let source = inputs[3][0].source();
                let is_port = source.is_some_and(|(id, _)| self.nodes[id].op == Op::Input);
                require(is_port, RESET_IS_PORT)?;
            }
            Op::Link(_) => require(form == Form::Any, LINKED)?,
            Op::Input => require(!node.name.is_empty(), PORT_NAME)?,
            Op::SharedMac | Op::DspMac => require(form != Form::Timed, TIMED)?,
            _ => {}
        }
        require(form != Form::Untimed || !op.is_clocked() && node.stage == 0, UNTIMED)
    }

    /// Is `bit` a constant, or a bit that some node really has?
    fn has_bit(&self, bit: &Bit) -> bool {
        bit.source().is_none_or(|(id, at)| self.nodes.get(id).is_some_and(|node| at < node.width))
    }
}

/// Do the operands have the number and the widths that [`Op`] documents?
fn has_its_operands(node: &Node) -> bool {
    let (width, widths) = (node.width as usize, node.inputs.iter().map(Vec::len).collect_vec());
    match node.op {
        Op::Input => widths.is_empty(),
        Op::Not => widths == [width],
        Op::And | Op::Or | Op::Xor | Op::Sub => widths == [width, width],
        Op::Mux => widths == [1, width, width],
        Op::Any | Op::All => widths.len() == 1 && width == 1,
        Op::Equal | Op::Less => matches!(widths[..], [a, b] if a == b && width == 1),
        Op::Add => widths == [width, width, 1],
        Op::Mul => matches!(widths[..], [a, b] if (a.max(b)..=a + b).contains(&width)),
        Op::SharedMac | Op::DspMac => {
            matches!(widths[..], [a, b, c] if a.max(b) <= width && c == width)
        }
        Op::Rom(_) => widths.len() == 1,
        Op::Register => widths == [width, 1, 1],
        Op::AsyncRegister { .. } => widths == [width, 1, 1, 1],
        Op::KeptRegister | Op::DspRegister => widths == [width, 1],
        Op::RomRegister(_) => matches!(widths[..], [_, 1]),
        Op::Ram { words, .. } => {
            let address = words.next_power_of_two().ilog2() as usize;
            widths == [address, 1, address, 1, width]
        }
        Op::Link(_) => widths.iter().all_equal_value() == Ok(&width),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Named, Rom, whole};
    use std::sync::Arc;

    /// An 8-bit port, and a node whose operands are its low bits.
    fn graph(op: Op, operands: &[u32], width: u32) -> Graph {
        let port = Node { name: "a".into(), ..Node::new(Op::Input, Vec::new(), 8) };
        let node = Node::new(op, operands.iter().map(|&width| whole(0, width)).collect(), width);
        let outputs = vec![Named { name: "y".into(), signal: whole(1, width) }];
        Graph { nodes: vec![port, node], outputs }
    }

    fn rom(words: usize, entries: usize) -> Arc<Rom> {
        Arc::new(Rom {
            words: vec![1u8.into(); words],
            entries,
            storage: Storage::Logic,
            output_register: false,
        })
    }

    fn broken(graph: &Graph, form: Form) -> Option<&'static str> {
        graph.validate(form).err().map(|(_, rule)| rule)
    }

    #[test]
    fn each_operation_refuses_other_operands() {
        // Each case has an operation, valid operand widths, the node's width, and invalid widths.
        let cases: [(Op, &[u32], u32, &[u32]); 20] = [
            (Op::Not, &[4], 4, &[3]),
            (Op::And, &[4, 4], 4, &[4, 3]),
            (Op::Or, &[4, 4], 4, &[3, 4]),
            (Op::Xor, &[4, 4], 4, &[5, 5]),
            (Op::Mux, &[1, 4, 4], 4, &[2, 4, 4]),
            (Op::Any, &[4], 1, &[]),
            (Op::All, &[4], 1, &[]),
            (Op::Equal, &[4, 4], 1, &[4, 3]),
            (Op::Less, &[4, 4], 1, &[3, 4]),
            (Op::Add, &[4, 4, 1], 4, &[4, 4, 2]),
            (Op::Sub, &[4, 4], 4, &[4, 3]),
            (Op::Mul, &[4, 2], 6, &[3, 2]),
            (Op::SharedMac, &[4, 2, 5], 5, &[6, 2, 5]),
            (Op::DspMac, &[4, 2, 5], 5, &[4, 2, 4]),
            (Op::KeptRegister, &[4, 1], 4, &[3, 1]),
            (Op::DspRegister, &[4, 1], 4, &[4, 2]),
            (Op::Rom(rom(4, 3)), &[2], 4, &[]),
            (Op::Register, &[4, 1, 1], 4, &[4, 2, 1]),
            (Op::AsyncRegister { active_low: true }, &[4, 1, 1, 1], 4, &[4, 1, 1, 2]),
            (Op::RomRegister(rom(4, 4)), &[2, 1], 4, &[2, 2]),
        ];
        for (op, right, width, wrong) in cases {
            let verdict = |operands: &[u32]| broken(&graph(op.clone(), operands, width), Form::Any);
            assert_eq!(verdict(right), None, "{op:?}");
            assert_eq!(verdict(wrong), Some(OPERANDS), "{op:?}");
            assert_eq!(verdict(&[right, &[1]].concat()), Some(OPERANDS), "{op:?}");
        }
    }

    #[test]
    fn each_rule_can_fail() {
        let edited = |mut graph: Graph, edit: fn(&mut Graph)| {
            edit(&mut graph);
            graph
        };
        let not = |edit| edited(graph(Op::Not, &[4], 4), edit);
        let reset = graph(Op::AsyncRegister { active_low: false }, &[4, 1, 1, 1], 4);
        let words = vec![1u8.into(); 4];
        let lone_port = Rom { words, storage: Storage::DualPort(0), ..*rom(4, 4) };
        for (graph, rule) in [
            (graph(Op::RomRegister(lone_port.into()), &[2, 1], 4), TWO_PORTS),
            (graph(Op::Not, &[0], 0), NOT_EMPTY),
            (graph(Op::Any, &[0], 1), NOT_EMPTY),
            (graph(Op::Any, &[4], 2), OPERANDS),
            (graph(Op::Not, &[9], 9), BITS_EXIST),
            (not(|graph| graph.nodes[1].inputs[0][0] = Bit::of(2, 0)), BITS_EXIST),
            (not(|graph| graph.outputs[0].signal[0] = Bit::of(1, 4)), BITS_EXIST),
            (not(|graph| graph.nodes[1].inputs[0][0] = Bit::of(1, 1)), ORDER),
            (not(|graph| graph.nodes[0].name.clear()), PORT_NAME),
            (graph(Op::Rom(rom(3, 3)), &[2], 4), TABLE_SIZE),
            (graph(Op::Rom(rom(4, 5)), &[2], 4), TABLE_SIZE),
            (edited(reset, |graph| graph.nodes[1].inputs[3][0] = Bit::of(1, 0)), RESET_IS_PORT),
        ] {
            assert_eq!(broken(&graph, Form::Any), Some(rule), "{graph:?}");
        }
        for (graph, right, wrong, rule) in [
            (graph(Op::Register, &[4, 1, 1], 4), Form::Timed, Form::Untimed, UNTIMED),
            (not(|graph| graph.nodes[1].stage = 1), Form::Timed, Form::Untimed, UNTIMED),
            (graph(Op::Link(crate::ir::Link::Again), &[4], 4), Form::Any, Form::Timed, LINKED),
            (graph(Op::SharedMac, &[2, 2, 4], 4), Form::Untimed, Form::Timed, TIMED),
            (graph(Op::Rom(rom(0, 0)), &[2], 4), Form::Untimed, Form::Timed, TIMED),
        ] {
            assert_eq!((broken(&graph, right), broken(&graph, wrong)), (None, Some(rule)));
        }
    }
}
