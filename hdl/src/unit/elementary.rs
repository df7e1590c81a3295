//! Builds the untimed graph of a unit of elementary functions, such as exp, log and sin. It has the
//! planner choose the tables, assembles the datapath around them, and writes a proof for each
//! format and operation from the error bounds that building derived.

use super::{Evidence, Proof, Untimed, assembled};
use crate::datapath::elementary::{Elementary, Interpolated};
use crate::plan::plan_tables;
use crate::spec::{Options, Refusal};
use itertools::iproduct;

impl Untimed {
    pub fn elementary(options: &Options, unit: &Elementary) -> Result<Self, Refusal> {
        let tables = plan_tables(options, unit)?;
        let built = assembled(options, &Interpolated(unit, &tables));
        let cases = iproduct!(&unit.specs.formats, options.ops.iter().zip(&built.proved));
        let proofs = cases.map(|(spec, (&op, (derived, summary, conclusion)))| {
            Proof::new(
                (op, spec.format),
                Evidence::ExactArithmetic,
                summary.clone(),
                conclusion.clone(),
            )
            .within(&unit.specs.narrowed_error(&derived.error, spec), spec, options.accuracy)
            .derived_as(derived, &built.unpruned, options)
        });
        let segment_map_bits = tables.iter().map(|table| table.segment_map_bits()).sum();
        Ok(Self { segment_map_bits, ..Self::new(built.function, proofs.collect()) })
    }
}
