//! Converts between a test bench's numbers and the NaN-boxed numbers on a unit's ports. Under
//! `--nan-box`, a number that is narrower than its port must have all ones above it.
//!
//! A [`Case`] and an [`Outcome`] hold numbers with zeros above them, and the conversion inverts
//! those upper bits. So a case with any of them set tests an operand that is not properly boxed.

use crate::{Case, Outcome};
use quorad_hdl::Options;

/// The boxes of one unit.
#[derive(Clone, Debug)]
pub struct Boxing {
    /// For each of the unit's formats, the ones that fill its port above it.
    masks: Vec<u128>,
    result_count: usize,
}

impl Boxing {
    pub fn new(options: &Options) -> Self {
        let masks = options.formats.iter().map(|&format| options.box_mask(format)).collect();
        Self { masks, result_count: options.result_count() }
    }

    /// The bits to invert in a number of this case's format.
    #[inline]
    pub fn mask(&self, case: &Case) -> u128 {
        self.masks[usize::from(case.format)]
    }

    /// Returns the case as the ports take it.
    pub fn case(&self, case: &Case) -> Case {
        Case { operands: case.operands.map(|bits| bits ^ self.mask(case)), ..*case }
    }

    /// Converts an outcome from the ports' form, or to it.
    pub fn outcome(&self, case: &Case, mut outcome: Outcome) -> Outcome {
        outcome.results[..self.result_count].iter_mut().for_each(|bits| *bits ^= self.mask(case));
        outcome
    }

    /// Returns the case as the unit must interpret it. An operand that is not properly boxed is
    /// replaced by all ones, which is a quiet NaN.
    pub fn meaning(&self, case: &Case) -> Case {
        let ones = self.mask(case);
        let read = |bits: u128| if bits & ones == 0 { bits } else { u128::MAX };
        Case { operands: case.operands.map(read), ..*case }
    }
}
