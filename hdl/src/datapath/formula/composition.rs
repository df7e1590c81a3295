//! Holds one operation's formula on one format, once it has been lowered to operators and its error
//! has been shared out.

use super::allocation::Allocation;
use super::dataflow::Vertex;
use super::result::ResultPort;
use crate::datapath::analysis::{Extended, ValueSet};
use crate::spec::{Format, Formula, Options, Statement, Subnormals};
use itertools::Itertools;
use std::rc::Rc;

/// A formula as operators, with the demand on each. The first vertices are the inputs.
pub struct Composition {
    pub format: Format,
    pub formula: Formula,
    pub vertices: Vec<Rc<Vertex>>,
    /// A vertex that no result needs has no allocation.
    pub allocations: Vec<Option<Allocation>>,
    /// The vertex of each statement, and the port of each result.
    pub statements: Vec<usize>,
    pub ports: Vec<ResultPort>,
    /// The bound rests on a search over the operands.
    pub is_searched: bool,
}

impl Composition {
    /// The vertices that are built, each with its allocation.
    pub fn steps(&self) -> impl Iterator<Item = (usize, &Vertex, &Allocation)> {
        let all = self.vertices.iter().zip(&self.allocations).enumerate();
        all.filter_map(|(id, (vertex, allocation))| Some((id, &**vertex, allocation.as_ref()?)))
    }

    /// The vertex of each result.
    pub fn results(&self) -> impl Iterator<Item = (&Statement, usize)> {
        let statements = self.formula.statements().iter().zip(self.statements.iter().copied());
        statements.filter(|(statement, _)| statement.is_result)
    }

    /// Says of each vertex whether it is a part of a fused sum.
    pub fn parts_of_fused_sums(&self) -> Vec<bool> {
        let mut is_part = vec![false; self.vertices.len()];
        self.results()
            .zip(&self.ports)
            .for_each(|((_, id), port)| is_part[id] |= port.is_fused_sum);
        for (id, vertex) in self.vertices.iter().enumerate().rev() {
            vertex.operands.iter().for_each(|&operand| is_part[operand] |= is_part[id]);
        }
        is_part
    }

    /// Whether a subnormal may go from an input to a result as it is stored, with no shift either way.
    /// That holds in a formula that only selects, such as `relu`, `max` or `convert`, if all its ports are
    /// floats with the same least exponent.
    pub fn passes_subnormals(&self, options: &Options) -> bool {
        let inputs =
            (0..self.formula.inputs().len()).map(|at| options.operand_format(at, self.format));
        let formats = inputs.chain(self.ports.iter().map(|port| port.format));
        let least_exponents = formats.map(|format| match format {
            Format::Float(float) => Some(float.min_exponent()),
            Format::Fixed(_) => None,
        });
        let Ok(Some(least_exponent)) = { least_exponents }.all_equal_value() else { return false };
        // A value that is always below the normal range, such as a tiny constant, would be built at its
        // true weight, and could not be compared with a subnormal that is passed on.
        let can_be_normal = |values: &ValueSet| {
            !values.has_ordinary() || values.greatest() >= Extended::pow2(least_exponent)
        };
        options.subnormals == Subnormals::Keep
            && self.steps().all(|(_, x, _)| x.operator.only_selects() && can_be_normal(&x.values))
    }

    /// A rough measure of its size, in which each operator counts by the square of its bits.
    pub fn cost(&self) -> f64 {
        let cost = |(_, vertex, allocation): (_, &Vertex, &Allocation)| {
            let exact = vertex.values.digits.map(|digits| digits.count);
            let bits = allocation.demand.error.bits().or(exact).unwrap_or(0);
            vertex.operator.effort() * f64::from(bits).powi(2)
        };
        self.steps().map(cost).sum()
    }
}
