//! Cuts the logic in front of a shared unit's operand latches into stages, for a clock at which it
//! does not fit one cycle.
//!
//! The logic is that of `latch`. One pipeline takes the operands from the ports and classes them.
//! Each latch has another, which shifts a subnormal by one stride. Their registers load in every
//! cycle, and tokens beside them say when a latch takes what they give.

use super::latch::{LatchShape, LatchUpdate, LatchedOperand, port_operands};
use crate::arch::handshake::with_muxes_on;
use crate::arch::section::Section;
use crate::build::{Circuit, Wire, any_of, asked_formats};
use crate::spec::{Options, Role, Signature};
use crate::target::Device;
use itertools::Itertools;

/// A pipeline that gives a [`LatchUpdate`] for each of some latches.
pub struct UpdatePipeline(Section);

pub struct LatchStages {
    /// From the ports to all latches.
    pub load: UpdatePipeline,
    /// From each latch to itself.
    pub shifts: Vec<UpdatePipeline>,
}

impl LatchStages {
    /// Cuts the logic of the latches that have these `shapes` into stages of at most `period_ns`.
    pub fn new(options: &Options, shapes: &[LatchShape], device: &Device, period_ns: f64) -> Self {
        let (circuit, signature) = (Circuit::new(device.clone()), Signature::of_function(options));
        let port = |role: Role| Some(circuit.input(role.name(), signature.find(role)?.width));
        let [a, b, op, fmt] = [Role::A, Role::B, Role::Op, Role::Fmt].map(port);
        let formats = asked_formats(&circuit, fmt, options.formats.len());
        for (shape, bits) in shapes.iter().zip(port_operands(options, [a, b, op], &formats)) {
            output(shape, shape.loaded(bits, &formats));
        }
        let shift = |shape: &LatchShape| {
            let circuit = Circuit::new(device.clone());
            output(shape, shape.shifted(shape.operand(|name, width| circuit.input(name, width))));
            UpdatePipeline::new(circuit, period_ns)
        };
        let shifts = shapes.iter().map(shift).collect();
        Self { load: UpdatePipeline::new(circuit, period_ns), shifts }
    }
}

/// Makes an update the next four outputs of its circuit.
fn output(shape: &LatchShape, LatchUpdate { operand, flag }: LatchUpdate<'_>) {
    let fields = shape.field_names().into_iter().zip(operand.fields());
    for (name, wire) in fields.chain([(format!("{}_flag", shape.port), flag)]) {
        flag.circuit.output(&format!("next_{name}"), wire);
    }
}

impl UpdatePipeline {
    fn new(circuit: Circuit, period_ns: f64) -> Self {
        let device = circuit.device.clone();
        let graph = circuit.finish().pruned();
        // Leave time for the multiplexer in front of the latch. The flag passes more gates, which
        // take as long as a second one.
        let flags = graph.outputs.iter().positions(|port| port.signal.len() == 1);
        let timed = with_muxes_on(&graph, (0..graph.outputs.len()).chain(flags));
        Self(Section::timed_as(graph, timed, &device).staged(&device, period_ns))
    }

    /// The clock edges between its inputs and its updates.
    pub fn cycles(&self) -> u32 {
        self.0.cuts()
    }

    /// Builds the pipeline, which reads its inputs in `cycle`.
    pub fn build<'g>(
        &self,
        input: impl Fn(&str) -> Wire<'g>,
        cycle: u32,
        enable: Wire<'g>,
    ) -> Vec<LatchUpdate<'g>> {
        let outputs = self.0.build_from(input, cycle, enable).into_iter().map(|(_, wire)| wire);
        let update = |(class, exponent, fraction, flag)| LatchUpdate {
            operand: LatchedOperand { class, exponent, fraction },
            flag,
        };
        outputs.tuples().map(update).collect()
    }

    /// Returns a bit that is set whenever the pipeline gives the next shift of a latch that
    /// `is_subnormal`. The latch holds still until then, and the next shift begins a cycle later.
    pub fn ends_shift<'g>(
        &self,
        is_subnormal: Wire<'g>,
        name: &str,
        [enable, clear]: [Wire<'g>; 2],
    ) -> Wire<'g> {
        let circuit = enable.circuit;
        if self.cycles() == 0 || is_subnormal.is_never() {
            return is_subnormal;
        }
        let tokens = circuit.register(self.cycles());
        tokens.described(name, "bit i: a shift began i + 1 cycles ago");
        let begins = is_subnormal & !any_of(circuit, [tokens]);
        circuit.drive(tokens, tokens.concat(begins).resized(self.cycles()), enable, clear);
        tokens.msb()
    }
}
