//! Decides whether a solver's counterexample is a real failure. A claim's premises may say less
//! than the hardware does, so a counterexample alone refutes nothing. This file runs its operands
//! through the model (the unit's untimed graph), and asks the exact reference if the result is
//! allowed.

use super::ports::{OPERANDS, operand_on_port};
use crate::prove::case::LazyGraph;
use crate::prove::query::Assignment;
use crate::prove::{ModelCase, Verdict};
use crate::reference::Reference;
use crate::verify::{Failure, Fault, describe_case};
use crate::{Boxing, Case, Outcome};
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use quorad_hdl::{MOST_OPERANDS, Mode, Options, Rounding, value_of};

/// The value on each operand's port.
type PortValues = [u128; MOST_OPERANDS];

/// Owns the parts of a [`ModelCase`] that a verdict needs, since the verdict outlives that borrow.
pub struct Replay {
    options: Options,
    /// The operation and the format, with no operands yet.
    kind: Case,
    graph: LazyGraph,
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

    /// Returns the values that the solver chose for the first operands' ports.
    pub fn operands<const COUNT: usize>(assignment: &Assignment) -> [u128; COUNT] {
        std::array::from_fn(|at| assignment.get(OPERANDS[at]).to_u128().unwrap_or(0))
    }

    /// Refutes the claim if the solver's operands give a wrong result, or if a pair in `others`
    /// does with the solver's other inputs. Otherwise the claim stays open, and the reason starts
    /// with `doubt`, a phrase that says what the solver found.
    pub fn judge(&self, assignment: &Assignment, others: Vec<[u128; 2]>, doubt: &str) -> Verdict {
        let (reference, solver_operands) =
            (Reference::new(&self.options), Self::operands(assignment));
        let others = others.into_iter().map(|pair| self.kind.with_operands(&pair).operands);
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
    fn case(&self, assignment: &Assignment, ports: PortValues) -> Case {
        let (modes, code) = (self.options.modes(), assignment.get("rm"));
        let is_asked = |&mode: &Mode| {
            self.options.rounding != Rounding::Dynamic || code == BigUint::from(mode as u8)
        };
        let mode = modes.into_iter().find(is_asked).unwrap_or(Mode::Rne);
        let case = Case { mode, ..self.kind };
        // A unit ignores the bits above a narrow format, unless they are its NaN box.
        let masks =
            case.formats(&self.options).map(|format| format.mask() | self.options.box_mask(format));
        let operands: PortValues = std::array::from_fn(|at| ports[at] & masks[at]);
        Boxing::new(&self.options).case(&case.with_operands(&operands))
    }

    /// Runs the model on these operands and the solver's other inputs, and reads its output ports.
    fn outcome(&self, assignment: &Assignment, ports: PortValues) -> Outcome {
        let values = self.graph.evaluate(|port| {
            let position = operand_on_port(&self.options, port);
            position.map_or_else(|| assignment.get(port), |at| ports[at].into())
        });
        let output = |port| value_of(self.graph.output(port)?, &values).to_u128();
        let results = (0..self.options.result_count())
            .map(|at| output(self.options.result_name(at)).unwrap_or(0));
        Outcome::new(&results.collect_vec(), output("flags").unwrap_or(0) as u8)
    }
}
