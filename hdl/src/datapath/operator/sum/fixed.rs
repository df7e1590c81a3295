//! Adds terms in fixed point. Each is brought to one last place, which is either as coarse as the
//! allowed absolute error lets it be, or fine enough for the sum to be exact.

use crate::bound::{Unproved, fits};
use crate::build::{Sum, Wire};
use crate::datapath::analysis::{Demand, ErrorBound, Extended};
use crate::datapath::operator::contract::Context;
use crate::datapath::real::{Class, Encoding, Number};

/// The widest adder that is built.
const MOST_BITS: i32 = 1024;
/// What a floating-point adder's shifters are worth, in bits of a fixed-point adder. The entries are
/// for a fixed-point adder that must itself shift no term, one term, or more.
const SHIFTERS_WORTH: [i32; 3] = [72, 16, 8];

/// A term of a sum.
pub struct SignedTerm<'g> {
    pub number: Number<'g>,
    pub is_negated: bool,
    /// Its sign in the sum, wherever it is an ordinary number.
    pub sign: Wire<'g>,
    /// It is known to be a multiple of 2 to this power.
    pub least_lsb: i32,
    /// The demand whose error would use up that of the sum.
    pub demand: Demand,
}

impl SignedTerm<'_> {
    fn lsb(&self) -> i32 {
        self.number.lsb().max(self.least_lsb)
    }

    /// The exponent from which its magnitude no longer matters.
    fn limit(&self) -> Option<i32> {
        self.demand.ceiling.clone().max(Extended::pow2(self.lsb())).floor_log2().map(|log| log + 1)
    }
}

pub struct FixedSum<'t, 'g> {
    terms: &'t [SignedTerm<'g>],
    lsb: i32,
}

impl<'t, 'g> FixedSum<'t, 'g> {
    pub fn new(terms: &'t [SignedTerm<'g>], cx: &Context<'_, 'g>) -> Self {
        let exact = terms.iter().map(SignedTerm::lsb).fold(i32::MAX, i32::min);
        // Only the terms that have bits below the last place lose any.
        let is_enough = |&lsb: &i32| {
            let lossy = terms.iter().filter(|term| term.lsb() < lsb).count();
            Extended::pow2(lsb) * lossy as f64 <= cx.budget(1.0).absolute
        };
        let coarsest = cx.budget(1.0).lsb().filter(|_| !cx.site.demand.is_odd).unwrap_or(exact);
        Self { terms, lsb: (exact..=coarsest).rev().find(is_enough).unwrap_or(exact) }
    }

    fn width(&self) -> i32 {
        let ends = self.terms.iter().map(|term| term.number.end(term.limit()));
        ends.fold(self.lsb, i32::max) - self.lsb
    }

    /// The width of a floating-point adder that would cost about as much, unless this one is too wide
    /// to build.
    pub fn cost(&self) -> Option<i32> {
        let shifted = self.terms.iter().filter(|term| term.number.magnitude().is_none());
        (self.width() <= MOST_BITS).then(|| self.width() - SHIFTERS_WORTH[shifted.count().min(2)])
    }

    pub fn build(
        &self,
        class: Class<'g>,
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        fits(self.width() <= MOST_BITS)?;
        let mut sum = Sum::zero(cx.circuit);
        for term in self.terms {
            let is_lossy = term.lsb() < self.lsb;
            if is_lossy {
                cx.spend(&ErrorBound::absolute(Extended::pow2(self.lsb)));
            }
            sum = sum + self.addend(term, is_lossy);
        }
        cx.method = "an adder in fixed point".into();
        Ok(Number::of_signed(class, &sum.exact().named("sum")))
    }

    /// Returns the term, within one last place if it `is_lossy` and otherwise exactly.
    fn addend(&self, term: &SignedTerm<'g>, is_lossy: bool) -> Sum<'g> {
        let SignedTerm { number, sign, .. } = term;
        if let Encoding::Signed(value) = &number.encoding {
            return Sum::of(&value.floor(self.lsb.max(value.lsb))).negated_if(term.is_negated);
        }
        let (magnitude, _) = number.truncated(self.lsb, term.limit());
        let magnitude = if is_lossy { magnitude.floor(self.lsb) } else { magnitude };
        // Inverting the bits gives -magnitude less one last place. Where truncation may have
        // lost that much, it need not be added back.
        match is_lossy && sign.constant().is_none() {
            true => Sum::of(&magnitude.inverted_if(*sign)),
            false => Sum::signed(&magnitude, *sign),
        }
    }
}
