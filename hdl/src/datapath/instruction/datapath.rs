//! Builds the datapath of a processor's instructions. An estimate reads a table, and a Newton step
//! is one fused multiply and subtract. Either gives an unrounded number, which the shell rounds and
//! packs. All formats share that one table or multiplier.

use super::estimate::{EstimateTable, estimates};
use super::step::FusedStep;
use crate::bound::Unproved;
use crate::datapath::shell::{Datapath, Packed, RangeRule, RoundingSpecs, Shell};
use crate::spec::{Format, Instruction};
use itertools::Itertools;

/// The datapath of a unit whose operations are instructions: one step, or one or two estimates.
pub struct Instructions;

impl Datapath for Instructions {
    type Proved = ();

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, ()), Unproved> {
        let options = shell.options;
        let (specs, results) = if let Some(Instruction::Step(op)) = options.ops[0].instruction() {
            let widest = options.formats.iter().max_by_key(|format| format.width());
            let Some(&Format::Float(float)) = widest else {
                unreachable!("instructions take IEEE formats")
            };
            let step = FusedStep { op, float };
            let specs = RoundingSpecs::new(options, &[&step]);
            let mode = shell.mode.expect("an instruction is correctly rounded");
            let result = step.result(&shell.unpack(&specs), mode, &specs.core);
            (specs, vec![result])
        } else {
            let tables = options.ops.iter().filter_map(|&op| EstimateTable::of(op)).collect_vec();
            let rules = tables.iter().map(|table| table as &dyn RangeRule).collect_vec();
            let specs = RoundingSpecs::new(options, &rules);
            let results = estimates(shell, &specs, &tables);
            (specs, results)
        };
        let asked = options.ops.iter().map(|&op| shell.asks(op));
        Ok((shell.round(&specs, asked.zip_eq(results).collect()), ()))
    }
}
