//! Prints the inside of a Verilog module: a declaration for each node, stage by stage, then the
//! outputs, and last the contents of the tables.

use super::table::{RomText, attribute_list};
use super::text::{Text, concatenation, literal, range};
use crate::emit::rtl::{
    BitNumbering, Scope, SourceItem, heading, ram_style, rom_style, source_items,
};
use crate::ir::{Bit, Graph, Node, NodeId, Op, Run, Signal, Storage, drivers, runs, whole};
use crate::spec::Target;
use itertools::Itertools;
use num_bigint::BigUint;
use std::collections::HashMap;

/// Returns everything between a module's port declarations and its end.
pub fn module_body(graph: &Graph, module: &str, clock: &str, target: Target) -> String {
    let mut scope = Scope::new(graph, &[module, clock]);
    let mut body = BodyPrinter {
        nodes: &graph.nodes,
        clock,
        target,
        names: scope.name_nodes(graph).into_iter().map(Option::unwrap_or_default).collect(),
        scope,
        numbering: BitNumbering::of_nodes(graph),
        read: graph.nodes.iter().map(|node| vec![false; node.width as usize]).collect(),
        text: Text::at_depth(1),
        tables: Text::at_depth(1),
        arrays: HashMap::new(),
    };
    for item in source_items(graph) {
        match item {
            SourceItem::Stage(title) => {
                body.text.blank();
                body.text.comment(0, &title);
            }
            SourceItem::Declare(id) => body.declare(id),
            SourceItem::Load(registers) => body.load(&registers),
        }
    }
    body.text.blank();
    for port in &graph.outputs {
        let value = body.signal(&port.signal);
        body.text.line(0, &format!("assign {} = {value};", port.name));
    }
    body.sink_unread_bits();
    let tables = body.tables.finish();
    if !tables.is_empty() {
        body.text.blank();
        body.text.comment(0, &heading("Tables"));
    }
    body.text.finish() + &tables
}

struct BodyPrinter<'g> {
    nodes: &'g [Node],
    clock: &'g str,
    target: Target,
    scope: Scope,
    /// The name of each node. It is empty for a node that is written out where it is read.
    names: Vec<String>,
    /// The indices by which each node's bits are declared.
    numbering: Vec<BitNumbering>,
    /// Which bits of each node some expression has read.
    read: Vec<Vec<bool>>,
    text: Text,
    /// The contents of the tables, which follow the logic.
    tables: Text,
    /// The array of each dual-port RAM that has been declared.
    arrays: HashMap<u32, String>,
}

impl BodyPrinter<'_> {
    /// Returns the Verilog expression for a node of logic.
    fn expression(&mut self, id: NodeId) -> String {
        let node = &self.nodes[id];
        let operands =
            node.inputs.iter().map(|signal| self.operand(&node.op, signal)).collect_vec();
        let infix = |operator: &str| format!("{} {operator} {}", operands[0], operands[1]);
        match &node.op {
            Op::Not => format!("~{}", operands[0]),
            Op::And => infix("&"),
            Op::Or => infix("|"),
            Op::Xor if node.inputs[1] == [Bit::One] => inverse(&self.signal(&node.inputs[0])),
            Op::Xor => infix("^"),
            Op::Mux if node.width == 1 => one_bit_choice(&node.inputs, &operands),
            Op::Mux => format!("{} : {}", infix("?"), operands[2]),
            Op::Any => format!("|{}", operands[0]),
            Op::All => format!("&{}", operands[0]),
            Op::Equal => infix("=="),
            Op::Less => infix("<"),
            Op::Add if node.is_zero(2) => infix("+"),
            Op::Add => {
                // Widen the carry to the width of the sum, so that lint tools do not warn.
                let mut carry = node.inputs[2].clone();
                carry.resize(node.width as usize, Bit::Zero);
                let sum = if node.is_zero(1) { operands[0].clone() } else { infix("+") };
                format!("{sum} + {}", self.signal(&carry))
            }
            Op::Sub => infix("-"),
            Op::Mul => infix("*"),
            op => unreachable!("{} is not an expression of a timed netlist", op.mnemonic()),
        }
    }

    /// Returns `signal` as an operand of `reader`. It leaves out the parentheses in a chain of one
    /// associative gate, and adds them between two unary operators.
    fn operand(&mut self, reader: &Op, signal: &[Bit]) -> String {
        if let ([Run::Slice { node, .. }], Op::And | Op::Or | Op::Xor) = (&runs(signal)[..], reader)
            && self.names[*node].is_empty()
            && self.nodes[*node].op == *reader
        {
            self.read[*node].fill(true);
            return self.expression(*node);
        }
        let text = self.signal(signal);
        let is_unary = matches!(reader, Op::Not | Op::Any | Op::All);
        if is_unary && text.starts_with('~') { format!("({text})") } else { text }
    }

    /// Declares a node, and drives it unless it is a register. An inlined node writes nothing.
    fn declare(&mut self, id: NodeId) {
        let (Node { op, width, inputs, note, .. }, name) =
            (&self.nodes[id], self.names[id].clone());
        self.text.comment(0, note);
        self.text.comment(0, &self.numbering[id].note());
        let range = range(*width);
        match op {
            // The attributes of a dual-port RAM stand on its array instead.
            Op::RomRegister(rom) if !matches!(rom.storage, Storage::DualPort(_)) => {
                let attributes = attribute_list(rom_style(self.target, rom.storage));
                self.text.line(0, &format!("{attributes}reg {range}{name};"));
            }
            // A table with no register cannot be a block RAM. It is read through a function, which
            // unlike `always @*` has its value at time 0.
            Op::Rom(rom) => {
                let address = self.signal(&inputs[0]);
                let [function, index] =
                    ["lookup", "index"].map(|part| self.scope.claim(&format!("{name}_{part}")));
                let attributes = attribute_list(rom_style(self.target, Storage::Logic));
                self.text.line(0, &format!("{attributes}wire {range}{name};"));
                self.text.line(0, &format!("assign {name} = {function}({address});"));
                RomText { rom, width: *width, index: &index }.function(&mut self.tables, &function);
            }
            _ if op.is_clocked() => {
                // Mark a DSP block's last register `keep`, or Yosys may move it into the next
                // block.
                let is_product = |id: NodeId| self.nodes[id].op == Op::Mul;
                let is_last = *op == Op::DspRegister && !self.nodes[id].fanin().any(is_product);
                let is_kept = is_last || self.may_lose_its_adder(id);
                let attribute = if is_kept { "(* keep *) " } else { "" };
                let range = match &self.numbering[id] {
                    numbering if numbering.is_scalar() => String::new(),
                    numbering => format!("[{}:{}] ", numbering.top(), numbering.base()),
                };
                self.text.line(0, &format!("{attribute}reg {range}{name};"))
            }
            _ if name.is_empty() => {}
            _ => {
                let value = self.expression(id);
                self.text.line(0, &format!("wire {range}{name} = {value};"));
            }
        }
    }

    /// Does this register hold a sum, and feed both a multiplier and something else? For the 7
    /// series, Yosys moves such an adder and register into the multiplier. It then leaves the other
    /// readers with no driver, unless the register is marked `keep`.
    fn may_lose_its_adder(&self, id: NodeId) -> bool {
        let (nodes, register) = (self.nodes, &self.nodes[id]);
        let is_sum = |source: NodeId| {
            nodes[source].op == Op::Add && register.inputs[0] == whole(source, nodes[source].width)
        };
        let operands = nodes.iter().flat_map(|node| &node.inputs);
        let bits = whole(id, register.width);
        matches!(self.target.family(), Some(Target::Xc7 | Target::Generic))
            && drivers(&register.inputs[0]).any(is_sum)
            && nodes.iter().any(|node| node.op == Op::Mul && node.inputs.contains(&bits))
            && operands.filter(|read| drivers(*read).contains(&id)).count() > 1
    }

    /// Writes the `always` block that loads these registers.
    fn load(&mut self, registers: &[NodeId]) {
        let node = &self.nodes[registers[0]];
        if let Op::Ram { words, storage } = node.op {
            return self.memory(registers[0], words, storage);
        }
        let opening = self.open_block(node, registers);
        if let Op::RomRegister(rom) = &node.op {
            let address = self.signal(&node.inputs[0]);
            let word = &self.names[registers[0]];
            let index = self.scope.claim(&format!("{word}_index"));
            let table = RomText { rom, width: node.width, index: &index };
            self.text.line(0, &format!("wire {}{index} = {address};", range(table.address_bits())));
            let Storage::DualPort(ram) = rom.storage else {
                return table.clocked(&mut self.tables, &opening, word);
            };
            // The first port of a dual-port RAM declares the array that both read.
            let array = self.arrays.entry(ram).or_insert_with(|| {
                let array = self.scope.claim(&format!("{word}_rom"));
                table.array(&mut self.tables, &array, self.target);
                array
            });
            return self.tables.line(0, &format!("{opening} {word} <= {array}[{index}];"));
        }
        self.text.line(0, &format!("{opening} begin"));
        for &id in registers {
            let next = self.signal(&self.nodes[id].inputs[0]);
            self.text.line(1, &format!("{} <= {next};", self.names[id]));
        }
        self.text.line(0, "end");
    }

    /// Declares the array of a RAM, and writes the blocks that store and read its words.
    fn memory(&mut self, id: NodeId, words: u32, storage: Storage) {
        let (node, word) = (&self.nodes[id], self.names[id].clone());
        let [address, enable, write_address, writes, data] =
            [0, 1, 2, 3, 4].map(|at| self.signal(&node.inputs[at]));
        let array = self.scope.claim(&format!("{}_ram", node.name));
        let attributes = attribute_list(ram_style(self.target, storage));
        let edge = format!("always @(posedge {})", self.clock);
        self.text
            .line(0, &format!("{attributes}reg {}{array} [0:{}];", range(node.width), words - 1));
        self.text.line(0, &format!("{edge} if ({writes}) {array}[{write_address}] <= {data};"));
        self.text.line(0, &format!("{edge} if ({enable}) {word} <= {array}[{address}];"));
    }

    /// Writes the branches that reset or clear a `group` of registers with the controls of `node`.
    /// Returns what stands before the `begin` of the branch that loads them.
    fn open_block(&mut self, node: &Node, group: &[NodeId]) -> String {
        // A register's operands are [next, enable, clear, reset], and some lack the last two.
        let (mut events, mut conditions) = (format!("posedge {}", self.clock), Vec::new());
        if let Op::AsyncRegister { active_low } = node.op {
            let reset = self.signal(&node.inputs[3]);
            let (edge, not) = if active_low { ("negedge", "!") } else { ("posedge", "") };
            events += &format!(" or {edge} {reset}");
            conditions.push(format!("{not}{reset}"));
        }
        conditions.extend(node.clear().map(|clear| self.signal(clear)));
        let attribute = if node.op == Op::KeptRegister { "(* keep *) " } else { "" };
        let mut opening = format!("{attribute}always @({events})");
        for condition in conditions {
            self.text.line(0, &format!("{opening} if ({condition}) begin"));
            for &id in group {
                let zero = literal(&BigUint::ZERO, self.nodes[id].width);
                self.text.line(1, &format!("{} <= {zero};", self.names[id]));
            }
            opening = "end else".to_owned();
        }
        if let Some(enable) = node.enable() {
            opening += &format!(" if ({})", self.signal(enable));
        }
        opening
    }

    /// Returns `signal` as a concatenation of constants, slices and repeated bits.
    fn signal(&mut self, signal: &[Bit]) -> String {
        let part = |run| match run {
            Run::Constant { value, width } => literal(&value, width),
            Run::Slice { node, low, width } => self.slice(node, low, width),
            Run::Repeat { node, index, width } => {
                format!("{{{width}{{{}}}}}", self.slice(node, index, 1))
            }
        };
        concatenation(&runs(signal).into_iter().rev().map(part).collect_vec())
    }

    /// Returns `width` bits of a node from bit `low`, or its expression if it is inlined. It also
    /// marks those bits as read.
    fn slice(&mut self, id: NodeId, low: u32, width: u32) -> String {
        self.read[id][low as usize..][..width as usize].fill(true);
        let (name, numbering) = (&self.names[id], &self.numbering[id]);
        let low = low + numbering.base();
        match width {
            _ if name.is_empty() && self.nodes[id].op == Op::Not => self.expression(id),
            _ if name.is_empty() => format!("({})", self.expression(id)),
            1 if !numbering.is_scalar() => format!("{name}[{low}]"),
            _ if width == self.nodes[id].width => name.clone(),
            _ => format!("{name}[{}:{low}]", low + width - 1),
        }
    }

    /// Feeds every bit that nothing reads into a wire named `unused`. Lint tools take that name as
    /// a sign that the bits are dropped on purpose.
    fn sink_unread_bits(&mut self) {
        let bits = self.nodes.iter().enumerate().flat_map(|(id, node)| whole(id, node.width));
        let unread = bits
            .zip(self.read.concat())
            .filter_map(|(bit, is_read)| (!is_read).then_some(bit))
            .collect_vec();
        let is_clocked = self.nodes.iter().any(|node| node.op.is_clocked());
        let mut parts = vec!["1'b0".to_owned()];
        parts.extend((!is_clocked).then(|| self.clock.to_owned()));
        for run in runs(&unread) {
            if let Run::Slice { node, low, width } = run {
                parts.push(self.slice(node, low, width));
            }
        }
        if parts.len() > 1 {
            self.text.blank();
            self.text.comment(0, "Dropped on purpose.");
            self.text.line(0, &format!("wire unused = &{};", concatenation(&parts)));
        }
    }
}

/// The inverse of an operand, which must be a name, a bracketed expression or the inverse of one.
fn inverse(operand: &str) -> String {
    operand.strip_prefix('~').map_or_else(|| format!("~{operand}"), str::to_owned)
}

/// Returns a one-bit multiplexer's expression. It is written as a gate if an input is constant.
fn one_bit_choice(inputs: &[Signal], operands: &[String]) -> String {
    let (select, high, low) = (&operands[0], &operands[1], &operands[2]);
    match (inputs[1][0], inputs[2][0]) {
        (Bit::One, Bit::Zero) => select.clone(),
        (Bit::Zero, Bit::One) => inverse(select),
        (Bit::One, _) => format!("{select} | {low}"),
        (Bit::Zero, _) => format!("{} & {low}", inverse(select)),
        (_, Bit::One) => format!("{} | {high}", inverse(select)),
        (_, Bit::Zero) => format!("{select} & {high}"),
        _ => format!("{select} ? {high} : {low}"),
    }
}
