//! Defines `Untimed`, which is a unit's arithmetic and proofs before any registers are added. This
//! file builds one for constant results and for processors' instructions. The other kinds of unit
//! have their constructors in files of their own.

use super::{Evidence, Proof};
use crate::datapath::Saturated;
use crate::datapath::instruction::{EstimateTable, Instructions};
use crate::datapath::method::Algorithm;
use crate::datapath::shell::{Assembled, Datapath, assemble};
use crate::ir::Graph;
use crate::spec::Options;
use itertools::{Itertools, iproduct};
use std::sync::Arc;

/// A unit's arithmetic, as a graph with no registers, and its proofs.
#[derive(Clone)]
pub struct Untimed {
    pub function: Graph,
    pub proofs: Vec<Proof>,
    /// The bits of the constants that locate its tables' segments, where those differ in length.
    pub segment_map_bits: u64,
    /// The shortest pipeline stage that any of its algorithms prefers, as a multiple of the
    /// target's default clock period.
    pub stage_length: f64,
}

/// Assembles a datapath that needs no proof, or that the planner has already proved.
pub fn assembled<D: Datapath>(options: &Options, datapath: &D) -> Assembled<D::Proved> {
    assemble(options, &options.formats, datapath).expect("the planner has proved the datapath")
}

impl Untimed {
    pub fn new(function: Graph, proofs: Vec<Proof>) -> Self {
        Self { function, proofs, segment_map_bits: 0, stage_length: 1.0 }
    }

    /// Sets `segment_map_bits` and `stage_length` from the algorithms in use. A shared table counts
    /// once.
    pub fn with_algorithms<'a>(self, all: impl Iterator<Item = &'a dyn Algorithm> + Clone) -> Self {
        let tables = all.clone().filter_map(|algorithm| algorithm.table()?.fitted());
        let tables = tables.unique_by(|table| Arc::as_ptr(table));
        let segment_map_bits = tables.map(|table| table.segment_map_bits()).sum();
        let stage_length = all.map(Algorithm::stage_length).reduce(f64::min);
        Self { segment_map_bits, stage_length: stage_length.unwrap_or(self.stage_length), ..self }
    }

    /// Builds a unit whose every result saturates, so that its output is constant.
    pub fn saturated(options: &Options, datapath: &Saturated) -> Self {
        let proofs = iproduct!(&options.formats, &options.ops).map(|(&format, &op)| {
            let conclusion = format!(
                "Every exact result is at one end of {} or beyond it. An `--out-format` with a sign \
                 and integer bits has room for the results.",
                options.result_format(format)
            );
            let summary = "none; every result saturates, so y is constant".to_owned();
            Proof {
                constant: true,
                relative_error_bound: options.accuracy.relative_error(),
                monotonic: true,
                ..Proof::new((op, format), Evidence::Saturation, summary, conclusion)
            }
        });
        Self::new(assembled(options, datapath).function, proofs.collect())
    }

    /// Builds a processor's instructions. An estimate's error is computed from its table. A fused
    /// step's error is taken from its specification, and is not checked.
    pub fn instructions(options: &Options) -> Self {
        let proofs = iproduct!(&options.formats, &options.ops).map(|(&format, &op)| {
            let proof = |evidence, summary, conclusion| {
                Proof::new((op, format), evidence, summary, conclusion)
            };
            let Some(table) = EstimateTable::of(op) else {
                let summary = "the exact product and the constant, added and rounded once";
                let conclusion = "By design the sum is exact, unless one term is so far below the \
                    other that only its sign can affect the rounding. Generating does not check this.";
                return Proof {
                    error_bound_ulp: options.rounding.error_bound_ulp(),
                    ..proof(Evidence::Specification, summary.into(), conclusion.into())
                };
            };
            Proof {
                error_bound_ulp: table.error_ulp(format),
                relative_error_bound: Some(table.relative_error()),
                monotonic: table.is_monotonic(),
                ..proof(Evidence::ExactArithmetic, table.summary(), table.conclusion())
            }
        });
        Self::new(assembled(options, &Instructions).function, proofs.collect())
    }
}
