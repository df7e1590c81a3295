//! Prints a VHDL architecture. VHDL wants every declaration before the first statement, so the
//! signals, the tables and the statements are collected apart and joined at the end.

use super::expression::ExpressionPrinter;
use super::identifiers::scope;
use super::syntax::subtype;
use super::table::{declare_array, object_class};
use crate::emit::rtl::{
    Attributes, BitNumbering, Scope, SourceItem, heading, ram_style, rom_style, source_items,
};
use crate::emit::verilog::Text;
use crate::ir::{Graph, Node, NodeId, Op, Rom, Storage};
use crate::spec::Target;
use std::collections::{HashMap, HashSet};

/// Tells Vivado not to pack a register into a shift-register LUT.
const IN_FLIP_FLOPS: Attributes = &[("shreg_extract", "no")];

/// Returns the text of the architecture `rtl` of `entity`.
pub fn architecture(graph: &Graph, entity: &str, clock: &str, target: Target) -> String {
    let mut scope = scope(graph, entity, clock);
    let (names, numbering) = (scope.name_nodes(graph), BitNumbering::of_nodes(graph));
    let called = Default::default();
    let mut printer = ArchitecturePrinter {
        expressions: ExpressionPrinter {
            nodes: &graph.nodes,
            names: &names,
            numbering: &numbering,
            called,
        },
        clock,
        target,
        scope,
        attributes: DeclaredAttributes::default(),
        signals: Text::commenting_with("--"),
        tables: Text::commenting_with("--"),
        arrays: HashMap::new(),
        statements: Text::commenting_with("--"),
    };
    for item in source_items(graph) {
        match item {
            SourceItem::Stage(title) => {
                for text in [&mut printer.signals, &mut printer.statements] {
                    text.blank();
                    text.comment(1, &title);
                }
            }
            SourceItem::Declare(id) => printer.declare(id),
            SourceItem::Load(registers) => printer.load(&registers),
        }
    }
    // The tables and the helper functions follow the signals, and the outputs follow the logic.
    let ArchitecturePrinter { expressions, mut signals, tables, mut statements, .. } = printer;
    let tables = tables.finish();
    if !tables.is_empty() {
        signals.blank();
        signals.comment(1, &heading("Tables"));
        signals.verbatim(tables.trim_end());
    }
    statements.blank();
    for port in &graph.outputs {
        statements.line(1, &format!("{} <= {};", port.name, expressions.of_port(&port.signal)));
    }
    for definition in expressions.definitions() {
        signals.blank();
        signals.verbatim(definition);
    }
    let (signals, statements) = (signals.finish(), statements.finish());
    format!("architecture rtl of {entity} is\n{signals}begin\n{statements}end architecture rtl;\n")
}

struct ArchitecturePrinter<'g> {
    expressions: ExpressionPrinter<'g>,
    clock: &'g str,
    target: Target,
    scope: Scope,
    attributes: DeclaredAttributes,
    signals: Text,
    tables: Text,
    /// The array of each dual-port RAM that has been declared.
    arrays: HashMap<Storage, String>,
    statements: Text,
}

impl<'g> ArchitecturePrinter<'g> {
    fn node(&self, id: NodeId) -> &'g Node {
        &self.expressions.nodes[id]
    }

    fn name(&self, register: NodeId) -> &'g str {
        self.expressions.names[register].as_deref().expect("only gates are inlined")
    }

    /// Declares a node's signal, and drives it unless it is a register.
    fn declare(&mut self, id: NodeId) {
        let (node, numbering) = (self.node(id), &self.expressions.numbering[id]);
        let text = if node.op.is_clocked() { &mut self.signals } else { &mut self.statements };
        text.comment(1, &node.note);
        let Some(name) = &self.expressions.names[id] else { return };
        self.signals.comment(1, &numbering.note());
        // A `std_logic` has no range to show which bit of a wider value it keeps.
        if node.width == 1 && !numbering.is_scalar() {
            self.signals.comment(1, &format!("keeps [{}]", numbering.base()));
        }
        let subtype = subtype("unsigned", numbering.top(), numbering.base());
        self.signals.line(1, &format!("signal {name} : {subtype};"));
        let value = match &node.op {
            Op::KeptRegister => {
                return self.attributes.specify(&mut self.signals, "signal", name, IN_FLIP_FLOPS);
            }
            op if op.is_clocked() => return,
            Op::Rom(rom) => self.lookup(id, rom),
            _ => self.expressions.of_node(id),
        };
        self.statements.line(1, &format!("{name} <= {value};"));
    }

    /// Declares a node's table, and returns the word that it reads.
    fn lookup(&mut self, id: NodeId, rom: &Rom) -> String {
        let (node, word) = (self.node(id), self.name(id));
        if let Some(name) = self.arrays.get(&rom.storage) {
            return self.expressions.of_table(name, &node.inputs[0]);
        }
        let [name, type_name] =
            ["rom", "rom_type"].map(|part| self.scope.claim(&format!("{word}_{part}")));
        declare_array(&mut self.tables, rom, node.width, &name, &type_name);
        if let Storage::DualPort(_) = rom.storage {
            self.arrays.insert(rom.storage, name.clone());
        }
        // A table with no register cannot be a block RAM. The attributes go on both the table and
        // the word that is read from it, since tools differ in where they look.
        let storage = if node.op.is_clocked() { rom.storage } else { Storage::Logic };
        let attributes = rom_style(self.target, storage);
        self.attributes.specify(&mut self.tables, object_class(rom), &name, attributes);
        self.attributes.specify(&mut self.tables, "signal", word, attributes);
        self.expressions.of_table(&name, &node.inputs[0])
    }

    /// Declares the array of a RAM, and writes the process that stores and reads its words.
    fn memory(&mut self, id: NodeId, words: u32, storage: Storage) {
        let (Node { name, inputs, width, .. }, word) = (self.node(id), self.name(id));
        let [array, type_name] =
            ["ram", "ram_type"].map(|part| self.scope.claim(&format!("{name}_{part}")));
        let element = subtype("unsigned", width - 1, 0);
        self.signals
            .line(1, &format!("type {type_name} is array ({} downto 0) of {element};", words - 1));
        self.signals.line(1, &format!("signal {array} : {type_name};"));
        self.attributes.specify(
            &mut self.signals,
            "signal",
            &array,
            ram_style(self.target, storage),
        );

        let Self { expressions, clock, statements: text, .. } = self;
        let [read, written] = [0, 2].map(|at| expressions.of_table(&array, &inputs[at]));
        let store = format!("{written} <= {};", expressions.of_signal(&inputs[4]));
        text.line(1, &format!("process ({clock})"));
        text.line(1, "begin");
        text.line(2, &format!("if rising_edge({clock}) then"));
        for (condition, assignment) in [(3, store), (1, format!("{word} <= {read};"))] {
            text.line(3, &format!("if {} then", expressions.is(&inputs[condition], true)));
            text.line(4, &assignment);
            text.line(3, "end if;");
        }
        text.line(2, "end if;");
        text.line(1, "end process;");
    }

    /// Writes the process that loads these registers.
    fn load(&mut self, registers: &[NodeId]) {
        // They all have the controls of the first, whose operands are [next, enable, clear, reset].
        let first @ Node { op, inputs, .. } = self.node(registers[0]);
        if let Op::Ram { words, storage } = *op {
            return self.memory(registers[0], words, storage);
        }
        let (mut loads, mut zeros) = (Vec::new(), Vec::new());
        for &id in registers {
            let (node, name) = (self.node(id), self.name(id));
            let next = match &node.op {
                Op::RomRegister(rom) => self.lookup(id, rom),
                _ => self.expressions.of_signal(&node.inputs[0]),
            };
            let zero = if node.width == 1 { "'0'" } else { "(others => '0')" };
            loads.push(format!("{name} <= {next};"));
            zeros.push(format!("{name} <= {zero};"));
        }
        let Self { expressions, clock, statements: text, .. } = self;
        let mut branch = |depth, opening: &str, assignments: &[String]| {
            text.line(depth, opening);
            assignments.iter().for_each(|assignment| text.line(depth + 1, assignment));
        };
        // An asynchronous reset is tested before the clock edge.
        let edge = if let Op::AsyncRegister { active_low } = op {
            branch(1, &format!("process ({clock}, {})", expressions.of_signal(&inputs[3])), &[]);
            branch(1, "begin", &[]);
            branch(2, &format!("if {} then", expressions.is(&inputs[3], !active_low)), &zeros);
            format!("elsif rising_edge({clock}) then")
        } else {
            branch(1, &format!("process ({clock})"), &[]);
            branch(1, "begin", &[]);
            format!("if rising_edge({clock}) then")
        };
        // On the edge, a clear comes before an enable. `opening` begins the branch that loads.
        let [clear, enable] =
            [first.clear(), first.enable()].map(|bit| Some(expressions.is(bit?, true)));
        let opening = match (&clear, enable) {
            (None, None) => None,
            (None, Some(enable)) => Some(format!("if {enable} then")),
            (Some(_), None) => Some("else".to_owned()),
            (Some(_), Some(enable)) => Some(format!("elsif {enable} then")),
        };
        branch(2, &edge, if opening.is_none() { &loads } else { &[] });
        if let Some(clear) = clear {
            branch(3, &format!("if {clear} then"), &zeros);
        }
        if let Some(opening) = opening {
            branch(3, &opening, &loads);
            text.line(3, "end if;");
        }
        text.line(2, "end if;");
        text.line(1, "end process;");
    }
}

/// The attributes that have been declared so far. They tell a synthesis tool how to build a signal
/// or a constant.
#[derive(Default)]
struct DeclaredAttributes(HashSet<&'static str>);

impl DeclaredAttributes {
    /// Gives attributes to `object`, whose `class` is `signal` or `constant`, and declares any
    /// attribute that is new.
    fn specify(&mut self, text: &mut Text, class: &str, object: &str, attributes: Attributes) {
        for (name, value) in attributes {
            if self.0.insert(name) {
                text.line(1, &format!("attribute {name} : string;"));
            }
            text.line(1, &format!("attribute {name} of {object} : {class} is \"{value}\";"));
        }
    }
}
