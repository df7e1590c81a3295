//! Builds the reciprocal and the roots from one table each, in a unit that has elementary functions
//! too.
//!
//! The significand is the table's operand with no reduction, so the table's error is the only one.
//! The exponent is negated for an inverse, and halved for a root.

use super::argument::Argument;
use super::reduced::{Reduced, Reducible, TableSpec};
use crate::bound::Derivation;
use crate::datapath::method::Power;
use crate::datapath::real::{Class, Faithful};
use crate::spec::Exponents;
use quorad_tables::{Interval, Kernel};

impl Reducible for Power {
    fn kernel(&self) -> Kernel {
        Power::kernel(*self).expect("it has one operand")
    }

    fn exponents(&self, Exponents { low, high }: Exponents, _: i32) -> Exponents {
        let (low, high) = if self.is_inverse() { (-high - 1, -low) } else { (low, high) };
        let halvings = i32::from(self.is_root());
        Exponents { low: low >> halvings, high: (high + halvings) >> halvings }
    }

    fn reduce<'g>(&self, x: &Argument<'g>, _: &mut Derivation) -> Reduced<'g> {
        let (class, scale) = if self.is_root() {
            // The scale is floor(e / 2). An inverse has its negation, which is floor((1 - e) / 2).
            let twice = if self.is_inverse() { (-x.exponent()).plus(1) } else { x.exponent() };
            (Class::root(x.operand.class, self.is_inverse()), twice.exact().scaled(-1).floor(0))
        } else {
            (Class::reciprocal(x.operand.class), (-x.exponent()).exact())
        };
        // An inverse is below 1, so its leading bit is a fraction bit too.
        let (fraction, bits) = (x.operand.fraction(), x.target.bits + i32::from(self.is_inverse()));
        Reduced {
            table: TableSpec::faithful(Reducible::kernel(self), fraction, bits, &Interval::zero()),
            fraction,
            odd: self.is_root().then(|| x.operand.radicand().1),
            scales: self.exponents(x.exponents(), bits),
            reconstruct: Box::new(move |table, derivation| {
                let magnitude = table.stored.clone();
                let error = Faithful::on_result(&table, bits, derivation)?;
                Ok(error.of(class, magnitude, scale))
            }),
        }
    }
}
