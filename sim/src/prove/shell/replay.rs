//! Decides whether a solver's counterexample is a real failure. A claim's premises may say less
//! than the hardware does, so a counterexample alone refutes nothing. This file runs its operands
//! through the model (the unit's untimed graph), and asks the exact reference if the result is
//! allowed.

use crate::prove::query::Assignment;
use crate::prove::{ModelCase, Verdict};
use crate::reference::Reference;
use crate::verify::{Failure, Fault, describe_case};
use crate::{Boxing, Case, Outcome};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use quorad_hdl::{Graph, Mode, Options, Rounding, value_of};

/// Owns the parts of a [`ModelCase`] that a verdict needs, since the verdict outlives that borrow.
pub struct Replay {
    options: Options,
    /// The operation and the format, with no operands yet.
    kind: Case,
    graph: Graph,
}

impl Replay {
    pub fn new(case: &ModelCase<'_>) -> Self {
        let [_, (_, format)] = case.codes();
        let kind = Case::new(case.op, format as u8, Mode::Rne, &[]);
        Self { options: case.options.clone(), kind, graph: case.whole_graph() }
    }

    /// Judges a counterexample by the solver's operands alone.
    pub fn refuter(case: &ModelCase<'_>) -> impl Fn(&Assignment) -> Verdict + use<> {
        let replay = Self::new(case);
        move |assignment| replay.judge(assignment, Vec::new(), "the solver finds it false")
    }

    /// Returns the values that the solver chose for the ports `a` and `b`.
    pub fn operands(assignment: &Assignment) -> [u128; 2] {
        ["a", "b"].map(|port| assignment.get(port).to_u128().unwrap_or(0))
    }

    /// Refutes the claim if the solver's operands give a wrong result, or if a pair in `others`
    /// does with the solver's other inputs. Otherwise the claim stays open, and the reason starts
    /// with `doubt`, a phrase that says what the solver found.
    pub fn judge(&self, assignment: &Assignment, others: Vec<[u128; 2]>, doubt: &str) -> Verdict {
        let (reference, solver_operands) =
            (Reference::new(&self.options), Self::operands(assignment));
        let failure = [solver_operands].into_iter().chain(others).find_map(|ports| {
            let case = self.case(assignment, ports);
            let outcome =
                Boxing::new(&self.options).outcome(&case, self.outcome(assignment, ports));
            let fails =
                case.is_in_range(&self.options) && reference.allows(&case, outcome) == Some(false);
            fails.then_some(Failure { case, outcome, fault: Fault::Wrong })
        });
        match failure {
            Some(failure) => Verdict::Refuted(failure.describe(&self.options)),
            None => Verdict::Open(format!(
                "{doubt}, but its operands give a right result: {}",
                describe_case(&self.case(assignment, solver_operands), &self.options)
            )),
        }
    }

    /// The case that these values on the operand ports ask for.
    fn case(&self, assignment: &Assignment, ports: [u128; 2]) -> Case {
        let (modes, code) = (self.options.modes(), assignment.get("rm"));
        let is_asked = |&mode: &Mode| {
            self.options.rounding != Rounding::Dynamic || code == BigUint::from(mode as u8)
        };
        let mode = modes.into_iter().find(is_asked).unwrap_or(Mode::Rne);
        let case = Case { mode, ..self.kind };
        // A unit ignores the bits above a narrow format, unless they are its NaN box.
        let masks =
            case.formats(&self.options).map(|format| format.mask() | self.options.box_mask(format));
        let operands = [ports[0] & masks[0], ports[1] & masks[1]];
        Boxing::new(&self.options).case(&case.with_operands(&operands))
    }

    /// Runs the model on these operands and the solver's other inputs, and reads its output ports.
    fn outcome(&self, assignment: &Assignment, [a, b]: [u128; 2]) -> Outcome {
        let values = self.graph.evaluate(|port| match port {
            "a" => a.into(),
            "b" => b.into(),
            _ => assignment.get(port),
        });
        let output = |port| value_of(self.graph.output(port)?, &values).to_u128();
        let [y, r, flags] = ["y", "r", "flags"].map(|port| output(port).unwrap_or(0));
        Outcome::new(&[y, r], flags as u8)
    }
}
