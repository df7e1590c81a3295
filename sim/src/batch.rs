//! The built-in evaluator: the unit's untimed function, many operations at a time.

use crate::{Case, Engine, Error, Outcome};
use quorad_hdl::{Evaluator, Layout, Unit, WORD_BITS};

/// Enough to hide the cost of decoding each step, and few enough to stay in the first-level cache.
const LANES: usize = 128;

/// The fastest engine, by far. Clones share the compiled program.
#[derive(Clone)]
pub struct BatchEngine {
    evaluator: Evaluator<LANES>,
    layout: Layout,
}

impl BatchEngine {
    pub fn new(unit: &Unit) -> Self {
        let program = quorad_hdl::Program::new(&unit.function);
        Self { evaluator: Evaluator::new(&program), layout: program.layout }
    }

    fn load(&mut self, port: &str, cases: &[Case], field: impl Fn(&Case) -> u128) {
        let words = self.layout.input(port).into_iter().flat_map(|port| port.words.clone());
        for (word, shift) in words.zip((0..).step_by(WORD_BITS as usize)) {
            for (lane, case) in self.evaluator.input(word).iter_mut().zip(cases) {
                *lane = (field(case) >> shift) as u32;
            }
        }
    }

    fn store(&self, port: &str, outcomes: &mut [Outcome], append: impl Fn(&mut Outcome, u32)) {
        for word in self.layout.output(port).into_iter().flat_map(|port| port.words.clone()).rev() {
            for (outcome, &lane) in outcomes.iter_mut().zip(self.evaluator.output(word)) {
                append(outcome, lane);
            }
        }
    }
}

impl Engine for BatchEngine {
    fn run(&mut self, cases: &[Case], outcomes: &mut Vec<Outcome>) -> Result<(), Error> {
        outcomes.clear();
        for cases in cases.chunks(LANES) {
            self.load("a", cases, |case| case.a);
            self.load("b", cases, |case| case.b);
            self.load("op", cases, |case| u128::from(case.op.code()));
            self.load("fmt", cases, |case| case.format.into());
            self.load("rm", cases, |case| case.mode as u128);
            self.evaluator.run();
            let start = outcomes.len();
            outcomes.resize(start + cases.len(), Outcome::default());
            let fresh = &mut outcomes[start..];
            self.store("y", fresh, |out, word| out.y = out.y << WORD_BITS | u128::from(word));
            self.store("flags", fresh, |out, word| out.flags = word as u8);
        }
        Ok(())
    }
}
