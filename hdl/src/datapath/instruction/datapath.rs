//! Builds the datapath of a processor's instruction. An estimate reads a table, and a Newton step
//! is one fused multiply and subtract. Either gives an unrounded number, which the shell rounds and
//! packs.

use super::estimate::EstimateTable;
use super::step::FusedStep;
use crate::bound::Unproved;
use crate::datapath::shell::{Datapath, Packed, RoundingSpecs, Shell};
use crate::spec::{Format, Instruction, Operation};

impl Datapath for Instruction {
    type Proved = ();

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, ()), Unproved> {
        let Format::Float(float) = shell.options.formats[0] else {
            unreachable!("instructions take IEEE formats")
        };
        let (result, specs) = match *self {
            Self::Estimate(op) => {
                let table = EstimateTable::of(op);
                let result = table.result(&shell.names[0], shell.operands[0], float);
                (result, RoundingSpecs::new(shell.options, &[&table]))
            }
            Self::Step(op) => {
                let step = FusedStep { op, float };
                let specs = RoundingSpecs::new(shell.options, &[&step]);
                let mode = shell.mode.expect("an instruction is correctly rounded");
                (step.result(&shell.unpack(&specs), mode, &specs.core), specs)
            }
        };
        Ok((shell.round(&specs, vec![(shell.asks(Operation::Instruction(*self)), result)]), ()))
    }
}
