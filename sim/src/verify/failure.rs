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
}
