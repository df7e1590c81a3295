//! Turns a parsed formula into a tree of the operators that can be built in hardware. Walking that
//! tree gives the range of the result's exponent and a bound on its error, before anything is
//! built.

use crate::datapath::operator::{OPERATORS, Operator};
use crate::datapath::shell::{Domain, RangeRule};
use crate::spec::{Exponents, Tree};
use itertools::Itertools;
use quorad_tables::{Dyadic, Interval};

/// A formula in which every node is an input or an operator.
pub enum Composition {
    Input(usize),
    Apply(&'static dyn Operator, Vec<Composition>),
}

impl Composition {
    /// Returns `None` if some part of `tree` has no operator.
    pub fn new(tree: &Tree) -> Option<Self> {
        if let Tree::Input(position) = tree {
            return Some(Self::Input(*position));
        }
        let (operator, operands) =
            OPERATORS.iter().find_map(|&operator| Some((operator, operator.operands(tree)?)))?;
        Some(Self::Apply(operator, operands.into_iter().map(Self::new).collect::<Option<_>>()?))
    }

    pub fn operator_count(&self) -> usize {
        let Self::Apply(_, operands) = self else { return 0 };
        1 + operands.iter().map(Self::operator_count).sum::<usize>()
    }

    pub fn is_exact(&self) -> bool {
        let Self::Apply(operator, operands) = self else { return true };
        operator.is_exact() && operands.iter().all(Self::is_exact)
    }

    /// Returns the possible ratios of the result to the exact one, if each inexact operator is
    /// within one ulp at its [`kept_bits`].
    pub fn promised_factor(&self, bits: u32) -> Interval {
        let Self::Apply(operator, operands) = self else { return Interval::one() };
        let factors = operands.iter().map(|operand| operand.promised_factor(bits)).collect_vec();
        // An exact operator adds no error, so its `ulp` is zero.
        let ulp = Dyadic::new(u8::from(!operator.is_exact()), -(kept_bits(*operator, bits) as i32));
        operator.propagate(&factors) * Interval::one().widened(&ulp)
    }
}

/// Returns the fraction bits that `operator` keeps when `bits` are asked for. An operator that is
/// not a quotient or a root keeps one more, which is cheap because no table has to grow for it.
pub fn kept_bits(operator: &dyn Operator, bits: u32) -> u32 {
    bits + u32::from(operator.core().is_none())
}

impl RangeRule for Composition {
    /// Carries the inputs' exponents up the tree. Every operator is assumed to be able to carry.
    fn exponents(&self, domain: &Domain, _: bool) -> Exponents {
        let Self::Apply(operator, operands) = self else { return domain.operand };
        let ranges = operands.iter().map(|operand| operand.exponents(domain, true)).collect_vec();
        let inner = Domain { dividend: ranges[0], operand: ranges[ranges.len() - 1], ..*domain };
        // Rounding or an added offset may carry a significand into the next binade, so `high`
        // grows by 1.
        let Exponents { low, high } = operator.exponents(&inner, true);
        Exponents { low, high: high + 1 }
    }
}
