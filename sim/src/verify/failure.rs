//! Records one operation that failed a check: its inputs, the outputs that the design gave, and the
//! way in which they are wrong.

use crate::{Breach, Case, Outcome};

/// One operation whose outcome the check rejects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failure {
    pub case: Case,
    pub outcome: Outcome,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// A result or a flag is not allowed.
    Wrong,
    /// A NaN result has the payload of no operand, though it must.
    LostPayload,
    /// The result is allowed, but further off than the proved bound.
    AboveBound { error_ulp: f64 },
    /// The result moved in the opposite direction to the exact value, compared with the
    /// neighbouring case `before`, although the unit was proved monotonic.
    NotMonotonic { before: Case },
    /// The unit agrees with the reference, but a file of vectors does not. Where the file
    /// leaves an output out, `given` has the unit's.
    Contradicted { given: Outcome },
    /// The design broke its handshake, or let other operations spoil this one.
    Protocol(Breach),
    /// The case is an element of a row, and its result is not allowed or is above the proved bound.
    InRow(RowFault),
}

/// What a report needs of a failed element's row, since the element alone does not give its result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RowFault {
    /// The element's place in its row, from 0, and the elements of that row.
    pub position: usize,
    pub length: usize,
    /// The lowest and the highest result that is surely allowed.
    pub allowed: Option<[u128; 2]>,
    /// The error in ulps, if the result is allowed but is further off than the proved bound.
    pub above_bound: Option<f64>,
}
