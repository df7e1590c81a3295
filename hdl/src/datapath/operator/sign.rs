//! The negation and absolute value operators of a formula. They invert or clear the sign, pass the
//! exponent and the significand through, and add no error.

use super::context::{Context, Operator};
use crate::bound::Unproved;
use crate::datapath::real::{Class, Real};
use crate::datapath::shell::{Domain, RangeRule};
use crate::spec::{Builtin, Exponents, Tree};
use quorad_tables::Interval;

pub enum Sign {
    Negated,
    Absolute,
}

impl Operator for Sign {
    fn spelling(&self) -> (&'static str, &'static str) {
        match self {
            Self::Negated => ("neg", "-p"),
            Self::Absolute => ("abs", "abs(p)"),
        }
    }

    fn operands<'t>(&self, tree: &'t Tree) -> Option<Vec<&'t Tree>> {
        match (self, tree) {
            (Self::Negated, Tree::Negation(operand)) => Some(vec![operand]),
            (Self::Negated, _) => None,
            (Self::Absolute, _) => tree.argument_of(Builtin::Abs),
        }
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn propagate(&self, error_factors: &[Interval]) -> Interval {
        error_factors[0].clone()
    }

    fn build<'g>(
        &self,
        operands: &[Real<'g>],
        _: &mut Context<'_, 'g>,
    ) -> Result<Real<'g>, Unproved> {
        let Real { class, exponent, bias, significand, .. } = operands[0].clone();
        // Negation inverts the sign, and the absolute value masks it to zero.
        let sign = !class.sign & class.sign.circuit.flag(matches!(self, Self::Negated));
        Ok(Real::new(Class { sign, ..class }, (exponent, bias), significand))
    }
}

impl RangeRule for Sign {
    fn carries(&self, _: &Domain) -> bool {
        false
    }

    fn exponents(&self, domain: &Domain, _carries: bool) -> Exponents {
        domain.operand
    }
}
