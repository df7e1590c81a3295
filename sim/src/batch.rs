//! The built-in evaluator: the unit's untimed function, many operations at a time.

use crate::{Boxing, Case, Engine, Error, Outcome};
use quorad_hdl::{Evaluator, Layout, Role, Unit, WORD_BITS};

/// Enough to hide the cost of decoding each step, and few enough to stay in the first-level cache.
const LANES: usize = 128;

/// The fastest engine, by far. Clones share the compiled program.
#[derive(Clone)]
pub struct BatchEngine {
    evaluator: Evaluator<LANES>,
    layout: Layout,
    boxing: Boxing,
}

impl BatchEngine {
    pub fn new(unit: &Unit) -> Self {
        let program = quorad_hdl::Program::new(&unit.function);
        Self {
            evaluator: Evaluator::new(&program),
            layout: program.layout,
            boxing: Boxing::new(&unit.options),
        }
    }

    // Inlined by force, so that the role is not looked at for each lane.
    #[inline(always)]
    fn load(&mut self, role: Role, cases: &[Case]) {
        let words = self.layout.input(role.name()).into_iter().flat_map(|port| port.words.clone());
        for (word, shift) in words.zip((0..).step_by(WORD_BITS as usize)) {
            for (lane, case) in self.evaluator.input(word).iter_mut().zip(cases) {
                *lane = (case.input(role).unwrap_or(0) >> shift) as u32;
            }
        }
    }

    fn store(&self, role: Role, outcomes: &mut [Outcome], append: impl Fn(&mut Outcome, u32)) {
        for word in
            self.layout.output(role.name()).into_iter().flat_map(|port| port.words.clone()).rev()
        {
            for (outcome, &lane) in outcomes.iter_mut().zip(self.evaluator.output(word)) {
                append(outcome, lane);
            }
        }
    }

    fn run_ports(&mut self, cases: &[Case], outcomes: &mut Vec<Outcome>) {
        outcomes.clear();
        for cases in cases.chunks(LANES) {
            self.load(Role::A, cases);
            self.load(Role::B, cases);
            self.load(Role::Op, cases);
            self.load(Role::Fmt, cases);
            self.load(Role::Rm, cases);
            self.evaluator.run();
            let start = outcomes.len();
            outcomes.resize(start + cases.len(), Outcome::default());
            let fresh = &mut outcomes[start..];
            self.store(Role::Y, fresh, |out, word| out.y = out.y << WORD_BITS | u128::from(word));
            self.store(Role::R, fresh, |out, word| out.r = out.r << WORD_BITS | u128::from(word));
            self.store(Role::Flags, fresh, |out, word| out.flags = word as u8);
        }
    }
}

impl Engine for BatchEngine {
    fn run(&mut self, cases: &[Case], outcomes: &mut Vec<Outcome>) -> Result<(), Error> {
        self.boxing.clone().around(cases, outcomes, |cases, own| self.run_ports(cases, own));
        Ok(())
    }
}
