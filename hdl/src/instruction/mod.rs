//! Processors' instructions, bit for bit: an estimate is one table, and a step one fused product.

mod estimate;
mod step;

use crate::graph::{Circuit, Graph, Wire};
use crate::options::{Options, Rounding};
use crate::unit::ending::Ending;
use crate::unit::operation::Answer;
use crate::unit::pack::pack;
use crate::{Device, Evidence, Format, Proof};
use estimate::Estimate;

/// One instruction, untimed.
pub struct Instruction {
    pub function: Graph,
    /// From the exact value that it estimates or rounds.
    pub error_bound_ulp: f64,
    /// Of an estimate.
    pub relative_error_bound: Option<f64>,
    pub proof: Proof,
}

impl Instruction {
    /// The one that valid `options` name.
    pub fn new(options: &Options) -> Self {
        let (op, format) = (options.ops[0], options.formats[0]);
        let Format::Float(float) = format else { unreachable!("instructions take IEEE formats") };
        let (ending, circuit) =
            (Ending::new(options, format), Circuit::new(Device::for_options(options)));
        let a = circuit.input("a", format.width());
        let b = if op.is_binary() { circuit.input("b", format.width()) } else { a };
        let mode = match options.rounding {
            Rounding::Dynamic => circuit.input("rm", 3),
            Rounding::Static(mode) => circuit.constant(mode as u8, 3),
        };
        let proof = |summary, evidence, conclusion, monotonic| Proof {
            op,
            format,
            summary,
            evidence,
            constant: false,
            steps: Vec::new(),
            conclusion,
            monotonic,
            saving: None,
            claim: None,
            taps: None,
        };
        let (error_bound_ulp, relative_error_bound, proof) = if let Some(table) = Estimate::of(op) {
            finish(&table.answer(a, float), mode, &ending, options);
            let proof = proof(
                table.summary(),
                Evidence::ExactArithmetic,
                table.conclusion(),
                table.is_monotonic(),
            );
            (table.error_bound_ulp(float), Some(table.relative_error_bound()), proof)
        } else {
            finish(&step::answer(op, [a, b], mode, float, &ending), mode, &ending, options);
            let proof = proof(
                step::SUMMARY.to_owned(),
                Evidence::Specification,
                step::CONCLUSION.to_owned(),
                false,
            );
            (options.rounding.error_bound_ulp(), None, proof)
        };
        Self { function: circuit.finish().pruned(), error_bound_ulp, relative_error_bound, proof }
    }
}

fn finish<'g>(answer: &Answer<'g>, mode: Wire<'g>, ending: &Ending, options: &Options) {
    let packed = pack(answer, Some(mode), ending);
    mode.circuit.output("y", packed.y);
    if options.has_flags() {
        mode.circuit.output("flags", packed.flags);
    }
}
