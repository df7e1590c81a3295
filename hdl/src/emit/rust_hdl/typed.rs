//! Wraps units and multipliers as blocks with rust-hdl's typed signals, so that a design can use
//! them in a `#[derive(LogicBlock)]`.
//!
//! A block has a field for each port that it could have. Each update copies the input fields into a
//! `Machine`, which simulates the netlist, and copies the machine's outputs back.

use super::fields::BlockFields;
use super::graph_block::wrapper;
use crate::emit::verilog::module_body;
use crate::ir::{Graph, Layout, Machine, Port, WORD_BITS};
use crate::spec::{Error, Target};
use crate::target::with_rams_filled;
use crate::unit::{PipelinedMultiplier, Unit};
use rust_hdl::prelude::{
    Atom, AtomKind, Bit, Bits, Block, Clock, In, Logic, Out, Probe, Signal, Verilog,
};
use std::ops::Range;

/// Declares a block with a field for each port, which runs the netlist whose ports have those
/// names.
macro_rules! typed_block {
    (
        $(#[$doc:meta])*
        $block:ident<$($width:ident $(= $default:tt)?),*> { $($port:ident: $signal:ty,)* }
    ) => {
        $(#[$doc])*
        pub struct $block<$(const $width: usize $(= $default)?),*> {
            pub clk: Signal<In, Clock>,
            $(pub $port: $signal,)*
            layout: Layout,
            machine: Machine,
            netlist: Graph,
            target: Target,
        }

        impl<$(const $width: usize),*> $block<$($width),*> {
            /// Builds the block without checking that its fields fit the netlist's ports.
            fn unchecked(netlist: &Graph, target: Target) -> Self {
                Self {
                    clk: Signal::default(),
                    $($port: Signal::default(),)*
                    layout: Layout::of(netlist),
                    machine: Machine::new(netlist),
                    netlist: netlist.clone(),
                    target,
                }
            }

            fn ports(&self) -> impl Iterator<Item = &Port> {
                self.layout.inputs.iter().chain(&self.layout.outputs)
            }

            fn field(&self, port: &Port) -> Option<&dyn Field> {
                match port.name.as_str() {
                    $(stringify!($port) => Some(&self.$port),)*
                    _ => None,
                }
            }

            /// Visits each field, with the words of its port. A port that the netlist lacks has
            /// none.
            fn for_each_field(&mut self, visit: impl Fn(&mut dyn Field, Range<usize>, &mut Machine)) {
                let port = |name| self.layout.input(name).or(self.layout.output(name));
                let words = |name| port(name).map_or(0..0, |port| port.words.clone());
                $(visit(&mut self.$port, words(stringify!($port)), &mut self.machine);)*
            }
        }

        impl<$(const $width: usize),*> Logic for $block<$($width),*> {
            fn update(&mut self) {
                self.for_each_field(|field, words, machine| field.send(words, machine));
                if self.clk.pos_edge() {
                    self.machine.clock_edge();
                }
                self.for_each_field(|field, words, machine| field.receive(words, machine));
            }

            fn connect(&mut self) {
                self.for_each_field(|field, words, _| {
                    if field.kind() == AtomKind::OutputParameter && !words.is_empty() {
                        field.connect();
                    }
                });
            }

            /// Returns the module's body. `top` is only a placeholder for its name: rust-hdl names
            /// the module after its place in the design, so no signal can clash with it.
            fn hdl(&self) -> Verilog {
                wrapper(module_body(&self.netlist, "top", "clk", self.target))
            }
        }

        impl<$(const $width: usize),*> Block for $block<$($width),*> {
            fn connect_all(&mut self) {
                self.connect();
            }

            fn update_all(&mut self) {
                self.update();
                self.clk.update_all();
                self.for_each_field(|field, _, _| field.update_all());
            }

            fn has_changed(&self) -> bool {
                self.clk.changed()
                    || self.ports().filter_map(|port| self.field(port)).any(Atom::changed)
            }

            fn accept(&self, name: &str, probe: &mut dyn Probe) {
                probe.visit_start_scope(name, self);
                probe.visit_atom("clk", &self.clk);
                for port in self.ports() {
                    if let Some(field) = self.field(port) {
                        probe.visit_atom(&port.name, field);
                    }
                }
                probe.visit_end_scope(name, self);
            }
        }
    };
}

typed_block! {
    /// A generated unit as a rust-hdl block. `A` is the width of `a` and `r`, `Y` of `y`, `TAG` of
    /// the tags, `FMT` of `fmt`, `OP` of `op`, `B` of `b` and `FLAGS` of `flags`. Each is the width
    /// of the whole port, with all its lanes.
    ///
    /// There is a field for every port that a unit can have. Those that this unit lacks are no part
    /// of the design: leave them unconnected.
    ///
    /// If each input of a formula is called `a`, `b`, `c` or `d`, it has the field of its name.
    /// Otherwise the inputs take the fields `a` to `h` in the order in which they first appear. The
    /// results take `y` and then `y1` to `y7`. `A` is the width of the widest input but `b`, and `Y`
    /// that of the widest result. A narrower port lies in the low bits of its field.
    UnitBlock<A, Y = A, TAG = 1, FMT = 1, OP = 2, B = A, FLAGS = 5> {
        rst: Signal<In, Bit>,
        rst_n: Signal<In, Bit>,
        ce: Signal<In, Bit>,
        flush: Signal<In, Bit>,
        in_valid: Signal<In, Bit>,
        in_ready: Signal<Out, Bit>,
        a: Signal<In, Bits<A>>,
        b: Signal<In, Bits<B>>,
        c: Signal<In, Bits<A>>,
        d: Signal<In, Bits<A>>,
        e: Signal<In, Bits<A>>,
        f: Signal<In, Bits<A>>,
        g: Signal<In, Bits<A>>,
        h: Signal<In, Bits<A>>,
        op: Signal<In, Bits<OP>>,
        fmt: Signal<In, Bits<FMT>>,
        rm: Signal<In, Bits<3>>,
        in_tag: Signal<In, Bits<TAG>>,
        out_valid: Signal<Out, Bit>,
        out_ready: Signal<In, Bit>,
        y: Signal<Out, Bits<Y>>,
        y1: Signal<Out, Bits<Y>>,
        y2: Signal<Out, Bits<Y>>,
        y3: Signal<Out, Bits<Y>>,
        y4: Signal<Out, Bits<Y>>,
        y5: Signal<Out, Bits<Y>>,
        y6: Signal<Out, Bits<Y>>,
        y7: Signal<Out, Bits<Y>>,
        r: Signal<Out, Bits<A>>,
        flags: Signal<Out, Bits<FLAGS>>,
        out_tag: Signal<Out, Bits<TAG>>,
    }
}

typed_block! {
    /// A pipelined unsigned multiplier as a rust-hdl block. `Y` is `A + B`. Leave `ce` unconnected
    /// unless the multiplier has a clock enable.
    MultiplierBlock<A, B, Y> {
        ce: Signal<In, Bit>,
        a: Signal<In, Bits<A>>,
        b: Signal<In, Bits<B>>,
        y: Signal<Out, Bits<Y>>,
    }
}

impl<
    const A: usize,
    const Y: usize,
    const TAG: usize,
    const FMT: usize,
    const OP: usize,
    const B: usize,
    const FLAGS: usize,
> UnitBlock<A, Y, TAG, FMT, OP, B, FLAGS>
{
    /// Fails if the type's widths are not the unit's, or if the unit has a port with no field.
    pub fn new(unit: &Unit) -> Result<Self, Error> {
        let fields = BlockFields::new(&unit.options);
        let netlist = fields.fitted(with_rams_filled(&unit.netlist));
        let block = Self::unchecked(&netlist, unit.options.target);
        // Check that each port has a field of its width.
        for port in block.ports() {
            let Some(field) = block.field(port) else {
                let message =
                    format!("a UnitBlock has no port {}; use --interface stream", port.name);
                return Err(Error::Invalid(message));
            };
            if field.bits() != port.width as usize {
                return Err(Error::Invalid(format!(
                    "port {} has {} bits, not {}; use {}",
                    port.name,
                    port.width,
                    field.bits(),
                    fields.block_type()
                )));
            }
        }
        Ok(block)
    }
}

impl<const A: usize, const B: usize, const Y: usize> MultiplierBlock<A, B, Y> {
    /// Fails if the type's widths are not the multiplier's.
    pub fn new(multiplier: &PipelinedMultiplier) -> Result<Self, Error> {
        let (a, b) = (multiplier.size.width as usize, multiplier.size.height as usize);
        if [A, B, Y] != [a, b, a + b] {
            return Err(Error::Invalid(format!(
                "the multiplier is {a}x{b}; use MultiplierBlock<{a}, {b}, {}>",
                a + b
            )));
        }
        Ok(Self::unchecked(&multiplier.netlist, multiplier.target))
    }
}

/// A typed signal, whose port has these `words` among the machine's inputs or outputs.
trait Field: Atom + Block {
    /// An input gives its value to the machine.
    fn send(&self, _words: Range<usize>, _machine: &mut Machine) {}

    /// An output takes its next value from the machine.
    fn receive(&mut self, _words: Range<usize>, _machine: &mut Machine) {}
}

impl Field for Signal<In, Bit> {
    fn send(&self, words: Range<usize>, machine: &mut Machine) {
        words.for_each(|word| machine.set(word, self.val().into()));
    }
}

impl Field for Signal<Out, Bit> {
    fn receive(&mut self, words: Range<usize>, machine: &mut Machine) {
        words.for_each(|word| self.next = machine.get(word) != 0);
    }
}

impl<const N: usize> Field for Signal<In, Bits<N>> {
    fn send(&self, words: Range<usize>, machine: &mut Machine) {
        let value = self.val();
        for (index, word) in words.enumerate() {
            let bits = positions(index, N).rev().map(|at| u32::from(value.get_bit(at)));
            machine.set(word, bits.fold(0, |high, bit| high << 1 | bit));
        }
    }
}

impl<const N: usize> Field for Signal<Out, Bits<N>> {
    fn receive(&mut self, words: Range<usize>, machine: &mut Machine) {
        for (index, value) in words.map(|word| machine.get(word)).enumerate() {
            for (bit, at) in positions(index, N).enumerate() {
                self.next = self.next.replace_bit(at, value >> bit & 1 == 1);
            }
        }
    }
}

/// The bits of a `width`-bit value that lie in its word `index`.
fn positions(index: usize, width: usize) -> Range<usize> {
    index * WORD_BITS as usize..width.min((index + 1) * WORD_BITS as usize)
}
