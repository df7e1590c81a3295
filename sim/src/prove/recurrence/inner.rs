//! Makes the claims about a recurrence that is the core of one operator inside a formula. Its induction
//! starts from the taps of its operands, and ends in its contract.

use super::links::{Links, START};
use super::task::Task;
use super::unrolled;
use crate::prove::loops::LoopFrame;
use crate::prove::number::{Binary, SmtNumber};
use crate::prove::query::{implies, is_false};
use crate::prove::smt::{self, all_of};
use crate::prove::{Claim, ModelCase};
use itertools::chain;
use quorad_hdl::{Function, Induction, Signal};
use quorad_tables::{Dyadic, Interval};

/// What a formula asks of such a core.
pub struct InnerCore {
    pub function: Function,
    /// The dividend n and the divisor or radicand x, and then the bits of both.
    pub operands: ([Binary; 2], Signal),
    /// What other claims have proved of the operands.
    pub assumptions: String,
    /// The SMT-LIB that declares the operands' exact result, then that result as a number, and its
    /// range.
    pub exact: (String, Binary, Interval),
    /// What other claims have proved of the exact result.
    pub bounds: String,
    /// The statement that the induction must end in, and the bits that this statement reads.
    pub contract: (String, Signal),
}

impl InnerCore {
    pub fn claims(&self, case: &ModelCase<'_>, induction: &Induction) -> Vec<Claim> {
        let Self { operands: ([n, x], operand_bits), exact: (declared, exact, range), .. } = self;
        let (graph, frame) = (case.graph, &LoopFrame::of(case.graph));
        let task = &Task::new(case, self.function, induction, frame);
        let (links, last) = (Links { case, task, graph }, induction.states.len() - 1);
        let (steps, before_last) = unrolled::steps(&links, frame, operand_bits);

        // The steps assume that the exact result is in the range that the induction states.
        let (first, covers) = (task.state(0, frame), induction.results.contains(range).to_string());
        let model = smt::cone(
            graph,
            &[&first.bits()[..], operand_bits].concat(),
            &links.cut_at(frame, operand_bits),
        );
        let premises = format!("{model}(assert {})\n", self.assumptions);
        let goal = all_of([first.identity(n, x), first.invariant(), covers]);
        let start = case.claim("start", START, Ok(implies([&premises, "true", &goal], is_false)));

        // SRT's invariant keeps its digits within 2/3 of their last place, which is less than this.
        let (state, (contract, results)) = (task.state(last, frame), &self.contract);
        let reach = Interval::zero().widened(&Dyadic::new(2731, state.unit() - 12));
        let known = chain!(
            [
                self.assumptions.clone(),
                self.bounds.clone(),
                state.invariant(),
                state.is_near(exact)
            ],
            induction.is_srt.then(|| state.digits().minus(exact).is_within(&reach)),
            state.operand().map(|operand| operand.equals(x)),
        );
        let roots = [&state.bits()[..], operand_bits, results].concat();
        let premises = format!(
            "{}{declared}(assert {})\n",
            smt::cone(graph, &roots, &before_last),
            all_of(known)
        );
        let statement =
            "the last digits give an estimate whose error is no more than is counted on";
        let end =
            case.claim("bound", statement, Ok(implies([&premises, "true", contract], is_false)));
        chain!([start], steps, [end]).collect()
    }
}
